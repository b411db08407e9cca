"""Builds race against a field: all play a few matches, and only the best play more."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor

import attrs

from gameengines.arena.tasks import Task, in_order
from gameengines.celestial.coaching.builds import Build, character_of
from gameengines.celestial.rules.options import Rules
from gameengines.celestial.sheets.character import Character
from gameengines.celestial.simulation.battles import new_game
from gameengines.celestial.simulation.outcomes import outcome_of
from gameengines.core.stream import derive
from gameengines.text.errors import PlanLimitError

_USUAL_PLIES, _FORFEIT_PLIES = 30, 10_000  # a match counts as effort by its length
_GAMES_IN_A_TASK = 240
_FIRST_LOOK = 12  # matches, or a deal against each opponent if that is more
_NARROWING = 4  # at each stage a quarter go on, and play four times as many


def match_points(
    character: Character, rival: Character, rules: Rules, seed: int, seat: int
) -> tuple[float, int]:
    """The character's points from that seat, and the match's length. A plan that passes its limits loses."""
    cast = (rival, character) if seat else (character, rival)
    start = new_game(*cast, seed=seed, rules=rules)
    try:
        outcome, plies = outcome_of(start, cast[0].plans, cast[1].plans, seed)
    except PlanLimitError as error:
        return float(error.player != seat), _FORFEIT_PLIES
    return 0.5 if outcome.winner is None else float(outcome.winner == seat), plies


def _points(
    builds: Sequence[Build], seed: int, deals: range, rules: Rules, *field: Character
) -> tuple[list[list[float]], int]:
    """Each build's points against each opponent, and the plies of all.

    All get the same dice, from both seats.
    """
    seeds = [[derive(seed, place, deal) for deal in deals] for place in range(len(field))]
    points, plies = [[0.0] * len(field) for _ in builds], 0
    for build, row in zip(builds, points, strict=True):
        character = character_of(build, rules)
        for place, rival in enumerate(field):
            for each, seat in itertools.product(seeds[place], (0, 1)):
                result, length = match_points(character, rival, rules, each, seat)
                row[place], plies = row[place] + result, plies + length
    return points, plies


@attrs.define
class Track:
    """Plays builds against the `field`, and remembers how each has done. A deal is two matches with each."""

    field: Sequence[Character]
    rules: Rules
    seed: int
    executor: Executor | None
    on_effort: Callable[[int], object]
    spent: int = 0
    deals: dict[Build, int] = attrs.Factory(dict)
    points: dict[Build, list[float]] = attrs.Factory(dict)

    def games(self, build: Build) -> int:
        return 2 * len(self.field) * self.deals[build]

    def rate(self, build: Build) -> float:
        return sum(self.points[build]) / self.games(build)

    def deals_for(self, games: int) -> int:
        return max(games // (2 * len(self.field)), 1)

    def play(self, builds: Iterable[Build], deals: int) -> None:
        """Bring each build up to so many deals."""
        behind: dict[int, list[Build]] = {}
        for build in dict.fromkeys(builds):
            if (done := self.deals.get(build, 0)) < deals:
                behind.setdefault(done, []).append(build)
        jobs = []
        for done, some in behind.items():
            size = max(self.deals_for(_GAMES_IN_A_TASK) // (deals - done), 1)
            jobs += [(some[at : at + size], range(done, deals)) for at in range(0, len(some), size)]
        shared = self.rules, *self.field
        tasks = (Task(functools.partial(_points, some, self.seed, numbers), shared) for some, numbers in jobs)
        for (some, _), (results, plies) in zip(jobs, in_order(tasks, self.executor), strict=True):
            for build, points in zip(some, results, strict=True):
                earlier = self.points.get(build, [0.0] * len(points))
                self.points[build], self.deals[build] = [*map(sum, zip(earlier, points, strict=True))], deals
            self.spent += (effort := plies // _USUAL_PLIES + 1)
            self.on_effort(effort)

    def race(
        self, builds: Sequence[Build], keep: int, *, holders: Sequence[Build] = (), games: int
    ) -> list[Build]:
        """The best few, once they have played so many `games`. The `holders` join for the last stage."""
        deals, last = self.deals_for(_FIRST_LOOK), self.deals_for(games)
        while deals < last and len(builds) > keep:
            self.play(builds, deals)
            builds = self.ranked(builds)[: max(len(builds) // _NARROWING, keep // 2, 1)]
            deals *= _NARROWING
        self.play([*holders, *builds], last)
        return self.ranked([*holders, *builds])

    def ranked(self, builds: Iterable[Build]) -> list[Build]:
        """The best first. Of two that do equally well, the one with less on its sheet is better."""

        def merit(build: Build) -> tuple[float, int]:
            return self.rate(build), -len(build.skills) - sum(plan.count(";") for plan in build.plans)

        return sorted(dict.fromkeys(builds), key=merit, reverse=True)
