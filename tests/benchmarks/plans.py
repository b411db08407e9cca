"""Steps a second by plans, beside random play and beside Python: `python -m tests.benchmarks.plans`.

All play through `play`, from the same deals. Rounds alternate between the players, and medians are shown.
With `--hostile`, it times games in which both sides do all the work that they are allowed.
"""

import itertools
import statistics
import sys
import time
from pathlib import Path

from gameengines import PlanLimitError, bots, celestial, nightmare, play

ROUNDS, SECONDS = 41, 0.15  # many short rounds, since a shared machine changes speed by the second
SAMPLE = Path(__file__).parents[2] / "docs/examples/nightmare.plan"
PAIRS = list(itertools.permutations(celestial.presets().values(), 2))

CLAIMS = "ACQUIRE SELF_DESTRUCT POWER_SURGE ZAP WORM INCREMENT OVERWRITE FUTURE COPY".split()  # noqa: SIM905
SCORES = {"ACQUIRE", "ZAP", "POWER_SURGE", "SELF_DESTRUCT"}


def in_python(view, rng):
    """The sample Nightmare plan, as a programmer would write it from the public view."""
    actions, question, me, running = view.legal_actions, view.question, view.player, view.running
    if question == "run":
        return actions[declines(view, running, me)]
    if question == "skip":
        return actions[running in ("ACQUIRE", "SELF_DESTRUCT", "POWER_SURGE")]
    if question in ("direction", "swap"):
        return actions[0]
    cards, opp = {card.id: card for card in view.program}, leader(view)
    tests = []
    if question == "claim":
        tests = [lambda a, name=name: cards[a.target].name == name for name in CLAIMS]
    elif question == "player":
        tests = [lambda a: a.target == opp]
    elif running == "INCREMENT" and question == "number":
        tests = [lambda a: me in cards[a.target].bits and cards[a.target].name in ("ACQUIRE", "ZAP")]
    elif running == "DECREMENT" and question == "number":
        tests = [lambda a: me not in cards[a.target].bits]
    elif running == "WORM":
        tests = [lambda a: cards[a.target].name == "ACQUIRE", lambda a: cards[a.target].name in SCORES]
    elif running in ("REMOVE_BIT", "REPLACE"):
        tests = [lambda a: opp in cards[a.target].bits and me not in cards[a.target].bits]
    if question == "bit":
        tests += [lambda a: cards[a.target].bits[a.index - 1] != me, lambda a: cards[a.target].name in SCORES]
    for test in tests:
        actions = list(filter(test, actions)) or actions
        if len(actions) == 1:
            break
    return actions[0]


def leader(view):
    others = [player for player, out in enumerate(view.out) if not out and player != view.player]
    return max(others, key=view.points.__getitem__)


def declines(view, running, me):
    if running == "BUG":
        return view.points[me] <= view.points[leader(view)]
    if running == "POWER_SURGE":
        return view.points[me] <= 1
    if running not in ("REMOVE_CARD", "FUTURE", "COPY"):
        return running == "DEFEND"
    ring = view.program if view.direction == "forward" else view.program[::-1]
    host = [card.id for card in ring].index(view.counter)
    if running == "REMOVE_CARD":
        return me in ring[host - 1].bits
    way = 1 if running == "FUTURE" else -1
    return not any(ring[(host + way * far) % len(ring)].name in SCORES for far in (1, 2))


def nightmare_by(bot):
    return lambda number: play(nightmare.new_game(seed=number), [bot, bot], seed=number)


def celestial_by(bot):
    def game(number):
        pair = PAIRS[number % len(PAIRS)]
        return play(celestial.new_game(*pair, seed=number), [bot or each.plans for each in pair], seed=number)

    return game


def players():
    """By name, a way to play game number n, and the name of what it is compared with."""
    sample = nightmare.compile_plan(SAMPLE.read_text(encoding="utf-8"))
    return {
        "Nightmare, random": (nightmare_by(bots.uniform), ()),
        "Nightmare, Python": (nightmare_by(in_python), ("Nightmare, random",)),
        "Nightmare, sample plan": (nightmare_by(sample), ("Nightmare, random", "Nightmare, Python")),
        "Celestial, random": (celestial_by(bots.uniform), ()),
        "Celestial, presets": (celestial_by(None), ("Celestial, random",)),
    }


def rate(game, numbers):
    steps, began = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - began) < SECONDS:
        steps += game(next(numbers)).ply
    return steps / elapsed


# Each of these runs some thousands of times at every decision, until the game's allowance is spent.
HOSTILE = [
    "i * j * i * j * i * j < 0",
    "length (skills_ready self) < 0",
    "at opening false",
    "rolls != rolls",
]


def hostile():
    for condition in HOSTILE:
        ones = f"let l = [{', '.join('1' * 24)}];"
        plans = ones + f" if any (\\i -> any (\\j -> {condition}) l) l then wait;" * 2
        sheet = {"vitality": 999, "patterns": "水" * 64, "skills": "安らぎ×32", "plans": plans}
        character, began = celestial.Character.from_fields(**sheet), time.process_time()
        try:
            ending = celestial.battle(character, character, seed=0).outcome.reason
        except PlanLimitError as error:
            ending = error.code
        print(f"{condition:34}{time.process_time() - began:5.1f} s  {ending}")


def main():
    everyone = players()
    twins = [everyone[name][0] for name in ("Nightmare, Python", "Nightmare, sample plan")]
    assert all(twins[0](number).actions == twins[1](number).actions for number in range(30))
    numbers = {name: itertools.count() for name in everyone}
    rounds = [
        {name: rate(game, numbers[name]) for name, (game, _) in everyone.items()} for _ in range(ROUNDS)
    ]
    for name, (_, peers) in everyone.items():
        ratios = [
            f"{statistics.median(each[name] / each[peer] for each in rounds):.2f}x {peer}" for peer in peers
        ]
        print(f"{name:24}{statistics.median(each[name] for each in rounds):9,.0f}/s  {'; '.join(ratios)}")


if __name__ == "__main__":
    hostile() if "--hostile" in sys.argv else main()
