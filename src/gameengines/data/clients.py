"""Public values as plain data, for clients in other languages."""

from __future__ import annotations

import functools
import operator
from collections.abc import Mapping
from typing import Any

import attrs

from gameengines.data.secret import Secret
from gameengines.data.validation import NOT_SAVED
from gameengines.text.errors import FormatError

_PLAIN = (str, int, float, type(None))


def to_json(value: object) -> Any:
    """A view, action, event, outcome or arena result, or a tuple of them, as data that `json.dumps` takes.

    An attrs class gives its fields, or the attributes that it lists in ``json_fields``. A view always has
    the fields that all views share too, and whatever has a ``kind`` has that.

    Raises:
        FormatError: For a state or a record, which `dumps` saves instead.

    Example:
        >>> from gameengines import Outcome, to_json
        >>> to_json(Outcome(0, "points", (21, 4)))
        {'winner': 0, 'reason': 'points', 'scores': [21, 4]}
    """
    if isinstance(value, _PLAIN):
        return value
    if type(value) is tuple:  # most of a view is tuples of plain values, which need no further call
        return [item if isinstance(item, _PLAIN) else to_json(item) for item in value]
    if isinstance(value, Secret):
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
    raise FormatError("not_plain", f"A {cls.__name__} has no JSON form. Make its class with attrs.frozen.")


@functools.lru_cache(maxsize=256)
def json_fields(cls: type) -> tuple[str, ...]:
    """The keys of a class's JSON; none if it is no attrs class or named tuple."""
    if attrs.has(cls):
        public = [field for field in attrs.fields(cls) if NOT_SAVED not in field.metadata]
        own = [field.name for field in public if not field.name.startswith("_")]
    elif not (own := getattr(cls, "_fields", [])):
        return ()
    always = getattr(cls, "always_in_json", ("kind",) if hasattr(cls, "kind") and "kind" not in own else ())
    return tuple(dict.fromkeys([*always, *getattr(cls, "json_fields", own)]))
