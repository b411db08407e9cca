"""The limits of a build, the rules of growth, and the characters that people made in 2007."""

import attrs
import pytest

from gameengines import SheetError, celestial
from gameengines.celestial import SPEC, Rules, check_build, check_growth, check_sheet, templates
from tests.celestial.fighters import fighter, real_builds

REAL = real_builds()


def codes(problems):
    return [problem.code for problem in problems]


def build(patterns="剣剣水", skills="斬撃、修復", plans="", figures=(4, 3, 2), **fields):
    vitality, reflexes, intelligence = figures
    return fighter(patterns, skills, plans, vitality, reflexes=reflexes, intelligence=intelligence, **fields)


def test_the_real_builds_are_legal_but_for_the_points_of_the_grown_one():
    faults = {name: codes(check_build(each)) for name, each in REAL.items() if check_build(each)}
    assert (len(REAL), faults) == (7, {"cat-grown": ["too_many_points"]})


@pytest.mark.parametrize(
    ("character", "rules", "expected"),
    [
        (build(skills="修復、爆撃、斬撃、炸撃"), Rules(), []),
        (build(skills="修復、爆撃、爆撃"), Rules(), ["too_many_high_skills"]),
        (build(skills="修復、爆撃、爆撃"), Rules(revision=2), []),
        (build(skills="暗殺"), Rules(), []),
        (build(skills="暗殺"), Rules(max_level=2), ["level_too_high"]),
        (build(skills="崩れ"), Rules(), ["boss_skill"]),
        (build("A:", figures=(7, 0, 2)), Rules(), ["figure_too_low"]),
    ],
)
def test_the_limits_of_a_build(character, rules, expected):
    assert codes(check_build(character, rules=rules)) == expected


def test_the_real_growth_costs_five_points():
    assert check_growth(REAL["cat"], REAL["cat-grown"], points=5) == ()
    assert codes(check_growth(REAL["cat"], REAL["cat-grown"], points=4)) == ["too_costly"]


PLANS = 'if first then pattern "A" else pattern "B";\n====\nforbid 修復;'
BEFORE = build("A:剣剣水、B:水地", "斬撃、修復", PLANS)


@pytest.mark.parametrize(
    ("after", "cost"),
    [
        (attrs.evolve(BEFORE, name="Renamed"), 0),
        (
            build(
                "B:水地、A:剣剣水",
                "修復、斬撃",
                'forbid restore # no\n====\nif first then pattern "A" else pattern "B"',
            ),
            0,
        ),
        (build("攻:剣剣水、守:水地", "斬撃、修復", PLANS.replace('"A"', '"攻"').replace('"B"', '"守"')), 0),
        (build("攻:剣剣水、守:水地", "斬撃、修復", PLANS.replace('"A"', '"守"').replace('"B"', '"攻"')), 1),
        (build("A:剣剣水、B:水地", "斬撃、修復", PLANS, (6, 3, 2)), 2),
        (build("A:剣火剣水、B:水地地", "斬撃、修復", PLANS, (4, 4, 2)), 1),
        (build("A:剣火剣水、B:水地地地", "斬撃、修復", PLANS, (4, 4, 2)), 2),
        (build("A:剣剣水、B:水地地", "斬撃、修復", PLANS), 1),
        (build("A:剣剣水、B:水地、C:火火火", "斬撃、修復、爆撃", PLANS + "\n====\nwait", (4, 3, 3)), 1),
        (build("A:剣剣剣、B:水地", "斬撃、修復", "wait"), 2),
        (build("A:剣剣水、B:水地", "斬撃、修復", PLANS.replace("first", "second")), 1),
    ],
)
def test_what_growth_costs(after, cost):
    assert check_growth(BEFORE, after, points=cost) == ()
    if cost:
        assert codes(check_growth(BEFORE, after, points=cost - 1)) == ["too_costly"]


def test_an_empty_place_for_a_plan_or_a_pattern_is_filled_only_by_rewriting():
    for after in build(plans="wait"), build("剣剣水、火"):
        assert [len(check_growth(build(), after, points=points)) for points in (0, 1)] == [1, 0]


@pytest.mark.parametrize(
    ("after", "code"),
    [
        (build(skills="斬撃、爆撃"), "skill_dropped"),
        (build(skills="斬撃、修復、炸撃"), "too_many_new_skills"),
        (build(figures=(3, 4, 2)), "figure_lowered"),
        (build("剣剣水水"), "too_many_panels"),
        (build(skills="斬撃、修復、暗殺", figures=(4, 3, 3)), "level_too_high"),
    ],
)
def test_what_no_points_can_buy(after, code):
    assert codes(check_growth(build(), after, points=99, rules=Rules(max_level=2))) == [code]


@pytest.mark.parametrize(
    "skill", [skill for skill in Rules().skills if skill.aliases], ids=lambda skill: skill.english
)
def test_a_sheet_may_give_a_skill_by_its_reading(skill):
    (alias,) = skill.aliases
    head = f"体力/神経反射/知力: 4/3/2\nパターン: {skill.cost}\nスキル:"
    for listed in (
        f" {alias}",
        f"\n{alias}",
        f"\n・{skill.name}（{alias}）",
        f" {skill.name}《{skill.cost}》 {alias}",
    ):
        assert celestial.parse_character(head + listed).skills == (skill,), listed
    if skill.name[0] not in "炎水":
        assert fighter(skills=skill.name[0]).skills == (skill,)


def test_a_start_of_a_name_still_means_what_it_meant():
    for skill in Rules(revision=2).skills:
        for name in skill.name, skill.english:
            for start in (name[:length] for length in range(1, len(name))):
                try:
                    then = fighter(skills=start, rules=Rules(revision=2)).skills
                except SheetError:
                    continue
                assert [*map(str, fighter(skills=start).skills)] == [*map(str, then)]
    mine = SPEC.variant({"skills": {"毒霧": {"cost": "水", "effect": [{"type": "Heal", "heal": 1}]}}})
    assert str(fighter(skills="毒", rules=mine).skills[0]) == "毒霧"
    mine = SPEC.variant({"skills": {"黒霧": {"cost": "水", "effect": [{"type": "Heal", "heal": 1}]}}})
    assert [str(fighter(skills="黒", rules=rules).skills[0]) for rules in (mine, Rules())] == [
        "黒霧",
        "黒の槍",
    ]
    assert [*map(str, fighter(skills="空圧 風").skills)] == ["空圧"]


@pytest.mark.parametrize("name", ["煉獄炎", "感電結界"])
def test_a_retired_skill_plays_with_a_warning_and_is_offered_nowhere(name):
    hero = fighter(Rules().skill(name).cost, name[:2], f"use {name}")
    assert codes(check_sheet(hero)).count("retired_skill") == 2
    assert f"uses {name}" in celestial.battle(hero, fighter(), seed=1).log()
    changed = {"skills": {name: {"cost": "火"}}}
    assert codes(SPEC.game.warnings(SPEC.variant(changed))) == ["retired_skill"]
    assert name not in str(
        [SPEC.reference(), SPEC.reference(changed), templates.menu(), templates.menu("ja", hero)]
    )


def test_an_invented_skill_keeps_a_name_that_is_now_a_word():
    rules = SPEC.variant({"skills": {"level": {"cost": "水", "effect": [{"type": "Heal", "heal": 1}]}}})
    assert len(celestial.compile_plan("if level level == 1 then use level", rules=rules)) == 1
