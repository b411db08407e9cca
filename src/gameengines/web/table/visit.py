"""One page's websocket. Its first message is its key, which thus stays out of every request's address."""

from __future__ import annotations

import asyncio
import contextlib
import json
from collections import Counter
from collections.abc import Callable

from starlette.websockets import WebSocket, WebSocketDisconnect

from gameengines import GameError
from gameengines.core import referee
from gameengines.web import limits
from gameengines.web.faults import complaint, fault
from gameengines.web.messages import address, language, read
from gameengines.web.table import jobs
from gameengines.web.table.hall import Hall
from gameengines.web.table.table import Table, Visitor, seat_of

_HELLO_SECONDS = 30
_TOO_BIG = 1009  # the websocket's code for it


async def visit(hall: Hall, socket: WebSocket) -> None:
    await socket.accept()
    hall.pages[address(socket)] += 1
    try:
        with contextlib.suppress(WebSocketDisconnect, TimeoutError):
            if hall.pages[address(socket)] > limits.PAGES_OF_AN_ADDRESS:
                raise fault("crowded")
            key = await asyncio.wait_for(_receive(socket), _HELLO_SECONDS)
            table = await hall.find(socket.path_params["id"])
            await _Visit(socket, table, _visitor(socket, table, key)).attend()
    except GameError as error:
        await _dismiss(socket, error)
    finally:
        hall.pages -= Counter([address(socket)])


def _visitor(socket: WebSocket, table: Table, key: str) -> Visitor:
    if (seat := seat_of(table.seats, key)) is None and key:
        raise fault("no_table")
    # A page that has not had this seat before only looks, until its reader takes the seat.
    if seat is not None and table.seats[seat]["kind"] == "friend" and "look" in socket.query_params:
        return Visitor(None, language(socket), address(socket), invited=seat)
    return Visitor(seat, language(socket), address(socket))


async def _receive(socket: WebSocket) -> str:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    text: str | None = message.get("text")
    if text and len(text) > limits.MESSAGE:  # a site that mounts us has a limit of its own, or none
        await socket.close(_TOO_BIG)
        raise WebSocketDisconnect
    return "?" if text is None else text  # bytes are neither a key nor a request


async def _send(socket: WebSocket, text: str) -> None:
    with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # it has closed, as its reader will find
        await socket.send_text(text)


async def _dismiss(socket: WebSocket, error: GameError) -> None:
    await _send(socket, json.dumps(complaint(error, language(socket)) | {"final": True}))
    with contextlib.suppress(WebSocketDisconnect, RuntimeError):
        await socket.close()


class _Visit:
    def __init__(self, socket: WebSocket, table: Table, visitor: Visitor) -> None:
        self.socket, self.table, self.visitor = socket, table, visitor
        self.advice: asyncio.Task[None] | None = None

    async def attend(self) -> None:
        await self.table.enter(self.visitor)
        sending = asyncio.create_task(self.keep_posted())
        try:
            while True:
                text = await _receive(self.socket)
                try:
                    await self.obey(read(text))
                except GameError as error:
                    await _send(self.socket, json.dumps(complaint(error, self.visitor.lang)))
                await asyncio.sleep(0)  # a flood of messages takes turns with everybody else
        finally:
            sending.cancel()
            if self.advice:
                self.advice.cancel()
            self.table.leave(self.visitor)

    async def keep_posted(self) -> None:
        """Each page has a sender of its own, so that a slow one only skips some pictures."""
        while await self.visitor.behind.wait() and self.visitor in self.table.visitors:
            self.visitor.behind.clear()
            await _send(self.socket, await self.table.news(self.visitor))
        await _dismiss(self.socket, fault("replaced"))

    async def obey(self, message: object) -> None:
        table, record, seat, lang = self.table, self.table.record, self.visitor.seat, self.visitor.lang
        match message:
            case {"at": int(ply)} if record.outcome and type(ply) is int and 0 <= ply <= record.ply:
                self.visitor.at = ply
                self.visitor.behind.set()
            case {"play": _} | {"resign": _} | {"name": _} | {"hint": _} | {"review": _} if seat is None:
                raise fault("watching")
            case {"play": str(text), "token": str(token)} if seat is not None:
                await table.play(seat, text, token)
            case {"resign": True} if seat is not None:
                await table.play(seat, None)
            case {"name": str(name)} if seat is not None:
                await table.rename(seat, name)
            case {"hint": True}:
                if not table.has_hints:
                    raise fault("no_hints")
                referee.choices(view := table.spec.game.view(record.state, seat))
                self.advise("hint", limits.JOB_SECONDS, jobs.hint, view, lang, table.names(lang))
            case {"review": True} if record.outcome:
                self.advise(
                    "review", limits.COACH_SECONDS, jobs.review, record, seat, lang, table.names(lang)
                )
            case _:
                raise fault("bad_request")

    def advise(self, kind: str, seconds: float, job: Callable[..., object], *arguments: object) -> None:
        """Work it out while the game goes on. The answer says which position it is about."""
        about = {"advice": kind, "token": self.table.record.token}

        async def work() -> None:
            try:
                found = await self.table.workers.long.run(self.visitor.address, seconds, job, *arguments)
                await _send(self.socket, json.dumps(about | {"found": found}))
            except GameError as error:
                await _send(self.socket, json.dumps(about | complaint(error, self.visitor.lang)))

        if self.advice:
            self.advice.cancel()
        self.advice = asyncio.create_task(work())
