"""The coach against an exhaustive search: `python -m tests.benchmarks.celestial_coach coach|all PRESET ...`.

`all` tries every 9-point build with one pattern and no plans whose intelligence is 1 or 2. It leaves out a
skill that the pattern cannot pay for, a panel that no skill uses, a repeated skill, and a second point of
intelligence that brings no second skill above level 1. With intelligence 1 it tries the skills in every
order, and with 2 the higher ones come first.
"""

import functools
import itertools
import sys
import time
from concurrent.futures import ProcessPoolExecutor

from gameengines import celestial
from gameengines.arena.results import wilson
from gameengines.celestial.coaching.builds import Build, build_of, character_of
from gameengines.celestial.coaching.racing import Track, match_points
from gameengines.celestial.rules.panels import KINDS, Pattern, can_pay
from gameengines.celestial.trials import allowed_skills

RULES = celestial.Rules()
FIRST_GAMES, MOST_LOSSES = 12, 4  # a build that wins 80% passes this first test 93 times in 100
STAGES = (36, 500), (192, 40), (1200, 1)  # the games that each build has played, and how many go on
GAMES_TO_MEASURE = 6000


def skill_lists(panels, intelligence):
    payable = [skill for skill in allowed_skills(RULES) if can_pay("".join(panels), skill.cost)]
    low, high = ([skill for skill in payable if (skill.level > 1) == is_high] for is_high in (False, True))
    if intelligence == 1:
        lists = (each for size in (1, 2, 3) for each in itertools.permutations(payable, size))
        return [each for each in lists if sum(skill.level > 1 for skill in each) <= 1]
    rest = [each for size in (0, 1, 2) for each in itertools.combinations(low, size)]
    return [pair + others for pair in itertools.permutations(high, 2) for others in rest]


def every_build():
    for intelligence in 1, 2:
        for reflexes in range(1, RULES.build_points - intelligence):
            figures = RULES.build_points - reflexes - intelligence, reflexes, intelligence
            for panels in itertools.combinations_with_replacement(KINDS, reflexes):
                for skills in skill_lists(panels, intelligence):
                    if {*panels} <= {kind for skill in skills for kind in skill.cost}:
                        yield Build(figures, (Pattern("A", panels),), tuple(skill.name for skill in skills))


def passes(field, number, build):
    character, losses = character_of(build, RULES), 0
    for game, rival in zip(range(FIRST_GAMES), itertools.cycle(field)):
        losses += 1 - match_points(character, rival, RULES, FIRST_GAMES * number + game, game % 2)[0]
        if losses > MOST_LOSSES:
            return False
    return True


def main(job, *names):
    field = [celestial.presets()[name] for name in names]
    with ProcessPoolExecutor() as pool:
        track, fresh = (Track(field, RULES, seed, pool, lambda _: None) for seed in (1, 2))

        def report(title, build, began):
            seconds = time.perf_counter() - began
            fresh.play([build], fresh.deals_for(GAMES_TO_MEASURE))
            low, high = wilson(sum(fresh.points[build]), fresh.games(build))
            print(f"{title}, in {seconds:.0f} s: {fresh.rate(build):.1%} ({low:.1%} to {high:.1%})")
            print(celestial.format_character(character_of(build, RULES)), flush=True)

        if job == "coach":
            for seed in 1, 2, 3:
                began = time.perf_counter()
                best = celestial.coach(against=field, seed=seed, executor=pool).builds[0]
                report(f"The coach, with seed {seed}", build_of(best.character), began)
            return
        began, builds = time.perf_counter(), list(every_build())
        passed = pool.map(functools.partial(passes, field), range(len(builds)), builds, chunksize=500)
        left = list(itertools.compress(builds, passed))
        for games, keep in STAGES:
            track.play(left, track.deals_for(games))
            left = track.ranked(left)[:keep]
        report(f"The best of {len(builds):,} builds", left[0], began)


if __name__ == "__main__":
    main(*sys.argv[1:])
