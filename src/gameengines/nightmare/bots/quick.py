"""A bot that tries its few best hunches on a scratch copy, and the evaluation that search borrows from it."""

from __future__ import annotations

import functools
import math
import random
from collections.abc import Callable
from typing import TypeVar

from gameengines.core.referee import choices
from gameengines.nightmare import ops
from gameengines.nightmare.actions import ALLOW, PASS, RUN, Action
from gameengines.nightmare.bots.hunches import Hunches
from gameengines.nightmare.bots.profiles import built_in, profiles_of
from gameengines.nightmare.bots.survey import Survey, strengths
from gameengines.nightmare.machine import flow
from gameengines.nightmare.machine.board import Board
from gameengines.nightmare.machine.scratch import Scratch
from gameengines.nightmare.state import View

# These limits are our estimates. They trade strength for speed, and were not fitted.
_WIDTH = 3  # how many hunches are tried at a choice
_BLIND_WIDTH = 40  # where the operation is a user's own, so that hunches say little
_PLAYERS_WIDTH = 5  # every other player, and as many targets of a jump
_MAX_PICKS = 3  # how far a try follows an activation
_WORK = 600  # for one decision, counted as the game's own work is
_PATIENCE = 30  # arrivals without a change of points, after which any change begins to look good
_WEARY_ARRIVALS = 90
_WEARY_PLIES = 200  # for each player
_GLANCE = 4  # how many options a weary player looks at
_USUAL_SIZE = 60  # cards and bits; six players start with 39
_TRIFLE = 0.5  # the worth below which a weary player leaves a card alone
# The game has little chance in it, so the games that a search imagines pass the same boards again and again.
_CACHED_BOARDS = 2048
_LARGEST_CACHED = 60  # cards in the ring; only invented decks make more

T = TypeVar("T")


def _cached_if_small(function: Callable[[Board], T]) -> Callable[[Board], T]:
    cached = functools.lru_cache(maxsize=_CACHED_BOARDS)(function)
    return lambda board: (cached if len(board.ring) <= _LARGEST_CACHED else function)(board)


def quick(view: View, rng: random.Random) -> Action:
    """Play by rules of thumb, judging cards by what their operations do."""
    legal, board = choices(view), view.board
    if board.claiming or board.question in ("run", "skip") or not _is_weary(board):
        return _best_choice(board)
    thought, some = _Thought(board), rng.sample(legal, min(len(legal), _GLANCE))
    return Hunches(thought.table(board), thought.profiles).ranked(some)[0]


def _is_weary(board: Board) -> bool:
    """Equal players can undo each other's moves for ever. Carelessness ends that, and costs less."""
    return board.arrivals > _WEARY_ARRIVALS or board.ply > _WEARY_PLIES * len(board.players)


@_cached_if_small
def _best_choice(board: Board) -> Action:
    me, thought = board.to_move, _Thought(board)
    assert me is not None
    if board.claiming:
        return Hunches(thought.table(board), thought.profiles).ranked(board.legal)[0]
    if board.question == "run":
        return RUN if thought.should_run(me) else PASS
    options = board.legal if board.question == "skip" else thought.shortlist(thought.table(board), _WIDTH)
    return max(options, key=lambda pick: thought.best(board, pick, me, 2))


def evaluate(view: View) -> tuple[float, ...]:
    """Each player's chance of winning."""
    return _chances(view.board)


@_cached_if_small
def _chances(board: Board) -> tuple[float, ...]:
    thought = _Thought(board)
    table = thought.table(board)
    while table.claiming:
        flow.answer(table, Hunches(table, thought.profiles).ranked(table.legal)[0])
    found = strengths(thought.follow(table), thought.profiles)
    top = max(found)
    weights = [math.exp(strength - top) for strength in found]
    total = sum(weights)
    return tuple([weight / total for weight in weights])


def cost(view: View) -> float:
    """How many times as much as usual an imagined game costs a search here.

    It grows with the ring squared.
    """
    size = sum([1 + len(card.bits) for card in view.board.ring]) + sum(view.board.spare_bits)
    return max(size / _USUAL_SIZE, 1) ** 2


def _log_odds(found: list[float], me: int) -> float:
    own = found.pop(me)
    top = max(found)
    return own - top - math.log(sum([math.exp(strength - top) for strength in found]))


class _Thought:
    """The look-ahead for one decision: it tries answers on copies of the board."""

    def __init__(self, board: Board) -> None:
        self.profiles = profiles_of(board.rules)
        self.work_left = _WORK
        self.start = board

    def table(self, board: Board) -> Scratch:
        """A copy of the board, over a deck of middling cards in place of the secret one."""
        table = Scratch(board, (self.profiles.typical.name,) * len(board.undrawn), None)
        table.undrawn, table.work_left = table.deck, self.work_left
        return table

    def should_run(self, me: int) -> bool:
        board, host = self.start, self.start.ring[0]
        text = self.profiles[host.card.name, host.numbers]
        if not text.risks:
            return text.worth > 0
        if _is_weary(board):
            survey = Survey(self.table(board), self.profiles)
            run = survey.runs[0]
            if not (run.gain or run.far or run.near or run.once or run.removes):
                return survey.stake(0, me) > _TRIFLE
        bar = self.best(board, PASS, me, 1) + 1e-9
        return self.best(board, RUN, me, _WIDTH, enough=bar) > bar

    def shortlist(self, table: Scratch, width: int) -> list[Action]:
        operation = table.tasks[-1].operation
        if width > 1 and not built_in(operation):
            width = _BLIND_WIDTH
        elif width > 1 and (table.question == "player" or isinstance(operation, ops.Jump)):
            width = _PLAYERS_WIDTH
        if len(table.legal) <= width:
            return list(table.legal)
        return Hunches(table, self.profiles).ranked(table.legal)[:width]

    def best(self, board: Board, pick: Action, me: int, width: int, enough: float = math.inf) -> float:
        """Our chance of winning, as log odds, after a pick and the best of its follow-ups.

        It stops at the first result that is good `enough`.
        """
        if self.work_left <= 0:
            return -math.inf
        table = self.table(board)
        flow.answer(table, pick)
        while table.question == "skip":
            flow.answer(table, ALLOW)
        if width == 1 or not (table.active and table.to_move == me):
            odds = _log_odds(strengths(self.follow(table), self.profiles), me) + self.relief(table)
            self.work_left = table.work_left - sum([1 + len(card.bits) for card in table.ring])
            return odds
        self.work_left = table.work_left
        board, best = table.freeze(), -math.inf
        for option in self.shortlist(table, width):
            best = max(best, self.best(board, option, me, 1))
            if best > enough:
                break
        return best

    def relief(self, table: Scratch) -> float:
        """A bonus for changing the points or drawing a card, which grows as a stalemate nears."""
        waited = self.start.arrivals - _PATIENCE
        if waited > 0 and (table.points != self.start.points or table.next_serial != self.start.next_serial):
            return waited / _PATIENCE / 4
        return 0.0

    def follow(self, table: Scratch) -> Scratch:
        """Finish the activation by taking the top hunch at each question."""
        for _ in range(_MAX_PICKS):
            if not (table.active and table.legal):
                break
            flow.answer(table, Hunches(table, self.profiles).ranked(table.legal)[0])
        return table
