"""The public facts of a match, half-resolved uses and attacks included."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias

import attrs

from gameengines.celestial.actions import Action
from gameengines.celestial.events import Hit, Rolled, Used
from gameengines.celestial.match.fighter import Fighter
from gameengines.celestial.match.menu import Offers
from gameengines.celestial.match.values import value
from gameengines.celestial.rules import Rules
from gameengines.core.contract import Outcome

if TYPE_CHECKING:
    from gameengines.celestial.match.scratch import Scratch

Remembered: TypeAlias = Used | Hit | Rolled
"""The events that plans can look back on."""


class Frame:
    """Something still to be done. The match takes the top frame off its stack and runs it."""

    __slots__ = ()

    def run(self, match: Scratch) -> None:
        raise NotImplementedError

    def choose(self, match: Scratch, action: Action) -> None:
        """Go on with the answer to the question that `run` asked."""
        raise NotImplementedError


@value
class Snapshot:
    """The start of a turn, once its initiative is known, and the history of the turn before."""

    fighters: tuple[Fighter, Fighter]
    first: int
    history_before: tuple[Remembered, ...]


@value
class Board:
    """All that is public. Views share it by reference."""

    rules: Rules = attrs.field(repr=False)
    fighters: tuple[Fighter, Fighter]
    stack: tuple[Frame, ...] = ()
    history: tuple[Remembered, ...] = attrs.field(default=(), hash=False, repr=False)  # of this turn
    turn: int = 1
    first: int | None = None
    ply: int = 0
    uses: int = 0
    work: int = 0  # see match/work.py
    work_per_frame: int = 1
    question: str | None = None
    asked: int | None = None
    legal: tuple[Action, ...] = ()
    outcome: Outcome | None = None
    snapshots: tuple[Snapshot, ...] = attrs.field(default=(), hash=False, repr=False)
    any_ailment: bool = False  # so far in the match
    offers: tuple[Offers, Offers] = attrs.field(default=((), ()), repr=False)  # follow from the slots


def in_order(first: int | None) -> tuple[int, int]:
    """The first mover, then the second."""
    return (1, 0) if first == 1 else (0, 1)
