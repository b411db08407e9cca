"""The conformance check: random games, with every promise of the contract tried along the way."""

from __future__ import annotations

import copy
import hashlib
import json
import os
import pickle
import random
import subprocess
import sys
from collections.abc import Callable, Mapping
from typing import Any

from gameengines.core.playing import play
from gameengines.core.spec import NO_OPTIONS, GameSpec
from gameengines.core.state import AnyState
from gameengines.data.clients import to_json
from gameengines.data.validation import refuse
from gameengines.testing.faults import at, refusal, require
from gameengines.testing.secrecy import check_audiences, check_nothing_is_left_out, check_views, same
from gameengines.testing.specs import check_rules, check_spec

_CLOSE_LOOKS = 8  # positions per game that get the slower checks
_IN_ANOTHER_PROCESS = """
import pickle, sys
sys.path[:] = pickle.load(sys.stdin.buffer)
from gameengines.testing.conformance import _fingerprint
print(_fingerprint(*pickle.load(sys.stdin.buffer)))
"""


def check_game(
    start: Callable[..., AnyState] | GameSpec,
    *,
    games: int = 5,
    seed: int = 0,
    max_plies: int = 10_000,
    options: Mapping[str, Any] = NO_OPTIONS,
) -> None:
    """Play random games, and raise `ConformanceError` at the first fault.

    It checks purity, termination, legality, seats, resigning, secrecy, audiences, sampling, facts that a view
    lacks, wording, JSON and pickling, and the game's spec if it has one. If another process can import the
    game, it also replays one under other values of ``PYTHONHASHSEED``. It cannot know what you meant to hide:
    a secret that is in the view, and that ``sample_state`` keeps, looks public.

    Args:
        start: A `GameSpec`, or a function such as ``new_game`` that takes ``seed=``.
        games: How many to play.
        seed: That of the first.
        max_plies: A game that is longer counts as endless.
        options: For a spec.

    Example:
        >>> from gameengines import combinator, testing
        >>> testing.check_game(combinator.SPEC, options={"deck": "v"}, games=1)
    """
    if not (isinstance(start, GameSpec) or callable(start)):
        raise refuse("start", "a game's spec, or a function that takes seed=", start)
    given = start if isinstance(start, GameSpec) else None
    if isinstance(start, GameSpec):
        start = start.variant(options).new_game
    seeds, played = range(seed, seed + games), []
    for each in seeds:
        with at(f"seed {each}"):
            played.append(_playout(start, each, max_plies))
    strangers = list({action: None for states, _ in played for state in states for action in _legal(state)})
    for each, (states, actions) in zip(seeds, played, strict=True):
        rng = random.Random(each)
        close = {0, len(actions), *rng.sample(range(len(states)), min(_CLOSE_LOOKS, len(states)))}
        for ply, state in enumerate(states):
            with at(f"seed {each}, ply {ply}"):
                _check_position(state, ply)
                if ply < len(actions):
                    _check_step(state, actions[ply], states[ply + 1])
                is_secret = ply < len(actions) and state.game.audience(state, actions[ply]) is not None
                if ply in close or is_secret:
                    check_audiences(state, strangers)
                if ply in close:
                    _check_legality(state, strangers)
                    _check_resigning(state)
                    check_views(state, strangers)
                    check_nothing_is_left_out(state)
                    _check_json(state, actions[ply : ply + 1])
                    _check_seats(state)
                    _check_pickling(state, actions[ply:], states[-1])
    with at(f"seed {seed}"):
        _check_seeds(start, seed, played)
        _check_hash_order(start, seed, max_plies)
        states, actions = played[0]
        check_spec(states[0].game.spec, states, actions)
        if given:
            check_rules(given, options, states)


def _legal(state: AnyState) -> tuple[Any, ...]:
    return tuple(state.game.legal_actions(state))


def _playout(start: Callable[..., Any], seed: int, max_plies: int) -> tuple[list[Any], list[Any]]:
    rng, states, actions = random.Random(seed), [start(seed=seed)], list[Any]()
    game, global_stream = states[0].game, random.getstate()
    while game.outcome(states[-1]) is None:
        require(len(actions) < max_plies, f"The game has not ended after {max_plies} plies")
        require(_legal(states[-1]), "An open game has no legal action")
        actions.append(rng.choice(_legal(states[-1])))
        states.append(game.step(states[-1], actions[-1]))
    require(random.getstate() == global_stream, "step is impure: it uses the global random")
    return states, actions


def _check_position(state: AnyState, ply: int) -> None:
    game, legal = state.game, state.game.legal_actions(state)
    mover, outcome, spectator = game.to_move(state), game.outcome(state), game.view(state, None)
    require(
        isinstance(legal, tuple) and len(set(legal)) == len(legal), "Legal actions must be a tuple, distinct"
    )
    require(
        (mover is None) == (outcome is not None) == (not legal), "to_move, outcome and legal_actions disagree"
    )
    require(
        outcome is None or len(outcome.scores) == spectator.players, "An outcome needs a score per player"
    )
    for player in None, *range(spectator.players):
        view = game.view(state, player)
        require(
            (view.player, view.to_move, view.ply) == (player, mover, ply),
            "A view has the wrong player or ply",
        )
        require(
            view.legal_actions == (legal if player == mover else ()), "A view has the wrong legal actions"
        )
        require(view.game is game, "A view names another game")


