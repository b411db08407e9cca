"""What using a skill can do, besides damage. Aimed effects pick among the opponent's panels or slots."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

import attrs

from gameengines.celestial import events as ev
from gameengines.celestial.actions import Action, action
from gameengines.celestial.match.board import Source
from gameengines.celestial.match.fighter import Slot
from gameengines.celestial.match.panels import KINDS, Panel
from gameengines.celestial.match.scratch import Match
from gameengines.celestial.operation import Effect, amount
from gameengines.core.text import Text
from gameengines.core.validation import one_of


@attrs.frozen
class Heal(Effect):
    """Regain `heal` HP, up to the maximum."""

    heal: int = attrs.field(validator=amount)

    says = Text("heal {heal}", "{heal}回復")

    def apply(self, match: Match, source: Source, place: int) -> None:
        match.heal(source.player, self.heal)


@attrs.frozen
class Drain(Effect):
    """Regain the damage that the skill's first attack dealt."""

    says = Text("heal the damage dealt", "与えたダメージだけ回復")

    def apply(self, match: Match, source: Source, place: int) -> None:
        match.heal(source.player, source.dealt)


@attrs.frozen
class Renew(Effect):
    """Full HP, vitality at least the sheet's, no ailments, and every panel back as printed."""

    says = Text(
        "full HP and vitality, ailments cured, panels restored",
        "HPと体力が戻り、状態異常が治り、パネルが元に戻る",
    )

    def apply(self, match: Match, source: Source, place: int) -> None:
        side = match.sides[source.player]
        match.heal(source.player, side.max_hp - side.hp)
        match.set_vitality(source.player, max(side.vitality, side.sheet.vitality))
        side.slots = tuple([Slot(slot.skill, lost=slot.lost) for slot in side.slots])
        side.panels = tuple(
            tuple(
                [
                    Panel(old.printed, old.printed, None, "free" if old.status == "lost" else old.status)
                    for old in row
                ]
            )
            for row in side.panels
        )
        match.tell(ev.Renewed, source.player)


@attrs.frozen
class ReleaseAll(Effect):
    """Release every active hold of both fighters, together."""

    says = Text("release every active hold of both", "両者の維持をすべて解除")

    def apply(self, match: Match, source: Source, place: int) -> None:
        match.release([hold._use for side in match.sides for hold in side._active()])


@attrs.frozen
class LoseOwnSlot(Effect):
    """The slot that was used is lost."""

    says = Text("this slot is lost", "このスロットを失う")

    def apply(self, match: Match, source: Source, place: int) -> None:
        match.change_slot(source.player, source.slot, "lost")


class _OnSlot(Effect):
    __slots__ = ()
    change: ClassVar[str]

    def fits(self, slot: Slot) -> bool:
        return True

    def targets(self, match: Match, source: Source) -> Sequence[Action]:
        slots = match.sides[1 - source.player].slots
        return [
            action("slot", number)
            for number, slot in enumerate(slots, 1)
            if not slot.lost and self.fits(slot)
        ]

    def apply(self, match: Match, source: Source, place: int) -> None:
        match.change_slot(1 - source.player, place, self.change)


@attrs.frozen
class Weaken(_OnSlot):
    """Weaken a slot."""

    says = Text("Weaken a slot", "スロット1つにWeaken")
    change = "weakened"


@attrs.frozen
class Bind(_OnSlot):
    """Bind a slot that is not bound."""

    says = Text("Bind an unbound slot", "Bindのないスロット1つにBind")
    change = "bound"

    def fits(self, slot: Slot) -> bool:
        return not slot.bound


@attrs.frozen
class LoseSlot(_OnSlot):
    """A slot is lost."""

    says = Text("a slot is lost", "相手はスロット1つを失う")
    change = "lost"


class _OnPanel(Effect):
    __slots__ = ()
    change: ClassVar[str]

    def fits(self, old: Panel) -> bool:
        return True

    def changed(self, match: Match, source: Source, old: Panel) -> Panel:
        raise NotImplementedError

    def targets(self, match: Match, source: Source) -> Sequence[Action]:
        side = match.sides[1 - source.player]
        row = enumerate(side.panels[side.current], 1)
        return [action("panel", number) for number, old in row if old.status != "lost" and self.fits(old)]

    def apply(self, match: Match, source: Source, place: int) -> None:
        side = match.sides[1 - source.player]
        new = self.changed(match, source, side.panels[side.current][place])
        match.change_panel(1 - source.player, side.current, place, self.change, new)


@attrs.frozen
class Exhaust(_OnPanel):
    """A free panel becomes used."""

    says = Text("a free panel becomes used", "未使用のパネル1枚を使用済みにする")
    change = "used"

    def fits(self, old: Panel) -> bool:
        return old.status == "free"

    def changed(self, match: Match, source: Source, old: Panel) -> Panel:
        return old._replace(status="used")


@attrs.frozen
class Rotate(_OnPanel):
    """A panel's own kind moves on along 地→火→水→風→剣→地."""

    says = Text(
        "a panel's own kind moves on along 地→火→水→風→剣→地",
        "パネル1枚の種類を地→火→水→風→剣→地の順に1つ進める",
    )
    change = "turned"

    def changed(self, match: Match, source: Source, old: Panel) -> Panel:
        return old._replace(own=KINDS[(KINDS.index(old.own) + 1) % len(KINDS)])


@attrs.frozen
class Convert(_OnPanel):
    """A panel of another own kind gets the own kind `kind`."""

    kind: str = attrs.field(validator=one_of(*KINDS))

    says = Text(
        "a panel that is not {kind} gets the own kind {kind}", "{kind}以外のパネル1枚を{kind}に変える"
    )
    change = "turned"

    def fits(self, old: Panel) -> bool:
        return old.own != self.kind

    def changed(self, match: Match, source: Source, old: Panel) -> Panel:
        return old._replace(own=self.kind)


@attrs.frozen
class Confuse(_OnPanel):
    """A panel counts as the kind that a die gives; a 6 is rolled again."""

    says = Text("Confuse a panel", "パネル1枚にConfuse")
    change = "confused"

    def changed(self, match: Match, source: Source, old: Panel) -> Panel:
        while (roll := match.roll(source.player, "confuse")) > len(KINDS):
            pass
        return old._replace(confused=KINDS[roll - 1])


@attrs.frozen
class LosePanel(_OnPanel):
    """A panel is lost."""

    says = Text("a panel is lost", "相手はパネル1枚を失う")
    change = "lost"

    def changed(self, match: Match, source: Source, old: Panel) -> Panel:
        return old._replace(status="lost")
