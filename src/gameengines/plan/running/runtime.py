"""A plan at work: what it sees, and the limits on what it may do."""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import Any, TypeAlias

import attrs

from gameengines.plan.entry import Entry
from gameengines.plan.vocabulary import Command

MAX_CALLS = 100_000  # at one decision
MAX_GAME_CALLS = 3_000_000  # in one game, shared equally among its seats
MAX_CALL_DEPTH = 100
MAX_ITEMS = 10_000
# Other work is counted in calls too, by about what it costs.
BULK = 8  # so many items of a list count as a call
SCAN = 2  # and so many things that a word or a command looks through
NODES = 4  # and so many operators and operands
_SCALARS = frozenset({int, str, bool})
PLAIN = _SCALARS | {type(None)}
_INTEGERS = range(-(2**63), 2**63)


def fit(number: int) -> int | None:
    return number if number in _INTEGERS else None


@attrs.define(eq=False)
class Order:
    """A command, and the word that gave it. A value of the type command is a tuple of these."""

    command: Command
    position: int
    word: Entry
    arguments: tuple[Any, ...]

    def concerns(self, question: str | None, subject: object) -> bool:
        word = self.word
        if word.named and self.arguments[0] != subject:
            return False
        return question is None or word.questions is None or question in word.questions


class Over(Exception):
    """A limit was passed. The arguments are an error code and the limit."""


class Run:
    """One seat's evaluation of a plan. `calls` go on adding up from one decision to the next.

    `overhead` is for calls that take a few times longer than most. It counts toward the game's limit only.
    """

    def __init__(self, whole_game: int) -> None:
        self.whole_game = whole_game  # the calls of all the seats together
        self.calls = self.overhead = self.position = self.allowance = 0
        self.limit = self.depth = self.rolled = 0
        self.memo: dict[Any, Any] = {}  # for a word that remembers what it has already been paid for

    def begin(self, view: Any, rng: random.Random, rolls: list[int]) -> None:
        """Start a decision. To repeat an earlier attempt at it exactly, pass that attempt's `rolls`."""
        self.view, self.rng, self.rolls = view, rng, rolls
        self.allowance = self.allowance or self.whole_game // view.players
        self.depth = self.rolled = 0
        self.limit = self.calls + MAX_CALLS

    def chance(self, n: int | None, d: int | None) -> bool | None:
        if n is None or d is None or d < 1:
            return None
        if self.rolled == len(self.rolls):
            self.rolls.append(self.toss(n, d))
        self.rolled += 1
        return bool(self.rolls[self.rolled - 1])

    def toss(self, n: int, d: int) -> bool:
        return self.rng.randrange(d) < n

    def spend(self, calls: int) -> None:
        self.calls += calls
        if self.calls > self.limit or self.calls + self.overhead > self.allowance:
            raise self.over()

    def over(self) -> Over:
        if self.calls > self.limit:
            return Over("too_many_calls", MAX_CALLS)
        if self.calls + self.overhead > self.allowance:
            return Over("game_too_costly", self.allowance)
        return Over("calls_too_deep", MAX_CALL_DEPTH)

    def weigh(self, items: tuple[Any, ...]) -> tuple[Any, ...]:
        """Pay for handling a list, and refuse one that is too large, counting the lists inside it."""
        # A list's items are all of one type, or nil.
        if len(items) < BULK and (
            not items or type(items[0]) in _SCALARS or PLAIN.issuperset(map(type, items))
        ):
            return items
        size, pending = 0, [items]
        while pending:
            inner = pending.pop()
            size += len(inner)
            if size > MAX_ITEMS:
                raise Over("value_too_large", MAX_ITEMS)
            kinds = set(map(type, inner))
            self.overhead += 1 if kinds <= PLAIN else 1 + len(inner) // SCAN
            if tuple in kinds:
                pending += [item for item in inner if type(item) is tuple]
        self.spend(size // BULK)
        return items

    def equal(self, one: object, other: object) -> bool:
        if type(one) not in PLAIN:
            self.weigh(one if type(one) is tuple else (one,))
        return one == other


Frame: TypeAlias = tuple[Any, ...]
"""The values of the parameters in scope, outermost first."""
Code: TypeAlias = Callable[[Run, Frame], Any]
"""A compiled expression."""
