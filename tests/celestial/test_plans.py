import pytest

from gameengines import PlanError, RulesError, celestial
from gameengines.plan import explain
from tests.celestial.fighters import fight, fighter, in_turn, match, used
from tests.helpers import after, events, mover_view
from tests.plan.probes import holds

AIM = r"""
if length (free_panels opp) == 0 then forbid 空圧;
let wanted = if ready opp 陥穽 then 水 else 地;
aim 空圧 (\p -> kind p == wanted);
"""


@pytest.mark.parametrize(("skills", "kind"), [("陥穽", "水"), ("報復", "地")])
def test_aim_at_water_if_a_pitfall_is_ready_and_otherwise_at_earth(skills, kind):
    record = fight(fighter("風", "空圧", AIM), fighter("火風地水", skills, "wait"))
    assert in_turn(record, 1, "panel_changed")[0].counts_as == kind


def test_do_not_use_pressure_on_an_enemy_without_unused_panels():
    assert used(fight(fighter("風", "空圧", AIM), fighter("火", "炸撃"), [1, 6])) == []


@pytest.mark.parametrize(("enemy", "turn"), [("", 30), ("斬撃", 2)])
def test_keep_the_doom_spell_while_healthy_and_then_ignore_the_plans_below(enemy, turn):
    plans = "if HP self > 10 and not final_turn then do hold オルゴー; stop end\n====\nrelease オルゴー"
    record = fight(fighter("火水風", "オルゴー", plans), fighter("剣", enemy))
    doom = next(hit for hit in events(record, "hit") if hit.player == 0)
    assert (doom.turn, doom.damage) == (turn, 2 ** (turn - 1))


@pytest.mark.parametrize(
    ("vitality", "skill", "dice", "changes"),
    [
        (3, "斬撃", [6, 1], True),
        (3, "斬撃", [1, 6], False),
        (4, "斬撃", [6, 1], False),
        (4, "草薙", [1, 6], True),
    ],
)
def test_change_pattern_if_first_against_a_weak_enemy_or_one_without_swords(vitality, skill, dice, changes):
    plans = r"if first and HP opp <= 8 or not any (\s -> is_sword s and is_attack s) (skills opp)"
    plans += ' then pattern "A"'
    record = fight(fighter("B:水,A:火", plans=plans), fighter("水", skill, vitality=vitality), dice)
    assert bool(in_turn(record, 1, "pattern_changed")) == changes


def test_stack_reprisal_only_while_it_stops_its_full_three():
    plans = "if damage_left current_attack >= 3 then stack 報復 else forbid 報復"
    record = fight(fighter("地地地地", "報復", plans), fighter("火地剣火風地", "炎天使、貪る炎", vitality=5))
    assert (used(record), in_turn(record, 1, "hit")[0].damage) == (["報復", "報復"], 2)


def test_aim_at_the_cost_of_a_ready_passive():
    plans = r"aim 空圧 (\p -> any (\s -> is_passive s and kind p in cost s) (skills_ready opp))"
    assert (
        in_turn(fight(fighter("風", "空圧", plans), fighter("火水地", "炸撃,水鏡,報復")), 1, "panel_changed")[
            0
        ].panel
        == 3
    )


def test_bind_what_the_enemy_can_pay_for_even_after_it_has_acted():
    plans = r"if ready self 火炎縛 then aim_slot 火炎縛 (\s -> affordable opp (slot_skill s))"
    record = fight(fighter("火水", "火炎縛", plans), fighter("剣", "暗殺,斬撃"), [1, 6, 3])
    assert in_turn(record, 1, "slot_changed")[0].slot == 2


@pytest.mark.parametrize(
    ("plans", "skills"),
    [
        ("", ["斬撃", "生命吸収", "報復"]),
        ("wait", []),
        ("use 生命; forbid reprisal", ["生命吸収", "斬撃"]),
        ("use キュトス; forbid 斬撃", ["キュトスの羊膜"]),
        ("save_for amnion", ["斬撃", "報復"]),
        ("save_for amnion; answer amnion", ["斬撃", "キュトスの羊膜"]),
        ("if acting then wait; answer 報復", ["報復"]),
        ("if acting then wait; stack 報復", ["報復"] * 3),
        ("if times_used self 斬撃 == 1 then wait", ["斬撃"]),
    ],
)
def test_commands(plans, skills):
    assert (
        used(fight(fighter("剣地地地", "斬撃,生命吸収,報復,キュトス", plans), fighter("剣", "斬撃")))
        == skills
    )


def test_a_plan_chooses_the_paying_panel():
    plans = r"pay 炸撃 (\p -> printed_kind p == 火)"
    record = fight(fighter("地火", "炸撃", plans), fighter("火火火", "炎上"), [1, 6])
    assert [paid.panels for paid in in_turn(record, 1, "paid") if paid.player == 0] == [(2,), (1,)]


def test_a_target_falls_at_random_among_those_that_the_plans_leave():
    def targets(plans):
        a, b = fighter("風", "空圧", plans), fighter("火地火地")
        records = (
            celestial.battle(a, b, seed=seed, rules=celestial.Rules(turn_limit=1)) for seed in range(8)
        )
        return {event.panel for record in records for event in events(record, "panel_changed")}

    assert (targets(""), targets("aim 空圧 (of_kind 地)")) == ({1, 2, 3, 4}, {2, 4})


