"""A character's patterns, from their text. A pattern is a row of panels with a name, such as ``A:剣剣水``."""

from __future__ import annotations

import itertools
import re
import string
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gameengines.celestial.rules.options import STANDARD, Rules
from gameengines.celestial.rules.panels import KINDS, MAX_PANELS, Pattern, in_english, in_kanji
from gameengines.celestial.rules.sheet import MAX_PATTERN_NAME, MAX_PATTERNS
from gameengines.celestial.rules.specials import PanelKind
from gameengines.celestial.sheets.parts import Part
from gameengines.celestial.sheets.pasted.markup import undecorated
from gameengines.celestial.sheets.problems import Problems
from gameengines.text.typed import normal, standard

_SPARE_NAMES = [first + last for first in ("", "A", "B") for last in string.ascii_uppercase]

_SPECIAL = "".join(kind.name for kind in STANDARD.panel_kinds)  # `_Reader` puts its own rules' in their place
_PANEL = f"[{KINDS}{_SPECIAL}]"
_OPEN, _CLOSE = r'\[《<【(「『〈〔"', r'\]》>】)」』〉〕"'
_NAME = rf'[^\s:"、,;]{{1,{MAX_PATTERN_NAME}}}'
_WORD = rf"[^\W{KINDS}{_SPECIAL}]{{1,{MAX_PATTERN_NAME}}}"  # a name that cannot be taken for panels
_AS_FORMATTED = rf"{_NAME}:{_PANEL}*(?:、{_NAME}:{_PANEL}*)*"
_THEN_PANELS = rf"[{_CLOSE}.]?(?=[\s=→.\u2013-\u2015\u2212{_OPEN}-]{{0,9}}{_PANEL})"
_NAMED = rf"""(?x)
      (?: ^[(\#]?[0-9]{{1,2}}[.):\t]?\s* (?<=\W) (?=[^\s:]+\s?:) )?     # a number before the name
      (?<![^\s{_CLOSE}.]) (?: [{_OPEN}](\w+)[{_CLOSE}] | ({_NAME}) ) \s?:  # 攻め: 剣剣水
    | ^[{_OPEN}\#]? ([A-Za-z0-9]{{1,{MAX_PATTERN_NAME}}}) {_THEN_PANELS}   # [A]剣剣水
    | ^[{_OPEN}]? (?=\w\w)({_WORD}) (?=\W) {_THEN_PANELS}                 # 攻め 剣剣水
    | (?<=[\s{_CLOSE}]) [{_OPEN}]? ([A-Z]) {_THEN_PANELS}                 # the B of "A 剣剣水 B 水風地"
"""
_NAME_ALONE = rf"[{_OPEN}]?({_WORD})[{_CLOSE}.]?\s?:?|({_NAME})\s?:"
_REMARK = rf"""(?x)
      (?: \s\#(?![0-9]) | ※ | ← | // ) .*                       # a comment
    | \s-\s (?![\s{KINDS}-]{{0,200}}+$) .*                      # 剣剣水 - for attack
    | \( (?![\W{KINDS}]{{0,200}}\)) [^()0-9]* \) (?!\s?:|\s?[{KINDS}])   # 剣剣水(攻め)
"""
_BETWEEN_PATTERNS = rf"""(?x)
      [、,;]
    | (?<={_PANEL}) \s+ (?=[0-9]{{1,2}}\.\s)                    # 1. 剣剣水 2. 水風地
    | (?<=[{_CLOSE}]) と                                        # 「剣剣水」と「水風地」
    | (?<={_PANEL}) [/|・] (?=[A-Za-z0-9]{{1,9}}:)              # A:剣剣水/B:水風地
"""
_SINGLES = rf"{_PANEL}(?:[、,][ ]?{_PANEL})++"  # 剣、剣、水
_WHOLE_PATTERN_OF_SINGLES = rf"""(?x)
    (?: ^ | (?<=[:;{_OPEN}]) ) \s? {_SINGLES}       # after a name or a bracket
    (?= \s?(?:$|[;{_CLOSE}]) | [、,]\s?{_NAME}: )   # and up to the next
"""
_SET_APART = rf"[{_OPEN}]\w+[{_CLOSE}](?!\s?[{_OPEN}])|\w+(?: - | ?[=→])"
_BETWEEN_PANELS = rf"[\s・/|+=→.。{_OPEN}{_CLOSE}-]+"


class _Row(NamedTuple):
    line: int | None
    name: str
    panels: str


