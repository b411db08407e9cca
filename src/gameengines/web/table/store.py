"""The games, in SQLite. A move is one small row, until the game's save is next written and takes them in.

There is no write-ahead log, so between two writes the database file is whole by itself, however the server
is stopped. A thread waits for the disk, and commits together whatever has come in meanwhile.
"""

from __future__ import annotations

import asyncio
import contextlib
import json
import logging
import os
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import attrs

from gameengines import GameError, Text
from gameengines.stored import tables
from gameengines.web import limits
from gameengines.web.faults import fault
from gameengines.web.table.games import installed
from gameengines.web.table.sitting import Seat, Sitting

_SETTINGS = """
PRAGMA journal_mode = TRUNCATE;
PRAGMA synchronous = FULL;
PRAGMA fullfsync = ON;  -- or macOS leaves a write in the drive's cache
PRAGMA foreign_keys = ON;
"""
_UNUSABLE = Text(
    "{path} cannot be used as the database: {cause}", "{path} をデータベースにできません：{cause}"
)
_FOREIGN = Text("it belongs to another program.", "別のプログラムのデータベースです。")
_NEWER = Text("a newer release wrote it.", "新しいバージョンで書かれたデータベースです。")

_Write: TypeAlias = tuple[Callable[[], None], Future[None]]


class Stored(NamedTuple):
    sitting: Sitting  # without its record
    save: str | None
    moves: list[tuple[int, str | None]]  # since the save: a seat, and its action or None to resign
    edits: int
    needs_touch: bool  # it has no summary, or has not been opened today


class Store:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        try:
            self._database = _opened(path)
        except (OSError, sqlite3.Error) as error:
            raise GameError("unwritable", _UNUSABLE.format(path=path, cause=error)) from None
        self._thread = ThreadPoolExecutor(1)
        self._pending: deque[_Write] = deque()

    async def get(self, id: str) -> Stored | None:
        def read() -> Stored | None:
            row = self._database.execute("SELECT * FROM tables JOIN activity USING (id) WHERE id = ?", [id])
            if (found := row.fetchone()) is None:
                return None
            plain = {name: found[name] for name in ("game", "clock", "since", "previous", "rematch")}
            options, is_cancelled = json.loads(found["options"]), bool(found["is_cancelled"])
            sitting = Sitting(options=options, seats=_seats(found), is_cancelled=is_cancelled, **plain)
            moves = self._database.execute("SELECT seat, text FROM moves WHERE id = ? ORDER BY ply", [id])
            needs_touch = not found["summary"] or found["touched"] < time.time() - limits.DAY
            return Stored(sitting, found["save"], [*map(tuple, moves)], found["edits"], needs_touch)

        stored: Stored | None = await self._read(read)
        return stored

    async def seats_and_summary(self, id: str) -> tuple[tuple[Seat, ...], dict[str, Any] | None]:
        """A game's seats and its summary, if it has one yet, without replaying it."""
        query = "SELECT seats, summary FROM tables JOIN activity USING (id) WHERE id = ?"
        found = await self._read(lambda: self._database.execute(query, [id]).fetchone())
        return (_seats(found), json.loads(found["summary"] or "null")) if found else ((), None)

    async def add(self, id: str, sitting: Sitting, save: str | None) -> None:
        def write() -> None:
            if self._database.execute("SELECT count(*) FROM activity").fetchone()[0] >= limits.GAMES:
                raise fault("full")
            self._database.execute("INSERT INTO tables (id) VALUES (?)", [id])
            self._database.execute(
                "INSERT INTO activity VALUES (?, ?, ?, 0, NULL)", (id, time.time(), sitting.since)
            )
            self._put(id, sitting, save)

        await self._write(write)

    async def update(
        self,
        id: str,
        edits: int,
        sitting: Sitting,
        summary: dict[str, Any],
        *,
        move: tuple[int, str | None] | None = None,
        save: str | None = None,
    ) -> None:
        """Store one `move`; or else the sitting, with its `save` if that has changed.

        It is refused unless the game has had just so many `edits`, so two servers cannot undo each other.
        """
        activity = time.time(), sitting.since, json.dumps(summary), id, edits

        def write() -> None:
            change = "UPDATE activity SET touched = ?, since = ?, summary = ?, edits = edits + 1"
            if not self._database.execute(f"{change} WHERE id = ? AND edits = ?", activity).rowcount:
                raise fault("changed_elsewhere")
            if move:
                self._database.execute("INSERT INTO moves VALUES (?, ?, ?, ?)", [id, sitting.ply, *move])
            else:
                self._put(id, sitting, save)

        await self._write(write)

    def _put(self, id: str, sitting: Sitting, save: str | None) -> None:
        columns = attrs.asdict(sitting, recurse=False) | {"id": id, "save": save}
        columns["options"] = json.dumps(sitting.options)
        columns["seats"] = json.dumps([*map(attrs.asdict, sitting.seats)])
        self._database.execute(
            "UPDATE tables SET game = :game, options = :options, seats = :seats, clock = :clock, "
            "previous = :previous, rematch = :rematch, is_cancelled = :is_cancelled, "
            "save = coalesce(:save, save) WHERE id = :id",
            columns,
        )
        if save:
            self._database.execute("DELETE FROM moves WHERE id = ?", [id])

    async def touch(self, id: str, edits: int, summary: dict[str, Any]) -> None:
        change = "UPDATE activity SET touched = ?, summary = ? WHERE id = ? AND edits = ?"
        await self._write(
            lambda: self._database.execute(change, [time.time(), json.dumps(summary), id, edits])
        )

    async def sweep(self, days: int) -> None:
        """Delete the games that nobody has played or opened for so long. Visits are noted once a day."""
        change = "DELETE FROM tables WHERE id IN (SELECT id FROM activity WHERE touched < ?)"
        await self._write(lambda: self._database.execute(change, [time.time() - (days + 1) * limits.DAY]))

    async def flush(self) -> None:
        """Wait for the writes that are under way."""
        await self._read(lambda: None)

    async def _read(self, read: Callable[[], Any]) -> Any:
        try:
            return await asyncio.wrap_future(self._thread.submit(read))
        except sqlite3.Error as error:
            raise _failure(error) from None

    async def _write(self, write: Callable[[], Any]) -> None:
        """It returns once the write is on the disk."""
        done: Future[None] = Future()
        done.set_running_or_notify_cancel()  # so that it cannot be cancelled
        self._pending.append((write, done))
        self._thread.submit(
            lambda: self._commit([self._pending.popleft() for _ in range(len(self._pending))])
        )
        await asyncio.wrap_future(done)

    def _commit(self, writes: Sequence[_Write]) -> None:
        try:
            with self._database:
                for write, _ in writes:
                    write()
        except Exception as error:
            if len(writes) == 1:
                writes[0][1].set_exception(error if isinstance(error, GameError) else _failure(error))
                return
            for each in writes:  # one write's fault must not fail the others
                self._commit([each])
        else:
            for _, done in writes:
                done.set_result(None)


