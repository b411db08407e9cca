"""The value of each legal action, and a hint in words."""

from __future__ import annotations

import random
import statistics
from collections.abc import Mapping, Sequence
from typing import Any, Generic, overload

import attrs

from gameengines.analysis import sampling
from gameengines.bots import Search
from gameengines.core import referee
from gameengines.core.state import ActionT, Choosing, View
from gameengines.core.stream import derive
from gameengines.data.validation import refuse
from gameengines.text.display import Shown, columns
from gameengines.text.names import Names
from gameengines.text.phrases import Text

_DECISIONS = 3  # a hint imagines as many games as the search does for so many moves
_LEAST_BLIND_GAMES = 3000  # with fewer random games, luck decides which actions are dropped
_ROUNDS = 24
_WIDEST = 0.5  # a value with a wider interval is noise
_HOPELESS = 0.02

_CHANCE = Text("wins {value:.0%} ({low:.0%} to {high:.0%})", "勝率{value:.0%}（{low:.0%}〜{high:.0%}）")
_EXACT = {
    1.0: Text("wins with best play", "最善を尽くせば勝ち"),
    0.5: Text("draws with best play", "最善を尽くせば引き分け"),
    0.0: Text("loses against best play", "相手が最善なら負け"),
}
_EXACT_CHANCE = Text("wins {value:.0%} with best play", "最善を尽くせば勝率{value:.0%}")
_LOST = Text(
    "This position is lost: against best play, every choice loses.",
    "負けの局面です。相手が最善なら、どの手を選んでも負けます。",
)
_LOST_FROM_THE_START = Text(
    "This game is lost from the start: against best play, every choice loses.",
    "このゲームは最初から負けの局面です。相手が最善なら、どの手を選んでも負けます。",
)
_LOOKS_LOST = Text(
    "This position looks lost: the search found no choice with a real chance.",
    "負けの局面のようです。勝ち目のある手は見つかりませんでした。",
)
_CLOSE = Text(
    "It is too close to call: no choice is clearly better than the rest.",
    "差はわずかです。ほかより明らかに良い手は見つかりませんでした。",
)
_NO_ADVICE = Text(
    "There is too much to search here, so no choice can be recommended.",
    "この局面は調べきれないため、おすすめできる手はありません。",
)


@attrs.frozen
class Value(Generic[ActionT]):
    """What an action is worth to the player who takes it.

    Attributes:
        action: One of the legal actions.
        value: The expected result, where 1 is a win, ½ a draw and 0 a loss.
        low: The lower end of its 95% interval.
        high: The upper end.
        exact: Whether the game was solved, so that the value has no luck in it.
    """

    action: ActionT
    value: float
    low: float
    high: float
    exact: bool


@attrs.frozen
class Hint(Shown, Sequence[Value[ActionT]]):
    """What `analyse` found: a sequence with a `Value` for each legal action, the best first.

    ``str()`` gives the hint in words. It may give away the player's secrets.

    Attributes:
        values: Those values, as a tuple.
        lost: Whether every action is certain to lose against best play.
    """

    values: tuple[Value[ActionT], ...]
    lost: bool
    _view: Any = attrs.field(repr=False, eq=False)

    json_fields = ("values", "lost")

    @overload
    def __getitem__(self, index: int) -> Value[ActionT]: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Value[ActionT]]: ...
    def __getitem__(self, index: int | slice) -> Value[ActionT] | Sequence[Value[ActionT]]:
        return self.values[index]

    def __len__(self) -> int:
        return len(self.values)

    def __str__(self) -> str:
        return self.message()

    @property
    def recommended(self) -> tuple[Value[ActionT], ...]:
        """The best three at most. It stops at the first whose interval is too wide to mean anything."""
        best = self.values[: sampling.FINALISTS]
        noisy = (place for place, each in enumerate(best) if each.high - each.low > _WIDEST)
        return best[: next(noisy, None)]

    def for_client(self, lang: str = "en", names: Names = None) -> dict[str, Any]:
        """The hint as plain data: a ``verdict`` on the position, which may be empty, and the ``choices``.

        Each recommended choice has the action's ``text``, its ``label``, its ``chance`` in words, and the
        figures of its `Value`.
        """
        view = self._view
        choices = [
            {
                "text": str(each.action),
                "label": view.game.label(view, each.action, lang=lang, names=names),
                "chance": _chance(each)[lang],
                **{name: getattr(each, name) for name in ("value", "low", "high", "exact")},
            }
            for each in self.recommended
        ]
        return {"verdict": self._verdict()[lang], "choices": choices}

    def message(self, lang: str = "en", names: Names = None, *, keys: Mapping[str, str] | None = None) -> str:
        """The hint in words. `keys` gives, by an action's text, the key that a player types for it."""
        hint = self.for_client(lang, names)
        rows = [
            [*([f"{keys[each['text']]:>5}."] if keys else []), each["label"], each["chance"]]
            for each in hint["choices"]
        ]
        return "\n".join(filter(None, [hint["verdict"], columns(rows)]))

    def _verdict(self) -> Text:
        if self.lost:
            return _LOST_FROM_THE_START if self._view.ply < self._view.players else _LOST
        if not self.recommended:
            return _NO_ADVICE
        best = self[0]
        if best.exact or best.value == 1:
            return Text("")
        if best.value < _HOPELESS:
            return _LOOKS_LOST
        is_close = len(self) > 1 and best.low < statistics.median(each.value for each in self[1:])
        return _CLOSE if is_close else Text("")


