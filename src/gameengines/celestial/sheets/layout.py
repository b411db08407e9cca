"""Giving each line of a sheet to a field. A line that no field takes is refused, or noted as left out."""

from __future__ import annotations

import itertools
import re

import attrs

from gameengines.celestial.sheets.headings import FIGURES, IN_PARTS, Heading, headings, misspelt
from gameengines.celestial.sheets.markup import COMMENT, Line, Part, is_formatted, read_lines
from gameengines.celestial.sheets.outline import REQUIRED, Entry, Outline
from gameengines.celestial.sheets.plan_text import SEPARATOR, PlanText, is_command, may_be_code
from gameengines.celestial.sheets.problems import FIELDS, Problems
from gameengines.celestial.sheets.sections import Section, gather
from gameengines.celestial.sheets.skill_list import SkillNames
from gameengines.celestial.sheets.tables import without_tables
from gameengines.core.typed import standard

MAX_SHEET = 500_000
MAX_LINES = 40_000
"""Reading costs by the line far more than by the character. A table's cells count as lines."""
_MAX_GUESSES = 100
_PROSE = r"[。.!?]$|を|ダメージ|damage|^\W*$"  # a sentence, what a skill does, or an ornament
# What a letter ends with, and what a mail program puts above the letter that it quotes.
_CLOSING = (
    r"(?:(?:それでは|では|以上|どうぞ|何卒|対戦|ご確認)\w{0,4}[、,。 ]?){0,3}"
    r"(?:よろしく|宜しく|ありがとう|お願い)[^;]*"
    r"|(?:Thanks|Thank you|Cheers|Regards|(?:Best|Kind) \w|Best,|Sincerely|Good luck|Sent from)[^;]*"
    r"|以上(?:です|になります)?[。.!]?|敬具|\w{1,20}から送信|[0-9]{4}[年/-][0-9][^;]*:|On .* wrote:"
)


def split_fields(text: str, skills: SkillNames, problems: Problems) -> dict[str, list[Part]]:
    """The lines of each field that the sheet gives."""
    if len(entries := _entries(text)) > MAX_LINES:
        problems.add("sheet", "too_many_lines", limit=MAX_LINES)
        return {}
    entries = _without_quoted_copy(entries, problems)
    outline = Outline((heading for entry in entries for heading in entry.headings), skills)
    layout = _Layout(outline, problems, literal=is_formatted(text))
    for entry in entries:
        layout.read(entry)
    fields = gather(layout.sections, problems)
    for word, line in list(layout.unknown.items())[:_MAX_GUESSES]:
        guess, field = misspelt(word)
        if field in FIELDS and field not in (*fields, "japanese_name"):
            problems.add("sheet", "unknown_field", word, line=line, guess=guess)
    return fields


def looks_like_sheet(text: str) -> bool:
    """Whether the text is meant as a sheet, even a broken one, rather than as plans alone."""
    fields: set[str] = set()
    plan = PlanText()
    for line, found, _ in _entries(text[:MAX_SHEET]):
        for heading in [] if plan.in_braces else found:
            if heading.field in ("unknown", "plans", "hp", "story") or heading.may_be_in_a_plan:
                continue
            if heading.is_firm and not heading.doubtful:
                return True
            if heading.gives_a_figure or not (heading.is_comment and heading.value):
                fields.update(heading.fields)
        plan.add(Part(line.number, line.text))
    return len(fields) > 2


def _entries(text: str) -> list[Entry]:
    formatted = is_formatted(text)
    entries, following = [], ""
    lines = without_tables(read_lines(text, formatted=formatted))
    for line in reversed(list(itertools.islice(lines, MAX_LINES + 1))):
        found = headings(line.text, formatted=formatted) if line.kind == "text" else []
        entries.append(Entry(line, found, following))
        if line.kind == "text" and not re.match(COMMENT, line.plain):
            following = "" if found and found[0].is_listed and found[0].is_firm else line.plain[:200]
    return entries[::-1]


def _without_quoted_copy(entries: list[Entry], problems: Problems) -> list[Entry]:
    """A reply may hold a whole sheet, and quote an earlier one."""
    own: set[str] = set()
    quoted: set[str] = set()
    for line, found, _ in entries:
        (quoted if line.quoting else own).update(field for heading in found for field in heading.fields)
    if not own.issuperset(REQUIRED) or quoted.isdisjoint(FIGURES):
        return entries
    for line, *_ in entries:
        if line.quoting and line.kind == "text":
            problems.leave_out("sheet", line.text, line=line.number)
    return [entry for entry in entries if not entry.line.quoting]


def _ends_a_field(line: Line, *, has_text: bool) -> bool:
    """A rule straight under a heading only underlines it, unless it is the mark of a mail's signature."""
    return line.plain == "--" or (has_text and line.kind in ("rule", "fence_end"))


