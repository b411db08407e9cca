"""The operations that only the saves of earlier revisions name."""

from __future__ import annotations

from collections.abc import Sequence

from gameengines.core.game import AnyGame


def retired_operations(game: AnyGame) -> Sequence[type]:
    if game.name != "celestial":
        return ()
    from gameengines.stored.celestial import OPERATIONS  # so that another game's save does not load this one

    return OPERATIONS
