"""A position: the public board, its secrets, and one player's view."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable

import attrs

from gameengines.celestial.actions import Action, Question
from gameengines.celestial.match.board import Board
from gameengines.celestial.match.dice import Dice
from gameengines.celestial.match.hooks import traits_of
from gameengines.celestial.match.question import attack_in_question, hold_in_question, skill_in_question
from gameengines.celestial.rules.fighter import Fighter, Hold
from gameengines.celestial.rules.operations.base import MAX_DAMAGE
from gameengines.celestial.rules.operations.hooks import MultiplyDamage
from gameengines.celestial.rules.sheet import Sheet
from gameengines.celestial.rules.skill import Skill
from gameengines.core import state as base
from gameengines.text.display import shorten
from gameengines.text.phrases import Text

MAX_SHOWN_NAME = 40


def _shown_name(sheet: Sheet) -> Text:
    return Text(
        shorten(sheet.name, MAX_SHOWN_NAME), shorten(sheet.japanese_name or sheet.name, MAX_SHOWN_NAME)
    )


@attrs.frozen
class State(base.State["View", Action]):
    """A position of Celestial Gaze.

    It holds the dice to come and any secret pick, so show players a `View`.

    Attributes:
        board: The public facts.
    """

    board: Board
    _dice: Dice
    _sealed: Action | None = None


@attrs.frozen(kw_only=True)
class Threat:
    """An attack that waits at step 5 for its target to answer or pass.

    Attributes:
        player: Who makes it.
        target: On whom.
        skill: With which skill.
        damage: The damage that is left so far.
        multiplier: What step 6 would multiply that by, as things stand: for 暗殺, and for any doubling.
        counter: Whether it is a counterattack.
    """

    player: int
    target: int
    skill: Skill
    damage: int
    multiplier: int
    counter: bool


@attrs.frozen
class View(base.View[Board, Action]):
    """What a player may know of a match: all but the dice to come, and a pattern that the other has picked.

    Its ``scores`` are the fighters' HP.

    Attributes:
        sealed: The pattern that this player has picked, while the other has yet to pick; otherwise None.
    """

    sealed: Action | None = None

    json_fields = (
        "scores",
        "bout",
        "turn",
        "first",
        "names",
        "fighters",
        "skill",
        "attack",
        "hold",
        "sealed",
    )

    @property
    def question(self) -> Question | None:
        """The kind of decision that is open; None once the match is over."""
        return self.board.question

    @property
    def bout(self) -> int:
        """The bout, from 1. The fourth is sudden death."""
        return self.board.bout

    @property
    def turn(self) -> int:
        """The turn, from 1 in each bout. It stays at the last one played."""
        return self.board.turn

    @property
    def first(self) -> int | None:
        """Who moves first this turn; None before the match begins."""
        return self.board.first

    @property
    def fighters(self) -> tuple[Fighter, Fighter]:
        """Both fighters."""
        return self.board.fighters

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
    def attack(self) -> Threat | None:
        """The attack that is to be answered; None if the question is another, or is about a use."""
        if (attack := attack_in_question(self.board)) is None:
            return None
        target = self.fighters[attack.target]
        traits = traits_of(target, attack.target) if target.has_hooks else ()
        doubling = math.prod([trait.factor for trait, _ in traits if isinstance(trait, MultiplyDamage)])
        return Threat(
            player=attack.source.player,
            target=attack.target,
            skill=attack.source.skill,
            damage=attack.real_damage,
            multiplier=min(attack.strike.blows[0].factor(target) * doubling, MAX_DAMAGE),
            counter=attack.strike.counter,
        )

    @property
    def hold(self) -> Hold | None:
        """The hold that is to be released or kept; None if the question is another."""
        return hold_in_question(self.board)

    @property
    def skill(self) -> Skill | None:
        """The skill that the question is about: being answered, paid for, aimed, or released or kept."""
        return skill_in_question(self.board)


def view_of(board: Board, player: int | None, sealed: Action | None = None) -> View:
    return View(board, player, board.legal if player == board.to_move else (), sealed)


dice_of: Callable[[State], Dice] = operator.attrgetter("_dice")
sealed_of: Callable[[State], Action | None] = operator.attrgetter("_sealed")
