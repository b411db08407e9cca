"""One decision's evaluation: what it sees, and the limits on its work."""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from gameengines.core.errors import PlanLimitError
from gameengines.plan.messages import MESSAGES
from gameengines.plan.vocabulary import Command

MAX_CALLS = 100_000
MAX_CALL_DEPTH = 100
MAX_ITEMS = 10_000
# So many operators, list items or actions count as one call, so that long ones cannot stall a server.
BULK = 8
_INTEGERS = range(-(2**63), 2**63)


def fit(number: int) -> int | None:
    return number if number in _INTEGERS else None


class Order(NamedTuple):
    """A command, and the position of the word that gave it. A value of type command is a tuple of these."""

    command: Command
    position: int


class Run:
    __slots__ = ("calls", "depth", "rng", "view")

    def __init__(self, view: Any, rng: random.Random) -> None:
        self.view, self.rng = view, rng
        self.calls = self.depth = 0

    def over(self, code: str, limit: int) -> PlanLimitError:
        return PlanLimitError(code, MESSAGES[code].format(limit=limit), player=self.view.player)

    def spend(self, calls: int) -> None:
        self.calls += calls
        if self.calls > MAX_CALLS:
            raise self.over("too_many_calls", MAX_CALLS)

    def weigh(self, items: tuple[Any, ...]) -> tuple[Any, ...]:
        """Pay for handling a list, and refuse one that is too large, counting the lists inside it."""
        if len(items) < BULK and tuple not in map(type, items):
            return items
        size, pending = 0, [items]
        while pending:
            inner = pending.pop()
            size += len(inner)
            if size > MAX_ITEMS:
                raise self.over("value_too_large", MAX_ITEMS)
            if tuple in map(type, inner):
                pending += [item for item in inner if type(item) is tuple]
        self.spend(size // BULK)
        return items


Frame: TypeAlias = tuple[Any, ...]
"""The values of the parameters in scope, outermost first."""
Code: TypeAlias = Callable[[Run, Frame], Any]
"""A compiled expression."""
