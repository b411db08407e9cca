"""A finished study: as a table, as rows and as a page."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import attrs

from gameengines.arena.results import INTERVAL
from gameengines.core.spec import GameSpec
from gameengines.data.clients import to_json
from gameengines.study import pages
from gameengines.study.variants import plots, sweep, wording
from gameengines.study.variants.estimates import Estimate, as_estimate
from gameengines.study.variants.findings import Findings, figures
from gameengines.text.display import Shown, columns, printable, shorten
from gameengines.text.names import told_apart
from gameengines.text.phrases import Text, as_text


@attrs.frozen
class Study(Shown):
    """What `run` found. ``str()`` gives a table, and `~gameengines.to_json` plain data.

    Attributes:
        spec: The game.
        seed: The seed that gives this study again.
        games: How many plain games each variant had.
        bots: The names of those who played.
        skill: The names of the stronger bot and the weaker.
        variants: The findings under each, in the order given.
        varied: The option that was swept, if the variants are named as in ``goal=20``.
    """

    spec: GameSpec = attrs.field(eq=False)
    seed: int
    games: int
    bots: tuple[str, ...]
    skill: tuple[str, ...]
    variants: tuple[Findings, ...]
    varied: str = ""

    json_fields = ("seed", "games", "bots", "skill", "unit", "varied", "variants", "rows")

    @property
    def unit(self) -> str:
        """What lengths are counted in, in English."""
        return self.spec.game.unit.en

    @property
    def rows(self) -> list[dict[str, Any]]:
        """Every figure as a flat row, for ``pandas.DataFrame(study.rows)``.

        A row has its ``variant`` and the fields of an `Estimate`. Its ``baseline`` is None, or for a
        difference the name of the first variant.
        """
        return [
            {"variant": found.name, "baseline": baseline, **to_json(each)}
            for found in self.variants
            for baseline, estimates in [
                (None, [*figures(found), *map(as_estimate, found.cards)]),
                (self.variants[0].name, found.differences),
            ]
            for each in estimates
        ]

    def __str__(self) -> str:
        return self.table()

    def table(self, lang: str = "en") -> str:
        """The findings in short, and then each variant's figures, its cards, and how it differs."""
        first, names = self.variants[0], _names(self)
        parts = [_lines([self.spec.title, *_headlines(self)], lang)]
        for name, sentences in zip(names, _summaries(self), strict=True):
            parts.append(f"{name}:\n" + textwrap.indent(_lines(sentences, lang), "  "))
        parts.append(_lines([_setting(self)], lang))
        for found, name in zip(self.variants, names, strict=True):
            rows = [(wording.label(x), wording.amount(x).rjust(6), wording.span(x)) for x in _shown(found)]
            parts.append(f"== {name} ==\n" + _columns([["", "", INTERVAL], *rows], lang))
            if found.cards:
                heading = Text("change in win rate", "勝率の変化")
                parts.append(_judged(heading, map(as_estimate, found.cards), lang, change=False))
            if found is not first:
                heading = Text("change from {first}", "{first}との差").format(first=names[0])
                parts.append(_judged(heading, _changes(found, first), lang, change=True))
        if self.varied:
            parts += _sweep_table(self, lang)
        return "\n\n".join(parts)

    def html(self, lang: str = "en") -> str:
        """One page with plots, which needs no other file. It takes the extra ``reports``."""
        names = _names(self)
        shared = _shared([found.options for found in self.variants])
        # A row for each figure that any variant has, with each variant's estimate or None.
        rows: dict[tuple[str, str], list[Estimate | None]] = {}
        for column, found in sorted(enumerate(self.variants), key=lambda item: -len(item[1].seats)):
            for each in figures(found):
                rows.setdefault((each.figure, each.name), [None] * len(names))[column] = each
        return pages.render(
            "study.html",
            lang,
            study=self,
            setting=_setting(self),
            variants=[*zip(self.variants, names, plots.colours(len(names)), strict=True)],
            rows=[row for row in rows.values() if any(each and _happens(each) for each in row)],
            changes=[_changes(found, self.variants[0]) for found in self.variants],
            as_estimate=as_estimate,
            plots=plots.of_study(self.variants, self.spec.game.unit, self.skill, lang),
            curves=plots.of_sweep(sweep.curves(self.variants), self.varied) if self.varied else [],
            headlines=_headlines(self),
            summaries=[*_summaries(self)],
            shared_options=shared,
            own_options=[_without(found.options, shared) for found in self.variants],
            words=wording,
        )


