"""Tournamented Celestial Gaze (星見の塔トーナメント), Niv-Mizzet's automatic duel, with tcgsim's rulings.

The rules are those of the designer's rulebook. The manual marks what is inferred, or ours.
"""

from gameengines.celestial import (
    ops,  # first, since skills and operations name each other: see operations/base.py
)

# isort: split
from gameengines.celestial import events, templates
from gameengines.celestial.actions import Action
from gameengines.celestial.coaching.diagnosis import Matchup
from gameengines.celestial.coaching.report import Coaching, Suggestion
from gameengines.celestial.coaching.session import coach
from gameengines.celestial.display.board import render
from gameengines.celestial.display.log import describe
from gameengines.celestial.display.picture import to_svg
from gameengines.celestial.display.question import label, prompt
from gameengines.celestial.engine import legal_actions, sample_state, step, to_move, view
from gameengines.celestial.game import GAME, load_rules
from gameengines.celestial.rules.fighter import Fighter, Hold, PlanSlot, Slot
from gameengines.celestial.rules.options import Rules
from gameengines.celestial.rules.panels import Panel, Pattern
from gameengines.celestial.rules.sheet import Sheet
from gameengines.celestial.rules.skill import Skill
from gameengines.celestial.sheets.advice import check_build, check_sheet
from gameengines.celestial.sheets.character import (
    Character,
    compile_plan,
    format_character,
    load_character,
    parse_character,
)
from gameengines.celestial.sheets.growth import check_growth
from gameengines.celestial.sheets.presets import presets
from gameengines.celestial.simulation.battles import battle, new_game, odds
from gameengines.celestial.state import State, Threat, View

SPEC = GAME.spec
outcome, parse_action, resign, trace = GAME.outcome, GAME.parse_action, GAME.resign, GAME.trace

__all__ = [
    "SPEC",
    "Action",
    "Character",
    "Coaching",
    "Fighter",
    "Hold",
    "Matchup",
    "Panel",
    "Pattern",
    "PlanSlot",
    "Rules",
    "Sheet",
    "Skill",
    "Slot",
    "State",
    "Suggestion",
    "Threat",
    "View",
    "battle",
    "check_build",
    "check_growth",
    "check_sheet",
    "coach",
    "compile_plan",
    "describe",
    "events",
    "format_character",
    "label",
    "legal_actions",
    "load_character",
    "load_rules",
    "new_game",
    "odds",
    "ops",
    "outcome",
    "parse_action",
    "parse_character",
    "presets",
    "prompt",
    "render",
    "resign",
    "sample_state",
    "step",
    "templates",
    "to_move",
    "to_svg",
    "trace",
    "view",
]
