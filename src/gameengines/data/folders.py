"""The files that a person means by a list of files, folders and wildcards."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from gameengines.text.phrases import Text

PASSED_OVER = Text("passed over: ", "対象外：")
_NO_ENTRIES = {
    r"(?i).*~|#.*#|~\$.*|.*\.(?:bak|old|orig|swp|tmp)": Text(
        "it is an editor's backup", "エディタのバックアップです"
    ),
    r"(?i)(?:readme|license)(?:\..*)?|thumbs\.db|desktop\.ini|.*\.(?:toml|json|html?)": Text(
        "it is no sheet or plan", "シートでもプランでもありません"
    ),
}
_SUBFOLDER = Text(
    "it is a folder; name it too, if its files are meant",
    "フォルダです。中のファイルも使うなら指定してください",
)
_TWICE = Text("it is named twice", "二重に指定されています")


class Listing(NamedTuple):
    """The `names` to read, and each file that was `passed_over`, with the reason."""

    names: list[str]
    passed_over: list[tuple[str, Text]]


def expand(given: Iterable[str | os.PathLike[str]]) -> Listing:
    """Each file once. A name that is no file is kept, since it may be a preset's or a bot's."""
    listing, seen = Listing([], []), set[Path]()
    for name in given:
        for file in _files(os.fspath(name)):
            path = Path(file)
            # A shell expands a wildcard before we see it, so a backup is passed over even when it is named.
            why = next(
                (text for pattern, text in _NO_ENTRIES.items() if re.fullmatch(pattern, path.name)), None
            )
            if os.path.isdir(file):  # noqa: PTH112 - unlike Path's, this is false for a name that is too long
                why = _SUBFOLDER
            elif not os.path.exists(file):  # noqa: PTH110
                why = None
            elif path.resolve() in seen:
                why = _TWICE
            if why:
                listing.passed_over.append((file, why))
            else:
                listing.names.append(file)
                seen.add(path.resolve())
    return listing


def _files(name: str) -> list[str]:
    """What a name stands for. Windows leaves wildcards to the program."""
    is_pattern = not os.path.exists(name) and re.search(r"[*?]", name)  # noqa: PTH110
    files = []
    for each in (is_pattern and sorted(glob.glob(name))) or [name]:  # noqa: PTH207 - the pattern may be absolute
        if each and os.path.isdir(each):  # noqa: PTH112
            files += sorted(str(inner) for inner in Path(each).iterdir() if not inner.name.startswith("."))
        else:
            files.append(each)
    return files
