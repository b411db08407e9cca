"""New builds: from nothing, or by one change to another.

Whether they are legal is for the caller to check.
"""

from __future__ import annotations

import itertools
import random
import string
from collections import Counter
from collections.abc import Callable, Sequence

import attrs

from gameengines.celestial.coaching.builds import Build
from gameengines.celestial.coaching.lines import random_line
from gameengines.celestial.rules.options import Rules
from gameengines.celestial.rules.panels import KINDS, Pattern, can_pay
from gameengines.celestial.rules.skill import Skill
from gameengines.celestial.sheets.character import Character
from gameengines.celestial.trials import allowed_skills
from gameengines.data.tuples import replaced

_MOST_PANELS = 12
_STAPLE_SIZES = (2, 3, 4)  # in panels
_SPECIAL_CHANGES = 0.2  # the share of changes that are to a special panel, where those are allowed
_MOST_LINES = 4  # that the coach puts in one plan, so that it stays readable


@attrs.define
class Workshop:
    """Makes builds at random, for use against a `field`."""

    rules: Rules
    field: Sequence[Character]
    rng: random.Random
    skills: list[Skill] = attrs.Factory(lambda self: allowed_skills(self.rules), takes_self=True)
    # A new build draws its intelligence from these. A later change may move a point.
    intelligences: Sequence[int] = (1, 1, 2)

    def staples(self) -> list[Build]:
        """The simplest builds, in random order: each short pattern, with each main skill that it pays for.

        The best builds are often among these, and a random search may miss any one of them.
        """
        builds = []
        for size in _STAPLE_SIZES:
            figures = max(self.rules.build_points - size - 1, 1), size, 1
            for panels in itertools.combinations_with_replacement(KINDS, size):
                payable = [
                    skill for skill in dict.fromkeys(self.skills) if can_pay("".join(panels), skill.cost)
                ]
                minor = [skill for skill in payable if skill.level == 1]
                for main in [[], *([skill] for skill in payable if skill.level > 1)]:
                    skills = [*main, *self.rng.sample(minor, len(minor))][: 1 + self.rules.extra_slots]
                    if {*panels} <= {kind for skill in skills for kind in skill.cost}:
                        builds.append(Build(figures, (Pattern("A", panels),), tuple(map(str, skills))))
        return self.rng.sample(builds, len(builds))

    def invent(self) -> Build:
        """A build without plans around a skill or two. Its one pattern pays for whole uses where it can."""
        points = self.rules.build_points
        intelligence = self.rng.choice(self.intelligences)
        most = max(min(points - intelligence - 1, _MOST_PANELS), 1)
        reflexes = round(self.rng.triangular(min(2, most), most, most / 2))
        skills = [self._any_skill(high=True) for _ in range(self.rng.randint(0, intelligence))]
        skills += [self._any_skill(high=False) for _ in range(self.rng.randint(0 if skills else 1, 2))]
        names = tuple(dict.fromkeys(skill.name for skill in self.rng.sample(skills, len(skills))))
        figures = max(points - reflexes - intelligence, 1), reflexes, intelligence
        return self._tidy(Build(figures, (self._pattern("A", names, reflexes),), names))

    def change(self, build: Build) -> Build:
        """The build with one thing changed, and whatever that change then calls for."""
        changes: list[Callable[[Build], Build]] = [
            *(self._move_a_point, self._change_a_panel, self._redraw_a_pattern, self._add_a_pattern),
            *(self._swap_a_skill, self._swap_a_skill, self._add_a_skill, self._reorder_skills),
            *(self._add_a_line, self._add_a_line, self._add_a_line, self._drop_a_line),
        ]
        if self.rules.special_panels and self.rng.random() < _SPECIAL_CHANGES:
            return self._toggle_a_special(build)
        return self._on_basic_panels(self.rng.choice(changes), build)

    def grow(self, build: Build) -> Build:
        """The build with one more of a figure, and with what that allows; or else with any change."""
        if (figure := self.rng.randrange(5)) > 2:
            return self.change(build)
        grown = attrs.evolve(build, figures=replaced(build.figures, figure, build.figures[figure] + 1))
        grown = self._on_basic_panels(self._refilled, grown)
        if figure == 2:
            return self._on_basic_panels(self.rng.choice([self._add_a_skill, self._add_a_pattern]), grown)
        may_be_special = figure == 1 and self.rules.special_panels and self.rng.random() < 0.5
        return self._toggle_a_special(grown, place=-1) if may_be_special else grown

    def _on_basic_panels(self, change: Callable[[Build], Build], build: Build) -> Build:
        """Make a change as if no panel were special. Then each is special again, where its base is left."""
        old = {pattern.name: pattern.panels for pattern in build.patterns}
        basic = [Pattern(name, tuple(self.rules.bases(panels))) for name, panels in old.items()]
        changed, patterns = change(attrs.evolve(build, patterns=tuple(basic))), []
        for pattern in changed.patterns:
            panels = list(pattern.panels)
            for place, kind in enumerate(old.get(pattern.name, ())):
                if kind not in KINDS and (base := self.rules.bases(kind)) in panels:
                    panels[place if panels[place : place + 1] == [base] else panels.index(base)] = kind
            patterns.append(Pattern(pattern.name, tuple(panels)))
        return attrs.evolve(changed, patterns=tuple(patterns))

    def _toggle_a_special(self, build: Build, *, place: int | None = None) -> Build:
        """One panel becomes another kind with the same base, special or not."""
        at = self.rng.randrange(len(build.patterns))
        if not (panels := list(build.patterns[at].panels)):
            return build
        place = self.rng.randrange(len(panels)) if place is None else place
        base = self.rules.bases(panels[place])
        kinds = [base, *(kind.name for kind in self.rules.panel_kinds if kind.base == base)]
        panels[place] = self.rng.choice([kind for kind in kinds if kind != panels[place]] or kinds)
        pattern = Pattern(build.patterns[at].name, tuple(panels))
        return attrs.evolve(build, patterns=replaced(build.patterns, at, pattern))

    def _any_skill(self, *, high: bool) -> Skill:
        return self.rng.choice([skill for skill in self.skills if (skill.level > 1) == high] or self.skills)

    def _pattern(self, name: str, skills: Sequence[str], size: int, start: str = "") -> Pattern:
        """Panels for one use of the costliest skill, and then for whole uses of any, as far as they fit."""
        costs = sorted((self.rules.skill(each).cost for each in skills), key=len, reverse=True) or [KINDS[-1]]
        row = start or (costs[0] if self.rng.random() < 0.8 else self.rng.choice(costs))[:size]
        while len(row) < min(size, _MOST_PANELS):
            fitting = [cost for cost in costs if len(row) + len(cost) <= size]
            row += self.rng.choice(fitting or "".join(costs))
        return Pattern(name, tuple(row if start else sorted(row, key=KINDS.index)))

    def _tidy(self, build: Build) -> Build:
        """Without the skills that no pattern can pay for."""
        rows = ["".join(pattern.panels) for pattern in build.patterns]
        skills = [
            name for name in build.skills if any(can_pay(row, self.rules.skill(name).cost) for row in rows)
        ]
        return attrs.evolve(build, skills=tuple(skills))

    def _refilled(self, build: Build) -> Build:
        """Each pattern is cut or filled up to the reflexes."""
        patterns, size = [], build.figures[1]
        for pattern in build.patterns:
            kept = sorted(self.rng.sample(range(len(pattern.panels)), min(size, len(pattern.panels))))
            patterns.append(
                self._pattern(pattern.name, build.skills, size, "".join(pattern.panels[n] for n in kept))
            )
        return attrs.evolve(build, patterns=tuple(patterns))

    def _move_a_point(self, build: Build) -> Build:
        (source, target), figures = self.rng.sample(range(3), 2), list(build.figures)
        figures[source], figures[target] = (
            max(figures[source] - 1, 1),
            figures[target] + (figures[source] > 1),
        )
        build = self._refilled(attrs.evolve(build, figures=tuple(figures)))
        return self.rng.choice([self._add_a_skill, self._add_a_pattern])(build) if target == 2 else build

    def _change_a_panel(self, build: Build) -> Build:
        at = self.rng.randrange(len(build.patterns))
        name, panels = build.patterns[at].name, build.patterns[at].panels or (KINDS[0],)
        kind = self.rng.choice("".join(self.rules.skill(each).cost for each in build.skills) or KINDS)
        panels = replaced(panels, self.rng.randrange(len(panels)), kind)
        return attrs.evolve(build, patterns=replaced(build.patterns, at, Pattern(name, panels)))

    def _redraw_a_pattern(self, build: Build) -> Build:
        at = self.rng.randrange(len(build.patterns))
        pattern = self._pattern(build.patterns[at].name, build.skills, build.figures[1])
        return attrs.evolve(build, patterns=replaced(build.patterns, at, pattern))

    def _add_a_pattern(self, build: Build) -> Build:
        """A second pattern is of no use without a line that picks it, so the two come together."""
        taken = {pattern.name for pattern in build.patterns}
        if len(taken) >= min(build.figures[2], len(string.ascii_uppercase)):
            return self._add_a_line(build)
        name = next(letter for letter in string.ascii_uppercase if letter not in taken)
        build = self._with_skill(build, self._any_skill(high=True).name) if self.rng.random() < 0.7 else build
        some = self.rng.sample(build.skills, min(2, len(build.skills)))
        build = attrs.evolve(build, patterns=(*build.patterns, self._pattern(name, some, build.figures[1])))
        return self._with_line(build, random_line(build, self.rules, self.field, self.rng, pattern=name))

    def _with_skill(self, build: Build, name: str) -> Build:
        at = self.rng.randint(0, len(build.skills))
        return attrs.evolve(build, skills=(*build.skills[:at], name, *build.skills[at:]))

    def _add_a_skill(self, build: Build) -> Build:
        return self._paying_for(
            self._with_skill(build, name := self._any_skill(high=self.rng.random() < 0.5).name), name
        )

    def _swap_a_skill(self, build: Build) -> Build:
        if not build.skills:
            return self._add_a_skill(build)
        at = self.rng.randrange(len(build.skills))
        name = self._any_skill(high=self.rules.skill(build.skills[at]).level > 1).name
        plans = [_without(plan, build.skills[at]) for plan in build.plans]
        build = attrs.evolve(build, skills=replaced(build.skills, at, name), plans=tuple(filter(None, plans)))
        return self._paying_for(build, name)

    def _paying_for(self, build: Build, skill: str) -> Build:
        """If no pattern can pay for the skill, one gets the panels that it lacks."""
        cost = self.rules.skill(skill).cost
        if any(can_pay("".join(pattern.panels), cost) for pattern in build.patterns):
            return build
        at = self.rng.randrange(len(build.patterns))
        rest = [*(Counter(build.patterns[at].panels) - Counter(cost)).elements()]
        panels = (*cost, *self.rng.sample(rest, len(rest)))[: build.figures[1]]
        pattern = Pattern(build.patterns[at].name, tuple(sorted(panels, key=KINDS.index)))
        return self._tidy(attrs.evolve(build, patterns=replaced(build.patterns, at, pattern)))

    def _reorder_skills(self, build: Build) -> Build:
        return attrs.evolve(build, skills=tuple(self.rng.sample(build.skills, len(build.skills))))

    def _add_a_line(self, build: Build) -> Build:
        return self._with_line(build, random_line(build, self.rules, self.field, self.rng))

    def _with_line(self, build: Build, line: str) -> Build:
        """The line as a plan of its own if intelligence allows, and otherwise at the top of a plan."""
        plans = build.plans
        if any(line in plan.split("\n") for plan in plans):
            return build
        if len(plans) < build.figures[2] or not plans:
            return attrs.evolve(build, plans=(line, *plans))
        at = self.rng.randrange(len(plans))
        is_full = sum(not each.startswith("#") for each in plans[at].split("\n")) >= _MOST_LINES
        return build if is_full else attrs.evolve(build, plans=replaced(plans, at, f"{line}\n{plans[at]}"))

    def _drop_a_line(self, build: Build) -> Build:
        return self.rng.choice(simpler(build) or [build])


def simpler(build: Build) -> list[Build]:
    """Each build that has one line or one skill fewer."""
    builds = []
    for at, plan in enumerate(build.plans):
        for line in [line for line in plan.split("\n") if line.endswith(";")]:
            plans = replaced(build.plans, at, "\n".join(each for each in plan.split("\n") if each != line))
            builds.append(attrs.evolve(build, plans=tuple(filter(None, plans))))
    for at in range(len(build.skills)):
        builds.append(attrs.evolve(build, skills=build.skills[:at] + build.skills[at + 1 :]))
    return builds


def _without(plan: str, skill: str) -> str:
    return "\n".join(line for line in plan.split("\n") if skill not in line)
