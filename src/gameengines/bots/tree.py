"""The tree of single-observer information-set search (Cowling, Powley and Whitehouse, 2012)."""

from __future__ import annotations

import math
import random
from typing import Any, Literal, TypeAlias

import attrs

from gameengines.core.game import AnyGame
from gameengines.core.state import AnyBot, AnyState

_EXPLORATION = 0.7  # the constant that their paper uses, for results from 0 to 1
_VISITS_TO_WIDEN = 8  # with a policy, a node's nth other action is tried after this many visits times n * n
_ADVICE = object()  # stands for whatever the policy does, which may differ from world to world
# The policy's own choice starts this far ahead, shrinking with the square root of its tries. It is about half
# the standard deviation of one result, so noise alone seldom overrules the policy.
_POLICY_HEAD_START = 0.2

Mode: TypeAlias = Literal["play", "survey", "exploit"]
"""How to go down a tree. A bot, to ``play``, tries actions other than its policy's only slowly. An analysis
first makes a ``survey``, which tries each in turn, and then plays the best that it found, to ``exploit``
them.
"""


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

    def merit(self, *, advised: bool) -> float:
        return self.mean + advised * _POLICY_HEAD_START / math.sqrt(self.visits)


def descend(
    game: AnyGame, state: AnyState, node: Node, rng: random.Random, policy: AnyBot | None, mode: Mode
) -> tuple[AnyState, list[Node]]:
    """Follow the most promising actions until one is tried for the first time."""
    path = [node]
    while node.visits and (mover := game.to_move(state)) is not None:
        legal = game.legal_actions(state)
        if len(legal) == 1:
            state = game.step(state, legal[0])
            continue
        action, node = _choose(node, mover, legal, rng, mode, advised=policy is not None)
        if policy and action is _ADVICE:
            action = policy(game.view(state, mover), rng)
        state = game.step(state, action)
        path.append(node)
    return state, path


def _choose(
    node: Node, mover: int, legal: tuple[Any, ...], rng: random.Random, mode: Mode, *, advised: bool
) -> tuple[Any, Node]:
    known, untried = [], []
    for action in (_ADVICE, *legal) if advised else legal:
        if (child := node.children.get((mover, action))) is None:
            untried.append(action)
        else:
            child.offers += 1
            known.append((action, child))
    if mode == "exploit" and known:
        return max(known, key=lambda pair: pair[1].merit(advised=pair[0] is _ADVICE))
    # Most actions are worse than a policy's, so trying them all at once would drown what it knows.
    if not untried or (advised and mode == "play" and node.visits < _VISITS_TO_WIDEN * len(known) ** 2):
        return max(known, key=lambda pair: pair[1].promise())
    action = _ADVICE if untried[0] is _ADVICE else rng.choice(untried)
    node.children[mover, action] = leaf = Node(mover)
    return action, leaf
