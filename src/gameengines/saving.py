"""The lasting JSON format: a set-up and the texts of the actions, replayed on loading."""

from __future__ import annotations

import contextlib
import hashlib
import json
import typing
from collections.abc import Iterable
from typing import Any

import attrs

from gameengines.core.contract import AnyState
from gameengines.core.narration import ending
from gameengines.core.record import AnyRecord, Record, Recorder, Resignation, TimeOut, after_entry, entries_of
from gameengines.core.spec import GameSpec
from gameengines.data import codec
from gameengines.games import find, spec_of
from gameengines.text.display import shorten
from gameengines.text.errors import FormatError, GameError, IllegalActionError, RulesError, text_of
from gameengines.text.phrases import Text

_FORMAT = "gameengines"
_VERSION = 1
MAX_BYTES = 10_000_000
MAX_PARTS = 1_000_000  # lists and tables: an empty one is three bytes of JSON, but sixty of memory

_FAULTS = {
    "no_save": Text("This is not a gameengines save.", "gameengines のセーブデータではありません。"),
    "no_json": Text("The save is not valid JSON: {cause}", "セーブデータが壊れています（{cause}）。"),
    "too_deep": Text("The save is nested too deeply.", "セーブデータの入れ子が深すぎます。"),
    "too_large": Text(
        f"A save may have {MAX_BYTES:,} bytes, and {MAX_PARTS:,} lists and tables, at most.",
        f"セーブデータは{MAX_BYTES:,}バイト、リストとテーブル{MAX_PARTS:,}個までです。",
    ),
    "unknown_version": Text(
        "The save has format version {found}; this library reads version {known}.",
        "セーブデータの形式はバージョン{found}ですが、このライブラリが読めるのはバージョン{known}です。",
    ),
    "unknown_game": Text(
        "The save is of an unknown game, {found!r}.", "未知のゲーム {found!r} のセーブデータです。"
    ),
    "unknown_revision": Text(
        "The save has rules revision {found}; this library knows them up to {known}.",
        "セーブデータのルールは第{found}版ですが、このライブラリにあるのは第{known}版までです。",
    ),
    "two_revisions": Text(
        "save.revision: the save's rules are of another revision.",
        "save.revision：ルールの版と食い違っています。",
    ),
    "illegal_action": Text(
        "save.actions[{number}]: {found!r} is not legal there.",
        "save.actions[{number}]：その局面で {found!r} は選べません。",
    ),
    "ended": Text(
        "The game ends after {ply} actions ({ending}), which is not how it was saved.",
        "再生すると{ply}手でゲームが終わり（{ending}）、保存された内容と合いません。",
    ),
    "digest_mismatch": Text(
        "The save replays to another position than the one that was saved.",
        "セーブデータを再生すると、保存時とは別の局面になります。",
    ),
}


@attrs.frozen
class _Envelope:
    format: str
    version: int
    game: str
    revision: int
    actions: tuple[str, ...]
    digest: str


def dumps(record: Record[Any], *, spec: GameSpec | None = None, host: object = None) -> str:
    """A game as JSON that every later release opens. A save holds the game's secrets.

    Args:
        record: The game, from ply 0.
        spec: Its game's spec, if that is neither in the catalog nor the game's ``SPEC``.
        host: Any plain data of your own, such as names and clocks. `host_data` gives it back.

    Raises:
        FormatError: ``unsaveable``, if `loads` could not read it back.

    Example:
        >>> from gameengines import Record, dumps, loads, nightmare
        >>> record = Record(nightmare.new_game()).submit("claim 3", by=0)
        >>> loads(dumps(record)) == record
        True
    """
    if not isinstance(record, Record):
        raise FormatError("unsaveable", f"Only a Record can be saved, not a {type(record).__name__}.")
    start: Any = record.start
    if (spec := spec or spec_of(start.game)) is None:
        raise FormatError("unsaveable", "Only a game with a GameSpec can be saved: pass it as spec.")
    if start.game.view(start, None).ply != 0:
        raise FormatError("unsaveable", "Only a record that starts at ply 0 can be saved.")
    actions, met = tuple(map(str, entries_of(record))), dict[str, type]()
    envelope = _Envelope(
        _FORMAT, _VERSION, spec.name, revision_of(start), actions, _digest(spec, record.state)
    )
    setup_type: Any = spec.setup_type
    setup = codec.encode(setup_type.of(start) if setup_type else start, met)
    if not (setup_type and {*met.values()} <= {*spec.operations}):
        # A user's class that cannot be read back must fail now, and not when the save is needed.
        codec.decode(setup, setup_type or spec.state_type, admitted=met, path="save.setup")
    # A lone surrogate in a name has no UTF-8 form, and this spells it as JSON does.
    raw = json.dumps(codec.encode(envelope) | {"setup": setup} | _kept(host), ensure_ascii=False).encode(
        errors="backslashreplace"
    )
    _check_size(raw)
    return raw.decode()


def _kept(host: object) -> dict[str, object]:
    """The host's data under its key, if JSON gives it back unchanged."""
    with contextlib.suppress(TypeError, ValueError, RecursionError):
        if _is_same(json.loads(json.dumps(host, allow_nan=False)), host):
            return {} if host is None else {"host": host}
    raise FormatError(
        "unsaveable", "host must be plain data: text, numbers, lists, and tables keyed by text."
    )


def _is_same(read: Any, given: Any) -> bool:
    if isinstance(read, dict):
        return read.keys() == given.keys() and all(_is_same(read[key], given[key]) for key in read)
    return all(map(_is_same, read, given)) if isinstance(read, list) else True


