"""Public values as plain data, for clients in other languages."""

from __future__ import annotations

from typing import Any

import attrs

from gameengines.core.errors import FormatError
from gameengines.core.events import Event
from gameengines.core.record import Record
from gameengines.core.stream import Stream


def to_json(value: object) -> Any:
    """A view, action, event or outcome, or a tuple of them, as data that `json.dumps` takes.

    States and records are refused, since they hold secrets: `dumps` saves them.
    """
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        return {name: to_json(item) for name, item in value._asdict().items()}
    if isinstance(value, tuple | list):
        return [to_json(item) for item in value]
    is_state = hasattr(value, "game") and not hasattr(value, "player")
    if is_state or isinstance(value, Record | Stream):
        raise FormatError("secret", f"A {type(value).__name__} is secret. Send a view of it instead.")
    cls = type(value)
    if not attrs.has(cls):
        raise FormatError("not_plain", f"A {cls.__name__} has no JSON form.")
    # A class lists `_json_fields` where its public face is not simply its fields.
    names = getattr(cls, "_json_fields", None) or [field.name for field in attrs.fields(cls)]
    data = {name: to_json(getattr(value, name)) for name in names}
    return {"kind": value.kind, **data} if isinstance(value, Event) else data
