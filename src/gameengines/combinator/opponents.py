"""Bots that know what cards do, whatever they are called."""

from __future__ import annotations

import contextlib
import random

from gameengines.bots import Search
from gameengines.combinator.actions import Action
from gameengines.combinator.engine import legal_actions, step
from gameengines.combinator.rules import evaluator_of
from gameengines.combinator.sampling import sample_state
from gameengines.combinator.solver import MAX_CARDS, DivergenceError, Solver, perfect
from gameengines.combinator.state import State, View, board_of
from gameengines.core import referee
from gameengines.core.errors import RulesError

_DEPTH = 3  # cards after its own, with a deck whose answers are not shared
_WIN = 10**6


def quick(view: View, rng: random.Random) -> Action:
    """Guess the other hand, and play what nets the most once the queue has run."""
    if len(legal := referee.choices(view)) == 1:
        return legal[0]
    state, mover = sample_state(view, seed=rng.getrandbits(64)), view.ply % 2
    if view.rules.mode == "short":
        with contextlib.suppress(DivergenceError, RulesError):
            solver = Solver(state)
            values = solver.values(depth=MAX_CARDS if solver.is_ordinary else _DEPTH, later_reversals=False)
            return (min if mover else max)(legal, key=values.__getitem__)

    def after_best_reply(action: Action) -> int:
        later = step(state, action)
        replies = [step(later, reply) for reply in legal_actions(later)] or [later]
        return min(_lead_after_queue(each, mover) for each in replies)

    return max(legal, key=after_best_reply)


def _lead_after_queue(state: State, player: int) -> int:
    """The player's lead once the cards now in the queue have moved, if both play their cheapest meanwhile."""
    points = evaluator_of(board_of(state).rules).points
    for _ in board_of(state).queue:
        if legal := legal_actions(state):
            state = step(state, min(legal, key=lambda action: points.get(str(action.target), _WIN)))
    board = board_of(state)
    if board.outcome and board.outcome.winner is None:
        return 0
    won = (1 if board.outcome.winner == player else -1) if board.outcome else 0
    return won * _WIN + board.scores[player] - board.scores[1 - player]


def search(view: View, rng: random.Random) -> Action:
    """Solve the game where that can be done, and otherwise search it."""
    with contextlib.suppress(RulesError):
        return perfect(view, rng)
    return Search(2000)(view, rng)
