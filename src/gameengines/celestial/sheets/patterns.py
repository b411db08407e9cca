"""A sheet's patterns, from their text."""

from __future__ import annotations

import itertools
import re
import string
from collections import Counter, deque
from collections.abc import Iterator
from typing import NamedTuple

from gameengines.celestial.match.panels import KINDS, SPECIAL_KINDS, Pattern
from gameengines.celestial.sheets.markup import Part, without_emphasis
from gameengines.celestial.sheets.problems import Problems
from gameengines.celestial.sheets.sheet import MAX_PANELS, MAX_PATTERN_NAME, MAX_PATTERNS
from gameengines.core.typed import INVISIBLE, normal, standard

ENGLISH_KINDS = dict(zip(("earth", "fire", "water", "wind", "sword"), KINDS, strict=True))

_OPEN, _CLOSE = r'\[《<【(「『〈〔"', r'\]》>】)」』〉〕"'
_NAME = rf'[^\s:"、,;]{{1,{MAX_PATTERN_NAME}}}'
_AS_FORMATTED = rf"{_NAME}:[{KINDS}]*(?:、{_NAME}:[{KINDS}]*)*"
_SIGN = r"[-*+・•#]{1,6}(?!:)\s*|[●○■□◆◇:]\s+"
_NUMBER = r"\(?[0-9]{1,2}[.):\t]\s*(?=[^\s:]{1,40}\s?[:\t]\s*\S)"  # without a name after it, it is the name
_BULLET = rf"^(?:{_SIGN})?(?:{_NUMBER})?"
_TO_THE_END = rf"(?:\s#|※|←|//|\s-\s(?![\s{KINDS}-]{{0,200}}+$)).*"  # 剣剣水 - for attack
_IN_BRACKETS = rf"\((?![\W{KINDS}]{{0,200}}\))[^()0-9]*\)(?!\s?:)"  # 剣剣水(攻め)
_REMARK = f"{_TO_THE_END}|{_IN_BRACKETS}"

_NO_PANEL = rf"[^\W{KINDS}{SPECIAL_KINDS}]"
_THEN_PANELS = rf"(?=[\s=→.\u2013-\u2015\u2212{_OPEN}-]{{0,9}}[{KINDS}])"
_NAMED = "|".join(
    [
        rf'(?<![^\s{_CLOSE}])"?({_NAME})"?\s?:',  # 攻め: 剣剣水
        rf"^[{_OPEN}]?([A-Za-z0-9]{{1,{MAX_PATTERN_NAME}}})[{_CLOSE}.]?{_THEN_PANELS}",  # [A]剣剣水
        rf"^[{_OPEN}]?({_NO_PANEL}{{2,{MAX_PATTERN_NAME}}})(?=\W)[{_CLOSE}]?{_THEN_PANELS}",  # 攻め 剣剣水
        rf"(?<=[\s{_CLOSE}])[{_OPEN}]?([A-Z])[{_CLOSE}.]?{_THEN_PANELS}",  # the B of "A 剣剣水 B 水風地"
    ]
)
_NAME_ALONE = rf"({_NAME})\s?:|[{_OPEN}]?({_NO_PANEL}{{1,{MAX_PATTERN_NAME}}})[{_CLOSE}.]?"

_BETWEEN_PATTERNS = rf"[、,;]|(?<=[{_CLOSE}])と|(?<=[{KINDS}])[/|・](?=[A-Za-z0-9]{{1,9}}:)"
_WITH_COMMAS = rf"[{KINDS}](?:[、,] ?[{KINDS}])++"
_GAP = rf"[\s・/|+=→.。{_OPEN}{_CLOSE}-]+"  # between panels


class _Entry(NamedTuple):
    line: int | None
    name: str
    panels: str


def is_a_name(text: str) -> bool:
    """Whether the line may just name the pattern on the next."""
    return bool(re.fullmatch(_NAME_ALONE, _undressed(text[:200])))


