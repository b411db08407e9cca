"""What is the same in every game, ready-made, so that a new game is mostly its rules."""

from __future__ import annotations

import abc
import sys
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

import attrs

from gameengines.core import referee
from gameengines.core.contract import Outcome
from gameengines.core.events import Event
from gameengines.core.narration import GAME_OVER, verdict
from gameengines.text.errors import IllegalActionError
from gameengines.text.names import Names, who
from gameengines.text.phrases import Text


@attrs.frozen(kw_only=True)
class SimpleBoard:
    """The facts that everyone knows. Derive yours, and add the game's own.

    Attributes:
        players: How many seats there are.
        to_move: Who must act. `SimpleGame` sets it to None once there is an outcome.
        ply: How many actions and resignations there have been. `SimpleGame` counts them.
        out: For each seat, whether its player has left the game; empty if nobody can leave early.
        outcome: How the game ended; None while it goes on.
    """

    players: int = 2
    to_move: int | None = 0
    ply: int = 0
    out: tuple[bool, ...] = ()
    outcome: Outcome | None = None


class _HasBoard(Protocol):
    @property
    def board(self) -> SimpleBoard: ...


B = TypeVar("B", bound=SimpleBoard)
S = TypeVar("S", bound=_HasBoard)
A = TypeVar("A")


@attrs.frozen
class SimpleView(Generic[B, A]):
    """What one player may know. Derive yours, with a ``game`` and a field for each private fact.

    Attributes:
        board: The public facts.
        player: Whose view this is; None for a spectator.
        legal_actions: What this player may do; empty unless it is their turn.
    """

    board: B
    player: int | None
    legal_actions: tuple[A, ...]

    @property
    def players(self) -> int:
        """How many seats there are."""
        return self.board.players

    @property
    def to_move(self) -> int | None:
        """Who must act; None once the game is over."""
        return self.board.to_move

    @property
    def ply(self) -> int:
        """How many actions and resignations there have been."""
        return self.board.ply

    @property
    def out(self) -> tuple[bool, ...]:
        """For each seat, whether its player has left the game."""
        return self.board.out

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended; None while it goes on."""
        return self.board.outcome

    @property
    def question(self) -> str | None:
        """``"move"``, unless you name your game's kinds of decision; None once the game is over."""
        return None if self.board.outcome else "move"


V = TypeVar("V", bound=SimpleView[Any, Any])


@attrs.frozen
class Ended(Event):
    """The last event of a `SimpleGame`.

    Attributes:
        outcome: How it ended.
    """

    outcome: Outcome


