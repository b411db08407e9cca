"""Operations on the program's cards: their numbers, their order, and which are there."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from gameengines.core.text import Text
from gameengines.core.tuples import removed, replaced
from gameengines.nightmare import events as ev
from gameengines.nightmare.actions import (
    BACKWARD,
    FORWARD,
    SWAP_AFTER,
    SWAP_AROUND,
    SWAP_BEFORE,
    Action,
    Actions,
    indexed,
)
from gameengines.nightmare.card import ProgramCard
from gameengines.nightmare.operation import MAX_NUMBER, Amount, Operation, check_amount
from gameengines.nightmare.table import Table


def _move(table: Table, cards: Sequence[ProgramCard], places: Sequence[int]) -> None:
    """Put each of the cards in the matching one of the places that they now fill between them."""
    before, ring = table.ring, list(table.ring)
    for card, place in zip(cards, places, strict=True):
        ring[place] = card
    table.rearrange(ring)
    for place in sorted(place % len(ring) for place in places):
        if ring[place] is not before[place]:
            table.tell(ev.CardMoved, ring[place].id, ring[place].name, ring[place - 1].id)


def _unpicked(table: Table, cards: Sequence[ProgramCard], picks: Actions) -> list[Action]:
    return [option for option in table.card_options(cards) if option not in picks]


def _numbers(table: Table) -> list[Action]:
    return [option for card in table.by_id() for option in indexed("number", card.id, len(card.numbers))]


def _change_number(table: Table, pick: Action, by: int) -> None:
    card, place = table.card(pick.target), (pick.index or 0) - 1
    new = min(max(card.numbers[place] + by, 0), MAX_NUMBER)
    table.update(attrs.evolve(card, numbers=replaced(card.numbers, place, new)))
    table.tell(ev.NumberChanged, card.id, card.name, place + 1, card.numbers[place], new)


@attrs.frozen
class Raise(Operation):
    """Raise a chosen number on any card."""

    amount: Amount = attrs.field(validator=check_amount)

    prompts = (Text("choose a number to raise", "増やす数字を選んでください"),)

    def options(self, table: Table, picks: Actions) -> Sequence[Action] | None:
        return None if picks else _numbers(table)

    def apply(self, table: Table, picks: Actions) -> None:
        _change_number(table, picks[0], table.value(self.amount))


@attrs.frozen
class Lower(Operation):
    """Lower a chosen number on any card."""

    amount: Amount = attrs.field(validator=check_amount)

    prompts = (Text("choose a number to lower", "減らす数字を選んでください"),)

    def options(self, table: Table, picks: Actions) -> Sequence[Action] | None:
        return None if picks else _numbers(table)

    def apply(self, table: Table, picks: Actions) -> None:
        _change_number(table, picks[0], -table.value(self.amount))


@attrs.frozen
class Float(Operation):
    """The host trades places with its neighbour so many `times`, in a chosen direction."""

    times: Amount = attrs.field(validator=check_amount)

    prompts = (Text("choose which way the card floats", "カードを動かす向きを選んでください"),)

    def options(self, table: Table, picks: Actions) -> Sequence[Action] | None:
        if picks:
            return None
        return (FORWARD, BACKWARD) if table.value(self.times) and len(table.ring) > 1 else ()

    def apply(self, table: Table, picks: Actions) -> None:
        host, *others = table.ring
        passed = table.value(self.times) * (1 if picks[0] == FORWARD else -1) % len(others)
        table.ring = (host, *others[passed:], *others[:passed])
        table.tell(ev.CardMoved, host.id, host.name, table.ring[-1].id)


@attrs.frozen
class MoveCard(Operation):
    """Move a chosen card to the gap after any other."""

    prompts = (
        Text("choose a card to move", "動かすカードを選んでください"),
        Text("choose where it goes", "移動先を選んでください"),
    )

    def options(self, table: Table, picks: Actions) -> Sequence[Action] | None:
        if not picks:
            return table.card_options(table.ring)
        if len(picks) == 2:
            return None
        return table.card_options(removed(table.ring, table.place(picks[0].target)), "after")

    def apply(self, table: Table, picks: Actions) -> None:
        card, after = table.card(picks[0].target), table.card(picks[1].target)
        ring = [other for other in table.ring if other is not card]
        ring.insert([other.id for other in ring].index(after.id) + 1, card)
        table.rearrange(ring)
        table.tell(ev.CardMoved, card.id, card.name, after.id)


@attrs.frozen
class SwapCards(Operation):
    """Reorder so many cards `before` the host, or so many `after` it, or swap its two neighbours."""

    before: Amount = attrs.field(validator=check_amount)
    after: Amount = attrs.field(validator=check_amount)

    prompts = (
        Text("choose which cards to swap", "どのカードを入れ替えるか選んでください"),
        Text(
            "choose the card for the nearest place not yet filled",
            "近い位置から順に、置くカードを選んでください",
        ),
    )

    def options(self, table: Table, picks: Actions) -> Sequence[Action] | None:
        if not picks:
            return SWAP_BEFORE, SWAP_AFTER, SWAP_AROUND
        places = self._places(table, picks[0])
        if len(places) <= 2 or len(picks) > len(places):
            return None
        return _unpicked(table, [table.ring[place] for place in places], picks)

    def apply(self, table: Table, picks: Actions) -> None:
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
    """Each of `count` chosen cards moves to the place of the next one chosen, the last to the first's."""

    count: Amount = attrs.field(validator=check_amount)

    prompts = (
        Text("choose a card to swap", "入れ替えるカードを選んでください"),
        Text("choose the card whose place it takes", "そのカードの移動先にあるカードを選んでください"),
    )

    def options(self, table: Table, picks: Actions) -> Sequence[Action] | None:
        count = table.value(self.count)
        if count < 2:
            return ()
        return _unpicked(table, table.ring, picks) if len(picks) < min(count, len(table.ring)) else None

    def apply(self, table: Table, picks: Actions) -> None:
        places = [table.place(pick.target) for pick in picks]
        _move(table, [table.ring[place] for place in places], places[1:] + places[:1])


