"""Battle Combinator (バトルコンビネータ), NISHIO Hirokazu's card game of combinatory logic for two."""

from gameengines.combinator import events
from gameengines.combinator.actions import Action
from gameengines.combinator.bots.puzzles import puzzle
from gameengines.combinator.bots.solver import Solution, perfect, solve
from gameengines.combinator.dealing import deals, from_position, new_game
from gameengines.combinator.display.picture import to_svg
from gameengines.combinator.display.wording import describe, label, prompt, render
from gameengines.combinator.engine import legal_actions, step, to_move, view
from gameengines.combinator.game import GAME, load_rules
from gameengines.combinator.logic.cards import DECKS, Card
from gameengines.combinator.logic.space import Space
from gameengines.combinator.reduction import reduce
from gameengines.combinator.rules import Rules
from gameengines.combinator.sampling import sample_state
from gameengines.combinator.state import State, View
from gameengines.combinator.vocabulary import compile_plan

SPEC = GAME.spec
outcome, parse_action, resign, trace = GAME.outcome, GAME.parse_action, GAME.resign, GAME.trace

__all__ = [
    "DECKS",
    "SPEC",
    "Action",
    "Card",
    "Rules",
    "Solution",
    "Space",
    "State",
    "View",
    "compile_plan",
    "deals",
    "describe",
    "events",
    "from_position",
    "label",
    "legal_actions",
    "load_rules",
    "new_game",
    "outcome",
    "parse_action",
    "perfect",
    "prompt",
    "puzzle",
    "reduce",
    "render",
    "resign",
    "sample_state",
    "solve",
    "step",
    "to_move",
    "to_svg",
    "trace",
    "view",
]
