"""What the command prints and writes."""

from __future__ import annotations

import json
import sys
from argparse import Namespace
from pathlib import Path

from gameengines import Entrant, FormatError, GameError, PlanError, Text, dumps, host_data, to_json
from gameengines.cli.inputs import WARNING
from gameengines.core.record import AnyRecord
from gameengines.data.files import check_writable, read_file, unwritable, write_file
from gameengines.text.display import printable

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
    """Print the warnings about a file that plays in spite of them."""
    for warning in entrant.warnings:
        print(f"{printable(name)}: {WARNING[lang]}{warning.message(lang)}", file=sys.stderr)


def story(record: AnyRecord, log: str) -> dict[str, object]:
    steps = [
        {"player": step.player, "action": str(step.action), "events": to_json(step.events)}
        for step in record.steps()
    ]
    return {"outcome": to_json(record.outcome), "steps": steps, "log": log.splitlines()}


def check_save(path: str) -> None:
    """Refuse a place where a save cannot be written, or where it would replace anything but a save."""
    check_writable(path)
    _host_data_in(path)


def _host_data_in(path: str) -> object:
    try:
        return host_data(text) if Path(path).exists() and (text := read_file(path)) else None
    except FormatError:
        cause = Text(
            "{path} is not a saved game, so it is left as it is. Choose another name.",
            "{path} はセーブデータではないため、上書きしません。別の名前を指定してください。",
        )
        raise unwritable(path, cause) from None


def save(record: AnyRecord, path: str, *, resumed: str | None = None) -> None:
    """A game that was `resumed` from a file keeps what its host had stored there."""
    check_save(path)
    write_file(
        path, dumps(record, host=_host_data_in(resumed) if resumed and Path(resumed).is_file() else None)
    )
