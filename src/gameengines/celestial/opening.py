"""From two sheets to the start of a match, and the engine that will run it."""

from __future__ import annotations

from gameengines.celestial.actions import BEGIN
from gameengines.celestial.earlier import match as earlier
from gameengines.celestial.match import turn, work
from gameengines.celestial.match.board import Board, Frame
from gameengines.celestial.match.dice import Dice
from gameengines.celestial.match.fresh import fresh
from gameengines.celestial.match.menu import offers_of
from gameengines.celestial.match.scratch import Scratch
from gameengines.celestial.rules.options import Rules
from gameengines.celestial.rules.sheet import Sheet
from gameengines.celestial.state import State, dice_of, sealed_of
from gameengines.core.events import Event
from gameengines.core.rules import in_play
from gameengines.data.validation import check_type

SCRATCHES: dict[int, type[Scratch]] = {3: Scratch, 2: earlier.Scratch, 1: earlier.FirstScratch}
"""The working copy that plays each revision of the rules."""
_FIRST_FRAMES: dict[int, Frame] = {3: turn.Begin(), 2: earlier.Begin(), 1: earlier.Begin()}


def scratch_of(state: State, events: list[Event] | None = None) -> Scratch:
    """A working copy of the state, which adds what happens to `events`."""
    return SCRATCHES[state.board.rules.revision](state.board, dice_of(state), sealed_of(state), events)


def opening(rules: Rules, sheets: tuple[Sheet, Sheet], dice: Dice) -> State:
    check_type("rules", rules, Rules)
    rules = in_play(rules)
    one, other = fresh(rules, sheets[0]), fresh(rules, sheets[1])
    board = Board(
        rules,
        (one, other),
        stack=(_FIRST_FRAMES[rules.revision],),
        question="begin",
        to_move=0,
        legal=(BEGIN,),
        work_per_frame=work.per_frame((one, other)),
        offers=(offers_of(one.slots), offers_of(other.slots)),
    )
    return State(board, dice)
