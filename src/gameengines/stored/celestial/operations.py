"""The operations that only the reconstructed skills use. Saves and rules files still name them."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from gameengines.celestial.actions import Action
from gameengines.celestial.rules.fighter import Hold, Slot
from gameengines.celestial.rules.operations.base import Effect, Match, Source, Trait, Use, UseReaction, amount
from gameengines.celestial.rules.operations.blows import Damage
from gameengines.celestial.rules.operations.effects import AtPanel
from gameengines.celestial.rules.panels import KINDS, Panel
from gameengines.data.validation import as_int, one_of
from gameengines.text.phrases import Text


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

    def fits(self, slot: Slot) -> bool:
        return True

    def targets(self, match: Match, source: Source) -> Sequence[Action]:
        slots = enumerate(match.fighter(1 - source.player).slots, 1)
        return [Action("slot", number) for number, slot in slots if not slot.lost and self.fits(slot)]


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

    def fits(self, slot: Slot) -> bool:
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


@attrs.frozen
class Rotate(AtPanel):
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
class Convert(AtPanel):
    """Change a panel to a given kind. Panels that already have that kind are no targets."""

    kind: str = attrs.field(validator=one_of(*KINDS))

    saved_as = "Convert"
    says = Text(
        "a panel that is not {kind} gets the own kind {kind}", "{kind}以外のパネル1枚を{kind}に変える"
    )
    aims = Text("change {target}", "{target}の種類を変える")

    def fits(self, panel: Panel) -> bool:
        return panel.own != self.kind

    def apply(self, match: Match, source: Source, place: int) -> None:
        match.turn_panel(1 - source.player, place, self.kind)


@attrs.frozen
class Confuse(AtPanel):
    """Confuse a panel."""

    saved_as = "Confuse"
    says = Text("Confuse a panel", "パネル1枚にConfuse（混乱）")
    aims = Text("Confuse {target}", "{target}にConfuse（混乱）")

    def apply(self, match: Match, source: Source, place: int) -> None:
        match.change_panel(1 - source.player, place, "confused")


@attrs.frozen
class LosePanel(AtPanel):
    """A panel is lost."""

    saved_as = "LosePanel"
    says = Text("the opponent loses a panel", "相手はパネル1枚を失う")
    aims = Text("destroy {target}", "{target}を破壊する")

    def apply(self, match: Match, source: Source, place: int) -> None:
        match.change_panel(1 - source.player, place, "lost")


@attrs.frozen
class Parry(UseReaction):
    """Lower each attack of the use, at step 4, and stop its other effects, at step 8."""

    reduce: int = attrs.field(converter=as_int, validator=amount)

    saved_as = "Parry"
    says = Text(
        "-{reduce} to each of its attacks, and its other effects are stopped",
        "各攻撃を{reduce}軽減し、ダメージ以外の効果を打ち消す",
    )

    def interfere(self, match: Match, source: Source, use: Use) -> None:
        use.parry(self.reduce)


@attrs.frozen
class Doom(Trait):
    """Attack on release, the harder the longer it was held."""

    damage: int = attrs.field(converter=as_int, validator=amount)
    per_keep: int = attrs.field(converter=as_int, validator=amount)

    saved_as = "Doom"
    fits = ("hold",)
    says = Text(
        "when released: {damage} damage, + {per_keep} for each keep",
        "解除時に{damage}ダメージ（維持1回ごとに+{per_keep}）",
    )
    attacks_on_release = True

    def released(self, match: Match, source: Source, hold: Hold) -> Sequence[Effect]:
        return [Damage(self.damage + self.per_keep * hold.keeps)]
