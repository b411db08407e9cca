"""The opponents that every game offers."""

from __future__ import annotations

from gameengines.bots.search import Search
from gameengines.bots.simple import first, uniform
from gameengines.core.state import AnyBot


def lineup(
    *,
    quick: AnyBot | None = None,
    search: AnyBot | None = None,
    easy: AnyBot | None = None,
    medium: AnyBot | None = None,
    hard: AnyBot | None = None,
) -> dict[str, AnyBot]:
    """The bots of a `GameSpec`, by name. A game that has no bots of its own gets plain searches.

    The three levels are for people to play against. By default `medium` is `quick` and `hard` is `search`,
    and `easy` sees a win or a loss just ahead, but little else.
    """
    quick, search = quick or Search(20), search or Search()
    levels = {"easy": easy or Search(2), "medium": medium or quick, "hard": hard or search}
    return {"first": first, "uniform": uniform, "quick": quick, "search": search, **levels}
