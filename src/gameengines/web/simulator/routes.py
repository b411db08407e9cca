"""The simulator's addresses. `/` is a whole simulator without JavaScript, and the rest serve its scripts."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar
from urllib.parse import parse_qs

import attrs
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Message

from gameengines import GameError
from gameengines.web import limits
from gameengines.web.faults import fault
from gameengines.web.messages import address, answer, body
from gameengines.web.simulator import editing, pages, pasting
from gameengines.web.simulator.battles import LONG_JOBS
from gameengines.web.simulator.form import LANGUAGES, Form
from gameengines.web.workers import Workers

T = TypeVar("T")
_MOST_FIELDS = 30_000
# With no referrer at all, a posted form would have no Origin to check.
_PAGE_HEADERS = {"Referrer-Policy": "same-origin"}


@attrs.frozen
class Simulator:
    workers: Workers

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/", self.page, methods=["GET", "POST"]),
            Route("/run", self.run, methods=["POST"]),
            Route("/read", self.read, methods=["POST"]),
            *(self._about_a_side(job) for job in (editing.check, editing.menu, editing.fill)),
            Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
        ]

    def _about_a_side(self, job: Callable[[Form, str], object]) -> Route:
        async def respond(request: Request) -> Response:
            form, _ = await _received(request)
            return answer(await self.workers.run(address(request), job, form, request.path_params["side"]))

        return Route(f"/{job.__name__}/{{side}}", respond, methods=["POST"])

    async def read(self, request: Request) -> Response:
        """The fields of a whole sheet: the form's `sheet`, or else a file sent as the body."""
        form, raw = await _received(request)
        sheet = form.get("sheet") if "sheet" in form.values else raw
        return answer(await self.workers.run(address(request), pasting.read_sheet, form, sheet))

    async def run(self, request: Request) -> Response:
        form, _ = await _received(request)
        try:
            return answer(await self._fight(request, pages.run, form))
        except GameError as error:
            if error.code != "too_slow":
                raise
            return answer({"error": error.message(form.lang)})

    async def page(self, request: Request) -> Response:
        form, _ = await _received(request)
        facts = form, request.method == "POST"
        try:
            html = await self._fight(request, pages.page, *facts)
        except GameError as error:  # what was typed must come back all the same
            html = await self.workers.run(address(request), pages.page, *facts, error.message(form.lang))
        return HTMLResponse(html, headers=_PAGE_HEADERS)

    async def _fight(self, request: Request, job: Callable[..., T], form: Form, *more: object) -> T:
        if form.get("do") not in LONG_JOBS:
            return await self.workers.run(address(request), job, form, *more)
        seconds = limits.COACH_SECONDS if form.get("do") == "coach" else limits.JOB_SECONDS
        return await self.workers.long.run(address(request), seconds, job, form, *more)


async def _received(request: Request) -> tuple[Form, bytes]:
    raw, values = await body(request, limits.SIMULATOR_REQUEST), {}
    kind = request.headers.get("content-type", "")
    if kind.startswith("multipart/form-data"):
        values = await _multipart_fields(request, raw)
    elif kind.startswith("application/x-www-form-urlencoded"):
        try:
            values = parse_qs(
                raw.decode(errors="replace"), keep_blank_values=True, max_num_fields=_MOST_FIELDS
            )
        except ValueError:
            raise fault("too_large") from None
    asked = [request.query_params.get("lang"), *values.get("lang", [])]
    asked += re.findall(r"(?:^|,)\s*(\w+)", request.headers.get("accept-language", ""))
    return Form(next((lang for lang in asked if lang in LANGUAGES), None) or "en", values), raw


async def _multipart_fields(request: Request, raw: bytes) -> dict[str, list[str]]:
    async def receive() -> Message:
        return {"type": "http.request", "body": raw}

    try:
        async with Request(request.scope, receive).form(max_files=0) as form:
            return {name: [*map(str, form.getlist(name))] for name in form}
    except (HTTPException, ValueError):
        raise fault("bad_request") from None
