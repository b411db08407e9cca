"""Standoff, for two to four: all pick a card in secret, and the lowest loses a life. The last one in wins.

It has private hands, a sealed choice and elimination, and passes `mypy --strict`.
"""

from collections import Counter
from collections.abc import Sequence
from typing import ClassVar, TypeVar

import attrs

from gameengines import (
    Ended,
    Event,
    GameSpec,
    Names,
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
    who,
)

T = TypeVar("T")
HIGHEST, COPIES, HAND, LIVES = 10, 4, 3, 2
DECK = Counter(dict.fromkeys(range(1, HIGHEST + 1), COPIES))


@attrs.frozen(kw_only=True)
class Board(SimpleBoard):
    """What everyone knows."""

    lives: tuple[int, ...]
    picked: tuple[bool, ...]
    discards: tuple[int, ...] = ()


@attrs.frozen
class State(Secret):
    """A picked card stays in its hand until all have picked. A pick of 0 is none."""

    board: Board
    hands: tuple[tuple[int, ...], ...] = attrs.field(repr=False)
    picks: tuple[int, ...] = attrs.field(repr=False)
    deck: tuple[int, ...] = attrs.field(repr=False)

    game: ClassVar["Standoff"]


@attrs.frozen
class View(SimpleView[Board, int]):
    hand: tuple[int, ...] = ()
    pick: int = 0

    game: ClassVar["Standoff"]


@attrs.frozen
class Picked(Event):
    player: int


@attrs.frozen
class Shown(Event):
    player: int
    card: int
    lost: bool


@attrs.frozen
class Drew(Event):
    player: int
    card: int

    @property
    def audience(self) -> tuple[int]:
        return (self.player,)


class Standoff(SimpleGame[State, View, int]):
    endings: ClassVar = {
        "last": Text("as the last one in", "最後の1人"),
        "all_out": Text("with all out", "全滅"),
    }

    def choices(self, state: State, player: int) -> list[int]:
        return sorted(set(state.hands[player]))

    def audience(self, state: State, action: int) -> tuple[int, ...] | None:
        """A pick is secret, unless it is the last of its round and so is shown at once."""
        waiting = yet_to_pick(state.board)
        return (waiting[0],) if len(waiting) > 1 else None

    def play(self, state: State, player: int, action: int) -> tuple[State, Sequence[Event]]:
        board = attrs.evolve(state.board, picked=put(state.board.picked, player, True))
        state, events = go_on(attrs.evolve(state, board=board, picks=put(state.picks, player, action)))
        return state, [Picked(player), *events]

    def withdraw(self, state: State, player: int) -> tuple[State, Sequence[Event]]:
        board = with_lives(state.board, put(state.board.lives, player, 0))
        board = attrs.evolve(board, picked=put(board.picked, player, False))
        return go_on(attrs.evolve(state, board=board, picks=put(state.picks, player, 0)))

    def show(self, state: State, player: int | None, legal: tuple[int, ...]) -> View:
        if player is None:
            return View(state.board, None, legal)
        return View(state.board, player, legal, state.hands[player], state.picks[player])

    def sample_state(self, view: View, *, seed: int | None) -> State:
        """Shuffle the cards that the viewer has not seen, and deal the other hands and picks from them."""
        unseen = DECK - Counter(view.board.discards + view.hand)
        deck, _ = Stream.from_seed(seed).shuffle(sorted(unseen.elements()))
        hands, picks = [], []
        for seat in range(view.players):
            if seat == view.player:
                hand, pick = view.hand, view.pick
            else:
                hand, pick, deck = deck[:HAND], deck[0] * view.board.picked[seat], deck[HAND:]
            hands.append(tuple(sorted(hand)))
            picks.append(pick)
        return State(view.board, tuple(hands), tuple(picks), deck)

    def draw(self, view: View, names: Names) -> Text:
        lines = [who(seat, names) + f": {'♥' * lives or '-'}" for seat, lives in enumerate(view.board.lives)]
        hand = Text("Your hand: ", "手札：") + " ".join(map(str, view.hand))
        return Text("\n").join([*lines, hand] if view.hand else lines)

    def tell(self, event: Event, names: Names) -> Text:
        match event:
            case Picked(player):
                return who(player, names) + Text(" picks a card.", "はカードを伏せた。")
            case Shown(player, card, lost):
                loss = Text(", and loses a life.", "。ライフを1失った。") if lost else Text(".", "。")
                return who(player, names) + Text(f" shows {card}", f"は{card}を出した") + loss
            case Drew(_, card):
                return Text(f"You draw {card}.", f"{card}を引いた。")
        raise TypeError(event)


