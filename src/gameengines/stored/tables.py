"""The web table's database: how to recognise it, and how each version becomes the next."""

from __future__ import annotations

import contextlib
import json
import sqlite3
import time
from collections.abc import Mapping
from typing import Any

from gameengines.core.spec import GameSpec
from gameengines.text.errors import GameError

VERSION = 3
_FIRST_COLUMNS = ["id", "game", "options", "seats", "save"]
_OLD_GAMES_CLOCK = 14 * 86_400  # the longest that the form offers, since their players agreed to none


def version_of(database: sqlite3.Connection) -> int | None:
    """0 for an empty database, and None for another program's. Versions 1 and 2 did not state theirs."""
    names = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
    columns = [name for (name,) in database.execute("SELECT name FROM pragma_table_info('tables')")]
    if "tables_version" in names:
        return int(database.execute("SELECT max(version) FROM tables_version").fetchone()[0] or 0) or None
    if columns == _FIRST_COLUMNS:
        return 2 if "activity" in names else 1
    marks = [database.execute(f"PRAGMA {mark}").fetchone()[0] for mark in ("application_id", "user_version")]
    return None if names or any(marks) else 0


def migrate(database: sqlite3.Connection, games: Mapping[str, GameSpec]) -> None:
    """Bring a database of ours up to `VERSION`, wholly or not at all."""
    with database:
        database.execute("BEGIN IMMEDIATE")
        version = version_of(database) or 0
        if version < 1:
            database.execute("CREATE TABLE tables (id TEXT PRIMARY KEY, game, options, seats, save)")
        if version < 2:
            database.execute(
                "CREATE TABLE IF NOT EXISTS moves (id TEXT REFERENCES tables ON DELETE CASCADE, "
                "ply, seat, text, PRIMARY KEY (id, ply)) WITHOUT ROWID"
            )
            database.execute("CREATE TABLE activity (id TEXT PRIMARY KEY, touched, to_move, is_over)")
        if version < 3:
            _to_version_3(database, games)


def _to_version_3(database: sqlite3.Connection, games: Mapping[str, GameSpec]) -> None:
    for statement in (
        f"ALTER TABLE tables ADD COLUMN clock DEFAULT {_OLD_GAMES_CLOCK}",
        "ALTER TABLE tables ADD COLUMN previous",
        "ALTER TABLE tables ADD COLUMN rematch",
        "ALTER TABLE tables ADD COLUMN is_cancelled DEFAULT 0",
        "ALTER TABLE activity RENAME TO earlier_activity",
        "CREATE TABLE activity (id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE, "
        "touched, since, edits DEFAULT 0, summary) WITHOUT ROWID",
        "CREATE TABLE tables_version (version)",
        "INSERT INTO tables_version VALUES (3)",
    ):
        database.execute(statement)
    # The clock of a game that is under way starts now.
    database.execute(
        "INSERT INTO activity SELECT id, coalesce(touched, :now), "
        "CASE WHEN is_over THEN touched ELSE :now END, 0, NULL "
        "FROM tables LEFT JOIN earlier_activity USING (id)",
        {"now": time.time()},
    )
    database.execute("DROP TABLE earlier_activity")
    for (id,) in database.execute("SELECT id FROM tables").fetchall():
        game, *texts = database.execute(
            "SELECT game, options, seats, save FROM tables WHERE id = ?", [id]
        ).fetchone()
        # One damaged game stays as it is, and does not keep the others from opening.
        with contextlib.suppress(ValueError, LookupError, TypeError):
            row = map(json.dumps, _game_in_version_3(games.get(game), *map(json.loads, texts)))
            database.execute("UPDATE tables SET options = ?, seats = ?, save = ? WHERE id = ?", [*row, id])


def _game_in_version_3(
    spec: GameSpec | None, options: dict[str, Any], seats: list[dict[str, Any]], save: dict[str, Any]
) -> tuple[object, object, object]:
    """The options state their revision, the save has its bots, and an invitation is no longer a key."""
    if spec and save["revision"] < spec.revision:
        options = options | {"revision": save["revision"]}
    bots = [_saved_seat(spec, options, number, seat["kind"]) for number, seat in enumerate(seats)]
    seats = [seat if seat["joined"] else seat | {"key": "", "invitation": seat["key"]} for seat in seats]
    return options, seats, save | {"seats": bots}


def _saved_seat(spec: GameSpec | None, options: dict[str, Any], number: int, kind: str) -> object:
    if kind in ("host", "friend"):
        return None
    if spec and kind == "plans":
        with contextlib.suppress(GameError):
            plan: Any = spec.game.entrants(spec.variant(options))[number].bot
            return {"plan": plan.source}
    return {"bot": kind}
