"""What a skill does, found by running its operations against a dummy. So any skill can be judged."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import NamedTuple

from gameengines.celestial.actions import place_of
from gameengines.celestial.match.fighter import Fighter, Hold, Slot
from gameengines.celestial.match.panels import KINDS, Pattern, printed
from gameengines.celestial.ops.base import (
    Attack,
    AttackReaction,
    Damage,
    Effect,
    Match,
    Source,
    Use,
    UseReaction,
)
from gameengines.celestial.sheets.sheet import Sheet
from gameengines.celestial.skills.skill import Skill, attack_by, reacts_to, use_of

_HP = 10  # the dummy's, of twice as many
_MAX_EFFECTS = 32  # an effect may give rise to others for ever
# What it is worth, in HP, to do this to the opponent.
_HARM = {"used": 0.3, "weakened": 0.7, "confused": 0.8, "turned": 1.2, "bound": 1.5, "lost": 2.5}
# Skills are bounded in size, which bounds these caches in bytes too.
_cached = functools.lru_cache(maxsize=2048)


class Profile(NamedTuple):
    """One use of a skill. A blow is its damage and its multiplier."""

    blows: tuple[tuple[int, int], ...]
    recoil: int
    heal: int
    harm: float  # all else that it does, as HP
    repeats: bool  # whether a second use in the turn is as good as the first
    bonus: int  # while held, to each attack
    vitality: int  # while held
    on_release: int  # the damage, if it was never kept
    per_keep: int


@_cached
def profile(skill: Skill) -> Profile:
    probe = _Probe(skill)
    probe.run(skill.effect)
    fresh, kept = (_on_release(skill, keeps) for keeps in (0, 1))
    return Profile(
        blows=tuple(probe.blows),
        recoil=probe.recoil,
        heal=probe.healed,
        harm=probe.harm,
        repeats=not (probe.slot_lost or "hold" in skill.tags),
        bonus=sum(trait.added_damage() for trait in skill.while_held),
        vitality=sum(trait.added_vitality() for trait in skill.while_held),
        on_release=fresh,
        per_keep=kept - fresh,
    )


def _on_release(skill: Skill, keeps: int) -> int:
    probe, hold = _Probe(skill), Hold(skill, slot=0, pattern=0, panels=(), use=1, keeps=keeps)
    for trait in skill.while_held:
        probe.run(trait.released(probe, Source(0, 0, skill), hold))
    return probe.dealt


@_cached
def interference(guard: Skill, attacker: Skill, damage: int) -> tuple[int, float]:
    """The damage that the guard leaves of an attack, and the HP that it wins back besides."""
    probe = _Probe(guard)
    attack = _Threat(probe, attacker, damage)
    if reacts_to(guard, attack_by(attacker, counter=False)):
        for reaction in guard.reaction:
            assert isinstance(reaction, AttackReaction)
            reaction.interfere(probe, Source(0, 0, guard), attack)
    return attack.damage, probe.gain


@_cached
def prevented(guard: Skill, skill: Skill) -> float:
    """What it is worth, in HP, to meet one use of the skill with the guard."""
    threat = profile(skill)
    if not reacts_to(guard, use_of(skill)):
        blows = [(blow, interference(guard, skill, blow[0])) for blow in threat.blows[:1]]
        return sum((damage - left) * multiplier + back for (damage, multiplier), (left, back) in blows)
    probe = _Probe(guard)
    use = _Threat(probe, skill, 0)
    for reaction in guard.reaction:
        assert isinstance(reaction, UseReaction)
        reaction.interfere(probe, Source(0, 0, guard), use)
    stopped = sum(
        (damage if use.cancelled else min(use.parried, damage)) * multiplier
        for damage, multiplier in threat.blows
    )
    others = threat.heal / 2 + threat.harm + threat.on_release if use.cancelled or use.parried else 0
    return stopped + others + probe.gain


class _Probe(Match):
    """A match that never changes, and notes what player 0's operations ask of it."""

    def __init__(self, skill: Skill) -> None:
        sheet = Sheet("", 4, 5, 1, (Pattern("A", tuple(KINDS)),), (skill.name,), 0)
        self.dummy = Fighter(sheet, 2 * _HP, _HP, 4, 0, (printed(tuple(KINDS)),), (Slot(skill),))
        self.skill = skill
        self.blows: list[tuple[int, int]] = []
        self.recoil, self.healed, self.harm, self.slot_lost = 0, 0, 0.0, False

    @property
    def dealt(self) -> int:
        return sum(damage * multiplier for damage, multiplier in self.blows)

    @property
    def gain(self) -> float:
        return self.dealt - self.recoil + self.healed + self.harm

    def run(self, effects: Iterable[Effect]) -> None:
        waiting = list(effects)
        for count, effect in enumerate(waiting):
            source = Source(0, 0, self.skill, use=1, dealt=self.dealt)
            if isinstance(effect, Damage) and effect.to == "self":
                self.recoil += effect.damage * effect.multiplier
            elif isinstance(effect, Damage):
                self.blows.append((effect.damage, effect.multiplier))
            elif count < _MAX_EFFECTS and ((targets := effect.targets(self, source)) is None or targets):
                waiting += effect.apply(self, source, place_of(targets[0]) if targets else 0) or ()

    def fighter(self, player: int) -> Fighter:
        return self.dummy

    def roll(self, player: int, purpose: str) -> int:
        return 4

    def heal(self, player: int, amount: int) -> None:
        if player == 0:
            self.healed += amount
        else:
            self.harm -= amount

    def set_vitality(self, player: int, vitality: int) -> None:
        self._note(player, (self.dummy.vitality - vitality) / 2)

    def change_slot(self, player: int, place: int, change: str) -> None:
        self.slot_lost |= (player, change) == (0, "lost")
        self._note(player, _HARM.get(change, 0))

    def change_panel(self, player: int, place: int, change: str) -> None:
        self._note(player, _HARM.get(change, 0))

    def turn_panel(self, player: int, place: int, kind: str) -> None:
        self._note(player, _HARM["turned"])

    def restore(self, player: int) -> None:
        """The dummy has nothing to restore."""

    def release(self, holds: Iterable[Hold]) -> None:
        """The dummy holds nothing."""

    def _note(self, victim: int, harm: float) -> None:
        self.harm += harm if victim else -harm


class _Threat(Attack, Use):
    """Player 1's attack or use, in the hands of a reaction."""

    def __init__(self, probe: _Probe, skill: Skill, damage: int) -> None:
        self._probe, self._source, self._damage = probe, Source(1, 0, skill, use=1), damage
        self.cancelled, self.parried = False, 0

    @property
    def source(self) -> Source:
        return self._source

    @property
    def counter(self) -> bool:
        return False

    @property
    def damage(self) -> int:
        return self._damage

    def set_damage(self, damage: int) -> None:
        self._damage = max(damage, 0)

    def reserve(self, effect: Effect) -> None:
        self._probe.run([effect])

    def cancel(self) -> None:
        self.cancelled = True

    def parry(self, reduction: int) -> None:
        self.parried += reduction
