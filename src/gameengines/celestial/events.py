"""What can happen in a match. Slots and panels count from 1, as in actions."""

from __future__ import annotations

import attrs

from gameengines.celestial.skills.skill import Skill
from gameengines.core import events
from gameengines.core.contract import Outcome

__all__ = [
    "Attacked",
    "Cancelled",
    "Ended",
    "Healed",
    "Held",
    "Hit",
    "InitiativeTied",
    "InitiativeWon",
    "Kept",
    "Modified",
    "Paid",
    "PanelChanged",
    "Parried",
    "PatternChanged",
    "Released",
    "Renewed",
    "Rolled",
    "SlotChanged",
    "TurnStarted",
    "Used",
    "VitalityChanged",
]


class Event(events.Event):
    """Something that happened in Celestial Gaze. `kind` is the class's name in snake case."""

    __slots__ = ()


@attrs.frozen
class TurnStarted(Event):
    """A turn began, with the fighters at this `hp`."""

    turn: int
    sudden_death: bool
    hp: tuple[int, int]


@attrs.frozen
class Rolled(Event):
    """A die was rolled, for ``initiative``, ``recovery`` or ``confuse``."""

    turn: int
    player: int
    purpose: str
    value: int


@attrs.frozen
class InitiativeTied(Event):
    """Die and vitality came to the same `total` for both, so both roll again."""

    total: int


@attrs.frozen
class InitiativeWon(Event):
    """`player` moves first. The `totals` are each one's die and vitality."""

    player: int
    totals: tuple[int, int]


@attrs.frozen
class SlotChanged(Event):
    """A slot of `player` was ``weakened``, ``bound``, ``lost``, ``unweakened`` or ``unbound``."""

    player: int
    slot: int
    skill: Skill
    change: str


@attrs.frozen
class PanelChanged(Event):
    """A panel of `player` was ``used``, ``turned``, ``confused``, ``unconfused`` or ``lost``."""

    player: int
    pattern: str
    panel: int
    change: str
    counts_as: str


@attrs.frozen
class PatternChanged(Event):
    """`player` changed to another pattern."""

    player: int
    pattern: str


@attrs.frozen
class Used(Event):
    """`player` began to use a skill: in their own actions, or as an `answer`."""

    turn: int
    player: int
    skill: Skill
    slot: int
    answer: bool


@attrs.frozen
class Paid(Event):
    """`player` paid with these panels of the current pattern."""

    player: int
    panels: tuple[int, ...]
    kinds: str


@attrs.frozen
class Cancelled(Event):
    """The use that `player` made of a skill was cancelled."""

    player: int
    skill: Skill


@attrs.frozen
class Parried(Event):
    """A parry stopped all that a skill of `player` does besides damage."""

    player: int
    skill: Skill


@attrs.frozen
class Held(Event):
    """`player` now holds a skill."""

    player: int
    skill: Skill


@attrs.frozen
class Kept(Event):
    """`player` kept a hold at the end of the turn."""

    player: int
    skill: Skill


@attrs.frozen
class Released(Event):
    """A hold of `player` was released."""

    player: int
    skill: Skill


@attrs.frozen
class Attacked(Event):
    """An attack or a `counter` began, with this `damage` before the ten steps."""

    player: int
    target: int
    skill: Skill
    damage: int
    counter: bool


@attrs.frozen
class Modified(Event):
    """At a `step` of an attack, `skill` changed the damage. At step 1 it was the skill's Weaken."""

    step: int
    skill: Skill
    old: int
    new: int


@attrs.frozen
class Hit(Event):
    """Step 7 of an attack: `target` was dealt `damage`, which may be 0, and now has `hp`."""

    turn: int
    player: int
    target: int
    skill: Skill
    damage: int
    counter: bool
    hp: int


@attrs.frozen
class Healed(Event):
    """`player` regained `amount`, and now has `hp`."""

    player: int
    amount: int
    hp: int


@attrs.frozen
class VitalityChanged(Event):
    """The vitality of `player` changed."""

    player: int
    old: int
    new: int


@attrs.frozen
class Renewed(Event):
    """The ailments of `player` were cured, and their panels restored."""

    player: int


@attrs.frozen
class Ended(Event):
    """The match ended."""

    outcome: Outcome
