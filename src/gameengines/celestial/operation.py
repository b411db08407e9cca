"""What a skill is made of: effects when it is used, reactions to a trigger, and traits while it is held."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, Literal

import attrs

from gameengines.celestial.actions import Action
from gameengines.core.codec import Tagged
from gameengines.core.text import Text
from gameengines.core.validation import one_of, whole

if TYPE_CHECKING:
    from gameengines.celestial.match.board import Source
    from gameengines.celestial.match.fighter import Hold
    from gameengines.celestial.match.resolution import Attack, Use
    from gameengines.celestial.match.scratch import Match

amount = whole(0, 9999)


class Operation(Tagged):
    __slots__ = ()

    says: ClassVar[Text] = Text("")

    @property
    def text(self) -> Text:
        """What it does, with its numbers: the class's `says`, with the ``{fields}`` filled in."""
        return self.says.format(**attrs.asdict(self, recurse=False))  # type: ignore[arg-type]


class Effect(Operation):
    """Something that using a skill does. To add your own, derive an ``attrs.frozen`` class."""

    __slots__ = ()

    def targets(self, match: Match, source: Source) -> Sequence[Action] | None:
        """The ``panel`` or ``slot`` actions to aim with; None if the effect is not aimed."""
        return None

    def apply(self, match: Match, source: Source, place: int) -> Sequence[Effect] | None:
        """Take effect, on the target at `place` (from 0) if there is one. Any effects returned run next."""
        return None


@attrs.frozen
class Damage(Effect):
    """An attack on the ``"opponent"`` or on one's ``"self"``. The `multiplier` applies at step 6."""

    damage: int = attrs.field(validator=amount)
    to: Literal["opponent", "self"] = attrs.field(default="opponent", validator=one_of("opponent", "self"))
    multiplier: int = attrs.field(default=1, validator=amount)

    says = Text("{damage} damage", "{damage}ダメージ")

    @property
    def text(self) -> Text:
        text = (
            self.says
            if self.to == "opponent"
            else Text("{damage} damage to oneself", "自分に{damage}ダメージ")
        )
        if self.multiplier != 1:
            text += Text(", × {multiplier} after the passives", "（受動スキルの後で{multiplier}倍）")
        return text.format(damage=self.damage, multiplier=self.multiplier)


class AttackReaction(Operation):
    __slots__ = ()

    strikes_back: ClassVar[bool] = False

    def interfere(self, match: Match, source: Source, attack: Attack) -> Attack:
        """The attack with its damage reduced, or with something reserved for step 9."""
        raise NotImplementedError


class UseReaction(Operation):
    __slots__ = ()

    def interfere(self, match: Match, source: Source, use: Use) -> Use:
        raise NotImplementedError


class Trait(Operation):
    """What a hold does while it is active. The engine calls these hooks, and names no skill."""

    __slots__ = ()

    lives_on_vitality: ClassVar[bool] = False
    attacks_on_release: ClassVar[bool] = False

    def added_vitality(self) -> int:
        return 0

    def added_damage(self) -> int:
        return 0

    def released(self, match: Match, source: Source, hold: Hold) -> Attack | None:
        return None
