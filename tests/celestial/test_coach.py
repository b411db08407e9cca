"""The coach."""

import json
import random
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest

from gameengines import celestial, to_json
from gameengines.celestial import chances, check_build, check_growth, coach, parse_character
from gameengines.celestial.coaching.builds import build_of
from gameengines.celestial.coaching.changes import Workshop
from gameengines.celestial.coaching.diagnosis import matchup
from gameengines.celestial.coaching.measuring import Bench
from gameengines.celestial.coaching.rates import Rate
from gameengines.cli import main
from gameengines.data.files import locked
from tests.celestial.fighters import fighter
from tests.dying import dying_after
from tests.helpers import ROOT

PRESETS = celestial.presets()
SWORD = fighter("剣剣剣", "斬撃", vitality=5, intelligence=1)
PARRY = fighter(
    "地地火", "報復、炸撃", "if damage_left current_attack > 0 then stack 報復;", vitality=5, intelligence=1
)


def test_a_hunt_gives_legal_builds_whose_rates_are_true(capsys):
    assert (
        main(["coach", "--against", "Wrecker", "--effort", "800", "--seed", "1", "--json", "--workers", "1"])
        == 0
    )
    builds = json.loads(capsys.readouterr().out)["builds"]
    assert [each["rate"] for each in builds] == sorted((each["rate"] for each in builds), reverse=True)
    assert not any(check_build(parse_character(each["sheet"])) for each in builds)
    odds = celestial.odds(
        parse_character(builds[0]["sheet"]), celestial.presets()["Wrecker"], games=400, seed=99
    )
    assert odds.wins[0] / 400 == pytest.approx(builds[0]["rate"], abs=0.05)
    assert builds[0]["low"] > 0.7


def test_it_says_why_a_character_loses_and_what_would_help():
    idle = fighter("剣剣剣", "斬撃", "if HP self > 99 then wait;", vitality=5, intelligence=1)
    found = coach(idle, against=[SWORD, PARRY], effort=1000, seed=1)
    worst, mirror = found.matchups
    assert worst.rate < 0.2 < 0.4 < mirror.rate < 0.6
    assert (mirror.rate, mirror.exact) == (pytest.approx(0.5), True)
    assert worst.rate == pytest.approx(chances(idle, PARRY).win)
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


def cause_of(character, rival):
    rate = Rate(0, 0, 0, exact=True)
    return matchup(rate, 1, celestial.Rules(turn_limit=8), character, rival)


@pytest.mark.parametrize(
    ("character", "rival", "sentence"),
    [
        (fighter("剣", "斬撃"), fighter("地", "報復"), "報復 (reprisal) stops all of your only attack"),
        (SWORD, PRESETS["Pyromancer"], "炎上 (blaze) turns your panels to 火, and you cannot act"),
        (
            fighter("剣", "斬撃", vitality=3),
            fighter("風火", "空圧、炸撃", vitality=9),
            "空圧 (pressure) uses up your panels, and you cannot act",
        ),
        (fighter("剣", "斬撃", "wait;"), SWORD, "you never attack"),
        (fighter("剣", "斬撃"), SWORD, "of it from 斬撃 (slash), and deal"),
    ],
)
def test_the_chief_cause(character, rival, sentence):
    assert sentence in cause_of(character, rival).causes[0].text.en


def test_recoil_is_nobody_elses_damage():
    idle, wrecker = fighter("水", vitality=9), fighter("火風剣", "災厄の剣", vitality=4)
    seen, own = cause_of(idle, wrecker), cause_of(wrecker, idle)
    assert (seen.dealt, seen.enemy_recoil, seen.taken) == ({}, {"災厄の剣": 18}, {"災厄の剣": 18})
    assert (own.taken, own.recoil, own.causes[0].kind) == ({}, {"災厄の剣": 18}, "recoil")


def test_damage_is_by_the_bout():
    found = cause_of(
        fighter("剣", "斬撃", "if sudden_death then wait;", vitality=9), fighter("水", vitality=99)
    )
    assert (found.bouts, found.dealt) == (4, {"斬撃": 3 * 8 * 3 / 4})


def test_it_names_the_rival_against_whom_a_change_does_worse():
    parry, fire = build_of(PARRY), fighter("火火火", "炸撃", vitality=5, name="Fire")
    bench = Bench([SWORD, SWORD, SWORD, fire], celestial.Rules(), 1, 1, None, lambda: None)
    found = bench.advice_for(SWORD, [parry])
    (setback,) = found.builds[0].setbacks
    assert (setback.opponent, setback.before) == ("Fire", pytest.approx(chances(SWORD, fire).win))
    assert "But against Fire it falls" in found.table()
    assert "luck" not in found.table()


def test_advice_for_a_round_is_accepted_there_and_written_without_loss(tmp_path, capsys):
    hero = attrs.evolve(PRESETS["Duelist"], owner="Mika", background="One.\n\nTwo.")
    (sheet := tmp_path / "hero.txt").write_text(text := celestial.format_character(hero), encoding="utf-8")
    options = "--against Revenant --round 2 --effort 200 --seed 1 --workers 1 --json".split()  # noqa: SIM905
    assert main(["coach", str(sheet), *options, "--write", str(sheet)]) == 0
    rules, builds = celestial.Rules().in_round(2), json.loads(capsys.readouterr().out)["builds"]
    assert not any(
        check_growth(hero, parse_character(each["sheet"]), points=1, rules=rules) for each in builds
    )
    assert celestial.load_character(sheet) == parse_character(builds[0]["sheet"])
    assert (tmp_path / "hero.txt.old").read_text(encoding="utf-8") == text
    advised = celestial.load_character(sheet)
    assert (advised.owner, advised.background) == (hero.owner, hero.background)
    assert "#" not in advised.plans.source


def test_writing_advice_beside_another_run_or_in_a_run_that_dies_loses_no_sheet(tmp_path, capsys):
    (sheet := tmp_path / "hero.txt").write_text(text := celestial.format_character(SWORD), encoding="utf-8")
    command = ["coach", "--against", "Wrecker", "--effort", "200", "--workers", "1", "--write", str(sheet)]
    with locked(sheet):
        assert (main(command), "in use" in capsys.readouterr().err) == (1, True)
    for writes in range(2):
        with dying_after(writes):
            assert main([*command, "--seed", "1"]) == 130
        assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == [text] * (writes + 1)


def test_special_panels_and_dark_skills_follow_the_round():
    def ideas(rules, build):
        workshop = Workshop(rules, [SWORD], random.Random(1))
        builds = [step(build) for step in (workshop.change, workshop.grow) for _ in range(100)]
        panels = {kind for each in builds for pattern in each.patterns for kind in pattern.panels}
        return "刃" in panels, any(rules.skill(name).dark for each in builds for name in each.skills)

    found = [ideas(celestial.Rules().in_round(number), build_of(SWORD)) for number in (5, 6, 7)]
    assert found == [(False, False), (True, False), (True, True)]
    assert ideas(celestial.Rules(), build_of(celestial.famous()["Gekitetsu"]))[0]


def test_the_builds_of_the_equilibrium_are_legal():
    builds = [*map(celestial.load_character, (ROOT / "docs/examples/equilibrium").glob("*.txt"))]
    assert builds
    assert [celestial.check_build(build) for build in builds] == [()] * len(builds)
