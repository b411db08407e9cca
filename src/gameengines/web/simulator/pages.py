"""The simulator's HTML."""

from __future__ import annotations

import re
from functools import partial
from pathlib import Path
from typing import Any

import jinja2

from gameengines import Text, celestial
from gameengines.celestial.rules.ailments import AILMENTS
from gameengines.web.glossary import terms
from gameengines.web.simulator.battles import fight
from gameengines.web.simulator.examples import example
from gameengines.web.simulator.form import ABOUT, Form, as_fields

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")), autoescape=True, trim_blocks=True
)


def _render(template: str, lang: str, values: dict[str, object]) -> str:
    return _TEMPLATES.get_template(template).render(values, lang=lang, t=lambda en, ja: Text(en, ja)[lang])


def _explained(lang: str, text: str) -> list[dict[str, str]]:
    """The ailments that a skill's text names."""
    titles = {each.title[lang] for each in AILMENTS.values()}
    ailments = [each for each in terms("celestial", lang) if each["term"] in titles]
    return [each for each in ailments if re.search(each["pattern"], text, re.IGNORECASE)]


def run(form: Form) -> dict[str, Any]:
    """A result in pieces. The page keeps the summary, in both languages, and can ask for the rest again."""
    result = fight(form)
    if "seed" not in result:
        return result
    return {
        "seed": str(result["seed"]),
        "revision": form.rules.revision,
        "rate": result["odds"].wins[0] / result["odds"].games if "odds" in result else None,
        "summary": {lang: _render("summary.html", lang, result) for lang in ("en", "ja")},
        "details": _render("details.html", form.lang, result),
        "builds": result.get("builds"),
    }


def page(form: Form, is_posted: bool, has_table: bool, error: str | None = None) -> str:
    """The whole simulator, which works without scripts. With an `error`, it is shown in the job's place."""
    lang = form.lang
    presets = {
        key: as_fields(each)
        | dict.fromkeys(ABOUT, "")
        | {"name": Text(each.name, each.japanese_name)[lang], "japanese_name": ""}
        for key, each in celestial.presets().items()
    }
    sides = {"a": presets["Duelist"], "b": presets["Revenant"]}
    if is_posted:
        sides = {side: {field: form.get(f"{side}-{field}") for field in sides[side]} for side in sides}
    values = {"presets": presets, "sides": sides, "form": form, "posted": is_posted, "has_table": has_table}
    values |= {"reference": celestial.SPEC.reference(lang=lang), "rules": celestial.Rules(), "problems": {}}
    values |= {"example": example, "terms": terms("celestial", lang), "explained": partial(_explained, lang)}
    result = {"error": error} if error else fight(form) if form.get("do") else {}
    return _render("page.html", lang, values | result)
