"""Rules files of release 0.3, which had no dark skills and so could use their names for other skills."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from gameengines.celestial.rules import operations as ops
from gameengines.celestial.rules.operations import hooks
from gameengines.celestial.rules.options import key
from gameengines.celestial.rules.skill import Skill
from gameengines.stored.celestial.skills import INVENTED_HYDRA

_LISTS = ("effect", "reaction", "while_held")
_LATER_KEYS = {"dark", "hurt"}
_LATER_OPERATIONS = {"Refresh", "Overheat", "Strain"} | {
    name for name in ops.__all__ if getattr(ops, name).__module__ == hooks.__name__
}


def skills_meant(skills: Sequence[Skill], changes: Mapping[str, Mapping[str, Any]]) -> list[Skill]:
    """The skills that these changes apply to. A change that release 0.3 could read means what it did then.

    So one to ヒュドラボルテージ changes the invented skill, and a new skill displaces a dark one of its name.
    """
    meant = list(skills)
    for name, change in changes.items():
        given = {part: value for part, value in change.items() if value is not None}
        if not given or _is_later(given):
            continue
        is_whole_skill = "cost" in given and not given.keys().isdisjoint(_LISTS)
        for skill in [skill for skill in meant if skill.dark]:
            names = key(skill.name), key(skill.english)
            is_named, is_english_taken = key(name) in names, key(str(given.get("english"))) in names
            if is_named and skill.name == INVENTED_HYDRA.name:
                meant[meant.index(skill)] = INVENTED_HYDRA
            elif (is_named and is_whole_skill) or (is_english_taken and not is_named):
                meant.remove(skill)
    return meant


def _is_later(change: Mapping[str, Any]) -> bool:
    """Whether a change has a key or an operation that came with the dark skills."""
    lists = [listed for part in _LISTS if isinstance(listed := change.get(part), list | tuple)]
    types = {str(each.get("type")) for listed in lists for each in listed if isinstance(each, Mapping)}
    return bool(change.keys() & _LATER_KEYS or types & _LATER_OPERATIONS)
