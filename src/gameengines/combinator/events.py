"""What can happen in a turn."""

from __future__ import annotations

import attrs

from gameengines.core.events import Ended, Event

__all__ = ["Captured", "Ended", "Moved", "Passed", "Played", "Reversed", "Rewrote"]


@attrs.frozen
class Played(Event):
    """A card went from a hand to the back of the queue.

    Attributes:
        player: Who played it.
        card: Its name.
    """

    player: int
    card: str


@attrs.frozen
class Passed(Event):
    """A player had no card to play.

    Attributes:
        player: Who passed.
    """

    player: int


@attrs.frozen
class Reversed(Event):
    """A player spent their reversal.

    Attributes:
        player: Who did.
        what: ``"space"`` or ``"queue"``.
    """

    player: int
    what: str


@attrs.frozen
class Moved(Event):
    """A card went from the front of the queue to the end of the space.

    Attributes:
        card: Its name.
    """

    card: str

    minor = True


@attrs.frozen
class Rewrote(Event):
    """The first card's rule rewrote the space.

    Attributes:
        card: That card's name.
        space: The space afterwards, as text.
    """

    card: str
    space: str

    minor = True


@attrs.frozen
class Captured(Event):
    """The mover took the cards that had left the space.

    Attributes:
        player: The mover.
        cards: Their names.
        points: What they are worth together.
        rewrites: How many rewrites the turn had. Two or more are a combo.
    """

    player: int
    cards: tuple[str, ...]
    points: int
    rewrites: int
