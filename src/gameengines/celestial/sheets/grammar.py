"""The grammar of a clean sheet, which is what `format_character` writes."""

from __future__ import annotations

import functools
import itertools
import re
from typing import TYPE_CHECKING

from gameengines.celestial.sheets.parts import BLOCKS, VERBATIM, Part
from gameengines.text.typed import INVISIBLE, composed, lines

if TYPE_CHECKING:
    from pyparsing import ParserElement

# Plain text is what nobody could take for markup or for a heading. Any other is written after VERBATIM.
_MARKUP = rf"\x00-\x1f:：|｜`#＃※<>/\[\]［］【】{INVISIBLE}\u200c\u200d"
_HEADING = r"(?:plans?|skills?|patterns|name|notes|owner|background|story|vitality|reflexes|intelligence)\b"
_CODE = rf"[ \t]*(?!{_HEADING})(?:[a-z_]+(?:;| [^\n\t:：`|｜#＃]*)|then|else|do|end)(?<![.!?。！？])"
_COMMENT = r"[ \t]*#(?: (?!.*```|和名|[a-z_]+\b.*;(?!.)).*)?"
_PATTERN = r"[A-Za-z0-9ぁ-ゖァ-ー一-龥]+:[地火水風剣炎淵嵐壌刃]*"
_IN_WORDS = r"[A-Za-z][A-Za-z0-9]*:(?: (?:earth|fire|water|wind|sword))+"
_NAME = rf"(?!.*(?:オーナー|ｵｰﾅｰ))[^\s*_'「『\"“{_MARKUP}](?:[^{_MARKUP}]*[^\s{_MARKUP}])?"
_PLAIN = {
    "name": _NAME,
    "japanese_name": _NAME,
    "owner": _NAME,
    "background": "(?!)",  # prose can look like anything, so none of it is plain
    "patterns": f"{_PATTERN}(?:、{_PATTERN})*|{_IN_WORDS}(?:, {_IN_WORDS})*",
    "plans": f"{_CODE}(?:{_COMMENT})?|{_COMMENT}|====|",
}


@functools.cache
def _grammar() -> ParserElement:
    from pyparsing import Group, Opt, Regex, StringEnd, Suppress  # slow to import, and often not needed

    def line(pattern: str) -> ParserElement:
        return Regex(f"(?:{pattern})\n")

    verbatim = line(r"\| .*")
    name = verbatim | line(_PLAIN["name"])
    number = line("[0-9]{1,3}")
    patterns = verbatim | line(_PLAIN["patterns"])
    names = line(r"\w+(?:、\w+)*")
    plan_line = verbatim | line(_PLAIN["plans"])
    sheet = (
        Suppress("名前: ") + Group(name)("name")
        + Opt(Suppress("和名: ") + Group(name)("japanese_name"))
        + Opt(Suppress("オーナー: ") + Group(name)("owner"))
        + Suppress("体力: ") + Group(number)("vitality")
        + Suppress("神経反射: ") + Group(number)("reflexes")
        + Suppress("知力: ") + Group(number)("intelligence")
        + Suppress("スキルパターン: ") + Group(patterns)("patterns")
        + Suppress("スキル: ") + Group(names)("skills")
        + Opt(Suppress("特殊能力: ") + Group(names)("abilities"))
        + Opt(Suppress("設定:\n") + Group(verbatim[1, ...])("background"))
        + Suppress("プラン:\n") + Group(plan_line[...])("plans")
        + StringEnd()
    )  # fmt: skip
    return sheet.leave_whitespace()


def clean_fields(text: str) -> dict[str, list[Part]] | None:
    """The lines of each field of a clean sheet; None if the text is not one."""
    from pyparsing import ParseException

    if not text.startswith("名前: "):
        return None
    try:
        # parse_string would clear caches that belong to the host program's own parsers.
        _, found = _grammar().parseImpl("\n".join(lines(text)).rstrip("\n") + "\n", 0)
    except ParseException:
        return None
    numbers, fields = itertools.count(1), {}
    for field, values in found.items():
        if field in BLOCKS:
            next(numbers)  # its heading has a line of its own
        fields[field] = [_part(next(numbers), value.removesuffix("\n")) for value in values]
    fields["plans"] = list(itertools.dropwhile(lambda part: not part.text, fields.get("plans", [])))
    return fields


def _part(line: int, text: str) -> Part:
    return Part(line, text.removeprefix(VERBATIM), literal=True, verbatim=text.startswith(VERBATIM))


def written(field: str, text: str) -> str:
    """A field's text as a clean sheet has it: unchanged if it is plain, or else each line after a bar."""
    rows = text.split("\n")
    if field not in _PLAIN or all(re.fullmatch(_PLAIN[field], row) and composed(row) == row for row in rows):
        return text
    return "\n".join(VERBATIM + row for row in rows)
