"""The few moves that cost a player most."""

from __future__ import annotations

import functools
import math
import random
import statistics
import textwrap
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from typing import Any, Generic, NamedTuple, TypeVar

import attrs

from gameengines.analysis import sampling
from gameengines.arena.tasks import Task, in_order
from gameengines.bots import Search
from gameengines.core.record import AnyRecord, Record, replay
from gameengines.core.referee import check_player
from gameengines.core.state import ActionT, AnyView, State
from gameengines.core.steps import Resignation
from gameengines.core.stream import derive
from gameengines.data.validation import check_type, check_whole, refuse
from gameengines.text.display import Shown
from gameengines.text.names import Names, names_for, who
from gameengines.text.phrases import Text

T = TypeVar("T")

LEAST_LOSS = 0.05  # as on Lichess, a smaller loss is not worth a remark
_STANDARD_ERRORS = 3.3  # so that noise passes for a mistake at about one suspect in four hundred
_DECISIONS = 8  # each of the two passes imagines as many games as the search does for so many moves
_MAX_EFFORT = 1000
_LEAST_GAMES = 6  # for a first look at one move
_GAMES_PER_TREE = 12  # in that look, if its share allows
_SUSPECTS, _MAX_SUSPECTS = 6, 24
_ROUNDS = 16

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
_LOST = Text(
    "For {player}, this game was lost from the start against best play. ",
    "{player}にとって、このゲームは最初から、相手が最善なら負けの局面でした。",
)
_SKIPPED = Text(
    "The game is too long or too large to review whole, so {skipped:,} choices were left out. ",
    "ゲームが長いか大きすぎるため、{skipped:,}回の選択は調べていません。",
)


@attrs.frozen
class Mistake(Generic[ActionT]):
    """A move that was clearly worse than another.

    Attributes:
        ply: How many actions came before it, so that ``record.at(ply)`` is the game just before the move.
        played: The action that was taken.
        best: The best one that was found.
        loss: How much of the expected result was given up, from 0 to 1.
        value: The expected result after the `best` action.
    """

    ply: int
    played: ActionT
    best: ActionT
    loss: float
    value: float
    _view: Any = attrs.field(repr=False, eq=False)

    json_fields = ("ply", "played", "best", "loss", "value")

    def message(self, lang: str = "en", names: Names = None) -> str:
        """The mistake in one line."""
        played, best = (
            self._view.game.label(self._view, action, lang=lang, names=names)
            for action in (self.played, self.best)
        )
        figures = {"loss": 100 * self.loss, "before": self.value, "after": max(self.value - self.loss, 0)}
        return _LINE.format(number=self.ply + 1, played=played, best=best, **figures)[lang]

    def board(self, lang: str = "en", names: Names = None) -> str:
        """The board as the player saw it before the move."""
        return str(self._view.game.render(self._view, lang=lang, names=names))


@attrs.frozen
class Review(Shown, Generic[ActionT]):
    """What `review` found. ``str()`` gives it in words. It may give away the player's secrets.

    Attributes:
        player: Whose play was reviewed.
        mistakes: The costliest moves, the worst first.
        lost_from_start: Whether the player's first choice was already certain to lose against best play.
        skipped: How many choices the budget did not reach. In a very long game they are the earliest.
    """

    player: int
    mistakes: tuple[Mistake[ActionT], ...]
    lost_from_start: bool
    skipped: int
    _names: Names = attrs.field(repr=False, eq=False)

    json_fields = ("player", "mistakes", "lost_from_start", "skipped")

    def __str__(self) -> str:
        return self.message()

    def message(self, lang: str = "en", names: Names = None) -> str:
        """The verdict, and each mistake with the board on which it was made."""
        mistakes = [
            f"{each.message(lang, names)}\n{textwrap.indent(each.board(lang, names), '    ')}"
            for each in self.mistakes
        ]
        return "\n\n".join([self._verdict(names)[lang], *mistakes])

    def for_client(self, lang: str = "en", names: Names = None) -> dict[str, Any]:
        """The review as plain data: the ``verdict``, and the ``mistakes``, each with a line of ``text``."""
        mistakes = [
            {"ply": each.ply, "text": each.message(lang, names), "loss": each.loss, "value": each.value}
            | {"played": str(each.played), "best": str(each.best)}
            for each in self.mistakes
        ]
        return {"verdict": self._verdict(names)[lang], "mistakes": mistakes}

    def _verdict(self, names: Names) -> Text:
        sentences = [_LOST] if self.lost_from_start else []
        sentences += [_SKIPPED] if self.skipped else []
        sentences += [_HEADING if self.mistakes else _NONE]
        player = who(self.player, names or self._names)
        return Text("").join(sentences).format(player=player, skipped=self.skipped)


class _Look(NamedTuple):
    """The first look at a move: the action that seems best, its value, and what the move lost against it."""

    best: Any
    value: float
    loss: float
    exact: bool = False
    lost: bool = False
    skipped: bool = False


