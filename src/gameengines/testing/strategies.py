"""Hypothesis strategies, for properties of your own."""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from gameengines.core.contract import GameState
from gameengines.core.record import Record, St
from gameengines.data.extras import require

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy
else:
    SearchStrategy = list  # any generic class lets the annotations be read without loading Hypothesis


def records(
    start: Callable[..., GameState[St, Any, Any, Any]], *, finished: bool = False
) -> SearchStrategy[Record[St]]:
    """A Hypothesis strategy for random games from ``start(seed=...)``: cut at any ply, or `finished`."""
    strategies = require("hypothesis.strategies", "test")

    def build(seed: int, plies: int) -> Record[St]:
        record: Any = Record(start(seed=seed))
        rng = random.Random(seed)
        while record.outcome is None and (finished or (plies := plies - 1) >= 0):
            record = record.then(rng.choice(record.state.game.legal_actions(record.state)))
        return record  # type: ignore[no-any-return]

    strategy: SearchStrategy[Record[St]] = strategies.builds(
        build, strategies.integers(0, 2**32), strategies.integers(0, 0 if finished else 120)
    )
    return strategy


def states(start: Callable[..., GameState[St, Any, Any, Any]]) -> SearchStrategy[St]:
    """A Hypothesis strategy for the states that random play reaches."""
    return records(start).map(lambda record: record.state)
