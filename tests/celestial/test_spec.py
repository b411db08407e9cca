import functools
import pickle
import random

import pytest

from gameengines import RulesError, bots, celestial, play
from gameengines.celestial import SPEC
from tests.helpers import mover_view

SHEET = "名前: Ann\n体力/神経反射/知力: 9/3/1\nパターン: 風風\nスキル: 雷撃\nプラン: use 雷撃"
BOLT = {"雷撃": {"cost": "風風", "effect": [{"type": "Damage", "damage": 2}]}}


def test_a_cost_may_be_written_as_in_a_sheet():
    for cost in "water, Sword", "水 剣":
        assert SPEC.variant({"skills": {"slash": {"cost": cost}}}).skill("slash").cost == "水剣"


def test_options_seat_presets_and_sheets_under_changed_rules():
    options = {"characters": [SHEET, "鉄壁"], "skills": BOLT | {"ｓｌａｓｈ": {"damage": 4}}, "final_turn": 3}
    view = mover_view(SPEC.start(options, seed=1))
    assert (view.names, view.scores, view.rules.final_turn) == (("Ann", "Bulwark"), (45, 15), 3)
    assert [view.rules.skill(name).text() for name in ("雷撃", "斬撃")] == ["2 damage", "4 damage"]
    assert mover_view(SPEC.start()).rules == celestial.Rules()
    assert mover_view(SPEC.start({"revision": 1})).rules == celestial.Rules(revision=1)


@pytest.mark.parametrize(
    ("options", "key", "japanese"),
    [
        ({"characters": ["Duelist", "Nobody"]}, "characters[1]", "決闘者"),
        ({"characters": [SHEET, "Duelist"]}, "characters[0]", "雷撃"),
        ({"characters": ["Duelist"]}, "characters", "要素"),
        ({"final_turn": 40}, "final_turn", "より前"),
        ({"revision": 4}, "revision", "整数"),
        ({"skills": {"slsh": {}}}, "skills.slsh", "間違い"),
        ({"skills": {"slash": {"damage": -1}}}, "skills.slash.damage", "整数"),
        ({"skills": {"slash": {"cost": ""}}}, "skills.slash.cost", "パネル"),
        ({"skills": {"slash": {"tags": ["passive"]}}}, "skills.slash", "受動スキル"),
    ],
)
def test_a_bad_option_names_its_key_in_both_languages(options, key, japanese):
    with pytest.raises(RulesError) as caught:
        SPEC.start(options)
    assert key in caught.value.message("en")
    assert key in caught.value.message("ja")
    assert japanese in caught.value.message("ja")


def test_the_reference_gives_each_skill_with_its_present_numbers():
    cards = SPEC.reference({"skills": {"暗殺": {"damage": 5}}})["cards"]
    by_name = {card["name"]: card for card in cards}
    assert (len(cards), sum(card["basic"] for card in cards)) == (41, 35)
    assert (list(by_name["暗殺"]["numbers"]), list(by_name["災厄の剣"]["numbers"])) == ([5], [9, 9])
    assert (by_name["斬撃"]["text"], by_name["斬撃"]["cost"]) == ("3 damage", "剣")


def test_entrants_are_sheets_presets_or_bare_plans():
    variant = SPEC.variant({"skills": BOLT})
    ann, assassin, plan = map(
        functools.partial(SPEC.game.entrant, variant),
        [SHEET.encode("cp932"), "暗殺者", "# スキル\nforbid 斬撃"],
    )
    assert [fault.code for fault in ann.faults] == ["too_many_points"]
    assert ("use 雷撃" in ann.text, "use 雷撃" in ann.sheet) == (True, False)
    assert (assassin.name["ja"], assassin.faults, plan.name) == ("暗殺者", (), None)
    view = mover_view(variant.game.between(variant, [assassin, ann]).new_game(seed=1))
    assert [name["ja"] for name in view.shown_names] == ["暗殺者", "Ann"]
    seated = pickle.loads(pickle.dumps(variant.game.between(variant, [ann, plan])))
    assert [entrant.name["en"] for entrant in SPEC.game.entrants(seated)] == ["Ann", "Mirror"]


@pytest.mark.parametrize("policy", [None, bots.uniform])
@pytest.mark.parametrize("limit", [None, 0, 7])
def test_a_playout_is_the_same_as_stepping(policy, limit):
    for seed in range(5):
        start = state = SPEC.start({"characters": ["Trickster", "Bulwark"]}, seed=seed)
        rng = random.Random(seed)
        while (legal := celestial.legal_actions(state)) and mover_view(state).ply != limit:
            state = celestial.step(state, policy(mover_view(state), rng) if policy else rng.choice(legal))
        assert celestial.GAME.playout(start, random.Random(seed), policy, limit) == state


def test_odds_can_keep_its_records():
    a, b = celestial.presets()["Duelist"], celestial.presets()["Warden"]
    results = celestial.odds(a, b, games=6, seed=1, keep_records=True)
    assert [record.outcome.winner for record in results.records].count(0) == results.wins[0]
    assert len(results.records) == 6


def test_a_state_is_not_changed_by_playing_on_from_it():
    start = SPEC.start(seed=1)
    before = pickle.dumps(start)
    play(start, [bots.uniform] * 2, seed=1)
    celestial.GAME.playout(start, random.Random(1))
    assert start == pickle.loads(before)
