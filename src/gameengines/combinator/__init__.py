"""Battle Combinator (バトルコンビネータ), NISHIO Hirokazu's card game of combinatory logic for two."""

from gameengines.combinator import events
from gameengines.combinator.actions import Action
from gameengines.combinator.bots.puzzles import puzzle
from gameengines.combinator.bots.solver import Solution, exact_values, perfect, solve
from gameengines.combinator.dealing import deals, from_position, new_game
from gameengines.combinator.display.picture import to_svg
from gameengines.combinator.display.wording import describe, group, label, prompt, render, summary
from gameengines.combinator.engine import (
    legal_actions,
    outcome,
    parse_action,
    resign,
    step,
    to_move,
    trace,
    trace_resign,
    trace_time_out,
    view,
)
from gameengines.combinator.events import Event
from gameengines.combinator.logic.cards import DECKS, Card
from gameengines.combinator.logic.space import Space
from gameengines.combinator.reduction import reduce
from gameengines.combinator.rules import Rules
from gameengines.combinator.sampling import sample_state
from gameengines.combinator.spec import SPEC, load_rules
from gameengines.combinator.state import State, View
from gameengines.combinator.vocabulary import compile_plan

__all__ = [
    "DECKS",
    "SPEC",
    "Action",
    "Card",
    "Event",
    "Rules",
    "Solution",
    "Space",
    "State",
    "View",
    "compile_plan",
    "deals",
    "describe",
    "events",
    "exact_values",
    "from_position",
    "group",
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
    "summary",
    "to_move",
    "to_svg",
    "trace",
    "trace_resign",
    "trace_time_out",
    "view",
]
