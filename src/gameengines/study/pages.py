"""HTML from the templates, in which every value is escaped."""

from __future__ import annotations

import functools
import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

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
    environment.filters.update(block=lambda text: line_break.join(map(printable, lines(text))), toml=_dotted)
    return environment


def _dotted(options: Mapping[str, object], prefix: str = "") -> Iterator[str]:
    """Options as the lines of a rules file, such as ``cards.ZAP.numbers = [6]``."""
    for key, value in options.items():
        if isinstance(value, Mapping):
            yield from _dotted(value, f"{prefix}{_key(key)}.")
        elif value is not None and (prefix or key != "version"):
            yield f"{prefix}{_key(key)} = {_toml(options_of(value))}"


def _key(key: str) -> str:
    return key if re.fullmatch("[A-Za-z0-9_-]+", key) else _toml(key)


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return (
            "{"
            + ", ".join(f"{_key(key)} = {_toml(item)}" for key, item in value.items() if item is not None)
            + "}"
        )
    return (
        f"[{', '.join(map(_toml, value))}]"
        if isinstance(value, list)
        else json.dumps(value, ensure_ascii=False)
    )
