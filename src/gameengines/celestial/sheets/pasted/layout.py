"""Giving each line of a sheet to a field. A line that no field takes is refused, or noted as left out.

A heading opens a section, which collects the lines below it. A line that looks like a heading is not taken
as one if it could belong to the section above, or if it is doubtful and its field has a clearer heading.
"""

from __future__ import annotations

import functools
import itertools
import re
from typing import NamedTuple

import attrs

from gameengines.celestial.rules.options import Rules
from gameengines.celestial.sheets.abilities import HEADINGS, names_an_ability
from gameengines.celestial.sheets.fields import share_figures
from gameengines.celestial.sheets.parts import FIGURES, NAMES, Part
from gameengines.celestial.sheets.pasted.headings import SKIPPED, Clarity, Heading, headings, misspelt
from gameengines.celestial.sheets.pasted.markup import COMMENT, Line, is_formatted, read_lines
from gameengines.celestial.sheets.pasted.plans import (
    SEPARATOR,
    PlanText,
    is_command,
    may_be_code,
    starts_a_statement,
)
from gameengines.celestial.sheets.pasted.tables import without_tables
from gameengines.celestial.sheets.patterns import has_panels, is_a_name, with_name
from gameengines.celestial.sheets.problems import FIELDS, Problems
from gameengines.celestial.sheets.skills import SkillNames
from gameengines.text.typed import fold

MAX_SHEET = 500_000
MAX_LINES = 40_000
"""Reading costs by the line far more than by the character. A table's cells count as lines."""
_MAX_GUESSES = 100
_REQUIRED = (*FIGURES, "patterns", "skills")
_ABOUT = ("owner", "background")  # kept for a tournament's site, though the game does not read them
_LISTS = ("patterns", "skills")
_NOT_OURS = ("unknown", "foreign")  # any other word, and the fields of other people's forms
_LETTER = r"""(?x:
      よろしく | 宜しく | ありがとう | お願い | ^以上 | ^敬具           # how a letter ends
    | ^(?:Thanks|Thank\ you|Cheers|Regards|(?:Best|Kind)[ ,]|Sincerely|Good\ luck|P\.S)
    | ^Sent\ from | から送信$ | \ wrote:$ | ^[0-9]{4}[年/-][0-9].*:$   # what a mail program adds
)"""
_ADDRESS = r"[\w.]@\w[\w-]*\.\w"
_PROSE = f"。|[.!?]$|{_LETTER}"
_ABOUT_A_SKILL = r"を|ダメージ|damage|^\W*$"  # or an ornament


class _Entry(NamedTuple):
    """A line, what look like headings on it, and the text `following` it, comments aside, if any."""

    line: Line
    headings: list[Heading]
    following: str


@attrs.define
class _Section:
    """A heading, on that `line`, and what it has taken so far. Plans go to `plan`, the rest to `parts`.

    It is `paused` after something that may have ended it, such as a horizontal rule or an unknown heading.
    From then on it takes only lines that look like the contents of its field.
    """

    heading: Heading
    line: int
    plan: PlanText | None = None
    parts: list[Part] = attrs.Factory(list)
    paused: bool = False
    has_ended: bool = False  # only a background does

    @property
    def is_prose(self) -> bool:
        return self.heading.field in ("title", "background", *_NOT_OURS)

    @property
    def awaits_a_name(self) -> bool:
        return self.heading.field in (*NAMES, "owner") and not self.parts


def split_fields(text: str, skills: SkillNames, problems: Problems) -> dict[str, list[Part]]:
    """The lines of each field that the sheet gives."""
    if len(entries := _entries(text)) > MAX_LINES:
        problems.add("sheet", "too_many_lines", limit=MAX_LINES)
        return {}
    entries = _with_clearest_headings(_without_quoted_copy(entries, problems))
    entries, abilities = _without_abilities(entries, skills.rules)
    layout = _Layout(entries, skills, problems, literal=is_formatted(text))
    for entry in entries:
        layout.read(entry)
    fields = _gather(layout.sections, problems) | ({"abilities": abilities} if abilities else {})
    for word, line in list(layout.unknown.items())[:_MAX_GUESSES]:
        guess, field = misspelt(word)
        if field in FIELDS and field not in (*fields, *_ABOUT, "japanese_name"):
            problems.add("sheet", "unknown_field", word, line=line, guess=guess)
    return fields


