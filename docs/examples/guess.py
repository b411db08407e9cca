"""A small game with plan words and an encoding: two players take turns to guess a hidden number."""

import attrs

import gameengines
from gameengines import Event, Game, Outcome, Stream, Text, bots, option, plan

HINTS = {1: Text("Higher.", "もっと上。"), 0: Text("Yes!", "当たり！"), -1: Text("Lower.", "もっと下。")}


@attrs.frozen
class Rules(gameengines.Rules):
    highest: int = option(
        9, Text("Highest", "最大の数"), "The number is from 1 to this.", within=range(2, 100)
    )


@attrs.frozen(kw_only=True)
class Board(gameengines.Board):
    rules: Rules
    possible: tuple[int, ...]


@attrs.frozen
class View(gameengines.View):
    """Both players know the same, so a view has nothing but the board."""


@attrs.frozen
class State(gameengines.State):
    board: Board
    number: int


@attrs.frozen
class Guessed(Event):
    player: int
    guess: int
    hint: int  # 1 if the number is higher, -1 if it is lower

    @property
    def line(self):
        return Text("{guess}? ", "{guess}？ ") + HINTS[self.hint]


class Guess(Game[Rules, State, View, int]):
    name, title = "guess", Text("Guess the Number", "数当て")
    about = Text("Take turns to guess a hidden number.", "隠された数を、交互に当て合います。")
    bots = bots.lineup()
    events = (Guessed,)
    endings = {"guessed": Text("by guessing it", "的中")}

    def new_game(self, *, seed, rules):
        board = Board(rules=rules, possible=tuple(range(1, rules.highest + 1)))
        return self.sample_state(View(board, None), seed=seed)

    def choices(self, state):
        return state.board.possible

    def apply(self, state, action):
        mover, number = state.board.to_move, state.number
        guessed = Guessed(mover, action, (number > action) - (number < action))
        if action == number:
            return state.with_board(
                possible=(number,), outcome=Outcome(mover, "guessed", (1 - mover, mover))
            ), [guessed]
        left = tuple(n for n in state.board.possible if (n - action) * guessed.hint > 0)
        return state.with_board(possible=left, to_move=1 - mover), [guessed]

    def sample_state(self, view, *, seed):
        index, _ = Stream.from_seed(seed).below(len(view.board.possible))
        return State(view.board, view.board.possible[index])

    def render(self, view, *, lang="en", names=None):
        return " ".join(map(str, view.board.possible))

    def compile_plan(self, text, *, rules):
        return plan.compile_plan(text, words)

    def all_actions(self, rules):
        return range(1, rules.highest + 1)

    def observe(self, view):
        return [float(n in view.board.possible) for n in self.all_actions(view.rules)]


SPEC = Guess().spec


def words():
    def guess(n):
        return plan.Command.keep(lambda view, action: action == n)

    possible = plan.Word("possible", "[int]", "What it could still be.", lambda view: view.board.possible)
    return plan.Vocabulary([possible, plan.Word("guess", "int -> command", "Guess that number.", guess)])
