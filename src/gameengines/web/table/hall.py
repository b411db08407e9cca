"""All the tables. One is in memory only while somebody is at it."""

from __future__ import annotations

import asyncio
import contextlib
import secrets
import time
import weakref
from collections import Counter
from typing import Any

from gameengines import GameError
from gameengines.web import limits
from gameengines.web.faults import fault
from gameengines.web.table import jobs
from gameengines.web.table.games import installed
from gameengines.web.table.scenes import PEOPLE
from gameengines.web.table.store import Seat, Store, Stored
from gameengines.web.table.table import Table, seat_of, tidy
from gameengines.web.workers import Workers


class Hall:
    def __init__(self, store: Store, workers: Workers, pace: float) -> None:
        self.store, self.workers, self.pace = store, workers, pace
        self.pages: Counter[str] = Counter()  # open now, by address
        self._open: weakref.WeakValueDictionary[str, Table] = weakref.WeakValueDictionary()
        self._created: Counter[str] = Counter()  # in this hour, by address
        self._hour = time.monotonic()

    async def create(self, order: Any, address: str) -> dict[str, str]:
        """Keep a new game, and give its id and its host's key. The id lets anyone watch; a key is a seat."""
        if time.monotonic() > self._hour + 3600:
            self._hour, self._created = time.monotonic(), Counter()
            self.store.sweep()
        if self._created[address] >= limits.NEW_GAMES_AN_HOUR:
            raise fault("too_many_games")
        options, save, to_move = await self.workers.run(address, jobs.deal, order)
        seats = [
            Seat(
                kind=kind,
                name=tidy(order["name"]) if kind == "host" else "",
                joined=kind != "friend",
                key=secrets.token_urlsafe(16) if kind in PEOPLE else "",
            )
            for kind in order["seats"]
        ]
        id = secrets.token_urlsafe(9)
        self.store.add(id, Stored(order["game"], options, seats, save, []), to_move)
        self._created[address] += 1
        return {"id": id, "key": next((seat["key"] for seat in seats if seat["kind"] == "host"), "")}

    async def find(self, id: str) -> Table:
        if table := self._open.get(id):
            return table
        stored = self.store.get(id)
        if stored is None or stored.game not in installed():
            raise fault("no_table")
        loaded = await asyncio.to_thread(Table, id, stored, self.store, self.workers, self.pace)
        if id not in self._open and self.store.get(id) != stored:  # another page came, played and left
            return await self.find(id)
        table = self._open.setdefault(id, loaded)
        with contextlib.suppress(GameError):  # a full database must not keep players from looking
            self.store.touch(id, table.to_move)
        return table

    def standing(self, id: str, key: str) -> str:
        """How a game stands for the holder of a key, without replaying it."""
        seats, to_move, is_over = self.store.standing(id) or ([], None, False)
        if (seat := seat_of(seats, key)) is None:
            return "gone"
        if is_over or to_move is None:
            return "over" if is_over else "unknown"
        return "yours" if to_move == seat else "theirs"
