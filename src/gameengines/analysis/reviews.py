"""The few moves that cost a player most."""

from __future__ import annotations

import functools
import math
import random
import statistics
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from typing import Any, Generic

import attrs

from gameengines.analysis.values import analyse, search_for, solved
from gameengines.arena.tasks import Task, in_order
from gameengines.bots import Search
from gameengines.bots.search import imagined
from gameengines.core.record import AnyRecord, Record, replay
from gameengines.core.referee import check_player
from gameengines.core.state import ActionT, AnyView, State
from gameengines.core.steps import Resignation
from gameengines.core.stream import derive
from gameengines.data.validation import check_type, check_whole
from gameengines.text.display import Shown
from gameengines.text.names import Names, names_for, who
from gameengines.text.phrases import LINES, Text

LEAST_LOSS = 0.05  # as on Lichess, a smaller loss is not worth a remark
_STANDARD_ERRORS = 3.3  # so that noise passes for a mistake at about one choice in two thousand
_FIRST_LOOK = 4  # each choice first gets the search's iterations divided by this
_LINE = Text(
    "Move {number}: '{played}' cost {loss:.0f} points of winning chance ({before:.0%} → {after:.0%}). "
    "Better: '{best}'.",
    "{number}手目：「{played}」で勝率が{loss:.0f}ポイント下がりました（{before:.0%} → {after:.0%}）。"
    "より良い手は「{best}」です。",
)
_HEADING = Text("The moves that cost {player} most:", "{player}の損が大きかった手：")
_NONE = Text(
    "No clear mistake was found in the play of {player}.",
    "{player}の手に、はっきりした悪手は見つかりませんでした。",
)


@attrs.frozen
class Mistake(Generic[ActionT]):
    """A move that was clearly worse than another.

    Attributes:
        ply: Where it was chosen: ``record.at(ply)`` is the game just before it.
        played: The move.
        best: The better one.
        loss: How much of the expected result it gave up, from 0 to 1.
        value: The expected result after the better move.
    """

    ply: int
    played: ActionT
    best: ActionT
    loss: float
    value: float
    _view: Any = attrs.field(repr=False, eq=False)

    json_fields = ("ply", "played", "best", "loss", "value")

    def message(self, lang: str = "en", names: Names = None) -> str:
        """The mistake in words, in ``"en"`` or ``"ja"``."""
        played, best = (
            self._view.game.label(self._view, action, lang=lang, names=names)
            for action in (self.played, self.best)
        )
        figures = {"loss": 100 * self.loss, "before": self.value, "after": max(self.value - self.loss, 0)}
        line = _LINE.format(number=self.ply + 1, played=played, best=best, **figures)
        question = self._view.game.prompt(self._view, lang=lang, names=names)
        return (line + Text(" It was asked: ", "質問：") + " ".join(question.split()))[lang]


@attrs.frozen
class Review(Shown, Generic[ActionT]):
    """What `review` found. ``str()`` gives it in words. It may tell of the player's secrets.

    Attributes:
        player: Whose play was reviewed.
        mistakes: The worst first.
    """

    player: int
    mistakes: tuple[Mistake[ActionT], ...]
    _names: Names = attrs.field(repr=False, eq=False)

    json_fields = ("player", "mistakes")

    def __str__(self) -> str:
        return self.message()

    def message(self, lang: str = "en", names: Names = None) -> str:
        """A heading, and a line for each mistake."""
        heading = (_HEADING if self.mistakes else _NONE).format(player=who(self.player, names or self._names))
        return LINES.join([heading, *(f"  {each.message(lang, names)}" for each in self.mistakes)])[lang]


def review(
    record: Record[State[Any, ActionT]],
    player: int,
    *,
    seed: int | None = None,
    most: int = 3,
    search: Search | None = None,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Review[ActionT]:
    """Find a player's costliest moves, judging each by what that player could know then.

    A move is a mistake if it gave up at least 0.05 of the expected result. Unless the game is solved, it is
    then compared with the better move again, in the same fresh worlds, and must lose by more than luck.

    Args:
        record: The game, finished or not.
        player: Whose play to review, from 0.
        seed: The same seed gives the same review.
        most: How many mistakes to give at most.
        search: As for `analyse`.
        executor: Where to judge the moves, as in `gameengines.arena.run`.
        progress: Called with the moves judged and their total.

    Example:
        >>> from gameengines import analysis, combinator, play
        >>> record = play(combinator.new_game(seed=1), [combinator.perfect] * 2, seed=1)
        >>> print(analysis.review(record, 0))
        No clear mistake was found in the play of Player 0.
    """
    check_type("record", record, Record)
    opening = record.start.game.view(record.start, None)
    player, most = check_player(player, opening.players), check_whole("most", most, 1, 10**6)
    judge = functools.partial(_mistake, search_for(opening, search), derive(seed, "review"))
    moves, mistakes = list(_moves(record, player)), []
    for done, mistake in enumerate(
        in_order((Task(functools.partial(judge, *each), ()) for each in moves), executor), 1
    ):
        mistakes += [mistake] if mistake else []
        if progress is not None:
            progress(done, len(moves))
    mistakes.sort(key=lambda mistake: -mistake.loss)
    return Review(player, tuple(mistakes[:most]), names_for(opening, None))


def _moves(record: AnyRecord, player: int) -> Iterator[tuple[Any, Any]]:
    """The player's view wherever they had a choice, and what they chose."""
    state = record.start
    for step in replay(record):
        view, state = state.game.view(state, player), step.state
        if len(view.legal_actions) > 1 and not isinstance(step.action, Resignation):
            yield view, step.action


def _mistake(search: Search, seed: int, view: AnyView, played: ActionT) -> Mistake[ActionT] | None:
    if exact := solved(view):
        best = next(iter(exact))
        value, loss = exact[best], exact[best] - exact[played]
        return Mistake(view.ply, played, best, loss, value, view) if loss >= LEAST_LOSS else None

    brief = attrs.evolve(
        search, iterations=max(search.iterations // _FIRST_LOOK, 2 * len(view.legal_actions))
    )
    values = {each.action: each.value for each in analyse(view, seed=derive(seed, view.ply), search=brief)}
    best = next(iter(values))
    if values[best] - values[played] < LEAST_LOSS / 2:
        return None
    # The best of many actions was probably lucky, so the two are measured afresh.
    samples = imagined(search, view, random.Random(derive(seed, view.ply, "again")), [best, played])
    gaps = [better - worse for better, worse in zip(samples[best], samples[played], strict=False)]
    if len(gaps) < 2:
        return None
    loss, error = statistics.fmean(gaps), statistics.stdev(gaps) / math.sqrt(len(gaps))
    if loss < max(LEAST_LOSS, _STANDARD_ERRORS * error):
        return None
    return Mistake(view.ply, played, best, loss, statistics.fmean(samples[best][: len(gaps)]), view)
