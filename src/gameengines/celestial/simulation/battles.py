"""Two characters meet: one match, or the odds over many."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from concurrent.futures import Executor

import attrs

from gameengines import arena
from gameengines.celestial.match.board import Board
from gameengines.celestial.match.dice import Dice, scripted
from gameengines.celestial.opening import opening
from gameengines.celestial.rules.options import STANDARD, Rules
from gameengines.celestial.sheets.character import Character, sheet_of
from gameengines.celestial.state import State
from gameengines.core.playing import play
from gameengines.core.record import Record
from gameengines.core.stream import Stream
from gameengines.data.validation import check_type
from gameengines.text.phrases import Text


def new_game(
    a: Character, b: Character, *, seed: int | None = None, rules: Rules = STANDARD, dice: Iterable[int] = ()
) -> State:
    """A match about to begin. It holds no plans, so a person or any bot can play either side.

    Args:
        a: Player 0.
        b: Player 1.
        seed: Settles the dice. Without one they are secret.
        rules: Skills are looked up in these by name, so a character fights under corrected rules as it is.
        dice: Rolls to use before the seed's own.

    Raises:
        RulesError: If the rules lack a character's skill, or a roll is not from 1 to 6.

    Example:
        >>> from gameengines import celestial
        >>> duelist = celestial.presets()["Duelist"]
        >>> [str(action) for action in celestial.legal_actions(celestial.new_game(duelist, duelist))]
        ['begin']
    """
    check_type("a", a, Character)
    check_type("b", b, Character)
    return opening(rules, (sheet_of(a), sheet_of(b)), scripted(dice, Stream.from_seed(seed)))


def battle(
    a: Character, b: Character, *, seed: int | None = None, rules: Rules = STANDARD, dice: Iterable[int] = ()
) -> Record[State]:
    """A whole match, each side playing by its plans. The arguments are those of `new_game`.

    Raises:
        PlanLimitError: If a plan does too much work. The error's ``record`` is the match so far.

    Example:
        >>> from gameengines import celestial
        >>> a = celestial.Character.from_fields(name="Ann", patterns="剣剣", skills="斬撃")
        >>> b = celestial.Character.from_fields(name="Bo", patterns="火", skills="炸撃")
        >>> celestial.battle(a, b, dice=[6, 1, 1, 6, 1]).log().splitlines()[-1]
        'Ann wins by knockout (9 : -2).'
    """
    return play(new_game(a, b, seed=seed, rules=rules, dice=dice), [a.plans, b.plans], seed=seed)


def _with_dice(opening: Board, *, seed: int) -> State:
    return State(opening, Dice((), Stream.from_seed(seed)))


def odds(
    a: Character,
    b: Character,
    *,
    games: int = 1000,
    seed: int | None = None,
    rules: Rules = STANDARD,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
    keep_records: bool = False,
) -> arena.Results:
    """Many battles, as `gameengines.arena.run` plays them. Seats do not rotate, so ``wins[0]`` is `a`'s.

    For the rates alone, `chances` is more precise. This also counts the endings and the lengths.

    Args:
        a: Player 0.
        b: Player 1.
        games: How many battles.
        seed: Settles them all.
        rules: As for `new_game`.
        executor: Spreads the battles over threads or processes, with the same results.
        progress: Is called with the battles done and their total.
        keep_records: Whether the results keep each battle's record.

    Example:
        >>> from gameengines import celestial
        >>> presets = celestial.presets()
        >>> celestial.odds(presets["Duelist"], presets["Mirror"], games=20, seed=1).games
        20
    """
    start = functools.partial(_with_dice, new_game(a, b, seed=0, rules=rules).board)
    results = arena.run(
        start,
        [a.plans, b.plans],
        games=games,
        seed=seed,
        rotate=False,
        executor=executor,
        progress=progress,
        keep_records=keep_records,
    )
    return attrs.evolve(
        results, names=tuple(Text(each.name, each.japanese_name or each.name) for each in (a, b))
    )
