import random
import re
from xml.etree import ElementTree

import attrs
import pytest

from gameengines import GameError, Outcome, bots, celestial, play, to_json
from gameengines.celestial import Rules, events
from tests.celestial.fighters import fighter, match
from tests.helpers import after, mover_view

ANN = {"name": "Ann"}
BO = {"name": "Bo"}


def labels(record, lang="en"):
    view = mover_view(record.state)
    return [celestial.label(view, action, lang=lang) for action in view.legal_actions]


def test_the_log_accounts_for_each_roll_use_and_point():
    start = match(fighter("剣", "斬撃", **ANN), fighter("地", "報復", **BO), [3, 3, 1, 6])
    record = after(start, "begin", "use 1")
    assert celestial.prompt(mover_view(record.state)) == "Bo, answer 3 damage from 斬撃 (slash), or pass."
    assert labels(record) == ["use 報復 (reprisal) in slot 1", "pass"]
    record = after(record, "use 1")
    assert record.log().splitlines()[:16] == [
        "== Turn 1: Ann 15 HP, Bo 15 HP ==",
        "  Ann rolls 3 for initiative.",
        "  Bo rolls 3 for initiative.",
        "  With vitality both have 8: again.",
        "  Ann rolls 1 for initiative.",
        "  Bo rolls 6 for initiative.",
        "Bo moves first (with vitality, 11 to 6).",
        "Ann uses 斬撃 (slash).",
        "  Ann pays 剣 (panel 1).",
        "  Ann's 斬撃 (slash) attacks Bo for 3.",
        "Bo answers with 報復 (reprisal).",
        "  Bo pays 地 (panel 1).",
        "    報復 (reprisal): damage 3 → 0",
        "  Bo takes 0 damage (HP 15).",
        "  Bo's 報復 (reprisal) counterattacks for 1.",
        "  Ann takes 1 damage (HP 14).",
    ]
    assert record.log("ja", brief=True).splitlines()[:7] == [
        "== 第1ターン：Ann HP 15、Bo HP 15 ==",
        "Boが先攻（体力込みで11 対 6）。",
        "Annは斬撃を使用。",
        "Boは報復で反応。",
        "  Boに0ダメージ（HP 15）。",
        "  Boの報復が反撃（威力1）。",
        "  Annに1ダメージ（HP 14）。",
    ]


@pytest.mark.parametrize(
    ("outcome", "line"),
    [
        (Outcome(1, "defeat", (-8, 6)), "Bo wins by knockout (6 : -8)."),
        (Outcome(None, "defeat", (0, -1)), "A draw by double knockout (0 : -1)."),
        (Outcome(0, "defeat", (-28, 0)), "(-28 : 0). Ann still stood, living on vitality instead of HP."),
        (Outcome(0, "defeat", (3, 9)), "(3 : 9). Bo lived on vitality, which ran out."),
    ],
)
def test_the_verdict_explains_what_hp_do_not(outcome, line):
    assert celestial.describe(events.Ended(outcome), names=["Ann", "Bo"]).endswith(line)


@pytest.mark.parametrize(
    ("a", "b", "actions", "line"),
    [
        (("風", "空圧"), ("A:",), "use 1", "An effect of Ann's 空圧 (pressure) has no target."),
        (("水地剣", "岩穿ち"), ("地", "報復"), "use 1, use 1", "(reprisal) cannot reduce this attack."),
        (("火", "炸撃"), ("風地", "陥穽"), "use 1, use 1", "Ann's panel 1 (火) in pattern A is snared"),
        (("火水風", "オルゴー"), (), "use 1, release", "(doom_spell) fires."),
        ((), (), "", "Bout 4, sudden death"),
        ((), (), "", "wins as the first mover of a sudden death in which nobody was hurt"),
        (("水", "安らぎ"), (), "use 1", "Ann has nothing to regain (HP 15)."),
        (
            ("剣", "斬撃"),
            ("地水水水", "報復、水鏡"),
            "use 1, use 1, use 2",
            "(mirror_shield) has no damage to stop.",
        ),
        (
            ("水風、地", "霧の防壁"),
            (),
            "pattern A, use 1, keep, pattern B",
            "Ann's 霧の防壁 (mist_wall) goes dormant.",
        ),
        (
            ("水風、地", "霧の防壁"),
            (),
            "pattern A, use 1, keep, pattern B, pattern A",
            "(mist_wall) is active again.",
        ),
        (("剣剣", "沙羅"), ("火火" * 4, "爆撃"), "use 1" + ", use 1" * 4, "Ann has no HP left, but lives on"),
    ],
)
def test_the_log_tells_what_would_otherwise_pass_in_silence(a, b, actions, line):
    record = after(match(fighter(*a, **ANN), fighter(*b, **BO)), "begin", *filter(None, actions.split(", ")))
    assert line in record.log()


