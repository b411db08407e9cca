"""Train an agent through PettingZoo, with NumPy alone: `python docs/examples/train_agent.py [games]`.

The agent is a linear softmax policy. It learns by REINFORCE, against `uniform`, in either seat.
"""

import sys

import numpy as np

from gameengines import adapters, arena, bots, catalog

GAME, OPTIONS = "celestial", {"characters": ["Duelist", "Duelist"]}
RATE = 0.03


def chances(weights, observation, legal):
    """The chance of picking each of the legal action ids."""
    scores = weights[legal] @ observation
    odds = np.exp(scores - scores.max())
    return odds / odds.sum()


def train(games, seed=0):
    env, rng = adapters.pettingzoo.env(GAME, OPTIONS), np.random.default_rng(seed)
    weights, usual_reward = np.zeros((env.encoding.actions, env.encoding.size)), 0.0
    env.reset(seed=seed)
    for game in range(games):
        learner, gradient = env.possible_agents[game % 2], np.zeros_like(weights)
        for agent in env.agent_iter():
            seen, reward, terminated, truncated, _ = env.last()
            legal = np.flatnonzero(seen["action_mask"])
            if terminated or truncated:
                action = None
                if agent == learner:
                    # Do more of what went better than usual, and less of what went worse.
                    weights += RATE * (reward - usual_reward) * gradient
                    usual_reward += (reward - usual_reward) / 50
            elif agent == learner:
                policy = chances(weights, seen["observation"], legal)
                action = rng.choice(legal, p=policy)
                gradient[legal] += np.outer((legal == action) - policy, seen["observation"])
            else:
                action = rng.choice(legal)
            env.step(action)
        env.reset()
    return weights


def as_bot(weights, encoding):
    """The agent as a bot, which plays anywhere in the library."""

    def bot(view, rng):
        legal = [encoding.action_id(view, action) for action in view.legal_actions]
        return view.legal_actions[chances(weights, np.array(encoding.observe(view)), legal).argmax()]

    return bot


def main(games=3000, test_games=400):
    variant = catalog()[GAME].variant(OPTIONS)
    agent = as_bot(train(games), variant.encoding())
    results = arena.run(variant.new_game, [agent, bots.uniform], games=test_games, seed=1)
    print(results.table(names=["agent", "uniform"]))
    return results


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
