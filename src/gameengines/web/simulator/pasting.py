"""From a whole sheet to the form's fields."""

from __future__ import annotations

from gameengines import SheetError, celestial
from gameengines.celestial.rules.options import STANDARD
from gameengines.celestial.sheets.abilities import read_abilities
from gameengines.celestial.sheets.fields import read_figure, read_name
from gameengines.celestial.sheets.parts import BLOCKS, FIGURES, NAMES
from gameengines.celestial.sheets.pasted.layout import split_fields
from gameengines.celestial.sheets.pasted.markup import undecorated, unwrapped
from gameengines.celestial.sheets.patterns import read_patterns
from gameengines.celestial.sheets.problems import Problems
from gameengines.celestial.sheets.skills import SkillNames, read_skills
from gameengines.data.decoding import decode_text, encoding_doubts
from gameengines.text.errors import Problem
from gameengines.web.simulator.form import FIELDS, WHOLE, Form, as_fields

_STRAY = "stray_line"


def read_sheet(form: Form, sheet: str | bytes) -> dict[str, object]:
    """The sheet's `fields`, `notes` on it and its first `faulty` field; or else an `error` at a `line`.

    Lines that belong to no field lead the notes, and make the "sheet" faulty.
    """
    try:
        character = celestial.parse_character(sheet)
    except SheetError as error:
        marked = [problem.field for problem in error.problems if problem.code != _STRAY]
        if not (draft := _draft(sheet, set(marked))):
            return {"error": error.message(form.lang), "line": error.problems[0].line}
        fields, notes = draft
        faulty = "sheet" if len(marked) < len(error.problems) else marked[0]
    else:
        # What is true of the character itself will stand beside its fields.
        shown = {note.code for note in celestial.check_sheet(character)}
        notes = [note for note in celestial.check_sheet(sheet) if note.code not in shown]
        fields, faulty = as_fields(character), ""
    return {"fields": fields, "notes": [note.message(form.lang) for note in notes], "faulty": faulty}


def _draft(sheet: str | bytes, faulty: set[str]) -> tuple[dict[str, str], list[Problem]] | None:
    """The fields of a sheet with mistakes, the `faulty` ones as they were written, and the notes on it.

    None if the form would hide a mistake: if a heading is misspelt or repeated, or a field would not be
    marked.
    """
    if "sheet" in faulty:
        return None
    names, problems = SkillNames(STANDARD), Problems()
    found = split_fields(decode_text(sheet) or "", names, problems)
    strays = [*problems.faults]
    if any(problem.code != _STRAY for problem in strays):
        return None
    parts = {field: found.get(field, []) for field in WHOLE}
    written = {field: "\n".join(undecorated(part.text) for part in parts[field]) for field in FIELDS}
    read = {
        **{field: read_name(field, parts[field], problems) for field in NAMES},
        **{field: str(read_figure(field, parts[field], problems)) for field in FIGURES},
        "patterns": "、".join(map(str, read_patterns(parts["patterns"], problems, STANDARD))),
        "skills": "、".join(map(str, read_skills(parts["skills"], names, problems))),
        "abilities": "、".join(map(str, read_abilities(parts["abilities"], STANDARD, problems))),
    }
    fields = written | {field: text for field, text in read.items() if field not in faulty}
    fields |= {field: "\n".join(part.text for part in parts[field]).strip() for field in BLOCKS}
    fields["owner"] = unwrapped("".join(part.text for part in parts["owner"][:1]).strip())
    try:
        celestial.Character.from_fields(**fields, rules=STANDARD)
    except SheetError as error:
        faulty = faulty - {problem.field for problem in error.problems}
    return None if faulty else (fields, [*strays, *encoding_doubts(sheet), *problems.notes])
