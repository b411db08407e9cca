"""Whether an expression has a given shape, such as ``if _ then _``, and what stands in its holes."""

from __future__ import annotations

import functools

import attrs

from gameengines.plan.language import syntax
from gameengines.plan.language.outline import Node, Outline
from gameengines.plan.language.source import Source

_HOLE = syntax.Name(0, "_")


def fillers(outline: Outline, node: Node, shape: str) -> list[Node] | None:
    """The parts of `node` that stand where the shape has ``_``; None if it has another shape."""
    found: list[Node] = []

    def matches(node: Node, shape: Node) -> bool:
        if shape == _HOLE:
            found.append(node)
            return True
        node = _in_pairs(node)
        if isinstance(node, syntax.Name) and isinstance(outline.meanings[node.position], syntax.Definition):
            return False
        return _head(node) == _head(shape) and all(
            map(matches, syntax.children(node), syntax.children(shape))
        )

    return found if matches(node, _parsed(shape)) else None


@functools.cache  # the shapes are the library's own
def _parsed(shape: str) -> Node:
    from gameengines.plan.language.grammar import parse  # so that importing does not wait for pyparsing

    return parse(Source(shape))[0][0].statements[0]


def _head(node: Node) -> tuple[object, ...]:
    """The node's own fields, without its children, for comparing with a shape."""
    own = [getattr(node, field, None) for field in ("text", "value", "operator", "operators", "parameters")]
    return type(node), len(syntax.children(node)), *own


def _in_pairs(node: Node) -> Node:
    """A chain of ``else if``, ``and`` or ``or`` as its first part and the rest."""
    if isinstance(node, syntax.If) and len(node.branches) > 1:
        return syntax.If(node.position, node.branches[:1], attrs.evolve(node, branches=node.branches[1:]))
    if isinstance(node, syntax.Chain) and len(node.operands) > 2 and node.operators[0] in ("and", "or"):
        rest = syntax.Chain(node.position, node.operators[1:], node.operands[1:])
        return syntax.Chain(node.position, node.operators[:1], (node.operands[0], rest))
    return node