def _verdict(study: Study) -> list[Text]:
    return sweep.verdict(study.variants) if study.varied else []


def _headlines(study: Study) -> list[Text]:
    return [*_verdict(study), *wording.too_few(study.games)]


def _summaries(study: Study) -> Iterator[list[Text]]:
    """A few sentences on each variant."""
    first, unit = study.variants[0], study.spec.game.unit
    for place, found in enumerate(study.variants, 1):
        sentences = wording.in_short(found, place, study.seed, unit, swept_card=bool(_verdict(study)))
        yield sentences if found is first else [wording.comparison(found, first), *sentences]


def _shared(tables: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """The options that all the variants have alike."""
    shared = {}
    for key, value in tables[0].items():
        values = [table[key] for table in tables if key in table]
        if values.count(value) == len(tables):
            shared[key] = value
        elif sum(isinstance(each, Mapping) for each in values) == len(tables) and (inner := _shared(values)):
            shared[key] = inner
    return shared


def _without(options: Mapping[str, Any], shared: Mapping[str, Any]) -> dict[str, Any]:
    return {
        key: _without(value, shared[key]) if key in shared else value
        for key, value in options.items()
        if key not in shared or value != shared[key]
    }


def _lines(texts: Iterable[Text], lang: str) -> str:
    return "\n".join(printable(text[lang]) for text in texts)


def _sweep_table(study: Study, lang: str) -> list[str]:
    curves = sweep.curves(study.variants)
    heading: list[Text | str] = [
        study.varied,
        *(wording.label(next(iter(curve.values()))) for curve in curves),
    ]
    rows: list[list[Text | str]] = [
        [value, *(_with_span(curve[value]) if value in curve else "" for curve in curves)]
        for value in map(sweep.value_of, study.variants)
    ]
    return [*filter(None, [_columns([heading, *rows], lang), _lines(_verdict(study), lang)])]


def _with_span(each: Estimate) -> Text:
    signed = each.figure == "card"
    return Text("{value} ({span})").format(
        value=wording.amount(each, signed=signed), span=wording.span(each, signed=signed)
    )


def _names(study: Study) -> list[str]:
    return told_apart([shorten(found.name) for found in study.variants], "en")


def _setting(study: Study) -> Text:
    return wording.setting(study.games, study.seed, study.bots, study.skill)


def _happens(each: Estimate) -> bool:
    return each.value > 0 or each.figure not in ("ending", "forfeits")


def _shown(found: Findings) -> list[Estimate]:
    return [*filter(_happens, figures(found))]


def _changes(found: Findings, first: Findings) -> list[Estimate]:
    """The differences to show: those in figures that either variant lists, and any other that is clear."""
    shown = {(each.figure, each.name) for each in _shown(found) + _shown(first)}
    return [each for each in found.differences if each.clear or (each.figure, each.name) in shown]


def _judged(heading: Text, estimates: Iterable[Estimate], lang: str, *, change: bool) -> str:
    rows = [
        (
            wording.label(each) if change else each.title,
            wording.amount(each, signed=True).rjust(7),
            wording.span(each, signed=True),
            wording.verdict(each, change=change),
        )
        for each in estimates
    ]
    return _columns([[heading, "", INTERVAL, ""], *rows], lang)


def _columns(rows: Sequence[Sequence[Text | str]], lang: str) -> str:
    return columns([[as_text(cell)[lang] for cell in row] for row in rows])
