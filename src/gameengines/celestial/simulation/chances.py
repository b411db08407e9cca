"""How likely each of two characters is to win: computed as far as a budget goes, and sampled from there."""

from __future__ import annotations

import contextlib
import itertools
import math
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from numbers import Real

import attrs

from gameengines.arena.results import DRAWS, INTERVAL, wilson
from gameengines.celestial.match.dice import Dice
from gameengines.celestial.rules.options import STANDARD, Rules
from gameengines.celestial.rules.revisions import require_latest
from gameengines.celestial.sheets.character import Character
from gameengines.celestial.simulation.battles import new_game
from gameengines.celestial.simulation.draws import Luck, TooCostly
from gameengines.celestial.simulation.listing import Listing
from gameengines.celestial.simulation.outcomes import play_in_full
from gameengines.celestial.simulation.turns import Turns, cost_of, turns_between
from gameengines.celestial.state import State
from gameengines.core.stream import Stream, derive
from gameengines.data.validation import refuse
from gameengines.plan.plan import program_of
from gameengines.plan.running.runtime import MAX_CALLS, MAX_GAME_CALLS
from gameengines.text.display import Shown, columns
from gameengines.text.errors import PlanLimitError
from gameengines.text.names import told_apart
from gameengines.text.phrases import LINES, Text

_BUDGET = 700_000  # at an effort of 1, in the units of a match's work
_SAMPLING = 0.25  # the part of the budget that listing leaves
_MAX_LISTING = 4 * _BUDGET  # whatever the effort, since listing takes memory
_MAX_EFFORT = 1000
_MATCH_COST = 15  # of sampling a match, besides what is played
_PLIES_PER_COST = 3  # that are only looked up
_TOLERANCE = 1e-11  # so little may be undecided in an exact result


@attrs.frozen
class Chances(Shown):
    """How likely a match between two characters is to end in each way. ``str()`` gives a table.

    Attributes:
        win: The probability that the first character wins.
        loss: That the second wins.
        draw: That neither does.
        exact: Whether these were computed, to nine decimal places or more. Otherwise they are estimates.
        low: The lower end of a 95% interval for `win`; `win` itself if that is exact.
        high: The upper end.
        loss_low: The lower end of such an interval for `loss`.
        loss_high: The upper end.
        games: How many battles were sampled; 0 if the figures are exact.
        forfeits: For each character, the probability that it loses because a plan does too much work.
        names: What the table calls the two.
    """

    win: float
    loss: float
    draw: float
    exact: bool
    low: float
    high: float
    loss_low: float
    loss_high: float
    games: int
    forfeits: tuple[float, float] = attrs.field(repr=False)
    names: tuple[Text, Text] = attrs.field(eq=False, repr=False)

    json_fields = (
        "win",
        "loss",
        "draw",
        "exact",
        "low",
        "high",
        "loss_low",
        "loss_high",
        "games",
        "forfeits",
    )

    def __str__(self) -> str:
        return self.table()

    def table(self, lang: str = "en", names: Sequence[str | Text] | None = None) -> str:
        """The chances as text, with the two characters under their `names`."""
        a, b, neither = told_apart([*(names or self.names), DRAWS], lang)
        rows = [
            ["", Text("chance", "確率")[lang], INTERVAL[lang]],
            [a, percent(self.win), f"{percent(self.low)} - {percent(self.high)}"],
            [b, percent(self.loss), f"{percent(self.loss_low)} - {percent(self.loss_high)}"],
            [neither, percent(self.draw), ""],
        ]
        lines = [
            Text(columns([row[:2] if self.exact else row for row in rows])),
            _EXACT if self.exact else _ESTIMATED.format(games=self.games),
        ]
        for name, share in zip((a, b), self.forfeits, strict=True):
            lines += [_FORFEITS.format(name=name, share=percent(share))] if share else []
        return LINES.join(lines)[lang]


_EXACT = Text(
    "These chances are exact: every way that the dice can fall is counted.",
    "サイコロの出方をすべて数えた、厳密な確率です。",
)
_ESTIMATED = Text(
    "These chances are estimates, from {games:,} sampled battles. More effort narrows the intervals.",
    "{games:,}試合の抽出による推定値です。計算量（effort）を増やすと区間が狭まります。",
)
_FORFEITS = Text(
    "{name} forfeits {share} of the battles, since a plan does too much work.",
    "{name}は{share}の試合で、プランの処理が多すぎて反則負けになります。",
)


def percent(share: float, places: int = 1) -> str:
    """A probability for people to read. Only the certain and the impossible are shown as 100% and 0%."""
    least = 0.01 / 10**places
    if 0 < share < least:
        return f"<{least:.{places}%}"
    return f">{1 - least:.{places}%}" if 1 - least < share < 1 else f"{share:.{places}%}"


