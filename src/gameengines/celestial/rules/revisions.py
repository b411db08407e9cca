"""What each revision of the rules starts from. A save is replayed by its own."""

from __future__ import annotations

import attrs

from gameengines.celestial.earlier import catalogue as earlier
from gameengines.celestial.rules.catalogue import SKILLS
from gameengines.celestial.rules.skill import Skill
from gameengines.core.rules import Rules
from gameengines.text.errors import RulesError
from gameengines.text.phrases import Text


@attrs.frozen(kw_only=True)
class Revision:
    """The defaults are today's rules.

    Attributes:
        skills: The default of `Rules.skills`; the next three are defaults of `Rules` too.
        retired: Skills that are not in the game, but that stored sheets and plans may name.
        follows_rulebook: Whether plans are places that can be bound, targets fall at random, a skill with 剣
            in its cost is a sword, and a build has the rulebook's limits.
    """

    skills: tuple[Skill, ...] = SKILLS
    hp_per_vitality: int | None = None
    cure_from: int = 3
    final_turn: int | None = None
    retired: tuple[Skill, ...] = earlier.RETIRED
    follows_rulebook: bool = True


_SECOND = Revision(skills=earlier.SKILLS, cure_from=5, final_turn=15, retired=(), follows_rulebook=False)
REVISIONS = {
    3: Revision(),
    2: _SECOND,
    1: attrs.evolve(_SECOND, skills=earlier.FIRST_SKILLS, hp_per_vitality=4),
}
LATEST = max(REVISIONS)
ADDED_BY_RULEBOOK = {skill.name for skill in SKILLS} - {skill.name for skill in earlier.SKILLS}


def require_latest(rules: Rules) -> None:
    """Refuse a frozen revision, which can be played but not studied."""
    if rules.revision != LATEST:
        text = Text(
            "Revision {n} of the rules can only be replayed and played on. This needs revision {latest}.",
            "第{n}版のルールでできるのは、再生と続きのプレイだけです。この機能には第{latest}版が必要です。",
        )
        raise RulesError("not_offered", text.format(n=rules.revision, latest=LATEST))
