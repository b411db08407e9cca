"""A character's share of the points, against one opponent or a field."""

from __future__ import annotations

import math
from collections.abc import Sequence
from statistics import fmean

import attrs

from gameengines.celestial.simulation.chances import Chances, percent
from gameengines.text.phrases import Text

_ROUNDING = 1e-9


@attrs.frozen
class Rate:
    """A share of the points, in which a draw counts as half a win.

    Attributes:
        rate: The share.
        low: The lower end of its 95% interval; the share itself if that is exact.
        high: The upper end.
        exact: Whether it was computed, and not estimated.
    """

    rate: float
    low: float
    high: float
    exact: bool


def rate_of(found: Chances) -> Rate:
    low, high = (1 + found.low - found.loss_high) / 2, (1 + found.high - found.loss_low) / 2
    rate = found.win + found.draw / 2
    return Rate(rate, rate, rate, exact=True) if found.exact else Rate(rate, low, high, exact=False)


def mean_rate(rates: Sequence[Rate]) -> Rate:
    """The errors of the rates are independent, so they add as the sides of a right triangle do."""
    rate = fmean(each.rate for each in rates)
    below = math.hypot(*(each.rate - each.low for each in rates)) / len(rates)
    above = math.hypot(*(each.high - each.rate for each in rates)) / len(rates)
    return Rate(rate, rate - below, rate + above, all(each.exact for each in rates))


def is_above(one: Rate, other: Rate) -> bool:
    return one.rate > other.rate + _ROUNDING


def is_surely_above(one: Rate, other: Rate) -> bool:
    return one.low > other.high + _ROUNDING


def in_words(rate: Rate) -> Text:
    if rate.exact:
        return Text("{rate} (exact)", "{rate}（厳密）").format(rate=percent(rate.rate, 0))
    estimate = Text("{rate:.0%} ({low:.0%} to {high:.0%})", "{rate:.0%}（{low:.0%}〜{high:.0%}）")
    # Rounded outward, so that a narrow interval is not shown as a point.
    low, high = max(math.floor(100 * rate.low), 0) / 100, min(math.ceil(100 * rate.high), 100) / 100
    return estimate.format(rate=rate.rate, low=low, high=high)
