"""The turns between two characters, as a graph that grows as it is played.

Their matches come to the same positions again and again. So a step from one position to the next is played
only once for each way in which its draws can fall, and is looked up after that. A step ends with the turn, or
at the first `act` question after a draw, where different draws often come to the same position.
"""

from __future__ import annotations

import threading
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple, TypeVar

import attrs

from gameengines.celestial.actions import BEGIN, Action
from gameengines.celestial.match import turn, work
from gameengines.celestial.match.board import SUDDEN_DEATH, Board, Frame
from gameengines.celestial.match.scratch import Scratch
from gameengines.celestial.rules.fighter import Fighter, changed
from gameengines.celestial.rules.probing import is_invented
from gameengines.celestial.simulation.draws import (
    FACES,
    Draw,
    Initiative,
    Lot,
    Luck,
    Pick,
    Roll,
    Script,
    TooCostly,
    Toss,
)
from gameengines.celestial.state import View
from gameengines.core.outcome import Outcome, leader
from gameengines.plan.language.outline import signature
from gameengines.plan.running.deciding import Program, Seat

T = TypeVar("T")
_MAX_BYTES = 24_000_000  # of one graph; after that, `walk` plays new steps without keeping them
_BYTES_PER_STEP, _BYTES_PER_POSITION, _BYTES_PER_FIGHTER = 400, 700, 800
_BYTES_PER_PLACE = 20  # more for a fighter, with each slot, plan and panel
_TURN_WORK = 12  # more than the match counts for opening and closing a turn
_MAX_TURN_WORK = 1000
_MAX_WORK = work.MAX_WORK // 5  # steps miss the work of copying a turn's history, at worst three quarters
_STEP_COST = 10  # of playing a step, besides its work
_CALLS_PER_WORK = 3


class ScriptedMatch(Scratch):
    """A match whose chance comes from a script."""

    __slots__ = ("script",)

    def __init__(self, board: Board, script: Script, sealed: Action | None = None) -> None:
        no_dice: Any = None
        super().__init__(board, no_dice, sealed, None)
        self.script = script

    def roll(self, player: int, purpose: str, outcomes: tuple[Any, ...] = FACES) -> Any:
        self.work += 1
        return self.script.draw(Roll(outcomes))

    def lot(self, player: int, things: Sequence[T]) -> T:
        self.work += 3
        place: int = self.script.draw(Lot(len(things)))
        return things[place]


class _ScriptedSeat(Seat):
    """A plan whose chance comes from a script."""

    def __init__(self, program: Program, player: int, script: Script) -> None:
        super().__init__(program)
        self.player, self.script = player, script

    def toss(self, n: int, d: int) -> bool:
        return bool(self.script.draw(Toss(self.player, n, d)))

    def pick(self, actions: Sequence[T], rng: object) -> T:
        place: int = self.script.draw(Pick(self.player, len(actions)))
        return actions[place]


class _Pause(Frame):
    """Stands at both ends of a turn that is played by itself."""

    def run(self, match: Scratch) -> None:
        match.question, match.to_move, match.legal = "begin", None, ()  # any question stops the match

    def choose(self, match: Scratch, action: Action) -> None:
        pass


_PAUSE = _Pause()


@attrs.define(eq=False)
class Position:
    """A board without its clocks and its past. Between two turns, nobody is its first mover.

    In sudden death, `opener` moved first in the first turn. `steps` are kept by what the plans see of the
    time.
    """

    board: Board
    opener: int | None
    steps: dict[Hashable, _Fork | Step] = attrs.Factory(dict)


class Step(NamedTuple):
    """Where a step led, and what it cost the match and the busier plan."""

    end: Position | Outcome
    plies: int
    work: int
    calls: int


class _Fork(NamedTuple):
    """A draw within a step, and what follows from each of its results."""

    draw: Draw
    branches: dict[Hashable, _Fork | Step]


