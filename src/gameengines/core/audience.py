"""Who may know what happened. An action or an event is public unless it has an *audience* of players."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, TypeAlias

from gameengines.core.state import AnyState

Audience: TypeAlias = Collection[int] | None
"""The only players who may know something; None if everyone may, spectators too."""

HIDDEN = "?"
"""What stands for the text of an action, for those outside its audience."""


def may_know(player: int | None, audience: Audience) -> bool:
    return audience is None or player in audience


def action_text(state: AnyState, action: object, player: int | None) -> str:
    """An action as `player` may know it."""
    return str(action) if may_know(player, state.game.audience(state, action)) else HIDDEN


def events_for(player: int | None, events: tuple[Any, ...]) -> tuple[Any, ...]:
    """The events that `player` may know of."""
    return tuple([event for event in events if may_know(player, event.audience)])
