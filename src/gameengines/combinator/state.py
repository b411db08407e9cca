"""A position: the public board, the secret hands, and one player's view of them."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

import attrs

from gameengines.combinator.actions import Action, options
from gameengines.combinator.logic.space import Space
from gameengines.combinator.rules import Rules
from gameengines.core import state as base
from gameengines.core.outcome import Outcome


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

    @property
    def question(self) -> Literal["play"]:
        return "play"

    @property
    def out(self) -> tuple[bool, ...]:
        return False, False

    @property
    def to_move(self) -> int:
        return self.ply % 2


@attrs.frozen
class State(base.State["View", Action]):
    """A position of Battle Combinator. It holds both hands, so show players a `View` instead."""

    # The board's fields, the hands and the legal actions, in bare tuples: a step spends most of its time
    # in taking a state apart and making the next, and classes would double that.
    _parts: tuple[Any, tuple[str, str], tuple[Action, ...]]

    @property
    def board(self) -> Board:
        """The public facts."""
        return tuple.__new__(Board, self._parts[0])

    def with_board(self, **changes: Any) -> State:
        """The same hands, with these fields of the board changed."""
        return join(self.board._replace(**changes), self._parts[1])


def join(board: Board, hands: tuple[str, str]) -> State:
    mover = board.to_move
    legal = () if board.outcome else options(hands[mover], board.may_reverse[mover], board.rules.reversals)
    return State((tuple(board), hands, legal))


@attrs.frozen
class View(base.View[Board, Action]):
    """What one player may know of a position: everything but the other hand.

    Its ``scores`` are the points captured in a short game, or in hand in a long one.
    """

    _hand: str = ""

    json_fields = ("space", "queue", "scores", "hand", "hand_sizes", "captured", "unseen", "may_reverse")

    @property
    def question(self) -> Literal["play"] | None:
        """``"play"``; None once the game is over."""
        return None if self.board.outcome else self.board.question

    @property
    def space(self) -> Space:
        """The evaluation space."""
        return self.board.space

    @property
    def queue(self) -> tuple[str, ...]:
        """The queue, front first."""
        return tuple(self.board.queue)

    @property
    def hand(self) -> tuple[str, ...]:
        """This player's cards, in deck order; empty for a spectator."""
        return tuple(self._hand)

    @property
    def hand_sizes(self) -> tuple[int, int]:
        """How many cards each player holds."""
        return self.board.hand_sizes

    @property
    def captured(self) -> tuple[tuple[str, ...], ...]:
        """What each player has captured. In a long game these are in hand, and playing one strikes it off."""
        return tuple(map(tuple, self.board.captured))

    @property
    def unseen(self) -> tuple[str, ...]:
        """The pool of cards that this player has not seen: in another's hand, or out of the game."""
        if self.player is None:
            return tuple(self.board.unseen)
        return tuple(without(self.board.unseen, without(self._hand, shown_in_hand(self.board, self.player))))

    @property
    def may_reverse(self) -> tuple[bool, bool]:
        """Whether each player has a reversal left."""
        return self.board.may_reverse


parts_of: Callable[[State], tuple[Any, tuple[str, str], tuple[Action, ...]]] = operator.attrgetter("_parts")
"""The fields of a state's board, both hands, and the legal actions."""


def shown_in_hand(board: Board, player: int) -> str:
    """The cards that everyone knows `player` to hold."""
    return board.captured[player] if board.rules.mode == "long" else ""


def without(cards: str, taken: str) -> str:
    for card in taken:
        cards = cards.replace(card, "", 1)
    return cards
