"""A whole game with its spec: two players guess a hidden number, and are told "higher" or "lower"."""

import sys

import attrs

from gameengines import (
    Event,
    GameSpec,
    IllegalActionError,
    Outcome,
    Secret,
    Stream,
    Text,
    Variant,
    bots,
    option,
    plan,
    verdict,
)

game = sys.modules[__name__]  # this module is the game
ENDINGS = {"guessed": Text("by guessing it", "的中")}
NOT_NOW = Text("You cannot guess that now.", "その数は今は選べません。")


# The position: what everyone knows, what nobody does, and what one player sees.


@attrs.frozen
class Board:
    ply: int = 0
    possible: tuple[int, ...] = tuple(range(1, 10))
    outcome: Outcome | None = None


@attrs.frozen
class State(Secret):
    board: Board
    number: int = attrs.field(repr=False)

    game = game


@attrs.frozen
class View:
    board: Board
    player: int | None

    game = game
    players = 2
    ply = property(lambda self: self.board.ply)
    to_move = property(lambda self: None if self.board.outcome else self.board.ply % 2)
    question = property(lambda self: None if self.board.outcome else "guess")

    @property
    def legal_actions(self) -> tuple[int, ...]:
        return self.board.possible if self.question and self.player == self.to_move else ()


@attrs.frozen
class Guessed(Event):
    player: int
    guess: int
    hint: int  # 1 if the number is higher, -1 if it is lower


@attrs.frozen
class Ended(Event):
    outcome: Outcome


# The rules.


def new_game(*, seed=None, highest=9):
    return sample_state(View(Board(possible=tuple(range(1, highest + 1))), None), seed=seed)


def sample_state(view, *, seed):
    index, _ = Stream.from_seed(seed).below(len(view.board.possible))
    return State(view.board, view.board.possible[index])


def view(state, player):
    return View(state.board, None if player is None else seat(player))


def seat(player):
    if player not in (0, 1):
        raise IllegalActionError("no_such_player", Text("There is no such seat.", "その席はありません。"))
    return player


def to_move(state):
    return view(state, None).to_move


def legal_actions(state):
    return view(state, to_move(state)).legal_actions


def outcome(state):
    return state.board.outcome


def trace(state, action, *, by=None):
    mover, ply, number = to_move(state), state.board.ply + 1, state.number
    if action not in view(state, mover if by is None else by).legal_actions:
        raise IllegalActionError("illegal_action", NOT_NOW)
    guessed = Guessed(mover, action, (number > action) - (number < action))
    if action == number:
        end = Outcome(mover, "guessed", (1 - mover, mover))
        return State(Board(ply, (number,), end), number), (guessed, Ended(end))
    left = tuple(n for n in state.board.possible if (n - action) * guessed.hint > 0)
    return State(Board(ply, left), number), (guessed,)


def step(state, action, *, by=None):
    return trace(state, action, by=by)[0]


def resign(state, player):
    if outcome(state):
        raise IllegalActionError("game_over", Text("The game is over.", "ゲームは終了しました。"))
    end = Outcome(1 - seat(player), "resigned", (0, 0))
    return State(Board(state.board.ply + 1, state.board.possible, end), state.number)


# The words.


def parse_action(view, text):
    for action in view.legal_actions:
        if str(action) == text.strip():
            return action
    raise IllegalActionError("illegal_action", NOT_NOW)


def render(view, *, lang="en", names=None):
    return " ".join(map(str, view.board.possible))


def prompt(view, *, lang="en", names=None):
    return Text("Guess the number.", "数を当ててください。")[lang]


def label(view, action, *, lang="en", names=None):
    return str(action)


def describe(event, *, lang="en", names=None):
    if isinstance(event, Ended):
        return verdict(event.outcome, ENDINGS, names)[lang]
    hint = {1: Text("Higher.", "もっと上。"), 0: Text("Yes!", "当たり！"), -1: Text("Lower.", "もっと下。")}
    return (Text(f"{event.guess}? ", f"{event.guess}？ ") + hint[event.hint])[lang]


def words():
    def guess(n):
        return plan.Command.keep(lambda view, action: action == n)

    possible = plan.Word("possible", "[int]", "What it could still be.", lambda view: view.board.possible)
    return plan.Vocabulary([possible, plan.Word("guess", "int -> command", "Guess that number.", guess)])


# The spec: all that saves, screens, the command and the adapters need.


@attrs.frozen
class Encoding:
    actions: int
    size: int

    def action_id(self, view, action):
        return action - 1

    def action(self, view, id):
        return parse_action(view, str(id + 1))

    def observe(self, view):
        return [float(n in view.board.possible) for n in range(1, self.size + 1)]


@attrs.frozen
class Options(Variant):
    highest: int = option(
        9, Text("Highest", "最大の数"), "The number is from 1 to this.", within=range(2, 100)
    )

    def new_game(self, *, seed=None):
        return new_game(seed=seed, highest=self.highest)

    def compile_plan(self, text):
        return plan.compile_plan(text, words)

    def encoding(self):
        return Encoding(actions=self.highest, size=self.highest)


SPEC = GameSpec(
    name="guess",
    title=Text("Guess the Number", "数当て"),
    about=Text("Take turns to guess a hidden number.", "隠された数を、交互に当て合います。"),
    game=game,
    players=range(2, 3),
    bots=bots.lineup(),
    variant_type=Options,
    state_type=State,
    view_type=View,
    event_types=[Guessed, Ended],
    endings=ENDINGS,
)
