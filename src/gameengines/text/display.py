"""Text on its way to a terminal or a page."""

from __future__ import annotations

import html
import re
from collections.abc import Sequence
from typing import Any

_BREAKS = re.compile("[\t-\r\x85\u2028\u2029]")
# Escape codes, marks that reorder a line, and what neither UTF-8 nor XML can hold. Emoji keep their joiners.
_CONTROLS = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f\ud800-\udfff\ufff9-\ufffb\ufffe\uffff]"
)
# What is drawn as one sign: a flag, or a character with its marks, its skin tone and what is joined to it.
_SIGN = (
    "[\U0001f1e6-\U0001f1ff]{2}"
    "|(?s:.)(?:[\u0300-\u036f\u3099\u309a\ufe00-\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e01ef]|\u200d.?)*"
)


class Shown:
    """A value that a notebook shows as ``str()`` gives it, and not by its short ``repr``."""

    __slots__ = ()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self._shown())

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(self._shown())}</pre>"

    def _shown(self) -> str:
        return str(self)


def printable(text: str) -> str:
    """A user's text as one line that cannot move the cursor, or reorder what stands beside it."""
    return text if text.isprintable() else _CONTROLS.sub("?", _BREAKS.sub(" ", text))


def shorten(text: str, limit: int = 40) -> str:
    """A user's text, cut and cleaned so that an error can quote it."""
    if len(text) <= limit:
        return printable(text)
    # The last sign is the one that passes the limit.
    return printable("".join(re.findall(_SIGN, text[: limit + 1])[:-1])) + "…"


def width(text: str) -> int:
    """How many terminal cells `text` fills."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth  # slow to import, and many programs never lay out a table

    return wcswidth(printable(text))


def columns(rows: Sequence[Sequence[str]]) -> str:
    """Rows of cells as aligned lines, wide characters allowed for."""
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    padded = (
        (cell + " " * (size - width(cell)) for cell, size in zip(row, widths, strict=True)) for row in rows
    )
    return "\n".join("  ".join(cells).rstrip() for cells in padded)


def wrap(text: str, cells: int) -> list[str]:
    """`text` in lines of so many cells, broken at spaces, and in Japanese anywhere but before a stop."""
    lines = [""]
    for word in re.findall(f"(?:[!-~×]+|{_SIGN})[、。）」ー]* *", printable(text)):
        if lines[-1] and width(lines[-1] + word.rstrip()) > cells:
            lines.append("")
        lines[-1] += word
    return [line.rstrip() for line in lines]
