"""Stage 4: a checked tree becomes closures, so that a decision walks no tree and looks up no name."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from gameengines.plan import operators, syntax, types
from gameengines.plan.checker import Meaning
from gameengines.plan.common import CoreWord
from gameengines.plan.runtime import BULK, MAX_CALL_DEPTH, MAX_ITEMS, Code, Frame, Order, Run, fit
from gameengines.plan.vocabulary import Command, Constant, Vocabulary, Word


def compile_tree(
    plans: tuple[syntax.Block, ...], meanings: dict[int, Meaning], vocabulary: Vocabulary
) -> tuple[tuple[Code, ...], ...]:
    """For each plan, the code of each statement that gives commands."""
    compiler = _Compiler(meanings, vocabulary)
    return tuple(compiler.statements(plan) for plan in plans)


class _Compiler:
    def __init__(self, meanings: dict[int, Meaning], vocabulary: Vocabulary) -> None:
        self.meanings, self.vocabulary = meanings, vocabulary
        self.definitions: dict[int, Code] = {}
        self.constants: dict[Code, object] = {}
        self.parameters = 0
        self.nodes = 0

    def statements(self, block: syntax.Block) -> tuple[Code, ...]:
        codes = []
        for statement in block.statements:
            if isinstance(statement, syntax.Definition):
                self.definitions[statement.position] = self.body(statement.body)
            else:
                codes.append(self.expression(statement))
        return tuple(codes)

    def body(self, node: syntax.Expression) -> Code:
        """The body of a definition or a function. Only these run repeatedly, so the limits are kept here."""
        nodes_before, parameters = self.nodes, self.parameters
        inner = self.expression(node)
        cost, self.nodes = 1 + (self.nodes - nodes_before) // (2 * BULK), nodes_before

        def code(run: Run, frame: Frame) -> object:
            run.spend(cost)
            if run.depth == MAX_CALL_DEPTH:
                raise run.over("calls_too_deep", MAX_CALL_DEPTH)
            run.depth += 1
            # A definition is used further in, where the frame has grown.
            value = inner(run, frame[:parameters])
            run.depth -= 1
            return value

        return code

    def expression(self, node: syntax.Expression) -> Code:
        self.nodes += 1
        match node:
            case syntax.Number():
                return self.constant(fit(node.value))
            case syntax.String():
                return self.constant(node.value)
            case syntax.Name():
                return self.application(node, ())
            case syntax.Apply():
                return self.application(node.function, [self.expression(item) for item in node.arguments])
            case syntax.Chain():
                return operators.chain(node.operators, [self.expression(item) for item in node.operands])
            case syntax.Prefix():
                return operators.prefix(node.operator, self.expression(node.operand))
            case syntax.Collection():
                return _collection([self.expression(item) for item in node.items], is_set=node.is_set)
            case syntax.Block():
                return _block(self.statements(node))
            case syntax.At():
                assert self.vocabulary.rewind is not None
                return _at(self.vocabulary.rewind, self.expression(node.time), self.expression(node.body))
            case syntax.If():
                branches = [
                    (self.expression(test), self.expression(result)) for test, result in node.branches
                ]
                return _if(
                    branches, self.constant(()) if node.otherwise is None else self.expression(node.otherwise)
                )
            case syntax.Lambda():
                self.parameters += len(node.parameters)
                body = self.body(node.body)
                self.parameters -= len(node.parameters)
                return _curried(body, len(node.parameters))

    def application(self, function: syntax.Expression, arguments: Sequence[Code]) -> Code:
        if not isinstance(function, syntax.Name):
            return _applied(self.expression(function), arguments)
        meaning = self.meanings[function.position]
        if isinstance(meaning, int):
            return _applied(lambda run, frame: frame[meaning], arguments)
        if isinstance(meaning, syntax.Definition):
            return _applied(self.definitions[meaning.position], arguments)
        if isinstance(meaning.compute, Constant) and meaning.type != "command":
            return _applied(self.constant(meaning.compute.value), arguments)
        parameters, result = types.split(types.parse_signature(meaning.type))
        values = [self.constants.get(code) for code in arguments]
        if result == types.COMMAND and len(values) == len(parameters) and None not in values:
            # `hold 霧の防壁` is the same at every decision.
            command = meaning.compute(*values)
            return self.constant(
                (Order(command, function.position),) if type(command) is Command else command
            )
        return _call(meaning, function.position, arguments)

    def constant(self, value: object) -> Code:
        def code(run: Run, frame: Frame) -> object:
            return value

        self.constants[code] = value
        return code


def _call(word: Word, position: int, arguments: Sequence[Code]) -> Code:
    parameters, result = types.split(types.parse_signature(word.type))
    arity, lists = len(parameters), [index for index, type in enumerate(parameters) if types.is_list(type)]
    compute, is_core, gives_command = word.compute, isinstance(word, CoreWord), result == types.COMMAND
    gives_list = types.is_list(result)

    def general(run: Run, values: Frame) -> object:
        run.spend(1)
        if is_core:
            return compute(run, *values)
        if None in values:
            return None
        for index in lists:
            run.weigh(values[index])
        value: Any = compute(*values) if gives_command else compute(run.view, *values)
        if gives_command and type(value) is Command:
            return (Order(value, position),)
        return run.weigh(tuple(value)) if (gives_list or gives_command) and value is not None else value

    if len(arguments) < arity:
        curried = _curried(general, arity)
        return _applied(lambda run, frame: curried(run, ()), arguments)
    own, surplus = arguments[:arity], arguments[arity:]
    if arity <= 2 and not (is_core or lists or gives_list or gives_command):
        return _applied(_direct(compute, own), surplus)
    if arity == 1:
        return _applied(lambda run, frame: general(run, (own[0](run, frame),)), surplus)
    return _applied(lambda run, frame: general(run, tuple([code(run, frame) for code in own])), surplus)


def _direct(compute: Callable[..., object], arguments: Sequence[Code]) -> Code:
    """The commonest calls, such as ``HP self``, without the general form's overhead.

    They only count themselves. The next body or command that runs checks the count.
    """

    def none(run: Run, frame: Frame) -> object:
        run.calls += 1
        return compute(run.view)

    def one(run: Run, frame: Frame) -> object:
        run.calls += 1
        value = arguments[0](run, frame)
        return None if value is None else compute(run.view, value)

    def two(run: Run, frame: Frame) -> object:
        run.calls += 1
        first, second = arguments[0](run, frame), arguments[1](run, frame)
        return None if first is None or second is None else compute(run.view, first, second)

    return (none, one, two)[len(arguments)]


def _curried(body: Code, arity: int) -> Code:
    """A function value: a Python callable of one argument, which it adds to the frame."""
    inner = body if arity == 1 else _curried(body, arity - 1)
    return lambda run, frame: lambda argument: inner(run, (*frame, argument))


def _applied(function: Code, arguments: Sequence[Code]) -> Code:
    def code(run: Run, frame: Frame) -> object:
        value = function(run, frame)
        for argument in arguments:
            if value is None:
                break
            value = value(argument(run, frame))
        return value

    return code if arguments else function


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
        return run.weigh(tuple(orders))

    return code


def _if(branches: Sequence[tuple[Code, Code]], otherwise: Code) -> Code:
    def code(run: Run, frame: Frame) -> object:
        for test, result in branches:
            if test(run, frame):
                return result(run, frame)
        return otherwise(run, frame)

    return code


def _at(rewind: Callable[[Any, Any], Any], time: Code, body: Code) -> Code:
    def code(run: Run, frame: Frame) -> object:
        run.spend(1)
        if (when := time(run, frame)) is None or (past := rewind(run.view, when)) is None:
            return None
        return _seen_from(run, past, lambda: body(run, frame))

    return code


def _seen_from(run: Run, past: Any, evaluate: Callable[[], Any]) -> object:
    """Evaluate in the past. A function that comes of it goes back there whenever it is called."""
    run.spend(1)
    present, run.view = run.view, past
    value = evaluate()
    run.view = present
    return (lambda argument: _seen_from(run, past, lambda: value(argument))) if callable(value) else value
