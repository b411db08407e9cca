"""A short tour of the games."""

from __future__ import annotations

from argparse import Namespace

from gameengines import GameSpec, Text, catalog, play
from gameengines.cli.parser import Commands
from gameengines.text.display import wrap

_LAST_LINES, _WIDTH = 7, 100
_ENDING = Text("The computer plays itself. The last moves:", "コンピュータ同士の対戦の終盤：")
_INVITATION = Text(
    "Play it:  gameengines play {game}\nRead all: gameengines demo {game} --log",
    "遊ぶ：　　　gameengines play {game} --lang ja\n全部読む：　gameengines demo {game} --log --lang ja",
)


def add(commands: Commands) -> None:
    job = Text("Take a short tour of the games.", "ゲームをひととおり見て回る。")
    parser = commands.add("demo", run, job, "game?", "--seed")
    parser.add(
        "--log", action="store_true", help=Text("print the whole of each game", "対戦の記録をすべて表示する")
    )


def run(args: Namespace) -> None:
    for name, spec in catalog().items():
        if args.game in (None, name):
            print(_tour(spec, args), end="\n\n")


def _tour(spec: GameSpec, args: Namespace) -> str:
    rules, lang = spec.variant(), args.lang
    start = rules.new_game(seed=args.seed)
    quick = [spec.bots["quick"]] * spec.game.view(start, None).players
    record = play(start, [entrant.bot for entrant in spec.game.entrants(rules)] or quick, seed=args.seed)
    opening = [f"### {spec.title[lang]}"]
    if about := spec.about[lang]:
        opening.append("\n".join(wrap(about, _WIDTH)))
    if args.log:
        return "\n\n".join([*opening, record.log(lang)])
    lines = record.log(lang, brief=True).splitlines()[-_LAST_LINES:]
    ending = "\n".join([_ENDING[lang], *(f"    {line}" for line in lines)])
    return "\n\n".join([*opening, ending, _INVITATION.format(game=spec.name)[lang]])
