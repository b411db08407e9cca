"""Public values as plain data, for clients in other languages."""

from __future__ import annotations

import functools
import operator
from collections.abc import Mapping
from typing import Any

import attrs

from gameengines.core.contract import VIEW_FIELDS, is_view
from gameengines.data.secret import Secret
from gameengines.text.errors import FormatError

_PLAIN = (str, int, float, type(None))


def to_json(value: object) -> Any:
    """A view, action, event, outcome or arena result, or a tuple of them, as data that `json.dumps` takes.

    An attrs class gives its fields, or the attributes that it lists in ``json_fields``. A view always has
    those of `GameView` too, and whatever has a ``kind`` has that.

    Raises:
        FormatError: For a `Secret`, such as a state or a record, which `dumps` saves instead. To be safe, so
            is anything else that has a ``game`` without being a whole view.

    Example:
        >>> from gameengines import Outcome, to_json
        >>> to_json(Outcome(0, "points", (21, 4)))
        {'winner': 0, 'reason': 'points', 'scores': [21, 4]}
    """
    if isinstance(value, _PLAIN):
        return value
    if type(value) is tuple:  # most of a view is tuples of plain values, which need no further call
        return [item if isinstance(item, _PLAIN) else to_json(item) for item in value]
    if isinstance(value, Secret) or (hasattr(value, "game") and not is_view(value)):
        raise FormatError("secret", f"A {type(value).__name__} is secret. Send a view of it instead.")
    cls: type = type(value)
    if names := json_fields(cls):
        return {
            name: item if isinstance(item := getattr(value, name), _PLAIN) else to_json(item)
            for name in names
        }
    if isinstance(value, tuple | list):
        return [to_json(item) for item in value]
    if isinstance(value, Mapping):
        return {str(key): to_json(item) for key, item in value.items()}
    if hasattr(value, "__index__"):
        return operator.index(value)
    if attrs.has(cls):
        return {}
    raise FormatError("not_plain", f"A {cls.__name__} has no JSON form.")


@functools.lru_cache(maxsize=256)
def json_fields(cls: type) -> tuple[str, ...]:
    """The keys of a class's JSON; none if it is no attrs class or named tuple."""
    names = [field.name for field in attrs.fields(cls)] if attrs.has(cls) else getattr(cls, "_fields", ())
    has = {*names, *dir(cls)} if names or attrs.has(cls) else set()
    names = getattr(cls, "json_fields", None) or getattr(cls, "_json_fields", None) or names
    always = [
        name for name in (VIEW_FIELDS if "game" in has else ("kind",)) if name in has and name not in names
    ]
    return (*always, *(name for name in names if name != "game"))