def test_a_bound_plan_gives_no_commands_but_shares_its_names_and_its_explanation_says_so():
    a = fighter("火風", "灼熱波", "aim_plan 灼熱波 1")
    b = fighter("剣火", "斬撃,炸撃", "share spark = 炸撃; forbid 斬撃\n====\nforbid spark")
    record = fight(a, b, [6, 1, 3])
    assert (used(record, player=1), used(fight(a, b, [6, 1, 2]), player=1)) == (["斬撃"], [])
    assert "forbid 斬撃: its plan has Bind, and gives no commands" in explain(
        record, [a.plans, b.plans], seed=0
    )


@pytest.mark.parametrize(
    ("plans", "attack", "answers"),
    [
        ("if damage_left current_attack > 0 then stack 報復", "岩穿ち", 2),
        ("if assigned_damage current_attack >= 4 then stack_up_to 報復 2", "イアテム", 2),
        ("if assigned_damage current_attack >= 4 then stack_up_to 報復 2", "斬撃", 1),
        ("stack_up_to 報復 3", "斬撃", 3),
    ],
)
def test_how_often_reprisal_answers(plans, attack, answers):
    assert (
        len(used(fight(fighter("地地地地", "報復", plans), fighter("水地剣", attack, "forbid 報復"))))
        == answers
    )


@pytest.mark.parametrize(
    ("enemy", "left"), [("炸撃", 7), ("爆撃", 4), ("爆撃,炎上", 1), ("爆撃,炎上,灼熱波", 1)]
)
def test_keep_serenity_ready_once_for_each_greater_magic(enemy, left):
    plans = r"save_for_times 静謐 (count (\s -> is_magic s and level s > 1) (skills_ready opp))"
    plans += "; aim 空圧 (of_kind 地)"
    record = fight(fighter("風" * 7, "空圧,静謐", plans), fighter("火火火風" + "地" * 7, enemy))
    assert used(record).count("空圧") == left


@pytest.mark.parametrize(
    "condition",
    [
        "[at opening (HP opp), at (start_of 1) (HP opp), at previous_turn (HP opp)] == [15, 15, 12]",
        "at current_turn (HP opp) == 9 and HP opp == 6",
        "at previous_turn (at previous_turn turn_count) == 1 and at (start_of 1) previous_turn == nil",
        "at (start_of 4) 1 == nil and at (start_of 0) 1 == nil and at opening first == nil",
        "map (at opening HP) [opp] == [15]",
        "at previous_turn hurt == 3 and hurt == 9",
        "map roll_value rolls == [6, 1, 5, 2, 4, 3] and at previous_turn (length rolls) == 2",
        "map attack_turn attacks == [1, 2, 3] and sum (map damage_left attacks) == 9",
        "invoked_skill (last_of invocations) == 斬撃 and current_invocation == nil and current_attack == nil",
        "reacts_to 報復 斬撃 and reacts_to 静謐 報復 and not reacts_to 報復 炸撃",
        "reacts_to 草薙 爆撃 and reacts_to 草薙 オルゴー and not reacts_to 草薙 暗殺",
        "is_attack オルゴー and is_hold オルゴー and plan_count opp == 0 and length all_skills == 36",
    ],
)
def test_plans_see_the_past_and_the_dice(condition):
    start = match(fighter("剣水", "斬撃,安らぎ"), fighter(), [6, 1, 5, 2, 4, 3])
    view = mover_view(after(start, "begin", *["use 1", "end"] * 2, "use 1").state)
    assert holds(view, condition, "let hurt = max_HP opp - HP opp;")


def test_the_doom_spell_has_the_tags_of_the_moment():
    record = after(match(fighter("火水風", "オルゴー"), fighter("地風水", "陥穽,霧")), "begin", "use 1")
    using = "invoked_skill current_invocation == オルゴー and is_hold オルゴー and not is_attack オルゴー"
    assert holds(mover_view(record.state), using)
    released = mover_view(after(record, "pass", "end", "release").state)
    assert holds(released, "is_attack オルゴー and not is_hold オルゴー")


@pytest.mark.parametrize(
    ("plans", "skills"),
    [
        ("forbid water", []),
        ("share w = water; ==== each forbid [w]", []),
        ("let fire = 水変化; forbid fire", []),
        (r"if water in cost 水変化 then answer water", ["水変化"]),
        (r"let k = water; if kinds (current_pattern self) == [k, k] then wait", []),
    ],
)
def test_water_is_a_panel_only_where_a_panel_is_called_for(plans, skills):
    assert used(fight(fighter("水水", "水変化", plans), fighter("剣", "斬撃"))) == skills


def test_names_are_checked():
    with pytest.raises(PlanError, match="could be reprisal, restore"):
        celestial.compile_plan("use re")
    with pytest.raises(PlanError, match="one of A, not 'B'"):
        celestial.compile_plan('pattern "B"', character=fighter())
    assert len(celestial.compile_plan("pattern 「Ａ」", character=fighter())) == 1


def test_explain_gives_the_line_behind_each_action_even_with_chance():
    a, b = (
        fighter("剣火", "斬撃,炸撃", "stop;\nif chance 1 2 then use 炸撃", name="Ann"),
        fighter(vitality=50),
    )
    record = celestial.battle(a, b, seed=3)
    text = explain(record, [a.plans, b.plans], seed=3)
    assert "> Ann: use 炸撃 (burst) in slot 2 ← plan 1, line 2: if chance 1 2 then use 炸撃" in text
    assert "> Ann: use 斬撃 (slash) in slot 1 ← by default, the topmost usable skill" in text
    assert [line for line in text.splitlines() if not line.startswith(">")] == record.log().splitlines()
    with pytest.raises(RulesError, match="did not play"):
        explain(record, [a.plans, b.plans], seed=4)
