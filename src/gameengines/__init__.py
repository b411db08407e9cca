"""Rules engines for Battle Combinator, Programmer's Nightmare and Tournamented Celestial Gaze."""

from gameengines import arena, bots, celestial, combinator, nightmare, plan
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
from gameengines.core.wording import Text
from gameengines.saving import dumps, loads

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
    "to_json",
]
