"""A whole game on the contract: two players guess a hidden number from 1 to 9. This module is the game."""

import sys

import attrs

from gameengines import IllegalActionError, Outcome, Stream, Text


@attrs.frozen
class Board:
    ply: int = 0
    possible: tuple[int, ...] = tuple(range(1, 10))
    outcome: Outcome | None = None


@attrs.frozen
class State:
    board: Board
    number: int = attrs.field(repr=False)

    game = property(lambda self: sys.modules[__name__])


@attrs.frozen
class View:
    board: Board
    player: int | None

    game = State.game
    players = 2
    ply = property(lambda self: self.board.ply)
    to_move = property(lambda self: None if self.board.outcome else self.board.ply % 2)
    question = property(lambda self: None if self.board.outcome else "guess")

    @property
    def legal_actions(self):
        return self.board.possible if self.question and self.player == self.to_move else ()


@attrs.frozen
class Guessed:
    guess: int
    kind = "guessed"


def new_game(*, seed=None):
    return sample_state(View(Board(), None), seed=seed)


def sample_state(view, *, seed):
    index, _ = Stream.from_seed(seed).below(len(view.board.possible))
    return State(view.board, view.board.possible[index])


def view(state, player):
    return View(state.board, player)


def to_move(state):
    return view(state, None).to_move


def legal_actions(state):
    return view(state, to_move(state)).legal_actions


def outcome(state):
    return state.board.outcome


def trace(state, action, *, by=None):
    mover, ply, number = to_move(state), state.board.ply + 1, state.number
    if action not in view(state, mover if by is None else by).legal_actions:
        raise IllegalActionError(
            "illegal_action", Text("You cannot guess that now.", "その数は今は選べません。")
        )
    if action == number:
        board = Board(ply, (number,), Outcome(mover, "guessed", (1 - mover, mover)))
    else:
        board = Board(ply, tuple(n for n in state.board.possible if (n - action) * (number - action) > 0))
    return State(board, number), (Guessed(action),)


def step(state, action, *, by=None):
    return trace(state, action, by=by)[0]


def resign(state, player):
    if outcome(state):
        raise IllegalActionError("game_over", Text("The game is over.", "ゲームは終了しました。"))
    end = Outcome(1 - player, "resigned", (0, 0))
    return State(Board(state.board.ply + 1, state.board.possible, end), state.number)


def parse_action(view, text):
    if not (text.strip().isdecimal() and int(text) in view.legal_actions):
        raise IllegalActionError(
            "illegal_action", Text("You cannot guess that now.", "その数は今は選べません。")
        )
    return int(text)


def render(view, *, lang="en", names=None):
    return " ".join(map(str, view.board.possible))


def prompt(view, *, lang="en", names=None):
    return Text("Guess the number.", "数を当ててください。")[lang]


def label(view, action, *, lang="en", names=None):
    return str(action)


def describe(event, *, lang="en", names=None):
    return Text("The guess is {n}.", "予想は{n}。").format(n=event.guess)[lang]
