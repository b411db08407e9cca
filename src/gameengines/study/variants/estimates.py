"""Figures with intervals, from running sums."""

from __future__ import annotations

import bisect
import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from statistics import NormalDist

import attrs

from gameengines.text.phrases import Text

RISK = 0.05  # that one interval misses, and that any of a family of claims is false
MARGIN = 0.1  # a card or a change that is known to be within so much of 0 is a small one
ENOUGH = 400  # games that give any share to ±5 points, and pairs that give any difference to ±10

Key = tuple[str, str]  # a figure, and what it is of, as in ("ending", "points")


@attrs.frozen
class Estimate:
    """One figure of a study.

    Attributes:
        figure: ``"seat"``, ``"bot"``, ``"draws"``, ``"ending"``, ``"forfeits"`` or ``"skill"`` for a share of
            the games, from 0 to 1; ``"length"`` for a mean and ``"median"`` for a median, in the game's own
            unit; or ``"card"``.
        name: Which seat or bot (from ``"0"``), ending or card; otherwise empty.
        value: What was measured.
        low: The lower end of its 95% interval.
        high: The upper end.
        samples: How many games, or pairs of games, it rests on.
        clear: Whether a card's worth, a difference, or a seat's lead or lag is beyond the noise; otherwise
            None. This allows for how many such figures there are, so it asks for more than the interval does.
        title: What it is called in tables.
    """

    figure: str
    name: str
    value: float
    low: float
    high: float
    samples: int
    clear: bool | None
    title: Text = attrs.field(repr=False)

    json_fields = ("figure", "name", "value", "low", "high", "samples", "clear")


@attrs.frozen
class Worth:
    """What a card or a skill is worth to a player who is made to take it, against one who must do without.

    Attributes:
        name: The card or skill.
        effect: The change in win rate, from -1 to 1.
        low: The lower end of its 95% interval.
        high: The upper end.
        pairs: How many pairs of games it rests on.
        clear: Whether the effect is beyond the noise, allowing for how many cards were tried.
        title: What players read as its name.
        text: What it does.
    """

    name: str
    effect: float
    low: float
    high: float
    pairs: int
    clear: bool
    title: Text = attrs.field(repr=False)
    text: Text = attrs.field(repr=False)

    json_fields = ("name", "effect", "low", "high", "pairs", "clear")


def as_estimate(card: Worth) -> Estimate:
    return Estimate("card", card.name, card.effect, card.low, card.high, card.pairs, card.clear, card.title)


@attrs.define
class Sample:
    """Sums over the same games for several figures. One that a game does not mention is 0 in it."""

    size: int = 0
    sums: dict[Key, float] = attrs.Factory(lambda: defaultdict(float))
    squares: dict[Key, float] = attrs.Factory(lambda: defaultdict(float))

    def add(self, seen: Mapping[Key, float]) -> None:
        self.size += 1
        for key, value in seen.items():
            self.sums[key] += value
            self.squares[key] += value * value

    def mean(self, key: Key) -> float:
        return self.sums[key] / self.size

    def interval(self, key: Key) -> tuple[float, float]:
        """Student's interval for a mean."""
        return _student(self.size, self.sums[key], self.squares[key], RISK)

    def paired_interval(self, key: Key, risk: float = RISK) -> tuple[float, float]:
        """The same for a mean of differences, with a 1 and a -1 added (Bonett and Price, 2012).

        Without those two, a few pairs that happen to agree would pass for certainty. Lengths are no shares,
        and go without: the two would pull their mean toward 0.
        """
        if key[0] == "length":
            return _student(self.size, self.sums[key], self.squares[key], risk)
        return _student(self.size + 2, self.sums[key], self.squares[key] + 2, risk)

    def is_clear(self, key: Key, among: int) -> bool:
        """Whether a mean of differences is surely not 0, when it is one of so many tested (Bonferroni)."""
        low, high = self.paired_interval(key, RISK / among)
        return low > 0 or high < 0


def median(counts: Mapping[float, int]) -> tuple[float, float, float]:
    """The median of some values, from how often each was seen, and the two of them that bound it (95%)."""
    values = sorted(counts)
    totals = list(itertools.accumulate(counts[value] for value in values))
    size = totals[-1]

    def ranked(place: int) -> float:
        return values[bisect.bisect_right(totals, place)]

    # How many fall below the true median is binomial, with a standard deviation of half the root.
    low = max(math.floor((size - 1) / 2 - NormalDist().inv_cdf(1 - RISK / 2) * math.sqrt(size) / 2), 0)
    return (ranked((size - 1) // 2) + ranked(size // 2)) / 2, ranked(low), ranked(size - 1 - low)


def is_vague(each: Estimate) -> bool:
    """Whether a worth or a change of a share rests on too few games to tell a small one from a large one."""
    return (each.high - each.low) / 2 > MARGIN


def samples_needed(estimates: Iterable[Estimate]) -> int:
    """About how many samples would make none of these vague."""
    guess = max(each.samples * ((each.high - each.low) / 2 / MARGIN) ** 2 for each in estimates)
    # The spread was itself measured on few samples, so half is added. Even the widest spread needs no more.
    return min(50 * math.ceil(1.5 * guess / 50 + 1), ENOUGH)


def minus(seen: Mapping[Key, float], other: Mapping[Key, float]) -> dict[Key, float]:
    return {key: seen.get(key, 0) - other.get(key, 0) for key in {**seen, **other}}


def _student(size: int, total: float, squares: float, risk: float) -> tuple[float, float]:
    mean, freedom = total / size, size - 1
    # Wallace's (1959) form of the t quantile: within 1% from five games on, and too wide below that.
    z = NormalDist().inv_cdf(1 - risk / 2) * (8 * freedom + 3) / (8 * freedom + 1)
    t = math.sqrt(freedom * math.expm1(z * z / freedom))
    spread = t * math.sqrt(max(squares - total * mean, 0) / freedom / size)
    return mean - spread, mean + spread
