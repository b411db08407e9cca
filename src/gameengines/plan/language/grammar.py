"""Stage 2: the pyparsing grammar, from plain text to the syntax tree.

Operators are parsed flat and ranked afterwards, since ``infix_notation`` takes exponential time over
parentheses. Once a construct has begun nothing backtracks, so parsing is linear and errors are exact.
"""

from __future__ import annotations

import contextvars
import functools
import re
from collections.abc import Callable
from typing import Any

import pyparsing as pp

from gameengines.plan import messages
from gameengines.plan.language import syntax
from gameengines.plan.language.mistake import MAX_MISTAKES, Mistake
from gameengines.plan.language.precedence import Operator, rank
from gameengines.plan.language.source import STRING, Source
from gameengines.text.phrases import Text

_TOO_LARGE = 2**63  # evaluates to nil, as any larger numeral does
_NAME = rf"(?!(?:{'|'.join(syntax.RESERVED)})\b)[^\W\d]\w*"
_LITERAL = f"{_NAME}|[0-9]+|{STRING}"
_OPENING = r"[(\[{]|do\b"
_ATOM = f"{_LITERAL}|{_OPENING}"
_INFIX = r"(?:or|and|in|not\s+in)\b|==(?!=)|!=|<=|>=|<(?!>)|-(?!>)|[>+*/%]"

_parse_inner: Callable[..., Any] = pp.ParseElementEnhance.parseImpl  # which has no annotations
_depth = contextvars.ContextVar("depth", default=0)


def parse(source: Source) -> tuple[tuple[syntax.Block, ...], list[Mistake]]:
    """The plans that are not empty, and the mistake of each statement that had to be left out."""
    plans: list[list[Any]] = [[]]
    mistakes: list[Mistake] = []
    position = len(source.plain) - len(source.plain.lstrip())
    while position < len(source.plain) and len(mistakes) < MAX_MISTAKES:
        try:
            # parse_string would clear caches that belong to the host program's own parsers.
            position, found = _grammar().parseImpl(source.plain, position)
        except Mistake as mistake:
            mistakes.append(mistake.with_traceback(None))
            plans[-1] += _stand_in(source, position)
            position = _statement_end(source, position)
            continue
        if found:
            plans[-1].append(found[0])
        else:
            plans.append([])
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


class _Token(pp.Token):
    """A token and the space after it. Without `build` it leaves nothing in the results.

    If it is `expected`, as a sign or as described in words, its absence is a mistake. Otherwise the parser
    goes on to try something else.
    """

    def __init__(
        self, pattern: str, build: Callable[[int, str], object] | None = None, expected: Text | str = ""
    ) -> None:
        super().__init__()
        self.regex, self.build, self.expected = re.compile(rf"({pattern})\s*"), build, expected
        self.set_name("token").leave_whitespace()  # the host program may have chosen other whitespace

    def parseImpl(self, instring: str, loc: int, do_actions: bool = True) -> Any:
        if match := self.regex.match(instring, loc):
            return match.end(), [self.build(loc, match[1])] if self.build else []
        if isinstance(self.expected, Text):
            raise Mistake("syntax", loc, self.expected)
        if self.expected:
            raise Mistake("syntax", loc, messages.QUOTED.format(text=self.expected), self.expected)
        raise pp.ParseException(instring, loc)


class _Node(pp.ParseElementEnhance):
    """A construct that is only tried where the text `starts` like it, and that gives one node."""

    def __init__(
        self, starts: str, element: pp.ParserElement, build: Callable[[int, list[Any]], object]
    ) -> None:
        super().__init__(element)
        self.starts, self.build = re.compile(starts), build
        self.set_name("node")

    def parseImpl(self, instring: str, loc: int, do_actions: bool = True) -> Any:
        if not self.starts.match(instring, loc):
            raise pp.ParseException(instring, loc)
        end, parts = _parse_inner(self, instring, loc, do_actions)
        return end, [self.build(loc, list(parts))]


