"""What a study found under one variant."""

from __future__ import annotations

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from gameengines.arena.results import DRAWS, wilson
from gameengines.core.outcome import ending
from gameengines.core.record import AnyRecord
from gameengines.study.variants.estimates import Estimate, Key, Sample, Worth, as_estimate, median, minus
from gameengines.study.variants.experiments import LENGTH, PLAIN, SKILL, PreparedVariant, Seen
from gameengines.text.display import shorten
from gameengines.text.phrases import Text

_BOUNDS = {"length": math.inf, "card": 2.0}  # of a difference; that of any share is 1
_FOR_ANY_TABLE_SIZE = ("draws", "ending", "forfeits", "length")
RUNAWAY = 10  # a game that lasts more than so many times the median has run away
_RUNAWAYS_KEPT = 3


@attrs.frozen
class Runaway:
    """A game that lasted far longer than most.

    Attributes:
        game: Its number among the variant's plain games, from 0.
        length: How long it lasted, in the game's own unit.
        record: The game itself.
    """

    game: int
    length: float
    record: AnyRecord = attrs.field(repr=False, eq=False)

    json_fields = ("game", "length")


@attrs.frozen
class Findings:
    """What a study found under one variant.

    Attributes:
        name: The variant's.
        options: Its options, as given.
        seats: The share of the games that each seat won.
        bots: The share that each bot won, if there were several.
        draws: The share that nobody won.
        endings: The share that ended in each way, for every ending that the study saw.
        forfeits: The share in which a plan passed its limits.
        length: The mean length, in the game's own unit.
        median: The median length, which a few very long games do not move.
        skill: The share that the stronger bot won against the weaker.
        cards: What each card or skill is worth, the best first. Those that cannot be tried are left out.
        differences: Each figure, less that of the study's first variant. Win rates are compared only between
            variants with equally many players.
        lengths: How many games had each length, rounded up.
        runaway_count: How many games lasted over ten times the median.
        runaways: The three longest of those.
    """

    name: str
    options: Mapping[str, Any] = attrs.field(hash=False)
    seats: tuple[Estimate, ...]
    bots: tuple[Estimate, ...]
    draws: Estimate
    endings: tuple[Estimate, ...]
    forfeits: Estimate
    length: Estimate
    median: Estimate
    skill: Estimate
    cards: tuple[Worth, ...]
    differences: tuple[Estimate, ...]
    lengths: Mapping[int, int] = attrs.field(hash=False, repr=False)
    runaway_count: int
    runaways: tuple[Runaway, ...]


def figures(found: Findings) -> list[Estimate]:
    """All but the cards and the differences, in the order of a table."""
    shares = [*found.seats, *found.bots, found.draws, found.forfeits, *found.endings]
    return [*shares, found.median, found.length, found.skill]


@attrs.define
class Totals:
    """A variant's sums by experiment: its `own` results, and their `changes` from the first variant's."""

    variant: PreparedVariant
    own: dict[Key, Sample] = attrs.Factory(lambda: defaultdict(Sample))
    changes: dict[Key, Sample] = attrs.Factory(lambda: defaultdict(Sample))
    lengths: Counter[float] = attrs.Factory(Counter)  # to a tenth, so that they stay few
    longest: list[tuple[float, int]] = attrs.Factory(list)  # with the games' numbers

    def note(self, experiment: Key, seen: Seen | None, *, baseline: Seen | None) -> None:
        if seen is None:
            return
        self.own[experiment].add(seen)
        if baseline is not None:
            self.changes[experiment].add(minus(seen, baseline))
        if LENGTH in seen:
            length, number = math.ceil(round(10 * seen[LENGTH], 6)) / 10, self.own[PLAIN].size - 1
            self.lengths[length] += 1
            self.longest = heapq.nlargest(_RUNAWAYS_KEPT, [*self.longest, (length, number)])


def findings_of(
    all_totals: Sequence[Totals], options: Mapping[str, Mapping[str, object]], bots: Sequence[str]
) -> tuple[Findings, ...]:
    reasons = sorted(
        {name for each in all_totals for figure, name in each.own[PLAIN].sums if figure == "ending"}
    )
    first, *others = [_findings(each, options[each.variant.name], bots, reasons) for each in all_totals]
    compared = [_comparable(found, first, each) for found, each in zip(others, all_totals[1:], strict=True)]
    among = sum(map(len, compared))
    return first, *(
        attrs.evolve(found, differences=tuple(_change(figure, totals, among) for figure in each))
        for found, totals, each in zip(others, all_totals[1:], compared, strict=True)
    )


