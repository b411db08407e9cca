"""How a passive skill or a hold interferes with an attack, or with a use."""

from __future__ import annotations

from typing import Literal

import attrs

from gameengines.celestial import events as ev
from gameengines.celestial.match.board import Source
from gameengines.celestial.match.resolution import Attack, Resolve, Use
from gameengines.celestial.match.scratch import Match
from gameengines.celestial.operation import AttackReaction, UseReaction, amount
from gameengines.celestial.ops.effects import Heal
from gameengines.core.text import Text
from gameengines.core.validation import one_of, whole


def _outside_any_use(source: Source) -> Source:
    return Source(source.player, source.slot, source.skill)


def _counterattack(source: Source, damage: int) -> Attack:
    return Attack(_outside_any_use(source), 1 - source.player, damage, counter=True)


@attrs.frozen
class Reduce(AttackReaction):
    """Lower the damage by `reduce`."""

    reduce: int = attrs.field(validator=amount)

    says = Text("−{reduce}", "{reduce}軽減")

    def interfere(self, match: Match, source: Source, attack: Attack) -> Attack:
        return attack.reduced(match, attack.damage - self.reduce, source)


@attrs.frozen
class Divide(AttackReaction):
    """Divide the damage by `divisor`, rounding down."""

    divisor: int = attrs.field(validator=whole(1, 9999))

    says = Text("damage ÷ {divisor}, rounding down", "ダメージを1/{divisor}にする（切り捨て）")

    def interfere(self, match: Match, source: Source, attack: Attack) -> Attack:
        return attack.reduced(match, attack.damage // self.divisor, source)


@attrs.frozen
class Nullify(AttackReaction):
    """The damage becomes 0."""

    says = Text("damage becomes 0", "ダメージを0にする")

    def interfere(self, match: Match, source: Source, attack: Attack) -> Attack:
        return attack.reduced(match, 0, source)


@attrs.frozen
class Reflect(AttackReaction):
    """The damage becomes 0, and a counterattack of what was stopped, if anything, is reserved."""

    says = Text("damage becomes 0, and a counterattack of what it stopped", "ダメージを0にし、防いだ分で反撃")
    strikes_back = True

    def interfere(self, match: Match, source: Source, attack: Attack) -> Attack:
        if not attack.damage:
            return attack
        return attack.reduced(match, 0, source).reserving(_counterattack(source, attack.damage))


@attrs.frozen
class Counter(AttackReaction):
    """Reserve a counterattack of `counter` damage."""

    counter: int = attrs.field(validator=amount)

    says = Text("a counterattack of {counter}", "{counter}ダメージの反撃")
    strikes_back = True

    def interfere(self, match: Match, source: Source, attack: Attack) -> Attack:
        return attack.reserving(_counterattack(source, self.counter))


@attrs.frozen
class Mend(AttackReaction):
    """Reserve the healing of `heal` HP."""

    heal: int = attrs.field(validator=amount)

    says = Text("then heal {heal}", "その後{heal}回復")

    def interfere(self, match: Match, source: Source, attack: Attack) -> Attack:
        return attack.reserving(Resolve(_outside_any_use(source), Heal(self.heal)))


@attrs.frozen
class Parry(UseReaction):
    """Lower each attack of the use by `reduce`, at step 4, and stop its other effects, at step 8."""

    reduce: int = attrs.field(validator=amount)

    says = Text(
        "−{reduce} to each of its attacks, and its other effects are stopped",
        "各攻撃を{reduce}軽減し、ダメージ以外の効果を打ち消す",
    )

    def interfere(self, match: Match, source: Source, use: Use) -> Use:
        return attrs.evolve(use, parries=(*use.parries, (source.skill, self.reduce)))


@attrs.frozen
class Cancel(UseReaction):
    """Cancel the use, and give its slot an `ailment`: ``"weaken"``, ``"bind"`` or None."""

    ailment: Literal["weaken", "bind"] | None = attrs.field(
        default=None, validator=attrs.validators.optional(one_of("weaken", "bind"))
    )

    @property
    def text(self) -> Text:
        if self.ailment is None:
            return Text("cancel it", "打ち消す")
        text = Text("cancel it, and {ailment} its slot", "打ち消し、そのスロットに{ailment}")
        return text.format(ailment=self.ailment.title())

    def interfere(self, match: Match, source: Source, use: Use) -> Use:
        match.tell(ev.Cancelled, use.source.player, use.source.skill)
        if self.ailment:
            match.change_slot(
                use.source.player, use.source.slot, "bound" if self.ailment == "bind" else "weakened"
            )
        return attrs.evolve(use, cancelled=True)
