"""The figures in events, and rulings that the recorded cases pass by."""

import attrs
import pytest

from gameengines import RulesError, celestial
from gameengines.celestial import Rules, Skill, ops
from gameengines.celestial.match.dice import Dice
from gameengines.celestial.match.scratch import Scratch
from gameengines.celestial.state import dice_of
from tests.celestial.fighters import facts, fighter, match
from tests.helpers import after, events, legal, mover_view


def play(a, b, actions, dice=(6, 1) * 30, **options):
    return after(match(a, b, dice, **options), "begin", *actions.split(", "))


def seen(record, player):
    return mover_view(record.state).fighters[player]


def test_each_change_of_damage_names_its_step():
    a = fighter("火風地火地剣", "炎天使、貪る炎", vitality=9)
    b = fighter("水風火剣地", "霧の防壁、草薙、報復", vitality=9)
    record = play(a, b, "use 1, use 1, use 2, use 2, use 3", [1, 6])
    steps = [(e.step, e.skill.name, e.old, e.new) for e in events(record, "modified")]
    assert steps[:4] == [(2, "炎天使", 6, 8), (3, "霧の防壁", 8, 4), (4, "草薙の剣", 4, 2), (5, "報復", 2, 0)]


def test_events_count_slots_and_panels_from_1_and_holds_count_them_from_0():
    a, b = fighter("風火水水風", "空圧、火炎縛、霧の防壁"), fighter("地地剣", "生命吸収、斬撃")
    record = play(a, b, "use 1, panel 2, use 2, use 3", [6, 1, 3])
    assert [e.slot for e in events(record, "used")] == [1, 2, 3]
    assert [e.panels for e in events(record, "paid")] == [(1,), (2, 3), (4, 5)]
    assert [(e.player, e.panel, e.change) for e in events(record, "panel_changed")] == [(1, 2, "used")]
    assert [(e.player, e.slot, e.change, e.layers) for e in events(record, "slot_changed")] == [
        (1, 2, "bound", 1)
    ]
    (hold,) = seen(record, 0).holds
    assert (hold.slot, hold.pattern, hold.panels, hold.use, hold.keeps) == (2, 0, (3, 4), 3, 0)


def test_each_layer_of_bind_rolls_to_recover_and_poison_does_not():
    a, b = fighter("火水剣" * 2, "狂乱爪", vitality=9), fighter("地", "報復", "wait", vitality=9)
    record = play(a, b, "use 1, pass, use 1", [6, 1, 3, 1, 3, 3, 1, 3, 6, 1, 3, 2])
    assert [e.value for e in events(record, "rolled") if e.purpose == "recovery"] == [3, 2]
    assert seen(record, 1).panels[0][0].ailments == (("poison", 2), ("bind", 1))


def test_the_least_poisoned_panel_is_offered_first_and_poison_can_end_sudden_death():
    a, b = fighter("水剣", "毒牙"), fighter("火火", "炸撃")
    record = play(a, b, "use 1, panel 1, use 1", [6, 1, 3])
    assert legal(record) == ["panel 2", "panel 1"]
    sudden = celestial.State(attrs.evolve(record.state.board, bout=4), dice_of(record.state))
    assert attrs.astuple(after(sudden, "panel 1").outcome)[:2] == (0, "first_blood")


def test_ones_own_recoil_is_no_first_blood():
    a, b = fighter("火風剣", "災厄"), fighter("水水", "水変化")
    start = match(a, b).state
    record = after(
        celestial.State(attrs.evolve(start.board, bout=4), dice_of(start)), "begin", "use 1", "use 1"
    )
    assert (record.outcome, seen(record, 0).hp) == (None, 6)


def test_restore_is_aimed_at_ones_own_places_and_cures_poison_before_bind():
    a, b = fighter("火水剣", "狂乱爪"), fighter("水地火", "修復", vitality=9)
    record = play(a, b, "use 1, panel 3, use 1", [6, 1, 3, 1, 3, 6, 1, 1])
    assert seen(record, 1).panels[0][2].ailments == (("bind", 1),)


def test_a_held_doom_spell_is_no_attack_to_weaken():
    a, b = fighter("火水風", "オルゴー、炸撃、安らぎ"), fighter("風地剣", "風蝕刃")
    assert legal(play(a, b, "use 1, use 1")) == ["slot 2", "slot 3"]
    assert legal(play(a, b, "end, use 1")) == ["slot 1", "slot 2", "slot 3"]


def test_a_mirror_gives_nothing_back_to_an_attack_that_pierces_it():
    record = play(fighter("水地剣", "岩穿ち"), fighter("水水水", "水鏡"), "use 1, use 1")
    assert [(hit.target, hit.damage) for hit in events(record, "hit")] == [(1, 5)]


def test_a_parry_stops_a_hold_from_being_made_and_still_strikes_back():
    record = play(fighter("火地", "崩れ"), fighter("火剣", "草薙"), "use 1, use 1")
    assert (events(record, "held"), seen(record, 0).hp) == ([], 13)


def test_a_counterattack_that_a_parry_earned_survives_the_cancelling_of_the_use():
    record = play(fighter("火火", "爆撃"), fighter("火剣風風風", "草薙、静謐"), "use 1, use 1, use 2")
    assert [(hit.target, hit.damage) for hit in events(record, "hit")] == [(0, 2)]


