"""The lasting JSON format: a set-up and the texts of the actions, replayed on loading."""

from __future__ import annotations

import functools
import hashlib
import json
from collections.abc import Iterable
from types import ModuleType
from typing import Any

import attrs

from gameengines.core import codec
from gameengines.core.display import shorten
from gameengines.core.errors import FormatError, GameError
from gameengines.core.record import Record, Resignation, after_entry, extended

_FORMAT = "gameengines"
_VERSION = 1
_MAX_BYTES = 10_000_000


@functools.cache
def _games() -> dict[str, ModuleType]:
    from gameengines.celestial import saved as celestial
    from gameengines.combinator import saved as combinator
    from gameengines.nightmare import saved as nightmare

    return {"combinator": combinator, "nightmare": nightmare, "celestial": celestial}


@attrs.frozen
class _Envelope:
    format: str
    version: int
    game: str
    revision: int
    actions: tuple[str, ...]
    digest: str


def dumps(record: Record[Any]) -> str:
    """A record of one of the three games, from ply 0, as JSON. A save holds the game's secrets."""
    if not isinstance(record, Record):
        raise FormatError("unsaveable", f"Only a Record can be saved, not a {type(record).__name__}.")
    name = next((name for name, saved in _games().items() if type(record.start) is saved.State), None)
    if name is None:
        raise FormatError("unsaveable", f"Only these games can be saved: {', '.join(_games())}.")
    if record.start.game.view(record.start, None).ply != 0:
        raise FormatError("unsaveable", "Only a record that starts at ply 0 can be saved.")
    saved = _games()[name]
    actions = tuple(map(str, record._entries))
    envelope = _Envelope(_FORMAT, _VERSION, name, saved.REVISION, actions, _digest(saved, record.state))
    met: dict[str, type] = {}
    data = codec.encode(envelope) | {"setup": codec.encode(saved.Setup.of(record.start), met)}
    if not set(met.values()) <= set(saved.TYPES):
        # A user's operation that cannot be read back must fail now, and not when the save is needed.
        codec.decode(data["setup"], saved.Setup, admitted=met, path="save.setup")
    # A lone surrogate in a name has no UTF-8 form, and this spells it as JSON does.
    raw = json.dumps(data, ensure_ascii=False).encode(errors="backslashreplace")
    _check_size(len(raw))
    return raw.decode()


def loads(text: str | bytes, *, types: Iterable[type] = ()) -> Record[Any]:
    """The record in a save. `types` admits the classes of your own operations.

    Whatever is wrong with the text, the error is a `FormatError`.
    """
    data = _parse(text)
    if not isinstance(data, dict) or data.get("format") != _FORMAT:
        raise FormatError("malformed", "This is not a gameengines save.")
    # The version comes first, since another version may differ in everything else.
    if type(version := data.get("version")) is int and version != _VERSION:
        message = (
            f"The save has format version {shorten(str(version))}; this library reads version {_VERSION}."
        )
        raise FormatError("unknown_version", message)
    setup = data.pop("setup", None)
    envelope = codec.decode(data, _Envelope, admitted={}, path="save")
    if envelope.game not in _games():
        raise FormatError("unknown_game", f"The save is of an unknown game, {shorten(envelope.game)!r}.")
    saved = _games()[envelope.game]
    if envelope.revision != saved.REVISION:
        message = f"The save has rules revision {shorten(str(envelope.revision))}, not {saved.REVISION}."
        raise FormatError("unknown_revision", message)
    setup = codec.decode(
        setup, saved.Setup, admitted=codec.by_name([*saved.TYPES, *types]), path="save.setup"
    )
    try:
        start = setup.start()
    except GameError as error:
        raise FormatError("malformed", f"save.setup: {error}") from error
    record = _replay(start, envelope.actions)
    if _digest(saved, record.state) != envelope.digest:
        raise FormatError(
            "digest_mismatch", "The save replays to another position than the one that was saved."
        )
    return record


def _check_size(size: int) -> None:
    if size > _MAX_BYTES:
        raise FormatError("too_large", f"A save may be {_MAX_BYTES:,} bytes long at most.")


def _parse(text: str | bytes) -> object:
    if not isinstance(text, str | bytes):
        raise FormatError("malformed", f"A save is text, not a {type(text).__name__}.")
    _check_size(len(text))
    if isinstance(text, str):
        _check_size(len(text.encode(errors="replace")))
        text = text.removeprefix("\ufeff")
    try:
        return json.loads(text, object_pairs_hook=_table)
    except RecursionError:
        raise FormatError("too_deep", "The save is nested too deeply.") from None
    except ValueError as error:
        raise FormatError("malformed", f"The save is not valid JSON: {error}") from None


def _table(pairs: list[tuple[str, object]]) -> dict[str, object]:
    table = dict(pairs)
    if len(table) < len(pairs):
        raise ValueError("a key is repeated.")
    return table


def _replay(start: Any, texts: tuple[str, ...]) -> Record[Any]:
    game, state, entries = start.game, start, []
    resignations = {str(entry): entry for entry in map(Resignation, range(game.view(start, None).players))}
    for number, text in enumerate(texts):
        entry: Any = resignations.get(text) or next(
            (a for a in game.legal_actions(state) if str(a) == text), None
        )
        if entry is None:
            raise _not_legal(number, text)
        try:
            state = after_entry(state, entry)
        except GameError as error:
            raise _not_legal(number, text, f" {error}") from error
        entries.append(entry)
    return extended(Record(start), state, entries)


def _not_legal(number: int, text: str, cause: str = "") -> FormatError:
    return FormatError(
        "illegal_action", f"save.actions[{number}]: {shorten(text)!r} is not legal there.{cause}"
    )


def _digest(saved: ModuleType, state: Any) -> str:
    view = state.game.view(state, None)
    facts = [view.ply, view.to_move, codec.encode(view.outcome), saved.facts(state)]
    return hashlib.blake2b(json.dumps(facts).encode(), digest_size=16).hexdigest()
