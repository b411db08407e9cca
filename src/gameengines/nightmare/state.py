"""A position: the public board, the secret order of the deck, and one player's view."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

import attrs

from gameengines.core import state as base
from gameengines.nightmare.actions import Action, Question
from gameengines.nightmare.cards.card import ProgramCard, with_numbers
from gameengines.nightmare.machine.board import Board
from gameengines.nightmare.ops.base import MAX_NUMBER
from gameengines.text.phrases import Text


@attrs.frozen
class State(base.State["View", Action]):
    """A position of Programmer's Nightmare. It holds the order of the deck, so show players a `View`."""

    _facts: Any  # a Board, or its fields as a bare tuple, which a step makes and unpacks in half the time
    _deck: tuple[str, ...]

    @property
    def board(self) -> Board:
        """The public facts."""
        return tuple.__new__(Board, self._facts)

    def with_board(self, **changes: Any) -> State:
        """The same deck, with these fields of the board changed."""
        return State(self.board._replace(**changes), self._deck)


@attrs.frozen
class View(base.View[Board, Action]):
    """What a player may know of a position: everything but the order of the deck.

    Its ``scores`` are the `points`.
    """

    json_fields = (
        *("program", "counter", "direction", "running", "points", "out", "spare_bits", "tokens", "shields"),
        *("undrawn", "discards", "scores", "goal", "runner", "picks", "text"),
        *(
            "acting_bit",
            "waiting_bits",
            "jump",
            "doomed",
            "protected",
            "repeats",
            "wounds",
            "arrivals",
            "loops",
        ),
    )

    @property
    def question(self) -> Question | None:
        """The kind of decision that is open; None once the game is over."""
        return self.board.question

    @property
    def program(self) -> tuple[ProgramCard, ...]:
        """The ring in dealing direction, from its lowest id."""
        ring = self.board.ring[::-1] if self.board.backward else self.board.ring
        start = min(range(len(ring)), key=lambda place: ring[place].id, default=0)
        return ring[start:] + ring[:start]

    @property
    def counter(self) -> int | None:
        """The id of the host; None while claiming and once the game is over."""
        return None if self.board.claiming or self.board.outcome else self.board.ring[0].id

    @property
    def direction(self) -> str:
        """``"forward"`` while the counter runs in dealing direction, otherwise ``"backward"``."""
        return "backward" if self.board.backward else "forward"

    @property
    def running(self) -> str | None:
        """The name of the text that is asking: the host's, or one that it copies."""
        if self.counter is None:
            return None
        return self.board.tasks[-1].script.card.name if self.board.tasks else self.board.ring[0].name

    @property
    def text(self) -> Text | None:
        """What the `running` text says, with the numbers that it runs with."""
        if self.counter is None:
            return None
        running = self.board.tasks[-1].script if self.board.tasks else self.board.ring[0]
        return with_numbers(running.card.text, running.numbers)

    @property
    def runner(self) -> int | None:
        """Who has said ``run``, until that activation ends or is skipped; otherwise None."""
        return None if self.board.outcome else self.board.runner

    @property
    def picks(self) -> tuple[Action, ...]:
        """What has been picked for a choice of several parts, such as the bit that BIT_MOVER will move."""
        return self.board.picks

    @property
    def acting_bit(self) -> int | None:
        """Which of the host's bits is being asked or is running, from 1; None if no bit is."""
        return (self.counter and self.board.next_bit) or None

    @property
    def waiting_bits(self) -> int:
        """How many of the host's bits, after the acting one, have yet to act before the counter moves on."""
        return max(self.board.last_bit - self.board.next_bit, 0) if self.counter else 0

    @property
    def repeats(self) -> int:
        """How many more times the open choice will be offered after this one, by a card that repeats it."""
        return self.board.tasks[-1].times - 1 if self.board.tasks else 0

    @property
    def jump(self) -> int | None:
        """The id of the card to which the counter jumps when this activation ends; None if it moves on."""
        return self.board.destination

    @property
    def doomed(self) -> bool:
        """Whether the host leaves the program when this activation ends."""
        return self.board.doomed

    @property
    def protected(self) -> tuple[int, ...]:
        """The players who take no damage in the activation that is under way."""
        return self.board.protected

    @property
    def wounds(self) -> tuple[tuple[int, ...], ...]:
        """The damage that each player took and has not passed on, for each recent activation.

        The first is the one that is under way or about to start, and the others go back from it. So a POINTER
        with the number n would pass on ``sum(each[player] for each in view.wounds[1 : n + 1])``.
        """
        board, nothing = self.board, (0,) * self.players
        present = board.activations + (not board.active)
        by_age = {present - when: damage for when, damage in board.wounds if present - when <= MAX_NUMBER}
        return tuple(by_age.get(age, nothing) for age in range(max(by_age, default=-1) + 1))

    @property
    def arrivals(self) -> int:
        """How many cards the counter has reached since points last changed. At 200 it is a stalemate."""
        return self.board.arrivals

    @property
    def loops(self) -> tuple[int, ...]:
        """For each card of the `program`, its jumps and reversals since points last changed.

        It may make 3.
        """
        return tuple(self.board.loops.count(card.serial) for card in self.program)

    @property
    def goal(self) -> int:
        """The points that win."""
        return self.board.rules.goal

    @property
    def points(self) -> tuple[int, ...]:
        """Each player's points."""
        return self.board.points

    @property
    def spare_bits(self) -> tuple[int, ...]:
        """How many bits each player has yet to claim with."""
        return self.board.spare_bits

    @property
    def tokens(self) -> tuple[int, ...]:
        """Each player's SKIP tokens."""
        return self.board.tokens

    @property
    def shields(self) -> tuple[int, ...]:
        """In how many coming activations each player takes no damage."""
        return self.board.shields

    @property
    def undrawn(self) -> tuple[str, ...]:
        """The names of the cards in the deck, in alphabetical order."""
        return self.board.undrawn

    @property
    def discards(self) -> tuple[str, ...]:
        """The names of the discarded cards, oldest first."""
        return self.board.discards


def with_legal(view: View, legal: tuple[Action, ...]) -> View:
    """The same view, with only these answers on offer."""
    return View(view.board._replace(legal=legal), view.player, legal)


facts_of: Callable[[State], Any] = operator.attrgetter("_facts")
deck_of: Callable[[State], tuple[str, ...]] = operator.attrgetter("_deck")
