"""Fit the figures of Nightmare's evaluation to the results of its quick bot's own games, and print them.

Usage: python -m tests.benchmarks.nightmare_fit [games [first seed]]. The figures in use came from 3000.
"""

import random
import sys

import numpy as np

from gameengines import nightmare
from gameengines.nightmare.bots import profiles, survey
from gameengines.nightmare.bots.quick import quick
from gameengines.nightmare.machine.scratch import Scratch

FIGURES = [
    *[
        (vars(module), name)
        for module in (profiles, survey)
        for name, value in vars(module).items()
        if name.isupper() and name[0] != "_" and isinstance(value, float)
    ],
    *[(profiles.CRAFT, operation) for operation in profiles.CRAFT],
]
RULES = [
    nightmare.Rules(players=players, deck=nightmare.DECKS[deck])
    for players in (2, 2, 2, 2, 2, 3, 4, 6)
    for deck in ("revised", "revised", "revised2")
]


def positions(games, first_seed):
    """A few positions of each decided game, with its winner. Random picks keep cause apart from custom."""
    for seed in range(first_seed, first_seed + games):
        rng, seen = random.Random(seed), []

        def policy(view, rng, seen=seen):
            if view.question == "run":
                seen.append(view.board)
            wild = rng.random() < (0.3 if view.question == "claim" else 0.02)
            return rng.choice(view.legal_actions) if wild else quick(view, rng)

        end = nightmare.GAME.playout(nightmare.new_game(seed=seed, rules=rng.choice(RULES)), rng, policy, 400)
        if (outcome := nightmare.outcome(end)) and outcome.winner is not None and seen:
            for board in rng.choice(seen[:12]), *rng.sample(seen, min(len(seen), 3)):
                yield Scratch(board, (), None), outcome.winner


def strengths(data, values):
    for (table, key), value in zip(FIGURES, values, strict=True):
        table[key] = float(value)
    known = {id(rules): profiles.Profiles(rules) for rules in RULES}
    found = np.full((len(data), 6), -50.0)
    for row, (table, _) in enumerate(data):
        found[row, : len(table.points)] = survey.strengths(table, known[id(table.rules)])
    return found


def fit(data, rounds=2):
    """Gauss-Newton steps on the likelihood of the winners, held near the present figures."""
    start = values = np.array([table[key] for table, key in FIGURES])
    scale = np.maximum(np.abs(start), 0.3)
    prior, won = np.diag(12 / scale**2), np.eye(6)[[winner for _, winner in data]]
    for _ in range(rounds):
        base = strengths(data, values)
        chances = np.exp(base) / np.exp(base).sum(1, keepdims=True)
        print(f"log loss {-np.log((chances * won).sum(1)).mean():.4f}", flush=True)
        steps = np.diag(scale / 100)
        slopes = np.stack([(strengths(data, values + step) - base) / step.sum() for step in steps], 2)
        slopes -= (slopes * chances[..., None]).sum(1, keepdims=True)
        curvature = np.einsum("ns,nsi,nsj->ij", chances, slopes, slopes, optimize=True) / 3 + prior
        gradient = np.einsum("ns,nsi->i", won, slopes) / 3 - prior @ (values - start)
        values = values + np.linalg.solve(curvature, gradient)
    return values


if __name__ == "__main__":
    games, first_seed = (*map(int, sys.argv[1:]), 0)[:2] if sys.argv[1:] else (300, 0)
    for (_, key), value in zip(FIGURES, fit(list(positions(games, first_seed))), strict=True):
        print(f"ops.{key.__name__}: {value:.2f}," if isinstance(key, type) else f"{key} = {value:.2f}")
