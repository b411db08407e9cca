"""A position: the public board, the secret dice, and one player's view."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs

from gameengines.celestial.actions import Action
from gameengines.celestial.match.board import Board, Source, Sourced
from gameengines.celestial.match.dice import Dice
from gameengines.celestial.match.fighter import Fighter, Hold, active_holds
from gameengines.celestial.match.panels import Panel
from gameengines.celestial.match.resolution import Answers, Attack, Use
from gameengines.celestial.match.turn import Review
from gameengines.celestial.rules import Rules
from gameengines.celestial.skills.skill import Skill
from gameengines.core.contract import VIEW_FIELDS, Game, Outcome

if TYPE_CHECKING:
    from gameengines.celestial.events import Event


def _game() -> Game[State, View, Action, Event]:
    from gameengines import celestial

    return celestial


@attrs.frozen
class State:
    """A position of Celestial Gaze. It holds the dice to come, so show players a `View` instead."""

    _board: Board
    _dice: Dice = attrs.field(repr=False)

    @property
    def game(self) -> Game[State, View, Action, Event]:
        """The package `gameengines.celestial`."""
        return _game()


@attrs.frozen
class View:
    """What `player` may know of a match: everything but the dice to come."""

    _board: Board
    player: int | None

    _json_fields = (*VIEW_FIELDS, "turn", "first", "names", "fighters", "skill")

    @property
    def game(self) -> Game[State, View, Action, Event]:
        """The package `gameengines.celestial`."""
        return _game()

    @property
    def rules(self) -> Rules:
        """The rules of this match."""
        return self._board.rules

    @property
    def players(self) -> int:
        """Always 2."""
        return 2

    @property
    def ply(self) -> int:
        """How many actions have been chosen."""
        return self._board.ply

    @property
    def to_move(self) -> int | None:
        """Who is being asked; None once the match is over."""
        return self._board.asked

    @property
    def question(self) -> str | None:
        """``begin``, ``pattern``, ``act``, ``answer``, ``pay``, ``aim``, ``aim_slot`` or ``hold``."""
        return self._board.question

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        """What this player may answer; empty unless they are being asked."""
        return self._board.legal if self.player == self._board.asked else ()

    @property
    def outcome(self) -> Outcome | None:
        """How the match ended; None while it goes on."""
        return self._board.outcome

    @property
    def turn(self) -> int:
        """The turn, from 1. It stays at the last one played."""
        return self._board.turn

    @property
    def first(self) -> int | None:
        """Who moves first this turn; None before the match begins."""
        return self._board.first

    @property
    def fighters(self) -> tuple[Fighter, Fighter]:
        """Both fighters."""
        return self._board.fighters

    @property
    def names(self) -> tuple[str, str]:
        """The characters' names, which logs use by default. Namesakes are told apart by their seats."""
        one, other = (fighter.sheet.name for fighter in self.fighters)
        return (one, other) if one != other else (f"{one}[0]", f"{other}[1]")

    @property
    def skill(self) -> Skill | None:
        """The skill that the question is about: being answered, paid for, aimed, or released or kept."""
        if self.question == "hold":
            return self._hold().skill
        return self._sources()[0].skill if self.question in ("answer", "pay", "aim", "aim_slot") else None

    def _hold(self) -> Hold:
        """The hold that is being asked about."""
        review = self._board.stack[-1]
        assert isinstance(review, Review)
        return active_holds(self.fighters, self.first)[review.decided][1]

    def _under_way(self) -> list[Use | Attack]:
        """The uses and attacks that are open to answers, the innermost first."""
        return [frame.trigger for frame in reversed(self._board.stack) if isinstance(frame, Answers)]

    def _sources(self) -> list[Source]:
        """Where everything under way or reserved comes from, the innermost first."""
        frames = [frame.trigger if type(frame) is Answers else frame for frame in reversed(self._board.stack)]
        return [frame.source for frame in frames if isinstance(frame, Sourced)]

    def _owner(self) -> int:
        """Whose slots and panels the legal actions name."""
        asked = self._board.asked or 0
        return 1 - asked if self.question in ("aim", "aim_slot") else asked

    def _panel(self, action: Action) -> Panel:
        owner = self.fighters[self._owner()]
        return owner.panels[owner.current][action._place]

    def _repr_svg_(self) -> str:
        from gameengines.celestial.picture import to_svg

        return to_svg(self)
