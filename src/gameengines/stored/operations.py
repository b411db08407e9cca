"""The operations that only the saves of earlier revisions name."""

from __future__ import annotations

from collections.abc import Sequence

from gameengines.core.game import AnyGame


def retired_operations(game: AnyGame) -> Sequence[type]:
    return ()
