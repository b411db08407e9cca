"""Programmer's Nightmare, Tom Jolly's game for 2 to 6 players, as revised by NISHIO Hirokazu."""

from gameengines.nightmare import events, ops
from gameengines.nightmare.actions import Action
from gameengines.nightmare.cards.card import Card, ProgramCard
from gameengines.nightmare.cards.catalogue import DECKS, EXTRA_CARDS
from gameengines.nightmare.dealing import from_position, sample_state
from gameengines.nightmare.display.board import render
from gameengines.nightmare.display.log import describe
from gameengines.nightmare.display.picture import to_svg
from gameengines.nightmare.display.question import label, prompt
from gameengines.nightmare.engine import legal_actions, step, to_move, view
from gameengines.nightmare.game import GAME, load_rules
from gameengines.nightmare.opening import new_game
from gameengines.nightmare.rules import Rules
from gameengines.nightmare.state import State, View
from gameengines.nightmare.vocabulary import compile_plan

SPEC = GAME.spec
outcome, parse_action, resign, trace = GAME.outcome, GAME.parse_action, GAME.resign, GAME.trace

__all__ = [
    "DECKS",
    "EXTRA_CARDS",
    "SPEC",
    "Action",
    "Card",
    "ProgramCard",
    "Rules",
    "State",
    "View",
    "compile_plan",
    "describe",
    "events",
    "from_position",
    "label",
    "legal_actions",
    "load_rules",
    "new_game",
    "ops",
    "outcome",
    "parse_action",
    "prompt",
    "render",
    "resign",
    "sample_state",
    "step",
    "to_move",
    "to_svg",
    "trace",
    "view",
]
