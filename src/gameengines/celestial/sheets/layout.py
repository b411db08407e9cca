"""Finding the fields in a whole sheet, however its writer has laid them out."""

from __future__ import annotations

import difflib
import re
import unicodedata

import attrs

from gameengines.celestial.sheets.problems import Problems
from gameengines.core.typed import LETTER, NEWLINE, standard

QUOTE = "| "
"""Text after this, to the end of its line, is taken as it stands."""
FIGURES = ("vitality", "reflexes", "intelligence")

_TAGGED = ("patterns", "skills", "plans")  # these may come in parts, as パターンA or プラン2
_HEADINGS = {
    "name": ("名前", "キャラクター名", "キャラ名", "name"),
    "vitality": ("体力", "vitality"),
    "reflexes": ("神経反射", "reflexes"),
    "intelligence": ("知力", "知性", "intelligence"),
    "patterns": ("スキルパターン", "パターン", "skill patterns", "patterns", "pattern"),
    "skills": ("スキルスロット", "スキル", "skills", "skill"),
    "plans": ("プラン", "plans", "plan"),
    "ignored": ("オーナー", "owner", "hp"),
    "story": ("設定", "background", "notes"),
}
_FIELD_OF = {heading: field for field, headings in _HEADINGS.items() for heading in headings}
_WORD = "|".join(sorted(_FIELD_OF, key=len, reverse=True))
_FIGURE = "|".join(heading for field in FIGURES for heading in _HEADINGS[field])
_HEADING = (
    rf"(?i)[■□●○◆◇▼★☆・【\[]?\s?(?P<word>{_WORD})"
    # Then maybe a pattern's name or a number, and a colon, a space or a figure's first digit.
    r"(?:(?:\s?(?P<tag>[a-z0-9]{1,8}))??(?P<colon>\s{0,20}:|[】\]]\s?:?)|(?P<bare_tag>[a-z]|[0-9]{1,3})??(?:\s|$)|(?=[0-9]))"
)
_ALL_FIGURES = rf"(?i)\W?((?:{_FIGURE})(?:\s?[/・,、]\s?(?:{_FIGURE})){{1,2}})[】\]\s:]*(.*)"
_RULE = r"[-=_*~─━ー]{3,}"
_MAX_HEADED = 2000  # headings are looked for this far into a line


@attrs.define
class _Section:
    field: str
    tag: str
    line: int
    lines: list[str] = attrs.Factory(list)
    figures: tuple[str, ...] = ()  # for a heading such as 体力/神経反射/知性


def split_fields(text: str, problems: Problems) -> dict[str, str]:
    """The text of each field that the sheet gives."""
    sections = [_Section("story", "", 0)]
    for number, line in enumerate(re.split(NEWLINE, text.lstrip("\ufeff").rstrip("\x1a")), 1):
        current, plain = sections[-1], standard(line[:_MAX_HEADED]).strip()
        if line.startswith(QUOTE) or line == QUOTE.strip():
            current.lines.append(line[len(QUOTE) :])
        elif opened := _open_sections(line, number, sections):
            sections += opened
        elif current.field == "plans":
            current.lines += [] if re.fullmatch(r"[-─━]{3,}", plain) else [line]
        elif plain and not plain.startswith("#") and not re.fullmatch(_RULE, plain):
            _continue(current, line, number, problems)
    return _gather(sections, problems)


def _open_sections(line: str, number: int, sections: list[_Section]) -> list[_Section]:
    """The sections whose headings are on this line."""
    line = line.strip()
    if not re.search(_WORD, standard(line[:40]), re.IGNORECASE):
        return []
    letters = [(match.start(), standard(match[0])) for match in re.finditer(LETTER, line[:_MAX_HEADED])]
    plain = "".join(letter for _, letter in letters)
    origins = [start for start, letter in letters for _ in letter] + [min(len(line), _MAX_HEADED)]
    if figures := re.fullmatch(_ALL_FIGURES, plain):
        fields = tuple(_FIELD_OF[word.casefold()] for word in re.findall(_FIGURE, figures[1].casefold()))
        return [_Section("figures", "", number, [figures[2]] if figures[2].strip() else [], fields)]

    heading = re.match(_HEADING, plain)
    if heading and not _opens(heading, sections):
        return []
    opened = []
    while heading and (field := _FIELD_OF.get(heading["word"].casefold())):
        start, tag = heading.end(), heading["tag"] or heading["bare_tag"] or ""
        if tag and field not in _TAGGED:  # not a tag, but the start of the value
            start, tag = heading.end("word"), ""
        value = line[origins[start] :]
        quoted = value.lstrip().startswith(QUOTE)
        heading = None if quoted or field in ("plans", "story") else _next_heading(plain, start, field)
        if heading:
            value = line[origins[start] : origins[heading.start()]].rstrip().rstrip("/／,，、")
        value = value.lstrip()[len(QUOTE) :] if quoted else value.strip()
        if field == "name" and not quoted and len(value) <= _MAX_HEADED:
            value = unicodedata.normalize("NFC", value)
        opened.append(_Section(field, tag, number, [value] if value else []))
    return opened


