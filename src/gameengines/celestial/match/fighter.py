"""A character in a match."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from gameengines.celestial.match.panels import Panel, Row, Status, can_pay, free_kinds, marked
from gameengines.celestial.sheets.sheet import Sheet
from gameengines.celestial.skills.skill import Skill
from gameengines.core.tuples import replaced


@attrs.frozen
class Slot:
    """A skill slot, with its stack of `weaken`, and whether it is `bound` or `lost`."""

    skill: Skill
    weaken: int = 0
    bound: bool = False
    lost: bool = False


@attrs.frozen
class Hold:
    """A held skill. Its `slot`, `pattern` and `panels` count from 0, and `keeps` is how often it was kept."""

    skill: Skill
    slot: int
    pattern: int
    panels: tuple[int, ...]
    _use: int
    keeps: int = 0

    _json_fields = ("skill", "slot", "pattern", "panels", "keeps")


@attrs.define(slots=False, eq=False, on_setattr=attrs.setters.NO_OP)
class Condition:
    """The fields that a frozen `Fighter` and a step's scratch `Side` have in common."""

    sheet: Sheet
    max_hp: int
    hp: int
    vitality: int
    current: int
    panels: tuple[tuple[Panel, ...], ...]
    slots: tuple[Slot, ...]
    holds: tuple[Hold, ...] = ()

    def _active(self) -> list[Hold]:
        return [hold for hold in self.holds if hold.pattern == self.current] if self.holds else []

    def _can_use(self, slot: Slot) -> bool:
        return not (slot.bound or slot.lost) and can_pay(
            free_kinds(self.panels[self.current]), slot.skill.cost
        )

    def _usable(self) -> list[int]:
        if not (free := free_kinds(self.panels[self.current])):
            return []
        slots = enumerate(self.slots)
        return [
            place for place, slot in slots if can_pay(free, slot.skill.cost) and not (slot.bound or slot.lost)
        ]


@attrs.frozen(slots=False)
class Fighter(Condition):
    """A character as it stands in a match: its `hp`, `max_hp`, `vitality`, `slots` and `holds`.

    `panels` has a row for each of the `sheet`'s patterns, and `current` is the index of the current one.
    """


def active_holds(fighters: Sequence[Condition], first: int | None) -> list[tuple[int, Hold]]:
    """Each active hold with its player, in the order in which the end of a turn asks about them."""
    return [(player, hold) for player in in_order(first) for hold in fighters[player]._active()]


def in_order(first: int | None) -> tuple[int, int]:
    return (1, 0) if first else (0, 1)


class Side(Condition):
    def set_row(self, pattern: int, row: Row) -> None:
        if row is not self.panels[pattern]:
            self.panels = replaced(self.panels, pattern, row)

    def mark(self, pattern: int, places: tuple[int, ...], status: Status) -> None:
        self.set_row(pattern, marked(self.panels[pattern], places, status))

    def set_slot(self, place: int, slot: Slot) -> None:
        self.slots = replaced(self.slots, place, slot)

    def is_intact(self, hold: Hold) -> bool:
        """Whether a hold still has its slot, and panels that count as the kinds that they paid."""
        row = self.panels[hold.pattern]
        for place, paid in zip(hold.panels, hold.skill.cost, strict=True):
            if row[place].status == "lost" or row[place].kind != paid:
                return False
        return not self.slots[hold.slot].lost
