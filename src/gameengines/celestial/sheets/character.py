"""A character, from a form's fields or from a whole sheet, and back to a sheet."""

from __future__ import annotations

import operator
import os
from collections.abc import Mapping
from typing import NamedTuple, SupportsIndex

import attrs

from gameengines.celestial.plans.words import compile_for
from gameengines.celestial.rules.options import STANDARD, Rules
from gameengines.celestial.rules.panels import Pattern
from gameengines.celestial.rules.sheet import MAX_NAME, Sheet
from gameengines.celestial.rules.skill import Skill
from gameengines.celestial.rules.specials import Ability
from gameengines.celestial.sheets.abilities import read_abilities
from gameengines.celestial.sheets.fields import NO_NAME, read_figure, read_name
from gameengines.celestial.sheets.grammar import clean_fields, written
from gameengines.celestial.sheets.parts import BLOCKS, FIGURES, NAMES, Part
from gameengines.celestial.sheets.pasted.layout import MAX_LINES, MAX_SHEET, split_fields
from gameengines.celestial.sheets.pasted.markup import unwrapped
from gameengines.celestial.sheets.patterns import format_patterns, read_patterns
from gameengines.celestial.sheets.problems import FIELDS, Problems
from gameengines.celestial.sheets.skills import SkillNames, read_skills
from gameengines.data.decoding import decode_text, warn_of_encoding
from gameengines.data.files import read_file
from gameengines.data.validation import check_type
from gameengines.plan import Plan
from gameengines.text.errors import PlanError, problems_in
from gameengines.text.phrases import COMMA, Text
from gameengines.text.typed import lines

_OPTIONAL = ("japanese_name", "owner", "abilities", "background")
_MAX_BYTES = 4 * MAX_SHEET
MAX_FIELD = {
    "patterns": 20_000,
    "skills": 20_000,
    "abilities": 20_000,
    **dict.fromkeys(NAMES, MAX_NAME),
    **dict.fromkeys(FIGURES, 100),
}


def _tidy(source: str) -> str:
    return "\n".join(lines(source)).strip()


@attrs.frozen
class Character:
    """A character. Make one with `from_fields`, `parse_character` or `load_character`.

    Two are equal if they play alike under the same name: their `owner` and `background` may differ, and so
    may the line endings of their `plans`, and the space before and after those.

    Attributes:
        name: One line of any text.
        vitality: 体力, which gives its HP and adds to its initiative.
        reflexes: 神経反射, which in a tournament limits the panels of a pattern.
        intelligence: 知力, which in a tournament limits its patterns, slots and plans.
        patterns: Its patterns. The first is current when a match starts.
        skills: The skill in each slot, from the top.
        plans: Its plans, as a bot that plays it. ``len()`` gives their number.
        japanese_name: Its name in Japanese logs; empty if `name` serves there too.
        abilities: Its abilities, which only bosses have.
        owner: Who entered it. Neither this nor the next has any part in a match, or in its save.
        background: Its story, in any number of paragraphs.
    """

    name: str
    vitality: int
    reflexes: int
    intelligence: int
    patterns: tuple[Pattern, ...]
    skills: tuple[Skill, ...]
    plans: Plan = attrs.field(eq=lambda plans: _tidy(plans.source))
    japanese_name: str = ""
    abilities: tuple[Ability, ...] = attrs.field(default=(), kw_only=True)
    owner: str = attrs.field(default="", eq=False, kw_only=True)
    background: str = attrs.field(default="", eq=False, kw_only=True)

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
        japanese_name: str = "",
        abilities: str = "",
        owner: str = "",
        background: str = "",
    ) -> Character:
        """A character from the fields of a form, as text.

        Args:
            name: Left empty, it is 名無し.
            vitality: From 1 to 999.
            reflexes: From 0 to 999.
            intelligence: From 0 to 999.
            patterns: Such as ``"A:剣剣水、B:水風地"``. Those without a name take the first free letter.
            skills: Names in either language, or their unambiguous starts, between commas.
            plans: The plans, with ``====`` between them.
            rules: The rules whose skills it may have.
            japanese_name: Another name, for Japanese logs.
            abilities: Whole names in either language, between commas.
            owner: Who enters it, on one line.
            background: Its story, which is kept as it is typed.

        Raises:
            SheetError: With the problems of all the fields.

        Example:
            >>> from gameengines.celestial import Character
            >>> hero = Character.from_fields("Akari", patterns="剣剣水", skills="slash, 安らぎ")
            >>> [str(skill) for skill in hero.skills]
            ['斬撃', '安らぎ']
        """
        check_type("rules", rules, Rules)
        typed = {"name": name, "japanese_name": japanese_name, "patterns": patterns, "skills": skills}
        typed |= {"abilities": abilities, "owner": owner, "background": background}
        typed_figures = dict(zip(FIGURES, (vitality, reflexes, intelligence), strict=True))
        problems = Problems()
        fields = {
            field: parts
            for field, value in {**typed, **typed_figures, "plans": plans}.items()
            if (parts := _form_field(field, value, problems)) is not None
        }
        return _read(fields, SkillNames(rules), rules, problems)


