"""Every kind of chance in a match, as a draw: it can be made with a match's dice, or list its results."""

from __future__ import annotations

import functools
import itertools
import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeVar

from gameengines.celestial.match.dice import Dice
from gameengines.core.playing import bot_stream

T = TypeVar("T")
Results: TypeAlias = Sequence[tuple[Any, float]]
"""Each result that a draw can have, with its probability."""
FACES = (1, 2, 3, 4, 5, 6)
_MAX_DRAWS = 200  # in one script


class TooCostly(Exception):
    """A match may come near a limit on work, which only playing it in full can judge."""


class Luck:
    """One match's dice, and the random streams of its plans, as `play` would have them."""

    def __init__(self, dice: Dice, seed: int, ply: int = 0) -> None:
        self.die = itertools.chain.from_iterable(_batches(dice)).__next__
        self._seed, self._ply, self._streams = seed, ply, dict[int, random.Random]()

    def stream(self, player: int) -> random.Random:
        # Seeding a stream takes as long as a turn, and few matches need one.
        if player not in self._streams:
            self._streams[player] = bot_stream(self._seed, player, self._ply)
        return self._streams[player]


def _batches(dice: Dice) -> Iterator[Sequence[int]]:
    while True:
        yield dice.script[dice.rolled :]
        face, dice = Dice((), dice.stream).roll()
        yield (face,)


class Draw(Protocol):
    def make(self, luck: Luck) -> Any: ...

    def results(self) -> Results: ...


class Roll(NamedTuple):
    """A die, and what each of its faces means. Faces that mean the same are one result."""

    outcomes: tuple[Hashable, ...]

    def make(self, luck: Luck) -> Hashable:
        return self.outcomes[luck.die() - 1]

    def results(self) -> Results:
        return _shares(self.outcomes)


class Initiative(NamedTuple):
    """Who moves first, if player 0 has so much more vitality. Ties are rolled again."""

    lead: int

    def make(self, luck: Luck) -> int:
        while not (margin := self.lead + luck.die() - luck.die()):
            pass
        return 0 if margin > 0 else 1

    def results(self) -> Results:
        return _initiative(self.lead)


class Lot(NamedTuple):
    """A place among so many, which the rules draw with dice."""

    size: int

    def make(self, luck: Luck) -> int:
        while True:
            number, numbers = 0, 1
            while numbers < self.size:
                number, numbers = 6 * number + luck.die() - 1, 6 * numbers
            if number < numbers - numbers % self.size:
                return number % self.size

    def results(self) -> Results:
        return _shares(range(self.size))


class Pick(NamedTuple):
    """A place among so many targets, which a player's plans leave to chance."""

    player: int
    size: int

    def make(self, luck: Luck) -> int:
        return luck.stream(self.player).choice(range(self.size))

    def results(self) -> Results:
        return _shares(range(self.size))


class Toss(NamedTuple):
    """``chance n d`` in a player's plans."""

    player: int
    n: int
    d: int

    def make(self, luck: Luck) -> bool:
        return luck.stream(self.player).randrange(self.d) < self.n

    def results(self) -> Results:
        if not 0 < self.n < self.d:
            return [(self.n > 0, 1.0)]
        return [(True, self.n / self.d), (False, (self.d - self.n) / self.d)]


def _shares(equally_likely: Iterable[Hashable]) -> Results:
    counts = Counter(equally_likely)
    total = counts.total()
    return [(result, count / total) for result, count in counts.items()]


@functools.lru_cache(maxsize=64)
def _initiative(lead: int) -> Results:
    margins = [lead + one - other for one, other in itertools.product(FACES, FACES)]
    return _shares(0 if margin > 0 else 1 for margin in margins if margin)


class Script:
    """The draws of one stretch of play. The first results are given, and `luck` makes the rest.

    Without `luck`, each further draw has its first result.
    """

    def __init__(self, given: Iterable[object] = (), luck: Luck | None = None) -> None:
        self.draws: list[Draw] = []
        self.results = list(given)
        self._luck = luck

    def draw(self, draw: Draw) -> Any:
        if (place := len(self.draws)) == _MAX_DRAWS:
            raise TooCostly
        if place == len(self.results):
            self.results.append(draw.make(self._luck) if self._luck else draw.results()[0][0])
        self.draws.append(draw)
        return self.results[place]


def every_way(play: Callable[[Script], T]) -> Iterator[tuple[T, float]]:
    """What `play` gives for each way in which its draws can fall, with the probability of that way."""
    waiting: list[tuple[list[object], float]] = [([], 1.0)]
    while waiting:
        given, probability = waiting.pop()
        result = play(script := Script(given))
        for place in range(len(given), len(script.draws)):
            (_, taken), *others = script.draws[place].results()
            waiting += [([*script.results[:place], other], probability * share) for other, share in others]
            probability *= taken
        yield result, probability
