"""What can happen in a game. In every event, `card` is an id and `name` is that card's name."""

from __future__ import annotations

import attrs

from gameengines.core import events
from gameengines.core.contract import Outcome

__all__ = [
    "Allowed",
    "BitAdded",
    "BitDelayed",
    "BitMoved",
    "BitRecoloured",
    "BitRemoved",
    "CardInserted",
    "CardMoved",
    "CardRemoved",
    "CardReplaced",
    "Claimed",
    "Copied",
    "Damaged",
    "Eliminated",
    "Ended",
    "Fizzled",
    "Gained",
    "Jumped",
    "Locked",
    "NumberChanged",
    "Passed",
    "Prevented",
    "Protected",
    "Ran",
    "Reversed",
    "Skipped",
    "TokenGained",
]


class Event(events.Event):
    """Something that happened in Programmer's Nightmare. `kind` is the class's name in snake case."""

    __slots__ = ()


@attrs.frozen
class Claimed(Event):
    """`player` claimed a card, and `target` got the bit on it."""

    player: int
    card: int
    name: str
    target: int


@attrs.frozen
class Ran(Event):
    """An activation began: by `player`, or by nobody on a vacant card."""

    player: int | None
    card: int
    name: str


@attrs.frozen
class Passed(Event):
    """`player` let a bit pass: by choice, or because a token `delayed` it."""

    player: int
    card: int
    name: str
    delayed: bool

    @property
    def minor(self) -> bool:
        """A brief log leaves out a pass by choice."""
        return not self.delayed


@attrs.frozen
class Allowed(Event):
    """`player` kept a SKIP token."""

    player: int

    minor = True


@attrs.frozen
class Skipped(Event):
    """`player` spent a SKIP token to stop the run of `target`."""

    player: int
    target: int
    card: int
    name: str


@attrs.frozen
class Copied(Event):
    """The text of a card started as a copy."""

    card: int
    name: str


@attrs.frozen
class Gained(Event):
    """`player` gained `amount`, and now has `points`."""

    player: int
    amount: int
    points: int


@attrs.frozen
class Damaged(Event):
    """`player` took `amount` damage, and now has `points`."""

    player: int
    amount: int
    points: int


@attrs.frozen
class Prevented(Event):
    """`player` was protected from `amount` damage."""

    player: int
    amount: int


@attrs.frozen
class Protected(Event):
    """`player` takes no damage in so many further `activations`."""

    player: int
    activations: int


@attrs.frozen
class TokenGained(Event):
    """`player` got a SKIP token."""

    player: int


@attrs.frozen
class BitAdded(Event):
    """A card got a new bit of `player`."""

    player: int
    card: int
    name: str


@attrs.frozen
class BitRemoved(Event):
    """A card lost a bit of `player`."""

    player: int
    card: int
    name: str


@attrs.frozen
class BitMoved(Event):
    """A bit of `player` moved from a card to the card `to`."""

    player: int
    card: int
    name: str
    to: int


@attrs.frozen
class BitRecoloured(Event):
    """A bit of `player` became a bit of `target`."""

    player: int
    target: int
    card: int
    name: str


@attrs.frozen
class BitDelayed(Event):
    """A bit of `player` got a token, and will miss its next run."""

    player: int
    card: int
    name: str


@attrs.frozen
class NumberChanged(Event):
    """A card's number, counting from 1, went from `old` to `new`."""

    card: int
    name: str
    index: int
    old: int
    new: int


@attrs.frozen
class CardMoved(Event):
    """A card moved, and now follows the card `after`."""

    card: int
    name: str
    after: int


@attrs.frozen
class CardInserted(Event):
    """A card was drawn into the gap after the card `after`."""

    card: int
    name: str
    after: int


@attrs.frozen
class CardReplaced(Event):
    """A card of the kind `old` was replaced by one of the kind `name`."""

    card: int
    name: str
    old: str


@attrs.frozen
class CardRemoved(Event):
    """A card was discarded with the `bits` of these players."""

    card: int
    name: str
    bits: tuple[int, ...]


@attrs.frozen
class Reversed(Event):
    """The running direction is now ``"forward"`` (dealing order) or ``"backward"``."""

    direction: str


@attrs.frozen
class Jumped(Event):
    """The counter jumped to a card."""

    card: int
    name: str


@attrs.frozen
class Locked(Event):
    """A card locked on to the card `to`, and jumps there from now on."""

    card: int
    name: str
    to: int

    minor = True


@attrs.frozen
class Fizzled(Event):
    """A card's text, or a part of it, came to nothing.

    The `reason` is ``loop_limit``, ``target_gone``, ``jump_lapsed``, ``empty_deck``, ``token_limit``,
    ``card_full``, ``no_damage``, ``zero``, ``no_choice``, ``no_change``, or for a copy ``already_running``,
    ``text_limit`` or ``never_copied``.
    """

    card: int
    name: str
    reason: str


@attrs.frozen
class Eliminated(Event):
    """`player` is out, and all their bits and tokens are removed."""

    player: int


@attrs.frozen
class Ended(Event):
    """The game ended."""

    outcome: Outcome
