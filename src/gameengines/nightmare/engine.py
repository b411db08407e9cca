"""Playing. Each step copies the board, lets `flow` change the copy, and freezes it."""

from __future__ import annotations

import math
import random
from collections.abc import Callable
from typing import Any

from gameengines.core import referee
from gameengines.core.events import Event
from gameengines.data.validation import check_type
from gameengines.nightmare.actions import Action
from gameengines.nightmare.machine import flow
from gameengines.nightmare.machine.board import FIELDS, Board
from gameengines.nightmare.machine.scratch import Scratch
from gameengines.nightmare.state import State, View, deck_of, facts_of

_TO_MOVE, _LEGAL = map(FIELDS.index, ("to_move", "legal"))


def to_move(state: State) -> int | None:
    """Who is being asked; None once the game is over."""
    asked: int | None = _facts(state)[_TO_MOVE]
    return asked


def legal_actions(state: State) -> tuple[Action, ...]:
    """The answers to the open question, by ascending numbers."""
    legal: tuple[Action, ...] = _facts(state)[_LEGAL]
    return legal


def view(state: State, player: int | None) -> View:
    """What `player`, from 0, may know. None is a spectator."""
    board = tuple.__new__(Board, _facts(state))
    seat = None if player is None else referee.check_player(player, board.rules.players)
    return View(board, seat, board.legal if seat == board.to_move else ())


def step(state: State, action: Action, *, by: int | None = None) -> State:
    """The state after a legal action, and all that follows from it up to the next question.

    Args:
        state: It is not changed.
        action: One of `legal_actions`.
        by: If given, this player must be the one who is asked.

    Raises:
        IllegalActionError: For an action that is not legal, the wrong player, or a game that is over.

    Example:
        >>> from gameengines import nightmare
        >>> state = nightmare.from_position(["ACQUIRE", "ZAP"])
        >>> for text in "claim 1", "claim 2", "run":
        ...     view = nightmare.view(state, nightmare.to_move(state))
        ...     state = nightmare.step(state, nightmare.parse_action(view, text))
        >>> nightmare.view(state, None).points
        (12, 10)
    """
    table = Scratch(_facts(state), deck_of(state), None)
    referee.check_action(action, table.legal, table.to_move, by)
    flow.answer(table, action)
    return State(table.facts(), table.deck)


def apply(state: State, action: Action) -> tuple[State, list[Event]]:
    """`step` for an action that has been checked, with what happened."""
    events: list[Event] = []
    table = Scratch(facts_of(state), deck_of(state), events)
    flow.answer(table, action)
    return State(table.facts(), table.deck), events


def playout(
    state: State,
    rng: random.Random,
    policy: Callable[[View, random.Random], Action] | None = None,
    limit: int | None = None,
) -> State:
    """The state that stepping would reach, found faster by changing one scratch copy.

    Args:
        state: Where to start.
        rng: Picks each action with ``rng.choice``, or is passed to the policy.
        policy: A bot that plays every seat.
        limit: Stop after so many actions, if the game has not ended.
    """
    table = Scratch(_facts(state), deck_of(state), None)
    last_ply = math.inf if limit is None else table.ply + limit
    while table.to_move is not None and table.ply < last_ply:
        if policy is None:
            action = rng.choice(table.legal)
        else:
            action = policy(View(table.freeze(), table.to_move, table.legal), rng)
            referee.check_action(action, table.legal, table.to_move, None)
        flow.answer(table, action)
    return State(table.facts(), table.deck)


def withdraw(state: State, player: int, reason: str) -> tuple[State, list[Event]]:
    """The player goes out. With two or more left, the game goes on."""
    events: list[Event] = []
    table = Scratch(facts_of(state), deck_of(state), events)
    table.ply += 1
    flow.withdraw(table, player, reason)
    flow.run_on(table)
    return State(table.facts(), table.deck), events


def _facts(state: State) -> Any:
    if type(state) is not State:  # quicker than the call
        check_type("state", state, State)
    return facts_of(state)