def has_panels(text: str) -> bool:
    """Whether the line gives a pattern, even one with a mistake."""
    text = _undressed(text[:200])
    if re.match(r"(?:[A-Za-z]|[0-9]+)\s?:", text):
        return True
    letters = re.sub(r"\W", "", re.sub(_NAMED, "", re.sub(_REMARK, "", text)))
    return 2 * sum(letter in KINDS + SPECIAL_KINDS for letter in letters) > len(letters)


def with_name(name: str, parts: list[Part], line: int) -> list[Part]:
    """The lines under a heading such as パターンA, with that name on the first unless it has its own."""
    if parts and re.match(rf"{_NAME}\s?:", _undressed(parts[0].text[:200])):
        return parts
    first = _undressed(parts[0].text) if parts else ""
    return [Part(line, f"{name}:{first}"), *parts[1:]]


def read_patterns(parts: list[Part], problems: Problems) -> tuple[Pattern, ...]:
    rows = [_entries(line, text) for line, text in _lines(parts, problems)]
    entries = [entry for row in rows for entry in _regrouped(row, len(rows), problems)]
    line = parts[0].line if parts else None
    if not entries:
        problems.add("patterns", "missing", line=line)
    if len(entries) > MAX_PATTERNS:
        problems.add("patterns", "too_many_patterns", line=line, count=len(entries), limit=MAX_PATTERNS)
        return ()
    given = Counter(entry.name for entry in entries)
    for entry in reversed(entries):
        if entry.name and given[entry.name] > 1:
            problems.add("patterns", "duplicate_pattern", entry.name, line=entry.line)
            given[entry.name] = 1
    letters = (
        "".join(word) for size in (1, 2) for word in itertools.product(string.ascii_uppercase, repeat=size)
    )
    spare = (name for name in letters if name not in given)
    patterns = tuple(_pattern(entry._replace(name=entry.name or next(spare)), problems) for entry in entries)
    for entry, pattern in zip(entries, patterns, strict=True):
        # It may be the end of a line that was wrapped, or a field such as 得意属性: 火.
        is_apart = entry.line != line and len(entry.name) != len(entries[0].name)
        if is_apart and len(pattern.panels) == 1 < len(patterns[0].panels):
            problems.note("patterns", "unclear_pattern", str(pattern), line=entry.line)
    return patterns


def in_kanji(text: str) -> str:
    """`text` with its English panels in kanji, except after a number, which may be their count."""
    word = "|".join(ENGLISH_KINDS)
    return re.sub(
        rf"(?ai)(?<![a-z])(?<![0-9] )(?:{word}){{1,{MAX_PANELS}}}(?![a-z]|\s?:)",
        lambda run: "".join(ENGLISH_KINDS[each] for each in re.findall(word, run[0].lower())),
        text,
    )


def _undressed(text: str) -> str:
    """A line without emphasis and bullets, with its panels in kanji and its names before them."""
    text = re.sub(_BULLET, "", without_emphasis(normal(re.sub(f"[{INVISIBLE}]", "", text)).strip()))
    text = re.sub(rf"(?<![^\s、,])[{_OPEN}](\w+)[{_CLOSE}](?=\s?:)", r"\1", text)  # 【A】:
    text = re.sub(r"(?<=[、,]) ?[-*+] ?(?=[^\s:])", "", text)
    text = text if re.search(f"[{KINDS}]", text) else in_kanji(text)
    text = re.sub(rf"(?<![^\s、,])([{KINDS}]++) ?\(([A-Z])\)", r"\2:\1", text)  # 剣剣水(A)
    # Commas are between panels, where something else is between the patterns.
    if re.fullmatch(rf"{_WITH_COMMAS}(?: ?[;/|] ?{_WITH_COMMAS})+", text):
        return re.sub("[;/|]", "、", re.sub("[、, ]", "", text))
    return re.sub(
        rf"(?<=[{_OPEN}]){_WITH_COMMAS}(?=[{_CLOSE}])", lambda row: re.sub("[、, ]", "", row[0]), text
    )


