"""All the games. One is in memory only while somebody is at it."""

from __future__ import annotations

import asyncio
import contextlib
import math
import secrets
import time
import weakref
from collections import Counter
from typing import Any

import attrs

from gameengines import GameError
from gameengines.web import limits
from gameengines.web.faults import fault
from gameengines.web.table import jobs
from gameengines.web.table.games import installed
from gameengines.web.table.room import Room
from gameengines.web.table.sitting import Sitting, seat_with
from gameengines.web.table.store import Store
from gameengines.web.workers import Workers


class Hall:
    def __init__(self, store: Store, workers: Workers, pace: float, delete_after: int | None) -> None:
        self.store, self.workers, self._pace, self._delete_after = store, workers, pace, delete_after
        self.pages: Counter[str] = Counter()  # open now, by address
        self._open: weakref.WeakValueDictionary[str, Room] = weakref.WeakValueDictionary()
        self._opening: weakref.WeakValueDictionary[str, asyncio.Lock] = weakref.WeakValueDictionary()
        self._created: Counter[str] = Counter()  # in this hour, by address
        self._hour = -math.inf

    async def create(self, order: object, address: str) -> dict[str, str]:
        """Keep a new game, and give its id and its host's key. The id lets anyone watch; a key is a seat."""
        await self._admit_game(address)
        sitting, save = await self.workers.run(address, jobs.arrange, order)
        key = next((seat.key for seat in sitting.seats if seat.kind == "host"), "")
        return {"id": await self._add(sitting, save, address), "key": key}

    async def sweep(self) -> None:
        if self._delete_after:
            with contextlib.suppress(GameError):  # it has been logged, and the next sweep tries again
                await self.store.sweep(self._delete_after)

    async def _admit_game(self, address: str) -> None:
        if time.monotonic() > self._hour + 3600:
            self._hour, self._created = time.monotonic(), Counter()
            await self.sweep()
        if self._created[address] >= limits.NEW_GAMES_AN_HOUR:
            raise fault("too_many_games")

    async def _add(self, sitting: Sitting, save: str | None, address: str) -> str:
        await self.store.add(id := secrets.token_urlsafe(9), sitting, save)
        self._created[address] += 1
        return id

    async def find(self, id: str) -> Room:
        async with self._opening.setdefault(id, asyncio.Lock()):
            if room := self._open.get(id):
                return room
            stored = await self.store.get(id)
            if stored is None or stored.sitting.game not in installed():
                raise fault("no_table")
            room = await asyncio.to_thread(Room, id, stored, self.store, self.workers, self._pace)
            if stored.needs_touch:
                with contextlib.suppress(GameError):  # a full disk must not keep players from looking
                    await self.store.touch(id, stored.edits, room.summary)
            self._open[id] = room
            return room

    async def rematch(self, room: Room, seat: int, address: str) -> None:
        """The first to ask starts the new game, and the others accept by coming to it."""

        async def offered(sitting: Sitting) -> Sitting:
            if sitting.rematch:
                return sitting
            await self._admit_game(address)
            again = sitting.for_rematch(room.id, seat)
            save = await self.workers.run(address, jobs.deal, again)
            return attrs.evolve(sitting, rematch=await self._add(again, save, address))

        await room.change(offered)

    async def decline(self, room: Room, seat: int) -> None:
        if room.sitting.rematch:
            offered = await self.find(room.sitting.rematch)
            if (own := offered.sitting.seat_of(room.sitting.seats[seat].key)) is None:
                raise fault("not_now")
            await self.use_power(offered, "cancel", own, own)

    async def use_power(self, room: Room, power: str, player: int, seat: int) -> None:
        await room.change(lambda sitting: sitting.after_power(power, player, seat))
        if room.sitting.is_cancelled and room.sitting.previous:
            with contextlib.suppress(GameError):  # that game may have been deleted
                previous = await self.find(room.sitting.previous)
                await previous.change(lambda sitting: attrs.evolve(sitting, rematch=None))

    async def standing(self, link: str, lang: str) -> dict[str, Any]:
        """How a game stands for the holder of a seat, which is given as ``id/key``."""
        id, _, key = link.partition("/")
        seats, summary = await self.store.seats_and_summary(id)
        if (seat := seat_with(key, [each.key or each.invitation for each in seats])) is None:
            return {"standing": "gone"}
        try:
            summary = summary or (await self.find(id)).summary
            title = installed()[summary["game"]].title[lang]
        except (GameError, KeyError):  # its game is no longer installed, or its save is damaged
            return {"standing": "unknown"}
        standing = "yours" if seat in summary["awaited"] else "theirs"
        if summary["stage"] in ("over", "cancelled"):
            standing = "over"
        return summary | {"standing": standing, "seat": seat, "title": title, "names": summary["names"][lang]}
