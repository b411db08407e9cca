"""Validators for the fields of rules, cards and skills. Each failure is a `RulesError`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

import attrs

from gameengines.core.display import shorten
from gameengines.core.errors import RulesError

Validator = Callable[[Any, "attrs.Attribute[Any]", Any], None]


def refuse(name: str, wanted: str, value: object) -> RulesError:
    huge = isinstance(value, int) and value.bit_length() > 128  # repr() refuses the longest integers
    shown = "a huge number" if huge else shorten(repr(value), 60)
    return RulesError("bad_value", f"{name} must be {wanted}, not {shown}.")


def check_whole(name: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        raise refuse(name, f"a whole number from {low} to {high}", value)


def check_type(name: str, value: object, cls: type) -> None:
    if not isinstance(value, cls):
        raise refuse(name, f"of type {cls.__name__}", value)


def check_distinct(what: str, names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise RulesError("duplicate_name", f"Two {what} are named {shorten(name)}.")


def whole(low: int, high: int) -> Validator:
    return lambda _, field, value: check_whole(field.name, value, low, high)


def instance(cls: type) -> Validator:
    return lambda _, field, value: check_type(field.name, value, cls)


def one_of(*choices: str) -> Validator:
    def validate(_: object, field: attrs.Attribute[Any], value: object) -> None:
        if value not in choices:
            raise refuse(field.name, "one of " + ", ".join(map(repr, choices)), value)

    return validate


def each(validator: Validator, *, at_most: int) -> Validator:
    def validate(owner: object, field: attrs.Attribute[Any], values: object) -> None:
        if not isinstance(values, tuple):
            raise refuse(field.name, "a tuple or a list", values)
        if len(values) > at_most:
            raise RulesError("bad_value", f"{field.name} may have {at_most} items, not {len(values)}.")
        for value in values:
            validator(owner, field, value)

    return validate


def as_tuple(values: Iterable[Any]) -> tuple[Any, ...]:
    """Freeze a list. What is no list at all is left for the validator to name."""
    if isinstance(values, str | dict) or not isinstance(values, Iterable):
        return values  # type: ignore[return-value]
    return tuple(values)
