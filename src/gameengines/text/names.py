"""What players are called."""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence, Set
from typing import TypeAlias

from gameengines.text.display import printable
from gameengines.text.errors import GameError
from gameengines.text.phrases import Text

Names: TypeAlias = Sequence[str | Text] | None
"""A name for each seat, in order; None for "Player 0" and so on."""


def who(player: int, names: Names) -> Text:
    """A player's name, fit to print. Namesakes are told apart by their seats."""
    if names is None:
        return Text(f"Player {player}", f"プレイヤー{player}")
    if isinstance(names, str | Mapping | Set) or player >= len(names):
        raise GameError(
            "bad_names", f"names must be a list of one name per player; player {player} has none."
        )
    return _shown(*[name if isinstance(name, Text) else str(name) for name in names])[player]


@functools.lru_cache(maxsize=16)  # one screen names each player dozens of times, and names may be long
def _shown(*names: str | Text) -> list[Text]:
    return [*map(Text, told_apart(names, "en"), told_apart(names, "ja"))]


def told_apart(names: Sequence[str | Text], lang: str) -> list[str]:
    """The names, fit to print. Any that would look alike get their places, from 0, as in ``Ann[1]``."""
    shown = [printable(name[lang] if isinstance(name, Text) else str(name)) for name in names]
    while len({*shown}) < len(shown):
        shown = [f"{name}[{place}]" if shown.count(name) > 1 else name for place, name in enumerate(shown)]
    return shown


def names_for(view: object, names: Names) -> Names:
    """The `names` that the caller gave, or else those that the game's own view has."""
    return getattr(view, "shown_names", None) or getattr(view, "names", None) if names is None else names
