"""Text files as people save them, Japanese encodings included."""

from __future__ import annotations

import codecs
import re
from collections.abc import Callable
from typing import NamedTuple

from gameengines.core.display import shorten
from gameengines.core.text import Text
from gameengines.core.typed import lines

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16, whose mark it starts with
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
# A wrong guess hardly ever gives kana, the kanji of the panels, or voicing marks in their right places.
_SIGNS = "[ぁ-んァ-ヶ地火水風剣体力、 :\r\n]|[ｶ-ﾄﾊ-ﾎ]ﾞ|[ﾊ-ﾎ]ﾟ"
# It often gives what nobody writes: unassigned codes, and half-width kana that cannot stand where they do.
_NONSENSE = "[\x80-\x9f\ue000-\uf8ff]|(?<![ｦ-ﾟ])[ｦ-ｰ]|(?<![ｳｶ-ﾄﾊ-ﾎ])ﾞ|(?<![ﾊ-ﾎ])ﾟ|[ｦ-ﾟ][一-龥]"
_UNUSUAL = "[｡-ﾟ]|(?<=[A-Za-z])[一-龥]"
# Western text has accented letters among plain ones, and a few kinds of quote and dash.
_NOT_WESTERN = (
    rb"[\x80-\x84\x86-\x90\x98-\x9f\xa1-\xbf]|[\x80-\xff]{3}"
    rb"|(?<![A-Za-z])(?:[\xc0-\xff](?![a-z])|[\x80-\xff]{2})"
)


class Doubt(NamedTuple):
    """The first `line` of a file, from 1, that reads differently in another encoding."""

    line: int
    text: Text


def decode_text(raw: bytes) -> str | None:
    """The likeliest text in a Unicode, Japanese or Western encoding; None if it is in none of them."""
    return next(iter(_readings(raw)), None)


def doubt_about(raw: bytes) -> Doubt | None:
    """What to tell the user, if `decode_text` had to choose between two texts that both make sense."""
    readings = _readings(raw)
    if len(readings) < 2:
        return None
    pairs = zip(lines(readings[0]), lines(readings[1]), strict=False)
    line, pair = next((line, pair) for line, pair in enumerate(pairs, 1) if pair[0] != pair[1])
    same = next((at for at, (one, other) in enumerate(zip(*pair, strict=False)) if one != other), 0)
    chosen, other = (shorten(text[max(same - 10, 0) :], 20) for text in pair)
    text = Text(
        "This was read as '{chosen}', but in another encoding it is '{other}'. Save the file as UTF-8.",
        "「{chosen}」と読みましたが、別の文字コードでは「{other}」になります。UTF-8で保存してください。",
    )
    return Doubt(line, text.format(chosen=chosen, other=other))


def _readings(raw: bytes) -> list[str]:
    """The likeliest text, then any other that makes as much sense."""
    senses = {
        text: (len(re.findall(_NONSENSE, text)) - len(re.findall(_SIGNS, text)))
        for encoding in _encodings(raw)
        if (text := _read(raw, encoding)) is not None
    }
    best = [text for text, fault in senses.items() if fault == min(senses.values())]
    return sorted(best, key=lambda text: len(re.findall(_UNUSUAL, text)))


def _encodings(raw: bytes) -> list[str | Callable[[bytes], str]]:
    for mark, encoding in _MARKS.items():
        if raw.startswith(mark):
            return [encoding]
    if raw.isascii() and re.search(rb"\x1b(?:\$|\(I)", raw):
        return ["iso2022_jp_ext"] if _read(raw, "iso2022_jp_ext") else [_windows_jis, "iso2022_jp_2004"]
    if b"\0" not in raw and _read(raw, "utf-8") is not None:
        return ["utf-8"]
    if len(re.findall("[ぁ-ヶ地火水風剣]", raw.decode(errors="replace"))) > 2:
        return []  # damaged UTF-8, which another encoding might read as nonsense
    if b"\0" in raw:
        return ["utf-16-le", "utf-16-be"]
    euc: list[str | Callable[[bytes], str]]
    euc = ["euc_jp"] if _read(raw, "euc_jp") else [_windows_euc, "euc_jis_2004"]
    return ["cp932", *euc, *([] if re.search(_NOT_WESTERN, raw) else ["cp1252"])]


def _read(raw: bytes, encoding: str | Callable[[bytes], str]) -> str | None:
    try:
        return raw.decode(encoding) if isinstance(encoding, str) else encoding(raw)
    except UnicodeError:
        return None


def _windows_euc(raw: bytes) -> str:
    """EUC-JP with the rows that Windows adds, ① and 髙 among them. Python has those only in Shift_JIS."""
    ordinary = rb"((?:[\x00-\x7f]|\x8f..|[\x8e\xa1-\xac\xae-\xf8].)++)"
    return "".join(
        plain.decode("euc_jp") if plain else _as_shift_jis(added).decode("cp932")
        for plain, added in re.findall(ordinary + rb"|(..?)", raw, re.DOTALL)
    )


def _as_shift_jis(pair: bytes) -> bytes:
    if not re.fullmatch(rb"[\xad\xf9-\xfc][\xa1-\xfe]", pair):
        raise UnicodeError
    row, cell = pair[0] - 0xA1, pair[1] - 0xA1
    lead = row // 2 + (0x81 if row < 62 else 0xC1)
    return bytes([lead, cell + (0x9F if row % 2 else 0x40 + (cell >= 63))])


def _windows_jis(raw: bytes) -> str:
    """ISO-2022-JP as Windows' mail writes it: the codes of its EUC-JP, without their top bit."""

    def as_euc(run: re.Match[bytes]) -> bytes:
        prefix = b"\x8e" if run[1] == b"(I" else b""
        return b"".join(prefix + bytes([byte | 0x80]) for byte in run[2])

    euc = re.sub(rb"\x1b\([BJ]", b"", re.sub(rb"\x1b(\$[@B]|\(I)([!-~]*)", as_euc, raw))
    if b"\x1b" in euc:
        raise UnicodeError
    return _windows_euc(euc)
