"""From two sheets to the start of a match."""

from __future__ import annotations

from gameengines.celestial.actions import BEGIN
from gameengines.celestial.match.board import Board
from gameengines.celestial.match.dice import Dice
from gameengines.celestial.match.fighter import Fighter, Slot
from gameengines.celestial.match.panels import printed
from gameengines.celestial.match.turn import Begin
from gameengines.celestial.rules import Rules
from gameengines.celestial.sheets.sheet import Sheet, check_limits
from gameengines.celestial.state import State
from gameengines.core.validation import check_type


def opening(rules: Rules, sheets: tuple[Sheet, Sheet], dice: Dice) -> State:
    check_type("rules", rules, Rules)
    fighters = fresh(rules, sheets[0]), fresh(rules, sheets[1])
    board = Board(rules, fighters, stack=(Begin(),), question="begin", asked=0, legal=(BEGIN,))
    return State(board, dice)


def fresh(rules: Rules, sheet: Sheet) -> Fighter:
    """A fighter as the match begins."""
    check_limits(sheet)
    hp = rules.max_hp(sheet.vitality)
    panels = tuple([printed(pattern.panels) for pattern in sheet.patterns])
    slots = tuple([Slot(rules.skill(name)) for name in sheet.skills])
    return Fighter(sheet, max_hp=hp, hp=hp, vitality=sheet.vitality, current=0, panels=panels, slots=slots)
