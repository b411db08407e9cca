"""Celestial Gaze's words, put together for some rules and maybe for one character."""

from __future__ import annotations

import functools
import weakref
from collections.abc import Iterable, Sequence
from typing import Any

import attrs

from gameengines.celestial.match.panels import KINDS, Pattern
from gameengines.celestial.match.question import hold_in_question, source_in_question
from gameengines.celestial.rules import Rules, skills_by_name
from gameengines.celestial.state import View, board_of
from gameengines.celestial.vocabulary import advice, fighters, past, places
from gameengines.celestial.vocabulary.commands import COMMANDS
from gameengines.core.text import Text
from gameengines.plan import Plan, Word
from gameengines.plan.dialect import Dialect, Flaw, Open
from gameengines.plan.entry import Entry, as_entry
from gameengines.plan.plan import compile_in

WORDS = (*COMMANDS, *fighters.WORDS, *map(places.KIND_WORDS.__getitem__, KINDS), *places.WORDS, *past.WORDS)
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
    "pay": Text("the leftmost panel", "いちばん左のパネル"),
    "aim": Text("the leftmost panel", "いちばん左のパネル"),
    "aim_slot": Text("the topmost slot", "いちばん上のスロット"),
}
_skill_words: weakref.WeakKeyDictionary[Rules, list[Entry]] = weakref.WeakKeyDictionary()
_TYPE_NAMES = {
    "skill": Text("a skill", "スキル"),
    "kind": Text("a kind of panel", "パネルの種類"),
    "panel": Text("a panel", "パネル"),
    "pattern": Text("a pattern", "パターン"),
    "slot": Text("a slot", "スロット"),
    "attack": Text("an attack", "攻撃"),
    "invocation": Text("a use of a skill", "スキル使用"),
    "roll": Text("a roll", "サイコロ"),
}
_SYNONYMS = {
    "use": "cast attack play activate do prefer 使う 使用 発動",
    "answer": "react respond counter block defend 反応",
    "forbid": "ban no never avoid disable dont skip 禁止 使わない",
    "hold": "keep maintain sustain 維持",
    "release": "drop cancel unhold 解除",
    "save_for": "save reserve 温存",
    "wait": "pass skip nothing 待機 パス 何もしない",
    "pattern": "switch change パターン スキルパターン",
    "current_pattern": "pattern",
    "aim": "target 狙う",
    "HP": "health life points hitpoints score ライフ 残りhp",
    "max_HP": "最大hp",
    "vitality": "体力",
    "reflexes": "神経反射",
    "intelligence": "知力 知性",
    "first": "先攻 先手",
    "second": "後攻 後手",
    "final_turn": "last_turn 最終ターン",
    "sudden_death": "サドンデス",
    "previous_turn": "last_turn 前のターン",
    "has_skill": "has have owns knows 所持",
    "ready": "can_use usable 構え",
    "holding": "held hold is_holding 維持中",
    "skills": "スキル",
    "地": "土 ground",
    "風": "air",
}
_OPPOSITES = {"use": "forbid {}", "answer": "forbid {}", "hold": "release {}", "release": "hold {}"}
_PHRASES = {
    r"(?i:\bstop using\b)": "forbid",
    r"(?i:^always) (use|hold)": r"\1",
    r"\b(?:current_)?pattern(?: self)? ?([=!]=)": r"pattern_name (current_pattern self) \1",
    r"^(?:スキル)?パターン ?([A-Za-z])\b": r'pattern "\1"',
    r"(?i:\b(?:change|switch|use) (?:to )?pattern (?:to )?)(\w+)": r'pattern "\1"',
    r"(?:スキル)?パターンを?(\w+?)に(?:変更する|変える|する)": r'pattern "\1"',
    r"(\w+?) ?[をは](?:使わない|使用しない)": r"forbid \1",
    r"(\w+?) ?を(?:常に|優先して)?(?:使う|使用する)": r"use \1",
    r"(\w+?) ?[をは](?:(?:常に)?維持する|解除しない)": r"hold \1",
    r"(\w+?) ?(?:を解除する|[をは]維持しない)": r"release \1",
}


