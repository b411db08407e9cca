"""Advice on a sheet that reads."""

from __future__ import annotations

from collections.abc import Mapping

from gameengines.celestial.rules.options import STANDARD, Rules, follows_rulebook, is_retired, skills_by_name
from gameengines.celestial.rules.panels import KINDS, can_pay, in_english
from gameengines.celestial.rules.skill import title
from gameengines.celestial.sheets.character import Character, Reading, read_sheet
from gameengines.celestial.sheets.parts import FIGURES
from gameengines.celestial.sheets.problems import FIELDS, Problems
from gameengines.data.decoding import encoding_doubts
from gameengines.data.validation import check_type
from gameengines.text.errors import Problem, as_problem
from gameengines.text.phrases import Text


def check_sheet(text: str | bytes | Character, *, rules: Rules = STANDARD) -> tuple[Problem, ...]:
    """What the writer of a sheet should know, though `parse_character` reads it.

    That is: text that was left out or could be read in two ways, the limits of `check_build` that it
    breaks, skills that no pattern can pay for or that are not in the game, and its plans' warnings.

    Args:
        text: The sheet, as text or as a file's bytes.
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
        unpayable_skill Line 4: No pattern can pay for 爆撃 (blast), which costs 火火 (fire fire).
    """
    check_type("rules", rules, Rules)
    reading = Reading(text, {}, Problems()) if isinstance(text, Character) else read_sheet(text, rules)
    character, fields, problems = reading
    lines = {field: parts[0].line for field, parts in fields.items() if parts}
    advice = Problems()
    note_limits(character, rules, lines, advice)
    for skill in character.skills:
        if not any(can_pay(rules.bases(pattern.panels), skill.cost) for pattern in character.patterns):
            cost = Text(f"{skill.cost} ({in_english(skill.cost)})", skill.cost)
            advice.note("skills", "unpayable_skill", title(skill), line=lines.get("skills"), cost=cost)
        if is_retired(rules, skill):
            advice.note("skills", "retired_skill", title(skill), line=lines.get("skills"))
    found = [*encoding_doubts(text), *problems.notes, *advice.notes]
    found += map(as_problem, character.plans.warnings)
    return tuple(sorted(found, key=lambda problem: (problem.line is None, problem.line or 0)))


def check_build(character: Character, *, rules: Rules = STANDARD) -> tuple[Problem, ...]:
    """The limits of a new tournament build that the character breaks. A battle does not insist on them.

    The three figures are each at least 1, and add up to `Rules.build_points` at most. A pattern has at most
    reflexes panels. Intelligence limits the patterns, the plans, and the slots that hold a skill above level
    1; there may be `Rules.extra_slots` more slots. No skill is a boss's, or above `Rules.max_level`. There is
    no ability. Special panels and dark skills wait for their rounds: pass ``rules.in_round(n)``.

    Args:
        character: The character.
        rules: The rules whose limits apply.

    Example:
        >>> from gameengines import celestial
        >>> giant = celestial.Character.from_fields(vitality=9, patterns="剣剣水")
        >>> [problem.message() for problem in celestial.check_build(giant)]
        ['The three figures add up to 14; the limit is 9.']
    """
    check_type("character", character, Character)
    check_type("rules", rules, Rules)
    advice = Problems()
    note_limits(character, rules, {}, advice)
    return tuple(advice.notes)


def note_limits(
    character: Character,
    rules: Rules,
    lines: Mapping[str, int | None],
    advice: Problems,
    *,
    is_new: bool = True,
) -> None:
    """Note the limits of a build that are broken. Only a character that `is_new` has one on its points."""

    def limit(field: str, code: str, count: int, most: int, text: str | Text = "") -> None:
        if count > most:
            advice.note(field, code, text, line=lines.get(field), count=count, limit=most)

    wits = character.intelligence
    if is_new:
        limit(
            "vitality", "too_many_points", character.vitality + character.reflexes + wits, rules.build_points
        )
    limit("patterns", "too_many_patterns", len(character.patterns), max(wits, 1))
    for row in character.patterns:
        limit("patterns", "too_many_panels", len(row.panels), character.reflexes, row.name)
    limit("skills", "too_many_slots", len(character.skills), wits + rules.extra_slots)
    limit("plans", "too_many_plans", len(character.plans), wits)
    if not follows_rulebook(rules):
        return
    for figure in FIGURES:
        if getattr(character, figure) < 1:
            advice.note(figure, "figure_too_low", line=lines.get(figure), name=FIELDS[figure])
    skills = [skills_by_name(rules).get(skill.name, skill) for skill in character.skills]
    limit("skills", "too_many_high_skills", sum(skill.level > 1 for skill in skills), wits)
    for skill in skills:
        limit("skills", "level_too_high", skill.level, rules.max_level, title(skill))
        if skill.boss:
            advice.note("skills", "boss_skill", title(skill), line=lines.get("skills"))
        if skill.dark and not rules.dark_skills:
            advice.note(
                "skills", "dark_skill", title(skill), line=lines.get("skills"), round=rules.dark_skills_from
            )
    for kind in () if rules.special_panels else (kind for row in character.patterns for kind in row.panels):
        if kind not in KINDS:
            advice.note(
                "patterns", "special_panel", kind, line=lines.get("patterns"), round=rules.special_panels_from
            )
    for ability in character.abilities:
        advice.note("abilities", "ability", title(ability), line=lines.get("abilities"))
