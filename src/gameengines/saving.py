"""The lasting JSON format: a set-up and the texts of the actions, replayed on loading."""

from __future__ import annotations

import contextlib
import hashlib
import json
from collections.abc import Iterable
from typing import Any, TypeVar, overload

import attrs

from gameengines.core.game import AnyGame
from gameengines.core.outcome import ending
from gameengines.core.record import (
    AnyRecord,
    Record,
    Recorder,
    Seat,
    entries_of,
    host_json,
    remembering,
    unsaved_bot,
)
from gameengines.core.rules import Rules
from gameengines.core.spec import GameSpec
from gameengines.core.state import AnyState
from gameengines.core.steps import Resignation, TimeOut, after_entry
from gameengines.data import codec
from gameengines.data.caches import cached
from gameengines.games import find
from gameengines.stored import format_1
from gameengines.stored.operations import retired_operations
from gameengines.text.display import shorten
from gameengines.text.errors import FormatError, GameError, IllegalActionError, RulesError, text_of
from gameengines.text.phrases import Text

StateT = TypeVar("StateT", bound=AnyState)
_AS_LOADED: Any = attrs.NOTHING
_MAX_PLAN_BYTES = 30_000_000
_FORMAT = "gameengines"
_VERSION = 2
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
        "The save has format version {found}; this library reads them up to {known}.",
        "セーブデータの形式はバージョン{found}ですが、このライブラリが読めるのはバージョン{known}までです。",
    ),
    "unknown_game": Text(
        "The save is of the game {found!r}, which is not installed. A program can give its spec to loads.",
        "{found!r} のセーブデータですが、このゲームはインストールされていません。",
    ),
    "other_game": Text(
        "The save is of the game {found!r}, not of {wanted!r}.",
        "{wanted!r} ではなく {found!r} のセーブデータです。",
    ),
    "seats": Text(
        "save.seats: there must be one for each player.", "save.seats：プレイヤーの人数と合いません。"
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


@attrs.frozen
class _SavedSeat:
    bot: str | None = None
    plan: str | None = None


@attrs.frozen
class _Seats:
    seats: tuple[_SavedSeat | None, ...]


def dumps(record: Record[Any], *, host: object = _AS_LOADED) -> str:
    """A game as JSON that every later release opens. A save holds the game's secrets.

    It remembers who plays each seat: a person, one of the game's bots, or a plan. Any other bot has to be
    given to `play` again. Once the game is over, the plans are left out.

    Args:
        record: The game, from ply 0.
        host: Any plain data of your own, such as names and clocks. `host_data` gives it back. By default it
            is what the save that the record was loaded from had; None leaves that out.

    Raises:
        FormatError: ``unsaveable``, if `loads` could not read it back.

    Example:
        >>> from gameengines import dumps, loads, nightmare, play
        >>> record = play(nightmare.new_game(), [None, "quick"]).submit("claim 3", by=0)
        >>> loads(dumps(record)) == record
        True
        >>> play(loads(dumps(record))).ply
        2
    """
    if not isinstance(record, Record):
        raise FormatError("unsaveable", f"Only a Record can be saved, not a {type(record).__name__}.")
    if record.start.board.ply != 0:
        raise FormatError("unsaveable", "Only a record that starts at ply 0 can be saved.")
    actions = tuple(map(str, entries_of(record)))
    envelope = _Envelope(
        _FORMAT, _VERSION, record.spec.name, record.rules.revision, actions, _digest(record.state, actions)
    )
    data = codec.encode(envelope) | {"setup": _setup_of(record.start), "seats": _saved_seats(record)}
    data["host"] = json.loads(host_json(record) or "null") if host is _AS_LOADED else _checked_host(host)
    text = json.dumps({key: value for key, value in data.items() if value is not None}, ensure_ascii=False)
    # A lone surrogate in a name has no UTF-8 form, and this spells it as JSON does.
    _check_size(raw := text.encode(errors="backslashreplace"))
    return raw.decode()


def _setup_of(start: AnyState) -> object:
    game, met = start.game, dict[str, type]()
    setup = codec.encode(game.setup_type.of(start) if game.setup_type else start, met)
    is_all_ours = type(start.board.rules) is game.rules_type and {*met.values()} <= {*game.operations}
    if not (game.setup_type and is_all_ours):
        # A user's class that cannot be read back must fail now, and not when the save is needed.
        try:
            codec.decode(setup, game.setup_type or game.state_type, admitted=met, path="save.setup")
        except FormatError as error:
            raise FormatError("unsaveable", f"This game could not be loaded again: {error}") from None
    return setup


def _checked_host(host: object) -> object:
    """The host's data, if JSON gives it back unchanged."""
    with contextlib.suppress(TypeError, ValueError, RecursionError):
        if _is_same(json.loads(json.dumps(host, allow_nan=False)), host):
            return host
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


@overload
def loads(text: str | bytes, *, types: Iterable[type] = (), spec: None = None) -> Record[Any]: ...
@overload
def loads(text: str | bytes, *, types: Iterable[type] = (), spec: GameSpec[StateT]) -> Record[StateT]: ...
def loads(text: str | bytes, *, types: Iterable[type] = (), spec: GameSpec | None = None) -> Record[Any]:
    """The game in a save, replayed under the rules that it was played by.

    Args:
        text: What `dumps` gave.
        types: The classes of any operations of your own.
        spec: The game that the save must be of. It is needed only for a game that is not in the catalog.

    Raises:
        FormatError: For whatever is wrong with the text.
    """
    data = _parse(text)
    # The version comes first, since another version may differ in everything else.
    if type(version := data.get("version")) is int and not 1 <= version <= _VERSION:
        raise _fault("unknown_version", found=shorten(str(version)), known=_VERSION)
    setup, seats, host = (data.pop(key, None) for key in ("setup", "seats", "host"))
    envelope = codec.decode(data, _Envelope, admitted={}, path="save")
    spec = _spec_for(envelope, spec)
    start = _start(spec.game, format_1.setup(spec.game, setup) if version == 1 else setup, types)
    if start.board.rules.revision != envelope.revision:
        raise _fault("two_revisions", "malformed")
    record = _replay(start, envelope.actions)
    digest = format_1.digest(record.state) if version == 1 else _digest(record.state, envelope.actions)
    if digest != envelope.digest:
        raise _ended(record, "digest_mismatch") or _fault("digest_mismatch")
    return remembering(
        record, seats=_loaded_seats(record, seats), host=None if host is None else json.dumps(host)
    )


def _spec_for(envelope: _Envelope, wanted: GameSpec | None) -> GameSpec:
    if wanted and wanted.name != envelope.game:
        raise _fault("other_game", found=shorten(envelope.game), wanted=wanted.name)
    try:
        spec = wanted or find(envelope.game)
    except RulesError:
        raise _fault("unknown_game", found=shorten(envelope.game)) from None
    if not 1 <= envelope.revision <= spec.revision:
        raise _fault("unknown_revision", found=shorten(str(envelope.revision)), known=spec.revision)
    return spec


def _fault(fault: str, code: str | None = None, **fields: object) -> FormatError:
    return FormatError(code or fault, _FAULTS[fault].format(**fields))


def _ended(record: AnyRecord, code: str) -> FormatError | None:
    """An error that says how the replayed game ended, if it has.

    A game that hits a limit on work ends sooner than its save says.
    """
    if record.outcome is None:
        return None
    return _fault(
        "ended", code, ply=record.ply, ending=ending(record.outcome.reason, record.state.game.endings)
    )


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


def _start(game: AnyGame, data: object, types: Iterable[type]) -> Any:
    admitted = codec.by_name([*game.operations, *retired_operations(game), *types])
    setup: Any = codec.decode(data, game.setup_type or game.state_type, admitted=admitted, path="save.setup")
    try:
        return setup.start() if game.setup_type else setup
    except GameError as error:
        raise codec.malformed("save.setup", text_of(error)) from error


def _replay(start: AnyState, texts: tuple[str, ...]) -> Record[Any]:
    recorder, seats = Recorder(Record(start)), range(start.board.rules.players)
    known = {str(entry): entry for seat in seats for entry in (Resignation(seat), TimeOut(seat))}
    for number, text in enumerate(texts):
        try:
            recorder.add(*_follow(recorder.state, text, known))
        except GameError as error:
            illegal = _fault("illegal_action", number=number, found=shorten(text))
            raise _ended(recorder.record(), "illegal_action") or illegal from error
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


def _digest(state: AnyState, actions: tuple[str, ...]) -> str:
    """It covers the actions, and the last position: the whole state, unless the game picks its facts."""
    setup_type = state.game.setup_type
    position = setup_type.facts(state) if setup_type else _without_defaults(state)
    facts = [actions, state.game.to_move(state), codec.encode(state.board.outcome), position]
    return hashlib.blake2b(json.dumps(facts, sort_keys=True).encode(), digest_size=16).hexdigest()


def _without_defaults(value: Any) -> object:
    """A state as plain data. Fields at their defaults are left out, so that a game may gain such fields."""
    if isinstance(value, tuple):
        return [_without_defaults(item) for item in value]
    if not attrs.has(type(value)):
        return codec.encode(value)
    fields = [field for field in attrs.fields(type(value)) if field.init]
    items = [(field, getattr(value, field.name)) for field in fields]
    return {field.alias: _without_defaults(item) for field, item in items if item != field.default}


def _saved_seats(record: AnyRecord) -> object:
    return record.seats and [_saved_seat(record, seat) for seat in record.seats]


def _saved_seat(record: AnyRecord, seat: Seat) -> dict[str, str] | None:
    """Null is a person, and an empty table is a bot that the save cannot hold."""
    if seat is None:
        return None
    for name, bot in record.spec.bots.items():
        if seat in (name, bot):
            return {"bot": name}
    from gameengines.plan import Plan  # which is slow to import, and which most games never need

    if isinstance(seat, Plan) and not record.outcome:
        with contextlib.suppress(GameError):  # it may be in other words than this game's
            return {"plan": _compiled(record.rules, seat.source).source}
    return {}


def _loaded_seats(record: AnyRecord, data: object) -> tuple[Seat, ...] | None:
    if data is None:
        return None
    saved = codec.decode({"seats": data}, _Seats, admitted={}, path="save").seats
    if len(saved) != record.rules.players:
        raise _fault("seats", "malformed")
    try:
        return tuple(None if seat is None else _loaded_seat(record, seat) for seat in saved)
    except GameError as error:
        raise codec.malformed("save.seats", text_of(error)) from error


def _loaded_seat(record: AnyRecord, seat: _SavedSeat) -> Seat:
    if seat.plan is not None:
        plan: Seat = _compiled(record.rules, seat.plan)
        return plan
    return seat.bot if seat.bot in record.spec.bots else unsaved_bot


def _weight_of(plan: Any) -> int:
    from gameengines.plan.plan import weight_of

    return weight_of(plan)


@cached(_MAX_PLAN_BYTES, _weight_of)
def _compiled(rules: Rules, text: str) -> Any:
    """A host loads the same game for each message, and compiles its plans only the first time."""
    return rules.compile_plan(text)