class Turns:
    """The graph of two characters' turns.

    Time is counted in the turns that have `elapsed`, over all bouts.
    """

    def __init__(self, opening: Board, programs: tuple[Program, Program]) -> None:
        self._opening, self.rules, self.programs = opening, opening.rules, programs
        words = [word for program in programs for word in program.words]
        self._clocks = [word for word in words if word.depends_on in ("turn", "bout")]
        self._splits_turns = not any(word.depends_on == "actions" for word in words)
        self._max_calls = min(program.allowance for program in programs) // 2
        self._fighter_bytes = _BYTES_PER_FIGHTER + _BYTES_PER_PLACE * max(map(_places, opening.fighters))
        self._times: dict[int, Hashable] = {}
        self._fighters = {fighter: fighter for fighter in opening.fighters}
        self._positions: dict[Hashable, Position] = {}
        self._lock = threading.Lock()
        self._steps = 0
        self.size = 0  # in bytes
        self.cost = 0  # of all that was played, in the units of a match's work
        between_turns = attrs.evolve(opening, stack=(), to_move=None, legal=())
        self.start = Position(between_turns, None)
        self._sudden_death = Position(attrs.evolve(between_turns, bout=SUDDEN_DEATH), None)

    def begin(self, luck: Luck) -> int:
        """Ask player 0's plans the first question, for which they may roll.

        Gives the calls that they make.
        """
        if self.programs[0].ignored(self._opening.question):
            return 0
        seat = Seat(self.programs[0])
        seat(View(self._opening, 0, self._opening.legal), luck.stream(0))
        return seat.calls + seat.overhead

    def walk(
        self, position: Position, luck: Luck, elapsed: int = 0, spent: int = 0, calls: int = 0
    ) -> tuple[Outcome, int]:
        """Play on to the end. Gives the outcome, and the number of actions.

        `spent` and `calls` are the work of the match and of the busier plan so far.
        """
        plies, spent_before_turn, time = 0, spent, self.time(elapsed)
        while True:
            results = []
            found = position.steps.get(time)
            while type(found) is _Fork:
                results.append(result := found.draw.make(luck))
                found = found.branches.get(result)
            if not isinstance(found, Step):
                found = self.play(position, elapsed, Script(results, luck), keep=self.size < _MAX_BYTES)
            end, plies, spent, calls = found.end, plies + found.plies, spent + found.work, calls + found.calls
            self.check_work(spent, spent - spent_before_turn, calls)
            if isinstance(end, Position) and end.board.first is None:
                end = self.close_turn(end, elapsed)
                elapsed, spent_before_turn, time = elapsed + 1, spent, self.time(elapsed + 1)
            if isinstance(end, Outcome):
                return end, plies
            position = end

    def check_work(self, spent: int, in_this_turn: int, calls: int) -> None:
        if spent > _MAX_WORK or in_this_turn > _MAX_TURN_WORK or calls > self._max_calls:
            raise TooCostly

    def close_turn(self, position: Position, elapsed: int) -> Position | Outcome:
        """What follows a turn that came to this position: the next turn, the next bout, or the end."""
        rules, (bout, number) = self.rules, self._bout_and_turn(elapsed)
        if number < (rules.final_turn or rules.turn_limit):
            return position
        scores = position.board.scores
        if rules.final_turn is not None:
            if (winner := leader(scores)) is not None:
                return Outcome(winner, "judged", scores)
            return position if number < rules.turn_limit else Outcome(None, "turn_limit", scores)
        if bout == SUDDEN_DEATH:
            return Outcome(position.opener, "first_move", scores)
        return self._sudden_death if bout + 1 == SUDDEN_DEATH else self.start

    def time(self, elapsed: int) -> Hashable:
        """What the plans can see of the time. ``final_turn``, for one, tells only two kinds of turn apart."""
        if not self._clocks:
            return None
        if elapsed not in self._times:
            bout, number = self._bout_and_turn(elapsed)
            view = View(attrs.evolve(self.start.board, bout=bout, turn=number), 0)
            self._times[elapsed] = tuple(
                (bout, number) if signature(word)[0] else word.compute(view) for word in self._clocks
            )
        return self._times[elapsed]

    def _bout_and_turn(self, elapsed: int) -> tuple[int, int]:
        bouts, turns = divmod(elapsed, self.rules.turn_limit)
        return bouts + 1, turns + 1

    def play(self, position: Position, elapsed: int, script: Script, *, keep: bool = True) -> Step:
        """Play one step by the rules, with the script's draws."""
        match, opener = ScriptedMatch(position.board, script), position.opener
        match.bout, match.turn = self._bout_and_turn(elapsed)
        if match.first is None:
            _open_turn(match)
            if opener is None and match.bout == SUDDEN_DEATH:
                opener = match.first
        calls = self._follow_plans(match, drawn=int(position.board.first is None))
        self.cost += _STEP_COST + cost_of(match.work, calls)
        plies, spent = match.ply, match.work
        step = Step(
            match.outcome or self._position(match, position.board, opener, keep=keep), plies, spent, calls
        )
        if keep:
            self._keep(step, position.steps, self.time(elapsed), script)
        return step

    def _follow_plans(self, match: ScriptedMatch, *, drawn: int) -> int:
        """Answer one step's questions, and give the calls that the busier plan made.

        The first draws, so many as are `drawn`, are no reason to end the step.
        """
        draws = match.script.draws
        seats = [_ScriptedSeat(program, player, match.script) for player, program in enumerate(self.programs)]
        while (asked := match.to_move) is not None:
            if match.question == "act" and len(draws) > drawn and self._splits_turns:
                break
            if self.programs[asked].ignored(match.question):
                match.play(match.legal[0])
            else:
                match.play(seats[asked](View(match.board(), asked, match.legal), _NO_STREAM))
        return max([seat.calls + seat.overhead for seat in seats])

    def _position(self, match: Scratch, before: Board, opener: int | None, *, keep: bool) -> Position:
        forget_the_past(match)
        if match.to_move is None:
            match.first = None
        # Equal fighters become one object. That saves most of the memory, and lets the key hold their ids.
        shared = self._fighters.setdefault if keep else self._fighters.get
        one, other = match.fighters = [
            new if new is old else shared(new, new)
            for new, old in zip(match.fighters, before.fighters, strict=True)
        ]
        key = id(one), id(other), tuple(match.stack), match.first, match.bout, match.any_ailment, opener
        if position := self._positions.get(key):
            return position
        position = Position(match.board(), opener)
        return self._positions.setdefault(key, position) if keep else position

    def _keep(self, step: Step, branches: dict[Hashable, Any], key: Hashable, script: Script) -> None:
        with self._lock:
            for draw, result in zip(script.draws, script.results, strict=True):
                if key not in branches:
                    branches[key] = _Fork(draw, {})
                branches, key = branches[key].branches, result
            branches[key] = step
            self._steps += 1
            self.size = (
                self._steps * _BYTES_PER_STEP
                + len(self._positions) * _BYTES_PER_POSITION
                + len(self._fighters) * self._fighter_bytes
            )


