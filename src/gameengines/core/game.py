"""The base of every game."""

from __future__ import annotations

import abc
import functools
import inspect
import random
import typing
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, Self, TypeAlias, TypeVar

import attrs

from gameengines.core import referee
from gameengines.core.events import Ended, Event, fields_of
from gameengines.core.offers import Encoding, Entrant, Growth, ListedEncoding, Trial
from gameengines.core.outcome import GAME_OVER, Outcome, verdict
from gameengines.core.rules import Rules
from gameengines.core.spec import GameSpec
from gameengines.core.state import ActionT, AnyBot, Bot, State, ViewT
from gameengines.data.decoding import as_typed, encoding_doubts
from gameengines.data.validation import check_type
from gameengines.text.errors import IllegalActionError, Problem, RulesError, as_problem
from gameengines.text.names import Names, who
from gameengines.text.phrases import Text, as_text

if TYPE_CHECKING:
    from gameengines.plan import Plan
else:
    Plan = Any  # `plan` is built on this module

RulesT = TypeVar("RulesT", bound=Rules)
StateT = TypeVar("StateT", bound=State[Any, Any])

_ALREADY_OUT = Text("You are already out.", "すでに脱落しています。")
_TO_MOVE = Text("{player} to move.", "{player}の手番です。")


class Game(abc.ABC, Generic[RulesT, StateT, ViewT, ActionT]):
    """A game. Derive yours from ``Game[Rules, State, View, Action]``, and write the five abstract methods.

    This class checks seats and actions, counts the plies, handles resignations, reads typed actions and says
    how the game ended. Every other method has a default: override one to offer more, or to be faster.
    A game holds no position, and each subclass has a single instance, which is also ``state.game``.

    Attributes:
        name: Its key in the catalog and in saves.
        title: Its name for people.
        about: What it is and whose, in two or three sentences.
        bots: Opponents by name, as `~gameengines.bots.lineup` gives them.
        events: The classes of its events, for the schema.
        endings: Each reason of an `Outcome`, as it follows "wins" or "A draw", such as "on points".
        glossary: Its terms, for a page to explain: each with a regular expression that finds it in a
            question, and its meaning.
        unit: What `length` counts.
        operations: The classes that options and saves may name, in a game whose cards are made of them.
        setup_type: What a save keeps in place of the whole first state, if anything: an attrs class with
            ``of(state)``, ``start()``, and ``facts(state)`` for the digest.
    """

    name: ClassVar[str]
    title: ClassVar[Text]
    about: ClassVar[Text] = Text("")
    bots: Mapping[str, AnyBot] = {}
    events: Sequence[type[Event]] = ()
    endings: Mapping[str, Text] = {}
    glossary: Sequence[tuple[Text, Text, Text]] = ()
    unit: ClassVar[Text] = Text("actions", "手")
    operations: Sequence[type] = ()
    setup_type: Any = None

    rules_type: type[RulesT]
    state_type: type[StateT]
    view_type: type[ViewT]
    _instance: ClassVar[Any]

    def __init_subclass__(cls) -> None:
        """Tie the classes between the brackets to this game, so that a state knows its own functions."""
        cls._instance = object.__new__(cls)
        for base in vars(cls).get("__orig_bases__", ()):
            if typing.get_origin(base) is Game:
                cls.rules_type, cls.state_type, cls.view_type, _ = parts = typing.get_args(base)
                for part in parts[:3]:
                    if part.__module__.startswith(__package__) or "game" in vars(part):
                        raise TypeError(
                            f"{cls.__name__} needs a {part.__name__} class of its own: derive one."
                        )
                    if not attrs.has(part) or (
                        inspect.get_annotations(part) and "__attrs_attrs__" not in vars(part)
                    ):
                        raise TypeError(f"Put @attrs.frozen on the class {part.__name__} of {cls.__name__}.")
                    setattr(part, "game", cls._instance)  # noqa: B010 - type checkers see a property

    def __new__(cls) -> Self:
        if missing := sorted(cls.__abstractmethods__):
            raise TypeError(f"{cls.__name__} lacks these methods: {', '.join(missing)}.")
        if not hasattr(cls, "rules_type"):
            raise TypeError(
                f"Derive {cls.__name__} from Game[Rules, State, View, Action], with your own classes."
            )
        instance: Self = cls._instance
        return instance

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), ()

    @functools.cached_property
    def spec(self) -> GameSpec[StateT]:
        """The game as hosts see it."""
        return GameSpec(type(self)())

    def offers(self, method: str) -> bool:
        """Whether the game overrides one of the optional methods, such as ``"to_svg"``."""
        return getattr(type(self), method) is not getattr(Game, method)

    # What every game writes

    @abc.abstractmethod
    def new_game(self, *, seed: int | None, rules: RulesT) -> StateT:
        """The first state. The same seed gives the same game, and None a secret one."""

    @abc.abstractmethod
    def choices(self, state: StateT) -> Sequence[ActionT]:
        """What the player who is to move may do. The game is not over."""

    @abc.abstractmethod
    def apply(self, state: StateT, action: ActionT) -> tuple[StateT, Sequence[Event]]:
        """The state after a legal action, and what happened. Set the board's ``to_move`` or ``outcome``."""

    @abc.abstractmethod
    def sample_state(self, view: ViewT, *, seed: int) -> StateT:
        """A state that could lie behind the view, with whatever it hides drawn from the seed."""

    @abc.abstractmethod
    def render(self, view: ViewT, *, lang: str = "en", names: Names = None) -> str:
        """The board as text, for a fixed-width font."""

    # What a game with secrets, or with more than two players, writes too

    def show(self, state: StateT, player: int | None, legal: tuple[ActionT, ...]) -> ViewT:
        """The view of a player or a spectator. By default it has only the board and these legal actions."""
        return self.view_type(state.board, player, legal)  # type: ignore[call-arg]

    def audience(self, state: StateT, action: ActionT) -> Collection[int] | None:
        """The only players who may know that this action was taken; by default None, for everyone."""
        return None

    def withdraw(self, state: StateT, player: int, reason: str) -> tuple[StateT, Sequence[Event]]:
        """The state after a player gives up, for the `reason` of an `Outcome`. By default the other wins."""
        if state.board.rules.players != 2:
            raise NotImplementedError("A game for other than two players needs its own withdraw method.")
        return state.with_board(outcome=Outcome(1 - player, reason, state.board.scores)), ()

    # Playing

    def to_move(self, state: StateT) -> int | None:
        """Who must act, from 0; None once the game is over."""
        board = self._board_of(state)
        return None if board.outcome else board.to_move

    def outcome(self, state: StateT) -> Outcome | None:
        """How the game ended; None while it goes on."""
        outcome: Outcome | None = self._board_of(state).outcome
        return outcome

    def legal_actions(self, state: StateT) -> tuple[ActionT, ...]:
        """What may be done, in the rules' order; empty only when the game is over."""
        return () if self._board_of(state).outcome else tuple(self.choices(state))

    def view(self, state: StateT, player: int | None) -> ViewT:
        """What `player`, from 0, may know. None is a spectator."""
        board = self._board_of(state)
        seat = None if player is None else referee.check_player(player, board.rules.players)
        return self.show(state, seat, self.legal_actions(state) if seat == board.to_move else ())

    def step(self, state: StateT, action: ActionT, *, by: int | None = None) -> StateT:
        """The state after a legal action. With `by`, it first checks that it is that player's turn."""
        return self.trace(state, action, by=by)[0]

    def trace(
        self, state: StateT, action: ActionT, *, by: int | None = None
    ) -> tuple[StateT, tuple[Event, ...]]:
        """`step`, and the events that say what happened."""
        referee.check_action(action, self.legal_actions(state), self.to_move(state), by)
        result = self.apply(state, action)
        if not isinstance(result, tuple):
            raise TypeError("apply must return the next state and a list of events.")
        return _counted(state, *result)

    def resign(self, state: StateT, player: int) -> StateT:
        """The state after `player` gives up, on anyone's turn."""
        return self.give_up(state, player, "resigned")[0]

    def give_up(
        self, state: StateT, player: int, reason: Literal["resigned", "timeout"]
    ) -> tuple[StateT, tuple[Event, ...]]:
        """The state after `player` resigns or runs out of time, and what happened."""
        referee.check_open(self.to_move(state))
        player = referee.check_player(player, state.board.rules.players)
        if state.board.out and state.board.out[player]:
            raise IllegalActionError("player_out", _ALREADY_OUT)
        after, events = self.withdraw(state, player, reason)
        if end := after.board.outcome:
            after = after.with_board(outcome=attrs.evolve(end, reason=reason))
        return _counted(state, after, events)

    def parse_action(self, view: ViewT, text: str) -> ActionT:
        """The legal action whose text or label this is, whatever its case, width and spacing."""
        check_type("view", view, self.view_type)
        action: ActionT = referee.parse_action(view, text)  # type: ignore[arg-type]
        return action

    def _board_of(self, state: StateT) -> Any:
        if type(state) is not self.state_type:  # quicker than the call
            check_type("state", state, self.state_type)
        return state.board

    # Words and pictures

    def describe(self, event: Event, *, lang: str = "en", names: Names = None) -> str:
        """An event as a line of a log. By default it is the event's own `Event.line`."""
        if isinstance(event, Ended):
            return verdict(event.outcome, self.endings, names)[lang]
        return as_text(event.line).format(**fields_of(event, names))[lang]

    def prompt(self, view: Any, *, lang: str = "en", names: Names = None) -> str:
        """The question that is being asked. By default it says who is to move."""
        return (GAME_OVER if view.outcome else _TO_MOVE.format(player=who(view.to_move, names)))[lang]

    def label(self, view: ViewT, action: ActionT, *, lang: str = "en", names: Names = None) -> str:
        """The text of a button for a legal action. By default it is the action's own text."""
        return str(action)

    def group(self, view: ViewT, action: ActionT, *, lang: str = "en", names: Names = None) -> str:
        """The heading under which to offer an action. Without one, a screen makes up its own."""
        return ""

    def summary(self, view: ViewT, *, lang: str = "en", names: Names = None) -> str:
        """A short board for a chat, with no columns to keep aligned. By default `render` serves."""
        return self.render(view, lang=lang, names=names)

    def to_svg(self, view: ViewT, *, lang: str = "en", names: Names = None) -> str:
        """A picture, in which ``data-action`` marks what can be clicked."""
        raise not_offered("This game has no pictures.", "このゲームには盤面の絵がありません。")

    def layout(self, view: ViewT, *, lang: str = "en") -> dict[str, Any] | None:
        """The board as tiles, for a screen too narrow for the picture; None if the picture will do.

        It has a ``heading``, ``standings`` with a line for each seat, and ``rows``, each with a ``title`` and
        ``tiles``. It may have ``notes``, and ``concerns``: for an action's text, the tiles to show on its
        button. A tile has a ``title``, and may have a ``text``, a ``note``, ``marks``, a ``flag``, the
        ``action`` that a tap takes, and ``pieces``, each a seat and whether it is hollow. A list in place of
        a tile is a group.
        """
        return None

    def guide(self, rules: RulesT) -> Text:
        """How to play under these rules, in paragraphs with blank lines between them."""
        return Text("")

    # For bots, agents and studies

    def playout(
        self,
        state: StateT,
        rng: random.Random,
        policy: Bot[ViewT, ActionT] | None = None,
        limit: int | None = None,
    ) -> StateT:
        """The state after random actions, or those of the bot `policy`, to the end or for `limit` actions.

        A search calls this thousands of times, so a game may override it to skip the states in between.
        """
        played = 0
        while played != limit and (mover := self.to_move(state)) is not None:
            action = policy(self.view(state, mover), rng) if policy else rng.choice(self.legal_actions(state))
            state, played = self.step(state, action), played + 1
        return state

    def simulate(self, state: StateT, bots: Sequence[AnyBot], seed: int) -> tuple[Outcome, int] | None:
        """The outcome and the length of ``play(state, bots, seed=seed)``, if they can be found faster."""
        return None

    def exact_values(self, view: ViewT) -> Mapping[ActionT, float] | None:
        """The mover's result after each action under best play, from 0 to 1 and the best first, if known."""
        return None

    def length(self, view: Any) -> float:
        """How long the game has lasted, in its `unit`."""
        return float(view.ply)

    def all_actions(self, rules: RulesT) -> Sequence[ActionT]:
        """Every action that can ever be legal. Learning agents know each by its place in this list."""
        raise not_offered("This game has no encoding.", "このゲームには encoding がありません。")

    def observe(self, view: ViewT) -> Sequence[float]:
        """What the view's player knows, for learning agents: always as many floats, each from 0 to 1."""
        raise not_offered("This game has no encoding.", "このゲームには encoding がありません。")

    def encoding(self, rules: RulesT) -> Encoding:
        """The game as numbers, for PettingZoo and OpenSpiel.

        By default it has `all_actions` and `observe`.
        """
        size = len(self.observe(self.view(self.new_game(seed=0, rules=rules), 0)))
        return ListedEncoding(tuple(self.all_actions(rules)), size)

    def trial(self, rules: RulesT, item: str, *, seat: int, take: bool, seed: int) -> Trial | None:
        """A game in which `seat` must `take` an item, or must not; None if that cannot be arranged.

        A study plays both with one seed, so they should differ in as little else as possible.
        """
        return None

    def draws(self, rules: RulesT, drawn: Sequence[int]) -> Mapping[int, float]:
        """In a game whose only chance is its deal: each draw that can follow those `drawn`, with its chance.

        It is empty once the deal is complete, and `dealt` then gives the state. OpenSpiel gets such a deal as
        chance nodes.
        """
        return {}

    def dealt(self, rules: RulesT, drawn: Sequence[int]) -> StateT:
        """The first state, after a complete series of `draws`."""
        raise not_offered("This game does not list its deals.", "このゲームは配り方を列挙できません。")

    def redealt(self, drawn: Sequence[int], state: StateT, sample: StateT) -> Sequence[int] | None:
        """The `draws` from which the same actions lead to a `sample` of the state that `drawn` led to."""
        return None

    # Plans and characters

    def check_rules(self, rules: RulesT) -> None:
        """Raise a `RulesError` for a mistake that shows only in play, such as an impossible position."""

    def warnings(self, rules: RulesT) -> Sequence[Problem]:
        """What the writer of these options should know, though they can be played."""
        return ()

    def compile_plan(self, text: str, *, rules: RulesT) -> Plan:
        """A `~gameengines.plan.Plan` in this game's words, or a `PlanError`."""
        raise not_offered("This game has no plans.", "このゲームにはプランがありません。")

    def entrant(self, rules: RulesT, source: str | bytes) -> Entrant:
        """Read what a player hands in, or raise a `GameError`. By default it is a plan."""
        plan = self.compile_plan(text := as_typed(source), rules=rules)
        return Entrant(
            bot=plan, text=text, warnings=(*encoding_doubts(source), *map(as_problem, plan.warnings))
        )

    def format_entrant(self, rules: RulesT, entrant: Entrant, *, lang: str = "en", plans: bool = True) -> str:
        """An entry as people read it, in their language, and with or without its plans."""
        return entrant.text if plans else entrant.sheet

    def is_sheet(self, source: str | bytes) -> bool:
        """Whether this is meant as a character of this game, sound or not, rather than as a plan."""
        return False

    def entrants(self, rules: RulesT) -> Sequence[Entrant]:
        """The characters that the rules put in the seats. Most games have none."""
        return ()

    def between(self, rules: RulesT, entrants: Sequence[Entrant]) -> RulesT:
        """The rules with these characters in their seats. Bare plans change nothing about a game."""
        return rules

    def growth(self, rules: RulesT, before: Entrant, after: Entrant, *, points: int) -> Growth:
        """Whether an entrant with so many points may hand in this new entry.

        By default, any change is free.
        """
        return Growth(problems=after.faults)


AnyGame: TypeAlias = Game[Any, Any, Any, Any]


def not_offered(en: str, ja: str) -> RulesError:
    return RulesError("not_offered", Text(en, ja))


def refuse_position(position: object) -> None:
    """An encoding is sized for the game's own deal, and a given position may have any cards."""
    if position is not None:
        raise not_offered("A given position has no encoding.", "指定した局面には encoding がありません。")


def _counted(before: StateT, after: StateT, events: Sequence[Event]) -> tuple[StateT, tuple[Event, ...]]:
    """A step's result with its ply counted, and with `Ended` as its last event if the game is over."""
    board, ply = after.board, before.board.ply + 1
    if board.ply != ply:
        after = after.with_board(ply=ply)
    return after, (*events, Ended(board.outcome)) if board.outcome else tuple(events)
