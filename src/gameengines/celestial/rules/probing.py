"""What a skill does, found by running it against a dummy. That works for invented skills too."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from gameengines.celestial.actions import Action, place_of
from gameengines.celestial.rules.ailments import AILMENTS
from gameengines.celestial.rules.fighter import Fighter, Hold, PlanSlot, Slot
from gameengines.celestial.rules.operations.base import (
    DIE,
    Attack,
    AttackReaction,
    Blow,
    Cause,
    Effect,
    Match,
    Source,
    Trait,
    Use,
    UseReaction,
)
from gameengines.celestial.rules.operations.blows import Damage
from gameengines.celestial.rules.panels import KINDS, Pattern, printed
from gameengines.celestial.rules.sheet import Sheet
from gameengines.celestial.rules.skill import Skill, attack_by, reacts_to, use_of

T = TypeVar("T")
_HP = 10  # the dummy's, of twice as many
_MAX_EFFECTS = 32  # an effect may give rise to others for ever
_LARGE_DAMAGE = 99
# What it is worth, in HP, to do each of these to the opponent. They are our estimates, and were not fitted.
_HARM = {"used": 0.3, "snared": 1.5, "turned": 1.2, "lost": 2.5}
_HARM_OF_AN_AILMENT = 1.2
# Skills are bounded in size, which bounds these caches in bytes too.
_cached = functools.lru_cache(maxsize=2048)


class Profile(NamedTuple):
    """What one use of a skill does."""

    blows: tuple[Blow, ...]  # at the opponent
    recoil: int
    heal: int
    harm: float  # all else that it does, as HP
    repeats: bool  # whether a second use in the turn is as good as the first
    vitality: int  # while held


@_cached
def profile(skill: Skill) -> Profile:
    probe = _Probe(skill)
    probe.run(skill.effect)
    return Profile(
        blows=tuple(probe.blows),
        recoil=probe.recoil,
        heal=probe.healed,
        harm=probe.harm,
        repeats=not (probe.slot_lost or "hold" in skill.tags),
        vitality=sum(trait.added_vitality() for trait in skill.while_held),
    )


def is_invented(fighters: Iterable[Fighter]) -> bool:
    """Whether a skill, a panel or an ability of these fighters runs code from outside the library."""
    operations: list[object] = []
    for fighter in fighters:
        for skill in (slot.skill for slot in fighter.slots):
            operations += [*skill.effect, *skill.reaction, *skill.while_held]
        specials = {panel.printed_special for row in fighter.panels for panel in row}
        operations += [trait for each in (*specials, *fighter.abilities) if each for trait in each.traits]
    return any(not type(each).__module__.startswith("gameengines.") for each in operations)


def strength(blow: Blow, skill: Skill, user: Fighter, target: Fighter) -> int:
    """The damage that a blow would start with between these two. Any die shows 4."""
    if isinstance(blow, Damage):
        return blow.damage
    return blow.amount(_Probe(skill, (user, target)), Source(0, 0, skill))


def first_damage(skill: Skill, user: Fighter, target: Fighter) -> int | None:
    """What a skill's attack, or else its counterattack, would start with. None if it makes neither."""
    blows = profile(skill).blows or _counterattacks(skill)
    return strength(blows[0], skill, user, target) if blows else None


@_cached
def _counterattacks(guard: Skill) -> tuple[Blow, ...]:
    return tuple(_met(guard, _plain_attack(KINDS), 0).probe.blows)


@_cached
def on_release(skill: Skill, keeps: int) -> int:
    """The damage that a hold deals when it is released after so many keeps."""
    if not skill.while_held:
        return 0
    probe, hold = _Probe(skill), Hold(skill, slot=0, pattern=0, panels=(), use=1, keeps=keeps)
    for trait in skill.while_held:
        probe.run(trait.released(probe, Source(0, 0, skill), hold))
    return probe.dealt


@_cached
def reduces(guard: Skill, kind: str) -> bool:
    """Whether the guard takes anything from an attack whose one attribute is that kind."""
    return interference(guard, _plain_attack(kind), _LARGE_DAMAGE)[0] < _LARGE_DAMAGE


def _plain_attack(cost: str) -> Skill:
    return Skill("probe", "probe", cost, ["attack", *["sword"] * ("剣" in cost)])


def _met(guard: Skill, attacker: Skill, damage: int) -> _Threat:
    """An attack, after the guard has done all that it does about it."""
    attack = _Threat(_Probe(guard), attacker, damage)
    if reacts_to(guard, attack_by(attacker, counter=False)) or reacts_to(guard, use_of(attacker)):
        for reaction in guard.reaction:
            assert isinstance(reaction, AttackReaction | UseReaction)
            reaction.interfere(attack.probe, Source(0, 0, guard), attack)
    return attack


@_cached
def interference(guard: Skill, attacker: Skill, damage: int) -> tuple[int, float]:
    """The damage that the guard leaves of an attack, and the HP that it wins back besides."""
    attack = _met(guard, attacker, damage)
    return attack.damage, attack.probe.gain


@_cached
def prevented(guard: Skill, skill: Skill) -> float:
    """What it is worth, in HP, to meet one use of the skill with the guard."""
    threat, dummy = profile(skill), _dummy(skill)
    damage = strength(threat.blows[0], skill, dummy, dummy) if threat.blows else 0
    if not (damage or reacts_to(guard, use_of(skill))):
        return 0
    met = _met(guard, skill, damage)
    stopped = 0 if threat.blows and threat.blows[0].pierces and not met.cancelled else damage - met.damage
    others = threat.heal / 2 + threat.harm + on_release(skill, 1) if met.cancelled or met.parried else 0
    return stopped + others + met.probe.gain


