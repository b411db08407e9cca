"""Rules engines for Battle Combinator, Programmer's Nightmare and Tournamented Celestial Gaze."""

import importlib
from typing import TYPE_CHECKING

from gameengines.core.events import Ended, Event
from gameengines.core.game import Game
from gameengines.core.items import Item
from gameengines.core.offers import Entrant, Trial
from gameengines.core.outcome import Outcome
from gameengines.core.playing import play
from gameengines.core.record import Record
from gameengines.core.rules import Rules, option
from gameengines.core.screen import Screen
from gameengines.core.spec import GameSpec
from gameengines.core.state import Board, Bot, State, View
from gameengines.core.steps import Resignation
from gameengines.core.stream import Stream
from gameengines.data.clients import to_json
from gameengines.data.options import load_options, parse_options
from gameengines.games import catalog
from gameengines.pictures import to_png
from gameengines.saving import dumps, host_data, loads
from gameengines.screens import screen
from gameengines.text.errors import (
    FormatError,
    GameError,
    IllegalActionError,
    PlanError,
    PlanLimitError,
    Problem,
    RulesError,
    SheetError,
)
from gameengines.text.names import Names, who
from gameengines.text.phrases import Text

if TYPE_CHECKING:
    from gameengines import (
        adapters,
        analysis,
        arena,
        bots,
        celestial,
        combinator,
        nightmare,
        plan,
        study,
        testing,
    )
else:

    def __getattr__(name):
        # A program that uses one game should not wait for the other two to load.
        if name in __all__:
            return importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__version__ = "0.4.0"
__all__ = [
    "Board",
    "Bot",
    "Ended",
    "Entrant",
    "Event",
    "FormatError",
    "Game",
    "GameError",
    "GameSpec",
    "IllegalActionError",
    "Item",
    "Names",
    "Outcome",
    "PlanError",
    "PlanLimitError",
    "Problem",
    "Record",
    "Resignation",
    "Rules",
    "RulesError",
    "Screen",
    "SheetError",
    "State",
    "Stream",
    "Text",
    "Trial",
    "View",
    "adapters",
    "analysis",
    "arena",
    "bots",
    "catalog",
    "celestial",
    "combinator",
    "dumps",
    "host_data",
    "load_options",
    "loads",
    "nightmare",
    "option",
    "parse_options",
    "plan",
    "play",
    "screen",
    "study",
    "testing",
    "to_json",
    "to_png",
    "web",  # not imported above, since it imports this module
    "who",
]
