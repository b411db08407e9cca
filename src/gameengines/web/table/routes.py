"""The table's addresses."""

from __future__ import annotations

import functools
from pathlib import Path
from typing import Any
from urllib.parse import quote

import attrs
from starlette.requests import Request
from starlette.responses import FileResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from gameengines.web import limits
from gameengines.web.faults import fault
from gameengines.web.messages import address, answer, body, language, read
from gameengines.web.table import jobs
from gameengines.web.table.games import listing
from gameengines.web.table.hall import Hall
from gameengines.web.table.visit import visit

_STATIC = Path(__file__).with_name("static")
_DOWNLOADS = {"save": ("json", "application/json"), "log": ("txt", "text/plain")}
_DEEPEST = 100  # JSON can be nested more deeply than the pickle that takes it to a worker


@attrs.frozen
class Lobby:
    hall: Hall

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/", self.page, methods=["GET", "POST"]),
            Route("/games", self.games),
            Route("/preview", self.preview, methods=["POST"]),
            Route("/tables", self.create, methods=["POST"]),
            Route("/standings", self.standings, methods=["POST"]),
            Route("/tables/{id}/character", self.character, methods=["POST"]),
            Route("/tables/{id}/{kind}", self.download),
            WebSocketRoute("/tables/{id}", functools.partial(visit, self.hall)),
            Mount("/static", StaticFiles(directory=_STATIC)),
        ]

    async def page(self, request: Request) -> Response:
        if request.method == "POST":  # the simulator's form, from when it could be served at the root
            return RedirectResponse(f"simulator/?{request.url.query}")
        return FileResponse(_STATIC / "index.html", media_type="text/html")

    async def games(self, request: Request) -> Response:
        return answer(listing(language(request)))

    async def preview(self, request: Request) -> Response:
        order = await _json(request)
        found = await self.hall.workers.run(address(request), jobs.preview, order, language(request))
        return answer(found, 400 if "error" in found else 200)

    async def create(self, request: Request) -> Response:
        return answer(await self.hall.create(await _json(request), address(request)))

    async def character(self, request: Request) -> Response:
        """Check a player's own character, and with ``"ready": true`` choose it."""
        room = await self.hall.find(request.path_params["id"])
        match await _json(request):
            case {"key": str(key), "text": str(text), "ready": bool(is_ready)}:
                if (seat := room.sitting.seat_of(key)) is None:
                    raise fault("no_table")
                job = jobs.check_character, room.sitting.with_character(seat, text), seat, language(request)
                warnings = await self.hall.workers.run(address(request), *job)
                if is_ready:
                    await room.change(lambda sitting: sitting.with_character(seat, text))
                return answer({"warnings": warnings})
        raise fault("bad_request")

    async def download(self, request: Request) -> Response:
        if (kind := request.path_params["kind"]) not in _DOWNLOADS:
            return Response(status_code=404)
        room, lang = await self.hall.find(request.path_params["id"]), language(request)
        if room.sitting.stage != "over":  # until then, a save would give the hands and the dice away
            raise fault("not_now")
        job = jobs.download, room.sitting.record, kind, lang, room.names(lang)
        text, (suffix, media_type) = await self.hall.workers.run(address(request), *job), _DOWNLOADS[kind]
        name = quote(f"{room.sitting.game}-{room.id}.{suffix}")
        headers = {"Content-Disposition": f'attachment; filename="{name}"'}
        return Response(text.encode(errors="replace"), headers=headers, media_type=media_type)

    async def standings(self, request: Request) -> Response:
        """For each seat, given as ``id/key``, whose turn it is; or with ``?details``, all that is listed."""
        match await _json(request):
            case [*seats] if len(seats) <= limits.LISTED_GAMES and all(
                isinstance(seat, str) and seat.isascii() for seat in seats
            ):
                lang = language(request)
                found = [await self.hall.standing(seat, lang) for seat in seats]
                is_brief = "details" not in request.query_params
                return answer([each["standing"] for each in found] if is_brief else found)
        raise fault("bad_request")


async def _json(request: Request) -> Any:
    order = read(await body(request, limits.TABLE_REQUEST))
    if _is_deeper(order, _DEEPEST):
        raise fault("bad_request")
    return order


def _is_deeper(value: object, depth: int) -> bool:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return depth == 0 or any(_is_deeper(item, depth - 1) for item in items)
