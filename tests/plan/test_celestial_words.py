"""An expected value for every word of Celestial Gaze."""

import attrs
import pytest

from gameengines import celestial
from gameengines.celestial.rules.fighter import Hold, changed
from gameengines.celestial.rules.panels import Panel
from gameengines.celestial.state import view_of
from gameengines.plan.common import COMMON
from tests.celestial.fighters import fighter, match
from tests.helpers import after, mover_view
from tests.plan.probes import check

MINE = "panels (current_pattern self)"
# fmt: off
ROWS = [
    ("use", "act", "use 斬撃", "use 1, use 4"),
    ("use", "act", "use 霧の防壁", "use 5"),
    ("use", "answer", "use 報復", None),
    ("answer", "answer", "answer 霧の防壁", "use 2"),
    ("answer", "again", "answer 報復", None),
    ("answer", "act", "answer 霧の防壁", None),
    ("stack_up_to", "again", "stack_up_to 報復 2", "use 1"),
    ("stack_up_to", "again", "stack_up_to 報復 1", None),
    ("save_for_times", "act", "save_for_times 斬撃 2", "use 1, use 2, use 3, use 4, end, use 5"),
    ("save_for_times", "act", "save_for_times 霧の防壁 2", "use 1, use 4, end, use 5"),
    ("aim_plan", "aim_plan", "aim_plan 灼熱波 2", "plan 2"),
    ("aim_plan", "aim_plan", "aim_plan 灼熱波 3", None),
    ("action_plan", "aim_plan", r"prefer (\a -> action_plan a == 1)", "plan 1"),
    ("aim", "cure", r"aim 修復 (\p -> kind p != 火)", "panel 4"),
    ("aim_slot", "cure", r"aim_slot 修復 (\s -> s == nth 2 (skill_slots self))", "slot 2"),
    ("stack", "again", "stack 報復", "use 1"),
    ("stack", "act", "stack 霧の防壁", None),
    ("forbid", "act", "forbid 斬撃", "use 2, use 3, end, use 5"),
    ("forbid", "answer", "forbid 報復", "use 2, pass"),
    ("forbid", "aim", "forbid 空圧", None),
    ("wait", "act", "wait", "end"),
    ("wait", "answer", "wait", "pass"),
    ("save_for", "act", "save_for 霧の防壁", "use 1, use 4, end, use 5"),
    ("save_for", "act", "save_for 爆撃", None),
    ("save_for", "answer", "save_for 霧の防壁", None),
    ("hold", "hold", "hold 霧の防壁", "keep"),
    ("hold", "hold", "hold 炎天使", None),
    ("release", "hold", "release 霧の防壁", "release"),
    ("pattern", "pattern", 'pattern "Ｂ"', "pattern B"),
    ("pattern", "pattern", 'pattern "守～"', "pattern 守〜"),
    ("pattern", "pattern", 'pattern "C"', None),
    ("release", "hold", "release 炎天使", None),
    ("aim_slot", "aim_slot", "aim_slot イアテム (const true)", None),
    ("pay", "pay", "pay 爆撃 (const true)", None),
    ("save_for", "second", "save_for 霧の防壁", "use 1, use 4, end, use 5"),
    ("aim", "aim", r"aim 空圧 (\p -> kind p == 地)", "panel 1, panel 2"),
    ("aim", "aim", "aim 旋風 (const true)", None),
    ("aim", "pay", "aim 炸撃 (const true)", None),
    ("aim_slot", "aim_slot", r"aim_slot 火炎縛 (\s -> slot_skill s == 暗殺)", "slot 2"),
    ("pay", "pay", r"pay 炸撃 (\p -> printed_kind p == 火)", "panel 2"),

    ("is_special", "late", f"map is_special ({MINE}) == [true, false, true, true]"),
    ("of_special", "late", f"map (of_special 炎) ({MINE}) == [true, false, false, true]"),
    ("kind", "late", f"map kind ({MINE}) == [火, 火, 地, 火]"),
    ("printed_kind", "late", f"map printed_kind ({MINE}) == [火, 火, 地, 火]"),
    ("special_count", "late", "special_count self 炎 == 2 and special_count opp 炎 == 0"),
    ("has_ability", "late", "has_ability opp 黄金の肉体 and not has_ability self 黄金の肉体"),
    ("times_in_force", "late", "map (times_in_force self) [ヒュドラ, 炸撃] == [1, 0]"),
    ("is_dark", "late", "filter is_dark all_skills == [ヒュドラ]"),
    *((name, "late", f"special_count self {name} == {'炎壌炎'.count(kind.name)} and {name} == {kind.name}")
      for kind in celestial.Rules().panel_kinds for name in (kind.name, kind.english)),
    *((name, "late", f"has_ability opp {name} == {str(ability.english == 'golden_body').lower()}")
      for ability in celestial.Rules().abilities for name in (ability.name, ability.english)),

    ("turn_count", "still", "turn_count == 14"),
    ("final_turn", "still", "not final_turn"),
    ("final_turn", "turn 30", "final_turn"),
    ("sudden_death", "turn 30", "not sudden_death"),
    ("sudden_death", "bout 4", "sudden_death and not final_turn"),
    ("bout", "bout 4", "bout == 4 and at opening bout == 4"),
    ("HP_lost", "still", "map HP_lost [self, opp] == [12, 0]"),
    ("HP_lost_in", "turn 3",
     r"map (\t -> HP_lost_in t opp) [opening, start_of 1, current_turn] == [nil, 3, 3]"),
    ("in_use", "doom used", "in_use opp オルゴー and not in_use opp 斬撃 and not in_use self オルゴー"),
    ("in_use", "answer", "not in_use opp 斬撃"),
    ("times_answered", "again", "map times_answered [報復, 霧の防壁] == [1, 0]"),
    ("hold_count", "still", "map hold_count [self, opp] == [1, 0]"),
    ("assigned_damage", "again", "assigned_damage current_attack == 3"),
    ("assigned_damage", "countered", "map assigned_damage attacks == [3]"),
    ("skill_damage", "still",
     "map (skill_damage self) [イアテム, 炸撃, 生命吸収, 報復, 安らぎ] == [5, 2, 3, 1, 0]"),
    ("skill_damage", "still", "skill_damage self オルゴー == 1 and skill_damage self 斬撃 == 3"),
    ("skill_damage", "boosted", "map (skill_damage self) [斬撃, 炸撃] == [4, 2]"),
    ("skill_damage", "doom kept", "skill_damage self オルゴー == 2"),
    ("skill_damage", "doom fires", "skill_damage opp オルゴー == 2"),
    ("level", "still", "map level [斬撃, 爆撃, 暗殺, レスト] == [1, 2, 3, 1]"),
    ("has_attribute", "still", "map (has_attribute 火) [草薙, 斬撃] == [true, false]"),
    ("reduces", "still", "filter (reduces 火) all_skills == [焦熱, 草薙, 霧の防壁, 水鏡, 静謐, キュトス]"),
    ("is_magic", "still", "map is_magic [斬撃, 報復] == [false, true]"),
    ("is_counter_skill", "still", "filter is_counter_skill all_skills == [報復, 焦熱, 草薙, 沙羅, 水鏡]"),
    ("is_ailment", "still", "count is_ailment all_skills == 7 and is_ailment 毒牙"),
    ("is_disrupt", "still", "count is_disrupt all_skills == 9 and is_disrupt 空圧"),
    ("is_defence", "still", "count is_defence all_skills == 8 and is_defence 炎天使"),
    ("is_boost", "still", "filter is_boost all_skills == [炎天使]"),
    ("panel_count", "still", "map (panel_count self) [剣, 地, 火] == [2, 1, 0]"),
    ("unused_panels", "ailing", "length (unused_panels self) == 4 and length (free_panels self) == 3"),
    ("is_unused", "ailing",
     f"map is_unused ({MINE}) == [true, true, true, true] and not all is_free ({MINE})"),
    ("hold_panels", "still", "map kind (hold_panels self) == [水, 風]"),
    ("activation_panels", "still", "map printed_kind (activation_panels self イアテム) == [剣, 地, 火]"),
    ("of_kind", "aim", "aim 空圧 (of_kind 地)", "panel 1, panel 2"),
    ("pays_for", "aim", "aim 空圧 (pays_for [霧の防壁])", "panel 3, panel 4"),
    ("is_snared", "snared", f"map is_snared ({MINE}) == [true, false]"),
    ("panel_layers", "ailing", f"map (panel_layers Poison) ({MINE}) == [0, 0, 0, 1]"),
    ("slot_layers", "still", "map (slot_layers Weaken) (skill_slots self) == [2, 0, 0, 0, 0]"),
    ("plan_layers", "ailing", "map (plan_layers Bind self) [1, 2, 3] == [0, 1, nil]"),
    ("total_layers", "ailing", r"map (\a -> total_layers a self) [Bind, Poison, Weaken] == [3, 1, 0]"),
    *[(name, "still", f"count (eq {name}) [Bind, Confuse, Poison, Weaken] == 1")
      for name in ("Bind", "Confuse", "Poison", "Weaken")],
    ("first_to_move", "answer", "first_to_move == opp"),
    ("first", "act", "first and at opening first == nil"),
    ("first", "answer", "not first"),
    ("second", "act", "not second and at opening second == nil"),
    ("second", "answer", "second"),
    ("acting", "act", "acting"),
    ("acting", "answer", "not acting"),
    ("answering", "answer", "answering"),
    ("answering", "act", "not answering"),
    ("opp", "still", "HP opp == 15"),
    ("opp", "turn 3", "HP opp == 6"),
    ("char_name", "still", 'map char_name [self, opp] == ["Ann", "Bob"]'),
    ("HP", "still", "map HP [self, opp] == [9, 15]"),
    ("max_HP", "still", "map max_HP [self, opp] == [21, 15]"),
    ("vitality", "still", "map vitality [self, opp] == [8, 5]"),
    ("reflexes", "still", "map reflexes [self, opp] == [7, 3]"),
    ("intelligence", "still", "map intelligence [self, opp] == [4, 2]"),
    ("plan_count", "still", "map plan_count [self, opp] == [2, 0]"),
    ("skills", "still", "skills self == [斬撃, 霧の防壁, 報復, イアテム] and skills opp == [安らぎ]"),
    ("has_skill", "still", "map (has_skill self) [報復, 暗殺, 安らぎ] == [true, false, false]"),
    ("skills_ready", "still", "skills_ready self == [斬撃] and skills_ready opp == [安らぎ]"),
    ("skills_ready", "answer", "skills_ready opp == [安らぎ, 空圧, 霧の防壁, 斬撃]"),
    ("skills_ready", "countered", "skills_ready opp == [霧の防壁]"),
    ("ready", "still", "filter (ready self) all_skills == [斬撃]"),
    ("ready", "answer", "ready opp 斬撃 and not ready self 斬撃"),
    ("skills_held", "still", "skills_held self == [霧の防壁] and skills_held opp == []"),
    ("holding", "still", "filter (holding self) all_skills == [霧の防壁]"),
    ("times_kept", "still", "map (times_kept self) [霧の防壁, 炎天使] == [3, nil]"),
    ("affordable", "still", "filter (affordable self) all_skills == [報復, 斬撃, イアテム, 沙羅]"),
    ("all_skills", "still", "length all_skills == 36 and nth 1 all_skills == 炸撃"),
    ("cost", "still", "cost 夜鳴き刃 == [風, 剣]"),
    ("is_attack", "still", "map is_attack [斬撃, 報復, オルゴー, 沙羅双樹] == [true, false, true, false]"),
    ("is_attack", "doom used", "not is_attack オルゴー"),
    ("is_attack", "doom held", "not is_attack オルゴー"),
    ("is_attack", "doom released", "is_attack オルゴー"),
    ("is_hold", "still", "map is_hold [斬撃, 霧の防壁, オルゴー] == [false, true, true]"),
    ("is_hold", "doom used", "is_hold オルゴー"),
    ("is_hold", "doom released", "not is_hold オルゴー and is_hold 沙羅双樹"),
    ("is_sword", "still", "map is_sword [斬撃, 炸撃, 草薙の剣] == [true, false, true]"),
    ("is_passive", "still", "map is_passive [斬撃, 報復, 炎天使] == [false, true, false]"),
    ("is_heal", "still", "filter is_heal all_skills == [安らぎ, 水変化, 修復, 生命吸収, 楽園, 貪る炎]"),
    ("reacts_to", "still", "map (reacts_to 報復) [斬撃, 炸撃, 草薙の剣] == [true, false, true]"),
    ("reacts_to", "still", "map (reacts_to 霧の防壁) [報復, オルゴー, 安らぎ] == [true, true, false]"),
    ("reacts_to", "still", "map (reacts_to 沙羅双樹) [斬撃, 炸撃] == [true, false]"),
    ("reacts_to", "still", "reacts_to 静謐 報復 and reacts_to 草薙 オルゴー and not reacts_to 草薙 暗殺"),

    *[(kind, "still", f"{kind} == nth {at} all_kinds") for at, kind in enumerate("地火水風剣", 1)],
    ("earth", "still", "cost 報復 == [earth]"),
    ("fire", "still", "cost 炸撃 == [fire]"),
    ("water", "still", "water in cost 安らぎ and water == water_form"),
    ("wind", "still", "cost 空圧 == [wind]"),
    ("sword", "still", "cost 斬撃 == [sword]"),
    ("all_kinds", "still", "all_kinds == [earth, fire, water, wind, sword]"),
    ("patterns", "still", "map kinds (patterns opp) == [[水]] and length (patterns self) == 2"),
    ("current_pattern", "still", "current_pattern self == nth 2 (patterns self)"),
    ("pattern_name", "still", 'map pattern_name (patterns self) == ["攻", "守"]'),
    ("panels", "still", f"length ({MINE}) == 6"),
    ("kinds", "still", "kinds (current_pattern self) == [剣, 水, 風, 地, 剣]"),
    ("free_panels", "still", "map printed_kind (free_panels self) == [剣, 火]"),
    ("kind", "still", f"map kind ({MINE}) == [剣, 水, 風, 地, 地, 剣]"),
    ("printed_kind", "still", f"map printed_kind ({MINE}) == [剣, 水, 水, 地, 地, 火]"),
    ("is_free", "still", f"map is_free ({MINE}) == [true, false, false, false, false, true]"),
    ("is_held", "still", f"map is_held ({MINE}) == [false, true, true, false, false, false]"),
    ("is_lost", "still", f"map is_lost ({MINE}) == [false, false, false, false, true, false]"),
    ("is_confused", "still", f"map is_confused ({MINE}) == [false, false, false, false, false, true]"),
    ("skill_slots", "still", "map length (map skill_slots [self, opp]) == [5, 1]"),
    ("slot_skill", "still", "map slot_skill (skill_slots self) == [斬撃, 霧の防壁, 報復, イアテム, 斬撃]"),
    ("is_bound", "still", "map is_bound (skill_slots self) == [false, false, false, true, true]"),
    ("weaken", "still", "map weaken (skill_slots self) == [2, 0, 0, 0, 0]"),
    ("action_text", "act", r'prefer (\a -> action_text a == "use 3")', "use 3"),
    ("action_skill", "act", r"prefer (\a -> action_skill a == 空圧 or action_skill a == nil)", "use 3, end"),
    ("action_skill", "aim_slot", r"prefer (\a -> action_skill a != nil)", None),
    ("action_slot", "act", r"prefer (\a -> action_slot a == nth 4 (skill_slots self))", "use 4"),
    ("action_slot", "answer", r"prefer (\a -> at opening (slot_skill (action_slot a)) == 報復)", "use 1"),
    ("action_panel", "aim", r"prefer (\a -> at opening (action_panel a) != nil)", None),
    ("action_slot", "second aims", r"prefer (\a -> slot_skill (action_slot a) == 暗殺)", "slot 2"),
    ("action_slot", "aim_slot", r"prefer (\a -> action_slot a == nth 1 (skill_slots opp))", "slot 1"),
    ("action_panel", "aim", r"prefer (\a -> action_panel a == nth 3 (free_panels opp))", "panel 3"),
    ("action_panel", "act", r"prefer (\a -> action_panel a != nil)", None),
    ("action_pattern", "pattern", r"prefer (\a -> 火 in kinds (action_pattern a))", "pattern B"),
    ("action_pattern", "act", r"prefer (\a -> action_pattern a != nil)", None),

    ("opening", "turn 3", "at opening (HP opp) == 15 and at opening turn_count == 1"),
    ("current_turn", "turn 3", "at current_turn (HP opp) == 9 and HP opp == 6"),
    ("previous_turn", "turn 3", "at previous_turn (HP opp) == 12 and at (start_of 1) previous_turn == nil"),
    ("start_of", "turn 3", r"map (\n -> at (start_of n) turn_count) [0, 1, 2, 3, 4] == [nil, 1, 2, 3, nil]"),
    ("start_of", "turn 3", "start_of 4 == nil and at (start_of 2) (first and length rolls == 2)"),
    ("start_of", "turn 3", "at (start_of 1) first and start_of 1 != opening"),
    ("invocations", "countered", "map invoked_skill invocations == [斬撃, 報復]"),
    ("current_invocation", "answer", "invoked_skill current_invocation == 斬撃"),
    ("current_invocation", "trapped", "current_invocation == nth 2 invocations"),
    ("current_invocation", "turn 3", "current_invocation == nil"),
    ("invoker", "countered", "map invoker invocations == [self, opp]"),
    ("invoked_skill", "turn 3", "invoked_skill (last_of invocations) == 斬撃"),
    ("invocation_turn", "turn 3", "map invocation_turn invocations == [1, 2, 3]"),
    ("times_used", "turn 3", "map (times_used self) [斬撃, 安らぎ] == [1, 0] and times_used opp 斬撃 == 0"),
    ("attacks", "turn 3", "length attacks == 3"),
    ("current_attack", "again", "damage_left current_attack == 0 and attacker current_attack == opp"),
    ("current_attack", "turn 3", "current_attack == nil"),
    ("attacker", "countered", "attacker current_attack == opp and map attacker attacks == [self]"),
    ("attack_target", "countered", "attack_target current_attack == self"),
    ("attack_skill", "countered", "attack_skill current_attack == 報復"),
    ("attack_turn", "turn 3", "map attack_turn attacks == [1, 2, 3]"),
    ("is_counter", "countered", "is_counter current_attack and not any is_counter attacks"),
    ("damage_left", "answer", "damage_left current_attack == 3"),
    ("damage_left", "countered", "map damage_left attacks == [0]"),
    ("rolls", "turn 3", "length rolls == 6"),
    ("roller", "turn 3", "map roller rolls == [self, opp, self, opp, self, opp]"),
    ("roll_value", "turn 3", "map roll_value rolls == [6, 1, 5, 2, 4, 3]"),
    ("roll_turn", "turn 3", "map roll_turn rolls == [1, 1, 2, 2, 3, 3]"),
    ("roll_purpose", "turn 3", 'distinct (map roll_purpose rolls) == ["initiative"]'),
]
# fmt: on


