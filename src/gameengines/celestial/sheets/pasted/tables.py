"""Tables of Markdown, wikis and spreadsheets, turned into lines that each start with their heading."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator

from gameengines.celestial.sheets.pasted.headings import field_of
from gameengines.celestial.sheets.pasted.markup import Line, line_of, trimmed
from gameengines.text.typed import fold

MAX_COLUMNS = 64
_COUNTS = "数|個数|枠数|count|copies|qty"
_CAPTION = (  # what stands at the top of a column, but is no heading
    r"|#|\d+|項目|内容|数?値|番号|枠|スロット|スキル名|パターン名|パネル|コスト|タグ|種別|効果|説明"
    f"|field|item|stat|attribute|value|no|slot|panels|cost|tags?|type|effect|description|{_COUNTS}"
)


def without_tables(lines: Iterable[Line]) -> Iterator[Line]:
    for has_cells, run in itertools.groupby(_with_tabs(lines), _has_cells):
        top, *rows = run
        yield from _table(top, rows) if has_cells and rows else (top, *rows)


def _has_cells(line: Line) -> bool:
    return 0 < line.plain.count("\t") < MAX_COLUMNS and not line.plain.startswith("# ")


def _with_tabs(lines: Iterable[Line]) -> Iterator[Line]:
    """Replace the bars of table rows with tabs. A row has a bar at each end, or stands by a ``---|---``."""
    for has_bars, run in itertools.groupby(lines, lambda line: "|" in line.plain):
        rows = list(run)
        dividers = {row for row in rows if has_bars and set(row.plain) - set(":|+ ") == {"-"}}
        for row in rows:
            if not (dividers or re.fullmatch(r"\|(?!\|.*\|\|$).*\|h?", row.plain)):
                yield row
            elif row not in dividers:
                inside = re.sub(r"^[|｜]|[|｜]h?$", "", trimmed(row.text))
                cells = "\t".join(cell.strip() for cell in re.split("[|｜]", inside))
                for text in re.split("<br ?/?>|&br;", cells):
                    yield line_of(row.number, text, row.quoting)


def _table(top: Line, rows: list[Line]) -> Iterator[Line]:
    titles = [fold(title[:40]).strip("*~_.:[]【】") for title in top.text.split("\t")[:MAX_COLUMNS]]
    fields = [field_of(title) for title in titles]
    captions = [re.fullmatch(_CAPTION, title) for title in titles]
    are_titles = all(field or caption for field, caption in zip(fields, captions, strict=True))
    is_a_field = fields[0] and not titles[1].isalpha()  # a heading, and beside it a figure or nothing
    if are_titles and any(captions) and not is_a_field:
        # The columns of one field, such as スキル, コスト and 効果.
        for field in [field for field in fields if field in ("patterns", "skills")][:1]:
            yield line_of(top.number, f"{field}:", top.quoting)
        counts = {place for place, title in enumerate(titles) if re.fullmatch(_COUNTS, title)}
        for row in rows:
            cells = ["×" * (place in counts) + cell for place, cell in enumerate(row.text.split("\t"))]
            yield line_of(row.number, "\t".join(cells), row.quoting)
    elif any(fields[::2]) and any(fields[1::2]):
        # A column for each field. Headings that stood beside their values would alternate with them.
        for row in rows:
            for title, cell in itertools.zip_longest(titles, row.text.split("\t"), fillvalue=""):
                if cell.strip():
                    yield line_of(row.number, f"{title}: {cell}", row.quoting)
    else:
        yield from (top, *rows)
