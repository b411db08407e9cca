"""The contract's functions. A step runs a scratch copy of the board to the next question."""

from __future__ import annotations

import attrs

from gameengines.celestial.actions import Action
from gameengines.celestial.events import Ended, Event
from gameengines.celestial.match.dice import Dice
from gameengines.celestial.match.scratch import Scratch
from gameengines.celestial.state import State, View, board_of, dice_of
from gameengines.core import referee
from gameengines.core.contract import Outcome
from gameengines.core.stream import Stream


def to_move(state: State) -> int | None:
    """Who is being asked; None once the match is over."""
    return board_of(state).asked


def legal_actions(state: State) -> tuple[Action, ...]:
    """The answers to the open question. The first is what a character without plans does."""
    return board_of(state).legal


def outcome(state: State) -> Outcome | None:
    """How the match ended, with the two HP as its scores; None while it goes on."""
    return board_of(state).outcome


def view(state: State, player: int | None) -> View:
    """What `player` may know. None is a spectator."""
    if player is not None:
        referee.check_player(player, 2)
    return View(board_of(state), player)


def sample_state(view: View, *, seed: int) -> State:
    """A state that could lie behind the view: the same board, with fresh dice."""
    return State(board_of(view), Dice((), Stream.from_seed(seed)))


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
    """The state after `player` gives up, at any time."""
    return trace_resign(state, player)[0]


def trace_resign(state: State, player: int) -> tuple[State, tuple[Event, ...]]:
    """`resign`, and what happened."""
    referee.check_open(to_move(state))
    referee.check_player(player, 2)
    board = board_of(state)
    end = Outcome(1 - player, "resigned", tuple(fighter.hp for fighter in board.fighters))
    board = attrs.evolve(board, ply=board.ply + 1, stack=(), question=None, asked=None, legal=(), outcome=end)
    return State(board, dice_of(state)), (Ended(end),)


def _step(state: State, action: Action, by: int | None, events: list[Event] | None) -> State:
    board = board_of(state)
    referee.check_action(action, board.legal, board.asked, by)
    match = Scratch(board, dice_of(state), events)
    match.play(action)
    return State(match.board(), match.dice)