def _check_step(state: AnyState, action: object, after: AnyState) -> None:
    game = state.game
    again = game.step(state, action, by=game.to_move(state))
    require(again == after and hash(again) == hash(after), "step is impure: the same call gave another state")
    traced, events = game.trace(state, action)
    require(traced == after, "step and trace disagree")
    for event in events:
        require(isinstance(event.kind, str) and event in {event}, "An event must be frozen, and have a kind")
        require(game.describe(event) and game.describe(event, lang="ja"), "An event has no description")


def _check_legality(state: Any, strangers: list[Any]) -> None:
    game, legal, before = state.game, _legal(state), pickle.dumps(state)
    mover = game.to_move(state)
    for action in legal:
        view = game.view(state, mover)
        require(refusal(game.step, state, action) is None, f"The legal action '{action}' is refused")
        require(game.parse_action(view, str(action)) == action, f"parse_action does not read '{action}' back")
        require(game.label(view, action) and game.label(view, action, lang="ja"), f"'{action}' has no label")
        require(refusal(game.step, state, action, by=(mover + 1) % max(view.players, 2)), "step ignores `by`")
    for action in strangers:
        if action not in legal:
            refused = refusal(game.step, state, action) and refusal(game.trace, state, action)
            require(refused, f"The unlisted action '{action}' is accepted")
    require(same(pickle.loads(before), state), "step is impure: it changes the state that it is given")


def _check_seats(state: AnyState) -> None:
    game = state.game
    for seat in -1, (players := game.view(state, None).players), players + 5:
        require(refusal(game.resign, state, seat), f"resign accepts the seat {seat}")
        require(refusal(game.view, state, seat), f"view accepts the seat {seat}")
        for action in _legal(state)[:1]:
            require(refusal(game.step, state, action, by=seat), f"step ignores `by` for the seat {seat}")


def _check_json(state: AnyState, actions: list[object]) -> None:
    game = state.game
    events = [game.trace(state, action)[1] for action in actions]
    json.dumps(to_json([game.view(state, None), game.view(state, game.to_move(state)), events]))


def _check_resigning(state: AnyState) -> None:
    game = state.game
    if (mover := game.to_move(state)) is None:
        require(refusal(game.resign, state, 0), "A player can resign after the end")
    elif outcome := game.outcome(after := game.resign(state, mover)):
        require(outcome.reason == "resigned" and outcome.winner != mover, "Resigning gives the wrong outcome")
    else:
        require(game.to_move(after) != mover and _legal(after), "A player who has resigned is still to move")


def _check_pickling(state: AnyState, actions: list[object], end: AnyState) -> None:
    for twin in pickle.loads(pickle.dumps(state)), copy.deepcopy(state):
        require(twin == state and hash(twin) == hash(state), "A pickled or copied state is another state")
        for action in pickle.loads(pickle.dumps(actions)):
            twin = twin.game.step(twin, action)
        require(twin == end, "A pickled or copied state resumes differently")


def _check_seeds(start: Callable[..., Any], seed: int, played: list[tuple[list[Any], list[Any]]]) -> None:
    require(start(seed=0) == start(seed=0), "Seed 0 gives different games")
    seats = played[0][0][0].game.view(played[0][0][0], None).players
    play(start(seed=seed), [lambda view, rng: rng.choice(view.legal_actions)] * seats, seed=seed)
    current = [start(seed=seed + index) for index in range(len(played))]
    require(
        current == [states[0] for states, _ in played], "A seed gives another deal once others have played"
    )
    for ply in range(max(len(actions) for _, actions in played)):
        for index, (states, actions) in enumerate(played):
            if ply < len(actions):
                current[index] = current[index].game.step(current[index], actions[ply])
                require(current[index] == states[ply + 1], "Interleaved games affect each other")


def _fingerprint(start: Callable[..., Any], seed: int, max_plies: int) -> str:
    states, actions = _playout(start, seed, max_plies)
    game = states[0].game
    story = [(list(map(str, _legal(state))), game.render(game.view(state, 0))) for state in states]
    return hashlib.blake2b(ascii([story, list(map(str, actions))]).encode()).hexdigest()


def _check_hash_order(start: Callable[..., Any], seed: int, max_plies: int) -> None:
    try:
        job = pickle.dumps((start, seed, max_plies))
    except (pickle.PicklingError, AttributeError, TypeError):
        return
    if b"__main__" in job:
        return
    expected = _fingerprint(start, seed, max_plies)
    for hash_seed in "1", "2":
        command, environment = (
            [sys.executable, "-c", _IN_ANOTHER_PROCESS],
            {**os.environ, "PYTHONHASHSEED": hash_seed},
        )
        child = subprocess.run(
            command, input=pickle.dumps(sys.path) + job, env=environment, capture_output=True
        )
        if b"ModuleNotFoundError" in child.stderr:
            return
        require(
            not child.returncode,
            f"The game fails in another process: {child.stderr.decode(errors='replace')}",
        )
        require(child.stdout.decode().strip() == expected, "Another PYTHONHASHSEED gives another game")
