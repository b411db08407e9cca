"""One session with the coach: search on some seeds, then measure on others."""

from __future__ import annotations

import functools
import math
import random
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from statistics import fmean

import attrs

from gameengines.celestial.coaching.builds import Build, build_of, character_of, without_preset_comments
from gameengines.celestial.coaching.changes import Workshop, simpler
from gameengines.celestial.coaching.measuring import SHOWN, Bench
from gameengines.celestial.coaching.racing import Track
from gameengines.celestial.coaching.report import Coaching
from gameengines.celestial.rules.options import STANDARD, Rules
from gameengines.celestial.rules.revisions import require_latest
from gameengines.celestial.sheets.advice import check_build
from gameengines.celestial.sheets.character import Character
from gameengines.celestial.sheets.growth import check_growth
from gameengines.celestial.simulation.battles import new_game
from gameengines.core.stream import derive, stated_seed
from gameengines.data.validation import check_type, check_whole, refuse
from gameengines.text.errors import PlanError, RulesError
from gameengines.text.phrases import Text

_ELITE = 16  # builds that each generation's changes start from
_ALIKE_IN_THE_ELITE = 3  # with the same skills above level 1, so that one idea does not crowd out the rest
_GAMES_FOR_THE_ELITE, _GAMES_FOR_A_FINALIST = 240, 960
_GAMES_FOR_FULL_PRECISION = 8000  # of effort for each opponent, from which `chances` gets its usual budget
_LEAST_PRECISION = 0.05
_GAMES_FOR_A_BUILD = 60  # about what a race spends on each entrant
_LEAST_EFFORT = 100
_USUAL_SIZE = 24  # the slots and panels of two characters, which no pair of presets passes
_GENERATION = 96  # new builds in one race
_TRIES = 20  # for each build that is wanted, since many random changes are illegal or already known


