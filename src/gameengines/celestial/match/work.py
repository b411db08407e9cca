"""The bound on what one match may cost, whatever its sheets and rules.

Work is counted rather than timed, so a match ends at the same point everywhere. A unit is a frame run, an
event told or a reaction made; what takes longer with large sheets counts for more.
"""

from __future__ import annotations

from gameengines.celestial.match.fighter import Fighter

MAX_WORK = 300_000
"""A match that does more ends at once, for the reason ``work_limit``. Changing it changes saved results."""


def per_frame(one: Fighter, other: Fighter) -> int:
    """A frame may look through every slot and every hold."""
    return 1 + (len(one.slots) + len(other.slots)) // 32 + (len(one.holds) + len(other.holds)) // 8


def per_step(items: int) -> int:
    """Each state has its own stack, history of the turn and legal actions, with so many `items` in all."""
    return items // 48
