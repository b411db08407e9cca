"""A game that is open: its pages, its computer, and the one way in which it changes."""

from __future__ import annotations

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import attrs

from gameengines import GameError, Text, dumps, loads
from gameengines.core.record import AnyRecord
from gameengines.web import limits
from gameengines.web.faults import fault
from gameengines.web.table import jobs, scenes
from gameengines.web.table.computer import Computer
from gameengines.web.table.sitting import Sitting
from gameengines.web.table.store import Store, Stored
from gameengines.web.workers import Workers

T = TypeVar("T")
_LIGHT_SECONDS = 0.02  # the standard games take a tenth of this for a move or a picture
_REST = 4  # a costly table waits this many times as long as it worked, so it gets a fifth of the server
_RETRY_SECONDS = 2
_LONG_LOG = 10  # steps; wording so many at once would hold up the other games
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
    is_narrow: bool  # as a phone is
    invited: int | None = None  # the seat that a watcher holds a link to, but has not taken
    is_invitation: bool = False  # whether that link is an invitation, and not the seat's own key
    seen: int | None = None  # how many steps of the log it has; None before it has anything
    at: int | None = None  # the ply that it has stepped back to
    behind: asyncio.Event = attrs.Factory(asyncio.Event)  # set while there is news to send it


class Room:
    def __init__(self, id: str, stored: Stored, store: Store, workers: Workers, pace: float) -> None:
        record = loads(stored.save) if stored.save else None
        for seat, text in stored.moves:
            record = record and _after(record, seat, text, None)
        self.id, self.workers, self._store, self._edits = id, workers, store, stored.edits
        self.sitting = attrs.evolve(stored.sitting, record=record)
        self.summary = scenes.summary(self.sitting)
        self.visitors: list[Visitor] = []
        self._computer, self._address = Computer(workers, pace), ""  # whose share the computer uses
        self._mover: int | None = None
        self._bots: asyncio.Task[None] | None = None
        self._lock, self._cost, self._is_stuck = asyncio.Lock(), 0.0, False
        # Pages that see the same thing share one drawing of it, and one text.
        self._scenes: dict[scenes.Wanted, dict[str, Any]] = {}
        self._texts: dict[object, str] = {}
        self._references: dict[str, dict[str, Any]] = {}

    def names(self, lang: str) -> list[str]:
        return list(self.summary["names"][lang])

    def enter(self, visitor: Visitor) -> None:
        alike = [other for other in self.visitors if other.seat == visitor.seat]
        if visitor.seat is None:
            if len(alike) >= limits.WATCHERS:
                raise fault("crowded")
        elif len(alike) >= limits.PAGES_OF_A_SEAT:  # the oldest is probably dead, and must not lock the seat
            self.visitors.remove(alike[0])
            alike[0].behind.set()
        self.visitors.append(visitor)
        self._address = self.visitors[0].address
        self._notify()

    async def leave(self, visitor: Visitor, *, is_stopping: bool) -> None:
        """The last page waits for the game to come to rest, since a server that stops waits for its pages."""
        if visitor in self.visitors:
            self.visitors.remove(visitor)
        self._notify()
        if self.visitors:
            return
        if self._bots and (is_stopping or self._bot_to_move() is None):
            self._bots.cancel()
            self._bots = None
        elif self._bots:
            await asyncio.wait([self._bots])
        async with self._lock:
            pass

    async def play(self, seat: int, text: str | None, token: str | None = None) -> None:
        """Make a move, or with no text resign."""

        async def job() -> None:
            before = self.sitting.in_play()
            record = await self._work(lambda: _after(before, seat, text, token))
            # What was typed may be a button's words, which a later release may change.
            move = seat, None if text is None else str(record.actions[-1])
            await self._commit(self.sitting.with_record(record), None if record.outcome else move)

        await self._exclusively(job)

    async def change(self, edit: Callable[[Sitting], Sitting | Awaitable[Sitting]]) -> None:
        """Replace the sitting with ``edit(sitting)``, and deal if everybody is then ready."""

        async def job() -> None:
            edited = edit(self.sitting)
            sitting = edited if isinstance(edited, Sitting) else await edited
            if sitting.stage == "choosing" and not sitting.awaited:
                save = await self.workers.run(self._address, jobs.deal, sitting)
                sitting = sitting.with_record(await asyncio.to_thread(loads, save))
            if sitting is not self.sitting:
                await self._commit(sitting)

        await self._exclusively(job)

    async def _exclusively(self, job: Callable[[], Awaitable[None]]) -> None:
        """A change is finished even if its page has gone, or memory and the database could differ."""

        async def locked() -> None:
            async with self._lock:
                await job()

        await asyncio.shield(locked())

    async def _commit(self, sitting: Sitting, move: tuple[int, str | None] | None = None) -> None:
        """Store a change, and only then let anybody learn of it."""
        record, save = sitting.record, None
        summary = scenes.summary(sitting, self.summary["names"] if move else None)
        if record and record is not self.sitting.record and not move:
            save = await self._work(lambda: dumps(record))
        await self._store.update(self.id, self._edits, sitting, summary, move=move, save=save)
        if record and not self.sitting.record:  # it has just been dealt, so every page starts afresh
            self._references = {}
            for visitor in self.visitors:
                visitor.seen = None
        elif summary["names"] != self.summary["names"]:  # the whole log reads differently
            for visitor in self.visitors:
                if visitor.seen:
                    visitor.seen = 0
        self.sitting, self.summary, self._edits = sitting, summary, self._edits + 1
        self._mover, self._scenes, self._is_stuck = move[0] if move else None, {}, False
        self._notify()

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

    def _notify(self) -> None:
        self._texts = {}
        for visitor in self.visitors:
            visitor.behind.set()
        if self.visitors and self._bot_to_move() is not None and (not self._bots or self._bots.done()):
            self._bots = asyncio.create_task(self._let_bots_play())

    def _bot_to_move(self) -> int | None:
        """With no page open the computer plays on only to a friend's turn, so that they are told of it."""
        sitting = self.sitting
        seat = sitting.record.to_move if sitting.record and sitting.is_open else None
        if seat is None or sitting.bot(seat) is None:
            return None
        still_playing = (sitting.bot(n) is None and not sitting.is_out(n) for n in range(len(sitting.seats)))
        is_awaited = sitting.has_friends and any(still_playing) and not self._is_stuck
        return seat if self.visitors or is_awaited else None

    async def _let_bots_play(self) -> None:
        while (seat := self._bot_to_move()) is not None:
            asked = self.sitting.in_play()
            text = await self._computer.move(self._address, self.sitting.bot(seat), asked.view(seat))
            try:
                if self.sitting.record is asked:  # somebody may have resigned meanwhile
                    await self.play(seat, text, asked.token)
            except GameError as error:
                if error.code in ("not_stored", "changed_elsewhere"):
                    self._is_stuck = True
                    self._notify()
                await asyncio.sleep(_RETRY_SECONDS)

    async def news(self, visitor: Visitor) -> str:
        """The message for one visitor. It is built from that visitor's view, so it has no other's secret."""
        async with self._lock:
            since, visitor.seen = visitor.seen, self.sitting.ply
            wanted = scenes.Wanted(visitor.seat, visitor.lang, since or 0, visitor.at, visitor.is_narrow)
            alike = wanted, since, visitor.invited, visitor.is_invitation
            if text := self._texts.get(alike):
                return text
            scene = await self._scene(wanted)
            greeting = await self._greeting(visitor) if since is None else {}
            news = (
                self._company(visitor) | {"ply": self.sitting.ply, "since": wanted.since} | scene | greeting
            )
            text = json.dumps(news, check_circular=False)
            if wanted.at is None:  # earlier positions are too many to keep
                self._texts[alike] = text
            return text

    async def _scene(self, wanted: scenes.Wanted) -> dict[str, Any]:
        if (record := self.sitting.record) is None:
            return {}
        scene = self._scenes.get(wanted) or await self._work(
            lambda: scenes.scene(record, wanted, self.names(wanted.lang), self._mover),
            is_long=wanted.since == 0 and record.ply >= _LONG_LOG,
        )
        if wanted.at is None:
            self._scenes[wanted] = scene
        return scene

    def _company(self, visitor: Visitor) -> dict[str, Any]:
        present = [each.seat for each in self.visitors]
        trouble = _UNSTORED if self._is_stuck else self._computer.trouble
        return scenes.company(self.sitting, visitor.seat, self.names(visitor.lang), present) | {
            "invited": visitor.invited,
            "is_invitation": visitor.is_invitation,
            "trouble": trouble and trouble[visitor.lang],
        }

    async def _greeting(self, visitor: Visitor) -> dict[str, Any]:
        """What a page is sent only once: the game's reference, and its seat's key."""
        sitting, lang = self.sitting, visitor.lang
        if lang not in self._references:
            job = jobs.reference, sitting.game, sitting.options, lang, sitting.record and sitting.record.rules
            self._references[lang] = await self._computer.run(visitor.address, *job)
        key = {} if visitor.seat is None else {"key": sitting.seats[visitor.seat].key}
        return {"reference": self._references[lang] | {"clock": sitting.clock}} | key


def _after(record: AnyRecord, seat: int, text: str | None, token: str | None) -> AnyRecord:
    return record.resign(seat) if text is None else record.submit(text, by=seat, token=token)
