"""What a hold does while it is active, or as it is released."""

from __future__ import annotations

import attrs

from gameengines.celestial.match.board import Source
from gameengines.celestial.match.fighter import Hold
from gameengines.celestial.match.resolution import Attack
from gameengines.celestial.match.scratch import Match
from gameengines.celestial.operation import Trait, amount
from gameengines.core.text import Text


@attrs.frozen
class Empower(Trait):
    """Add `vitality` on becoming active, and a `bonus` to each attack, at step 2."""

    vitality: int = attrs.field(validator=amount)
    bonus: int = attrs.field(validator=amount)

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

    says = Text(
        "while held: each hit also costs 1 vitality, and defeat comes at 0 vitality, not 0 HP",
        "維持中はダメージを受けるたび体力-1、HPではなく体力0で敗北",
    )
    lives_on_vitality = True


@attrs.frozen
class Doom(Trait):
    """On release, attack for `damage`, and `per_keep` more for each time the hold was kept."""

    damage: int = attrs.field(validator=amount)
    per_keep: int = attrs.field(validator=amount)

    says = Text(
        "when released: {damage} damage, + {per_keep} for each keep",
        "解除時に{damage}ダメージ（維持1回ごとに+{per_keep}）",
    )
    attacks_on_release = True

    def released(self, match: Match, source: Source, hold: Hold) -> Attack:
        return Attack(source, 1 - source.player, self.damage + self.per_keep * hold.keeps)
