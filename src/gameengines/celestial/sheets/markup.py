"""A sheet's lines, told apart from what chats, wikis and mail put around them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from gameengines.core.typed import INVISIBLE, lines, standard

VERBATIM = "| "
"""Text after this, to the end of its line, is taken as it stands."""
MAX_SCANNED = 2000
"""Headings and markup are looked for this far into a line."""

COMMENT = r"#(?![0-9])|//|※|<!--"
"""How a line starts that is meant for people alone, or else is a heading of Markdown."""

Kind: TypeAlias = Literal["text", "verbatim", "blank", "rule", "fence_start", "fence_end"]

# How `format_character` begins a sheet. It writes no markup, so what looks like markup is part of a name.
_FORMATTED = (
    r"名前:.*\n(?:和名:.*\n)?体力: \d+\n神経反射: \d+\n知力: \d+\n"
    r"スキルパターン: .*\nスキル:.*\nプラン:(?:\n|$)"
)
_INK = rf"[^\s{INVISIBLE}\u200c\u200d]"
_QUOTING = rf"[\s{INVISIBLE}]*(?:[>＞] ?){{1,9}}"
_RULE = r"[-=_*~+#ー═ ]{3,}|--|<<"
_FENCE_START = r">\|(?:\w*\|)?|\[code\]|\{code\}|<pre>(?:<code>)?|#(?:pre|code)\S*\{\{|\{\{\{|~~~[a-z]+"
_FENCE_END = r"\|?\|<|\[/code\]|\{code\}|(?:</code>)?</pre>|\}\}\}?|~~~"
_LANGUAGE = r"(?!wait|stop)[a-z][a-z0-9+-]*\s*"
_LINE_BREAK = r"(?:[~\\]|<br ?/?>|&br;)$"
_ANCHOR = r"(?<=\S) \[#\w{1,20}\]$"  # which PukiWiki adds to a heading
_EMPHASIS = r"(\*{1,3}|_{1,3}|`{1,2}|'{2,3}|\|\|)(?![\s*_])((?:(?!\1).)+)\1"
_TAG = r"</?(?:[biup]|strong|em|li|ul|ol|div|h[1-6])>|\[/?[biu]\]"
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&amp;": "&", "&quot;": '"'}
_LINK = r"\[([^\[\]]+)\]\(https?://[^()\s]*\)"


class Line(NamedTuple):
    """A line of a sheet, or a piece of one that is read like a line. `number` counts from 1.

    `text` is as typed, less the marks of a quotation, which are in `quoting`. `plain` is for matching.
    """

    number: int
    kind: Kind
    text: str
    plain: str
    quoting: str = ""


class Part(NamedTuple):
    """A line's share of a field. A form's field has no `line`.

    `literal` text has no markup, and `verbatim` text is not tidied in any way either.
    """

    line: int | None
    text: str
    literal: bool = False
    verbatim: bool = False


def is_formatted(text: str) -> bool:
    """Whether the sheet begins as `format_character` writes one."""
    return bool(re.match(_FORMATTED, "\n".join(lines(text[:50_000])).lstrip("\ufeff")))


def read_lines(text: str, *, formatted: bool) -> Iterator[Line]:
    """The sheet's lines, with each code fence as a line of its own."""
    typed = lines(text.lstrip("\ufeff").rstrip("\x1a"))
    typed = typed if formatted else _without_wiki_marks(typed)
    fenced = False
    for number, whole in enumerate(typed, 1):
        if _is_verbatim(whole, formatted):
            yield Line(number, "verbatim", whole[len(VERBATIM) :], "")
            continue
        quoting = match[0] if (match := re.match(_QUOTING, whole)) else ""
        rest = whole[len(quoting) :]
        if re.fullmatch(_FENCE_END if fenced else _FENCE_START, whole.strip()):
            pieces = ["", ""]
        elif "```" in rest and (fenced or _may_hold_a_fence(rest, formatted)):
            pieces = re.split("`{3,}", rest, maxsplit=2)
        else:
            yield classify(number, rest, quoting)
            continue
        for place, piece in enumerate(pieces):
            if place:
                fenced = not fenced
                yield Line(number, "fence_start" if fenced else "fence_end", "", "", quoting)
            is_language = fenced and place == len(pieces) - 1 and re.fullmatch(_LANGUAGE, piece)
            if piece.strip() and not is_language:
                yield classify(number, piece, quoting)


def _without_wiki_marks(typed: list[str]) -> list[str]:
    # Some wikis want a mark at the end of every line. After a figure, it cannot mean anything else.
    has_breaks = any(re.match(rf"[^#＃]*\d ?{_LINE_BREAK}", line[:100]) for line in typed)
    ending = re.compile(f"{_ANCHOR}|{_LINE_BREAK}" if has_breaks else _ANCHOR)
    typed = [line if line.startswith(VERBATIM) else ending.sub("", line) for line in typed]
    html = re.compile("|".join([_TAG, *_ENTITIES]))
    return [
        line
        if "#" in line or line.startswith(VERBATIM)
        else html.sub(lambda tag: _ENTITIES.get(tag[0], ""), line)
        for line in typed
    ]


def classify(number: int, text: str, quoting: str = "") -> Line:
    """A line that is blank, a rule or text."""
    plain = standard(text.strip()[:MAX_SCANNED]).strip()
    kind: Kind = "rule" if re.fullmatch(_RULE, plain) else "text"
    return Line(number, kind if plain or trimmed(text) else "blank", text, plain, quoting)


def _is_verbatim(line: str, formatted: bool) -> bool:
    if not line.startswith(VERBATIM):
        return line == VERBATIM.strip()
    is_table_row = line[len(VERBATIM) :].rstrip().endswith(("|", "|h"))
    return not is_table_row or (formatted and bool(re.search("[#＃]", line)))


def _may_hold_a_fence(line: str, formatted: bool) -> bool:
    before = line[: line.index("```")]
    return not before.strip() if formatted else not re.search("[#＃]", before)


def trimmed(text: str) -> str:
    """`text` without the spaces and invisible characters around it."""
    start, end = re.search(_INK, text), re.search(_INK, text[::-1])
    return text[start.start() : len(text) - end.start()] if start and end else ""


def unwrapped(text: str) -> str:
    """`text` without the bold, italic or code marks around the whole of it."""
    for _ in range(3):
        if match := re.fullmatch(_EMPHASIS, text):
            text = match[2]
    return text


def without_emphasis(text: str) -> str:
    """`text` without bold, italic, code or link marks anywhere in it."""
    text = re.sub(_LINK, r"\1", text)
    for _ in range(2):
        text = re.sub(rf"(?<![\w*]){_EMPHASIS}(?![0-9A-Za-z])", r"\2", text)
    return text
