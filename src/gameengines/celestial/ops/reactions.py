"""How a passive skill or a hold interferes with an attack, or with a use."""

from __future__ import annotations

from typing import Literal

import attrs

from gameengines.celestial.ops.base import (
    MAX_AMOUNT,
    Attack,
    AttackReaction,
    Damage,
    Match,
    Source,
    Use,
    UseReaction,
    amount,
)
from gameengines.celestial.ops.effects import Heal
from gameengines.core.text import Text
from gameengines.core.validation import as_int, one_of, whole


@attrs.frozen
class Reduce(AttackReaction):
    """Lower the damage.

    Attributes:
        reduce: By how much.
    """

    reduce: int = attrs.field(converter=as_int, validator=amount)

    saved_as = "Reduce"
    says = Text("damage -{reduce}", "{reduce}軽減")

    def interfere(self, match: Match, source: Source, attack: Attack) -> None:
        attack.set_damage(attack.damage - self.reduce)


@attrs.frozen
class Divide(AttackReaction):
    """Divide the damage, rounding down.

    Attributes:
        divisor: By what.
    """

    divisor: int = attrs.field(converter=as_int, validator=whole(1, MAX_AMOUNT))

    saved_as = "Divide"
    says = Text("damage ÷ {divisor}, rounding down", "ダメージを1/{divisor}にする（切り捨て）")

    def interfere(self, match: Match, source: Source, attack: Attack) -> None:
        attack.set_damage(attack.damage // self.divisor)


@attrs.frozen
class Nullify(AttackReaction):
    """The damage becomes 0."""

    saved_as = "Nullify"
    says = Text("damage becomes 0", "ダメージを0にする")

    def interfere(self, match: Match, source: Source, attack: Attack) -> None:
        attack.set_damage(0)


@attrs.frozen
class Reflect(AttackReaction):
    """The damage becomes 0, and a counterattack of what was stopped, if anything, is reserved."""

    saved_as = "Reflect"
    says = Text("damage becomes 0, and a counterattack of what it stopped", "ダメージを0にし、防いだ分で反撃")
    strikes_back = True

    def interfere(self, match: Match, source: Source, attack: Attack) -> None:
        if attack.damage:
            attack.reserve(Damage(attack.damage))
            attack.set_damage(0)


@attrs.frozen
class Counter(AttackReaction):
    """Reserve a counterattack.

    Attributes:
        counter: Its damage.
    """

    counter: int = attrs.field(converter=as_int, validator=amount)

    saved_as = "Counter"
    says = Text("a counterattack of {counter}", "{counter}ダメージの反撃")
    strikes_back = True

    def interfere(self, match: Match, source: Source, attack: Attack) -> None:
        attack.reserve(Damage(self.counter))


@attrs.frozen
class Mend(AttackReaction):
    """Reserve some healing.

    Attributes:
        heal: How many HP.
    """

    heal: int = attrs.field(converter=as_int, validator=amount)

    saved_as = "Mend"
    says = Text("then heal {heal}", "その後{heal}回復")

    def interfere(self, match: Match, source: Source, attack: Attack) -> None:
        attack.reserve(Heal(self.heal))


@attrs.frozen
class Parry(UseReaction):
    """Lower each attack of the use, at step 4, and stop its other effects, at step 8.

    Attributes:
        reduce: What each attack loses.
    """

    reduce: int = attrs.field(converter=as_int, validator=amount)

    saved_as = "Parry"
    says = Text(
        "-{reduce} to each of its attacks, and its other effects are stopped",
        "各攻撃を{reduce}軽減し、ダメージ以外の効果を打ち消す",
    )

    def interfere(self, match: Match, source: Source, use: Use) -> None:
        use.parry(self.reduce)


@attrs.frozen
class Cancel(UseReaction):
    """Cancel the use.

    Attributes:
        ailment: What its slot gets: ``"weaken"``, ``"bind"`` or None.
    """

    ailment: Literal["weaken", "bind"] | None = attrs.field(
        default=None, validator=attrs.validators.optional(one_of("weaken", "bind"))
    )

    saved_as = "Cancel"

    @property
    def text(self) -> Text:
        if self.ailment is None:
            return Text("cancel it", "打ち消す")
        if self.ailment == "bind":
            return Text("cancel it, and Bind its slot", "打ち消し、そのスロットにBind（束縛）")
        return Text("cancel it, and Weaken its slot", "打ち消し、そのスロットにWeaken（弱体化）")

    def interfere(self, match: Match, source: Source, use: Use) -> None:
        use.cancel()
        if self.ailment:
            user = use.source
            match.change_slot(user.player, user.slot, "bound" if self.ailment == "bind" else "weakened")
