"""The simulator's HTML."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Any

import jinja2

from gameengines import Text, celestial
from gameengines.celestial.coaching.rates import in_words, is_surely_above
from gameengines.celestial.rules.ailments import AILMENTS
from gameengines.celestial.rules.options import STANDARD
from gameengines.celestial.rules.skill import title
from gameengines.celestial.sheets.presets import CREDITS
from gameengines.celestial.simulation.chances import percent
from gameengines.web.simulator.battles import MARKS, fight
from gameengines.web.simulator.examples import examples
from gameengines.web.simulator.form import FIELDS, LANGUAGES, Form, as_fields

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")), autoescape=True, trim_blocks=True
)
_TEMPLATES.filters.update(percent=percent, in_words=in_words)
_TEMPLATES.tests["surely_above"] = is_surely_above


def _render(template: str, lang: str, values: dict[str, object]) -> str:
    return _TEMPLATES.get_template(template).render(values, lang=lang, t=lambda en, ja: Text(en, ja)[lang])


def _in_both_languages(template: str, values: dict[str, object]) -> dict[str, str]:
    """For what the page stores, and may show again in the other language."""
    return {lang: _render(template, lang, values) for lang in LANGUAGES}


def _explained(lang: str, text: str) -> list[tuple[str, str]]:
    """The ailments that a skill's text names."""
    return [(each.title[lang], each.meaning[lang]) for each in AILMENTS.values() if each.title.en in text]


def _ready_made(character: celestial.Character, lang: str) -> dict[str, str]:
    name = Text(character.name, character.japanese_name or character.name)[lang]
    return as_fields(character) | {"name": name, "japanese_name": ""}


def _comments(presets: list[dict[str, str]], lang: str) -> dict[str, str]:
    """The part of each preset's comment that is in the language. English sentences come first."""
    comments = {}
    for line in (line for preset in presets for line in preset["plans"].splitlines() if line.startswith("#")):
        english, stop, japanese = f"{line[1:]} ".rpartition(". ")
        comments[line] = Text(english + stop, japanese)[lang].strip()
    return comments


def run(form: Form) -> dict[str, Any]:
    """A result in pieces. The page keeps the summary and the advice, and can ask for the details again."""
    result = fight(form)
    if "seed" not in result:
        return result
    if "coachings" in result:
        return {"advice": _in_both_languages("advice.html", result), "builds": result["builds"]}
    odds = result.get("odds")  # the page compares their figures with the last
    return {
        "seed": str(result["seed"]),
        **({"rate": odds.win, "low": odds.low, "high": odds.high, "exact": odds.exact} if odds else {}),
        "summary": _in_both_languages("summary.html", result),
        "details": _render("details.html", form.lang, result),
    }


def page(form: Form, is_posted: bool, error: str | None = None) -> str:
    """The whole simulator, which works without scripts. With an `error`, it is shown in the job's place."""
    lang = form.lang
    presets = {name: _ready_made(each, lang) for name, each in celestial.presets().items()}
    guests = [
        _ready_made(each, lang) | dict.fromkeys(("credit", "background"), CREDITS[name][lang])
        for name, each in celestial.famous().items()
    ]
    sides = {"a": presets["Duelist"], "b": presets["Warden"]}
    if is_posted:
        sides = {side: {field: form.get(f"{side}-{field}") for field in sides[side]} for side in sides}
    values = {
        "form": form,
        "posted": is_posted,
        "sides": sides,
        "fields": FIELDS,
        "marks": MARKS,
        "problems": {},
        "presets": [*presets.values()],
        "guests": guests,
        "comments": _comments([*presets.values(), *guests], lang),
        "rules": STANDARD,
        "title_of": title,
        "reference": celestial.SPEC.reference(lang=lang),
        "examples": examples(),
        "terms": celestial.SPEC.game.glossary,
        "explained": partial(_explained, lang),
    }
    result = {"error": error} if error else fight(form) if form.get("do") else {}
    return _render("page.html", lang, values | result)
