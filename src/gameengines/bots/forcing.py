"""Wins and losses that can be forced within a few actions."""

from __future__ import annotations

import random
from typing import Any, NamedTuple

from gameengines.core.state import ActionT, Choosing

_MAX_DEPTH = 8
_LEAST_STEPS = 60
# The contract cannot list what may be hidden, so "certain" means: in so many sampled worlds.
_WORLDS_FOR_A_WIN = 200
_WORLDS_FOR_A_LOSS = 16
_MAX_STEPS_TO_CONFIRM = 1000  # a win with many defences is tried in fewer worlds


class _Position:
    """A state in the first sampled world, with a cache of the states that its actions lead to."""

    __slots__ = ("after", "legal", "mover", "state", "winner")

    def __init__(self, state: Any) -> None:
        game = state.game
        self.state, self.mover, self.legal = state, game.to_move(state), game.legal_actions(state)
        self.winner = None if self.legal else game.outcome(state).winner
        self.after: dict[int, _Position] = {}  # by the action's place among the legal ones


class _Forced(NamedTuple):
    """A way to win from a position: the winner's one action, or every action of another player."""

    winner: int
    position: _Position
    ways: list[tuple[Any, _Forced]]

    @property
    def steps(self) -> int:
        return sum([1 + forced.steps for _, forced in self.ways])

    def wins(self, state: Any) -> bool:
        """Whether the very same actions win in another world, and so rest on no luck and no secret."""
        game = state.game
        if not (legal := game.legal_actions(state)):
            return bool(game.outcome(state).winner == self.winner)
        if (mover := game.to_move(state)) != self.position.mover:
            return False
        foreseen = self.ways[0][0] in legal if mover == self.winner else legal == self.position.legal
        return foreseen and all(forced.wins(game.step(state, action)) for action, forced in self.ways)


def foresee(
    view: Choosing[ActionT], rng: random.Random, steps: int, least_worlds: int = _WORLDS_FOR_A_LOSS
) -> dict[ActionT, bool]:
    """Look a few actions ahead, for those that are certain to win (True) or to lose (False).

    Every action is tried once, and about so many further `steps` are spent on looking deeper. It stops at
    the earliest win. A result is certain if it holds in at least `least_worlds` sampled worlds.
    """
    game, seed = view.game, rng.getrandbits(64)
    root = _Position(game.sample_state(view, seed=seed))
    lookahead = _Lookahead(len(root.legal) + _LEAST_STEPS + steps)

    def is_certain(action: ActionT, forced: _Forced) -> bool:
        worlds = least_worlds
        if forced.winner == view.player:
            worlds = max(min(_WORLDS_FOR_A_WIN, _MAX_STEPS_TO_CONFIRM // (1 + forced.steps)), worlds)
        starts = (game.sample_state(view, seed=seed + 1 + world) for world in range(worlds))
        return all(start == root.state or forced.wins(game.step(start, action)) for start in starts)

    actions, doubted, certain = dict(enumerate(root.legal)), [], dict[ActionT, bool]()
    for depth in range(_MAX_DEPTH):
        for place, action in list(actions.items()):
            if (forced := lookahead.forced(root, place, depth)) is None or forced in doubted:
                continue
            if not is_certain(action, forced):
                doubted.append(forced)
            elif forced.winner == view.player:
                return certain | {action: True}
            else:
                certain[actions.pop(place)] = False
        if not lookahead.steps_left:
            break
    return certain


class _Lookahead:
    """Minimax in one world, with a limit on its steps."""

    def __init__(self, steps: int) -> None:
        self.steps_left = steps

    def forced(self, before: _Position, place: int, depth: int) -> _Forced | None:
        """Who can force a win after the action at that place, within `depth` further actions."""
        if (position := before.after.get(place)) is None:
            if not self.steps_left:
                return None
            self.steps_left -= 1
            position = _Position(before.state.game.step(before.state, before.legal[place]))
            before.after[place] = position
        if position.winner is not None:
            return _Forced(position.winner, position, [])
        if not (depth and position.legal):
            return None
        losses = []
        for place, action in enumerate(position.legal):
            if (forced := self.forced(position, place, depth - 1)) is not None:
                if forced.winner == position.mover:
                    return _Forced(forced.winner, position, [(action, forced)])
                losses.append((action, forced))
        if len(losses) < len(position.legal) or len({forced.winner for _, forced in losses}) > 1:
            return None
        return _Forced(losses[0][1].winner, position, losses)
