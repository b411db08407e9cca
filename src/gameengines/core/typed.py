"""Text as people type it."""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections.abc import Iterable

NEWLINE = r"\r\n|\r|\n"
# Half-width and decomposed kana carry their voicing as a mark of its own, which NFKC must see with them.
_MARKS = r"[\u0300-\u036f\u3099-\u309c\uff9e\uff9f]{0,4}"
LETTER = rf"(?s:.){_MARKS}"
_VOICING = str.maketrans("゛゜", "\u3099\u309a")


def standard(text: str) -> str:
    """`text` with full-width letters, half-width kana and decomposed kana in their usual forms."""
    # In pieces, since normalising takes quadratic time over a long run of combining marks.
    pieces = [text] if len(text) <= 500 else re.findall(rf"(?s:.{{1,500}}){_MARKS}", text)
    return "".join([unicodedata.normalize("NFKC", piece.translate(_VOICING)) for piece in pieces])


def fold(text: str) -> str:
    """`text` without the differences of case, width and spacing that a typist does not mean."""
    return "".join(standard(text).casefold().split())


def nearest(typed: str, known: Iterable[str]) -> str | None:
    """The known name that `typed` is probably a slip for."""
    by_fold = {fold(name): name for name in known}
    matches = difflib.get_close_matches(
        fold(typed[:60]), by_fold, n=1, cutoff=0.6 if typed.isascii() else 0.5
    )
    return by_fold[matches[0]] if matches else None
