"""What a match keeps of a character, and the sizes that it insists on."""

from __future__ import annotations

import attrs

from gameengines.celestial.rules.panels import MAX_PANELS, Pattern
from gameengines.data.validation import check_distinct, check_whole, refuse
from gameengines.text.phrases import Text

MAX_NAME = 1000
MAX_PATTERN_NAME = 40
MAX_FIGURE = 999
MAX_PATTERNS = 64
MAX_SLOTS = 128
MAX_ABILITIES = 16
MAX_PLANS = 25_000  # more than the longest text of plans can hold


@attrs.frozen(cache_hash=True)
class Sheet:
    """What a match keeps of a character. It holds no plans, which stay with whoever plays the character.

    Attributes:
        name: The character's name.
        vitality: The vitality that it starts with.
        reflexes: Its reflexes.
        intelligence: Its intelligence.
        patterns: Its patterns. The first is current at the start.
        skills: The Japanese name of the skill in each slot, from the top.
        plan_count: How many plans it has.
        japanese_name: Its name in Japanese logs; empty if `name` serves there too.
        abilities: The Japanese name of each of its abilities.
    """

    name: str
    vitality: int
    reflexes: int
    intelligence: int
    patterns: tuple[Pattern, ...]
    skills: tuple[str, ...]
    plan_count: int
    japanese_name: str = ""
    abilities: tuple[str, ...] = ()


def pattern_index(sheet: Sheet, name: object) -> int:
    """Where the pattern of that name is on the sheet, from 0."""
    return [pattern.name for pattern in sheet.patterns].index(str(name))


def check_limits(sheet: Sheet, kinds: str) -> None:
    """Refuse a sheet that is too large to play. One that was read from text has been checked already."""
    _check_name("name", sheet.name, MAX_NAME)
    _check_name("japanese_name", sheet.japanese_name, MAX_NAME)
    check_whole("vitality", sheet.vitality, 1, MAX_FIGURE)
    check_whole("reflexes", sheet.reflexes, 0, MAX_FIGURE)
    check_whole("intelligence", sheet.intelligence, 0, MAX_FIGURE)
    check_whole("the number of patterns", len(sheet.patterns), 1, MAX_PATTERNS)
    check_whole("the number of slots", len(sheet.skills), 0, MAX_SLOTS)
    check_whole("the number of abilities", len(sheet.abilities), 0, MAX_ABILITIES)
    check_distinct("abilities", sheet.abilities)
    check_distinct("patterns", [pattern.name for pattern in sheet.patterns])
    for pattern in sheet.patterns:
        _check_name("a pattern's name", pattern.name, MAX_PATTERN_NAME)
        check_whole("the number of panels", len(pattern.panels), 0, MAX_PANELS)
        if not {*pattern.panels} <= {*kinds}:
            raise refuse("panels", Text(f"of the kinds {kinds}", f"{kinds}のいずれか"), pattern.panels)


def _check_name(what: str, name: object, limit: int) -> None:
    if not isinstance(name, str) or len(name) > limit or len(name.splitlines()) > 1:
        raise refuse(what, Text(f"one line of at most {limit} characters", f"{limit}文字以内の1行"), name)
