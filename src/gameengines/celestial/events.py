"""What can happen in a match. Players count from 0; all else from 1, as in actions."""

from __future__ import annotations

from typing import Literal

import attrs

from gameengines.celestial.rules.skill import Skill
from gameengines.celestial.rules.specials import Ability, PanelKind
from gameengines.core.events import Ended, Event

__all__ = [
    "Adjusted",
    "Attacked",
    "BoutStarted",
    "Cancelled",
    "Crumbled",
    "Ended",
    "Endured",
    "Fired",
    "Healed",
    "Held",
    "Hit",
    "HoldSwitched",
    "Hurt",
    "InitiativeTied",
    "InitiativeWon",
    "Kept",
    "Modified",
    "NoEffect",
    "Paid",
    "PanelChanged",
    "Parried",
    "PatternChanged",
    "PatternLost",
    "PatternSealed",
    "PlanChanged",
    "Rebuilt",
    "ReflexesLost",
    "Refreshed",
    "Released",
    "Renewed",
    "Resisted",
    "Rolled",
    "SlotChanged",
    "Stung",
    "TurnStarted",
    "Used",
    "VitalityChanged",
    "Warded",
]


@attrs.frozen
class BoutStarted(Event):
    """A bout ended with both standing, so both start afresh from their sheets.

    Attributes:
        bout: The new bout: 2, 3, or 4 for sudden death.
    """

    bout: int


@attrs.frozen
class TurnStarted(Event):
    """A turn began.

    Attributes:
        turn: The turn, from 1 in each bout.
        sudden_death: Whether it is in sudden death.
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
        purpose: ``initiative``, ``recovery``, ``confuse``, ``ailment``, ``damage``, ``panel``, ``lot``, or
            what an invented effect gave.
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
    """A slot got an ailment, lost a layer of one, or was lost.

    Attributes:
        player: Whose slot.
        slot: Which.
        skill: The skill in it.
        change: ``weakened``, ``bound``, ``lost``, ``unweakened`` or ``unbound``.
        layers: How many layers of that ailment it has afterwards.
    """

    player: int
    slot: int
    skill: Skill
    change: str
    layers: int = 0


@attrs.frozen
class PlanChanged(Event):
    """A plan got an ailment, lost a layer of one, or was lost.

    Attributes:
        player: Whose plan.
        plan: Which.
        change: ``bound``, ``unbound`` or ``lost``.
        layers: How many layers of that ailment it has afterwards.
    """

    player: int
    plan: int
    change: str
    layers: int


@attrs.frozen
class PanelChanged(Event):
    """Something other than paying happened to a panel.

    Attributes:
        player: Whose panel.
        pattern: The name of its pattern.
        panel: Which.
        change: ``used``, ``turned``, ``snared``, ``lost`` or ``rerolled`` (its Confuse applied); or
            ``poisoned``, ``bound`` or ``confused``, with ``un`` before it for a layer that goes.
        counts_as: Its present kind afterwards, which may be special.
        layers: How many layers of that ailment it has afterwards.
    """

    player: int
    pattern: str
    panel: int
    change: str
    counts_as: str
    layers: int = 0


@attrs.frozen
class Resisted(Event):
    """The roll to give an ailment failed.

    Attributes:
        player: Who would have had it.
        ailment: Its name, such as ``poison``.
    """

    player: int
    ailment: str


@attrs.frozen
class Stung(Event):
    """A layer of Poison dealt its damage, as its panel became used.

    Attributes:
        player: Whose panel.
        panel: Which, in the current pattern.
        hp: Their HP afterwards.
        damage: What it dealt: 1, unless a trait has changed that.
    """

    player: int
    panel: int
    hp: int
    damage: int = 1


@attrs.frozen
class Hurt(Event):
    """A fighter took damage that is neither an attack nor Poison.

    Attributes:
        player: Who.
        cause: The special panel, the skill or the ability that dealt it.
        damage: The damage dealt, which may be 0.
        hp: Their HP afterwards.
    """

    player: int
    cause: Skill | PanelKind | Ability
    damage: int
    hp: int


@attrs.frozen
class Adjusted(Event):
    """A trait changed damage that is about to be dealt.

    Attributes:
        cause: The special panel, the skill or the ability that has the trait.
        old: The damage before.
        new: The damage after.
    """

    cause: Skill | PanelKind | Ability
    old: int
    new: int

    minor = True


@attrs.frozen
class Warded(Event):
    """A special panel stopped an effect that had picked it.

    Attributes:
        player: Whose panel.
        cause: Its kind.
        skill: The skill whose effect did nothing.
    """

    player: int
    cause: PanelKind
    skill: Skill


@attrs.frozen
class Refreshed(Event):
    """The used panels of a current pattern became unused in mid-turn.

    Attributes:
        player: Whose.
    """

    player: int


@attrs.frozen
class ReflexesLost(Event):
    """A skill cost a fighter 1 reflexes.

    Attributes:
        player: Who.
        left: Their reflexes afterwards.
    """

    player: int
    left: int


@attrs.frozen
class PatternSealed(Event):
    """The first mover picked a pattern. Which one stays secret until the second has picked too.

    Attributes:
        player: Who.
    """

    player: int

    minor = True


@attrs.frozen
class PatternLost(Event):
    """A pattern was lost, with all its panels.

    Attributes:
        player: Whose.
        pattern: Its name.
    """

    player: int
    pattern: str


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
    """A change of pattern made a hold dormant, or active again.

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
    """A parry stopped all that a skill does besides damage, its hold included.

    Attributes:
        player: Whose use was parried.
        skill: The skill that was parried.
    """

    player: int
    skill: Skill


@attrs.frozen
class NoEffect(Event):
    """An effect or an answer had nothing to act on.

    Attributes:
        player: Whose skill.
        skill: The skill.
        cause: ``no_target``; ``no_damage`` if the attack that it answered was already at 0; or ``pierced``
            if nothing can reduce that attack.
    """

    player: int
    skill: Skill
    cause: Literal["no_target", "no_damage", "pierced"]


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
class Fired(Event):
    """A hold that attacks on release began to do so. The opponent may answer that as a use.

    Attributes:
        player: Whose hold.
        skill: The skill.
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
class Crumbled(Event):
    """A fighter lost 1 from a figure to 崩れゆく聖域.

    Attributes:
        player: Who.
        figure: ``vitality``, ``reflexes`` or ``intelligence``.
        left: What that figure is afterwards.
    """

    player: int
    figure: str
    left: int


@attrs.frozen
class Rebuilt(Event):
    """A fighter's figures are the sheet's again, and the slots, plans and patterns that it lost are back.

    Attributes:
        player: Whose.
    """

    player: int


@attrs.frozen
class Renewed(Event):
    """A fighter's ailments were cured, and their panels restored.

    Attributes:
        player: Whose.
    """

    player: int
