"""The contract's functions. A step runs a scratch copy of the board to the next question."""

from __future__ import annotations

import random
from collections.abc import Callable

import attrs

from gameengines.celestial.actions import Action
from gameengines.celestial.events import Ended, Event
from gameengines.celestial.match.dice import Dice
from gameengines.celestial.match.question import has_sealed, is_sealing
from gameengines.celestial.match.turn import pattern_choices
from gameengines.celestial.opening import SCRATCHES
from gameengines.celestial.state import State, View, board_of, dice_of, sealed_of
from gameengines.core import referee
from gameengines.core.contract import Outcome
from gameengines.core.stream import Stream
from gameengines.data.validation import check_type, check_whole


def to_move(state: State) -> int | None:
    """Who is being asked; None once the match is over."""
    if type(state) is not State:
        check_type("state", state, State)
    return board_of(state).asked


def legal_actions(state: State) -> tuple[Action, ...]:
    """The answers to the open question. The first is what a character without plans does."""
    if type(state) is not State:
        check_type("state", state, State)
    return board_of(state).legal


def outcome(state: State) -> Outcome | None:
    """How the match ended, with the two HP as its scores; None while it goes on.

    The reason is ``defeat``, ``first_blood``, ``first_move``, ``work_limit`` or ``resigned``; or, under
    `Rules.final_turn`, ``judged`` or ``turn_limit``.
    """
    check_type("state", state, State)
    return board_of(state).outcome


def view(state: State, player: int | None) -> View:
    """What `player` may know. None is a spectator."""
    if type(state) is not State:
        check_type("state", state, State)
    board, seat = board_of(state), None if player is None else referee.check_player(player, 2)
    return View(board, seat, sealed_of(state) if seat == board.first else None)


def audience(state: State, action: Action) -> tuple[int, ...] | None:
    """Who alone may know that this action was taken; None if it is public.

    The first mover's pattern is theirs alone to know, if the second mover has a pattern to pick too.
    """
    check_type("state", state, State)
    board = board_of(state)
    return (board.asked,) if board.asked is not None and is_sealing(board) else None


def sample_state(view: View, *, seed: int) -> State:
    """A state that could lie behind the view: the same board, fresh dice, and any pick for a secret one."""
    check_type("view", view, View)
    board, stream, sealed = board_of(view), Stream.from_seed(seed), view.sealed
    if sealed is None and (picker := has_sealed(board)) is not None:
        choices = pattern_choices(board.fighters[picker])
        place, stream = stream.below(len(choices))
        sealed = choices[place]
    return State(board, Dice((), stream), sealed)


def parse_action(view: View, text: str) -> Action:
    """The legal action that `text` names, whatever its case, width and spacing."""
    check_type("view", view, View)
    return referee.parse_action(view, text)


def step(state: State, action: Action, *, by: int | None = None) -> State:
    """The state after a legal action.

    Args:
        state: It is not changed.
        action: One of `legal_actions`.
        by: If given, the player who must be the one being asked.

    Raises:
        IllegalActionError: If the action is not legal, or not that player's to take.
    """
    return _step(state, action, by, None)


def trace(state: State, action: Action, *, by: int | None = None) -> tuple[State, tuple[Event, ...]]:
    """`step`, and what happened."""
    events: list[Event] = []
    return _step(state, action, by, events), tuple(events)


def _step(state: State, action: Action, by: int | None, events: list[Event] | None) -> State:
    if type(state) is not State:
        check_type("state", state, State)
    board = board_of(state)
    referee.check_action(action, board.legal, board.asked, by)
    match = SCRATCHES[board.rules.revision](board, dice_of(state), sealed_of(state), events)
    match.play(action)
    return State(match.board(), match.dice, match.sealed)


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

    Example:
        >>> import random
        >>> from gameengines import celestial
        >>> end = celestial.playout(celestial.SPEC.start(seed=1), random.Random(1))
        >>> celestial.outcome(end) is not None
        True
    """
    check_type("state", state, State)
    board = board_of(state)
    match = SCRATCHES[board.rules.revision](board, dice_of(state), sealed_of(state), None)
    last_ply = None if limit is None else match.ply + check_whole("limit", limit, 0, 10**18)
    while match.legal and match.ply != last_ply:
        if policy is None:
            action = rng.choice(match.legal)
        else:
            action = policy(View(match.board(), match.asked), rng)
            referee.check_action(action, match.legal, match.asked, None)
        match.play(action)
    return State(match.board(), match.dice, match.sealed)


def resign(state: State, player: int) -> State:
    """The state after `player` gives up, at any time."""
    return trace_resign(state, player)[0]


def trace_resign(state: State, player: int) -> tuple[State, tuple[Event, ...]]:
    """`resign`, and what happened."""
    return _give_up(state, player, "resigned")


def trace_time_out(state: State, player: int) -> tuple[State, tuple[Event, ...]]:
    """`trace_resign` for a player who has run out of time. A game that it ends has the reason ``timeout``."""
    return _give_up(state, player, "timeout")


def _give_up(state: State, player: int, reason: str) -> tuple[State, tuple[Event, ...]]:
    referee.check_open(to_move(state))
    player = referee.check_player(player, 2)
    board = board_of(state)
    end = Outcome(1 - player, reason, tuple(fighter.hp for fighter in board.fighters))
    board = attrs.evolve(board, ply=board.ply + 1, stack=(), question=None, asked=None, legal=(), outcome=end)
    return State(board, dice_of(state)), (Ended(end),)