class SimpleGame(abc.ABC, Generic[S, V, A]):
    """A `Game` of which you write only the rules and the words: the six abstract methods.

    A state is an attrs class with a field ``board``, which is a `SimpleBoard`. This class checks seats and
    actions, counts the plies, reads typed actions, and tells how the game ended. Each subclass has a single
    instance, so ``MyGame()`` is the same game wherever it is written.

    Attributes:
        endings: Each reason of an `Outcome` in words, as in `GameSpec`.
    """

    endings: ClassVar[Mapping[str, Text]] = {}
    _instance: ClassVar[Any]

    def __new__(cls) -> Self:
        if "_instance" not in vars(cls):
            cls._instance = super().__new__(cls)
        instance: Self = cls._instance
        return instance

    @property
    def SPEC(self) -> Any:
        """The `GameSpec` of this game that its module holds under that name; None if there is none."""
        spec = getattr(sys.modules.get(type(self).__module__), "SPEC", None)
        return spec if getattr(spec, "game", None) is self else None

    @abc.abstractmethod
    def choices(self, state: S, player: int) -> Sequence[A]:
        """What the player who is to move may do."""

    @abc.abstractmethod
    def play(self, state: S, player: int, action: A) -> tuple[S, Sequence[Event]]:
        """The state after a legal action, and what happened. Set the board's ``to_move`` or ``outcome``."""

    @abc.abstractmethod
    def show(self, state: S, player: int | None, legal: tuple[A, ...]) -> V:
        """The view of a player, or of a spectator, with these as its legal actions."""

    @abc.abstractmethod
    def sample_state(self, view: V, *, seed: int) -> S:
        """A state that could lie behind the view, with whatever it hides drawn from the seed."""

    @abc.abstractmethod
    def draw(self, view: V, names: Names) -> Text:
        """The board as text."""

    @abc.abstractmethod
    def tell(self, event: Event, names: Names) -> Text:
        """One of your events as a line of a log."""

    def withdraw(self, state: S, player: int) -> tuple[S, Sequence[Event]]:
        """The state after a player gives up. By default the other wins, so write your own for more seats."""
        if state.board.players != 2:
            raise NotImplementedError("A game for other than two players needs its own withdraw method.")
        return _with_board(state, outcome=Outcome(1 - player, "resigned", (0, 0))), ()

    # The contract

    def to_move(self, state: S) -> int | None:
        """Who must act; None once the game is over."""
        return state.board.to_move

    def outcome(self, state: S) -> Outcome | None:
        """How the game ended; None while it goes on."""
        return state.board.outcome

    def legal_actions(self, state: S) -> tuple[A, ...]:
        """The mover's `choices`."""
        mover = state.board.to_move
        return () if mover is None else tuple(self.choices(state, mover))

    def view(self, state: S, player: int | None) -> V:
        """What `show` gives, once the seat is checked."""
        seat = None if player is None else referee.check_player(player, state.board.players)
        return self.show(state, seat, self.legal_actions(state) if seat == state.board.to_move else ())

    def step(self, state: S, action: A, *, by: int | None = None) -> S:
        """The state after a legal action."""
        return self.trace(state, action, by=by)[0]

    def trace(self, state: S, action: A, *, by: int | None = None) -> tuple[S, tuple[Event, ...]]:
        """What `play` gives, once the action is checked."""
        referee.check_action(action, self.legal_actions(state), mover := state.board.to_move, by)
        assert mover is not None
        return _counted(state, *self.play(state, mover, action))

    def resign(self, state: S, player: int) -> S:
        """The state after a player gives up."""
        return self.trace_resign(state, player)[0]

    def trace_resign(self, state: S, player: int) -> tuple[S, tuple[Event, ...]]:
        """What `withdraw` gives, once the seat is checked."""
        return self._give_up(state, player, "resigned")

    def trace_time_out(self, state: S, player: int) -> tuple[S, tuple[Event, ...]]:
        """The same, for a player whose time has run out."""
        return self._give_up(state, player, "timeout")

    def _give_up(self, state: S, player: int, reason: str) -> tuple[S, tuple[Event, ...]]:
        referee.check_open(state.board.to_move)
        player = referee.check_player(player, state.board.players)
        if state.board.out and state.board.out[player]:
            raise IllegalActionError("player_out", Text("You are already out.", "すでに脱落しています。"))
        after, events = self.withdraw(state, player)
        if end := after.board.outcome:
            after = _with_board(after, outcome=attrs.evolve(end, reason=reason))
        return _counted(state, after, events)

    def parse_action(self, view: V, text: str) -> A:
        """The legal action whose text or label this is."""
        action: A = referee.parse_action(view, text)  # type: ignore[arg-type]
        return action

    def render(self, view: V, *, lang: str = "en", names: Names = None) -> str:
        """What `draw` gives, in one language."""
        return self.draw(view, names)[lang]

    def prompt(self, view: V, *, lang: str = "en", names: Names = None) -> str:
        """Who is to move. Write your own to ask the question."""
        if view.to_move is None:
            return GAME_OVER[lang]
        return Text("{player} to move.", "{player}の手番です。").format(player=who(view.to_move, names))[lang]

    def label(self, view: V, action: A, *, lang: str = "en", names: Names = None) -> str:
        """The action's own text. Write your own for wordier buttons."""
        return str(action)

    def describe(self, event: Event, *, lang: str = "en", names: Names = None) -> str:
        """What `tell` gives, in one language."""
        line = (
            verdict(event.outcome, self.endings, names)
            if isinstance(event, Ended)
            else self.tell(event, names)
        )
        return line[lang]


def _with_board(state: Any, **changes: Any) -> Any:
    return attrs.evolve(state, board=attrs.evolve(state.board, **changes))


def _counted(before: S, after: S, events: Sequence[Event]) -> tuple[S, tuple[Event, ...]]:
    """A step's result with its ply counted. If it ends the game, nobody is to move and `Ended` is told."""
    if end := after.board.outcome:
        return _with_board(after, ply=before.board.ply + 1, to_move=None), (*events, Ended(end))
    return _with_board(after, ply=before.board.ply + 1), tuple(events)
