"""What a run of games came to."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from statistics import NormalDist
from typing import Any

import attrs

from gameengines.core.game import AnyGame
from gameengines.core.outcome import Outcome, ending
from gameengines.core.record import AnyRecord, Record, length_of
from gameengines.data.validation import refuse
from gameengines.text.display import Shown, columns
from gameengines.text.names import told_apart
from gameengines.text.phrases import LINES, Text, listed

WINS, DRAWS = Text("wins", "勝ち"), Text("draws", "引き分け")
INTERVAL = Text("95% interval", "95%区間")


def wilson(successes: float, trials: int, confidence: float = 0.95) -> tuple[float, float]:
    if not 0 < confidence < 1:
        raise refuse("confidence", "between 0 and 1", confidence)
    z, rate = NormalDist().inv_cdf((1 + confidence) / 2), successes / trials
    middle = rate + z * z / (2 * trials)
    spread = z * math.sqrt(rate * (1 - rate) / trials + z * z / (4 * trials * trials))
    low, high = ((middle + sign * spread) / (1 + z * z / trials) for sign in (-1, 1))
    return low if successes else 0.0, high if successes < trials else 1.0


def rate_cells(successes: float, trials: int) -> list[str]:
    low, high = wilson(successes, trials)
    return [f"{successes / trials:.1%}", f"{low:.1%} - {high:.1%}"]


@attrs.frozen
class Results(Shown):
    """The totals of a run. ``str()`` gives a table, and `~gameengines.to_json` all but the records.

    Attributes:
        games: How many were played.
        wins: Each bot's, in the order of the bots.
        wins_by_seat: Each seat's, from seat 0.
        draws: The games that nobody won.
        forfeits: The games that each bot gave up by failing. They are among its losses.
        reasons: How many games ended for each reason.
        lengths: How many games had each number of steps.
        records: Every game in order, if they were kept.
        rotated: Whether the bots changed seats.
        endings: The game's words for the reasons.
        names: What the table calls the bots; by default, "bot 0" and so on.
    """

    games: int
    wins: tuple[int, ...]
    wins_by_seat: tuple[int, ...]
    draws: int
    forfeits: tuple[int, ...]
    reasons: Mapping[str, int] = attrs.field(hash=False)
    lengths: Mapping[int, int] = attrs.field(hash=False, repr=False)
    records: tuple[Record[Any], ...] = attrs.field(hash=False, repr=False)
    rotated: bool = attrs.field(default=False, eq=False, repr=False, kw_only=True)
    endings: Mapping[str, Text] = attrs.field(factory=dict, eq=False, repr=False, kw_only=True)
    names: tuple[Text, ...] = attrs.field(default=(), eq=False, repr=False, kw_only=True)

    json_fields = ("games", "wins", "wins_by_seat", "draws", "forfeits", "reasons", "lengths", "mean_length")

    @property
    def mean_length(self) -> float:
        """The mean number of steps in a game."""
        return sum(length * count for length, count in self.lengths.items()) / self.games

    def interval(self, bot: int, confidence: float = 0.95) -> tuple[float, float]:
        """The Wilson score interval for the share of all games that a bot, from 0, wins."""
        return wilson(self.wins[bot], self.games, confidence)

    def seat_interval(self, seat: int, confidence: float = 0.95) -> tuple[float, float]:
        """The same, for a seat."""
        return wilson(self.wins_by_seat[seat], self.games, confidence)

    def __str__(self) -> str:
        return self.table()

    def table(self, lang: str = "en", names: Sequence[str | Text] | None = None) -> str:
        """The results as text, with the bots under their `names`."""
        seats = range(len(self.wins))
        if names is None:
            names = self.names or [Text("bot {n}", "ボット{n}").format(n=bot) for bot in seats]
        if isinstance(names, str | Mapping) or len(names) != len(seats):
            raise refuse("names", f"a list of {len(seats)} names", names)
        labels, counts = [*names, DRAWS], [*self.wins, self.draws]
        if self.rotated or self.wins_by_seat != self.wins:
            labels += [Text("seat {n}", "席{n}").format(n=seat) for seat in range(len(self.wins_by_seat))]
            counts += self.wins_by_seat
        shown = told_apart(labels, lang)
        rows = [[name, str(n), *rate_cells(n, self.games)] for name, n in zip(shown, counts, strict=True)]
        table = columns([["", WINS[lang], Text("rate", "割合")[lang], INTERVAL[lang]], *rows])
        summary = Text(
            "{games} games of {mean:.1f} steps on average. Endings: {reasons}.",
            "{games}試合、平均{mean:.1f}手。終了理由：{reasons}。",
        )
        reasons = listed(
            Text("{n} {why}", "{why} {n}").format(n=n, why=ending(reason, self.endings))
            for reason, n in self.reasons.items()
        )
        lines = [Text(table), summary.format(games=self.games, mean=self.mean_length, reasons=reasons)]
        if any(self.forfeits):
            forfeits = listed(f"{shown[bot]} {n}" for bot, n in enumerate(self.forfeits) if n)
            lines.append(Text("Forfeits: {all}.", "反則負け：{all}。").format(all=forfeits))
        return LINES.join(lines)[lang]


@attrs.define
class Tally:
    """Running totals, which become `Results` once all the games are counted."""

    games: int = 0
    wins: Counter[int | None] = attrs.Factory(Counter)
    seats: Counter[int | None] = attrs.Factory(Counter)
    forfeits: Counter[int] = attrs.Factory(Counter)
    reasons: Counter[str] = attrs.Factory(Counter)
    lengths: Counter[int] = attrs.Factory(Counter)
    records: list[Record[Any]] = attrs.Factory(list)
    endings: dict[str, Text] = attrs.Factory(dict)

    def count(
        self, record: AnyRecord, seated: Sequence[int], forfeited: Iterable[int], *, keep: bool = False
    ) -> None:
        """Add a finished game. `seated` has each seat's bot, and `forfeited` the seats that failed."""
        assert record.outcome is not None
        self.count_end(record.state.game, record.outcome, length_of(record), seated)
        self.forfeits.update(seated[seat] for seat in forfeited)
        if keep:
            self.records.append(record)

    def count_end(self, game: AnyGame, outcome: Outcome, length: int, seated: Sequence[int]) -> None:
        """Add a game of which only the outcome and the number of steps are known."""
        self.games += 1
        self.wins[None if outcome.winner is None else seated[outcome.winner]] += 1
        self.seats[outcome.winner] += 1
        self.reasons[outcome.reason] += 1
        self.lengths[length] += 1
        if outcome.reason not in self.endings:
            self.endings[outcome.reason] = ending(outcome.reason, game.endings)

    def add(self, other: Tally) -> None:
        self.games += other.games
        self.wins += other.wins
        self.seats += other.seats
        self.forfeits += other.forfeits
        self.reasons += other.reasons
        self.lengths += other.lengths
        self.records += other.records
        self.endings |= other.endings

    def results(self, bots: int, seats: int, *, rotated: bool) -> Results:
        return Results(
            games=self.games,
            wins=tuple(self.wins[bot] for bot in range(bots)),
            wins_by_seat=tuple(self.seats[seat] for seat in range(seats)),
            draws=self.wins[None],
            forfeits=tuple(self.forfeits[bot] for bot in range(bots)),
            reasons=dict(sorted(self.reasons.items())),
            lengths=dict(sorted(self.lengths.items())),
            records=tuple(self.records),
            rotated=rotated,
            endings=self.endings,
        )