def compile_for(
    text: str,
    rules: Rules,
    patterns: tuple[Pattern, ...] | tuple[str, ...] | None,
    skills: tuple[str, ...] | None = None,
    *,
    lines: Sequence[int] | None = None,
) -> Plan:
    """Compile for a character, as far as it is known. `lines` number the text's lines within their file."""
    return compile_in(text, functools.partial(CelestialDialect, rules, patterns, skills), lines or ())


class CelestialDialect(Dialect):
    title, view_type, item_type = "Tournamented Celestial Gaze", View, "skill"
    type_names, synonyms, phrases = _TYPE_NAMES, _SYNONYMS, _PHRASES
    opposites = _OPPOSITES

    def __init__(
        self,
        rules: Rules,
        patterns: tuple[Pattern, ...] | tuple[str, ...] | None = None,
        skills: tuple[str, ...] | None = None,
    ) -> None:
        self.rules, self.skills = rules, skills
        self.patterns = [each for each in patterns or () if isinstance(each, Pattern)]
        names = None if patterns is None else tuple(str(getattr(each, "name", each)) for each in patterns)
        own = [attrs.evolve(word, choices=names) if word.name == "pattern" else word for word in WORDS]
        english = [places.KIND_WORDS[name] for name in places.ENGLISH_KINDS.values()]
        if rules not in _skill_words:
            _skill_words[rules] = [
                as_entry(
                    Word.constant(
                        name, "skill", Text(each.text(), each.text("ja")), each.name, abbreviable=True
                    )
                )
                for name, each in skills_by_name(rules).items()
            ]
        super().__init__([*_skill_words[rules], *own], past.rewind, english)

    def rewinding(self, view: View, time: int) -> int:
        return past.rewinding(view, time)

    def question(self, view: View) -> str | None:
        return board_of(view).question

    def subject(self, view: View) -> object:
        board = board_of(view)
        subject = hold_in_question(board) if board.question == "hold" else source_in_question(board)
        return subject and subject.skill.name

    def flaw(self, word: str, arguments: Sequence[Any]) -> Flaw | None:
        if word == "pattern":
            return (
                Flaw("never_acts", advice.ONE_PATTERN) if len(self.by_name[word].choices or ()) == 1 else None
            )
        if word in advice.ON_OWN_SKILL:
            is_own, name = True, arguments[0]
        elif word in ("ready", "holding"):
            is_own, name = arguments[0] is Open.SELF, arguments[1]
        else:
            return None
        if (skill := skills_by_name(self.rules).get(name)) is None:
            return None
        flaw = advice.skill_flaw(word, skill)
        return flaw or advice.sheet_flaw(skill, self.skills, self.patterns) if is_own else flaw

    def overrules(self, word: str, argument: Any) -> Iterable[tuple[str, Any]]:
        if word == "pattern":
            return [("pattern", Open.ANY)]
        if word == "wait":
            return [(other, Open.ANY) for other in ("use", "answer", "stack", "forbid", "save_for", "wait")]
        skill = skills_by_name(self.rules).get(argument)
        tags = skill.tags if skill else ()
        losers = {
            "hold": ["hold", "release"],
            "release": ["hold", "release"],
            "forbid": ["forbid", "use", "answer", "stack"],
            "use": ["use", *["forbid"] * ("passive" not in tags)],
            "stack": ["stack", "answer", *["forbid"] * ("passive" in tags and "hold" not in tags)],
        }
        return [(other, argument) for other in losers.get(word, [word])]

    def obstacle(self, view: View, word: str, argument: Any) -> Text | None:
        if word == "pattern":
            return Text("the sheet has no such pattern", "シートにそのパターンがない")
        skill = skills_by_name(view.rules).get(argument) if word in advice.ON_OWN_SKILL else None
        return advice.obstacle(view, word, skill) if skill else None

    def default(self, view: View) -> Text:
        return _DEFAULTS.get(str(view.question)) or super().default(view)