def looks_like_sheet(text: str) -> bool:
    """Whether the text is meant as a sheet, even a broken one, rather than as plans alone."""
    fields: set[str] = set()
    plan = PlanText()
    for line, found, _ in _entries(text[:MAX_SHEET]):
        for heading in [] if plan.in_braces else found:
            if heading.field in (*_NOT_OURS, "plans", "hp", "background"):
                continue
            if heading.clarity >= Clarity.FIRM:
                return True
            is_a_comment = heading.is_comment and heading.value and not heading.has_a_number
            if not (is_a_comment or may_be_code(line.plain)):
                fields.update(heading.fields)
        plan.add(Part(line.number, line.text))
    return len(fields) > 2


def _entries(text: str) -> list[_Entry]:
    formatted = is_formatted(text)
    entries, following = [], ""
    lines = without_tables(read_lines(text, formatted=formatted))
    for line in reversed(list(itertools.islice(lines, MAX_LINES + 1))):
        found = headings(line.text, formatted=formatted) if line.kind == "text" else []
        entries.append(_Entry(line, found, following))
        if line.kind == "text" and not re.match(COMMENT, line.plain):
            following = "" if found and found[0].clarity > Clarity.BARE else line.plain[:200]
    return entries[::-1]


def _without_quoted_copy(entries: list[_Entry], problems: Problems) -> list[_Entry]:
    """Leave out the quoted lines, if a reply has a whole sheet of its own and quotes an earlier one."""
    own: set[str] = set()
    quoted: set[str] = set()
    for line, found, _ in entries:
        (quoted if line.quoting else own).update(field for heading in found for field in heading.fields)
    if not own.issuperset(_REQUIRED) or quoted.isdisjoint(FIGURES):
        return entries
    for line, *_ in entries:
        if line.quoting and line.kind == "text":
            problems.leave_out("sheet", line.text, line=line.number)
    return [entry for entry in entries if not entry.line.quoting]


def _without_abilities(entries: list[_Entry], rules: Rules) -> tuple[list[_Entry], list[Part]]:
    """Take out the list of abilities. One that names none of ours is the player's own, and stays unknown."""
    others: list[_Entry] = []
    parts: list[Part] = []
    is_open = False
    for entry in entries:
        line, heading = entry.line, entry.headings[0] if len(entry.headings) == 1 else Heading("unknown")
        is_heading = fold(heading.word) in HEADINGS and not (heading.is_comment and heading.value)
        if (
            is_heading
            and len(parts) < _MAX_GUESSES
            and names_an_ability(heading.value or entry.following, rules)
        ):
            is_open = True
            parts += [Part(line.number, heading.value)]
        elif (
            is_open
            and line.kind == "text"
            and len(parts) < _MAX_GUESSES
            and names_an_ability(line.text, rules)
        ):
            parts.append(Part(line.number, line.text))
        else:
            if is_open and line.kind == "text":  # as after a rule, only what fits the field above goes on
                others.append(_Entry(Line(line.number, "rule"), [], entry.following))
            is_open &= line.kind != "text"
            others.append(entry)
    return others, parts


def _with_clearest_headings(entries: list[_Entry]) -> list[_Entry]:
    """Mark each heading whose field has a clearer one elsewhere. A doubtful one then counts as unknown."""
    clearest: dict[str, int] = {}
    for heading in (heading for entry in entries for heading in entry.headings):
        may_be_a_sentence = heading.is_bare and heading.value and not heading.has_a_number
        if not (may_be_a_sentence and (heading.word.islower() or heading.field in FIGURES)):  # pattern "A"
            clearest |= {field: max(clearest.get(field, 0), heading.clarity) for field in heading.fields}

    def judged(heading: Heading) -> Heading:
        if heading.field in (*SKIPPED, *_NOT_OURS):
            return heading
        if all(heading.clarity >= clearest.get(field, 0) for field in heading.fields):
            return heading
        if not heading.doubtful:
            return heading._replace(outranked=True)
        if heading.field == "figures" and not heading.value:
            return heading._replace(field="title")  # 能力値, above the three
        return heading._replace(field="foreign" if heading.is_firm else "unknown")

    return [entry._replace(headings=[*map(judged, entry.headings)]) for entry in entries]


