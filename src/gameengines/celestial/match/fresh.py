"""A fighter as a bout begins."""

from __future__ import annotations

import functools

from gameengines.celestial.rules.fighter import Fighter, PlanSlot, Slot
from gameengines.celestial.rules.options import Rules, follows_rulebook
from gameengines.celestial.rules.panels import printed
from gameengines.celestial.rules.sheet import MAX_FIGURE, MAX_PLANS, Sheet, check_limits
from gameengines.celestial.rules.skill import Skill
from gameengines.data.validation import check_whole


def fresh(rules: Rules, sheet: Sheet) -> Fighter:
    hp = rules.max_hp(check_whole("vitality", sheet.vitality, 1, MAX_FIGURE))
    plans = sheet.plan_count if follows_rulebook(rules) else 0
    return _fresh(sheet, tuple(map(rules.skill, sheet.skills)), hp, plans)


# The cache holds only sheets that are within the limits, so its size in bytes is bounded.
@functools.lru_cache(maxsize=32)
def _fresh(sheet: Sheet, skills: tuple[Skill, ...], hp: int, plans: int) -> Fighter:
    check_limits(sheet)
    return Fighter(
        sheet,
        max_hp=hp,
        hp=hp,
        vitality=sheet.vitality,
        current=0,
        panels=tuple([printed(pattern.panels) for pattern in sheet.patterns]),
        slots=tuple(map(Slot, skills)),
        reflexes=sheet.reflexes,
        intelligence=sheet.intelligence,
        plans=(PlanSlot(),) * check_whole("the number of plans", plans, 0, MAX_PLANS),
    )
