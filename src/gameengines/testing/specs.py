"""Whether a spec tells the truth about its game."""

from __future__ import annotations

import contextlib
import json
import pickle
import random
from collections.abc import Mapping, Sequence
from typing import Any

from gameengines.core.spec import GameSpec, event_types_of
from gameengines.core.state import AnyState
from gameengines.data import codec
from gameengines.testing.faults import require
from gameengines.text.errors import RulesError

_BOTS = {"first", "uniform", "quick", "search"}


def check_spec(spec: GameSpec, states: Sequence[AnyState], actions: Sequence[object]) -> None:
    """Hold the spec against one whole game."""
    game, start = spec.game, states[0]
    opening, end, listed = game.view(start, None), game.outcome(states[-1]), event_types_of(game)
    require(start.game is game, "The game's states belong to another game")
    require(isinstance(opening, game.view_type), "A view is not of the game's View class")
    assert end is not None
    require(not game.endings or end.reason in game.endings, f"The game's endings lack '{end.reason}'")
    require(game.length(game.view(states[-1], None)) >= 0, "The game's length is negative")
    for state, action in zip(states, actions, strict=False):
        for event in game.trace(state, action)[1] if listed else ():
            require(type(event) in listed, f"The game's events lack {type(event).__name__}")
    for lang in "en", "ja":
        json.dumps([spec.reference(lang=lang), spec.schema("options", lang), spec.schema("screen")])
    require(spec.start(seed=0) == spec.start(seed=0), "The spec's start gives different games for one seed")
    resigned = game.view(game.resign(start, start.board.to_move), None)
    require(resigned.ply == opening.ply + 1, "A resignation must count as a ply, or screens would miss it")
    _check_bots(spec, start)
    _check_setup(spec, start)


def _check_bots(spec: GameSpec, state: AnyState) -> None:
    require(spec.bots.keys() >= _BOTS, f"The game's bots lack {', '.join(sorted(_BOTS - spec.bots.keys()))}")
    view = spec.game.view(state, spec.game.to_move(state))
    for name in sorted(_BOTS - {"search"}):  # which may think for seconds
        require(
            spec.bots[name](view, random.Random(0)) in view.legal_actions, f"The bot {name} plays illegally"
        )


def _check_setup(spec: GameSpec, start: AnyState) -> None:
    setup_type: Any = spec.game.setup_type
    met: dict[str, type] = {}
    data = json.loads(json.dumps(codec.encode(setup_type.of(start) if setup_type else start, met)))
    setup = codec.decode(data, setup_type or spec.game.state_type, admitted=met, path="setup")
    require((setup.start() if setup_type else setup) == start, "A saved start comes back as another")


def check_rules(spec: GameSpec, options: Mapping[str, object], states: Sequence[AnyState]) -> None:
    """Hold what depends on the options against one whole game that was played under them."""
    rules = spec.variant(options)
    twin = pickle.loads(pickle.dumps(rules))
    require(twin.new_game(seed=0) == rules.new_game(seed=0), "Pickled rules give another game")
    for players in () if "players" in options or len(spec.players) == 1 else spec.players:
        with contextlib.suppress(RulesError):  # the other options may rule this number out
            start = spec.start({**options, "players": players}, seed=0)
            spec.game.resign(start, start.board.to_move)
    try:
        encoding = rules.encoding()
    except RulesError as error:
        if error.code == "not_offered":
            return
        raise
    for state in states:
        view = spec.game.view(state, spec.game.to_move(state) or 0)
        floats, ids = encoding.observe(view), [encoding.action_id(view, each) for each in view.legal_actions]
        require(len(floats) == encoding.size, "An observation has the wrong size")
        require(0 <= min(floats) <= max(floats) <= 1, "An observation is not within 0 and 1")
        require(all(0 <= id < encoding.actions for id in ids), "An action id is out of range")
        require(
            tuple(encoding.action(view, id) for id in ids) == view.legal_actions,
            "Action ids do not round-trip",
        )
