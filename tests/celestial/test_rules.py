import pickle
from collections import Counter
from functools import partial

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gameengines import RulesError, celestial, dumps, loads, testing
from gameengines.celestial import Character, Rules, Skill, ops
from tests.celestial.fighters import characters, facts, fight, fighter, match
from tests.helpers import after, cases, events, mover_view, replay

SKILLS = Rules().skills


@pytest.mark.parametrize(
    "case",
    [
        case
        for name in ("rulings", "playthroughs", "late_rulings", "late_playthroughs")
        for case in cases(f"celestial/cases/{name}.json")
    ],
)
def test_ruling(case):
    a, b = (
        Character.from_fields(**case[side] | {"plans": "wait ====" * case[side]["plans"]}) for side in "ab"
    )
    replay(celestial.new_game(a, b, seed=0, dice=case["dice"]), case["steps"], facts)


def test_under_final_turn_a_level_match_goes_to_sudden_death_and_is_drawn_after_turn_30():
    record = fight(fighter(), fighter(), rules=Rules(final_turn=15))
    assert (record.outcome.winner, record.outcome.reason, mover_view(record.state).turn) == (
        None,
        "turn_limit",
        30,
    )
    assert [event.sudden_death for event in events(record, "turn_started")] == [False] * 15 + [True] * 15


def test_under_final_turn_the_first_lead_after_it_wins():
    record = fight(
        fighter("火", "炸撃", "if turn_count < 17 then wait"), fighter(), rules=Rules(final_turn=15)
    )
    assert (record.outcome.winner, record.outcome.reason, mover_view(record.state).turn) == (0, "judged", 17)


def test_the_house_rules_for_hp_recovery_and_the_length_of_a_bout():
    rules = Rules(hp_per_vitality=4, cure_from=7, turn_limit=2)
    record = fight(fighter("火水", "火炎縛"), fighter("水", "斬撃"), [6, 1, 3], rules=rules)
    assert mover_view(record.start).scores == (20, 20)
    assert [event.turn for event in events(record, "turn_started")] == [1, 2, 1, 2, 1, 2, 1]
    assert "unbound" not in [event.change for event in events(record, "slot_changed")]


@settings(max_examples=25)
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
            elif event.kind in ("stung", "hurt"):
                hp[event.player] -= event.damage
            elif event.kind == "bout_started":
                hp = [f.hp for f in mover_view(record.start).fighters]
            elif event.kind == "healed":
                hp[event.player] += event.amount
            assert celestial.describe(event, lang="ja")
        for side, f in enumerate(mover_view(step.state).fighters):
            assert (hp[side], f.max_hp) == (
                f.hp,
                sum(range(f.vitality + 1)) * (20 if "地母神の直系" in f.sheet.abilities else 1),
            )
            assert 0 <= f.bonus <= f.vitality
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
    assert record.outcome.reason in ("defeat", "first_blood", "first_move")
    assert loads(dumps(record)) == record


@pytest.mark.parametrize(
    ("panels", "skills"),
    [("地風" * 32, ["陥穽"] * 127 + ["空圧"]), ("地剣剣" * 21 + "地", ["沙羅双樹", "報復"] * 64)],
)
def test_the_largest_sheets_fight_without_recursion(panels, skills):
    giant = fighter(
        ",".join([panels] * 64), ",".join(skills), "stack 陥穽; stack 報復; hold 沙羅双樹", vitality=999
    )
    record = celestial.battle(giant, giant, seed=1, rules=Rules(final_turn=3, turn_limit=3))
    deepest = max((step.state for step in record.steps()), key=lambda state: len(state.board.stack))
    assert pickle.loads(pickle.dumps(deepest)) == deepest
    assert loads(dumps(record)).outcome == record.outcome


def test_a_chain_of_two_thousand_counterattacks_needs_no_recursion():
    tree = fighter("剣剣剣", "沙羅双樹、斬撃", vitality=999)
    record = after(match(tree, tree), "begin", "use 1", "end", "use 1", "use 2")
    assert (record.outcome.reason, len(events(record, "hit"))) == ("defeat", 1997)


def test_the_conformance_check_on_characters_with_secret_picks_and_every_kind_of_target():
    a = fighter("火淵剣炎風刃、火嵐水壌", "狂乱爪、災厄、灼熱波、修復、陥穽", "wait ==== wait")
    b = fighter("火地火水風、風地剣火風", "崩れ、オルゴー、風蝕刃、灼熱波", "wait ==== wait")
    c = fighter("火地剣、剣剣", "ヒュドラ、成し、黒の槍、沙羅", abilities="絶対心眼")
    for pair in (a, b), (c, a):
        testing.check_game(
            celestial.SPEC, options={"characters": [*map(celestial.format_character, pair)]}, games=1
        )


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Skill("只", "free", ""), "cost"),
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
