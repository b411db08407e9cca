"""Giving each line of a sheet to a field. A line that no field takes is refused, or noted as left out."""

from __future__ import annotations

import re
from typing import NamedTuple

import attrs

from gameengines.celestial.sheets.headings import FIGURES, IN_PARTS, NAMES, Heading, headings, misspelt
from gameengines.celestial.sheets.markup import Line, Part, is_formatted, read_lines
from gameengines.celestial.sheets.patterns import has_panels, with_name
from gameengines.celestial.sheets.plan_text import SEPARATOR, PlanText, is_command, may_be_code
from gameengines.celestial.sheets.problems import FIELDS, Problems
from gameengines.celestial.sheets.skill_list import SkillNames
from gameengines.celestial.sheets.tables import without_tables
from gameengines.core.typed import standard

REQUIRED = (*FIGURES, "patterns", "skills")
_LISTS = ("patterns", "skills")
_PROSE = ("title", "story", "unknown")
_MAX_GUESSES = 100
_COMMENT = r"#(?![0-9])|//|※|<!--"
# What a letter ends with, or what a mail program puts above the letter that it quotes.
_CLOSING = (
    r"(?:(?:それでは|では|以上|どうぞ|何卒|対戦|ご確認)\w{0,4}[、,。 ]?){0,3}(?:よろしく|宜しく|ありがとう|お願い)[^;]*"
    r"|以上(?:です|になります)?[。.!]?|敬具|.{1,20}から送信|[0-9]{4}[年/-][0-9][^;]*:|On .* wrote:"
    r"|(?:Thanks|Thank you|Cheers|Regards|(?:Best|Kind) \w+|Best,|Sincerely|Good luck|Sent from)[^;]*"
)


class _Entry(NamedTuple):
    line: Line
    headings: list[Heading]


@attrs.define
class _Section:
    heading: Heading
    line: Line
    parts: list[Part] = attrs.Factory(list)
    plan: PlanText | None = None
    fenced: bool = False
    paused: bool = False  # by something that may have ended it, so that it takes only what is like itself


def split_fields(text: str, skills: SkillNames, problems: Problems) -> dict[str, list[Part]]:
    """The lines of each field that the sheet gives."""
    entries = _without_quoted_copy(_entries(text), problems)
    layout = _Layout(entries, skills, problems, formatted=is_formatted(text))
    for entry, following in zip(entries, _following(entries), strict=True):
        layout.read(entry, following)
    fields = _gather(layout.sections, problems)
    for word, line in list(layout.labels.items())[:_MAX_GUESSES]:
        if (guess := misspelt(word)) and guess[1] in FIELDS.keys() - {*fields, "japanese_name"}:
            problems.add("sheet", "unknown_field", word, line=line, guess=guess[0])
    return fields


def looks_like_sheet(text: str) -> bool:
    """Whether the text is meant as a sheet, even a broken one, rather than as plans alone."""
    fields: set[str] = set()
    plan = PlanText()
    for line, found in _entries(text):
        for heading in () if plan.in_braces else found:
            if heading.field in ("unknown", "hp", "story") or _may_be_a_word_of_a_plan(heading):
                continue
            if heading.is_firm and not heading.doubtful:
                return True
            if not (heading.is_comment and heading.value):
                fields.update(heading.fields)
        plan.add(Part(line.number, line.text))
    return len(fields) > 2


def _entries(text: str) -> list[_Entry]:
    formatted = is_formatted(text)
    lines = read_lines(text, formatted=formatted)
    return [
        _Entry(line, headings(line.text, formatted=formatted) if line.kind == "text" else [])
        for line in (lines if formatted else without_tables(lines))
    ]


def _without_quoted_copy(entries: list[_Entry], problems: Problems) -> list[_Entry]:
    """A reply may hold a whole sheet, and quote an earlier one."""
    own: set[str] = set()
    quoted: set[str] = set()
    for line, found in entries:
        (quoted if line.quoting else own).update(field for heading in found for field in heading.fields)
    if not (own.issuperset(REQUIRED) and quoted.intersection(FIGURES) and "skills" in quoted):
        return entries
    for line, _ in entries:
        if line.quoting and line.kind == "text":
            problems.leave_out("sheet", line.text, line=line.number)
    return [entry for entry in entries if not entry.line.quoting]