def _form_field(field: str, value: object, problems: Problems) -> list[Part] | None:
    if field in FIGURES and isinstance(value, SupportsIndex) and not isinstance(value, bool):
        number = operator.index(value)
        value = str(number) if number.bit_length() < 64 else "…"
    if not isinstance(value, str):
        problems.add(field, "not_text")
        return None
    is_a_list = field in ("patterns", "skills", "abilities") and len(value) <= MAX_FIELD[field]
    return [Part(None, text, literal=True) for text in (lines(value) if is_a_list else [value])]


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
        japanese_name=character.japanese_name,
        abilities=tuple([ability.name for ability in character.abilities]),
    )


def parse_character(text: str | bytes, *, rules: Rules = STANDARD) -> Character:
    """Read a whole sheet, as players write them. `check_sheet` tells what was left out of it.

    Args:
        text: The sheet. Bytes may be in any usual Japanese or Unicode encoding.
        rules: The rules whose skills it may have.

    Raises:
        SheetError: With every problem, and its line.

    Example:
        >>> from gameengines import celestial
        >>> hero = celestial.parse_character('''
        ... **Name**: Akari
        ... Vitality/Reflexes/Intelligence: 4/3/2
        ... Patterns: sword sword water
        ... Skills: slash x2, solace
        ... ''')
        >>> hero.name, str(hero.patterns[0]), len(hero.skills)
        ('Akari', 'A:剣剣水', 3)
    """
    character = read_sheet(text, rules).character
    warn_of_encoding(text)
    return character


def load_character(path: str | os.PathLike[str], *, rules: Rules = STANDARD) -> Character:
    """`parse_character`, from a file.

    Raises:
        SheetError: With every problem, and its line.
        OSError: If the file cannot be read.
    """
    return parse_character(read_file(path, _MAX_BYTES), rules=rules)


class Reading(NamedTuple):
    """A sheet's character, the lines of each of its fields, and the notes made while reading them."""

    character: Character
    fields: dict[str, list[Part]]
    problems: Problems


def read_sheet(text: str | bytes, rules: Rules) -> Reading:
    check_type("rules", rules, Rules)
    problems, skills = Problems(), SkillNames(rules)
    if isinstance(text, bytes) and len(text) <= _MAX_BYTES:
        if (decoded := decode_text(text)) is None:
            problems.add("sheet", "encoding")
            raise problems.error()
        text = decoded
    if not isinstance(text, str) or len(text) > MAX_SHEET:
        problems.add("sheet", "too_long" if isinstance(text, str | bytes) else "not_text", limit=MAX_SHEET)
        raise problems.error()
    is_short = len(lines(text)) <= MAX_LINES
    fields = (is_short and clean_fields(text)) or split_fields(text, skills, problems)
    if any(problem.code == "too_many_lines" for problem in problems.faults):
        raise problems.error()
    if "skills" not in fields:
        problems.add("skills", "missing")
    return Reading(_read(fields, skills, rules, problems), fields, problems)


