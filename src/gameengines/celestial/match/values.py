"""The decorator for the engine's inner values.

They are frozen for the type checker only. No caller can reach them, and a class that enforces it takes
twice as long to build.
"""

from typing import TYPE_CHECKING

import attrs

__all__ = ["value"]

if TYPE_CHECKING:
    from attrs import frozen as value
else:
    value = attrs.define(unsafe_hash=True, on_setattr=attrs.setters.NO_OP, weakref_slot=False)
