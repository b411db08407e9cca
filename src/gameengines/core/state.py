"""The bases of a position: the public board, the secret state, and one player's view."""

# The annotations here are not postponed: attrs copies them into the constructors of subclasses in other
# modules.

import random
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, Self, TypeAlias, TypeVar

import attrs

from gameengines.core.outcome import Outcome
from gameengines.core.rules import Rules
from gameengines.data.secret import Secret

if TYPE_CHECKING:
    from gameengines.core.game import Game

BoardT = TypeVar("BoardT")
ViewT = TypeVar("ViewT")
ActionT = TypeVar("ActionT")

Bot: TypeAlias = Callable[[ViewT, random.Random], ActionT]
"""A player: any callable that picks an action, given a view and a random stream of its own."""

VIEW_FIELDS = ("player", "players", "to_move", "ply", "question", "legal_actions", "outcome")


@attrs.frozen(kw_only=True)
class Board:
    """The facts that everyone knows. Derive yours, annotate its ``rules``, and add the game's own facts.

    Attributes:
        rules: The options that the game is played by.
        to_move: Who must act, as long as there is no outcome.
        ply: How many actions and resignations there have been. `Game` counts them.
        out: For each seat, whether its player has left the game; empty if nobody can leave early.
        outcome: How the game ended; None while it goes on.
    """

    rules: Rules
    to_move: int = 0
    ply: int = 0
    out: tuple[bool, ...] = ()
    outcome: Outcome | None = None

    @property
    def question(self) -> str:
        """The kind of decision that is open. A game with several kinds makes this a field."""
        return "move"

    @property
    def scores(self) -> tuple[int, ...]:
        """Each player's standing. A game that keeps score makes this a field."""
        return (0,) * self.rules.players


class State(Secret, Generic[ViewT, ActionT]):
    """A whole position. Derive an ``attrs.frozen`` class with a ``board``, and a field for each secret.

    No ``repr``, screen or JSON shows those other fields. A player gets a `View` instead.
    """

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def game(self) -> "Game[Any, Any, ViewT, ActionT]":
            """The game that this is a position of. `Game` sets it."""

        @property
        def board(self) -> Any:
            """The public facts."""

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        cls.__repr__ = State.__repr__  # type: ignore[method-assign]  # attrs' own would show the secrets

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.board!r}>"

    def with_board(self, **changes: Any) -> Self:
        """The same state, with these fields of its board changed."""
        return attrs.evolve(self, board=attrs.evolve(self.board, **changes))  # type: ignore[misc]


@attrs.frozen
class View(Generic[BoardT, ActionT]):
    """What one player may know: all that a bot, a plan or a picture gets.

    Derive an ``attrs.frozen`` class, with a field for each fact that is this player's alone.

    Attributes:
        board: The public facts.
        player: Whose view this is, from 0; None for a spectator.
        legal_actions: What this player may do; empty unless it is their turn.
    """

    board: BoardT
    player: int | None
    legal_actions: tuple[ActionT, ...] = ()

    always_in_json = VIEW_FIELDS

    if TYPE_CHECKING:

        @property
        def game(self) -> "Game[Any, Any, Any, ActionT]":
            """The game that this is a view of. `Game` sets it."""

    @property
    def rules(self: "AnyView") -> Any:
        """The game's `Rules`."""
        return self.board.rules

    @property
    def players(self: "AnyView") -> int:
        """How many seats there are, whether still in or out."""
        players: int = self.board.rules.players
        return players

    @property
    def to_move(self: "AnyView") -> int | None:
        """Who must act; None once the game is over."""
        return None if self.board.outcome else self.board.to_move

    @property
    def ply(self: "AnyView") -> int:
        """How many actions and resignations there have been."""
        ply: int = self.board.ply
        return ply

    @property
    def question(self: "AnyView") -> str | None:
        """The kind of decision that is open; None once the game is over."""
        return None if self.board.outcome else self.board.question

    @property
    def scores(self: "AnyView") -> tuple[int, ...]:
        """Each player's standing."""
        scores: tuple[int, ...] = self.board.scores
        return scores

    @property
    def out(self: "AnyView") -> tuple[bool, ...]:
        """For each seat, whether its player has left the game."""
        return self.board.out or (False,) * self.players

    @property
    def outcome(self: "AnyView") -> Outcome | None:
        """How the game ended; None while it goes on."""
        outcome: Outcome | None = self.board.outcome
        return outcome

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __str__(self) -> str:
        return self.game.render(self)

    def _repr_svg_(self) -> str | None:
        return self.game.to_svg(self) if self.game.offers("to_svg") else None


AnyState: TypeAlias = State[Any, Any]
AnyView: TypeAlias = View[Any, Any]
AnyBot: TypeAlias = Bot[Any, Any]
Choosing: TypeAlias = View[Any, ActionT]
"""A view of any game whose actions are of that type."""