def scene(a, b, *actions, dice=(6, 1) * 9):
    return mover_view(after(match(a, b, dice), "begin", *actions).state)


def still(turn, bout=1):
    """Ann, as player 1, with something of every kind on her board."""
    skills = "斬撃,霧の防壁,報復,暗殺,イアテム,斬撃"
    ann = fighter(
        "攻:火火火,守:剣水水地地火", skills, "stop ==== stop", 6, name="Ann", reflexes=7, intelligence=4
    )
    board = scene(fighter("水", "安らぎ", name="Bob"), ann, dice=[1, 6]).board
    bob, ann = board.fighters
    row = (
        Panel("剣", "剣", None, "free"),
        Panel("水", "水", None, "held"),
        Panel("水", "風", None, "held"),
        Panel("地", "地", None, "used"),
        Panel("地", "地", None, "lost"),
        Panel("火", "火", "剣", "free"),
    )
    ailments = [{"weaken": 2}, {}, {}, {"lost": True}, {"bound": True}, {"bound": True}]
    slots = tuple(attrs.evolve(slot, **ailment) for slot, ailment in zip(ann.slots, ailments, strict=True))
    mist, angel = map(board.rules.skill, ("霧の防壁", "炎天使"))
    holds = Hold(angel, 0, 0, (0, 1, 2), 1, keeps=5), Hold(mist, 1, 1, (1, 2), 2, keeps=3)
    ann = changed(ann, hp=9, vitality=8, current=1, panels=(ann.panels[0], row), slots=slots, holds=holds)
    return view_of(attrs.evolve(board, fighters=(bob, ann), turn=turn, bout=bout), 1)


