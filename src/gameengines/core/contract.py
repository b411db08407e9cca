"""The contract that every game meets, and on which all generic code rests."""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import Any, Protocol, TypeAlias, TypeVar, runtime_checkable

import attrs

from gameengines.data.models import model_by_fields
from gameengines.text.names import Names

S = TypeVar("S")
V = TypeVar("V")
A = TypeVar("A")
E = TypeVar("E")

Bot: TypeAlias = Callable[[V, random.Random], A]
"""A player: any callable that picks an action, given a view and a random stream of its own."""


@attrs.frozen
class Outcome:
    """How a game ended.

    Attributes:
        winner: A player, from 0; None for a draw.
        reason: The rule that ended it. Each game's page lists its own, and all have ``"resigned"``
            and ``"timeout"``.
        scores: Each player's standing at the end.
    """

    winner: int | None
    reason: str
    scores: tuple[int, ...]

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: Any) -> Any:
        return model_by_fields(cls, handler)


@runtime_checkable
class Game(Protocol[S, V, A, E]):
    """A game, generic in its state, view, action and event. Each game's package is one.

    A game may also have any of these, and hosts then use them:

    - ``trace_resign(state, player)``: `resign`, with its events.
    - ``trace_time_out(state, player)``: likewise, but a game that it ends has the reason ``"timeout"``.
    - ``audience(state, action)``: the only players who may know that this action was taken, or None if it
      is public. Tokens and the adapters then keep it from the others. An event has `Event.audience`.
    - ``summary(view, *, lang, names)``: a short board for a chat. Without it, `render` serves.
    - ``group(view, action, *, lang, names)``: the heading under which to offer an action.
    - ``to_svg(view, *, lang, names)``: a picture, where ``data-action`` marks what can be clicked.
    - ``playout(state, rng, policy=None, limit=None)``: the state after random actions, or those of the bot
      `policy`, to the end or for `limit` actions. It spares a search the states in between.
    - ``exact_values(view)``: the mover's result after each action under best play, from 0 to 1 and the best
      first, or None. `~gameengines.analysis.analyse` then needs no search.
    - ``SPEC``: its `GameSpec`.
    """

    def to_move(self, state: S) -> int | None:
        """Who must act, from 0; None once the game is over."""

    def legal_actions(self, state: S) -> tuple[A, ...]:
        """What may be done, in the rules' order; empty only when the game is over."""

    def step(self, state: S, action: A, *, by: int | None = None) -> S:
        """The state after a legal action. With `by`, first checks that it is that player's turn."""

    def trace(self, state: S, action: A, *, by: int | None = None) -> tuple[S, tuple[E, ...]]:
        """`step`, and what happened."""

    def resign(self, state: S, player: int) -> S:
        """The state after `player` gives up or runs out of time, on anyone's turn."""

    def outcome(self, state: S) -> Outcome | None:
        """How the game ended; None while it goes on."""

    def view(self, state: S, player: int | None) -> V:
        """What `player` may know. None is a spectator."""

    def sample_state(self, view: V, *, seed: int) -> S:
        """A state that could lie behind the view, for search."""

    def parse_action(self, view: V, text: str) -> A:
        """The legal action that `text` names, whatever its case, width and spacing."""

    def render(self, view: V, *, lang: str = "en", names: Names = None) -> str:
        """The board as text, for a fixed-width font."""

    def prompt(self, view: V, *, lang: str = "en", names: Names = None) -> str:
        """The question now being asked."""

    def label(self, view: V, action: A, *, lang: str = "en", names: Names = None) -> str:
        """The text of a button for a legal action."""

    def describe(self, event: E, *, lang: str = "en", names: Names = None) -> str:
        """An event as a line of a log."""


class GameState(Protocol[S, V, A, E]):
    """A state of any game."""

    @property
    def game(self) -> Game[S, V, A, E]:
        """The game, and through it the game's types."""


class GameView(Protocol[S, V, A, E]):
    """A view of any game: all that a bot, a plan or a picture gets."""

    @property
    def game(self) -> Game[S, V, A, E]:
        """The game, and through it the game's types."""

    @property
    def player(self) -> int | None:
        """Whose view this is; None for a spectator."""

    @property
    def players(self) -> int:
        """How many seats the game has."""

    @property
    def to_move(self) -> int | None:
        """Who must act; None once the game is over."""

    @property
    def ply(self) -> int:
        """How many actions and resignations there have been."""

    @property
    def question(self) -> str | None:
        """The kind of decision that is open; None once the game is over."""

    @property
    def legal_actions(self) -> tuple[A, ...]:
        """What this player may do; empty unless it is their turn."""


AnyState: TypeAlias = GameState[Any, Any, Any, Any]
AnyView: TypeAlias = GameView[Any, Any, Any, Any]
AnyBot: TypeAlias = Bot[Any, Any]
Choosing: TypeAlias = GameView[Any, Any, A, Any]
"""A view of any game whose actions are of the type `A`."""

VIEW_FIELDS = ("player", "players", "to_move", "ply", "question", "legal_actions", "outcome")


def is_view(value: object) -> bool:
    """Whether `value` has all that `GameView` asks for."""
    return all(hasattr(value, name) for name in vars(GameView) if not name.startswith("_"))


def leader(scores: tuple[int, ...]) -> int | None:
    """Who alone has the highest score."""
    best = max(scores)
    return scores.index(best) if scores.count(best) == 1 else None
