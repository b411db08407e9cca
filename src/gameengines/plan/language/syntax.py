"""The syntax tree. Trees are equal if they say the same, wherever they were typed.

Chains of operators, of ``else if`` and of statements are flat tuples, so a long plan is not a deep one.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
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


def children(node: Definition | Expression) -> Sequence[Definition | Expression]:
    """The parts of a node, in the order of the text."""
    match node:
        case Name() | Number() | String():
            return ()
        case Collection(items=parts) | Chain(operands=parts):
            return parts
        case Apply():
            return node.function, *node.arguments
        case Block():
            return node.statements
        case Prefix(operand=part) | Lambda(body=part) | Definition(body=part):
            return (part,)
        case At():
            return node.time, node.body
        case If():
            rest = [] if node.otherwise is None else [node.otherwise]
            return [part for branch in node.branches for part in branch] + rest


def walk(node: Definition | Expression) -> Iterator[Definition | Expression]:
    """A node and all that is in it, in the order of the text."""
    pending = [node]
    while pending:
        yield (node := pending.pop())
        pending += children(node)[::-1]
