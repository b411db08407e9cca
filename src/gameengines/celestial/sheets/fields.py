"""A name and a figure, from their text."""

from __future__ import annotations

import re

from gameengines.celestial.sheets.markup import Part, trimmed, unwrapped, without_emphasis
from gameengines.celestial.sheets.problems import Problems
from gameengines.celestial.sheets.sheet import MAX_FIGURE
from gameengines.core.typed import composed, standard

NO_NAME = "名無し"
NUMBER_WORDS = {
    word: number
    for words in (
        "zero one two three four five six seven eight nine ten",
        "零 一 二 三 四 五 六 七 八 九 十",
    )
    for number, word in enumerate(words.split())
}
_UNCLEAR = r'\w[:：]|\s(?:#|※|//)|</\w+>|^[「『【"“].*[」』】"”],?$'
_FIGURE = (
    r"(?i)(?:[-・:]\s+)?[(\[「【]?(?P<number>[0-9]+|[a-z]+|\w)[)\]」】]?\s?(?:点|ポイント|pts?|points?)?"
    r"(?:\s*\(\s*(?:最大|max )?HP[\s:=]*[0-9]+\s*\))?[。.,、;]?"
    r"\s*(?P<remark>\([^\W\d][^()]*\)|(?:#|※|//).*)?"
)


def read_name(field: str, parts: list[Part], problems: Problems) -> str:
    """The name, or "" if there is none. It keeps its own characters, where other fields are made standard."""
    if not parts:
        return ""
    line, text = parts[0].line, "\n".join(part.text for part in parts).strip()
    if len(text.splitlines()) > 1:
        problems.add(field, "not_one_line", line=line)
    if line is None or parts[0].verbatim:
        return text
    typed = composed(trimmed(text))
    name = typed if parts[0].literal else trimmed(unwrapped(typed))
    # Stars and quotes may be the name's own or not, and a colon may begin another field.
    if unwrapped(name) != name or typed in (f"*{name}*", f"_{name}_") or re.search(_UNCLEAR, name):
        problems.note(field, "unclear_name", name, line=line)
    return name


def read_figure(field: str, parts: list[Part], problems: Problems) -> int:
    line, low = parts[0].line if parts else None, int(field == "vitality")
    plain = standard(" ".join(part.text for part in parts)).strip()
    if match := re.fullmatch(_FIGURE, without_emphasis(plain)):
        number = match["number"]
        figure = int(number) if re.fullmatch("[0-9]+", number) else NUMBER_WORDS.get(number.lower(), -1)
        if low <= figure <= MAX_FIGURE:
            if match["remark"]:
                problems.leave_out(field, match["remark"], line=line)
            return figure
    problems.add(field, "bad_number" if plain else "missing", plain, line=line, low=low, high=MAX_FIGURE)
    return 0
