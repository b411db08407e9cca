"""One game with its seats, and what each visitor may see of it."""

from __future__ import annotations

import asyncio
import json
import secrets
import time
from collections.abc import Callable
from typing import Any, TypeVar

import attrs

from gameengines import GameError, Text, dumps, loads
from gameengines.core.record import AnyRecord
from gameengines.web import limits
from gameengines.web.faults import fault
from gameengines.web.table import jobs
from gameengines.web.table.computer import Computer
from gameengines.web.table.games import installed
from gameengines.web.table.scenes import PEOPLE, names_at, scene
from gameengines.web.table.store import Seat, Store, Stored
from gameengines.web.workers import Workers

T = TypeVar("T")
_LIGHT_SECONDS = 0.02  # the standard games take a tenth of this for a move or a picture
_REST = 4  # a costly table waits this many times as long as it worked, so it gets a fifth of the server
_RETRY_SECONDS = 2
_UNSTORED = Text(
    "The server cannot store the computer's move, and keeps trying.",
    "コンピュータの手をサーバーに保存できません。再試行しています。",
)


@attrs.define(eq=False)
class Visitor:
    """One open page."""

    seat: int | None  # None for a watcher
    lang: str
    address: str
    invited: int | None = None  # the seat that a watcher holds the link to, but has not taken
    seen: int | None = None  # how many steps of the log it has; None before it has anything
    at: int | None = None  # the ply that it has stepped back to
    behind: asyncio.Event = attrs.Factory(asyncio.Event)