def _lines(parts: list[Part], problems: Problems) -> Iterator[tuple[int | None, str]]:
    """Each line without its markup and remarks. A name on a line of its own joins the next."""
    lines: deque[tuple[int | None, str]] = deque()
    for part in parts:
        text = normal(re.sub(f"[{INVISIBLE}]", "", part.text)).strip()
        if not (part.literal and re.fullmatch(_AS_FORMATTED, text)):
            text = _undressed(text)
            for remark in re.findall(_REMARK, text):
                problems.leave_out("patterns", remark, line=part.line)
            text = re.sub(_REMARK, "", text).strip()
        lines += [(part.line, text)] if text else []
    while lines:
        line, text = lines.popleft()
        name = re.fullmatch(_NAME_ALONE, text)
        if name and lines and not re.match(_NAMED, lines[0][1]):
            below = [lines.popleft()[1]]
            while lines and len(below[-1]) == len(lines[0][1]) == 1 and lines[0][1] in KINDS:
                below.append(lines.popleft()[1])  # a panel to a line
            text = f"{name[1] or name[2]}:{''.join(below)}"
        yield line, text


def _entries(line: int | None, text: str) -> list[_Entry]:
    entries = []
    for item in re.split(_BETWEEN_PATTERNS, text):
        item = item.strip().lstrip("・•").strip()
        names = list(re.finditer(_NAMED, item))
        unnamed, *panels = [
            item[start:end]
            for start, end in zip(
                [0, *(name.end() for name in names)], [*(name.start() for name in names), None], strict=True
            )
        ]
        entries += [_Entry(line, "", each) for each in _split(unnamed) if each.strip()]
        entries += [
            _Entry(line, name[name.lastindex or 0], each) for name, each in zip(names, panels, strict=True)
        ]
    return entries


def _split(text: str) -> list[str]:
    """Rows of panels that bars, slashes or brackets set apart, if they are rows and not single panels."""
    rows = re.split(rf"[/|\t]|(?<=[{_CLOSE}])\s?(?=[{_OPEN}])", text.strip())
    return rows if all(len(re.findall(f"[{KINDS}]", row)) > 1 for row in rows) else [text]


def _regrouped(row: list[_Entry], rows: int, problems: Problems) -> list[_Entry]:
    """Commas separate patterns, but in ``A: 剣、剣、水`` they are more likely between the panels of one."""
    is_single = [len(re.sub(r"\W", "", entry.panels)) == 1 for entry in row]
    if not (len(row) > 1 and row[0].line and all(is_single) and not row[-1].name):
        return row
    if row[0].name or rows > 1:
        starts = [place for place, entry in enumerate(row) if entry.name or not place]
        row = [
            row[start]._replace(panels="".join(re.sub(r"\W", "", entry.panels) for entry in row[start:end]))
            for start, end in itertools.pairwise([*starts, len(row)])
        ]
    problems.note("patterns", "unclear_commas", " / ".join(e.panels.strip() for e in row), line=row[0].line)
    return row


def _pattern(entry: _Entry, problems: Problems) -> Pattern:
    line, typed = entry.line, in_kanji(standard(entry.panels).strip())
    text = re.sub(rf"([{KINDS}]) ?[×x*] ?([1-9])(?![0-9])", lambda run: " ".join(run[1] * int(run[2])), typed)
    groups = [group for group in re.split(_GAP, text) if group]
    panels = "".join(groups)
    gaps = {gap.strip(" ") for gap in re.findall(rf"(?<=[{KINDS}]){_GAP}(?=[{KINDS}])", text)}
    if strange := [panel for panel in panels if panel not in KINDS]:
        for panel in dict.fromkeys(strange):
            if panel in SPECIAL_KINDS:
                problems.add("patterns", "special_panel", panel, line=line)
        if unknown := "".join(panel for panel in strange if panel not in SPECIAL_KINDS):
            problems.add("patterns", "unknown_panel", unknown, line=line)
    elif (1 < len(groups) < len(panels) and text == typed) or len(gaps) > 1:
        problems.add("patterns", "ambiguous_pattern", entry.panels, line=line)
    if len(panels) > MAX_PANELS:
        problems.add(
            "patterns", "too_many_panels", entry.name, line=line, count=len(panels), limit=MAX_PANELS
        )
    return Pattern(entry.name, tuple(panels))
