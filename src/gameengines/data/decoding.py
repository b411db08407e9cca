"""Text files as people save them, Japanese encodings included."""

from __future__ import annotations

import warnings
from typing import TYPE_CHECKING

from gameengines.text.errors import FormatError, Problem
from gameengines.text.phrases import COMMA, Text

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

_ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "utf_32": "UTF-32",
    "iso2022_jp_ext": "ISO-2022-JP",
    "euc_jp": "EUC-JP",
    "euc_jis_2004": "EUC-JP",
    "cp932": "Shift_JIS",
    "cp1252": "Windows-1252",
    "utf_16_le": "UTF-16",
    "utf_16_be": "UTF-16",
}
# Almost any bytes make some text in these, and the library's first choice for a short file in Shift_JIS is
# often
# one of them. So they have to fit better by a margin.
_ALWAYS_FIT, _MARGIN = ("cp1252", "utf_16_le", "utf_16_be"), 0.08
_USUAL_THRESHOLD = 0.2  # charset-normalizer's, of how garbled a text may look
_DOUBT = Text(
    "This file was read as {taken}, but it could also be {others}. "
    "If any letter looks wrong, save it as UTF-8, which settles it.",
    "このファイルは {taken} として読みましたが、{others} の可能性もあります。"
    "文字化けがあれば、UTF-8で保存し直してください。",
)


class EncodingDoubt(UnicodeWarning):
    """A file could be read in several encodings."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem

    def __str__(self) -> str:
        return self.problem.message()


def _readings(source: bytes) -> list[CharsetMatch]:
    """Each text that the bytes could be, the best first. Valid UTF-8 beyond ASCII is never an accident."""
    from charset_normalizer import from_bytes  # slow to import, and many programs never read a file

    # At the usual threshold, a short plan with a row of stars in its comment would be no text at all.
    found = from_bytes(source, cp_isolation=[*_ENCODINGS], threshold=1.0, preemptive_behaviour=False)
    utf_8 = [each for each in found if each.encoding == "utf_8" and each.multi_byte_usage]
    return utf_8 or sorted(found, key=lambda each: each.chaos + _MARGIN * (each.encoding in _ALWAYS_FIT))


def decode_text(source: str | bytes) -> str | None:
    """The text of a file in one of the encodings that the manual lists; None if it is in none of them."""
    return source if isinstance(source, str) else next(map(str, _readings(source)), None)


def as_typed(source: str | bytes) -> str:
    """`decode_text`, or a `FormatError`."""
    if (text := decode_text(source)) is None:
        message = Text("This is not text. Save it as UTF-8.", "UTF-8のテキストで保存してください。")
        raise FormatError("encoding", message)
    return text


def encoding_doubts(source: object) -> tuple[Problem, ...]:
    """If the bytes have several likely readings, a warning that says which was taken."""
    if not isinstance(source, bytes) or not (readings := _readings(source)):
        return ()
    taken = _ENCODINGS[readings[0].encoding]
    others = {_ENCODINGS[each.encoding]: None for each in readings if each.chaos < _USUAL_THRESHOLD}
    others.pop(taken, None)
    doubt = _DOUBT.format(taken=taken, others=COMMA.join(others))
    return (Problem("file", "uncertain_encoding", doubt),) if others else ()


def warn_of_encoding(source: object) -> None:
    """Give `encoding_doubts` as a `UnicodeWarning`, for a reader that has no list of warnings to return."""
    for doubt in encoding_doubts(source):
        warnings.warn(EncodingDoubt(doubt), stacklevel=3)
