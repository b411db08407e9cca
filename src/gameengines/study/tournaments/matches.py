"""The games between two entries of a tournament."""

from __future__ import annotations

import functools
from typing import Any, NamedTuple

import attrs

from gameengines.arena.bracket import lead
from gameengines.arena.results import Results, Tally
from gameengines.arena.running import play_out
from gameengines.core.record import Record
from gameengines.core.stream import derive
from gameengines.core.variant import Variant
from gameengines.study.tournaments.entries import Entry

MAX_EXTRA_GAMES = 10  # to decide a level match of a knock-out


class Played(NamedTuple):
    record: Record[Any]
    order: list[int]  # which of the two entries has each seat
    forfeited: list[int]  # a seat of each entry that lost by failing


@attrs.frozen
class Match:
    """Two entries play each deal twice, changing seats. At a larger table they take every other seat.

    Its games depend on the seed and the two names alone, so other entries change nothing about them.
    """

    variant: Variant
    players: int
    seed: int
    entries: tuple[Entry, Entry]

    @functools.cached_property
    def _seatings(self) -> list[tuple[list[int], Variant]]:
        orders = [[(first + seat) % 2 for seat in range(self.players)] for first in (0, 1)]
        return [(order, self.variant.between([self.entries[n].entrant for n in order])) for order in orders]

    def game(self, number: int) -> Played:
        key = derive(self.seed, "match", *(entry.name for entry in self.entries))
        order, variant = self._seatings[(key + number) % 2]  # the key is the toss of a coin
        start = variant.new_game(seed=derive(key, "deal", number // 2))
        bots = [entry.entrant.bot for entry in self.entries]
        record, faults = play_out(start, bots, order, derive(key, "play", number), which="", lenient=True)
        assert record.outcome is not None
        winner = record.outcome.winner
        failed = {order[seat]: seat for seat in faults if winner is not None and order[seat] != order[winner]}
        return Played(record, order, [*failed.values()])

    def results(self, games: int, *, decisive: bool) -> Results:
        """With `decisive`, a level match goes on, two games at a time."""
        tally = Tally()
        for limit in range(games, games + MAX_EXTRA_GAMES + 1, 2):
            while tally.games < limit:
                tally.count(*self.game(tally.games))
            results = tally.results(2, self.players, rotated=True)
            if not decisive or lead(results):
                break
        return results