def _plain(text: str, specials: tuple[PanelKind, ...] = STANDARD.panel_kinds) -> str:
    text = re.sub(r"(?<=[、,]) ?[-*+・•] ?(?=[^\s:])", "", undecorated(text))  # a bullet after a comma
    if re.search(f"[{KINDS}]", text):
        return text
    if re.fullmatch(r"\w+", text):  # "Blade" alone may name the pattern on the next line
        return in_kanji(text)
    # In "[Blade] sword sword" the first word is a name, though a special panel has it too.
    set_apart = re.match(_SET_APART, text)
    end = set_apart.end() if set_apart else 0
    return in_kanji(text[:end]) + in_kanji(text[end:], specials)


def is_a_name(text: str) -> bool:
    """Whether the line may just name the pattern on the next."""
    return bool(re.fullmatch(_NAME_ALONE, _plain(text[:200])))


def has_panels(text: str) -> bool:
    """Whether the line gives a pattern, even one with a mistake."""
    text = _plain(text[:200])
    letters = re.sub(r"\W", "", re.sub(_NAMED, "", re.sub(_REMARK, "", text)))
    is_mostly_panels = 2 * sum(letter in KINDS + _SPECIAL for letter in letters) > len(letters)
    return is_mostly_panels or bool(re.match(r"(?:[A-Za-z]|[0-9]+)\s?:", text))


def with_name(name: str, parts: list[Part], line: int) -> list[Part]:
    """The lines under a heading such as パターンA, with that name on the first unless it has its own."""
    first = undecorated(parts[0].text) if parts else ""
    return parts if re.match(rf"{_NAME}\s?:", first) else [Part(line, f"{name}:{first}"), *parts[1:]]


def format_patterns(patterns: Sequence[Pattern], lang: str) -> str:
    """The patterns on one line. In English their panels are words, wherever that is sure to read back."""
    is_plain = all(
        re.fullmatch("[A-Za-z][A-Za-z0-9]*", each.name) and re.fullmatch(f"[{KINDS}]+", "".join(each.panels))
        for each in patterns
    )
    if lang == "en" and is_plain:
        return ", ".join(f"{each.name}: {in_english(each.panels)}" for each in patterns)
    return "、".join(map(str, patterns))


def read_patterns(parts: list[Part], problems: Problems, rules: Rules = STANDARD) -> tuple[Pattern, ...]:
    """Read the patterns, and report what is wrong or unclear.

    In ``Blade sword sword`` the first word may be a name or a special panel. Stored sheets mean a name, so it
    is one wherever all the patterns can be read that way, and a note says so.
    """
    reader, trial = _Reader(rules, problems, rules.panel_kinds), Problems()

    def has_english(text: str) -> bool:
        text = normal(text).lower()
        return any(kind.english.lower() in text for kind in rules.panel_kinds)

    if not any(has_english(part.text) for part in parts):
        return reader.read(parts)
    with_names = _Reader(rules, trial, ()).read(parts)
    with_panels = _Reader(rules, Problems(), rules.panel_kinds).read(parts)
    unclear = [each for each in with_names if has_english(each.name) and each not in with_panels]
    # A form gets no notes, so there a word that is spelt just as the panel is stays a panel.
    is_form = parts[0].line is None
    if trial.faults or not unclear or (is_form and all(each.name.islower() for each in unclear)):
        return reader.read(parts)
    for pattern in unclear:
        line = next((part.line for part in parts if pattern.name in normal(part.text)), parts[0].line)
        problems.note("patterns", "unclear_pattern_name", pattern.name, line=line)
    return _Reader(rules, problems, ()).read(parts)


