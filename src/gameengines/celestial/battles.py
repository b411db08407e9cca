"""Two characters meet: one match, its explanation, or the odds over many."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from concurrent.futures import Executor

from gameengines import arena
from gameengines.celestial.actions import Action
from gameengines.celestial.engine import view
from gameengines.celestial.match.dice import scripted
from gameengines.celestial.match.opening import opening
from gameengines.celestial.rules import STANDARD, Rules
from gameengines.celestial.sheets.character import Character
from gameengines.celestial.state import State
from gameengines.celestial.wording import label
from gameengines.core.errors import RulesError
from gameengines.core.record import Record, bot_stream, log_lines, play
from gameengines.core.stream import Stream
from gameengines.core.text import Text
from gameengines.core.validation import check_type


def new_game(
    a: Character, b: Character, *, seed: int | None = None, rules: Rules = STANDARD, dice: Iterable[int] = ()
) -> State:
    """A match about to begin, with `a` as player 0. `dice` are rolls to use before the seed's own.

    Skills are looked up by name in `rules`, so a character fights under corrected rules as it is.
    """
    check_type("a", a, Character)
    check_type("b", b, Character)
    return opening(rules, (a._sheet(), b._sheet()), scripted(dice, Stream.from_seed(seed)))


def battle(
    a: Character, b: Character, *, seed: int | None = None, rules: Rules = STANDARD, dice: Iterable[int] = ()
) -> Record[State]:
    """A whole match, each side playing by its plans. One that passes its limits raises `PlanLimitError`."""
    return play(new_game(a, b, seed=seed, rules=rules, dice=dice), [a.plans, b.plans], seed=seed)


def explain(record: Record[State], a: Character, b: Character, *, seed: int | None, lang: str = "en") -> str:
    """The log of a `battle`, with the plan line behind each action. `seed` is that battle's."""
    streams, lines, state = [bot_stream(seed, seat, 0) for seat in (0, 1)], list[str](), record.start
    for step in record.steps():
        if isinstance(step.action, Action):
            seen = view(state, step.player)
            why = (a, b)[step.player].plans.explain(seen, streams[step.player])
            if why.action != step.action:
                raise RulesError("other_battle", "These characters and this seed did not play this record.")
            cause = why.decisive._cited() if why.decisive else Text("no plan applies", "該当するプランなし")
            if seen.question != "begin":
                lines.append(
                    f"> {seen.names[step.player]}: {label(seen, step.action, lang=lang)} ← {cause[lang]}"
                )
        lines += log_lines(step, lang, None)
        state = step.state
    return "\n".join(lines)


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
