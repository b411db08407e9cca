"""Rules engines for Battle Combinator, Programmer's Nightmare and Tournamented Celestial Gaze."""

import importlib
from typing import TYPE_CHECKING

from gameengines.core.clients import to_json
from gameengines.core.contract import Bot, Game, GameState, GameView, Outcome
from gameengines.core.errors import (
    FormatError,
    GameError,
    IllegalActionError,
    PlanError,
    PlanLimitError,
    Problem,
    RulesError,
    SheetError,
)
from gameengines.core.record import Record, Resignation, Step, play
from gameengines.core.stream import Stream
from gameengines.core.text import Text
from gameengines.saving import dumps, loads

if TYPE_CHECKING:
    from gameengines import arena, bots, celestial, combinator, nightmare, plan, testing
else:

    def __getattr__(name):
        # A program that uses one game should not wait for the other two to load.
        if name in __all__:
            return importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "Bot",
    "FormatError",
    "Game",
    "GameError",
    "GameState",
    "GameView",
    "IllegalActionError",
    "Outcome",
    "PlanError",
    "PlanLimitError",
    "Problem",
    "Record",
    "Resignation",
    "RulesError",
    "SheetError",
    "Step",
    "Stream",
    "Text",
    "arena",
    "bots",
    "celestial",
    "combinator",
    "dumps",
    "loads",
    "nightmare",
    "plan",
    "play",
    "testing",
    "to_json",
]