class _Reader:
    """Reads patterns whose special panels are those of the `rules`. Those in `as_words` may be in English."""

    def __init__(self, rules: Rules, problems: Problems, as_words: tuple[PanelKind, ...]) -> None:
        self.problems, self.as_words = problems, as_words
        self.special = "".join(kind.name for kind in rules.panel_kinds)

    def _regex(self, pattern: str) -> re.Pattern[str]:
        return re.compile(pattern.replace(_SPECIAL, self.special))

    def read(self, parts: list[Part]) -> tuple[Pattern, ...]:
        rows = self._all_rows(parts)
        line = parts[0].line if parts else None
        if not rows:
            self.problems.add("patterns", "missing", line=line)
        if len(rows) > MAX_PATTERNS:
            self.problems.add("patterns", "too_many_patterns", line=line, count=len(rows), limit=MAX_PATTERNS)
            return ()
        names = [row.name for row in rows]
        for row in [row for place, row in enumerate(rows) if row.name and row.name in names[:place]]:
            self.problems.add("patterns", "duplicate_pattern", row.name, line=row.line)
        spare = (name for name in _SPARE_NAMES if name not in names)
        patterns = tuple(self._pattern(row._replace(name=row.name or next(spare))) for row in rows)
        for row, pattern in zip(rows, patterns, strict=True):
            # It may be the end of a line that was wrapped, or a field such as 得意属性: 火.
            if row.line != line and len(row.name) != len(names[0]) and len(pattern.panels) == 1:
                self.problems.note("patterns", "unclear_pattern", str(pattern), line=row.line)
        return patterns

    def _all_rows(self, parts: list[Part]) -> list[_Row]:
        rows: list[_Row] = []
        for part in parts:
            if part.literal and self._regex(_AS_FORMATTED).fullmatch(typed := normal(part.text).strip()):
                rows += [_Row(part.line, *item.split(":")) for item in typed.split("、")]
                continue
            for remark in self._regex(_REMARK).findall(text := _plain(part.text, self.as_words)):
                self.problems.leave_out("patterns", remark, line=part.line)
            text = self._regex(_REMARK).sub("", text).strip()
            if part is not parts[-1] and (name := self._regex(_NAME_ALONE).fullmatch(text)):
                text = f"{name[1] or name[2]}:"
            if part.line and (joined := self._with_panels_joined(text, is_all=len(parts) == 1)):
                self.problems.note("patterns", "unclear_commas", joined.replace("、", " / "), line=part.line)
                text = joined
            found = list(self._rows(part.line, text))
            if found and not found[0].name and rows and not rows[-1].panels:  # its name is on the line above
                rows[-1] = rows[-1]._replace(panels=found.pop(0).panels)
            rows += found
        return rows

    def _with_panels_joined(self, text: str, *, is_all: bool) -> str | None:
        """Commas are between patterns, but in ``A: 剣、剣、水`` more likely between the panels of one."""
        if is_all and self._regex(_SINGLES).fullmatch(text):
            return text
        if self._regex(f"{_SINGLES}(?: ?[/|] ?{_SINGLES})+").fullmatch(text):
            text = re.sub("[/|]", ";", text)
        joined, count = self._regex(_WHOLE_PATTERN_OF_SINGLES).subn(
            lambda row: re.sub("[、, ]", "", row[0]), text
        )
        return joined if count else None

    def _rows(self, line: int | None, text: str) -> Iterator[_Row]:
        """The patterns on a line. Each starts after a comma or at a name."""
        for item in map(str.strip, self._regex(_BETWEEN_PATTERNS).split(text)):
            names = list(self._regex(_NAMED).finditer(item))
            unnamed = item[: names[0].start()] if names else item
            # Bars, slashes and brackets set patterns apart too, unless they hold single panels.
            rows = re.split(rf"[/|\t]|(?<=[{_CLOSE}])\s?(?=[{_OPEN}])", unnamed.strip())
            if not all(len(self._regex(_PANEL).findall(row)) > 1 for row in rows):
                rows = [unnamed]
            yield from (_Row(line, "", row) for row in rows if row.strip())
            for name, following in itertools.zip_longest(names, names[1:]):
                yield _Row(
                    line, name[name.lastindex or 0], item[name.end() : following and following.start()]
                )

    def _pattern(self, row: _Row) -> Pattern:
        line, typed = row.line, in_kanji(standard(row.panels).strip(), self.as_words)
        text = self._regex(rf"({_PANEL}) ?[×x*] ?([1-9])(?![0-9])").sub(
            lambda run: " ".join(run[1] * int(run[2])), typed
        )
        groups = [group for group in re.split(_BETWEEN_PANELS, text) if group]
        panels = "".join(groups)
        gaps = {
            gap.strip(" ") for gap in self._regex(f"(?<={_PANEL}){_BETWEEN_PANELS}(?={_PANEL})").findall(text)
        }
        if unknown := "".join(panel for panel in panels if panel not in KINDS + self.special):
            self.problems.add(
                "patterns", "unknown_panel", unknown, line=line, kinds=" ".join(KINDS + self.special)
            )
        elif (1 < len(groups) < len(panels) and text == typed) or len(gaps) > 1:  # 剣剣水 水風地
            self.problems.add("patterns", "ambiguous_pattern", row.panels, line=line)
        if len(panels) > MAX_PANELS:
            self.problems.add(
                "patterns", "too_many_panels", row.name, line=line, count=len(panels), limit=MAX_PANELS
            )
        return Pattern(row.name, tuple(panels))
