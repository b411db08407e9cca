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

from gameengines.core.text import Text
from gameengines.plan import messages, syntax
from gameengines.plan.diagnosis import Stuck, diagnose
from gameengines.plan.precedence import Operator, rank
from gameengines.plan.source import STRING, Source

_TOO_LARGE = 2**63  # evaluates to nil, as any larger numeral does
_NAME = rf"(?!(?:{'|'.join(syntax.RESERVED)})\b)[^\W\d]\w*"
_OPENING = r"[(\[{]|do\b"

_depth = contextvars.ContextVar("depth", default=0)


def parse(source: Source) -> tuple[syntax.Block, ...]:
    """The plans that are not empty."""
    start = len(source.plain) - len(source.plain.lstrip())
    try:
        # parse_string would clear caches that belong to the host program's own parsers.
        _, plans = _grammar()._parse(source.plain, start)
    except Stuck as stuck:
        raise diagnose(source, stuck) from None
    return tuple(plan for plan in plans if plan.statements)


class _Nested(pp.ParseElementEnhance):
    """One level of nesting. It stands in for ``Forward``, which obeys the host's left-recursion setting."""

    def __init__(self, *, free_before: str = "(?!)") -> None:
        super().__init__(pp.Empty())
        self.free_before = re.compile(free_before)

    def parseImpl(self, instring: str, loc: int, do_actions: bool = True) -> Any:
        depth = _depth.get() + (not self.free_before.match(instring, loc))
        if depth > syntax.MAX_NESTING:
            raise Stuck(loc, code="too_deep")
        outer = _depth.set(depth)
        try:
            return self.expr._parse(instring, loc, do_actions)
        except RecursionError:
            raise Stuck(loc, code="too_deep") from None
        finally:
            _depth.reset(outer)

    def _generateDefaultName(self) -> str:
        return "nested"


def _token(pattern: str, build: Callable[[int, str], object] | None = None) -> pp.ParserElement:
    """A token and the space after it. Without `build` it leaves nothing in the results."""
    token = pp.Regex(rf"(?:{pattern})\s*").leave_whitespace()
    if build is None:
        return token.suppress()
    return token.set_parse_action(lambda _, at, found: [build(at, found[0].rstrip())])


def _node(element: pp.ParserElement, build: Callable[[int, list[Any]], object]) -> pp.ParserElement:
    return element.set_parse_action(lambda _, at, found: [build(at, list(found))])


def _need(element: pp.ParserElement, expected: Text) -> pp.ParserElement:
    def give_up(position: int, _: str) -> None:
        raise Stuck(position, expected)

    return element | _token("", give_up)


def _sign(text: str, pattern: str | None = None) -> pp.ParserElement:
    """A sign or reserved word that must come next."""
    pattern = pattern or re.escape(text) + r"\b" * text.isalpha()
    return _need(_token(pattern), messages.QUOTED.format(text=text))


def _literal(at: int, text: str) -> syntax.Expression:
    if "0" <= text[0] <= "9":
        return syntax.Number(at, min(int(text.lstrip("0")[:20] or "0"), _TOO_LARGE))
    return syntax.Name(at, text) if re.match(r"\w", text) else syntax.String(at, text[1:-1])


def _apply(at: int, atoms: list[Any]) -> syntax.Expression:
    return atoms[0] if len(atoms) == 1 else syntax.Apply(at, atoms[0], tuple(atoms[1:]))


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
        raise Stuck(parts[2].position, code="at_arguments")
    return syntax.At(at, *parts)


@functools.cache
def _grammar() -> pp.ParserElement:
    # A bracket counts its own level, so `then do`, `not (` and their like are one level and not two.
    inner, inner_plan = _Nested(), _Nested()
    branch, signed = _Nested(free_before=_OPENING), _Nested(free_before=_OPENING)
    name = _token(_NAME, lambda _, text: text)
    names = _need(name, messages.A_NAME) + name[...]

    def collection(opening: str, comma: str, closing: str) -> pp.ParserElement:
        items = _token(re.escape(closing)) | inner + (_token(comma) + inner)[...] + _sign(closing)
        element = _token(re.escape(opening)) + items
        return _node(element, lambda at, found: syntax.Collection(at, tuple(found), is_set=opening == "{"))

    bracket = (
        _token(r"\(") + inner + _sign(")")
        | collection("[", ",", "]")
        | collection("{", "[:,]", "}")
        | _node(
            _token(r"do\b") + inner_plan + _sign("end"),
            lambda at, found: syntax.Block(at, found[0].statements),
        )
    )
    atom = _token(f"{_NAME}|[0-9]+|{STRING}", _literal) | _token(f"(?={_OPENING})") + bracket
    needed_atom = _need(atom, messages.AN_EXPRESSION)
    application = _node(atom[1, ...], _apply) | _node(
        _token(r"at\b") + needed_atom + needed_atom + pp.Opt(atom), _at
    )

    prefix = _token(r"not\b|-(?!>)", Operator)
    infix = _token(
        r"(?:or|and|in|not\s+in)\b|==(?!=)|!=|<=|>=|<(?!>)|-(?!>)|[>+*/%]",
        lambda at, text: Operator(at, " ".join(text.split())),
    )
    operand = _need(application | prefix + signed, messages.AN_EXPRESSION)
    operators = _node(operand + (infix + operand)[...], lambda _, items: rank(items))

    opens_body = r"if\b|\\"
    condition = _token(f"(?={opens_body})") + inner | operators
    clause = condition + _sign("then") + branch
    conditional = (
        _token(r"if\b") + clause + (_token(r"else\s+if\b") + clause)[...] + pp.Opt(_token(r"else\b") + branch)
    )
    function = _token(r"\\") + names + _sign("->") + branch
    expression = (
        _token(f"(?={opens_body})") + (_node(conditional, _if) | _node(function, _lambda)) | operators
    )

    keyword = _token(r"(?:let|share)\b", lambda _, text: text)
    definition = _node(keyword + names + _sign("=", "=(?!=)") + expression, _definition)
    plan_ends = r"={4}|end\b|\Z"
    statement = _token(f"(?!{plan_ends})") + (definition | expression) + _sign(";", f";|(?={plan_ends})")
    plan = _node(statement[...], lambda at, found: syntax.Block(at, tuple(found)))

    inner.expr, inner_plan.expr, branch.expr, signed.expr = expression, plan, expression, operand
    plans = plan + (_token("={4,}") + plan)[...] + _need(_token(r"\Z"), messages.THE_END)
    return _sealed(plans)


def _sealed(grammar: pp.ParserElement) -> pp.ParserElement:
    """Flatten the grammar, and make it deaf to the whitespace and packrat settings of the host program."""
    grammar.streamline()
    pending, seen = [grammar], set()
    while pending:
        if id(element := pending.pop()) not in seen:
            seen.add(id(element))
            element.skipWhitespace = element.callPreparse = False
            element._parse = element._parseNoCache  # type: ignore[method-assign]
            pending.extend(element.recurse())
    return grammar
