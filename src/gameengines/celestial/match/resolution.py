"""Using a skill: the four steps of a use, the ten steps of an attack, and the answers to both.

They call on one another, since an answer is itself a use, and a use attacks.
"""

from __future__ import annotations

from typing import TypeVar

import attrs

from gameengines.celestial import events as ev
from gameengines.celestial.actions import PASS, Action, action
from gameengines.celestial.match.board import Frame, Source, Sourced
from gameengines.celestial.match.fighter import Hold
from gameengines.celestial.match.panels import pay
from gameengines.celestial.match.scratch import Match
from gameengines.celestial.operation import Damage, Effect
from gameengines.celestial.skills.skill import Skill

T = TypeVar("T", bound="Use | Attack")
Parries = tuple[tuple[Skill, int], ...]


def declare(match: Match, player: int, slot: int, *, answer: bool) -> None:
    """Begin a use of the skill in a slot."""
    skill = match.sides[player].slots[slot].skill
    match.uses += 1
    match.record(ev.Used(match.turn, player, skill, slot + 1, answer))
    match.frames.append(Use(Source(player, slot, skill, match.uses), answer))


@attrs.frozen
class Use(Sourced):
    answer: bool
    paid: tuple[int, ...] = ()
    parries: Parries = ()
    cancelled: bool = False

    def run(self, match: Match) -> None:
        source, side = self.source, match.sides[self.source.player]
        # 1. Pay.
        row, paid, choices = pay(side.panels[side.current], source.skill.cost, self.paid)
        side.set_row(side.current, row)
        use = Use(source, self.answer, paid)
        if choices:
            match.ask(use, source.player, "pay", [action("panel", place + 1) for place in choices])
            return
        if match.events is not None:
            match.tell(ev.Paid, source.player, tuple(place + 1 for place in paid), source.skill.cost)
        # 2. Answers to the use.
        _offer_answers(match, use, 1 - source.player)

    def choose(self, match: Match, action: Action) -> None:
        match.frames.append(Use(self.source, self.answer, (*self.paid, action._place)))

    def after_answers(self, match: Match) -> None:
        source, side = self.source, match.sides[self.source.player]
        # 3. Stop if cancelled, and otherwise hold.
        if self.cancelled:
            return
        if "hold" in source.skill.tags:
            hold = Hold(source.skill, source.slot, side.current, self.paid, source._use or 0)
            side.holds += (hold,)
            side.mark(side.current, self.paid, "held")
            match.tell(ev.Held, source.player, source.skill)
            match.wake(source.player, [hold])
        # 4. Effects. An answer's is to interfere with the trigger, which waits just below it.
        if self.answer:
            waiting = match.frames.pop()
            assert isinstance(waiting, Answers)
            match.frames.append(
                Answers(_interfere(match, source, waiting.trigger), waiting.player, waiting.used)
            )
        elif blows := tuple([effect for effect in source.skill.effect if isinstance(effect, Damage)]):
            match.frames.append(_attack(source, blows, self.parries, first=True))
        else:
            match.then([Resolve(source, effect) for effect in source.skill.effect])

    def provokes(self, trigger: str | None) -> bool:
        return use_provokes(self.source.skill, trigger)


@attrs.frozen
class Attack(Sourced):
    target: int
    damage: int
    counter: bool = False
    multiplier: int = 1
    parries: Parries = ()
    first: bool = False
    later: tuple[Damage, ...] = ()
    reserved: tuple[Frame, ...] = ()

    def run(self, match: Match) -> None:
        source, attack = self.source, self
        attacker = match.sides[source.player]
        match.tell(ev.Attacked, source.player, self.target, source.skill, self.damage, self.counter)
        # 1. The Weaken of the slot that it comes from.
        if weaken := attacker.slots[source.slot].weaken:
            attack = attack.dealing(match, attack.damage - weaken, source.skill, step=1)
        # 2. The attacker's holds.
        for hold in attacker._active():
            for trait in hold.skill.while_held:
                attack = attack.dealing(match, attack.damage + trait.added_damage(), hold.skill, step=2)
        # 3. The target's holds interfere, oldest first.
        for hold in match.sides[self.target]._active():
            if self.provokes(hold.skill.trigger):
                attack = _interfere(match, Source(self.target, hold.slot, hold.skill), attack)
        # 4. The parries that answered the use.
        for skill, reduction in self.parries:
            attack = attack.dealing(match, attack.damage - reduction, skill, step=4)
        # 5. The target's passives.
        _offer_answers(match, attack, self.target)

    def after_answers(self, match: Match) -> None:
        source = self.source
        # 6. Multiply.
        damage = self.dealing(match, self.damage * self.multiplier, source.skill, step=6).damage
        # 7. Deal the damage.
        self._deal(match, damage)
        frames: list[Frame] = []
        # 8. The skill's other effects, unless it was parried.
        if self.first and self.parries:
            frames.append(Parried(source))
        elif self.first and len(source.skill.effect) > 1:
            after = Source(source.player, source.slot, source.skill, source._use, damage)
            frames += [
                Resolve(after, effect) for effect in source.skill.effect if not isinstance(effect, Damage)
            ]
        # 9. What was reserved.
        frames += self.reserved
        # 10. The skill's next attack.
        if self.later:
            frames.append(_attack(source, self.later, self.parries, first=False))
        match.then(frames)

    def _deal(self, match: Match, damage: int) -> None:
        source, target = self.source, match.sides[self.target]
        target.hp -= damage
        match.record(
            ev.Hit(match.turn, source.player, self.target, source.skill, damage, self.counter, target.hp)
        )
        if damage and match.lives_on_vitality(self.target):
            match.set_vitality(self.target, target.vitality - 1)
        if target.hp <= 0 or target.vitality <= 0:
            match.check_defeat()

    def dealing(self, match: Match, damage: int, cause: Skill, *, step: int) -> Attack:
        """The attack with another damage, floored at 0."""
        if (damage := max(damage, 0)) == self.damage:
            return self
        match.tell(ev.Modified, step, cause, self.damage, damage)
        return self._with(damage, self.reserved)

    def reduced(self, match: Match, damage: int, source: Source) -> Attack:
        """The attack once a hold (step 3) or an answer (step 5) has reduced it."""
        return self.dealing(match, damage, source.skill, step=3 if source._use is None else 5)

    def reserving(self, frame: Frame) -> Attack:
        return self._with(self.damage, (*self.reserved, frame))

    def _with(self, damage: int, reserved: tuple[Frame, ...]) -> Attack:
        return Attack(
            self.source,
            self.target,
            damage,
            self.counter,
            self.multiplier,
            self.parries,
            self.first,
            self.later,
            reserved,
        )

    def provokes(self, trigger: str | None) -> bool:
        return attack_provokes(self.source.skill, trigger, counter=self.counter)


