"""A sheet's lines, told apart from what chats, wikis and mail put around them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

from gameengines.celestial.sheets.parts import VERBATIM
from gameengines.text.typed import INVISIBLE, lines, normal, standard

MAX_SCANNED = 2000
"""Headings and markup are looked for this far into a line."""
COMMENT = r"#(?![0-9])|//|※|<!--"
"""The start of a comment line. A heading in Markdown starts the same way."""

_FORMATTED = r"""(?x)
    名前:.*\n (?:和名:.*\n)? (?:オーナー:.*\n)? 体力:\ \d+\n 神経反射:\ \d+\n 知力:\ \d+\n
    スキルパターン:\ .*\n スキル:.*\n (?:特殊能力:.*\n)? (?:設定:\n(?:\|.*\n)+)? プラン:(?:\n|$)"""
_QUOTING = rf"[\s{INVISIBLE}]*(?:[>＞] ?){{1,9}}"
_RULE = r"[-=_*~+#ー═ ]{3,}|--|<<"
_WIKI_FENCE = r"""(?x)
      >\|(?:\w*\|)? | \|?\|<                    # Hatena: >|| and ||<
    | \#(?:pre|code)\S*\{\{                     # PukiWiki
    | \[/?code\] | </?pre> | ~~~[a-z]+          # forums, HTML and Markdown"""
_CLOSES_A_FENCE = ("}}", "~~~")
_LANGUAGE = r"(?!wait|stop)[a-z][a-z0-9+-]*\s*"  # as in ```haskell
_ANCHOR = r"(?<=\S) \[#\w{1,20}\]$"  # which PukiWiki adds to a heading
_LINE_BREAK = r"(?:[~\\]|<br ?/?>|&br;)$"
_EMPHASIS = r"""
    (\*{1,3} | _{1,3} | `{1,2} | '{2,3} | \|\|) (?![\s*_])  # an opening mark, such as **
    ((?:(?!\1).)+) \1                                       # the text, and the same mark again
"""
_NUMERAL = "[①-⑳❶-❿Ⅰ-Ⅹ]|^[0-9１-９一二三四五六七八九][、，]"
_LINK = r"\[([^\[\]]+)\]\(https?://[^()\s]*\)"
_BULLET = r"""(?x) ^
    (?: [-*+・•●○■□◆◇]{1,6} (?!:) (?:[ ]\[x\])?     # a sign, and perhaps a ticked box
      | \#{1,6} (?![0-9:]) | :\s ) \s*              # a subheading, or a definition"""


class Line(NamedTuple):
    """A line of a sheet, or a piece of one that is read like a line. `number` counts from 1.

    `text` is as typed, less the marks of a quotation, which are in `quoting`. `plain` is for matching.
    """

    number: int
    kind: Literal["text", "verbatim", "blank", "rule", "fence_start", "fence_end"]
    text: str = ""
    plain: str = ""
    quoting: str = ""


def is_formatted(text: str) -> bool:
    """Whether the sheet begins as a clean one does. Marks in its name are then the name's own, not markup."""
    return bool(re.match(_FORMATTED, "\n".join(lines(text[:50_000])).lstrip("\ufeff")))


def read_lines(text: str, *, formatted: bool) -> Iterator[Line]:
    """The sheet's lines. A code fence is a line of its own."""
    typed = lines(text.lstrip("\ufeff").rstrip("\x1a"))
    if not formatted:
        # Some wikis want a mark at the end of every line. After a figure, it cannot mean anything else.
        has_breaks = any(re.match(rf"[^#＃]*\d ?{_LINE_BREAK}", line[:100]) for line in typed)
        ending = f"{_ANCHOR}|{_LINE_BREAK}" if has_breaks else _ANCHOR
        typed = [line if line.startswith(VERBATIM) else re.sub(ending, "", line) for line in typed]
    return _cut_at_fences(typed, formatted)


def line_of(number: int, text: str, quoting: str = "") -> Line:
    """A line that is blank, a rule or text."""
    plain = standard(text.strip()[:MAX_SCANNED]).strip()
    if not (plain or trimmed(text)):
        return Line(number, "blank", text, plain, quoting)
    return Line(number, "rule" if re.fullmatch(_RULE, plain) else "text", text, plain, quoting)


def _cut_at_fences(typed: list[str], formatted: bool) -> Iterator[Line]:
    fenced = False
    for number, whole in enumerate(typed, 1):
        is_a_row = whole[len(VERBATIM) :].rstrip().endswith(("|", "|h")) and not (formatted and "#" in whole)
        if (whole.startswith(VERBATIM) and not is_a_row) or whole == VERBATIM.strip():
            yield Line(number, "verbatim", whole[len(VERBATIM) :])
            continue
        quoting = match[0] if (match := re.match(_QUOTING, whole)) else ""
        pieces = [whole[len(quoting) :]]
        before = pieces[0].partition("```")[0]
        if re.fullmatch(_WIKI_FENCE, whole.strip()) or (fenced and whole.strip() in _CLOSES_A_FENCE):
            pieces = ["", ""]
        elif fenced or not re.search(r"\S" if formatted else "[#＃]", before):  # not in a name or a comment
            pieces = re.split("`{3,}", pieces[0], maxsplit=2)
        if len(pieces) == 1 or pieces[0].strip():
            yield line_of(number, pieces[0], quoting)
        for piece in pieces[1:]:
            fenced = not fenced
            yield Line(number, "fence_start" if fenced else "fence_end", quoting=quoting)
            if piece.strip() and not (len(pieces) == 2 and fenced and re.fullmatch(_LANGUAGE, piece)):
                yield line_of(number, piece, quoting)


def trimmed(text: str) -> str:
    """`text` without the spaces and invisible characters around it."""
    ink = rf"[^\s{INVISIBLE}\u200c\u200d]"
    start, end = re.search(ink, text), re.search(ink, text[::-1])
    return text[start.start() : len(text) - end.start()] if start and end else ""


def unwrapped(text: str) -> str:
    """`text` without the bold, italic or code marks around the whole of it."""
    for _ in range(3):
        if match := re.fullmatch(_EMPHASIS, text, re.VERBOSE):
            text = match[2]
    return text


def undecorated(text: str) -> str:
    """A line of a list without its bullet, emphasis or links, and with "1." for numerals such as ①."""
    text = trimmed(re.sub(f"[{INVISIBLE}]", "", text))
    text = re.sub(_NUMERAL, lambda numeral: f" {unicodedata.numeric(numeral[0][0]):.0f}. ", text)
    text = re.sub(_LINK, r"\1", normal(text))
    for _ in range(2):
        text = re.sub(rf"(?x) (?<![\w*]) {_EMPHASIS} (?![0-9A-Za-z])", r"\2", text)
    return re.sub(_BULLET, "", text.strip())
