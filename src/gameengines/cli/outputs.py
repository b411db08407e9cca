"""What the command prints and writes."""

from __future__ import annotations

import json
import os
import stat
import sys
import tempfile
from argparse import Namespace
from pathlib import Path
from typing import Any

from gameengines import Entrant, GameError, PlanError, Record, Text, dumps, to_json
from gameengines.cli.inputs import WARNING, mistake
from gameengines.core.display import printable

_SYSTEM_FAULTS: dict[type, Text] = {
    FileNotFoundError: Text("no such file or folder", "ファイルかフォルダがありません"),
    IsADirectoryError: Text(
        "this is a directory; name the files in it", "フォルダです。中のファイルを指定してください"
    ),
    PermissionError: Text("permission denied", "アクセス権がありません"),
}


def report(args: Namespace, text: str, data: object) -> None:
    print(json.dumps(data, indent=1) if args.json else text)


def message(error: GameError | OSError, lang: str) -> str:
    if isinstance(error, GameError):
        return "\n".join(
            each.message(lang) for each in (error.errors if isinstance(error, PlanError) else [error])
        )
    cause = _SYSTEM_FAULTS.get(type(error), Text(error.strerror or str(error)))[lang]
    return printable(f"{error.filename}: {cause}" if error.filename else cause)


def complain(error: GameError | OSError, lang: str) -> None:
    place = "".join(f"{printable(note)}: " for note in getattr(error, "__notes__", ()))
    sys.stdout.flush()
    print(f"gameengines: {place}{message(error, lang)}", file=sys.stderr)


def warn(name: str, entrant: Entrant, lang: str) -> None:
    """Tell of what was left out of a file that is being played with all the same."""
    for warning in entrant.warnings:
        print(f"{printable(name)}: {WARNING[lang]}{warning.message(lang)}", file=sys.stderr)


def story(record: Record[Any], log: str) -> dict[str, object]:
    steps = [
        {"player": step.player, "action": str(step.action), "events": to_json(step.events)}
        for step in record.steps()
    ]
    return {"outcome": to_json(record.outcome), "steps": steps, "log": log.splitlines()}


def save(record: Record[Any], path: str) -> None:
    """Write beside the target and rename, so that the file is always a whole save, the old or the new."""
    text, target = dumps(record), Path(path).resolve()
    if target.exists() and not target.is_file():
        raise mistake(f"{path} is not a regular file.", f"{path} は通常のファイルではありません。")
    # A new save is for its owner's eyes, since it holds the deck and the dice.
    mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else 0o600
    if target.exists() and not (mode & 0o222 and os.access(target, os.W_OK)):
        raise mistake(f"{path} is read-only.", f"{path} は読み取り専用です。")
    try:
        handle, draft = tempfile.mkstemp(dir=target.parent, prefix=".save-")
    except OSError as error:
        error.filename = path
        raise
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        Path(draft).chmod(mode)
        Path(draft).replace(target)
    finally:
        Path(draft).unlink(missing_ok=True)
