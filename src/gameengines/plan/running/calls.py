"""Calls of built-in words and of a plan's own functions, as closures that count their work."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from gameengines.plan.entry import Entry
from gameengines.plan.language import types
from gameengines.plan.language.outline import signature
from gameengines.plan.running.runtime import BULK, MAX_CALL_DEPTH, NODES, SCAN, Code, Frame, Order, Run
from gameengines.plan.vocabulary import Command


def word_call(word: Entry, position: int, arguments: Sequence[Code]) -> Code:
    parameters, result = signature(word)
    arity, general = len(parameters), _general(word, position)
    lists = [index for index, type in enumerate(parameters) if types.name_of(type) == "[]"]
    is_plain = not (word.raw or result == types.COMMAND or "[[" in word.type)
    gives_list = types.name_of(result) == "[]"
    if len(arguments) == arity - 1 and is_plain and not gives_list and arity - 1 not in lists:
        return _awaiting_one(word, arguments, lists)
    if len(arguments) < arity:
        function = curried(general, arity)
        return applied(lambda run, frame: function(run, ()), arguments)
    own, surplus = arguments[:arity], arguments[arity:]
    if arity <= 2 and is_plain and not lists:
        return applied(_direct(word, own, gives_list=gives_list), surplus)
    if lists == [1] and arity == 2 and is_plain and not word.scans:
        return applied(_over_a_list(word, own, gives_list=gives_list), surplus)
    return applied(spread(general, own, 0), surplus)


def orders(word: Entry, position: int, arguments: Frame) -> Any:
    """The value of a command's word."""
    value = word.compute(*arguments)
    return (Order(value, position, word, arguments),) if isinstance(value, Command) else value


def _general(word: Entry, position: int) -> Code:
    """A word's call, with its arguments as the frame."""
    parameters, result = signature(word)
    lists = [index for index, type in enumerate(parameters) if types.name_of(type) == "[]"]
    compute, scans, raw = word.compute, word.scans, word.raw
    gives_command, gives_list = result == types.COMMAND, types.name_of(result) == "[]"

    overhead = 3 if gives_command else 1

    def code(run: Run, values: Frame) -> object:
        run.calls += 1
        run.overhead += overhead
        if run.calls > run.limit:
            raise run.over()
        if raw:
            return compute(run, *values)
        for value in values:
            if value is None:
                return None
        for index in lists:
            run.weigh(values[index])
        if gives_command:
            given = orders(word, position, values)
            return run.weigh(tuple(given)) if lists and given else given
        if scans:
            run.spend(scans(run.view, *values) // SCAN)
        made: Any = compute(run.view, *values)
        return run.weigh(tuple(made)) if gives_list and made is not None else made

    return code


def _awaiting_one(word: Entry, arguments: Sequence[Code], lists: Sequence[int]) -> Code:
    """A word as a function of its last argument, as in ``filter is_attack``, which calls it for each item."""
    compute, scans = word.compute, word.scans

    def code(run: Run, frame: Frame) -> object:
        given = [argument(run, frame) for argument in arguments] if arguments else ()
        run.overhead += len(given)
        lacks_a_value = None in given

        def function(last: object) -> object:
            run.calls += 1
            run.overhead += 1
            if run.calls > run.limit:
                raise run.over()
            if last is None or lacks_a_value:
                return None
            for index in lists:
                run.weigh(given[index])
            if scans and (cost := scans(run.view, *given, last) // SCAN):
                run.spend(cost)
            return compute(run.view, *given, last) if given else compute(run.view, last)

        return function

    return code


def _over_a_list(word: Entry, arguments: Sequence[Code], *, gives_list: bool) -> Code:
    """A call such as ``filter f xs`` or ``any f xs``, without the general form's overhead."""
    compute: Callable[..., Any] = word.compute
    first, second = arguments

    def code(run: Run, frame: Frame) -> object:
        value, items = first(run, frame), second(run, frame)
        run.calls += 1
        run.overhead += 1
        if run.calls > run.limit:
            raise run.over()
        if value is None or items is None:
            return None
        made = compute(run.view, value, run.weigh(items))
        return run.weigh(tuple(made)) if gives_list and made is not None else made

    return code


def _direct(word: Entry, arguments: Sequence[Code], *, gives_list: bool) -> Code:
    """The commonest calls, such as ``HP self``, without the general form's overhead.

    They only count themselves. The next body or command that runs checks the count.
    """
    compute: Callable[..., Any] = word.compute
    scans = word.scans

    def none(run: Run, frame: Frame) -> object:
        run.calls += 1
        if scans and (cost := scans(run.view) // SCAN):
            run.spend(cost)
        return compute(run.view)

    def one(run: Run, frame: Frame) -> object:
        run.calls += 1
        if (value := arguments[0](run, frame)) is None:
            return None
        if scans and (cost := scans(run.view, value) // SCAN):
            run.spend(cost)
        return compute(run.view, value)

    def two(run: Run, frame: Frame) -> object:
        run.calls += 1
        first, second = arguments[0](run, frame), arguments[1](run, frame)
        if first is None or second is None:
            return None
        if scans and (cost := scans(run.view, first, second) // SCAN):
            run.spend(cost)
        return compute(run.view, first, second)

    call = (none, one, two)[len(arguments)]

    def listing(run: Run, frame: Frame) -> object:
        items: Any = call(run, frame)
        if items is None:
            return None
        return items if len(items := tuple(items)) < BULK else run.weigh(items)

    return listing if gives_list else call


def counted(inner: Code, nodes: int) -> Code:
    """The body of a definition or a function. Only these run repeatedly, so the limits are kept here."""
    calls, overhead = 1 + nodes // (8 * NODES), nodes // NODES

    def code(run: Run, frame: Frame) -> object:
        run.calls += calls
        run.overhead += overhead
        if run.calls > run.limit or run.depth == MAX_CALL_DEPTH:
            raise run.over()
        run.depth += 1
        value = inner(run, frame)
        run.depth -= 1
        return value

    return code


def spread(body: Code, arguments: Sequence[Code], outer: int) -> Code:
    """Call a function's body with all its arguments at once.

    It also sees the `outer` parameters of the functions around it.
    """
    if not arguments:
        return lambda run, frame: body(run, frame[:outer])
    if len(arguments) == 1:
        only = arguments[0]
        return lambda run, frame: body(run, (*frame[:outer], only(run, frame)))
    if len(arguments) == 2 and not outer:
        first, second = arguments
        return lambda run, frame: body(run, (first(run, frame), second(run, frame)))
    return lambda run, frame: body(run, (*frame[:outer], *[code(run, frame) for code in arguments]))


def curried(body: Code, arity: int) -> Code:
    """A function value: a Python callable of one argument, which it adds to the frame."""
    if arity == 1:
        return lambda run, frame: lambda argument: body(run, (*frame, argument))
    inner = curried(body, arity - 1)

    def more(run: Run, frame: Frame) -> object:
        run.calls += len(frame) // BULK
        run.overhead += 1
        return inner(run, frame)

    return curried(more, 1)


def applied(function: Code, arguments: Sequence[Code]) -> Code:
    def code(run: Run, frame: Frame) -> object:
        value = function(run, frame)
        for argument in arguments:
            if value is None:
                break
            value = value(argument(run, frame))
        return value

    return code if arguments else function
