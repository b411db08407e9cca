"""The `Attack` and `Use` objects through which a reacting skill changes what it reacts to."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs

from gameengines.celestial import events as ev
from gameengines.celestial.match.values import value
from gameengines.celestial.rules.operations.base import (
    MAX_DAMAGE,
    Attack,
    Blow,
    Effect,
    Operation,
    Source,
    Use,
)
from gameengines.celestial.rules.operations.reactions import Reduce
from gameengines.celestial.rules.skill import Skill

if TYPE_CHECKING:
    from gameengines.celestial.match.scratch import Scratch


@value
class Reaction:
    """What a skill does about an attack. If a hold does it, `hold` is the use that made the hold."""

    source: Source
    operations: tuple[Operation, ...]
    hold: int | None = None


@value
class Reserved:
    """An effect that a reaction has put off until step 9."""

    reaction: Reaction
    effect: Effect
    times: int


def modified(match: Scratch, damage: int, wanted: int, *, step: int, cause: Skill) -> int:
    """The damage that an attack goes on with, which is never below 0. Any change is logged."""
    if (new := min(max(wanted, 0), MAX_DAMAGE)) != damage:
        match.emit(ev.Modified, step, cause, damage, new)
    return new


@attrs.define(on_setattr=attrs.setters.NO_OP)
class OpenAttack(Attack):
    """`left` and `stopped` count every reduction, even if the attack `pierces` and so ignores them."""

    match: Scratch
    reaction: Reaction
    step: int
    attacker: Source
    is_counter: bool
    pierces: bool
    left: int
    stopped: int = 0
    parried: bool = False
    reserved: tuple[Reserved, ...] = ()

    @property
    def source(self) -> Source:
        return self.attacker

    @property
    def counter(self) -> bool:
        return self.is_counter

    @property
    def damage(self) -> int:
        return self.left

    def set_damage(self, damage: int) -> int:
        before, reacting = self.left, self.reaction.source
        if damage < before:
            damage = min(damage + self.match.sapped(), before)
        if self.pierces and damage < before:
            self.left = max(damage, 0)
            self.match.emit(ev.NoEffect, reacting.player, reacting.skill, "pierced")
        else:
            self.left = modified(self.match, before, damage, step=self.step, cause=reacting.skill)
        self.stopped += (stopped := max(before - self.left, 0))
        return 0 if self.pierces else stopped

    def reserve(self, effect: Effect, *, times: int = 1, against_recoil: bool = False) -> None:
        is_recoil = self.attacker.player == self.reaction.source.player
        if against_recoil or not (is_recoil and isinstance(effect, Blow)):
            self.reserved += (Reserved(self.reaction, effect, times),)

    def parry(self) -> None:
        self.parried = True


@attrs.define(on_setattr=attrs.setters.NO_OP)
class OpenUse(Use):
    """The use was paid for with the panels at the places `paid`, in that `pattern`."""

    match: Scratch
    reacting: Source
    user: Source
    pattern: int
    paid: tuple[int, ...]
    parries: tuple[Reaction, ...]
    cancelled: bool = False

    @property
    def source(self) -> Source:
        return self.user

    def cancel(self) -> None:
        self.match.emit(ev.Cancelled, self.user.player, self.user.skill)
        self.cancelled = True

    def parry(self, reduction: int) -> None:
        self.parries += (Reaction(self.reacting, (Reduce(reduction),)),)

    def snare(self) -> None:
        for place in self.paid:
            self.match.snare_in(self.user.player, self.pattern, place)
