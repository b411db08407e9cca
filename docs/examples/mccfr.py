"""OpenSpiel's outcome-sampling MCCFR on Battle Combinator: `python docs/examples/mccfr.py [iterations]`.

MCCFR keeps a table with a row for each information state, and learns only those that it meets again. The
standard deck has too many for that, so this game has a deck of two kinds.
"""

import sys

import numpy as np
from open_spiel.python.algorithms.outcome_sampling_mccfr import OutcomeSamplingSolver

from gameengines import adapters

OPTIONS = {"cards": {"I": {"copies": 11}, "T": {"copies": 0}, "C": {"copies": 0}, "S": {"copies": 0}}}


def mean_return(game, policy, games):
    """What the policy gets against uniform play, from -1 to 1, over both seats."""
    total = 0
    for number in range(games):
        state, seat = game.new_initial_state(), number % 2
        while not state.is_terminal():
            if state.is_chance_node():
                odds = dict(state.chance_outcomes())
            elif state.current_player() == seat:
                odds = policy.action_probabilities(state)
            else:
                odds = dict.fromkeys(state.legal_actions(), 1 / len(state.legal_actions()))
            state.apply_action(np.random.choice(list(odds), p=list(odds.values())))
        total += state.returns()[seat]
    return total / games


def main(iterations=1500, test_games=400):
    np.random.seed(0)  # OpenSpiel's solver draws from NumPy's global generator
    game = adapters.openspiel.load("combinator", OPTIONS)
    solver = OutcomeSamplingSolver(game)
    for _ in range(iterations):
        solver.iteration()
    policy = solver.average_policy()
    print(f"Mean return against uniform play: {mean_return(game, policy, test_games):+.2f}")
    return policy


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
