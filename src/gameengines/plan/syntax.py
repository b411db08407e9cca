"""The syntax tree. Trees are equal if they say the same, wherever they were typed.

Chains of operators, of ``else if`` and of statements are flat tuples, so a long plan is not a deep one.
"""

from __future__ import annotations

from typing import TypeAlias

import attrs

MAX_NESTING = 16
RESERVED = ("let", "share", "if", "then", "else", "do", "end", "at", "or", "and", "not", "in")
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in", "not in")
# Loosest first. A string is a prefix operator.
PRECEDENCE = (("or",), ("and",), "not", COMPARISONS, ("+", "-"), ("*", "/", "%"), "-")


@attrs.frozen
class Node:
    position: int = attrs.field(eq=False, repr=False)


@attrs.frozen
class Name(Node):
    text: str


@attrs.frozen
class Number(Node):
    value: int


@attrs.frozen
class String(Node):
    value: str


@attrs.frozen
class Collection(Node):
    items: tuple[Expression, ...]
    is_set: bool


@attrs.frozen
class Block(Node):
    """A plan, or ``do … end``."""

    statements: tuple[Definition | Expression, ...]


@attrs.frozen
class Apply(Node):
    function: Expression
    arguments: tuple[Expression, ...]


@attrs.frozen
class At(Node):
    time: Expression
    body: Expression


@attrs.frozen
class Prefix(Node):
    operator: str
    operand: Expression


@attrs.frozen
class Chain(Node):
    """Operands with operators of one precedence between them."""

    operators: tuple[str, ...]
    operands: tuple[Expression, ...]


@attrs.frozen
class If(Node):
    branches: tuple[tuple[Expression, Expression], ...]
    otherwise: Expression | None


@attrs.frozen
class Lambda(Node):
    parameters: tuple[str, ...]
    body: Expression


@attrs.frozen
class Definition(Node):
    """``let f x = y`` is kept as ``let f = \\x -> y``."""

    name: str
    body: Expression
    shared: bool


Expression: TypeAlias = (
    Name | Number | String | Collection | Block | Apply | At | Prefix | Chain | If | Lambda
)