def _opens(heading: re.Match[str], sections: list[_Section]) -> bool:
    """Without a colon, a heading might be a word of a plan, or the start of a sentence."""
    word, field = heading["word"], _FIELD_OF.get(heading["word"].casefold())
    if heading["colon"]:
        return True
    if sections[-1].field == "plans" and word.isascii() and (word.islower() or word == "HP"):
        return False
    if sections[-1].field == "story" and len(sections) > 1:
        return bool(heading["bare_tag"]) or not any(
            field in (section.field, *section.figures) for section in sections
        )
    return True


def _next_heading(plain: str, start: int, field: str) -> re.Match[str] | None:
    for gap in re.compile(r"[\s/,、]" if field in FIGURES else r"\s").finditer(plain, max(start - 1, 0)):
        if heading := re.compile(_HEADING).match(plain, gap.end()):
            word, rest = heading["word"], plain[heading.end("word") :]
            is_figure = re.fullmatch(f"{_FIGURE}|hp", word, re.IGNORECASE) and re.match(r"\s*[0-9]", rest)
            # Without a colon, an English word or 設定 is more likely a part of a name.
            is_set_off = (
                (gap[0] == "\t" or not word.isascii()) and word != "設定" and re.match(r"\w?\s+\S", rest)
            )
            if (
                heading["colon"]
                or is_set_off
                or (is_figure and (field in FIGURES or word.casefold() != "hp"))
            ):
                return heading
    return None


def _continue(section: _Section, line: str, number: int, problems: Problems) -> None:
    if section.field == "story":
        # Titles and stories are free text, but a misspelt heading there would lose its field unseen.
        word, colon, _ = standard(line[:30]).strip().partition(":")
        if colon and (guess := difflib.get_close_matches(word.casefold(), _FIELD_OF, n=1, cutoff=0.75)):
            problems.add("sheet", "unknown_field", word, line=number, guess=guess[0])
    elif section.field in ("patterns", "skills") or not section.lines:
        section.lines.append(line)
    else:
        problems.add("sheet", "stray_line", line.strip(), line=number)


def _gather(sections: list[_Section], problems: Problems) -> dict[str, str]:
    parts: dict[str, dict[str, str]] = {}
    for section in sections:
        text, tag = "\n".join(section.lines), section.tag
        values = {section.field: text}
        if section.figures:
            numbers = re.findall(r"[^\s/・,、(]+(?:\s*\([^()]*\))?", standard(text[:_MAX_HEADED]))
            if len(numbers) != len(section.figures):
                problems.add(section.figures[0], "figure_count", line=section.line)
                numbers = ["1"] * len(section.figures)
            values = dict(zip(section.figures, numbers, strict=True))
        for field, value in values.items():
            tagged = parts.setdefault(field, {})
            if tag in tagged and field not in ("ignored", "story"):
                problems.add(field, "repeated", line=section.line)
            tagged[tag] = f"{tag}:{value.strip()}" if field == "patterns" and tag else value

    fields = {}
    for field, tagged in parts.items():
        numbered = field != "patterns" and all(tag.isdigit() for tag in tagged if tag)
        tags = sorted(tagged, key=lambda tag: int(tag or 0)) if numbered else list(tagged)
        texts = [tagged[tag].strip("\n") for tag in tags if tagged[tag].strip()]
        fields[field] = ("\n====\n" if field == "plans" else "\n").join(texts)
    return fields
