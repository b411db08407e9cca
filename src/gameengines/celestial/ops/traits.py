"""What a hold does while it is active, or as it is released."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from gameengines.celestial.match.fighter import Hold
from gameengines.celestial.ops.base import Damage, Effect, Match, Source, Trait, amount
from gameengines.core.text import Text
from gameengines.core.validation import as_int


@attrs.frozen
class Empower(Trait):
    """Make its owner stronger.

    Attributes:
        vitality: What is added to vitality when the hold becomes active.
        bonus: What is added to each attack, at step 2.
    """

    vitality: int = attrs.field(converter=as_int, validator=amount)
    bonus: int = attrs.field(converter=as_int, validator=amount)

    saved_as = "Empower"
    says = Text(
        "while held: +{vitality} vitality, +{bonus} to each attack", "維持中は体力+{vitality}、各攻撃+{bonus}"
    )

    def added_vitality(self) -> int:
        return self.vitality

    def added_damage(self) -> int:
        return self.bonus


@attrs.frozen
class Undying(Trait):
    """Defeat depends on vitality instead of HP, and each hit that deals damage costs 1 vitality."""

    saved_as = "Undying"
    says = Text(
        "while held: each hit also costs 1 vitality, and defeat comes at 0 vitality, not 0 HP",
        "維持中はダメージを受けるたび体力-1、HPではなく体力0で敗北",
    )
    lives_on_vitality = True


@attrs.frozen
class Doom(Trait):
    """Attack on release, the harder the longer it was held.

    Attributes:
        damage: The attack's damage if the hold was never kept.
        per_keep: What each time that it was kept adds.
    """

    damage: int = attrs.field(converter=as_int, validator=amount)
    per_keep: int = attrs.field(converter=as_int, validator=amount)

    saved_as = "Doom"
    says = Text(
        "when released: {damage} damage, + {per_keep} for each keep",
        "解除時に{damage}ダメージ（維持1回ごとに+{per_keep}）",
    )
    attacks_on_release = True

    def released(self, match: Match, source: Source, hold: Hold) -> Sequence[Effect]:
        return [Damage(self.damage + self.per_keep * hold.keeps)]
