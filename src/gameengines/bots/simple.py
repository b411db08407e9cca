"""Bots that do not think."""

from __future__ import annotations

import random

from gameengines.core.referee import choices
from gameengines.core.state import ActionT, Choosing


def first(view: Choosing[ActionT], rng: random.Random) -> ActionT:
    """Play the first legal action, as an empty plan does."""
    return choices(view)[0]


def uniform(view: Choosing[ActionT], rng: random.Random) -> ActionT:
    """Play any legal action with equal chance."""
    return rng.choice(choices(view))
