"""The skills and figures with which a match is played."""

from __future__ import annotations

from collections.abc import Mapping

import attrs

from gameengines.celestial.revisions import LATEST, REVISIONS, Revision
from gameengines.celestial.skills.skill import Skill
from gameengines.core import validation
from gameengines.core.display import shorten
from gameengines.core.errors import RulesError
from gameengines.core.text import Text
from gameengines.core.typed import fold
from gameengines.core.validation import (
    as_int,
    as_optional_int,
    as_tuple,
    check_distinct,
    check_whole,
    each,
    instance,
    whole,
)

MAX_SKILLS = 1000
MAX_TURNS = 1000


def revision_of(rules: Rules) -> Revision:
    return REVISIONS[check_whole("revision", rules.revision, 1, LATEST)]


@attrs.frozen(cache_hash=True, kw_only=True)
class Rules:
    """The skills, and the figures that are not any one skill's. `load_rules` reads corrections from a file.

    Attributes:
        revision: Which rulings are played by. 2 follows the rulebook's HP and order of a turn; 1 is the
            game of release 0.1.
        skills: Every skill that a character may have; by default, those of the revision.
        hp_per_vitality: A house rule: HP is this many times vitality. With None it is
            1 + 2 + ... + vitality, except that revision 1 takes None for 4.
        cure_from: The lowest roll that cures an ailment.
        final_turn: The turn after which the higher HP wins.
        turn_limit: The turn after which a level match is drawn.
        build_points: What the three figures of a new tournament build may add up to.
        extra_slots: How many more slots than its intelligence such a build may have.

    Example:
        >>> from gameengines.celestial import Rules
        >>> Rules().max_hp(5), Rules(hp_per_vitality=6).max_hp(5), Rules(revision=1).max_hp(5)
        (15, 30, 20)
    """

    revision: int = validation.revision(LATEST)
    skills: tuple[Skill, ...] = attrs.field(
        default=attrs.Factory(lambda self: revision_of(self).skills, takes_self=True),
        converter=as_tuple,
        validator=each(instance(Skill), at_most=MAX_SKILLS),
        repr=lambda skills: f"<{len(skills)} skills>",
    )
    hp_per_vitality: int | None = attrs.field(
        default=None, converter=as_optional_int, validator=attrs.validators.optional(whole(1, 1000))
    )
    cure_from: int = attrs.field(default=5, converter=as_int, validator=whole(1, 7))
    final_turn: int = attrs.field(default=15, converter=as_int, validator=whole(1, MAX_TURNS))
    turn_limit: int = attrs.field(default=30, converter=as_int, validator=whole(1, MAX_TURNS))
    build_points: int = attrs.field(default=9, converter=as_int, validator=whole(1, 9999))
    extra_slots: int = attrs.field(default=2, converter=as_int, validator=whole(0, 128))
    _by_name: dict[str, Skill] = attrs.field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        names = (name for skill in self.skills for name in {key(skill.name), key(skill.english)})
        check_distinct(Text("skills", "スキル"), names)
        if self.turn_limit < self.final_turn:
            text = Text(
                "turn_limit ({rules.turn_limit}) is before final_turn ({rules.final_turn}).",
                "turn_limit（{rules.turn_limit}）が final_turn（{rules.final_turn}）より前になっています。",
            )
            raise RulesError("bad_value", text.format(rules=self))
        if self.hp_per_vitality is None:
            object.__setattr__(self, "hp_per_vitality", revision_of(self).hp_per_vitality)
        by_name = {name: skill for skill in self.skills for name in (skill.name, skill.english)}
        object.__setattr__(self, "_by_name", by_name)

    def skill(self, name: str) -> Skill:
        """The skill with that Japanese or English name.

        Raises:
            RulesError: ``unknown_skill``, if there is none.
        """
        if not isinstance(name, str) or name not in self._by_name:
            text = Text(
                "These rules have no skill {name!r}.", "このルールに「{name}」というスキルはありません。"
            )
            raise RulesError("unknown_skill", text.format(name=shorten(str(name))))
        return self._by_name[name]

    def max_hp(self, vitality: int) -> int:
        """The HP that a character of this vitality starts with."""
        if self.hp_per_vitality is not None:
            return self.hp_per_vitality * vitality
        return vitality * (vitality + 1) // 2


def skills_by_name(rules: Rules) -> Mapping[str, Skill]:
    """Each skill under its Japanese name, and under its English one."""
    return rules._by_name


def key(name: str) -> str:
    """A skill's name as sheets compare it: ``Mist Wall`` is ``mist_wall``."""
    return fold(name).replace("_", "").replace("-", "")


STANDARD = Rules()
