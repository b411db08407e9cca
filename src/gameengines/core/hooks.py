"""What a game may offer beyond the contract.

Generic code uses each if it is there, and does without if not.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Protocol, TypeGuard, TypeVar

from gameengines.text.names import Names

Hook = TypeVar("Hook")


class Summary(Protocol):
    def summary(self, view: Any, *, lang: str, names: Names) -> str:
        """A short board for a chat. Without it, ``render`` serves."""


class Groups(Protocol):
    def group(self, view: Any, action: Any, *, lang: str, names: Names) -> str:
        """The heading under which to offer an action."""


class Picture(Protocol):
    def to_svg(self, view: Any, *, lang: str, names: Names) -> str:
        """A picture, in which ``data-action`` marks what can be clicked."""


class Playout(Protocol):
    def playout(self, state: Any, rng: random.Random, policy: Any = None, limit: int | None = None) -> Any:
        """Play random actions, or those of the bot `policy`, until the game ends or for `limit` actions.

        A search calls this thousands of times, so it skips the states in between.
        """


class SecretActions(Protocol):
    def audience(self, state: Any, action: Any) -> Collection[int] | None:
        """The only players who may know that this action was taken; None if it is public."""


class ResignationEvents(Protocol):
    def trace_resign(self, state: Any, player: int) -> tuple[Any, tuple[Any, ...]]:
        """``resign``, with its events."""


class TimeOuts(Protocol):
    def trace_time_out(self, state: Any, player: int) -> tuple[Any, tuple[Any, ...]]:
        """``trace_resign``, but a game that it ends has the reason ``"timeout"``."""


class Solutions(Protocol):
    def exact_values(self, view: Any) -> Mapping[Any, float] | None:
        """The mover's result after each action under best play, the best first; None if it is not known."""


class Sprints(Protocol):
    def sprint(self, state: Any, bots: Sequence[Any], seed: int) -> tuple[Any, int] | None:
        """The outcome of ``play(state, bots, seed=seed)`` and its length, if it needs no record."""


def offers(game: object, hook: Callable[..., Hook]) -> TypeGuard[Hook]:
    """Whether a game has a hook's function. This is much quicker than `isinstance` with a protocol."""
    return hasattr(game, _FUNCTIONS[hook])


_FUNCTIONS: dict[object, str] = {
    Summary: "summary",
    Groups: "group",
    Picture: "to_svg",
    Playout: "playout",
    SecretActions: "audience",
    ResignationEvents: "trace_resign",
    TimeOuts: "trace_time_out",
    Solutions: "exact_values",
    Sprints: "sprint",
}
