"""What a skill is made of, and all that those parts may see and do.

A skill has effects when it is used, reactions to its trigger, and traits while it is held. A special panel
and an ability have only traits. They know the engine only through `Match`, `Attack` and `Use`.
"""

from __future__ import annotations

import functools
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Literal, NamedTuple, TypeAlias, TypeVar

import attrs

from gameengines.celestial.actions import Action, PlaceKind
from gameengines.data.codec import Tagged
from gameengines.data.validation import whole
from gameengines.text.phrases import Text

ThingT = TypeVar("ThingT")
DIE = (1, 2, 3, 4, 5, 6)
MAX_AMOUNT = 9999
MAX_DAMAGE = 999_999_999  # far above MAX_AMOUNT, since damage may be worked out from HP or from other damage
amount = whole(0, MAX_AMOUNT)


@functools.lru_cache(maxsize=8)
def at_least(needs: int) -> tuple[bool, ...]:
    """The outcomes of a roll that succeeds on `needs` or more."""
    return (False,) * (needs - 1) + (True,) * (7 - needs)


class Match(ABC):
    """The match as an operation sees it. Every change made through it appears in the log.

    It lasts for one call, so do not keep it. Slots and panels count from 0. After each effect the engine
    releases the holds whose slots or panels the effect has spoiled.
    """

    __slots__ = ()

    @abstractmethod
    def fighter(self, player: int) -> Fighter:
        """A fighter as it stands now. It is a value, so ask again after a change."""

    @abstractmethod
    def roll(self, player: int, purpose: str, outcomes: tuple[Any, ...] = DIE) -> Any:
        """Roll a die for `player`, and give the one of the six `outcomes` that its face stands for.

        The log gives the `purpose` and the face. State what the faces mean, such as ``(1, 1, 1, 2, 2, 2)``,
        and `chances` follows each different outcome once instead of all six faces.
        """

    @abstractmethod
    def lot(self, player: int, things: Sequence[ThingT]) -> ThingT:
        """Draw one of the things fairly, with as few of `player`'s dice as can tell them apart."""

    @abstractmethod
    def heal(self, player: int, amount: int) -> None:
        """Give HP back, up to the maximum. The Weaken of the slot that is acting comes off the amount."""

    @abstractmethod
    def hurt(self, player: int, damage: int, cause: Cause, *, reducible: bool = True) -> None:
        """Deal damage that is no attack, so that nothing answers it. The log names its `cause`.

        Traits multiply it, and reduce it if it is `reducible`. Then defeat is checked.
        """

    @abstractmethod
    def set_vitality(self, player: int, vitality: int) -> None:
        """Change present vitality, and with it maximum HP. Then defeat is checked."""

    @abstractmethod
    def lose_reflexes(self, player: int) -> None:
        """Take 1 from reflexes, if there are any, and a panel from each pattern. Then holds are checked."""

    @abstractmethod
    def afflict(self, player: int, target: Action, ailment: str, *, needs: int = 1) -> None:
        """Give a layer of an ailment to one of `Fighter.places`, if the opponent rolls `needs` or more."""

    @abstractmethod
    def cure(self, player: int, target: Action, ailment: str) -> None:
        """Take a layer of an ailment from one of `Fighter.places`."""

    @abstractmethod
    def lose(self, player: int, target: Action) -> None:
        """Take away one of `Fighter.places`."""

    @abstractmethod
    def change_slot(
        self, player: int, place: int, change: Literal["weakened", "unweakened", "bound", "unbound", "lost"]
    ) -> None:
        """Give a slot an ailment, cure it of all the layers of one, or take the slot away."""

    @abstractmethod
    def change_panel(
        self, player: int, place: int, change: Literal["used", "confused", "unconfused", "lost"]
    ) -> None:
        """Use up a panel of the current pattern, confuse it, cure it, or take it away."""

    @abstractmethod
    def use_up(self, player: int, places: Iterable[int]) -> None:
        """Those of these panels of the current pattern that are unused become used, all at once."""

    @abstractmethod
    def refresh(self, player: int) -> None:
        """The used panels of the current pattern become unused. Their snares stay."""

    @abstractmethod
    def snare(self, player: int, place: int) -> None:
        """Snare a panel of the current pattern."""

    @abstractmethod
    def grant(self, source: Source, trait: Trait) -> None:
        """Give the user of a skill a trait until the turn ends."""

    @abstractmethod
    def turn_panel(self, player: int, place: int, kind: str) -> None:
        """Give a panel of the current pattern one of the five basic kinds, even while it is confused."""

    @abstractmethod
    def restore(self, player: int) -> None:
        """Cure every ailment, and put every panel back as printed. Lost panels return; lost slots do not."""

    @abstractmethod
    def rebuild(self, player: int) -> None:
        """Put the three figures back as the sheet has them, and return the lost slots, plans and patterns."""

    @abstractmethod
    def crumble(self) -> None:
        """Have each fighter lose 1 from a random figure, and any panel, slot or plan that needed it."""

    @abstractmethod
    def release(self, holds: Iterable[Hold]) -> None:
        """Release these holds, of either fighter, together."""


