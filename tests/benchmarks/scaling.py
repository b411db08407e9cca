"""The arena on two processes against one: `python -m tests.benchmarks.scaling`.

The ceiling is the same number of games as two runs that share nothing: what the machine itself allows.
"""

import statistics
import time
from concurrent.futures import ProcessPoolExecutor

from gameengines import arena, bots, nightmare

GAMES, ROUNDS = 1000, 21


def seconds(games, executor=None):
    began = time.perf_counter()
    arena.run(nightmare.new_game, [bots.uniform] * 2, games=games, seed=0, executor=executor)
    return time.perf_counter() - began


def main():
    with ProcessPoolExecutor(2) as pool:
        rounds = [
            (seconds(GAMES), seconds(GAMES, pool), max(pool.map(seconds, [GAMES // 2] * 2)))
            for _ in range(ROUNDS)
        ]
    for name, column in ("Two processes", 1), ("Ceiling", 2):
        low, middle, high = statistics.quantiles(times[0] / times[column] for times in rounds)
        print(f"{name:15}{middle:.2f}x (quartiles {low:.2f} to {high:.2f})")


if __name__ == "__main__":
    main()
