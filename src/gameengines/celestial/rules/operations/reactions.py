"""How a passive skill or a hold interferes with an attack, or with a use."""

from __future__ import annotations

from typing import Literal

import attrs

from gameengines.celestial.rules.operations.base import (
    MAX_AMOUNT,
    Attack,
    AttackReaction,
    Match,
    Source,
    Use,
    UseReaction,
    amount,
)
from gameengines.celestial.rules.operations.blows import Damage
from gameengines.celestial.rules.operations.effects import Heal
from gameengines.celestial.rules.tags import SORTS, is_of_sort
from gameengines.data.validation import as_int, one_of, whole
from gameengines.text.phrases import Text

_a_sort = attrs.validators.optional(one_of(*SORTS))


def _is_against(sort: str | None, attack: Attack) -> bool:
    skill = attack.source.skill
    return sort is None or is_of_sort(sort, skill.tags, skill.cost)


def _against(sort: str | None, text: Text) -> Text:
    if sort is None:
        return text
    return Text("{text} against {sort}", "{sort}なら{text}").format(text=text, sort=SORTS[sort])


@attrs.frozen
class Reduce(AttackReaction):
    """Lower the damage.

    Attributes:
        reduce: By how much.
        against: If given, only that of such a skill: a tag, a kind in its cost, or ``"magic"``.
    """

    reduce: int = attrs.field(converter=as_int, validator=amount)
    against: str | None = attrs.field(default=None, validator=_a_sort)

    saved_as = "Reduce"
    says = Text("damage -{reduce}", "{reduce}軽減")

    @property
    def text(self) -> Text:
        return _against(self.against, super().text)

    def interfere(self, match: Match, source: Source, attack: Attack) -> None:
        if _is_against(self.against, attack):
            attack.set_damage(attack.damage - self.reduce)


@attrs.frozen
class Cap(AttackReaction):
    """Lower the damage to a limit.

    Attributes:
        most: That limit.
    """

    most: int = attrs.field(converter=as_int, validator=amount)

    saved_as = "Cap"
    says = Text("damage becomes {most} at most", "ダメージを{most}まで軽減")
    stacks = False

    def interfere(self, match: Match, source: Source, attack: Attack) -> None:
        attack.set_damage(min(attack.damage, self.most))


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
        if stopped := attack.set_damage(0):
            attack.reserve(Damage(stopped))


@attrs.frozen
class Counter(AttackReaction):
    """Reserve a counterattack.

    Attributes:
        counter: Its damage.
        against: If given, only against such a skill: a tag, a kind in its cost, or ``"magic"``.
    """

    counter: int = attrs.field(converter=as_int, validator=amount)
    against: str | None = attrs.field(default=None, validator=_a_sort)

    saved_as = "Counter"
    says = Text("a counterattack of {counter}", "{counter}ダメージの反撃")
    strikes_back = True

    @property
    def text(self) -> Text:
        return _against(self.against, super().text)

    def interfere(self, match: Match, source: Source, attack: Attack) -> None:
        if _is_against(self.against, attack):
            attack.reserve(Damage(self.counter))


@attrs.frozen
class CounterTwice(AttackReaction):
    """Reserve two counterattacks on the opponent. Even one's own recoil provokes them.

    Attributes:
        counter: The damage of each.
    """

    counter: int = attrs.field(converter=as_int, validator=amount)

    saved_as = "CounterTwice"
    says = Text("two counterattacks of {counter}", "{counter}ダメージの反撃を2回")
    strikes_back = True

    def interfere(self, match: Match, source: Source, attack: Attack) -> None:
        attack.reserve(Damage(self.counter), times=2, against_recoil=True)


@attrs.frozen
class Deflect(AttackReaction):
    """Drop the attacking skill's other effects. If a hold made the attack, it is released."""

    saved_as = "Deflect"
    says = Text("its other effects are dropped", "ダメージ以外の効果を打ち消す")

    def interfere(self, match: Match, source: Source, attack: Attack) -> None:
        attack.parry()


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


@attrs.frozen
class Snare(UseReaction):
    """Snare the panels that paid for the use, so that they miss a refresh."""

    saved_as = "Snare"
    says = Text(
        "the panels that paid for it are snared, and miss a refresh",
        "支払いに使われたパネルに罠をかけ、次のターン終了時も使用済みのままにする",
    )

    def interfere(self, match: Match, source: Source, use: Use) -> None:
        use.snare()


@attrs.frozen
class Freeze(UseReaction):
    """Use up every unused panel of the user's that counts as a kind in the skill's cost."""

    saved_as = "Freeze"
    says = Text(
        "the opponent's unused panels of the kinds in its cost become used",
        "そのコストに含まれる種類の、相手の未使用パネルをすべて使用済みにする",
    )

    def interfere(self, match: Match, source: Source, use: Use) -> None:
        user, cost = match.fighter(use.source.player), use.source.skill.cost
        row = user.panels[user.current]
        match.use_up(use.source.player, [at for at, panel in enumerate(row) if panel.counts_as in cost])


@attrs.frozen
class Strain(UseReaction):
    """Its own user loses 1 reflexes, with the panels that crumbling would take."""

    saved_as = "Strain"
    says = Text(
        "then its own user loses 1 reflexes, and a panel of each pattern",
        "その後、自分の神経反射-1（各パターンのパネルを1枚失う）",
    )

    def interfere(self, match: Match, source: Source, use: Use) -> None:
        match.lose_reflexes(source.player)