def chances(
    a: Character,
    b: Character,
    *,
    seed: int | None = None,
    rules: Rules = STANDARD,
    effort: float = 1.0,
    progress: Callable[[int, int], object] | None = None,
) -> Chances:
    """The chances of a win, a loss and a draw for `a`, when both play by their plans, over all the bouts.

    They are exact if every position that can arise is listed within the budget. Otherwise the part that is
    left over is sampled. Plans that look back on earlier turns are always sampled, and so are operations of
    your own. As in `odds`, a character whose plan does too much work forfeits.

    Args:
        a: Player 0.
        b: Player 1.
        seed: Settles the sampled battles. An exact result does not depend on it.
        rules: As for `new_game`.
        effort: The budget, where 1 is about two seconds. It is counted and not timed, so the same arguments
            give the same result on any machine.
        progress: Is called with the part of the budget that is spent, and the whole.

    Example:
        >>> from gameengines import celestial
        >>> ann = celestial.Character.from_fields(vitality=4, patterns="水", skills="安らぎ")
        >>> bo = celestial.Character.from_fields(vitality=6, patterns="地", skills="報復")
        >>> found = celestial.chances(ann, bo)
        >>> round(found.win, 9), found.exact
        (0.1875, True)
    """
    if isinstance(effort, bool) or not (isinstance(effort, Real) and 0 < effort <= _MAX_EFFORT):
        wanted = Text(f"above 0 and at most {_MAX_EFFORT}", f"0より大きく{_MAX_EFFORT}以下の数")
        raise refuse("effort", wanted, effort)
    start, budget = new_game(a, b, seed=0, rules=rules), math.ceil(effort * _BUDGET)
    require_latest(rules)
    rng = random.Random(derive(seed, "chances"))

    def on_cost(cost: int) -> None:
        if progress is not None:
            progress(min(cost, budget - 1), budget)

    count, cost = None, 0
    programs = program_of(a.plans).without_idle_rolls(), program_of(b.plans).without_idle_rolls()
    if turns := turns_between(start.board, programs):
        with contextlib.suppress(TooCostly, PlanLimitError):
            count = _listed(turns, budget, rng, on_cost)
        cost = min(turns.cost, budget // 2)
    if count is None:
        count = _Count({0: 0.0, 1: 0.0, None: 0.0}, undecided=1.0)
        count.sample(_in_full(start, a, b, rng, count.forfeits), cost, budget, on_cost)
    if progress is not None:
        progress(budget, budget)
    return count.chances((_name(a), _name(b)))


def _name(character: Character) -> Text:
    return Text(character.name, character.japanese_name or character.name)


@attrs.define
class _Count:
    """The probability of each winner as far as it is `known`, and a sample of the `undecided` rest."""

    known: dict[int | None, float]
    undecided: float
    sampled: Counter[int | None] = attrs.Factory(Counter)
    forfeits: Counter[int] = attrs.Factory(Counter)

    def sample(
        self,
        matches: Iterator[tuple[int | None, int]],
        cost: int,
        budget: int,
        on_cost: Callable[[int], object],
    ) -> None:
        """Count matches, each a winner and a cost, until the budget is spent."""
        for winner, more in matches:
            self.sampled[winner] += 1
            on_cost(cost := cost + _MATCH_COST + more)
            if cost >= budget:
                break

    def chances(self, names: tuple[Text, Text]) -> Chances:
        games = self.sampled.total()
        (win, low, high), (loss, *loss_bounds), (draw, *_) = (self._estimate(each) for each in (0, 1, None))
        forfeits = self.forfeits[0] / max(games, 1), self.forfeits[1] / max(games, 1)
        return Chances(
            win, loss, draw, not games, low, high, loss_bounds[0], loss_bounds[1], games, forfeits, names
        )

    def _estimate(self, winner: int | None) -> list[float]:
        """A probability, and the ends of its interval."""
        wins, games, shares = self.sampled[winner], self.sampled.total(), [0.0, 0.0, 0.0]
        if games:
            # Half a game more on each side keeps the interval honest for rates near 0 and 1.
            low, high = wilson(max(wins - 0.5, 0), games)[0], wilson(min(wins + 0.5, games), games)[1]
            shares = [wins / games, low, high]
        whole = sum(self.known.values()) + self.undecided  # 1, but for rounding
        return [min((self.known[winner] + self.undecided * share) / whole, 1.0) for share in shares]


def _listed(turns: Turns, budget: int, rng: random.Random, on_cost: Callable[[int], object]) -> _Count:
    luck, for_listing = Luck(_dice(rng), rng.getrandbits(64)), round(budget * (1 - _SAMPLING))
    turns.begin(luck)
    listing = Listing(turns, min(for_listing, _MAX_LISTING), on_cost)
    undecided = sum(probability for _, _, probability in listing.undecided)
    if undecided < _TOLERANCE:
        return _Count(listing.winners, 0.0)
    count = _Count(listing.winners, undecided)
    cost = min(listing.cost, for_listing)
    count.sample(_from_where_it_stopped(listing, turns, rng, luck), cost, budget, on_cost)
    return count


def _from_where_it_stopped(
    listing: Listing, turns: Turns, rng: random.Random, luck: Luck
) -> Iterator[tuple[int | None, int]]:
    weights = list(itertools.accumulate(probability for _, _, probability in listing.undecided))
    while True:
        ((position, elapsed, _),) = rng.choices(listing.undecided, cum_weights=weights)
        before = turns.cost
        outcome, plies = turns.walk(position, luck, elapsed, listing.spent, listing.calls)
        yield outcome.winner, turns.cost - before + plies // _PLIES_PER_COST


def _in_full(
    start: State, a: Character, b: Character, rng: random.Random, forfeits: Counter[int]
) -> Iterator[tuple[int | None, int]]:
    while True:
        try:
            outcome, _, cost = play_in_full(
                State(start.board, _dice(rng)), a.plans, b.plans, rng.getrandbits(64)
            )
        except PlanLimitError as error:
            forfeits[loser := error.player or 0] += 1
            yield (
                1 - loser,
                cost_of(0, MAX_GAME_CALLS if error.code == "game_too_costly" else MAX_CALLS),
            )
        else:
            yield outcome.winner, cost


def _dice(rng: random.Random) -> Dice:
    return Dice((), Stream.from_seed(rng.getrandbits(64)))