class Table:
    def __init__(self, id: str, stored: Stored, store: Store, workers: Workers, pace: float) -> None:
        self.id, self.spec, self.seats = id, installed()[stored.game], stored.seats
        self.record, self.workers, self.options = loads(stored.save), workers, stored.options
        if (revision := self.record.rules.revision) < self.spec.revision:
            # The game began under an earlier release, so its cards and its presets' plans are that one's too.
            self.options = self.options | {"revision": revision}
        for seat, text in stored.moves:
            self.record = _after(self.record, seat, text, None)
        self.visitors: list[Visitor] = []
        self._store, self._computer = store, Computer(workers, stored.game, self.options, pace)
        self._mover: int | None = None
        self._bots: asyncio.Task[None] | None = None
        self._lock, self._cost, self._is_stuck = asyncio.Lock(), 0.0, False
        # Pages that see the same thing share one drawing of it, and one text.
        self._scenes: dict[object, dict[str, Any]] = {}
        self._texts: dict[object, str] = {}
        self._references: dict[str, dict[str, Any]] = {}

    @property
    def to_move(self) -> int | None:
        return self.spec.game.to_move(self.record.state)

    @property
    def has_hints(self) -> bool:
        return all(seat["kind"] != "friend" for seat in self.seats)

    def names(self, lang: str) -> list[str]:
        return names_at(self.spec.game.view(self.record.state, None), self.seats, lang)

    async def enter(self, visitor: Visitor) -> None:
        if (lang := visitor.lang) not in self._references:
            job = jobs.reference, self.spec.name, self.options, lang
            self._references[lang] = await self._computer.run(visitor.address, *job)
        alike = [other for other in self.visitors if other.seat == visitor.seat]
        if visitor.seat is None:
            if len(alike) >= limits.WATCHERS:
                raise fault("crowded")
        elif not self.seats[visitor.seat]["joined"]:
            self._reseat(visitor.seat, self.seats[visitor.seat] | {"joined": True})
        elif len(alike) >= limits.PAGES_OF_A_SEAT:  # the oldest is probably dead, and must not lock the seat
            self.visitors.remove(alike[0])
            alike[0].behind.set()
        self.visitors.append(visitor)
        self._tell()
        self._wake_bots()

    def leave(self, visitor: Visitor) -> None:
        if visitor in self.visitors:
            self.visitors.remove(visitor)
        if self._bots and not self.visitors:
            self._bots.cancel()
            self._bots = None
        self._tell()

    async def rename(self, seat: int, name: str) -> None:
        async with self._lock:
            self._reseat(seat, self.seats[seat] | {"name": tidy(name)})
            for visitor in self.visitors:
                visitor.seen = visitor.seen and 0  # the whole log reads differently
            self._scenes = {}
            self._tell()

    def _reseat(self, number: int, seat: Seat) -> None:
        seats = [*self.seats[:number], seat, *self.seats[number + 1 :]]
        self._store.seat(self.id, seats)
        self.seats = seats

    async def play(self, seat: int, text: str | None, token: str | None = None) -> None:
        """Make a move, or with no text resign. Nobody is told of it until it is stored."""
        async with self._lock:
            await self._play(seat, text, token)
        self._wake_bots()

    async def _play(self, seat: int, text: str | None, token: str | None) -> None:
        record = await self._work(lambda: _after(self.record, seat, text, token))
        if record.outcome:
            self._store.finish(self.id, await self._work(lambda: dumps(record)))
        else:
            # What was typed may be a button's words, which a later release may change.
            action = None if text is None else str(record.actions[-1])
            self._store.move(self.id, record.ply, seat, action, self.spec.game.to_move(record.state))
        self.record, self._mover, self._scenes, self._is_stuck = record, seat, {}, False
        self._tell()

    async def _work(self, job: Callable[[], T], *, is_long: bool = False) -> T:
        """Run a job at once if this table's jobs have been quick. Otherwise wait, and run it in a thread."""

        def timed() -> T:
            began = time.thread_time()
            try:
                return job()
            finally:
                self._cost = max(time.thread_time() - began, self._cost / 2)

        if self._cost > _LIGHT_SECONDS:
            await asyncio.sleep(_REST * self._cost)
        elif not is_long:
            return timed()
        return await asyncio.to_thread(timed)

    def _tell(self) -> None:
        self._texts = {}
        for visitor in self.visitors:
            visitor.behind.set()

    def _wake_bots(self) -> None:
        if self._bot_to_move() is not None and (self._bots is None or self._bots.done()):
            self._bots = asyncio.create_task(self._let_bots_play())

    def _bot_to_move(self) -> int | None:
        seat = self.to_move
        return seat if self.visitors and seat is not None and self.seats[seat]["kind"] not in PEOPLE else None

    async def _let_bots_play(self) -> None:
        while (seat := self._bot_to_move()) is not None:
            view = self.spec.game.view((asked := self.record).state, seat)
            text = await self._computer.move(self.visitors[0].address, self.seats[seat]["kind"], view)
            try:
                async with self._lock:
                    if self.record is asked:  # somebody may have resigned meanwhile
                        await self._play(seat, text, None)
            except GameError:
                self._is_stuck = True
                self._tell()
                await asyncio.sleep(_RETRY_SECONDS)

    async def news(self, visitor: Visitor) -> str:
        """The message for one visitor.

        It is built from that visitor's view, so it holds no other's secret.
        """
        async with self._lock:
            seat, lang, since, at = visitor.seat, visitor.lang, visitor.seen, visitor.at
            visitor.seen, key = self.record.ply, (seat, lang, since, at)
            if text := self._texts.get((key, visitor.invited)):
                return text
            names = self.names(lang)
            shown = self._scenes.get(key) or await self._work(
                lambda: scene(self.record, seat, lang, names, since or 0, at, self._mover),
                is_long=not since and self.record.ply > 9,
            )
            news = self._company(visitor, names) | {"ply": self.record.ply, "since": since or 0} | shown
            if since is None:
                news["reference"] = self._references[lang]
            text = json.dumps(news, check_circular=False)
            if at is None:
                self._scenes[key], self._texts[key, visitor.invited] = shown, text
            return text

    def _company(self, visitor: Visitor, names: list[str]) -> dict[str, object]:
        seat, present = visitor.seat, [each.seat for each in self.visitors]
        hosting = seat is not None and self.seats[seat]["kind"] == "host"
        seats = [
            {"name": names[n], "named": bool(each["name"]), "kind": each["kind"]}
            | {"joined": each["joined"], "here": n in present}
            | ({"invitation": each["key"]} if hosting and not each["joined"] else {})
            for n, each in enumerate(self.seats)
        ]
        trouble = _UNSTORED if self._is_stuck else self._computer.trouble
        company = {"seat": seat, "seats": seats, "watchers": present.count(None), "invited": visitor.invited}
        return company | {"hints": self.has_hints, "trouble": trouble and trouble[visitor.lang]}


def _after(record: AnyRecord, seat: int, text: str | None, token: str | None) -> AnyRecord:
    return record.resign(seat) if text is None else record.submit(text, by=seat, token=token)


def seat_of(seats: list[Seat], key: str) -> int | None:
    given, keys = key.encode(errors="replace"), [seat["key"].encode() for seat in seats]
    return next((n for n, own in enumerate(keys) if own and secrets.compare_digest(own, given)), None)


def tidy(name: str) -> str:
    return " ".join(name.split())[: limits.NAME]
