"""Validators for the fields of rules, cards and skills. Each failure is a `RulesError`."""

# The annotations here are not postponed: attrs copies a converter's into constructors in other modules, where
# `typing.get_type_hints` could not look their names up.

import contextlib
import operator
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, SupportsIndex, TypeAlias

import attrs

from gameengines.text.display import shorten
from gameengines.text.errors import RulesError
from gameengines.text.phrases import COMMA, Text

Field: TypeAlias = "attrs.Attribute[Any]"
Validator = Callable[[Any, Field, Any], None]

DESCRIBED_AS = "described_as"
"""The key, in a field's metadata, of a type that tells a schema more than its annotation does."""
NOT_SAVED = "not_saved"
"""The key, in a field's metadata, that keeps it out of saves and of what clients are sent."""
IF_NOT_SAVED = "if_not_saved"
"""The key, in a field's metadata, of the value that it had in saves from before the field existed."""


def refuse(name: str, wanted: Text | str, value: object) -> RulesError:
    text = Text(
        "{name} must be {wanted}, not {shown}.",
        "{name} には{wanted}を指定してください（{shown} は使えません）。",
    )
    return RulesError("bad_value", text.format(name=name, wanted=wanted, shown=_shown(value)))


def _shown(value: object) -> Text | str:
    if isinstance(value, int) and value.bit_length() > 128:  # repr() refuses the longest integers
        return Text("a huge number", "巨大な数")
    if value is None or isinstance(value, int | float | str | bytes | tuple | list | dict):
        with contextlib.suppress(ValueError, RecursionError):
            return shorten(repr(value), 60)
    return Text("a {kind}", "{kind}").format(kind=type(value).__name__)


def as_int(value: SupportsIndex) -> int:
    """An integer of any kind, such as NumPy's, as Python's. Anything else is left for the validator."""
    if type(value) is not int and not isinstance(value, bool):
        with contextlib.suppress(TypeError):
            return operator.index(value)
    return value  # type: ignore[return-value]


def as_optional_int(value: SupportsIndex | None) -> int | None:
    return None if value is None else as_int(value)


def as_tuple(values: Iterable[Any]) -> tuple[Any, ...]:
    """Freeze a list, with `as_int` for its items. What is no list at all is left for the validator."""
    if isinstance(values, str | dict) or not isinstance(values, Iterable):
        return values  # type: ignore[return-value]
    return tuple([as_int(value) if hasattr(value, "__index__") else value for value in values])


def check_whole(name: str, value: Any, low: int, high: int) -> int:
    """`value` as an `int`, if it is a whole number within the bounds."""
    if type(number := as_int(value)) is not int or not low <= number <= high:
        wanted = Text("a whole number from {low} to {high}", "{low}から{high}までの整数")
        raise refuse(name, wanted.format(low=low, high=high), number)
    return number


def check_type(name: str, value: object, cls: type) -> None:
    if not isinstance(value, cls):
        other = type(value)
        if other.__name__ == cls.__name__:  # another game's
            message = f"{name} must be a {cls.__name__} of {cls.__module__}, not of {other.__module__}."
            raise RulesError("bad_value", message)
        raise refuse(name, Text("of type {cls}", "{cls}型の値").format(cls=cls.__name__), value)


def check_distinct(what: Text | str, names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            text = Text("Two {what} are named {name}.", "{name} という名前が重複しています（{what}）。")
            raise RulesError("duplicate_name", text.format(what=what, name=shorten(name)))


@attrs.frozen
class Whole:
    """A validator whose bounds a schema can read."""

    low: int
    high: int

    def __call__(self, _: object, field: Field, value: object) -> None:
        check_whole(field.name, value, self.low, self.high)


def whole(low: int, high: int) -> Validator:
    return Whole(low, high)


_WHICH_RULINGS = Text(
    "Which version of our own rulings to play by.", "このライブラリの裁定のうち、どの版で遊ぶか。"
)


def revision(latest: int, description: Text = _WHICH_RULINGS) -> Any:
    """The ``revision`` field of a game's `Rules`. A save that lacks the field is read as revision 1."""
    shown = {"title": Text("Revision", "ルールの版"), "description": description, "labels": None}
    metadata = {IF_NOT_SAVED: 1, **shown}
    return attrs.field(
        default=latest, converter=as_int, validator=whole(1, latest), metadata=metadata, kw_only=True
    )


def instance(cls: type) -> Validator:
    return lambda _, field, value: check_type(field.name, value, cls)


def any_of(choices: Iterable[object]) -> Text:
    return Text("one of {all}", "{all} のどれか").format(all=COMMA.join(map(repr, choices)))


def one_of(*choices: str) -> Validator:
    def validate(_: object, field: Field, value: object) -> None:
        if value not in choices:
            raise refuse(field.name, any_of(choices), value)

    return validate


@attrs.frozen
class Each:
    """A validator of a tuple, whose bounds a schema can read."""

    item: Validator
    at_most: int

    def __call__(self, owner: object, field: Field, values: object) -> None:
        if not isinstance(values, tuple):
            raise refuse(field.name, Text("a tuple or a list", "リスト"), values)
        if len(values) > self.at_most:
            text = Text(
                "{name} may have {limit} items, not {count}.",
                "{name} は{limit}個までです（{count}個あります）。",
            )
            raise RulesError("bad_value", text.format(name=field.name, limit=self.at_most, count=len(values)))
        for value in values:
            self.item(owner, field, value)


def each(validator: Validator, *, at_most: int) -> Validator:
    return Each(validator, at_most)


def change_of(cls: type, name: str) -> Any:
    """An optional field with the bounds that `cls` sets on its field of that name."""
    validator = attrs.fields_dict(cls)[name].validator
    return attrs.field(default=None, validator=attrs.validators.optional(validator) if validator else None)
