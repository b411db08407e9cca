"""What can happen in a game. Players count from 0, and cards are named by id."""

from __future__ import annotations

import attrs

from gameengines.core.events import Ended, Event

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


@attrs.frozen
class Claimed(Event):
    """A card was claimed.

    Attributes:
        player: Who claimed it.
        card: The card's id.
        name: Its name.
        target: Who got the bit: the claimer, except on a card such as PROGRAM_ERROR.
    """

    player: int
    card: int
    name: str
    target: int


@attrs.frozen
class Ran(Event):
    """An activation began.

    Attributes:
        player: The runner; None where a vacant card runs by itself.
        card: The host's id.
        name: Its name.
    """

    player: int | None
    card: int
    name: str


@attrs.frozen
class Passed(Event):
    """A bit did not run.

    Attributes:
        player: Its owner.
        card: The host's id.
        name: Its name.
        delayed: Whether a token made it pass, rather than its owner.
    """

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
    """A SKIP token was kept.

    Attributes:
        player: Its holder.
    """

    player: int

    minor = True


@attrs.frozen
class Skipped(Event):
    """A SKIP token stopped a run.

    Attributes:
        player: Who spent it.
        target: Who had said ``run``.
        card: The host's id.
        name: Its name.
    """

    player: int
    target: int
    card: int
    name: str


@attrs.frozen
class Copied(Event):
    """The text of a card started as a copy.

    Attributes:
        card: The copied card's id.
        name: Its name.
    """

    card: int
    name: str


@attrs.frozen
class Gained(Event):
    """Points were gained.

    Attributes:
        player: Who gained them.
        amount: How many.
        points: What the player has now.
    """

    player: int
    amount: int
    points: int


@attrs.frozen
class Damaged(Event):
    """Damage was taken.

    Attributes:
        player: Who took it.
        amount: How much.
        points: What the player has left.
    """

    player: int
    amount: int
    points: int


@attrs.frozen
class Prevented(Event):
    """Damage was prevented.

    Attributes:
        player: Who was protected.
        amount: How much it would have been.
    """

    player: int
    amount: int


@attrs.frozen
class Protected(Event):
    """A player will take no damage for a while.

    Attributes:
        player: Who.
        activations: In how many activations after this one.
    """

    player: int
    activations: int


@attrs.frozen
class TokenGained(Event):
    """A SKIP token was gained.

    Attributes:
        player: Its holder.
    """

    player: int


@attrs.frozen
class BitAdded(Event):
    """A card got a new bit.

    Attributes:
        player: The bit's owner.
        card: The card's id.
        name: Its name.
    """

    player: int
    card: int
    name: str


@attrs.frozen
class BitRemoved(Event):
    """A card lost a bit.

    Attributes:
        player: Whose bit it was.
        card: The card's id.
        name: Its name.
    """

    player: int
    card: int
    name: str


@attrs.frozen
class BitMoved(Event):
    """A bit moved to another card.

    Attributes:
        player: Its owner.
        card: The id of the card that it left.
        name: That card's name.
        to: The id of the card that it reached.
    """

    player: int
    card: int
    name: str
    to: int


@attrs.frozen
class BitRecoloured(Event):
    """A bit changed hands.

    Attributes:
        player: Whose it was.
        target: Whose it is now.
        card: The id of its card.
        name: That card's name.
    """

    player: int
    target: int
    card: int
    name: str


@attrs.frozen
class BitDelayed(Event):
    """A bit got a token, and will miss its next run.

    Attributes:
        player: Its owner.
        card: The id of its card.
        name: That card's name.
    """

    player: int
    card: int
    name: str


@attrs.frozen
class NumberChanged(Event):
    """A card's number was raised or lowered.

    Attributes:
        card: The card's id.
        name: Its name.
        index: Which of its numbers, from 1.
        old: What it was.
        new: What it is; the same, if it was at a limit.
    """

    card: int
    name: str
    index: int
    old: int
    new: int


@attrs.frozen
class CardMoved(Event):
    """A card moved.

    Attributes:
        card: The card's id.
        name: Its name.
        after: The id of the card that it now follows.
    """

    card: int
    name: str
    after: int


@attrs.frozen
class CardInserted(Event):
    """A card was drawn into a gap.

    Attributes:
        card: The new card's id.
        name: Its name.
        after: The id of the card that it follows.
    """

    card: int
    name: str
    after: int


@attrs.frozen
class CardReplaced(Event):
    """A card was replaced by a drawn one.

    Attributes:
        card: The id that passed from one to the other.
        name: The new card's name.
        old: The discarded card's name.
    """

    card: int
    name: str
    old: str


@attrs.frozen
class CardRemoved(Event):
    """A card was discarded.

    Attributes:
        card: The card's id.
        name: Its name.
        bits: The owner of each bit that went with it.
    """

    card: int
    name: str
    bits: tuple[int, ...]


@attrs.frozen
class Reversed(Event):
    """The running direction changed.

    Attributes:
        direction: ``"forward"``, which is dealing order, or ``"backward"``.
    """

    direction: str


@attrs.frozen
class Jumped(Event):
    """The counter jumped.

    Attributes:
        card: The id of the card where it landed.
        name: Its name.
    """

    card: int
    name: str


@attrs.frozen
class Locked(Event):
    """A card locked on to another, and jumps there from now on.

    Attributes:
        card: The card's id.
        name: Its name.
        to: The other's id.
    """

    card: int
    name: str
    to: int

    minor = True


@attrs.frozen
class Fizzled(Event):
    """A card's text, or a part of it, came to nothing.

    Attributes:
        card: The card's id; for a jump that lapsed, its target's.
        name: Its name.
        reason: ``loop_limit``, ``target_gone``, ``jump_lapsed``, ``empty_deck``, ``token_limit``,
            ``card_full``, ``no_damage``, ``zero``, ``nobody``, ``condition``, ``no_choice`` or
            ``no_change``; for a copy, ``already_running``, ``text_limit`` or ``never_copied``.
    """

    card: int
    name: str
    reason: str


@attrs.frozen
class Eliminated(Event):
    """A player is out, and all their bits and tokens are removed.

    Attributes:
        player: Who.
        cause: They ran out of ``points`` or of ``bits``, they ``resigned``, or their ``timeout`` came.
            Equality leaves it out.
    """

    player: int
    cause: str = attrs.field(default="", eq=False)
