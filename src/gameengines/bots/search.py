"""A bot that imagines games in worlds sampled from its view."""

from __future__ import annotations

import math
import random
import time
from collections.abc import Callable, Sequence
from typing import Any

import attrs

from gameengines.bots.forcing import foresee
from gameengines.bots.tree import Mode, Node, descend
from gameengines.core.referee import choices
from gameengines.core.state import ActionT, AnyBot, AnyView, Choosing
from gameengines.data.validation import Field, as_int, as_optional_int, refuse, whole

# A result counts this much less for each action by which it is delayed. That is just enough to prefer the
# sooner of two wins, and the later of two losses.
_DISCOUNT = 0.9995


def _check_seconds(_: object, field: Field, value: object) -> None:
    if value is not None and not (isinstance(value, int | float) and 0 < value < math.inf):
        raise refuse(field.name, "a number above 0", value)


def _check_function(_: object, field: Field, value: object) -> None:
    if value is not None and not callable(value):
        raise refuse(field.name, "a function", value)


@attrs.frozen
class Search:
    """A bot for any game: Monte Carlo tree search over worlds sampled from its view.

    It first looks a few actions ahead, to take the earliest certain win and to rule out certain losses. The
    other actions are each tried in the same worlds, and the worst are dropped as it goes. It sees only the
    view, plays any number of players, and keeps nothing between decisions.

    Attributes:
        iterations: How many games it imagines for a decision.
        seconds: Think for this long instead. A seed then no longer gives the same game.
        policy: The bot that plays the imagined games, in place of random actions. Its own choice is tried
            first, and stands unless another does better.
        evaluate: Gives each player's chance of winning, from the searching player's view of an unfinished
            game. Without it, such a game counts as a draw.
        horizon: How many actions are played beyond the tree before `evaluate` is asked. By default none if
            there is an `evaluate`, and otherwise all.
        cost: Says, for a view, how many times as much as usual an imagined game costs. `iterations` is
            divided by it, and with none left the `policy` chooses.

    Example:
        >>> from gameengines import bots, combinator, play
        >>> def ahead(view):
        ...     mine, theirs = view.scores
        ...     return (mine + 1) / (mine + theirs + 2), (theirs + 1) / (mine + theirs + 2)
        >>> bot = bots.Search(100, evaluate=ahead, horizon=6)
        >>> play(combinator.new_game(seed=1), [bot, bots.uniform], seed=1).outcome.winner
        0
    """

    iterations: int = attrs.field(default=200, converter=as_int, validator=whole(1, 10**9))
    seconds: float | None = attrs.field(default=None, validator=_check_seconds, kw_only=True)
    policy: AnyBot | None = attrs.field(default=None, validator=_check_function, kw_only=True)
    evaluate: Callable[[Any], Sequence[float]] | None = attrs.field(
        default=None, validator=_check_function, kw_only=True
    )
    horizon: int | None = attrs.field(
        default=None,
        converter=as_optional_int,
        validator=attrs.validators.optional(whole(0, 10**9)),
        kw_only=True,
    )
    cost: Callable[[Any], float] | None = attrs.field(default=None, validator=_check_function, kw_only=True)

    def __call__(self, view: Choosing[ActionT], rng: random.Random) -> ActionT:
        if len(legal := choices(view)) == 1:
            return legal[0]
        if not (iterations := affordable(self, view, self.iterations)):
            return self.policy(view, rng) if self.policy else legal[0]
        spent = _meter(self, iterations)
        certain = foresee(view, rng, iterations if self.seconds is None else 0)
        actions = [action for action in certain if certain[action]]
        actions = actions or [action for action in legal if action not in certain] or list(legal)
        return actions[0] if len(actions) == 1 else _best(self, view, rng, actions, spent)


def affordable(search: Search, view: AnyView, games: int) -> int:
    """How many games can be imagined here for the price of so many usual ones."""
    return int(games / search.cost(view)) if search.cost else games


def _meter(search: Search, iterations: int) -> Callable[[int], float]:
    """A function from the number of iterations done to the share of the budget that is spent."""
    if (seconds := search.seconds) is None:
        return lambda done: done / iterations
    start = time.perf_counter()
    return lambda done: (time.perf_counter() - start) / seconds


def _best(
    search: Search,
    view: Choosing[ActionT],
    rng: random.Random,
    actions: list[ActionT],
    spent: Callable[[int], float],
) -> ActionT:
    """The action after which the imagined games go best. Each is tried in the same worlds."""
    assert view.player is not None
    advice = search.policy and search.policy(view, rng)
    rng.shuffle(actions)
    actions.sort(key=lambda action: action != advice)
    nodes = {action: Node(view.player) for action in actions}

    def merit(action: ActionT) -> float:
        return nodes[action].merit(advised=action == advice)

    # Sequential halving (Karnin, Koren and Somekh, 2013), made gradual so that a clock can drive it.
    done = 0
    while not done or spent(done) < 1:
        world = rng.getrandbits(64)
        for tried, action in enumerate(actions, 1):
            imagine(search, view, world, action, nodes[action], "play")
            done += 1
            # Among very many actions, half of the effort is kept for a second look at the best.
            if spent(done) >= (0.5 if done == tried > 1 else 1):
                break
        actions = sorted([action for action in actions if nodes[action].visits], key=merit, reverse=True)
        del actions[max(2, math.ceil(len(nodes) ** (1 - spent(done)))) :]
    return actions[0]


def imagine(
    search: Search, view: Choosing[ActionT], world: int, action: ActionT, node: Node, mode: Mode
) -> float:
    """One iteration: take the action in that world, play on, and credit the result to each choice."""
    game, rng = view.game, random.Random(world)
    state = game.step(game.sample_state(view, seed=world), action)
    state, path = descend(game, state, node, rng, search.policy, mode)
    limit = 0 if search.evaluate and search.horizon is None else search.horizon
    if limit != 0 and game.to_move(state) is not None:
        state = game.playout(state, rng, search.policy, limit)
    end, even = game.view(state, view.player), 1 / view.players
    chances: Sequence[float] = [even] * view.players
    if (outcome := game.outcome(state)) is None and search.evaluate:
        if len(chances := search.evaluate(end)) != view.players:
            raise refuse("What evaluate gives", "a chance for each player", chances)
    elif outcome is not None and outcome.winner is not None:
        chances = [player == outcome.winner for player in range(view.players)]
    weight = _DISCOUNT ** (end.ply - view.ply)
    for each in path:
        each.credit(even + (chances[each.mover] - even) * weight)
    return 0.5 if outcome and outcome.winner is None else float(chances[node.mover])
