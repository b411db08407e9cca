"""The cache of turns and the exact chances agree with matches that are played with a record."""

import functools
import itertools
import json
import math
import random
from concurrent.futures import ThreadPoolExecutor

import cachetools
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gameengines import PlanLimitError, RulesError, celestial, to_json
from gameengines.celestial import chances
from gameengines.celestial.coaching.builds import character_of
from gameengines.celestial.coaching.changes import Workshop
from gameengines.celestial.simulation import outcomes
from gameengines.celestial.simulation.chances import percent
from gameengines.cli import main
from gameengines.text.errors import PlanError
from tests.celestial.fighters import fighter

PRESETS, STANDARD = celestial.presets(), celestial.Rules()
SHORT = celestial.Rules(turn_limit=3, hp_per_vitality=1).in_round(7)
SPARKS = fighter("火火剣", "炸撃、斬撃", vitality=5), fighter("火剣", "炸撃、斬撃", vitality=6)
SPARKS_WIN = 0.291047127016


def assert_same_outcomes(a, b, seeds, rules=STANDARD):
    for seed in seeds:
        record = celestial.battle(a, b, seed=seed, rules=rules)
        assert outcomes.simulate(record.start, [a.plans, b.plans], seed) == (record.outcome, record.ply)


def assert_chances_agree(a, b, rules, games):
    """The cache is checked against records, so `odds` can stand for them. The margin is 4.5 deviations."""
    found = chances(a, b, seed=1, rules=rules, effort=0.04)
    odds = celestial.odds(a, b, games=games, seed=1, rules=rules)
    assert found.win + found.loss + found.draw == pytest.approx(1)
    for chance, count in zip((found.win, found.loss, found.draw), (*odds.wins, odds.draws), strict=True):
        margin = 4.5 * math.sqrt(chance * (1 - chance) / games) + 2 / games + 2 * (found.high - found.low)
        assert abs(count / games - chance) <= margin
    return found


def random_character(rng):
    workshop = Workshop(SHORT, [*PRESETS.values()], rng)
    while True:
        try:
            return character_of(workshop.change(workshop.change(workshop.invent())), SHORT)
        except PlanError:
            continue


@pytest.mark.parametrize("a", [*PRESETS.values(), *celestial.famous().values()], ids=lambda each: each.name)
def test_the_cache_plays_as_a_record_does(a):
    for b in random.Random(a.name).sample([*PRESETS.values()], 2):
        assert_same_outcomes(a, b, range(4))


@settings(max_examples=15, deadline=None)
@given(st.randoms(use_true_random=True))
def test_random_builds_with_plans(rng):
    a, b = random_character(rng), random_character(rng)
    assert_same_outcomes(a, b, range(4), SHORT)
    assert_chances_agree(a, b, SHORT, games=100)


@pytest.mark.parametrize(
    ("plan", "exact"),
    [
        ("if odd turn_count then forbid 斬撃;", True),
        ("if bout == 2 and final_turn then use 斬撃 else forbid 斬撃;", True),
        ("if not sudden_death then wait;", True),
        ("if times_used self 炸撃 > 0 then forbid 斬撃;", True),
        ("if chance 2 3 then wait;", True),
        ("if at previous_turn (HP opp) < HP opp then forbid 斬撃;", False),
        ("if length invocations > 1 then forbid 斬撃;", False),
    ],
)
@pytest.mark.parametrize("final_turn", [None, 2])
def test_plans_that_watch_the_time_roll_or_look_back(plan, exact, final_turn):
    a, b = fighter("火剣", "炸撃、斬撃", plan, vitality=3), fighter("水水火", "安らぎ、炸撃", vitality=4)
    rules = celestial.Rules(turn_limit=3, hp_per_vitality=1, final_turn=final_turn)
    assert_same_outcomes(a, b, range(8), rules)
    assert assert_chances_agree(a, b, rules, games=150).exact == exact


def test_lots_are_drawn_as_in_a_record():
    crumbler = fighter("火地剣", "崩れゆく聖域、斬撃", "hold 崩れゆく聖域;", vitality=3)
    assert_same_outcomes(crumbler, PRESETS["Duelist"], range(10))


