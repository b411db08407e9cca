"""Text files as people save them, Japanese encodings included."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

_STRICT = ["utf_8", "utf_16", "utf_32", "cp932", "euc_jp", "euc_jis_2004", "iso2022_jp_ext"]
_LAX = ["cp1252", "utf_16_le", "utf_16_be"]  # almost any bytes make some text in these
_HANDICAP = 0.08  # of those: enough for a rules file in Shift_JIS that has only a few kanji
_MESS = 1.0  # at the library's usual 0.2, a short plan with a row of stars in its comment is not text


def decode_text(source: str | bytes) -> str | None:
    """The text of a file in one of the encodings that the manual lists; None if it is in none of them."""
    if isinstance(source, str):
        return source
    from charset_normalizer import from_bytes  # slow to import, and many programs never read a file

    readings = from_bytes(source, cp_isolation=_STRICT + _LAX, threshold=_MESS, preemptive_behaviour=False)
    return str(min(readings, key=_rank)) if readings else None


def _rank(reading: CharsetMatch) -> tuple[bool, float]:
    """UTF-8 goes first, and then the least garbled reading."""
    is_utf_8 = reading.encoding == "utf_8" and reading.multi_byte_usage > 0
    return not is_utf_8, reading.chaos + _HANDICAP * (reading.encoding in _LAX)
