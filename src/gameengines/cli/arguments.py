"""The list of commands."""

from __future__ import annotations

import argparse
from collections.abc import Sequence

import gameengines
from gameengines import Text
from gameengines.cli.commands import (
    battle,
    cards,
    check,
    coach,
    demo,
    explain,
    play,
    reference,
    replay,
    serve,
    solve,
    study,
    terms,
    tournament,
)
from gameengines.cli.parser import Commands, Parser, speaking

_COMMANDS = (
    demo,
    play,
    serve,
    replay,
    reference,
    check,
    explain,
    battle,
    coach,
    solve,
    terms,
    study,
    cards,
    tournament,
)


def language(argv: Sequence[str] | None) -> str:
    """The language asked for, which must be known before help or a complaint can be worded."""
    early = argparse.ArgumentParser(add_help=False)
    early.add_argument("--lang", nargs="?")
    return "ja" if early.parse_known_args(argv)[0].lang == "ja" else "en"


def parse(argv: Sequence[str] | None, lang: str) -> argparse.Namespace:
    with speaking(lang):
        args, rest = (top := parser(lang)).parse_known_args(argv)
        # argparse closes a list that may be empty at the first option, so entries after one are left over.
        if "entries" in args and not any(each.startswith("-") for each in rest):
            args.entries += rest
            return args
        return top.parse_args(argv) if rest else args


def parser(lang: str) -> Parser:
    job = Text("Play, check and study tabletop games.", "アナログゲームを遊び、確かめ、調べます。")
    top = Parser(lang=lang, prog="gameengines", description=job[lang])
    top.set_defaults(lang=lang)
    version = f"gameengines {gameengines.__version__}"
    top.add(
        "--version", action="version", version=version, help=Text("show the version", "バージョンを表示する")
    )
    commands = Commands(top)
    for command in _COMMANDS:
        command.add(commands)
    return top
