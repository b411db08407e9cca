"""A kind of card, and one such card lying in the program."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator
from typing import Literal

import attrs

from gameengines.data.validation import as_int, as_tuple, each, instance, one_of, refuse, whole
from gameengines.nightmare.actions import MAX_BITS, MAX_NUMBERS
from gameengines.nightmare.ops.base import (
    MAX_NUMBER,
    Number,
    Operation,
    as_effect,
    check_amount,
    check_effect,
    check_formula,
)
from gameengines.text.errors import RulesError
from gameengines.text.phrases import Text, as_text

MAX_TEXT = 10_000  # characters
_MAX_NESTING = 8


@attrs.frozen(cache_hash=True)
class Card:
    """A kind of card: its data, its words and its effect.

    Attributes:
        name: One line of up to 40 characters.
        copies: How many are in the deck.
        numbers: The figures that INCREMENT and DECREMENT change, each from 0 to 20. The effect reads the
            first as ``Number(1)``, and the text shows it as ``{1}``.
        effect: The operations that it runs, in order. A single one need not be in a tuple.
        text: What it says. A plain string will do. Cards that differ only in their words are equal.
        note: A longer explanation.
        runs: When the effect runs: when a bit's owner is ``"asked"`` and agrees, ``"always"`` for each
            bit, or only on arrival at a ``"vacant"`` card, for nobody.
        claim_for: Who gets the bit when it is claimed: the ``"claimer"``, or ``"another"`` player.

    Example:
        >>> from gameengines.nightmare import Card, ops
        >>> steal = (ops.Damage(ops.Number(1)), ops.Gain(ops.Number(1)))
        >>> leech = Card("LEECH", numbers=(1,), effect=steal, text="Take {1} from another player.")
    """

    name: str = attrs.field(validator=instance(str))
    copies: int = attrs.field(default=1, kw_only=True, converter=as_int, validator=whole(0, 100))
    numbers: tuple[int, ...] = attrs.field(
        default=(),
        kw_only=True,
        converter=as_tuple,
        validator=each(whole(0, MAX_NUMBER), at_most=MAX_NUMBERS),
    )
    effect: tuple[Operation, ...] = attrs.field(kw_only=True, converter=as_effect, validator=check_effect)
    text: Text = attrs.field(
        default=Text(""), eq=False, kw_only=True, converter=as_text, validator=instance(Text)
    )
    note: Text = attrs.field(
        default=Text(""), eq=False, kw_only=True, converter=as_text, validator=instance(Text)
    )
    runs: Literal["asked", "always", "vacant"] = attrs.field(
        default="asked", kw_only=True, validator=one_of("asked", "always", "vacant")
    )
    claim_for: Literal["claimer", "another"] = attrs.field(
        default="claimer", kw_only=True, validator=one_of("claimer", "another")
    )

    def __attrs_post_init__(self) -> None:
        if not (0 < len(self.name) <= 40 and self.name.isprintable() and self.name == self.name.strip()):
            raise refuse("name", Text("a line of 1 to 40 characters", "1から40文字の1行"), self.name)
        for field, words in ("text", self.text), ("note", self.note):
            if len(longest := max(words.en, words.ja, key=len)) > MAX_TEXT:
                raise refuse(
                    field, Text("{n} characters at most", "{n}文字以内の文").format(n=MAX_TEXT), longest
                )
        for part in _parts(self.effect, 0):
            if isinstance(part, Number) and part.index > len(self.numbers):
                text = Text(
                    "{name} uses Number({index}), but has {count} numbers.",
                    "{name} は{index}つ目の数字を使いますが、numbers には{count}個しかありません。",
                )
                raise RulesError(
                    "bad_card", text.format(name=self.name, index=part.index, count=len(self.numbers))
                )
        try:
            hash(self.effect)
        except TypeError:
            message = f"The operations of {self.name} must be attrs.frozen classes with tuples inside."
            raise RulesError("bad_card", message) from None


def _parts(value: object, depth: int) -> Iterator[object]:
    if depth > _MAX_NESTING:
        text = Text("Operations may nest {n} deep at most.", "操作の入れ子は{n}段までです。")
        raise RulesError("bad_card", text.format(n=_MAX_NESTING))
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


def formulas_of(card: Card) -> Iterator[tuple[str, str]]:
    """Each formula in its effect, as ``"amount"`` or ``"condition"`` and the text."""
    for part in _parts(card.effect, 0):
        kind: type = type(part)
        for field in attrs.fields(kind) if isinstance(part, Operation) else ():
            value = getattr(part, field.name)
            if isinstance(value, str) and field.validator in (check_amount, check_formula):
                yield "condition" if field.validator is check_formula else "amount", value


@functools.lru_cache(maxsize=256)  # of texts that MAX_TEXT bounds, so 20 MB at worst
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

    json_fields = ("id", "name", "numbers", "bits", "delayed", "lock", "broken")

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


def changed(
    card: ProgramCard,
    *,
    numbers: tuple[int, ...] | None = None,
    bits: tuple[int, ...] | None = None,
    delayed: tuple[bool, ...] | None = None,
) -> ProgramCard:
    """What `attrs.evolve` gives, at a third of the cost."""
    numbers = card.numbers if numbers is None else numbers
    bits = card.bits if bits is None else bits
    delayed = card.delayed if delayed is None else delayed
    return ProgramCard(card.id, card.card, card.serial, numbers, bits, delayed, card.lock, card.broken)
