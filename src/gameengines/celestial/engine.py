"""Playing. A step runs a scratch copy of the board to the next question."""

from __future__ import annotations

import random
from collections.abc import Callable

import attrs

from gameengines.celestial.actions import Action
from gameengines.celestial.match.dice import Dice
from gameengines.celestial.match.menu import pattern_choices
from gameengines.celestial.match.question import has_sealed, is_sealing
from gameengines.celestial.opening import scratch_of
from gameengines.celestial.state import State, View, dice_of, sealed_of, view_of
from gameengines.core import referee
from gameengines.core.events import Event
from gameengines.core.outcome import Outcome
from gameengines.core.stream import Stream
from gameengines.data.validation import check_type, check_whole


def to_move(state: State) -> int | None:
    """Who is being asked; None once the match is over."""
    if type(state) is not State:
        check_type("state", state, State)
    return state.board.to_move


def legal_actions(state: State) -> tuple[Action, ...]:
    """The answers to the open question. The first is what a character without plans does."""
    if type(state) is not State:
        check_type("state", state, State)
    return state.board.legal


def view(state: State, player: int | None) -> View:
    """What `player` may know. None is a spectator."""
    if type(state) is not State:
        check_type("state", state, State)
    board, seat = state.board, None if player is None else referee.check_player(player, 2)
    return view_of(board, seat, sealed_of(state) if seat == board.first else None)


def audience(state: State, action: Action) -> tuple[int, ...] | None:
    """Who alone may know that this action was taken; None if it is public.

    The first mover's pattern is theirs alone to know, if the second mover has a pattern to pick too.
    """
    check_type("state", state, State)
    board = state.board
    return (board.to_move,) if board.to_move is not None and is_sealing(board) else None


def sample_state(view: View, *, seed: int) -> State:
    """A state that could lie behind the view: the same board, fresh dice, and any pick for a secret one."""
    check_type("view", view, View)
    board, stream, sealed = view.board, Stream.from_seed(seed), view.sealed
    if sealed is None and (picker := has_sealed(board)) is not None:
        choices = pattern_choices(board.fighters[picker])
        place, stream = stream.below(len(choices))
        sealed = choices[place]
    return State(board, Dice((), stream), sealed)


def step(state: State, action: Action, *, by: int | None = None) -> State:
    """The state after a legal action.

    Args:
        state: It is not changed.
        action: One of `legal_actions`.
        by: If given, the player who must be the one being asked.

    Raises:
        IllegalActionError: If the action is not legal, or not that player's to take.
    """
    if type(state) is not State:
        check_type("state", state, State)
    referee.check_action(action, state.board.legal, state.board.to_move, by)
    match = scratch_of(state)
    match.play(action)
    return State(match.board(), match.dice, match.sealed)


def apply(state: State, action: Action) -> tuple[State, list[Event]]:
    """`step` for an action that has been checked, with what happened."""
    events: list[Event] = []
    match = scratch_of(state, events)
    match.play(action)
    return State(match.board(), match.dice, match.sealed), events


def playout(
    state: State,
    rng: random.Random,
    policy: Callable[[View, random.Random], Action] | None = None,
    limit: int | None = None,
) -> State:
    """Play on without keeping the states between. The result is the same as that of stepping.

    Args:
        state: Where to go on from.
        rng: The random stream for the choices.
        policy: A bot that plays both seats. Without one, each action is ``rng.choice`` of the legal ones.
        limit: The most actions to take; None plays to the end.
    """
    check_type("state", state, State)
    match = scratch_of(state)
    last_ply = None if limit is None else match.ply + check_whole("limit", limit, 0, 10**18)
    while match.legal and match.ply != last_ply:
        if policy is None:
            action = rng.choice(match.legal)
        else:
            action = policy(View(match.board(), match.to_move, match.legal), rng)
            referee.check_action(action, match.legal, match.to_move, None)
        match.play(action)
    return State(match.board(), match.dice, match.sealed)


def withdraw(state: State, player: int, reason: str) -> tuple[State, list[Event]]:
    """The other wins, and whatever was half done is dropped."""
    end = Outcome(1 - player, reason, state.board.scores)
    board = attrs.evolve(state.board, stack=(), question=None, to_move=None, legal=(), outcome=end)
    return State(board, dice_of(state)), []
