"""What a fighter can get out of a turn, and who is ahead. Worth is counted in HP."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

from gameengines.celestial.match.board import SUDDEN_DEATH, Board
from gameengines.celestial.match.hooks import traits_of
from gameengines.celestial.rules.ailments import sting
from gameengines.celestial.rules.fighter import Fighter, Hold, Slot, lifelines
from gameengines.celestial.rules.operations.base import Bearer, Blow, Trait
from gameengines.celestial.rules.panels import Panel, Row, can_pay, confused_places
from gameengines.celestial.rules.probing import interference, on_release, prevented, profile, strength
from gameengines.celestial.rules.skill import Skill

_MOST_OFFERS = 6  # of a large sheet's skills, only the best are combined
# The figures below are our estimates, and were not fitted.
_HP_PER_VITALITY = 3  # under 沙羅双樹, where any hit costs 1 vitality
_HEALING = 0.8  # what 1 HP healed is worth, against 1 HP of damage
_ANSWERING = 0.7  # the share of a passive's worth that counts, since the opponent may play around it
_WHILE_BOUND = 0.4  # the share of a bound slot's worth that counts, since Bind soon passes
_USUAL_DAMAGE = 2  # that is left of an attack after a guard
_HOPED_KEEPS = 3  # how many turns a hold that attacks on release is expected to be kept


class Offer(NamedTuple):
    """What one use of a slot would bring."""

    worth: float
    damage: float
    cost: str
    repeats: bool
    place: int


class Turn(NamedTuple):
    """A way to spend panels, by using the slots at these places."""

    worth: float
    damage: float
    places: tuple[int, ...]


_IDLE = Turn(0, 0, ())


class Side:
    """A fighter, sized up against the other."""

    __slots__ = ("boosts", "fighter", "guards", "holds", "life", "traits", "undying")

    def __init__(self, fighter: Fighter, bout: int) -> None:
        self.fighter, self.holds = fighter, fighter.active_holds
        self.undying, self.life = False, fighter.hp
        self.guards: Sequence[Skill] = ()
        self.boosts: Sequence[Trait] = ()
        self.traits = traits_of(fighter, 0) if fighter.has_hooks else ()
        if self.holds:
            self.boosts = [trait for hold in self.holds for trait in hold.skill.while_held]
            self.guards = [hold.skill for hold in self.holds if hold.skill.reaction]
            if lifelines(fighter):
                self.undying, self.life = True, _HP_PER_VITALITY * fighter.vitality
        if bout == SUDDEN_DEATH:
            self.life = 1

    def takes(self, skill: Skill, damage: int, blow: Blow | None = None) -> tuple[int, float]:
        """The damage that an attack would deal after this side's holds, and the HP that those win back."""
        left, back = damage, 0.0
        for trait, bearer in self.traits:
            left = max(left - trait.reduction(self.fighter, bearer, True), 0)
        for guard in self.guards:
            left, more = interference(guard, skill, left)
            back += more
        if blow:
            # A blow that grows with the target's used panels may meet more of them than there are now.
            left = (damage if blow.pierces else left) * max(blow.factor(self.fighter), 1)
        left = self.suffers(left) if self.traits else left
        return _HP_PER_VITALITY if left and self.undying else left, back

    def suffers(self, damage: int) -> int:
        """What this side's traits make of the damage that is left after all reductions."""
        for trait, bearer in self.traits:
            damage = trait.before_damage(self.fighter, bearer, damage)
        return damage

    def _from_panels(self, skill: Skill) -> int:
        """What the special panels that would pay for a skill add to each of its attacks."""
        unpaid, bonus = skill.cost, 0
        for panel in self.fighter.panels[self.fighter.current]:
            if panel.special and panel.counts_as in unpaid:
                unpaid = _paid(unpaid, panel.counts_as)
                bonus += sum([trait.added_damage() for trait in panel.special.traits if trait.boosts(skill)])
        return bonus

    def offers(self, foe: Side, *, answering: bool = True) -> list[Offer]:
        """Each slot that is worth using, the best first. Passives count only if it is `answering`."""
        offers = []
        for place, slot in enumerate(self.fighter.slots):
            skill = slot.skill
            if slot.lost:
                continue
            if "passive" in skill.tags and "hold" not in skill.tags:
                worth, damage = _ANSWERING * foe.stopped_by(skill) if answering else 0, 0.0
            else:
                worth, damage = self._use(slot, foe)
            if slot.bound:
                worth, damage = worth * _WHILE_BOUND, damage * _WHILE_BOUND
            if worth > 0:
                offers.append(Offer(worth, damage, skill.cost, profile(skill).repeats, place))
        offers.sort(reverse=True)
        return offers

    def attacks(self, foe: Side) -> list[Offer]:
        """Each slot that can deal damage now, valued by that alone, the best first."""
        offers = []
        for place, slot in enumerate(self.fighter.slots):
            if not (slot.lost or slot.bound) and (damage := self._blows(slot, foe)[0]):
                offers.append(Offer(damage, damage, slot.skill.cost, profile(slot.skill).repeats, place))
        return sorted(offers, reverse=True)

    def _blows(self, slot: Slot, foe: Side) -> tuple[float, float]:
        """The damage that one use would deal, and what the foe's holds would win back."""
        skill, damage, won_back = slot.skill, 0.0, 0.0
        for blow in profile(skill).blows:
            amount = strength(blow, skill, self.fighter, foe.fighter)
            if slot.ailments or self.boosts:
                amount = max(amount - slot.weaken, 0)
                amount += sum([trait.added_damage() for trait in self.boosts if trait.boosts(skill)])
            amount += self._from_panels(skill) if self.traits else 0
            dealt, back = foe.takes(skill, amount, blow)
            damage, won_back = damage + dealt, won_back + back
        return damage, won_back

    def _use(self, slot: Slot, foe: Side) -> tuple[float, float]:
        skill, does = slot.skill, profile(slot.skill)
        damage, won_back = self._blows(slot, foe)
        recoil = self.suffers(does.recoil)
        worth = does.harm - recoil - won_back
        if does.heal:
            worth += _HEALING * max(min(does.heal, self.fighter.max_hp - self.fighter.hp), 0)
        if "hold" in skill.tags:
            if stored := on_release(skill, _HOPED_KEEPS):
                damage += foe.takes(skill, stored)[0] / (1 + _HOPED_KEEPS)
            worth += self.keeping(skill, foe) / (1 + sum([hold.skill == skill for hold in self.holds]))
        if recoil >= self.life and damage < foe.life:
            return 0, 0
        return worth + damage, damage

    def stopped_by(self, guard: Skill) -> float:
        """The most that a guard would take from one of this side's uses."""
        slots = self.fighter.slots
        return max([prevented(guard, slot.skill) for slot in slots if not slot.lost], default=0)

    def keeping(self, skill: Skill, foe: Side) -> float:
        """What a hold brings in each turn that it is kept."""
        bonus = sum([trait.added_damage() for trait in skill.while_held])
        worth = bonus + profile(skill).vitality / 4 + (foe.stopped_by(skill) if skill.reaction else 0)
        for trait in skill.while_held:  # it may make all damage worse
            worth -= trait.before_damage(self.fighter, Bearer(0, skill), _USUAL_DAMAGE) - _USUAL_DAMAGE
        if any(trait.lives_on_vitality for trait in skill.while_held):
            worth += max(_HP_PER_VITALITY * self.fighter.vitality - self.fighter.hp, 0)
        return worth

    def releasing(self, hold: Hold, foe: Side) -> int:
        """The damage that a hold would deal if it were released now."""
        stored = on_release(hold.skill, hold.keeps)
        return stored and foe.takes(hold.skill, stored)[0]


