"""The public facts of a match, half-resolved uses and attacks included."""

from __future__ import annotations

from typing import Any, TypeAlias

import attrs

from gameengines.celestial.actions import Action, Question
from gameengines.celestial.events import Rolled, Used
from gameengines.celestial.match.menu import Offers
from gameengines.celestial.match.values import value
from gameengines.celestial.rules.fighter import Fighter
from gameengines.celestial.rules.options import Rules
from gameengines.core.outcome import Outcome


@value
class Struck:
    """A finished attack, as plans see it. `assigned` is the `damage` dealt plus what defences stopped."""

    turn: int
    player: int
    target: int
    skill: str
    counter: bool
    damage: int
    assigned: int


Remembered: TypeAlias = Used | Struck | Rolled
"""What plans can look back on."""


class Frame:
    """Something still to be done. The match, a `Scratch`, takes the top frame off its stack and runs it."""

    __slots__ = ()

    def run(self, match: Any) -> None:
        raise NotImplementedError

    def choose(self, match: Any, action: Action) -> None:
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
    bout: int = 1
    turn: int = 1
    first: int | None = None
    ply: int = 0
    uses: int = 0
    work: int = 0  # see match/work.py
    work_per_frame: int = 1
    question: Question | None = None
    to_move: int | None = None
    legal: tuple[Action, ...] = ()
    outcome: Outcome | None = None
    snapshots: tuple[Snapshot, ...] = attrs.field(default=(), hash=False, repr=False)
    any_ailment: bool = False  # so far in the bout
    # Worked out from the slots, and kept for speed.
    offers: tuple[Offers, Offers] = attrs.field(default=(Offers(), Offers()), eq=False, repr=False)

    out = ()

    @property
    def scores(self) -> tuple[int, ...]:
        return self.fighters[0].hp, self.fighters[1].hp


SUDDEN_DEATH = 4
"""The last bout, in which the first damage decides."""


def is_sudden_death(rules: Rules, bout: int, turn: int) -> bool:
    """Under the house rule `final_turn` there is one bout, and sudden death is what comes after that turn."""
    return bout == SUDDEN_DEATH if rules.final_turn is None else turn > rules.final_turn


def last_turn(rules: Rules) -> int:
    """The last regular turn of a bout."""
    return rules.final_turn or rules.turn_limit


def in_order(first: int | None) -> tuple[int, int]:
    """The first mover, then the second."""
    return (1, 0) if first == 1 else (0, 1)
