"""The answers that a player can give."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Literal, TypeAlias

import attrs

Question: TypeAlias = Literal[
    "claim", "run", "skip", "card", "bit", "number", "player", "after", "direction", "swap"
]
Kind: TypeAlias = Literal[
    "claim", "run", "pass", "skip", "allow", "card", "bit", "number", "player", "after",
    "forward", "backward", "swap before", "swap after", "swap around",
]  # fmt: skip


@attrs.frozen(cache_hash=True)
class Action:
    """An answer, such as ``run``, ``card 7`` or ``bit 7.2``.

    Attributes:
        kind: The text without its numbers.
        target: A card's id, or a player from 0; None where the kind has neither.
        index: Which of a card's bits or numbers, from 1; None for the other kinds.
    """

    kind: Kind
    target: int | None = None
    index: int | None = None

    json_fields = ("text", "kind", "target", "index")

    @property
    def text(self) -> str:
        """The canonical text, as ``str()`` gives it."""
        return str(self)

    @property
    def player(self) -> int:
        """The seat that a ``player`` action names. Other kinds have no such attribute."""
        if self.kind != "player" or self.target is None:
            raise AttributeError(f"'{self}' names no player.")
        return self.target

    @property
    def place(self) -> int:
        """`index` counted from 0: where the bit or number is in its card's `bits` or `numbers`."""
        if self.index is None:
            raise AttributeError(f"'{self}' names no bit or number.")
        return self.index - 1

    def __str__(self) -> str:
        if self.target is None:
            return self.kind if self.index is None else f"{self.kind} {self.index}"
        return (
            f"{self.kind} {self.target}" if self.index is None else f"{self.kind} {self.target}.{self.index}"
        )


Actions = tuple[Action, ...]

MAX_BITS = 20
MAX_NUMBERS = 9


# Looking an action up is several times faster than building it. Ids never pass 1,000, which bounds these.
@functools.lru_cache(maxsize=16)
def naming(kind: Kind) -> Callable[[int], Action]:
    """Gives the action of that kind for a card's id or a player."""
    return functools.cache(functools.partial(Action, kind))


@functools.cache
def bits_on(id: int) -> Actions:
    return tuple(Action("bit", id, index) for index in range(1, MAX_BITS + 1))


@functools.cache
def numbers_on(id: int) -> Actions:
    return tuple(Action("number", id, index) for index in range(1, MAX_NUMBERS + 1))


RUN, PASS = Action("run"), Action("pass")
ALLOW, SKIP = Action("allow"), Action("skip")
FORWARD, BACKWARD = Action("forward"), Action("backward")
SWAP_BEFORE, SWAP_AFTER, SWAP_AROUND = Action("swap before"), Action("swap after"), Action("swap around")
NAMES_A_CARD = frozenset({"claim", "card", "bit", "number", "after"})
