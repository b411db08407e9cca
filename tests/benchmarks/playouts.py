"""A playout against stepping, on the same games: `python -m tests.benchmarks.playouts`."""

import random
import statistics
import time

from gameengines import catalog
from tests.benchmarks.strength import options_of

ROUNDS, GAMES = 41, {"nightmare": 20, "celestial": 60}


def stepping(state, rng):
    legal_actions, step = state.game.legal_actions, state.game.step
    while legal := legal_actions(state):
        state = step(state, rng.choice(legal))
    return state


def timed(play, starts):
    rng, began = random.Random(0), time.process_time()
    ends = [play(start, rng) for start in starts]
    return time.process_time() - began, ends


def main():
    for name, games in GAMES.items():
        spec, ratios = catalog()[name], []
        starts = [spec.start(options_of(name, deal), seed=deal) for deal in range(games)]
        for _ in range(ROUNDS):
            (slow, stepped), (fast, played) = timed(stepping, starts), timed(spec.game.playout, starts)
            assert stepped == played
            ratios.append(slow / fast)
        low, middle, high = statistics.quantiles(ratios)
        print(f"{spec.title.en:30}{middle:.2f}x stepping (quartiles {low:.2f} to {high:.2f})")


if __name__ == "__main__":
    main()
