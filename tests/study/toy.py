"""A game of one move, whose every figure is known.

Unless it is drawn (one in ten), seat 0 wins with the chance `edge`, plus the power of a charm that it holds
or less that of one which seat 1 holds. A seat that fumbles loses.
"""

import random
from collections.abc import Mapping

import attrs

import gameengines
from gameengines import Game, Item, Outcome, Text, Trial, bots, option

DRAWN, MEAN_LENGTH = 0.1, 5.5


@attrs.frozen
class Rules(gameengines.Rules):
    edge: int = option(50, "Seat 0's chance in percent")
    salt: int = option(0, "Changes the dice, and no chance")
    charms: Mapping[str, int] = option(attrs.Factory(lambda: {"LUCK": 30, "DUD": 0, "CURSE": -20}), "Powers")

    def items(self):
        return [Item(name, f"Adds {power}.") for name, power in self.charms.items()]


@attrs.frozen(kw_only=True)
class Board(gameengines.Board):
    length: int


@attrs.frozen
class State(gameengines.State):
    board: Board
    luck: float
    chance: float


class View(gameengines.View):
    pass


class Toy(Game[Rules, State, View, str]):
    name, title = "toy", Text("Toy", "おもちゃ")
    bots = {"quick": bots.first, "uniform": bots.uniform}  # noqa: RUF012

    def new_game(self, *, seed, rules, bonus=0):
        dice = random.Random(seed + rules.salt)
        luck = dice.random()
        return State(Board(rules=rules, length=dice.randint(1, 10)), luck, (rules.edge + bonus) / 100)

    def choices(self, state):
        return "try", "fumble"

    def apply(self, state, action):
        loses = action == "fumble" or (state.luck - DRAWN) / (1 - DRAWN) > state.chance
        return state.with_board(
            outcome=Outcome(None if state.luck < DRAWN else int(loses), "luck", (0, 0))
        ), ()

    def sample_state(self, view, *, seed):
        return State(view.board, random.Random(seed).random(), view.rules.edge / 100)

    def render(self, view, *, lang="en", names=None):
        return ""

    def length(self, view):
        return view.board.length

    def trial(self, rules, item, *, seat, take, seed):
        """Half of the pairs part ways at once, as real games do."""
        bonus = rules.charms[item] * take * (1 - 2 * seat)
        return Trial(self.new_game(seed=seed + 1000 * take * (seed % 2), rules=rules, bonus=bonus))


SPEC = Toy().spec
