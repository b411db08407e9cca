"""Exact answers for the short game."""

from __future__ import annotations

import functools
import random
from collections import Counter
from collections.abc import Mapping, Sequence

import attrs

from gameengines.combinator.actions import Action, after_action, options
from gameengines.combinator.engine import step
from gameengines.combinator.rules import Rules
from gameengines.combinator.sampling import sample_state
from gameengines.combinator.space import Space, run_queue
from gameengines.combinator.state import State, View
from gameengines.core import referee
from gameengines.core.errors import RulesError

_MAX_CARDS = 40
_GUESSES = 12


@attrs.frozen
class Solution:
    """A position under best play. Each margin is player 0's final score minus player 1's.

    `values` has the margin after each legal action, and `best` the actions that keep `margin`.
    """

    margin: int
    best: tuple[Action, ...]
    values: Mapping[Action, int] = attrs.field(hash=False)


def solve(state: State) -> Solution:
    """Solve a short game, with both hands open. A draw by divergence has the margin 0."""
    board = state._board
    if board.rules.mode != "short":
        raise RulesError("not_solvable", "Only the short game can be solved.")
    if sum(board.hand_sizes) + len(board.queue) > _MAX_CARDS:
        raise RulesError(
            "not_solvable", f"A position with over {_MAX_CARDS} cards to come is too large to solve."
        )
    if board.outcome:
        return Solution(_final_margin(state), (), {})
    try:
        values = _values(state)
    except _DivergenceError:
        values = _values_by_minimax(state)
    margin = (min if board.ply % 2 else max)(values.values())
    return Solution(margin, tuple(action for action, value in values.items() if value == margin), values)


def perfect(view: View, rng: random.Random) -> Action:
    """A bot that plays the short game without fault, wherever the other hand can be deduced.

    With a deck of more than fifteen cards it cannot, and the bot plays what does best over several guesses.
    """
    legal, totals = referee.choices(view), Counter[Action]()
    guesses = 1 if len(view.unseen) == view.hand_sizes[1 - view.ply % 2] else _GUESSES
    for _ in range(guesses):
        totals.update(solve(sample_state(view, seed=rng.getrandbits(64))).values)
    return (min if view.ply % 2 else max)(legal, key=totals.__getitem__)


class _DivergenceError(Exception):
    """A divergence wipes out the points so far, so gains no longer add up turn by turn."""


def _run_queue(rules: Rules, space: Space, queue: Sequence[str]) -> tuple[int, Space]:
    if (result := run_queue(rules, space, queue)) is None:
        raise _DivergenceError
    return result


def _values(state: State) -> dict[Action, int]:
    board, rules, mover = state._board, state._board.rules, state._board.ply % 2

    def gain(action: Action, space: Space, queue: str, hands: tuple[str, str], may: tuple[bool, bool]) -> int:
        """The mover's net gain from now on. The pairs have the mover first."""
        space, queue = after_action(space, queue, action)
        hand = hands[0].replace(str(action.target), "", 1) if action.kind == "play" else hands[0]
        points, space = _run_queue(rules, space, [queue[:1]])
        may = may[1], may[0] and action.kind != "reverse"
        return points - best(space, queue[1:], (hands[1], hand), may)

    @functools.cache
    def best(space: Space, queue: str, hands: tuple[str, str], may: tuple[bool, bool]) -> int:
        if not (queue or any(hands)):
            return 0
        if any(may):
            return max(
                [
                    gain(action, space, queue, hands, may)
                    for action in options(hands[0], may[0], rules.reversals)
                ]
            )
        net, space = _run_queue(rules, space, queue)
        return net + _best_behind_queue(rules, space, len(queue), *hands)

    hands = state._hands[mover], state._hands[1 - mover]
    may = board.may_reverse[mover], board.may_reverse[1 - mover]
    lead, sign = board.scores[0] - board.scores[1], -1 if mover else 1
    return {
        action: lead + sign * gain(action, board.space, board.queue, hands, may) for action in state._legal
    }


@functools.lru_cache(maxsize=2**18)
def _best_behind_queue(rules: Rules, space: Space, waiting: int, mine: str, theirs: str) -> int:
    """The mover's best net gain from the hands alone, once the `waiting` queue has been run into `space`.

    Without reversals nothing can change what the queue will do. So a card counts as soon as it is played,
    for whoever will move it, and all deals that leave the same space share their answers.
    """
    if not mine:
        return -_best_behind_queue(rules, space, max(waiting - 1, 0), theirs, mine) if theirs else 0
    gains = []
    for card in dict.fromkeys(mine):
        points, after = _run_queue(rules, space, card)
        reply = _best_behind_queue(rules, after, waiting, theirs, mine.replace(card, "", 1))
        gains.append((-points if waiting % 2 else points) - reply)
    return max(gains)


def _values_by_minimax(state: State) -> dict[Action, int]:
    @functools.cache
    def margin(state: State) -> int:
        if not state._legal:
            return _final_margin(state)
        return (min if state._board.ply % 2 else max)(
            [margin(step(state, action)) for action in state._legal]
        )

    return {action: margin(step(state, action)) for action in state._legal}


def _final_margin(state: State) -> int:
    board = state._board
    return 0 if board.outcome and board.outcome.reason == "divergence" else board.scores[0] - board.scores[1]
