"""The scratch copy of a position that one step changes, and the changes that operations are made of."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence

import attrs

from gameengines.core.errors import RulesError
from gameengines.core.scratch import Narrator
from gameengines.core.tuples import removed, replaced
from gameengines.nightmare import events as ev
from gameengines.nightmare.actions import Action, action
from gameengines.nightmare.board import Board, Facts, Script, Task
from gameengines.nightmare.card import MAX_BITS, ProgramCard
from gameengines.nightmare.events import Event
from gameengines.nightmare.operation import MAX_NUMBER, Amount, Operation

_id = operator.attrgetter("id")


class Table(Facts, Narrator[Event]):
    """The game as an `Operation` sees and changes it, during one step.

    Read `ring` (the cards in running order, the host first), `players` (those still in) and `points`.
    Only these and the methods documented here are public. Cards are named by id.
    """

    __slots__ = ("deck", "events", "script")  # which leaves exactly the board's facts in __dict__
    script: Script  # the text now running

    def __init__(self, board: Board, deck: tuple[str, ...], events: list[Event] | None) -> None:
        self.__dict__ = {**board.__dict__}
        self.deck = deck
        self.events = events

    # Reading

    @property
    def you(self) -> int:
        """Whoever said ``run``."""
        if self.runner is None:
            raise RulesError("bad_card", f"{self.script.card.name} runs for nobody, so it has no 'you'.")
        return self.runner

    def value(self, amount: Amount) -> int:
        """An amount, with a `Number` read from the text that is running."""
        return amount if isinstance(amount, int) else self.script.numbers[amount.index - 1]

    def card(self, id: int | None) -> ProgramCard:
        """The card with that id."""
        return self.ring[self.place(id)]

    def place(self, id: int | None) -> int:
        for place, card in enumerate(self.ring):
            if card.id == id:
                return place
        raise RulesError("unknown_card", f"The program has no card {id}.")

    def by_id(self) -> list[ProgramCard]:
        return sorted(self.ring, key=_id)

    def card_options(self, cards: Iterable[ProgramCard], kind: str = "card") -> list[Action]:
        """``card`` actions for these cards, in the rules' order."""
        return [action(kind, id) for id in sorted({card.id for card in cards})]

    def player_options(self) -> list[Action]:
        """``player`` actions for everyone else who is still in."""
        return [action("player", player) for player in self.players if player != self.runner]

    # Points

    def gain(self, player: int, amount: int) -> None:
        """Give points."""
        if amount > 0:
            self._change_points(player, amount)
            self.tell(ev.Gained, player, amount, self.points[player])

    def damage(self, player: int, amount: int) -> None:
        """Deal damage, unless the player is protected."""
        if amount <= 0:
            return
        if player in self.protected:
            self.tell(ev.Prevented, player, amount)
            return
        self._change_points(player, -amount)
        while self.wounds and self.wounds[0][0] < self.activations - MAX_NUMBER:
            self.wounds = self.wounds[1:]
        self.wounds += ((self.activations, player, amount),)
        self.tell(ev.Damaged, player, amount, self.points[player])

    def _change_points(self, player: int, by: int) -> None:
        self.points = replaced(self.points, player, self.points[player] + by)
        self.loops, self.arrivals = (), 0

    # Bits

    def add_bit(self, id: int | None, player: int) -> None:
        """Put a new bit of `player` on a card, if it has room."""
        card = self.card(id)
        if len(card.bits) < MAX_BITS:
            self.put_bit(card, player)
            self.tell(ev.BitAdded, player, card.id, card.name)

    def remove_bit(self, id: int | None, index: int) -> None:
        """Remove a card's bit, counting from 1 as ``bit`` actions do."""
        card = self.card(id)
        self.lift_bit(card, index - 1)
        self.tell(ev.BitRemoved, card.bits[index - 1], card.id, card.name)

    def put_bit(self, card: ProgramCard, player: int, delayed: bool = False) -> None:
        self.update(card._with_bits((*card.bits, player), (*card.delayed, delayed)))

    def lift_bit(self, card: ProgramCard, place: int) -> None:
        self.update(card._with_bits(removed(card.bits, place), removed(card.delayed, place)))
        if card.id == self.ring[0].id:
            self.next_bit -= place < self.next_bit
            self.last_bit -= place < self.last_bit

    # Cards

    def update(self, card: ProgramCard) -> None:
        self.ring = replaced(self.ring, self.place(card.id), card)

    def rearrange(self, cards: Sequence[ProgramCard]) -> None:
        # Lay the same cards in a new running order. The counter stays with the host.
        place = [card.id for card in cards].index(self.ring[0].id)
        self.ring = (*cards[place:], *cards[:place])

    def draw(self, id: int) -> ProgramCard:
        card = self.rules.card(self.deck[0])
        self.deck, self.undrawn = self.deck[1:], removed(self.undrawn, self.undrawn.index(card.name))
        # Dealt cards have their ids for serials, and no two draws leave the deck at the same size.
        return ProgramCard(id, card, -len(self.deck), card.numbers)

    def replace_card(self, id: int | None) -> None:
        """Replace a card by one from the deck, if the deck has any. Its id and bits stay."""
        if self.deck:
            old = self.card(id)
            new = self.draw(old.id)._with_bits(old.bits, old.delayed)
            self.update(new)
            self._discard(old)
            self.tell(ev.CardReplaced, new.id, new.name, old.name)

    def remove_card(self, card: ProgramCard) -> None:
        self.ring = removed(self.ring, self.place(card.id))
        self._discard(card)
        self.tell(ev.CardRemoved, card.id, card.name, card.bits)

    def _discard(self, gone: ProgramCard) -> None:
        self.discards += (gone.name,)
        if self.jump == gone.id:
            self.jump = None
        for card in self.ring:
            if card.lock == gone.id:
                self.update(attrs.evolve(card, lock=None, broken=True))

    # What runs next

    def then(self, effect: Sequence[Operation]) -> None:
        """Run these operations next, before the rest of the text."""
        self.begin(self.script, effect)

    def begin(self, script: Script, effect: Sequence[Operation]) -> None:
        for operation in reversed(effect):
            self.tasks += (Task(operation, script),)

    def repeat(self, operation: Operation, times: int, *, different: bool = False) -> None:
        if times:
            self.tasks += (Task(operation, self.script, times, () if different else None),)
