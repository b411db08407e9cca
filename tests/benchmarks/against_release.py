"""Celestial Gaze's speed beside release 0.2's, in one run: `python -m tests.benchmarks.against_release`.

The sheets have only skills that play alike in both. Each release runs in a process of its own, and the two
take turns for many short rounds, since a shared machine changes speed by the second. It needs the git
history.
"""

import itertools
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time

RELEASE = "2b6b87d"
ROUNDS, SECONDS = 41, 0.1
SHEETS = [
    (6, "剣剣地、水地剣", "斬撃、報復、安らぎ"),
    (6, "火火水風、火火風", "爆撃、霧の防壁、安らぎ"),
    (5, "剣剣剣地", "斬撃、報復"),
    (5, "水水剣火火", "水変化、斬撃、爆撃"),
]


def serve():
    """Answer each line of input, which names a job, with its rate."""
    from gameengines import celestial

    cast = [celestial.Character.from_fields(vitality=v, patterns=p, skills=s) for v, p, s in SHEETS]
    pairs, choose = list(itertools.permutations(cast, 2)), random.Random(0).choice

    def steps(number):
        state, count = celestial.new_game(*pairs[number % len(pairs)], seed=number), 0
        while legal := celestial.legal_actions(state):
            state, count = celestial.step(state, choose(legal)), count + 1
        return count

    def battles(number):
        return sum(celestial.odds(*pair, games=10, seed=number).games for pair in pairs)

    numbers = itertools.count()
    for line in sys.stdin:
        job, done, began = {"steps": steps, "battles": battles}[line.strip()], 0, time.process_time()
        while (elapsed := time.process_time() - began) < SECONDS:
            done += job(next(numbers))
        print(done / elapsed, flush=True)


def worker(source):
    command, environment = [sys.executable, __file__, "serve"], os.environ | {"PYTHONPATH": source}
    process = subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment
    )

    def rate(job):
        print(job, file=process.stdin, flush=True)
        return float(process.stdout.readline())

    return rate


def main():
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            ["tar", "-x", "-C", folder], input=subprocess.check_output(["git", "archive", RELEASE, "src"])
        )
        then, now = worker(f"{folder}/src"), worker("src")
        for job in "steps", "battles":
            rounds = [(then(job), now(job)) for _ in range(ROUNDS)]
            low, middle, high = statistics.quantiles([new / old for old, new in rounds])
            old, new = map(statistics.median, zip(*rounds, strict=True))
            ratio = f"{middle:.2f}x (quartiles {low:.2f} to {high:.2f})"
            print(f"{job:8}{old:8,.0f}/s then,{new:8,.0f}/s now: {ratio}")


if __name__ == "__main__":
    serve() if sys.argv[1:] else main()
