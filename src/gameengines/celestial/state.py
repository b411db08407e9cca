"""A position: the public board, its secrets, and one player's view."""

from __future__ import annotations

import operator
import sys
from collections.abc import Callable
from typing import Any, cast

import attrs

from gameengines.celestial.actions import Action
from gameengines.celestial.events import Event
from gameengines.celestial.match.board import Board
from gameengines.celestial.match.dice import Dice
from gameengines.celestial.match.fighter import Fighter, Hold
from gameengines.celestial.match.question import attack_in_question, hold_in_question, skill_in_question
from gameengines.celestial.rules import Rules
from gameengines.celestial.sheets.sheet import Sheet
from gameengines.celestial.skills.skill import Skill
from gameengines.core.contract import VIEW_FIELDS, Game, Outcome
from gameengines.data.secret import Secret
from gameengines.text.display import shorten
from gameengines.text.phrases import Text

MAX_SHOWN_NAME = 40


def _shown_name(sheet: Sheet) -> Text:
    return Text(
        shorten(sheet.name, MAX_SHOWN_NAME), shorten(sheet.japanese_name or sheet.name, MAX_SHOWN_NAME)
    )


def package() -> Any:
    return sys.modules["gameengines.celestial"]


@attrs.frozen
class State(Secret):
    """A position of Celestial Gaze.

    It holds the dice to come and any secret pick, so show players a `View`.
    """

    _board: Board
    _dice: Dice = attrs.field(repr=False)
    _sealed: Action | None = attrs.field(default=None, repr=False)

    @property
    def game(self) -> Game[State, View, Action, Event]:
        """The package `gameengines.celestial`."""
        return cast("Game[State, View, Action, Event]", package())


@attrs.frozen(kw_only=True)
class Threat:
    """An attack that waits at step 5 for its target to answer or pass.

    Attributes:
        player: Who makes it.
        target: On whom.
        skill: With which skill.
        damage: The damage that is left so far.
        multiplier: What step 6 would multiply that by, as things stand.
        counter: Whether it is a counterattack.
    """

    player: int
    target: int
    skill: Skill
    damage: int
    multiplier: int
    counter: bool


@attrs.frozen
class View:
    """What a player may know of a match: all but the dice to come, and a pattern that the other has picked.

    Attributes:
        player: Whose view this is; None for a spectator.
        sealed: The pattern that this player has picked, while the other has yet to pick; otherwise None.
    """

    _board: Board
    player: int | None
    sealed: Action | None = None

    json_fields = (
        *VIEW_FIELDS,
        *("scores", "bout", "turn", "first", "names", "fighters", "skill", "attack", "hold", "sealed"),
    )

    @property
    def game(self) -> Game[State, View, Action, Event]:
        """The package `gameengines.celestial`."""
        return cast("Game[State, View, Action, Event]", package())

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
        """The kind of decision that is open, such as ``act`` or ``answer``. The game's page lists them."""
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
    def bout(self) -> int:
        """The bout, from 1. The fourth is sudden death."""
        return self._board.bout

    @property
    def turn(self) -> int:
        """The turn, from 1 in each bout. It stays at the last one played."""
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
        """The characters' names, as their sheets have them. Namesakes are told apart by their seats."""
        one, other = (fighter.sheet.name for fighter in self.fighters)
        return (one, other) if one != other else (f"{one}[0]", f"{other}[1]")

    @property
    def shown_names(self) -> tuple[Text, ...]:
        """The names that logs and boards use by default: in each language, and cut if very long."""
        return tuple([_shown_name(fighter.sheet) for fighter in self.fighters])

    @property
    def scores(self) -> tuple[int, ...]:
        """Each fighter's HP."""
        return self.fighters[0].hp, self.fighters[1].hp

    @property
    def attack(self) -> Threat | None:
        """The attack that is to be answered; None if the question is another, or is about a use."""
        if (attack := attack_in_question(self._board)) is None:
            return None
        return Threat(
            player=attack.source.player,
            target=attack.target,
            skill=attack.source.skill,
            damage=attack.real_damage,
            multiplier=attack.strike.blows[0].factor(self.fighters[attack.target]),
            counter=attack.strike.counter,
        )

    @property
    def hold(self) -> Hold | None:
        """The hold that is to be released or kept; None if the question is another."""
        return hold_in_question(self._board)

    @property
    def skill(self) -> Skill | None:
        """The skill that the question is about: being answered, paid for, aimed, or released or kept."""
        return skill_in_question(self._board)

    def __str__(self) -> str:
        return str(package().render(self))

    def _repr_svg_(self) -> str:
        return str(package().to_svg(self))


board_of: Callable[[State | View], Board] = operator.attrgetter("_board")
dice_of: Callable[[State], Dice] = operator.attrgetter("_dice")
sealed_of: Callable[[State], Action | None] = operator.attrgetter("_sealed")
