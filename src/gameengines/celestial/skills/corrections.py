"""Corrections to the rules, from a TOML file. Its keys are a lasting format."""

from __future__ import annotations

import os
import re
import tomllib
from pathlib import Path
from typing import Any

import attrs

from gameengines.celestial.rules import STANDARD, Rules, skills_by_name
from gameengines.celestial.saved import TYPES
from gameengines.celestial.skills.skill import Skill
from gameengines.core import codec
from gameengines.core.decoding import decode_text
from gameengines.core.display import shorten
from gameengines.core.errors import FormatError, RulesError
from gameengines.core.typed import NEWLINE, nearest, standard

_VERSION = 1
_MAX_BYTES = 1_000_000
_FIGURES = [field.name for field in attrs.fields(Rules) if field.init and field.name != "skills"]
_SKILL_KEYS = [field.name for field in attrs.fields(Skill) if field.name != "name"]
_OPERATION_LISTS = ("effect", "reaction", "while_held")


def load_rules(path: str | os.PathLike[str]) -> Rules:
    """The standard rules, with the costs and numbers corrected, and the skills added, that a TOML file gives.

    A mistake in the file is a `RulesError` that names its key.
    """
    with Path(path).open("rb") as file:
        raw = file.read(_MAX_BYTES + 1)
    if len(raw) > _MAX_BYTES:
        raise RulesError("bad_rules_file", f"A rules file may be {_MAX_BYTES:,} bytes long at most.")
    if (text := decode_text(raw)) is None:
        raise RulesError("bad_rules_file", "The rules file is in an unknown encoding. Save it as UTF-8.")
    try:
        # Every value in the file is a name or a number, so nothing is lost by making it plain.
        table = tomllib.loads(re.sub(NEWLINE, "\n", re.sub("[“”]", '"', standard(text))))
    except (ValueError, RecursionError) as error:
        hint = 'A Japanese name needs quotes, as in [skills."斬撃"].'
        raise RulesError("bad_rules_file", f"The rules file is not valid TOML: {error}. {hint}") from None

    if type(version := table.pop("version", _VERSION)) is not int or version != _VERSION:
        raise _mistake("version", f"this library reads version {_VERSION} only.")
    skills = {skill.name: skill for skill in STANDARD.skills}
    corrected: set[str] = set()
    for name, changes in _table(table.pop("skills", {}), "skills").items():
        skill = _skill(name, dict(_table(changes, f"skills.{name}")))
        if skill.name in corrected:
            raise _mistake(f"skills.{name}", f"{skill.name} is in the file twice.")
        corrected.add(skill.name)
        skills[skill.name] = skill
    for key in table:
        if key not in _FIGURES:
            raise _unknown(key, key, [*_FIGURES, "skills", "version"])
    return Rules(skills=skills.values(), **table)


def _skill(name: str, changes: dict[str, Any]) -> Skill:
    path, known = f"skills.{name}", skills_by_name(STANDARD).get(name)
    if known is None and not ("cost" in changes and changes.keys() & {*_OPERATION_LISTS}):
        guess = nearest(name, skills_by_name(STANDARD))
        hint = f"Did you mean {guess}? " if guess else ""
        raise _mistake(
            path, f"no such skill. {hint}A new one needs a cost, and an effect, reaction or while_held."
        )
    data = codec.encode(known) if known else {"name": name, "english": name}
    if "cost" in changes:
        data["cost_from"] = "user"
    if changes.keys() - {"cost", "english", "cost_from", "effect_from"}:
        data["effect_from"] = "user"
    data |= {key: changes.pop(key) for key in _SKILL_KEYS if key in changes}
    skill = _decode(data, path)
    for key, value in changes.items():
        skill = _renumber(skill, key, value, f"{path}.{key}")
    return skill


def _renumber(skill: Skill, key: str, value: object, path: str) -> Skill:
    """Set each number of that name in the skill's operations: ``damage = 4``, or ``damage = [7, 2]``."""
    data = codec.encode(skill)
    operations = [operation for name in _OPERATION_LISTS for operation in data[name]]
    holders = [operation for operation in operations if type(operation.get(key)) is int]
    if not holders:
        numbers = [name for operation in operations for name, old in operation.items() if type(old) is int]
        raise _unknown(path, key, [*dict.fromkeys(numbers), *_SKILL_KEYS])
    values = value if isinstance(value, list) else [value]
    if len(values) != len(holders):
        raise _mistake(
            path, f"give each such number of {skill.name}, as in {[holder[key] for holder in holders]}."
        )
    for holder, number in zip(holders, values, strict=True):
        if type(number) is not int or not 0 <= number <= 9999:
            raise _mistake(path, "must be a whole number from 0 to 9999.")
        holder[key] = number
    return _decode(data, path)


def _decode(data: dict[str, Any], path: str) -> Skill:
    try:
        return codec.decode(data, Skill, admitted=codec.by_name(TYPES), path=path)
    except FormatError as error:
        raise RulesError("bad_rules_file", str(error)) from None


def _table(value: object, path: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise _mistake(path, 'must be a table, as in [skills."斬撃"].')
    return value


def _unknown(path: str, key: str, known: list[str]) -> RulesError:
    guess = nearest(key, known)
    return _mistake(
        path, "unknown key. " + (f"Did you mean {guess}?" if guess else f"Use {', '.join(known)}.")
    )


def _mistake(path: str, fault: str) -> RulesError:
    return RulesError("bad_rules_file", f"{shorten(path, 80)}: {fault}")
