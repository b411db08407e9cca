"""Tournamented Celestial Gaze (星見の塔トーナメント), Niv-Mizzet's automatic duel, with tcgsim's rulings.

The rules are those of the designer's rulebook. The manual marks what is inferred, or ours.
"""

from gameengines.celestial import ops  # first, since skills and operations name each other

# isort: split
from gameengines.celestial import events, templates
from gameengines.celestial.actions import Action
from gameengines.celestial.coaching.session import coach
from gameengines.celestial.display.board import render
from gameengines.celestial.display.log import describe
from gameengines.celestial.display.picture import to_svg
from gameengines.celestial.display.question import label, prompt
from gameengines.celestial.engine import legal_actions, sample_state, step, to_move, view
from gameengines.celestial.game import GAME, load_rules
from gameengines.celestial.rules.options import Rules
from gameengines.celestial.rules.panels import Pattern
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
from gameengines.celestial.sheets.presets import famous, presets
from gameengines.celestial.simulation.battles import battle, new_game, odds
from gameengines.celestial.simulation.chances import chances
from gameengines.celestial.state import State, View

SPEC = GAME.spec
outcome, parse_action, resign, trace = GAME.outcome, GAME.parse_action, GAME.resign, GAME.trace

__all__ = [
    "SPEC",
    "Action",
    "Character",
    "Pattern",
    "Rules",
    "Skill",
    "State",
    "View",
    "battle",
    "chances",
    "check_build",
    "check_growth",
    "check_sheet",
    "coach",
    "compile_plan",
    "describe",
    "events",
    "famous",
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
