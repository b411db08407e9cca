"""Playing many games, in batches that any executor can take."""

from __future__ import annotations

import functools
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future
from typing import Any

import attrs

from gameengines.arena.results import Results
from gameengines.core.contract import A, Bot, GameState, V
from gameengines.core.errors import PlanLimitError
from gameengines.core.playing import play_on
from gameengines.core.record import Record, length_of
from gameengines.core.stream import derive
from gameengines.core.validation import check_whole, refuse

_BATCHES = 128  # at least, if there are that many games: enough to share out evenly and to show progress
_MAX_BATCH = 250
_IN_FLIGHT = 256


@attrs.define
class _Tally:
    games: int = 0
    wins: Counter[int | None] = attrs.Factory(Counter)
    seats: Counter[int | None] = attrs.Factory(Counter)
    forfeits: Counter[int] = attrs.Factory(Counter)
    reasons: Counter[str] = attrs.Factory(Counter)
    lengths: Counter[int] = attrs.Factory(Counter)
    records: list[Record[Any]] = attrs.Factory(list)

    def add(self, other: _Tally) -> None:
        self.games += other.games
        self.wins += other.wins
        self.seats += other.seats
        self.forfeits += other.forfeits
        self.reasons += other.reasons
        self.lengths += other.lengths
        self.records += other.records


def run(
    start: Callable[..., GameState[Any, V, A, Any]],
    bots: Sequence[Bot[V, A]],
    *,
    games: int,
    seed: int | None,
    rotate: bool = True,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
    keep_records: bool = False,
) -> Results:
    """Play so many `games`, each from ``start(seed=...)``, and total them.

    With `rotate`, bot b sits at seat ``(b + g) % len(bots)`` in game g. A game depends only on `seed` and its
    number, so any `executor` gives the same results; one with processes must be able to pickle `start` and
    the bots. `progress` is called with the games done and their total. A plan that passes its limits resigns.
    """
    check_whole("games", games, 1, 10**12)
    if not bots or not all(map(callable, bots)):
        raise refuse("bots", "a bot for every seat", bots)
    work = functools.partial(_play_batch, start, tuple(bots), derive(seed, "arena"), rotate, keep_records)
    size = min(max(games // _BATCHES, 1), _MAX_BATCH)
    batches = (range(first, min(first + size, games)) for first in range(0, games, size))
    total = _Tally()
    for tally in map(work, batches) if executor is None else _in_order(executor, work, batches):
        total.add(tally)
        if progress is not None:
            progress(total.games, games)
    seats = range(len(bots))
    return Results(
        games=games,
        wins=tuple(total.wins[bot] for bot in seats),
        wins_by_seat=tuple(total.seats[seat] for seat in seats),
        draws=total.wins[None],
        forfeits=tuple(total.forfeits[bot] for bot in seats),
        reasons=dict(sorted(total.reasons.items())),
        lengths=dict(sorted(total.lengths.items())),
        records=tuple(total.records),
    )


def _in_order(
    executor: Executor, work: Callable[[range], _Tally], batches: Iterator[range]
) -> Iterator[_Tally]:
    """`Executor.map`, but without submitting everything at once."""
    pending: deque[Future[_Tally]] = deque()
    try:
        for batch in batches:
            pending.append(executor.submit(work, batch))
            if len(pending) == _IN_FLIGHT:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def _forfeit(seats: list[int], seat: int, error: Exception) -> bool:
    seats.append(seat)
    return isinstance(error, PlanLimitError)


def _play_batch(
    start: Callable[..., Any],
    bots: tuple[Bot[Any, Any], ...],
    seed: int,
    rotate: bool,
    keep: bool,
    numbers: range,
) -> _Tally:
    tally = _Tally(len(numbers))
    for number in numbers:
        seated = [(seat - number * rotate) % len(bots) for seat in range(len(bots))]
        forfeits: list[int] = []
        opening = Record(start(seed=derive(seed, "deal", number)))
        record = play_on(
            opening,
            [bots[bot] for bot in seated],
            derive(seed, "play", number),
            forfeits=functools.partial(_forfeit, forfeits),
        )
        assert record.outcome is not None
        winner = record.outcome.winner
        tally.wins[None if winner is None else seated[winner]] += 1
        tally.seats[winner] += 1
        tally.forfeits.update(seated[seat] for seat in forfeits)
        tally.reasons[record.outcome.reason] += 1
        tally.lengths[length_of(record)] += 1
        if keep:
            tally.records.append(record)
    return tally
