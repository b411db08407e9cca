"""Indentation that shows a reader one plan, while the grammar reads another."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from gameengines.plan.dialect import Flaw
from gameengines.plan.language import syntax
from gameengines.plan.language.outline import Node
from gameengines.plan.language.source import Source
from gameengines.text.phrases import Text

_MAX_INDENT = 200
_INDENTED = Text(
    "This line is indented under the 'if' of line {line}, but is outside it. "
    "An 'if' covers one command, or several between 'do' and 'end'.",
    "この行は字下げされていますが、{line}行目の if の外にあります。"
    "if に複数のコマンドを含めるには do … end で囲みます。",
)
_INNER_ELSE = Text(
    "This 'else' belongs to the nearest 'if', in line {line}, not to the one that it is lined up with. "
    "Put the inner one between 'do' and 'end'.",
    "この else は、字下げをそろえた if ではなく、いちばん近い{line}行目の if に付きます。"
    "内側の if を do … end で囲んでください。",
)


def misleading(source: Source, node: Node) -> Iterator[tuple[int, Flaw]]:
    """The positions of the node's children whose indentation suggests that they belong to another
    statement.
    """
    if isinstance(node, syntax.Block):
        for above, statement in itertools.pairwise(node.statements):
            if isinstance(above, syntax.If) and _looks_covered(source, above, statement):
                cause = _INDENTED.format(line=source.line(above.position))
                yield statement.position, Flaw("outside_if", cause)
    if isinstance(node, syntax.If) and isinstance(inner := node.branches[-1][1], syntax.If):
        parts = syntax.children(inner)
        if len(parts) > 2 and node.otherwise is None:
            at = source.masked.rfind("else", 0, parts[2].position)
            outer_column, inner_column = (source.locate(each.position)[1] for each in (node, inner))
            if outer_column < inner_column and _indent(source, at) == outer_column:
                yield at, Flaw("inner_else", _INNER_ELSE.format(line=source.line(inner.position)))


def _looks_covered(source: Source, above: syntax.If, statement: Node) -> bool:
    """Whether a statement is lined up under the last command of an ``if``, as in Python."""
    last = above.otherwise or above.branches[-1][1]
    indent = _indent(source, last.position)
    if indent is None or indent != _indent(source, statement.position):
        return False
    return indent > source.locate(above.position)[1]


def _indent(source: Source, position: int) -> int | None:
    """The column of a position if it is the first on its line; otherwise None."""
    row, column = source.locate(position)
    return None if column > _MAX_INDENT or source.typed_row(row, column).strip() else column
