"""A syntax tree as text that parses to the same tree. Type errors quote expressions with it."""

from __future__ import annotations

from gameengines.plan.language import syntax
from gameengines.plan.language.source import QUOTES

_LOOSEST = -1
_APPLICATION = len(syntax.PRECEDENCE)
_ATOM = _APPLICATION + 1


def show_plans(plans: tuple[syntax.Block, ...]) -> str:
    return "\n====\n".join("\n".join(map(_statement, plan.statements)) for plan in plans)


def show(node: syntax.Expression, tightness: int = _LOOSEST) -> str:
    """The expression, in parentheses if it binds less tightly than its place needs."""
    text, own = _show(node)
    return text if own >= tightness else f"({text})"


def _statement(node: syntax.Definition | syntax.Expression) -> str:
    if not isinstance(node, syntax.Definition):
        return f"{show(node)};"
    parameters, body = (
        (node.body.parameters, node.body.body) if isinstance(node.body, syntax.Lambda) else ((), node.body)
    )
    return f"{'share' if node.shared else 'let'} {' '.join((node.name, *parameters))} = {show(body)};"


def _show(node: syntax.Expression) -> tuple[str, int]:
    match node:
        case syntax.Name():
            return node.text, _ATOM
        case syntax.Number():
            return str(node.value), _ATOM
        case syntax.String():
            opening, closing = next(pair for pair in QUOTES if not set(pair[1]) & set(node.value))
            return opening[0] + node.value + closing[0], _ATOM
        case syntax.Collection():
            items = [show(item) for item in node.items]
            return "{" + " : ".join(items) + "}" if node.is_set else f"[{', '.join(items)}]", _ATOM
        case syntax.Block():
            return " ".join(["do", *map(_statement, node.statements), "end"]), _ATOM
        case syntax.Apply():
            return " ".join([show(part, _ATOM) for part in (node.function, *node.arguments)]), _APPLICATION
        case syntax.At():
            return f"at {show(node.time, _ATOM)} {show(node.body, _ATOM)}", _APPLICATION
        case syntax.Prefix():
            level = syntax.PRECEDENCE.index(node.operator)
            return f"{node.operator}{' ' * (node.operator == 'not')}{show(node.operand, level)}", level
        case syntax.Chain():
            level = next(
                i
                for i, row in enumerate(syntax.PRECEDENCE)
                if node.operators[0] in row and type(row) is tuple
            )
            first, *rest = [show(operand, level + 1) for operand in node.operands]
            return " ".join([first, *map(" ".join, zip(node.operators, rest, strict=True))]), level
        case syntax.Lambda():
            return f"\\{' '.join(node.parameters)} -> {show(node.body)}", _LOOSEST
        case syntax.If():
            # A bare `if` or lambda in a branch would take the next `else` for its own.
            text = " else ".join(
                [f"if {show(test, 0)} then {show(result, 0)}" for test, result in node.branches]
            )
            return text if node.otherwise is None else f"{text} else {show(node.otherwise, 0)}", _LOOSEST
