"""The public facts of a position, half-resolved effects included."""

from __future__ import annotations

from typing import NamedTuple

import attrs

from gameengines.core.outcome import Outcome
from gameengines.nightmare.actions import Actions, Question
from gameengines.nightmare.cards.card import Card, ProgramCard
from gameengines.nightmare.ops.base import Operation
from gameengines.nightmare.rules import Rules


# These two are never changed. Enforcing that would double the cost of making them.
@attrs.define(unsafe_hash=True, on_setattr=attrs.setters.NO_OP)
class Script:
    """A card's effect and numbers, fixed at the moment it starts to run.

    `chain` has the serials of the cards that copied it, and then its own.
    """

    card: Card
    id: int
    numbers: tuple[int, ...]
    chain: tuple[int, ...]


@attrs.define(unsafe_hash=True, on_setattr=attrs.setters.NO_OP)
class Task:
    """An operation still to be done, so many `times`. It may not pick again what it has `taken`."""

    operation: Operation | None  # None starts a copied script
    script: Script
    times: int = 1
    taken: tuple[int | None, ...] | None = None


class Board(NamedTuple):
    """All that is public. Views share it by reference; it is a tuple because those copy fastest."""

    rules: Rules
    ring: tuple[ProgramCard, ...]  # in running order, from the host
    undrawn: tuple[str, ...]  # sorted: what the deck holds is public, its order is not
    next_id: int
    next_serial: int
    work_left: int  # see flow.MAX_WORK

    points: tuple[int, ...]
    players: tuple[int, ...]  # those still in
    spare_bits: tuple[int, ...]
    tokens: tuple[int, ...]
    shields: tuple[int, ...]  # in how many coming activations each player is protected

    ply: int = 0
    claiming: bool = True
    backward: bool = False
    discards: tuple[str, ...] = ()
    next_bit: int = 0  # the host's bits that have yet to act are bits[next_bit:last_bit]
    last_bit: int = 0

    loops: tuple[int, ...] = ()  # a card's serial for each jump or reversal since points last changed
    arrivals: int = 0  # since points last changed
    activations: int = 0
    laps: float = 0.0  # how far the counter has gone, jumps included
    # Each recent activation that did damage, with what each player took in it and has not passed on.
    wounds: tuple[tuple[int, tuple[int, ...]], ...] = ()

    active: bool = False  # whether an activation is under way
    runner: int | None = None
    protected: tuple[int, ...] = ()
    tasks: tuple[Task, ...] = ()  # the next one last
    picks: Actions = ()
    texts: int = 0  # how many this activation has started
    destination: int | None = None  # of the jump that is set
    doomed: bool = False  # whether the host goes when the activation ends
    at_risk: bool = False  # whether points have changed or a bit has gone since the players were checked

    question: Question | None = None
    to_move: int | None = None
    legal: Actions = ()
    outcome: Outcome | None = None

    @property
    def scores(self) -> tuple[int, ...]:
        return self.points

    @property
    def out(self) -> tuple[bool, ...]:
        return tuple([player not in self.players for player in range(self.rules.players)])

    def card(self, id: int | None) -> ProgramCard:
        return next(card for card in self.ring if card.id == id)


FIELDS = tuple(Board.__annotations__)
