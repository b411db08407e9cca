"""How a command declares itself and its arguments, in both languages."""

from __future__ import annotations

import argparse
import re
from collections.abc import Callable
from typing import Any, NoReturn

from gameengines import Text, catalog
from gameengines.core.display import printable

_HEADINGS = {"positional arguments:": "引数:", "options:": "オプション:", "usage:": "使い方:"}
_COMPLAINTS = {
    r"the following arguments are required: (.*)": r"\1 を指定してください",
    r"unrecognized arguments: (.*)": r"\1 という引数はありません",
    r"argument (\S+): invalid choice: (.*) \(choose from (.*)\)": r"\1 に \2 は指定できません（\3 のどれか）",
    r"argument (\S+): expected (?:one|at least one) argument": r"\1 には値が必要です",
    r"argument (\S+): expected (\d+) arguments": r"\1 には値が\2個必要です",
    r"argument (\S+): invalid int value: (.*)": r"\1 には整数を指定してください（\2 は使えません）",
    r"argument (\S+): invalid count value: (.*)": r"\1 には1以上の整数を指定してください（\2 は使えません）",
}


def count(text: str) -> int:
    """An argument that is a number of games or the like."""
    if not 0 < int(text) <= 10**9:
        raise ValueError(text)
    return int(text)


class Parser(argparse.ArgumentParser):
    """argparse speaks the language of the whole process, so its few phrases are replaced as they go out."""

    def __init__(self, *, lang: str, **settings: Any) -> None:
        super().__init__(add_help=False, **settings)
        self.lang = lang
        self.add("-h", "--help", action="help", help=Text("show this help", "この説明を表示する"))
        language = Text("the language of the output", "出力の言語")
        self.add("--lang", choices=["en", "ja"], default=argparse.SUPPRESS, help=language)

    def add(self, *names: str, help: Text, **settings: Any) -> None:
        self.add_argument(*names, help=help[self.lang].replace("%", "%%"), **settings)

    def format_usage(self) -> str:
        return self._headed(super().format_usage())

    def format_help(self) -> str:
        return self._headed(super().format_help())

    def _headed(self, text: str) -> str:
        return re.sub(
            "(?m)^" + "|^".join(_HEADINGS), lambda it: Text(it[0], _HEADINGS[it[0]])[self.lang], text
        )

    def error(self, message: str) -> NoReturn:
        for english, japanese in _COMPLAINTS.items() if self.lang == "ja" else ():
            message = re.sub(english, japanese, message)
        super().error(printable(message))


_SHARED: dict[str, dict[str, Any]] = {
    "--seed": {
        "type": int,
        "help": Text("the same seed gives the same games", "同じシードなら同じ結果になる"),
    },
    "--json": {"action": "store_true", "help": Text("report as JSON", "JSONで出力する")},
    "--save": {"metavar": "FILE", "help": Text("save the game there", "ゲームをこのファイルに保存する")},
    "--rules": {"metavar": "TOML", "help": Text("a rules file", "ルールファイル")},
    "--set": {
        "action": "append",
        "default": [],
        "metavar": "KEY=VALUE",
        "help": Text(
            "one option, as in a rules file; 'reference' lists them",
            "オプションを1つ指定する（一覧は reference）",
        ),
    },
}


class Commands:
    """The commands of one parser."""

    def __init__(self, top: Parser) -> None:
        self.lang, self.games = top.lang, catalog()
        self._parsers = top.add_subparsers(required=True, metavar="command")

    def add(
        self, name: str, run: Callable[[argparse.Namespace], int | None], job: Text, *shared: str
    ) -> Parser:
        """Declare a command, with the `shared` arguments: ``game``, ``game?`` or flags such as ``--seed``."""
        says = job[self.lang]
        parser = self._parsers.add_parser(
            name, lang=self.lang, help=says, description=says, allow_abbrev=False
        )
        parser.set_defaults(run=run)
        for argument in shared:
            if argument in _SHARED:
                parser.add(argument, **_SHARED[argument])
            else:
                nargs = "?" if argument == "game?" else None
                parser.add("game", nargs=nargs, choices=self.games, help=Text("which game", "ゲーム名"))
        return parser