def coach(
    character: Character | None = None,
    *,
    against: Sequence[Character],
    points: int | None = None,
    round: int | None = None,
    effort: int | None = None,
    seed: int | None = None,
    rules: Rules = STANDARD,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Coaching:
    """Say why a character loses to a field and what would help, or find the best builds against it.

    The same arguments and seed give the same result on any executor.

    Args:
        character: The character to coach. Without one, the coach hunts for new builds, with plans.
        against: The field. Each opponent counts equally, so give one twice to count it double.
        points: Experience points. With some, the builds are ways to spend them that `check_growth` allows.
            With none, each is one change that keeps to the limits of `check_build`.
        round: The round of a tournament, from 1, in which the advice must be accepted. Its limits apply.
            After round 1 a character can only grow, by default with the points for winning the round before.
        effort: About how many matches the search may play: by default 60,000, or 40,000 with a
            character. A long match counts as several, and so does one between large sheets. The rates are
            measured with effort in proportion.
        seed: With None one is picked, and the result states it.
        rules: The skills, and the limits on builds.
        executor: Where to play, as in `gameengines.arena.run`.
        progress: Called with the matches played and their expected total.

    Example:
        >>> from gameengines import celestial
        >>> presets = celestial.presets()
        >>> found = celestial.coach(presets["Duelist"], against=[presets["Mirror"]], effort=1000, seed=1)
        >>> found.matchups[0].opponent
        'Mirror'
    """
    field = _checked_field(against, rules)
    if character is not None:
        check_type("character", character, Character)
        new_game(character, field[0], seed=0, rules=rules)
    if round is not None:
        rules = rules.in_round(check_whole("round", round, 1, 1000))
    points = _points_to_spend(character, points, round, rules)
    budget = check_whole(
        "effort", (40_000 if character else 60_000) if effort is None else effort, _LEAST_EFFORT, 10**9
    )
    seed, played = stated_seed(seed), 0
    precision = min(max(budget / _GAMES_FOR_FULL_PRECISION / len(field), _LEAST_PRECISION), 1)
    for_a_pair = math.ceil(precision * _GAMES_FOR_FULL_PRECISION / 8)
    budget = max(int(budget / _weight(character, field)), _LEAST_EFFORT)
    total = budget + (SHOWN + 2) * len(field) * for_a_pair

    def count(effort: int) -> None:
        nonlocal played
        played += effort
        if progress is not None:
            progress(min(played, total - 1), total)

    search = Search(
        Track(field, rules, derive(seed, "search"), executor, count),
        Workshop(rules, field, random.Random(derive(seed, "builds"))),
        functools.partial(is_legal_build, rules, character, points, is_entered=round is not None),
    )
    bench = Bench(field, rules, seed, precision, executor, lambda: count(for_a_pair))
    if character is None:
        coaching = bench.best_of(search.hunt(budget))
    else:
        own = without_preset_comments(build_of(character))
        coaching = bench.advice_for(character, search.improve(own, budget, grows=points is not None))
    if progress is not None:
        progress(total, total)
    return coaching


def _weight(character: Character | None, field: Sequence[Character]) -> float:
    """How many usual matches one of these is worth. Large sheets have more to choose from, and to look at."""

    def size(each: Character) -> int:
        return len(each.skills) + sum(len(pattern.panels) for pattern in each.patterns)

    rival = fmean(map(size, field))
    return max(((size(character) if character else rival) + rival) / _USUAL_SIZE, 1.0) ** 2


def _points_to_spend(
    character: Character | None, points: int | None, round: int | None, rules: Rules
) -> int | None:
    """None if the character does not grow, but may be built anew."""
    if points is not None and check_whole("points", points, 0, 100):
        if character is None:
            text = Text("Points need a character to grow.", "経験点を使うにはキャラが必要です。")
            raise RulesError("bad_value", text)
        if round == 1:
            text = Text("There are no points to spend in round 1.", "1回戦では経験点を使えません。")
            raise RulesError("bad_value", text)
    if character is None or round is None or round == 1:
        return points or None
    return rules.experience_for(round - 1) if points is None else points


def _checked_field(against: Sequence[Character], rules: Rules) -> list[Character]:
    check_type("rules", rules, Rules)
    require_latest(rules)
    if not isinstance(against, Sequence) or not against:
        raise refuse("against", "a list of characters", against)
    for rival in against:
        new_game(rival, rival, seed=0, rules=rules)  # so that a bad one is refused here, and not in a worker
    return list(against)


def is_legal_build(
    rules: Rules, before: Character | None, points: int | None, build: Build, *, is_entered: bool = False
) -> bool:
    """A character that has grown past a limit may stay past it, unless it `is_entered` in a tournament."""
    try:
        after = character_of(build, rules)
    except PlanError:
        return False
    if before and points is not None:
        return not check_growth(before, after, points=points, rules=rules)
    excused = (
        {problem.code for problem in check_build(before, rules=rules)} if before and not is_entered else set()
    )
    broken = {problem.code for problem in check_build(after, rules=rules)}
    return broken <= excused and len(after.plans.warnings) <= len(before.plans.warnings if before else ())


@attrs.define
class Search:
    track: Track
    workshop: Workshop
    is_legal: Callable[[Build], bool]
    seen: set[Build] = attrs.Factory(set)

    def hunt(self, budget: int) -> list[Build]:
        """Spend half of the effort on new builds, the simplest first, and half on changing the best."""
        staples = self.workshop.staples()

        def new(_: object) -> Build:
            return staples.pop() if staples else self.workshop.invent()

        elite = self._raced([], new, budget // 2, size=2 * _GENERATION)
        if not elite:
            raise RulesError(
                "bad_value", Text("These rules allow no build.", "このルールで作れるキャラがいません。")
            )
        elite = self._raced(elite, functools.partial(self._child, self.workshop.change), budget)
        finalists = self._varied(elite, alike=1)[: SHOWN + 1]
        # With more matches, a line that only looked good by luck is dropped.
        self.track.play(finalists, self.track.deals_for(min(_GAMES_FOR_A_FINALIST, budget // 20)))
        return self._varied(map(self._simplest, finalists), alike=1)

    def improve(self, own: Build, budget: int, *, grows: bool) -> list[Build]:
        self.seen.add(own)
        if grows:
            elite = self._raced(
                [own], functools.partial(self._child, self.workshop.grow), budget, alike=_ELITE
            )
        else:
            elite = self._raced([], lambda _: self.workshop.change(own), budget, alike=_ELITE)
        return [build for build in elite if build != own][: SHOWN + 1]

    def _raced(
        self,
        elite: list[Build],
        make: Callable[[list[Build]], Build],
        until: int,
        *,
        size: int = _GENERATION,
        alike: int = _ALIKE_IN_THE_ELITE,
    ) -> list[Build]:
        """Race new builds against the best so far, `until` so much effort is spent or none is left to try."""
        while self.track.spent < until:
            wanted = max(min(size, (until - self.track.spent) // _GAMES_FOR_A_BUILD), 4)
            if not (new := self._new(functools.partial(make, elite), wanted)):
                break
            games = min(_GAMES_FOR_THE_ELITE, until // 20)
            elite = self._varied(self.track.race(new, _ELITE, holders=elite, games=games), alike=alike)
        return elite

    def _child(self, change: Callable[[Build], Build], elite: list[Build]) -> Build:
        rng = self.workshop.rng
        parent = elite[min(rng.randrange(len(elite)), rng.randrange(len(elite)))]  # the better, more often
        return change(change(parent)) if rng.random() < 0.3 else change(parent)

    def _new(self, make: Callable[[], Build], wanted: int) -> list[Build]:
        builds: list[Build] = []
        for _ in range(_TRIES * wanted):
            if (build := make()) not in self.seen:
                self.seen.add(build)
                builds += [build] if self.is_legal(build) else []
                if len(builds) == wanted:
                    break
        return builds

    def _varied(self, ranked: Iterable[Build], *, alike: int = _ALIKE_IN_THE_ELITE) -> list[Build]:
        """The best builds, with only so many that share their main skills, and no two with equal results."""
        ideas: dict[frozenset[str], list[Build]] = {}
        for build in ranked:
            idea = frozenset(name for name in build.skills if self.track.rules.skill(name).level > 1)
            kin = ideas.setdefault(idea, [])
            if len(kin) < alike and all(self.track.points[build] != self.track.points[each] for each in kin):
                kin.append(build)
        return self.track.ranked(build for kin in ideas.values() for build in kin)[:_ELITE]

    def _simplest(self, build: Build) -> Build:
        """The build without any line or skill that earns it nothing."""
        while candidates := list(filter(self.is_legal, simpler(build))):
            self.track.play(candidates, self.track.deals[build])
            if (best := self.track.ranked([build, *candidates])[0]) == build:
                break
            build = best
        return build
