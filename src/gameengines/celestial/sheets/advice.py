"""Advice on a sheet that reads."""

from __future__ import annotations

from collections.abc import Mapping

from gameengines.celestial.match.panels import can_pay
from gameengines.celestial.rules import STANDARD, Rules
from gameengines.celestial.sheets.character import Character, Reading, read_sheet
from gameengines.celestial.sheets.problems import Problems, at_line
from gameengines.core.decoding import doubt_about
from gameengines.core.errors import Problem, text_of
from gameengines.core.validation import check_type


def check_sheet(text: str | bytes | Character, *, rules: Rules = STANDARD) -> tuple[Problem, ...]:
    """What the writer of a sheet should know, though `parse_character` reads it.

    That is: text that was left out or could be read in two ways, the limits of `check_build` that it
    breaks, skills that no pattern can pay for, and its plans' warnings.

    Args:
        text: The sheet. Give a file's bytes, to be told also if their encoding is in doubt.
            For a form, give its `Character`: only its plans' warnings have lines then.
        rules: The rules whose skills and limits apply.

    Returns:
        The problems, in the order of their lines.

    Raises:
        SheetError: If the sheet does not read.

    Example:
        >>> from gameengines import celestial
        >>> sheet = "体力/神経反射/知力: 4/3/2\\n流派: 一刀流\\nパターン: 剣剣水\\nスキル: 斬撃、爆撃"
        >>> for problem in celestial.check_sheet(sheet):
        ...     print(problem.code, problem.message())
        left_out Line 2: '流派: 一刀流' was left out.
        unpayable_skill Line 4: No pattern can pay for 爆撃, which costs 火火.
    """
    check_type("rules", rules, Rules)
    reading = Reading(text, {}, Problems()) if isinstance(text, Character) else read_sheet(text, rules)
    character, fields, problems = reading
    lines = {field: parts[0].line for field, parts in fields.items() if parts}
    advice = Problems()
    _note_limits(character, rules, lines, advice)
    for skill in character.skills:
        if not any(can_pay("".join(pattern.panels), skill.cost) for pattern in character.patterns):
            advice.note("skills", "unpayable_skill", skill.name, line=lines.get("skills"), cost=skill.cost)
    found = [*problems.notes, *advice.notes]
    found += [Problem("plans", each.code, text_of(each), line=each.line) for each in character.plans.warnings]
    if isinstance(text, bytes) and (doubt := doubt_about(text)):
        found.append(at_line("sheet", "ambiguous_encoding", doubt.text, doubt.line))
    return tuple(sorted(found, key=lambda problem: (problem.line is None, problem.line or 0)))


def check_build(character: Character, *, rules: Rules = STANDARD) -> tuple[Problem, ...]:
    """The limits of a new tournament build that the character breaks. A battle does not insist on them.

    Args:
        character: The character.
        rules: The rules, for their `Rules.build_points` and `Rules.extra_slots`.

    Example:
        >>> from gameengines import celestial
        >>> giant = celestial.Character.from_fields(vitality=9, patterns="剣剣水")
        >>> [problem.message() for problem in celestial.check_build(giant)]
        ['The three figures add up to 14; the limit is 9.']
    """
    check_type("character", character, Character)
    check_type("rules", rules, Rules)
    advice = Problems()
    _note_limits(character, rules, {}, advice)
    return tuple(advice.notes)


def _note_limits(
    character: Character, rules: Rules, lines: Mapping[str, int | None], advice: Problems
) -> None:
    wits = character.intelligence
    counts = [
        (
            "vitality",
            "too_many_points",
            "",
            character.vitality + character.reflexes + wits,
            rules.build_points,
        ),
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
            advice.note(field, code, text, line=lines.get(field), count=count, limit=limit)
