"""How far exactness and speed reach between presets: `python -m tests.benchmarks.celestial_chances FOLDER`.

It gives the pairs whose `chances` are exact; the speed of `odds` for the median pair, beside the release in
that folder; and steps by plans, against random play. Each `odds` is of 1,000 battles, from an empty cache.
"""

import itertools
import statistics
import sys
import time

from gameengines import bots, celestial
from tests.benchmarks.against_release import compare
from tests.benchmarks.plans import PAIRS, celestial_by

ROUNDS = 21


def exactness():
    pairs, exact, seconds = (
        list(itertools.combinations_with_replacement(celestial.presets().values(), 2)),
        0,
        [],
    )
    for pair in pairs:
        began = time.process_time()
        exact += celestial.chances(*pair, seed=1).exact
        seconds.append(time.process_time() - began)
    times = f"median {statistics.median(seconds):.2f} s, longest {max(seconds):.1f} s"
    print(f"exact       {exact} of {len(pairs)} pairs, or {exact / len(pairs):.0%}; {times}", flush=True)


def plans_against_random_play():
    def rate(bot, number):
        game, began = celestial_by(bot), time.process_time()
        steps = sum(game(each).ply for each in range(number * len(PAIRS), (number + 1) * len(PAIRS)))
        return steps / (time.process_time() - began)

    ratios = [rate(None, number) / rate(bots.uniform, number) for number in range(ROUNDS)]
    low, middle, high = statistics.quantiles(ratios)
    print(f"plans       {middle:.2f} of random play's steps a second (quartiles {low:.2f} to {high:.2f})")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    exactness()
    compare(sys.argv[1], {"odds": len(PAIRS) // 2})
    plans_against_random_play()
