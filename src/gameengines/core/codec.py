"""A strict codec between frozen attrs values and JSON data, directed by their annotations.

A field annotated with a `Tagged` base holds any of its admitted subclasses, named under ``"type"``.
Nothing is coerced, and nothing that the data names is imported.
"""

from __future__ import annotations

import functools
import types
import typing
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeVar

import attrs

from gameengines.core.display import shorten
from gameengines.core.errors import FormatError

T = TypeVar("T")
MAX_DEPTH = 40
_KINDS = {
    int: "a whole number",
    str: "text",
    bool: "true or false",
    float: "a decimal",
    list: "a list",
    dict: "a table",
    type(None): "null",
}


class Tagged:
    """A family of frozen classes, such as a game's operations, that is saved with the class's name."""

    __slots__ = ()


def by_name(classes: Iterable[type]) -> dict[str, type]:
    return {cls.__name__: cls for cls in classes}


def encode(value: object, met: dict[str, type] | None = None) -> Any:
    """`value` as JSON data. The `Tagged` classes in it are added to `met`."""
    if type(value) in (int, str, bool, float, type(None)):
        return value
    if isinstance(value, tuple):
        return [encode(item, met) for item in value]
    cls = type(value)
    if not attrs.has(cls):
        raise FormatError(
            "unsaveable", f"A {cls.__name__} cannot be saved: use tuples and attrs.frozen classes."
        )
    data = {field.alias: encode(getattr(value, field.name), met) for field in attrs.fields(cls) if field.init}
    if isinstance(value, Tagged):
        if "type" in data:
            raise FormatError("unsaveable", f"{cls.__name__} cannot be saved with a field named 'type'.")
        if met is not None and met.setdefault(cls.__name__, cls) is not cls:
            raise FormatError("unsaveable", f"Two operations are named {cls.__name__}. Rename yours.")
        return {"type": cls.__name__, **data}
    return data


def decode(data: object, cls: type[T], *, admitted: Mapping[str, type], path: str) -> T:
    """The `cls` that `data` spells. `path` names the data in errors."""
    return typing.cast(T, _Decoder(admitted).value(data, cls, path, 0))


def _malformed(path: str, fault: str) -> FormatError:
    return FormatError("malformed", f"{path}: {fault}")


def _expect(data: object, kind: type, path: str) -> Any:
    if type(data) is not kind:
        found = _KINDS.get(type(data), f"a {type(data).__name__}")
        raise _malformed(path, f"expected {_KINDS[kind]}, found {found}.")
    return data


@functools.lru_cache(maxsize=256)
def _fields(cls: Any) -> dict[str, tuple[Any, bool]]:
    """For each argument of `cls`, its annotation and whether it is required."""
    try:
        hints = typing.get_type_hints(cls)
        fields = [field for field in attrs.fields(cls) if field.init]
        return {field.alias: (hints[field.name], field.default is attrs.NOTHING) for field in fields}
    except (NameError, KeyError, attrs.exceptions.NotAnAttrsClassError):
        raise FormatError(
            "unsaveable", f"{cls.__name__} must be an attrs class with annotated fields."
        ) from None


@attrs.frozen
class _Decoder:
    admitted: Mapping[str, type]

    def value(self, data: object, hint: Any, path: str, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise FormatError("too_deep", f"{shorten(path, 80)}: nested more than {MAX_DEPTH} deep.")
        origin, arguments = typing.get_origin(hint), typing.get_args(hint)
        if origin is tuple:
            return self.items(_expect(data, list, path), arguments, path, depth)
        if origin in (typing.Union, types.UnionType):
            return self.value(data, _member_for(data, arguments), path, depth)
        if origin is Literal:
            if not any(type(data) is type(choice) and data == choice for choice in arguments):
                raise _malformed(path, f"expected one of {', '.join(map(repr, arguments))}.")
            return data
        if hint in (int, str, bool, float, type(None)):
            return _expect(data, hint, path)
        if not isinstance(hint, type) or not (attrs.has(hint) or issubclass(hint, Tagged)):
            raise FormatError("unsaveable", f"{path}: a field of type {hint} cannot be read.")
        return self.instance(dict(_expect(data, dict, path)), hint, path, depth)

    def items(self, data: list[object], hints: tuple[Any, ...], path: str, depth: int) -> tuple[Any, ...]:
        if hints[-1:] == (...,):
            hints = hints[:1] * len(data)
        if len(data) != len(hints):
            raise _malformed(path, f"expected {len(hints)} items, found {len(data)}.")
        return tuple(self.value(item, hints[i], f"{path}[{i}]", depth + 1) for i, item in enumerate(data))

    def instance(self, data: dict[str, object], cls: type, path: str, depth: int) -> Any:
        if issubclass(cls, Tagged):
            name = _expect(data.pop("type", None), str, f"{path}.type")
            if name not in self.admitted or not issubclass(self.admitted[name], cls):
                known = ", ".join(key for key, other in self.admitted.items() if issubclass(other, cls))
                raise FormatError("unknown_type", f"{path}.type: {shorten(name)!r} is not one of {known}.")
            cls = self.admitted[name]
        fields = _fields(cls)
        for key in data:
            if key not in fields:
                raise _malformed(
                    f"{path}.{shorten(key)}", f"unknown key; expected {', '.join(fields) or 'none'}."
                )
        for key, (_, required) in fields.items():
            if required and key not in data:
                raise _malformed(f"{path}.{key}", "missing.")
        values = {
            key: self.value(item, fields[key][0], f"{path}.{key}", depth + 1) for key, item in data.items()
        }
        try:
            return cls(**values)
        except (ValueError, TypeError) as error:  # ours are ValueErrors; a user's validator may raise either
            culprit = next((key for key in values if str(error).startswith(f"{key} ")), None)
            raise _malformed(f"{path}.{culprit}" if culprit else path, str(error)) from error


def _member_for(data: object, members: tuple[Any, ...]) -> Any:
    """The member of a union that has the shape of `data`; failing that, the first."""
    for member in members:
        origin = typing.get_origin(member)
        if origin is Literal:
            fits = data in typing.get_args(member)
        elif origin is tuple:
            fits = isinstance(data, list)
        else:
            fits = type(data) is (member if member in _KINDS else dict)
        if fits:
            return member
    return members[0]
