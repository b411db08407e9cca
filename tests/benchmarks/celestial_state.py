"""The state of Celestial Gaze at 9 points: `python -m tests.benchmarks.celestial_state hunt|weigh FOLDER`.

`hunt` is the double-oracle method. It finds the equilibrium of the builds in the folder, asks the coach for
builds that beat it, adds those to the folder, and repeats until none does clearly. It can be stopped and run
again. `weigh` then asks for the best build against the equilibrium that has each skill, and each
intelligence.
"""

import argparse
import functools
import itertools
import random
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import attrs
import nashpy
import numpy as np

from gameengines import Text, celestial
from gameengines.arena.results import wilson
from gameengines.celestial.coaching.builds import character_of
from gameengines.celestial.coaching.changes import Workshop
from gameengines.celestial.coaching.racing import Track
from gameengines.celestial.coaching.session import Search, is_legal_build
from gameengines.celestial.rules.panels import can_pay
from gameengines.celestial.trials import allowed_skills
from gameengines.study.variants import plots
from gameengines.study.variants.estimates import Estimate

RULES = celestial.Rules()
GAMES_A_PAIR, GAMES_TO_MEASURE = 400, 2400
TICKETS = 20  # the coach's field has so many places, which the equilibrium's builds share
CLEARLY = 0.55  # a build beats the equilibrium clearly if its whole interval is above this
EFFORTS = 25_000, 60_000, 60_000, 60_000  # the hunt ends when all of these, one after another, find nothing
EFFORT_FOR_A_SKILL, EFFORT_FOR_AN_INTELLIGENCE = 5_000, 25_000
_STANDALONE = (
    '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="480" '
    'style="background: white" '
)


def rate(pair):
    odds = celestial.odds(*pair, games=GAMES_A_PAIR, seed=1)
    return (odds.wins[0] + odds.draws / 2) / GAMES_A_PAIR


class Population:
    def __init__(self, folder, pool):
        self.folder, self.pool, self.rates = folder, pool, {}
        found = [celestial.load_character(path) for path in sorted(folder.glob("*.txt"))]
        self.builds = [*celestial.presets().values(), *found]

    def add(self, build):
        self.builds.append(build := attrs.evolve(build, name=f"Build {len(self.builds):02}"))
        sheet = celestial.format_character(build)
        (self.folder / f"{len(self.builds) - 1:02}.txt").write_text(sheet, encoding="utf-8")

    def equilibrium(self):
        """Each build's share in the mixture that no build of the population beats."""
        size = len(self.builds)
        new = [pair for pair in itertools.combinations(range(size), 2) if pair not in self.rates]
        casts = [(self.builds[one], self.builds[other]) for one, other in new]
        self.rates |= zip(new, self.pool.map(rate, casts, chunksize=4), strict=True)
        leads = np.zeros((size, size))
        for (one, other), share in self.rates.items():
            leads[one, other], leads[other, one] = share - 0.5, 0.5 - share
        return nashpy.Game(leads + 1).linear_program()[0]

    def field(self):
        """The equilibrium in whole places, each going to the build that is furthest short of its share."""
        shares = self.equilibrium()
        print(", ".join(f"{b.name} {s:.0%}" for b, s in zip(self.builds, shares, strict=True) if s > 0.005))
        owed, field = shares * TICKETS, []
        for _ in range(TICKETS):
            field.append(self.builds[place := owed.argmax()])
            owed[place] -= 1
        return field


def hunt(population, rounds):
    for _ in range(rounds):
        field = population.field()
        for seed, effort in enumerate(EFFORTS, 100 * len(population.builds)):
            found = celestial.coach(against=field, effort=effort, seed=seed, executor=population.pool).builds
            print(
                f"  effort {effort}:",
                *(f"{b.rate:.0%} ({b.low:.0%} to {b.high:.0%})" for b in found),
            )
            if found[0].low > CLEARLY:
                break
        else:
            return
        for each in found:
            if each.rate > 0.5:
                population.add(each.character)


def best_with(field, pool, name, effort, is_wanted, **workshop):
    """The best build that the coach finds among those that are wanted, measured afresh."""

    def is_legal(build):
        return is_wanted(build) and is_legal_build(RULES, None, 0, build)

    track, fresh = (Track(field, RULES, seed, pool, lambda _: None) for seed in (1, 2))
    best = Search(track, Workshop(RULES, field, random.Random(1), **workshop), is_legal).hunt(effort)[0]
    fresh.play([best], fresh.deals_for(GAMES_TO_MEASURE))
    low, high = wilson(sum(fresh.points[best]), fresh.games(best))
    sheet = celestial.format_character(character_of(best, RULES)).replace("\n", " | ")
    print(f"{name.en}: {fresh.rate(best):.1%} ({low:.1%} to {high:.1%})  {sheet}")
    return Estimate("build", name.en, fresh.rate(best), low, high, fresh.games(best), None, name)


def leads_with(skill, build):
    """Whether the skill is the build's first choice and can be paid for, so that it is no mere decoy."""
    is_first = build.skills[:1] == (skill.name,)
    return is_first and can_pay("".join(build.patterns[0].panels), skill.cost)


def weigh(population):
    best = functools.partial(best_with, population.field(), population.pool)
    skills, rows = allowed_skills(RULES), []
    for wits in 1, 2, 3:
        name = Text("intelligence {n}", "知力{n}").format(n=wits)
        rows.append(
            best(
                name,
                EFFORT_FOR_AN_INTELLIGENCE,
                lambda b, wits=wits: b.figures[2] == wits,
                intelligences=[wits],
            )
        )
    for skill in skills:
        mostly_it = [skill] * len(skills) + skills
        rows.append(
            best(
                Text(skill.english, skill.name),
                EFFORT_FOR_A_SKILL,
                functools.partial(leads_with, skill),
                skills=mostly_it,
            )
        )
    rows[3:] = sorted(rows[3:], key=lambda row: -row.value)
    for lang in "en", "ja":
        axis = Text("won against the equilibrium", "均衡に対する勝率")[lang]
        picture = plots.of_shares(rows, axis, lang).replace("<svg ", _STANDALONE, 1)
        Path(f"celestial-skills{'-ja' * (lang == 'ja')}.svg").write_text(picture, encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["hunt", "weigh"])
    parser.add_argument("folder", type=Path, help="of the builds found so far, besides the presets")
    parser.add_argument("--rounds", type=int, default=30)
    arguments = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        population = Population(arguments.folder, pool)
        if arguments.job == "hunt":
            hunt(population, arguments.rounds)
        else:
            weigh(population)


if __name__ == "__main__":
    main()
