"""The operators, as closures over their compiled operands."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import Any

from gameengines.plan.running.runtime import BULK, PLAIN, Code, Frame, Run, fit

_ON_NUMBERS: dict[str, Callable[[int, int], Any]] = {
    "+": lambda m, n: fit(m + n),
    "-": lambda m, n: fit(m - n),
    "*": lambda m, n: fit(m * n),
    "/": lambda m, n: fit(m // n) if n else None,
    "%": lambda m, n: m % n if n else None,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def chain(operators: Sequence[str], operands: Sequence[Code], last: object) -> Code:
    """`last` is the value of the last operand, if that is a constant."""
    first, left, right = operators[0], operands[0], operands[1]
    if first in ("and", "or"):
        return _logic(operands, decisive=first == "or")
    if first in ("==", "!="):
        return _equality(left, right, last, wanted=first == "==")
    if first in ("in", "not in"):
        return _membership(left, right, wanted=first == "in")
    if len(operands) == 2 and type(last) is int:
        combine = _ON_NUMBERS[first]
        return lambda run, frame: None if (value := left(run, frame)) is None else combine(value, last)
    return _arithmetic(
        left, [(_ON_NUMBERS[sign], code) for sign, code in zip(operators, operands[1:], strict=True)]
    )


def prefix(sign: str, operand: Code) -> Code:
    def code(run: Run, frame: Frame) -> object:
        if (value := operand(run, frame)) is None:
            return None
        return not value if sign == "not" else fit(-value)

    return code


def _logic(operands: Sequence[Code], *, decisive: bool) -> Code:
    def code(run: Run, frame: Frame) -> bool | None:
        result: bool | None = not decisive
        for operand in operands:
            if (value := operand(run, frame)) is None:
                result = None
            elif bool(value) is decisive:
                return decisive
        return result

    return code


def _equality(left: Code, right: Code, constant: object, *, wanted: bool) -> Code:
    if type(constant) in PLAIN:
        return lambda run, frame: (left(run, frame) == constant) is wanted

    def code(run: Run, frame: Frame) -> bool:
        one, other = left(run, frame), right(run, frame)
        return (one == other if type(one) in PLAIN else run.equal(one, other)) is wanted

    return code


def _membership(left: Code, right: Code, *, wanted: bool) -> Code:
    def code(run: Run, frame: Frame) -> bool | None:
        item, items = left(run, frame), right(run, frame)
        if item is None or items is None:
            return None
        if len(items) >= BULK or type(item) not in PLAIN:
            run.weigh(items)
        return (item in items) is wanted

    return code


def _arithmetic(first: Code, rest: Sequence[tuple[Callable[[int, int], Any], Code]]) -> Code:
    def code(run: Run, frame: Frame) -> object:
        total = first(run, frame)
        for combine, operand in rest:
            value = operand(run, frame)
            total = None if total is None or value is None else combine(total, value)
        return total

    return code
