"""A whole game with its spec: two players guess a hidden number, and are told "higher" or "lower"."""

import attrs

from gameengines import (
    Ended,
    Event,
    GameSpec,
    Outcome,
    Secret,
    SimpleBoard,
    SimpleGame,
    SimpleView,
    Stream,
    Text,
    Variant,
    bots,
    option,
    plan,
)

# The position: what everyone knows, what nobody does, and what one player sees.


@attrs.frozen(kw_only=True)
class Board(SimpleBoard):
    possible: tuple[int, ...]


@attrs.frozen
class State(Secret):
    board: Board
    number: int = attrs.field(repr=False)


class View(SimpleView[Board, int]):
    """It has no private facts."""


@attrs.frozen
class Guessed(Event):
    player: int
    guess: int
    hint: int  # 1 if the number is higher, -1 if it is lower


# The rules, and their words.

ENDINGS = {"guessed": Text("by guessing it", "的中")}
HINTS = {1: Text("Higher.", "もっと上。"), 0: Text("Yes!", "当たり！"), -1: Text("Lower.", "もっと下。")}


class Guess(SimpleGame):
    endings = ENDINGS

    def choices(self, state, player):
        return state.board.possible

    def play(self, state, player, action):
        hint = (state.number > action) - (state.number < action)
        left = tuple(n for n in state.board.possible if (n > action) - (n < action) == hint)
        outcome = None if hint else Outcome(player, "guessed", (1 - player, player))
        board = Board(possible=left, to_move=1 - player, outcome=outcome)
        return State(board, state.number), [Guessed(player, action, hint)]

    def show(self, state, player, legal):
        return View(state.board, player, legal)

    def sample_state(self, view, *, seed):
        index, _ = Stream.from_seed(seed).below(len(view.board.possible))
        return State(view.board, view.board.possible[index])

    def draw(self, view, names):
        return Text(" ".join(map(str, view.board.possible)))

    def tell(self, event, names):
        return Text(f"{event.guess}? ", f"{event.guess}？ ") + HINTS[event.hint]


game = State.game = View.game = Guess()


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
        return game.parse_action(view, str(id + 1))

    def observe(self, view):
        return [float(n in view.board.possible) for n in range(1, self.size + 1)]


@attrs.frozen
class Options(Variant):
    highest: int = option(
        9, Text("Highest", "最大の数"), "The number is from 1 to this.", within=range(2, 100)
    )

    def new_game(self, *, seed=None):
        board = Board(possible=tuple(range(1, self.highest + 1)))
        return game.sample_state(View(board, None, ()), seed=seed)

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
