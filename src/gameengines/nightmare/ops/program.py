"""Operations on the program's cards: their numbers, their order, and which are there."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from gameengines.nightmare.actions import (
    BACKWARD,
    FORWARD,
    SWAP_AFTER,
    SWAP_AROUND,
    SWAP_BEFORE,
    Action,
)
from gameengines.nightmare.cards.card import ProgramCard
from gameengines.nightmare.ops.base import Number, Operation, as_amount, check_amount
from gameengines.nightmare.ops.table import Table
from gameengines.text.phrases import Text


def _move(table: Table, cards: Sequence[ProgramCard], places: Sequence[int]) -> None:
    """Put each of the cards in the matching one of the places that they now fill between them."""
    before, ring = table.ring, list(table.ring)
    for card, place in zip(cards, places, strict=True):
        ring[place] = card
    table.arrange(ring, moved=[card for card, old in zip(ring, before, strict=True) if card is not old])


def _unpicked(table: Table, cards: Sequence[ProgramCard], picks: tuple[Action, ...]) -> list[Action]:
    picked = {pick.target for pick in picks}
    return table.card_options([card for card in cards if card.id not in picked])


@attrs.frozen
class Raise(Operation):
    """Raise a chosen number on any card.

    Attributes:
        amount: By how much.
    """

    amount: int | Number | str = attrs.field(converter=as_amount, validator=check_amount)

    saved_as = "Raise"
    prompts = (Text("choose a number to raise", "増やす数字を選んでください"),)

    def options(self, table: Table, picks: tuple[Action, ...]) -> Sequence[Action] | None:
        return None if picks else table.card_options(table.ring, "number")

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        table.change_number(picks[0].target, picks[0].index, table.value(self.amount))


@attrs.frozen
class Lower(Operation):
    """Lower a chosen number on any card.

    Attributes:
        amount: By how much.
    """

    amount: int | Number | str = attrs.field(converter=as_amount, validator=check_amount)

    saved_as = "Lower"
    prompts = (Text("choose a number to lower", "減らす数字を選んでください"),)

    def options(self, table: Table, picks: tuple[Action, ...]) -> Sequence[Action] | None:
        return None if picks else table.card_options(table.ring, "number")

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        table.change_number(picks[0].target, picks[0].index, -table.value(self.amount))


@attrs.frozen
class Float(Operation):
    """The host trades places with its neighbour, in a chosen direction.

    Attributes:
        times: How often.
    """

    times: int | Number | str = attrs.field(converter=as_amount, validator=check_amount)

    saved_as = "Float"
    prompts = (Text("choose which way the card floats", "カードを動かす向きを選んでください"),)

    def options(self, table: Table, picks: tuple[Action, ...]) -> Sequence[Action] | None:
        if picks:
            return None
        return (FORWARD, BACKWARD) if table.value(self.times) and len(table.ring) > 1 else ()

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        host, *others = table.ring
        passed = table.value(self.times) * (1 if picks[0] == FORWARD else -1) % len(others)
        table.arrange((host, *others[passed:], *others[:passed]), moved=[host])


@attrs.frozen
class MoveCard(Operation):
    """Move a chosen card to the gap after any other."""

    saved_as = "MoveCard"
    prompts = (
        Text("choose a card to move", "動かすカードを選んでください"),
        Text("choose where it goes", "移動先を選んでください"),
    )

    def options(self, table: Table, picks: tuple[Action, ...]) -> Sequence[Action] | None:
        if not picks:
            return table.card_options(table.ring)
        if len(picks) == 2:
            return None
        return table.card_options([card for card in table.ring if card.id != picks[0].target], "after")

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        card, after = table.card(picks[0].target), table.card(picks[1].target)
        ring = [other for other in table.ring if other is not card]
        ring.insert([other.id for other in ring].index(after.id) + 1, card)
        table.arrange(ring, moved=[card])


@attrs.frozen
class SwapCards(Operation):
    """Reorder the cards before the host or those after it, or swap its two neighbours.

    Attributes:
        before: How many before it may be reordered.
        after: How many after it.
    """

    before: int | Number | str = attrs.field(converter=as_amount, validator=check_amount)
    after: int | Number | str = attrs.field(converter=as_amount, validator=check_amount)

    saved_as = "SwapCards"
    prompts = (
        Text("choose which cards to swap", "どのカードを入れ替えるか選んでください"),
        Text(
            "choose the card for the nearest place not yet filled",
            "近い位置から順に、置くカードを選んでください",
        ),
    )

    def options(self, table: Table, picks: tuple[Action, ...]) -> Sequence[Action] | None:
        if not picks:
            return SWAP_BEFORE, SWAP_AFTER, SWAP_AROUND
        places = self._places(table, picks[0])
        if len(places) <= 2 or len(picks) > len(places):
            return None
        return _unpicked(table, [table.ring[place] for place in places], picks)

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        places = self._places(table, picks[0])
        picked = [table.card(pick.target) for pick in picks[1:]]
        _move(table, picked or [table.ring[place] for place in reversed(places)], places)

    def _places(self, table: Table, side: Action) -> Sequence[int]:
        others = len(table.ring) - 1
        if side == SWAP_AROUND:
            return (-1, 1) if others > 1 else ()
        if side == SWAP_BEFORE:
            return range(-1, -1 - min(table.value(self.before), others), -1)
        return range(1, 1 + min(table.value(self.after), others))


@attrs.frozen
class RotateCards(Operation):
    """Each chosen card moves to the place of the next one chosen, the last to the first's.

    Attributes:
        count: How many are chosen.
    """

    count: int | Number | str = attrs.field(converter=as_amount, validator=check_amount)

    saved_as = "RotateCards"
    prompts = (
        Text("choose a card to swap", "入れ替えるカードを選んでください"),
        Text("choose the card whose place it takes", "そのカードの移動先にあるカードを選んでください"),
    )

    def options(self, table: Table, picks: tuple[Action, ...]) -> Sequence[Action] | None:
        count = table.value(self.count)
        if count < 2:
            return ()
        return _unpicked(table, table.ring, picks) if len(picks) < min(count, len(table.ring)) else None

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        places = [table.place(pick.target) for pick in picks]
        _move(table, [table.ring[place] for place in places], places[1:] + places[:1])


@attrs.frozen
class InsertCard(Operation):
    """Draw a card into a chosen gap, if the deck has any."""

    saved_as = "InsertCard"
    prompts = (Text("choose where the new card goes", "新しいカードを挿入する位置を選んでください"),)

    def options(self, table: Table, picks: tuple[Action, ...]) -> Sequence[Action] | None:
        return None if picks else table.card_options(table.ring if table.undrawn else (), "after")

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        table.insert_card(picks[0].target)

    def why_not(self, table: Table) -> str | None:
        return None if table.undrawn else "empty_deck"


@attrs.frozen
class ReplaceCard(Operation):
    """Replace a chosen card, if the deck has any."""

    saved_as = "ReplaceCard"
    prompts = (Text("choose a card to replace", "置き換えるカードを選んでください"),)

    def options(self, table: Table, picks: tuple[Action, ...]) -> Sequence[Action] | None:
        return None if picks else table.card_options(table.ring if table.undrawn else ())

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        table.replace_card(picks[0].target)

    def why_not(self, table: Table) -> str | None:
        return None if table.undrawn else "empty_deck"


@attrs.frozen
class ReplaceHost(Operation):
    """Replace the host, if the deck has any card."""

    saved_as = "ReplaceHost"

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        table.replace_card(table.ring[0].id)


@attrs.frozen
class RemovePrevious(Operation):
    """Remove the cards before the host, with their bits; never the host itself.

    Attributes:
        count: How many.
    """

    count: int | Number | str = attrs.field(converter=as_amount, validator=check_amount)

    saved_as = "RemovePrevious"

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        for _ in range(min(table.value(self.count), len(table.ring) - 1)):
            table.remove_card(table.ring[-1].id)


@attrs.frozen
class SelfDestruct(Operation):
    """The host is removed when the activation ends."""

    saved_as = "SelfDestruct"

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        table.remove_card(table.ring[0].id)
