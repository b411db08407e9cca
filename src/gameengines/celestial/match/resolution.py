"""Using a skill: the four steps of a use, the ten steps of an attack, and the answers to both.

They call on one another, since an answer is itself a use, and a use attacks. Whatever comes next goes on the
match's stack of frames, so a chain of counterattacks may be of any length.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, Self

import attrs

from gameengines.celestial import events as ev
from gameengines.celestial.actions import PASS, Action, action, place_of
from gameengines.celestial.match import work
from gameengines.celestial.match.board import Frame, Struck
from gameengines.celestial.match.interference import OpenAttack, OpenUse, Reaction, Reserved, modified
from gameengines.celestial.match.values import value
from gameengines.celestial.rules.ailments import sap
from gameengines.celestial.rules.fighter import Fighter, Hold
from gameengines.celestial.rules.operations.base import AttackReaction, Blow, Effect, Source, UseReaction
from gameengines.celestial.rules.operations.blows import Damage
from gameengines.celestial.rules.panels import can_pay, free_kinds, pay
from gameengines.celestial.rules.skill import attack_by, firing_of, reacts_to, stacks, use_of
from gameengines.celestial.rules.triggers import Occasion

if TYPE_CHECKING:
    from gameengines.celestial.match.scratch import Scratch


@value
class Sourced(Frame):
    """A frame that is part of what one skill does."""

    source: Source


# A use


@value
class Using(Sourced):
    """A use of a skill. If a released hold is attacking, that hold is `fired`, and nothing is paid."""

    answer: bool
    paid: tuple[int, ...] = ()
    parries: tuple[Reaction, ...] = ()
    cancelled: bool = False
    fired: Hold | None = None

    @classmethod
    def declare(cls, match: Scratch, player: int, slot: int, *, answer: bool) -> None:
        """Begin a use of the skill in a slot."""
        skill = match.fighters[player].slots[slot].skill
        match.uses += 1
        match.remember(ev.Used(match.turn, player, skill, slot + 1, answer))
        cls(Source(player, slot, skill, match.uses), answer).run(match)

    def run(self, match: Scratch) -> None:
        source, user = self.source, match.fighters[self.source.player]
        # 1. Pay. When all is paid, Poison hurts.
        row, paid, choices = pay(user.panels[user.current], source.skill.cost, self.paid)
        match.set_row(source.player, user.current, row)
        use = type(self)(source, self.answer, paid)
        if choices:
            match.ask(use, source.player, "pay", [action("panel", place + 1) for place in choices])
            return
        match.emit(_paid, source, paid)
        if match.any_ailment:
            match.sting(source.player, paid)
        # 2. Answers to the use.
        use.offer_answers(match)

    def choose(self, match: Scratch, action: Action) -> None:
        match.stack.append(type(self)(self.source, self.answer, (*self.paid, place_of(action))))

    def offer_answers(self, match: Scratch) -> None:
        Answering.offer(match, self, 1 - self.source.player)

    def after_answers(self, match: Scratch) -> None:
        source, skill = self.source, self.source.skill
        effects = self._effects(match) if self.fired else skill.effect
        blows, others = _sorted(effects)
        # 3. Unless it was cancelled or parried, a hold skill is now held.
        if self.cancelled or (self.parries and not blows):
            self._come_to_nothing(match)
            return
        if "hold" in skill.tags and not (self.parries or self.fired):
            self.hold(match)
        # 4. Effects.
        if self.answer:
            self.interfere(match)
        elif blows:
            match.stack.append(Striking(source, blows, others, self.parries, fired=self.fired))
        else:
            match.then([Resolving(source, effect) for effect in effects])

    def _effects(self, match: Scratch) -> Sequence[Effect]:
        assert self.fired is not None
        source = match.acting = self.source
        return [
            each for trait in source.skill.while_held for each in trait.released(match, source, self.fired)
        ]

    def _come_to_nothing(self, match: Scratch) -> None:
        """The use made no attack, so each skill that parried it makes its counterattack now."""
        if not self.cancelled:
            match.emit(ev.Parried, self.source.player, self.source.skill)
        nothing = Attacking(self.source, Striking(self.source, (Damage(0),)), 1 - self.source.player, 0)
        for parry in self.parries:
            nothing = nothing.met_by(match, parry, step=4)
        match.then(nothing.reserved_frames(dealt=0))

    def hold(self, match: Scratch) -> None:
        source, pattern = self.source, match.fighters[self.source.player].current
        assert source.use is not None
        match.hold(source.player, Hold(source.skill, source.slot, pattern, panels=self.paid, use=source.use))

    def interfere(self, match: Scratch) -> None:
        """An answer takes effect on what it answers, which waits at the top of the stack."""
        top = len(match.stack) - 1
        waiting = match.stack[top]
        assert isinstance(waiting, Answering)
        subject = waiting.subject.answered_by(match, self.source)
        match.stack[top] = type(waiting)(subject, waiting.player, waiting.tried)

    def occasion(self) -> Occasion:
        return firing_of(self.source.skill) if self.fired else use_of(self.source.skill)

    def answered_by(self, match: Scratch, reacting: Source) -> Self:
        """The use after an answer. A skill whose reactions are to attacks parries it, and acts at step 4."""
        pattern = self.fired.pattern if self.fired else match.fighters[self.source.player].current
        use = OpenUse(match, reacting, self.source, pattern, self.paid, self.parries)
        match.acting = reacting
        if isinstance(reacting.skill.reaction[0], AttackReaction):
            use.parries += (Reaction(reacting, reacting.skill.reaction),)
        for operation in reacting.skill.reaction:
            if isinstance(operation, UseReaction):
                operation.interfere(match, reacting, use)
        return attrs.evolve(self, parries=use.parries, cancelled=use.cancelled)


def _sorted(effects: Sequence[Effect]) -> tuple[tuple[Blow, ...], tuple[Effect, ...]]:
    """Split effects into those that attack and those that do not."""
    blows: tuple[Blow, ...] = ()
    others: tuple[Effect, ...] = ()
    for effect in effects:
        if isinstance(effect, Blow):
            blows += (effect,)
        else:
            others += (effect,)
    return blows, others


def _paid(source: Source, places: tuple[int, ...]) -> ev.Paid:
    return ev.Paid(source.player, tuple([place + 1 for place in places]), source.skill.cost)


@value
class Firing(Sourced):
    """A released hold attacks. That is a use, from step 2."""

    hold: Hold

    def run(self, match: Scratch) -> None:
        player, skill = self.source.player, self.source.skill
        match.uses += 1
        match.history.append(ev.Used(match.turn, player, skill, self.hold.slot + 1, answer=False))
        match.emit(ev.Fired, player, skill)
        source = self.source._replace(use=match.uses)
        Using(source, answer=False, paid=self.hold.panels, fired=self.hold).offer_answers(match)


@value
class Resolving(Sourced):
    """One effect: aim it if it needs a target, apply it, and check holds."""

    effect: Effect

    def run(self, match: Scratch) -> None:
        if isinstance(self.effect, Blow):
            match.stack.append(self.as_attack(self.effect))
        elif (targets := self.effect.targets(match, self.source)) is None:
            self._apply(match, self.source, 0)
        else:
            # Listing the targets goes through the plans, of which a sheet may have thousands.
            match.work += (len(match.fighters[0].plans) + len(match.fighters[1].plans)) // work.PLACES_LISTED
            if targets:
                match.ask(self, self.source.player, _aiming(targets), targets)
            else:
                match.emit(ev.NoEffect, self.source.player, self.source.skill, "no_target")

    def as_attack(self, blow: Blow) -> Frame:
        return Striking(self.source, (blow,))

    def choose(self, match: Scratch, action: Action) -> None:
        self._apply(match, self.source._replace(target=action), place_of(action))

    def _apply(self, match: Scratch, source: Source, place: int) -> None:
        match.acting = source
        if further := self.effect.apply(match, source, place):
            match.then([type(self)(self.source, effect) for effect in further])
        match.release_broken()


def _aiming(targets: Sequence[Action]) -> str:
    """The question: ``aim_slot`` or ``aim_plan`` if all the targets are such, and otherwise ``aim``."""
    kind = targets[0].kind
    return f"aim_{kind}" if kind != "panel" and all(target.kind == kind for target in targets) else "aim"


# An attack or a counterattack


@value
class Striking(Sourced):
    """An attack that is about to begin: steps 1 to 5.

    Attributes:
        blows: The first is this attack, and the rest follow at step 10.
        others: The skill's other effects, for step 8.
        parries: The skills that parried its use, for step 4.
        counter: Whether it is a counterattack.
        hold: If it is a hold's counterattack, the use that made the hold.
        answers_a_dud: Whether it answers a counterattack that dealt no damage.
        fired: The hold, if this is its attack on release.
    """

    blows: tuple[Blow, ...]
    others: tuple[Effect, ...] = ()
    parries: tuple[Reaction, ...] = ()
    counter: bool = False
    hold: int | None = None
    answers_a_dud: bool = False
    fired: Hold | None = None

    def run(self, match: Scratch) -> None:
        source, skill, blow = self.source, self.source.skill, self.blows[0]
        attacker, is_recoil = match.fighters[source.player], blow.is_recoil
        target = source.player if is_recoil else 1 - source.player
        damage = blow.amount(match, source)
        match.emit(ev.Attacked, source.player, target, skill, damage, self.counter)
        # 1. Subtract the Weaken of the slot that it comes from.
        if ailments := attacker.slots[source.slot].ailments:
            damage = modified(match, damage, damage - sap(ailments), step=1, cause=skill)
        # 2. Add for the attacker's holds.
        for hold in () if is_recoil else attacker.active_holds:
            match.work += len(hold.skill.while_held)
            bonus = sum([trait.added_damage() for trait in hold.skill.while_held if trait.boosts(skill)])
            damage = modified(match, damage, damage + bonus, step=2, cause=hold.skill)
        # 3. The target's holds interfere, oldest first.
        attack = Attacking(source, self, target, damage)
        if match.fighters[target].holds:
            attack = attack.met_by_holds(match)
        # 4. The skills that parried the use interfere.
        for parry in () if is_recoil else self.parries:
            attack = attack.met_by(match, parry, step=4)
        # 5. The target answers with passives.
        if is_recoil:
            attack.after_answers(match)
        else:
            Answering.offer(match, attack, target)


@value
class Attacking(Sourced):
    """An attack under way, which waits at step 5 for answers: then steps 6 to 10.

    `damage` and `stopped` count reductions at face value, as plans do, even if the attack pierces them.
    """

    strike: Striking
    target: int
    damage: int
    stopped: int = 0
    parried: bool = False
    reserved: tuple[Reserved, ...] = ()

    opened_as: ClassVar[type[OpenAttack]] = OpenAttack

    def after_answers(self, match: Scratch) -> None:
        source, strike = self.source, self.strike
        # 6. Multiply.
        damage = self.multiplied(match)
        # 7. Deal the damage.
        self.emit_hit(match, damage)
        if damage:
            match.deal(self.target, damage, is_recoil=self.target == source.player)
        frames: list[Frame] = []
        # 8. Run the skill's other effects, unless it was parried.
        if self.parried or strike.parries:
            frames += [Parried(source, strike.hold)] if strike.others or strike.hold else []
        elif strike.others:
            dealing = source._replace(dealt=damage)
            frames += [Resolving(dealing, effect) for effect in strike.others]
        # 9. Run what was reserved.
        if self.reserved:
            frames += self.reserved_frames(dealt=damage)
        # 10. Make the skill's next attack.
        if strike.blows[1:]:
            frames.append(attrs.evolve(strike, blows=strike.blows[1:], others=()))
        match.then(frames)

    @property
    def real_damage(self) -> int:
        return self.damage + self.stopped if self.strike.blows[0].pierces else self.damage

    def multiplied(self, match: Scratch) -> int:
        damage, factor = self.real_damage, self.strike.blows[0].factor(match.fighters[self.target])
        return (
            damage
            if factor == 1
            else modified(match, damage, damage * factor, step=6, cause=self.source.skill)
        )

    def emit_hit(self, match: Scratch, damage: int) -> None:
        source, hp = self.source, match.fighters[self.target].hp - damage
        stopped = 0 if self.strike.blows[0].pierces else self.stopped
        match.history.append(self.as_plans_see_it(match.turn, damage, assigned=damage + stopped))
        match.emit(
            ev.Hit, match.turn, source.player, self.target, source.skill, damage, self.strike.counter, hp
        )

    def as_plans_see_it(self, turn: int, damage: int, *, assigned: int) -> Struck:
        source = self.source
        return Struck(
            turn, source.player, self.target, source.skill.name, self.strike.counter, damage, assigned
        )

    def reserved_frames(self, *, dealt: int) -> list[Frame]:
        """Holds stop striking back after two counterattacks in a row deal nothing, or it might never end."""
        is_dud = self.strike.counter and not dealt
        frames: list[Frame] = []
        for each in self.reserved:
            source, hold = each.reaction.source._replace(use=None), each.reaction.hold
            if not isinstance(each.effect, Blow):
                frames.append(Resolving(source, each.effect))
            elif not (hold and is_dud and self.strike.answers_a_dud):
                blows = (each.effect,) * each.times
                frames.append(Striking(source, blows, counter=True, hold=hold, answers_a_dud=is_dud))
        return frames

    def occasion(self) -> Occasion:
        return attack_by(self.source.skill, counter=self.strike.counter)

    def met_by_holds(self, match: Scratch) -> Self:
        attack = self
        for hold in match.fighters[self.target].active_holds:
            if reacts_to(hold.skill, self.occasion()):
                reaction = Reaction(Source(self.target, hold.slot, hold.skill), hold.skill.reaction, hold.use)
                attack = attack.met_by(match, reaction, step=3)
        return attack

    def answered_by(self, match: Scratch, reacting: Source) -> Self:
        attack = self.met_by(match, Reaction(reacting, reacting.skill.reaction), step=5)
        if not (self.real_damage or attack.damage) and attack.reserved == self.reserved:
            match.emit(ev.NoEffect, reacting.player, reacting.skill, "no_damage")
        return attack

    def met_by(self, match: Scratch, reaction: Reaction, *, step: int) -> Self:
        """The attack after a reaction has interfered with it."""
        strike, match.acting = self.strike, reaction.source
        attack = self.opened_as(
            match, reaction, step, self.source, strike.counter, strike.blows[0].pierces, self.damage
        )
        for operation in reaction.operations:
            assert isinstance(operation, AttackReaction)
            operation.interfere(match, reaction.source, attack)
        match.work += len(reaction.operations)
        return type(self)(
            self.source,
            strike,
            self.target,
            attack.left,
            stopped=self.stopped + attack.stopped,
            parried=self.parried or attack.parried,
            reserved=self.reserved + attack.reserved,
        )


@value
class Parried(Sourced):
    """Step 8 of a parried attack. If a hold made the attack, `hold` is the use that made the hold."""

    hold: int | None

    def run(self, match: Scratch) -> None:
        match.emit(ev.Parried, self.source.player, self.source.skill)
        match.release([hold for hold in match.fighters[self.source.player].holds if hold.use == self.hold])


# Answers to either


@value
class Answering(Frame):
    """`player` may answer a use or an attack with passives, one after another.

    The slots `tried` have done so.
    """

    subject: Using | Attacking
    player: int
    tried: tuple[int, ...] = ()

    use: ClassVar[type[Using]] = Using

    @classmethod
    def offer(
        cls, match: Scratch, subject: Using | Attacking, player: int, tried: tuple[int, ...] = ()
    ) -> None:
        """Ask for an answer if one is possible. The default is the first, so unwise ones follow ``pass``."""
        offers, fighter = match.offers[player], match.fighters[player]
        by_default: list[Action] = []
        on_request: list[Action] = []
        if passives := offers.against_uses if isinstance(subject, Using) else offers.against_attacks:
            free = free_kinds(fighter.panels[fighter.current])
            for use, place, cost in passives:
                if can_pay(free, cost) and reacts_to(fighter.slots[place].skill, subject.occasion()):
                    (on_request if cls.has_had_its_say(fighter, place, tried) else by_default).append(use)
        if by_default or on_request:
            match.ask(cls(subject, player, tried), player, "answer", [*by_default, PASS, *on_request])
        else:
            subject.after_answers(match)

    @staticmethod
    def has_had_its_say(fighter: Fighter, place: int, tried: tuple[int, ...]) -> bool:
        skill = fighter.slots[place].skill
        is_held = fighter.holds and any(skill == hold.skill for hold in fighter.active_holds)
        return place in tried or bool(is_held and not stacks(skill))

    def run(self, match: Scratch) -> None:
        if isinstance(self.subject, Using) and self.subject.cancelled:
            self.subject.after_answers(match)
        else:
            self.offer(match, self.subject, self.player, self.tried)

    def choose(self, match: Scratch, action: Action) -> None:
        if action.kind == "pass":
            self.subject.after_answers(match)
        else:
            match.stack.append(type(self)(self.subject, self.player, (*self.tried, place_of(action))))
            self.use.declare(match, self.player, place_of(action), answer=True)
