"""A heading with the lines under it, and how such sections add up to the fields of a sheet."""

from __future__ import annotations

import re

import attrs

from gameengines.celestial.sheets.headings import NAMES, Heading
from gameengines.celestial.sheets.markup import Part
from gameengines.celestial.sheets.patterns import with_name
from gameengines.celestial.sheets.plan_text import SEPARATOR, PlanText
from gameengines.celestial.sheets.problems import FIELDS, Problems
from gameengines.core.typed import standard

_MAX_FIGURES = 300  # characters


@attrs.define
class Section:
    """A heading, on that `line`, and what it has taken so far. Plans go to `plan`, the rest to `parts`.

    It is `paused` by something that may have ended it, such as a rule or a field that we do not know.
    It then takes only what is like its own field.
    """

    heading: Heading
    line: int
    plan: PlanText | None = None
    parts: list[Part] = attrs.Factory(list)
    paused: bool = False
    in_hashes: bool = False  # whether its items are marked with #

    @property
    def is_prose(self) -> bool:
        return self.heading.field in ("title", "story", "unknown")

    @property
    def is_list(self) -> bool:
        return self.heading.field in ("patterns", "skills")

    @property
    def awaits_a_name(self) -> bool:
        return self.heading.field in (*NAMES, "owner") and not self.parts


def gather(sections: list[Section], problems: Problems) -> dict[str, list[Part]]:
    """The lines of each field. Numbered sections are joined in the order of their numbers."""
    given: dict[str, dict[str, list[Part]]] = {}
    for section in sections:
        for field, parts in _shares(section, problems).items():
            by_tag, tag = given.setdefault(field, {}), section.heading.tag
            if not by_tag.get(tag):
                by_tag[tag] = parts
            elif parts:
                problems.add(field, "repeated", line=section.line)

    fields: dict[str, list[Part]] = {field: [] for field in given}
    for field, by_tag in given.items():
        is_numbered = field != "patterns" and all(tag.isdecimal() for tag in by_tag if tag)
        for tag in sorted(by_tag, key=lambda tag: int(tag or 0)) if is_numbered else by_tag:
            if field == "plans" and fields[field] and by_tag[tag]:
                fields[field].append(Part(by_tag[tag][0].line, SEPARATOR))
            fields[field] += by_tag[tag]
    return fields


def _shares(section: Section, problems: Problems) -> dict[str, list[Part]]:
    """What a section gives to each of its fields."""
    heading = section.heading
    if section.plan:
        if heading.tag and heading.is_bare and not section.plan.has_code:  # it may be a name
            problems.leave_out("plans", f"{heading.word} {heading.tag}", line=section.line)
        return {"plans": section.plan.parts(problems)}
    if heading.field == "patterns" and heading.tag:
        return {"patterns": with_name(heading.tag, section.parts, section.line)}
    if heading.field == "figures":
        return _figures(section, problems) if section.parts else {}
    return {heading.field: section.parts} if heading.field in FIELDS else {}


def _figures(section: Section, problems: Problems) -> dict[str, list[Part]]:
    """Share out the 4/3/2 of 体力/神経反射/知力."""
    fields, text = section.heading.fields, standard(" ".join(part.text for part in section.parts))
    slashed = re.sub(r"(?<=\d)-(?=\d)", "/", re.sub(r"^[= ]*\((.*)\)$", r"\1", text[:_MAX_FIGURES]))
    figures = re.findall(r"[^\s/・,、|(*`]+(?:\s*\([^()]*\))?", slashed)
    if not len(figures) == len(fields) == len({*fields}) or len(text) > _MAX_FIGURES:
        problems.add(fields[0], "figure_count", line=section.line)
        figures = ["1"] * len(fields)  # so that they are not called missing as well
    return {field: [Part(section.line, figure)] for field, figure in zip(fields, figures, strict=True)}
