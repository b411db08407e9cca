"""What a study found under one variant."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from gameengines.arena.results import DRAWS, wilson
from gameengines.core.outcome import ending
from gameengines.study.variants.estimates import Estimate, Key, Sample, Worth, as_estimate, minus
from gameengines.study.variants.experiments import LENGTH, PLAIN, SKILL, Seen, Table
from gameengines.text.display import shorten
from gameengines.text.phrases import Text

_BOUNDS = {"length": math.inf, "card": 2.0}  # of a difference; that of any share is 1
_FOR_ANY_TABLE_SIZE = ("draws", "ending", "forfeits", "length")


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
        skill: The share that the stronger bot won against the weaker.
        cards: What each card or skill is worth, the best first. Those that cannot be tried are left out.
        differences: Each figure, less that of the study's first variant. Win rates are compared only between
            variants with equally many players.
        lengths: How many games had each length, rounded up.
    """

    name: str
    options: Mapping[str, Any] = attrs.field(hash=False)
    seats: tuple[Estimate, ...]
    bots: tuple[Estimate, ...]
    draws: Estimate
    endings: tuple[Estimate, ...]
    forfeits: Estimate
    length: Estimate
    skill: Estimate
    cards: tuple[Worth, ...]
    differences: tuple[Estimate, ...]
    lengths: Mapping[int, int] = attrs.field(hash=False, repr=False)


def figures(found: Findings) -> list[Estimate]:
    """All but the cards and the differences, in the order of a table."""
    return [*found.seats, *found.bots, found.draws, found.forfeits, *found.endings, found.length, found.skill]


@attrs.define
class Ledger:
    """A variant's sums by experiment: its `own` results, and their `changes` from the first variant's."""

    table: Table
    own: dict[Key, Sample] = attrs.Factory(lambda: defaultdict(Sample))
    changes: dict[Key, Sample] = attrs.Factory(lambda: defaultdict(Sample))
    lengths: Counter[int] = attrs.Factory(Counter)

    def note(self, experiment: Key, seen: Seen | None, *, baseline: Seen | None) -> None:
        if seen is None:
            return
        self.own[experiment].add(seen)
        if baseline is not None:
            self.changes[experiment].add(minus(seen, baseline))
        if LENGTH in seen:
            self.lengths[math.ceil(seen[LENGTH])] += 1


def findings_of(
    ledgers: Sequence[Ledger], options: Mapping[str, Mapping[str, object]], bots: Sequence[str]
) -> tuple[Findings, ...]:
    reasons = sorted(
        {name for each in ledgers for figure, name in each.own[PLAIN].sums if figure == "ending"}
    )
    first, *others = [_findings(each, options[each.table.name], bots, reasons) for each in ledgers]
    compared = [_comparable(found, first, each) for found, each in zip(others, ledgers[1:], strict=True)]
    among = sum(map(len, compared))
    return first, *(
        attrs.evolve(found, differences=tuple(_change(figure, ledger, among) for figure in each))
        for found, ledger, each in zip(others, ledgers[1:], compared, strict=True)
    )


def _findings(
    ledger: Ledger, options: Mapping[str, object], bots: Sequence[str], reasons: list[str]
) -> Findings:
    table, plain = ledger.table, ledger.own[PLAIN]

    def share(figure: str, name: str, title: Text, clear: bool | None = None) -> Estimate:
        sample = ledger.own[_experiment(figure, name)]
        interval = wilson(sample.sums[figure, name], sample.size)
        return Estimate(figure, name, sample.mean((figure, name)), *interval, sample.size, clear, title)

    tests = 1 if table.players == 2 else table.players  # with two seats, one's lead is the other's lag
    low, high = plain.interval(LENGTH)
    length = Text("length in {unit}", "長さ（{unit}）").format(unit=table.spec.game.unit)
    return Findings(
        name=table.name,
        options=dict(options),
        seats=tuple(
            share("seat", str(seat), title, plain.is_clear(("lead", str(seat)), tests))
            for seat, title in enumerate(_seat_titles(table))
        ),
        bots=tuple(
            share("bot", str(n), Text("bot {n} ({name})", "ボット{n}（{name}）").format(n=n, name=name))
            for n, name in enumerate(bots if len(bots) > 1 else ())
        ),
        draws=share("draws", "", DRAWS),
        endings=tuple(share("ending", why, ending(why, table.spec.game.endings)) for why in reasons),
        forfeits=share("forfeits", "", Text("forfeits", "反則")),
        length=Estimate(*LENGTH, plain.mean(LENGTH), max(low, 0.0), high, plain.size, None, length),
        skill=share(*SKILL, Text("the stronger bot", "強いボット")),
        cards=_cards(ledger),
        differences=(),
        lengths=dict(sorted(ledger.lengths.items())),
    )


def _seat_titles(table: Table) -> list[Text]:
    titles = [Text("seat {n}", "席{n}").format(n=seat) for seat in range(table.players)]
    for seat, entrant in enumerate(() if table.random_builds else table.variant.game.entrants(table.variant)):
        if entrant.name:
            titles[seat] += Text(f" ({shorten(entrant.name.en, 20)})", f"（{shorten(entrant.name.ja, 10)}）")
    return titles


def _cards(ledger: Ledger) -> tuple[Worth, ...]:
    tried = [item for item in ledger.table.variant.items() if ("card", item.name) in ledger.own]
    cards = []
    for item in tried:
        sample = ledger.own[key := ("card", item.name)]
        low, high = _within(sample.paired_interval(key), 1.0)
        clear = sample.is_clear(key, len(tried))
        cards.append(Worth(item.name, sample.mean(key), low, high, sample.size, clear, item.title, item.text))
    return tuple(sorted(cards, key=lambda card: -card.effect))


def _comparable(found: Findings, first: Findings, ledger: Ledger) -> list[Estimate]:
    return [
        each
        for each in [*figures(found), *map(as_estimate, found.cards)]
        if _experiment(each.figure, each.name) in ledger.changes
        and (len(found.seats) == len(first.seats) or each.figure in _FOR_ANY_TABLE_SIZE)
    ]


def _change(of: Estimate, ledger: Ledger, among: int) -> Estimate:
    key = of.figure, of.name
    sample = ledger.changes[_experiment(*key)]
    low, high = _within(sample.paired_interval(key), _BOUNDS.get(of.figure, 1.0))
    return Estimate(*key, sample.mean(key), low, high, sample.size, sample.is_clear(key, among), of.title)


def _experiment(figure: str, name: str) -> Key:
    return (figure, name) if figure in ("card", "skill") else PLAIN


def _within(interval: tuple[float, float], bound: float) -> tuple[float, float]:
    return max(interval[0], -bound), min(interval[1], bound)
