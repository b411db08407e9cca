"""What a game hands to tournaments, studies and learning agents."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Protocol

import attrs

from gameengines.core import referee
from gameengines.core.state import AnyBot
from gameengines.text.errors import Problem, RulesError
from gameengines.text.phrases import Text


@attrs.frozen(kw_only=True)
class Entrant:
    """What a player hands in, once it has been read: a plan, or a character with its plans.

    Attributes:
        bot: What plays for it.
        name: Its own name; None for a bare plan.
        sheet: The character as anyone may read it, without plans; empty for a bare plan.
        text: All of it, plans included, as text that reads back the same.
        warnings: What was left out or can never act.
        faults: The tournament's limits that it breaks.
        character: What `Game.between` needs of it.
        owner: Whose it is, if it says.
        background: Its story, if it has one.
    """

    bot: AnyBot
    name: Text | None = None
    sheet: str = ""
    text: str = ""
    warnings: tuple[Problem, ...] = ()
    faults: tuple[Problem, ...] = ()
    character: Any = None
    owner: str = ""
    background: str = ""


@attrs.frozen
class Growth:
    """How an entry differs from its last one, as `Game.growth` judges it.

    Attributes:
        cost: The experience points that it takes.
        changes: Each change that is paid for, with its cost.
        problems: Why it is not allowed; none if it is.
    """

    cost: int = 0
    changes: tuple[Text, ...] = ()
    problems: tuple[Problem, ...] = ()


@attrs.frozen
class Trial:
    """A game in which one player is made to take an item, or to do without it.

    Attributes:
        start: The state that it begins from.
        narrow: Gives the view that a bot gets in place of the true one: the same, with fewer legal actions
            where the trial forbids some. It is applied to every seat.
    """

    start: Any
    narrow: Callable[[Any], Any] = lambda view: view


class Encoding(Protocol):
    """A game as numbers, for learning agents. Everything is made from the view alone.

    It may also have ``max_length``, the most actions that a game can take. OpenSpiel is otherwise told
    10,000.
    """

    @property
    def actions(self) -> int:
        """How many action ids there are."""

    @property
    def size(self) -> int:
        """How many floats an observation has."""

    def action_id(self, view: Any, action: Any) -> int:
        """The id of a legal action, from 0."""

    def action(self, view: Any, id: int) -> Any:
        """The legal action with that id. Any other id is an `IllegalActionError`."""

    def observe(self, view: Any) -> Sequence[float]:
        """What the view's player knows, as `size` floats from 0 to 1."""


@attrs.frozen
class ListedEncoding:
    """The `Encoding` of a game that lists all its actions."""

    listed: tuple[Any, ...]
    size: int

    @property
    def actions(self) -> int:
        return len(self.listed)

    def action_id(self, view: Any, action: Any) -> int:
        if action not in self.listed:
            raise RulesError("bad_value", f"The game's all_actions lacks '{action}'.")
        return self.listed.index(action)

    def action(self, view: Any, id: int) -> Any:
        action = self.listed[id] if 0 <= id < self.actions else None
        referee.check_action(action, view.legal_actions, view.to_move, None)
        return action

    def observe(self, view: Any) -> Sequence[float]:
        floats: Sequence[float] = view.game.observe(view)
        return floats
