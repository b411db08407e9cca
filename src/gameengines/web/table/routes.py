"""The table's addresses."""

from __future__ import annotations

import functools
from pathlib import Path

import attrs
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from gameengines.web import limits
from gameengines.web.faults import fault
from gameengines.web.messages import address, answer, body, language, read
from gameengines.web.table import jobs
from gameengines.web.table.hall import Hall
from gameengines.web.table.visit import visit

_STATIC = Path(__file__).with_name("static")
_DEEPEST = 100  # JSON can be nested more deeply than the pickle that takes it to a worker


@attrs.frozen
class Lobby:
    hall: Hall
    _games: dict[str, object] = attrs.field(factory=dict, init=False)

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/", self.page),
            Route("/games", self.games),
            Route("/preview", self.preview, methods=["POST"]),
            Route("/tables", self.create, methods=["POST"]),
            Route("/standings", self.standings, methods=["POST"]),
            WebSocketRoute("/tables/{id}", functools.partial(visit, self.hall)),
            Mount("/static", StaticFiles(directory=_STATIC)),
        ]

    async def page(self, request: Request) -> Response:
        return FileResponse(_STATIC / "index.html")

    async def games(self, request: Request) -> Response:
        if (lang := language(request)) not in self._games:
            self._games[lang] = jobs.games(lang)
        return answer(self._games[lang])

    async def preview(self, request: Request) -> Response:
        order = await _order(request)
        return answer(await self.hall.workers.run(address(request), jobs.preview, order, language(request)))

    async def create(self, request: Request) -> Response:
        return answer(await self.hall.create(await _order(request), address(request)))

    async def standings(self, request: Request) -> Response:
        """For each seat, given as ``id/key``, whose turn it is."""
        match read(await body(request, limits.TABLE_REQUEST)):
            case [*seats] if len(seats) <= limits.LISTED_GAMES and all(
                isinstance(seat, str) and seat.isascii() for seat in seats
            ):
                return answer([self.hall.standing(*seat.partition("/")[::2]) for seat in seats])
        raise fault("bad_request")


async def _order(request: Request) -> object:
    order = read(await body(request, limits.TABLE_REQUEST))
    level = [order]
    for _ in range(_DEEPEST):
        inner = (
            each.values() if isinstance(each, dict) else each
            for each in level
            if isinstance(each, dict | list)
        )
        level = [item for items in inner for item in items]
    if level:
        raise fault("bad_request")
    return order
