"""A kind of card, and one such card lying in the program."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal

import attrs

from gameengines.core.errors import RulesError
from gameengines.core.text import Text, as_text
from gameengines.core.validation import as_tuple, each, instance, one_of, refuse, whole
from gameengines.nightmare.ops.base import (
    MAX_NUMBER,
    MAX_NUMBERS,
    Number,
    Operation,
    as_effect,
    check_effect,
)

MAX_BITS = 20
_MAX_NESTING = 8


@attrs.frozen(cache_hash=True)
class Card:
    """A kind of card: its data, its words and its effect.

    `numbers` are the figures that INCREMENT and DECREMENT change. The effect reads them as ``Number(1)``
    and so on, and `text` shows them as ``{1}``. `note` is a longer explanation. Both may be plain strings.

    `runs` says when the effect runs: when a bit's owner is ``"asked"`` and agrees, ``"always"`` for each
    bit, or only on arrival at a ``"vacant"`` card, for nobody. `claim_for` says who gets the bit when the
    card is claimed: the ``"claimer"``, or ``"another"`` player.
    """

    name: str = attrs.field(validator=instance(str))
    copies: int = attrs.field(default=1, kw_only=True, validator=whole(0, 100))
    numbers: tuple[int, ...] = attrs.field(
        default=(),
        kw_only=True,
        converter=as_tuple,
        validator=each(whole(0, MAX_NUMBER), at_most=MAX_NUMBERS),
    )
    effect: tuple[Operation, ...] = attrs.field(kw_only=True, converter=as_effect, validator=check_effect)
    text: Text = attrs.field(default=Text(""), kw_only=True, converter=as_text, validator=instance(Text))
    note: Text = attrs.field(default=Text(""), kw_only=True, converter=as_text, validator=instance(Text))
    runs: Literal["asked", "always", "vacant"] = attrs.field(
        default="asked", kw_only=True, validator=one_of("asked", "always", "vacant")
    )
    claim_for: Literal["claimer", "another"] = attrs.field(
        default="claimer", kw_only=True, validator=one_of("claimer", "another")
    )

    def __attrs_post_init__(self) -> None:
        if not (0 < len(self.name) <= 40 and self.name.isprintable() and self.name == self.name.strip()):
            raise refuse("name", "a line of 1 to 40 characters", self.name)
        for part in _parts(self.effect, 0):
            if isinstance(part, Number) and part.index > len(self.numbers):
                message = f"{self.name} uses Number({part.index}), but has {len(self.numbers)} numbers."
                raise RulesError("bad_card", message)
        try:
            hash(self.effect)
        except TypeError:
            message = f"The operations of {self.name} must be attrs.frozen classes with tuples inside."
            raise RulesError("bad_card", message) from None


def _parts(value: object, depth: int) -> Iterator[object]:
    if depth > _MAX_NESTING:
        raise RulesError("bad_card", f"Operations may nest {_MAX_NESTING} deep at most.")
    yield value
    if isinstance(value, tuple):
        for item in value:
            yield from _parts(item, depth)
    elif isinstance(value, Operation):
        cls: type = type(value)
        if not attrs.has(cls):
            raise RulesError("bad_card", f"{cls.__name__} must be an attrs.frozen class.")
        for field in attrs.fields(cls):
            yield from _parts(getattr(value, field.name), depth + 1)


def with_numbers(text: Text, numbers: tuple[int, ...]) -> Text:
    """Fill in ``{1}`` and its like. `str.format` would let a card's text run format specifications."""
    shown = {f"{{{index}}}": str(number) for index, number in enumerate(numbers, 1)}
    en, ja = (
        re.sub(r"\{\d\}", lambda hole: shown.get(hole[0], hole[0]), side) for side in (text.en, text.ja)
    )
    return Text(en, ja)


@attrs.frozen
class ProgramCard:
    """A card in the program.

    Attributes:
        id: Its number in actions and logs, from 1 in dealing order. A replacement inherits it.
        card: Its kind.
        serial: Which of the game's cards it is, from 1 as dealt and drawn. A replacement has its own.
        numbers: Its numbers as they now stand.
        bits: The owner of each bit on it, oldest first.
        delayed: For each bit, whether a token makes it miss its next run.
        lock: The id of the card that a GOTO has locked on to.
        broken: Whether the card that it had locked on to has gone.
    """

    id: int
    card: Card = attrs.field(repr=lambda card: card.name)
    serial: int = attrs.field(repr=False)
    numbers: tuple[int, ...]
    bits: tuple[int, ...] = ()
    delayed: tuple[bool, ...] = ()
    lock: int | None = None
    broken: bool = False

    _json_fields = ("id", "name", "numbers", "bits", "delayed", "lock", "broken")

    @property
    def name(self) -> str:
        """The name of its kind."""
        return self.card.name

    @property
    def full(self) -> bool:
        """Whether it holds the most bits that a card can, 20."""
        return len(self.bits) >= MAX_BITS

    def text(self, lang: str = "en") -> str:
        """What the card says, with its current numbers."""
        return with_numbers(self.card.text, self.numbers)[lang]


def with_bits(card: ProgramCard, bits: tuple[int, ...], delayed: tuple[bool, ...]) -> ProgramCard:
    return ProgramCard(
        id=card.id, card=card.card, serial=card.serial, numbers=card.numbers,
        bits=bits, delayed=delayed, lock=card.lock, broken=card.broken,
    )  # fmt: skip
