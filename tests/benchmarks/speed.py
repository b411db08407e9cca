"""Steps a second, beside OpenSpiel in the same run: `python -m tests.benchmarks.speed`.

Every engine does the same work: list the legal actions, pick one at random, get the next state, and keep
the old one. Starting each game is timed too. Rounds alternate between the engines, and medians are shown.
"""

import functools
import itertools
import random
import statistics
import time

import open_spiel.python.games  # noqa: F401 - registers python_kuhn_poker
import pyspiel

from gameengines import celestial, combinator, nightmare

ROUNDS, SECONDS = 61, 0.1  # many short rounds, since a shared machine changes speed by the second
PAIRS = list(itertools.permutations(celestial.presets().values(), 2))


def random_games(game, start):
    legal_actions, step = game.legal_actions, game.step

    def play(number, choose):
        states = [state := start(number)]
        while legal := legal_actions(state):
            states.append(state := step(state, choose(legal)))
        return len(states) - 1

    return play


def peer_games(name):
    game = pyspiel.load_game(name)

    def play(number, choose):
        states = [state := game.new_initial_state()]
        while legal := state.legal_actions():
            states.append(state := state.child(choose(legal)))
        return len(states) - 1

    return play


def celestial_start(number):
    return celestial.new_game(*PAIRS[number % len(PAIRS)], seed=number)


def preset_battles(number, choose):
    return celestial.view(celestial.battle(*PAIRS[number % len(PAIRS)], seed=number).state, None).ply


def rate(play, numbers):
    choose, steps, began = random.Random(0).choice, 0, time.perf_counter()
    while (elapsed := time.perf_counter() - began) < SECONDS:
        steps += play(next(numbers), choose)
    return steps / elapsed


def main():
    engines = {
        "crazy_eights": (peer_games("crazy_eights"), "crazy_eights"),
        "Battle Combinator": (
            random_games(combinator, lambda seed: combinator.new_game(seed=seed)),
            "crazy_eights",
        ),
        "python_kuhn_poker": (peer_games("python_kuhn_poker"), "python_kuhn_poker"),
        "Programmer's Nightmare": (
            random_games(nightmare, lambda seed: nightmare.new_game(seed=seed)),
            "python_kuhn_poker",
        ),
        "Celestial Gaze": (random_games(celestial, celestial_start), "python_kuhn_poker"),
        "Celestial Gaze, by plans": (preset_battles, "python_kuhn_poker"),
    }
    timers = {name: functools.partial(rate, play, itertools.count()) for name, (play, _) in engines.items()}
    rounds = [{name: timer() for name, timer in timers.items()} for _ in range(ROUNDS)]
    for name, (_, peer) in engines.items():
        ratios = [each[name] / each[peer] for each in rounds]
        speed = statistics.median(each[name] for each in rounds)
        low, _, high = statistics.quantiles(ratios)
        spread = f"quartiles {low:.2f} to {high:.2f}"
        print(f"{name:26}{speed:9,.0f}/s  {statistics.median(ratios):.2f}x {peer} ({spread})")


if __name__ == "__main__":
    main()
