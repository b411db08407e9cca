"""Earlier turns, for plans to look at."""

from __future__ import annotations

from typing import TypeVar

from gameengines.celestial.match.board import Board
from gameengines.celestial.match.opening import fresh
from gameengines.celestial.state import View

T = TypeVar("T")
OPENING = 0
"""A time is the start of the turn with that number, or this: the moment before the match begins."""


def rewind(view: View, time: int) -> View | None:
    board = view._board
    if not OPENING <= time <= len(board.snapshots):
        return None
    if time == OPENING:
        fighters, first = (
            (fresh(board.rules, board.fighters[0].sheet), fresh(board.rules, board.fighters[1].sheet)),
            None,
        )
    else:
        fighters, first = board.snapshots[time - 1].fighters, board.snapshots[time - 1].first
    past = Board(
        board.rules, fighters, (), max(time, 1), first, 0, 0, None, None, (), None, board.snapshots[:time], ()
    )
    return View(past, view.player)


def deeds(view: View, kind: type[T]) -> tuple[T, ...]:
    """The uses, attacks or rolls so far, oldest first."""
    turns = [*(snapshot.deeds_before for snapshot in view._board.snapshots), view._board.deeds]
    return tuple([deed for turn in turns for deed in turn if isinstance(deed, kind)])
