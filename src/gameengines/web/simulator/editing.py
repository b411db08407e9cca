"""Answers to the page while a character is being written."""

from __future__ import annotations

from typing import Any

from gameengines import GameError, PlanError, Text, celestial
from gameengines.web.messages import read
from gameengines.web.simulator.form import Form, by_field
from gameengines.web.simulator.reasons import Cards

MAX_CARDS = 50  # of one side's plans, that are put into words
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


def warnings(cards: Cards) -> list[tuple[str, str]]:
    """The notes on a character, each with its field. Special panels have theirs where they are offered."""
    on_build = [
        (note.field, note.message(cards.lang))
        for note in celestial.check_sheet(cards.character, rules=cards.rules)
        if note.code != "special_panel" and note.line is None  # only the plans have lines
    ]
    return on_build + [("plans", cards.warning(each)) for each in cards.character.plans.warnings]


def check(form: Form, side: str) -> dict[str, Any]:
    """All that the page shows beside a character's fields. Each `plan` is put into words, if menus can."""
    (character, problems), built = form.character(side), form.build(side)
    reopened, mend = [], None
    for text in form.values.get("plan", [])[:MAX_CARDS]:
        try:
            filled = filter(None, celestial.templates.reopen(text, form.lang, built))
            reopened += [(text, {"sentence": each.sentence, "tree": each.tree}) for each in filled]
        except PlanError:
            continue  # it is among the problems, or else uses a name that another plan shares
    try:
        celestial.compile_plan(form.typed(side)["plans"], character=built)
    except PlanError as error:
        mend = next(({"line": e.mended_line, "text": e.mended} for e in error.errors if e.mended), None)
    notes = warnings(Cards(character, form.lang, form.rules)) if character else []
    if character and (reason := helplessness(character)):
        notes.insert(0, ("skills", reason[form.lang]))
    return {
        "problems": problems,
        "notes": by_field(side, notes),
        "reopened": reopened,
        "mend": mend,
        "skills": built and [*map(str, built.skills), *map(str, built.abilities)],
        "patterns": built and [[pattern.name, pattern.panels] for pattern in built.patterns],
        "sheet": character and celestial.format_character(character),
    }


def menu(form: Form, side: str) -> object:
    return celestial.templates.menu(form.lang, form.build(side))


def fill(form: Form, side: str) -> dict[str, Any]:
    tree = read(form.get("tree"))
    try:
        filled = celestial.templates.fill(tree, form.lang, form.build(side))
    except GameError as error:
        return {"sentence": error.message(form.lang)}
    return {"sentence": filled.sentence, "text": filled.text}
