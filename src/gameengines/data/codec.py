"""A strict codec between frozen attrs values and plain data, directed by their annotations.

A field annotated with a `Tagged` base holds any of its admitted subclasses, named under ``"type"``.
Nothing that the data names is imported.
"""

from __future__ import annotations

import functools
import re
import types
import typing
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Literal, Self, TypeVar

import attrs

from gameengines.data.validation import IF_NOT_SAVED, NOT_SAVED, any_of, as_int
from gameengines.text.display import shorten
from gameengines.text.errors import FormatError, GameError, text_of
from gameengines.text.phrases import COMMA, NONE, Text
from gameengines.text.typed import did_you_mean, nearest

T = TypeVar("T")
MAX_DEPTH = 40
_PLAIN = (int, str, bool, float, type(None))
_KINDS = {
    int: Text("a whole number", "整数"),
    str: Text("text", "文字列"),
    bool: Text("true or false", "true か false"),
    float: Text("a decimal", "小数"),
    list: Text("a list", "リスト"),
    dict: Text("a table", "テーブル"),
    type(None): Text("null"),
}
_EXPECTED = Text("expected {wanted}, found {found}.", "{wanted}が必要ですが、{found}があります。")


class Tagged:
    """The base of a family of frozen classes, such as a game's operations.

    A save names each by its `saved_as`.
    """

    __slots__ = ()

    saved_as: ClassVar[str]
    """What saves and rules files call this very class. Without one, the class's name serves."""


class Shorthand:
    """A class that a rules file may also give as text that matches its `text_pattern`."""

    __slots__ = ()

    text_pattern: ClassVar[str]

    @classmethod
    def from_text(cls, text: str) -> Self:
        raise NotImplementedError


def tag_of(cls: type) -> str:
    return tag if isinstance(tag := vars(cls).get("saved_as"), str) else cls.__name__


def by_name(classes: Iterable[type]) -> dict[str, type]:
    return {tag_of(cls): cls for cls in classes}


def encode(value: object, met: dict[str, type] | None = None) -> Any:
    """`value` as JSON data. The `Tagged` classes in it are added to `met`."""
    cls = type(value)
    if cls in _PLAIN:
        return value
    if isinstance(value, tuple):
        return [encode(item, met) for item in value]
    if isinstance(value, bytes):
        return value.hex()
    if not attrs.has(cls):
        raise _unsaveable(f"A {cls.__name__} cannot be saved: use tuples and attrs.frozen classes.")
    data = {field.alias: encode(getattr(value, field.name), met) for field in _saved_fields(cls)}
    if not isinstance(value, Tagged):
        return data
    if "type" in data:
        raise _unsaveable(f"{cls.__name__} cannot be saved with a field named 'type'.")
    if met is not None and met.setdefault(tag_of(cls), cls) is not cls:
        raise _unsaveable(f"Two operations are named {tag_of(cls)}. Rename yours.")
    return {"type": tag_of(cls), **data}


def decode(data: object, cls: type[T], *, admitted: Mapping[str, type], path: str) -> T:
    """The `cls` that `data` spells. `path` names the data in errors."""
    return typing.cast(T, _Decoder(admitted).value(data, cls, path, 0))


def malformed(path: str, fault: Text, code: str = "malformed") -> FormatError:
    return FormatError(code, Text(": ", "：").join([shorten(path, 120), fault]) if path else fault)


def unknown_key(key: str, known: Iterable[str]) -> Text:
    known = list(known)
    if guess := nearest(key, known):
        return Text("unknown key. ", "このキーはありません。") + did_you_mean(guess)
    text = Text("unknown key; expected {known}.", "このキーはありません。使えるのは {known} です。")
    return text.format(known=COMMA.join(known) if known else NONE)


@functools.lru_cache(maxsize=256)
def arguments_of(cls: Any) -> dict[str, tuple[attrs.Attribute[Any], Any]]:
    """For each argument of `cls`, its field and its annotation."""
    try:
        hints = typing.get_type_hints(cls)
        fields = _saved_fields(cls)
        return {field.alias: (field, hints.get(field.name) or _stated_type(field)) for field in fields}
    except (NameError, KeyError, attrs.exceptions.NotAnAttrsClassError):
        raise _unsaveable(f"{cls.__name__} must be an attrs class with annotated fields.") from None


def _saved_fields(cls: Any) -> list[Any]:
    return [field for field in attrs.fields(cls) if field.init and NOT_SAVED not in field.metadata]


def _stated_type(field: attrs.Attribute[object]) -> object:
    if field.type is None:
        raise KeyError(field.name)
    return field.type


def _unsaveable(message: str) -> FormatError:
    return FormatError("unsaveable", message)


def _kind(data: object) -> type:
    """Which of JSON's types `data` is. Options from Python may hold tuples, mappings and NumPy's values."""
    if (kind := type(data)) in _KINDS:
        return kind
    for kin, plain in (tuple, list), (Mapping, dict), (str, str), (float, float):
        if isinstance(data, kin):
            return plain
    return type(as_int(data))  # type: ignore[arg-type]


def _expect(data: object, kind: type, path: str) -> Any:
    if (found := _kind(data)) is not kind and (found, kind) != (int, float):
        shown = _KINDS.get(found, f"a {found.__name__}")
        raise malformed(path, _EXPECTED.format(wanted=_KINDS[kind], found=shown))
    return data if type(data) is kind else kind(data)


def _within(path: str, key: object) -> str:
    return f"{path}.{shorten(str(key))}" if path else shorten(str(key))


