"""Celestial Gaze's words, put together for some rules and maybe for one character."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import attrs

from gameengines.celestial.match.question import hold_in_question, source_in_question
from gameengines.celestial.plans import advice, fighters, past, places, skills
from gameengines.celestial.plans.commands import COMMANDS
from gameengines.celestial.rules.options import (
    Rules,
    follows_rulebook,
    is_retired,
    skills_by_name,
    still_meant,
)
from gameengines.celestial.rules.panels import ENGLISH_KINDS, KINDS, Pattern
from gameengines.celestial.rules.specials import PanelKind
from gameengines.celestial.state import View
from gameengines.data.caches import cached
from gameengines.plan import Plan, Word
from gameengines.plan.dialect import Dialect, Flaw, Open
from gameengines.plan.entry import Entry, as_entry
from gameengines.plan.plan import compile_in
from gameengines.plan.vocabulary import Constant
from gameengines.text.phrases import Text

WORDS = (
    *COMMANDS,
    *fighters.WORDS,
    *skills.WORDS,
    *map(places.KIND_WORDS.__getitem__, KINDS),
    *places.AILMENT_WORDS,
    *places.WORDS,
    *past.WORDS,
)
_DEFAULTS = {
    "pattern": Text("stay in the current pattern", "現在のパターンのまま"),
    "act": Text(
        "the topmost usable skill that is not passive, or else end",
        "上から順に、受動以外の使えるスキルを使う",
    ),
    "answer": Text(
        "the topmost passive that has not answered, or else pass", "上から順に、受動スキルで1回ずつ反応する"
    ),
    "hold": Text("release", "維持を解除する"),
    "pay": Text("the leftmost of the least poisoned panels", "Poisonの最も少ない、いちばん左のパネル"),
}
_NO_PATTERN = {  # by whether the sheet has it
    False: Text("the sheet has no such pattern", "シートにそのパターンがない"),
    True: Text("that pattern is lost", "そのパターンは失われている"),
}
_AT_RANDOM = Text("a target at random", "対象をランダムに選ぶ")
_BOUND = Text("its plan has Bind, and gives no commands", "このプランはBindが付いているため働かない")
_LOST = Text("its plan is lost, and gives no commands", "このプランは失われているため働かない")
_MAX_WORD_BYTES = 8_000_000
_BYTES_PER_WORD = 2000
_TYPE_NAMES = {
    "skill": Text("a skill", "スキル"),
    "kind": Text("a kind of panel", "パネルの種類"),
    "panel": Text("a panel", "パネル"),
    "pattern": Text("a pattern", "パターン"),
    "slot": Text("a slot", "スロット"),
    "attack": Text("an attack", "攻撃"),
    "invocation": Text("a use of a skill", "スキル使用"),
    "roll": Text("a roll", "サイコロ"),
    "special": Text("a special panel", "特殊パネル"),
    "ability": Text("an ability", "特殊能力"),
    "ailment": Text("an ailment", "状態異常"),
}
_SYNONYMS = {
    "use": "cast attack play activate 使う 使用 発動",
    "answer": "react respond counter block defend 反応",
    "forbid": "ban no never avoid disable dont skip 禁止 使わない",
    "hold": "keep maintain sustain 維持",
    "release": "drop cancel unhold 解除",
    "save_for": "save reserve 温存 構えておく",
    "wait": "pass skip nothing 待機 パス 何もしない",
    "pattern": "switch change パターン スキルパターン",
    "aim": "target 狙う",
    "HP": "health life points hitpoints score ライフ 残りhp",
    "max_HP": "最大hp",
    "HP_lost": "hp減少量",
    "assigned_damage": "割り振られたダメージ",
    "activation_panels": "発動パネル",
    "hold_panels": "維持パネル",
    "in_use": "使用中",
    "skill_damage": "ダメージ",
    "level": "レベル",
    "has_attribute": "属性",
    "vitality": "体力",
    "reflexes": "神経反射",
    "intelligence": "知力 知性",
    "has_ability": "特殊能力",
    "is_special": "特殊パネル",
    "first": "先攻 先手",
    "second": "後攻 後手",
    "final_turn": "最終ターン",
    "sudden_death": "サドンデス",
    "previous_turn": "前のターン",
    "has_skill": "has have owns knows 所持",
    "ready": "can_use usable 構え",
    "holding": "held is_holding 維持中",
    "skills": "スキル",
    "地": "土 ground",
    "風": "air",
}


def compile_for(
    text: str,
    rules: Rules,
    patterns: tuple[Pattern, ...] | tuple[str, ...] | None,
    skills: tuple[str, ...] | None = None,
    abilities: tuple[str, ...] = (),
    *,
    lines: Sequence[int] | None = None,
) -> Plan:
    """Compile for a character, as far as it is known. `lines` number the text's lines within their file."""
    return compile_in(
        text, functools.partial(CelestialDialect, rules, patterns, skills, abilities), lines or ()
    )


@cached(_MAX_WORD_BYTES, lambda words: _BYTES_PER_WORD * len(words))
def _words_for_skills(rules: Rules) -> list[Entry]:
    """Make a word of each skill's Japanese name, English name and reading. Names may be abbreviated."""
    named = skills_by_name(rules)
    readings = {alias: skill for skill in named.values() for alias in skill.aliases if alias.isidentifier()}
    return [
        as_entry(
            Word.constant(
                name, "skill", Text(skill.text(), skill.text("ja")), skill.name, abbreviable=name in named
            )
        )
        for name, skill in {**readings, **named}.items()
    ]