@attrs.frozen
class Answers(Frame):
    """`player` may answer the trigger with passives, one after another. Those in `used` have been tried."""

    trigger: Use | Attack
    player: int
    used: tuple[str, ...] = ()

    def run(self, match: Match) -> None:
        if isinstance(self.trigger, Use) and self.trigger.cancelled:
            self.trigger.after_answers(match)
        else:
            _offer_answers(match, self.trigger, self.player, self.used)

    def choose(self, match: Match, action: Action) -> None:
        if action.kind == "pass":
            self.trigger.after_answers(match)
        else:
            skill = match.sides[self.player].slots[action._place].skill
            match.frames.append(Answers(self.trigger, self.player, (*self.used, skill.name)))
            declare(match, self.player, action._place, answer=True)


@attrs.frozen
class Resolve(Sourced):
    """One effect: aim it if it needs a target, apply it, and release the holds that it has broken."""

    effect: Effect

    def run(self, match: Match) -> None:
        if isinstance(self.effect, Damage):
            match.frames.append(_attack(self.source, (self.effect,), (), first=False))
        elif (targets := self.effect.targets(match, self.source)) is None:
            self._apply(match, 0)
        elif targets:
            match.ask(self, self.source.player, "aim_slot" if targets[0].kind == "slot" else "aim", targets)

    def choose(self, match: Match, action: Action) -> None:
        self._apply(match, action._place)

    def _apply(self, match: Match, place: int) -> None:
        if further := self.effect.apply(match, self.source, place):
            match.then([Resolve(self.source, effect) for effect in further])
        match.release_broken()


@attrs.frozen
class Parried(Sourced):
    def run(self, match: Match) -> None:
        skill = self.source.skill
        if "hold" in skill.tags or not all(isinstance(effect, Damage) for effect in skill.effect):
            match.tell(ev.Parried, self.source.player, skill)
            match.release([self.source._use])


def use_provokes(skill: Skill, trigger: str | None) -> bool:
    if trigger == "attack_use":
        return "attack" in skill.tags and not skill._attacks_on_release
    return trigger == "use" or (trigger == "magic_use" and "sword" not in skill.tags)


def attack_provokes(skill: Skill, trigger: str | None, *, counter: bool) -> bool:
    if trigger == "sword":
        return "sword" in skill.tags
    return trigger == "attack_or_counter" or (trigger == "attack_only" and not counter)


def _offer_answers(match: Match, trigger: Use | Attack, player: int, used: tuple[str, ...] = ()) -> None:
    side = match.sides[player]
    fresh: list[Action] = []
    again: list[Action] = []
    for place, slot in enumerate(side.slots):
        if "passive" in slot.skill.tags and trigger.provokes(slot.skill.trigger) and side._can_use(slot):
            (again if slot.skill.name in used else fresh).append(action("use", place + 1))
    if fresh or again:
        match.ask(Answers(trigger, player, used), player, "answer", [*fresh, PASS, *again])
    else:
        trigger.after_answers(match)


def _attack(source: Source, blows: tuple[Damage, ...], parries: Parries, *, first: bool) -> Attack:
    blow = blows[0]
    target = source.player if blow.to == "self" else 1 - source.player
    return Attack(source, target, blow.damage, False, blow.multiplier, parries, first, blows[1:])


def _interfere(match: Match, source: Source, trigger: T) -> T:
    # Skill has checked that each operation suits its trigger.
    for operation in source.skill.reaction:
        trigger = operation.interfere(match, source, trigger)  # type: ignore[attr-defined]
    return trigger