def review(
    record: Record[State[Any, ActionT]],
    player: int,
    *,
    seed: int | None = None,
    most: int = 3,
    effort: float = 1.0,
    search: Search | None = None,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Review[ActionT]:
    """Find a player's costliest moves, judging each by what that player could know then.

    A move is a mistake if it gave up at least 0.05 of the expected result. However long the game, a review
    does about the work of five hints at most. Half is shared among the moves. With the other half, those that
    looked worst are compared with the better move again in fresh worlds, and must lose by more than luck.

    Args:
        record: The game, finished or not.
        player: Whose play to review, from 0.
        seed: The same seed gives the same review.
        most: How many mistakes to give at most.
        effort: Multiplies the work.
        search: As for `analyse`.
        executor: Where to judge the moves, as in `gameengines.arena.run`.
        progress: Called with the work done and its total. An exception from it stops the review.

    Example:
        >>> from gameengines import analysis, combinator, play
        >>> record = play(combinator.new_game(seed=1), [combinator.perfect] * 2, seed=1)
        >>> analysis.review(record, 0).mistakes
        ()
    """
    check_type("record", record, Record)
    opening = record.start.game.view(record.start, None)
    player, most = check_player(player, opening.players), check_whole("most", most, 1, 10**6)
    if not (isinstance(effort, int | float) and 0 < effort <= _MAX_EFFORT):
        raise refuse(
            "effort", Text(f"above 0 and at most {_MAX_EFFORT}", f"0より大きく{_MAX_EFFORT}以下"), effort
        )
    search, seed = sampling.search_for(opening, search), derive(seed, "review")
    games = math.ceil(effort * _DECISIONS * search.iterations)

    def run_pass(number: int, calls: Sequence[Callable[[], T]]) -> Iterator[T]:
        for done, answer in enumerate(in_order((Task(call, ()) for call in calls), executor), 1):
            if progress is not None:
                progress(50 * number + 50 * done // len(calls), 100)
            yield answer

    numbered = deque(enumerate(_moves(record, player)), maxlen=max(games // _LEAST_GAMES, 1))
    moves, skipped = [move for _, move in numbered], numbered[0][0] if numbered else 0
    share = games // max(len(moves), _DECISIONS)
    looks = list(run_pass(0, [functools.partial(_first_look, search, seed, share, *move) for move in moves]))

    mistakes, suspects = [], []
    for (view, played), look in sorted(zip(moves, looks, strict=True), key=lambda pair: -pair[1].loss):
        if look.exact and look.loss >= LEAST_LOSS:
            mistakes.append(Mistake(view.ply, played, look.best, look.loss, look.value, view))
        elif not look.exact and look.loss >= LEAST_LOSS / 2:
            suspects.append((view, played, look.best))
    del suspects[min(max(2 * most, _SUSPECTS), _MAX_SUSPECTS) :]
    share = games // max(len(suspects), _SUSPECTS)
    confirmed = run_pass(1, [functools.partial(_confirm, search, seed, share, *each) for each in suspects])
    mistakes += filter(None, confirmed)
    if progress is not None and not suspects:
        progress(100, 100)

    mistakes.sort(key=lambda mistake: (-mistake.loss, mistake.ply))
    lost = bool(looks) and not skipped and looks[0].lost
    skipped += sum(look.skipped for look in looks)
    return Review(player, tuple(mistakes[:most]), lost, skipped, names_for(opening, None))


def _moves(record: AnyRecord, player: int) -> Iterator[tuple[Any, Any]]:
    """The player's view wherever they had a choice, and what they chose."""
    state = record.start
    for step in replay(record):
        view, state = state.game.view(state, player), step.state
        if len(view.legal_actions) > 1 and not isinstance(step.action, Resignation):
            yield view, step.action


def _first_look(search: Search, seed: int, games: int, view: AnyView, played: Any) -> _Look:
    if exact := view.game.exact_values(view):
        best = next(iter(exact))
        return _Look(best, exact[best], exact[best] - exact[played], exact=True, lost=not exact[best])
    rng, forced = random.Random(derive(seed, view.ply)), sampling.forced_results(search, view, games)
    actions = dict.fromkeys([played, *sampling.in_trial_order(search, view, rng)])
    undecided = [action for action in actions if action not in forced]
    rounds = min(max(games // (_GAMES_PER_TREE * len(actions)), 1), _ROUNDS)
    samples = sampling.race(search, view, undecided, rng, games=games, rounds=rounds)
    values = forced | {action: statistics.fmean(results) for action, results in samples.items() if results}
    if played not in values:
        return _Look(played, 0, 0, skipped=True)
    best = max(values, key=values.__getitem__)
    return _Look(best, values[best], values[best] - values[played], lost=not (undecided or values[best]))


def _confirm(
    search: Search, seed: int, games: int, view: AnyView, played: ActionT, best: ActionT
) -> Mistake[ActionT] | None:
    """Measure the two actions afresh, since the best of many was probably lucky."""
    rng = random.Random(derive(seed, view.ply, "again"))
    forced = sampling.forced_results(search, view, games)
    undecided = [action for action in (best, played) if action not in forced]
    samples = sampling.race(search, view, undecided, rng, games=games, rounds=_ROUNDS)
    samples |= {action: [result] * _ROUNDS for action, result in forced.items()}
    gaps = [better - worse for better, worse in zip(samples[best], samples[played], strict=False)]
    if len(gaps) < _ROUNDS:
        return None
    loss, error = statistics.fmean(gaps), statistics.stdev(gaps) / math.sqrt(len(gaps))
    if loss < max(LEAST_LOSS, _STANDARD_ERRORS * error):
        return None
    return Mistake(view.ply, played, best, loss, statistics.fmean(samples[best]), view)
