"""The knock-out: who meets whom, who has a bye, and who goes on. Tournaments are played by it too."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import TypeVar

import attrs

from gameengines.arena.results import Results
from gameengines.arena.standings import Standing, check_field, ranked, shown_names, standing_rows, totals
from gameengines.text.display import Shown, columns
from gameengines.text.errors import RulesError
from gameengines.text.phrases import Text

T = TypeVar("T")
BYE = Text("bye", "不戦勝")
BY_SEEDING = Text("by seeding", "優先順位による")
WITHDREW = Text("withdrew", "棄権")
_LAST_ROUNDS = (Text("Final", "決勝"), Text("Semi-finals", "準決勝"), Text("Quarter-finals", "準々決勝"))
_NOBODY_LEFT = Text("Nobody would be left.", "出場者がいなくなります。")
_NO_PLACE = Text(
    "This round has no empty place for {name}. If the last round had a bye, give that round's number.",
    "この回戦には {name} の入る空きがありません。前の回戦に不戦勝があれば、その回戦を指定してください。",
)


@attrs.frozen
class Pairing:
    """One place in a round of a bracket.

    Attributes:
        names: The two who meet, the higher seed first; or one alone, who has a bye. A place that
            nobody has reached has none.
        results: Their games, in which the first is bot 0; None for a bye.
        is_challenge: Whether the first had the bye, and the second is a loser who challenged for it.
        withdrawn: Those who were drawn here, and left the tournament.
    """

    names: tuple[str, ...]
    results: Results | None = None
    is_challenge: bool = attrs.field(default=False, kw_only=True)
    withdrawn: tuple[str, ...] = attrs.field(default=(), kw_only=True)

    json_fields = ("names", "winner", "results")

    @property
    def winner(self) -> str:
        """Who goes on: the one with more wins, else with fewer forfeits, else the higher seed."""
        return self.names[self.results is not None and lead(self.results) < 0] if self.names else ""

    @property
    def is_drawn_bye(self) -> bool:
        """Whether the draw left the first without an opponent, rather than a withdrawal."""
        return self.is_challenge or (len(self.names) == 1 and not self.withdrawn)


Rounds = Sequence[tuple[Pairing, ...]]
Play = Callable[[Sequence[Pairing]], Iterable[Results]]
"""Plays a round's matches, perhaps all at once, and gives their results in order."""


@attrs.frozen
class Bracket(Shown):
    """A knock-out. ``str()`` gives a table, and `~gameengines.to_json` plain data.

    Attributes:
        rounds: Each round's pairings, from the top of the bracket.
        upcoming: Who meets in the next round; a name alone has a bye. It is empty once there is a champion.
    """

    rounds: tuple[tuple[Pairing, ...], ...]
    upcoming: tuple[tuple[str, ...], ...] = ()

    json_fields = ("champion", "standings", "rounds")

    @property
    def champion(self) -> str | None:
        """The only one who is still in; None while there are several."""
        winners = _winners(self.rounds)
        return winners[0] if len(winners) == 1 else None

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


@attrs.frozen
class Draw:
    """How a knock-out begins, from which each round follows.

    After round 1 the winners of neighbours meet. If their number is odd, the one who has had the fewest
    byes sits out, so nobody gets a second before all have had one.

    Attributes:
        seeds: Everyone, the highest seed first.
        places: Round 1 from the top, with None for an empty place.
        is_fixed: Whether empty places stay where they are instead, whoever gets the byes.
    """

    seeds: tuple[str, ...]
    places: tuple[str | None, ...]
    is_fixed: bool = False

    def next_pairs(self, rounds: Rounds) -> list[tuple[str, ...]]:
        """Who meets after these rounds, from the top of the bracket, with the higher seed first."""
        places: Sequence[str | None] = [each.winner for each in rounds[-1]] if rounds else self.places
        if rounds and not self.is_fixed:
            places = winners = _winners(rounds)
            if len(winners) % 2:
                holder = min(winners, key=lambda name: (*_luck(rounds, name), self.seeds.index(name)))
                places = [*(name for name in winners if name != holder), holder, None]
        neighbours = zip(places[::2], places[1::2], strict=False)
        pairs = [tuple(sorted(filter(None, pair), key=self.seeds.index)) for pair in neighbours]
        return [pair for pair in pairs if pair or self.is_fixed]

    def bracket(self, rounds: Rounds) -> Bracket:
        """These rounds, and who meets next."""
        return Bracket(tuple(rounds), () if len(_winners(rounds)) == 1 else tuple(self.next_pairs(rounds)))

    def play_round(
        self,
        rounds: Rounds,
        play: Play,
        *,
        leaving: Collection[str] = (),
        late: Sequence[str] = (),
        play_losers: Play | None = None,
    ) -> tuple[Pairing, ...]:
        """The round after these.

        Args:
            rounds: Those that are over.
            play: Plays its matches.
            leaving: Who withdraws. Their opponents get byes that nobody may challenge.
            late: Newcomers, who take empty places.
            play_losers: If given, it plays a knock-out of the last round's losers, and the best of them
                challenge the holders of byes.
        """
        pairings = [
            Pairing(
                tuple(name for name in pair if name not in leaving),
                withdrawn=tuple(name for name in pair if name in leaving),
            )
            for pair in self.next_pairs(rounds)
        ]
        pairings = with_late(pairings, late)
        if not any(each.names for each in pairings):
            raise RulesError("bad_value", _NOBODY_LEFT)
        byes = [place for place, each in enumerate(pairings) if each.is_drawn_bye]
        if play_losers and byes and rounds:
            losers = {name for each in rounds[-1] for name in each.names} - {*_winners(rounds), *leaving}
            ranking = sorted(losers, key=self.seeds.index)
            if len(ranking) > 1:
                ranking = [line.name for line in play_bracket(ranking, play_losers).standings]
            for place, loser in zip(byes, ranking, strict=False):
                pairings[place] = Pairing((pairings[place].winner, loser), is_challenge=True)
        return played(pairings, play)


