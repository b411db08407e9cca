"""A match without a record ends as the same match with one does."""

import itertools
import random

import pytest

from gameengines import celestial
from gameengines.celestial.coaching.builds import character_of
from gameengines.celestial.coaching.changes import Workshop
from gameengines.celestial.simulation.turns import sprint
from gameengines.text.errors import PlanError
from tests.celestial.fighters import fighter

PRESETS = list(celestial.presets().values())


def assert_same(a, b, seeds, rules=None):
    rules = rules or celestial.Rules()
    for seed in seeds:
        record = celestial.battle(a, b, seed=seed, rules=rules)
        assert sprint(record.start, [a.plans, b.plans], seed) == (record.outcome, record.ply), (a, b, seed)


@pytest.mark.parametrize("a", PRESETS, ids=lambda each: each.name)
def test_presets(a):
    for b in random.Random(a.name).sample(PRESETS, 3):
        assert_same(a, b, range(6))


def test_random_builds_with_plans():
    rules, cast = celestial.Rules(turn_limit=4), []
    workshop = Workshop(rules, PRESETS, random.Random(1))
    while len(cast) < 60:
        build = workshop.change(workshop.change(workshop.invent()))
        try:
            cast.append(character_of(build, rules))
        except PlanError:
            continue
    for a, b in itertools.pairwise(cast):
        assert_same(a, b, range(8), rules)


@pytest.mark.parametrize(
    "plan",
    [
        "if odd turn_count then forbid 斬撃;",
        "if final_turn or sudden_death then use 斬撃 else forbid 斬撃;",
        "if at previous_turn (HP opp) < HP opp then forbid 斬撃;",
        "if length invocations > 3 then forbid 斬撃;",
        "if chance 1 2 then forbid 斬撃;",
        "wait;",
    ],
)
@pytest.mark.parametrize("options", [{"turn_limit": 3}, {"final_turn": 3}, {"revision": 2}])
def test_plans_that_watch_the_time_or_look_back(plan, options):
    assert_same(
        fighter("剣水", "斬撃、安らぎ", plan), fighter("水水", "安らぎ"), range(8), celestial.Rules(**options)
    )
