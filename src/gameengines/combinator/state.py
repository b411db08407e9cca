"""A position: the public board, the secret hands, and one player's view of them."""

from __future__ import annotations

import operator
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import attrs

from gameengines.combinator.actions import Action
from gameengines.combinator.events import Event
from gameengines.combinator.logic.space import Space
from gameengines.combinator.rules import Rules
from gameengines.core.contract import VIEW_FIELDS, Game, Outcome
from gameengines.data.secret import Secret


class Board(NamedTuple):
    """All that is public. Cards are strings of names; hands and the unseen pool are in deck order."""

    rules: Rules
    ply: int
    space: Space
    queue: str
    scores: tuple[int, int]
    hand_sizes: tuple[int, int]
    captured: tuple[str, str]
    unseen: str  # every card that has never been face up: in a hand, or out of the game
    may_reverse: tuple[bool, bool]
    work: int  # of all evaluations so far
    outcome: Outcome | None


def package() -> Any:
    return sys.modules["gameengines.combinator"]


@attrs.frozen
class State(Secret):
    """A position of Battle Combinator. It holds both hands, so show players a `View` instead."""

    # The board's fields, the hands and the legal actions, in bare tuples: a step spends most of its time
    # in taking a state apart and making the next, and classes would double that.
    _parts: tuple[Any, tuple[str, str], tuple[Action, ...]] = attrs.field(
        repr=lambda parts: repr(Board._make(parts[0]))
    )

    @property
    def _board(self) -> Board:
        return tuple.__new__(Board, self._parts[0])

    @property
    def game(self) -> Game[State, View, Action, Event]:
        """The package `gameengines.combinator`."""
        game: Game[State, View, Action, Event] = package()
        return game


@attrs.frozen
class View:
    """What one player may know of a position: everything but the other hand.

    Attributes:
        player: Whose view this is, from 0; None for a spectator.
        legal_actions: What they may do; empty unless it is their turn.
    """

    _board: Board
    player: int | None
    _hand: str
    legal_actions: tuple[Action, ...]

    json_fields = (
        *VIEW_FIELDS,
        *("space", "queue", "scores", "hand", "hand_sizes", "captured", "unseen", "may_reverse"),
    )

    @property
    def game(self) -> Game[State, View, Action, Event]:
        """The package `gameengines.combinator`."""
        game: Game[State, View, Action, Event] = package()
        return game

    @property
    def rules(self) -> Rules:
        """The rules of this game."""
        return self._board.rules

    @property
    def players(self) -> int:
        """Always 2."""
        return 2

    @property
    def ply(self) -> int:
        """How many turns have been taken."""
        return self._board.ply

    @property
    def to_move(self) -> int | None:
        """Whose turn it is; None once the game is over."""
        return None if self._board.outcome else self._board.ply % 2

    @property
    def question(self) -> str | None:
        """``"play"``; None once the game is over."""
        return None if self._board.outcome else "play"

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended; None while it goes on."""
        return self._board.outcome

    @property
    def space(self) -> Space:
        """The evaluation space."""
        return self._board.space

    @property
    def queue(self) -> tuple[str, ...]:
        """The queue, front first."""
        return tuple(self._board.queue)

    @property
    def scores(self) -> tuple[int, int]:
        """The points captured in a short game, or in hand in a long one."""
        return self._board.scores

    @property
    def hand(self) -> tuple[str, ...]:
        """This player's cards, in deck order; empty for a spectator."""
        return tuple(self._hand)

    @property
    def hand_sizes(self) -> tuple[int, int]:
        """How many cards each player holds."""
        return self._board.hand_sizes

    @property
    def captured(self) -> tuple[tuple[str, ...], ...]:
        """What each player has captured. In a long game these are in hand, and playing one strikes it off."""
        return tuple(map(tuple, self._board.captured))

    @property
    def unseen(self) -> tuple[str, ...]:
        """The pool of cards that this player has not seen: in another's hand, or out of the game."""
        if self.player is None:
            return tuple(self._board.unseen)
        return tuple(
            without(self._board.unseen, without(self._hand, shown_in_hand(self._board, self.player)))
        )

    @property
    def may_reverse(self) -> tuple[bool, bool]:
        """Whether each player has a reversal left."""
        return self._board.may_reverse

    def __str__(self) -> str:
        return str(package().render(self))

    def _repr_svg_(self) -> str:
        return str(package().to_svg(self))


board_of: Callable[[State | View], Board] = operator.attrgetter("_board")
parts_of: Callable[[State], tuple[Any, tuple[str, str], tuple[Action, ...]]] = operator.attrgetter("_parts")
"""The fields of a state's board, both hands, and the legal actions."""


def shown_in_hand(board: Board, player: int) -> str:
    """The cards that everyone knows `player` to hold."""
    return board.captured[player] if board.rules.mode == "long" else ""


def without(cards: str, taken: str) -> str:
    for card in taken:
        cards = cards.replace(card, "", 1)
    return cards
