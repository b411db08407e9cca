"""Why a plan does what it does."""

from __future__ import annotations

import secrets
from argparse import Namespace

from gameengines import Text, plan, play
from gameengines.cli import inputs, outputs
from gameengines.cli.parser import Commands, count
from gameengines.games import find
from gameengines.text.names import names_for


def add(commands: Commands) -> None:
    job = Text(
        "Play a plan or a sheet, and say why it made each choice.",
        "プランやシートを戦わせ、選択の理由を示す。",
    )
    parser = commands.add("explain", run, job, "game", "--rules", "--set", "--seed")
    parser.add(
        "file",
        help=Text(
            "a plan, or a sheet or preset; it takes seat 0", "プラン、シート、定義済みキャラ（席0に座る）"
        ),
    )
    parser.add(
        "--against",
        default="quick",
        metavar="BOT",
        help=Text("a bot (quick), or another such file", "相手のボット（quick）かファイル"),
    )
    parser.add(
        "--games",
        type=count,
        help=Text(
            "count how often each line acts in so many games", "この試合数で、各行が働いた回数を数える"
        ),
    )


def run(args: Namespace) -> None:
    spec = find(args.game)
    rules = inputs.variant(spec, args)
    seats = rules.players
    entrants, bots = list(spec.game.entrants(rules)), []
    for seat, name in enumerate([args.file, *[args.against] * (seats - 1)]):
        if seat and name in spec.bots:
            bots.append(spec.bots[name])
        elif inputs.names_a_character(rules, name):
            entrants[seat] = inputs.entrant(rules, name)
            outputs.warn(name, entrants[seat], args.lang)
            bots.append(entrants[seat].bot)
        else:
            outputs.warn(name, entrant := inputs.plan(rules, name), args.lang)
            bots.append(entrant.bot)
    start = spec.game.between(rules, entrants).new_game
    seed = secrets.randbits(128) if args.seed is None else args.seed  # explaining needs it again
    if args.games:
        names = names_for(spec.game.view(start(seed=0), None), None)
        print(plan.usage(start, bots, games=args.games, seed=seed).table(args.lang, names))
    else:
        print(plan.explain(play(start(seed=seed), bots, seed=seed), bots, seed=seed, lang=args.lang))
