"""Reading and writing the files that users name."""

from __future__ import annotations

import os
import stat
import tempfile
from pathlib import Path

from gameengines.text.display import printable
from gameengines.text.errors import GameError
from gameengines.text.phrases import Text

MAX_BYTES = 10_000_000  # the most that any reader takes


def read_file(path: str | os.PathLike[str], limit: int = MAX_BYTES) -> bytes:
    """A file's bytes. Of a longer file it gives one byte over the limit, so that its reader can refuse it."""
    with Path(path).open("rb") as file:
        return file.read(limit + 1)


def check_writable(path: str | os.PathLike[str]) -> None:
    """Refuse a path that `write_file` could not or should not replace."""
    target = Path(path).resolve()
    if target.exists() and not target.is_file():
        raise unwritable(
            path, Text("{path} is not a regular file.", "{path} は通常のファイルではありません。")
        )
    if target.exists() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
        raise unwritable(path, Text("{path} is read-only.", "{path} は読み取り専用です。"))
    if not (target.parent.is_dir() and os.access(target.parent, os.W_OK)):
        text = Text(
            "{path}: no such folder, or it cannot be written to.",
            "{path}：フォルダがないか、書き込めません。",
        )
        raise unwritable(path, text)


def unwritable(path: str | os.PathLike[str], cause: Text) -> GameError:
    return GameError("unwritable", cause.format(path=printable(os.fspath(path))))


def write_file(path: str | os.PathLike[str], text: str, *, mode: int = 0o600) -> None:
    """Write beside the target and rename, so that the file is always whole: the old one or the new.

    A new file gets that `mode`. By default only its owner may read it, since saves hold secrets.
    """
    check_writable(path)
    target = Path(path).resolve()
    handle, draft = tempfile.mkstemp(dir=target.parent, prefix=".draft-")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(text.encode(errors="backslashreplace"))
            file.flush()
            os.fsync(file.fileno())
        Path(draft).chmod(stat.S_IMODE(target.stat().st_mode) if target.exists() else mode)
        Path(draft).replace(target)
    finally:
        Path(draft).unlink(missing_ok=True)
