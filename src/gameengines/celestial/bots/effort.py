"""How much a bot may think, so that its work over a whole match is bounded, whatever the sheets."""

from __future__ import annotations

import math

from gameengines.celestial.match.board import Board
from gameengines.celestial.state import View

# Sizing up a position compares each slot with each of the opponent's, and goes through every panel.
_USUAL_SIZE = 100  # two tournament builds come to 30 to 60
_LARGEST_TO_LOOK_AHEAD = 1000
# Limits on a match's plies times its size. Four full bouts between tournament builds stay under both.
_WORK_TO_LOOK_AHEAD, _WORK_TO_THINK = 150_000, 1_500_000


def _size(board: Board) -> int:
    one, other = board.fighters
    return (len(one.slots) + 1) * (len(other.slots) + 1) + sum(map(len, one.panels + other.panels))


def may_look_ahead(board: Board) -> bool:
    return (size := _size(board)) <= _LARGEST_TO_LOOK_AHEAD and board.ply * size <= _WORK_TO_LOOK_AHEAD


def may_think(board: Board) -> bool:
    """Past this, a bot takes the first legal action, as a character without plans does."""
    return board.ply * _size(board) <= _WORK_TO_THINK


def cost(view: View) -> float:
    """How many times as much as usual an imagined match costs a search here."""
    board = view.board
    return max(_size(board) / _USUAL_SIZE, 1) if may_look_ahead(board) else math.inf
