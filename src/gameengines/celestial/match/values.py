"""The decorator for the engine's inner values.

Only the type checker keeps them from being changed. No caller can reach them, and a class that enforces it
takes twice as long to build.
"""

from typing import TYPE_CHECKING

import attrs

__all__ = ["value"]

if TYPE_CHECKING:
    from attrs import frozen as value
else:
    value = attrs.define(unsafe_hash=True, on_setattr=attrs.setters.NO_OP, weakref_slot=False)
