"""The files and names that the command is given."""

from __future__ import annotations

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gameengines import FormatError, GameError, Record, Text, celestial, combinator, dumps, loads, nightmare
from gameengines.core.decoding import decode_text
from gameengines.plan import Plan

GAMES: dict[str, Any] = {"combinator": combinator, "nightmare": nightmare, "celestial": celestial}
_MAX_BYTES = 10_000_001  # one more than any reader takes, so that each refuses in its own words


def mistake(en: str, ja: str) -> GameError:
    return GameError("usage", Text(en, ja))


@contextlib.contextmanager
def _naming(path: str) -> Iterator[None]:
    try:
        yield
    except GameError as error:
        error.add_note(path)
        raise


def _read(path: str) -> bytes:
    with Path(path).open("rb") as file:
        return file.read(_MAX_BYTES)


def rules(path: str | None) -> celestial.Rules:
    with _naming(path or ""):
        return celestial.Rules() if path is None else celestial.load_rules(path)


def character(name: str, rules: celestial.Rules) -> celestial.Character:
    if Path(name).exists():
        with _naming(name):
            return celestial.load_character(name, rules=rules)
    presets = celestial.presets()
    if name.title() in presets:
        return presets[name.title()]
    known = ", ".join(presets)
    raise mistake(
        f"{name} is neither a file nor a preset ({known}).",
        f"{name} というファイルも定義済みキャラ（{known}）もありません。",
    )


def plan(path: str, game: Any, rules: object) -> Plan:
    with _naming(path):
        if (text := decode_text(_read(path))) is None:
            raise FormatError(
                "encoding", Text("This is not text. Save it as UTF-8.", "UTF-8のテキストで保存してください。")
            )
        compiled: Plan = game.compile_plan(text, rules=rules)
        return compiled


def saved(path: str) -> Record[Any]:
    with _naming(path):
        return loads(_read(path))


def save(record: Record[Any], path: str) -> None:
    """Write beside the target and rename, so that the file is always a whole save, the old or the new."""
    text, target = dumps(record), Path(path).resolve()
    if target.exists() and not target.is_file():
        raise mistake(f"{path} is not a regular file.", f"{path} は通常のファイルではありません。")
    try:
        handle, draft = tempfile.mkstemp(dir=target.parent, prefix=".save-")
    except OSError as error:
        error.filename = path
        raise
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(target)
    finally:
        Path(draft).unlink(missing_ok=True)