@attrs.frozen
class _Decoder:
    admitted: Mapping[str, type]

    def value(self, data: object, hint: Any, path: str, depth: int) -> Any:
        if hint in _PLAIN:
            return _expect(data, hint, path)
        if depth > MAX_DEPTH:
            text = Text("nested more than {limit} deep.", "入れ子が{limit}段を超えています。")
            raise malformed(path, text.format(limit=MAX_DEPTH), "too_deep")
        origin, arguments = typing.get_origin(hint), typing.get_args(hint)
        if origin is tuple:
            return self.items(_expect(data, list, path), arguments, path, depth)
        if origin in (Mapping, dict):
            return self.table(_expect(data, dict, path), arguments[1], path, depth)
        if origin in (typing.Union, types.UnionType):
            return self.value(data, _member_for(data, arguments), path, depth)
        if origin is Literal:
            for choice in arguments:
                if _kind(data) is type(choice) and data == choice:
                    return choice
            found = repr(shorten(data)) if isinstance(data, str) else _KINDS.get(_kind(data), "?")
            raise malformed(path, _EXPECTED.format(wanted=any_of(arguments), found=found))
        if hint is bytes:
            return _built(path, [], bytes.fromhex, _expect(data, str, path))
        if not isinstance(hint, type) or not (attrs.has(hint) or issubclass(hint, Tagged)):
            raise _unsaveable(f"{path}: a field of type {hint} cannot be read.")
        if isinstance(data, Tagged) and isinstance(data, hint):  # options from Python may hold operations
            return data
        if isinstance(data, str) and _spells(data, hint):
            return _built(path, [], getattr(hint, "from_text", Text), data)
        return self.instance(dict(_expect(data, dict, path)), hint, path, depth)

    def items(self, data: list[object], hints: tuple[Any, ...], path: str, depth: int) -> tuple[Any, ...]:
        if hints[-1:] == (...,):
            hints = hints[:1] * len(data)
        if len(data) != len(hints):
            wanted = Text("{n} items", "{n}個の要素").format(n=len(hints))
            raise malformed(path, _EXPECTED.format(wanted=wanted, found=len(data)))
        return tuple(self.value(item, hints[i], f"{path}[{i}]", depth + 1) for i, item in enumerate(data))

    def table(self, data: dict[object, object], hint: Any, path: str, depth: int) -> dict[str, Any]:
        return {
            _expect(key, str, _within(path, key)): (
                item if hint is Any else self.value(item, hint, _within(path, key), depth + 1)
            )
            for key, item in data.items()
        }

    def instance(self, data: dict[str, object], cls: type, path: str, depth: int) -> Any:
        if issubclass(cls, Tagged):
            cls = self.tagged(_expect(data.pop("type", None), str, f"{path}.type"), cls, path)
        arguments, values = arguments_of(cls), {}
        for key in data:
            if key not in arguments:
                raise malformed(_within(path, key), unknown_key(str(key), arguments))
        for key, (field, hint) in arguments.items():
            # A schema cannot state a default that is worked out, so generated clients send null for it.
            if key in data and not (data[key] is None and hasattr(field.default, "takes_self")):
                values[key] = self.value(data[key], hint, _within(path, key), depth + 1)
            elif IF_NOT_SAVED in field.metadata:
                values[key] = field.metadata[IF_NOT_SAVED]
            elif field.default is attrs.NOTHING:
                raise malformed(_within(path, key), Text("missing.", "指定がありません。"))
        return _built(path, values, _validated, cls, values)

    def tagged(self, tag: str, family: type, path: str) -> type:
        members = {name: cls for name, cls in self.admitted.items() if issubclass(cls, family)}
        if tag not in members:
            text = Text("{tag!r} is not one of {known}.", "{tag!r} はありません。使えるのは {known} です。")
            raise malformed(
                f"{path}.type", text.format(tag=shorten(tag), known=COMMA.join(members)), "unknown_type"
            )
        return members[tag]


def _validated(cls: type, values: dict[str, object]) -> object:
    instance = cls(**values)
    if attrs.validators.get_disabled():  # the host's choice for its own classes, not for a stranger's data
        for field in attrs.fields(cls):
            if field.validator:
                field.validator(instance, field, getattr(instance, field.name))
    return instance


def _built(path: str, keys: Iterable[str], build: Any, *arguments: object) -> Any:
    """Call `build`.

    If it raises, report the error under `path`, adding the key that its message starts with.
    """
    try:
        return build(*arguments)
    except (ValueError, TypeError) as error:  # ours are ValueErrors; a user's validator may raise either
        culprit = next((key for key in keys if str(error).startswith(f"{key} ")), None)
        fault = text_of(error) if isinstance(error, GameError) else Text(shorten(str(error), 200))
        raise malformed(_within(path, culprit) if culprit and path else path, fault) from error


def _spells(text: str, cls: object) -> bool:
    is_short = isinstance(cls, type) and issubclass(cls, Shorthand) and re.fullmatch(cls.text_pattern, text)
    return cls is Text or bool(is_short)


def _member_for(data: object, members: tuple[Any, ...]) -> Any:
    """The member of a union that has the shape of `data`; failing that, the first."""
    for member in members:
        origin = typing.get_origin(member)
        if origin is Literal:
            fits = data in typing.get_args(member)
        elif origin is tuple:
            fits = _kind(data) is list
        elif isinstance(data, str) and _spells(data, member):
            fits = True
        else:
            fits = _kind(data) is (member if member in _KINDS else dict)
        if fits:
            return member
    return members[0]
