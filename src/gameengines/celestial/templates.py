"""Plans built from menus, as data that any front end can draw.

A filled template is a tree: ``{"template": "hold", "holes": ["霧の防壁"]}``. A hole takes either another
such tree or a plain value, as `menu` lists for its type.
"""

from __future__ import annotations

import re
from typing import Any

import attrs

from gameengines.celestial.match.panels import KINDS
from gameengines.celestial.rules import STANDARD, Rules
from gameengines.celestial.sheets.character import Character
from gameengines.celestial.wording import title
from gameengines.core.display import shorten
from gameengines.core.errors import FormatError
from gameengines.core.text import Text

__all__ = ["Filled", "fill", "menu"]

_MAX_DEPTH = 7  # two levels of nesting each stay within the language's limit
_MAX_INTEGER = 9999
_HOLE = r"\{(\w+)\}"


@attrs.frozen
class Filled:
    """A filled template: plan `text` that always compiles, and the `sentence` that it means."""

    text: str
    sentence: str


@attrs.frozen
class _Template:
    """The holes are named by type in `code`. The label numbers them from 0, in its language's own order."""

    id: str
    code: str
    label: Text
    name: Text | None = None  # in a menu, where the label with its holes left blank would read badly

    @property
    def holes(self) -> list[str]:
        return re.findall(_HOLE, self.code)


_TEMPLATES = {
    "command": (
        _Template(
            "if",
            "if {condition} then {command}",
            Text("if {0}, {1}", "{0}ならば{1}"),
            Text("if …, then …", "〜ならば〜する"),
        ),
        _Template(
            "if_else",
            "if {condition} then ({command}) else {command}",
            Text("if {0}, {1}; otherwise {2}", "{0}ならば{1}。そうでなければ{2}"),
        ),
        _Template("use", "use {skill}", Text("use {0} first", "{0}を優先して使う")),
        _Template("forbid", "forbid {skill}", Text("do not use {0}", "{0}を使わない")),
        _Template("hold", "hold {hold_skill}", Text("keep holding {0}", "{0}を維持する")),
        _Template("release", "release {hold_skill}", Text("release {0}", "{0}を解除する")),
        _Template("answer", "answer {passive_skill}", Text("answer with {0} first", "{0}で優先して反応する")),
        _Template(
            "stack", "stack {passive_skill}", Text("answer with {0} as often as possible", "{0}を重ねて使う")
        ),
        _Template(
            "save_for", "save_for {skill}", Text("leave the panels for {0}", "{0}のためにパネルを残す")
        ),
        _Template(
            "pattern", "pattern {pattern}", Text("change to pattern {0}", "スキルパターンを{0}に変更する")
        ),
        _Template(
            "aim",
            "aim {skill} (\\p -> kind p == {kind})",
            Text("aim {0} at a {1} panel", "{0}で{1}のパネルを狙う"),
        ),
        _Template(
            "aim_slot",
            "aim_slot {skill} (\\s -> slot_skill s == {any_skill})",
            Text("aim {0} at {1}", "{0}で{1}のスロットを狙う"),
        ),
        _Template("wait", "wait", Text("do nothing", "何もしない")),
    ),
    "condition": (
        _Template("at_least", "{number} >= {number}", Text("{0} is at least {1}", "{0}が{1}以上")),
        _Template("at_most", "{number} <= {number}", Text("{0} is at most {1}", "{0}が{1}以下")),
        _Template("equals", "{number} == {number}", Text("{0} is {1}", "{0}が{1}")),
        _Template(
            "pattern_has",
            "{kind} in kinds (current_pattern {who})",
            Text("{1} current pattern has a {0} panel", "{1}の現在のスキルパターンに{0}のパネルがある状態"),
        ),
        _Template("ready", "ready {who} {any_skill}", Text("{0} {1} is ready", "{0}が{1}を構えている状態")),
        _Template("holding", "holding {who} {any_skill}", Text("{0} {1} is held", "{0}が{1}を維持中")),
        _Template(
            "has_skill",
            "has_skill {who} {any_skill}",
            Text("{0} skills include {1}", "{0}が{1}を持っている状態"),
        ),
        _Template("first", "first", Text("I move first", "自分が先攻")),
        _Template("second", "second", Text("I move second", "自分が後攻")),
        _Template("final_turn", "final_turn", Text("it is the final turn", "最終ターン")),
        _Template("and", "({condition}) and ({condition})", Text("({0} and {1})", "（{0}、かつ{1}）")),
        _Template("or", "({condition}) or ({condition})", Text("({0} or {1})", "（{0}、または{1}）")),
        _Template("not", "not ({condition})", Text("it is not so that {0}", "「{0}」でない状態")),
    ),
    "number": (
        _Template("integer", "{integer}", Text("{0}"), Text("a number", "数値")),
        _Template("hp", "HP {who}", Text("{0} HP", "{0}のHP")),
        _Template("vitality", "vitality {who}", Text("{0} vitality", "{0}の体力")),
        _Template(
            "free_panels",
            "length (free_panels {who})",
            Text("the number of {0} free panels", "{0}の未使用パネルの数"),
        ),
        _Template("turn", "turn_count", Text("the turn", "ターン数")),
    ),
}