State.game = View.game = Standoff()


def put(values: tuple[T, ...], place: int, value: T) -> tuple[T, ...]:
    return (*values[:place], value, *values[place + 1 :])


def yet_to_pick(board: Board) -> list[int]:
    return [seat for seat in range(board.players) if board.lives[seat] and not board.picked[seat]]


def with_lives(board: Board, lives: tuple[int, ...]) -> Board:
    left = [seat for seat in range(board.players) if lives[seat]]
    outcome = Outcome(left[0], "last", lives) if len(left) == 1 else None
    outcome = outcome if left else Outcome(None, "all_out", lives)
    return attrs.evolve(board, lives=lives, out=tuple(not each for each in lives), outcome=outcome)


def go_on(state: State) -> tuple[State, list[Event]]:
    """Ask the next player, after a showdown if all have picked."""
    events: list[Event] = []
    if not state.board.outcome and not yet_to_pick(state.board):
        state, events = showdown(state)
    mover = next(iter(yet_to_pick(state.board)), None)
    return attrs.evolve(state, board=attrs.evolve(state.board, to_move=mover)), events


def showdown(state: State) -> tuple[State, list[Event]]:
    """Each lowest card costs a life. Then each player discards their card, and draws another."""
    shown = {seat: card for seat, card in enumerate(state.picks) if card}
    lowest, lives, hands, deck = min(shown.values()), state.board.lives, state.hands, state.deck
    events: list[Event] = []
    for seat, card in shown.items():
        lives = put(lives, seat, lives[seat] - (card == lowest))
        hands = put(hands, seat, tuple(sorted(put(hands[seat], hands[seat].index(card), deck[0]))))
        events += [Shown(seat, card, card == lowest), Drew(seat, deck[0])]
        deck = deck[1:]
    seats, discards = state.board.players, (*state.board.discards, *shown.values())
    board = attrs.evolve(with_lives(state.board, lives), picked=(False,) * seats, discards=discards)
    return State(board, hands, (0,) * seats, deck), events


class Encoding:
    """An action's id is its card less 1. An observation has the hand, the pick and the lives."""

    actions, size = HIGHEST, HIGHEST + 1 + 4

    def action_id(self, view: View, action: int) -> int:
        return action - 1

    def action(self, view: View, id: int) -> int:
        return Standoff().parse_action(view, str(id + 1))

    def observe(self, view: View) -> list[float]:
        seat, lives = view.player or 0, view.board.lives
        others = [0.0] * (4 - view.players)
        hand = [view.hand.count(card) / HAND for card in DECK]
        return [*hand, view.pick / HIGHEST, *(each / LIVES for each in lives[seat:] + lives[:seat]), *others]


@attrs.frozen
class Options(Variant):
    players: int = option(3, Text("Players", "人数"), within=range(2, 5))

    def new_game(self, *, seed: int | None = None) -> State:
        nobody = (False,) * self.players
        board = Board(players=self.players, lives=(LIVES,) * self.players, picked=nobody, out=nobody)
        return Standoff().sample_state(View(board, None, ()), seed=seed)

    def encoding(self) -> Encoding:
        return Encoding()


SPEC = GameSpec(
    name="standoff",
    title=Text("Standoff", "にらみ合い"),
    about=Text(
        "All pick a card in secret, and the lowest loses a life.",
        "全員がカードを伏せ、最小の人がライフを失います。",
    ),
    game=Standoff(),
    players=range(2, 5),
    bots=bots.lineup(),
    variant_type=Options,
    state_type=State,
    view_type=View,
    event_types=[Picked, Shown, Drew, Ended],
    endings=Standoff.endings,
)
