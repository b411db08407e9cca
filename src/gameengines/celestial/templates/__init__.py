"""Plans built from menus, as data that any front end can draw.

A filled template is a tree: ``{"template": "hold", "holes": ["霧の防壁"]}``. A hole takes either another
such tree or a plain value, as `menu` lists for its type.
"""

from __future__ import annotations

import re
from typing import Any, NamedTuple

import attrs

from gameengines.celestial.rules.options import STANDARD, Rules
from gameengines.celestial.sheets.character import Character, compile_plan
from gameengines.celestial.templates.forms import HOLE, MAX_INTEGER, TEMPLATES, Template, Value, values_for
from gameengines.data.validation import check_type
from gameengines.plan.dialect import chosen
from gameengines.plan.language import syntax
from gameengines.plan.language.outline import Outline
from gameengines.plan.language.shapes import fillers
from gameengines.plan.plan import program_of
from gameengines.text.display import shorten
from gameengines.text.errors import FormatError
from gameengines.text.phrases import Text

__all__ = ["Filled", "fill", "menu", "reopen"]

MAX_DEPTH = 7  # two levels of nesting each stay within the language's limit
_COMPOUND = ("if", "if_else", "and", "or")
_BRACKETS = Text("({0})", "（{0}）")

_Values = dict[str, dict[str, Value]]


@attrs.frozen
class Filled:
    """A plan that the menus can make.

    Attributes:
        text: The plan, which always compiles.
        sentence: What it means.
        tree: The filled template, as plain JSON.
    """

    text: str
    sentence: str
    tree: Any = attrs.field(default=None, eq=False)


def menu(lang: str = "en", character: Character | None = None, *, rules: Rules = STANDARD) -> dict[str, Any]:
    """All that may fill each type of hole, as plain JSON. A plan is a hole of the type ``menu["root"]``.

    ``menu["types"][name]`` has ``"templates"``, ``"values"``, or an integer's ``"min"`` and ``"max"``. A
    template has an ``"id"``, a ``"label"``, the types of its ``"holes"``, and the ``"parts"`` to draw:
    strings, and indexes of holes from 0. Only what can act is offered.

    Args:
        lang: ``"en"`` or ``"ja"``.
        character: If given, only its own patterns appear, and those of its skills that it can pay for.
        rules: Where the skills are looked up.

    Example:
        >>> from gameengines.celestial import templates
        >>> templates.menu()["types"]["command"]["templates"][3]
        {'id': 'forbid', 'label': 'do not use …', 'holes': ['skill'], 'parts': ['do not use ', 0]}
    """
    types: dict[str, Any] = {"integer": {"min": 0, "max": MAX_INTEGER}}
    for name, values in _values(character, rules).items():
        offered = [
            {"value": value, "label": each.label[lang]} for value, each in values.items() if each.offered
        ]
        types[name] = {"values": offered}
    empty = {name for name, type in types.items() if type.get("values") == []}
    for name, templates in TEMPLATES.items():
        fillable = [each for each in templates if each.offered and empty.isdisjoint(each.holes)]
        types[name] = {"templates": [_entry(template, lang) for template in fillable]}
    return {"root": "command", "types": types}


def _values(character: Character | None, rules: Rules) -> _Values:
    check_type("rules", rules, Rules)
    if character is not None:
        check_type("character", character, Character)
    return values_for(character, rules)


def _entry(template: Template, lang: str) -> dict[str, object]:
    text = template.label[lang]
    parts = [int(part) if index % 2 else part for index, part in enumerate(re.split(HOLE, text)) if part]
    label = template.name[lang] if template.name else re.sub(HOLE, Text("…", "〜")[lang], text)
    return {"id": template.id, "label": label, "holes": template.holes, "parts": parts}


def fill(
    tree: object, lang: str = "en", character: Character | None = None, *, rules: Rules = STANDARD
) -> Filled:
    """Check a filled tree from a browser, and give its plan.

    The text is meant to be appended as a character's last plan, after a ``====`` line. The other arguments
    are those of `menu`. A stored tree may hold a choice that `menu` does not offer, since it cannot act: its
    plan then draws a warning.

    Raises:
        FormatError: If the tree is unfinished or wrong. The message is fit to show to the player.

    Example:
        >>> from gameengines.celestial import templates
        >>> filled = templates.fill({"template": "hold", "holes": ["霧の防壁"]}, "ja")
        >>> filled.text, filled.sentence
        ('hold 霧の防壁;', '霧の防壁を維持する。')
    """
    return _filled(tree, lang, _values(character, rules))


