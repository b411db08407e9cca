"""Changed and new skills, special panels and abilities, as options give them. Their keys are stored."""

from __future__ import annotations

import functools
import re
import types
import typing
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import attrs

from gameengines.celestial.rules import operations as ops
from gameengines.celestial.rules.operations.base import MAX_AMOUNT
from gameengines.celestial.rules.panels import in_kanji
from gameengines.celestial.rules.revisions import frozen_operations
from gameengines.celestial.rules.skill import Skill
from gameengines.celestial.rules.specials import Ability, PanelKind
from gameengines.data import codec
from gameengines.data.changes import changed
from gameengines.data.options import bad_option, decode_option
from gameengines.data.validation import as_int, whole
from gameengines.text.errors import RulesError
from gameengines.text.phrases import Text
from gameengines.text.typed import normal

Entry = TypeVar("Entry", bound=Skill | PanelKind | Ability)
MAX_SKILLS, MAX_SPECIALS = 1000, 32
OPERATIONS = tuple(cls for name in ops.__all__ if "saved_as" in vars(cls := getattr(ops, name)))
_OPERATION_LISTS = ("effect", "reaction", "while_held", "traits")

# For each class: its option, how many there may be, the keys that a new one needs, and the refusal without.
_TABLES: dict[type, tuple[str, int, set[str], Text]] = {
    Skill: ("skills", MAX_SKILLS, {"cost"}, Text(
        "no such skill. A new one needs a cost, and an effect, reaction or while_held.",
        "このスキルはありません。追加するには、cost と、effect・reaction・while_held のどれかが必要です。")),
    PanelKind: ("panel_kinds", MAX_SPECIALS, {"base"}, Text(
        "no such special panel. A new one needs a base and traits.",
        "この特殊パネルはありません。追加するには、base と traits が必要です。")),
    Ability: ("abilities", MAX_SPECIALS, set(), Text(
        "no such ability. A new one needs traits.",
        "この特殊能力はありません。追加するには、traits が必要です。")),
}  # fmt: skip
_TOO_MANY = Text("there may be {most} at most.", "{most}個までです。")
_EACH_NUMBER = Text(
    "give each such number of {name}, as in {numbers}.",
    "{name} のこの数値は、{numbers} のようにすべて指定してください。",
)
_NOT_A_NUMBER = Text(
    f"must be a whole number from 0 to {MAX_AMOUNT}.", f"0から{MAX_AMOUNT}までの整数を指定してください。"
)


def changes_type(cls: type) -> object:
    """The type of a table of changes to such entries. It is only there to be described by the schema."""
    number: dict[str, Any] = {
        "type": int | tuple[int, ...] | None,
        "default": None,
        "validator": attrs.validators.optional(whole(0, MAX_AMOUNT)),
    }
    fields = {
        key: attrs.field(**number)
        for operation in OPERATIONS
        for key, (_, hint) in codec.arguments_of(operation).items()
        if int in (hint, *typing.get_args(hint)) and (cls is Skill or issubclass(operation, ops.Trait))
    }
    for key, (field, hint) in codec.arguments_of(cls).items():
        if key != "name":
            fields[key] = attrs.field(default=None, type=hint | None, validator=field.validator)
    about = "What to change about an entry: its own keys, or each number of a name in its operations."
    change = attrs.make_class(f"{cls.__name__}Change", fields, class_body={"__doc__": about})
    return types.GenericAlias(Mapping, (str, change))


def corrected(
    cls: type[Entry],
    entries: Sequence[Entry],
    changes: Mapping[str, Mapping[str, object]],
    unlisted: Sequence[Entry] = (),
) -> tuple[Entry, ...]:
    """The entries with these changes, each under either of its names. An `unlisted` one joins if changed."""
    option, most, _, _ = _TABLES[cls]
    if len(changes) > most:
        raise bad_option(option, _TOO_MANY.format(most=most))
    known = {name: entry for entry in (*unlisted, *entries) for name in (entry.name, entry.english)}
    done = changed(option, changes, known, functools.partial(_entry, cls))
    return tuple(({entry.name: entry for entry in entries} | done).values())


