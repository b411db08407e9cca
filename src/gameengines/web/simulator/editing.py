"""Answers to the page while a character is being written."""

from __future__ import annotations

from typing import Any

from gameengines import GameError, PlanError, SheetError, Text, celestial
from gameengines.celestial.rules.options import STANDARD
from gameengines.celestial.sheets.character import owner_and_background
from gameengines.web.messages import read
from gameengines.web.simulator.form import ABOUT, Form, as_fields

_HEADINGS = {"owner": "オーナー", "background": "設定"}
_NO_SKILLS = Text("It cannot act: it has no skills.", "スキルがないため、何もできません。")
_UNPAYABLE = Text(
    "It cannot act: no pattern has the panels to pay for any of its skills.",
    "どのパターンでもスキルのコストを払えないため、何もできません。",
)


def helplessness(character: celestial.Character) -> Text | None:
    """Why a character can never use a skill, if it cannot."""
    unpayable = sum(note.code == "unpayable_skill" for note in celestial.check_sheet(character))
    if unpayable < len(character.skills):
        return None
    return _UNPAYABLE if character.skills else _NO_SKILLS


def check(form: Form, side: str) -> dict[str, Any]:
    """All that the page shows beside a character's fields. Each `plan` is put into words, if menus can."""
    (character, problems), built = form.character(side), form.build(side)
    reopened, mend = [], None
    for text in form.cards("plan"):
        try:
            filled = filter(None, celestial.templates.reopen(text, form.lang, built))
            reopened += [(text, {"sentence": each.sentence, "tree": each.tree}) for each in filled]
        except PlanError:
            continue  # it is among the problems, or else uses a name that another plan shares
    try:
        celestial.compile_plan(form.typed(side)["plans"], character=built)
    except PlanError as error:
        mend = next(({"line": e.mended_line, "text": e.mended} for e in error.errors if e.mended), None)
    notes = form.by_field(side, celestial.check_sheet(character) if character else ())
    if character and (reason := helplessness(character)):
        notes.setdefault(f"{side}-skills", []).insert(0, reason[form.lang])
    return {
        "problems": problems,
        "notes": notes,
        "reopened": reopened,
        "mend": mend,
        "skills": built and [skill.name for skill in built.skills],
        "patterns": built and [[pattern.name, pattern.panels] for pattern in built.patterns],
        "sheet": character and _sheet(form, side, character),
    }


def _sheet(form: Form, side: str, character: celestial.Character) -> str:
    about = {field: form.get(f"{side}-{field}").strip() for field in ABOUT}
    lines = [f"{_HEADINGS[field]}: {text}\n" for field, text in about.items() if text]
    return "".join(lines) + celestial.format_character(character)


def read_sheet(form: Form, sheet: str | bytes) -> dict[str, object]:
    try:
        character = celestial.parse_character(sheet)
    except SheetError as error:
        return {"error": error.message(form.lang), "line": error.problems[0].line}
    # What is true of the character itself will stand beside its fields.
    shown = {note.code for note in celestial.check_sheet(character)}
    notes = [note.message(form.lang) for note in celestial.check_sheet(sheet) if note.code not in shown]
    about = dict(zip(ABOUT, owner_and_background(sheet, STANDARD), strict=True))
    return {"fields": as_fields(character) | about, "notes": notes}


def menu(form: Form, side: str) -> object:
    return celestial.templates.menu(form.lang, form.build(side))


def fill(form: Form, side: str) -> dict[str, Any]:
    tree = read(form.get("tree"))
    try:
        filled = celestial.templates.fill(tree, form.lang, form.build(side))
    except GameError as error:
        return {"sentence": error.message(form.lang)}
    return {"sentence": filled.sentence, "text": filled.text}
