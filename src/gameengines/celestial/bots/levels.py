"""Opponents for people: a beginner, and a sound player who sometimes slips."""

from __future__ import annotations

import random

from gameengines.celestial.actions import PASS, Action
from gameengines.celestial.bots.quick import quick
from gameengines.celestial.state import View
from gameengines.core import referee

_SLIPS = 0.25  # of its choices. This puts `medium` about midway between `easy` and `hard`, in our benchmark.


def easy(view: View, rng: random.Random) -> Action:
    """Spend the panels on whatever catches the eye, keeping none back, and often forget to answer."""
    legal = referee.choices(view)
    if view.question == "act":
        return rng.choice([action for action in legal if action.kind == "use"] or legal)
    if view.question == "answer":
        return rng.choice([legal[0], PASS])
    return legal[0]  # it never changes its pattern, aims, or keeps a hold


def medium(view: View, rng: random.Random) -> Action:
    """Look to the end of the turn, but now and then play as a beginner would."""
    return easy(view, rng) if rng.random() < _SLIPS else quick(view, rng)
