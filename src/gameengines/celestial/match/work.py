"""The bound on what one match may cost, whatever its sheets and rules.

Work is counted rather than timed, so a match ends at the same point everywhere. A unit is a frame run, an
event emitted or a reaction made; what takes longer with large sheets counts for more.
"""

from __future__ import annotations

from collections.abc import Sequence

from gameengines.celestial.rules.fighter import Fighter

MAX_WORK = 300_000
"""A match that does more ends at once, for the reason ``work_limit``. Changing it changes saved results."""

ITEMS_COPIED = 48
"""Each state has its own stack, history of the turn and legal actions. So many items of those are a unit."""

PLACES_LISTED = 4
"""So many plans are a unit, where a frame goes through them all."""


def per_frame(fighters: Sequence[Fighter]) -> int:
    """What one frame counts as work. It grows with the sheets, since a frame may look through every slot."""
    one, other = fighters
    return 1 + (len(one.slots) + len(other.slots)) // 32 + (len(one.holds) + len(other.holds)) // 8
