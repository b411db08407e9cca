"""Single-observer information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012)."""

from __future__ import annotations

import math
import random
from typing import Any

import attrs

from gameengines.core.contract import A, Game, GameView, S
from gameengines.core.referee import choices
from gameengines.core.validation import whole

_EXPLORATION = 0.7


@attrs.define
class _Node:
    """What has followed one player's action, over all the worlds sampled so far."""

    mover: int | None
    visits: int = 0
    offers: int = 0  # how often the action was legal: it stands in for the parent's visits
    reward: float = 0.0
    children: dict[tuple[int, Any], _Node] = attrs.Factory(dict)

    def promise(self) -> float:
        return self.reward / self.visits + _EXPLORATION * math.sqrt(math.log(self.offers) / self.visits)


@attrs.frozen
class Search:
    """A bot that tries `iterations` games from each decision, each in a world sampled from its view.

    It sees only the view, plays any number of players, and keeps nothing between decisions.
    """

    iterations: int = attrs.field(default=200, validator=whole(1, 10**9))

    def __call__(self, view: GameView[Any, Any, A, Any], rng: random.Random) -> A:
        legal = choices(view)
        if len(legal) == 1:
            return legal[0]
        game, root = view.game, _Node(None)
        for _ in range(self.iterations):
            state, path = _descend(game, game.sample_state(view, seed=rng.getrandbits(64)), root, rng)
            while (outcome := game.outcome(state)) is None:
                state = game.step(state, rng.choice(game.legal_actions(state)))
            for node in path:
                node.visits += 1
                node.reward += 1 / view.players if outcome.winner is None else outcome.winner == node.mover
        tried: dict[A, _Node] = {action: node for (_, action), node in root.children.items()}
        return max(tried, key=lambda action: (tried[action].visits, tried[action].reward))


def _descend(
    game: Game[S, Any, Any, Any], state: S, node: _Node, rng: random.Random
) -> tuple[S, list[_Node]]:
    """Follow the most promising actions until one is tried for the first time."""
    path: list[_Node] = []
    while (mover := game.to_move(state)) is not None:
        known, untried = [], []
        for action in game.legal_actions(state):
            if (child := node.children.get((mover, action))) is None:
                untried.append(action)
            else:
                child.offers += 1
                known.append((action, child))
        if untried:
            action = rng.choice(untried)
            node.children[mover, action] = leaf = _Node(mover, offers=1)
            return game.step(state, action), [*path, leaf]
        action, node = max(known, key=lambda pair: pair[1].promise())
        path.append(node)
        state = game.step(state, action)
    return state, path
