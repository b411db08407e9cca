"""Tables of Markdown, wikis and spreadsheets, turned into lines that each start with their heading."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator

from gameengines.celestial.sheets.headings import Heading, headings
from gameengines.celestial.sheets.markup import Line, classify, trimmed
from gameengines.core.typed import fold

MAX_COLUMNS = 64
_DIVIDER = r"(?=.*\|)(?=.*-)[-:|+ ]+"
_CAPTIONS = {
    "",
    "#",
    "項目",
    "内容",
    "値",
    "数値",
    "番号",
    "枠",
    "スロット",
    "スキル名",
    "パターン名",
    "パネル",
    "コスト",
    "タグ",
    "種別",
    "効果",
    "説明",
    "field",
    "item",
    "stat",
    "attribute",
    "value",
    "no",
    "slot",
    "panels",
    "cost",
    "tags",
    "tag",
    "type",
    "effect",
    "description",
}


_COUNTS = {"数", "個数", "枠数", "count", "copies", "qty"}


def without_tables(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines, with tabs between a row's cells, and with a column's heading before each cell under it."""
    for has_cells, run in itertools.groupby(_tabbed(lines), _has_cells):
        yield from _rows(list(run)) if has_cells else run  # noqa: B031


def _has_cells(line: Line) -> bool:
    return "\t" in line.plain and not line.plain.startswith("# ")


def _tabbed(lines: Iterable[Line]) -> Iterator[Line]:
    for has_bars, run in itertools.groupby(lines, lambda line: "|" in line.plain):
        rows = list(run)
        is_ruled = has_bars and any(re.fullmatch(_DIVIDER, row.plain) for row in rows)
        for row in rows:
            if not (is_ruled or (has_bars and re.fullmatch(r"\|(?!\|.*\|\|$).*\|h?", row.plain))):
                yield row
            elif not re.fullmatch(_DIVIDER, row.plain):
                inside = re.sub(r"^[|｜]|[|｜]h?$", "", trimmed(row.text))
                cells = "\t".join(cell.strip() for cell in re.split("[|｜]", inside))
                for piece in re.split("<br ?/?>|&br;", cells):
                    yield classify(row.number, piece, row.quoting)


def _rows(rows: list[Line]) -> Iterator[Line]:
    titles = rows[0].text.split("\t")
    if len(titles) > MAX_COLUMNS or len(rows) == 1:
        yield from rows
        return
    found = [_heading_alone(title) for title in titles]
    captions = [fold(title).strip("*~_.:") for title in titles]
    is_caption = [each in _CAPTIONS or each in _COUNTS or each.isdecimal() for each in captions]
    are_titles = all(any(pair) for pair in zip(found, is_caption, strict=True)) and bool(titles[-1])
    is_a_figure = found[0] is not None and captions[1].isdecimal()
    if are_titles and any(is_caption) and not is_a_figure and captions[1:2] != [""]:
        # The row names the columns of one field, as in スキル, コスト, 効果.
        lists = [each.word for each in found if each and each.field in ("patterns", "skills")]
        yield from (classify(rows[0].number, f"{word}:", rows[0].quoting) for word in lists[:1])
        for row in rows[1:]:
            cells = itertools.zip_longest(row.text.split("\t"), captions, fillvalue="")
            counted = [f"×{cell}" if title in _COUNTS and cell.isdecimal() else cell for cell, title in cells]
            yield classify(row.number, "\t".join(counted), row.quoting)
    elif any(found[::2]) and any(found[1::2]):  # in a row of headings and their values, those would alternate
        for row in rows[1:]:
            for title, cell in itertools.zip_longest(titles, row.text.split("\t"), fillvalue=""):
                if cell.strip():
                    yield classify(row.number, f"{title.strip()[:40].rstrip(':：')}: {cell}", row.quoting)
    else:
        yield from rows


def _heading_alone(cell: str) -> Heading | None:
    found = headings(cell)
    return found[0] if len(found) == 1 and found[0].field != "unknown" and not found[0].value else None
