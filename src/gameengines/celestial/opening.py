"""From two sheets to the start of a match, and from a state to the working copy that plays it on."""

from __future__ import annotations

from gameengines.celestial.actions import BEGIN
from gameengines.celestial.match import turn, work
from gameengines.celestial.match.board import Board
from gameengines.celestial.match.dice import Dice
from gameengines.celestial.match.fresh import fresh
from gameengines.celestial.match.menu import offers_of
from gameengines.celestial.match.scratch import Scratch
from gameengines.celestial.rules.options import Rules
from gameengines.celestial.rules.revisions import LATEST, frozen
from gameengines.celestial.rules.sheet import Sheet
from gameengines.celestial.state import State, dice_of, sealed_of
from gameengines.core.events import Event
from gameengines.core.rules import in_play
from gameengines.data.validation import check_type


def scratch_of(state: State, events: list[Event] | None = None) -> Scratch:
    """A working copy of the state, which adds what happens to `events`."""
    revision = state.board.rules.revision
    scratch = Scratch if revision == LATEST else frozen(revision).scratch
    return scratch(state.board, dice_of(state), sealed_of(state), events)


def opening(rules: Rules, sheets: tuple[Sheet, Sheet], dice: Dice) -> State:
    check_type("rules", rules, Rules)
    rules = in_play(rules)
    one, other = fresh(rules, sheets[0]), fresh(rules, sheets[1])
    board = Board(
        rules,
        (one, other),
        stack=(turn.Begin(),),
        question="begin",
        to_move=0,
        legal=(BEGIN,),
        work_per_frame=work.per_frame((one, other)),
        offers=(offers_of(one.slots), offers_of(other.slots)),
    )
    return State(board if rules.revision == LATEST else frozen(rules.revision).opening(board), dice)
