"""What can happen in a match. Players count from 0; turns, slots and panels from 1, as in actions."""

from __future__ import annotations

from typing import Literal

import attrs

from gameengines.celestial.skills.skill import Skill
from gameengines.core import events
from gameengines.core.contract import Outcome

__all__ = [
    "Attacked",
    "Cancelled",
    "Ended",
    "Endured",
    "Healed",
    "Held",
    "Hit",
    "HoldSwitched",
    "InitiativeTied",
    "InitiativeWon",
    "Kept",
    "Modified",
    "NoEffect",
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
    """Something that happened in Celestial Gaze. Its classes are in `gameengines.celestial.events`."""

    __slots__ = ()


@attrs.frozen
class TurnStarted(Event):
    """A turn began.

    Attributes:
        turn: The turn.
        sudden_death: Whether it comes after the final turn.
        hp: Each fighter's HP.
    """

    turn: int
    sudden_death: bool
    hp: tuple[int, int]


@attrs.frozen
class Rolled(Event):
    """A die was rolled.

    Attributes:
        turn: The turn.
        player: Who rolled it.
        purpose: ``initiative``, ``recovery``, ``confuse``, or what an invented effect gave.
        value: What it showed.
    """

    turn: int
    player: int
    purpose: str
    value: int

    minor = True


@attrs.frozen
class InitiativeTied(Event):
    """Die and vitality came to the same for both, so both roll again.

    Attributes:
        total: What they came to.
    """

    total: int

    minor = True


@attrs.frozen
class InitiativeWon(Event):
    """The order of this turn is settled.

    Attributes:
        player: Who moves first.
        totals: Each fighter's die plus vitality, player 0's first.
    """

    player: int
    totals: tuple[int, int]


@attrs.frozen
class SlotChanged(Event):
    """A slot got an ailment, was cured of one, or was lost.

    Attributes:
        player: Whose slot.
        slot: Which.
        skill: The skill in it.
        change: ``weakened``, ``bound``, ``lost``, ``unweakened`` or ``unbound``.
    """

    player: int
    slot: int
    skill: Skill
    change: str


@attrs.frozen
class PanelChanged(Event):
    """Something other than paying happened to a panel.

    Attributes:
        player: Whose panel.
        pattern: The name of its pattern.
        panel: Which.
        change: ``used``, ``turned``, ``confused``, ``rerolled`` (its Confuse applied), ``unconfused``
            or ``lost``.
        counts_as: The kind that it counts as afterwards.
    """

    player: int
    pattern: str
    panel: int
    change: str
    counts_as: str


@attrs.frozen
class PatternChanged(Event):
    """A fighter changed to another pattern.

    Attributes:
        player: Who.
        pattern: The new pattern's name.
    """

    player: int
    pattern: str


@attrs.frozen
class HoldSwitched(Event):
    """A change of pattern made a hold dormant, or active again. Revision 1 does not tell this.

    Attributes:
        player: Whose hold.
        skill: The held skill.
        active: Whether it is active afterwards.
    """

    player: int
    skill: Skill
    active: bool


@attrs.frozen
class Used(Event):
    """A fighter began to use a skill.

    Attributes:
        turn: The turn.
        player: Who.
        skill: The skill.
        slot: Its slot.
        answer: Whether it answers a use or an attack, rather than being one of their own actions.
    """

    turn: int
    player: int
    skill: Skill
    slot: int
    answer: bool


@attrs.frozen
class Paid(Event):
    """A use was paid for.

    Attributes:
        player: Who paid.
        panels: With which panels of the current pattern.
        kinds: What those counted as, which is the skill's cost.
    """

    player: int
    panels: tuple[int, ...]
    kinds: str

    minor = True


@attrs.frozen
class Cancelled(Event):
    """A use was cancelled.

    Attributes:
        player: Whose use.
        skill: The skill that does nothing.
    """

    player: int
    skill: Skill


@attrs.frozen
class Parried(Event):
    """A parry stopped all that a skill does besides damage.

    Attributes:
        player: Whose use was parried.
        skill: The skill that was parried.
    """

    player: int
    skill: Skill


@attrs.frozen
class NoEffect(Event):
    """An effect or an answer had nothing to act on. Revision 1 does not tell this.

    Attributes:
        player: Whose skill.
        skill: The skill.
        cause: ``no_target``, or ``no_damage`` if the attack that it answered was already at 0.
    """

    player: int
    skill: Skill
    cause: Literal["no_target", "no_damage"]


@attrs.frozen
class Held(Event):
    """A skill became held.

    Attributes:
        player: Who holds it.
        skill: The skill.
    """

    player: int
    skill: Skill


@attrs.frozen
class Kept(Event):
    """A hold was kept at the end of a turn.

    Attributes:
        player: Who kept it.
        skill: The held skill.
    """

    player: int
    skill: Skill


@attrs.frozen
class Released(Event):
    """A hold was released, by choice or by force.

    Attributes:
        player: Whose hold.
        skill: The skill that was held.
    """

    player: int
    skill: Skill


@attrs.frozen
class Attacked(Event):
    """An attack or a counterattack began.

    Attributes:
        player: Who makes it.
        target: On whom.
        skill: With which skill.
        damage: Its damage before the ten steps.
        counter: Whether it is a counterattack.
    """

    player: int
    target: int
    skill: Skill
    damage: int
    counter: bool

    @property
    def minor(self) -> bool:
        """Unless it is a counterattack, the line before it has said as much."""
        return not self.counter


@attrs.frozen
class Modified(Event):
    """The damage of an attack changed.

    Attributes:
        step: At which of the ten steps.
        skill: The skill that changed it. At step 1 it is the attacking skill, by its Weaken.
        old: The damage before.
        new: The damage after.
    """

    step: int
    skill: Skill
    old: int
    new: int

    minor = True


@attrs.frozen
class Hit(Event):
    """An attack landed: step 7.

    Attributes:
        turn: The turn.
        player: Who made it.
        target: On whom.
        skill: With which skill.
        damage: The damage dealt, which may be 0.
        counter: Whether it was a counterattack.
        hp: The target's HP afterwards.
    """

    turn: int
    player: int
    target: int
    skill: Skill
    damage: int
    counter: bool
    hp: int


@attrs.frozen
class Endured(Event):
    """A hit left a fighter without HP, but a hold lets them live on vitality.

    Revision 1 does not tell this.

    Attributes:
        player: Who still stands.
        skill: The held skill.
    """

    player: int
    skill: Skill


@attrs.frozen
class Healed(Event):
    """A fighter was healed.

    Attributes:
        player: Who.
        amount: The HP regained, which may be 0.
        hp: Their HP afterwards.
    """

    player: int
    amount: int
    hp: int


@attrs.frozen
class VitalityChanged(Event):
    """A fighter's present vitality changed.

    Attributes:
        player: Whose.
        old: The vitality before.
        new: The vitality after.
    """

    player: int
    old: int
    new: int


@attrs.frozen
class Renewed(Event):
    """A fighter's ailments were cured, and their panels restored.

    Attributes:
        player: Whose.
    """

    player: int


@attrs.frozen
class Ended(Event):
    """The match ended.

    Attributes:
        outcome: How.
    """

    outcome: Outcome
