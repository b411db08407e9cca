"""The effects that attack. Each says what its damage starts as, and the engine does the ten steps."""

from __future__ import annotations

from typing import Literal

import attrs

from gameengines.celestial.rules.fighter import Fighter
from gameengines.celestial.rules.operations.base import MAX_DAMAGE, Blow, Match, Source, amount
from gameengines.data.validation import as_int, one_of, whole
from gameengines.text.phrases import Text


@attrs.frozen
class Damage(Blow):
    """An attack of a fixed amount.

    Attributes:
        damage: What it starts with.
        to: ``"opponent"``, or ``"self"`` for a recoil.
        multiplier: What step 6 multiplies it by.
    """

    damage: int = attrs.field(converter=as_int, validator=whole(0, MAX_DAMAGE))
    to: Literal["opponent", "self"] = attrs.field(default="opponent", validator=one_of("opponent", "self"))
    multiplier: int = attrs.field(default=1, converter=as_int, validator=amount)

    saved_as = "Damage"
    says = Text("{damage} damage", "{damage}ダメージ")

    @property
    def text(self) -> Text:
        text = Text("{damage} damage to oneself", "自分に{damage}ダメージ") if self.is_recoil else self.says
        if self.multiplier != 1:
            text += Text(", × {multiplier} after the passives", "（受動スキルの後で{multiplier}倍）")
        return text.format(damage=self.damage, multiplier=self.multiplier)

    @property
    def is_recoil(self) -> bool:
        return self.to == "self"

    def amount(self, match: Match, source: Source) -> int:
        return self.damage

    def factor(self, target: Fighter) -> int:
        return self.multiplier


@attrs.frozen
class RollDamage(Blow):
    """An attack whose amount a die decides.

    Attributes:
        low: Its damage on a roll of 1 to 3.
        high: Its damage on a roll of 4 to 6.
    """

    low: int = attrs.field(converter=as_int, validator=amount)
    high: int = attrs.field(converter=as_int, validator=amount)

    saved_as = "RollDamage"
    says = Text("{low} damage on a roll of 1 to 3, else {high}", "出目1〜3なら{low}、4〜6なら{high}ダメージ")

    def amount(self, match: Match, source: Source) -> int:
        damage: int = match.roll(source.player, "damage", (self.low,) * 3 + (self.high,) * 3)
        return damage


@attrs.frozen
class Overpower(Blow):
    """An attack of its user's vitality less the opponent's.

    Attributes:
        least: Its damage if that comes to less.
    """

    least: int = attrs.field(converter=as_int, validator=amount)

    saved_as = "Overpower"
    says = Text(
        "damage of the user's vitality less the opponent's, at least {least}",
        "自分の体力から相手の体力を引いたダメージ（最低{least}）",
    )

    def amount(self, match: Match, source: Source) -> int:
        user, opponent = match.fighter(source.player), match.fighter(1 - source.player)
        return max(user.vitality - opponent.vitality, self.least)


@attrs.frozen
class Pierce(Blow):
    """An attack to which defences react as usual, but which none reduces.

    Attributes:
        damage: What it starts with.
    """

    damage: int = attrs.field(converter=as_int, validator=amount)

    saved_as = "Pierce"
    says = Text("{damage} damage that nothing reduces", "軽減されない{damage}ダメージ")
    pierces = True

    def amount(self, match: Match, source: Source) -> int:
        return self.damage


@attrs.frozen
class Ambush(Blow):
    """An attack that step 6 multiplies by the used and held panels of the target's current pattern.

    Attributes:
        damage: What it starts with.
    """

    damage: int = attrs.field(converter=as_int, validator=amount)

    saved_as = "Ambush"
    says = Text(
        "{damage} damage, × the opponent's used and held panels after the passives",
        "{damage}ダメージ（受動スキルの後で、相手の使用済み・維持中のパネルの枚数倍）",
    )

    def amount(self, match: Match, source: Source) -> int:
        return self.damage

    def factor(self, target: Fighter) -> int:
        return sum([panel.status in ("used", "held") for panel in target.panels[target.current]])
