"""A study's plots, as SVG to stand in a page. They are narrow enough for a phone."""

from __future__ import annotations

import contextlib
import io
import itertools
import re
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import attrs

from gameengines.data.extras import require
from gameengines.study.variants.estimates import Estimate, as_estimate
from gameengines.study.variants.findings import Findings
from gameengines.text import svg
from gameengines.text.display import shorten, width, wrap
from gameengines.text.phrases import Text

# Sizes are in points.
_WIDTH, _FONT, _AXIS, _EDGE = 340, 10, 36, 10
_LABEL_CELLS = 24
_STYLE = {
    "svg.fonttype": "none",  # text stays text, so the reader's own fonts draw Japanese
    "svg.hashsalt": "gameengines",  # the same study gives the same bytes
    "text.parse_math": False,
    "font.size": _FONT,
    "text.color": svg.INK,
    "axes.labelcolor": svg.FAINT,
    "axes.edgecolor": svg.LINE,
    "axes.axisbelow": True,
    "axes.unicode_minus": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "grid.color": "#e9ebee",
    "xtick.color": svg.FAINT,
    "ytick.color": svg.INK,
    "ytick.left": False,
}


def colours(count: int) -> list[str]:
    return [*itertools.islice(itertools.cycle(svg.PLAYER_COLOURS), count)]


def of_study(variants: Sequence[Findings], unit: Text, skill: Sequence[str], lang: str) -> dict[str, str]:
    """Each plot by name."""
    require("matplotlib", "reports")
    share = Text("share of games", "試合の割合")[lang]
    rivalry = Text("won by {x[0]} against {x[1]}", "{x[1]}に対する{x[0]}の勝率").format(x=skill)[lang]
    by_variant = [
        [attrs.evolve(each.skill, name=each.name, title=Text(shorten(each.name)))] for each in variants
    ]

    def plot(pick: Callable[[Findings], Sequence[Estimate]], axis: str = share, **more: Any) -> str:
        return _intervals([pick(found) for found in variants], axis, lang, **more)

    with _styled():
        plots = {
            "wins": plot(lambda found: [*found.seats, *found.bots, found.draws]),
            "skill": _intervals(by_variant, rivalry, lang, abreast=False),
            "endings": plot(lambda found: found.endings),
            "lengths": _lengths(variants, unit[lang]),
        }
        if any(found.cards for found in variants):
            axis = Text("change in win rate", "勝率の変化")[lang]
            plots["cards"] = plot(lambda found: [*map(as_estimate, found.cards)], axis, signed=True)
    return plots


def of_sweep(curves: Sequence[Mapping[str, Estimate]], option: str) -> list[tuple[Estimate, str]]:
    """A plot of each figure against the option's values, with the first of its estimates."""
    with _styled():
        return [(next(iter(curve.values())), _curve([*curve.values()], [*curve], option)) for curve in curves]


def of_shares(estimates: Sequence[Estimate], axis: str, lang: str) -> str:
    with _styled():
        return _intervals([estimates], axis, lang)


@contextlib.contextmanager
def _styled() -> Iterator[None]:
    with require("matplotlib.style", "reports").context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


