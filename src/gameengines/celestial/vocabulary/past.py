"""Earlier turns, for plans to look at."""

from __future__ import annotations

from typing import TypeVar

from gameengines.celestial.match.board import Board
from gameengines.celestial.match.opening import fresh
from gameengines.celestial.state import View, board_of

T = TypeVar("T")
OPENING = 0
"""A time is the start of the turn with that number, or this: the moment before the match begins."""


def rewind(view: View, time: int) -> View | None:
    board = board_of(view)
    if not OPENING <= time <= len(board.snapshots):
        return None
    if time == OPENING:
        one, other = (fresh(board.rules, fighter.sheet) for fighter in board.fighters)
        return View(Board(board.rules, (one, other)), view.player)
    then = board.snapshots[time - 1]
    past = Board(board.rules, then.fighters, turn=time, first=then.first, snapshots=board.snapshots[:time])
    return View(past, view.player)


def history(view: View, kind: type[T]) -> tuple[T, ...]:
    """The uses, attacks or rolls so far, oldest first."""
    board = board_of(view)
    turns = [*(snapshot.history_before for snapshot in board.snapshots), board.history]
    return tuple([event for turn in turns for event in turn if isinstance(event, kind)])
