"""Standoff, for two to four: all pick a card in secret, and the lowest loses a life. The last one in wins."""

from collections import Counter
from typing import Self

import attrs

import gameengines
from gameengines import Event, Game, Names, Outcome, Stream, Text, bots, option, who

HAND, LIVES = 3, 2
DECK = Counter(dict.fromkeys(range(1, 11), 4))


@attrs.frozen
class Rules(gameengines.Rules):
    players: int = option(3, Text("Players", "人数"), within=range(2, 5))


@attrs.frozen(kw_only=True)
class Board(gameengines.Board):
    rules: Rules
    lives: tuple[int, ...]
    picked: tuple[bool, ...]
    discards: tuple[int, ...] = ()

    def yet_to_pick(self) -> list[int]:
        return [seat for seat, lives in enumerate(self.lives) if lives and not self.picked[seat]]


@attrs.frozen
class View(gameengines.View[Board, int]):
    hand: tuple[int, ...] = ()
    pick: int = 0


@attrs.frozen
class State(gameengines.State[View, int]):
    board: Board
    hands: tuple[tuple[int, ...], ...]
    picks: tuple[int, ...]  # 0 for none. A picked card stays in its hand until all have picked.
    deck: tuple[int, ...]

    def with_pick(self, player: int, card: int) -> Self:
        picks = (*self.picks[:player], card, *self.picks[player + 1 :])
        return attrs.evolve(self, picks=picks).with_board(picked=tuple(map(bool, picks)))

    def with_lives(self, lives: list[int]) -> Self:
        left, scores = [seat for seat, each in enumerate(lives) if each], tuple(lives)
        end = Outcome(left[0], "last", scores) if left else Outcome(None, "all_out", scores)
        out = tuple(not each for each in lives)
        return self.with_board(lives=scores, out=out, outcome=None if len(left) > 1 else end)


@attrs.frozen
class Picked(Event):
    player: int
    line = Text("{player} picks a card.", "{player}はカードを伏せた。")


@attrs.frozen
class Shown(Event):
    player: int
    card: int
    lives: int
    line = Text("{player} shows {card}. Lives: {lives}.", "{player}は{card}を出した。残りライフは{lives}。")


@attrs.frozen
class Drew(Event):
    player: int
    card: int
    line = Text("You draw {card}.", "{card}を引いた。")
    private = True


class Standoff(Game[Rules, State, View, int]):
    name, title = "standoff", Text("Standoff", "にらみ合い")
    bots = bots.lineup()
    events = Picked, Shown, Drew
    endings = {"last": Text("as the last one in", "最後の1人"), "all_out": Text("with all out", "全滅")}

    def new_game(self, *, seed: int | None, rules: Rules) -> State:
        nobody = (False,) * rules.players
        board = Board(rules=rules, lives=(LIVES,) * rules.players, picked=nobody, out=nobody)
        return self.sample_state(View(board, None), seed=seed)

    def choices(self, state: State) -> list[int]:
        return sorted(set(state.hands[state.board.to_move]))

    def apply(self, state: State, action: int) -> tuple[State, list[Event]]:
        after, events = go_on(state.with_pick(state.board.to_move, action))
        return after, [Picked(state.board.to_move), *events]

    def withdraw(self, state: State, player: int, reason: str) -> tuple[State, list[Event]]:
        lives = [0 if seat == player else each for seat, each in enumerate(state.board.lives)]
        return go_on(state.with_pick(player, 0).with_lives(lives))

    def audience(self, state: State, action: int) -> list[int] | None:
        """A pick is secret, unless it is the last of its round and so is shown at once."""
        return [state.board.to_move] if len(state.board.yet_to_pick()) > 1 else None

    def show(self, state: State, player: int | None, legal: tuple[int, ...]) -> View:
        if player is None:
            return View(state.board, None)
        return View(state.board, player, legal, state.hands[player], state.picks[player])

    def sample_state(self, view: View, *, seed: int | None) -> State:
        """Shuffle the cards that the viewer has not seen, and deal the other hands and picks from them."""
        unseen = DECK - Counter(view.board.discards + view.hand)
        deck, _ = Stream.from_seed(seed).shuffle(sorted(unseen.elements()))
        hands, picks = [view.hand] * view.players, [view.pick] * view.players
        for seat in range(view.players):
            if seat != view.player:
                picks[seat] = deck[0] if view.board.picked[seat] else 0
                hands[seat], deck = tuple(sorted(deck[:HAND])), deck[HAND:]
        return State(view.board, tuple(hands), tuple(picks), deck)

    def render(self, view: View, *, lang: str = "en", names: Names = None) -> str:
        lines = [who(seat, names) + f": {'♥' * lives or '-'}" for seat, lives in enumerate(view.board.lives)]
        hand = Text("Your hand: ", "手札：") + " ".join(map(str, view.hand))
        return Text("\n").join([*lines, hand] if view.hand else lines)[lang]

    def all_actions(self, rules: Rules) -> list[int]:
        return list(DECK)

    def observe(self, view: View) -> list[float]:
        lives = [each / LIVES for each in view.board.lives]
        return [*(view.hand.count(card) / HAND for card in DECK), view.pick / max(DECK), *lives]


def go_on(state: State) -> tuple[State, list[Event]]:
    """Ask the next player. Once all have picked, each lowest card costs a life, and all draw another."""
    if state.board.outcome or state.board.yet_to_pick():
        return state.with_board(to_move=min(state.board.yet_to_pick(), default=0)), []
    shown = {seat: card for seat, card in enumerate(state.picks) if card}
    lives, hands, deck = list(state.board.lives), list(state.hands), state.deck
    events: list[Event] = []
    for seat, card in shown.items():
        lives[seat] -= card == min(shown.values())
        hand = [*hands[seat], deck[0]]
        hand.remove(card)
        events += [Shown(seat, card, lives[seat]), Drew(seat, deck[0])]
        state, hands[seat], deck = state.with_pick(seat, 0), tuple(sorted(hand)), deck[1:]
    state = attrs.evolve(state, hands=tuple(hands), deck=deck).with_lives(lives)
    return go_on(state.with_board(discards=(*state.board.discards, *shown.values())))[0], events


SPEC = Standoff().spec
