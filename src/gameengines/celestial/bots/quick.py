"""The quick bot, which looks to the end of the turn, and the evaluation that a search can use."""

from __future__ import annotations

import math
import random

from gameengines.celestial.actions import Action, place_of
from gameengines.celestial.bots.appraisal import lead
from gameengines.celestial.bots.effort import may_look_ahead, may_think
from gameengines.celestial.bots.instinct import instinct
from gameengines.celestial.engine import sample_state, step
from gameengines.celestial.state import State, View
from gameengines.core import referee

# These bound the work of a decision, however large the sheets.
_MOST_TRIED = 8
_MOST_STEPS = 12
_WON = 100.0  # beyond any lead


def quick(view: View, rng: random.Random) -> Action:
    """Play out the turn by instinct after each action, and take the one that leaves the best position."""
    if len(legal := referee.choices(view)) == 1:
        return legal[0]
    if not may_look_ahead(view.board):
        return hunch(view, rng)
    assert view.player is not None
    slots, habit = view.fighters[view.player].slots, instinct(view.board)
    distinct: dict[object, Action] = {}
    for action in habit, *legal:
        distinct.setdefault(slots[place_of(action)] if action.kind == "use" else action, action)
    state, sign = sample_state(view, seed=rng.getrandbits(64)), -1 if view.player else 1
    return max(
        list(distinct.values())[:_MOST_TRIED],
        key=lambda action: sign * _lead_after_turn(step(state, action), (view.bout, view.turn)),
    )


def hunch(view: View, rng: random.Random) -> Action:
    """Choose by rules of thumb alone. It is quick enough to play the matches that a search imagines."""
    board = view.board
    return instinct(board) if may_think(board) else board.legal[0]


def _lead_after_turn(state: State, turn: tuple[int, int]) -> float:
    board = state.board
    for _ in range(_MOST_STEPS):
        if board.outcome or (board.bout, board.turn) > turn:
            break
        state = step(state, instinct(board))
        board = state.board
    if board.outcome is None:
        return lead(board)
    if board.outcome.winner is None:
        return 0
    return (-1 if board.outcome.winner else 1) * (_WON + 1 / (1 + board.ply))  # the sooner, the surer


def evaluate(view: View) -> tuple[float, float]:
    """Each player's chance of winning."""
    chance = (1 + math.tanh(lead(view.board) / 2)) / 2
    return chance, 1 - chance