def host_data(text: str | bytes) -> Any:
    """What was given to `dumps` as ``host``; None if nothing was. The game is not replayed.

    Raises:
        FormatError: If the text is no save.

    Example:
        >>> from gameengines import Record, dumps, host_data, nightmare
        >>> host_data(dumps(Record(nightmare.new_game()), host={"names": ["Ann", "Bo"]}))
        {'names': ['Ann', 'Bo']}
    """
    return _parse(text).get("host")


def loads(text: str | bytes, *, types: Iterable[type] = (), spec: GameSpec | None = None) -> Record[Any]:
    """The game in a save, replayed under the rules that it was played by.

    Args:
        text: What `dumps` gave.
        types: The classes of any operations of your own.
        spec: The game's spec, if it is not in the catalog.

    Raises:
        FormatError: For whatever is wrong with the text.
    """
    data = _parse(text)
    # The version comes first, since another version may differ in everything else.
    if type(version := data.get("version")) is int and version != _VERSION:
        raise _fault("unknown_version", found=shorten(str(version)), known=_VERSION)
    setup, _ = data.pop("setup", None), data.pop("host", None)
    envelope = codec.decode(data, _Envelope, admitted={}, path="save")
    try:
        spec = spec if spec and spec.name == envelope.game else find(envelope.game)
    except RulesError:
        raise _fault("unknown_game", found=shorten(envelope.game)) from None
    if not 1 <= envelope.revision <= spec.revision:
        raise _fault("unknown_revision", found=shorten(str(envelope.revision)), known=spec.revision)
    start = _start(spec, setup, types)
    if revision_of(start) != envelope.revision:
        raise _fault("two_revisions", "malformed")
    record = _replay(spec, start, envelope.actions)
    if _digest(spec, record.state) != envelope.digest:
        raise _ended(spec, record, "digest_mismatch") or _fault("digest_mismatch")
    return record


def _fault(fault: str, code: str | None = None, **fields: object) -> FormatError:
    return FormatError(code or fault, _FAULTS[fault].format(**fields))


def _ended(spec: GameSpec, record: AnyRecord, code: str) -> FormatError | None:
    """An error that says how the replayed game ended, if it has.

    A game that hits a limit on work ends sooner than its save says.
    """
    if record.outcome is None:
        return None
    return _fault("ended", code, ply=record.ply, ending=ending(record.outcome.reason, spec.endings))


def _check_size(raw: bytes) -> None:
    if len(raw) > MAX_BYTES or raw.count(b"[") + raw.count(b"{") > MAX_PARTS:
        raise _fault("too_large")


def _parse(text: str | bytes) -> dict[str, object]:
    if not isinstance(text, str | bytes):
        raise FormatError("malformed", f"A save is text, not a {type(text).__name__}.")
    _check_size(text[: MAX_BYTES + 1].encode(errors="replace") if isinstance(text, str) else text)
    try:
        data = json.loads(
            text.removeprefix("\ufeff") if isinstance(text, str) else text, object_pairs_hook=_table
        )
    except RecursionError:
        raise _fault("too_deep") from None
    except ValueError as error:
        raise _fault("no_json", "malformed", cause=shorten(str(error), 200)) from None
    if not isinstance(data, dict) or data.get("format") != _FORMAT:
        raise _fault("no_save", "malformed")
    return data


def _table(pairs: list[tuple[str, object]]) -> dict[str, object]:
    table = dict(pairs)
    if len(table) < len(pairs):
        raise ValueError("a key is repeated.")
    return table


def _start(spec: GameSpec, data: object, types: Iterable[type]) -> Any:
    admitted = codec.by_name([*spec.operations, *types])
    setup: Any = codec.decode(data, spec.setup_type or spec.state_type, admitted=admitted, path="save.setup")
    try:
        return setup.start() if spec.setup_type else setup
    except GameError as error:
        raise codec.malformed("save.setup", text_of(error)) from error


def _replay(spec: GameSpec, start: AnyState, texts: tuple[str, ...]) -> Record[Any]:
    recorder = Recorder(Record(start))
    seats = range(start.game.view(start, None).players)
    known = {str(entry): entry for seat in seats for entry in (Resignation(seat), TimeOut(seat))}
    for number, text in enumerate(texts):
        try:
            recorder.add(*_follow(recorder.state, text, known))
        except GameError as error:
            illegal = _fault("illegal_action", number=number, found=shorten(text))
            raise _ended(spec, recorder.record(), "illegal_action") or illegal from error
    return recorder.record()


def _follow(state: AnyState, text: str, known: dict[str, Any]) -> tuple[Any, Any]:
    """The entry with that text, and the state after it. Texts recur, so each is searched for only once."""
    if text in known:
        with contextlib.suppress(IllegalActionError):
            return known[text], after_entry(state, known[text])
    for action in state.game.legal_actions(state):
        if str(action) == text:
            known[text] = action
            return action, state.game.step(state, action)
    raise IllegalActionError("illegal_action", shorten(text))


def revision_of(state: AnyState) -> int:
    return getattr(getattr(state.game.view(state, None), "rules", None), "revision", 1)


def _digest(spec: GameSpec, state: AnyState) -> str:
    view, setup_type = state.game.view(state, None), typing.cast(Any, spec.setup_type)
    facts = [
        view.ply,
        view.to_move,
        codec.encode(state.game.outcome(state)),
        setup_type and setup_type.facts(state),
    ]
    return hashlib.blake2b(json.dumps(facts).encode(), digest_size=16).hexdigest()
