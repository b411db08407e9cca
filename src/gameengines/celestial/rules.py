"""The skills and figures with which a match is played."""

from __future__ import annotations

from collections.abc import Mapping

import attrs

from gameengines.celestial.skills.catalogue import SKILLS
from gameengines.celestial.skills.skill import Skill
from gameengines.core.display import shorten
from gameengines.core.errors import RulesError
from gameengines.core.typed import fold
from gameengines.core.validation import as_tuple, check_distinct, each, instance, whole


@attrs.frozen(cache_hash=True, kw_only=True)
class Rules:
    """The `skills`, and the figures that are not any one skill's. `load_rules` reads corrections from a file.

    HP is `hp_per_vitality` times vitality. An ailment is cured on a roll of `cure_from` or more. The match is
    judged from `final_turn` on, and drawn after `turn_limit`. A new tournament build has `build_points`
    over its three figures, and `extra_slots` more slots than its intelligence.
    """

    skills: tuple[Skill, ...] = attrs.field(
        default=SKILLS,
        converter=as_tuple,
        validator=each(instance(Skill), at_most=1000),
        repr=lambda skills: f"<{len(skills)} skills>",
    )
    hp_per_vitality: int = attrs.field(default=4, validator=whole(1, 1000))
    cure_from: int = attrs.field(default=5, validator=whole(1, 7))
    final_turn: int = attrs.field(default=15, validator=whole(1, 1000))
    turn_limit: int = attrs.field(default=30, validator=whole(1, 1000))
    build_points: int = attrs.field(default=9, validator=whole(1, 9999))
    extra_slots: int = attrs.field(default=2, validator=whole(0, 128))
    _by_name: dict[str, Skill] = attrs.field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        check_distinct(
            "skills", (name for skill in self.skills for name in {key(skill.name), key(skill.english)})
        )
        if self.turn_limit < self.final_turn:
            raise RulesError(
                "bad_value", f"turn_limit ({self.turn_limit}) is before final_turn ({self.final_turn})."
            )
        by_name = {name: skill for skill in self.skills for name in (skill.name, skill.english)}
        object.__setattr__(self, "_by_name", by_name)

    def skill(self, name: str) -> Skill:
        """The skill with that Japanese or English name."""
        if name not in self._by_name:
            raise RulesError("unknown_skill", f"These rules have no skill {shorten(str(name))!r}.")
        return self._by_name[name]


def skills_by_name(rules: Rules) -> Mapping[str, Skill]:
    """Each skill under its Japanese name, and under its English one."""
    return rules._by_name


def key(name: str) -> str:
    """A skill's name as sheets compare it: ``Mist Wall`` is ``mist_wall``."""
    return fold(name).replace("_", "").replace("-", "")


STANDARD = Rules()
