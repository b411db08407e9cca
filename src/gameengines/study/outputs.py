"""Writing pages safely: they never replace the user's own files, and a site is never left half written."""

from __future__ import annotations

import os
import re
import tempfile
from collections.abc import Iterable
from pathlib import Path

from gameengines.data.files import check_writable, read_file, unwritable, write_file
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
    check_page(path)
    write_file(path, page, mode=0o644)


def check_site(folder: str | os.PathLike[str]) -> None:
    for name in "index.html", "entrants.html":
        check_page(Path(folder, name))


def write_site(folder: Path, pages: Iterable[tuple[str, str]]) -> None:
    """All the pages are written aside first, so a full disk leaves the last site whole."""
    check_site(folder)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".draft-") as draft:
        names = set()
        for name, page in pages:
            check_page(folder / name)
            Path(draft, name).write_bytes(page.encode())
            names.add(name)
        for name in names:
            Path(draft, name).replace(folder / name)
    for old in folder.iterdir():
        if old.name not in names and re.fullmatch(_SITE_PAGE, old.name) and _is_ours(old):
            old.unlink()
