"""How even Celestial Gaze's presets are: `python -m tests.benchmarks.celestial_league [games a pairing]`."""

import itertools
import sys
from collections import Counter

from gameengines import celestial
from gameengines.celestial.match.work import MAX_WORK
from gameengines.celestial.state import board_of


def main(games=100):
    presets, wins, most_work = celestial.presets(), Counter(), 0
    for seed, names in enumerate([*itertools.permutations(presets, 2)] * games):
        record = celestial.battle(*map(presets.get, names), seed=seed)
        most_work = max(most_work, board_of(record.state).work)
        if record.outcome.winner is not None:
            wins[names[record.outcome.winner]] += 1
    played = 2 * games * (len(presets) - 1)
    for name in sorted(presets, key=wins.__getitem__, reverse=True):
        print(f"{name:12}{wins[name] / played:4.0%} of {played}")
    print(f"The longest match did {most_work} units of work, of {MAX_WORK} allowed.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