def _values(character: Character | None, rules: Rules) -> dict[str, dict[str, Text]]:
    """For each type of hole that takes a plain value, the values and their labels."""
    own = character.skills if character else rules.skills
    names = [pattern.name for pattern in character.patterns] if character else "ABCDEFGH"
    return {
        "who": {"self": Text("my", "自分"), "opp": Text("the opponent's", "相手")},
        "kind": {kind: Text(kind) for kind in KINDS},
        "pattern": {name: Text(name) for name in names},
        "any_skill": {skill.name: title(skill) for skill in rules.skills},
        "skill": {skill.name: title(skill) for skill in own},
        "hold_skill": {skill.name: title(skill) for skill in own if "hold" in skill.tags},
        "passive_skill": {skill.name: title(skill) for skill in own if "passive" in skill.tags},
    }


def menu(lang: str = "en", character: Character | None = None, *, rules: Rules = STANDARD) -> dict[str, Any]:
    """All that may fill each type of hole, as plain JSON. A plan is a hole of the type ``menu["root"]``.

    ``menu["types"][name]`` has ``"templates"``, ``"values"``, or an integer's ``"min"`` and ``"max"``. A
    template has an ``"id"``, a ``"label"``, the types of its ``"holes"``, and the ``"parts"`` to draw:
    strings and indexes of holes. With a `character`, only its own skills and patterns appear.
    """
    values = _values(character, rules)
    types: dict[str, Any] = {"integer": {"min": 0, "max": _MAX_INTEGER}}
    for name, options in values.items():
        types[name] = {"values": [{"value": value, "label": label[lang]} for value, label in options.items()]}
    for name, templates in _TEMPLATES.items():
        fillable = [
            template for template in templates if all(values.get(hole, True) for hole in template.holes)
        ]
        types[name] = {"templates": [_entry(template, lang) for template in fillable]}
    return {"root": "command", "types": types}


def _entry(template: _Template, lang: str) -> dict[str, Any]:
    text = template.label[lang]
    parts = [int(part) if index % 2 else part for index, part in enumerate(re.split(_HOLE, text)) if part]
    label = template.name[lang] if template.name else re.sub(_HOLE, Text("…", "〜")[lang], text)
    return {"id": template.id, "label": label, "holes": template.holes, "parts": parts}


def fill(
    tree: object, lang: str = "en", character: Character | None = None, *, rules: Rules = STANDARD
) -> Filled:
    """Check a filled tree from a browser, and give its plan. A fault is a `FormatError`.

    The text is meant to be appended as a character's last plan, after a ``====`` line.
    """
    code, sentence = _fill(tree, "command", _values(character, rules), 1)
    return Filled(f"{code};", Text(f"{sentence.en[0].upper()}{sentence.en[1:]}.", f"{sentence.ja}。")[lang])


def _fill(tree: object, hole: str, values: dict[str, dict[str, Text]], depth: int) -> tuple[str, Text]:
    if tree is None:
        raise _fault(Text("A choice has not been made yet.", "まだ選ばれていない項目があります。"))
    if hole in ("integer", "number") and type(tree) is int and 0 <= tree <= _MAX_INTEGER:
        return str(tree), Text(str(tree))
    if isinstance(tree, str) and tree in values.get(hole, ()):
        return f'"{tree}"' if hole == "pattern" else tree, values[hole][tree]
    given = tree if isinstance(tree, dict) else {}
    template = next((each for each in _TEMPLATES.get(hole, ()) if each.id == given.get("template")), None)
    if template is None:
        what = given.get("template", tree)
        shown = shorten(what) if isinstance(what, str) else type(what).__name__
        text = Text(
            "'{shown}' cannot fill a hole of the type {hole}.", "「{shown}」は{hole}の欄には入れられません。"
        )
        raise _fault(text.format(shown=shown, hole=hole))
    if depth > _MAX_DEPTH:
        raise _fault(Text("The plan is nested too deeply.", "プランの入れ子が深すぎます。"))
    fillers = given.get("holes", [])
    if not isinstance(fillers, list) or len(fillers) != len(template.holes):
        text = Text("The template '{id}' has {count} holes to fill.", "定型「{id}」の欄は{count}個です。")
        raise _fault(text.format(id=template.id, count=len(template.holes)))
    parts = [
        _fill(filler, kind, values, depth + 1) for filler, kind in zip(fillers, template.holes, strict=True)
    ]
    codes, sentences = iter(code for code, _ in parts), [sentence for _, sentence in parts]
    sentence = Text(
        *(template.label[lang].format(*(each[lang] for each in sentences)) for lang in ("en", "ja"))
    )
    return re.sub(_HOLE, lambda _: next(codes), template.code), sentence


def _fault(text: Text) -> FormatError:
    return FormatError("bad_template", text)
