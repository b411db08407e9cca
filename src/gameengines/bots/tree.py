"""The tree of single-observer information-set search (Cowling, Powley and Whitehouse, 2012)."""

from __future__ import annotations

import math
import random
from typing import Any

import attrs

from gameengines.core.game import AnyGame
from gameengines.core.state import AnyBot, AnyState

_EXPLORATION = 0.7  # the constant that their paper uses, for results from 0 to 1
_VISITS_TO_WIDEN = 8  # with a policy, a node's nth other action is tried after this many visits times n * n
_ADVICE = object()  # stands for whatever the policy does, which may differ from world to world


@attrs.define
class Node:
    """What has followed one player's action, over all the worlds sampled so far."""

    mover: int
    visits: int = 0
    offers: int = 1  # how often the action was legal: it stands in for the parent's visits
    mean: float = 0.0
    children: dict[tuple[int, Any], Node] = attrs.Factory(dict)

    def credit(self, reward: float) -> None:
        self.visits += 1
        self.mean += (reward - self.mean) / self.visits

    def promise(self) -> float:
        return self.mean + _EXPLORATION * math.sqrt(math.log(self.offers) / self.visits)


def descend(
    game: AnyGame, state: AnyState, node: Node, rng: random.Random, policy: AnyBot | None
) -> tuple[AnyState, list[Node]]:
    """Follow the most promising actions until one is tried for the first time."""
    path = [node]
    while node.visits and (mover := game.to_move(state)) is not None:
        legal = game.legal_actions(state)
        if len(legal) == 1:
            state = game.step(state, legal[0])
            continue
        action, node = _choose(node, mover, legal, rng, advised=policy is not None)
        if policy and action is _ADVICE:
            action = policy(game.view(state, mover), rng)
        state = game.step(state, action)
        path.append(node)
    return state, path


def _choose(
    node: Node, mover: int, legal: tuple[Any, ...], rng: random.Random, *, advised: bool
) -> tuple[Any, Node]:
    known, untried = [], []
    for action in (_ADVICE, *legal) if advised else legal:
        if (child := node.children.get((mover, action))) is None:
            untried.append(action)
        else:
            child.offers += 1
            known.append((action, child))
    # Most actions are worse than a policy's, so trying them all at once would drown what it knows.
    if not untried or (advised and node.visits < _VISITS_TO_WIDEN * len(known) ** 2):
        return max(known, key=lambda pair: pair[1].promise())
    action = _ADVICE if untried[0] is _ADVICE else rng.choice(untried)
    node.children[mover, action] = leaf = Node(mover)
    return action, leaf
