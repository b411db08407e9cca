"""Who wins Battle Combinator's short game under best play: `python -m tests.benchmarks.census`."""

import resource
import time
from collections import Counter

from gameengines.combinator import DECKS, Rules, deals, new_game, solve

SAMPLES = {
    "none": (Rules(), 300),
    "space": (Rules(reversals=["space"]), 300),
    "queue": (Rules(reversals=["queue"]), 300),
    "either": (Rules(reversals=["space", "queue"]), 300),
}


def report(name, weighted_states):
    shares, count, mean, began = Counter(), 0, 0, time.perf_counter()
    for state, chance in weighted_states:
        margin = solve(state).margin
        shares[(margin > 0) - (margin < 0)] += chance
        count, mean = count + 1, mean + margin * chance
    first, second, draw = (float(shares[sign]) for sign in (1, -1, 0))
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"{name:9}{count:8,} deals: {first:.2%} / {second:.2%} / {draw:.2%} drawn, margin {float(mean):+.2f}",
        end="",
    )
    print(f"; {time.perf_counter() - began:.0f} s, peak {megabytes:.0f} MB", flush=True)


def main():
    for name, deck in DECKS.items():
        report(name, deals(Rules(deck=deck)))
    for name, (rules, size) in SAMPLES.items():
        report(name, ((new_game(seed=seed, rules=rules), 1 / size) for seed in range(size)))


if __name__ == "__main__":
    main()
