"""From two sheets to the start of a match."""

from __future__ import annotations

import functools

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
    check_limits(sheet)
    hp = rules.hp_per_vitality * sheet.vitality
    panels = tuple([printed(pattern.panels) for pattern in sheet.patterns])
    return Fighter(
        sheet, hp, hp, sheet.vitality, 0, panels, tuple([Slot(rules.skill(name)) for name in sheet.skills])
    )
