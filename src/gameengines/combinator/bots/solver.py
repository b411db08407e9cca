"""Exact answers for the short game."""

from __future__ import annotations

import functools
import math
import random
from collections import Counter
from collections.abc import Mapping

import attrs

from gameengines.combinator.actions import Action, after_action, options
from gameengines.combinator.engine import step
from gameengines.combinator.logic.cards import DECKS
from gameengines.combinator.logic.space import Space
from gameengines.combinator.rules import HAND_SIZE, evaluator_of
from gameengines.combinator.sampling import sample_state
from gameengines.combinator.state import State, View, parts_of
from gameengines.core import referee
from gameengines.data.validation import check_type
from gameengines.text.errors import RulesError
from gameengines.text.phrases import Text

MAX_CARDS = 40
MAX_WORK = 2_500_000  # a move that is tried counts 1, and an evaluation its card places
_POSITION, _EVALUATION, _STEP = 4, 10, 12  # what these count besides
_GUESSES = 12
_MAX_SHARED = 2**18

_Position = tuple[Space, int, str, str, int]


@attrs.frozen
class Solution:
    """A position under best play. Each margin is player 0's final score minus player 1's.

    Attributes:
        margin: Of the position.
        best: The actions that keep it.
        values: The margin after each legal action.
    """

    margin: int
    best: tuple[Action, ...]
    values: Mapping[Action, int] = attrs.field(hash=False)


def solve(state: State) -> Solution:
    """Solve a short game, with both hands open. A draw by divergence has the margin 0.

    Raises:
        RulesError: ``not_solvable``, for a long game or a position that would take too much work.

    Example:
        >>> from gameengines import combinator
        >>> combinator.solve(combinator.from_position(("CSKTI", "KKTCI"), "IKTII")).margin
        -17
    """
    check_type("state", state, State)
    board = state.board
    if board.rules.mode != "short":
        raise RulesError(
            "not_solvable", Text("Only the short game can be solved.", "解けるのはショートだけです。")
        )
    if sum(board.hand_sizes) + len(board.queue) > MAX_CARDS:
        raise _too_large()
    if board.outcome:
        return Solution(_final_margin(state), (), {})
    solver = Solver(state)
    try:
        values = solver.values()
    except DivergenceError:
        values = solver.values_by_minimax()
    margin = (min if board.ply % 2 else max)(values.values())
    return Solution(margin, tuple(action for action, value in values.items() if value == margin), values)


def perfect(view: View, rng: random.Random) -> Action:
    """A bot that plays the short game without fault, wherever the other hand can be deduced.

    With a deck of more than fifteen cards it cannot, and the bot plays what does best over several guesses.
    """
    legal, totals = referee.choices(view), Counter[Action]()
    guesses = 1 if knows_both_hands(view) else _GUESSES
    for _ in range(guesses):
        totals.update(solve(sample_state(view, seed=rng.getrandbits(64))).values)
    return (min if view.ply % 2 else max)(legal, key=totals.__getitem__)


def knows_both_hands(view: View) -> bool:
    """Whether the player to move can deduce the other hand, since it has all the cards not yet seen."""
    return len(view.unseen) == view.hand_sizes[1 - view.ply % 2]


def exact_values(view: View) -> dict[Action, float] | None:
    """The mover's result after each action under best play, the best first: 1 for a win and ½ for a draw.

    It is None unless the game can be solved from what the mover knows.
    """
    referee.choices(view)
    try:
        margins = solve(sample_state(view, seed=0)).values if knows_both_hands(view) else {}
    except RulesError:
        return None
    leads = {action: -margin if view.ply % 2 else margin for action, margin in margins.items()}
    ranked = sorted(leads, key=leads.__getitem__, reverse=True)
    return {action: 0.5 if leads[action] == 0 else float(leads[action] > 0) for action in ranked} or None


class DivergenceError(Exception):
    """A divergence wipes out the points so far, so gains no longer add up turn by turn."""