class _Layout:
    """Reads the lines from the top, into `sections`."""

    def __init__(
        self, entries: list[_Entry], skills: SkillNames, problems: Problems, *, literal: bool
    ) -> None:
        self.problems, self.literal = problems, literal
        self.sections = [_Section(Heading("title"), 0)]
        self.unknown: dict[str, int] = {}  # the headings that we do not know, with their lines
        self.opened: dict[str, Heading] = {}  # the last heading of each field so far
        self.has_plans = any(each.field == "plans" for entry in entries for each in entry.headings)
        # Many comments may have the same line following them.
        self._has_skills, self._has_panels = functools.cache(skills.start), functools.cache(has_panels)

    @property
    def section(self) -> _Section:
        return self.sections[-1]

    def read(self, entry: _Entry) -> None:
        line, section = entry.line, self.section
        if entry.headings and self._counts(entry.headings[0], entry):
            for heading in entry.headings:
                self._open(heading, line)
        elif section.is_prose:
            self._in_prose(entry)
        elif line.kind == "verbatim":
            self._take(Part(line.number, line.text, literal=True, verbatim=True))
        elif section.plan:
            self._in_plans(entry, section.plan)
        elif line.kind == "text":
            self._in_field(entry)
        elif line.plain == "--" or (section.parts and line.kind in ("rule", "fence_end")):
            section.paused = True  # a signature may follow, but a rule straight under a heading underlines it

    # Tell a real heading from a line that only mentions a field's name.

    def _counts(self, heading: Heading, entry: _Entry) -> bool:
        if self.section.plan and self._may_be_in_a_plan(heading, entry, self.section.plan):
            return False
        if self.section.awaits_a_name and self._may_be_a_name(heading):
            return False
        if heading.field == "unknown":
            return self._stands_out(heading, entry)
        if heading.is_comment and heading.value:
            return heading.field not in ("foreign", *SKIPPED)
        if self.section.is_prose or self.section.paused:
            return not self._is_a_mention(heading)
        return True

    def _is_a_mention(self, heading: Heading) -> bool:
        """Whether a title or a story only speaks of a field, as in ``体力 には自信がある``."""
        if heading.tag or heading.has_a_number or not heading.value or heading.clarity == Clarity.PLAIN:
            return False
        return heading.outranked or (heading.is_bare and heading.fields[0] in (*FIGURES, *self.opened))

    def _stands_out(self, heading: Heading, entry: _Entry) -> bool:
        """Whether an unknown word is a heading, as in ``流派: 一刀流``, but not in ``A: 剣剣水``."""
        field = self.section.heading.field
        if self._fits(field, entry.line.plain, entry.following):
            return False
        if heading.is_comment or (field in _LISTS and not heading.value):
            return self._is_in_style(heading) and heading.mark not in ("-", "・", "+")
        return heading.is_firm or self._is_in_style(heading)

    def _may_be_a_name(self, heading: Heading) -> bool:
        """Whether the line below 名前 is the name, though it looks like a heading, as "Plan B" does."""
        if heading.field == "unknown":
            return heading.word.isascii() or not (heading.value and self._is_in_style(heading))
        if heading.fields[0] in FIGURES and heading.has_a_number:
            return False
        is_in_other_style = heading.word.isascii() and not self.section.heading.is_bare
        return heading.is_bare and (heading.doubtful or heading.field == "foreign" or is_in_other_style)

    def _may_be_in_a_plan(self, heading: Heading, entry: _Entry, plan: PlanText) -> bool:
        """Whether the line could be plan text.

        If so it stays there, where a mistake is refused, not skipped.
        """
        if plan.in_braces or (plan.is_unfinished and heading.clarity < Clarity.FIRM):
            return True
        if heading.mark.startswith("#"):
            return plan.is_fenced or not self._is_markdown(heading, entry.following)
        if heading.field in _NOT_OURS:
            return may_be_code(entry.line.plain) or may_be_code(heading.value or entry.following)
        if heading.is_firm or self._is_in_style(heading):
            return False
        is_a_variable = heading.is_bare and (heading.doubtful or heading.word == "HP")
        return is_a_variable or (heading.field != "plans" and may_be_code(entry.line.plain))

    def _is_markdown(self, heading: Heading, following: str) -> bool:
        """Whether ``## 設定`` in a plan is a heading. In the language of plans, it is a comment."""
        field = heading.fields[0]
        has_others = any(each.is_comment and not each.outranked for each in self.opened.values())
        if field in (*SKIPPED, *_NOT_OURS):
            heads_prose = bool(following) and not heading.value and not may_be_code(following)
            return heads_prose and (has_others or field in SKIPPED)
        if field == "plans":
            return has_others and bool(heading.tag)
        if not heading.value and is_command(following):
            return False
        if field in self.opened:
            return heading.mark == self.opened[field].mark  # another part, or a second character
        return has_others or (field in _REQUIRED and not heading.outranked)

    def _is_in_style(self, heading: Heading) -> bool:
        """Whether a heading has the same bullet and separator as the heading above it."""
        above = self.section.heading
        return not heading.is_bare and (heading.mark, heading.is_firm) == (above.mark, above.is_firm)

    def _fits(self, field: str, text: str, following: str = "") -> bool:
        """Whether the text is the kind of thing that the field holds."""
        if field == "skills":
            return self._has_skills(text)
        if field == "patterns":
            names_the_next = ":" not in following and self._has_panels(following) and is_a_name(text)
            return names_the_next or self._has_panels(text)
        return field in (*FIGURES, "figures") and bool(re.fullmatch(r"\W*+\d[\d\W]*", text))

    # What a section does with a line

    def _open(self, heading: Heading, line: Line) -> None:
        if heading.field in _NOT_OURS:
            self._leave_out(line._replace(text=f"{heading.word}: {heading.value}".removesuffix(": ")))
            self._check_for_lost_field(heading, heading.value[:200], line)
            if heading.value or self.section.heading.field == "background":
                self.section.paused = True
                return
        plan = PlanText(line.quoting) if heading.field == "plans" else None
        self.sections.append(_Section(heading, line.number, plan))
        self.opened |= dict.fromkeys(heading.fields, heading)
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
        section.paused &= not part.text.strip()

    def _in_prose(self, entry: _Entry) -> None:
        """Keep a line of the background, or skip one of a title, with a note if it may be a stray field."""
        line, heading = entry.line, entry.headings[0] if entry.headings else Heading("unknown")
        is_kept = self.section.heading.field == "background" and self._added_to_background(line)
        if line.kind == "text" or (line.kind == "verbatim" and not is_kept):
            may_be_an_item = any(self._fits(each, line.plain) for each in _LISTS)
            if not is_kept or heading.field != "unknown" or may_be_an_item:
                self._leave_out(line)
            self._check_for_lost_field(heading, line.plain, line)

    def _added_to_background(self, line: Line) -> bool:
        """A background is published, so it stops at whatever may begin a signature or a stray plan."""
        section, plain = self.section, line.plain
        if line.kind == "text":
            is_a_plan = may_be_code(plain) and (starts_a_statement(plain) or ";" in plain)
            is_a_farewell = re.search(_LETTER, plain) and "「" not in plain
            section.has_ended |= bool(
                section.paused or is_a_plan or is_a_farewell or re.search(_ADDRESS, plain)
            )
        elif line.kind not in ("verbatim", "blank"):
            section.has_ended |= any(part.text.strip() for part in section.parts) or plain == "--"
        if line.kind != "verbatim" and (section.has_ended or line.kind not in ("text", "blank")):
            return False
        section.parts.append(Part(line.number, line.text, verbatim=line.kind == "verbatim"))
        return True

    def _in_field(self, entry: _Entry) -> None:
        line, section, field = entry.line, self.section, self.section.heading.field
        if re.match(COMMENT, line.plain):
            if self._is_an_item(entry):
                self._take(Part(line.number, line.text if field in _LISTS else line.text.strip("#＃ ")))
            else:
                self._leave_out(line)
        elif field in _LISTS:
            may_be_prose = (
                section.paused or re.search(_PROSE, line.plain) or re.search(_ABOUT_A_SKILL, line.plain)
            )
            if may_be_prose and not self._fits(field, line.plain):
                self._pause(line)
            else:
                self._take(Part(line.number, line.text))
        elif not section.parts and not section.paused:
            self._take(Part(line.number, re.sub(r"^\s*([-*:]) (?!.*\1$)", "", line.text)))  # less its bullet
        elif may_be_code(line.plain) or any(self._fits(each, line.plain) for each in (field, *_LISTS)):
            self.problems.add("sheet", "stray_line", line.text, line=line.number)
        else:
            self._pause(line)

    def _is_an_item(self, entry: _Entry) -> bool:
        """Whether a line after ``#`` is a Markdown subheading, or in a list of nothing but such lines."""
        section, field, plain = self.section, self.section.heading.field, entry.line.plain
        if plain.startswith("##") and section.heading.is_comment:
            return section.awaits_a_name or self._fits(field, plain, entry.following)
        is_after_hashes = all(part.text.lstrip().startswith("#") for part in section.parts[-1:])
        is_listed = is_after_hashes and plain.startswith("#") and not self._fits(field, entry.following)
        return field in _LISTS and is_listed and self._fits(field, plain)

    def _in_plans(self, entry: _Entry, plan: PlanText) -> None:
        line, section = entry.line, self.section
        if line.kind == "fence_start":
            plan.is_fenced, section.paused = True, False
        elif line.kind == "fence_end" or (line.kind == "rule" and not plan.can_hold(line.plain)):
            plan.is_fenced &= line.kind == "rule"
            is_an_underline = line.kind == "rule" and line.plain != "--" and not plan.has_code
            section.paused = not (plan.is_unfinished or is_an_underline)
            if plan.has_code and may_be_code(entry.following) and not entry.following.startswith(SEPARATOR):
                self.problems.note("plans", "not_a_separator", line=line.number)
        elif line.plain.startswith(("※", "//")):
            self._leave_out(line)
        elif line.kind == "text" and self._is_after_the_plans(entry, plan):
            self._pause(line)
        else:
            self._take(Part(line.number, line.text), line.quoting)
            if any(each.field in NAMES and each.field not in self.opened for each in entry.headings[:1]):
                self._leave_out(line)  # "### 名前: 灯" is a comment here, though it may be the only name

    def _is_after_the_plans(self, entry: _Entry, plan: PlanText) -> bool:
        plain = entry.line.plain
        if self.section.paused:
            return not may_be_code(entry.following if plain.startswith("#") else plain)
        is_code = "#" in plain or may_be_code(plain) or starts_a_statement(plain)
        is_prose = re.search(_PROSE, plain) and not is_code
        return bool(is_prose) and not plan.is_unfinished and (plan.has_code or "を" not in plain)

    def _leave_out(self, line: Line) -> None:
        self.problems.leave_out("sheet", line.text, line=line.number)

    def _pause(self, line: Line) -> None:
        self.section.paused = True
        self._leave_out(line)

    def _check_for_lost_field(self, heading: Heading, text: str, line: Line) -> None:
        """Refuse the sheet, rather than warn, if an unknown heading looks like a misspelt field.

        Refuse it too if skipping the line would drop every plan.
        """
        if heading.field == "unknown" and not heading.is_bare:
            self.unknown.setdefault(heading.word, line.number)
        if not self.has_plans and is_command(text):
            self.problems.add("plans", "stray_line", line.text, line=line.number)


