"""Leagues: everyone against everyone."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

import attrs

from gameengines.arena.results import DRAWS, INTERVAL, WINS, Results, rate_cells
from gameengines.data.validation import check_type
from gameengines.text.display import Shown, columns
from gameengines.text.errors import RulesError
from gameengines.text.names import told_apart
from gameengines.text.phrases import Text

T = TypeVar("T")
Pairs = Mapping[tuple[str, str], Results]
SHARE = Text("share", "得点率")
HEADINGS = (Text("points", "勝ち点"), WINS, DRAWS, Text("losses", "負け"), Text("forfeits", "うち反則"))


@attrs.frozen
class Standing:
    """One entrant's line in a league or a bracket. The figures count games.

    Attributes:
        name: The entrant.
        rank: Its place, from 1. Entrants that nothing separates share one.
        wins: Worth a point each.
        draws: Worth half a point each.
        losses: Forfeits included.
        forfeits: The games that it lost by failing, as a plan does that passes its limits.
    """

    name: str
    rank: int
    wins: int
    draws: int
    losses: int
    forfeits: int

    json_fields = ("name", "rank", "points", "wins", "draws", "losses", "forfeits")

    @property
    def points(self) -> float:
        """Its wins, and half of its draws."""
        return self.wins + self.draws / 2

    @property
    def games(self) -> int:
        """How many it played."""
        return self.wins + self.draws + self.losses


@attrs.frozen
class Standings(Shown):
    """A league. ``str()`` gives a table, and `~gameengines.to_json` the `standings` and the `matches`.

    Attributes:
        pairs: The results of each pair of names, in which the first is bot 0.
    """

    pairs: Mapping[tuple[str, str], Results]

    json_fields = ("standings", "matches")

    @property
    def standings(self) -> tuple[Standing, ...]:
        """The entrants by points. Ties go by points among the tied, then most wins, then fewest forfeits."""
        lines = totals(self.pairs.items())
        among_tied = totals(
            ((a, b), results) for (a, b), results in self.pairs.items() if lines[a].points == lines[b].points
        )
        direct = {name: line.points for name, line in among_tied.items()}
        return ranked(lines, lambda line: (line.points, direct.get(line.name, 0), line.wins, -line.forfeits))

    @property
    def matches(self) -> tuple[dict[str, Any], ...]:
        """`pairs` as a list, each with its ``names`` and ``results``."""
        return tuple({"names": names, "results": results} for names, results in self.pairs.items())

    def __str__(self) -> str:
        return self.table()

    def table(self, lang: str = "en", names: Mapping[str, str | Text] | None = None) -> str:
        """The ranking, with each entrant's share of the points: in all, and against each row.

        Entrants are shown by their `names`, if those are given.
        """
        lines = self.standings
        head, *rows = standing_rows(lines, shown_names(lines, names, lang), lang)
        head += [SHARE[lang], INTERVAL[lang], *(str(row + 1) for row in range(len(lines)))]
        for row, line in zip(rows, lines, strict=True):
            row += rate_cells(line.points, line.games)
            for other in lines:
                met = against(self.pairs, line.name, other.name)
                row.append(f"{met.points / met.games:.0%}" if met else "-")
        return columns([head, *rows])


def round_robin(entrants: Mapping[str, T], contest: Callable[[T, T], Results]) -> Standings:
    """Play a league.

    Args:
        entrants: By name. They may be bots, characters or anything else.
        contest: Plays one pair, with the first as bot 0.

    Example:
        >>> from gameengines import arena, bots, combinator
        >>> league = arena.round_robin(
        ...     {"first": bots.first, "perfect": combinator.perfect},
        ...     lambda a, b: arena.run(combinator.new_game, [a, b], games=10, seed=1),
        ... )
        >>> league.standings[0].name
        'perfect'
    """
    check_field(entrants)
    return Standings(
        {(a, b): contest(entrants[a], entrants[b]) for a, b in itertools.combinations(entrants, 2)}
    )


def check_field(entrants: Mapping[str, object]) -> None:
    check_type("entrants", entrants, Mapping)
    if len(entrants) < 2:
        raise RulesError("bad_value", Text("At least two entrants are needed.", "参加者が2人以上必要です。"))


def totals(matches: Iterable[tuple[Sequence[str], Results]]) -> dict[str, Standing]:
    """Each entrant's figures, not yet ranked."""
    lines: dict[str, Standing] = {}
    for names, results in matches:
        for name, wins, forfeits in zip(names, results.wins, results.forfeits, strict=True):
            line = lines.get(name) or Standing(name, 0, 0, 0, 0, 0)
            lines[name] = attrs.evolve(
                line,
                wins=line.wins + wins,
                draws=line.draws + results.draws,
                losses=line.losses + results.games - results.draws - wins,
                forfeits=line.forfeits + forfeits,
            )
    return lines


def against(pairs: Pairs, name: str, other: str) -> Standing | None:
    """One entrant's figures against another; None if they did not meet."""
    return totals((pair, pairs[pair]) for pair in [(name, other), (other, name)] if pair in pairs).get(name)


def ranked(lines: Mapping[str, Standing], merit: Callable[[Standing], Any]) -> tuple[Standing, ...]:
    order = sorted(lines.values(), key=merit, reverse=True)
    merits = [merit(line) for line in order]
    return tuple(attrs.evolve(line, rank=merits.index(merit(line)) + 1) for line in order)


def shown_names(
    lines: Sequence[Standing], names: Mapping[str, str | Text] | None, lang: str
) -> dict[str, str]:
    keys = [line.name for line in lines]
    return dict(zip(keys, told_apart([(names or {}).get(key, key) for key in keys], lang), strict=True))


def standing_rows(lines: Sequence[Standing], shown: Mapping[str, str], lang: str) -> list[list[str]]:
    """A heading, and a row for each line."""
    rows = [["", "", *(heading[lang] for heading in HEADINGS)]]
    for line in lines:
        figures = line.points, line.wins, line.draws, line.losses, line.forfeits
        rows.append([str(line.rank), shown[line.name], *(f"{figure:.15g}" for figure in figures)])
    return rows
