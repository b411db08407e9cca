"""The value of each legal action, by the search that plays the game."""

from __future__ import annotations

import random
import statistics
from collections.abc import Mapping, Sequence
from typing import Generic

import attrs

from gameengines.arena.results import wilson
from gameengines.bots import Search
from gameengines.bots.forcing import WORLDS_FOR_A_WIN, foresee
from gameengines.bots.search import imagined
from gameengines.core import referee
from gameengines.core.state import ActionT, AnyView, Choosing, View
from gameengines.core.stream import derive
from gameengines.data.validation import check_type, refuse

_PLAIN_SEARCH = Search(1000)


@attrs.frozen
class Value(Generic[ActionT]):
    """What an action is worth to the player who takes it.

    Attributes:
        action: The action.
        value: The player's expected result: 1 is a win, ½ a draw and 0 a loss.
        low: The lower end of its 95% interval.
        high: The upper end.
        exact: Whether the game was solved, so that the three figures are one.
    """

    action: ActionT
    value: float
    low: float
    high: float
    exact: bool


def analyse(
    view: Choosing[ActionT], *, seed: int | None = None, search: Search | None = None
) -> tuple[Value[ActionT], ...]:
    """The value of each legal action, the best first, from what the player to move may know.

    Where the game cannot be solved, a value is the mean result of the games that the search imagines. Its
    interval allows for their luck, but not for the faults of the play in them. The search soon stops trying
    an action that looks poor, so such an action has a wide interval.

    Args:
        view: The view of the player to move.
        seed: The same seed gives the same values.
        search: The search to use. By default it is the game's own ``search`` bot.

    Raises:
        IllegalActionError: If the game is over, or it is not that player's turn.

    Example:
        >>> from gameengines import analysis, combinator
        >>> view = combinator.view(combinator.new_game(seed=1), 0)
        >>> best = analysis.analyse(view)[0]
        >>> best.exact, best.value in (0, 0.5, 1)
        (True, True)
    """
    if not isinstance(view, View):
        raise refuse("view", "the view of the player to move", view)
    legal, rng, search = (
        referee.choices(view),
        random.Random(derive(seed, "analyse")),
        search_for(view, search),
    )
    if exact := solved(view):
        return tuple(Value(action, value, value, value, True) for action, value in exact.items())
    certain = foresee(view, rng, search.iterations)
    samples = {action: [float(wins)] * WORLDS_FOR_A_WIN for action, wins in certain.items() if wins}
    samples |= imagined(search, view, rng, [action for action in legal if action not in samples])
    values = [_estimate(action, results, view.players) for action, results in samples.items()]
    # An action that was tried only once or twice may have been lucky, so more evidence wins a tie.
    return tuple(sorted(values, key=lambda each: (each.value, each.low), reverse=True))


def search_for(view: AnyView, given: Search | None) -> Search:
    if given is not None:
        check_type("search", given, Search)
        return given
    own = view.game.bots.get("search")
    return own if isinstance(own, Search) else _PLAIN_SEARCH


def solved(view: Choosing[ActionT]) -> Mapping[ActionT, float] | None:
    return view.game.exact_values(view)


def _estimate(action: ActionT, results: Sequence[float], players: int) -> Value[ActionT]:
    """The mean result, with one imaginary draw added so that a single lucky game cannot rank first."""
    if not results:
        return Value(action, 1 / players, 0.0, 1.0, False)
    low, high = wilson(sum(results), len(results))
    is_certain = len(results) >= WORLDS_FOR_A_WIN and min(results) == 1
    mean = 1.0 if is_certain else statistics.fmean([*results, 1 / players])
    return Value(action, mean, min(low, mean), max(high, mean), False)
