"""Two characters of Celestial Gaze, fighting by their plans."""

from __future__ import annotations

import secrets
from argparse import Namespace

from gameengines import PlanLimitError, Text, celestial, plan
from gameengines.cli import inputs, outputs
from gameengines.cli.parser import Commands, count
from gameengines.cli.progress import progress_bar
from gameengines.core.record import AnyRecord
from gameengines.text.names import told_apart


def add(commands: Commands) -> None:
    job = Text(
        "Let two Celestial Gaze characters fight, once or many times.",
        "星見の塔トーナメントのキャラ2人を戦わせる。",
    )
    parser = commands.add("battle", run, job, "--rules", "--set", "--seed", "--json", "--save")
    parser.add(
        "characters",
        nargs=2,
        metavar="SHEET",
        help=Text(
            "a sheet's file, or a preset such as Duelist", "シートのファイルか、Duelist などの定義済みキャラ"
        ),
    )
    parser.add(
        "--games", type=count, help=Text("report the odds over so many battles", "この試合数での勝率を出す")
    )
    parser.add(
        "--explain",
        action="store_true",
        help=Text("show what became of each line of the plans", "プランの各行がどう働いたかを示す"),
    )
    parser.add(
        "--brief", action="store_true", help=Text("leave out dice and payments", "サイコロや支払いを省く")
    )


def run(args: Namespace) -> None:
    if args.games and args.save:
        raise inputs.mistake(
            "--save is for one battle, not for --games.", "--save は --games と併用できません。"
        )
    if args.save:
        outputs.check_save(args.save)
    variant = inputs.variant(celestial.SPEC, args)
    assert isinstance(variant, celestial.Rules)
    entrants = [inputs.character(variant, name) for name in args.characters]
    for name, entrant in zip(args.characters, entrants, strict=True):
        outputs.warn(name, entrant, args.lang)
    a, b = (entrant.character for entrant in entrants)
    seed = secrets.randbits(128) if args.seed is None else args.seed  # explaining needs it again
    if args.games:
        with progress_bar() as progress:
            odds = celestial.odds(a, b, games=args.games, seed=seed, rules=variant, progress=progress)
        names = told_apart([entrant.name or "" for entrant in entrants], args.lang)
        text = odds.table(args.lang, names)
        if args.explain and not args.json:
            usage = plan.usage(
                variant.game.between(variant, entrants).new_game,
                [a.plans, b.plans],
                games=args.games,
                seed=seed,
            )
            text += "\n\n" + usage.table(args.lang, names)
        data = {"names": [a.name, b.name], "games": odds.games, "wins": odds.wins, "draws": odds.draws}
        data |= {"intervals": [odds.interval(0), odds.interval(1)], "reasons": odds.reasons}
        outputs.report(args, text, data | {"forfeits": odds.forfeits})
        return
    try:
        record = celestial.battle(a, b, seed=seed, rules=variant)
    except PlanLimitError as error:
        _keep(error.record, error.record.log(args.lang, brief=args.brief), args)
        error.add_note(args.characters[error.player])
        raise
    log = plan.explain(record, seed=seed, lang=args.lang) if args.explain else None
    _keep(record, log or record.log(args.lang, brief=args.brief), args)


def _keep(record: AnyRecord, log: str, args: Namespace) -> None:
    if args.save:
        outputs.save(record, args.save)
    outputs.report(args, log, outputs.story(record, log) if args.json else None)
