"""Using a skill: the four steps of a use, the ten steps of an attack, and the answers to both.

They call on one another, since an answer is itself a use, and a use attacks.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import attrs

from gameengines.celestial import events as ev
from gameengines.celestial.actions import PASS, Action, action, place_of
from gameengines.celestial.match.board import Frame
from gameengines.celestial.match.fighter import Hold, changed, lifeline
from gameengines.celestial.match.menu import menu
from gameengines.celestial.match.panels import pay
from gameengines.celestial.match.values import value
from gameengines.celestial.ops.base import (
    MAX_DAMAGE,
    Attack,
    AttackReaction,
    Damage,
    Effect,
    Source,
    Use,
    UseReaction,
)
from gameengines.celestial.skills.skill import Skill, attack_by, reacts_to, use_of
from gameengines.celestial.skills.triggers import Occasion

if TYPE_CHECKING:
    from gameengines.celestial.match.scratch import Scratch

Parries = tuple[tuple[Skill, int], ...]
"""Each skill that has parried a use, and what it takes from each attack."""


@value
class Sourced(Frame):
    source: Source


def declare(match: Scratch, player: int, slot: int, *, answer: bool) -> None:
    """Begin a use of the skill in a slot."""
    skill = match.fighters[player].slots[slot].skill
    match.uses += 1
    match.remember(ev.Used(match.turn, player, skill, slot + 1, answer))
    Using(Source(player, slot, skill, match.uses), answer).run(match)


@value
class Using(Sourced):
    answer: bool
    paid: tuple[int, ...] = ()
    parries: Parries = ()
    cancelled: bool = False

    def run(self, match: Scratch) -> None:
        source, user = self.source, match.fighters[self.source.player]
        # 1. Pay.
        row, paid, choices = pay(user.panels[user.current], source.skill.cost, self.paid)
        match.set_row(source.player, user.current, row)
        use = Using(source, self.answer, paid)
        if choices:
            match.ask(use, source.player, "pay", [action("panel", place + 1) for place in choices])
            return
        match.tell(_paid, source, paid)
        # 2. Answers to the use.
        _offer_answers(match, use, 1 - source.player)

    def choose(self, match: Scratch, action: Action) -> None:
        match.stack.append(Using(self.source, self.answer, (*self.paid, place_of(action))))

    def after_answers(self, match: Scratch) -> None:
        source, skill = self.source, self.source.skill
        # 3. Stop if cancelled, and otherwise hold.
        if self.cancelled:
            return
        if "hold" in skill.tags:
            assert source.use is not None
            pattern = match.fighters[source.player].current
            match.hold(source.player, Hold(skill, source.slot, pattern, panels=self.paid, use=source.use))
        # 4. Effects.
        if self.answer:
            _answer(match, source)
        elif blows := tuple([effect for effect in skill.effect if isinstance(effect, Damage)]):
            match.stack.append(_attack(source, blows, parries=self.parries, first=True))
        else:
            match.then([Resolving(source, effect) for effect in skill.effect])

    def occasion(self) -> Occasion:
        return use_of(self.source.skill)

    def after_reaction(self, match: Scratch, reacting: Source) -> Using:
        use = _OpenUse(match, reacting, self)
        for reaction in reacting.skill.reaction:
            assert isinstance(reaction, UseReaction)
            reaction.interfere(match, reacting, use)
        return use.frame


@value
class Attacking(Sourced):
    target: int
    damage: int
    multiplier: int
    counter: bool
    parries: Parries
    first: bool  # of its use
    later: tuple[Damage, ...]
    reserved: tuple[Frame, ...] = ()

    def run(self, match: Scratch) -> None:
        source, attack = self.source, self
        attacker = match.fighters[source.player]
        match.tell(ev.Attacked, source.player, self.target, source.skill, self.damage, self.counter)
        # 1. The Weaken of the slot that it comes from.
        if weaken := attacker.slots[source.slot].weaken:
            attack = attack.dealing(match, attack.damage - weaken, source.skill, step=1)
        # 2. The attacker's holds.
        for hold in attacker.active_holds:
            match.work += len(hold.skill.while_held)
            for trait in hold.skill.while_held:
                attack = attack.dealing(match, attack.damage + trait.added_damage(), hold.skill, step=2)
        # 3. The target's holds interfere, oldest first.
        for hold in match.fighters[self.target].active_holds:
            if reacts_to(hold.skill, attack.occasion()):
                attack = attack.after_reaction(match, Source(self.target, hold.slot, hold.skill), step=3)
        # 4. The parries that answered the use.
        for skill, reduction in self.parries:
            attack = attack.dealing(match, attack.damage - reduction, skill, step=4)
        # 5. The target's passives.
        _offer_answers(match, attack, self.target)

    def after_answers(self, match: Scratch) -> None:
        source = self.source
        # 6. Multiply.
        damage = self.damage
        if self.multiplier != 1:
            damage = self.dealing(match, damage * self.multiplier, source.skill, step=6).damage
        # 7. Deal the damage.
        self._deal(match, damage)
        frames: list[Frame] = []
        # 8. The skill's other effects, unless it was parried.
        if self.first:
            frames += [Parried(source)] if self.parries else _other_effects(source, dealt=damage)
        # 9. What was reserved.
        frames += self.reserved
        # 10. The skill's next attack.
        if self.later:
            frames.append(_attack(source, self.later, parries=self.parries))
        match.then(frames)

    def _deal(self, match: Scratch, damage: int) -> None:
        target = match.fighters[self.target]
        if damage:
            target = match.fighters[self.target] = changed(target, hp=target.hp - damage)
        match.remember(self.as_hit(match.turn, damage=damage, hp=target.hp))
        if damage and (hold := lifeline(target)):
            match.set_vitality(self.target, target.vitality - 1)
            match.check_defeat(match.fighters)
            if target.hp <= 0:
                match.tell(ev.Endured, self.target, hold.skill)
        elif target.hp <= 0 or target.vitality <= 0:
            match.check_defeat(match.fighters)

    def as_hit(self, turn: int, *, damage: int, hp: int) -> ev.Hit:
        source = self.source
        return ev.Hit(
            turn, source.player, self.target, skill=source.skill, damage=damage, counter=self.counter, hp=hp
        )

    def dealing(self, match: Scratch, damage: int, cause: Skill, *, step: int) -> Attacking:
        """The attack with another damage, floored at 0."""
        if (damage := min(max(damage, 0), MAX_DAMAGE)) == self.damage:
            return self
        match.tell(ev.Modified, step, cause, self.damage, damage)
        return self.but(damage=damage, reserved=self.reserved)

    def but(self, *, damage: int, reserved: tuple[Frame, ...]) -> Attacking:
        """The attack with the two things that can change about it, quicker than `attrs.evolve` gives it."""
        return Attacking(
            self.source,
            self.target,
            damage,
            multiplier=self.multiplier,
            counter=self.counter,
            parries=self.parries,
            first=self.first,
            later=self.later,
            reserved=reserved,
        )

    def occasion(self) -> Occasion:
        return attack_by(self.source.skill, counter=self.counter)

    def after_reaction(self, match: Scratch, reacting: Source, *, step: int = 5) -> Attacking:
        attack = _OpenAttack(match, reacting, step, self)
        for reaction in reacting.skill.reaction:
            assert isinstance(reaction, AttackReaction)
            reaction.interfere(match, reacting, attack)
        match.work += len(reacting.skill.reaction)
        if step == 5 and attack.frame is self and not self.damage:
            match.tell(ev.NoEffect, reacting.player, reacting.skill, "no_damage")
        return attack.frame


@value
class Answering(Frame):
    """`player` may answer a use or an attack with passives, one after another."""

    subject: Using | Attacking
    player: int
    tried: tuple[str, ...] = ()  # the skills that have answered it

    def run(self, match: Scratch) -> None:
        if not (isinstance(self.subject, Using) and self.subject.cancelled):
            _offer_answers(match, self.subject, self.player, self.tried)

    def choose(self, match: Scratch, action: Action) -> None:
        if action.kind == "pass":
            self.subject.after_answers(match)
        else:
            skill = match.fighters[self.player].slots[place_of(action)].skill
            match.stack.append(Answering(self.subject, self.player, (*self.tried, skill.name)))
            declare(match, self.player, place_of(action), answer=True)


@value
class Resolving(Sourced):
    """One effect: aim it if it needs a target, apply it, and release the holds that it has broken."""

    effect: Effect

    def run(self, match: Scratch) -> None:
        if isinstance(self.effect, Damage):
            match.stack.append(_attack(self.source, (self.effect,)))
        elif (targets := self.effect.targets(match, self.source)) is None:
            self._apply(match, 0)
        elif targets:
            match.ask(self, self.source.player, "aim_slot" if targets[0].kind == "slot" else "aim", targets)
        else:
            match.tell(ev.NoEffect, self.source.player, self.source.skill, "no_target")

    def choose(self, match: Scratch, action: Action) -> None:
        self._apply(match, place_of(action))

    def _apply(self, match: Scratch, place: int) -> None:
        if further := self.effect.apply(match, self.source, place):
            match.then([Resolving(self.source, effect) for effect in further])
        match.release_broken()


@value
class Parried(Sourced):
    """Step 8 of a use that was parried: its other effects are dropped, and its hold is released."""

    def run(self, match: Scratch) -> None:
        source, skill = self.source, self.source.skill
        if "hold" in skill.tags or not all(isinstance(effect, Damage) for effect in skill.effect):
            match.tell(ev.Parried, source.player, skill)
            match.release([hold for hold in match.fighters[source.player].holds if hold.use == source.use])


def _paid(source: Source, places: tuple[int, ...]) -> ev.Paid:
    return ev.Paid(source.player, tuple([place + 1 for place in places]), source.skill.cost)


def _offer_answers(
    match: Scratch, subject: Using | Attacking, player: int, tried: tuple[str, ...] = ()
) -> None:
    untried: list[Action] = []
    again: list[Action] = []
    fighter = match.fighters[player]
    for place in menu(match.offers[player], fighter.panels[fighter.current]).passives:
        skill = fighter.slots[place].skill
        if reacts_to(skill, subject.occasion()):
            (again if skill.name in tried else untried).append(action("use", place + 1))
    if untried or again:
        match.ask(Answering(subject, player, tried), player, "answer", [*untried, PASS, *again])
    else:
        subject.after_answers(match)


def _answer(match: Scratch, source: Source) -> None:
    """An answer takes effect by interfering with what it answers, which waits at the top of the stack."""
    top = len(match.stack) - 1
    waiting = match.stack[top]
    assert isinstance(waiting, Answering)
    match.stack[top] = Answering(waiting.subject.after_reaction(match, source), waiting.player, waiting.tried)


def _attack(
    source: Source,
    blows: tuple[Damage, ...],
    *,
    parries: Parries = (),
    first: bool = False,
    counter: bool = False,
) -> Attacking:
    """The attack that the first of these blows makes, with the others to follow."""
    blow = blows[0]
    return Attacking(
        source,
        target=source.player if blow.to == "self" else 1 - source.player,
        damage=blow.damage,
        multiplier=blow.multiplier,
        counter=counter,
        parries=parries,
        first=first,
        later=blows[1:],
    )


def _other_effects(source: Source, *, dealt: int) -> Sequence[Frame]:
    if len(source.skill.effect) == 1:
        return ()
    source = Source(source.player, source.slot, source.skill, use=source.use, dealt=dealt)
    return [Resolving(source, effect) for effect in source.skill.effect if not isinstance(effect, Damage)]


@attrs.define(on_setattr=attrs.setters.NO_OP)
class _OpenAttack(Attack):
    """An attack in the hands of the skill that is `reacting` to it."""

    match: Scratch
    reacting: Source
    step: int
    frame: Attacking

    @property
    def source(self) -> Source:
        return self.frame.source

    @property
    def counter(self) -> bool:
        return self.frame.counter

    @property
    def damage(self) -> int:
        return self.frame.damage

    def set_damage(self, damage: int) -> None:
        self.frame = self.frame.dealing(self.match, damage, self.reacting.skill, step=self.step)

    def reserve(self, effect: Effect) -> None:
        source = Source(self.reacting.player, self.reacting.slot, self.reacting.skill, use=None)
        later = (
            _attack(source, (effect,), counter=True)
            if isinstance(effect, Damage)
            else Resolving(source, effect)
        )
        self.frame = self.frame.but(damage=self.damage, reserved=(*self.frame.reserved, later))


@attrs.define(on_setattr=attrs.setters.NO_OP)
class _OpenUse(Use):
    """A use in the hands of the skill that is `reacting` to it."""

    match: Scratch
    reacting: Source
    frame: Using

    @property
    def source(self) -> Source:
        return self.frame.source

    def cancel(self) -> None:
        self.match.tell(ev.Cancelled, self.source.player, self.source.skill)
        self.frame = attrs.evolve(self.frame, cancelled=True)

    def parry(self, reduction: int) -> None:
        self.frame = attrs.evolve(self.frame, parries=(*self.frame.parries, (self.reacting.skill, reduction)))
