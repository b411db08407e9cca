"""Quick copies between frozen values and the scratch objects that a step changes.

An attrs ``__init__`` sets fields one by one, which is slow for a large class. These take the whole
``__dict__``, so they suit only classes with ``slots=False``, and without validators or a cached hash.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

from gameengines.core.contract import E

T = TypeVar("T")
_new, _set = object.__new__, object.__setattr__


def copy_as(cls: type[T], value: object) -> T:
    """A `cls` with the fields of `value`."""
    twin = _new(cls)
    _set(twin, "__dict__", {**value.__dict__})
    return twin


def freeze(cls: type[T], scratch: object) -> T:
    """A `cls` that takes over the fields of `scratch`, which must not be changed again."""
    twin = _new(cls)
    _set(twin, "__dict__", scratch.__dict__)
    return twin


P = ParamSpec("P")


class Narrator(Generic[E]):
    """Collects a step's events. When nobody listens they are not even built."""

    events: list[E] | None

    def tell(self, event: Callable[P, E], *args: P.args, **kwargs: P.kwargs) -> None:
        if self.events is not None:
            self.events.append(event(*args, **kwargs))
