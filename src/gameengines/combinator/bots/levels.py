"""Opponents for people: two that look only a little way ahead, and one that sets traps."""

from __future__ import annotations

import contextlib
import random

from gameengines.combinator.actions import Action
from gameengines.combinator.bots.quick import looking_ahead, search
from gameengines.combinator.bots.solver import exact_values, solve
from gameengines.combinator.engine import legal_actions, step
from gameengines.combinator.rules import evaluator_of
from gameengines.combinator.sampling import sample_state
from gameengines.combinator.state import State, View
from gameengines.core import referee
from gameengines.text.errors import RulesError

_TRAP_TURNS = 2  # of the opponent's, in which a mistake is hoped for


def easy(view: View, rng: random.Random) -> Action:
    """Play the most valuable card, without seeing who will capture it."""
    points = evaluator_of(view.rules).points
    return max(referee.choices(view), key=lambda action: points.get(str(action.target), -1))


def medium(view: View, rng: random.Random) -> Action:
    """See what one's own card will capture or give away, but not how the opponent may reply."""
    referee.choices(view)
    return looking_ahead(sample_state(view, seed=rng.getrandbits(64)), turns=1)


def hard(view: View, rng: random.Random) -> Action:
    """Play without fault. Where that cannot win, leave the opponent as many ways to go wrong as possible."""
    referee.choices(view)
    if (values := exact_values(view)) is None or max(values.values()) == 1:
        return search(view, rng)
    state, me = sample_state(view, seed=0), view.ply % 2
    sound = [action for action, value in values.items() if value == max(values.values())]
    with contextlib.suppress(RulesError):
        return max(sound, key=lambda action: _hope(step(state, action), me, _TRAP_TURNS))
    return sound[0]


def _hope(state: State, me: int, turns: int) -> float:
    """My expected result if the opponent plays at random for so many turns, and without fault after them."""
    legal = legal_actions(state)
    if not (legal and turns):
        margin = solve(state).margin * (-1 if me else 1)
        return 0.5 if margin == 0 else float(margin > 0)
    if state.board.ply % 2 == me:
        return max(_hope(step(state, action), me, turns) for action in legal)
    return sum(_hope(step(state, action), me, turns - 1) for action in legal) / len(legal)
