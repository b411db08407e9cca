"""A game of one move, whose every figure is known.

Unless it is drawn (one in ten), seat 0 wins with the chance `edge`, plus the power of a charm that it holds
or less that of one which seat 1 holds. A seat that fumbles loses.
"""

import random
import sys
from collections.abc import Mapping
from typing import Any, NamedTuple

import attrs

from gameengines import GameSpec, IllegalActionError, Item, Outcome, Text, Trial, Variant, bots, option

game = sys.modules[__name__]
DRAWN, MEAN_LENGTH = 0.1, 5.5


class Position(NamedTuple):
    luck: float
    length: int
    chance: float
    outcome: Outcome | None = None


@attrs.frozen
class State:
    position: Position
    game = game


class View(NamedTuple):
    length: int
    ply: int
    legal_actions: Any = ("try", "fumble")
    players = 2


def view(state, player):
    return View(state.position.length, int(state.position.outcome is not None))


def to_move(state):
    return None if outcome(state) else 0


def outcome(state):
    return state.position.outcome


def step(state, action, *, by=None):
    luck, _, chance, _ = state.position
    if action not in ("try", "fumble"):
        raise IllegalActionError("illegal_action", "No.")
    winner = None if luck < DRAWN else int(action == "fumble" or (luck - DRAWN) / (1 - DRAWN) > chance)
    return State(state.position._replace(outcome=Outcome(winner, "luck", (0, 0))))


@attrs.frozen
class Options(Variant):
    edge: int = option(50, "Seat 0's chance in percent")
    salt: int = option(0, "Changes the dice, and no chance")
    charms: Mapping[str, int] = option(attrs.Factory(lambda: {"LUCK": 30, "DUD": 0, "CURSE": -20}), "Powers")

    def new_game(self, *, seed=None, bonus=0):
        dice = random.Random(seed + self.salt)
        return State(Position(dice.random(), dice.randint(1, 10), (self.edge + bonus) / 100))

    def items(self):
        return [Item(name, f"Adds {power}.") for name, power in self.charms.items()]

    def trial(self, item, *, seat, take, seed):
        """Half of the pairs part ways at once, as real games do."""
        bonus = self.charms[item] * take * (1 - 2 * seat)
        return Trial(self.new_game(seed=seed + 1000 * take * (seed % 2), bonus=bonus))


def length(view):
    return view.length


SPEC = GameSpec(
    name="toy",
    title=Text("Toy", "おもちゃ"),
    game=game,
    players=range(2, 3),
    bots={"quick": bots.first, "uniform": lambda view, rng: rng.choice(view.legal_actions)},
    variant_type=Options,
    state_type=State,
    view_type=View,
    length=length,
)
