"""The templates of the menus, and what may fill their holes."""

from __future__ import annotations

import re
from typing import NamedTuple

from gameengines.celestial.plans.advice import sheet_flaw, skill_flaw, traits_on
from gameengines.celestial.rules.ailments import AILMENTS
from gameengines.celestial.rules.options import Rules, is_retired, skills_by_name
from gameengines.celestial.rules.panels import ENGLISH_KINDS, KINDS
from gameengines.celestial.rules.skill import Skill, title
from gameengines.celestial.sheets.character import Character
from gameengines.text.phrases import Text

HOLE = r"\{(\w+)\}"
MAX_INTEGER = 9999


class Template(NamedTuple):
    """The holes are named by type in `code`. The `label` numbers them from 0, in its language's own order."""

    id: str
    code: str
    label: Text
    denial: Text | None = None  # of a condition
    name: Text | None = None  # in a menu, where the label with its holes left blank would read badly
    offered: bool = True

    @property
    def holes(self) -> list[str]:
        return re.findall(HOLE, self.code)


# fmt: off
TEMPLATES = {
    "command": (
        Template("if", "if {condition} then {command}", Text("if {0}, {1}", "{0}ならば{1}"),
                 name=Text("if …, then …", "〜ならば〜する")),
        Template("if_else", "if {condition} then ({command}) else {command}",
                 Text("if {0}, {1}; otherwise {2}", "{0}ならば{1}。そうでなければ{2}")),
        Template("use", "use {usable_skill}", Text("use {0} first", "{0}を優先して使う")),
        Template("forbid", "forbid {skill}", Text("do not use {0}", "{0}を使わない")),
        Template("hold", "hold {hold_skill}", Text("keep holding {0}", "{0}を維持する")),
        Template("release", "release {hold_skill}", Text("release {0}", "{0}を解除する")),
        Template("answer", "answer {passive_skill}", Text("answer with {0} first", "{0}で優先して反応する")),
        Template("stack", "stack {passive_skill}",
                 Text("answer with {0} as often as possible", "{0}を重ねて使う")),
        Template("save_for", "save_for {skill}", Text("leave the panels for {0}", "{0}のためにパネルを残す")),
        Template("pattern", "pattern {pattern}",
                 Text("change to pattern {0}", "スキルパターンを{0}に変更する")),
        Template("aim", "aim {panel_skill} (\\p -> kind p == {kind})",
                 Text("aim {0} at a panel of {1}", "{0}で{1}のパネルを狙う")),
        Template("aim_slot", "aim_slot {slot_skill} (\\s -> slot_skill s == {any_skill})",
                 Text("aim {0} at {1}", "{0}で{1}のスロットを狙う")),
        Template("aim_plan", "aim_plan {plan_skill} {integer}",
                 Text("aim {0} at plan {1}", "{0}で{1}番目のプランを狙う")),
        Template("aim_attacks", "aim {panel_skill} (pays_for (filter is_attack (skills opp)))",
                 Text("aim {0} at the panels of the opponent's attacks",
                      "{0}で相手の攻撃スキルの発動パネルを狙う")),
        Template("aim_passives", "aim {panel_skill} (pays_for (filter is_passive (skills_ready opp)))",
                 Text("aim {0} at the panels of the opponent's ready passives",
                      "{0}で相手が構えている受動スキルの発動パネルを狙う")),
        Template("aim_held", "aim {panel_skill} is_held",
                 Text("aim {0} at a panel that is paying for a hold", "{0}で維持パネルを狙う")),
        Template("stack_up_to", "stack_up_to {passive_skill} {integer}",
                 Text("answer with {0} up to {1} times", "{0}を{1}回まで重ねて使う")),
        Template("end_actions", "if acting then wait",
                 Text("use no skill of my own accord, but still answer",
                      "自分からはスキルを使わず、反応だけする")),
        Template("wait", "wait",
                 Text("use no skill at all, not even in defence", "防御も含めてスキルを一切使わない")),
        Template("pay_special", "pay {skill} (of_special {own_special})",
                 Text("pay for {0} with a panel of {1}", "{0}のコストを{1}のパネルで支払う")),
        Template("pay_plain", "pay {skill} (\\p -> not of_special {own_special} p)",
                 Text("pay for {0} without a panel of {1}", "{0}のコストを{1}以外のパネルで支払う")),
        Template("aim_special", "aim {panel_skill} (of_special {special})",
                 Text("aim {0} at the special panel {1}", "{0}で特殊パネルの{1}を狙う")),
    ),
    "condition": (
        Template("at_least", "{number} >= {number}", Text("{0} is at least {1}", "{0}が{1}以上"),
                 Text("{0} is less than {1}", "{0}が{1}未満")),
        Template("at_most", "{number} <= {number}", Text("{0} is at most {1}", "{0}が{1}以下"),
                 Text("{0} is more than {1}", "{0}が{1}より大きい")),
        Template("equals", "{number} == {number}", Text("{0} is {1}", "{0}が{1}と同じ"),
                 Text("{0} is not {1}", "{0}が{1}と同じでない")),
        Template("less", "{number} < {number}", Text("{0} is less than {1}", "{0}が{1}未満"),
                 Text("{0} is at least {1}", "{0}が{1}以上")),
        Template("more", "{number} > {number}", Text("{0} is more than {1}", "{0}が{1}より大きい"),
                 Text("{0} is at most {1}", "{0}が{1}以下")),
        Template("pattern_has", "{kind} in kinds (current_pattern {who})",
                 Text("{1} current pattern has a panel of {0}",
                      "{1}の現在のスキルパターンに{0}のパネルがある"),
                 Text("{1} current pattern has no panel of {0}",
                      "{1}の現在のスキルパターンに{0}のパネルがない")),
        Template("self_ready", "ready self {skill}", Text("my {0} is ready", "自分が{0}を構えている"),
                 Text("my {0} is not ready", "自分が{0}を構えていない")),
        Template("opp_ready", "ready opp {any_skill}",
                 Text("the opponent's {0} is ready", "相手が{0}を構えている"),
                 Text("the opponent's {0} is not ready", "相手が{0}を構えていない")),
        Template("self_holding", "holding self {hold_skill}",
                 Text("I am holding {0}", "自分が{0}を維持している"),
                 Text("I am not holding {0}", "自分が{0}を維持していない")),
        Template("opp_holding", "holding opp {any_hold_skill}",
                 Text("the opponent is holding {0}", "相手が{0}を維持している"),
                 Text("the opponent is not holding {0}", "相手が{0}を維持していない")),
        Template("self_has", "has_skill self {skill}", Text("I still have {0}", "自分が{0}をまだ持っている"),
                 Text("I have lost {0}", "自分が{0}を失っている")),
        Template("opp_has", "has_skill opp {any_skill}",
                 Text("the opponent has {0}", "相手が{0}を持っている"),
                 Text("the opponent does not have {0}", "相手が{0}を持っていない")),
        # These three would let a player ask about a skill that they cannot have. Stored trees may hold them.
        Template("ready", "ready {who} {any_skill}", Text("{0} {1} is ready", "{0}が{1}を構えている"),
                 Text("{0} {1} is not ready", "{0}が{1}を構えていない"), offered=False),
        Template("holding", "holding {who} {any_skill}", Text("{0} {1} is held", "{0}が{1}を維持している"),
                 Text("{0} {1} is not held", "{0}が{1}を維持していない"), offered=False),
        Template("has_skill", "has_skill {who} {any_skill}",
                 Text("{0} skills include {1}", "{0}が{1}を持っている"),
                 Text("{0} skills do not include {1}", "{0}が{1}を持っていない"), offered=False),
        Template("first", "first", Text("I move first", "自分が先攻"),
                 Text("I do not move first", "自分が先攻でない")),
        Template("second", "second", Text("I move second", "自分が後攻"),
                 Text("I do not move second", "自分が後攻でない")),
        Template("final_turn", "final_turn", Text("it is the final turn", "最終ターン"),
                 Text("it is not yet the final turn", "まだ最終ターンでない")),
        Template("sudden_death", "sudden_death", Text("it is sudden death", "サドンデス"),
                 Text("it is not sudden death", "サドンデスでない")),
        Template("and", "({condition}) and ({condition})", Text("{0} and {1}", "{0}、かつ{1}")),
        Template("or", "({condition}) or ({condition})", Text("{0} or {1}", "{0}、または{1}")),
        Template("not", "not ({condition})", Text("it is not so that {0}", "{0}が成り立たない"),
                 name=Text("not …", "〜でない")),
        Template("opp_ability", "has_ability opp {ability}",
                 Text("the opponent has the ability {0}", "相手が特殊能力の{0}を持っている"),
                 Text("the opponent lacks the ability {0}", "相手が特殊能力の{0}を持っていない")),
    ),
    "number": (
        Template("integer", "{integer}", Text("{0}"), name=Text("a number", "数値")),
        Template("hp", "HP {who}", Text("{0} HP", "{0}のHP")),
        Template("vitality", "vitality {who}", Text("{0} vitality", "{0}の体力")),
        Template("free_panels", "length (free_panels {who})",
                 Text("the number of {0} free panels", "{0}の未使用パネルの数")),
        Template("turn", "turn_count", Text("the turn", "ターン数")),
        Template("hp_lost", "HP_lost {who}", Text("{0} lost HP", "{0}のＨＰ減少量")),
        Template("panel_count", "panel_count {who} {kind}",
                 Text("the number of {0} panels of {1}", "{0}の{1}のパネルの数")),
        Template("hold_count", "hold_count {who}", Text("the number of {0} holds",
                 "{0}が維持しているスキルの数")),
        Template("layers", "total_layers {ailment} {who}", Text("{1} layers of {0}",
                 "{1}に付いている{0}の数")),
        Template("skill_damage", "skill_damage self {skill}", Text("the damage of my {0}",
                 "自分の{0}のダメージ")),
        Template("damage_left", "damage_left current_attack",
                 Text("the damage left of this attack", "この攻撃の残りダメージ")),
        Template("assigned", "assigned_damage current_attack",
                 Text("the damage assigned to this attack", "この攻撃に割り振られたダメージ")),
        Template("special_count", "special_count {who} {special}",
                 Text("the number of {0} special panels of {1}", "{0}の特殊パネル{1}の数")),
    ),
}
# fmt: on


