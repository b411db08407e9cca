"""What can happen in a turn."""

from __future__ import annotations

import attrs

from gameengines.core import events
from gameengines.core.contract import Outcome

__all__ = ["Captured", "Ended", "Moved", "Passed", "Played", "Reversed", "Rewrote"]


class Event(events.Event):
    """Something that happened in Battle Combinator. `kind` is the class's name in snake case."""

    __slots__ = ()


@attrs.frozen
class Played(Event):
    """`player` put `card` at the back of the queue."""

    player: int
    card: str


@attrs.frozen
class Passed(Event):
    """`player` had no card to play."""

    player: int


@attrs.frozen
class Reversed(Event):
    """`player` reversed the ``"space"`` or the ``"queue"``."""

    player: int
    what: str


@attrs.frozen
class Moved(Event):
    """`card` went from the front of the queue to the end of the space."""

    card: str


@attrs.frozen
class Rewrote(Event):
    """The rule of `card` rewrote the space to `space`."""

    card: str
    space: str


@attrs.frozen
class Captured(Event):
    """`player` captured `cards`, worth `points`, in a turn of so many `rewrites`."""

    player: int
    cards: tuple[str, ...]
    points: int
    rewrites: int


@attrs.frozen
class Ended(Event):
    """The game ended."""

    outcome: Outcome
