"""The figures in the events of revision 2, and its rulings that the recorded cases pass by."""

import pytest

from gameengines import celestial
from gameengines.celestial import Rules, Skill, ops
from gameengines.celestial.rules.fighter import is_ready, ready_slots
from tests.celestial.fighters import fighter, match
from tests.helpers import after, events, legal, mover_view

SECOND = Rules(revision=2)


def play(a, b, actions, dice=(6, 1) * 30, rules=SECOND):
    return after(match(a, b, dice, rules=rules), "begin", *actions.split(", "))


def test_each_change_of_damage_names_its_step():
    a = fighter("火火火剣剣剣剣", "炎天使、暗殺、斬撃", vitality=9)
    b = fighter("地風水剣地", "陥穽、草薙、報復")
    record = play(a, b, "use 1, pass, use 2, use 2, pass, use 3")
    steps = [(e.step, e.skill.name, e.old, e.new) for e in events(record, "modified")]
    assert steps == [(2, "炎天使", 4, 5), (4, "草薙の剣", 5, 3), (5, "報復", 3, 0)]
    record = play(
        fighter("剣" * 6, "暗殺"), fighter("地風", "陥穽", vitality=9), "use 1, use 1, use 1", [6, 1]
    )
    assert [(e.step, e.old, e.new) for e in events(record, "modified")] == [(1, 4, 3), (6, 3, 9)]


def test_a_hold_interferes_at_step_3():
    record = play(fighter("水風", "霧の防壁"), fighter("剣", "斬撃"), "use 1, use 1")
    assert [(e.step, e.old, e.new) for e in events(record, "modified")] == [(3, 3, 1)]


def test_events_count_slots_and_panels_from_1_and_holds_count_them_from_0():
    a, b = fighter("風火水水風", "空圧、火炎縛、霧の防壁"), fighter("地地剣", "生命吸収、斬撃")
    record = play(a, b, "use 1, panel 2, use 2, slot 2, use 3")
    assert [e.slot for e in events(record, "used")] == [1, 2, 3]
    assert [e.panels for e in events(record, "paid")] == [(1,), (2, 3), (4, 5)]
    assert [(e.player, e.panel, e.change) for e in events(record, "panel_changed")] == [(1, 2, "used")]
    assert [(e.player, e.slot, e.change) for e in events(record, "slot_changed")] == [(1, 2, "bound")]
    (hold,) = mover_view(record.state).fighters[0].holds
    assert (hold.slot, hold.pattern, hold.panels, hold.use, hold.keeps) == (2, 0, (3, 4), 3, 0)


@pytest.mark.parametrize("mover", [0, 1])
def test_either_player_aims_at_the_other_and_breaks_their_hold(mover):
    cast = [fighter("風風火水", "旋風、火炎縛"), fighter("剣地", "感電結界、斬撃")]
    a, b = cast[::-1] if mover else cast
    record = play(a, b, "use 1, use 2", [6, 1] if mover else [1, 6])
    view = mover_view(record.state)
    assert (view.question, view.to_move) == ("aim_slot", mover)
    assert celestial.label(view, view.legal_actions[0]) == "Bind 感電結界 (shock_ward) in slot 1"
    record = after(record, "slot 2", "use 1")
    assert mover_view(record.state).question == "aim"
    assert [e.player for e in events(after(record, "panel 1"), "released")] == [1 - mover]


@pytest.mark.parametrize(("damage", "told"), [(14, 0), (15, 1)])
def test_living_on_vitality_is_told_from_0_hp(damage, told):
    rules = Rules(
        revision=2, skills=[*SECOND.skills, Skill("一撃", "blow", "火", effect=[ops.Damage(damage)])]
    )
    record = play(fighter("地剣剣", "沙羅"), fighter("火", "一撃", rules=rules), "use 1, use 1", rules=rules)
    assert len(events(record, "endured")) == told


def test_water_form_stops_it_all_and_then_heals():
    record = play(fighter("火剣剣", "炸撃、イアテム"), fighter("水水", "水変化"), "use 1, use 2, use 1")
    assert [hit.damage for hit in events(record, "hit")] == [1, 0]
    assert [(e.amount, e.hp) for e in events(record, "healed")] == [(1, 15)]


def test_a_bound_or_lost_slot_is_not_ready():
    a, b = fighter("火水火地剣", "火炎縛、ヒュドラ"), fighter("剣", "斬撃、斬撃、斬撃、炸撃")
    record = play(a, b, "use 1, slot 1, use 2, slot 2")
    victim = mover_view(record.state).fighters[1]
    assert legal(record) == ["use 3", "end"]
    assert ready_slots(victim) == [2]
    assert [is_ready(victim, slot) for slot in victim.slots] == [False, False, True, False]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("陥穽", "to the use of any skill: cancel it, and Weaken its slot"),
        ("静謐", "to the use of magic: cancel it, and Bind its slot"),
        ("暗殺", "4 damage, × 3 after the passives"),
        ("感電結界", "to a sword's attack or counterattack, while held: a counterattack of 2"),
        ("キュトスの羊膜", "to any attack or counterattack, also while held: damage -4"),
    ],
)
def test_a_skill_says_what_it_does(name, text):
    assert SECOND.skill(name).text() == text


@pytest.mark.parametrize(("skill", "told"), [("斬撃", 0), ("イアテム", 1), ("沙羅双樹", 1)])
def test_a_parry_is_told_only_if_there_was_more_than_damage_to_stop(skill, told):
    record = play(fighter("地剣剣", skill), fighter("水剣", "草薙"), "use 1, use 1")
    assert len(events(record, "parried")) == told


@pytest.mark.parametrize(("revision", "roller"), [(1, 1), (2, 0)])
def test_who_rolls_for_confuse(revision, roller):
    record = play(
        fighter(), fighter("火風", "煉獄炎"), "use 1", [1, 6, 1, 6, 1, 2], rules=Rules(revision=revision)
    )
    assert [e.player for e in events(record, "rolled") if e.purpose == "confuse"] == [roller]


def test_paradise_brings_back_lost_panels_but_no_lost_slot():
    healer = fighter(SECOND.skill("paradise").cost + "剣", "楽園、斬撃")
    wrecker = fighter("火地剣火風地", "ヒュドラ、崩れゆく聖域、炸撃")
    record = after(
        match(healer, wrecker, [1, 6] * 2, rules=SECOND),
        "begin",
        "use 1",
        "slot 2",
        "use 2",
        "panel 4",
        "use 1",
    )
    healed = mover_view(record.state).fighters[0]
    assert healed.hp == healed.max_hp
    assert [panel.status for panel in healed.panels[0]] == ["free"] * 4
    assert [slot.lost for slot in healed.slots] == [True, True]