def _following(entries: list[_Entry]) -> list[str]:
    """For each line, the next one that is neither empty nor a comment."""
    following, plain = [], ""
    for line, _ in reversed(entries):
        following.append(plain)
        if line.kind == "text" and not re.match(_COMMENT, line.plain):
            plain = line.plain[:200]
    return following[::-1]


def _may_be_a_word_of_a_plan(heading: Heading) -> bool:
    word = heading.word
    return not heading.is_firm and word.isascii() and (word.islower() or word == "HP")


class _Layout:
    """Reads the lines from the top. A heading that counts opens a section, which takes the lines below it."""

    def __init__(
        self, entries: list[_Entry], skills: SkillNames, problems: Problems, *, formatted: bool
    ) -> None:
        self.skills, self.problems, self.formatted = skills, problems, formatted
        self.section = _Section(Heading("title", ""), Line(0, "blank", "", ""))
        self.sections: list[_Section] = []
        self.labels: dict[str, int] = {}  # the headings that we do not know, with their lines
        self.opened: dict[str, Heading] = {}
        sure = [heading for entry in entries for heading in entry.headings if not heading.doubtful]
        self.named = {field for each in sure if not _may_be_a_word_of_a_plan(each) for field in each.fields}
        self.named_firmly = {field for heading in sure if heading.is_firm for field in heading.fields}

    def read(self, entry: _Entry, following: str) -> None:
        line, found = entry
        if found and self._counts(found[0], line, following):
            for heading in found:
                self._open(heading, line)
        elif line.kind == "verbatim" and self.section.heading.field not in _PROSE:
            self._take(Part(line.number, line.text, literal=True, verbatim=True))
        elif self.section.plan:
            self._continue_plans(self.section.plan, line, following)
        elif line.kind in ("text", "verbatim"):
            self._continue(
                line, has_heading=any(not each.is_bare or each.field != "unknown" for each in found)
            )
        elif line.kind in ("rule", "fence_end"):
            self.section.paused = bool(self.section.parts)

    # Whether a heading counts

    def _counts(self, heading: Heading, line: Line, following: str) -> bool:
        if plan := self.section.plan:
            return not plan.in_braces and self._counts_in_plans(heading, plan, line, following)
        if heading.field == "unknown":
            return self._counts_as_unknown(heading, line, following)
        is_a_sentence = heading.value and heading.word.isascii() and not (heading.colon or heading.close)
        if heading.is_comment:
            return not heading.value or not (is_a_sentence or self.named.intersection(heading.fields))
        if self.section.heading.field not in _PROSE and not self.section.paused:
            return not (heading.doubtful and heading.is_bare and self._awaits_a_name())
        if (
            heading.tag
            or heading.gives_a_figure
            or (heading.is_firm and heading.mark in ("", "【", "[", "■"))
        ):
            return True
        if earlier := self.opened.get(heading.fields[0]):
            return heading.style == earlier.style and not heading.is_bare
        if (
            is_a_sentence
            and heading.field not in (*NAMES, "owner")
            and not self._fits(heading.field, heading.value)
        ):
            return False
        return heading.is_firm or not self.named_firmly.intersection(heading.fields)

    def _counts_in_plans(self, heading: Heading, plan: PlanText, line: Line, following: str) -> bool:
        in_style = any(heading.style == each.style for each in self.opened.values()) and not heading.is_bare
        prose_follows = not may_be_code(following)
        if heading.mark.startswith("#"):
            # A comment, unless the sheet's headings are written so or the sheet cannot do without it.
            marks = {each.mark for each in self.opened.values() if each.mark.startswith("#")}
            is_new = heading.fields[0] not in {*self.opened, *self.named}
            if self.section.fenced or plan.is_unfinished:
                return False
            if heading.field == "unknown":
                return heading.mark in marks and bool(following) and prose_follows
            if heading.mark in marks or (marks and heading.mark != "#"):
                return bool(
                    heading.tag or heading.gives_a_figure or not heading.value or (is_new and heading.colon)
                )
            if heading.field in ("story", "owner"):
                return not heading.value and bool(following) and prose_follows
            return is_new and heading.fields[0] in REQUIRED
        if heading.field == "unknown":
            is_code = may_be_code(line.plain) or may_be_code(heading.value or following)
            return (heading.colon or in_style or heading.is_listed) and not (is_code or plan.is_unfinished)
        if heading.is_firm:
            return True
        if _may_be_a_word_of_a_plan(heading):
            return in_style
        return heading.field == "plans" or not (plan.is_unfinished or line.plain.endswith(";"))

    def _counts_as_unknown(self, heading: Heading, line: Line, following: str) -> bool:
        own = self.section.heading
        in_style = heading.style == own.style and not heading.is_bare
        if heading.is_listed and not (heading.is_comment and heading.value):
            return not (heading.is_bare and self._awaits_a_name())
        if heading.is_comment:
            return in_style and not self._fits(own.field, line.plain, following)
        if own.field in _LISTS:
            if self._fits(own.field, line.plain, following):
                return False
            has_value_like_its_own = heading.style == own.style and heading.value and own.value
            is_labelled = heading.colon and (heading.value or not self._fits(own.field, following))
            return bool(is_labelled or has_value_like_its_own or (in_style and own.mark not in "-・*+"))
        if self._awaits_a_name():
            return in_style and not heading.word.isascii()
        return heading.colon or heading.is_firm or in_style

    def _awaits_a_name(self) -> bool:
        return self.section.heading.field in (*NAMES, "owner") and not self.section.parts

    def _fits(self, field: str, text: str, following: str = "") -> bool:
        """Whether the text is the kind of thing that the field holds."""
        if field == "skills":
            return self.skills.start(text)
        if field == "patterns":
            return has_panels(text, following)
        if field == "plans":
            return may_be_code(text)
        return field in (*FIGURES, "figures") and bool(re.fullmatch(r"\W*\d[\d\W]*", text))

    # What becomes of a line

    def _open(self, heading: Heading, line: Line) -> None:
        gives_way = heading.doubtful and heading.field in (*FIELDS, "figures") and not heading.is_comment
        if gives_way and self.named.intersection(heading.fields):
            if heading.field == "figures" and not heading.value:
                heading = attrs.evolve(heading, field="hp")  # a caption above the three
            else:
                heading = attrs.evolve(heading, field="unknown")
        if heading.field == "unknown":
            text = f"{heading.word}: {heading.value}" if heading.value else heading.word
            self.problems.leave_out("sheet", text, line=line.number)
            if not heading.doubtful:
                self.labels.setdefault(heading.word, line.number)
            self._refuse_a_lone_command(heading.value, line)
            if heading.value or self.section.heading.field == "story":
                self.section.paused = True
                return
        self.section = _Section(heading, line, plan=PlanText() if heading.field == "plans" else None)
        if heading.field != "unknown":
            self.sections.append(self.section)
            self.opened |= dict.fromkeys(heading.fields, heading)
        if heading.value:
            self._take(Part(line.number, heading.value, heading.verbatim or self.formatted, heading.verbatim))

    def _take(self, part: Part) -> None:
        self.section.paused = False
        if self.section.plan:
            self.section.plan.add(part)
        elif self.section.heading.field == "hp" and not re.match(r"\W*\d", part.text):
            self.problems.leave_out("sheet", part.text, line=part.line)
        else:
            self.section.parts.append(part)

    def _continue(self, line: Line, *, has_heading: bool) -> None:
        section, plain = self.section, line.plain
        field = section.heading.field
        if field in _PROSE:
            # A story is no loss, but a field that has strayed into it would be.
            if field != "story" or has_heading or self._fits_any(plain):
                self.problems.leave_out("sheet", line.text, line=line.number)
            self._refuse_a_lone_command(plain, line)
        elif re.match(_COMMENT, plain) and not (
            section.heading.mark.startswith("#") and self._is_subheading(plain)
        ):
            self.problems.leave_out("sheet", line.text, line=line.number)
        elif field in _LISTS:
            is_prose = section.paused or re.fullmatch(rf"{_CLOSING}|.*[。.!?]|\W*", plain)
            if is_prose and not self._fits(field, plain):
                self._pause(line)
            else:
                self._take(Part(line.number, line.text))
        elif not section.parts and not section.paused:
            self._take(Part(line.number, line.text))
        elif self._fits_any(plain) or self._fits(field, plain):
            self.problems.add("sheet", "stray_line", line.text, line=line.number)
        else:
            self._pause(line)

    def _continue_plans(self, plan: PlanText, line: Line, following: str) -> None:
        section, plain = self.section, line.plain
        is_rule = line.kind == "rule" and not re.fullmatch("#.*|={4,}" + "|=+" * plan.has_code, plain)
        if line.kind == "fence_start":
            section.fenced, section.paused = True, False
        elif line.kind == "fence_end" or (is_rule and not (plan.is_unfinished and len(plain) < 3)):
            section.fenced &= is_rule
            section.paused = (plan.has_code or not is_rule) and not plan.is_unfinished
            if plan.has_code and may_be_code(following) and not following.startswith(SEPARATOR):
                self.problems.note("plans", "not_a_separator", line=line.number)
        elif line.kind == "text" and (
            not may_be_code(plain)
            if section.paused
            else re.fullmatch(_CLOSING, plain) and not plan.is_unfinished
        ):
            if section.paused and plain.startswith("#") and may_be_code(following):
                plan.add(Part(line.number, line.text))
            else:
                self._pause(line)
        else:
            # In the middle of a statement, what looks like quoting is a greater-than sign.
            is_quoted = section.line.quoting or plan.is_between_statements or self._was_quoted
            self._was_quoted = bool(is_quoted and line.quoting)
            plan.add(Part(line.number, line.text if is_quoted else line.quoting + line.text))
            section.paused &= line.kind == "blank"

    _was_quoted = False

    def _is_subheading(self, plain: str) -> bool:
        field = self.section.heading.field
        return plain.startswith("##") and (self._awaits_a_name() or self._fits(field, plain, "剣"))

    def _fits_any(self, plain: str) -> bool:
        return any(self._fits(field, plain) for field in IN_PARTS)

    def _pause(self, line: Line) -> None:
        self.section.paused = True
        self.problems.leave_out("sheet", line.text, line=line.number)

    def _refuse_a_lone_command(self, text: str, line: Line) -> None:
        """Plans under a heading that we do not know would leave the character with none."""
        if "plans" not in self.named and "plans" not in self.opened and is_command(standard(text[:200])):
            self.problems.add("plans", "stray_line", line.text, line=line.number)