class _While(pp.ParseElementEnhance):
    """An element, for as long as the text `starts` like it. A look ahead is far cheaper than a failure."""

    def __init__(self, starts: str, element: pp.ParserElement) -> None:
        super().__init__(element)
        self.starts = re.compile(starts)
        self.set_name("repetition")

    def parseImpl(self, instring: str, loc: int, do_actions: bool = True) -> Any:
        found: list[object] = []
        while self.starts.match(instring, loc):
            loc, parts = _parse_inner(self, instring, loc, do_actions)
            found.extend(parts)
        return loc, found


class _Nested(pp.ParseElementEnhance):
    """One level of nesting. It stands in for ``Forward``, which obeys the host's left-recursion setting."""

    def __init__(self, *, free_before: str = "(?!)") -> None:
        super().__init__(_Token(""))
        self.free_before = re.compile(free_before)
        self.set_name("nested")

    def parseImpl(self, instring: str, loc: int, do_actions: bool = True) -> Any:
        depth = _depth.get() + (not self.free_before.match(instring, loc))
        if depth > syntax.MAX_NESTING:
            raise Mistake("too_deep", loc)
        outer = _depth.set(depth)
        try:
            return _parse_inner(self, instring, loc, do_actions)
        finally:
            _depth.reset(outer)


def _sign(text: str, pattern: str | None = None) -> pp.ParserElement:
    """A sign or reserved word that must come next."""
    return _Token(pattern or re.escape(text) + r"\b" * text.isalpha(), None, text)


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


@functools.cache
def _grammar() -> pp.ParserElement:
    """One statement of the top level, or the line between two plans."""
    # A bracket counts its own level, so `then do`, `not (` and their like are one level and not two.
    inner, inner_plan = _Nested(), _Nested()
    branch, signed = _Nested(free_before=_OPENING), _Nested(free_before=_OPENING)
    names = _Token(_NAME, _text, messages.A_NAME) + _Token(_NAME, _text)[...]
    no_expression = _Token("(?!)", None, messages.AN_EXPRESSION)

    def items(comma: str, closing: str) -> pp.ParserElement:
        return pp.And([inner, _While(comma, _Token(comma) + inner), _sign(closing)])

    brackets = (
        _Token(r"\[(?!\s*\])", _text) + items(",", "]")
        | _Token(r"\(", _text) + inner + _sign(")")
        | _Token(r"\{(?!\s*\})", _text) + items("[:,]", "}")
        | _Token(r"do\b", _text) + inner_plan + _sign("end")
        | _Token(r"[\[{]", _text) + _Token(".")
    )
    atom = _Token(_LITERAL, _literal) | _Node(_OPENING, brackets, _bracket)
    past = _Token("at") + (atom | no_expression) + (atom | no_expression) + pp.Opt(atom)

    prefix = _Token(r"not\b|-(?!>)", Operator)
    infix = _Token(_INFIX, lambda at, text: Operator(at, " ".join(text.split())))
    application = _Node(_ATOM, _While(_ATOM, atom), _apply)
    operand = application | _Node(r"at\b", past, _at) | prefix + signed | no_expression
    operators = _Node(r"(?!if\b|\\)", operand + _While(_INFIX, infix + operand), lambda _, row: rank(row))

    clause = (operators | inner) + _sign("then") + branch
    conditional = _Token("if") + clause + (_Token(r"else\s+if\b") + clause)[...]
    expression = (
        operators
        | _Node("if", conditional + pp.Opt(_Token(r"else\b") + branch), _if)
        | _Node(r"\\", _Token(r"\\") + names + _sign("->") + branch, _lambda)
    )

    keyword = r"(?:let|share)\b"
    definition = _Node(
        keyword, _Token(keyword, _text) + names + _sign("=", "=(?!=)") + expression, _definition
    )
    plan_ends = r"={4}|end\b|\Z"
    statement = (definition | expression) + _sign(";", f";|(?={plan_ends})")

    inner.expr, branch.expr, signed.expr = expression, expression, operand
    inner_plan.expr = _While(f"(?!{plan_ends})", statement)
    top: pp.ParserElement = _Token("={4,}") | statement
    top.streamline()
    return top