@pytest.mark.parametrize(
    ("things", "dice", "drawn"),
    [(1, [], 0), (3, [5], 1), (4, [5, 6, 3], 2), (7, [2, 3], 1), (7, [6, 6, 1, 1], 0)],
)
def test_a_lot_uses_the_fewest_dice_and_draws_again_to_be_fair(things, dice, drawn):
    state = match(fighter(), fighter()).state
    scratch = Scratch(state.board, Dice(tuple(dice), dice_of(state).stream), None, None)
    assert (scratch.lot(0, range(things)), len(scratch.history)) == (drawn, len(dice))


def test_paradise_undoes_crumbling():
    a = fighter("火地", "崩れ")
    b = fighter("火水地、風", "楽園、炸撃、炸撃、炸撃", "wait ==== wait", reflexes=3, intelligence=2)
    record = play(a, b, "pattern A, use 1, end, keep, pattern A", [6, 1, 6, 1, 1, 3, 2, 1, 4])
    crumbled = seen(record, 1)
    assert (crumbled.intelligence, crumbled.lost_patterns) == (1, (1,))
    assert [place.lost for place in (*crumbled.plans, *crumbled.slots)] == [
        True,
        False,
        False,
        False,
        False,
        True,
    ]
    restored = seen(after(record, "use 1"), 1)
    assert (restored.intelligence, restored.lost_patterns, restored.panels[1][0].status) == (2, (), "free")
    assert not any(place.lost for place in (*restored.plans, *restored.slots))


@pytest.mark.parametrize(("damage", "told"), [(14, 0), (15, 1)])
def test_living_on_vitality_is_told_from_0_hp(damage, told):
    rules = Rules(skills=[*Rules().skills, Skill("一撃", "blow", "火", effect=[ops.Damage(damage)])])
    record = play(fighter("剣剣", "沙羅"), fighter("火", "一撃", rules=rules), "use 1, use 1", rules=rules)
    assert len(events(record, "endured")) == told


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("静謐", "to the use of magic: cancel it, and Bind its slot"),
        ("火炎縛", "2 damage; Bind on a slot (sword), with chance 2/3"),
        ("狂乱爪", "4 damage; Poison, Confuse, Bind on a panel, each with chance 2/3"),
        ("キュトスの羊膜", "to any attack or counterattack, also while held: damage becomes 1 at most"),
    ],
)
def test_a_skill_says_what_it_does(name, text):
    assert Rules().skill(name).text() == text


def test_a_skill_with_a_sword_panel_in_its_cost_is_a_sword():
    rules = Rules(skills=[Skill("突き", "thrust", "風剣", ["attack"], effect=[ops.Damage(4)])])
    assert rules.skill("thrust").tags == ("attack", "sword")
    assert [skill.level for skill in Rules().skills if not (skill.boss or skill.dark)] == [1] * 5 + [
        2
    ] * 15 + [3] * 15


@pytest.mark.parametrize("name", ["two words", "ｗｉｄｅ", "1st", "x" * 41, 3])
def test_a_skill_is_named_by_one_plain_word(name):
    with pytest.raises(RulesError, match="name must be"):
        Skill(name, "fine", "火")


def test_the_bounds_of_a_skill():
    tags = ["attack", "sword", "passive", "hold", "heal"]
    most = {"trigger": "attack_only", "reaction": [ops.Divide(1)] * 8, "while_held": [ops.Undying()] * 8}
    assert Skill("全", "all", "火", tags, **most).tags == tuple(tags)
    for key in "reaction", "while_held":
        with pytest.raises(RulesError, match=f"{key} may have 8"):
            Skill("全", "all", "火", tags, **most | {key: most[key][:1] * 9})
    with pytest.raises(RulesError, match="effect may have 8"):
        Skill("全", "all", "火", effect=[ops.Heal(1)] * 9)
    with pytest.raises(RulesError, match="ailments that a slot can have"):
        ops.Afflict(["poison"], "slot")


def test_the_dice_to_come_do_not_show_in_a_repr():
    state = celestial.new_game(fighter(), fighter(), dice=[6, 5, 4, 3])
    assert "6, 5, 4, 3" not in repr(state) + repr(dice_of(state))


@pytest.mark.parametrize(("roll", "kind"), [*enumerate("火水風地剣地", 1)])
def test_a_confused_panel_takes_the_kind_of_its_roll_and_keeps_its_own_on_a_six(roll, kind):
    a, b = fighter("火水剣", "狂乱爪"), fighter("地", "安らぎ", vitality=5)
    # Only Confuse lands; it does not recover in the next turn, and then rolls.
    record = play(a, b, "use 1", [6, 1, 1, 3, 1, 6, 1, 1, roll])
    assert {e.player for e in events(record, "rolled") if e.purpose == "ailment"} == {0}
    while not any(e.purpose == "confuse" for e in events(record, "rolled")):
        record = after(record, "end")
    assert facts(mover_view(record.state))["kinds"][1] == kind


def test_the_house_rule_judges_at_the_end_of_the_final_turn_itself():
    a, b = fighter("水", "斬撃", vitality=5), fighter("水", "斬撃", vitality=4)
    record = celestial.battle(a, b, seed=1, rules=Rules(final_turn=2))
    assert (record.outcome.reason, celestial.view(record.state, None).turn) == ("judged", 2)


def test_a_target_among_slots_alone_is_asked_for_as_a_slot():
    a, b = fighter("風地剣", "風蝕刃"), fighter("地地剣", "生命吸収、斬撃")
    assert mover_view(play(a, b, "use 1", [6, 1, 6]).state).question == "aim_slot"