class Value(NamedTuple):
    """What may fill a hole. A value that can never act is not `offered`, but saved plans may use it."""

    label: Text
    offered: bool = True


def values_for(character: Character | None, rules: Rules) -> dict[str, dict[str, Value]]:
    """For each type of hole that takes a plain value, the values."""
    every = list(dict.fromkeys(skills_by_name(rules).values()))
    own = character.skills if character else every
    patterns = character.patterns if character else None
    names = [pattern.name for pattern in patterns] if patterns else "ABCDEFGH"
    traits = traits_on(rules, patterns, [each.name for each in character.abilities] if character else ())
    kinds = {kind for pattern in patterns or () for kind in pattern.panels}
    answering = [each for each in own if "passive" in each.tags or any(t.lends_trigger(each) for t in traits)]

    def value(skill: Skill, word: str) -> Value:
        skill = skills_by_name(rules).get(skill.name, skill)
        is_in_vain = skill_flaw(word, skill, traits) or sheet_flaw(rules, skill, None, patterns)
        return Value(title(skill), offered=not (is_in_vain or is_retired(rules, skill)))

    def anyones(tag: str | None = None) -> dict[str, Value]:
        tagged = [skill for skill in every if tag is None or tag in skill.tags]
        return {skill.name: Value(title(skill), offered=not is_retired(rules, skill)) for skill in tagged}

    def skills(word: str, tag: str | None = None) -> dict[str, Value]:
        return {skill.name: value(skill, word) for skill in own if tag is None or tag in skill.tags}

    return {
        "who": {"self": Value(Text("my", "自分")), "opp": Value(Text("the opponent's", "相手"))},
        "kind": {kind: Value(Text(f"{kind} ({ENGLISH_KINDS[kind]})", kind)) for kind in KINDS},
        "pattern": {name: Value(Text(name), offered=len(names) > 1) for name in names},
        "ailment": {each.title.en: Value(each.title) for each in AILMENTS.values()},
        "special": {kind.name: Value(title(kind)) for kind in rules.panel_kinds},
        "own_special": {
            kind.name: Value(title(kind), not character or kind.name in kinds) for kind in rules.panel_kinds
        },
        "ability": {ability.name: Value(title(ability)) for ability in rules.abilities},
        "any_skill": anyones(),
        "any_hold_skill": anyones("hold"),
        "skill": skills("forbid"),
        "usable_skill": skills("use"),
        "hold_skill": skills("hold", "hold"),
        "passive_skill": {skill.name: value(skill, "answer") for skill in answering},
        "panel_skill": skills("aim"),
        "slot_skill": skills("aim_slot"),
        "plan_skill": skills("aim_plan"),
    }
