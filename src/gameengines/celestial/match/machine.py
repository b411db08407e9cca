"""A working copy of the board, which runs frames from one question to the next."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable, Sequence
from typing import Any, NoReturn, ParamSpec

import attrs

from gameengines.celestial import events as ev
from gameengines.celestial.actions import Action, Question
from gameengines.celestial.match import work
from gameengines.celestial.match.board import Board, Frame
from gameengines.celestial.match.dice import Dice
from gameengines.celestial.rules.fighter import Fighter, is_standing
from gameengines.celestial.rules.operations.base import DIE, Match, Source, ThingT
from gameengines.core.events import Event
from gameengines.core.outcome import Outcome, leader

P = ParamSpec("P")
_other_fields = operator.attrgetter(*[field.name for field in attrs.fields(Board)[4:]])
# The same few rolls come up in every match, and finding a frozen event is quicker than building it.
_rolled = functools.lru_cache(maxsize=1024)(ev.Rolled)


class MatchOver(Exception):
    """Defeat ends a match at once, whatever was under way."""


class Machine(Match):
    """The board's fields, open to change, and the two secrets: the `dice`, and a pattern that is `sealed`."""

    __slots__ = (*attrs.fields_dict(Board), "acting", "dice", "events", "is_after_damage", "sealed")

    def __init__(self, board: Board, dice: Dice, sealed: Action | None, events: list[Event] | None) -> None:
        self.dice = dice
        self.sealed = sealed
        self.events = events
        self.acting: Source | None = None  # the skill whose operation is being run
        self.is_after_damage = False  # whether that hook is being run
        self.rules = board.rules
        self.fighters = [*board.fighters]
        self.stack = [*board.stack]
        self.history = [*board.history]
        self.bout = board.bout
        self.turn = board.turn
        self.first = board.first
        self.ply = board.ply
        self.uses = board.uses
        self.work = board.work
        self.work_per_frame = board.work_per_frame
        self.question = board.question
        self.to_move = board.to_move
        self.legal = board.legal
        self.outcome = board.outcome
        self.snapshots = board.snapshots
        self.any_ailment = board.any_ailment
        self.offers = board.offers

    def board(self) -> Board:
        one, other = self.fighters
        return Board(self.rules, (one, other), tuple(self.stack), tuple(self.history), *_other_fields(self))

    def fighter(self, player: int) -> Fighter:
        return self.fighters[player]

    # What runs next

    def play(self, action: Action) -> None:
        """Answer the open question, and run frames until the next one, or the end."""
        self.ply += 1
        self.question = None
        self.work += (len(self.stack) + len(self.history) + len(self.legal)) // work.ITEMS_COPIED
        try:
            self.stack.pop().choose(self, action)
            while self.question is None:
                self.work += self.work_per_frame
                if self.work > work.MAX_WORK:
                    self.judge("work_limit")
                self.stack.pop().run(self)
        except MatchOver:
            pass

    def then(self, frames: Sequence[Frame]) -> None:
        """Run these frames next, in order."""
        self.stack += frames[::-1]

    def ask(self, frame: Frame, player: int, question: Question, options: Sequence[Action]) -> None:
        """Stop for `player` to choose; a single option is taken at once. `frame` gets the answer."""
        if len(options) == 1:
            frame.choose(self, options[0])
        else:
            self.stack.append(frame)
            self.to_move, self.question, self.legal = player, question, tuple(options)

    def spend(self, units: int) -> None:
        """Count work that is done within one frame, and end the match if that is too much."""
        self.work += units
        if self.work > work.MAX_WORK:
            self.judge("work_limit")

    # What happened

    def emit(self, event: Callable[P, Event], *args: P.args, **kwargs: P.kwargs) -> None:
        """Log an event. When nobody listens it is not even built."""
        self.work += 1
        if self.events is not None:
            self.events.append(event(*args, **kwargs))

    def remember(self, event: ev.Used | ev.Rolled) -> None:
        """Log an event, and keep it for plans to look back on."""
        self.work += 1
        self.history.append(event)
        if self.events is not None:
            self.events.append(event)

    # Dice

    def roll(self, player: int, purpose: str, outcomes: tuple[Any, ...] = DIE) -> Any:
        if self.work > work.MAX_WORK:  # scripted dice can ask to be rolled again without end
            self.judge("work_limit")
        value, self.dice = self.dice.roll()
        self.remember(_rolled(self.turn, player, purpose, value))
        return outcomes[value - 1]

    def lot(self, player: int, things: Sequence[ThingT]) -> ThingT:
        while True:
            number, numbers = 0, 1
            while numbers < len(things):
                number, numbers = 6 * number + self.roll(player, "lot") - 1, 6 * numbers
            if number < numbers - numbers % len(things):
                return things[number % len(things)]

    # Endings

    def check_defeat(self, fighters: Sequence[Fighter]) -> None:
        standing = is_standing(fighters[0]), is_standing(fighters[1])
        if not all(standing):
            self.end(standing.index(True) if any(standing) else None, "defeat")

    def judge(self, reason: str) -> NoReturn:
        """End the match in favour of the higher HP."""
        self.end(leader((self.fighters[0].hp, self.fighters[1].hp)), reason)

    def end(self, winner: int | None, reason: str) -> NoReturn:
        self.outcome = Outcome(winner, reason, (self.fighters[0].hp, self.fighters[1].hp))
        self.question, self.to_move, self.legal, self.stack = None, None, (), []
        self.work += 1  # for the event `Ended`, which `Game` adds
        raise MatchOver
