"""Corrections to skills, and new skills, as options give them. Their keys are a lasting format."""

from __future__ import annotations

import re
import types
import typing
from collections.abc import Mapping
from typing import Any

import attrs

from gameengines.celestial.rules import operations as ops
from gameengines.celestial.rules.operations.base import MAX_AMOUNT
from gameengines.celestial.rules.panels import in_kanji
from gameengines.celestial.rules.skill import Skill
from gameengines.data import codec
from gameengines.data.changes import changed
from gameengines.data.options import bad_option, decode_option
from gameengines.data.validation import as_int, whole
from gameengines.text.phrases import Text
from gameengines.text.typed import normal

MAX_SKILLS = 1000
OPERATIONS = tuple(cls for name in ops.__all__ if "saved_as" in vars(cls := getattr(ops, name)))
_SKILL_KEYS = [field.name for field in attrs.fields(Skill) if field.name != "name"]
_OPERATION_LISTS = ("effect", "reaction", "while_held")

_TOO_MANY = Text(f"there may be {MAX_SKILLS} skills at most.", f"スキルは{MAX_SKILLS}個までです。")
_NO_SUCH_SKILL = Text(
    "no such skill. A new one needs a cost, and an effect, reaction or while_held.",
    "このスキルはありません。追加するには、cost と、effect・reaction・while_held のどれかが必要です。",
)
_EACH_NUMBER = Text(
    "give each such number of {name}, as in {numbers}.",
    "{name} のこの数値は、{numbers} のようにすべて指定してください。",
)
_NOT_A_NUMBER = Text(
    f"must be a whole number from 0 to {MAX_AMOUNT}.", f"0から{MAX_AMOUNT}までの整数を指定してください。"
)


def _skill_change() -> type:
    """A class with each key that a change may have. It is only there to be described by the schema."""
    number: dict[str, Any] = {
        "type": int | tuple[int, ...] | None,
        "default": None,
        "validator": attrs.validators.optional(whole(0, MAX_AMOUNT)),
    }
    fields = {
        key: attrs.field(**number)
        for operation in OPERATIONS
        for key, (_, hint) in codec.arguments_of(operation).items()
        if int in (hint, *typing.get_args(hint))
    }
    for key, (field, hint) in codec.arguments_of(Skill).items():
        if key != "name":
            fields[key] = attrs.field(default=None, type=hint | None, validator=field.validator)
    about = "What to change about a skill: its own keys, or each number of a name in its operations."
    return attrs.make_class("SkillChange", fields, class_body={"__doc__": about})


SKILL_CHANGES = types.GenericAlias(Mapping, (str, _skill_change()))


def corrected(
    skills: tuple[Skill, ...], known: Mapping[str, Skill], corrections: Mapping[str, Mapping[str, object]]
) -> tuple[Skill, ...]:
    """The skills with these changes, each under either name of its skill."""
    if len(corrections) > MAX_SKILLS:
        raise bad_option("skills", _TOO_MANY)
    done = changed("skills", corrections, known, _skill)
    return tuple(({skill.name: skill for skill in skills} | done).values())


def numbers_of(skill: Skill) -> list[tuple[str, int]]:
    """Each number in a skill's operations, with the key that corrects it."""
    operations = _operations(codec.encode(skill))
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


def _skill(name: str, known: Skill | None, given: Mapping[str, Any]) -> Skill | Text:
    name, changes = (
        normal(name),
        {key: _plain(value) for key, value in given.items() if value is not None},
    )
    if "reaction" in changes and not changes["reaction"]:
        changes.setdefault("trigger", None)
    path = f"skills.{name}"
    if known is None and not ("cost" in changes and changes.keys() & {*_OPERATION_LISTS}):
        return _NO_SUCH_SKILL
    data = codec.encode(known) if known else {"name": name, "english": name}
    if "cost" in changes:
        data["cost_from"] = "user"
        if isinstance(cost := changes["cost"], str):
            changes["cost"] = re.sub(r"[\s,、]", "", in_kanji(cost))
    if changes.keys() - {"cost", "english", "cost_from", "effect_from"}:
        data["effect_from"] = "user"
    data |= {key: changes.pop(key) for key in _SKILL_KEYS if key in changes}
    skill = decode_option(data, Skill, OPERATIONS, path)
    for key, value in changes.items():
        skill = _renumber(skill, key, value, f"{path}.{key}")
    return skill


def _renumber(skill: Skill, key: str, value: Any, path: str) -> Skill:
    """Set each number of that name in the skill's operations: ``damage = 4``, or ``damage = [7, 2]``."""
    data = codec.encode(skill)
    holders = [operation for operation in _operations(data) if type(operation.get(key)) is int]
    if not holders:
        raise bad_option(path, codec.unknown_key(key, [*dict(numbers_of(skill)), *_SKILL_KEYS]))
    numbers = value if isinstance(value, list) else [value]
    if len(numbers) != len(holders):
        raise bad_option(
            path, _EACH_NUMBER.format(name=skill.name, numbers=[holder[key] for holder in holders])
        )
    for holder, number in zip(holders, map(as_int, numbers), strict=True):
        if type(number) is not int or not 0 <= number <= MAX_AMOUNT:
            raise bad_option(path, _NOT_A_NUMBER)
        holder[key] = number
    return decode_option(data, Skill, OPERATIONS, path)


def _operations(data: dict[str, Any]) -> list[dict[str, Any]]:
    return [operation for name in _OPERATION_LISTS for operation in data[name]]
