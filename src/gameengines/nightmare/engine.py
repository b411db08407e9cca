"""The contract's functions. Each step thaws the board, lets `flow` change it, and freezes it again."""

from __future__ import annotations

import attrs

from gameengines.core import referee
from gameengines.core.contract import Outcome
from gameengines.core.errors import IllegalActionError
from gameengines.core.scratch import freeze
from gameengines.core.text import Text
from gameengines.nightmare import flow
from gameengines.nightmare.actions import Action
from gameengines.nightmare.board import Board
from gameengines.nightmare.events import Ended, Event
from gameengines.nightmare.state import State, View
from gameengines.nightmare.table import Table


def to_move(state: State) -> int | None:
    """Who is being asked; None once the game is over."""
    return state._board.asked


def legal_actions(state: State) -> tuple[Action, ...]:
    """The answers to the open question, by ascending numbers."""
    return state._board.legal


def outcome(state: State) -> Outcome | None:
    """How the game ended; None while it goes on."""
    return state._board.outcome


def view(state: State, player: int | None) -> View:
    """What `player` may know. None is a spectator."""
    if player is not None:
        referee.check_player(player, state._board.rules.players)
    return View(state._board, player)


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
    referee.check_player(player, state._board.rules.players)
    if player not in state._board.players:
        raise IllegalActionError("player_out", Text("You are already out.", "すでに脱落しています。"))
    events: list[Event] = []
    table = Table(state._board, state._deck, events)
    table.ply += 1
    flow.withdraw(table, player)
    flow.run_on(table)
    if table.outcome:
        table.outcome = attrs.evolve(table.outcome, reason="resigned")
    return _settle(table), tuple(events)


def _step(state: State, action: Action, by: int | None, events: list[Event] | None) -> State:
    board = state._board
    referee.check_action(action, board.legal, board.asked, by)
    table = Table(board, state._deck, events)
    table.ply += 1
    flow.answer(table, action)
    flow.run_on(table)
    return _settle(table)


def _settle(table: Table) -> State:
    if table.outcome:
        table.tell(Ended, table.outcome)
    return State(freeze(Board, table), table.deck)
