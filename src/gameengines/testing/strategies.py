"""Hypothesis strategies, for properties of your own."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, cast

from gameengines.bots import uniform
from gameengines.core.playing import play_on
from gameengines.core.record import Record
from gameengines.core.state import AnyState
from gameengines.data.extras import require

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy
else:
    SearchStrategy = list  # any generic class lets the annotations be read without loading Hypothesis

StateT = TypeVar("StateT", bound=AnyState)
_MOST_DRAWN = 200  # actions


def records(start: Callable[..., StateT], *, finished: bool = False) -> SearchStrategy[Record[StateT]]:
    """A Hypothesis strategy for games from ``start(seed=...)``: cut at any ply, or `finished`.

    Each action is drawn, so a failure shrinks to a short game. Up to 200 are; to be `finished`, a longer game
    then goes on with random ones.
    """
    strategies = require("hypothesis.strategies", "test")

    def build(draw: Callable[[Any], Any]) -> Record[StateT]:
        record = Record(start(seed=(seed := draw(strategies.integers(0, 2**32)))))
        plies = _MOST_DRAWN if finished else draw(strategies.integers(0, _MOST_DRAWN))
        while record.outcome is None and record.ply < plies:
            record = record.then(draw(strategies.sampled_from(record.legal_actions)))
        rest = play_on(record, [uniform] * record.rules.players, seed) if finished else record
        return cast("Record[StateT]", rest)

    strategy: SearchStrategy[Record[StateT]] = strategies.composite(build)()
    return strategy


def states(start: Callable[..., StateT]) -> SearchStrategy[StateT]:
    """A Hypothesis strategy for the states of those `records`."""
    return records(start).map(lambda record: record.state)