@attrs.frozen
class InsertCard(Operation):
    """Draw a card into a chosen gap, if the deck has any."""

    prompts = (Text("choose where the new card goes", "新しいカードを挿入する位置を選んでください"),)

    def options(self, table: Table, picks: Actions) -> Sequence[Action] | None:
        return None if picks else table.card_options(table.ring if table.deck else (), "after")

    def apply(self, table: Table, picks: Actions) -> None:
        place, card = table.place(picks[0].target), table.draw(table.next_id)
        table.next_id += 1
        table.ring = (*table.ring[: place + 1], card, *table.ring[place + 1 :])
        table.tell(ev.CardInserted, card.id, card.name, table.ring[place].id)


@attrs.frozen
class ReplaceCard(Operation):
    """Replace a chosen card, if the deck has any."""

    prompts = (Text("choose a card to replace", "置き換えるカードを選んでください"),)

    def options(self, table: Table, picks: Actions) -> Sequence[Action] | None:
        return None if picks else table.card_options(table.ring if table.deck else ())

    def apply(self, table: Table, picks: Actions) -> None:
        table.replace_card(picks[0].target)


@attrs.frozen
class ReplaceHost(Operation):
    """Replace the host, if the deck has any card."""

    def apply(self, table: Table, picks: Actions) -> None:
        table.replace_card(table.ring[0].id)


@attrs.frozen
class RemovePrevious(Operation):
    """Remove the `count` cards before the host, with their bits; never the host itself."""

    count: Amount = attrs.field(validator=check_amount)

    def apply(self, table: Table, picks: Actions) -> None:
        for _ in range(min(table.value(self.count), len(table.ring) - 1)):
            table.remove_card(table.ring[-1])


@attrs.frozen
class SelfDestruct(Operation):
    """The host is removed when the activation ends."""

    def apply(self, table: Table, picks: Actions) -> None:
        table.doomed = True
