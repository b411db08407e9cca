"""One page's websocket. Its first message is its key, which thus stays out of every request's address."""

from __future__ import annotations

import asyncio
import contextlib
import json
import re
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
from gameengines.web.table.room import Room, Visitor
from gameengines.web.table.sitting import Sitting, new_key, tidy_name

_HELLO_SECONDS = 30
_TOO_BIG, _SERVER_STOPPING = 1009, 1012  # the websocket's codes for them
_SOUND_KEY = re.compile(r"[\w-]{22,64}", re.ASCII)


async def visit(hall: Hall, socket: WebSocket) -> None:
    await socket.accept()
    hall.pages[address(socket)] += 1
    try:
        with contextlib.suppress(WebSocketDisconnect, TimeoutError):
            if hall.pages[address(socket)] > limits.PAGES_OF_AN_ADDRESS:
                raise fault("crowded")
            hello = await asyncio.wait_for(_receive(socket), _HELLO_SECONDS)
            room = await hall.find(socket.path_params["id"])
            await _Visit(socket, hall, room, await _visitor(socket, room, hello)).run()
    except GameError as error:
        await _dismiss(socket, error)
    finally:
        hall.pages -= Counter([address(socket)])


async def _visitor(socket: WebSocket, room: Room, hello: str) -> Visitor:
    """Whom a page's first message makes it: nothing for a watcher, a key, or an invitation.

    An invitation is exchanged for a new key. A page sends ``key/invitation`` to propose that key, so that it
    has it even if our answer is lost.
    """
    visitor = Visitor(None, language(socket), address(socket), is_narrow="narrow" in socket.query_params)
    if not hello:
        return visitor
    key, _, invitation = hello.partition("/")
    if not invitation and room.sitting.seat_of(key) is None:
        key, invitation = new_key(), key

    def seat_in(sitting: Sitting) -> int:
        seat = sitting.seat_of(key)
        return sitting.invited_by(invitation) if seat is None else seat

    def joined(sitting: Sitting) -> Sitting:
        seat = seat_in(sitting)
        return sitting if sitting.seats[seat].joined else sitting.joined_by(seat, key)

    seat = seat_in(room.sitting)
    # A page that has not had this seat before only looks, until its reader takes the seat.
    if "look" in socket.query_params and room.sitting.seats[seat].kind == "friend":
        visitor.invited, visitor.is_invitation = seat, bool(invitation)
        return visitor
    if invitation and (key == invitation or not _SOUND_KEY.fullmatch(key)):
        raise fault("bad_request")
    await room.change(joined)
    visitor.seat = seat
    return visitor


async def _receive(socket: WebSocket) -> str:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect(message.get("code", 1000))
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
    def __init__(self, socket: WebSocket, hall: Hall, room: Room, visitor: Visitor) -> None:
        self.socket, self.hall, self.room, self.visitor = socket, hall, room, visitor
        self.advice: asyncio.Task[None] | None = None

    async def run(self) -> None:
        self.room.enter(self.visitor)
        sending, is_stopping = asyncio.create_task(self.send_news()), True
        try:
            while True:
                text = await _receive(self.socket)
                try:
                    await self.handle(read(text))
                except GameError as error:
                    await self.send(complaint(error, self.visitor.lang))
                await asyncio.sleep(0)  # a flood of messages takes turns with everybody else
        except WebSocketDisconnect as closed:
            is_stopping = closed.code == _SERVER_STOPPING
        finally:
            sending.cancel()
            if self.advice:
                self.advice.cancel()
            await self.room.leave(self.visitor, is_stopping=is_stopping)

    async def send(self, message: dict[str, object]) -> None:
        await _send(self.socket, json.dumps(message))

    async def send_news(self) -> None:
        """Each page has a sender of its own, so that a slow one only skips some pictures."""
        try:
            while await self.visitor.behind.wait() and self.visitor in self.room.visitors:
                self.visitor.behind.clear()
                await _send(self.socket, await self.room.news(self.visitor))
            raise fault("replaced")
        except GameError as error:
            await _dismiss(self.socket, error)

    async def handle(self, message: object) -> None:
        sitting, seat = self.room.sitting, self.visitor.seat
        match message:
            case {"ping": number}:  # its answer also shows that all that came before it has been dealt with
                await self.send({"pong": number})
            case {"at": int(ply)} if sitting.stage == "over" and type(ply) is int and 0 <= ply <= sitting.ply:
                self.visitor.at = ply
                self.visitor.behind.set()
            case dict() if seat is None:
                raise fault("watching")
            case dict() if seat is not None:
                await self.handle_player(message, seat)
            case _:
                raise fault("bad_request")

    async def handle_player(self, message: object, seat: int) -> None:
        room, lang = self.room, self.visitor.lang
        match message:
            case {"play": str(text), "token": str(token)}:
                await room.play(seat, text, token)
            case {"resign": True}:
                await room.play(seat, None)
            case {"name": str(name)}:
                await room.change(lambda sitting: sitting.with_seat(seat, name=tidy_name(name)))
            case {"power": str(power), "seat": int(other)} if type(other) is int:
                await self.hall.use_power(room, power, seat, other)
            case {"rematch": True}:
                await self.hall.rematch(room, seat, self.visitor.address)
                await self.send({"go": room.sitting.rematch})
            case {"rematch": False}:
                await self.hall.decline(room, seat)
            case {"hint": True}:
                if room.sitting.has_friends:
                    raise fault("no_hints")
                referee.choices(view := room.sitting.in_play().view(seat))
                self.advise("hint", limits.JOB_SECONDS, jobs.hint, view, lang, room.names(lang))
            case {"review": True} if room.sitting.stage == "over":
                facts = room.sitting.record, seat, lang, room.names(lang)
                self.advise("review", limits.REVIEW_SECONDS, jobs.review, *facts)
            case _:
                raise fault("bad_request")

    def advise(self, kind: str, seconds: float, job: Callable[..., object], *arguments: object) -> None:
        """Work it out while the game goes on. The answer says which position it is about."""
        about: dict[str, object] = {"advice": kind, "token": self.room.sitting.in_play().token}

        async def work() -> None:
            shares: asyncio.Queue[float] = asyncio.Queue()
            reporting = asyncio.create_task(report(shares))
            try:
                lane, visitor = self.room.workers.long, self.visitor.address
                found = await lane.run(visitor, seconds, job, *arguments, progress=shares.put_nowait)
                answer: dict[str, object] = {"found": found}
            except GameError as error:
                answer = complaint(error, self.visitor.lang)
            finally:
                reporting.cancel()
            await self.send(about | answer)

        async def report(shares: asyncio.Queue[float]) -> None:
            while True:
                await self.send({"progress": await shares.get()})

        if self.advice:
            self.advice.cancel()
        self.advice = asyncio.create_task(work())
