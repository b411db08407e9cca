"""The coach."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from gameengines import celestial, to_json
from gameengines.celestial import check_build, check_growth, coach, parse_character
from gameengines.cli import main
from tests.celestial.fighters import fighter
from tests.helpers import ROOT

SWORD = fighter("剣剣剣", "斬撃", vitality=5, intelligence=1)
PARRY = fighter(
    "地地火", "報復、炸撃", "if damage_left current_attack > 0 then stack 報復;", vitality=5, intelligence=1
)


def test_a_hunt_gives_legal_builds_whose_rates_are_true(capsys):
    assert (
        main(["coach", "--against", "Wrecker", "--effort", "1500", "--seed", "1", "--json", "--workers", "1"])
        == 0
    )
    builds = json.loads(capsys.readouterr().out)["builds"]
    assert [each["rate"] for each in builds] == sorted((each["rate"] for each in builds), reverse=True)
    assert not any(check_build(parse_character(each["sheet"])) for each in builds)
    odds = celestial.odds(
        parse_character(builds[0]["sheet"]), celestial.presets()["Wrecker"], games=1000, seed=99
    )
    assert odds.wins[0] / 1000 == pytest.approx(builds[0]["rate"], abs=0.05)
    assert builds[0]["low"] > 0.7


def test_it_says_why_a_character_loses_and_what_would_help():
    idle = fighter("剣剣剣", "斬撃", "if HP self > 99 then wait;", vitality=5, intelligence=1)
    found = coach(idle, against=[SWORD, PARRY], effort=800, seed=1)
    worst, mirror = found.matchups
    assert worst.rate < 0.2 < 0.4 < mirror.rate < 0.6
    assert (worst.blocked.keys(), worst.taken.keys(), worst.unused_panels) == ({"報復"}, {"報復", "炸撃"}, 0)
    assert (mirror.dealt.keys(), mirror.blocked) == ({"斬撃"}, {})
    assert found.idle_lines == ("if HP self > 99 then wait;",)
    assert found.builds[0].low > found.current.high
    assert all(each.changes and not check_build(each.character) for each in found.builds)
    assert "報復" in found.table("ja")


def test_points_are_spent_as_the_rules_of_growth_allow_on_any_executor():
    found = coach(SWORD, against=[SWORD], points=2, effort=500, seed=1)
    assert found.builds[0].rate > 0.7
    assert not any(check_growth(SWORD, each.character, points=2) for each in found.builds)
    with ThreadPoolExecutor(2) as pool:
        assert to_json(coach(SWORD, against=[SWORD], points=2, effort=500, seed=1, executor=pool)) == to_json(
            found
        )


def test_the_builds_of_the_equilibrium_are_legal():
    builds = [*map(celestial.load_character, (ROOT / "docs/examples/equilibrium").glob("*.txt"))]
    assert builds
    assert [celestial.check_build(build) for build in builds] == [()] * len(builds)
