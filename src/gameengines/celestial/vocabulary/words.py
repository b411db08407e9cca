"""Celestial Gaze's words in the plan language. A skill is its name, looked up in the match's own rules."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable

from gameengines import plan
from gameengines.celestial.events import Hit, Rolled, Used
from gameengines.celestial.match.fighter import is_ready, ready_slots
from gameengines.celestial.match.panels import KINDS, can_pay
from gameengines.celestial.match.question import open_attack, sources
from gameengines.celestial.ops.base import Damage
from gameengines.celestial.rules import Rules, skills_by_name
from gameengines.celestial.skills.skill import (
    Skill,
    attack_by,
    attacks_on_release,
    reacts_to,
    strikes_back,
    use_of,
)
from gameengines.celestial.state import View, board_of
from gameengines.celestial.vocabulary import past, places
from gameengines.celestial.vocabulary.commands import COMMANDS, pattern_word, skill_used
from gameengines.core.text import Text
from gameengines.plan import Plan, Vocabulary, Word


def compile_for(text: str, rules: Rules, patterns: tuple[str, ...] | None) -> Plan:
    return plan.compile_plan(text, functools.partial(vocabulary, rules, patterns))


@functools.lru_cache(maxsize=64)
def vocabulary(rules: Rules, patterns: tuple[str, ...] | None = None) -> Vocabulary:
    words = (*_skill_words(rules), *COMMANDS, pattern_word(patterns), *WORDS)
    return Vocabulary({word.name: word for word in words}.values(), rewind=past.rewind)


@functools.lru_cache(maxsize=8)  # apart from `vocabulary`, since every set of pattern names shares them
def _skill_words(rules: Rules) -> tuple[Word, ...]:
    return tuple(
        Word.constant(name, "skill", Text(skill.text(), skill.text("ja")), skill.name, abbreviable=True)
        for name, skill in skills_by_name(rules).items()
    )


def _distinct(skills: Iterable[Skill]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([skill.name for skill in skills]))


def _skills(view: View, player: int) -> tuple[str, ...]:
    return _distinct(slot.skill for slot in view.fighters[player].slots if not slot.lost)


def _in_use(view: View, player: int) -> list[Skill]:
    return [
        source.skill
        for source in sources(board_of(view))
        if source.player == player and source.use is not None
    ]


def _skills_ready(view: View, player: int) -> tuple[str, ...]:
    fighter = view.fighters[player]
    return _distinct([fighter.slots[place].skill for place in ready_slots(fighter)] + _in_use(view, player))


def _ready(view: View, player: int, name: str) -> bool:
    fighter = view.fighters[player]
    slots = [slot for slot in fighter.slots if slot.skill.name == name]
    return bool(slots) and (
        any(is_ready(fighter, slot) for slot in slots) or slots[0].skill in _in_use(view, player)
    )


def _skills_held(view: View, player: int) -> tuple[str, ...]:
    return _distinct(hold.skill for hold in view.fighters[player].active_holds)


def _times_kept(view: View, player: int, name: str) -> int | None:
    return next((hold.keeps for hold in view.fighters[player].active_holds if hold.skill.name == name), None)


def _of_skill(fact: Callable[[View, Skill], object]) -> Callable[[View, str], object]:
    return lambda view, name: (
        fact(view, skills_by_name(view.rules)[name]) if name in skills_by_name(view.rules) else None
    )


def _tagged(tag: str) -> Callable[[View, str], object]:
    return _of_skill(lambda view, skill: tag in _tags_now(view, skill))


def _tags_now(view: View, skill: Skill) -> Iterable[str]:
    """A hold that attacks on release is only a hold while used or held, and only an attack on release."""
    if not attacks_on_release(skill):
        return skill.tags
    uses = [source.use for source in sources(board_of(view)) if source.skill == skill]
    if uses and uses[0] is None:
        return {*skill.tags} - {"hold"}
    held = any(hold.skill == skill for fighter in view.fighters for hold in fighter.holds)
    return {*skill.tags} - {"attack"} if uses or held else skill.tags


def _affordable(view: View, player: int, name: str) -> bool | None:
    if (skill := skills_by_name(view.rules).get(name)) is None:
        return None
    row = places.current_pattern(view, player).row(view)
    return can_pay("".join([panel.kind for panel in row if panel.status in ("free", "used")]), skill.cost)


def _reacts_to(view: View, name: str, other_name: str) -> bool | None:
    skill, other = skills_by_name(view.rules).get(name), skills_by_name(view.rules).get(other_name)
    if skill is None or other is None:
        return None
    attacks = attacks_on_release(other) or any(isinstance(effect, Damage) for effect in other.effect)
    if (attacks or strikes_back(other)) and reacts_to(skill, attack_by(other, counter=not attacks)):
        return True
    return reacts_to(skill, use_of(other))


def _current_invocation(view: View) -> Used | None:
    for source in sources(board_of(view)):
        if source.use is not None:
            uses = [event for event in board_of(view).history if isinstance(event, Used)]
            return uses[source.use - board_of(view).uses - 1]
    return None


def _current_attack(view: View) -> Hit | None:
    if (attack := open_attack(board_of(view))) is None:
        return None
    return attack.as_hit(view.turn, damage=attack.damage, hp=view.fighters[attack.target].hp)


def _times_used(view: View, player: int, name: str) -> int:
    return sum(
        isinstance(event, Used) and event.player == player and event.skill.name == name
        for event in board_of(view).history
    )


def _free_panels(view: View, player: int) -> tuple[places.PanelPlace, ...]:
    row = places.panels(view, places.current_pattern(view, player))
    return tuple([place for place in row if place.panel(view).status == "free"])


WORDS = (
    *(Word.constant(kind, "kind", Text("A kind of panel.", "パネルの種類。"), kind) for kind in KINDS),
    Word.constant("all_kinds", "[kind]", Text("The five kinds.", "5種類のパネル。"), tuple(KINDS)),
    Word(
        "all_skills",
        "[skill]",
        Text("Every skill of the rules.", "すべてのスキル。"),
        lambda view: _distinct(view.rules.skills),
    ),
    # The turn
    Word("turn_count", "int", Text("The turn, from 1.", "1から数えたターン数。"), lambda view: view.turn),
    Word(
        "final_turn",
        "bool",
        Text("True from turn 15 on.", "第15ターン以降かどうか。"),
        lambda view: view.turn >= view.rules.final_turn,
    ),
    Word(
        "sudden_death",
        "bool",
        Text("True from turn 16 on.", "サドンデス中かどうか。"),
        lambda view: view.turn > view.rules.final_turn,
    ),
    Word(
        "first_to_move",
        "player",
        Text("Who moves first this turn.", "このターンの先攻。"),
        lambda view: view.first,
    ),
    Word(
        "first",
        "bool",
        Text("Whether you move first this turn.", "自分が先攻かどうか。"),
        lambda view: None if view.first is None else view.first == view.player,
    ),
    Word(
        "second",
        "bool",
        Text("Whether you move second.", "自分が後攻かどうか。"),
        lambda view: None if view.first is None else view.first != view.player,
    ),
    Word(
        "acting",
        "bool",
        Text("Whether you are asked to use a skill or end.", "自分の行動を選ぶ場面かどうか。"),
        lambda view: view.question == "act",
    ),
    Word(
        "answering",
        "bool",
        Text("Whether you are asked to answer or pass.", "反応を選ぶ場面かどうか。"),
        lambda view: view.question == "answer",
    ),
    # Characters
    Word(
        "char_name",
        "player -> string",
        Text("A character's name.", "キャラの名前。"),
        lambda view, c: view.fighters[c].sheet.name,
    ),
    Word("HP", "player -> int", Text("Present HP.", "現在のHP。"), lambda view, c: view.fighters[c].hp),
    Word("max_HP", "player -> int", Text("Maximum HP.", "最大HP。"), lambda view, c: view.fighters[c].max_hp),
    Word(
        "vitality",
        "player -> int",
        Text("Present vitality.", "現在の体力。"),
        lambda view, c: view.fighters[c].vitality,
    ),
    Word(
        "reflexes",
        "player -> int",
        Text("Reflexes.", "神経反射。"),
        lambda view, c: view.fighters[c].sheet.reflexes,
    ),
    Word(
        "intelligence",
        "player -> int",
        Text("Intelligence.", "知力。"),
        lambda view, c: view.fighters[c].sheet.intelligence,
    ),
    Word(
        "plan_count",
        "player -> int",
        Text("How many plans a character has.", "プランの数。"),
        lambda view, c: view.fighters[c].sheet.plan_count,
    ),
    Word(
        "skills",
        "player -> [skill]",
        Text("The skills in slots that are not lost.", "失われていないスキル。"),
        _skills,
    ),
    Word(
        "has_skill",
        "player -> skill -> bool",
        Text("Whether it is one of those.", "そのスキルを持っているか。"),
        lambda view, c, s: any(slot.skill.name == s and not slot.lost for slot in view.fighters[c].slots),
    ),
    Word(
        "skills_ready",
        "player -> [skill]",
        Text("The skills that are usable, or being used.", "構えている（または使用中の）スキル。"),
        _skills_ready,
    ),
    Word(
        "ready",
        "player -> skill -> bool",
        Text("Whether it is one of those.", "そのスキルを構えているか。"),
        _ready,
    ),
    Word(
        "skills_held",
        "player -> [skill]",
        Text("The skills of active holds.", "維持しているスキル。"),
        _skills_held,
    ),
    Word(
        "holding",
        "player -> skill -> bool",
        Text("Whether it is one of those.", "そのスキルを維持しているか。"),
        lambda view, c, s: s in _skills_held(view, c),
    ),
    Word(
        "times_kept",
        "player -> skill -> int",
        Text("How often the oldest active hold of it was kept.", "その維持を続けた回数。"),
        _times_kept,
    ),
    Word(
        "affordable",
        "player -> skill -> bool",
        Text(
            "Whether the current pattern could pay for it if no panel were used. Held ones stay held.",
            "使用済みパネルが戻れば支払えるか。",
        ),
        _affordable,
    ),
    # Patterns and panels
    Word(
        "patterns",
        "player -> [pattern]",
        Text("All a character's patterns.", "すべてのパターン。"),
        lambda view, c: tuple(
            [places.PatternPlace(c, index) for index in range(len(view.fighters[c].panels))]
        ),
    ),
    Word(
        "current_pattern",
        "player -> pattern",
        Text("The current pattern.", "現在のパターン。"),
        places.current_pattern,
    ),
    Word(
        "pattern_name",
        "pattern -> string",
        Text("A pattern's name.", "パターンの名前。"),
        lambda view, row: view.fighters[row.player].sheet.patterns[row.pattern].name,
    ),
    Word(
        "panels",
        "pattern -> [panel]",
        Text("Its panels, lost ones too.", "そのパネル（失われたものも含む）。"),
        places.panels,
    ),
    Word(
        "kinds",
        "pattern -> [kind]",
        Text(
            "What its panels count as, without the lost ones.", "パネルの現在の種類（失われたものを除く）。"
        ),
        lambda view, row: tuple([panel.kind for panel in row.row(view) if panel.status != "lost"]),
    ),
    Word(
        "free_panels",
        "player -> [panel]",
        Text("The free panels of the current pattern.", "現在のパターンの未使用パネル。"),
        _free_panels,
    ),
    Word(
        "kind",
        "panel -> kind",
        Text("What a panel counts as.", "パネルの現在の種類。"),
        lambda view, p: p.panel(view).kind,
    ),
    Word(
        "printed_kind",
        "panel -> kind",
        Text("Its kind on the sheet.", "パネルの元の種類。"),
        lambda view, p: p.panel(view).printed,
    ),
    Word(
        "is_free",
        "panel -> bool",
        Text("Whether it is not used, held or lost.", "未使用かどうか。"),
        lambda view, p: p.panel(view).status == "free",
    ),
    Word(
        "is_held",
        "panel -> bool",
        Text("Whether it is held.", "維持に使われているか。"),
        lambda view, p: p.panel(view).status == "held",
    ),
    Word(
        "is_lost",
        "panel -> bool",
        Text("Whether it is lost.", "失われているか。"),
        lambda view, p: p.panel(view).status == "lost",
    ),
    Word(
        "is_confused",
        "panel -> bool",
        Text("Whether it has Confuse.", "Confuseが付いているか。"),
        lambda view, p: p.panel(view).confused is not None,
    ),
    # Slots and skills
    Word(
        "skill_slots",
        "player -> [slot]",
        Text("The slots that are not lost.", "失われていないスロット。"),
        lambda view, c: tuple(
            [places.SlotPlace(c, place) for place, slot in enumerate(view.fighters[c].slots) if not slot.lost]
        ),
    ),
    Word(
        "slot_skill",
        "slot -> skill",
        Text("The skill in a slot.", "スロットのスキル。"),
        lambda view, s: s.slot(view).skill.name,
    ),
    Word(
        "is_bound",
        "slot -> bool",
        Text("Whether it has Bind.", "Bindが付いているか。"),
        lambda view, s: s.slot(view).bound,
    ),
    Word(
        "weaken",
        "slot -> int",
        Text("How much Weaken it has.", "Weakenの数。"),
        lambda view, s: s.slot(view).weaken,
    ),
    Word(
        "cost",
        "skill -> [kind]",
        Text("The panels that a skill takes.", "スキルのコスト。"),
        _of_skill(lambda _, skill: tuple(skill.cost)),
    ),
    Word(
        "is_attack",
        "skill -> bool",
        Text("Whether it is an attack skill.", "攻撃スキルかどうか。"),
        _tagged("attack"),
    ),
    Word(
        "is_sword",
        "skill -> bool",
        Text("Whether it is a sword; if not, it is magic.", "剣のスキルかどうか。"),
        _tagged("sword"),
    ),
    Word(
        "is_passive",
        "skill -> bool",
        Text("Whether it is passive.", "受動スキルかどうか。"),
        _tagged("passive"),
    ),
    Word(
        "is_hold",
        "skill -> bool",
        Text("Whether it is a hold skill.", "維持スキルかどうか。"),
        _tagged("hold"),
    ),
    Word("is_heal", "skill -> bool", Text("Whether it heals.", "回復スキルかどうか。"), _tagged("heal")),
    Word(
        "reacts_to",
        "skill -> skill -> bool",
        Text(
            "Whether the first reacts to the second's use or attacks.",
            "1つ目が2つ目の使用や攻撃に反応するか。",
        ),
        _reacts_to,
    ),
    # The past
    Word.constant("opening", "time", Text("Before the match began.", "試合開始時。"), past.OPENING),
    Word(
        "current_turn",
        "time",
        Text("The start of this turn.", "このターンの開始時。"),
        lambda view: view.turn,
    ),
    Word(
        "previous_turn",
        "time",
        Text("The start of the turn before.", "前のターンの開始時。"),
        lambda view: view.turn - 1 or None,
    ),
    Word(
        "start_of",
        "int -> time",
        Text("The start of turn n.", "第nターンの開始時。"),
        lambda view, n: n if 1 <= n <= view.turn else None,
    ),
    Word(
        "invocations",
        "[invocation]",
        Text("The uses so far, oldest first, cancelled ones too.", "これまでのスキル使用（古い順）。"),
        lambda view: past.history(view, Used),
    ),
    Word(
        "current_invocation",
        "invocation",
        Text("The innermost use under way.", "処理中のスキル使用。"),
        _current_invocation,
    ),
    Word(
        "invoker", "invocation -> player", Text("Who used it.", "使用したキャラ。"), lambda _, use: use.player
    ),
    Word(
        "invoked_skill",
        "invocation -> skill",
        Text("Which skill was used.", "使用されたスキル。"),
        lambda _, use: use.skill.name,
    ),
    Word(
        "invocation_turn",
        "invocation -> int",
        Text("In which turn.", "使用されたターン。"),
        lambda _, use: use.turn,
    ),
    Word(
        "times_used",
        "player -> skill -> int",
        Text("How often a character has used it this turn.", "このターンに使った回数。"),
        _times_used,
    ),
    Word(
        "attacks",
        "[attack]",
        Text(
            "The attacks and counterattacks that have landed, even for 0.",
            "これまでの攻撃と反撃（0点も含む）。",
        ),
        lambda view: past.history(view, Hit),
    ),
    Word(
        "current_attack",
        "attack",
        Text("The innermost attack that is open to answers.", "処理中の攻撃。"),
        _current_attack,
    ),
    Word("attacker", "attack -> player", Text("Who made it.", "攻撃したキャラ。"), lambda _, hit: hit.player),
    Word(
        "attack_target",
        "attack -> player",
        Text("Whom it was made on.", "攻撃されたキャラ。"),
        lambda _, hit: hit.target,
    ),
    Word(
        "attack_skill",
        "attack -> skill",
        Text("With which skill.", "攻撃のスキル。"),
        lambda _, hit: hit.skill.name,
    ),
    Word("attack_turn", "attack -> int", Text("In which turn.", "攻撃のターン。"), lambda _, hit: hit.turn),
    Word(
        "is_counter",
        "attack -> bool",
        Text("Whether it is a counterattack.", "反撃かどうか。"),
        lambda _, hit: hit.counter,
    ),
    Word(
        "damage_left",
        "attack -> int",
        Text(
            "The damage not yet stopped; for a past attack, what it dealt.",
            "残っているダメージ（過去の攻撃なら与えたダメージ）。",
        ),
        lambda _, hit: hit.damage,
    ),
    Word(
        "rolls",
        "[roll]",
        Text("The dice so far, oldest first.", "これまでのサイコロ（古い順）。"),
        lambda view: past.history(view, Rolled),
    ),
    Word("roller", "roll -> player", Text("Who rolled it.", "振ったキャラ。"), lambda _, roll: roll.player),
    Word("roll_value", "roll -> int", Text("What it showed.", "出目。"), lambda _, roll: roll.value),
    Word("roll_turn", "roll -> int", Text("In which turn.", "振ったターン。"), lambda _, roll: roll.turn),
    Word(
        "roll_purpose",
        "roll -> string",
        Text("What for: initiative, recovery or confuse.", "判定の種類。"),
        lambda _, roll: roll.purpose,
    ),
    # Actions
    Word(
        "action_text",
        "action -> string",
        Text("An action's text, such as `use 3`.", "行動の文字列。"),
        lambda _, action: str(action),
    ),
    Word(
        "action_skill",
        "action -> skill",
        Text("The skill that an action uses, if any.", "行動が使うスキル。"),
        skill_used,
    ),
    Word(
        "action_slot",
        "action -> slot",
        Text("The slot that it uses or aims at, if any.", "行動が指すスロット。"),
        places.action_slot,
    ),
    Word(
        "action_panel",
        "action -> panel",
        Text("The panel that it pays or aims at, if any.", "行動が指すパネル。"),
        places.action_panel,
    ),
    Word(
        "action_pattern",
        "action -> pattern",
        Text("The pattern that it picks, if any.", "行動が選ぶパターン。"),
        places.action_pattern,
    ),
)
