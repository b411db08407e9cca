"""All that differs between the revisions of the rules. A save is replayed by its own."""

from __future__ import annotations

import attrs

from gameengines.celestial import events as ev
from gameengines.celestial.skills.catalogue import SKILLS
from gameengines.celestial.skills.skill import Skill


@attrs.frozen(kw_only=True)
class Revision:
    """The defaults are the rules as they are best known."""

    skills: tuple[Skill, ...] = SKILLS
    hp_per_vitality: int | None = None
    phases: tuple[str, ...] = (
        "patterns",
        "recovery",
        "ailments",
        "actions",
    )  # between initiative and the end
    confuse_rolls_at_once: bool = False
    untold: frozenset[object] = frozenset()  # kinds of event that its logs do not have


_FIRST = Revision(
    skills=tuple(
        attrs.evolve(skill, cost="水風地", cost_from="O") if skill.english == "paradise" else skill
        for skill in SKILLS
    ),
    hp_per_vitality=4,
    phases=("recovery", "patterns", "actions"),
    confuse_rolls_at_once=True,
    untold=frozenset([ev.Endured, ev.HoldSwitched, ev.NoEffect]),
)
REVISIONS = {1: _FIRST, 2: Revision()}
LATEST = max(REVISIONS)
