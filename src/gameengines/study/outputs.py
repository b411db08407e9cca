"""Writing pages and sites. A file of the user's own is never replaced, and earlier work is kept as a copy."""

from __future__ import annotations

import hashlib
import itertools
import os
import re
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from gameengines.data.files import check_writable, keep_copy, locked, read_file, unwritable, write_file
from gameengines.text.phrases import Text

_MARK = b'<meta name="generator" content="gameengines">'
_SITE_PAGE = r"(?:index|entrants|(?:entrant|match)-\d+)\.html"
_NOT_OURS = Text(
    "{path} was not written by gameengines, so it is left as it is. Choose another place.",
    "{path} は gameengines が書いたファイルではないため、上書きしません。別の場所を指定してください。",
)


def _is_ours(path: Path) -> bool:
    return path.is_file() and (_MARK in (start := read_file(path, 1000)) or not start)


def check_page(path: str | os.PathLike[str]) -> None:
    """Refuse a place where a page cannot be written, or where it would replace something else."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    check_writable(path)
    if Path(path).exists() and not _is_ours(Path(path)):
        raise unwritable(path, _NOT_OURS)


def write_page(path: str | os.PathLike[str], page: str) -> None:
    """Write a page. If a different page of ours is there, it is kept as ``FILE.old``."""
    check_page(path)
    content = page.encode(errors="backslashreplace")
    with locked(path):
        if Path(path).exists() and Path(path).read_bytes() not in (content, b""):
            keep_copy(path)
        write_file(path, content, mode=0o644)


def check_site(folder: str | os.PathLike[str]) -> None:
    for name in "index.html", "entrants.html":
        check_page(Path(folder, name))


def write_site(folder: Path, pages: Iterable[tuple[str, str]], identity: str) -> Path | None:
    """Write a site's pages, and remove those that it no longer has.

    All are first written aside, so a failure while they are made leaves the last site whole. Pages that
    were edited, or are of a site with another `identity`, are kept in ``FOLDER.old``, which is then returned.
    """
    check_site(folder)
    folder = folder.resolve()
    # The folder is there to be uploaded, so the lock's file goes beside it where that is allowed.
    with locked((folder.parent if os.access(folder.parent, os.W_OK) else folder) / f"{folder.name}.site"):
        draft, names = folder / ".draft-site", set()
        shutil.rmtree(draft, ignore_errors=True)  # which a run that was killed may have left
        draft.mkdir(mode=0o700)
        try:
            for name, page in pages:
                check_page(folder / name)
                content = page.encode(errors="backslashreplace")
                (draft / name).write_bytes(content + _checksum(content, identity))
                names.add(name)
            earlier = [
                path for path in folder.iterdir() if re.fullmatch(_SITE_PAGE, path.name) and _is_ours(path)
            ]
            copy = _keep_pages(folder, [path for path in earlier if not _is_as_written(path, identity)])
            # The index goes last, once all that it links to is there.
            for name in sorted(names, key=lambda name: name == "index.html"):
                write_file(folder / name, (draft / name).read_bytes(), mode=0o644)
                (draft / name).unlink()
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        for path in earlier:
            if path.name not in names:
                path.unlink()
    return copy


def _checksum(content: bytes, identity: str) -> bytes:
    """A page's last line. It fits only this content, in this tournament's site."""
    return f"<!-- {hashlib.sha256(identity.encode() + content).hexdigest()[:16]} -->\n".encode()


def _is_as_written(path: Path, identity: str) -> bool:
    page = path.read_bytes()
    content = page.rpartition(b"<!--")[0]
    return page == content + _checksum(content, identity)


def _keep_pages(folder: Path, pages: Sequence[Path]) -> Path | None:
    if not pages:
        return None
    names = (f"{folder}{f'.{n}' if n > 1 else ''}.old" for n in itertools.count(1))
    copy = Path(next(name for name in names if not os.path.lexists(name)))
    copy.mkdir()
    for path in pages:
        write_file(copy / path.name, path.read_bytes(), mode=0o644)
    return copy
