"""What a hold does while it is active, or as it is released."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from gameengines.celestial.rules.fighter import Hold
from gameengines.celestial.rules.operations.base import MAX_DAMAGE, Effect, Match, Source, Trait, amount
from gameengines.celestial.rules.operations.blows import Damage
from gameengines.celestial.rules.skill import Skill
from gameengines.celestial.rules.tags import SORTS, is_of_sort
from gameengines.data.validation import as_int, one_of
from gameengines.text.phrases import Text


@attrs.frozen
class Empower(Trait):
    """Make its owner stronger.

    Attributes:
        vitality: What is added to vitality when the hold becomes active.
        bonus: What is added to each attack, at step 2.
        only: If given, only to the attacks of such a skill: a tag, a kind in its cost, or ``"magic"``.
    """

    vitality: int = attrs.field(converter=as_int, validator=amount)
    bonus: int = attrs.field(converter=as_int, validator=amount)
    only: str | None = attrs.field(default=None, validator=attrs.validators.optional(one_of(*SORTS)))

    saved_as = "Empower"
    fits = ("hold",)
    says = Text(
        "while held: +{vitality} vitality, +{bonus} to each {sort}attack",
        "維持中は体力+{vitality}、{sort}各攻撃+{bonus}",
    )

    @property
    def text(self) -> Text:
        sort = SORTS[self.only] + Text(" ", "の") if self.only else ""
        return self.says.format(vitality=self.vitality, bonus=self.bonus, sort=sort)

    def added_vitality(self) -> int:
        return self.vitality

    def added_damage(self) -> int:
        return self.bonus

    def boosts(self, skill: Skill) -> bool:
        return self.only is None or is_of_sort(self.only, skill.tags, skill.cost)


@attrs.frozen
class Undying(Trait):
    """Defeat depends on vitality instead of HP, and each hit that deals damage costs 1 vitality."""

    saved_as = "Undying"
    fits = ("hold",)
    says = Text(
        "while held: each hit also costs 1 vitality, and defeat comes at 0 vitality, not 0 HP",
        "維持中はダメージを受けるたび体力-1、HPではなく体力0で敗北",
    )
    lives_on_vitality = True


@attrs.frozen
class Swell(Trait):
    """Attack on release for 1, multiplied once for each time that the hold was kept.

    Attributes:
        growth: What each keep multiplies the damage by.
    """

    growth: int = attrs.field(converter=as_int, validator=amount)

    saved_as = "Swell"
    fits = ("hold",)
    says = Text(
        "when released: {growth}^n damage, where n is the number of times that it was kept",
        "解除時に{growth}のn乗のダメージ（nは維持を続けた回数）",
    )
    attacks_on_release = True

    def released(self, match: Match, source: Source, hold: Hold) -> Sequence[Effect]:
        return [Damage(min(self.growth**hold.keeps, MAX_DAMAGE))]


@attrs.frozen
class Crumble(Trait):
    """In phase 4, each fighter loses 1 from a figure."""

    saved_as = "Crumble"
    fits = ("hold",)
    says = Text(
        "while held: each turn both lose 1 from a figure, drawn by lot",
        "維持中は毎ターン、両者の能力値のどれかが1減る",
    )
    acts_each_turn = True

    def each_turn(self, match: Match, source: Source) -> None:
        match.crumble()
