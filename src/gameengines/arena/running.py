"""Playing many games between the same bots."""

from __future__ import annotations

import contextlib
import functools
import re
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from typing import Any, Literal

from gameengines.arena.results import Results, Tally
from gameengines.arena.tasks import Task, batches, in_order
from gameengines.core.outcome import Outcome
from gameengines.core.playing import play_on
from gameengines.core.record import AnyRecord, Record
from gameengines.core.state import ActionT, AnyBot, AnyState, Bot, State, ViewT
from gameengines.core.stream import derive
from gameengines.data.validation import any_of, check_whole, refuse
from gameengines.text.display import shorten
from gameengines.text.errors import GameError, IllegalActionError, PlanLimitError, text_of
from gameengines.text.phrases import Text

MAX_GAMES = 10**12


def run(
    start: Callable[..., State[ViewT, ActionT]],
    bots: Sequence[Bot[ViewT, ActionT]],
    *,
    games: int,
    seed: int | None,
    rotate: bool = True,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
    keep_records: bool = False,
    on_error: Literal["raise", "forfeit"] = "raise",
) -> Results:
    """Play many games, and total them.

    A game depends only on `seed` and its number, so every executor gives the same results.

    Args:
        start: Called as ``start(seed=...)`` for each game's first state.
        bots: One for each seat.
        games: How many to play.
        seed: None for a secret one.
        rotate: Whether bot b sits at seat ``(b + g) % len(bots)`` in game g, rather than always at b.
        executor: Where to play. One with processes must be able to pickle `start` and the bots.
        progress: Called with the games done and their total.
        keep_records: Whether the results hold every game. Otherwise memory stays flat.
        on_error: What happens when a bot raises an exception or answers with an illegal action: the run ends,
            or the bot forfeits that game. A plan that passes its limits always forfeits.

    Raises:
        IllegalActionError: For a bad answer, naming the bot, the game and the seeds that replay it. A bot's
            own exception is raised as it is, with the same facts in a note.

    Example:
        >>> from gameengines import arena, bots, combinator
        >>> arena.run(combinator.new_game, [combinator.perfect, bots.first], games=4, seed=1).games
        4
    """
    games = check_whole("games", games, 1, MAX_GAMES)
    if not callable(start):
        raise refuse("start", "a function that takes seed=, such as new_game", start)
    if not isinstance(bots, Sequence) or not bots or not all(map(callable, bots)):
        raise refuse("bots", "a bot for every seat", bots)
    if on_error not in ("raise", "forfeit"):
        raise refuse("on_error", any_of(["raise", "forfeit"]), on_error)
    work = functools.partial(_play, seed, derive(seed, "arena"), rotate, keep_records, on_error == "forfeit")
    tasks = (Task(functools.partial(work, numbers), (start, *bots)) for numbers in batches(games))
    total = Tally()
    for tally in in_order(tasks, executor):
        total.add(tally)
        if progress is not None:
            progress(total.games, games)
    return total.results(len(bots), len(bots), rotated=rotate)


def _play(
    seed: int | None,
    key: int,
    rotate: bool,
    keep: bool,
    lenient: bool,
    numbers: range,
    start: Callable[..., Any],
    *bots: AnyBot,
) -> Tally:
    tally = Tally()
    for number in numbers:
        seated = [(seat - number * rotate) % len(bots) for seat in range(len(bots))]
        deal, play = derive(key, "deal", number), derive(key, "play", number)
        state = start(seed=deal)
        if not keep and (end := simulated(state, [bots[bot] for bot in seated], play)):
            tally.count_end(state.game, end[0], end[1], seated)
            continue
        which = (
            f"game {number} of the run with seed {seed}; to replay it, "
            f"play(start(seed={deal}), [bots[b] for b in {seated}], seed={play})"
        )
        record, faults = play_out(state, bots, seated, play, which=which, lenient=lenient)
        tally.count(record, seated, faults, keep=keep)
    return tally


def simulated(state: AnyState, bots: Sequence[AnyBot], seed: int) -> tuple[Outcome, int] | None:
    """The outcome and the length of a game; None unless they can be found without a record.

    It is also None if a plan fails, since a forfeit needs the record.
    """
    with contextlib.suppress(GameError):
        return state.game.simulate(state, bots, seed)
    return None


def play_out(
    state: AnyState,
    bots: Sequence[AnyBot],
    seated: Sequence[int],
    seed: int,
    *,
    which: str,
    lenient: bool = False,
) -> tuple[AnyRecord, dict[int, Exception]]:
    """Play a whole game with the bot ``seated[seat]`` in each seat.

    It returns the record, and the error of each seat that forfeited. A plan that passes its limits always
    forfeits. Any other error forfeits if `lenient`, and is otherwise raised with a note of `which` game it
    was.
    """
    faults: dict[int, Exception] = {}

    def forfeits(seat: int, error: Exception) -> bool:
        if lenient or isinstance(error, PlanLimitError):
            faults[seat] = error
            return True
        culprit = Text(
            "It was bot {bot} ({name}), at seat {seat} in {which}.",
            "原因は席{seat}のボット{bot}（{name}）です（{which}）。",
        ).format(bot=seated[seat], name=bot_name(bots[seated[seat]]), seat=seat, which=which)
        if isinstance(error, IllegalActionError):
            raise IllegalActionError(error.code, text_of(error) + " " + culprit) from error
        error.add_note(culprit.en)
        return False

    return play_on(Record(state), [bots[bot] for bot in seated], seed, forfeits=forfeits), faults


def bot_name(bot: object) -> str:
    return shorten(getattr(bot, "__name__", None) or re.sub(r" at 0x\w+", "", repr(bot)), 60)