def _winners(rounds: Rounds) -> list[str]:
    return [each.winner for each in rounds[-1] if each.names] if rounds else []


def _luck(rounds: Rounds, name: str) -> tuple[int, int, int]:
    """An entrant's byes from the draw, its byes from withdrawals, and its returns as a loser."""
    own = [each for pairings in rounds for each in pairings if name in each.names]
    drawn = sum(each.is_drawn_bye and name == each.names[0] for each in own)
    returns = sum(each.is_challenge and name == each.names[1] for each in own)
    return drawn, sum(each.names == (name,) and bool(each.withdrawn) for each in own), returns


def with_late(pairings: Sequence[Pairing], late: Sequence[str]) -> list[Pairing]:
    """The pairings with each late entrant against the holder of a bye. The draw's own byes go first."""
    filled = list(pairings)
    for name in late:
        if not (byes := [place for place, each in enumerate(filled) if len(each.names) == 1]):
            raise RulesError("no_empty_place", _NO_PLACE.format(name=name))
        place = max(reversed(byes), key=lambda place: filled[place].is_drawn_bye)
        filled[place] = attrs.evolve(filled[place], names=(*filled[place].names, name))
    return filled


def played(pairings: Sequence[Pairing], play: Play) -> tuple[Pairing, ...]:
    """The pairings, after playing each match that has no results yet."""
    due = [each for each in pairings if len(each.names) == 2 and each.results is None]
    results = {each.names: own for each, own in zip(due, play(due), strict=True)}
    return tuple(attrs.evolve(each, results=results.get(each.names, each.results)) for each in pairings)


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
    return play_bracket(
        [*entrants], lambda due: [contest(*map(entrants.__getitem__, each.names)) for each in due]
    )


def play_bracket(seeds: Sequence[str], play: Play) -> Bracket:
    """`knockout`, for a caller who plays a round's matches all at once."""
    draw, rounds = Draw(tuple(seeds), tuple(spread(seeds))), list[tuple[Pairing, ...]]()
    while len(_winners(rounds)) != 1:
        rounds.append(draw.play_round(rounds, play))
    return draw.bracket(rounds)


def spread(seeds: Sequence[str]) -> list[str | None]:
    """Places for which all the byes fall in round 1, to the highest seeds, and the top seeds meet last."""
    ranks = [0]
    while len(ranks) < len(seeds):
        ranks = [rank for high in ranks for rank in (high, 2 * len(ranks) - 1 - high)]
    return [seeds[rank] if rank < len(seeds) else None for rank in ranks]


def packed(seeds: Sequence[str]) -> list[str | None]:
    """Places for which all play who can.

    The highest seed of an odd field sits out; the next meets the lowest.
    """
    odd, rest = seeds[: len(seeds) % 2], seeds[len(seeds) % 2 :]
    return padded([*(name for rank in range(len(rest) // 2) for name in (rest[rank], rest[-1 - rank])), *odd])


def padded(places: Sequence[str | None]) -> list[str | None]:
    """The places, and empty ones up to the next power of two."""
    return [*places, *[None] * (2 ** (len(places) - 1).bit_length() - len(places))]


def lead(results: Results) -> int:
    """Above 0 if bot 0 has done better than bot 1, and 0 if they are level."""
    return results.wins[0] - results.wins[1] or results.forfeits[1] - results.forfeits[0]


def round_title(number: int, pairings: int) -> Text:
    to_come = (pairings - 1).bit_length()
    return (
        _LAST_ROUNDS[to_come]
        if to_come < len(_LAST_ROUNDS)
        else Text("Round {n}", "{n}回戦").format(n=number)
    )