@pytest.mark.parametrize(
    ("a", "b", "win"),
    [
        (*SPARKS, SPARKS_WIN),
        (
            fighter("地剣剣剣", "イアテムの呪いの剣、斬撃、報復", vitality=4),
            fighter("火火地", "爆撃、報復", vitality=5),
            0.42212972598,
        ),
        # Nobody is ever hurt, so the first move of sudden death decides. Of 32 rolls that are no tie, 6 win.
        (fighter("水", "安らぎ", vitality=4), fighter("地", "報復", vitality=6), 6 / 32),
        # In sudden death each turn decides one time in 30, and after 30 turns the first move does.
        (
            fighter("剣", "斬撃", "if not (sudden_death and chance 1 30) then wait;"),
            fighter("水", "安らぎ"),
            1 - (29 / 30) ** 30 / 2,
        ),
    ],
)
def test_exact_chances(a, b, win):
    found = chances(a, b)
    assert (found.exact, found.games, found.low, found.high) == (True, 0, found.win, found.win)
    assert (found.win, found.loss, found.draw) == pytest.approx((win, 1 - win, 0), abs=1e-10)


def test_a_level_match_under_a_final_turn_is_drawn():
    idle = fighter("水", "安らぎ")
    assert chances(idle, idle, rules=celestial.Rules(final_turn=2)).draw == 1


def test_intervals_cover_the_exact_value_and_narrow_with_effort():
    found = [chances(*SPARKS, seed=seed, effort=0.004) for seed in range(40)]
    assert not any(each.exact for each in found)
    assert sum(each.low <= SPARKS_WIN <= each.high for each in found) >= 36
    more = chances(*SPARKS, seed=0, effort=0.02)
    assert more.high - more.low < (found[0].high - found[0].low) / 2
    assert chances(*SPARKS, seed=0, effort=0.004) == found[0]


def test_a_plan_that_does_too_much_work_forfeits():
    ones = f"let l = [{', '.join('1' * 50)}];"
    endless = ones + r"if any (\i -> any (\j -> any (\k -> i + j + k < 0) l) l) l then wait;"
    found = chances(fighter("剣", "斬撃", endless), fighter("水", "安らぎ"), seed=1, effort=0.05)
    assert (found.loss, found.forfeits, found.exact) == (1, (1, 0), False)
    assert "forfeits" in str(found)


@pytest.mark.parametrize("bad", [{"effort": 0}, {"effort": math.nan}, {"effort": "1"}, {"seed": "1"}])
def test_bad_arguments_are_refused(bad):
    with pytest.raises(RulesError, match=next(iter(bad))):
        chances(*SPARKS, **bad)


def test_only_the_certain_is_shown_as_certain():
    assert [*map(percent, (0, 1e-7, 0.5, 1 - 1e-7, 1))] == ["0.0%", "<0.1%", "50.0%", ">99.9%", "100.0%"]


def test_the_command_says_when_a_rate_is_exact(capsys):
    assert main(["battle", "Duelist", "Mirror", "--chances"]) == 0
    assert "87.5%" in (text := capsys.readouterr().out)
    assert "exact" in text
    assert main(["battle", "Duelist", "Mirror", "--games", "5", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)["chances"]
    assert found == to_json(chances(PRESETS["Duelist"], PRESETS["Mirror"]))


def test_the_cache_keeps_to_its_size_under_threads(monkeypatch):
    limit, pairs = 500_000, [(PRESETS["Trickster"], PRESETS[name]) for name in ("Mirror", "Warden")] * 2
    odds = functools.partial(celestial.odds, games=10, seed=1)
    expected = [*itertools.starmap(odds, pairs)]
    monkeypatch.setattr(outcomes, "MAX_CACHED_BYTES", limit)
    monkeypatch.setattr(outcomes, "_cache", cachetools.LRUCache(limit, lambda each: each.size))
    with ThreadPoolExecutor(4) as pool:
        assert [*pool.map(lambda pair: odds(*pair), pairs)] == expected
    assert outcomes._cache.currsize <= limit


def test_a_slow_condition_is_not_tested_when_its_command_can_do_nothing():
    ones = f"let l = [{', '.join('1' * 50)}];"
    endless = ones + r"if any (\i -> any (\j -> any (\k -> i + j + k < 0) l) l) l then forbid 爆撃;"
    idle = fighter("水", vitality=1)
    assert celestial.battle(fighter("剣", "爆撃、斬撃", endless), idle, seed=1).outcome.winner == 0
    with pytest.raises(PlanLimitError):
        celestial.battle(fighter("火火剣", "爆撃、斬撃", endless), idle, seed=1)
