"""Chance as a value: a keyed BLAKE2b counter stream, the same on every Python."""

from __future__ import annotations

import math
import operator
import secrets
from collections.abc import Iterable
from hashlib import blake2b
from typing import TypeVar

import attrs

from gameengines.data.secret import Secret
from gameengines.data.validation import refuse

T = TypeVar("T")
KEY_BYTES = 16
_PICKS_PER_BLOCK = 20  # leaves over 100 of a block's 512 bits to spare, even in a deck of a million


def check_seed(seed: object) -> None:
    if seed is not None and not hasattr(seed, "__index__"):
        raise refuse("seed", "a whole number or None", seed)


def stated_seed(seed: int | None) -> int:
    """The caller's seed, or a new one that is short enough to type again."""
    check_seed(seed)
    return secrets.randbelow(10**9) if seed is None else operator.index(seed)


def derive(seed: int | None, *purpose: object) -> int:
    """A 128-bit seed for one purpose, independent of all others. It is secret if `seed` is None."""
    if seed is None:
        return secrets.randbits(8 * KEY_BYTES)
    check_seed(seed)
    label = "/".join([f"{int(seed):x}", *map(str, purpose)])
    return int.from_bytes(blake2b(label.encode(), digest_size=KEY_BYTES).digest())


@attrs.frozen
class Stream(Secret):
    """A random stream that a state can hold. Each draw returns the stream to use next.

    Attributes:
        key: The secret from which every draw follows.
        counter: How many draws there have been.

    Example:
        >>> from gameengines import Stream
        >>> die, rest = Stream.from_seed(1).below(6)
        >>> rest.counter
        1
    """

    key: bytes = attrs.field(repr=False)
    counter: int = attrs.field(default=0, repr=False)

    @classmethod
    def from_seed(cls, seed: int | None) -> Stream:
        """The stream of a seed; with None, one keyed by 128 secret bits."""
        return cls(derive(seed, "stream").to_bytes(KEY_BYTES))

    def below(self, bound: int) -> tuple[int, Stream]:
        """A number from 0 to ``bound - 1``, and the rest of the stream."""
        # The remainder of 512 bits is uneven by far less than could ever be observed.
        block = blake2b(self.counter.to_bytes(8), key=self.key).digest()
        return int.from_bytes(block) % bound, Stream(self.key, self.counter + 1)

    def shuffle(self, items: Iterable[T]) -> tuple[tuple[T, ...], Stream]:
        """The items in a random order, and the rest of the stream."""
        deck, stream = list(items), self
        # Each pick goes to the back, so the first `size` items are those not yet picked.
        for top in range(len(deck), 0, -_PICKS_PER_BLOCK):
            picks = min(top, _PICKS_PER_BLOCK)
            digits, stream = stream.below(math.perm(top, picks))
            for size in range(top, top - picks, -1):
                digits, pick = divmod(digits, size)
                deck.append(deck.pop(pick))
        return tuple(deck), stream
