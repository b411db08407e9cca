"""Everyone against everyone."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Mapping
from typing import TypeVar

import attrs

from gameengines.arena.results import Results, rate_cells, rate_headings
from gameengines.core.display import columns
from gameengines.core.errors import RulesError

T = TypeVar("T")


@attrs.frozen
class Standings:
    """A round robin. `pairs` has the `Results` of each pair of names. ``str()`` gives a table."""

    pairs: Mapping[tuple[str, str], Results]

    @property
    def wins(self) -> dict[str, int]:
        """Each entrant's wins, the most first."""
        totals: dict[str, int] = {}
        for pair, results in self.pairs.items():
            for name, wins in zip(pair, results.wins, strict=True):
                totals[name] = totals.get(name, 0) + wins
        return dict(sorted(totals.items(), key=lambda entry: -entry[1]))

    def __str__(self) -> str:
        return self.table()

    def table(self, lang: str = "en") -> str:
        """The ranking, with the share of games that each entrant won against each numbered other."""
        wins = self.wins
        rows = [["", "", *rate_headings(lang), *(str(rank) for rank in range(1, len(wins) + 1))]]
        for rank, name in enumerate(wins, 1):
            games = sum(results.games for pair, results in self.pairs.items() if name in pair)
            shares = ["-" if other == name else f"{self._share(name, other):.0%}" for other in wins]
            rows.append([str(rank), name, *rate_cells(wins[name], games), *shares])
        return columns(rows)

    def _share(self, name: str, other: str) -> float:
        pair = (name, other) if (name, other) in self.pairs else (other, name)
        return self.pairs[pair].wins[pair.index(name)] / self.pairs[pair].games


def round_robin(entrants: Mapping[str, T], contest: Callable[[T, T], Results]) -> Standings:
    """Call `contest` for each pair of entrants, which may be bots, characters or anything else."""
    if len(entrants) < 2:
        raise RulesError("bad_value", "A round robin needs at least two entrants.")
    return Standings(
        {(a, b): contest(entrants[a], entrants[b]) for a, b in itertools.combinations(entrants, 2)}
    )
