"""A deck to print."""

from __future__ import annotations

from argparse import Namespace

from gameengines import Text, study
from gameengines.cli import inputs
from gameengines.cli.parser import Commands
from gameengines.games import find
from gameengines.study.outputs import write_page
from gameengines.text.display import printable

_DONE = Text(
    "Wrote {path}. Open it in a browser, and print it at 100% on A4 or Letter.",
    "{path} を書き出しました。ブラウザで開き、A4かレターに倍率100%で印刷してください。",
)


def add(commands: Commands) -> None:
    job = Text(
        "Write a game's deck, tokens and rules, to print and cut.",
        "印刷用のカード、トークン、ルールを書き出す。",
    )
    parser = commands.add("cards", run, job, "game", "--rules", "--set")
    parser.add("--html", required=True, metavar="FILE", help=Text("the page to write", "書き出すページ"))


def run(args: Namespace) -> None:
    spec = find(args.game)
    write_page(args.html, study.deck_html(spec, inputs.options(spec, args), args.lang))
    print(_DONE.format(path=printable(args.html))[args.lang])
