"""Bytes that each retained state adds to its parent: `python -m tests.benchmarks.memory`.

Each object reachable from a state is charged to the first state of its game that reaches it.
"""

import gc
import itertools
import statistics
import sys
import types

from gameengines import bots, celestial, combinator, nightmare, play

PAIRS = list(itertools.permutations(celestial.presets().values(), 2))
STARTS = {
    "Battle Combinator": lambda seed: combinator.new_game(seed=seed),
    "Programmer's Nightmare": lambda seed: nightmare.new_game(seed=seed),
    "Celestial Gaze": lambda seed: celestial.new_game(*PAIRS[seed], seed=seed),
}


def new_bytes(root, seen):
    size, pending = 0, [root]
    while pending:
        part = pending.pop()
        if id(part) not in seen and not isinstance(part, type | types.ModuleType | types.FunctionType):
            seen[id(part)] = part
            size += sys.getsizeof(part)
            pending += gc.get_referents(part)
    return size


def main():
    for name, start in STARTS.items():
        sizes = []
        for seed in range(len(PAIRS)):
            record, seen = play(start(seed), [bots.uniform] * 2, seed=seed), {}
            new_bytes(record.start, seen)
            sizes += [new_bytes(step.state, seen) for step in record.steps()]
        high = statistics.quantiles(sizes, n=20)[-1]
        print(f"{name:24}mean {statistics.mean(sizes):.0f}, 95th percentile {high:.0f}, most {max(sizes)}")


if __name__ == "__main__":
    main()