class Attack(ABC):
    """An attack or counterattack under way, as a reaction sees it."""

    __slots__ = ()

    @property
    @abstractmethod
    def source(self) -> Source:
        """Where it comes from."""

    @property
    @abstractmethod
    def counter(self) -> bool:
        """Whether it is a counterattack."""

    @property
    @abstractmethod
    def damage(self) -> int:
        """The damage that is left."""

    @abstractmethod
    def set_damage(self, damage: int) -> int:
        """Change the damage now, and give how much of it was stopped.

        It does not go below 0. The Weaken of the reacting slot comes off a reduction.
        """

    @abstractmethod
    def reserve(self, effect: Effect, *, times: int = 1, against_recoil: bool = False) -> None:
        """Have the reacting skill run an effect later, at step 9. A `Blow` is then a counterattack.

        Args:
            effect: What it does.
            times: How many counterattacks it makes, one after another.
            against_recoil: Whether a counterattack is made even if the attack is one's own recoil.
        """

    @abstractmethod
    def parry(self) -> None:
        """Drop the skill's other effects, at step 8. A hold whose counterattack this is gets released."""


class Use(ABC):
    """A use that has been paid for and has not yet taken effect, as a reaction sees it."""

    __slots__ = ()

    @property
    @abstractmethod
    def source(self) -> Source:
        """Whose use it is, and of which skill."""

    @abstractmethod
    def cancel(self) -> None:
        """Make it do nothing. Its panels stay used."""

    @abstractmethod
    def parry(self, reduction: int) -> None:
        """Lower each of its attacks, at step 4, and stop all else that it does, at step 8."""

    @abstractmethod
    def snare(self) -> None:
        """Snare the panels that paid for it."""


class Operation(Tagged):
    """The base of effects, reactions and traits. Derive an ``attrs.frozen`` class from one of those.

    Attributes:
        says: What it does, for the skill's text. ``{name}`` stands for the field of that name.
    """

    __slots__ = ()

    says: ClassVar[Text] = Text("")

    @property
    def text(self) -> Text:
        """`says`, with the numbers filled in."""
        return self.says.format(**attrs.asdict(self, recurse=False))  # type: ignore[arg-type]


class Effect(Operation):
    """Something that using a skill does.

    Attributes:
        aims: If it is aimed, the text of the button for a ``{target}``.
        aims_at_user: Whether its targets are its user's own, rather than the opponent's.
    """

    __slots__ = ()

    aims: ClassVar[Text] = Text("aim at {target}", "{target}を狙う")
    aims_at_user: ClassVar[bool] = False

    @property
    def aimed_at(self) -> tuple[PlaceKind, ...]:
        """The kinds of place among its `targets`, for the menus and warnings: slot, plan or panel."""
        return ()

    def targets(self, match: Match, source: Source) -> Sequence[Action] | None:
        """What it may be aimed at, as the actions of `Fighter.places`.

        None means that it is not aimed. With no target at all it is skipped, and the log says so.
        """
        return None

    def apply(self, match: Match, source: Source, place: int) -> Sequence[Effect] | None:
        """Take effect, on the target at `place` (from 0) if it is aimed. Any effects returned run next."""
        return None


class Blow(Effect):
    """An effect that is an attack, and so goes through the ten steps.

    Attributes:
        pierces: Whether every reduction of it is 0.
    """

    __slots__ = ()

    pierces: ClassVar[bool] = False

    @property
    def is_recoil(self) -> bool:
        """Whether it goes at its own user."""
        return False

    def amount(self, match: Match, source: Source) -> int:
        """The damage that it starts with."""
        raise NotImplementedError

    def factor(self, target: Fighter) -> int:
        """What step 6 multiplies it by."""
        return 1


class AttackReaction(Operation):
    """What a passive skill or a hold does about an attack on its owner.

    A skill that answers a *use* with such reactions has parried it: they interfere at step 4 of its attacks.

    Attributes:
        strikes_back: Set it if the reaction can reserve a `Blow`, so that plans and bots can tell.
        stacks: Whether it adds anything while its skill is already held. If not, it is no default answer
            then.
    """

    __slots__ = ()

    strikes_back: ClassVar[bool] = False
    stacks: ClassVar[bool] = True

    def interfere(self, match: Match, source: Source, attack: Attack) -> None:
        """Change the damage now, and reserve anything else. `source` is the skill that reacts."""


class UseReaction(Operation):
    """What a passive skill does about the opponent's use of a skill."""

    __slots__ = ()

    def interfere(self, match: Match, source: Source, use: Use) -> None:
        """Cancel or parry the use, or change the match before it. `source` is the skill that reacts."""


