"""Plans for Celestial Gaze, from their text."""

from __future__ import annotations

from gameengines.celestial.plans.words import compile_for
from gameengines.celestial.rules.options import STANDARD, Rules
from gameengines.celestial.sheets.character import Character
from gameengines.data.validation import check_type
from gameengines.plan import Plan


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
    return compile_for(text, rules, character.patterns, tuple(skill.name for skill in character.skills))
