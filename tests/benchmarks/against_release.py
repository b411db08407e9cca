"""Steps a second beside an earlier release's: `python -m tests.benchmarks.against_release FOLDER`.

The folder holds that release, as `git worktree add FOLDER c9295a4` makes it. Each game is stepped at random
from the same deals. Each release runs in a process of its own, and the two take turns for many short rounds,
since a shared machine changes speed by the second.
"""

import contextlib
import itertools
import os
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

ROUNDS = 41
DEALS = {"combinator": 300, "nightmare": 12, "celestial": 90}  # in a round


def serve():
    """Answer each line of input, which names a job and its number, with its rate."""
    from gameengines import celestial, combinator, nightmare

    pairs = list(itertools.permutations(celestial.presets().values(), 2))
    games = {"combinator": combinator, "nightmare": nightmare, "celestial": celestial}

    def steps(name, number):
        game, choose, count = games[name], random.Random(number).choice, 0
        for seed in range(number * DEALS[name], (number + 1) * DEALS[name]):
            state = game.new_game(*(pairs[seed % len(pairs)] if game is celestial else ()), seed=seed)
            while legal := game.legal_actions(state):
                state, count = game.step(state, choose(legal)), count + 1
        return count

    def odds(_, number):
        pair = list(itertools.combinations(celestial.presets().values(), 2))[number]
        return celestial.odds(*pair, seed=1).games

    for line in sys.stdin:
        name, number = line.split()
        began = time.process_time()
        done = (odds if name == "odds" else steps)(name, int(number))
        print(done / (time.process_time() - began), flush=True)


@contextlib.contextmanager
def worker(folder):
    """Gives a function from a job and its number to the rate of the release in that folder."""
    source = Path(folder, "src")
    if not (source / "gameengines").is_dir():
        sys.exit(f"{folder} holds no release.")
    command, environment = [sys.executable, __file__, "--serve"], os.environ | {"PYTHONPATH": str(source)}
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment) as process:

        def rate(job, number):
            print(job, number, file=process.stdin, flush=True)
            return float(process.stdout.readline())

        yield rate


def compare(folder, jobs):
    """For each job and count of rounds, print the median rates and the median of their ratios."""
    with worker(folder) as then, worker(Path(__file__).parents[2]) as now:
        for job, count in jobs.items():
            rounds = [(then(job, number), now(job, number)) for number in range(count)]
            low, middle, high = statistics.quantiles([new / old for old, new in rounds])
            old, new = map(statistics.median, zip(*rounds, strict=True))
            ratio = f"{middle:.2f}x (quartiles {low:.2f} to {high:.2f})"
            print(f"{job:12}{old:9,.0f}/s then,{new:9,.0f}/s now: {ratio}", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    serve() if sys.argv[1] == "--serve" else compare(sys.argv[1], dict.fromkeys(DEALS, ROUNDS))