class _Layout:
    """Reads from the top. A heading that counts opens a section, which is offered the lines below it."""

    def __init__(self, outline: Outline, problems: Problems, *, literal: bool) -> None:
        self.outline, self.problems, self.literal = outline, problems, literal
        self.section = Section(Heading("title", ""), 0)
        self.sections: list[Section] = []
        self.unknown: dict[str, int] = {}  # the headings that we do not know, with their lines

    def read(self, entry: Entry) -> None:
        line, section = entry.line, self.section
        if entry.headings and self.outline.counts(entry, section):
            for heading in entry.headings:
                self._open(heading, line)
        elif section.is_prose:
            self._in_prose(entry)
        elif line.kind == "verbatim":
            self._take(Part(line.number, line.text, literal=True, verbatim=True))
        elif section.plan:
            self._in_plans(entry, section.plan)
        elif line.kind != "text":
            section.paused |= _ends_a_field(line, has_text=bool(section.parts))
        elif re.match(COMMENT, line.plain):
            self._in_comment(entry)
        elif section.is_list:
            self._in_list(line)
        else:
            self._in_one_line_field(line)

    def _open(self, heading: Heading, line: Line) -> None:
        if (
            heading.field in (*FIELDS, "figures")
            and not heading.is_comment
            and self.outline.is_outranked(heading)
        ):
            is_a_caption = heading.field == "figures" and not heading.value  # 能力値, above the three
            heading = attrs.evolve(heading, field="title" if is_a_caption else "unknown")
        if heading.field == "unknown":
            text = f"{heading.word}: {heading.value}" if heading.value else heading.word
            self.problems.leave_out("sheet", text, line=line.number)
            self._refuse_lone_command(standard(heading.value[:200]), line)
            if not heading.is_listed:
                self.unknown.setdefault(heading.word, line.number)
            if heading.value or self.section.heading.field == "story":
                self.section.paused = True
                return
        plan = PlanText(line.quoting) if heading.field == "plans" else None
        self.section = Section(heading, line.number, plan)
        self.sections.append(self.section)
        if heading.value:
            self._take(Part(line.number, heading.value, heading.verbatim or self.literal, heading.verbatim))

    def _take(self, part: Part, quoting: str = "") -> None:
        section = self.section
        if section.plan:
            section.plan.add(part, quoting)
        elif section.heading.field == "hp" and not re.match(r"\W*\d", part.text):
            self.problems.leave_out("sheet", part.text, line=part.line)
        else:
            section.parts.append(part)
        if len(section.parts) == 1 or (section.plan and section.plan.has_code):
            self.outline.add(section.heading)
        section.paused &= not part.text.strip()

    def _in_prose(self, entry: Entry) -> None:
        """A story is no loss, but a field that has strayed into it would be."""
        line = entry.line
        if line.kind not in ("text", "verbatim"):
            return
        if self.section.heading.field != "story" or self._may_be_a_field(entry):
            self._leave_out(line)
        self._refuse_lone_command(line.plain, line)
        if entry.headings and entry.headings[0].mark and not entry.headings[0].is_listed:
            self.unknown.setdefault(entry.headings[0].word, line.number)

    def _in_comment(self, entry: Entry) -> None:
        """After ``#`` there may be an item: a subheading in Markdown, or a wiki's numbered list."""
        line, section, field = entry.line, self.section, self.section.heading.field
        item = Part(line.number, line.text.strip().lstrip("#＃"))
        is_a_subheading = bool(section.heading.level) and line.plain.startswith("##")
        if section.is_list:
            is_the_only_kind = not (section.heading.value or self.outline.fits(field, entry.following))
            is_listed = is_the_only_kind and (not section.parts or section.in_hashes)
            is_an_item = (is_a_subheading or is_listed) and self.outline.fits(
                field, item.text, entry.following
            )
        else:
            is_an_item = is_a_subheading and section.awaits_a_name
        if is_an_item and line.plain.startswith("#"):
            self._take(item)
            section.in_hashes = True
        else:
            self._leave_out(line)

    def _in_list(self, line: Line) -> None:
        may_be_prose = (
            self.section.paused or re.fullmatch(_CLOSING, line.plain) or re.search(_PROSE, line.plain)
        )
        if may_be_prose and not self.outline.fits(self.section.heading.field, line.plain):
            self._pause(line)
        else:
            self._take(Part(line.number, line.text))

    def _in_one_line_field(self, line: Line) -> None:
        section = self.section
        if not section.parts and not section.paused:
            self._take(Part(line.number, re.sub(r"^\s*([-*:]) (?!.*\1$)", "", line.text)))
        elif any(self.outline.fits(field, line.plain) for field in (section.heading.field, *IN_PARTS)):
            self.problems.add("sheet", "stray_line", line.text, line=line.number)
        else:
            self._pause(line)

    def _in_plans(self, entry: Entry, plan: PlanText) -> None:
        line, section = entry.line, self.section
        if line.kind == "fence_start":
            plan.is_fenced, section.paused = True, False
        elif line.kind == "fence_end" or (line.kind == "rule" and not plan.can_hold(line.plain)):
            plan.is_fenced &= line.kind == "rule"
            section.paused = not plan.is_unfinished and _ends_a_field(
                line, has_text=plan.has_code or line.kind != "rule"
            )
            if plan.has_code and may_be_code(entry.following) and not entry.following.startswith(SEPARATOR):
                self.problems.note("plans", "not_a_separator", line=line.number)
        elif line.plain.startswith(("※", "//")):
            self._leave_out(line)
        elif line.kind == "text" and self._is_after_the_plans(entry, plan):
            self._pause(line)
        else:
            self._take(Part(line.number, line.text), line.quoting)

    def _is_after_the_plans(self, entry: Entry, plan: PlanText) -> bool:
        plain = entry.line.plain
        if self.section.paused:
            return not may_be_code(entry.following if plain.startswith("#") else plain)
        return plan.is_chat(plain) or (not plan.is_unfinished and bool(re.fullmatch(_CLOSING, plain)))

    def _may_be_a_field(self, entry: Entry) -> bool:
        return any(each.is_listed or not each.is_bare for each in entry.headings) or any(
            self.outline.fits(field, entry.line.plain) for field in IN_PARTS
        )

    def _leave_out(self, line: Line) -> None:
        self.problems.leave_out("sheet", line.text, line=line.number)

    def _pause(self, line: Line) -> None:
        self.section.paused = True
        self._leave_out(line)

    def _refuse_lone_command(self, plain: str, line: Line) -> None:
        """Plans under a heading that we do not know would leave the character with none."""
        if not self.outline.has("plans") and is_command(plain):
            self.problems.add("plans", "stray_line", line.text, line=line.number)
