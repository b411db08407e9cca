"""What a skill is made of, and all that those parts may see and do.

A skill has effects when it is used, reactions to its trigger, and traits while it is held. They know the
engine only through `Match`, `Attack` and `Use`.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar, Literal

import attrs

from gameengines.celestial.actions import Action
from gameengines.core.codec import Tagged
from gameengines.core.text import Text
from gameengines.core.validation import as_int, one_of, whole

MAX_AMOUNT = 9999
MAX_DAMAGE = 999_999_999  # far above MAX_AMOUNT, since damage may be worked out from HP or from other damage
amount = whole(0, MAX_AMOUNT)


class Match(ABC):
    """The match as an operation sees it. Every change made through it is told in the log.

    It lasts for one call, so do not keep it. Slots and panels count from 0. After each effect the engine
    releases the holds whose slots or panels the effect has spoiled.
    """

    __slots__ = ()

    @abstractmethod
    def fighter(self, player: int) -> Fighter:
        """A fighter as it stands now. It is a value, so ask again after a change."""

    @abstractmethod
    def roll(self, player: int, purpose: str) -> int:
        """Roll a die for `player`. The log gives the `purpose`."""

    @abstractmethod
    def heal(self, player: int, amount: int) -> None:
        """Give HP back, up to the maximum."""

    @abstractmethod
    def set_vitality(self, player: int, vitality: int) -> None:
        """Change present vitality. Maximum HP stays as it is."""

    @abstractmethod
    def change_slot(
        self, player: int, place: int, change: Literal["weakened", "unweakened", "bound", "unbound", "lost"]
    ) -> None:
        """Give a slot an ailment, cure it of one, or take the slot away."""

    @abstractmethod
    def change_panel(
        self, player: int, place: int, change: Literal["used", "confused", "unconfused", "lost"]
    ) -> None:
        """Use up a panel of the current pattern, confuse it, cure it, or take it away."""

    @abstractmethod
    def turn_panel(self, player: int, place: int, kind: str) -> None:
        """Give a panel of the current pattern another own kind."""

    @abstractmethod
    def restore(self, player: int) -> None:
        """Cure every ailment, and put every panel back as printed. Lost panels return; lost slots do not."""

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
    def set_damage(self, damage: int) -> None:
        """Change the damage now. It does not go below 0."""

    @abstractmethod
    def reserve(self, effect: Effect) -> None:
        """Have the reacting skill take an effect at step 9. A `Damage` is then a counterattack."""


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
    """

    __slots__ = ()

    aims: ClassVar[Text] = Text("aim at {target}", "{target}を狙う")

    def targets(self, match: Match, source: Source) -> Sequence[Action] | None:
        """The opponent's panels or slots to aim at, as ``panel`` or ``slot`` actions.

        None means that it is not aimed. With no target at all it is skipped, and the log says so.
        """
        return None

    def apply(self, match: Match, source: Source, place: int) -> Sequence[Effect] | None:
        """Take effect, on the target at `place` (from 0) if it is aimed. Any effects returned run next."""
        return None


@attrs.frozen
class Damage(Effect):
    """An attack, which goes through the ten steps.

    Attributes:
        damage: What it starts with.
        to: ``"opponent"`` or ``"self"``.
        multiplier: What step 6 multiplies it by.
    """

    damage: int = attrs.field(converter=as_int, validator=whole(0, MAX_DAMAGE))
    to: Literal["opponent", "self"] = attrs.field(default="opponent", validator=one_of("opponent", "self"))
    multiplier: int = attrs.field(default=1, converter=as_int, validator=amount)

    saved_as = "Damage"
    says = Text("{damage} damage", "{damage}ダメージ")

    @property
    def text(self) -> Text:
        text = self.says
        if self.to == "self":
            text = Text("{damage} damage to oneself", "自分に{damage}ダメージ")
        if self.multiplier != 1:
            text += Text(", × {multiplier} after the passives", "（受動スキルの後で{multiplier}倍）")
        return text.format(damage=self.damage, multiplier=self.multiplier)


class AttackReaction(Operation):
    """What a passive skill or a hold does about an attack on its owner.

    Attributes:
        strikes_back: Set it if the reaction can reserve a `Damage`, so that plans and bots can tell.
    """

    __slots__ = ()

    strikes_back: ClassVar[bool] = False

    def interfere(self, match: Match, source: Source, attack: Attack) -> None:
        """Change the damage now, and reserve anything else. `source` is the skill that reacts."""


class UseReaction(Operation):
    """What a passive skill does about the opponent's use of a skill."""

    __slots__ = ()

    def interfere(self, match: Match, source: Source, use: Use) -> None:
        """Cancel or parry the use, or change the match before it. `source` is the skill that reacts."""


class Trait(Operation):
    """What a hold does while it is active.

    Attributes:
        lives_on_vitality: Whether its owner falls at 0 vitality instead of 0 HP, and loses 1 vitality to
            each hit that deals damage.
        attacks_on_release: Set it if `released` gives a `Damage`. The skill is then no attack when used.
    """

    __slots__ = ()

    lives_on_vitality: ClassVar[bool] = False
    attacks_on_release: ClassVar[bool] = False

    def added_vitality(self) -> int:
        """The vitality that its owner gains when the hold becomes active."""
        return 0

    def added_damage(self) -> int:
        """What it adds to each attack of its owner, at step 2."""
        return 0

    def released(self, match: Match, source: Source, hold: Hold) -> Sequence[Effect]:
        """The effects to run once the hold is released while active."""
        return ()


# Skills are made of the classes above, whose annotations name skills in turn. So these come after them.
from gameengines.celestial.match.fighter import Fighter, Hold  # noqa: E402
from gameengines.celestial.skills.skill import Skill  # noqa: E402


@attrs.frozen
class Source:
    """Where an effect, a reaction or an attack comes from.

    Attributes:
        player: Whose skill it is.
        slot: The skill's slot, from 0.
        skill: The skill.
        use: Which use of the match it belongs to, from 1. None for a counterattack, and for what a hold
            does by itself.
        dealt: The damage that the skill's first attack has dealt.
    """

    player: int
    slot: int
    skill: Skill
    use: int | None = None
    dealt: int = 0
