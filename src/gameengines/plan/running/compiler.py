"""Stage 4: a checked tree becomes closures, so that a decision walks no tree and looks up no name."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from gameengines.plan.dialect import Dialect, Open
from gameengines.plan.language import syntax
from gameengines.plan.language.outline import Node, Outline, gives_command
from gameengines.plan.running import calls, operators
from gameengines.plan.running.runtime import BULK, MAX_ITEMS, NODES, SCAN, Code, Frame, Order, Run
from gameengines.plan.vocabulary import Constant

_MAX_PRECONDITIONS = 2


class Statement(NamedTuple):
    """A compiled top-level statement.

    `cost` is the work, in calls, that its code does not count by itself.
    """

    node: syntax.Expression
    code: Code
    cost: int


class _Defined(NamedTuple):
    """A compiled definition: how many parameters it has, and how many it sees from further out."""

    body: Code
    arity: int
    outer: int


class Compiler:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self._defined: dict[int, _Defined] = {}
        self._parameters = 0
        self._nodes = 0

    def plans(self) -> list[list[Statement]]:
        return [self._statements(plan) for plan in self.outline.plans]

    def _statements(self, block: syntax.Block) -> list[Statement]:
        statements = []
        for node in block.statements:
            nodes = self._nodes
            if not isinstance(node, syntax.Definition):
                statements.append(Statement(node, self.expression(node), 1 + (self._nodes - nodes) // NODES))
                continue
            body = node.body
            arity, body = (len(body.parameters), body.body) if isinstance(body, syntax.Lambda) else (0, body)
            self._defined[node.position] = _Defined(self._body(body, arity), arity, self._parameters)
        return statements

    def _body(self, node: syntax.Expression, arity: int) -> Code:
        nodes = self._nodes
        self._parameters += arity
        inner = self.expression(node)
        size = self._nodes - nodes + self._parameters // BULK
        self._parameters -= arity
        self._nodes = nodes
        return calls.counted(inner, size)

    def expression(self, node: syntax.Expression) -> Code:
        self._nodes += 1
        if not isinstance(value := self.outline.value(node), Open):
            return _constant(value)
        match node:
            case syntax.Name() | syntax.Apply():
                return self._application(node)
            case syntax.Chain():
                self._nodes += len(node.operators)
                operands = [self.expression(operand) for operand in node.operands]
                return operators.chain(node.operators, operands, self.outline.value(node.operands[-1]))
            case syntax.Prefix():
                return operators.prefix(node.operator, self.expression(node.operand))
            case syntax.Collection():
                self._nodes += 2 * NODES
                return _collection([self.expression(item) for item in node.items], is_set=node.is_set)
            case syntax.Block():
                self._nodes += 2 * NODES
                return _block([statement.code for statement in self._statements(node)])
            case syntax.At():
                return _at(self.outline.dialect, self.expression(node.time), self.expression(node.body))
            case syntax.If():
                branches = [
                    (self.test(node, at), self.expression(pair[1])) for at, pair in enumerate(node.branches)
                ]
                return _if(
                    branches, _constant(()) if node.otherwise is None else self.expression(node.otherwise)
                )
        assert isinstance(node, syntax.Lambda)
        return calls.curried(self._body(node.body, len(node.parameters)), len(node.parameters))

    def test(self, node: syntax.If, branch: int) -> Code:
        return self.expression(node.branches[branch][0])

    def _application(self, node: syntax.Name | syntax.Apply) -> Code:
        if (orders := _fixed_orders(self.outline, node)) is not None:
            return _constant(orders)
        head, given = (node.function, node.arguments) if isinstance(node, syntax.Apply) else (node, ())
        arguments = [self.expression(argument) for argument in given]
        if not isinstance(head, syntax.Name) or not isinstance(self.outline.value(head), Open):
            return calls.applied(self.expression(head), arguments)
        meaning = self.outline.meanings[head.position]
        if isinstance(meaning, int):
            return calls.applied(lambda run, frame: frame[meaning], arguments)
        if not isinstance(meaning, syntax.Definition):
            if isinstance(meaning.compute, Constant):  # a function, since other constants are folded
                return calls.applied(_constant(meaning.compute.value), arguments)
            return calls.word_call(meaning, head.position, arguments)
        body, arity, outer = self._defined[meaning.position]
        if len(arguments) < arity:
            body, arity = calls.curried(body, arity), 0
        return calls.applied(calls.spread(body, arguments[:arity], outer), arguments[arity:])


def _fixed_orders(outline: Outline, node: Node) -> tuple[Order, ...] | None:
    """The value of a command that is the same at every decision, as ``hold 霧の防壁`` is; otherwise None."""
    uses = outline.calls(node)
    if 0 < len(uses) <= MAX_ITEMS and all(use.is_constant and gives_command(use.word) for use in uses):
        made = [calls.orders(use.word, use.position, use.arguments) or () for use in uses]
        return tuple([order for orders in made for order in orders])
    return None


def preconditions(outline: Outline, node: syntax.Expression) -> tuple[Order, ...]:
    """The commands of an ``if``, where it is quicker to try them than to test its condition; otherwise none.

    If none of them finds an action, as when the skill to forbid cannot be paid for, the ``if`` is in vain.
    """
    if not isinstance(node, syntax.If) or len(node.branches) > 1 or node.otherwise or outline.rolls(node):
        return ()
    ((condition, result),) = node.branches
    orders = _fixed_orders(outline, result) or ()
    # A named command is asked only about its own subject, so it nearly always finds an action.
    if len(orders) > _MAX_PRECONDITIONS or any(each.word.named or not each.word.questions for each in orders):
        return ()
    names = [each for each in syntax.walk(condition) if isinstance(each, syntax.Name)]
    words = [outline.word(name) for name in names if outline.value(name) is Open.ANY]
    is_slow = any(word is None or "[" in word.type for word in words)  # a definition, or a list
    return orders if is_slow else ()


def _constant(value: object) -> Code:
    return lambda run, frame: value


def _collection(items: Sequence[Code], *, is_set: bool) -> Code:
    def code(run: Run, frame: Frame) -> object:
        values = run.weigh(tuple([item(run, frame) for item in items]))
        return tuple(dict.fromkeys(values)) if is_set else values

    return code


def _block(statements: Sequence[Code]) -> Code:
    def code(run: Run, frame: Frame) -> object:
        orders: list[Order] = []
        for statement in statements:
            orders += statement(run, frame) or ()
            if len(orders) > MAX_ITEMS:
                break
        return tuple(orders) if len(orders) < BULK else run.weigh(tuple(orders))

    return code


def _if(branches: Sequence[tuple[Code, Code]], otherwise: Code) -> Code:
    if len(branches) == 1:
        ((test, result),) = branches
        return lambda run, frame: result(run, frame) if test(run, frame) else otherwise(run, frame)

    def code(run: Run, frame: Frame) -> object:
        for test, result in branches:
            if test(run, frame):
                return result(run, frame)
        return otherwise(run, frame)

    return code


def _at(dialect: Dialect, time: Code, body: Code) -> Code:
    rewind = dialect.rewind
    assert rewind is not None

    def code(run: Run, frame: Frame) -> object:
        if (when := time(run, frame)) is None:
            return None
        run.spend(1 + dialect.rewinding(run.view, when) // SCAN)
        run.overhead += 2
        if (past := rewind(run.view, when)) is None:
            return None
        return _seen_from(run, past, lambda: body(run, frame))

    return code


def _seen_from(run: Run, past: Any, evaluate: Callable[[], Any]) -> object:
    """Compile ``at``: evaluate an expression with an earlier view.

    If the value is a function, its calls use that view too.
    """
    run.spend(1)
    present, run.view = run.view, past
    value = evaluate()
    run.view = present
    return (lambda argument: _seen_from(run, past, lambda: value(argument))) if callable(value) else value
