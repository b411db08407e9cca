"""The best possible rate against `quick`: `python -m tests.benchmarks.celestial_ceiling [PRESET ...]`.

For a preset against itself, it lists every position that can arise with the chance of each step, and finds
player 0's best play by value iteration. That player knows how `quick` chooses, so no search can do better.
Bouts are taken to have no end, and `quick` is sampled three times at a position.
"""

import itertools
import random
import sys
from collections import Counter

from gameengines import celestial
from gameengines.celestial.bots.quick import quick
from gameengines.celestial.simulation.draws import FACES, Initiative, TooCostly, every_way
from gameengines.celestial.simulation.turns import ScriptedMatch, forget_the_past
from gameengines.celestial.state import view_of

MOST_POSITIONS, ROUNDS = 60_000, 150


class Match(ScriptedMatch):
    def roll(self, player, purpose, outcomes=FACES):
        """The initiative is one draw, with no ties to roll again. Its winner rolls beyond any lead."""
        if purpose != "initiative":
            return super().roll(player, purpose, outcomes)
        if player == 0:
            self.first = self.script.draw(Initiative(self.fighters[0].vitality - self.fighters[1].vitality))
        return 10_000 * (player == self.first)


def consequences(board, sealed, action):
    """Each position that the action can lead to, or else player 0's result, with its chance."""

    def play(script):
        match = Match(board, script, sealed)
        match.play(action)
        if match.outcome:
            return 0.5 if match.outcome.winner is None else 1.0 - match.outcome.winner
        if match.question in ("act", "pattern"):
            forget_the_past(match)
        match.turn, match.ply, match.work, match.history, match.snapshots = 1, 0, 0, [], ()
        return match.board(), match.sealed

    found = Counter()
    for count, (after, chance) in enumerate(every_way(play)):
        if count > MOST_POSITIONS:
            raise TooCostly
        found[after] += chance
    return found.items()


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
        try:
            steps = {
                action: [(numbered(after), chance) for after, chance in consequences(board, sealed, action)]
                for action in {*actions}
            }
        except TooCostly:
            return None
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
