"""Independent measurements of what each action is worth.

The games of one growing tree are not independent: all go badly until it happens on a good line, and all go
well after that. So each sample here comes from a small tree of its own, and the samples' spread includes the
luck of finding such a line.
"""

from __future__ import annotations

import math
import random
import statistics
from collections.abc import Sequence

from gameengines.bots import Search
from gameengines.bots.forcing import foresee
from gameengines.bots.search import affordable, imagine
from gameengines.bots.tree import Node
from gameengines.core.state import ActionT, AnyView, Choosing
from gameengines.data.validation import check_type

FINALISTS = 3  # how many actions stay to the last round
WORLDS_FOR_CERTAINTY = 100
_ROUNDS_PER_HALVING = 3
_STANDARD_ERRORS = 2.1  # Student's 95%, for about twenty samples
_PLAIN_SEARCH = Search(1000)


def search_for(view: AnyView, given: Search | None) -> Search:
    if given is not None:
        check_type("search", given, Search)
        return given
    own = view.game.bots.get("search")
    return own if isinstance(own, Search) else _PLAIN_SEARCH


def is_blind(search: Search) -> bool:
    """Whether its games are played at random to the end.

    Each is then cheap, but little more than a coin toss.
    """
    return search.policy is None and search.evaluate is None


def forced_results(search: Search, view: Choosing[ActionT], games: int) -> dict[ActionT, float]:
    """1 for the earliest certain wins, and 0 for certain losses, at a small part of the cost of `games`."""
    # Whether a proof is found should not be a matter of luck, so the caller's seed has no part in it.
    found = foresee(view, random.Random(0), affordable(search, view, games), WORLDS_FOR_CERTAINTY)
    if any(found.values()):  # it stops at one win, and there may be others as early
        found |= {action: True for action in view.legal_actions if wins_at_once(view, action)}
    return {action: float(wins) for action, wins in found.items()}


def wins_at_once(view: Choosing[ActionT], action: ActionT) -> bool:
    game = view.game
    worlds = (game.sample_state(view, seed=seed) for seed in range(WORLDS_FOR_CERTAINTY))
    outcomes = (game.outcome(game.step(world, action)) for world in worlds)
    return all(outcome is not None and outcome.winner == view.player for outcome in outcomes)


def race(
    search: Search,
    view: Choosing[ActionT],
    actions: Sequence[ActionT],
    rng: random.Random,
    *,
    games: int,
    rounds: int,
) -> dict[ActionT, list[float]]:
    """Samples of each action's result, one a round, from at most so many imagined `games` in all.

    The worse half of the actions drops out every few rounds, which a blind search starts later. A round plays
    the same worlds for each action. The earlier actions win ties, and are the ones that are tried if the
    games do not suffice for all.
    """
    samples: dict[ActionT, list[float]] = {action: [] for action in actions}
    if not actions:
        return samples
    left = affordable(search, view, games)
    grace = _ROUNDS_PER_HALVING if is_blind(search) and left >= rounds * len(actions) else 0
    halvings = (max(done - grace, 0) // _ROUNDS_PER_HALVING for done in range(rounds))
    widths = [min(max(math.ceil(len(actions) / 2**times), FINALISTS), len(actions)) for times in halvings]
    tree_size, running = max(left // sum(widths), 1), list(actions)
    for width in widths:
        running, seed = running[: min(width, left // tree_size)], rng.getrandbits(64)
        for action in running:
            samples[action].append(_sample(search, view, action, tree_size, seed))
        left -= tree_size * len(running)
        running.sort(key=lambda action: -sum(samples[action]))
    return samples


def in_trial_order(search: Search, view: Choosing[ActionT], rng: random.Random) -> list[ActionT]:
    """The legal actions: first the choice of the search's policy, and then the others at random."""
    advice = search.policy and search.policy(view, rng)
    return sorted(rng.sample(view.legal_actions, len(view.legal_actions)), key=lambda each: each != advice)


def _sample(search: Search, view: Choosing[ActionT], action: ActionT, games: int, seed: int) -> float:
    """Survey what may follow the action, and then measure the best play found, in fresh worlds."""
    assert view.player is not None
    tree, worlds, surveyed = Node(view.player), random.Random(seed), 2 * games // 3
    for _ in range(surveyed):
        imagine(search, view, worlds.getrandbits(64), action, tree, "survey")
    return statistics.fmean(
        imagine(search, view, worlds.getrandbits(64), action, tree, "exploit")
        for _ in range(games - surveyed)
    )


def interval(samples: Sequence[float]) -> tuple[float, float]:
    """A 95% interval for the mean of independent results from 0 to 1.

    Samples that all agree may still have missed a rare result. So the lower end is found as if one more had
    been a loss, and the upper end as if it had been a win.
    """
    if not samples:
        return 0.0, 1.0

    def end(extreme: float, sign: int) -> float:
        padded = [*samples, extreme]
        error = statistics.stdev(padded) / math.sqrt(len(padded))
        return statistics.fmean(padded) + sign * _STANDARD_ERRORS * error

    return max(end(0.0, -1), 0.0), min(end(1.0, 1), 1.0)