def growth(hold: Hold) -> float:
    """What each of the next two keeps would add, on average, to the damage that a hold deals on release."""
    return max(on_release(hold.skill, hold.keeps + 2) - on_release(hold.skill, hold.keeps), 0) / 2


def best_turn(kinds: str, offers: Sequence[Offer]) -> Turn:
    """The best way found to spend panels of these kinds."""
    payable = [offer for offer in offers if can_pay(kinds, offer.cost)]
    return _packed(kinds, tuple(payable[:_MOST_OFFERS])) if payable else _IDLE


@functools.lru_cache(maxsize=2048)  # a key is one row and a few offers
def _packed(kinds: str, offers: tuple[Offer, ...]) -> Turn:
    """Try each offer first, and fill up with those that give the most for a panel."""
    thrifty = sorted(offers, key=lambda offer: offer.worth / len(offer.cost), reverse=True)
    turns = []
    for first in offers:
        left, taken = _paid(kinds, first.cost), [first]
        for offer in thrifty:
            while can_pay(left, offer.cost) and (offer.repeats or offer not in taken):
                left = _paid(left, offer.cost)
                taken.append(offer)
        worth, damage, _, _, places = zip(*taken, strict=True)
        turns.append(Turn(sum(worth), sum(damage), places))
    return max(turns)


