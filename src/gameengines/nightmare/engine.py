"""The contract's functions. Each step copies the board, lets `flow` change the copy, and freezes it."""

from __future__ import annotations

import math
import random
from collections.abc import Callable
from typing import Any

import attrs

from gameengines.core import referee
from gameengines.core.contract import Outcome
from gameengines.data.validation import check_type
from gameengines.nightmare import events as ev
from gameengines.nightmare.actions import Action
from gameengines.nightmare.events import Event
from gameengines.nightmare.machine import flow
from gameengines.nightmare.machine.board import FIELDS, Board
from gameengines.nightmare.machine.scratch import Scratch
from gameengines.nightmare.state import State, View, deck_of, facts_of
from gameengines.text.errors import IllegalActionError
from gameengines.text.phrases import Text

_ASKED, _LEGAL, _OUTCOME = map(FIELDS.index, ("asked", "legal", "outcome"))


def to_move(state: State) -> int | None:
    """Who is being asked; None once the game is over."""
    asked: int | None = _facts(state)[_ASKED]
    return asked


def legal_actions(state: State) -> tuple[Action, ...]:
    """The answers to the open question, by ascending numbers."""
    legal: tuple[Action, ...] = _facts(state)[_LEGAL]
    return legal


def outcome(state: State) -> Outcome | None:
    """How the game ended; None while it goes on."""
    ending: Outcome | None = _facts(state)[_OUTCOME]
    return ending


def view(state: State, player: int | None) -> View:
    """What `player`, from 0, may know. None is a spectator."""
    board = tuple.__new__(Board, _facts(state))
    return View(board, None if player is None else referee.check_player(player, board.rules.players))


def parse_action(view: View, text: str) -> Action:
    """The legal action that `text` names, or whose label it is, whatever its case, width and spacing."""
    check_type("view", view, View)
    return referee.parse_action(view, text)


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
    referee.check_action(action, table.legal, table.asked, by)
    flow.answer(table, action)
    return State(table.facts(), table.deck)


def trace(state: State, action: Action, *, by: int | None = None) -> tuple[State, tuple[Event, ...]]:
    """`step`, and what happened."""
    table = Scratch(_facts(state), deck_of(state), [])
    referee.check_action(action, table.legal, table.asked, by)
    flow.answer(table, action)
    return _told(table)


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
    while table.asked is not None and table.ply < last_ply:
        if policy is None:
            action = rng.choice(table.legal)
        else:
            action = policy(View(table.freeze(), table.asked), rng)
            referee.check_action(action, table.legal, table.asked, None)
        flow.answer(table, action)
    return State(table.facts(), table.deck)


def resign(state: State, player: int) -> State:
    """The state after `player` gives up, at any time. With two or more left, the game goes on."""
    return trace_resign(state, player)[0]


def trace_resign(state: State, player: int) -> tuple[State, tuple[Event, ...]]:
    """`resign`, and what happened."""
    return _give_up(state, player, "resigned")


def trace_time_out(state: State, player: int) -> tuple[State, tuple[Event, ...]]:
    """`trace_resign` for a player who has run out of time. A game that it ends has the reason ``timeout``."""
    return _give_up(state, player, "timeout")


def _give_up(state: State, player: int, reason: str) -> tuple[State, tuple[Event, ...]]:
    table = Scratch(_facts(state), deck_of(state), [])
    referee.check_open(table.asked)
    player = referee.check_player(player, table.rules.players)
    if player not in table.players:
        raise IllegalActionError("player_out", Text("You are already out.", "すでに脱落しています。"))
    table.ply += 1
    flow.withdraw(table, player, reason)
    flow.run_on(table)
    if table.outcome:
        table.outcome = attrs.evolve(table.outcome, reason=reason)
    return _told(table)


def _facts(state: State) -> Any:
    if type(state) is not State:  # quicker than the call
        check_type("state", state, State)
    return facts_of(state)


def _told(table: Scratch) -> tuple[State, tuple[Event, ...]]:
    events = table.events or []
    if table.outcome:
        events.append(ev.Ended(table.outcome))
    return State(table.facts(), table.deck), tuple(events)
