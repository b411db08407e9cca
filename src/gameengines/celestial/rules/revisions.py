"""The one gateway to the frozen revisions of the rules. It imports them only when they are asked for."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from gameengines.celestial.rules.skill import Skill
from gameengines.core.rules import Rules
from gameengines.data.validation import check_whole
from gameengines.text.errors import RulesError
from gameengines.text.phrases import Text

if TYPE_CHECKING:
    from gameengines.stored.celestial import Revision

LATEST = 3


def frozen(revision: int) -> Revision:
    """A revision before the latest."""
    from gameengines.stored.celestial import REVISIONS

    return REVISIONS[check_whole("revision", revision, 1, LATEST)]


def frozen_operations() -> tuple[type, ...]:
    """The operations that only stored saves and rules files name."""
    from gameengines.stored.celestial import OPERATIONS

    return OPERATIONS


def invented_hydra() -> Skill:
    """What a save means by ヒュドラボルテージ if its rules do not list that skill."""
    from gameengines.stored.celestial import INVENTED_HYDRA

    return INVENTED_HYDRA


def skills_meant(skills: Sequence[Skill], changes: Mapping[str, Mapping[str, Any]]) -> list[Skill]:
    """The skills that a rules file changes, which are fewer or other if it predates the dark skills."""
    from gameengines.stored.celestial import skills_meant

    return skills_meant(skills, changes)


def require_latest(rules: Rules) -> None:
    """Refuse a frozen revision, which can be played but not studied."""
    if rules.revision != LATEST:
        text = Text(
            "Revision {n} of the rules can only be replayed and played on. This needs revision {latest}.",
            "第{n}版のルールでできるのは、再生と続きのプレイだけです。この機能には第{latest}版が必要です。",
        )
        raise RulesError("not_offered", text.format(n=rules.revision, latest=LATEST))
