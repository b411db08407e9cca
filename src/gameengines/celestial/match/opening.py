"""From two sheets to the start of a match."""

from __future__ import annotations

import functools

from gameengines.celestial.actions import BEGIN
from gameengines.celestial.match import work
from gameengines.celestial.match.board import Board
from gameengines.celestial.match.dice import Dice
from gameengines.celestial.match.fighter import Fighter, Slot
from gameengines.celestial.match.menu import Offers, offers_of
from gameengines.celestial.match.panels import printed
from gameengines.celestial.match.turn import Begin
from gameengines.celestial.rules import Rules
from gameengines.celestial.sheets.sheet import MAX_FIGURE, Sheet, check_limits
from gameengines.celestial.skills.skill import Skill
from gameengines.celestial.state import State
from gameengines.core.validation import check_type, check_whole


def opening(rules: Rules, sheets: tuple[Sheet, Sheet], dice: Dice) -> State:
    check_type("rules", rules, Rules)
    (one, its_offers), (other, other_offers) = _prepared(rules, sheets[0]), _prepared(rules, sheets[1])
    board = Board(
        rules,
        (one, other),
        stack=(Begin(),),
        question="begin",
        asked=0,
        legal=(BEGIN,),
        work_per_frame=work.per_frame((one, other)),
        offers=(its_offers, other_offers),
    )
    return State(board, dice)


def fresh(rules: Rules, sheet: Sheet) -> Fighter:
    """A fighter as the match begins."""
    return _prepared(rules, sheet)[0]


def _prepared(rules: Rules, sheet: Sheet) -> tuple[Fighter, Offers]:
    hp = rules.max_hp(check_whole("vitality", sheet.vitality, 1, MAX_FIGURE))
    return _prepare(sheet, tuple(map(rules.skill, sheet.skills)), hp)


# Only a sheet within the limits gets in, and only its own skills, so this is bounded in bytes.
@functools.lru_cache(maxsize=32)
def _prepare(sheet: Sheet, skills: tuple[Skill, ...], hp: int) -> tuple[Fighter, Offers]:
    check_limits(sheet)
    panels = tuple([printed(pattern.panels) for pattern in sheet.patterns])
    slots = tuple(map(Slot, skills))
    fighter = Fighter(sheet, max_hp=hp, hp=hp, vitality=sheet.vitality, current=0, panels=panels, slots=slots)
    return fighter, offers_of(slots)
