import pickle
from collections import Counter
from functools import partial

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gameengines import RulesError, celestial, dumps, loads, testing
from gameengines.celestial import Character, Rules, Skill, ops
from gameengines.celestial.state import board_of
from tests.celestial.fighters import fight, fighter, match
from tests.helpers import after, cases, events, mover_view, replay

SKILLS = Rules().skills


def facts(view):
    return {
        "turn": view.turn,
        "hp": [f.hp for f in view.fighters],
        "vitality": [f.vitality for f in view.fighters],
    }


@pytest.mark.parametrize(
    "case", cases("celestial/cases/rulings.json") + cases("celestial/cases/playthroughs.json")
)
def test_ruling(case):
    a, b = (Character.from_fields(**case[side]) for side in "ab")
    replay(celestial.new_game(a, b, seed=0, dice=case["dice"]), case["steps"], facts)


def test_a_level_match_goes_to_sudden_death_and_is_drawn_after_turn_30():
    record = fight(fighter(), fighter())
    assert (record.outcome.winner, record.outcome.reason, mover_view(record.state).turn) == (
        None,
        "turn_limit",
        30,
    )
    assert [event.sudden_death for event in events(record, "turn_started")] == [False] * 15 + [True] * 15


def test_the_first_lead_in_sudden_death_wins():
    record = fight(fighter("火", "炸撃", "if turn_count < 17 then wait"), fighter())
    assert (record.outcome.winner, record.outcome.reason, mover_view(record.state).turn) == (0, "judged", 17)


def test_the_log_accounts_for_each_roll_use_and_point():
    a, b = fighter("剣", "斬撃", name="Ann"), fighter("地", "報復", name="Bo")
    record = after(match(a, b, [3, 3, 6, 1]), "begin", "use 1")
    view = mover_view(record.state)
    assert celestial.prompt(view) == "Bo, answer 3 damage from 斬撃 (slash), or pass."
    assert [celestial.label(view, action) for action in view.legal_actions] == ["use 報復 (slot 1)", "pass"]
    assert after(record, "use 1").log().splitlines()[:16] == [
        "== Turn 1: HP 20 to 20 ==",
        "  Ann rolls 3 for initiative.",
        "  Bo rolls 3 for initiative.",
        "  With vitality both have 8: again.",
        "  Ann rolls 6 for initiative.",
        "  Bo rolls 1 for initiative.",
        "Ann moves first (with vitality, 11 to 6).",
        "Ann uses 斬撃 (slash).",
        "  Ann pays 剣 (panel 1).",
        "  Ann's 斬撃 (slash) attacks Bo for 3.",
        "Bo answers with 報復 (reprisal).",
        "  Bo pays 地 (panel 1).",
        "    報復 (reprisal): 3 → 0",
        "  Bo takes 0 damage (HP 20).",
        "  Bo's 報復 (reprisal) counterattacks for 1.",
        "  Ann takes 1 damage (HP 19).",
    ]
    assert "Annは斬撃を使用。" in record.log("ja")


@st.composite
def characters(draw):
    skills = draw(st.lists(st.sampled_from(SKILLS), min_size=1, max_size=6))
    rows = st.lists(st.sampled_from(skills), min_size=1, max_size=4).map(
        lambda some: "".join(s.cost for s in some)
    )
    return fighter(
        ",".join(draw(st.lists(rows, min_size=1, max_size=3))),
        ",".join(map(str, skills)),
        vitality=draw(st.integers(1, 12)),
    )


@given(
    st.tuples(characters(), characters()).flatmap(
        lambda pair: testing.records(partial(celestial.new_game, *pair), finished=True)
    )
)
def test_matches_end_and_conserve_panels_slots_and_hp(record):
    hp = [f.hp for f in mover_view(record.start).fighters]
    for step in record.steps():
        for event in step.events:
            if event.kind == "hit":
                hp[event.target] -= event.damage
            elif event.kind == "healed":
                hp[event.player] += event.amount
            assert celestial.describe(event, lang="ja")
        for side, f in enumerate(mover_view(step.state).fighters):
            assert hp[side] == f.hp <= f.max_hp == 4 * f.sheet.vitality
            assert [tuple(panel.printed for panel in row) for row in f.panels] == [
                p.panels for p in f.sheet.patterns
            ]
            assert tuple(slot.skill.name for slot in f.slots) == f.sheet.skills
            held = [
                (i, j)
                for i, row in enumerate(f.panels)
                for j, panel in enumerate(row)
                if panel.status == "held"
            ]
            assert Counter(held) == Counter(
                (hold.pattern, place) for hold in f.holds for place in hold.panels
            )
    assert mover_view(record.state).turn <= 30


@pytest.mark.parametrize(
    ("panels", "skills"),
    [("地風" * 32, ["陥穽"] * 127 + ["空圧"]), ("地剣剣" * 21 + "地", ["沙羅双樹", "報復"] * 64)],
)
def test_the_largest_sheets_fight_without_recursion(panels, skills):
    giant = fighter(
        ",".join([panels] * 64), ",".join(skills), "stack 陥穽; stack 報復; hold 沙羅双樹", vitality=999
    )
    record = celestial.battle(giant, giant, seed=1, rules=Rules(final_turn=3, turn_limit=3))
    deepest = max((step.state for step in record.steps()), key=lambda state: len(board_of(state).stack))
    assert pickle.loads(pickle.dumps(deepest)) == deepest
    assert loads(dumps(record)).outcome == record.outcome


def test_paradise_brings_back_lost_panels_but_no_lost_slot():
    healer = fighter(Rules().skill("paradise").cost + "剣", "楽園、斬撃")
    wrecker = fighter("火地剣火風地", "ヒュドラ、崩れゆく聖域、炸撃")
    record = after(
        match(healer, wrecker, [1, 6] * 2), "begin", "use 1", "slot 2", "use 2", "panel 4", "use 1"
    )
    healed = mover_view(record.state).fighters[0]
    assert healed.hp == healed.max_hp
    assert [panel.status for panel in healed.panels[0]] == ["free"] * 4
    assert [slot.lost for slot in healed.slots] == [True, True]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Skill("只", "free", ""), "cost"),
        (
            lambda: Skill(
                "棘", "thorn", "地", ["hold"], trigger="attack_or_counter", reaction=[ops.Counter(0)]
            ),
            "for ever",
        ),
        (
            lambda: Skill("罠", "trap", "地", ["passive"], trigger="use", reaction=[ops.Reduce(1)]),
            "cannot answer",
        ),
        (lambda: Rules(skills=SKILLS * 2), "Two skills"),
        (lambda: Rules(final_turn=31), "turn_limit"),
        (lambda: match(fighter(), fighter(), [7]), "dice"),
        (lambda: match(fighter(), attrs.evolve(fighter(), vitality=0)), "vitality"),
        (lambda: match(fighter(skills="斬撃"), fighter(), rules=Rules(skills=())), "no skill '斬撃'"),
    ],
)
def test_impossible_rules_name_their_cause(make, cause):
    with pytest.raises(RulesError, match=cause):
        make()
