"""The table and the simulator, as one web application. It needs the extra ``web``."""

from __future__ import annotations

import os
from collections.abc import Awaitable, Callable
from typing import Any

from gameengines.data.extras import require

__all__ = ["app"]

APP_NEEDS = ("starlette", "jinja2", "python_multipart")


def app(
    database: str | os.PathLike[str] = "table.sqlite",
    *,
    origin: str | None = None,
    pace: float = 0.7,
    delete_after: int | None = None,
) -> Callable[[Any, Any, Any], Awaitable[None]]:
    """An ASGI application, to serve as it is or to mount under a prefix. Run it in one process only.

    Args:
        database: The SQLite file that keeps the games. It is made if need be, for its owner alone to read.
        origin: The site's public address, such as ``"https://games.example.org"``, if a proxy hides it.
        pace: The least seconds for a computer's move, so that people can follow.
        delete_after: Delete a game that nobody has played or opened for this many days. By default, none is.

    Raises:
        GameError: If the extra is missing, an argument is wrong, or the database cannot be opened or is
            another program's.
    """
    for module in APP_NEEDS:
        require(module, "web")
    from gameengines.web.site import whole_site

    return whole_site(database, origin=origin, pace=pace, delete_after=delete_after)
