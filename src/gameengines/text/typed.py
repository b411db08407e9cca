"""Text as people type and paste it. Sheets, plans, actions and the command all read it through here.

`normal`, `standard` and `fold` each forget more than the one before. A name is kept as `composed` gives it.
"""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections.abc import Iterable

from gameengines.text.phrases import Text

# These three go between the brackets of a regular expression.
LINE_ENDS = "\n\v\f\r\x85\u2028\u2029"
INVISIBLE = (  # soft hyphens, zero-width spaces, direction marks and byte order marks
    "\xad\u034f\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u2064\u2066-\u206f\ufeff\ufff9-\ufffb"
)
JOINERS = (  # as invisible, but they shape an emoji, a kanji or a word, so that a name needs them
    "\u180b-\u180d\u200c\u200d\ufe00-\ufe0f\U000e0001-\U000e007f\U000e0100-\U000e01ef"
)

NEWLINE = f"\r\n|[{LINE_ENDS}]"
# Half-width and decomposed kana carry their voicing as a mark of its own, which must be seen with them.
_MARKS = r"[\u0300-\u036f\u3099-\u309c\uff9e\uff9f]{0,4}"
LETTER = rf"(?s:.){_MARKS}"

_PIECE = 500  # normalising takes quadratic time over a long run of combining marks, so it goes by pieces
_VOICING = str.maketrans("゛゜", "\u3099\u309a")
_LOOKALIKES = {
    ord(lookalike): plain
    for plain, lookalikes in {
        "-": "\u02d7\u2010\u2011\u2012\u2013\u2014\u2015\u2043\u2212\u2500\u2501\u2796",
        "~": "\u2053\u223c\u223e\u301c\u3030",
        '"': "\u201c\u201d\u201e\u201f\u301d\u301e\u301f",
        "'": "\u2018\u2019\u201a\u201b",
    }.items()
    for lookalike in lookalikes
}


def lines(text: str) -> list[str]:
    """`text` split at each of Unicode's line ends. There is always one line more than there are ends."""
    return re.split(NEWLINE, text)


def visible(text: str) -> str:
    """`text` without the format characters that chats and editors slip into it."""
    return re.sub(f"[{INVISIBLE}{JOINERS}]", "", text)


def composed(name: str) -> str:
    """`name` with accents and voicing marks joined to their letters, and otherwise as it was typed."""
    # NFC alone would replace the old forms of kanji that personal names are written with.
    return re.sub(
        f"[^\uf900-\ufaff\U0002f800-\U0002fa1f]{{1,{_PIECE}}}{_MARKS}",
        lambda piece: unicodedata.normalize("NFC", piece[0]),
        name,
    )


def normal(text: str) -> str:
    """`text` with full-width letters, half-width kana and decomposed kana in their usual forms."""
    pieces = [text] if len(text) <= _PIECE else re.findall(rf"(?s:.{{1,{_PIECE}}}){_MARKS}", text)
    return "".join([unicodedata.normalize("NFKC", piece.translate(_VOICING)) for piece in pieces])


def standard(text: str) -> str:
    """`normal` text that is all `visible`, with ASCII's dash, tilde and quotes for those that look alike."""
    return text if text.isascii() else normal(visible(text)).translate(_LOOKALIKES)


def fold(text: str) -> str:
    """`standard` text without the differences of case and spacing that a typist does not mean."""
    # In kana mode the minus key gives ー, which is a letter only among Japanese ones.
    dashed = re.sub(r"(?<![^\x00-\x7f])ー(?=[0-9a-z])", "-", standard(text).casefold())
    return "".join(dashed.split())


def nearest(typed: str, known: Iterable[str], *, likeness: float = 0.6) -> str | None:
    """The known name that `typed` is probably a slip for. Japanese names are short, so half will do there."""
    by_fold = {fold(name): name for name in known}
    cutoff = likeness if typed.isascii() else 0.5
    matches = difflib.get_close_matches(fold(typed[:60]), by_fold, n=1, cutoff=cutoff)
    return by_fold[matches[0]] if matches else None


def did_you_mean(name: str | None) -> Text:
    """The question that offers a name; empty if there is none to offer."""
    question = Text("Did you mean '{name}'?", "「{name}」の間違いではありませんか？")
    return question.format(name=name) if name else Text("")
