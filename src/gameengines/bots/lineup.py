"""The opponents that every game offers."""

from __future__ import annotations

from typing import Any

from gameengines.bots.search import Search
from gameengines.bots.simple import first, uniform
from gameengines.core.contract import Bot


def lineup(
    *, quick: Bot[Any, Any] | None = None, search: Bot[Any, Any] | None = None
) -> dict[str, Bot[Any, Any]]:
    """The four bots of a `GameSpec`, by name. A game that has no bots of its own gets plain searches."""
    return {"first": first, "uniform": uniform, "quick": quick or Search(20), "search": search or Search()}
