"""Using a skill: the four steps of a use, the ten steps of an attack, and the answers to both.

They call on one another, since an answer is itself a use, and a use attacks. Whatever comes next goes on the
match's stack of frames, so a chain of counterattacks may be of any length.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Self

import attrs

from gameengines.celestial import events as ev
from gameengines.celestial.actions import PASS, Action, Question, action, place_of
from gameengines.celestial.match import hooks, work
from gameengines.celestial.match.board import Frame, Struck
from gameengines.celestial.match.interference import OpenAttack, OpenUse, Reaction, Reserved, modified
from gameengines.celestial.match.menu import Offer, pattern_choices
from gameengines.celestial.match.values import value
from gameengines.celestial.rules.ailments import sap
from gameengines.celestial.rules.fighter import Fighter, Hold, is_intact
from gameengines.celestial.rules.operations.base import AttackReaction, Blow, Effect, Source, UseReaction
from gameengines.celestial.rules.operations.blows import Damage
from gameengines.celestial.rules.panels import can_pay, free_kinds, pay
from gameengines.celestial.rules.sheet import pattern_index
from gameengines.celestial.rules.skill import attack_by, firing_of, reacts_to, stacks, use_of
from gameengines.celestial.rules.triggers import Occasion

if TYPE_CHECKING:
    from gameengines.celestial.match.scratch import Scratch


@value
class Sourced(Frame):
    """A frame that is part of what one skill does."""

    source: Source


def source_of(player: int, hold: Hold) -> Source:
    return Source(player, hold.slot, hold.skill, paid_with=hold.paid_with)


# A use


def declare(match: Scratch, player: int, slot: int, *, answer: bool) -> None:
    """Begin a use of the skill in a slot."""
    user = match.fighters[player]
    skill = user.slots[slot].skill
    match.uses += 1
    match.remember(ev.Used(match.turn, player, skill, slot + 1, answer))
    _pay_for(match, Source(player, slot, skill, match.uses), answer, user.current, ())


def _pay_for(match: Scratch, source: Source, answer: bool, pattern: int, paid: tuple[int, ...]) -> None:
    """Steps 1 and 2 of a use, for which the panels `paid` have been chosen so far."""
    player, user = source.player, match.fighters[source.player]
    # 1. Pay. When all is paid, Poison hurts and traits act.
    row, paid, choices = pay(user.panels[pattern], source.skill.cost, paid)
    match.set_row(player, pattern, row)
    if user.has_hooks:
        source = source._replace(paid_with=tuple([kind for at in paid if (kind := row[at].special)]))
    use = Using(source, answer, pattern, paid)
    if choices:
        match.ask(use, player, "pay", [action("panel", place + 1) for place in choices])
        return
    match.emit(paid_event, source, paid)
    if match.any_ailment or user.has_hooks:
        match.after_use(player, paid)
    # 2. Answers to the use.
    offer_answers(match, use, 1 - player)


@value
class Using(Sourced):
    """A use of a skill.

    Attributes:
        answer: Whether it answers a use or an attack.
        pattern: The pattern that pays for it.
        paid: The panels that have paid so far.
        parries: The skills that have parried it.
        cancelled: Whether an answer has cancelled it.
        fired: The hold, if this is its attack on release. Nothing is paid then.
        postponed: The answers that take effect after it.
    """

    answer: bool
    pattern: int
    paid: tuple[int, ...] = ()
    parries: tuple[Reaction, ...] = ()
    cancelled: bool = False
    fired: Hold | None = None
    postponed: tuple[Frame, ...] = ()

    def run(self, match: Scratch) -> None:
        _pay_for(match, self.source, self.answer, self.pattern, self.paid)

    def choose(self, match: Scratch, action: Action) -> None:
        match.stack.append(attrs.evolve(self, paid=(*self.paid, place_of(action))))

    def after_answers(self, match: Scratch) -> None:
        if self.postponed:
            depth = len(match.stack)
            attrs.evolve(self, postponed=()).after_answers(match)
            match.stack[depth:depth] = self.postponed[::-1]
            return
        source, skill = self.source, self.source.skill
        if self.answer and not skill.reaction:
            later = Postponed(source, attrs.evolve(self, answer=False))
            set_answered(match, lambda subject: subject.followed_by(later))
            return
        effects = self._effects(match) if self.fired else skill.effect
        blows, others = _blows_and_others(effects)
        # 3. Unless it was cancelled or parried, a hold skill is now held, if the hold is intact.
        if self.cancelled or (self.parries and not blows):
            self._come_to_nothing(match)
            return
        made = None
        may_hold = "hold" in skill.tags and not (self.parries or self.fired)
        if may_hold and is_intact(match.fighters[source.player], hold := self.as_hold()):
            match.hold(source.player, hold)
            made = None if "passive" in skill.tags else hold.use
        # 4. Effects.
        if self.answer:
            set_answered(
                match, lambda subject: subject.answered_by(match, Reaction(source, skill.reaction, made))
            )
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

    def as_hold(self) -> Hold:
        source = self.source
        assert source.use is not None
        return Hold(
            source.skill, source.slot, self.pattern, self.paid, source.use, paid_with=source.paid_with
        )

    def occasion(self) -> Occasion:
        return firing_of(self.source.skill) if self.fired else use_of(self.source.skill, answer=self.answer)

    def answered_by(self, match: Scratch, reaction: Reaction) -> Self:
        """The use after an answer. A skill whose reactions are to attacks parries it, and acts at step 4."""
        reacting = match.acting = reaction.source
        use = OpenUse(match, reacting, self.source, self.pattern, self.paid, self.parries)
        if isinstance(reaction.operations[0], AttackReaction):
            use.parries += (reaction,)
        for operation in reaction.operations:
            if isinstance(operation, UseReaction):
                operation.interfere(match, reacting, use)
        return attrs.evolve(self, parries=use.parries, cancelled=use.cancelled)

    def followed_by(self, frame: Frame) -> Self:
        return attrs.evolve(self, postponed=(*self.postponed, frame))


@value
class Postponed(Sourced):
    """Steps 3 and 4 of an answer that has no reaction, which come after what it answered."""

    use: Using

    def run(self, match: Scratch) -> None:
        self.use.after_answers(match)


def _blows_and_others(effects: Sequence[Effect]) -> tuple[tuple[Blow, ...], tuple[Effect, ...]]:
    """Split effects into those that attack and those that do not."""
    blows: tuple[Blow, ...] = ()
    others: tuple[Effect, ...] = ()
    for effect in effects:
        if isinstance(effect, Blow):
            blows += (effect,)
        else:
            others += (effect,)
    return blows, others


def paid_event(source: Source, places: tuple[int, ...]) -> ev.Paid:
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
        offer_answers(
            match, Using(source, False, self.hold.pattern, self.hold.panels, fired=self.hold), 1 - player
        )


@value
class Resolving(Sourced):
    """One effect: aim it if it needs a target, apply it, and check holds."""

    effect: Effect

    def run(self, match: Scratch) -> None:
        if isinstance(self.effect, Blow):
            match.stack.append(Striking(self.source, (self.effect,)))
        elif (targets := self.effect.targets(match, self.source)) is None:
            self._apply(match, self.source, 0)
        else:
            # Listing the targets goes through the plans, of which a sheet may have thousands.
            match.work += (len(match.fighters[0].plans) + len(match.fighters[1].plans)) // work.PLACES_LISTED
            if targets:
                match.ask(self, self.source.player, _aiming(targets), targets)
            else:
                match.emit(ev.NoEffect, self.source.player, self.source.skill, "no_target")

    def choose(self, match: Scratch, action: Action) -> None:
        source, place = self.source._replace(target=action), place_of(action)
        may_be_warded = action.kind == "panel" and match.fighters[1 - source.player].has_hooks
        if may_be_warded and not self.effect.aims_at_user and hooks.is_warded(match, source, place):
            match.release_broken()
        else:
            self._apply(match, source, place)

    def _apply(self, match: Scratch, source: Source, place: int) -> None:
        match.acting = source
        if further := self.effect.apply(match, source, place):
            match.then([attrs.evolve(self, effect=effect) for effect in further])
        match.release_broken()


def _aiming(targets: Sequence[Action]) -> Question:
    """The question: ``aim_slot`` or ``aim_plan`` if all the targets are such, and otherwise ``aim``."""
    kinds = {target.kind for target in targets}
    return "aim_slot" if kinds == {"slot"} else "aim_plan" if kinds == {"plan"} else "aim"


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
        # 2. Add for the attacker's holds and other traits.
        for hold in attacker.active_holds if attacker.holds and not is_recoil else ():
            match.work += len(hold.skill.while_held)
            bonus = sum([trait.added_damage() for trait in hold.skill.while_held if trait.boosts(skill)])
            damage = modified(match, damage, damage + bonus, step=2, cause=hold.skill)
        if attacker.has_hooks and not is_recoil:
            damage = hooks.boosted(match, source, damage)
        # 3. The target's traits reduce it, and then its holds interfere, oldest first.
        attack = Attacking(source, self, target, damage)
        if match.fighters[target].has_hooks and not blow.pierces:
            left = hooks.reduced(match, target, damage, is_blow=True)
            attack = Attacking(source, self, target, left, stopped=damage - left)
        if match.fighters[target].holds:
            attack = attack.met_by_holds(match)
        # 4. The skills that parried the use interfere.
        for parry in () if is_recoil else self.parries:
            attack = attack.met_by(match, parry, step=4)
        # 5. The target answers with passives.
        if is_recoil:
            attack.after_answers(match)
        else:
            offer_answers(match, attack, target)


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
    reserved: tuple[Reserved | Frame, ...] = ()

    def after_answers(self, match: Scratch) -> None:
        source, strike = self.source, self.strike
        # 6. Multiply.
        damage = self.multiplied(match)
        if match.fighters[self.target].has_hooks:
            damage = hooks.before_damage(match, self.target, damage)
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
        if frames:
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
        player, skill = self.source.player, self.source.skill
        target, counter = self.target, self.strike.counter
        assigned = damage if self.strike.blows[0].pierces else damage + self.stopped
        match.history.append(Struck(match.turn, player, target, skill.name, counter, damage, assigned))
        hp = match.fighters[target].hp - damage
        match.emit(ev.Hit, match.turn, player, target, skill, damage, counter, hp)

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
            if isinstance(each, Frame):
                frames.append(each)
                continue
            source, hold = each.reaction.source._replace(use=None), each.reaction.hold
            if not isinstance(each.effect, Blow):
                frames.append(Resolving(source, each.effect))
            elif not (hold and is_dud and self.strike.answers_a_dud):
                blows = (each.effect,) * each.times
                frames.append(Striking(source, blows, counter=True, hold=hold, answers_a_dud=is_dud))
        return frames

    def occasion(self) -> Occasion:
        return attack_by(self.source.skill, counter=self.strike.counter)

    def met_by_holds(self, match: Scratch) -> Attacking:
        attack = self
        for hold in match.fighters[self.target].active_holds:
            if reacts_to(hold.skill, self.occasion()):
                reaction = Reaction(source_of(self.target, hold), hold.skill.reaction, hold.use)
                attack = attack.met_by(match, reaction, step=3)
        return attack

    def answered_by(self, match: Scratch, reaction: Reaction) -> Attacking:
        attack, reacting = self.met_by(match, reaction, step=5), reaction.source
        if not (self.real_damage or attack.damage) and attack.reserved == self.reserved:
            match.emit(ev.NoEffect, reacting.player, reacting.skill, "no_damage")
        return attack

    def followed_by(self, frame: Frame) -> Self:
        return attrs.evolve(self, reserved=(*self.reserved, frame))

    def met_by(self, match: Scratch, reaction: Reaction, *, step: int) -> Attacking:
        """The attack after a reaction has interfered with it."""
        strike, match.acting = self.strike, reaction.source
        attack = OpenAttack(
            match, reaction, step, self.source, strike.counter, strike.blows[0].pierces, self.damage
        )
        for operation in reaction.operations:
            assert isinstance(operation, AttackReaction)
            operation.interfere(match, reaction.source, attack)
        match.work += len(reaction.operations)
        return Attacking(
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


def offer_answers(
    match: Scratch,
    subject: Using | Attacking,
    player: int,
    tried: tuple[int, ...] = (),
    *,
    has_picked: bool = False,
) -> None:
    """Ask for an answer if one is possible. The default is the first, so unwise ones follow ``pass``."""
    offers, fighter = match.offers[player], match.fighters[player]
    candidates: Sequence[Offer] = offers.against_uses if type(subject) is Using else offers.against_attacks
    if subject.source.paid_with and hooks.bars_answers(subject.source):
        candidates = ()
    elif fighter.has_hooks:
        if not has_picked and hooks.may_repick(match, player):
            match.then([Repicking(player), Answering(subject, player, tried, has_picked=True)])
            return
        places = hooks.answering_slots(match, player, subject.occasion())
        candidates = [offer for offer in offers.every if offer.place in places]
    if not candidates:
        subject.after_answers(match)
        return
    by_default: list[Action] = []
    on_request: list[Action] = []
    free = free_kinds(fighter.panels[fighter.current])
    for use, place, cost in candidates:
        if can_pay(free, cost) and (
            fighter.has_hooks or reacts_to(fighter.slots[place].skill, subject.occasion())
        ):
            (on_request if _is_repeat(fighter, place, tried) else by_default).append(use)
    if by_default or on_request:
        match.ask(Answering(subject, player, tried), player, "answer", [*by_default, PASS, *on_request])
    else:
        subject.after_answers(match)


def _is_repeat(fighter: Fighter, place: int, tried: tuple[int, ...]) -> bool:
    """Whether the slot has answered this already, or its skill is held and a second would add nothing."""
    skill = fighter.slots[place].skill
    is_held = fighter.holds and any(skill == hold.skill for hold in fighter.active_holds)
    return place in tried or bool(is_held and not stacks(skill))


def set_answered(match: Scratch, change: Callable[[Using | Attacking], Using | Attacking]) -> None:
    """An answer changes what it answers, which waits at the top of the stack."""
    top = len(match.stack) - 1
    waiting = match.stack[top]
    assert isinstance(waiting, Answering)
    match.stack[top] = Answering(change(waiting.subject), waiting.player, waiting.tried)


@value
class Answering(Frame):
    """`player` may answer a use or an attack with passives, one after another.

    The slots `tried` have done so. `has_picked` is set once the `Repicking` before this decision is done.
    """

    subject: Using | Attacking
    player: int
    tried: tuple[int, ...] = ()
    has_picked: bool = False

    def run(self, match: Scratch) -> None:
        if isinstance(self.subject, Using) and self.subject.cancelled:
            self.subject.after_answers(match)
        else:
            offer_answers(match, self.subject, self.player, self.tried, has_picked=self.has_picked)

    def choose(self, match: Scratch, action: Action) -> None:
        if action.kind == "pass":
            self.subject.after_answers(match)
        else:
            match.stack.append(Answering(self.subject, self.player, (*self.tried, place_of(action))))
            declare(match, self.player, place_of(action), answer=True)


@value
class Repicking(Frame):
    """A pick of a pattern in mid-turn, which a trait allows. It is public, and a change happens at once."""

    player: int

    def run(self, match: Scratch) -> None:
        match.ask(self, self.player, "pattern", pattern_choices(match.fighters[self.player]))

    def choose(self, match: Scratch, action: Action) -> None:
        fighter = match.fighters[self.player]
        if (pattern := pattern_index(fighter.sheet, action.target)) != fighter.current:
            match.change_patterns({self.player: pattern})
