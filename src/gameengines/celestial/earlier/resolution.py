"""Using a skill and attacking, by the earlier rules."""

from __future__ import annotations

from typing import ClassVar

import attrs

from gameengines.celestial import events as ev
from gameengines.celestial.match import interference
from gameengines.celestial.match import resolution as today
from gameengines.celestial.match.board import Frame
from gameengines.celestial.match.interference import modified
from gameengines.celestial.match.scratch import Scratch
from gameengines.celestial.match.values import value
from gameengines.celestial.rules.fighter import Fighter
from gameengines.celestial.rules.operations.base import Blow, Effect, Source
from gameengines.celestial.rules.operations.reactions import Reduce


@value
class Using(today.Using):
    """A parry did not stop the hold from being made, nor a skill that makes no attack."""

    def offer_answers(self, match: Scratch) -> None:
        Answering.offer(match, self, 1 - self.source.player)

    def after_answers(self, match: Scratch) -> None:
        source, skill = self.source, self.source.skill
        if self.cancelled:
            return
        if "hold" in skill.tags:
            self.hold(match)
        if self.answer:
            self.interfere(match)
        elif blows := tuple([effect for effect in skill.effect if isinstance(effect, Blow)]):
            match.stack.append(Striking(source, blows, parries=self.parries, is_first=True))
        else:
            match.then([Resolving(source, effect) for effect in skill.effect])


@value
class Resolving(today.Resolving):
    def as_attack(self, blow: Blow) -> Frame:
        return Striking(self.source, (blow,))


@value
class Striking(today.Striking):
    """A recoil was an attack like any other, and a parry only took a number from the damage."""

    is_first: bool = False  # of its use

    def run(self, match: Scratch) -> None:
        source, skill, blow = self.source, self.source.skill, self.blows[0]
        attacker = match.fighters[source.player]
        target = source.player if blow.is_recoil else 1 - source.player
        damage = blow.amount(match, source)
        match.emit(ev.Attacked, source.player, target, skill, damage, self.counter)
        damage = modified(match, damage, damage - attacker.slots[source.slot].weaken, step=1, cause=skill)
        for hold in attacker.active_holds:
            match.work += len(hold.skill.while_held)
            for trait in hold.skill.while_held:
                damage = modified(match, damage, damage + trait.added_damage(), step=2, cause=hold.skill)
        attack = Attacking(source, self, target, damage).met_by_holds(match)
        for parry in self.parries:
            reduction = sum([each.reduce for each in parry.operations if isinstance(each, Reduce)])
            left = modified(match, attack.damage, attack.damage - reduction, step=4, cause=parry.source.skill)
            attack = attrs.evolve(attack, damage=left, stopped=attack.stopped + attack.damage - left)
        Answering.offer(match, attack, target)


class OpenAttack(interference.OpenAttack):
    """Any counterattack could be provoked by one's own recoil."""

    def reserve(self, effect: Effect, *, times: int = 1, against_recoil: bool = False) -> None:
        super().reserve(effect, times=times, against_recoil=True)


@value
class Attacking(today.Attacking):
    """No rule ended a chain of counterattacks that dealt nothing."""

    opened_as: ClassVar[type[interference.OpenAttack]] = OpenAttack

    def after_answers(self, match: Scratch) -> None:
        source, strike = self.source, self.strike
        assert isinstance(strike, Striking)
        damage = self.multiplied(match)
        self.emit_hit(match, damage)
        match.deal(self.target, damage)
        frames: list[Frame] = []
        if strike.is_first and strike.parries:
            frames.append(Parried(source, source.use))
        elif strike.is_first:
            dealing = source._replace(dealt=damage)
            frames += [Resolving(dealing, each) for each in source.skill.effect if not isinstance(each, Blow)]
        for each in self.reserved:
            reacting = each.reaction.source._replace(use=None)
            frames.append(_reserved(reacting, each.effect, each.times))
        if strike.blows[1:]:
            frames.append(attrs.evolve(strike, blows=strike.blows[1:], is_first=False))
        match.then(frames)


def _reserved(source: Source, effect: Effect, times: int) -> Frame:
    if isinstance(effect, Blow):
        return Striking(source, (effect,) * times, counter=True)
    return Resolving(source, effect)


@value
class Parried(today.Parried):
    """The hold that the parried use had made was released."""

    def run(self, match: Scratch) -> None:
        skill = self.source.skill
        if "hold" in skill.tags or not all(isinstance(effect, Blow) for effect in skill.effect):
            super().run(match)


@value
class Answering(today.Answering):
    """By default each skill answered once, however many slots had it."""

    use: ClassVar[type[today.Using]] = Using

    @staticmethod
    def has_had_its_say(fighter: Fighter, place: int, tried: tuple[int, ...]) -> bool:
        return any(fighter.slots[other].skill.name == fighter.slots[place].skill.name for other in tried)