@_cached
def _dummy(skill: Skill) -> Fighter:
    """A fighter with a panel of each kind, a plan, and slots for this skill, a sword and a spell."""
    slots = tuple(map(Slot, [skill, _plain_attack("剣"), _plain_attack("火")]))
    sheet = Sheet("", 4, 5, 1, (Pattern("A", tuple(KINDS)),), (skill.name,), 1)
    return Fighter(sheet, 2 * _HP, _HP, 4, 0, (printed(tuple(KINDS)),), slots, plans=(PlanSlot(),))


class _Probe(Match):
    """A match that never changes, and notes what player 0's operations ask of it."""

    def __init__(self, skill: Skill, fighters: tuple[Fighter, Fighter] | None = None) -> None:
        self.skill, self.fighters = skill, fighters or (_dummy(skill),) * 2
        self.blows: list[Blow] = []
        self.dealt, self.recoil, self.healed, self.harm, self.slot_lost = 0, 0, 0, 0.0, False

    @property
    def gain(self) -> float:
        return self.dealt - self.recoil + self.healed + self.harm

    def run(self, effects: Iterable[Effect]) -> None:
        waiting = list(effects)
        for count, effect in enumerate(waiting):
            source = Source(0, 0, self.skill, use=1, dealt=self.dealt)
            if isinstance(effect, Blow):
                self._strike(effect, effect.amount(self, source) * effect.factor(self.fighters[1]))
            elif count < _MAX_EFFECTS and (targets := effect.targets(self, source)) is None:
                waiting += effect.apply(self, source, 0) or ()
            elif count < _MAX_EFFECTS and targets:
                waiting += effect.apply(self, source._replace(target=targets[0]), place_of(targets[0])) or ()

    def _strike(self, blow: Blow, damage: int) -> None:
        if blow.is_recoil:
            self.recoil += damage
        else:
            self.blows.append(blow)
            self.dealt += damage

    def fighter(self, player: int) -> Fighter:
        return self.fighters[player]

    def roll(self, player: int, purpose: str, outcomes: tuple[Any, ...] = DIE) -> Any:
        return outcomes[3]

    def lot(self, player: int, things: Sequence[T]) -> T:
        return things[0]

    def heal(self, player: int, amount: int) -> None:
        if player == 0:
            self.healed += amount
        else:
            self.harm -= amount

    def hurt(self, player: int, damage: int, cause: Cause, *, reducible: bool = True) -> None:
        self._note(player, damage)

    def lose_reflexes(self, player: int) -> None:
        self._note(player, _HARM["lost"])

    def use_up(self, player: int, places: Iterable[int]) -> None:
        for _ in places:
            self._note(player, _HARM["used"])

    def snare(self, player: int, place: int) -> None:
        self._note(player, _HARM["snared"])

    def refresh(self, player: int) -> None:
        """The dummy has used no panel."""

    def grant(self, source: Source, trait: Trait) -> None:
        """What a trait is worth depends on the rest of the turn."""

    def set_vitality(self, player: int, vitality: int) -> None:
        self._note(player, (self.fighters[player].vitality - vitality) / 2)

    def afflict(self, player: int, target: Action, ailment: str, *, needs: int = 1) -> None:
        self._note(player, _HARM_OF_AN_AILMENT * (7 - needs) / 6)

    def lose(self, player: int, target: Action) -> None:
        self._note(player, _HARM["lost"])

    def change_slot(self, player: int, place: int, change: str) -> None:
        self.slot_lost |= (player, change) == (0, "lost")
        self.change_panel(player, place, change)

    def change_panel(self, player: int, place: int, change: str) -> None:
        is_ailment = any(change == ailment.ailing for ailment in AILMENTS.values())
        self._note(player, _HARM_OF_AN_AILMENT if is_ailment else _HARM.get(change, 0))

    def turn_panel(self, player: int, place: int, kind: str) -> None:
        self._note(player, _HARM["turned"])

    def cure(self, player: int, target: Action, ailment: str) -> None:
        """The dummy has no ailments."""

    def rebuild(self, player: int) -> None:
        """The dummy has lost nothing."""

    def crumble(self) -> None:
        """It would do the same to both."""

    def restore(self, player: int) -> None:
        """The dummy has nothing to restore."""

    def release(self, holds: Iterable[Hold]) -> None:
        """The dummy holds nothing."""

    def _note(self, victim: int, harm: float) -> None:
        self.harm += harm if victim else -harm


class _Threat(Attack, Use):
    """A pretend attack or use by player 1, which records what a reaction does to it."""

    def __init__(self, probe: _Probe, skill: Skill, damage: int) -> None:
        self.probe, self._source, self._damage = probe, Source(1, 0, skill, use=1), damage
        self.cancelled = self.parried = False

    @property
    def source(self) -> Source:
        return self._source

    @property
    def counter(self) -> bool:
        return False

    @property
    def damage(self) -> int:
        return self._damage

    def set_damage(self, damage: int) -> int:
        before, self._damage = self._damage, max(damage, 0)
        return max(before - self._damage, 0)

    def reserve(self, effect: Effect, *, times: int = 1, against_recoil: bool = False) -> None:
        self.probe.run([effect] * times)

    def cancel(self) -> None:
        self.cancelled, self._damage = True, 0

    def parry(self, reduction: int = 0) -> None:
        self.parried = True
        self.set_damage(self._damage - reduction)

    def snare(self) -> None:
        self.probe.harm += _HARM["snared"] * self._source.skill.level
