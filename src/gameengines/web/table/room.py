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
from gameengines.web.table.games import own_option
from gameengines.web.table.sitting import PEOPLE, Sitting
from gameengines.web.table.store import Store, Stored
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
    invited: int | None = None  # the seat that a watcher holds a link to, but has not taken
    is_invitation: bool = False  # whether that link is an invitation, and not the seat's own key
    seen: int | None = None  # how many steps of the log it has; None before it has anything
    at: int | None = None  # the ply that it has stepped back to
    behind: asyncio.Event = attrs.Factory(asyncio.Event)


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
        self._scenes: dict[object, dict[str, Any]] = {}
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
            await self._become(self.sitting.with_record(record), None if record.outcome else move)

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
                await self._become(sitting)

        await self._exclusively(job)

    async def _exclusively(self, job: Callable[[], Awaitable[None]]) -> None:
        """A change is finished even if its page has gone, or memory and the database could differ."""

        async def locked() -> None:
            async with self._lock:
                await job()

        await asyncio.shield(locked())

    async def _become(self, sitting: Sitting, move: tuple[int, str | None] | None = None) -> None:
        """Nobody learns of a change until it is stored."""
        before, record, summary, save = self.sitting, sitting.record, scenes.summary(sitting), None
        if record and record is not before.record and not move:
            save = await self._work(lambda: dumps(record))
        await self._store.update(self.id, self._edits, sitting, summary, move=move, save=save)
        if record and not before.record:
            self._references = {}
        for visitor in self.visitors:
            if record and not before.record:
                visitor.seen = None
            elif visitor.seen and summary["names"] != self.summary["names"]:
                visitor.seen = 0  # the whole log reads differently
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
        still_playing = (
            each.kind in PEOPLE and sitting.bot(n) is None and not sitting.is_out(n)
            for n, each in enumerate(sitting.seats)
        )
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
            sitting, seat, lang, since, at = (
                self.sitting,
                visitor.seat,
                visitor.lang,
                visitor.seen,
                visitor.at,
            )
            visitor.seen, key = sitting.ply, (seat, lang, since, at)
            door = {"invited": visitor.invited, "is_invitation": visitor.is_invitation}
            if text := self._texts.get((key, *door.values())):
                return text
            names, shown = self.names(lang), self._scenes.get(key, {})
            if (record := sitting.record) and not shown:
                shown = await self._work(
                    lambda: scenes.scene(record, seat, lang, names, since or 0, at, self._mover),
                    is_long=not since and record.ply > 9,
                )
            reference = {"reference": await self._reference(visitor)} if since is None else {}
            trouble = _UNSTORED if self._is_stuck else self._computer.trouble
            news = scenes.company(sitting, seat, names, [each.seat for each in self.visitors])
            news |= door | {"trouble": trouble and trouble[lang]}
            news |= {"ply": sitting.ply, "since": since or 0} | shown | reference
            if seat is not None and since is None:
                news["key"] = sitting.seats[seat].key
            if seat is not None and sitting.stage == "choosing" and sitting.seats[seat].is_ready:
                news["character"] = sitting.options[str(own_option(sitting.spec))][seat]
            text = json.dumps(news, check_circular=False)
            if at is None:
                self._scenes[key], self._texts[(key, *door.values())] = shown, text
            return text

    async def _reference(self, visitor: Visitor) -> dict[str, Any]:
        if (lang := visitor.lang) not in self._references:
            sitting = self.sitting
            rules = sitting.record and sitting.record.rules
            job = jobs.reference, sitting.game, sitting.options, lang, rules
            self._references[lang] = await self._computer.run(visitor.address, *job) | {
                "clock": sitting.clock
            }
        return self._references[lang]


def _after(record: AnyRecord, seat: int, text: str | None, token: str | None) -> AnyRecord:
    return record.resign(seat) if text is None else record.submit(text, by=seat, token=token)
