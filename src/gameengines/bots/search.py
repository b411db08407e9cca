"""A bot that imagines games in worlds sampled from its view."""

from __future__ import annotations

import math
import random
import time
from collections.abc import Callable, Sequence
from typing import Any

import attrs

from gameengines.bots.forcing import worth_trying
from gameengines.bots.tree import Node, descend
from gameengines.core.contract import A, Bot, Game, GameView, S
from gameengines.core.hooks import Playout, offers
from gameengines.core.referee import choices
from gameengines.core.validation import as_int, as_optional_int, refuse, whole

_PATIENCE = 0.9995  # what is left of a result that comes one action later
_TRUST = 0.2  # the head start of the policy's own choice, which shrinks as the evidence grows


def _check_seconds(_: object, field: attrs.Attribute[Any], value: object) -> None:
    if value is not None and not (isinstance(value, int | float) and 0 < value < math.inf):
        raise refuse(field.name, "a number above 0", value)


def _check_function(_: object, field: attrs.Attribute[Any], value: object) -> None:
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
    policy: Bot[Any, Any] | None = attrs.field(default=None, validator=_check_function, kw_only=True)
    evaluate: Callable[[Any], Sequence[float]] | None = attrs.field(
        default=None, validator=_check_function, kw_only=True
    )
    horizon: int | None = attrs.field(
        default=None,
        converter=as_optional_int,
        validator=attrs.validators.optional(whole(0, 10**9)),
        kw_only=True,
    )

    def __call__(self, view: GameView[Any, Any, A, Any], rng: random.Random) -> A:
        if len(legal := choices(view)) == 1:
            return legal[0]
        spent = self._meter()
        actions = worth_trying(view, rng, self.iterations if self.seconds is None else 0)
        if len(actions) == 1:
            return actions[0]
        advice = self.policy(view, rng) if self.policy else None
        rng.shuffle(actions)
        actions.sort(key=lambda action: action != advice)
        assert view.player is not None
        nodes = {action: Node(view.player) for action in actions}

        def merit(action: A) -> float:
            node = nodes[action]
            return node.mean + (action == advice) * _TRUST / math.sqrt(node.visits)

        # Sequential halving (Karnin, Koren and Somekh, 2013), made gradual so that a clock can drive it.
        done = 0
        while not done or spent(done) < 1:
            world = rng.getrandbits(64)
            for tried, action in enumerate(actions, 1):
                self._imagine(view, world, action, nodes[action])
                done += 1
                # Among very many actions, half of the effort is kept for a second look at the best.
                if spent(done) >= (0.5 if done == tried > 1 else 1):
                    break
            actions = sorted([action for action in actions if nodes[action].visits], key=merit, reverse=True)
            del actions[max(2, math.ceil(len(nodes) ** (1 - spent(done)))) :]
        return actions[0]

    def _meter(self) -> Callable[[int], float]:
        """Gives the share of the effort that is spent, after so many iterations."""
        if (seconds := self.seconds) is None:
            return lambda done: done / self.iterations
        start = time.perf_counter()
        return lambda done: (time.perf_counter() - start) / seconds

    def _imagine(self, view: GameView[Any, Any, A, Any], world: int, action: A, node: Node) -> None:
        """One iteration: take the action in that world, play on, and credit the result to each choice."""
        game, rng = view.game, random.Random(world)
        state = game.step(game.sample_state(view, seed=world), action)
        state, path = descend(game, state, node, rng, self.policy)
        limit = 0 if self.evaluate and self.horizon is None else self.horizon
        if limit != 0 and game.to_move(state) is not None:
            state = (
                game.playout(state, rng, self.policy, limit)
                if offers(game, Playout)
                else self._step(game, state, rng)
            )
        end, even = game.view(state, view.player), 1 / view.players
        chances: Sequence[float] = [even] * view.players
        if (outcome := game.outcome(state)) is None and self.evaluate:
            if len(chances := self.evaluate(end)) != view.players:
                raise refuse("What evaluate gives", "a chance for each player", chances)
        elif outcome is not None and outcome.winner is not None:
            chances = [player == outcome.winner for player in range(view.players)]
        weight = _PATIENCE ** (end.ply - view.ply)
        for each in path:
            each.credit(even + (chances[each.mover] - even) * weight)

    def _step(self, game: Game[S, Any, Any, Any], state: S, rng: random.Random) -> S:
        """The playout of a game that has none of its own."""
        policy, played = self.policy, 0
        while played != self.horizon and (mover := game.to_move(state)) is not None:
            action = policy(game.view(state, mover), rng) if policy else rng.choice(game.legal_actions(state))
            state, played = game.step(state, action), played + 1
        return state
