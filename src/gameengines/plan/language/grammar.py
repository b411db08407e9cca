"""Stage 2: the pyparsing grammar, from plain text to the syntax tree.

Operators are parsed flat and ranked afterwards, since ``infix_notation`` takes exponential time over
parentheses. Once a construct has begun nothing backtracks, so parsing is linear and errors are exact.
Nesting is limited, so each depth has a grammar of its own, and the deepest one only refuses.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Callable
from typing import Any, NamedTuple, NoReturn

import pyparsing as pp

from gameengines.plan import messages
from gameengines.plan.language import syntax
from gameengines.plan.language.mistake import MAX_MISTAKES, Mistake
from gameengines.plan.language.precedence import Operator, rank
from gameengines.plan.language.source import STRING, Source

_TOO_LARGE = 2**63  # evaluates to nil, as any larger numeral does
_NAME = rf"(?!(?:{'|'.join(syntax.RESERVED)})\b)[^\W\d]\w*"
_LITERAL = f"{_NAME}|[0-9]+|{STRING}"
_OPENING = r"[(\[{]|do\b"
_ATOM = f"{_LITERAL}|{_OPENING}"
_INFIX = r"(?:or|and|in|not\s+in)\b|==(?!=)|!=|<=|>=|<(?!>)|-(?!>)|[>+*/%]"


def parse(source: Source) -> tuple[tuple[syntax.Block, ...], list[Mistake]]:
    """The plans that are not empty, and the mistake of each statement that had to be left out."""
    plans: list[list[Any]] = [[]]
    mistakes: list[Mistake] = []
    position = 0

    def note_start(_: str, at: int, parts: object) -> None:
        nonlocal position
        position = at

    def keep(_: int, found: list[Any]) -> None:
        """A statement joins the last plan, and a divider starts the next."""
        if found:
            plans[-1] += found
        else:
            plans.append([])

    start = _token(r"(?!\Z)").add_parse_action(note_start)
    divider = _token("={4,}")
    entry = _node(start + (divider | _level(0).statement), keep)
    whole = _token("") + entry[...]
    while position < len(source.plain) and len(mistakes) < MAX_MISTAKES:
        try:
            # After a mistake, what has been read is blanked out, so that positions stay true.
            whole.parse_with_tabs().parse_string(" " * position + source.plain[position:])
            break
        except Mistake as mistake:
            mistakes.append(mistake.with_traceback(None))
            plans[-1] += _stand_in(source, position)
            position = _statement_end(source, position)
    return tuple(syntax.Block(plan[0].position, tuple(plan)) for plan in plans if plan), mistakes


def _stand_in(source: Source, start: int) -> list[syntax.Definition]:
    """An empty definition in place of one that does not parse, so that the uses of its name are not
    reported as well.
    """
    if heading := re.compile(rf"(let|share)\s+({_NAME})").match(source.plain, start):
        return [syntax.Definition(start, heading[2], syntax.Name(start, "nil"), heading[1] == "share")]
    return []


def _statement_end(source: Source, start: int) -> int:
    blocks = 0
    for sign in re.compile(r"\b(?:do|end)\b|;\s*|={4}").finditer(source.masked, start):
        blocks += {"do": 1, "end": -1}.get(sign[0], 0)
        if sign[0] == "====":
            return sign.start()
        if sign[0][0] == ";" and blocks <= 0:
            return sign.end()
    return len(source.plain)


def _token(pattern: str, build: Callable[[int, str], object] | None = None) -> pp.ParserElement:
    """A token and the space after it. Without `build` it leaves nothing in the results."""

    def action(_: str, at: int, parts: pp.ParseResults) -> list[object]:
        return [build(at, parts[0].rstrip())] if build else []

    # The host program may have chosen other whitespace for pyparsing, so we skip our own.
    return pp.Regex(re.compile(rf"(?:{pattern})\s*")).leave_whitespace().set_parse_action(action)


def _node(element: pp.ParserElement, build: Callable[[int, list[Any]], object]) -> pp.ParserElement:
    """Make a new construct give one node of the tree."""
    return element.set_name("node").set_parse_action(lambda _, at, parts: [build(at, list(parts))])


def _mistake(code: str, *details: Any) -> pp.ParserElement:
    """What stands last among alternatives, if one of them must come here."""

    def refuse(at: int, _: str) -> NoReturn:
        raise Mistake(code, at, *details)

    return _token("", refuse)


@functools.cache
def _sign(text: str, pattern: str | None = None) -> pp.ParserElement:
    """A sign or reserved word that must come next."""
    sign = _token(pattern or re.escape(text) + r"\b" * text.isalpha())
    return sign | _mistake("syntax", messages.QUOTED.format(text=text), text)


def _text(_: int, text: str) -> str:
    return text


def _literal(at: int, text: str) -> syntax.Expression:
    if "0" <= text[0] <= "9":
        return syntax.Number(at, min(int(text.lstrip("0")[:20] or "0"), _TOO_LARGE))
    return syntax.Name(at, text) if re.match(r"\w", text) else syntax.String(at, text[1:-1])


def _apply(at: int, atoms: list[Any]) -> syntax.Expression:
    return atoms[0] if len(atoms) == 1 else syntax.Apply(at, atoms[0], tuple(atoms[1:]))


def _bracket(at: int, parts: list[Any]) -> Any:
    opening, *inside = parts
    if opening == "do":
        return syntax.Block(at, tuple(inside))
    return inside[0] if opening == "(" else syntax.Collection(at, tuple(inside), is_set=opening == "{")


def _if(at: int, parts: list[Any]) -> syntax.If:
    otherwise = parts.pop() if len(parts) % 2 else None
    return syntax.If(at, tuple(zip(parts[::2], parts[1::2], strict=True)), otherwise)


def _lambda(at: int, parts: list[Any]) -> syntax.Lambda:
    return syntax.Lambda(at, tuple(parts[:-1]), parts[-1])


def _definition(at: int, parts: list[Any]) -> syntax.Definition:
    keyword, name, *rest = parts
    return syntax.Definition(at, name, _lambda(at, rest) if len(rest) > 1 else rest[0], keyword == "share")


def _at(at: int, parts: list[Any]) -> syntax.At:
    if len(parts) > 2:
        raise Mistake("at_arguments", parts[2].position, node=parts[1])
    return syntax.At(at, *parts)


class _Level(NamedTuple):
    """The constructs that can start at one depth of nesting."""

    operand: pp.ParserElement
    expression: pp.ParserElement
    statement: pp.ParserElement
    statements: pp.ParserElement


@functools.cache
def _level(depth: int) -> _Level:
    if depth > syntax.MAX_NESTING:
        return _Level(*[_mistake("too_deep")] * 4)
    inner, no_expression = _level(depth + 1), _mistake("syntax", messages.AN_EXPRESSION)
    names = (_token(_NAME, _text) | _mistake("syntax", messages.A_NAME)) + _token(_NAME, _text)[...]

    def items(comma: str, closing: str) -> pp.ParserElement:
        return pp.And([inner.expression, (_token(comma) + inner.expression)[...], _sign(closing)])

    brackets = (
        _token(r"\[(?!\s*\])", _text) + items(",", "]")
        | _token(r"\(", _text) + inner.expression + _sign(")")
        | _token(r"\{(?!\s*\})", _text) + items("[:,]", "}")
        | _token(r"do\b", _text) + inner.statements + _sign("end")
        | _token(r"[\[{]", _text) + _token(".")
    )
    # A bracket counts its own level, so `then do`, `not (` and their like are one level and not two.
    at_bracket = _token(f"(?={_OPENING})")
    atom = (_token(_LITERAL, _literal) | _node(at_bracket + brackets, _bracket)).set_name("atom")
    application = _node(atom[1, ...], _apply)
    past = _node(_token(r"at\b") + (atom | no_expression) + (atom | no_expression) + pp.Opt(atom), _at)
    signed = _token(r"not\b|-(?!>)", Operator) + (at_bracket + application | inner.operand)
    first = (application | past | signed).set_name("operand")
    operand = first | no_expression

    infix = _token(_INFIX, lambda at, text: Operator(at, " ".join(text.split())))
    operators = _node(first + (infix + operand)[...], lambda _, row: rank(row))
    branch = (at_bracket + operators | inner.expression).set_name("branch")
    condition = operators | _token(r"(?=if\b|\\)") + inner.expression | no_expression
    clause = condition + _sign("then") + branch
    conditional = _token(r"if\b") + clause + (_token(r"else\s+if\b") + clause)[...]
    expression = (
        operators
        | _node(conditional + pp.Opt(_token(r"else\b") + branch), _if)
        | _node(_token(r"\\") + names + _sign("->") + branch, _lambda)
        | no_expression
    ).set_name("expression")

    heading = _token(r"(?:let|share)\b", _text) + names + _sign("=", "=(?!=)")
    plan_ends = r"={4}|end\b|\Z"
    statement = (_node(heading + expression, _definition) | expression) + _sign(";", f";|(?={plan_ends})")
    statements = (_token(f"(?!{plan_ends})") + statement.set_name("statement"))[...]
    return _Level(operand, expression, statement, statements.set_name("statements"))
