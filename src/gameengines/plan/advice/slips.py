"""Punctuation that people bring from other languages."""

from __future__ import annotations

import re
from typing import NamedTuple

from gameengines.plan import messages
from gameengines.plan.advice.finding import Edit, Finding
from gameengines.plan.language.reading import Reading
from gameengines.text.display import shorten
from gameengines.text.phrases import Text


class _Slip(NamedTuple):
    """The `cause` may quote the `wrong` text and the `right` one. Without `right`, no edit is offered."""

    pattern: str
    cause: Text
    right: str | None = None


_SEPARATOR = Text(
    "Plans are separated by a line of '====', with four or more.",
    "プランは「====」（4個以上）の行で区切ります。",
)
_COMMENT = Text("A note starts with '#', not '{wrong}'.", "メモは「{wrong}」ではなく「#」で始めます。")
_BULLET = Text(
    "Leave out '{wrong}': the lines of a plan have no numbers or bullets.",
    "「{wrong}」は不要です。プランの行に番号や印は付けません。",
)
_WHOLE = Text(
    "Plans have whole numbers only. A half is written as in 'chance 1 2' and 'a * 2 < b'.",
    "プランで使える数は整数だけです。半分は「chance 1 2」や「a * 2 < b」のように書きます。",
)
_FULL_STOP = Text("A command ends with ';'.", "コマンドの終わりは「;」です。")
_SLIPS = (
    _Slip(r"^===$", _SEPARATOR, "===="),
    _Slip(r"^(?:==?|[-_*~]{3,})$", _SEPARATOR),
    _Slip(r"(?:^|(?<=; )|(?<=;))(?://|※)", _COMMENT, "#"),
    _Slip(r"^(?:\d+[.):](?!\d)|[*・•])", _BULLET),
    _Slip(r"(?<!\w)['`『]([^'`』\"]*)['`』]", messages.USE_QUOTES, r'"\1"'),
    _Slip(r"\.\d|\d ?%(?= ?(?:then\b|and\b|or\b|[;)]|$))", _WHOLE),
    _Slip(r"[.。]$", _FULL_STOP, ";"),
)


def slip_at(reading: Reading, position: int) -> Finding | None:
    """The slip in the line at which the parser stopped, if it has one."""
    start, end = reading.line_around(position)
    line = reading.source.masked[start:end]
    for slip in _SLIPS:
        if match := re.search(slip.pattern, line):
            right, at = match.expand(slip.right or ""), start + match.start()
            cause = slip.cause.format(wrong=shorten(match[0]), right=shorten(right))
            return Finding("syntax", at, cause, Edit(at, start + match.end(), right) if right else None)
    return None
