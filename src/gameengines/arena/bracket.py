"""Knock-outs: the winner goes on."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

import attrs

from gameengines.arena.results import Results
from gameengines.arena.standings import Standing, check_field, ranked, shown_names, standing_rows, totals
from gameengines.text.display import Shown, columns
from gameengines.text.phrases import Text

T = TypeVar("T")
BYE = Text("bye", "不戦勝")
BY_SEEDING = Text("by seeding", "シード順")
_LAST_ROUNDS = {
    1: Text("Final", "決勝"),
    2: Text("Semi-finals", "準決勝"),
    4: Text("Quarter-finals", "準々決勝"),
}


@attrs.frozen
class Pairing:
    """One place in a round of a bracket.

    Attributes:
        names: The two who meet, the higher seed first; or one alone, who has a bye. A place that
            nobody has reached has none.
        results: Their games, in which the first is bot 0; None for a bye.
    """

    names: tuple[str, ...]
    results: Results | None = None

    json_fields = ("names", "winner", "results")

    @property
    def winner(self) -> str:
        """Who goes on: the one with more wins, else with fewer forfeits, else the higher seed."""
        return self.names[self.results is not None and lead(self.results) < 0] if self.names else ""


@attrs.frozen
class Bracket(Shown):
    """A knock-out. ``str()`` gives a table, and `~gameengines.to_json` plain data.

    Attributes:
        rounds: Each round's pairings, from the top of the bracket. The winners of neighbours meet next.
    """

    rounds: tuple[tuple[Pairing, ...], ...]

    json_fields = ("champion", "standings", "rounds")

    @property
    def champion(self) -> str | None:
        """The winner of the final; None if that has not been played."""
        return self.rounds[-1][0].winner if len(self.rounds[-1]) == 1 else None

    @property
    def pairs(self) -> dict[tuple[str, str], Results]:
        """The results of each pair that met, as in `Standings`."""
        pairings = (each for pairings in self.rounds for each in pairings)
        return {(each.names[0], each.names[1]): each.results for each in pairings if each.results}

    @property
    def standings(self) -> tuple[Standing, ...]:
        """The entrants by how far they came. Those who went out in the same round share a rank."""
        reached = {
            name: number if name == each.winner else number - 1
            for number, pairings in enumerate(self.rounds, 1)
            for each in pairings
            for name in each.names
        }
        met = [(each.names, each.results) for pairings in self.rounds for each in pairings if each.results]
        lines = {name: Standing(name, 0, 0, 0, 0, 0) for name in reached} | totals(met)
        by_points = dict(sorted(lines.items(), key=lambda entry: -entry[1].points))
        return ranked(by_points, lambda line: reached.get(line.name, 0))

    def __str__(self) -> str:
        return self.table()

    def table(self, lang: str = "en", names: Mapping[str, str | Text] | None = None) -> str:
        """Each round's matches, the winner first, and the ranking. `names` is as in `Standings.table`."""
        lines = self.standings
        shown = shown_names(lines, names, lang)
        rows = []
        for number, pairings in enumerate(self.rounds, 1):
            for place, each in enumerate(each for each in pairings if each.names):
                title = "" if place else round_title(number, len(pairings))[lang]
                if each.results is None:
                    rows.append([title, shown[each.winner], BYE[lang], "", ""])
                    continue
                (loser,) = set(each.names) - {each.winner}
                score = "{} - {}".format(*sorted(each.results.wins, reverse=True))
                note = "" if lead(each.results) else BY_SEEDING[lang]
                rows.append([title, shown[each.winner], score, shown[loser], note])
        return columns(rows) + "\n\n" + columns(standing_rows(lines, shown, lang))


def knockout(entrants: Mapping[str, T], contest: Callable[[T, T], Results]) -> Bracket:
    """Play a knock-out.

    Args:
        entrants: By name, the highest seed first. High seeds get the byes, and meet each other last.
        contest: Plays one pair, with the first as bot 0.

    Example:
        >>> from gameengines import arena, bots, combinator
        >>> arena.knockout(
        ...     {"first": bots.first, "uniform": bots.uniform, "perfect": combinator.perfect},
        ...     lambda a, b: arena.run(combinator.new_game, [a, b], games=10, seed=1),
        ... ).champion
        'perfect'
    """
    check_field(entrants)
    return play_bracket([*entrants], lambda pairs: [contest(entrants[a], entrants[b]) for a, b in pairs])


def play_bracket(
    seeds: Sequence[str],
    play_round: Callable[[list[tuple[str, str]]], Iterable[Results]],
    limit: int | None = None,
) -> Bracket:
    """`knockout`, for a caller who plays a round's matches all at once, and may stop after `limit` rounds."""
    places = seeded_places(len(seeds))
    rounds: list[tuple[Pairing, ...]] = []
    while len(places) > 1 and len(rounds) != limit:
        neighbours = zip(places[::2], places[1::2], strict=True)
        meetings = [tuple(seeds[n] for n in sorted(pair) if n < len(seeds)) for pair in neighbours]
        pairs = [(names[0], names[1]) for names in meetings if len(names) == 2]
        played: dict[tuple[str, ...], Results] = dict(zip(pairs, play_round(pairs), strict=True))
        rounds.append(tuple(Pairing(names, played.get(names)) for names in meetings))
        places = [seeds.index(each.winner) for each in rounds[-1]]
    return Bracket(tuple(rounds))


def seeded_places(entrants: int) -> list[int]:
    """The seed, from 0, at each place of a bracket, arranged so that the top seeds meet last.

    A seed beyond the field is an empty place.
    """
    places = [0]
    while len(places) < entrants:
        places = [place for high in places for place in (high, 2 * len(places) - 1 - high)]
    return places


def lead(results: Results) -> int:
    """Above 0 if bot 0 has done better than bot 1, and 0 if they are level."""
    return results.wins[0] - results.wins[1] or results.forfeits[1] - results.forfeits[0]


def round_title(number: int, pairings: int) -> Text:
    return _LAST_ROUNDS.get(pairings) or Text("Round {n}", "{n}回戦").format(n=number)
