"""Studies of Nightmare with every card, on two cores: `python -m tests.benchmarks.study [games]`.

It gives the time, the memory at a tenth of the size and at the whole, and whether a planted card is first.
"""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor

from gameengines import study

VARIANTS = {"standard": {}, "ZAP at 6": {"cards": {"ZAP": {"numbers": [6]}}}}


def measure(name, games):
    began = time.perf_counter()
    with ProcessPoolExecutor(2) as pool:
        (found,) = study.run("nightmare", {name: VARIANTS[name]}, games=games, seed=0, executor=pool).variants
    own, worker = (
        resource.getrusage(who).ru_maxrss / 1024 for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    best = ", ".join(f"{card.name} {card.effect:+.2f}" for card in found.cards[:3])
    print(f"{name}, {games:,} games: {time.perf_counter() - began:.0f} s", end="")
    print(f", peak {own:.0f} MB and {worker:.0f} MB in a worker; best {best}", flush=True)


def main():
    games = int(sys.argv[1]) if sys.argv[1:] else 1000
    measure("standard", games // 10)
    measure("standard", games)
    measure("ZAP at 6", games)


if __name__ == "__main__":
    main()
