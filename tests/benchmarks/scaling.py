"""The arena on two processes against one: `python -m tests.benchmarks.scaling`."""

import statistics
import time
from concurrent.futures import ProcessPoolExecutor

from gameengines import arena, bots, nightmare


def seconds(executor):
    began = time.perf_counter()
    arena.run(nightmare.new_game, [bots.uniform] * 2, games=2000, seed=0, executor=executor)
    return time.perf_counter() - began


def main():
    with ProcessPoolExecutor(2) as pool:
        gains = [seconds(None) / seconds(pool) for _ in range(7)]
    print(f"Two processes: {statistics.median(gains):.2f}x ({min(gains):.2f} to {max(gains):.2f})")


if __name__ == "__main__":
    main()
