"""The database of the example chat host, as each release wrote it."""

from __future__ import annotations

import contextlib
import json
import sqlite3

from gameengines.text.errors import FormatError

APPLICATION, VERSION = 0x67654348, 1
"""What the host's database says of itself. Releases 0.1 to 0.3 left both at 0."""
_TABLES = {"games", "abandoned", "moves", "people"}


def upgrade(database: sqlite3.Connection, schema: str) -> None:
    """Give a new database the `schema`, and bring an earlier one to it. Any other is refused untouched."""
    if _mark_of(database) == (APPLICATION, VERSION):
        return
    with database:
        database.execute("BEGIN IMMEDIATE")
        if (mark := _mark_of(database)) == (APPLICATION, VERSION):  # another process has just done it
            return
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        columns = [row[1] for row in database.execute("PRAGMA table_info(games)")]
        if mark != (0, 0) or (
            tables and (tables - _TABLES or columns != ["channel", "names", "base", "save"])
        ):
            raise FormatError("unknown_version", "This database is another program's, or a later release's.")
        old = {name: database.execute(f"SELECT * FROM {name}").fetchall() for name in tables}
        for statement in [*(f"DROP TABLE {name}" for name in tables), *schema.split(";")]:
            database.execute(statement)
        moved = dict(old.get("moves", []))
        games = [(channel, _save(*game), moved.get(channel)) for channel, *game in old.get("games", [])]
        earlier = [(channel, _save(*game)) for channel, *game in old.get("abandoned", [])]
        database.executemany("INSERT INTO games VALUES (?, ?, coalesce(?, strftime('%s', 'now')))", games)
        database.executemany("INSERT INTO earlier VALUES (?, ?)", earlier)
        database.executemany("INSERT INTO people VALUES (?, ?)", old.get("people", []))
        database.execute(f"PRAGMA application_id = {APPLICATION}")
        database.execute(f"PRAGMA user_version = {VERSION}")


def _mark_of(database: sqlite3.Connection) -> tuple[int, ...]:
    return tuple(
        database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
    )


def _save(names: str, base: int, save: str) -> str:
    """A row's save, with its seats and names in it.

    They stood one to a line; in release 0.1, between spaces.
    """
    listed = names.splitlines() if "\n" in names else names.split()
    seats = [{"bot": "quick"} if name == "cpu" else None for name in listed]
    with contextlib.suppress(ValueError, TypeError):  # a damaged save stays as it is
        return json.dumps(json.loads(save) | {"seats": seats, "host": {"names": listed, "base": base}})
    return save