def numbers_of(entry: Entry) -> list[tuple[str, int]]:
    """Each number in an entry's operations, with the key that corrects it."""
    operations = _operations(codec.encode(entry))
    return [
        (key, value) for operation in operations for key, value in operation.items() if type(value) is int
    ]


def _plain(value: object, depth: int = 2) -> Any:
    """Turn full-width letters and the like into their usual forms. Every text here is a name or a keyword."""
    if isinstance(value, str):
        return normal(value)
    if depth and isinstance(value, list | tuple):
        return [_plain(item, depth - 1) for item in value]
    if depth and isinstance(value, Mapping):
        return {key: _plain(item, depth - 1) for key, item in value.items()}
    return value


def _entry(cls: type[Entry], name: str, known: Entry | None, given: Mapping[str, Any]) -> Entry | Text:
    option, _, needed, refusal = _TABLES[cls]
    name, changes = normal(name), {key: _plain(value) for key, value in given.items() if value is not None}
    if known is None and not (needed <= changes.keys() and changes.keys() & {*_OPERATION_LISTS}):
        return refusal
    data = codec.encode(known) if known else {"name": name, "english": name}
    if cls is Skill:
        _prepare_skill(data, changes)
    if isinstance(base := changes.get("base"), str):
        changes["base"] = in_kanji(base)
    data |= {key: changes.pop(key) for key in _keys_of(cls) if key in changes}
    entry = _decoded(data, cls, path := f"{option}.{name}")
    for key, value in changes.items():
        entry = _renumber(entry, key, value, f"{path}.{key}")
    return entry


def _prepare_skill(data: dict[str, Any], changes: dict[str, Any]) -> None:
    """Tidy the changes to a skill, and mark what they touch as the user's own."""
    if "reaction" in changes and not changes["reaction"]:
        changes.setdefault("trigger", None)
    if "cost" in changes:
        data["cost_from"] = "user"
        if isinstance(cost := changes["cost"], str):
            changes["cost"] = re.sub(r"[\s,、]", "", in_kanji(cost))
    if changes.keys() - {"cost", "english", "cost_from", "effect_from"}:
        data["effect_from"] = "user"


def _keys_of(cls: type) -> list[str]:
    return [key for key in codec.arguments_of(cls) if key != "name"]


def _decoded(data: dict[str, Any], cls: type[Entry], path: str) -> Entry:
    """A stored file may name a frozen operation. A refusal lists only today's."""
    try:
        return decode_option(data, cls, OPERATIONS, path)
    except RulesError:
        frozen = codec.by_name(frozen_operations())
        if not any(str(operation.get("type")) in frozen for operation in _operations(data)):
            raise
    return decode_option(data, cls, [*OPERATIONS, *frozen.values()], path)


def _renumber(entry: Entry, key: str, value: Any, path: str) -> Entry:
    """Set each number of that name in the entry's operations: ``damage = 4``, or ``damage = [7, 2]``."""
    data = codec.encode(entry)
    holders = [operation for operation in _operations(data) if type(operation.get(key)) is int]
    if not holders:
        raise bad_option(path, codec.unknown_key(key, [*dict(numbers_of(entry)), *_keys_of(type(entry))]))
    numbers = value if isinstance(value, list) else [value]
    if len(numbers) != len(holders):
        raise bad_option(
            path, _EACH_NUMBER.format(name=entry.name, numbers=[holder[key] for holder in holders])
        )
    for holder, number in zip(holders, map(as_int, numbers), strict=True):
        if type(number) is not int or not 0 <= number <= MAX_AMOUNT:
            raise bad_option(path, _NOT_A_NUMBER)
        holder[key] = number
    return _decoded(data, type(entry), path)


def _operations(data: dict[str, Any]) -> list[dict[str, Any]]:
    lists = [listed for name in _OPERATION_LISTS if isinstance(listed := data.get(name), list)]
    return [operation for listed in lists for operation in listed if isinstance(operation, dict)]
