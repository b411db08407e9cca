"""What the command prints and writes."""

from __future__ import annotations

import contextlib
import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from pathlib import Path

from gameengines import Entrant, FormatError, GameError, PlanError, Text, dumps, host_data, to_json
from gameengines.cli import inputs
from gameengines.core.record import AnyRecord
from gameengines.data.files import keep_copy, locked, read_file, unwritable, write_file
from gameengines.text.display import printable

_SYSTEM_FAULTS: dict[type, Text] = {
    FileNotFoundError: Text("no such file or folder", "ファイルかフォルダがありません"),
    IsADirectoryError: Text(
        "this is a directory; name the files in it", "フォルダです。中のファイルを指定してください"
    ),
    PermissionError: Text("permission denied", "アクセス権がありません"),
}
_KEPT = Text("The game that was in that file is kept as {copy}.", "元のゲームは {copy} に残しました。")
_NO_SAVE = Text(
    "{path} is not a saved game, so it is left as it is. Choose another name.",
    "{path} はセーブデータではないため、上書きしません。別の名前を指定してください。",
)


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
    inputs.warn(name, entrant.warnings, lang)


def story(record: AnyRecord, log: str) -> dict[str, object]:
    steps = [
        {"player": step.player, "action": str(step.action), "events": to_json(step.events)}
        for step in record.steps()
    ]
    return {"outcome": to_json(record.outcome), "steps": steps, "log": log.splitlines()}


@contextlib.contextmanager
def save_file(
    path: str | None, lang: str, *, resumed: str | None = None
) -> Iterator[Callable[[AnyRecord], None]]:
    """Have the file of ``--save`` to oneself, and give the function that writes a game to it.

    A file that is not a saved game is refused. Another game in it is first copied aside, unless it is the one
    that was `resumed`. Without a `path`, nothing is written.
    """
    if path is None:
        yield lambda record: None
        return

    other_game = b""

    def save(record: AnyRecord) -> None:
        nonlocal other_game
        text = dumps(record)
        if other_game and other_game != text.encode():
            print(_KEPT.format(copy=printable(str(keep_copy(path))))[lang], file=sys.stderr)
        other_game = b""
        write_file(path, text)

    with locked(path):
        other_game = _save_in(path)
        if other_game and resumed and Path(resumed).exists() and Path(resumed).samefile(path):
            other_game = b""
        yield save


def _save_in(path: str) -> bytes:
    """The save that is in a file, even if this release could not play it; empty if the file is, or is new."""
    content = read_file(path) if Path(path).exists() else b""
    try:
        if content:
            host_data(content)
    except FormatError:
        raise unwritable(path, _NO_SAVE) from None
    return content
