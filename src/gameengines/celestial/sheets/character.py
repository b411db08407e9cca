"""A character, from a form's fields or from a whole sheet, and back to a sheet."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from pathlib import Path

import attrs

from gameengines.celestial.match.panels import Pattern
from gameengines.celestial.rules import STANDARD, Rules
from gameengines.celestial.sheets import fields as read
from gameengines.celestial.sheets.layout import FIGURES, QUOTE, split_fields
from gameengines.celestial.sheets.problems import FIELDS, Problems
from gameengines.celestial.sheets.sheet import Sheet
from gameengines.celestial.skills.skill import Skill
from gameengines.celestial.vocabulary.words import compile_for
from gameengines.core.decoding import decode_text
from gameengines.core.errors import PlanError, Problem
from gameengines.core.typed import NEWLINE
from gameengines.core.validation import check_type
from gameengines.plan import Plan

_MAX_SHEET = 500_000
_MAX_FIELD = {"name": 1000, "patterns": 20_000, "skills": 20_000, **dict.fromkeys(FIGURES, 100)}


def _tidy(source: str) -> str:
    return re.sub(NEWLINE, "\n", source).strip()


@attrs.frozen
class Character:
    """A character. Make one with `from_fields`, `parse_character` or `load_character`.

    Two are equal even if their `plans` differ in line endings, or in the space before and after.
    """

    name: str
    vitality: int
    reflexes: int
    intelligence: int
    patterns: tuple[Pattern, ...]
    skills: tuple[Skill, ...]
    plans: Plan = attrs.field(eq=lambda plans: _tidy(plans.source))

    @classmethod
    def from_fields(
        cls,
        name: str = "",
        vitality: str | int = "4",
        reflexes: str | int = "3",
        intelligence: str | int = "2",
        patterns: str = "",
        skills: str = "",
        plans: str = "",
        *,
        rules: Rules = STANDARD,
    ) -> Character:
        """A character from the fields of a form, as text. A `SheetError` lists all their problems."""
        typed = {"name": name, "vitality": vitality, "reflexes": reflexes, "intelligence": intelligence}
        return _read({**typed, "patterns": patterns, "skills": skills, "plans": plans}, rules, Problems())

    def _sheet(self) -> Sheet:
        return sheet_of(self)


def sheet_of(character: Character) -> Sheet:
    """What a match keeps of the character."""
    return Sheet(
        name=character.name,
        vitality=character.vitality,
        reflexes=character.reflexes,
        intelligence=character.intelligence,
        patterns=character.patterns,
        skills=tuple([skill.name for skill in character.skills]),
        plan_count=len(character.plans),
    )


def parse_character(text: str | bytes, *, rules: Rules = STANDARD) -> Character:
    """Read a whole sheet, as players write them. Bytes may be in any usual Japanese or Unicode encoding."""
    problems = Problems()
    if isinstance(text, bytes) and len(text) <= 4 * _MAX_SHEET:
        if (decoded := decode_text(text)) is None:
            problems.add("sheet", "encoding")
            raise problems.error()
        text = decoded
    if not isinstance(text, str) or len(text) > _MAX_SHEET:
        problems.add("sheet", "too_long" if isinstance(text, str | bytes) else "not_text", limit=_MAX_SHEET)
        raise problems.error()
    fields = split_fields(text, problems)
    if "skills" not in fields:
        problems.add("skills", "missing")
    return _read(fields, rules, problems)


def load_character(path: str | os.PathLike[str], *, rules: Rules = STANDARD) -> Character:
    """`parse_character`, from a file."""
    with Path(path).open("rb") as file:
        return parse_character(file.read(4 * _MAX_SHEET + 1), rules=rules)


def _read(typed: Mapping[str, object], rules: Rules, problems: Problems) -> Character:
    check_type("rules", rules, Rules)

    def text(field: str) -> str | None:
        value = typed.get(field, "")
        if type(value) is int and field in FIGURES:
            return str(value) if value.bit_length() < 64 else "…"
        if not isinstance(value, str):
            problems.add(field, "not_text")
        elif len(value) > _MAX_FIELD.get(field, len(value)):
            problems.add(field, "too_long", limit=_MAX_FIELD[field])
        else:
            return value
        return None

    name = read.read_name(text("name") or "", problems)
    vitality, reflexes, intelligence = (
        0 if (figure := text(field)) is None else read.read_figure(field, figure, problems)
        for field in FIGURES
    )
    patterns = () if (rows := text("patterns")) is None else read.read_patterns(rows, problems)
    skills = read.read_skills(text("skills") or "", rules, problems)
    try:
        names = None if problems.has("patterns") else tuple(pattern.name for pattern in patterns)
        plans = compile_for(text("plans") or "", rules, names)
    except PlanError as error:
        problems.add_plan_error(error)
    if problems.found:
        raise problems.error()
    return Character(name, vitality, reflexes, intelligence, patterns, skills, plans)


def format_character(character: Character) -> str:
    """A sheet that `parse_character` reads back as the character. Unclear text is quoted with ``|``."""
    check_type("character", character, Character)
    values = {
        "name": character.name,
        **{field: str(getattr(character, field)) for field in FIGURES},
        "patterns": "、".join(map(str, character.patterns)),
        "skills": "、".join(map(str, character.skills)),
    }
    lines = []
    for field, value in values.items():
        heading = FIELDS[field].ja + ": "
        lines.append((heading + QUOTE * (not _reads_as(heading + value, field, value)) + value).rstrip())
    lines.append(heading := FIELDS["plans"].ja + ":")
    if source := _tidy(character.plans.source):
        quote = QUOTE * (not _reads_as(f"{heading}\n{source}", "plans", source))
        lines += [quote + line for line in source.split("\n")]
    return "\n".join(lines) + "\n"


def _reads_as(sheet: str, field: str, value: str) -> bool:
    problems = Problems()
    fields = split_fields(sheet, problems)
    return fields.keys() <= {field, "story"} and fields.get(field) == value and not problems.found


def check_build(character: Character, *, rules: Rules = STANDARD) -> tuple[Problem, ...]:
    """The limits of a new tournament build that the character breaks. A battle does not insist on them."""
    problems, wits = Problems(), character.intelligence
    points = character.vitality + character.reflexes + wits
    counts = [
        ("vitality", "too_many_points", "", points, rules.build_points),
        ("patterns", "too_many_patterns", "", len(character.patterns), max(wits, 1)),
        *(
            ("patterns", "too_many_panels", row.name, len(row.panels), character.reflexes)
            for row in character.patterns
        ),
        ("skills", "too_many_slots", "", len(character.skills), wits + rules.extra_slots),
        ("plans", "too_many_plans", "", len(character.plans), wits),
    ]
    for field, code, text, count, limit in counts:
        if count > limit:
            problems.add(field, code, text, count=count, limit=limit)
    return tuple(problems.found)
