"""The games between two entries of a tournament."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from typing import Any, NamedTuple

import attrs

from gameengines.arena.bracket import lead
from gameengines.arena.results import Results, Tally
from gameengines.arena.running import play_out
from gameengines.arena.tasks import Task, in_order
from gameengines.core.offers import Entrant
from gameengines.core.record import Record
from gameengines.core.rules import Rules
from gameengines.core.stream import derive
from gameengines.plan import explain
from gameengines.study.tournaments.entries import Entry
from gameengines.text.errors import RulesError
from gameengines.text.phrases import Text

MAX_EXTRA_GAMES = 10  # to decide a level match of a knock-out
_HEADINGS = {
    "match": Text("Round {n}", "{n}回戦"),
    "challenge": Text("Round {n}, challenge", "{n}回戦・挑戦"),
    "side": Text("Losers' contest before round {n}", "{n}回戦前の敗者復活戦"),
}


class Played(NamedTuple):
    record: Record[Any]
    order: list[int]  # which of the two entries has each seat
    forfeited: list[int]  # a seat of each entry that lost by failing


@attrs.frozen
class Matchup:
    """Two entries play each deal twice, changing seats. At a larger table they take every other seat.

    Its games depend on the seed and on what the two entries say. Other entries, and the names of files,
    change nothing about them.
    """

    rules: Rules
    seed: int
    entries: tuple[Entry, Entry]

    @functools.cached_property
    def _seatings(self) -> list[tuple[list[int], Rules]]:
        orders = [[(first + seat) % 2 for seat in range(self.rules.players)] for first in (0, 1)]
        return [
            (order, self.rules.game.between(self.rules, [self.entries[n].entrant for n in order]))
            for order in orders
        ]

    def _table(self, number: int) -> tuple[Any, list[int], int]:
        """A game's first state, which entry has each seat, and the seed of their random choices."""
        key = derive(self.seed, "match", *(entry.key for entry in self.entries))
        order, rules = self._seatings[(key + number) % 2]  # the order of the keys is as good as a coin toss
        return rules.new_game(seed=derive(key, "deal", number // 2)), order, derive(key, "play", number)

    def explained(self, number: int, lang: str) -> str:
        """A game's log, with the reason for each choice that a plan made."""
        (_, order, seed), record = self._table(number), self.game(number).record
        seated = [self.entries[side] for side in order]
        bots, names = [each.entrant.bot for each in seated], [each.title for each in seated]
        return explain(record, bots, seed=seed, lang=lang, names=names)

    def game(self, number: int) -> Played:
        (start, order, seed), bots = self._table(number), [entry.entrant.bot for entry in self.entries]
        record, faults = play_out(start, bots, order, seed, which="", lenient=True)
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
            results = tally.results(2, self.rules.players, rotated=True)
            if not decisive or lead(results):
                break
        return results


def check_seats(rules: Rules) -> Rules:
    if rules.players < 2:
        raise RulesError("bad_value", Text("A match needs two seats.", "対戦には席が2つ以上必要です。"))
    return rules


def play_all(
    matches: Iterable[Matchup], games: int, *, decisive: bool, executor: Executor | None
) -> Iterator[Results]:
    tasks = (
        Task(functools.partial(_play, each.seed, games, decisive), (each.rules, *each.entries))
        for each in matches
    )
    return in_order(tasks, executor)


def _play(seed: int, games: int, decisive: bool, rules: Rules, a: Entry, b: Entry) -> Results:
    return Matchup(rules, seed, (a, b)).results(games, decisive=decisive)


@attrs.frozen
class Fixture:
    """A match that has been played. Its `round` is 0 in a league; its `kind` is match, challenge or side."""

    match: Matchup
    results: Results
    round: int = 0
    kind: str = "match"

    @property
    def names(self) -> tuple[str, str]:
        return self.match.entries[0].name, self.match.entries[1].name

    @property
    def heading(self) -> Text:
        return _HEADINGS[self.kind].format(n=self.round) if self.round else Text("")


class Stage(NamedTuple):
    """An entrant as it was from a `round` on, and the `changes` that it paid for."""

    round: int
    entrant: Entrant
    changes: tuple[Text, ...]