def _paid(kinds: str, cost: str) -> str:
    for kind in cost:
        kinds = kinds.replace(kind, "", 1)
    return kinds


def coming_kinds(row: Row) -> str:
    """The panels that can be counted on next turn."""
    coming = [
        panel for panel in row if panel.status == "free" or (panel.status == "used" and not panel.snared)
    ]
    return "".join([panel.counts_as for panel in coming if not panel.confused])


def _once_cured(panel: Panel) -> str:
    return panel._replace(confused=None).counts_as


def lead(board: Board) -> float:
    """Player 0's chance of winning, as log odds."""
    one, other = Side(board.fighters[0], board.bout), Side(board.fighters[1], board.bout)
    judged = 0.0
    if (final_turn := board.rules.final_turn) is not None:
        # The last turn then goes to the higher HP, whatever else either has.
        lateness = 1 / (1 + max(final_turn - board.turn, 0))
        judged = 4 * lateness * math.tanh((one.fighter.hp - other.fighter.hp) / 3)
    initiative = 0.2 * min(max(one.fighter.vitality - other.fighter.vitality, -5), 5)
    return _prospects(one, other) - _prospects(other, one) + judged + initiative


def _prospects(side: Side, foe: Side) -> float:
    """A score for one side. A match is a race, so ratios matter, and each part is a logarithm or a share.

    The weights are our estimates, and were not fitted.
    """
    worth, damage = _next_turn(side, foe)
    stored = sum([side.releasing(hold, foe) for hold in side.holds])
    to_deal = max(foe.life - stored, 0)
    return (
        2 * math.log(max(side.life, 0) + 2)
        + math.log(worth + 1)
        + 0.5 * math.log(damage + 1)
        + (damage + 0.1) / (damage + to_deal + 0.1)
        + 0.5 * (damage >= to_deal)
        + 0.2 * (2 * damage >= to_deal)
        + 2 * stored / (stored + max(foe.life, 0) + 1)
        + 0.2 * bool(side.guards)
    )


def _next_turn(side: Side, foe: Side) -> tuple[float, float]:
    """What the side can gain in a turn, and the damage that it can deal. With holds it keeps its pattern."""
    fighter, offers = side.fighter, side.offers(foe)
    worth = damage = 0.0
    for row in [fighter.panels[fighter.current]] if side.holds else fighter.panels:
        sick = cured = best_turn(coming_kinds(row), offers)
        if confused := confused_places(row):
            cured = best_turn(
                coming_kinds(row) + "".join([_once_cured(row[place]) for place in confused]), offers
            )
        worth = max(worth, (sick.worth + cured.worth) / 2)
        damage = max(damage, (sick.damage + cured.damage) / 2)
    grown = sum([growth(hold) for hold in side.holds])
    poison = sum([sting(panel.ailments) for panel in fighter.panels[fighter.current] if panel.ailments])
    return max(worth + grown - poison, 0), damage + grown
