"""A flat row of operands and operators becomes a tree."""

from __future__ import annotations

from collections import deque
from typing import Any

import attrs

from gameengines.plan import messages
from gameengines.plan.language import syntax
from gameengines.plan.language.mistake import Mistake


@attrs.frozen
class Operator:
    position: int
    text: str


def rank(items: list[Any]) -> syntax.Expression:
    return items[0] if len(items) == 1 else _level(deque(items), 0)


def _level(items: deque[Any], level: int) -> syntax.Expression:
    head = items[0]
    if level == len(syntax.PRECEDENCE):
        if isinstance(head, Operator):  # a `not` after a tighter operator
            raise Mistake("syntax", head.position, expected=messages.AN_EXPRESSION)
        operand: syntax.Expression = items.popleft()
        return operand
    wanted = syntax.PRECEDENCE[level]
    if isinstance(wanted, str):
        if isinstance(head, Operator) and head.text == wanted:
            items.popleft()
            return syntax.Prefix(head.position, wanted, _level(items, level))
        return _level(items, level + 1)
    operators: list[str] = []
    operands = [_level(items, level + 1)]
    while items and items[0].text in wanted:
        if operators and wanted is syntax.COMPARISONS:
            raise Mistake("chained_comparison", items[0].position, node=operands[-1])
        operators.append(items.popleft().text)
        operands.append(_level(items, level + 1))
    return syntax.Chain(head.position, tuple(operators), tuple(operands)) if operators else operands[0]
