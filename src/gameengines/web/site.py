"""Puts the table and the simulator together."""

from __future__ import annotations

import os
import re
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.types import ASGIApp

from gameengines import GameError, Text
from gameengines.data.validation import refuse
from gameengines.web.faults import STATUS, complaint
from gameengines.web.guard import Guard
from gameengines.web.messages import answer, language
from gameengines.web.simulator.routes import Simulator
from gameengines.web.table.hall import Hall
from gameengines.web.table.routes import Lobby
from gameengines.web.table.store import Store
from gameengines.web.workers import Workers


def whole_site(
    database: str | os.PathLike[str], *, origin: str | None, pace: float, is_local: bool = False
) -> ASGIApp:
    if not isinstance(pace, int | float) or not 0 <= pace <= 60:
        raise refuse("pace", Text("from 0 to 60 seconds", "0〜60秒"), pace)
    if origin is not None and not re.fullmatch(r"https?://[^/\s]+/*", str(origin)):
        raise refuse("origin", Text("like https://example.org", "https://example.org の形"), origin)
    workers = Workers()
    simulator = Mount("/simulator", routes=[*Simulator(workers, has_table=True).routes(), *_SHARED])
    site = _application([*Lobby(Hall(Store(database), workers, pace)).routes(), simulator])
    return Guard(site, origin and origin.rstrip("/"), is_local)


def simulator_alone() -> ASGIApp:
    """The simulator at the root. It stores nothing, so it needs no guard."""
    return _application(Simulator(Workers(), has_table=False).routes())


def _application(routes: list[BaseRoute]) -> Starlette:
    handlers = {GameError: _refused, ClientDisconnect: _refused}
    return Starlette(routes=[*routes, *_SHARED], exception_handlers=handlers)


async def _refused(request: Request, error: Exception) -> Response:
    if not isinstance(error, GameError):
        return Response(status_code=400)
    return answer(complaint(error, language(request)), STATUS.get(error.code, 400))


async def _shared(request: Request) -> Response:
    return FileResponse(Path(__file__).with_name(request.url.path.rpartition("/")[2]))


_SHARED = [Route("/look.css", _shared), Route("/keep.js", _shared)]
