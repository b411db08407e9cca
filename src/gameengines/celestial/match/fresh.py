"""A fighter as a bout begins."""

from __future__ import annotations

import functools

from gameengines.celestial.rules.fighter import Fighter, PlanSlot, Slot, hp_factor
from gameengines.celestial.rules.options import Rules
from gameengines.celestial.rules.panels import KINDS, printed
from gameengines.celestial.rules.sheet import MAX_FIGURE, MAX_PLANS, Sheet, check_limits
from gameengines.celestial.rules.skill import Skill, has_hooks
from gameengines.celestial.rules.specials import Ability, PanelKind
from gameengines.data.validation import check_whole


def fresh(rules: Rules, sheet: Sheet) -> Fighter:
    hp = rules.max_hp(check_whole("vitality", sheet.vitality, 1, MAX_FIGURE))
    skills, abilities = tuple(map(rules.skill, sheet.skills)), tuple(map(rules.ability, sheet.abilities))
    return _fresh(sheet, skills, abilities, rules.panel_kinds, hp)


# The cache holds only sheets that are within the limits, so its size in bytes is bounded.
@functools.lru_cache(maxsize=32)
def _fresh(
    sheet: Sheet,
    skills: tuple[Skill, ...],
    abilities: tuple[Ability, ...],
    kinds: tuple[PanelKind, ...],
    hp: int,
) -> Fighter:
    check_limits(sheet, KINDS + "".join(kind.name for kind in kinds))
    rows = tuple([printed(pattern.panels, kinds) for pattern in sheet.patterns])
    has_specials = any(panel.special for row in rows for panel in row)
    has_late_skills = any(skill.dark or any(map(has_hooks, skill.while_held)) for skill in skills)
    hp *= hp_factor(abilities)
    return Fighter(
        sheet,
        max_hp=hp,
        hp=hp,
        vitality=sheet.vitality,
        current=0,
        panels=rows,
        slots=tuple(map(Slot, skills)),
        reflexes=sheet.reflexes,
        intelligence=sheet.intelligence,
        plans=(PlanSlot(),) * check_whole("the number of plans", sheet.plan_count, 0, MAX_PLANS),
        abilities=abilities,
        has_hooks=bool(abilities) or has_specials or has_late_skills,
    )
