"""All the ways in which a match can go, followed together: each position with its probability."""

from __future__ import annotations

import functools
from collections.abc import Callable, Hashable
from typing import NamedTuple

from gameengines.celestial.simulation.draws import every_way
from gameengines.celestial.simulation.turns import Position, Turns
from gameengines.core.outcome import Outcome

NEGLIGIBLE = 1e-16
"""A position that is less likely is dropped. A million such are still far below the ninth decimal place."""
_VISITS_PER_WORK = 6  # going through so many known steps takes as long as a unit of a match's work


class _Ways(NamedTuple):
    """Where the steps from a position lead, with the probabilities, and the most that any of them costs."""

    within_turn: list[tuple[Position, float]]
    end_of_turn: list[tuple[Position, float]]
    winners: list[tuple[int | None, float]]
    work: int
    calls: int


class Listing:
    """Carries the probabilities through a match, turn by turn, as far as a budget goes.

    Attributes:
        winners: The probability that each player has won by then; under None, that of a draw.
        undecided: The positions at which it stopped, each with the turns elapsed and its probability.
        spent: The most work that a match can have done by then.
        calls: And the most calls that a plan can have made.
    """

    def __init__(self, turns: Turns, budget: int, on_cost: Callable[[int], object]) -> None:
        self._turns, self._budget, self._on_cost = turns, budget, on_cost
        self._known: dict[Hashable, dict[Position, _Ways]] = {}
        self._begun = 0  # the positions from which a turn has been listed
        self._visits = self.spent = self.calls = 0
        self.winners: dict[int | None, float] = {0: 0.0, 1: 0.0, None: 0.0}
        self.undecided: list[tuple[Position, int, float]] = []
        positions, elapsed = {turns.start: 1.0}, 0
        while positions:
            positions, elapsed = self._close_turn(self._play_turn(positions, elapsed), elapsed), elapsed + 1

    @property
    def cost(self) -> int:
        return self._turns.cost + self._visits // _VISITS_PER_WORK

    def _play_turn(self, positions: dict[Position, float], elapsed: int) -> dict[Position, float]:
        known, spent_before = self._known.setdefault(self._turns.time(elapsed), {}), self.spent
        if self._is_hopeless(positions, known):
            self.undecided += [(position, elapsed, here) for position, here in positions.items()]
            return {}
        ended: dict[Position, float] = {}
        while positions:
            further: dict[Position, float] = {}
            most_work = most_calls = 0
            for position, here in positions.items():
                if here < NEGLIGIBLE:
                    continue
                if not (ways := known.get(position) or self._ways(position, elapsed)):
                    self.undecided.append((position, elapsed, here))
                    continue
                known[position] = ways
                for after, share in ways.within_turn:
                    further[after] = further.get(after, 0.0) + here * share
                for after, share in ways.end_of_turn:
                    ended[after] = ended.get(after, 0.0) + here * share
                for winner, share in ways.winners:
                    self.winners[winner] += here * share
                most_work, most_calls = max(most_work, ways.work), max(most_calls, ways.calls)
            self._visits += len(positions)
            positions, self.spent, self.calls = further, self.spent + most_work, self.calls + most_calls
            self._turns.check_work(self.spent, self.spent - spent_before, self.calls)
            self._on_cost(self.cost)
        return ended

    def _is_hopeless(self, positions: dict[Position, float], known: dict[Position, _Ways]) -> bool:
        """Whether this turn looks sure to pass the budget, which is then better spent on sampling."""
        new = sum([here >= NEGLIGIBLE and position not in known for position, here in positions.items()])
        expected, self._begun = new * self._turns.cost // 2 // max(self._begun, 1), self._begun + new
        return self.cost + expected > self._budget

    def _close_turn(self, positions: dict[Position, float], elapsed: int) -> dict[Position, float]:
        going_on: dict[Position, float] = {}
        for position, here in positions.items():
            if isinstance(after := self._turns.close_turn(position, elapsed), Outcome):
                self.winners[after.winner] += here
            else:
                going_on[after] = going_on.get(after, 0.0) + here
        self._visits += len(positions)
        return going_on

    def _ways(self, position: Position, elapsed: int) -> _Ways | None:
        """None if the budget runs out first."""
        if self.cost > self._budget:
            return None
        ends: dict[Position | Outcome, float] = {}
        most_work = most_calls = 0
        for step, share in every_way(functools.partial(self._turns.play, position, elapsed)):
            if self.cost > self._budget:
                return None
            ends[step.end] = ends.get(step.end, 0.0) + share
            most_work, most_calls = max(most_work, step.work), max(most_calls, step.calls)
        ways = _Ways([], [], [], most_work, most_calls)
        for end, share in ends.items():
            if isinstance(end, Outcome):
                ways.winners.append((end.winner, share))
            else:
                (ways.end_of_turn if end.board.first is None else ways.within_turn).append((end, share))
        return ways