_NO_STREAM: Any = None


def _open_turn(match: ScriptedMatch) -> None:
    one, other = match.fighters
    match.first = match.script.draw(Initiative(one.vitality - other.vitality))
    match.then([_PAUSE, *turn.phases(match)[:-1], _PAUSE])
    match.ply, match.work = -1, _TURN_WORK  # leaving the pause is no action
    match.play(BEGIN)


def forget_the_past(match: Scratch) -> None:
    """Reset all that tells how a match came to its position. No use of a skill may be under way."""
    match.bout = SUDDEN_DEATH if match.bout == SUDDEN_DEATH else 1
    match.turn, match.ply, match.work, match.history, match.snapshots = 1, 0, 0, [], ()
    uses = sorted([hold.use for fighter in match.fighters for hold in fighter.holds])
    match.uses = len(uses)
    if uses and uses[-1] != len(uses):
        match.fighters = [
            changed(
                each, holds=tuple([attrs.evolve(hold, use=uses.index(hold.use) + 1) for hold in each.holds])
            )
            for each in match.fighters
        ]


def cost_of(spent: int, calls: int) -> int:
    """The work of a match and the calls of its plans, as one measure of the time that they take."""
    return spent + calls // _CALLS_PER_WORK


def _places(fighter: Fighter) -> int:
    return len(fighter.slots) + len(fighter.plans) + sum(map(len, fighter.panels))


def turns_between(opening: Board, programs: tuple[Program, Program]) -> Turns | None:
    """A new graph; None if a turn may depend on more than the position, the time and chance."""
    if is_invented(opening.fighters) or any(program.looks_back for program in programs):
        return None
    return Turns(opening, programs)