class Trait(Operation):
    """What a hold does while it is active, or a special panel of the current pattern, or an ability.

    It acts through the hooks that it overrides. Where several traits have a hook, those of abilities come
    first, then those of panels from the left, of holds from the oldest, and those granted for the turn.

    Attributes:
        fits: What may have it: any of ``"hold"``, ``"panel"`` and ``"ability"``.
        starts_used: Whether its panel is used when a bout begins.
        bars_answers: Whether nothing may answer a use that its panel paid for, nor that use's attacks.
        repicks: Whether its owner picks a pattern before each decision to act or answer, as long as the
            current pattern has no used or held panel.
        lives_on_vitality: Whether a holder falls at 0 vitality instead of 0 HP, and loses 1 vitality to
            each hit that deals damage.
        attacks_on_release: Set it if `released` gives a `Blow`. The skill is then no attack when it is used.
            It *fires* on release, even if dormant, and that is a use which the opponent may answer.
        acts_each_turn: Set it to have a hold's `each_turn` called.
    """

    __slots__ = ()

    fits: ClassVar[tuple[str, ...]] = ("hold", "panel", "ability")
    starts_used: ClassVar[bool] = False
    bars_answers: ClassVar[bool] = False
    repicks: ClassVar[bool] = False
    lives_on_vitality: ClassVar[bool] = False
    attacks_on_release: ClassVar[bool] = False
    acts_each_turn: ClassVar[bool] = False

    def added_vitality(self) -> int:
        """The vitality that its owner gains when a hold becomes active."""
        return 0

    def added_damage(self) -> int:
        """What it adds to each attack of its owner that it `boosts`, at step 2.

        A panel's adds only to the attacks of a use that it paid for, and of that use's hold.
        """
        return 0

    def boosts(self, skill: Skill) -> bool:
        """Whether it adds to the attacks of that skill."""
        return True

    def each_turn(self, match: Match, source: Source) -> None:
        """Act in phase 4 of a turn. Holds are checked afterwards, and then defeat."""

    def released(self, match: Match, source: Source, hold: Hold) -> Sequence[Effect]:
        """The effects to run once the hold is released while active."""
        return ()

    def hp_factor(self) -> int:
        """What an ability multiplies maximum HP by."""
        return 1

    def forbids(self, skill: Skill) -> bool:
        """Whether its owner may not use that skill as an action."""
        return False

    def lends_trigger(self, skill: Skill) -> str | None:
        """A trigger that its owner may also answer with that skill.

        A skill with a reaction interferes at once. Any other takes effect after what it answers.
        """
        return None

    def on_targeted(self, match: Match, bearer: Bearer, source: Source) -> bool:
        """An opponent's effect has picked its panel. Return True to stop that effect."""
        return False

    def on_used(self, match: Match, bearer: Bearer) -> None:
        """Its panel has become used. The trait of a hold or an ability hears of each of its owner's panels.

        Poison comes first, then panels in the order of `Rules.panel_kinds`, and then other traits.
        """

    def on_pattern(self, match: Match, bearer: Bearer) -> None:
        """Its owner has changed patterns, and the new holds have woken. The first mover's traits go first."""

    def reduction(self, owner: Fighter, bearer: Bearer, is_blow: bool) -> int:
        """What it takes from damage to its owner, before any hold interferes."""
        return 0

    def before_damage(self, owner: Fighter, bearer: Bearer, damage: int) -> int:
        """The damage that its owner is to take, given what is left after all reductions."""
        return damage

    def after_damage(self, match: Match, bearer: Bearer, victim: int, damage: int) -> None:
        """Either fighter has taken damage, and the match goes on.

        It is not called for the damage that such a hook deals.
        """


# Skills are made of the classes above, whose annotations name skills in turn. So these come after them.
from gameengines.celestial.rules.fighter import Fighter, Hold  # noqa: E402
from gameengines.celestial.rules.skill import Skill  # noqa: E402
from gameengines.celestial.rules.specials import Ability, PanelKind  # noqa: E402

Cause: TypeAlias = Skill | PanelKind | Ability
"""Whatever can have a trait."""


class Bearer(NamedTuple):
    """Where a trait comes from.

    Attributes:
        player: Whose it is.
        cause: The held skill, the kind of panel or the ability.
        place: The panel's place in the current pattern, from 0; None for any other trait.
    """

    player: int
    cause: Cause
    place: int | None = None


class Source(NamedTuple):
    """Where an effect, a reaction or an attack comes from.

    Attributes:
        player: Whose skill it is.
        slot: The skill's slot, from 0.
        skill: The skill.
        use: Which use of the match it belongs to, from 1. None for a counterattack, and for what a hold
            does by itself.
        dealt: The damage that the skill's first attack has dealt.
        target: What the effect is aimed at, if it is aimed.
        paid_with: The special panels that paid for the use, or for the hold.
    """

    player: int
    slot: int
    skill: Skill
    use: int | None = None
    dealt: int = 0
    target: Action | None = None
    paid_with: tuple[PanelKind, ...] = ()
