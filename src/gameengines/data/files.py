"""Reading and writing the files that users name."""

from __future__ import annotations

import contextlib
import itertools
import os
import stat
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from gameengines.text.display import printable
from gameengines.text.errors import GameError
from gameengines.text.phrases import Text

MAX_BYTES = 10_000_000  # the most that any reader takes
_PAUSES = (0.01, 0.03, 0.1, 0.3, 1, 2, 3)  # seconds between tries at a rename
_MAX_LOCK_NAME = 60  # characters, which leaves room for the rest in any encoding
_IN_USE = Text(
    "{path} is in use by another run. Try again when that one has ended.",
    "{path} は別の実行が使用中です。そちらが終わってからやり直してください。",
)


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


def write_file(path: str | os.PathLike[str], content: str | bytes, *, mode: int = 0o600) -> None:
    """Write beside the target and rename, so that the file is always whole: the old one or the new.

    It is on the disk when this returns. A new file gets that `mode`. By default only its owner may read it,
    since saves hold secrets.
    """
    check_writable(path)
    target = Path(path).resolve()
    handle, draft = tempfile.mkstemp(dir=target.parent, prefix=".draft-")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content if isinstance(content, bytes) else content.encode(errors="backslashreplace"))
            file.flush()
            os.fsync(file.fileno())
        Path(draft).chmod(stat.S_IMODE(target.stat().st_mode) if target.exists() else mode)
        _rename(Path(draft), target)
    finally:
        Path(draft).unlink(missing_ok=True)


def _rename(draft: Path, target: Path) -> None:
    """On Windows a rename fails while a virus scanner or an indexer has either file open, so we wait."""
    for pause in _PAUSES:
        try:
            draft.replace(target)
            break
        except PermissionError:
            time.sleep(pause)
    else:
        draft.replace(target)
    with contextlib.suppress(OSError):  # Windows cannot open a folder, and some file systems cannot sync one
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def keep_copy(path: str | os.PathLike[str]) -> Path:
    """Copy a file to the first free name of ``FILE.old``, ``FILE.2.old`` and so on. Hold it `locked`."""
    content, mode = Path(path).read_bytes(), stat.S_IMODE(Path(path).stat().st_mode)
    names = (f"{os.fspath(path)}{f'.{n}' if n > 1 else ''}.old" for n in itertools.count(1))
    copy = Path(next(name for name in names if not os.path.lexists(name)))
    write_file(copy, content, mode=mode)
    return copy


@contextlib.contextmanager
def locked(path: str | os.PathLike[str]) -> Iterator[None]:
    """Have a file to oneself, from reading it to writing it back. Another run is refused meanwhile.

    The system frees the lock when a process dies, so none is ever left stuck.
    """
    import filelock  # slow to import, and many programs never write a file

    check_writable(path)
    target = Path(path).resolve()
    lock = filelock.FileLock(target.with_name(f".{target.name[:_MAX_LOCK_NAME]}.lock"), timeout=0)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise GameError("in_use", _IN_USE.format(path=printable(os.fspath(path)))) from None
    try:
        yield
    finally:
        with contextlib.suppress(OSError):  # Windows refuses, but there filelock tidies up by itself
            Path(lock.lock_file).unlink()
        lock.release()
