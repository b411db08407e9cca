"""What using a skill can do, besides damage. Aimed effects pick among the opponent's panels or slots."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from gameengines.celestial.actions import Action
from gameengines.celestial.rules.fighter import Slot
from gameengines.celestial.rules.operations.base import Effect, Match, Source, amount
from gameengines.celestial.rules.panels import FACES, KINDS, Panel
from gameengines.data.validation import as_int, one_of
from gameengines.text.phrases import Text


@attrs.frozen
class Heal(Effect):
    """Regain HP, up to the maximum.

    Attributes:
        heal: How much.
    """

    heal: int = attrs.field(converter=as_int, validator=amount)

    saved_as = "Heal"
    says = Text("heal {heal}", "{heal}回復")

    def apply(self, match: Match, source: Source, place: int) -> None:
        match.heal(source.player, self.heal)


@attrs.frozen
class Drain(Effect):
    """Regain the damage that the skill's first attack dealt."""

    saved_as = "Drain"
    says = Text("heal the damage dealt", "与えたダメージだけ回復")

    def apply(self, match: Match, source: Source, place: int) -> None:
        match.heal(source.player, source.dealt)


@attrs.frozen
class Renew(Effect):
    """Full HP, vitality at least the sheet's, no ailments, and every panel back as printed."""

    saved_as = "Renew"
    says = Text(
        "full HP and vitality, ailments cured, panels restored",
        "HPと体力が戻り、状態異常が治り、パネルが元に戻る",
    )

    def apply(self, match: Match, source: Source, place: int) -> None:
        own = match.fighter(source.player)
        match.heal(source.player, own.max_hp - own.hp)
        match.set_vitality(source.player, max(own.vitality, own.sheet.vitality))
        match.restore(source.player)


@attrs.frozen
class Restore(Effect):
    """Its user's figures and panels are as on the sheet, its ailments go, and all that it lost returns."""

    saved_as = "Restore"
    says = Text(
        "the user's figures and panels are as on the sheet, its ailments go, and all that it lost returns",
        "自分の能力値とパネルが元に戻り、状態異常が治り、失ったものがすべて戻る",
    )

    def apply(self, match: Match, source: Source, place: int) -> None:
        match.rebuild(source.player)
        match.restore(source.player)


@attrs.frozen
class Wither(Effect):
    """The opponent loses vitality.

    Attributes:
        vitality: How much.
    """

    vitality: int = attrs.field(converter=as_int, validator=amount)

    saved_as = "Wither"
    says = Text("the opponent loses {vitality} vitality", "相手の体力-{vitality}")

    def apply(self, match: Match, source: Source, place: int) -> None:
        match.set_vitality(1 - source.player, match.fighter(1 - source.player).vitality - self.vitality)


@attrs.frozen
class ConvertAll(Effect):
    """Every panel of both current patterns gets one kind.

    Attributes:
        kind: That kind.
    """

    kind: str = attrs.field(validator=one_of(*KINDS))

    saved_as = "ConvertAll"
    says = Text(
        "every panel of both current patterns becomes {kind}",
        "両者の現在のパターンのパネルをすべて{kind}に変える",
    )

    def apply(self, match: Match, source: Source, place: int) -> None:
        for player in 1 - source.player, source.player:
            fighter = match.fighter(player)
            for at, panel in enumerate(fighter.panels[fighter.current]):
                if not panel.lost and {panel.own, panel.kind} != {self.kind}:
                    match.turn_panel(player, at, self.kind)


@attrs.frozen
class ReleaseAll(Effect):
    """Release every active hold of both fighters, together."""

    saved_as = "ReleaseAll"
    says = Text("release every active hold of both", "両者の維持をすべて解除")

    def targets(self, match: Match, source: Source) -> Sequence[Action] | None:
        return None if match.fighter(0).active_holds or match.fighter(1).active_holds else ()

    def apply(self, match: Match, source: Source, place: int) -> None:
        match.release(match.fighter(0).active_holds + match.fighter(1).active_holds)


@attrs.frozen
class LoseOwnSlot(Effect):
    """The slot that was used is lost."""

    saved_as = "LoseOwnSlot"
    says = Text("this slot is lost", "このスロットを失う")

    def apply(self, match: Match, source: Source, place: int) -> None:
        match.change_slot(source.player, source.slot, "lost")


class _AtSlot(Effect):
    __slots__ = ()

    aimed_at = ("slot",)

    def _fits(self, slot: Slot) -> bool:
        return True

    def targets(self, match: Match, source: Source) -> Sequence[Action]:
        slots = enumerate(match.fighter(1 - source.player).slots, 1)
        return [Action("slot", number) for number, slot in slots if not slot.lost and self._fits(slot)]


