"""Text on its way to a terminal or a page."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence


def shorten(text: str, limit: int = 40) -> str:
    """A user's text, cut and cleaned so that an error can quote it."""
    shown = "".join(char if char.isprintable() or char == "\u3000" else "\ufffd" for char in text[:limit])
    return shown + "…" * (len(text) > limit)


def width(text: str) -> int:
    """How many terminal cells `text` fills."""
    return sum(
        0 if unicodedata.combining(char) else 2 if unicodedata.east_asian_width(char) in "WF" else 1
        for char in text
    )


def columns(rows: Sequence[Sequence[str]]) -> str:
    """Rows of cells as aligned lines, wide characters allowed for."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    padded = (
        (cell + " " * (size - width(cell)) for cell, size in zip(row, widths, strict=True)) for row in rows
    )
    return "\n".join("  ".join(cells).rstrip() for cells in padded)
