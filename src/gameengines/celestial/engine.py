"""The contract's functions. A step thaws the board, runs frames to the next question, and freezes it."""

from __future__ import annotations

import attrs

from gameengines.celestial.actions import Action
from gameengines.celestial.events import Ended, Event
from gameengines.celestial.match.dice import Dice
from gameengines.celestial.match.scratch import Match, MatchOver
from gameengines.celestial.state import State, View
from gameengines.core import referee
from gameengines.core.contract import Outcome
from gameengines.core.stream import Stream


def to_move(state: State) -> int | None:
    """Who is being asked; None once the match is over."""
    return state._board.asked


def legal_actions(state: State) -> tuple[Action, ...]:
    """The answers to the open question. The first is what a character without plans does."""
    return state._board.legal


def outcome(state: State) -> Outcome | None:
    """How the match ended, with the two HP as its scores; None while it goes on."""
    return state._board.outcome


def view(state: State, player: int | None) -> View:
    """What `player` may know. None is a spectator."""
    if player is not None:
        referee.check_player(player, 2)
    return View(state._board, player)


def sample_state(view: View, *, seed: int) -> State:
    """A state that could lie behind the view: the same board, with fresh dice."""
    return State(view._board, Dice((), Stream.from_seed(seed)))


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
    board = state._board
    end = Outcome(1 - player, "resigned", tuple(fighter.hp for fighter in board.fighters))
    board = attrs.evolve(board, ply=board.ply + 1, stack=(), question=None, asked=None, legal=(), outcome=end)
    return State(board, state._dice), (Ended(end),)


def _step(state: State, action: Action, by: int | None, events: list[Event] | None) -> State:
    board = state._board
    referee.check_action(action, board.legal, board.asked, by)
    match = Match(board, state._dice, events)
    match.ply += 1
    try:
        match.frames.pop().choose(match, action)
        while match.question is None:
            match.frames.pop().run(match)
    except MatchOver:
        pass
    return State(match.freeze(), match.dice)
