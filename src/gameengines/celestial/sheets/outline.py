"""Whether what looks like a heading is one. That depends on where it stands, and on the rest of the sheet."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable
from typing import NamedTuple

from gameengines.celestial.sheets.headings import FIGURES, NAMES, Heading
from gameengines.celestial.sheets.markup import Line
from gameengines.celestial.sheets.patterns import has_panels, is_a_name
from gameengines.celestial.sheets.plan_text import PlanText, may_be_code
from gameengines.celestial.sheets.sections import Section
from gameengines.celestial.sheets.skill_list import SkillNames

REQUIRED = (*FIGURES, "patterns", "skills")


class Entry(NamedTuple):
    """A line, what look like headings on it, and the text `following` it, comments aside, if any."""

    line: Line
    headings: list[Heading]
    following: str = ""


class Outline:
    """What the sheet's headings are like: all of them, and those that have counted so far."""

    def __init__(self, headings: Iterable[Heading], skills: SkillNames) -> None:
        # Many comments may have the same line following them.
        self._has_skills, self._has_panels = functools.cache(skills.start), functools.cache(has_panels)
        sure = [each for each in headings if not (each.doubtful or each.may_be_in_a_plan)]
        self._named = {field for heading in sure for field in heading.fields}
        self._named_firmly = {field for heading in sure if heading.is_firm for field in heading.fields}
        self._opened: dict[str, Heading] = {}
        self._styles: set[tuple[str, str, bool]] = set()
        self._levels: set[str] = set()  # of Markdown's headings, as "##"

    def add(self, heading: Heading) -> None:
        """Remember a heading that counted and has something under it."""
        self._opened |= dict.fromkeys(heading.fields, heading)
        self._styles |= set() if heading.is_bare else {heading.style}
        self._levels |= {heading.level} - {""}

    def has(self, field: str) -> bool:
        """Whether the field has a heading so far, or a sure one further down."""
        return field in self._opened or field in self._named

    def is_outranked(self, heading: Heading) -> bool:
        """Whether the heading is doubtful, and its field has another that is not."""
        return heading.doubtful and not self._named.isdisjoint(heading.fields)

    def fits(self, field: str, text: str, following: str = "") -> bool:
        """Whether the text is the kind of thing that the field holds."""
        if field == "skills":
            return self._has_skills(text)
        if field == "patterns":
            names_the_next = bool(following) and ":" not in following and self._has_panels(following)
            return self._has_panels(text) or (names_the_next and is_a_name(text))
        if field == "plans":
            return may_be_code(text)
        return field in (*FIGURES, "figures") and bool(re.fullmatch(r"\W*+\d[\d\W]*", text))

    def counts(self, entry: Entry, section: Section) -> bool:
        """Whether the line's first heading counts, where `section` is the one above it."""
        heading = entry.headings[0]
        if section.plan:
            return self._counts_in_plans(entry, section.plan)
        if heading.field == "unknown":
            return self._counts_though_unknown(entry, section)
        if heading.is_comment:
            return not heading.value or not (heading.may_be_a_sentence or self.is_outranked(heading))
        is_unlike = heading.word.isascii() and not (
            section.heading.word.isascii() and section.heading.is_bare
        )
        if section.awaits_a_name and heading.is_bare and (heading.doubtful or is_unlike):
            return heading.gives_a_figure  # or else it is a name, such as "Plan B"
        return self._counts_in_prose(heading) if section.is_prose or section.paused else True

    def _counts_in_prose(self, heading: Heading) -> bool:
        """A title or a story may mention any field, as in ``体力 には自信がある``."""
        if (
            heading.tag
            or heading.gives_a_figure
            or (heading.is_firm and heading.mark in ("", "【", "[", "■"))
        ):
            return True
        if earlier := self._opened.get(heading.fields[0]):
            return heading.style == earlier.style and not heading.is_bare  # a second character
        if heading.fields[0] in FIGURES and heading.is_bare and heading.value:
            return heading.value[0].isdecimal()
        if heading.may_be_a_sentence and heading.field not in (*NAMES, "owner"):
            return self.fits(heading.field, heading.value) and heading.field not in self._named_firmly
        return heading.is_firm or self._named_firmly.isdisjoint(heading.fields)

    def _counts_though_unknown(self, entry: Entry, section: Section) -> bool:
        """In a list, ``A: 剣剣水`` and ``【斬撃】`` are items, though they look like ``流派: 一刀流``."""
        heading, own = entry.headings[0], section.heading
        is_like_its_own = heading.style == own.style and not heading.is_bare
        if heading.is_listed and not heading.is_comment:
            return not (heading.is_bare and section.awaits_a_name)
        if section.awaits_a_name:
            return is_like_its_own and bool(heading.value) and not heading.word.isascii()
        if section.is_list and self.fits(own.field, entry.line.plain, entry.following):
            return False
        if heading.is_comment:
            return is_like_its_own
        if not section.is_list:
            is_before_another = len(entry.headings) > 1 and entry.headings[1].colon  # "@bot 名前: 灯"
            return heading.is_firm or is_like_its_own or is_before_another
        if heading.value:
            return heading.colon or (heading.style == own.style and bool(own.value))
        if heading.colon:
            return not self.fits(own.field, entry.following)  # or it may head a part of the list
        return is_like_its_own and not re.fullmatch("[-・+]", own.mark)

    def _counts_in_plans(self, entry: Entry, plan: PlanText) -> bool:
        """Whatever may be a part of a plan stays in it, where a mistake is refused rather than left out."""
        heading, plain = entry.headings[0], entry.line.plain
        if plan.in_braces or (plan.is_unfinished and not (heading.is_firm and heading.is_listed)):
            return False
        if heading.mark.startswith("#"):
            return bool(heading.level) and not plan.is_fenced and self._counts_though_a_comment(entry)
        is_in_style = heading.style in self._styles
        if heading.field == "unknown":
            is_alone = heading.close in ("】", "》", "**") and not heading.value
            stands_out = heading.colon or heading.is_listed or is_in_style or is_alone
            return stands_out and not (may_be_code(plain) or may_be_code(heading.value or entry.following))
        if heading.is_firm or is_in_style:
            return True
        if heading.may_be_in_a_plan or (heading.is_bare and heading.doubtful):
            return False
        return heading.field == "plans" or not plain.endswith(";")

    def _counts_though_a_comment(self, entry: Entry) -> bool:
        """``## 設定`` is a plan's comment, unless the sheet is in Markdown or cannot be read without it."""
        heading = entry.headings[0]
        is_new = not self.has(heading.fields[0])
        prose_follows = bool(entry.following) and not may_be_code(entry.following)
        if heading.field == "unknown":
            return heading.level in self._levels and prose_follows
        if heading.field in ("story", "owner") and may_be_code(entry.following):
            return False
        if heading.level in self._levels or (self._levels and heading.level != "#"):
            return bool(
                heading.tag or heading.gives_a_figure or not heading.value or (is_new and heading.colon)
            )
        if heading.field in ("story", "owner"):
            return prose_follows and not heading.value
        return is_new and heading.fields[0] in REQUIRED
