"""Using a skill and attacking, by the earlier rules."""

from __future__ import annotations

import attrs

from gameengines.celestial import events as ev
from gameengines.celestial.actions import PASS, Action, action, place_of
from gameengines.celestial.match import interference
from gameengines.celestial.match import resolution as today
from gameengines.celestial.match.board import Frame
from gameengines.celestial.match.interference import Reaction, Reserved, modified
from gameengines.celestial.match.scratch import Scratch
from gameengines.celestial.match.values import value
from gameengines.celestial.rules.operations.base import AttackReaction, Blow, Effect, Source
from gameengines.celestial.rules.operations.reactions import Reduce
from gameengines.celestial.rules.panels import can_pay, free_kinds, pay
from gameengines.celestial.rules.skill import reacts_to


def declare(match: Scratch, player: int, slot: int, *, answer: bool) -> None:
    user = match.fighters[player]
    match.uses += 1
    match.remember(ev.Used(match.turn, player, user.slots[slot].skill, slot + 1, answer))
    Using(Source(player, slot, user.slots[slot].skill, match.uses), answer, user.current).run(match)


@value
class Using(today.Using):
    """A parry did not stop the hold from being made, nor a skill that makes no attack."""

    def run(self, match: Scratch) -> None:
        source = self.source
        row, paid, choices = pay(
            match.fighters[source.player].panels[self.pattern], source.skill.cost, self.paid
        )
        match.set_row(source.player, self.pattern, row)
        use = Using(source, self.answer, self.pattern, paid)
        if choices:
            match.ask(use, source.player, "pay", [action("panel", place + 1) for place in choices])
            return
        match.emit(today.paid_event, source, paid)
        match.after_use(source.player, paid)
        Answering(use, 1 - source.player).run(match)

    def after_answers(self, match: Scratch) -> None:
        source, skill = self.source, self.source.skill
        if self.cancelled:
            return
        if "hold" in skill.tags:
            match.hold(source.player, self.as_hold())
        if self.answer:
            waiting = match.stack[top := len(match.stack) - 1]
            assert isinstance(waiting, Answering)
            subject = waiting.subject.answered_by(match, Reaction(source, skill.reaction))
            match.stack[top] = attrs.evolve(waiting, subject=subject)
        elif blows := tuple([effect for effect in skill.effect if isinstance(effect, Blow)]):
            match.stack.append(Striking(source, blows, parries=self.parries, is_first=True))
        else:
            match.then([Resolving(source, effect) for effect in skill.effect])


@value
class Resolving(today.Resolving):
    def run(self, match: Scratch) -> None:
        if isinstance(self.effect, Blow):
            match.stack.append(Striking(self.source, (self.effect,)))
        else:
            super().run(match)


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
        Answering(attack, target).run(match)


class OpenAttack(interference.OpenAttack):
    """Any counterattack could be provoked by one's own recoil."""

    def reserve(self, effect: Effect, *, times: int = 1, against_recoil: bool = False) -> None:
        super().reserve(effect, times=times, against_recoil=True)


@value
class Attacking(today.Attacking):
    """No rule ended a chain of counterattacks that dealt nothing."""

    def met_by(self, match: Scratch, reaction: Reaction, *, step: int) -> Attacking:
        strike, match.acting = self.strike, reaction.source
        pierces = strike.blows[0].pierces
        attack = OpenAttack(match, reaction, step, self.source, strike.counter, pierces, self.damage)
        for operation in reaction.operations:
            assert isinstance(operation, AttackReaction)
            operation.interfere(match, reaction.source, attack)
        match.work += len(reaction.operations)
        stopped, reserved = self.stopped + attack.stopped, self.reserved + attack.reserved
        return attrs.evolve(self, damage=attack.left, stopped=stopped, reserved=reserved)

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
            assert isinstance(each, Reserved)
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

    def run(self, match: Scratch) -> None:
        subject, fighter = self.subject, match.fighters[self.player]
        free, tried = (
            free_kinds(fighter.panels[fighter.current]),
            {fighter.slots[at].skill.name for at in self.tried},
        )
        by_default: list[Action] = []
        on_request: list[Action] = []
        for use, place, cost in (
            () if isinstance(subject, Using) and subject.cancelled else match.offers[self.player].every
        ):
            skill = fighter.slots[place].skill
            if "passive" in skill.tags and can_pay(free, cost) and reacts_to(skill, subject.occasion()):
                (on_request if skill.name in tried else by_default).append(use)
        match.ask(self, self.player, "answer", [*by_default, PASS, *on_request])

    def choose(self, match: Scratch, action: Action) -> None:
        if action.kind == "pass":
            self.subject.after_answers(match)
        else:
            match.stack.append(attrs.evolve(self, tried=(*self.tried, place_of(action))))
            declare(match, self.player, place_of(action), answer=True)
