"""The best possible rate against `quick`: `python -m tests.benchmarks.celestial_ceiling [PRESET ...]`.

For a preset against itself, it lists every position that can arise with the chance of each step, and finds
player 0's best play by value iteration. That player knows how `quick` chooses, so no search can do better.
Bouts are taken to have no end, `quick` is sampled three times at a position, and rolls that are less likely
than one in 10,000 are left out.
"""

import itertools
import random
import sys
from collections import Counter
from unittest import mock

from gameengines import celestial
from gameengines.celestial.bots.quick import quick
from gameengines.celestial.match import turn
from gameengines.celestial.match.scratch import Scratch
from gameengines.celestial.state import view_of

MOST_POSITIONS, LEAST_CHANCE, ROUNDS = 60_000, 1e-4, 150
DIE = dict.fromkeys(range(1, 7), 1 / 6)


class UnscriptedError(Exception):
    """A step needs one more draw than it was given. The argument has the chance of each result."""


class Script:
    def __init__(self, draws):
        self.draws = list(draws)

    def draw(self, chances):
        if not self.draws:
            raise UnscriptedError(chances)
        return self.draws.pop(0)

    def roll(self):
        return self.draw(DIE), self


def initiative(match):
    """One draw in place of the two dice and their ties."""
    one, other = match.fighters
    leads = [one.vitality + a - other.vitality - b for a, b in itertools.product(DIE, DIE)]
    share = sum(lead > 0 for lead in leads) / sum(lead != 0 for lead in leads)
    return match.dice.draw({0: share, 1: 1 - share})


def reached(match):
    """Player 0's result, or else the position without its clocks."""
    if match.outcome:
        return 0.5 if match.outcome.winner is None else 1.0 - match.outcome.winner
    match.turn, match.ply, match.work, match.history, match.snapshots = 1, 1, 0, [], ()
    if match.question in ("act", "pattern") and not any(fighter.holds for fighter in match.fighters):
        match.uses = 0
    return match.board(), match.sealed


def consequences(board, sealed, action):
    found, waiting = Counter(), [((), 1.0)]
    with mock.patch.object(turn, "_initiative", initiative):
        while waiting:
            draws, chance = waiting.pop()
            match = Scratch(board, Script(draws), sealed, None)
            try:
                match.play(action)
                found[reached(match)] += chance
            except UnscriptedError as more:
                if chance >= LEAST_CHANCE:
                    waiting += [((*draws, draw), chance * share) for draw, share in more.args[0].items()]
    total = found.total()
    return [(after, chance / total) for after, chance in found.items()]


def ceiling(character):
    """None if there are too many positions."""
    positions = [(celestial.new_game(character, character, seed=0).board, None)]
    numbers, choices = {positions[0]: 0}, []

    def numbered(after):
        if isinstance(after, tuple) and numbers.setdefault(after, len(positions)) == len(positions):
            positions.append(after)
        return numbers[after] if isinstance(after, tuple) else after

    for board, sealed in positions:
        if len(positions) > MOST_POSITIONS:
            return None
        view = view_of(board, 1, sealed if board.first == 1 else None)
        actions = (
            board.legal if board.to_move == 0 else [quick(view, random.Random(seed)) for seed in range(3)]
        )
        steps = {
            action: [(numbered(after), chance) for after, chance in consequences(board, sealed, action)]
            for action in {*actions}
        }
        choices.append((board.to_move, [steps[action] for action in actions]))

    values = [0.5] * len(positions)
    for _, (place, (mover, options)) in itertools.product(range(ROUNDS), reversed([*enumerate(choices)])):
        worth = [
            sum(chance * (values[after] if isinstance(after, int) else after) for after, chance in option)
            for option in options
        ]
        values[place] = max(worth) if mover == 0 else sum(worth) / len(worth)
    return values[0]


if __name__ == "__main__":
    for name in sys.argv[1:] or celestial.presets():
        best = ceiling(celestial.presets()[name])
        print(f"{name:12}{'too many positions' if best is None else f'{best:.1%}'}", flush=True)
