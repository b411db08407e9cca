"""HTML from the templates, in which every value is escaped."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from typing import Any

import tomli_w

from gameengines.data.extras import require
from gameengines.data.options import options_of
from gameengines.text.display import printable
from gameengines.text.phrases import Text
from gameengines.text.typed import lines


def render(template: str, lang: str, **values: object) -> str:
    """A page. In a template, ``t("English", "日本語")`` is a phrase, and a `Text` shows in `lang`."""
    page: str = _environment(Text("en", "ja")[lang]).get_template(template).render(values)
    return page


@functools.cache
def _environment(lang: str) -> Any:
    jinja2 = require("jinja2", "reports")

    @jinja2.pass_context  # type: ignore[untyped-decorator]  # which also spares the templates' own text
    def shown(_: object, value: object) -> object:
        value = value[lang] if isinstance(value, Text) else value
        return printable(value) if type(value) is str else value

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=shown,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(lang=lang, t=lambda en, ja, **fields: Text(en, ja).format(**fields))
    line_break = require("markupsafe", "reports").Markup("\n")  # it escapes what it joins
    environment.filters.update(block=lambda text: line_break.join(map(printable, lines(text))), toml=_toml)
    return environment


def _toml(options: Mapping[str, object]) -> list[str]:
    """Options as the lines of a rules file."""
    data = {key: value for key, value in options_of(options).items() if key != "version"}
    return [line for line in tomli_w.dumps(_without_nulls(data)).split("\n") if line]


def _without_nulls(value: Any) -> Any:
    """TOML has no null: an option without a value is left out."""
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return [*map(_without_nulls, value)] if isinstance(value, list) else value
