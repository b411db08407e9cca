"""Whole matches whose logs nobody will read: no record, no frozen states, and no view where no plan looks.

Matches between the same two characters come to the same positions again and again. So the first time that
a turn is played from a position, what it led to is filed under the dice that it rolled. After that the same
dice lead straight to the same next position.
"""

from __future__ import annotations

import functools
import random
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import attrs

from gameengines.celestial.actions import BEGIN, Action
from gameengines.celestial.match import turn, work
from gameengines.celestial.match.board import SUDDEN_DEATH, Board, Frame
from gameengines.celestial.match.dice import Dice
from gameengines.celestial.match.fighter import Fighter
from gameengines.celestial.match.menu import offers_of
from gameengines.celestial.match.scratch import Scratch
from gameengines.celestial.opening import SCRATCHES
from gameengines.celestial.rules.options import follows_rulebook
from gameengines.celestial.state import State, View, dice_of, sealed_of
from gameengines.core.outcome import Outcome
from gameengines.core.playing import bot_stream
from gameengines.plan.language import syntax
from gameengines.plan.plan import Plan, program_of
from gameengines.plan.running.deciding import Program, Seat

_MOST_TURNS_FILED = 20_000  # for one pair; then the file starts afresh
_LARGEST_FILED = 64  # slots, plans and panels in all, which bounds the size of a position
_LOOKS_BACK = {"HP_lost_in", "invocations", "attacks", "rolls"}
_DIE = 2  # as the source of a draw; 0 and 1 are the players, whose plans draw lots for targets
_TURN_WORK = 8  # more than opening and closing a turn count, without a tie in the initiative


def sprint(state: State, bots: Sequence[object], seed: int) -> tuple[Outcome, int] | None:
    """`between`, if both bots are plans. Any other may remember what it is asked, so it needs a real game."""
    match bots:
        case [Plan() as one, Plan() as other]:
            return between(state, one, other, seed)
    return None


def between(state: State, one: Plan, other: Plan, seed: int) -> tuple[Outcome, int]:
    """The outcome of ``play(state, [one, other], seed=seed)``, and how many actions it takes."""
    board, programs = state.board, (program_of(one), program_of(other))
    file = _file_for(board, programs) if board.ply == 0 else None
    if file and (result := file.play(_Chance(dice_of(state), seed))):
        return result
    match = SCRATCHES[board.rules.revision](board, dice_of(state), sealed_of(state), None)
    streams = functools.cache(lambda player: bot_stream(seed, player, board.ply))
    _play_on(match, [Seat(program) for program in programs], streams)
    assert match.outcome is not None
    return match.outcome, match.ply - board.ply


def _play_on(match: Scratch, seats: Sequence[Seat], stream_of: Callable[[int], Any]) -> None:
    while (asked := match.to_move) is not None:
        seat, question = seats[asked], match.question
        if seat.program.ignored(question):
            match.play(match.legal[0])
        else:
            # Seeding a stream takes as long as a turn, and few questions need one.
            stream = stream_of(asked) if seat.program.may_roll(question) else _NO_STREAM
            match.play(seat(View(match.board(), asked, match.legal), stream))


_NO_STREAM: Any = None


class _Draw(NamedTuple):
    """A point at which a turn needs chance: from which `source`, one of how many, and what each leads to."""

    source: int
    sides: int
    branches: dict[int, _Draw | _Turn]


class _Turn(NamedTuple):
    """What a turn led to, and what it cost the match and each plan."""

    position: _Position
    outcome: Outcome | None
    plies: int
    work: int
    calls: int


@attrs.define(eq=False)
class _Position:
    """The fighters between two turns.

    `turns` are filed by the first mover and by the time, if that matters.
    """

    fighters: tuple[Fighter, ...]
    any_ailment: bool
    turns: dict[Any, _Draw | _Turn] = attrs.Factory(dict)


class _Chance:
    """One match's dice and lots. While a turn is played, it stands in for the dice and the plans' streams."""

    def __init__(self, dice: Dice, seed: int) -> None:
        self.dice, self.seed, self.streams = dice, seed, dict[int, random.Random]()
        self.drawn: list[tuple[int, int, int]] = []  # this turn's sources, sides and results
        self.replayed = 0

    def draw(self, source: int, sides: int) -> int:
        if source == _DIE:
            roll, self.dice = self.dice.roll()
            return roll
        if source not in self.streams:
            self.streams[source] = bot_stream(self.seed, source, 0)
        return self.streams[source].choice(range(sides))

    def draw_again(self, source: int, sides: int) -> int:
        """What was drawn while looking the turn up, and after that new draws."""
        if self.replayed == len(self.drawn):
            self.drawn.append((source, sides, self.draw(source, sides)))
        self.replayed += 1
        return self.drawn[self.replayed - 1][2]

    def roll(self) -> tuple[int, _Chance]:
        return self.draw_again(_DIE, 6), self


@attrs.define
class _Lots:
    chance: _Chance
    player: int

    def choice(self, actions: Sequence[Action]) -> Action:
        return actions[self.chance.draw_again(self.player, len(actions))]


