"""Text files as people save them, Japanese encodings included."""

from __future__ import annotations

import codecs
import re

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16, whose mark it starts with
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
# Wrong guesses come out as rare kanji and half-width kana, hardly ever as these.
_SIGNS = "[ぁ-んァ-ヶ地火水風剣体力、 :\r\n]"


def decode_text(raw: bytes) -> str | None:
    """The text in UTF-8, UTF-16, UTF-32, Shift_JIS, EUC-JP or ISO-2022-JP; None if it is in none of them."""
    encodings = [encoding for mark, encoding in _MARKS.items() if raw.startswith(mark)][:1]
    if not encodings:
        if b"\x1b$" in raw and raw.isascii():
            encodings = ["iso2022_jp_ext"]
        elif b"\0" not in raw and (text := _read(raw, "utf-8")) is not None:
            return text
        elif len(re.findall("[ぁ-ヶ地火水風剣]", raw.decode(errors="replace"))) > 2:
            return None  # damaged UTF-8, which another encoding might read as nonsense
        else:
            encodings = ["utf-16-le", "utf-16-be"] if b"\0" in raw else ["cp932", "euc_jp", "euc_jis_2004"]
    readings = [text for encoding in encodings if (text := _read(raw, encoding)) is not None]
    return max(readings, key=lambda text: len(re.findall(_SIGNS, text)), default=None)


def _read(raw: bytes, encoding: str) -> str | None:
    try:
        return raw.decode(encoding)
    except UnicodeError:
        return None
