"""What the table needs to know of the installed games."""

from __future__ import annotations

import functools
from typing import Any

from gameengines import GameSpec, catalog

_LEVELS = ("easy", "medium", "hard")
PLAIN_LEVELS = ("uniform", "quick", "search")  # offered by a game that lacks the three above

installed = functools.cache(catalog)


@functools.lru_cache(maxsize=64)
def fields_of(spec: GameSpec, lang: str) -> dict[str, Any]:
    """The schema of each option."""
    return dict(spec.schema("options", lang)["properties"])


@functools.lru_cache(maxsize=2)
def listing(lang: str) -> list[dict[str, Any]]:
    """The games, with what the lobby needs to make each one's form."""
    return [
        {"name": name, "title": spec.title[lang], "about": spec.about[lang], "own": own_option(spec)}
        | {"players": [spec.players[0], spec.players[-1]], "schema": spec.schema("options", lang)}
        for name, spec in installed().items()
    ]


def own_option(spec: GameSpec) -> str | None:
    """In a game with characters, the option that has one for each seat. Players choose their own."""
    fields = fields_of(spec, "en") if spec.game.offers("entrants") else {}
    by_seat = (name for name, field in fields.items() if field.get("minItems", 0) == field.get("maxItems"))
    return next(by_seat, None)


def levels_of(spec: GameSpec) -> list[str]:
    levels = [level for level in _LEVELS if level in spec.bots]
    return levels or [level for level in PLAIN_LEVELS if level in spec.bots]


def stand_in(spec: GameSpec) -> str | None:
    """The level at which the computer plays a seat that is handed to it."""
    return next((level for level in ("medium", "quick", "uniform") if level in spec.game.bots), None)