_striker, _guard = fighter("剣水風", "斬撃,安らぎ,空圧,斬撃,霧の防壁"), fighter("地地水風", "報復,霧の防壁")
_doom = fighter("火水風剣", "オルゴー,斬撃"), fighter("地風水", "陥穽,霧の防壁")
_ailing = (
    fighter("火水剣火風火水", "狂乱爪,灼熱波,火炎縛"),
    fighter("水地火剣", "修復,斬撃", "wait ==== wait"),
)
_AFFLICTING, _AFFLICTING_DICE = ("use 1", "panel 4", "use 2", "plan 2", "use 3"), (6, 1, 3, 1, 3, 3, 3)
SCENES = {
    "still": still(14),
    "turn 30": still(30),
    "bout 4": still(1, bout=4),
    "aim_plan": scene(fighter("火風", "灼熱波"), fighter(plans="wait ==== wait"), "use 1"),
    "ailing": scene(*_ailing, *_AFFLICTING, dice=_AFFLICTING_DICE),
    "cure": scene(*_ailing, *_AFFLICTING, "use 1", dice=_AFFLICTING_DICE),
    "snared": scene(fighter("水水", "安らぎ"), fighter("風地", "陥穽"), "use 1", "use 1"),
    "boosted": scene(
        fighter("風地剣", "風蝕刃"),
        fighter("火風地剣", "斬撃,炎天使"),
        "use 1",
        "slot 1",
        "use 2",
        dice=[6, 1, 3],
    ),
    "doom kept": scene(*_doom, "use 1", "pass", "end", "end", "keep"),
    "doom fires": scene(*_doom, "use 1", "pass", "end", "end", "keep", "end", "end", "release"),
    "late": scene(fighter("炎火壌炎", "ヒュドラ,炸撃"), fighter(abilities="黄金の肉体"), "use 1", "panel 2"),
    "act": scene(_striker, _guard),
    "second": scene(fighter(), _striker),
    "answer": scene(_striker, _guard, "use 1"),
    "again": scene(_striker, _guard, "use 1", "use 1"),
    "countered": scene(_striker, fighter("地水風", "報復,霧の防壁"), "use 1", "use 1", "pass"),
    "aim": scene(_striker, _guard, "use 3"),
    "hold": scene(_striker, fighter(), "use 5", "end"),
    "pattern": scene(fighter("水,火,守〜:地"), fighter()),
    "aim_slot": scene(fighter("火水", "火炎縛"), fighter("剣", "斬撃,暗殺"), "use 1"),
    "second aims": scene(fighter("剣", "斬撃,暗殺"), fighter("火水", "火炎縛"), "end", "use 1"),
    "pay": scene(fighter("火火火", "炎上"), fighter("地火", "炸撃"), "use 1", "use 1"),
    "trapped": scene(fighter("剣地風", "斬撃,陥穽"), fighter("地風", "陥穽"), "use 1", "use 1"),
    "doom used": scene(*_doom, "use 1"),
    "doom held": scene(*_doom, "use 1", "pass"),
    "doom released": scene(*_doom, "use 1", "pass", "end", "end", "release"),
    "turn 3": scene(
        fighter("剣水", "斬撃,安らぎ"), fighter(), *["use 1", "end"] * 2, "use 1", dice=[6, 1, 5, 2, 4, 3]
    ),
}


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[0])
def test_words(row):
    check(SCENES, *row)


def test_no_word_lacks_an_expected_value():
    own = {word.name for word in celestial.compile_plan("").words if word is not COMMON.get(word.name)}
    assert {row[0] for row in ROWS} == own


@pytest.mark.parametrize(
    "text", ["cost @", "is_attack @", "affordable self @", "reacts_to @ 斬撃", "reacts_to 報復 @"]
)
def test_a_skill_that_the_matchs_rules_lack_is_nil(text):
    rules = celestial.Rules(skills=[*celestial.Rules().skills, celestial.Skill("新技", "novel", "水")])
    plan = celestial.compile_plan(
        f"save_for 新技; if {text.replace('@', '新技')} == nil then wait", rules=rules
    )
    assert str(plan(SCENES["act"], None)) == "end"
