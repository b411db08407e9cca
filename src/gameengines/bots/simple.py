"""Bots that do not think."""

from __future__ import annotations

import random

from gameengines.core.contract import A, Choosing
from gameengines.core.referee import choices


def first(view: Choosing[A], rng: random.Random) -> A:
    """Play the first legal action, as an empty plan does."""
    return choices(view)[0]


def uniform(view: Choosing[A], rng: random.Random) -> A:
    """Play any legal action with equal chance."""
    return rng.choice(choices(view))