def _seats(row: sqlite3.Row) -> tuple[Seat, ...]:
    return tuple(Seat(**seat) for seat in json.loads(row["seats"]))


def _failure(error: Exception) -> GameError:
    logging.getLogger("gameengines.web").error("The database failed: %s", error)
    return fault("not_stored")


def _opened(path: str | os.PathLike[str]) -> sqlite3.Connection:
    if os.fspath(path) != ":memory:":
        file = Path(path).resolve()
        if file.exists() and (cause := _objection_to(file)):
            raise GameError("unwritable", _UNUSABLE.format(path=path, cause=cause))
        _make_private(file)
    database = sqlite3.connect(path, check_same_thread=False)
    database.executescript(_SETTINGS)
    tables.migrate(database, installed())
    database.row_factory = sqlite3.Row
    return database


def _objection_to(file: Path) -> Text | None:
    """Why a file that exists is not ours to use. Finding out changes nothing in it, or beside it."""
    # A writer would fold a write-ahead log into the file as it closed, and a reader would leave a new one.
    mode = "ro" if Path(f"{file}-wal").exists() else "rw"
    with contextlib.closing(sqlite3.connect(f"file://{_uri_path(file)}?mode={mode}", uri=True)) as database:
        version = tables.version_of(database)
    if version is None or (version == 0 and 0 < file.stat().st_size < 512):  # SQLite calls a byte empty
        return _FOREIGN
    return _NEWER if version > tables.VERSION else None


def _uri_path(file: Path) -> str:
    """SQLite takes no host in an address, so that of a Windows share goes into the path."""
    path = file.as_uri().removeprefix("file:")
    return path.removeprefix("//") if path.startswith("///") else path


def _make_private(file: Path) -> None:
    """The database holds the seats' keys. SQLite gives a new journal the mode of its database."""
    if not file.exists():
        file.touch(0o600)
    for each in file, Path(f"{file}-journal"):
        if each.is_file() and each.stat().st_mode & 0o077:
            each.chmod(each.stat().st_mode & 0o700)
