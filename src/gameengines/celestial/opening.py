"""From two sheets to the start of a match."""

from __future__ import annotations

import functools

from gameengines.celestial.actions import BEGIN
from gameengines.celestial.board import Board
from gameengines.celestial.dice import Dice
from gameengines.celestial.fighter import Fighter, Sheet, Slot
from gameengines.celestial.panels import KINDS, printed
from gameengines.celestial.rules import Rules
from gameengines.celestial.state import State
from gameengines.celestial.turn import Begin
from gameengines.core.validation import check_distinct, check_type, check_whole, refuse

MAX_FIGURE = 999
MAX_PATTERNS = 64
MAX_PANELS = 64
MAX_SLOTS = 128


def opening(rules: Rules, sheets: tuple[Sheet, Sheet], dice: Dice) -> State:
    check_type("rules", rules, Rules)
    board = Board(
        rules=rules,
        fighters=(fresh(rules, sheets[0]), fresh(rules, sheets[1])),
        stack=(Begin(),),
        turn=1,
        first=None,
        ply=0,
        uses=0,
        question="begin",
        asked=0,
        legal=(BEGIN,),
        outcome=None,
        snapshots=(),
        deeds=(),
    )
    return State(board, dice)


@functools.lru_cache(maxsize=64)
def fresh(rules: Rules, sheet: Sheet) -> Fighter:
    _check(sheet)
    hp = rules.hp_per_vitality * sheet.vitality
    panels = tuple([printed(pattern.panels) for pattern in sheet.patterns])
    return Fighter(
        sheet, hp, hp, sheet.vitality, 0, panels, tuple([Slot(rules.skill(name)) for name in sheet.skills])
    )


def _check(sheet: Sheet) -> None:
    """What a battle insists on. A sheet that was read from text has been through this already."""
    check_whole("vitality", sheet.vitality, 1, MAX_FIGURE)
    check_whole("reflexes", sheet.reflexes, 0, MAX_FIGURE)
    check_whole("intelligence", sheet.intelligence, 0, MAX_FIGURE)
    check_whole("the number of patterns", len(sheet.patterns), 1, MAX_PATTERNS)
    check_whole("the number of slots", len(sheet.skills), 0, MAX_SLOTS)
    check_distinct("patterns", [pattern.name for pattern in sheet.patterns])
    for pattern in sheet.patterns:
        check_whole("the number of panels", len(pattern.panels), 0, MAX_PANELS)
        if not {*pattern.panels} <= {*KINDS}:
            raise refuse("panels", f"of the kinds {KINDS}", pattern.panels)
