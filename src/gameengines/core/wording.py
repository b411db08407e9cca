"""English and Japanese side by side, and text as people type it."""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence

import attrs

from gameengines.core.errors import GameError

Names = Sequence[str] | None

NEWLINE = r"\r\n|\r|\n"
# Half-width and decomposed kana carry their voicing as a mark of its own, which NFKC must see with them.
_MARKS = r"[\u0300-\u036f\u3099-\u309c\uff9e\uff9f]{0,4}"
LETTER = rf"(?s:.){_MARKS}"
_VOICING = str.maketrans("゛゜", "\u3099\u309a")


@attrs.frozen
class Text:
    """One phrase in both languages: ``text["ja"]`` picks one. Without Japanese, the English serves."""

    en: str
    ja: str = attrs.Factory(lambda self: self.en, takes_self=True)

    def __getitem__(self, lang: str) -> str:
        if lang == "en":
            return self.en
        if lang == "ja":
            return self.ja
        raise GameError("unknown_language", f'lang must be "en" or "ja", not {lang!r}.')

    def __add__(self, other: Text | str) -> Text:
        other = as_text(other)
        return Text(self.en + other.en, self.ja + other.ja)

    def format(self, **fields: object) -> Text:
        """Fill in the ``{fields}``. A field that is itself a `Text` gives each language its own."""
        en = {name: value.en if isinstance(value, Text) else value for name, value in fields.items()}
        ja = {name: value.ja if isinstance(value, Text) else value for name, value in fields.items()}
        return Text(self.en.format_map(en), self.ja.format_map(ja))

    def join(self, parts: Iterable[Text | str]) -> Text:
        """The parts, with this text between them."""
        texts = [as_text(part) for part in parts]
        return Text(self.en.join(text.en for text in texts), self.ja.join(text.ja for text in texts))


def as_text(value: Text | str) -> Text:
    return Text(value) if isinstance(value, str) else value


COMMA = Text(", ", "、")
LINES = Text("\n")
NONE = Text("none", "なし")
GAME_OVER = Text("The game is over.", "ゲームは終了しました。")


def listed(parts: Iterable[Text | str]) -> Text:
    joined = COMMA.join(parts)
    return joined if joined.en else NONE


def who(player: int, names: Names) -> Text:
    if names is None:
        return Text(f"Player {player}", f"プレイヤー{player}")
    if isinstance(names, str) or player >= len(names):
        raise GameError("bad_names", f"names must list one name per player; player {player} has none.")
    return Text(names[player])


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


def shorten(text: str, limit: int = 40) -> str:
    """A user's text, cut and cleaned so that an error can quote it."""
    shown = "".join(char if char.isprintable() or char == "\u3000" else "\ufffd" for char in text[:limit])
    return shown + "…" * (len(text) > limit)


def width(text: str) -> int:
    """How many terminal cells `text` fills."""
    return sum(
        0 if unicodedata.combining(char) else 2 if unicodedata.east_asian_width(char) in "WF" else 1
        for char in text
    )


def columns(rows: Sequence[Sequence[str]]) -> str:
    """Rows of cells as aligned lines, wide characters allowed for."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    padded = (
        (cell + " " * (size - width(cell)) for cell, size in zip(row, widths, strict=True)) for row in rows
    )
    return "\n".join("  ".join(cells).rstrip() for cells in padded)
