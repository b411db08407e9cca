"""Bots that know what cards do, whatever they are called."""

from __future__ import annotations

import contextlib
import math
import random

from gameengines.bots import Search
from gameengines.combinator.actions import Action
from gameengines.combinator.bots.solver import MAX_CARDS, DivergenceError, Solver, perfect
from gameengines.combinator.engine import legal_actions, step
from gameengines.combinator.rules import DEALT, evaluator_of
from gameengines.combinator.sampling import sample_state
from gameengines.combinator.state import State, View
from gameengines.core import referee
from gameengines.text.errors import RulesError

# These figures are our estimates. They trade strength for speed, and were not fitted.
_CARDS_AHEAD = 5  # in a short game, with a deck whose answers are not shared
_TURNS_AHEAD = 3  # where the solver is of no use
_ENDGAME = 8  # cards left, from which on every later reversal is looked at
# What an unspent reversal is worth, in cards of the deck's mean value.
_REVERSAL_AT_THE_START, _REVERSAL_IN_A_LONG_GAME = 8, 3
_WIN = 10**9
_SEARCH = Search(2000)


def quick(view: View, rng: random.Random) -> Action:
    """Guess the other hand, and play what nets the most once the queue has run."""
    if len(legal := referee.choices(view)) == 1:
        return legal[0]
    state = sample_state(view, seed=rng.getrandbits(64))
    if view.rules.mode == "short":
        with contextlib.suppress(DivergenceError, RulesError):
            return _by_solver(state)
    return looking_ahead(state, _TURNS_AHEAD)


def looking_ahead(state: State, turns: int) -> Action:
    return _best(state, turns, -math.inf, math.inf)[1]


def search(view: View, rng: random.Random) -> Action:
    """Solve the game where that can be done, and otherwise search it."""
    with contextlib.suppress(RulesError):
        return perfect(view, rng)
    return _SEARCH(view, rng)


def _by_solver(state: State) -> Action:
    board, solver = state.board, Solver(state)
    left, sign = sum(board.hand_sizes) + len(board.queue), -1 if board.ply % 2 else 1
    depth = MAX_CARDS if solver.is_ordinary else _CARDS_AHEAD
    margins = solver.values(depth=depth, later_reversals=left <= _ENDGAME)
    # Until then the solver is blind to what a reversal could bring later, so spending it has a price.
    price = 0 if left <= _ENDGAME else _REVERSAL_AT_THE_START * _mean_points(state) * left / DEALT
    return max(margins, key=lambda action: sign * margins[action] - price * (action.kind == "reverse"))


def _best(state: State, turns: int, assured: float, conceded: float) -> tuple[float, Action]:
    """The mover's best lead and action, by alpha-beta search."""
    legal, mover = legal_actions(state), state.board.ply % 2
    best = legal[0]
    for action in legal:
        later = step(state, action)
        if turns > 1 and legal_actions(later):
            lead = -_best(later, turns - 1, -conceded, -assured)[0]
        else:
            lead = _lead_after_queue(later, mover)
        if lead > assured:
            assured, best = lead, action
        if assured >= conceded:
            break
    return assured, best


def _lead_after_queue(state: State, player: int) -> float:
    """The player's lead once the cards now in the queue have moved, if both play their cheapest meanwhile."""
    points = evaluator_of(state.board.rules).points
    for _ in state.board.queue:
        if legal := legal_actions(state):
            state = step(state, min(legal, key=lambda action: points.get(str(action.target), _WIN)))
    board = state.board
    if board.outcome:
        winner = board.outcome.winner
        return 0 if winner is None else (_WIN - board.ply) * (1 if winner == player else -1)
    lead: float = board.scores[player] - board.scores[1 - player]
    if reversals := board.may_reverse[player] - board.may_reverse[1 - player]:
        lead += reversals * _REVERSAL_IN_A_LONG_GAME * _mean_points(state)
    return lead


def _mean_points(state: State) -> float:
    evaluator = evaluator_of(state.board.rules)
    return evaluator.worth(evaluator.pack) / max(len(evaluator.pack), 1)
