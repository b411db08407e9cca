"""The effects that give an ailment, cure one, or make use of one."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from gameengines.celestial.actions import Action, PlaceKind, place_of
from gameengines.celestial.rules.ailments import AILMENTS
from gameengines.celestial.rules.fighter import Fighter, place_at
from gameengines.celestial.rules.operations.base import Effect, Match, Source
from gameengines.celestial.rules.tags import SORTS, is_of_sort
from gameengines.data.validation import as_int, as_tuple, each, one_of, refuse, whole
from gameengines.text.phrases import COMMA, Text

_PLACES: dict[PlaceKind, Text] = {
    "slot": Text("slot", "スロット"),
    "plan": Text("plan", "プラン"),
    "panel": Text("panel", "パネル"),
}
_CHANCES = {2: "5/6", 3: "2/3", 4: "1/2", 5: "1/3", 6: "1/6"}  # by the lowest roll that succeeds


@attrs.frozen
class Afflict(Effect):
    """Give ailments to one place of the opponent's. Each is rolled for in turn, once the place is picked.

    Attributes:
        ailments: Any of ``"bind"``, ``"confuse"``, ``"poison"`` and ``"weaken"``.
        on: ``"slot"``, ``"plan"`` or ``"panel"``.
        needs: The lowest roll that gives each. With 1, no die is rolled.
        only: If given, a slot's skill must be one of these: a tag, a kind in its cost, or ``"magic"``.
    """

    ailments: tuple[str, ...] = attrs.field(converter=as_tuple, validator=each(one_of(*AILMENTS), at_most=8))
    on: PlaceKind = attrs.field(validator=one_of(*_PLACES))
    needs: int = attrs.field(default=1, converter=as_int, validator=whole(1, 6))
    only: tuple[str, ...] = attrs.field(
        default=(), converter=as_tuple, validator=each(one_of(*SORTS), at_most=len(SORTS))
    )

    saved_as = "Afflict"

    def __attrs_post_init__(self) -> None:
        if not self.ailments or any(self.on not in AILMENTS[name].on for name in self.ailments):
            wanted = Text("ailments that a {place} can have", "{place}に付く状態異常")
            raise refuse("ailments", wanted.format(place=_PLACES[self.on]), self.ailments)
        if self.only and self.on != "slot":
            raise refuse(
                "only", Text("empty, unless it is on a slot", "スロット以外では空のリスト"), self.only
            )

    @property
    def text(self) -> Text:
        text = Text("{ailments} on a {place}", "{place}1つに{ailments}")
        if self.only:
            text = Text("{ailments} on a {place} ({only})", "{only}の{place}1つに{ailments}")
        if self.needs > 1 and len(self.ailments) > 1:
            text += Text(", each with chance {chance}", "（それぞれ確率{chance}）")
        elif self.needs > 1:
            text += Text(", with chance {chance}", "（確率{chance}）")
        return text.format(
            ailments=COMMA.join(AILMENTS[name].title for name in self.ailments),
            place=_PLACES[self.on],
            only=Text(" or ", "・").join(SORTS[sort] for sort in self.only),
            chance=_CHANCES.get(self.needs),
        )

    @property
    def aims(self) -> Text:  # type: ignore[override]
        names = COMMA.join(AILMENTS[name].title for name in self.ailments)
        return Text("{names} {{target}}", "{{target}}に{names}").format(names=names)

    @property
    def aimed_at(self) -> tuple[PlaceKind, ...]:
        return (self.on,)

    def targets(self, match: Match, source: Source) -> Sequence[Action]:
        opponent = match.fighter(1 - source.player)
        return [aim for aim, _ in opponent.places() if aim.kind == self.on and self._fits(opponent, aim)]

    def _fits(self, opponent: Fighter, aim: Action) -> bool:
        if not self.only:
            return True
        tags, cost = opponent.tags(place_of(aim)), opponent.slots[place_of(aim)].skill.cost
        return any(is_of_sort(sort, tags, cost) for sort in self.only)

    def apply(self, match: Match, source: Source, place: int) -> None:
        for ailment in self.ailments:
            match.afflict(1 - source.player, Action(self.on, place + 1), ailment, needs=self.needs)


@attrs.frozen
class Cure(Effect):
    """One of its user's own places loses a layer: of Poison or Weaken, else of Bind, else of Confuse."""

    saved_as = "Cure"
    says = Text("cure one layer of an ailment of one's own", "自分の状態異常を1つ治す")
    aims = Text("cure {target}", "{target}を治す")
    aims_at_user = True
    aimed_at = tuple(_PLACES)

    def targets(self, match: Match, source: Source) -> Sequence[Action]:
        return [aim for aim, _ in match.fighter(source.player).places(ailing=True)]

    def apply(self, match: Match, source: Source, place: int) -> None:
        assert source.target is not None
        ailment, _ = place_at(match.fighter(source.player), source.target).ailments[0]
        match.cure(source.player, source.target, ailment)


@attrs.frozen
class LoseBound(Effect):
    """The opponent loses a slot, a plan or a panel that has Bind."""

    saved_as = "LoseBound"
    says = Text(
        "the opponent loses a bound slot, plan or panel",
        "相手はBind（束縛）の付いたスロット・プラン・パネル1つを失う",
    )
    aims = Text("destroy {target}", "{target}を破壊する")
    aimed_at = tuple(_PLACES)

    def targets(self, match: Match, source: Source) -> Sequence[Action]:
        return [aim for aim, place in match.fighter(1 - source.player).places(ailing=True) if place.bound]

    def apply(self, match: Match, source: Source, place: int) -> None:
        assert source.target is not None
        match.lose(1 - source.player, source.target)
