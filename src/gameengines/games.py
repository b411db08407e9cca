"""The catalog: the one place that lists our games, and finds those of other packages."""

from __future__ import annotations

import importlib
import warnings

from gameengines.core.spec import GameSpec
from gameengines.text.display import shorten
from gameengines.text.errors import RulesError
from gameengines.text.phrases import COMMA, Text

_OURS = ("combinator", "nightmare", "celestial")
_ENTRY_POINT = "gameengines.games"


def catalog() -> dict[str, GameSpec]:
    """Every game by name: ours, then those that installed packages list under ``gameengines.games``.

    An entry point that fails to load, is no `GameSpec` or repeats a name is left out, with a warning.

    Example:
        >>> import gameengines
        >>> gameengines.catalog()["nightmare"].players
        range(2, 7)
    """
    from importlib import metadata  # which is slow to import, and seldom needed

    specs = {name: find(name) for name in _OURS}
    for entry in metadata.entry_points(group=_ENTRY_POINT):
        try:
            spec = entry.load()
            if not isinstance(spec, GameSpec):
                raise TypeError("it is not a GameSpec")
            if specs.setdefault(spec.name, spec) is not spec:
                raise ValueError(f"the name {spec.name!r} is taken")
        except Exception as error:  # another package's fault must not take our games with it
            warnings.warn(f"The game {entry.value} is left out: {error}", RuntimeWarning, stacklevel=2)
    return specs


def find(game: str | GameSpec) -> GameSpec:
    """The game of that name. One of ours is loaded without the others."""
    if isinstance(game, GameSpec):
        return game
    if game in _OURS:
        spec: GameSpec = importlib.import_module(f"gameengines.{game}").SPEC
        return spec
    if game not in (specs := catalog()):
        text = Text(
            "There is no game {name!r}; there are {known}.", "{name!r} というゲームはありません（{known}）。"
        )
        raise RulesError("unknown_game", text.format(name=shorten(str(game)), known=COMMA.join(specs)))
    return specs[game]
