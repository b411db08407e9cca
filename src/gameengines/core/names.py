"""What players are called."""

from __future__ import annotations

from collections.abc import Sequence

from gameengines.core.errors import GameError
from gameengines.core.text import Text

Names = Sequence[str] | None


def who(player: int, names: Names) -> Text:
    if names is None:
        return Text(f"Player {player}", f"プレイヤー{player}")
    if isinstance(names, str) or player >= len(names):
        raise GameError("bad_names", f"names must list one name per player; player {player} has none.")
    return Text(names[player])
