"""What using a skill can do, besides damage."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

import attrs

from gameengines.celestial.actions import Action
from gameengines.celestial.rules.operations.base import Effect, Match, Source, amount
from gameengines.celestial.rules.operations.hooks import HurtWhenUsed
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
    """A fighter loses vitality.

    Attributes:
        vitality: How much.
        to: ``"opponent"`` or ``"self"``.
    """

    vitality: int = attrs.field(converter=as_int, validator=amount)
    to: Literal["opponent", "self"] = attrs.field(default="opponent", validator=one_of("opponent", "self"))

    saved_as = "Wither"
    says = Text("the opponent loses {vitality} vitality", "相手の体力-{vitality}")

    @property
    def text(self) -> Text:
        own = Text("the user loses {vitality} vitality", "自分の体力-{vitality}")
        return (own if self.to == "self" else self.says).format(vitality=self.vitality)

    def apply(self, match: Match, source: Source, place: int) -> None:
        player = source.player if self.to == "self" else 1 - source.player
        match.set_vitality(player, match.fighter(player).vitality - self.vitality)


@attrs.frozen
class Refresh(Effect):
    """The used panels of its user's current pattern become unused."""

    saved_as = "Refresh"
    says = Text("the user's used panels become unused", "自分の使用済みパネルをすべて未使用に戻す")

    def apply(self, match: Match, source: Source, place: int) -> None:
        match.refresh(source.player)


@attrs.frozen
class Overheat(Effect):
    """Until the turn ends, each panel of its user's that becomes used deals damage that nothing reduces.

    Attributes:
        hurt: How much, for each time that this effect has been run.
    """

    hurt: int = attrs.field(converter=as_int, validator=amount)

    saved_as = "Overheat"
    says = Text(
        "for the rest of the turn, the user takes {hurt} damage for each panel that becomes used",
        "このターンの間、自分のパネルが使用済みになるたび、1枚につき自分に{hurt}ダメージ",
    )

    def apply(self, match: Match, source: Source, place: int) -> None:
        match.grant(source, HurtWhenUsed(self.hurt, reducible=False))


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


class AtPanel(Effect):
    """An effect that is aimed at one of the opponent's current panels that `fits`."""

    __slots__ = ()

    aimed_at = ("panel",)

    def fits(self, panel: Panel) -> bool:
        """Whether the effect may be aimed at the panel."""
        return True

    def targets(self, match: Match, source: Source) -> Sequence[Action]:
        opponent = match.fighter(1 - source.player)
        return [
            Action("panel", number)
            for number, panel in enumerate(opponent.panels[opponent.current], 1)
            if not panel.lost and self.fits(panel)
        ]


@attrs.frozen
class Exhaust(AtPanel):
    """An unused panel becomes used."""

    saved_as = "Exhaust"
    says = Text("an unused panel becomes used", "未使用のパネル1枚を使用済みにする")
    aims = Text("use up {target}", "{target}を使用済みにする")

    def fits(self, panel: Panel) -> bool:
        return panel.status == "free"

    def apply(self, match: Match, source: Source, place: int) -> None:
        match.use_up(1 - source.player, [place])


@attrs.frozen
class RollPanel(AtPanel):
    """A die gives a panel its kind: 1 火, 2 水, 3 風, 4 地, 5 剣. A 6 changes nothing."""

    saved_as = "RollPanel"
    says = Text("a die gives a panel its kind", "パネル1枚の種類をサイコロで決め直す")
    aims = Text("change {target}", "{target}の種類を変える")

    def apply(self, match: Match, source: Source, place: int) -> None:
        if kind := match.roll(source.player, "panel", (*FACES, None)):
            match.turn_panel(1 - source.player, place, kind)
