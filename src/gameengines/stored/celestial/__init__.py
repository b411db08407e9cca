"""Revisions 1 and 2 of Celestial Gaze, the rules of releases 0.1 and 0.2, frozen.

They were reconstructed without the rulebook, and are kept so that their saves, links and rules files open and
play on. They share today's board, so that views, plans and pictures work on them. Their work is counted
exactly as it was then, since a save that ended at the limit on work must end at the same point.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import attrs

from gameengines.celestial.rules.skill import Skill
from gameengines.data import codec
from gameengines.data.changes import find
from gameengines.stored.celestial import match, operations, presets
from gameengines.stored.celestial.changes import skills_meant
from gameengines.stored.celestial.skills import FIRST_SKILLS, INVENTED_HYDRA, SKILLS

__all__ = ["INVENTED_HYDRA", "OPERATIONS", "REVISIONS", "Revision", "options_before_late", "skills_meant"]

OPERATIONS = tuple(
    cls
    for cls in vars(operations).values()
    if isinstance(cls, type) and attrs.has(cls) and cls.__module__ == operations.__name__
)


@attrs.frozen
class Revision:
    """The defaults of a revision's `Rules`, the sheets of its presets, and what plays its matches."""

    skills: tuple[Skill, ...]
    scratch: type[match.Scratch]
    hp_per_vitality: int | None = None

    cure_from, final_turn = 5, 15
    panel_kinds = abilities = ()
    presets = presets.SHEETS
    opening = staticmethod(match.opening)


REVISIONS = {
    1: Revision(FIRST_SKILLS, match.FirstScratch, hp_per_vitality=4),
    2: Revision(SKILLS, match.Scratch),
}


def options_before_late(options: Mapping[str, Any]) -> dict[str, Any]:
    """Options that release 0.3 stored, changed so that ヒュドラボルテージ stays what it was then."""
    if options.get("revision") in REVISIONS:
        return dict(options)
    changes = dict(options.get("skills") or {})
    names = dict.fromkeys((INVENTED_HYDRA.name, INVENTED_HYDRA.english), INVENTED_HYDRA)
    key = next((name for name in changes if find(name, names)), INVENTED_HYDRA.name)
    if any(value is not None for value in changes.get(key, {}).values()):
        return dict(options)  # `skills_meant` applies that change to the invented skill
    encoded = codec.encode(INVENTED_HYDRA)
    invented = {part: value for part, value in encoded.items() if part != "name" and value is not None}
    return {**options, "skills": changes | {key: invented}}
