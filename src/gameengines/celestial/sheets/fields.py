"""A character's name and its three figures (vitality, reflexes and intelligence), from their text."""

from __future__ import annotations

import re

from gameengines.celestial.rules.sheet import MAX_FIGURE
from gameengines.celestial.sheets.parts import Part
from gameengines.celestial.sheets.pasted.markup import trimmed, unwrapped
from gameengines.celestial.sheets.problems import Problems
from gameengines.text.typed import composed, standard

NO_NAME = "名無し"
_KANJI_NUMBERS = "零一二三四五六七八九十"
_MAX_FIGURES = 300  # characters
_UNCLEAR_NAME = r"""(?x)
      \w[:：] | \s(?:\#|※|//)               # another field, or a comment
    | </\w+> | ^[「『【"“].*[」』】"”],?$   # HTML or quotes"""
_FIGURE = r"""(?xi)
    (?:[-・:]\s+)? [(\[「【]? (?P<number> [0-9]+ | [零一二三四五六七八九十] ) [)\]」】]?
    \s? (?:点|ポイント|pts?|points?)?
    (?: \s* \( \s* (?:最大|max\ )? HP [\s:=]* [0-9]+ \s* \) )?      # 4(HP:16)
    [。.,、;]? \s* (?P<remark> \([^\W\d][^()]*\) | (?:\#|※|//).* )?  # 4 (初期値)"""


def number_in(text: str) -> int:
    """The first number in the text, in digits or as one kanji; 0 if there is none."""
    match = re.search(f"([0-9]{{1,9}})|[{_KANJI_NUMBERS}]", text)
    return 0 if not match else int(match[1]) if match[1] else _KANJI_NUMBERS.index(match[0])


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
    if unwrapped(name) != name or typed in (f"*{name}*", f"_{name}_") or re.search(_UNCLEAR_NAME, name):
        problems.note(field, "unclear_name", name, line=line)
    return name


def read_figure(field: str, parts: list[Part], problems: Problems) -> int:
    line, low = parts[0].line if parts else None, int(field == "vitality")
    plain = standard(" ".join(part.text for part in parts)).strip()
    without_emphasis = re.sub(r"(?<![0-9])[*_`']|[*_`'](?![*_`']*[0-9])", "", plain)
    match = re.fullmatch(_FIGURE, without_emphasis)
    if match and len(match["number"]) < 9 and low <= number_in(match["number"]) <= MAX_FIGURE:
        if match["remark"]:
            problems.leave_out(field, match["remark"], line=line)
        return number_in(match["number"])
    problems.add(field, "bad_number" if plain else "missing", plain, line=line, low=low, high=MAX_FIGURE)
    return 0


def share_figures(fields: tuple[str, ...], parts: list[Part], problems: Problems) -> dict[str, list[Part]]:
    """Split a value such as 4/3/2 among the fields of a heading such as 体力/神経反射/知力."""
    line, text = parts[0].line, standard(" ".join(part.text for part in parts))
    slashed = re.sub(r"(?<=\d)-(?=\d)", "/", text[:_MAX_FIGURES])
    figures = re.findall(r"[^\s/・,、|()*`]+(?:\s*\([^()]*\))?", slashed)
    if not len(figures) == len(fields) == len({*fields}) or len(text) > _MAX_FIGURES:
        problems.add(fields[0], "figure_count", line=line)
        figures = ["1"] * len(fields)  # so that they are not called missing as well
    return {field: [Part(line, figure)] for field, figure in zip(fields, figures, strict=True)}