def _findings(
    totals: Totals, options: Mapping[str, object], bots: Sequence[str], reasons: list[str]
) -> Findings:
    variant, plain, game = totals.variant, totals.own[PLAIN], totals.variant.rules.game

    def share(figure: str, name: str, title: Text, clear: bool | None = None) -> Estimate:
        sample = totals.own[_experiment(figure, name)]
        interval = wilson(sample.sums[figure, name], sample.size)
        return Estimate(figure, name, sample.mean((figure, name)), *interval, sample.size, clear, title)

    tests = 1 if variant.players == 2 else variant.players  # with two seats, one's lead is the other's lag
    low, high = plain.interval(LENGTH)
    length = Text("mean length in {unit}", "長さの平均（{unit}）").format(unit=game.unit)
    middle = Text("median length in {unit}", "長さの中央値（{unit}）").format(unit=game.unit)
    usual = Estimate("median", "", *median(totals.lengths), plain.size, None, middle)
    too_long, whole_lengths = RUNAWAY * max(usual.value, 1), Counter[int]()
    for each, count in sorted(totals.lengths.items()):
        whole_lengths[math.ceil(each)] += count
    return Findings(
        name=variant.name,
        options=dict(options),
        seats=tuple(
            share("seat", str(seat), title, plain.is_clear(("lead", str(seat)), tests))
            for seat, title in enumerate(_seat_titles(variant))
        ),
        bots=tuple(
            share("bot", str(n), Text("bot {n} ({name})", "ボット{n}（{name}）").format(n=n, name=name))
            for n, name in enumerate(bots if len(bots) > 1 else ())
        ),
        draws=share("draws", "", DRAWS),
        endings=tuple(share("ending", why, ending(why, game.endings)) for why in reasons),
        forfeits=share("forfeits", "", Text("forfeits", "反則")),
        length=Estimate(*LENGTH, plain.mean(LENGTH), max(low, 0.0), high, plain.size, None, length),
        median=usual,
        skill=share(*SKILL, Text("the stronger bot", "強いボット")),
        cards=_cards(totals),
        differences=(),
        lengths=dict(whole_lengths),
        runaway_count=sum(count for each, count in totals.lengths.items() if each > too_long),
        runaways=tuple(
            Runaway(number, each, variant.plain_record(number)[0])
            for each, number in totals.longest
            if each > too_long
        ),
    )


def _seat_titles(variant: PreparedVariant) -> list[Text]:
    titles = [Text("seat {n}", "席{n}").format(n=seat) for seat in range(variant.players)]
    for seat, entrant in enumerate(() if variant.build_from else variant.rules.game.entrants(variant.rules)):
        if entrant.name:
            titles[seat] += Text(f" ({shorten(entrant.name.en, 20)})", f"（{shorten(entrant.name.ja, 10)}）")
    return titles


def _cards(totals: Totals) -> tuple[Worth, ...]:
    tried = [item for item in totals.variant.rules.items() if ("card", item.name) in totals.own]
    cards = []
    for item in tried:
        sample = totals.own[key := ("card", item.name)]
        low, high = _within(sample.paired_interval(key), 1.0)
        clear = sample.is_clear(key, len(tried))
        cards.append(Worth(item.name, sample.mean(key), low, high, sample.size, clear, item.title, item.text))
    return tuple(sorted(cards, key=lambda card: -card.effect))


def _comparable(found: Findings, first: Findings, totals: Totals) -> list[Estimate]:
    return [
        each
        for each in [*figures(found), *map(as_estimate, found.cards)]
        if _experiment(each.figure, each.name) in totals.changes
        and each.figure != "median"  # lengths are compared game by game, which gives a mean
        and (len(found.seats) == len(first.seats) or each.figure in _FOR_ANY_TABLE_SIZE)
    ]


def _change(of: Estimate, totals: Totals, among: int) -> Estimate:
    key = of.figure, of.name
    sample = totals.changes[_experiment(*key)]
    low, high = _within(sample.paired_interval(key), _BOUNDS.get(of.figure, 1.0))
    return Estimate(*key, sample.mean(key), low, high, sample.size, sample.is_clear(key, among), of.title)


def _experiment(figure: str, name: str) -> Key:
    return (figure, name) if figure in ("card", "skill") else PLAIN


def _within(interval: tuple[float, float], bound: float) -> tuple[float, float]:
    return max(interval[0], -bound), min(interval[1], bound)