def reopen(
    text: str, lang: str = "en", character: Character | None = None, *, rules: Rules = STANDARD
) -> tuple[Filled | None, ...]:
    """Turn plans back into trees and sentences: one for each plan, or None where no menus could make it.

    Spacing, comments and the spelling of skills do not matter. The other arguments are those of `menu`.

    Raises:
        PlanError: If the text does not compile.

    Example:
        >>> from gameengines.celestial import templates
        >>> first, second = templates.reopen("forbid solace;\\n====\\nstop;")
        >>> first.tree, first.sentence, second
        ({'template': 'forbid', 'holes': ['安らぎ']}, 'Do not use 安らぎ (solace).', None)
    """
    outline = program_of(compile_plan(text, rules=rules, character=character)).outline
    values = _values(character, rules)
    trees = [
        _tree(outline, plan.statements[0], "command", values, 1) if len(plan.statements) == 1 else None
        for plan in outline.plans
    ]
    return tuple([tree and _filled(tree, lang, values) for tree in trees])


# From a tree to text


class _Part(NamedTuple):
    """A filled hole. `denial` is its sentence in the negative, if the language can say that simply."""

    code: str
    sentence: Text
    denial: Text | None = None
    is_compound: bool = False

    @property
    def bracketed(self) -> Text:
        return _worded(_BRACKETS, [self.sentence])


def _filled(tree: object, lang: str, values: _Values) -> Filled:
    code, (en, ja) = (part := _fill(tree, "command", values, 1)).code, attrs.astuple(part.sentence)
    return Filled(f"{code};", Text(f"{en[0].upper()}{en[1:]}.", f"{ja}。")[lang], tree)


def _fill(tree: object, hole: str, values: _Values, depth: int) -> _Part:
    if tree is None:
        raise _fault(Text("One of the menus is still empty.", "まだ選ばれていない項目があります。"))
    if hole == "integer" or (hole == "number" and not isinstance(tree, dict)):
        if type(tree) is not int or not 0 <= tree <= MAX_INTEGER:
            text = Text("Enter a whole number from 0 to {most}.", "0から{most}までの整数を入力してください。")
            raise _fault(text.format(most=MAX_INTEGER))
        return _Part(str(tree), Text(str(tree)))
    if isinstance(tree, str) and tree in values.get(hole, ()):
        return _Part(f'"{tree}"' if hole == "pattern" else tree, values[hole][tree].label)
    given = tree if isinstance(tree, dict) else {}
    template = next((each for each in TEMPLATES.get(hole, ()) if each.id == given.get("template")), None)
    if template is None:
        what = given.get("template", tree)
        text = Text("'{what}' is not among the choices here.", "「{what}」はここでは選べません。")
        raise _fault(text.format(what=shorten(what) if isinstance(what, str) else "?"))
    if depth > MAX_DEPTH:
        raise _fault(Text("The plan is nested too deeply.", "プランの入れ子が深すぎます。"))
    holes = given.get("holes", [])
    if not isinstance(holes, list) or len(holes) != len(template.holes):
        text = Text("The template '{id}' has {count} holes to fill.", "定型「{id}」の欄は{count}個です。")
        raise _fault(text.format(id=template.id, count=len(template.holes)))
    parts = [_fill(each, kind, values, depth + 1) for each, kind in zip(holes, template.holes, strict=True)]
    return _joined(template, parts)


def _joined(template: Template, parts: list[_Part]) -> _Part:
    codes = iter([part.code for part in parts])
    code = re.sub(HOLE, lambda _: next(codes), template.code)
    if template.id == "not":
        return _Part(code, parts[0].denial or _worded(template.label, [parts[0].bracketed]))
    # Brackets tell nestings apart. An `if` has its own words round its condition and before its last branch.
    plain = (0, 2) if template.id in ("if", "if_else") else ()
    said = [
        part.bracketed if part.is_compound and at not in plain else part.sentence
        for at, part in enumerate(parts)
    ]
    denial = template.denial and _worded(template.denial, said)
    return _Part(code, _worded(template.label, said), denial, template.id in _COMPOUND)


def _worded(label: Text, parts: list[Text]) -> Text:
    return Text(label.en.format(*(part.en for part in parts)), label.ja.format(*(part.ja for part in parts)))


def _fault(text: Text) -> FormatError:
    return FormatError("bad_template", text)


# From text to a tree


def _tree(
    outline: Outline, node: syntax.Definition | syntax.Expression, hole: str, values: _Values, depth: int
) -> Any:
    """The menu choices that would produce this piece of a plan; None if the menus cannot."""
    word, value = outline.word(node), outline.value(node)
    if hole == "integer":
        return value if isinstance(node, syntax.Number) and node.value <= MAX_INTEGER else None
    if hole in ("who", "ailment"):
        return word.name if word and word.name in values[hole] else None
    if hole == "pattern":
        return chosen(node.value, list(values[hole])) if isinstance(node, syntax.String) else None
    if hole in values:
        return value if word and value in values[hole] else None
    for template in TEMPLATES[hole] if depth <= MAX_DEPTH else ():
        if (nodes := fillers(outline, node, re.sub(HOLE, "_", template.code))) is not None:
            holes = [
                _tree(outline, each, kind, values, depth + 1)
                for each, kind in zip(nodes, template.holes, strict=True)
            ]
            if None not in holes:
                return {"template": template.id, "holes": holes}
    return None
