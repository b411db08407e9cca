"""The games, in SQLite. A move is one small row, until the game ends and its save takes them all in."""

from __future__ import annotations

import contextlib
import json
import logging
import os
import sqlite3
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

from gameengines import GameError, Text
from gameengines.web import limits
from gameengines.web.faults import fault

_DAY = 86_400
_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA foreign_keys = ON;
CREATE TABLE IF NOT EXISTS tables (id TEXT PRIMARY KEY, game, options, seats, save);
CREATE TABLE IF NOT EXISTS moves (
    id TEXT REFERENCES tables ON DELETE CASCADE, ply, seat, text, PRIMARY KEY (id, ply)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS activity (
    id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE, touched, to_move, is_over) WITHOUT ROWID;
"""
_UNUSABLE = Text(
    "{path} cannot be used as the database: {cause}", "{path} をデータベースにできません：{cause}"
)


class Seat(TypedDict):
    kind: str  # "host", "friend", or a bot's level
    name: str
    joined: bool
    key: str


class Stored(NamedTuple):
    game: str
    options: dict[str, Any]
    seats: list[Seat]
    save: str
    moves: list[tuple[int, str | None]]  # since the save: a seat, and its action or None to resign


class Store:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        try:
            _make_private(os.fspath(path))
            # A site may build the application in one thread, and run it in another.
            self._database = sqlite3.connect(path, timeout=0.2, check_same_thread=False)
            self._database.executescript(_SCHEMA)
        except (OSError, sqlite3.Error) as error:
            raise GameError("unwritable", _UNUSABLE.format(path=path, cause=error)) from None
        with contextlib.suppress(GameError):  # a full database can still be read
            self.sweep()

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._database:
                yield self._database
        except sqlite3.Error as error:
            logging.getLogger("gameengines.web").error("The database failed: %s", error)
            raise fault("not_stored") from None

    def sweep(self) -> None:
        """Delete old games. One from a database that kept no dates counts from now."""
        now = time.time()
        with self._transaction() as database:
            database.execute("INSERT OR IGNORE INTO activity SELECT id, ?, NULL, 0 FROM tables", [now])
            database.execute(
                "DELETE FROM tables WHERE id IN "
                "(SELECT id FROM activity WHERE touched < CASE WHEN is_over THEN ? ELSE ? END)",
                [now - limits.FINISHED_DAYS * _DAY, now - limits.UNFINISHED_DAYS * _DAY],
            )

    def add(self, id: str, game: Stored, to_move: int | None) -> None:
        with self._transaction() as database:
            if database.execute("SELECT count(*) FROM activity").fetchone()[0] >= limits.GAMES:
                raise fault("too_many_games")
            row = id, game.game, json.dumps(game.options), json.dumps(game.seats), game.save
            database.execute("INSERT INTO tables VALUES (?, ?, ?, ?, ?)", row)
            self._touch(id, to_move)

    def get(self, id: str) -> Stored | None:
        with self._transaction() as database:
            row = database.execute(
                "SELECT game, options, seats, save FROM tables WHERE id = ?", [id]
            ).fetchone()
            moves = database.execute(
                "SELECT seat, text FROM moves WHERE id = ? ORDER BY ply", [id]
            ).fetchall()
        return Stored(row[0], json.loads(row[1]), json.loads(row[2]), row[3], moves) if row else None

    def standing(self, id: str) -> tuple[list[Seat], int | None, bool] | None:
        """A game's seats, who is to move if that is known, and whether it is over."""
        with self._transaction() as database:
            query = "SELECT seats, to_move, is_over FROM tables LEFT JOIN activity USING (id) WHERE id = ?"
            row = database.execute(query, [id]).fetchone()
        return (json.loads(row[0]), row[1], bool(row[2])) if row else None

    def move(self, id: str, ply: int, seat: int, text: str | None, to_move: int | None) -> None:
        with self._transaction() as database:
            database.execute("INSERT INTO moves VALUES (?, ?, ?, ?)", [id, ply, seat, text])
            self._touch(id, to_move)

    def finish(self, id: str, save: str) -> None:
        with self._transaction() as database:
            database.execute("UPDATE tables SET save = ? WHERE id = ?", [save, id])
            database.execute("DELETE FROM moves WHERE id = ?", [id])
            self._touch(id, None)

    def seat(self, id: str, seats: list[Seat]) -> None:
        with self._transaction() as database:
            database.execute("UPDATE tables SET seats = ? WHERE id = ?", [json.dumps(seats), id])

    def touch(self, id: str, to_move: int | None) -> None:
        with self._transaction():
            self._touch(id, to_move)

    def _touch(self, id: str, to_move: int | None) -> None:
        row = id, time.time(), to_move, to_move is None
        self._database.execute("INSERT OR REPLACE INTO activity VALUES (?, ?, ?, ?)", row)


def _make_private(path: str) -> None:
    """The database holds the seats' keys. SQLite gives new journals the mode of their database."""
    if path in ("", ":memory:"):
        return
    if not Path(path).exists():
        Path(path).touch(0o600)
    for file in (Path(path + suffix) for suffix in ("", "-wal", "-shm")):
        if file.is_file() and file.stat().st_mode & 0o077:
            file.chmod(file.stat().st_mode & 0o700)