def test_an_aim_has_its_verb_and_an_ailment_its_gloss():
    record = after(match(fighter("火水火風", "火炎縛、煉獄炎"), fighter("剣地", "斬撃、暗殺")), "begin")
    assert labels(after(record, "use 1"))[0] == "Bind 斬撃 (slash) in slot 1"
    assert labels(after(record, "use 1"), "ja")[1] == "暗殺（スロット2）にBind（束縛）"
    assert labels(after(record, "use 2")) == ["Confuse panel 1, 剣 (sword)", "Confuse panel 2, 地 (earth)"]


def test_the_view_holds_what_the_question_is_about():
    record = after(match(fighter("剣剣剣", "暗殺"), fighter("地水風", "報復、霧の防壁")), "begin")
    assert mover_view(record.state).attack is None
    record = after(record, "use 1", "use 2")
    data = to_json(mover_view(record.state))
    assert data["attack"].pop("skill")["english"] == "assassination"
    assert data["attack"] == {"player": 0, "target": 1, "damage": 1, "multiplier": 2, "counter": False}
    assert "1 damage (then × 2)" in celestial.prompt(mover_view(record.state))
    view = mover_view(after(record, "use 1").state)
    assert (view.attack, view.hold.slot, view.skill.name, view.scores) == (None, 1, "霧の防壁", (14, 15))


def test_no_group_has_more_than_25_actions():
    view = mover_view(after(match(fighter("剣", ",".join(["斬撃"] * 128)), fighter()), "begin").state)
    groups = [celestial.GAME.group(view, action) for action in view.legal_actions]
    assert groups == [f"Skills {place // 25 + 1}/6" for place in range(128)] + ["end actions"]


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_every_action_can_be_clicked_and_typed_and_all_text_suits_a_chat_and_windows(lang):
    cast = list(celestial.presets().values())
    for seed, (a, b) in enumerate(zip(cast, cast[3:] + cast[:3], strict=True)):
        record = play(celestial.new_game(a, b, seed=seed), [bots.uniform] * 2, seed=seed)
        texts = [record.log(lang), *(skill.text(lang) for skill in a.skills)]
        for step in random.Random(seed).sample(record.steps(), min(record.ply, 5)):
            view = mover_view(step.state)
            picture = celestial.to_svg(view, lang=lang)
            clickable = [node.get("data-action") for node in ElementTree.fromstring(picture).iter()]
            assert sorted(filter(None, clickable)) == sorted(map(str, view.legal_actions))
            for action in view.legal_actions:
                assert celestial.parse_action(view, celestial.label(view, action, lang=lang)) == action
            summary = celestial.GAME.summary(view, lang=lang)
            assert len(summary) <= 1500
            texts += [picture, summary, celestial.render(view, lang=lang)]
        "".join(texts).encode("cp932")
    for skill in Rules().skills:
        skill.text(lang).encode("cp932")


def test_names_stay_text_and_are_cut_when_very_long():
    rogue = attrs.evolve(fighter("剣", "斬撃"), name="\x1b[2J<b>" + "x" * 900)
    record = celestial.battle(rogue, rogue, seed=1)
    view = mover_view(record.state)
    for text in record.log(), celestial.render(view), celestial.GAME.summary(view), celestial.to_svg(view):
        assert not re.search("\x1b|x{41}", text)
    assert "<b>" not in celestial.to_svg(view)
    assert view.names[0].startswith(rogue.name)


@pytest.mark.parametrize(
    ("slip", "expected"),
    [
        (lambda state, view: celestial.render(state), "View"),
        (lambda state, view: celestial.GAME.summary(state), "View"),
        (lambda state, view: celestial.prompt(state), "View"),
        (lambda state, view: celestial.to_svg(state), "View"),
        (lambda state, view: celestial.sample_state(state, seed=1), "View"),
        (lambda state, view: celestial.step(view, view.legal_actions[0]), "State"),
        (lambda state, view: celestial.view(view, 0), "State"),
        (lambda state, view: celestial.legal_actions(view), "State"),
        (lambda state, view: celestial.resign(view, 0), "State"),
        (lambda state, view: celestial.describe("hit"), "Event"),
        (lambda state, view: celestial.label(view, celestial.Action("use", 9)), "begin"),
        (lambda state, view: celestial.battle("Duelist", "Mirror"), "Character"),
    ],
)
def test_a_slip_says_what_was_expected(slip, expected):
    state = match(fighter(), fighter()).state
    with pytest.raises(GameError, match=expected):
        slip(state, mover_view(state))
