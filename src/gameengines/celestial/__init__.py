"""Tournamented Celestial Gaze (星見の塔トーナメント), Niv-Mizzet's automatic duel, with tcgsim's rulings.

The rules are those of the designer's rulebook. The manual marks what is inferred, or ours.
"""

from gameengines.celestial import ops  # first, since skills and operations name each other: see ops/base.py

# isort: split
from gameengines.celestial import events, templates
from gameengines.celestial.actions import Action
from gameengines.celestial.battles import battle, new_game, odds
from gameengines.celestial.coaching.diagnosis import Matchup
from gameengines.celestial.coaching.report import Coaching, Suggestion
from gameengines.celestial.coaching.session import coach
from gameengines.celestial.engine import (
    audience,
    legal_actions,
    outcome,
    parse_action,
    playout,
    resign,
    sample_state,
    step,
    to_move,
    trace,
    trace_resign,
    trace_time_out,
    view,
)
from gameengines.celestial.events import Event
from gameengines.celestial.explaining import explain
from gameengines.celestial.match.fighter import Fighter, Hold, PlanSlot, Slot
from gameengines.celestial.match.panels import Panel, Pattern
from gameengines.celestial.picture import to_svg
from gameengines.celestial.plans import compile_plan
from gameengines.celestial.rules import Rules
from gameengines.celestial.sheets.advice import check_build, check_sheet
from gameengines.celestial.sheets.character import (
    Character,
    format_character,
    load_character,
    parse_character,
)
from gameengines.celestial.sheets.growth import check_growth
from gameengines.celestial.sheets.presets import presets
from gameengines.celestial.sheets.sheet import Sheet
from gameengines.celestial.skills.skill import Skill
from gameengines.celestial.sprinting import sprint as sprint
from gameengines.celestial.state import State, Threat, View
from gameengines.celestial.wording.board import render, summary
from gameengines.celestial.wording.log import describe
from gameengines.celestial.wording.question import group, label, prompt

# isort: split
from gameengines.celestial.spec import SPEC, load_rules  # last, since a spec checks that its game is whole

__all__ = [
    "SPEC",
    "Action",
    "Character",
    "Coaching",
    "Event",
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
    "audience",
    "battle",
    "check_build",
    "check_growth",
    "check_sheet",
    "coach",
    "compile_plan",
    "describe",
    "events",
    "explain",
    "format_character",
    "group",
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
    "playout",
    "presets",
    "prompt",
    "render",
    "resign",
    "sample_state",
    "step",
    "summary",
    "templates",
    "to_move",
    "to_svg",
    "trace",
    "trace_resign",
    "trace_time_out",
    "view",
]