def analyse(
    view: Choosing[ActionT], *, seed: int | None = None, search: Search | None = None
) -> Hint[ActionT]:
    """The value of each legal action, the best first, from what the player to move may know.

    Where the game cannot be solved, a value is the mean result of up to 24 small, independent searches. Its
    interval allows for their luck, but not for a line that is too deep for all of them. An action that looks
    poor is soon dropped, so it has a wide interval and ranks below those that were measured well.

    Args:
        view: The view of the player to move.
        seed: The same seed gives the same values.
        search: The search to use, for three times its ``iterations``. By default it is the game's own, and
            for at least 3,000 games if it plays them at random.

    Raises:
        IllegalActionError: If the game is over, or it is not that player's turn.

    Example:
        >>> from gameengines import analysis, combinator
        >>> hint = analysis.analyse(combinator.view(combinator.new_game(seed=1), 0))
        >>> hint[0].exact, hint[0].value in (0, 0.5, 1)
        (True, True)
    """
    if not isinstance(view, View):
        raise refuse("view", "the view of the player to move", view)
    referee.choices(view)
    is_given = search is not None
    search, rng = sampling.search_for(view, search), random.Random(derive(seed, "analyse"))
    if exact := view.game.exact_values(view):
        ranked = sorted(exact, key=lambda action: not sampling.wins_at_once(view, action))
        values = tuple(Value(each, exact[each], exact[each], exact[each], True) for each in ranked)
        return Hint(values, not any(exact.values()), view)

    games = _DECISIONS * search.iterations
    if sampling.is_blind(search) and not is_given:
        games = max(games, _LEAST_BLIND_GAMES)
    forced = sampling.forced_results(search, view, games)
    undecided = [action for action in sampling.in_trial_order(search, view, rng) if action not in forced]
    samples = sampling.race(search, view, undecided, rng, games=games, rounds=_ROUNDS)
    ranked = [
        *(action for action in forced if forced[action]),
        *sorted(samples, key=lambda action: (len(samples[action]), sum(samples[action])), reverse=True),
        *(action for action in forced if not forced[action]),
    ]
    samples |= {action: [result] * sampling.WORLDS_FOR_CERTAINTY for action, result in forced.items()}
    values = tuple(_estimate(action, samples[action], view.players) for action in ranked)
    return Hint(values, not undecided and not any(forced.values()), view)


def _estimate(action: ActionT, samples: Sequence[float], players: int) -> Value[ActionT]:
    mean = statistics.fmean(samples) if samples else 1 / players
    return Value(action, mean, *sampling.interval(samples), False)


def _chance(each: Value[Any]) -> Text:
    text = _EXACT.get(each.value, _EXACT_CHANCE) if each.exact else _CHANCE
    return text.format(value=each.value, low=each.low, high=each.high)
