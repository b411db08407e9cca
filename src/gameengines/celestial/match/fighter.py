"""A character in a match."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypedDict, Unpack

import attrs

from gameengines.celestial.match.panels import Panel, Row, can_pay, free_kinds
from gameengines.celestial.sheets.sheet import Sheet
from gameengines.celestial.skills.skill import Skill


@attrs.frozen
class Slot:
    """A skill slot.

    Attributes:
        skill: The skill in it.
        weaken: Its stack of Weaken, each of which takes 1 from its attacks.
        bound: Whether it has Bind, and so cannot be used.
        lost: Whether it is gone for the rest of the match.
    """

    skill: Skill
    weaken: int = 0
    bound: bool = False
    lost: bool = False


@attrs.frozen
class Hold:
    """A held skill.

    Attributes:
        skill: The skill.
        slot: The slot that it was used from, from 0.
        pattern: The pattern that paid for it, from 0.
        panels: The panels that it ties up, from 0.
        use: Which use of the match made it, from 1. No two holds share one.
        keeps: How often it has been kept at the end of a turn.
    """

    skill: Skill
    slot: int
    pattern: int
    panels: tuple[int, ...]
    use: int
    keeps: int = 0

    json_fields = ("skill", "slot", "pattern", "panels", "keeps")


@attrs.frozen(slots=False)
class Fighter:
    """A character as it stands in a match.

    Attributes:
        sheet: The character as it was written.
        max_hp: The HP that it started with.
        hp: Its present HP, which may be below 0.
        vitality: Its present vitality.
        current: Which of its patterns is current, from 0.
        panels: A row for each of the sheet's patterns.
        slots: Its slots, from the top.
        holds: Its holds, active or dormant, oldest first.
    """

    sheet: Sheet
    max_hp: int
    hp: int
    vitality: int
    current: int
    panels: tuple[tuple[Panel, ...], ...]
    slots: tuple[Slot, ...]
    holds: tuple[Hold, ...] = ()

    @property
    def active_holds(self) -> tuple[Hold, ...]:
        """The holds of the current pattern, oldest first."""
        if not self.holds or len(self.panels) == 1:
            return self.holds
        return tuple([hold for hold in self.holds if hold.pattern == self.current])


class _Changes(TypedDict, total=False):
    hp: int
    vitality: int
    current: int
    panels: tuple[Row, ...]
    slots: tuple[Slot, ...]
    holds: tuple[Hold, ...]


def changed(fighter: Fighter, **changes: Unpack[_Changes]) -> Fighter:
    """`attrs.evolve`, several times as fast: nearly every step needs it."""
    twin = object.__new__(Fighter)
    object.__setattr__(twin, "__dict__", fighter.__dict__ | changes)
    return twin


def is_ready(fighter: Fighter, slot: Slot) -> bool:
    """Whether a slot can be used now."""
    if slot.bound or slot.lost:
        return False
    return can_pay(free_kinds(fighter.panels[fighter.current]), slot.skill.cost)


def ready_slots(fighter: Fighter) -> list[int]:
    """The places of the slots that can be used now."""
    if not (free := free_kinds(fighter.panels[fighter.current])):
        return []
    return [
        place
        for place, slot in enumerate(fighter.slots)
        if can_pay(free, slot.skill.cost) and not (slot.bound or slot.lost)
    ]


def is_intact(fighter: Fighter, hold: Hold) -> bool:
    """Whether a hold still has its slot, and panels that count as the kinds that they paid."""
    row = fighter.panels[hold.pattern]
    for place, paid in zip(hold.panels, hold.skill.cost, strict=True):
        if row[place].status == "lost" or row[place].kind != paid:
            return False
    return not fighter.slots[hold.slot].lost


def added_vitality(holds: Iterable[Hold]) -> int:
    return sum([trait.added_vitality() for hold in holds for trait in hold.skill.while_held])


def lifeline(fighter: Fighter) -> Hold | None:
    """The active hold, if any, by which its life depends on vitality instead of HP."""
    for hold in fighter.active_holds:
        for trait in hold.skill.while_held:
            if trait.lives_on_vitality:
                return hold
    return None


def is_standing(fighter: Fighter) -> bool:
    if lifeline(fighter):
        return fighter.vitality > 0
    return fighter.hp > 0
