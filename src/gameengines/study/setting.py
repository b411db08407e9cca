"""Helpers that studies and tournaments share: reading entries, and finding bots and seats."""

from __future__ import annotations

import os
from pathlib import Path

from gameengines.core.offers import Entrant
from gameengines.core.rules import Rules
from gameengines.core.spec import GameSpec
from gameengines.data.files import read_file
from gameengines.text.errors import FormatError
from gameengines.text.phrases import Text

MAX_BYTES = 1_000_000  # of an entry's or a plan's file


def read_entry(path: Path) -> bytes:
    if len(raw := read_file(path, MAX_BYTES)) > MAX_BYTES:
        text = Text("The file is longer than {n:,} bytes.", "ファイルが{n:,}バイトを超えています。")
        raise FormatError("too_long", text.format(n=MAX_BYTES))
    return raw


def built_in(spec: GameSpec, variant: Rules, name: str) -> Entrant | str | None:
    """The game's own bot or preset of that name; None if a file is meant. A file of the same name wins."""
    if os.path.isfile(name):  # noqa: PTH113 - unlike Path's, this is false for a name that is too long
        return None
    return (
        Entrant(bot=spec.bots[name]) if name in spec.bots else name if variant.game.is_sheet(name) else None
    )


def seats_of(spec: GameSpec, variant: Rules) -> int:
    players: int = spec.game.view(variant.new_game(seed=0), None).players
    return players
