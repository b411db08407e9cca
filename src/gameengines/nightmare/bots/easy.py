"""A beginner's play."""

from __future__ import annotations

import random

from gameengines.core.referee import choices
from gameengines.nightmare.actions import ALLOW, PASS, RUN, Action
from gameengines.nightmare.bots.profiles import profiles_of
from gameengines.nightmare.state import View


def easy(view: View, rng: random.Random) -> Action:
    """Judge each card by its text alone, blind to its neighbours and to what the others threaten."""
    legal, board = choices(view), view.board
    profiles = profiles_of(board.rules)
    worth = {card.id: profiles[card.card.name, card.numbers].worth for card in board.ring}
    if board.question == "claim":
        return max(legal, key=lambda claim: worth[claim.target])  # type: ignore[index]
    if board.question == "run":
        return RUN if worth[board.ring[0].id] > 0 else PASS
    return ALLOW if board.question == "skip" else rng.choice(legal)
