"""What a run of games came to."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from statistics import NormalDist
from typing import Any

import attrs

from gameengines.core.display import columns
from gameengines.core.record import Record
from gameengines.core.text import LINES, Text, listed
from gameengines.core.validation import refuse


def wilson(successes: int, trials: int, confidence: float = 0.95) -> tuple[float, float]:
    if not 0 < confidence < 1:
        raise refuse("confidence", "between 0 and 1", confidence)
    z, rate = NormalDist().inv_cdf((1 + confidence) / 2), successes / trials
    middle = rate + z * z / (2 * trials)
    spread = z * math.sqrt(rate * (1 - rate) / trials + z * z / (4 * trials * trials))
    low, high = ((middle + sign * spread) / (1 + z * z / trials) for sign in (-1, 1))
    return low if successes else 0.0, high if successes < trials else 1.0


def rate_cells(successes: int, trials: int) -> list[str]:
    low, high = wilson(successes, trials)
    return [str(successes), f"{successes / trials:.1%}", f"{low:.1%} – {high:.1%}"]


def rate_headings(lang: str) -> list[str]:
    return [
        text[lang] for text in (Text("wins", "勝ち"), Text("rate", "割合"), Text("95% interval", "95%区間"))
    ]


@attrs.frozen
class Results:
    """The totals of a run. ``str()`` gives a table.

    `wins` and `forfeits` are in the order of the bots. `reasons` and `lengths` count the games by how they
    ended, and by their number of steps. `records` is empty unless they were kept.
    """

    games: int
    wins: tuple[int, ...]
    wins_by_seat: tuple[int, ...]
    draws: int
    forfeits: tuple[int, ...]
    reasons: Mapping[str, int] = attrs.field(hash=False)
    lengths: Mapping[int, int] = attrs.field(hash=False, repr=False)
    records: tuple[Record[Any], ...] = attrs.field(hash=False, repr=False)

    @property
    def mean_length(self) -> float:
        """The mean number of steps in a game."""
        return sum(length * count for length, count in self.lengths.items()) / self.games

    def interval(self, bot: int, confidence: float = 0.95) -> tuple[float, float]:
        """The Wilson score interval for the share of all games that a bot wins."""
        return wilson(self.wins[bot], self.games, confidence)

    def seat_interval(self, seat: int, confidence: float = 0.95) -> tuple[float, float]:
        """The same, for a seat."""
        return wilson(self.wins_by_seat[seat], self.games, confidence)

    def __str__(self) -> str:
        return self.table()

    def table(self, lang: str = "en", names: Sequence[str] | None = None) -> str:
        """The results as text, with the bots under their `names`."""
        seats = range(len(self.wins))
        if names is not None and len(names) != len(seats):
            raise refuse("names", f"{len(seats)} names", names)
        labels = [
            *(names or [Text("bot {n}", "ボット{n}").format(n=bot)[lang] for bot in seats]),
            Text("draws", "引き分け")[lang],
        ]
        counts = [*self.wins, self.draws]
        if self.wins_by_seat != self.wins:
            labels += [Text("seat {n}", "席{n}").format(n=seat)[lang] for seat in seats]
            counts += self.wins_by_seat
        rows = [[label, *rate_cells(count, self.games)] for label, count in zip(labels, counts, strict=True)]
        summary = Text(
            "{games} games of {mean:.1f} steps on average. Endings: {reasons}.",
            "{games}試合、平均{mean:.1f}手。終了理由：{reasons}。",
        )
        reasons = listed(f"{reason} {count}" for reason, count in self.reasons.items())
        lines = [Text(columns([["", *rate_headings(lang)], *rows]))]
        lines.append(summary.format(games=self.games, mean=self.mean_length, reasons=reasons))
        if any(self.forfeits):
            forfeits = listed(f"{labels[bot]} {count}" for bot, count in enumerate(self.forfeits) if count)
            lines.append(
                Text("Forfeits by a plan's limits: {all}.", "プランの上限超過による不戦敗：{all}。").format(
                    all=forfeits
                )
            )
        return LINES.join(lines)[lang]
