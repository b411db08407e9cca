"""Matches of which only the outcome is wanted: no record, no frozen states, and no turn played twice."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Sequence
from typing import Any, NamedTuple

import cachetools

from gameengines.celestial.match.board import Board
from gameengines.celestial.opening import scratch_of
from gameengines.celestial.rules.revisions import LATEST
from gameengines.celestial.simulation.draws import Luck, TooCostly
from gameengines.celestial.simulation.turns import Turns, cost_of, turns_between
from gameengines.celestial.state import State, View, dice_of
from gameengines.core.outcome import Outcome
from gameengines.plan.plan import Plan, program_of, weight_of
from gameengines.plan.running.deciding import Seat
from gameengines.text.errors import PlanLimitError

MAX_CACHED_BYTES = 40_000_000  # for all pairs together
_LEAST_ROOM = 20_000


class _Cached(NamedTuple):
    opening: Board
    turns: Turns | None
    room: int  # the bytes that the graph may grow to, before it is weighed again
    size: int  # with the plans


_cache: cachetools.LRUCache[Any, _Cached] = cachetools.LRUCache(MAX_CACHED_BYTES, lambda each: each.size)
_lock = threading.Lock()


def simulate(state: State, bots: Sequence[object], seed: int) -> tuple[Outcome, int] | None:
    """`outcome_of`, if both bots are plans. Any other may remember what it is asked, so it needs a record."""
    match bots:
        case [Plan() as one, Plan() as other] if state.board.rules.revision == LATEST:
            return outcome_of(state, one, other, seed)
    return None


def outcome_of(state: State, one: Plan, other: Plan, seed: int) -> tuple[Outcome, int]:
    """The outcome of ``play(state, [one, other], seed=seed)``, and how many actions it takes."""
    if state.board.ply == 0:
        with contextlib.suppress(TooCostly, PlanLimitError):
            if found := _from_the_cache(state.board, one, other, Luck(dice_of(state), seed)):
                return found
    return play_in_full(state, one, other, seed)[:2]


def _from_the_cache(opening: Board, one: Plan, other: Plan, luck: Luck) -> tuple[Outcome, int] | None:
    programs = program_of(one), program_of(other)
    key = programs, opening.rules, opening.fighters[0].sheet, opening.fighters[1].sheet  # quick to hash
    with _lock:
        cached = _cache.get(key)
    if cached and cached.opening is not opening and cached.opening != opening:
        cached = None
    turns = cached.turns if cached else turns_between(opening, programs)
    try:
        if turns is None:
            return None
        outcome, plies = turns.walk(turns.start, luck, calls=turns.begin(luck))
        return outcome, plies + 1  # with `begin`
    finally:
        # A graph grows as it is walked, and the cache weighs it only when it is put in.
        grown = turns.size if turns else 0
        if not cached or grown > cached.room:
            room = grown + grown // 8 + _LEAST_ROOM
            size = weight_of(one) + weight_of(other) + room
            with _lock:
                _cache.pop(key, None)
                if size <= MAX_CACHED_BYTES:
                    _cache[key] = _Cached(opening, turns, room, size)


def play_in_full(state: State, one: Plan, other: Plan, seed: int) -> tuple[Outcome, int, int]:
    """The outcome and the number of actions without the cache, and what playing the match cost."""
    board, seats = state.board, (Seat(program_of(one)), Seat(program_of(other)))
    match, luck = scratch_of(state), Luck(dice_of(state), seed, board.ply)
    while (asked := match.to_move) is not None:
        program = seats[asked].program
        if program.ignored(match.question):
            match.play(match.legal[0])
        else:
            stream: Any = luck.stream(asked) if program.may_roll(match.question) else None
            match.play(seats[asked](View(match.board(), asked, match.legal), stream))
    assert match.outcome is not None
    calls = sum([seat.calls + seat.overhead for seat in seats])
    return match.outcome, match.ply - board.ply, cost_of(match.work - board.work, calls)
