"""The results behind the simulator's links and stored work of earlier releases."""

from __future__ import annotations

import functools

from gameengines import celestial
from gameengines.celestial.simulation.chances import Chances
from gameengines.stored.celestial import options_before_late
from gameengines.text.phrases import Text

_GAMES = 500


def earlier_rules(revision: str) -> celestial.Rules | None:
    """The rules of a stored result; None for today's.

    The page says "0.3" for a result of that release with the skill that it called ヒュドラボルテージ.
    """
    return _rules(revision) if revision in ("1", "2", "0.3") else None


@functools.cache
def _rules(revision: str) -> celestial.Rules:
    options = options_before_late({}) if revision == "0.3" else {"revision": int(revision)}
    rules = celestial.SPEC.variant(options)
    assert isinstance(rules, celestial.Rules)
    return rules


def odds_as_shown(
    a: celestial.Character, b: celestial.Character, seed: int, rules: celestial.Rules
) -> Chances:
    """The odds under earlier rules, from the same battles that gave them at the time."""
    results = celestial.odds(a, b, games=_GAMES, seed=seed, rules=rules)
    (low, high), (loss_low, loss_high) = results.interval(0), results.interval(1)
    return Chances(
        win=results.wins[0] / _GAMES,
        loss=results.wins[1] / _GAMES,
        draw=results.draws / _GAMES,
        exact=False,
        low=low,
        high=high,
        loss_low=loss_low,
        loss_high=loss_high,
        games=_GAMES,
        forfeits=(results.forfeits[0] / _GAMES, results.forfeits[1] / _GAMES),
        names=(Text(a.name), Text(b.name)),
    )
