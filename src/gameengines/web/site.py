"""Puts the table and the simulator together."""

from __future__ import annotations

import contextlib
import os
from collections.abc import AsyncIterator
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp

from gameengines import GameError, Text
from gameengines.data.validation import check_whole, refuse
from gameengines.web.faults import STATUS, complaint
from gameengines.web.guard import Guard, origin_of
from gameengines.web.messages import answer, language
from gameengines.web.simulator.routes import Simulator
from gameengines.web.table.hall import Hall
from gameengines.web.table.routes import Lobby
from gameengines.web.table.store import Store
from gameengines.web.workers import Workers

_MOST_DAYS = 36_500


def whole_site(
    database: str | os.PathLike[str],
    *,
    origin: str | None,
    pace: float,
    delete_after: int | None,
    is_local: bool = False,
) -> ASGIApp:
    if not isinstance(pace, int | float) or not 0 <= pace <= 60:
        raise refuse("pace", Text("from 0 to 60 seconds", "0〜60秒"), pace)
    if delete_after is not None:
        check_whole("delete_after", delete_after, 1, _MOST_DAYS)
    if (public := origin_of(str(origin))) is None and origin is not None:
        like = Text("like https://example.org, with no path", "https://example.org の形（パスなし）")
        raise refuse("origin", like, origin)
    workers = Workers()
    hall = Hall(Store(database), workers, pace, delete_after)

    @contextlib.asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        await hall.sweep()
        yield
        await hall.store.flush()

    routes = [
        *Lobby(hall).routes(),
        Route("/look.css", _shared),
        Route("/keep.js", _shared),
        Mount("/simulator", routes=Simulator(workers).routes()),
    ]
    handlers = {GameError: _refused, ClientDisconnect: _refused}
    return Guard(Starlette(routes=routes, exception_handlers=handlers, lifespan=lifespan), public, is_local)


async def _refused(request: Request, error: Exception) -> Response:
    if not isinstance(error, GameError):
        return Response(status_code=400)
    return answer(complaint(error, language(request)), STATUS.get(error.code, 400))


async def _shared(request: Request) -> Response:
    return FileResponse(Path(__file__).with_name(request.scope["path"].rpartition("/")[2]))
