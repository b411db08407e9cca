"""The files, names and options that the command is given."""

from __future__ import annotations

import contextlib
import functools
import os
import re
import sys
import warnings
from argparse import Namespace
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from gameengines import (
    Entrant,
    Game,
    GameError,
    GameSpec,
    Problem,
    Rules,
    RulesError,
    Text,
    loads,
    parse_options,
)
from gameengines.core.record import AnyRecord
from gameengines.core.state import AnyBot
from gameengines.data.decoding import EncodingDoubt, as_typed, warn_of_encoding
from gameengines.data.files import read_file
from gameengines.data.folders import PASSED_OVER, expand
from gameengines.text.display import printable
from gameengines.text.typed import standard

WARNING = Text("warning: ", "注意：")


def mistake(en: str, ja: str) -> GameError:
    return GameError("usage", Text(printable(en), printable(ja)))


@contextlib.contextmanager
def naming(path: str | None) -> Iterator[None]:
    """Add the file's name to any error that is raised inside this block."""
    try:
        yield
    except GameError as error:
        if path:
            error.add_note(path)
        raise


@contextlib.contextmanager
def warnings_in(lang: str) -> Iterator[None]:
    """Print the library's doubts about an encoding as the command's other warnings are, not as Python's."""

    def show(message: Warning | str, *details: Any) -> None:
        if isinstance(message, EncodingDoubt):
            print(WARNING[lang] + message.problem.message(lang), file=sys.stderr)
        else:
            usual(message, *details)

    with warnings.catch_warnings():
        usual, warnings.showwarning = warnings.showwarning, show  # type: ignore[assignment]
        yield


read = functools.lru_cache(maxsize=8)(read_file)  # for one run of the command, since a pipe is read only once


def saved(path: str) -> AnyRecord:
    with naming(path):
        return loads(read(path))


def options_of(spec: GameSpec, rules: str | None, settings: Sequence[str]) -> dict[str, Any]:
    """The options in a rules file, with each ``key=value`` laid over them."""
    with naming(rules):
        options = {} if rules is None else parse_options(read(rules))
    for setting in settings:
        key, equals, text = setting.replace("＝", "=", 1).partition("=")
        if not equals:
            raise mistake(
                f"--set {setting}: write key=value.", f"--set {setting}：key=value の形で書いてください。"
            )
        *outer, last = path = key_parts(key)
        table = options
        for part in outer:
            if not isinstance(table.get(part), dict):
                table[part] = {}
            table = table[part]
        table[last] = _value(text, is_list=_takes_list(spec.schema("options"), path))
        if path == ["characters"] and isinstance(names := options[last], list):
            options[last] = [_sheet_or_name(str(name)) for name in names]
    return options


def key_parts(key: str) -> list[str]:
    """The parts of a dotted key such as ``cards."ZAP".numbers``, without their quotes."""
    return [part.strip("\"' ") for part in standard(key).split(".")]


def _sheet_or_name(name: str) -> str:
    with naming(name):
        if not os.path.isfile(name):  # noqa: PTH113 - a sheet is too long for Path
            return name
        warn_of_encoding(read(name))
        return as_typed(read(name))


def _value(text: str, *, is_list: bool) -> object:
    """A value as TOML has it. A shell eats quotes, so bare text will do, and a list needs no brackets."""
    with contextlib.suppress(RulesError):
        if isinstance(value := parse_options(f"value = {text}")["value"], list) or not is_list:
            return value
    if is_list:
        return [
            _value(item, is_list=False) for item in re.split("[,、，]", text.strip("[] ")) if item.strip()
        ]
    return None if text.strip().lower() in ("none", "null") else text.strip()


def _takes_list(schema: dict[str, Any], path: Sequence[str], node: Any = None) -> bool:
    node = schema if node is None else node
    if "$ref" in node:
        return _takes_list(schema, path, schema["$defs"][node["$ref"].rpartition("/")[2]])
    if "anyOf" in node:
        return any(_takes_list(schema, path, member) for member in node["anyOf"])
    if not path:
        return bool(node.get("type") == "array")
    return _takes_list(
        schema, path[1:], node.get("properties", {}).get(path[0]) or node.get("additionalProperties") or {}
    )


def options(spec: GameSpec, args: Namespace) -> dict[str, object]:
    """The options of ``--rules`` and ``--set``. Their mistakes and warnings are reported."""
    given = options_of(spec, args.rules, args.set)
    with naming(None if args.set else args.rules):
        warn_of_options(spec, given, args.rules, args.lang)
    return given


def variant(spec: GameSpec, args: Namespace) -> Rules:
    """The game under those `options`."""
    return spec.variant(options(spec, args))


def warn_of_options(spec: GameSpec, options: Mapping[str, object], path: str | None, lang: str) -> None:
    warn(path or "--set", spec.game.warnings(spec.variant(options)), lang)


def warn(name: str, problems: Iterable[Problem], lang: str) -> None:
    """Print the warnings about a file that is used in spite of them."""
    for problem in problems:
        print(f"{printable(name)}: {WARNING[lang]}{problem.message(lang)}", file=sys.stderr)


def files(names: Sequence[str], lang: str) -> list[str]:
    """The files, presets and bots that these names stand for.

    Prints a warning for each file that is skipped.
    """
    listing = expand(names)
    for file, why in listing.passed_over:
        print(f"{printable(file)}: {(PASSED_OVER + why)[lang]}", file=sys.stderr)
    return listing.names


def source(rules: Rules, name: str) -> str | bytes:
    """What is in the file, or else the name itself, if the game knows a character by it."""
    if Path(name).exists():
        return read(name)
    if rules.game.is_sheet(name):
        return name
    raise mistake(
        f"{name} is neither a file nor a preset.", f"{name} というファイルも定義済みキャラもありません。"
    )


def names_a_character(rules: Rules, name: str) -> bool:
    """Whether a name is that of a sheet's file, or else of a preset."""
    return rules.game.is_sheet(read(name) if Path(name).exists() else name)


def entrant(rules: Rules, name: str) -> Entrant:
    """The plan or the character in a file, or a preset."""
    text = source(rules, name)
    with naming(name):
        return rules.game.entrant(rules, text)


def character(rules: Rules, name: str) -> Entrant:
    """The character in a file, or a preset. Plans alone will not do."""
    if not rules.game.is_sheet(source(rules, name)):
        raise mistake(
            f"{name} is not a character sheet, which gives figures, patterns and skills.",
            f"{name} はキャラシートではありません（能力値、スキルパターン、スキルが必要です）。",
        )
    return entrant(rules, name)


def plan(rules: Rules, path: str) -> Entrant:
    """The bare plan in a file, even in a game that has sheets."""
    with naming(path):
        return Game.entrant(rules.game, rules, read(path))


def bot(spec: GameSpec, rules: Rules, name: str) -> AnyBot | str:
    """The name of one of the game's bots, or the plan in a file."""
    if name in spec.bots:
        return name
    if not Path(name).exists():
        known = ", ".join(spec.bots)
        raise mistake(
            f"{name} is neither a file nor a bot of {spec.name} ({known}).",
            f"{name} というファイルも {spec.name} のボット（{known}）もありません。",
        )
    return plan(rules, name).bot
