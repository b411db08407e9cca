"""How a command declares itself and its arguments, in both languages."""

from __future__ import annotations

import argparse
import contextlib
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from gameengines import Text, catalog
from gameengines.text.display import printable

# argparse looks each of its phrases up with gettext, under these very texts.
_JAPANESE = {
    "usage: ": "使い方: ",
    "positional arguments": "引数",
    "options": "オプション",
    "%(prog)s: error: %(message)s\n": "%(prog)s: エラー: %(message)s\n",
    "argument %(argument_name)s: %(message)s": "%(argument_name)s: %(message)s",
    "the following arguments are required: %s": "%s を指定してください",
    "unrecognized arguments: %s": "%s という引数はありません",
    "invalid choice: %(value)r (choose from %(choices)s)": (
        "%(value)r は指定できません（%(choices)s のどれか）"
    ),
    "expected one argument": "値が必要です",
    "expected at least one argument": "値が必要です",
    "expected %s arguments": "値が%s個必要です",
    "invalid %(type)s value: %(value)r": "範囲内の整数を指定してください（%(value)r は使えません）",
}


@contextlib.contextmanager
def speaking(lang: str) -> Iterator[None]:
    """Have argparse word its own phrases in that language. It has no setting for one parser alone."""
    names, own = vars(argparse), {name: vars(argparse)[name] for name in ("_", "ngettext")}
    if lang == "ja":
        names["_"] = lambda phrase: _JAPANESE.get(phrase, phrase)
        names["ngettext"] = lambda singular, plural, number: _JAPANESE.get(plural, plural)
    try:
        yield
    finally:
        names.update(own)


def count(text: str) -> int:
    """An argument that is a number of games or the like."""
    if not 0 < int(text) <= 10**9:
        raise ValueError(text)
    return int(text)


class _Once(argparse.Action):
    """Keeps an option's value. argparse would let a second value drop the first in silence."""

    def __call__(
        self, parser: Any, namespace: argparse.Namespace, values: Any, flag: str | None = None
    ) -> None:
        given = vars(namespace).setdefault("_given", {})
        if given.setdefault(self.dest, values) != values:
            parser.error(
                Text("{flag} is given twice", "{flag} が二重に指定されています").format(flag=flag)[
                    parser.lang
                ]
            )
        setattr(namespace, self.dest, values)


class Parser(argparse.ArgumentParser):
    """A parser whose help is in one of the two languages."""

    def __init__(self, *, lang: str, **settings: Any) -> None:
        super().__init__(add_help=False, **settings)
        self.lang = lang
        self.add("-h", "--help", action="help", help=Text("show this help", "この説明を表示する"))
        language = Text("the language of the output", "出力の言語")
        self.add("--lang", choices=["en", "ja"], default=argparse.SUPPRESS, help=language)

    def add(self, *names: str, help: Text, **settings: Any) -> None:
        if names[0].startswith("--"):
            settings.setdefault("action", _Once)
        self.add_argument(*names, help=help[self.lang].replace("%", "%%"), **settings)

    def error(self, message: str) -> NoReturn:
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
