"""Plans for Celestial Gaze, from their text."""

from __future__ import annotations

from gameengines.celestial.rules import STANDARD, Rules
from gameengines.celestial.sheets.character import Character
from gameengines.celestial.vocabulary.words import compile_for
from gameengines.core.validation import check_type
from gameengines.plan import Plan


def compile_plan(text: str, *, rules: Rules = STANDARD, character: Character | None = None) -> Plan:
    """Compile plans, or raise `PlanError`. Given a `character`, the names of patterns are checked too."""
    check_type("rules", rules, Rules)
    patterns = None if character is None else tuple(pattern.name for pattern in character.patterns)
    return compile_for(text, rules, patterns)
