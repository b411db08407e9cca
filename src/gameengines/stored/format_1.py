"""Saves of format 1, which releases 0.1 to 0.3 wrote."""

from __future__ import annotations

import hashlib
import json

import attrs

from gameengines.core.game import AnyGame
from gameengines.core.state import AnyState
from gameengines.data import codec


def setup(game: AnyGame, data: object) -> object:
    """The set-up as it is written today.

    The board of a user's game had no ``rules``. It held the number of players, and any options, by itself.
    """
    if game.setup_type or not isinstance(data, dict) or not isinstance(board := data.get("board"), dict):
        return data
    options = {name: board[name] for name in attrs.fields_dict(game.rules_type) if name in board}
    facts = {name: fact for name, fact in board.items() if name != "players"}
    return data | {"board": {"rules": options} | facts}


def digest(state: AnyState) -> str:
    """It covers less than today's: neither the actions, nor the position of a user's game."""
    game = state.game
    position = game.setup_type and game.setup_type.facts(state)
    facts = [state.board.ply, game.to_move(state), codec.encode(state.board.outcome), position]
    return hashlib.blake2b(json.dumps(facts).encode(), digest_size=16).hexdigest()