def _curve(estimates: Sequence[Estimate], values: Sequence[str], option: str) -> str:
    labels = [wrap(shorten(value), max(44 // len(values), 4))[:3] for value in values]
    axes = _axes(130, 50, below=12 * (max(map(len, labels)) - 1))
    colour, figure = colours(1)[0], estimates[0].figure
    places = [*map(int, values)] if all(map(str.isdecimal, values)) else [*range(len(values))]
    points = [(x, each.value, each.low, each.high) for x, each in zip(places, estimates, strict=True)]
    across, middles, lows, highs = zip(*sorted(points), strict=True)
    axes.plot(across, middles, "o-", color=colour, markersize=5)
    axes.fill_between(across, lows, highs, color=colour, alpha=0.15, linewidth=0)
    axes.set_xticks(places, ["\n".join(label) for label in labels])
    axes.margins(x=0.3 / len(values))
    axes.set(xlabel=shorten(option))
    if figure == "card":
        axes.axhline(0, color=svg.INK, linewidth=0.8)
    if figure != "median":
        axes.yaxis.set_major_formatter("{x:+z.0%}" if figure == "card" else "{x:.0%}")
    axes.grid()
    return _svg(axes)


def _intervals(
    series: Sequence[Sequence[Estimate]], axis: str, lang: str, *, signed: bool = False, abreast: bool = True
) -> str:
    """A row for each figure, with a dot and a bar for each variant. A hollow dot is within the noise.

    Variants stand `abreast` in a row, unless each has a row of its own.
    """
    gap = 7 * abreast
    titles = {(each.figure, each.name): each.title[lang] for estimates in series for each in estimates}
    rows = {key: row for row, key in enumerate(titles)}
    labels = [wrap(title, _LABEL_CELLS)[:3] for title in titles.values()]
    pitch = max(10 + gap * len(series), 7 + 12 * max(map(len, labels)))
    # Capitals are about a fifth wider than other letters.
    cells = max(width(line) + sum(map(str.isupper, line)) / 5 for label in labels for line in label)
    margin = min(cells, 1.2 * _LABEL_CELLS) * _FONT * 0.62
    axes = _axes(pitch * len(rows), margin + _EDGE)
    for number, (estimates, colour) in enumerate(zip(series, colours(len(series)), strict=True)):
        for each in estimates:
            y = rows[each.figure, each.name] + (number - (len(series) - 1) / 2) * gap / pitch
            fill = svg.WHITE if signed and not each.clear else colour
            axes.plot([each.low, each.high], [y, y], color=colour, linewidth=1.3, alpha=0.6)
            axes.plot(each.value, y, "o", color=colour, markerfacecolor=fill, markersize=5, clip_on=False)
    axes.set_yticks(range(len(rows)), ["\n".join(label) for label in labels])
    axes.set(ylim=(len(rows) - 0.5, -0.5), xlabel=axis)
    axes.hlines([row + 0.5 for row in range(len(rows) - 1)], -1, 1, color="#f1f2f4", linewidth=0.6, zorder=0)
    ends = [end for estimates in series for each in estimates for end in (each.low, each.high)]
    axes.set_xlim((min(*ends, 0) - 0.02, max(*ends, 0) + 0.02) if signed else (0, 1))
    axes.axvline(0, color=svg.FAINT, linewidth=0.8, zorder=1)
    axes.locator_params(axis="x", nbins=5)
    axes.xaxis.set_major_formatter(lambda x, _: f"{x:+.0%}" if signed and abs(x) > 1e-9 else f"{x:z.0%}")
    axes.grid(axis="x")
    return _svg(axes)


def _lengths(variants: Sequence[Findings], unit: str) -> str:
    """The share of games that are over by each length."""
    axes, end = _axes(130, 40), 1
    dashes = itertools.cycle(["-", "--", ":", "-."])  # so that equal curves all show
    for found, colour in zip(variants, colours(len(variants)), strict=True):
        games = sum(found.lengths.values())
        over = [count / games for count in itertools.accumulate(found.lengths.values())]
        axes.step([0, *found.lengths], [0, *over], next(dashes), where="post", color=colour, linewidth=1.6)
        # A few very long games should not squeeze the rest into a corner.
        end = max(end, next(n for n, share in zip(found.lengths, over, strict=True) if share >= 0.98))
    axes.set(xlim=(0, end * 1.05), ylim=(0, 1.02), xlabel=unit)
    axes.locator_params(axis="x", integer=True, nbins=7)
    axes.yaxis.set_major_formatter("{x:.0%}")
    axes.grid()
    return _svg(axes)


def _axes(height: float, margin: float, below: float = 0) -> Any:
    """Axes with fixed margins, since Matplotlib cannot measure text for which it has no font."""
    total = height + below + _AXIS + _EDGE
    figure = require("matplotlib.figure", "reports").Figure(figsize=(_WIDTH / 72, total / 72))
    return figure.add_axes(
        (margin / _WIDTH, (below + _AXIS) / total, 1 - (margin + 2 * _EDGE) / _WIDTH, height / total)
    )


def _svg(axes: Any) -> str:
    """Without a file's header, and without the ids that several plots in a page would repeat."""
    file = io.StringIO()
    metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
    axes.figure.savefig(file, format="svg", metadata=metadata, transparent=True)
    drawing = re.sub(r'(?s)^.*?<svg [^>]*(viewBox="[^"]*")[^>]*>', r"<svg \1>", file.getvalue(), count=1)
    return re.sub(r'<g id="[^"]*"|(?s:<style.*?</style>)', lambda m: "<g" if m[0][1] == "g" else "", drawing)
