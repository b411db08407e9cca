"""A beginner's play."""

from __future__ import annotations

import random

from gameengines.celestial.actions import PASS, Action
from gameengines.celestial.state import View
from gameengines.core import referee


def easy(view: View, rng: random.Random) -> Action:
    """Spend the panels on whatever catches the eye, keeping none back, and often forget to answer."""
    legal = referee.choices(view)
    if view.question == "act":
        return rng.choice([action for action in legal if action.kind == "use"] or legal)
    if view.question == "answer":
        return rng.choice([legal[0], PASS])
    return legal[0]  # it never changes its pattern, aims, or keeps a hold
