"""Stage 1: the text as typed becomes plain text, and each plain character remembers where it was typed."""

from __future__ import annotations

import bisect
import functools
import re
from collections.abc import Sequence

from gameengines.text.display import shorten
from gameengines.text.typed import LETTER, LINE_ENDS, NEWLINE, standard

MAX_LENGTH = 100_000
QUOTES = (('"＂', '"＂'), ("「｢", "」｣"), ("“”", "”“"), ("‘’", "’‘"))  # an input method often types ” twice
STRING = "|".join(f"[{opening}][^{closing}\r\n]*[{closing}]" for opening, closing in QUOTES)
ZERO_WIDTH_SPACES = "\u200b\ufeff"
_UNCLOSED = r"[「｢][^\r\n]*"  # taken whole, or a line of these would be searched once for each
_PIECE = (
    r"(?P<ascii>[\t !$-~]+(?![^\0-\x7f]))"
    rf"|(?P<string>{STRING})|(?P<comment>[#＃][^{LINE_ENDS}]*)"
    rf"|(?P<unclosed>{_UNCLOSED})|(?P<newline>{NEWLINE})|{LETTER}"
)
_SIGNS = {
    **dict.fromkeys("≧≥", ">="),
    **dict.fromkeys("≦≤", "<="),
    "≠": "!=",
    "→": "->",
    "×": "*",
    "÷": "/",
    "¥": "\\",
    "、": ",",
}


def _plain(letter: str, previous: str) -> str:
    plain = standard(letter)
    if plain == "ー" and not "ぁ" <= previous <= "ヿ":
        return "-"  # what the minus key gives in kana mode
    return _SIGNS.get(plain, plain) if len(plain) <= len(letter) else letter


class Source:
    """The text of some plans, of `MAX_LENGTH` at most. Positions in the syntax tree are offsets into `plain`.

    `numbers` are what its lines are called, if it is part of a longer file. A zero-width space separates
    words, unless they are to be `joined`.
    """

    def __init__(self, typed: str, numbers: Sequence[int] = (), *, joined: bool = False) -> None:
        self.typed, self.numbers, self.joined = typed, numbers, joined
        self._line_starts = [0, *(match.end() for match in re.finditer(NEWLINE, typed))]
        self._origins: list[int] = []
        pieces = [" "]
        for match in re.finditer(_PIECE, typed):
            piece, kind = match[0], match.lastgroup
            if kind in ("ascii", "string", "unclosed"):
                self._origins += range(*match.span())
            else:
                if kind == "newline":
                    piece = "\n"
                elif kind == "comment" or (piece in ZERO_WIDTH_SPACES and not joined):
                    piece = " "
                else:
                    piece = _plain(piece, pieces[-1][-1])
                self._origins += [match.start()] * len(piece)
            if piece:
                pieces.append(piece)
        self.plain = "".join(pieces[1:])
        self._origins.append(len(typed))

    @functools.cached_property
    def masked(self) -> str:
        """`plain`, with each string blanked out so that nothing in it is taken for a sign."""
        return re.sub(f"{STRING}|{_UNCLOSED}", lambda string: '"' * len(string[0]), self.plain)

    @functools.cached_property
    def _plan_ends(self) -> list[int]:
        return [match.end() for match in re.finditer(r"[^\s=]\s*={4,}", self.masked)]

    def plan(self, position: int) -> int:
        """Which plan a position is in, from 1. Empty ones do not count."""
        return 1 + bisect.bisect_right(self._plan_ends, position)

    def locate(self, position: int) -> tuple[int, int]:
        """The row and the column, from 0, at which a position was typed."""
        offset = self._origins[position]
        row = bisect.bisect_right(self._line_starts, offset) - 1
        return row, offset - self._line_starts[row]

    def number(self, row: int) -> int:
        """The number by which the writer knows a row."""
        return self.numbers[row] if row < len(self.numbers) else row + 1

    def line(self, position: int) -> int:
        return self.number(self.locate(position)[0])

    def typed_row(self, row: int, limit: int = 2 * MAX_LENGTH) -> str:
        """A row as typed, or its first `limit` characters."""
        start = self._line_starts[row]
        return re.split(NEWLINE, self.typed[start : start + limit], maxsplit=1)[0]

    def quote(self, position: int) -> str:
        """The line of a position, short enough for a log."""
        return shorten(self.typed_row(self.locate(position)[0], 240).strip(), 100)

    def edited(self, start: int, end: int, text: str) -> Source:
        """The source with `text` typed in place of ``plain[start:end]``."""
        typed = self.typed[: self._origins[start]] + text + self.typed[self._origins[end] :]
        return Source(typed, self.numbers, joined=self.joined)
