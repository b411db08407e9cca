"""A position: the public board, the secret order of the deck, and one player's view."""

from __future__ import annotations

import operator
import sys
from collections.abc import Callable
from typing import Any

import attrs

from gameengines.core.contract import VIEW_FIELDS, Game, Outcome
from gameengines.data.secret import Secret
from gameengines.nightmare.actions import Action
from gameengines.nightmare.cards.card import ProgramCard, with_numbers
from gameengines.nightmare.events import Event
from gameengines.nightmare.machine.board import Board
from gameengines.nightmare.rules import Rules
from gameengines.text.phrases import Text


def package() -> Any:
    return sys.modules["gameengines.nightmare"]


@attrs.frozen
class State(Secret):
    """A position of Programmer's Nightmare. It holds the order of the deck, so show players a `View`."""

    # A Board, or its fields as a bare tuple, which a step makes and unpacks in half the time.
    _facts: Any = attrs.field(repr=lambda facts: repr(Board._make(facts)))
    _deck: tuple[str, ...] = attrs.field(repr=False)

    @property
    def _board(self) -> Board:
        return tuple.__new__(Board, self._facts)

    @property
    def game(self) -> Game[State, View, Action, Event]:
        """The package `gameengines.nightmare`."""
        game: Game[State, View, Action, Event] = package()
        return game


@attrs.frozen
class View:
    """What `player` may know of a position: everything but the order of the deck.

    Attributes:
        player: Whose view this is, from 0; None for a spectator.
    """

    _board: Board
    player: int | None

    json_fields = (
        *VIEW_FIELDS,
        *("program", "counter", "direction", "running", "points", "out", "spare_bits", "tokens", "shields"),
        *("undrawn", "discards", "scores", "goal", "runner", "picks", "text"),
    )

    @property
    def game(self) -> Game[State, View, Action, Event]:
        """The package `gameengines.nightmare`."""
        game: Game[State, View, Action, Event] = package()
        return game

    @property
    def rules(self) -> Rules:
        """The rules of this game."""
        return self._board.rules

    @property
    def players(self) -> int:
        """How many seats there are, whether still in or out."""
        return self._board.rules.players

    @property
    def ply(self) -> int:
        """How many actions and resignations there have been."""
        return self._board.ply

    @property
    def to_move(self) -> int | None:
        """Who is being asked; None once the game is over."""
        return self._board.asked

    @property
    def question(self) -> str | None:
        """``claim``, ``run``, ``skip``, ``card``, ``bit``, ``number``, ``player``, ``after``, ``direction``
        or ``swap``; None once the game is over."""
        return self._board.question

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        """What this player may answer; empty unless they are being asked."""
        return self._board.legal if self.player == self._board.asked else ()

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended; None while it goes on."""
        return self._board.outcome

    @property
    def program(self) -> tuple[ProgramCard, ...]:
        """The ring in dealing direction, from its lowest id."""
        ring = self._board.ring[::-1] if self._board.backward else self._board.ring
        start = min(range(len(ring)), key=lambda place: ring[place].id, default=0)
        return ring[start:] + ring[:start]

    @property
    def counter(self) -> int | None:
        """The id of the host; None while claiming and once the game is over."""
        return None if self._board.claiming or self._board.outcome else self._board.ring[0].id

    @property
    def direction(self) -> str:
        """``"forward"`` while the counter runs in dealing direction, otherwise ``"backward"``."""
        return "backward" if self._board.backward else "forward"

    @property
    def running(self) -> str | None:
        """The name of the text that is asking: the host's, or one that it copies."""
        if self.counter is None:
            return None
        return self._board.tasks[-1].script.card.name if self._board.tasks else self._board.ring[0].name

    @property
    def text(self) -> Text | None:
        """What the `running` text says, with the numbers that it runs with."""
        if self.counter is None:
            return None
        running = self._board.tasks[-1].script if self._board.tasks else self._board.ring[0]
        return with_numbers(running.card.text, running.numbers)

    @property
    def runner(self) -> int | None:
        """Who has said ``run``, until that activation ends or is skipped; otherwise None."""
        return None if self._board.outcome else self._board.runner

    @property
    def picks(self) -> tuple[Action, ...]:
        """What has been picked for a choice of several parts, such as the bit that BIT_MOVER will move."""
        return self._board.picks

    @property
    def goal(self) -> int:
        """The points that win."""
        return self._board.rules.goal

    @property
    def scores(self) -> tuple[int, ...]:
        """Each player's standing, which in this game is `points`."""
        return self._board.points

    @property
    def points(self) -> tuple[int, ...]:
        """Each player's points."""
        return self._board.points

    @property
    def out(self) -> tuple[bool, ...]:
        """Whether each player is out."""
        return tuple(player not in self._board.players for player in range(self.players))

    @property
    def spare_bits(self) -> tuple[int, ...]:
        """How many bits each player has yet to claim with."""
        return self._board.spare_bits

    @property
    def tokens(self) -> tuple[int, ...]:
        """Each player's SKIP tokens."""
        return self._board.tokens

    @property
    def shields(self) -> tuple[int, ...]:
        """In how many coming activations each player takes no damage."""
        return self._board.shields

    @property
    def undrawn(self) -> tuple[str, ...]:
        """The names of the cards in the deck, in alphabetical order."""
        return self._board.undrawn

    @property
    def discards(self) -> tuple[str, ...]:
        """The names of the discarded cards, oldest first."""
        return self._board.discards

    def __deepcopy__(self, memo: object) -> View:
        return self

    def __str__(self) -> str:
        return str(package().render(self))

    def _repr_svg_(self) -> str:
        return str(package().to_svg(self))


def with_legal(view: View, legal: tuple[Action, ...]) -> View:
    """The same view, with only these answers on offer."""
    return View(board_of(view)._replace(legal=legal), view.player)


board_of: Callable[[State | View], Board] = operator.attrgetter("_board")
facts_of: Callable[[State], Any] = operator.attrgetter("_facts")
deck_of: Callable[[State], tuple[str, ...]] = operator.attrgetter("_deck")
