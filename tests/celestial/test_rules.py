import pickle
from collections import Counter
from functools import partial

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gameengines import RulesError, celestial, dumps, loads, testing
from gameengines.celestial import Character, Rules, Skill, ops
from gameengines.celestial.events import Rolled
from gameengines.celestial.state import board_of
from tests.celestial.fighters import fight, fighter, match
from tests.helpers import after, cases, events, mover_view, replay

SKILLS = Rules().skills


def facts(view):
    board = board_of(view)
    turns = [*(snapshot.history_before for snapshot in board.snapshots), board.history]
    return {
        "rolls": sum(isinstance(event, Rolled) for turn in turns for event in turn),
        "turn": view.turn,
        "hp": [f.hp for f in view.fighters],
        "vitality": [f.vitality for f in view.fighters],
    }


@pytest.mark.parametrize(
    "case",
    [
        case
        for name in ("rulings", "playthroughs", "revision_1")
        for case in cases(f"celestial/cases/{name}.json")
    ],
)
def test_ruling(case):
    rules = Rules(**case["rules"])
    a, b = (Character.from_fields(**case[side], rules=rules) for side in "ab")
    replay(celestial.new_game(a, b, seed=0, rules=rules, dice=case["dice"]), case["steps"], facts)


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
            assert hp[side] == f.hp <= f.max_hp == sum(range(f.sheet.vitality + 1))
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