def _read(fields: Mapping[str, list[Part]], names: SkillNames, rules: Rules, problems: Problems) -> Character:
    unread = {problem.field for problem in problems.faults if problem.code == "not_text"}
    for field, limit in MAX_FIELD.items():
        if sum(len(part.text) + 1 for part in fields.get(field, [])) - 1 > limit:
            problems.add(field, "too_long", line=fields[field][0].line, limit=limit)
            unread.add(field)
    parts = {field: [] if field in unread else fields.get(field, []) for field in FIELDS}

    name, japanese_name = (read_name(field, parts[field], problems) for field in NAMES)
    vitality, reflexes, intelligence = (
        0 if field in unread else read_figure(field, parts[field], problems) for field in FIGURES
    )
    patterns = () if "patterns" in unread else read_patterns(parts["patterns"], problems, rules)
    skills = read_skills(parts["skills"], names, problems)
    abilities = read_abilities(parts["abilities"], rules, problems)
    try:
        plans = compile_for(
            "\n".join(part.text for part in parts["plans"]),
            rules,
            None if problems.has("patterns") else patterns,
            None if problems.has("skills") else tuple(skill.name for skill in skills),
            tuple(ability.name for ability in abilities),
            lines=[part.line for part in parts["plans"] if part.line] or None,
        )
    except PlanError as error:
        problems.faults += problems_in(error)
    owner, background = _read_owner(parts["owner"], problems), _read_background(parts["background"], problems)
    if problems.faults:
        raise problems.error()
    figures = vitality, reflexes, intelligence
    return Character(
        name or NO_NAME,
        *figures,
        patterns,
        skills,
        plans,
        japanese_name,
        abilities=abilities,
        owner=owner,
        background=background,
    )


def _read_owner(parts: list[Part], problems: Problems) -> str:
    if not parts:
        return ""
    line, text, literal, _ = parts[0]
    if len(lines(text := text.strip())) > 1:
        problems.add("owner", "not_one_line", line=line)
    elif len(text) > MAX_NAME:
        problems.leave_out("owner", text[MAX_NAME:], line=line)
    return (text if literal else unwrapped(text))[:MAX_NAME]


def _read_background(parts: list[Part], problems: Problems) -> str:
    text = "\n".join(part.text if part.verbatim or not part.line else part.text.strip() for part in parts)
    if len(text) > MAX_SHEET or len(rows := lines(text)) > MAX_LINES:
        problems.add("background", "too_long", limit=MAX_SHEET)
        return ""
    return "\n".join(row.rstrip() for row in rows).strip("\n")


def format_character(character: Character, *, lang: str = "ja") -> str:
    """A sheet that `parse_character` reads back as the character.

    A name or plan that could be taken for markup is written after ``"| "``, which has it taken as it stands.

    Args:
        character: The character.
        lang: The language of its headings, panels, skills and abilities.

    Example:
        >>> from gameengines import celestial
        >>> hero = celestial.Character.from_fields("灯", patterns="剣剣水", skills="slash", plans="wait;")
        >>> print(celestial.format_character(hero), end="")
        名前: 灯
        体力: 4
        神経反射: 3
        知力: 2
        スキルパターン: A:剣剣水
        スキル: 斬撃
        プラン:
        wait;
    """
    check_type("character", character, Character)
    comma = COMMA[lang]
    values = {
        "name": character.name,
        "japanese_name": character.japanese_name,
        "owner": character.owner,
        **{field: str(getattr(character, field)) for field in FIGURES},
        "patterns": format_patterns(character.patterns, lang),
        "skills": comma.join(Text(skill.english, skill.name)[lang] for skill in character.skills),
        "abilities": comma.join(Text(each.english, each.name)[lang] for each in character.abilities),
        "background": "\n".join(lines(character.background)),
        "plans": _tidy(character.plans.source),
    }
    rows = []
    for field, text in values.items():
        if field in BLOCKS and text:
            rows += [f"{FIELDS[field][lang]}:", written(field, text)]
        elif text or field not in _OPTIONAL:
            rows.append(f"{FIELDS[field][lang]}: {written(field, text)}".rstrip())
    return "\n".join(rows) + "\n"


def compile_plan(text: str, *, rules: Rules = STANDARD, character: Character | None = None) -> Plan:
    """Compile plans for Celestial Gaze.

    Args:
        text: The plans.
        rules: The names of their skills are constants.
        character: Whom the plans are for. The names of patterns are then checked, and a skill that the
            character lacks or cannot pay for draws a warning.

    Raises:
        PlanError: If the text has mistakes.

    Example:
        >>> from gameengines import celestial
        >>> print(celestial.compile_plan("hold slash;").warnings[0])
        Plan 1, line 1: 'hold' never acts here: 斬撃 (slash) is not a hold skill.
    """
    check_type("rules", rules, Rules)
    if character is None:
        return compile_for(text, rules, None)
    check_type("character", character, Character)
    sheet = sheet_of(character)
    return compile_for(text, rules, sheet.patterns, sheet.skills, sheet.abilities)
