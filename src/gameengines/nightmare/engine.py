"""The contract's functions. Each step copies the board, lets `flow` change the copy, and freezes it."""

from __future__ import annotations

import attrs

from gameengines.core import referee
from gameengines.core.contract import Outcome
from gameengines.core.errors import IllegalActionError
from gameengines.core.text import Text
from gameengines.nightmare.actions import Action
from gameengines.nightmare.events import Ended, Event
from gameengines.nightmare.machine import flow
from gameengines.nightmare.machine.scratch import Scratch
from gameengines.nightmare.state import State, View, board_of, deck_of


def to_move(state: State) -> int | None:
    """Who is being asked; None once the game is over."""
    return board_of(state).asked


def legal_actions(state: State) -> tuple[Action, ...]:
    """The answers to the open question, by ascending numbers."""
    return board_of(state).legal


def outcome(state: State) -> Outcome | None:
    """How the game ended; None while it goes on."""
    return board_of(state).outcome


def view(state: State, player: int | None) -> View:
    """What `player` may know. None is a spectator."""
    if player is not None:
        referee.check_player(player, board_of(state).rules.players)
    return View(board_of(state), player)


def parse_action(view: View, text: str) -> Action:
    """The legal action that `text` names, whatever its case, width and spacing."""
    return referee.parse_action(view, text)


def step(state: State, action: Action, *, by: int | None = None) -> State:
    """The state after a legal action. With `by`, first checks that this player is being asked."""
    return _step(state, action, by, None)


def trace(state: State, action: Action, *, by: int | None = None) -> tuple[State, tuple[Event, ...]]:
    """`step`, and what happened."""
    events: list[Event] = []
    return _step(state, action, by, events), tuple(events)


def resign(state: State, player: int) -> State:
    """The state after `player` gives up, at any time. With two or more left, the game goes on."""
    return trace_resign(state, player)[0]


def trace_resign(state: State, player: int) -> tuple[State, tuple[Event, ...]]:
    """`resign`, and what happened."""
    referee.check_open(to_move(state))
    referee.check_player(player, board_of(state).rules.players)
    if player not in board_of(state).players:
        raise IllegalActionError("player_out", Text("You are already out.", "すでに脱落しています。"))
    events: list[Event] = []
    table = Scratch(board_of(state), deck_of(state), events)
    table.ply += 1
    flow.withdraw(table, player)
    flow.run_on(table)
    if table.outcome:
        table.outcome = attrs.evolve(table.outcome, reason="resigned")
    return _settle(table), tuple(events)


def _step(state: State, action: Action, by: int | None, events: list[Event] | None) -> State:
    board = board_of(state)
    referee.check_action(action, board.legal, board.asked, by)
    table = Scratch(board, deck_of(state), events)
    table.ply += 1
    flow.answer(table, action)
    flow.run_on(table)
    return _settle(table)


def _settle(table: Scratch) -> State:
    if table.outcome:
        table.tell(Ended, table.outcome)
    return State(table.freeze(), table.deck)
