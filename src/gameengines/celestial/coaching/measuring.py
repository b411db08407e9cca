"""The last part of a session: the chances of the best builds, and the diagnosis of the coached character."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor

import attrs

from gameengines.arena.tasks import Task, in_order
from gameengines.celestial.coaching.builds import Build, advised, build_of, character_of, differences
from gameengines.celestial.coaching.diagnosis import Matchup, matchup, name_of
from gameengines.celestial.coaching.logs import LOGS_READ
from gameengines.celestial.coaching.rates import Rate, is_above, is_surely_above, mean_rate, rate_of
from gameengines.celestial.coaching.report import Coaching, Setback, Suggestion
from gameengines.celestial.rules.options import Rules
from gameengines.celestial.sheets.character import Character
from gameengines.celestial.simulation.battles import new_game
from gameengines.celestial.simulation.chances import Chances, chances
from gameengines.core.stream import derive
from gameengines.plan import usage

SHOWN = 5
_NOTABLE_FALL = 0.05


@attrs.define
class Bench:
    """Measures characters against the `field`, with so much `effort` for each pair."""

    field: Sequence[Character]
    rules: Rules
    seed: int
    effort: float
    executor: Executor | None
    on_pair: Callable[[], object]
    games: int = 0

    def best_of(self, builds: Sequence[Build]) -> Coaching:
        found = [character_of(build, self.rules) for build in builds]
        suggestions = [
            Suggestion(**attrs.asdict(mean_rate(rates)), character=each)
            for each, rates in zip(found, self._rates(found), strict=True)
        ]
        return Coaching(_ranked(suggestions), None, (), (), self.games, self.seed)

    def advice_for(self, character: Character, builds: Sequence[Build]) -> Coaching:
        found = [advised(character, build, self.rules) for build in builds]
        before, *afters = self._rates([character, *found])
        current = Suggestion(**attrs.asdict(mean_rate(before)), character=character)
        suggestions = [
            Suggestion(
                **attrs.asdict(mean_rate(after)),
                character=each,
                setbacks=self._setbacks(before, after),
                changes=differences(build_of(character), build, self.rules),
            )
            for build, each, after in zip(builds, found, afters, strict=True)
        ]
        better = _ranked([each for each in suggestions if is_above(each, current)])
        matchups = tuple(sorted(self._matchups(character, before), key=lambda each: each.rate))
        return Coaching(better, current, matchups, self._idle_lines(character), self.games, self.seed)

    def _rates(self, characters: Sequence[Character]) -> list[list[Rate]]:
        """Each character's rate against each opponent."""
        works = [
            functools.partial(_chances, derive(self.seed, "measure", place), self.effort)
            for place in range(len(self.field))
        ]
        tasks = (
            Task(work, (self.rules, each, rival))
            for each in characters
            for work, rival in zip(works, self.field, strict=True)
        )
        rates = []
        for found in in_order(tasks, self.executor):
            rates.append(rate_of(found))
            self.games += found.games
            self.on_pair()
        return [rates[at : at + len(self.field)] for at in range(0, len(rates), len(self.field))]

    def _setbacks(self, before: Sequence[Rate], after: Sequence[Rate]) -> tuple[Setback, ...]:
        setbacks = {
            rival: Setback(rival.name, old.rate, new.rate, name_of(rival))
            for rival, old, new in zip(self.field, before, after, strict=True)
            if old.rate - new.rate >= _NOTABLE_FALL and is_surely_above(old, new)
        }
        return tuple(sorted(setbacks.values(), key=lambda each: each.after - each.before))

    def _matchups(self, character: Character, rates: Sequence[Rate]) -> Iterator[Matchup]:
        tasks = (
            Task(functools.partial(matchup, rate, self.seed), (self.rules, character, rival))
            for rival, rate in zip(self.field, rates, strict=True)
        )
        return in_order(tasks, self.executor)

    def _idle_lines(self, character: Character) -> tuple[str, ...]:
        """The lines that acted against none of the field."""
        idle: dict[int, str] | None = None
        for rival in self.field if len(character.plans) else ():
            start = functools.partial(new_game, character, rival, rules=self.rules)
            counted = usage(start, [character.plans, rival.plans], games=LOGS_READ // 2, seed=self.seed)
            acted = {row.line for row in counted.rows if row.player == 0 and row.acted}
            lines = {row.line: row.text for row in counted.rows if row.player == 0} if idle is None else idle
            if not (idle := {line: text for line, text in lines.items() if line not in acted}):
                break
        return tuple((idle or {}).values())


def _chances(seed: int, effort: float, rules: Rules, character: Character, rival: Character) -> Chances:
    return chances(character, rival, seed=seed, rules=rules, effort=effort)


def _ranked(suggestions: Sequence[Suggestion]) -> tuple[Suggestion, ...]:
    """The best few. Those that differ only by rounding stay in the order of the search."""
    return tuple(sorted(suggestions, key=lambda each: -round(each.rate, 9))[:SHOWN])
