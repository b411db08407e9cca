"""What the command prints and writes."""

from __future__ import annotations

import json
import sys
from argparse import Namespace
from typing import Any

from gameengines import Entrant, GameError, PlanError, Record, Text, dumps, to_json
from gameengines.cli.inputs import WARNING
from gameengines.core.display import printable
from gameengines.core.files import write_file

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
    write_file(path, dumps(record))