def _words_for_specials(rules: Rules) -> list[Entry]:
    """Make a word of each name of a special panel or an ability. It is told from a skill's by its type."""
    words = []
    for each in (*rules.panel_kinds, *rules.abilities):
        says = Text(each.text(), each.text("ja"))
        if isinstance(each, PanelKind):
            type, meaning = (
                "special",
                Text("A special {base}: {says}.", "{base}の特殊パネル。{says}。").format(
                    base=each.base, says=says
                ),
            )
        else:
            type, meaning = "ability", Text("An ability: {says}.", "特殊能力。{says}。").format(says=says)
        words += [
            Entry(name, type, meaning, Constant(each.name))
            for name in dict.fromkeys((each.name, each.english))
        ]
    return words


class CelestialDialect(Dialect):
    title, view_type, item_type = "Tournamented Celestial Gaze", View, "skill"
    type_names, synonyms = _TYPE_NAMES, _SYNONYMS
    random_questions = ("aim", "aim_slot", "aim_plan")

    def __init__(
        self,
        rules: Rules,
        patterns: tuple[Pattern, ...] | tuple[str, ...] | None = None,
        skills: tuple[str, ...] | None = None,
        abilities: tuple[str, ...] = (),
    ) -> None:
        self.rules, self.skills = rules, skills
        self.patterns = [each for each in patterns or () if isinstance(each, Pattern)]
        self.traits = advice.traits_on(rules, self.patterns, abilities)
        names = self.pattern_names = (
            None if patterns is None else tuple(str(getattr(each, "name", each)) for each in patterns)
        )
        own = [attrs.evolve(word, choices=names) if word.name == "pattern" else word for word in WORDS]
        english = [places.KIND_WORDS[name] for name in ENGLISH_KINDS.values()]
        specials = _words_for_specials(rules)
        # An invented skill keeps its name even if a word has it too. The word is then known by its type.
        hidden = [word for word in own if word.name in skills_by_name(rules)]
        own = [word for word in own if word.name not in skills_by_name(rules)]
        super().__init__([*_words_for_skills(rules), *own], past.rewind, [*english, *specials, *hidden])

    def starting(self, start: str) -> list[Entry]:
        words = super().starting(start)
        meant = still_meant([skills_by_name(self.rules)[word.name] for word in words])
        return [word for word in words if skills_by_name(self.rules)[word.name] in meant]

    def draws_at_random(self, view: View) -> bool:
        return follows_rulebook(view.rules)

    def silenced(self, view: View) -> Mapping[int, Text]:
        found = {}
        for at, plan in enumerate(view.board.fighters[view.player or 0].plans):
            if plan.lost or (plan.ailments and plan.bound):
                found[at] = _LOST if plan.lost else _BOUND
        return found

    def rewinding(self, view: View, time: int) -> int:
        return past.rewinding(view, time)

    def question(self, view: View) -> str | None:
        return view.board.question

    def subject(self, view: View) -> object:
        board = view.board
        subject = hold_in_question(board) if board.question == "hold" else source_in_question(board)
        return subject and subject.skill.name

    def flaw(self, word: str, arguments: Sequence[Any]) -> Flaw | None:
        if (
            (named := self.by_name.get(word))
            and named.type == "skill"
            and isinstance(named.compute, Constant)
        ):
            skill = self.rules.skill(str(named.compute()))
            return (
                Flaw("retired_skill", advice.named(advice.RETIRED, skill))
                if is_retired(self.rules, skill)
                else None
            )
        if word == "pattern":
            return Flaw("never_acts", advice.ONE_PATTERN) if len(self.pattern_names or ()) == 1 else None
        if word in advice.ON_OWN_SKILL:
            is_own, name = True, arguments[0]
        elif word in ("ready", "holding"):
            is_own, name = arguments[0] is Open.SELF, arguments[1]
        else:
            return None
        if (subject := skills_by_name(self.rules).get(name)) is None:
            return None
        flaw = advice.skill_flaw(word, subject, self.traits)
        return flaw or advice.sheet_flaw(self.rules, subject, self.skills, self.patterns) if is_own else flaw

    def overrules(self, word: str, argument: Any) -> Iterable[tuple[str, Any]]:
        if word == "pattern":
            return [("pattern", Open.ANY)]
        if word == "wait":
            return [
                (other, Open.ANY)
                for other in (
                    "use",
                    "answer",
                    "stack",
                    "stack_up_to",
                    "forbid",
                    "save_for",
                    "save_for_times",
                    "wait",
                )
            ]
        skill = skills_by_name(self.rules).get(argument)
        tags = skill.tags if skill else ()
        may_answer = "passive" in tags or bool(
            skill and any(each.lends_trigger(skill) for each in self.traits)
        )
        losers = {
            "hold": ["hold", "release"],
            "release": ["hold", "release"],
            "forbid": ["forbid", "use", "answer", "stack", "stack_up_to"],
            "use": ["use", *["forbid"] * (not may_answer)],
            "stack": [
                "stack",
                "answer",
                "stack_up_to",
                *["forbid"] * ("passive" in tags and "hold" not in tags),
            ],
        }
        return [(other, argument) for other in losers.get(word, [word])]

    def obstacle(self, view: View, word: str, argument: Any) -> Text | None:
        if word == "pattern":
            return _NO_PATTERN[
                any(each.name == argument for each in view.fighters[view.player or 0].sheet.patterns)
            ]
        skill = skills_by_name(view.rules).get(argument) if word in advice.ON_OWN_SKILL else None
        return advice.obstacle(view, word, skill) if skill else None

    def default(self, view: View) -> Text:
        if view.question in self.random_questions and self.draws_at_random(view):
            return _AT_RANDOM
        return _DEFAULTS.get(str(view.question)) or super().default(view)