class _Pause(Frame):
    """Stands at both ends of a turn that is played by itself."""

    def run(self, match: Scratch) -> None:
        match.question, match.to_move = "pause", None

    def choose(self, match: Scratch, action: Action) -> None:
        pass


class _File:
    """The turns that have been played between two characters."""

    def __init__(self, opening: Board, programs: tuple[Program, Program], *, watches_time: bool) -> None:
        self.opening, self.programs, self.watches_time = opening, programs, watches_time
        self.most_calls = min(program.allowance for program in programs) // 2
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.start, self.filed = _Position(self.opening.fighters, False), 0
        self.positions = {(self.start.fighters, False): self.start}

    def play(self, chance: _Chance) -> tuple[Outcome, int] | None:
        """A whole match; None if it comes near a limit on work, which only playing it in full can judge."""
        if self.filed > _MOST_TURNS_FILED:
            self._start_afresh()
        plies, spent, calls = 1, 0, 0
        for bout in range(1, SUDDEN_DEATH + 1):
            position, openers = self.start, []
            for number in range(1, self.opening.rules.turn_limit + 1):
                first = _initiative(position, chance)
                openers.append(first)
                played = self._turn(position, chance, first, bout, number)
                position, plies = played.position, plies + played.plies
                spent, calls = spent + played.work + _TURN_WORK, calls + played.calls
                if spent > work.MAX_WORK // 2 or calls > self.most_calls:
                    return None
                if played.outcome:
                    return played.outcome, plies
        return Outcome(openers[0], "first_move", tuple(fighter.hp for fighter in position.fighters)), plies

    def _turn(self, position: _Position, chance: _Chance, first: int, bout: int, number: int) -> _Turn:
        key = (first, bout, number) if self.watches_time else (first, bout == SUDDEN_DEATH)
        found, chance.drawn, chance.replayed = position.turns.get(key), [], 0
        while type(found) is _Draw:
            chance.drawn.append((found.source, found.sides, result := chance.draw(found.source, found.sides)))
            found = found.branches.get(result)
        if isinstance(found, _Turn):
            return found
        played, branches = self._played(position, chance, first, bout, number), position.turns
        place: Any = key
        for source, sides, result in chance.drawn:
            draw = branches.setdefault(place, _Draw(source, sides, {}))
            assert isinstance(draw, _Draw)
            branches, place = draw.branches, result
        branches[place], self.filed = played, self.filed + 1
        return played

    def _played(self, position: _Position, chance: Any, first: int, bout: int, number: int) -> _Turn:
        match = Scratch(self.opening, chance, None, None)
        one, other = match.fighters = [*position.fighters]
        match.bout, match.turn, match.first, match.any_ailment = bout, number, first, position.any_ailment
        match.offers = offers_of(one.slots), offers_of(other.slots)
        match.uses = max([hold.use for hold in one.holds + other.holds], default=0)
        match.work_per_frame, match.stack = work.per_frame(match.fighters), []
        match.then([_Pause(), *turn.phases(match)[:-1], _Pause()])
        match.play(BEGIN)
        seats = [Seat(program) for program in self.programs]
        _play_on(match, seats, functools.partial(_Lots, chance))
        after = _Position(tuple(match.fighters), match.any_ailment)
        after = self.positions.setdefault((after.fighters, after.any_ailment), after)
        return _Turn(
            after, match.outcome, match.ply - 1, match.work, max(x.calls + x.overhead for x in seats)
        )


def _initiative(position: _Position, chance: _Chance) -> int:
    one, other = position.fighters
    while not (lead := one.vitality + chance.draw(_DIE, 6) - other.vitality - chance.draw(_DIE, 6)):
        pass
    return 0 if lead > 0 else 1


@functools.lru_cache(maxsize=16)
def _file_for(opening: Board, programs: tuple[Program, Program]) -> _File | None:
    """A pair's file; None if their turns may depend on more than the position, the time and chance."""
    rules, fighters = opening.rules, opening.fighters
    size = sum(len(each.slots) + len(each.plans) + sum(map(len, each.panels)) for each in fighters)
    if not follows_rulebook(rules) or rules.final_turn is not None or size > _LARGEST_FILED:
        return None
    words = {word for program in programs for word in _words_of(program)}
    skills = [slot.skill for fighter in fighters for slot in fighter.slots]
    operations = [each for skill in skills for each in (*skill.effect, *skill.reaction, *skill.while_held)]
    is_invented = any(not type(each).__module__.startswith("gameengines.") for each in operations)
    if is_invented or words & {*_LOOKS_BACK, "at"} or any(program.rolls for program in programs):
        return None
    watches_time = any(part in word for word in words for part in ("turn", "bout", "start_of", "sudden"))
    return _File(opening, programs, watches_time=watches_time)


def _words_of(program: Program) -> set[str]:
    nodes = [node for plan in program.outline.plans for node in syntax.walk(plan)]
    words = {word.name for node in nodes if (word := program.outline.word(node))}
    return words | {"at" for node in nodes if isinstance(node, syntax.At)}