def _gather(sections: list[_Section], problems: Problems) -> dict[str, list[Part]]:
    """The lines of each field. Numbered sections, such as プラン2, are joined in that order."""
    given: dict[str, dict[str, list[Part]]] = {}
    for section in sections:
        for field, parts in _shares(section, problems).items():
            by_tag, tag = given.setdefault(field, {}), section.heading.tag
            if not by_tag.get(tag):
                by_tag[tag] = parts
            elif field == "background":
                by_tag[tag] += parts
            elif parts and field != "owner":
                problems.add(field, "repeated", line=section.line)

    fields: dict[str, list[Part]] = {field: [] for field in given}
    for field, by_tag in given.items():
        is_numbered = field != "patterns" and all(tag.isdecimal() for tag in by_tag if tag)
        for tag in sorted(by_tag, key=lambda tag: int(tag or 0)) if is_numbered else by_tag:
            if field == "plans" and fields[field] and by_tag[tag]:
                fields[field].append(Part(by_tag[tag][0].line, SEPARATOR))
            fields[field] += by_tag[tag]
    return fields


def _shares(section: _Section, problems: Problems) -> dict[str, list[Part]]:
    """A section's lines, by field. A heading such as 体力/神経反射/知力 has three fields."""
    heading, parts = section.heading, section.parts
    if section.plan:
        if heading.tag and heading.is_bare and not section.plan.has_code:  # it may be a name
            problems.leave_out("plans", f"{heading.word} {heading.tag}", line=section.line)
        return {"plans": section.plan.parts(problems)}
    if heading.field == "patterns" and heading.tag:
        return {"patterns": with_name(heading.tag, parts, section.line)}
    if heading.field == "figures":
        return share_figures(heading.fields, parts, problems) if parts else {}
    return {heading.field: parts} if heading.field in FIELDS else {}