class Solver:
    """One search, and the work that it has done.

    Ordinary games share their answers, which makes a census of all deals quick, and are known to be small.
    Any other starts afresh, so that whether it passes the limit does not depend on what was solved before.
    """

    def __init__(self, state: State) -> None:
        self.state, rules = state, state.board.rules
        self.evaluator, deck = evaluator_of(rules), _ordinary_deck(state)
        self.is_ordinary = deck is not None
        self.work_left = math.inf if deck else MAX_WORK
        self.known: dict[_Position, int] = _shared_answers(deck) if deck else {}
        if len(self.known) > _MAX_SHARED:
            self.known.clear()
        self.moves: dict[tuple[Space, str], tuple[int, Space]] = {}

    def spend(self, work: int) -> None:
        self.work_left -= work
        if self.work_left < 0:
            raise _too_large()

    def move(self, space: Space, card: str) -> tuple[int, Space]:
        """The points that moving a card into the space captures, and the space that it leaves."""
        self.work_left -= 1
        if (move := self.moves.get((space, card))) is None:
            result = self.evaluator.evaluate(space, card)
            self.spend(_EVALUATION + result.work)
            if result.diverged:
                raise DivergenceError
            move = self.moves[space, card] = result.points, result.space
        return move

    def values(self, *, depth: int = MAX_CARDS, later_reversals: bool = True) -> dict[Action, int]:
        """The margin after each legal action, looking at so many further cards from the hands."""
        board, (_, hands, legal) = self.state.board, parts_of(self.state)
        mover, reversals = board.ply % 2, board.rules.reversals

        def gain(
            action: Action, space: Space, queue: str, hands: tuple[str, str], may: tuple[bool, bool]
        ) -> int:
            """The mover's net gain from now on. The pairs have the mover first."""
            space, queue = after_action(space, queue, action)
            hand = hands[0].replace(str(action.target), "", 1) if action.kind == "play" else hands[0]
            points, space = self.move(space, queue[:1])
            may = may[1], may[0] and action.kind != "reverse"
            return points - best(space, queue[1:], (hands[1], hand), may)

        @functools.cache
        def best(space: Space, queue: str, hands: tuple[str, str], may: tuple[bool, bool]) -> int:
            self.spend(2 * _POSITION)
            if not (queue or any(hands)):
                return 0
            if later_reversals and any(may):
                choices = options(hands[0], may[0], reversals)
                return max([gain(action, space, queue, hands, may) for action in choices])
            net = 0
            for turn, card in enumerate(queue):
                points, space = self.move(space, card)
                net += -points if turn % 2 else points
            return net + self.best_behind_queue(space, len(queue), *hands, depth)

        hands, may = (
            (hands[mover], hands[1 - mover]),
            (board.may_reverse[mover], board.may_reverse[1 - mover]),
        )
        lead, sign = board.scores[0] - board.scores[1], -1 if mover else 1
        return {action: lead + sign * gain(action, board.space, board.queue, hands, may) for action in legal}

    def best_behind_queue(self, space: Space, waiting: int, mine: str, theirs: str, depth: int) -> int:
        """The mover's best net gain from the hands alone, once the `waiting` queue has been run into `space`.

        Without reversals nothing can change what the queue will do. So a card counts as soon as it is played,
        for whoever will move it, and all deals that leave the same space share their answers.
        """
        if not (depth := min(depth, len(mine) + len(theirs))):
            return 0
        if not mine:
            return -self.best_behind_queue(space, max(waiting - 1, 0), theirs, mine, depth)
        position = space, waiting, mine, theirs, depth
        if (best := self.known.get(position)) is None:
            self.spend(_POSITION)
            gains = []
            for card in dict.fromkeys(mine):
                points, after = self.move(space, card)
                reply = self.best_behind_queue(after, waiting, theirs, mine.replace(card, "", 1), depth - 1)
                gains.append((-points if waiting % 2 else points) - reply)
            best = self.known[position] = max(gains)
        return best

    def values_by_minimax(self) -> dict[Action, int]:
        def after(state: State, action: Action) -> int:
            later = step(state, action)
            self.spend(_STEP + later.board.work - state.board.work)
            return margin(later)

        @functools.cache
        def margin(state: State) -> int:
            board, legal = state.board, parts_of(state)[2]
            if not legal:
                return _final_margin(state)
            return (min if board.ply % 2 else max)([after(state, action) for action in legal])

        return {action: after(self.state, action) for action in parts_of(self.state)[2]}


def _ordinary_deck(state: State) -> str | None:
    """The name of the deck, if it is one of ours and the position is no larger than a deal of it."""
    board, hands = state.board, parts_of(state)[1]
    cards = Counter([*board.space.cards, *board.queue, *hands[0], *hands[1]])
    deck = board.rules.deck
    if max(board.hand_sizes) > HAND_SIZE or any(cards[card.name] > card.copies for card in deck):
        return None
    return next((name for name, ours in DECKS.items() if ours == deck), None)


@functools.cache
def _shared_answers(deck: str) -> dict[_Position, int]:
    return {}


def _final_margin(state: State) -> int:
    board = state.board
    return 0 if board.outcome and board.outcome.reason == "divergence" else board.scores[0] - board.scores[1]


def _too_large() -> RulesError:
    text = Text(
        "This position is too large to solve. Try it with fewer cards.",
        "この局面は大きすぎて解けません。カードを減らしてください。",
    )
    return RulesError("not_solvable", text)
