"""What a player can do in a turn."""

from __future__ import annotations

import functools
from typing import Literal

import attrs

from gameengines.combinator.logic.space import Space, reverse


@attrs.frozen(cache_hash=True)
class Action:
    """``play K``, ``pass``, ``reverse space`` or ``reverse queue``.

    Attributes:
        kind: Its first word.
        target: Its second, if it has one.
    """

    kind: Literal["play", "pass", "reverse"]
    target: str | None = None

    json_fields = ("text", "kind", "target")

    @property
    def text(self) -> str:
        """The canonical text, as ``str()`` gives it."""
        return self.kind if self.target is None else f"{self.kind} {self.target}"

    def __str__(self) -> str:
        return self.text


_action = functools.cache(Action)  # one object each, which the referee finds by identity


@functools.lru_cache(maxsize=4096)
def options(hand: str, may_reverse: bool, allowed: tuple[str, ...]) -> tuple[Action, ...]:
    plays = [_action("play", card) for card in dict.fromkeys(hand)] or [_action("pass")]
    reversals = [_action("reverse", what) for what in ("space", "queue") if may_reverse and what in allowed]
    return (*plays, *reversals)


def after_action(space: Space, queue: str, action: Action) -> tuple[Space, str]:
    """The space and the queue after step 1 of a turn."""
    if action.kind == "reverse":
        return (reverse(space), queue) if action.target == "space" else (space, queue[::-1])
    return space, queue + (action.target or "")
