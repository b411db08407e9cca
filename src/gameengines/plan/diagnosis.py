"""From where the parser or the checker stopped to what the writer probably meant."""

from __future__ import annotations

import re
from collections.abc import Collection

from gameengines.core.display import shorten
from gameengines.core.errors import PlanError
from gameengines.core.text import Text
from gameengines.core.typed import nearest
from gameengines.plan import messages, syntax
from gameengines.plan.source import QUOTES, Source

_OTHER_LANGUAGES = {
    "=": "==",
    "===": "==",
    "=>": ">=",
    "=<": "<=",
    "<>": "!=",
    "!": "not",
    "&": "and",
    "&&": "and",
    "|": "or",
    "||": "or",
}
# A particle between two words, or the ending of a sentence.
_PROSE = r"\w(?:を|が|は|なら|たら|とき|場合)\w|(?:を|なら|ならば|する|しない|使う|使わない|ます|です)\b|。"


class Stuck(Exception):
    """The parser cannot go on. `code` is the cause, if that is already known."""

    def __init__(self, position: int, expected: Text | None = None, *, code: str | None = None) -> None:
        self.position, self.expected, self.code = position, expected, code


def diagnose(source: Source, stuck: Stuck) -> PlanError:
    at, before, rest = stuck.position, source.plain[: stuck.position].rstrip(), source.plain[stuck.position :]
    if stuck.code:
        return source.error(stuck.code, at, limit=syntax.MAX_NESTING)
    if not rest:
        return source.error("syntax", len(before), expected=stuck.expected, found=messages.THE_END)
    found = re.findall(r"\A(?:\w+|={4,}|[=!<>&|]{1,3}|->|.)", rest, re.DOTALL)[0]
    wanted = next(
        (sign for sign in (";", ")", "=") if stuck.expected == messages.QUOTED.format(text=sign)), None
    )
    line_start = max(before.rfind("\n"), before.rfind("\r"), before.rfind(";")) + 1
    if (found in ",。" or not found.isascii()) and re.search(
        _PROSE, source.plain[line_start : at + len(found)]
    ):
        return source.error("prose", at - len(source.plain[line_start:at].lstrip()))
    if found == "else" and before.endswith(";"):
        return source.error("semicolon_before_else", len(before) - 1)
    if found == "," and wanted == ")":
        return source.error("comma_in_call", at)
    if found == "==" and wanted == "=":
        return source.error("wrong_operator", at, wrong=found, right="=")
    if found in _OTHER_LANGUAGES and wanted != "=":
        return source.error("wrong_operator", at, wrong=found, right=_OTHER_LANGUAGES[found])
    if any(found in opening for opening, _ in QUOTES):
        return source.error("unclosed_string", at)
    if wanted == ";" and found in ("if", "let", "share"):
        return source.error("missing_semicolon", at)
    if found in ("if", "not", "at", "\\") and stuck.expected != messages.A_NAME:
        return source.error("needs_parentheses", at, word=found)
    return source.error(
        "syntax", at, expected=stuck.expected, found=messages.QUOTED.format(text=shorten(found))
    )


def unknown_name(source: Source, name: syntax.Name, known: Collection[str]) -> PlanError:
    text, words = name.text, {*known, *syntax.RESERVED}
    for cut in range(min(len(text) - 1, 40), 1, -1):
        head, tail = text[:cut], text[cut:]
        abbreviated = head[-1].isascii() != tail[0].isascii() and any(word.startswith(tail) for word in words)
        if head in words and (tail in words or tail.isdigit() or abbreviated):
            return source.error("missing_space", name.position + cut, fixed=shorten(f"{head} {tail}"))
    if re.search(_PROSE, text):
        return source.error("prose", name.position)
    guess = nearest(text, [*known, *syntax.RESERVED])
    hint = messages.DID_YOU_MEAN.format(name=shorten(guess)) if guess else None
    return source.error("unknown_name", name.position, hint, name=shorten(text))
