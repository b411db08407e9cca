"""Stage 1: the text as typed becomes plain text, and each plain character remembers where it was typed."""

from __future__ import annotations

import bisect
import re

from gameengines.core.display import shorten, width
from gameengines.core.errors import PlanError
from gameengines.core.text import Text
from gameengines.core.typed import LETTER, NEWLINE, standard
from gameengines.plan.messages import MESSAGES

MAX_LENGTH = 100_000
QUOTES = (('"＂', '"＂'), ("「｢", "」｣"), ("“”", "”“"), ("‘’", "’‘"))  # an input method often types ” twice
STRING = "|".join(f"[{opening}][^{closing}\r\n]*[{closing}]" for opening, closing in QUOTES)
_UNCLOSED = r"[「｢][^\r\n]*"  # taken whole, or a line of these would be searched once for each
_PIECE = (
    rf"(?P<string>{STRING})|(?P<comment>[#＃][^\r\n]*)"
    rf"|(?P<unclosed>{_UNCLOSED})|{LETTER}"
)
_LOOKALIKES = {
    "≧": ">=",
    "≥": ">=",
    "≦": "<=",
    "≤": "<=",
    "≠": "!=",
    "→": "->",
    "−": "-",
    "‐": "-",
    "–": "-",
    "×": "*",
    "÷": "/",
    "¥": "\\",
    "、": ",",
    "\ufeff": " ",
    "\u200b": " ",
}
_EXCERPT = 60


def _plain(piece: str, previous: str) -> str:
    plain = standard(piece)
    if plain == "ー" and not "ぁ" <= previous <= "ヿ":
        return "-"  # what the minus key gives in kana mode
    return _LOOKALIKES.get(plain, plain) if len(plain) <= len(piece) else piece


class Source:
    """The text of some plans. Positions in the syntax tree are offsets into `plain`."""

    def __init__(self, typed: str) -> None:
        self.typed = typed
        self._line_starts = [0, *(match.end() for match in re.finditer(NEWLINE, typed[: MAX_LENGTH + 1]))]
        self._origins: list[int] = []
        pieces = [" "]
        for match in re.finditer(_PIECE, typed[:MAX_LENGTH]):
            piece = match[0]
            if match.lastgroup == "comment":
                piece = " "
            elif match.lastgroup is None and not piece.isascii():
                piece = _plain(piece, pieces[-1][-1])
            pieces.append(piece)
            self._origins += [match.start()] * len(piece)
        self.plain = "".join(pieces[1:])
        self._origins.append(min(len(typed), MAX_LENGTH))
        if len(typed) > MAX_LENGTH:
            raise self.error("too_long", len(self.plain), limit=MAX_LENGTH)

    def locate(self, position: int) -> tuple[int, int]:
        """The line and column, from 1, at which a position was typed."""
        offset = self._origins[position]
        line = bisect.bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def quote(self, line: int) -> str:
        """A line as typed, short enough for a log."""
        start = self._line_starts[line - 1]
        return shorten(
            re.split(NEWLINE, self.typed[start : start + 4 * _EXCERPT])[0].expandtabs(1).strip(), 100
        )

    def _line(self, number: int) -> str:
        ends = self._line_starts[number : number + 1] or [MAX_LENGTH + _EXCERPT]
        return self.typed[self._line_starts[number - 1] : ends[0]].rstrip("\r\n")

    def starts_line(self, position: int) -> bool:
        return not re.split(NEWLINE, self.plain[:position])[-1].strip()

    def error(self, code: str, position: int, hint: Text | None = None, **fields: object) -> PlanError:
        line, column = self.locate(position)
        without_strings = re.sub(f"{STRING}|{_UNCLOSED}", '""', self.plain[:position])
        plan = 1 + sum(bool(text.strip()) for text in re.split("={4,}", without_strings)[:-1])
        cause = MESSAGES[code].format(**fields)
        if hint:
            cause = Text(" ", "").join([cause, hint])
        report = Text(
            "Plan {plan}, line {line}, column {column}: {cause}\n{excerpt}",
            "プラン{plan}、{line}行{column}文字目：{cause}\n{excerpt}",
        ).format(plan=plan, line=line, column=column, cause=cause, excerpt=self._excerpt(line, column))
        return PlanError(code, report, plan=plan, line=line, column=column)

    def _excerpt(self, line: int, column: int) -> str:
        text = self._line(line).replace("\t", " ")
        start = max(column - 1 - _EXCERPT, 0)
        before = "…" * (start > 0) + shorten(text[start : column - 1], _EXCERPT)
        return f"  {before}{shorten(text[column - 1 :], _EXCERPT)}\n  {' ' * width(before)}^"
