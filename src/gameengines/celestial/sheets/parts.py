"""The fields of a sheet, as text that has yet to be read."""

from __future__ import annotations

from typing import NamedTuple

FIGURES = ("vitality", "reflexes", "intelligence")
NAMES = ("name", "japanese_name")
BLOCKS = ("background", "plans")  # these begin on the line below their heading
VERBATIM = "| "
"""Text after this, to the end of its line, is taken as it stands."""


class Part(NamedTuple):
    """One line of a field. A form's field has no `line`.

    `literal` text has no markup to take off, and `verbatim` text is not tidied in any way.
    """

    line: int | None
    text: str
    literal: bool = False
    verbatim: bool = False