def _gather(sections: list[_Section], problems: Problems) -> dict[str, list[Part]]:
    """Join the sections of each field, numbered ones in the order of their numbers."""
    given: dict[str, dict[str, list[Part]]] = {}
    for section in sections:
        for field, parts in _shares(section, problems).items():
            by_tag, tag = given.setdefault(field, {}), section.heading.tag
            if by_tag.get(tag) and parts:
                problems.add(field, "repeated", line=section.line.number)
            else:
                by_tag[tag] = by_tag.get(tag) or parts

    fields: dict[str, list[Part]] = {}
    for field, by_tag in given.items():
        is_numbered = field != "patterns" and all(tag.isdecimal() for tag in by_tag if tag)
        joined = fields[field] = []
        for tag in sorted(by_tag, key=lambda tag: int(tag or 0)) if is_numbered else by_tag:
            if field == "plans" and joined and by_tag[tag]:
                joined.append(Part(by_tag[tag][0].line, SEPARATOR))
            joined += by_tag[tag]
    return fields


def _shares(section: _Section, problems: Problems) -> dict[str, list[Part]]:
    """What a section gives to each of its fields."""
    heading, parts, number = section.heading, section.parts, section.line.number
    if section.plan:
        return {"plans": section.plan.parts(problems)}
    if heading.field == "patterns" and heading.tag:
        return {"patterns": with_name(heading.tag, parts, number)}
    if heading.field != "figures":
        return {heading.field: parts} if heading.field in FIELDS else {}
    if not parts and heading.doubtful:
        return {}
    text = re.sub(r"(?<=\d)-(?=\d)", "/", standard(" ".join(part.text for part in parts)[:200]))
    figures = re.findall(r"[^\s/・,、|(*`]+(?:\s*\([^()]*\))?", text)
    if not len(figures) == len(heading.fields) == len({*heading.fields}):
        problems.add(heading.fields[0], "figure_count", line=number)
        figures = ["1"] * len(heading.fields)
    return {field: [Part(number, figure)] for field, figure in zip(heading.fields, figures, strict=True)}
