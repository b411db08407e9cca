"""The public facts of a position, half-resolved effects included."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import attrs

from gameengines.core.contract import Outcome
from gameengines.nightmare.actions import Actions
from gameengines.nightmare.card import Card, ProgramCard
from gameengines.nightmare.operation import Operation

if TYPE_CHECKING:
    from gameengines.nightmare.rules import Rules


class Script(NamedTuple):
    """A card's text as it was read. `chain` has the serial of each card that led to it, its own last."""

    card: Card
    id: int
    numbers: tuple[int, ...]
    chain: tuple[int, ...]


class Task(NamedTuple):
    """An operation still to be done, so many `times`. It may not pick again what it has `taken`."""

    operation: Operation
    script: Script
    times: int = 1
    taken: tuple[int | None, ...] | None = None


@attrs.define(slots=False, eq=False, on_setattr=attrs.setters.NO_OP)
class Facts:
    """The fields that a frozen `Board` and a step's scratch `Table` have in common."""

    rules: Rules = attrs.field(repr=False)
    ring: tuple[ProgramCard, ...]  # in running order, from the host
    undrawn: tuple[str, ...]  # sorted: what the deck holds is public, its order is not
    next_id: int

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
    wounds: tuple[
        tuple[int, int, int], ...
    ] = ()  # recent damage not yet redirected: activation, player, amount

    active: bool = False
    runner: int | None = None
    protected: tuple[int, ...] = ()
    tasks: tuple[Task, ...] = ()  # the next one last
    picks: Actions = ()
    texts: int = 0
    jump: int | None = None
    doomed: bool = False

    question: str | None = None
    asked: int | None = None
    legal: Actions = ()
    outcome: Outcome | None = None


@attrs.frozen(slots=False)
class Board(Facts):
    """All that is public. Views share it by reference."""
