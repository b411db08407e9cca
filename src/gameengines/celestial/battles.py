"""Two characters meet: one match, or the odds over many."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from concurrent.futures import Executor

from gameengines import arena
from gameengines.celestial.match.dice import scripted
from gameengines.celestial.match.opening import opening
from gameengines.celestial.rules import STANDARD, Rules
from gameengines.celestial.sheets.character import Character, sheet_of
from gameengines.celestial.state import State
from gameengines.core.record import Record, play
from gameengines.core.stream import Stream
from gameengines.core.validation import check_type


def new_game(
    a: Character, b: Character, *, seed: int | None = None, rules: Rules = STANDARD, dice: Iterable[int] = ()
) -> State:
    """A match about to begin, with `a` as player 0. `dice` are rolls to use before the seed's own.

    Skills are looked up by name in `rules`, so a character fights under corrected rules as it is.
    """
    check_type("a", a, Character)
    check_type("b", b, Character)
    return opening(rules, (sheet_of(a), sheet_of(b)), scripted(dice, Stream.from_seed(seed)))


def battle(
    a: Character, b: Character, *, seed: int | None = None, rules: Rules = STANDARD, dice: Iterable[int] = ()
) -> Record[State]:
    """A whole match, each side playing by its plans. One that passes its limits raises `PlanLimitError`."""
    return play(new_game(a, b, seed=seed, rules=rules, dice=dice), [a.plans, b.plans], seed=seed)


def odds(
    a: Character,
    b: Character,
    *,
    games: int = 1000,
    seed: int | None = None,
    rules: Rules = STANDARD,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> arena.Results:
    """Many battles, as `gameengines.arena.run` plays them. Seats do not rotate, so ``wins[0]`` is `a`'s."""
    start = functools.partial(new_game, a, b, rules=rules)
    start(seed=0)  # so that a bad argument is refused here, and not in a worker
    return arena.run(
        start, [a.plans, b.plans], games=games, seed=seed, rotate=False, executor=executor, progress=progress
    )
