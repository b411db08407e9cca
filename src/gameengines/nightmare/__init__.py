"""Programmer's Nightmare, Tom Jolly's game for 2 to 6 players, as revised by NISHIO Hirokazu."""

from gameengines.nightmare import events, ops
from gameengines.nightmare.actions import Action
from gameengines.nightmare.cards.card import Card, ProgramCard
from gameengines.nightmare.cards.catalogue import DECKS, EXTRA_CARDS
from gameengines.nightmare.dealing import from_position, new_game, sample_state
from gameengines.nightmare.display.board import render, summary
from gameengines.nightmare.display.log import describe
from gameengines.nightmare.display.picture import to_svg
from gameengines.nightmare.display.question import group, label, prompt
from gameengines.nightmare.engine import (
    legal_actions,
    outcome,
    parse_action,
    playout,
    resign,
    step,
    to_move,
    trace,
    trace_resign,
    trace_time_out,
    view,
)
from gameengines.nightmare.events import Event
from gameengines.nightmare.rules import Rules
from gameengines.nightmare.spec import SPEC, load_rules
from gameengines.nightmare.state import State, View
from gameengines.nightmare.vocabulary import compile_plan

__all__ = [
    "DECKS",
    "EXTRA_CARDS",
    "SPEC",
    "Action",
    "Card",
    "Event",
    "ProgramCard",
    "Rules",
    "State",
    "View",
    "compile_plan",
    "describe",
    "events",
    "from_position",
    "group",
    "label",
    "legal_actions",
    "load_rules",
    "new_game",
    "ops",
    "outcome",
    "parse_action",
    "playout",
    "prompt",
    "render",
    "resign",
    "sample_state",
    "step",
    "summary",
    "to_move",
    "to_svg",
    "trace",
    "trace_resign",
    "trace_time_out",
    "view",
]
