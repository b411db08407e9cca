"""Wins and losses that can be forced within a few actions."""

from __future__ import annotations

import random
from typing import Any, NamedTuple

from gameengines.core.contract import A, GameView

_MAX_DEPTH = 8
_LEAST_STEPS = 150
# The contract cannot list what may be hidden, so "certain" means: in so many sampled worlds.
_WORLDS_FOR_A_WIN = 200
_WORLDS_FOR_A_LOSS = 20

_Line = tuple[Any, ...]


class _Forced(NamedTuple):
    """A player's way to win: a line of actions for each defence."""

    winner: int
    lines: list[_Line]


def worth_trying(view: GameView[Any, Any, A, Any], rng: random.Random, steps: int) -> list[A]:
    """The earliest certain win alone, or else the actions that do not certainly lose, or else all of them.

    Each action is tried, and then about so many further `steps`.
    """
    actions = list(view.legal_actions)
    lookahead, doubted = _Lookahead(view, rng.getrandbits(64), len(actions) + _LEAST_STEPS + steps), []
    for depth in range(1, _MAX_DEPTH + 1):
        for action in list(actions):
            forced = lookahead.forced((action,), depth)
            if forced is None or forced in doubted:
                continue
            wins = forced.winner == view.player
            if not lookahead.holds(forced, _WORLDS_FOR_A_WIN if wins else _WORLDS_FOR_A_LOSS):
                doubted.append(forced)
            elif wins:
                return [action]
            else:
                actions.remove(action)
    return actions or list(view.legal_actions)


class _Lookahead:
    """Minimax in one sampled world, whose findings can then be tested in others."""

    def __init__(self, view: GameView[Any, Any, Any, Any], seed: int, steps: int) -> None:
        self.view, self.game, self.seed, self.steps = view, view.game, seed, steps
        self.states: dict[_Line, Any] = {(): self.game.sample_state(view, seed=seed)}

    def forced(self, line: _Line, depth: int) -> _Forced | None:
        """Who can force a win after this line, with no more than `depth` actions in all."""
        if line not in self.states:
            if len(self.states) > self.steps:
                return None
            self.states[line] = self.game.step(self.states[line[:-1]], line[-1])
        state = self.states[line]
        if (outcome := self.game.outcome(state)) is not None:
            return None if outcome.winner is None else _Forced(outcome.winner, [line])
        if len(line) == depth:
            return None
        mover, legal, losses = self.game.to_move(state), self.game.legal_actions(state), []
        for action in legal:
            if (forced := self.forced((*line, action), depth)) is not None:
                if forced.winner == mover:
                    return forced
                losses.append(forced)
        if len(losses) < len(legal) or len({loss.winner for loss in losses}) > 1:
            return None
        return _Forced(losses[0].winner, [each for loss in losses for each in loss.lines])

    def holds(self, forced: _Forced, worlds: int) -> bool:
        """Whether the very same lines win in other worlds, so that they rest on no luck and no secret."""
        starts = (self.game.sample_state(self.view, seed=self.seed + 1 + world) for world in range(worlds))
        return all(
            start == self.states[()] or all(self._wins(forced.winner, start, line) for line in forced.lines)
            for start in starts
        )

    def _wins(self, winner: int, state: Any, line: _Line) -> bool:
        game = self.game
        for length, action in enumerate(line):
            if (mover := game.to_move(state)) is None:
                break
            legal, expected = game.legal_actions(state), self.states[line[:length]]
            foreseen = mover == game.to_move(expected) and legal == game.legal_actions(expected)
            if not (action in legal if mover == winner else foreseen):
                return False
            state = game.step(state, action)
        return (outcome := game.outcome(state)) is not None and outcome.winner == winner