@attrs.frozen
class Weaken(_AtSlot):
    """Weaken a slot."""

    saved_as = "Weaken"
    says = Text("Weaken a slot", "スロット1つにWeaken（弱体化）")
    aims = Text("Weaken {target}", "{target}にWeaken（弱体化）")

    def apply(self, match: Match, source: Source, place: int) -> None:
        match.change_slot(1 - source.player, place, "weakened")


@attrs.frozen
class Bind(_AtSlot):
    """Bind a slot that is not bound."""

    saved_as = "Bind"
    says = Text("Bind an unbound slot", "まだ束縛されていないスロット1つにBind（束縛）")
    aims = Text("Bind {target}", "{target}にBind（束縛）")

    def _fits(self, slot: Slot) -> bool:
        return not slot.bound

    def apply(self, match: Match, source: Source, place: int) -> None:
        match.change_slot(1 - source.player, place, "bound")


@attrs.frozen
class LoseSlot(_AtSlot):
    """A slot is lost."""

    saved_as = "LoseSlot"
    says = Text("the opponent loses a slot", "相手はスロット1つを失う")
    aims = Text("destroy {target}", "{target}を破壊する")

    def apply(self, match: Match, source: Source, place: int) -> None:
        match.change_slot(1 - source.player, place, "lost")


class _AtPanel(Effect):
    __slots__ = ()

    aimed_at = ("panel",)

    def _fits(self, panel: Panel) -> bool:
        return True

    def targets(self, match: Match, source: Source) -> Sequence[Action]:
        opponent = match.fighter(1 - source.player)
        return [
            Action("panel", number)
            for number, panel in enumerate(opponent.panels[opponent.current], 1)
            if not panel.lost and self._fits(panel)
        ]


@attrs.frozen
class Exhaust(_AtPanel):
    """An unused panel becomes used."""

    saved_as = "Exhaust"
    says = Text("an unused panel becomes used", "未使用のパネル1枚を使用済みにする")
    aims = Text("use up {target}", "{target}を使用済みにする")

    def _fits(self, panel: Panel) -> bool:
        return panel.status == "free"

    def apply(self, match: Match, source: Source, place: int) -> None:
        match.change_panel(1 - source.player, place, "used")


@attrs.frozen
class RollPanel(_AtPanel):
    """A die gives a panel its kind: 1 火, 2 水, 3 風, 4 地, 5 剣. A 6 changes nothing."""

    saved_as = "RollPanel"
    says = Text("a die gives a panel its kind", "パネル1枚の種類をサイコロで決め直す")
    aims = Text("change {target}", "{target}の種類を変える")

    def apply(self, match: Match, source: Source, place: int) -> None:
        if kind := match.roll(source.player, "panel", (*FACES, None)):
            match.turn_panel(1 - source.player, place, kind)


@attrs.frozen
class Rotate(_AtPanel):
    """A panel's own kind moves on along 地→火→水→風→剣→地."""

    saved_as = "Rotate"
    says = Text(
        "a panel's own kind moves on along 地→火→水→風→剣→地",
        "パネル1枚の種類を地→火→水→風→剣→地の順に1つ進める",
    )
    aims = Text("change {target}", "{target}の種類を変える")

    def apply(self, match: Match, source: Source, place: int) -> None:
        opponent = match.fighter(1 - source.player)
        own = opponent.panels[opponent.current][place].own
        match.turn_panel(1 - source.player, place, KINDS[(KINDS.index(own) + 1) % len(KINDS)])


@attrs.frozen
class Convert(_AtPanel):
    """Change a panel to a given kind. Panels that already have that kind are no targets.

    Attributes:
        kind: The own kind that it gets.
    """

    kind: str = attrs.field(validator=one_of(*KINDS))

    saved_as = "Convert"
    says = Text(
        "a panel that is not {kind} gets the own kind {kind}", "{kind}以外のパネル1枚を{kind}に変える"
    )
    aims = Text("change {target}", "{target}の種類を変える")

    def _fits(self, panel: Panel) -> bool:
        return panel.own != self.kind

    def apply(self, match: Match, source: Source, place: int) -> None:
        match.turn_panel(1 - source.player, place, self.kind)


@attrs.frozen
class Confuse(_AtPanel):
    """Confuse a panel."""

    saved_as = "Confuse"
    says = Text("Confuse a panel", "パネル1枚にConfuse（混乱）")
    aims = Text("Confuse {target}", "{target}にConfuse（混乱）")

    def apply(self, match: Match, source: Source, place: int) -> None:
        match.change_panel(1 - source.player, place, "confused")


@attrs.frozen
class LosePanel(_AtPanel):
    """A panel is lost."""

    saved_as = "LosePanel"
    says = Text("the opponent loses a panel", "相手はパネル1枚を失う")
    aims = Text("destroy {target}", "{target}を破壊する")

    def apply(self, match: Match, source: Source, place: int) -> None:
        match.change_panel(1 - source.player, place, "lost")
