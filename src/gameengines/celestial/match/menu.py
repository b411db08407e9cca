"""The slots and patterns that a fighter can choose, in the order in which the questions offer them."""

from __future__ import annotations

import functools
from typing import NamedTuple

import attrs

from gameengines.celestial.actions import END, Action, action
from gameengines.celestial.rules.fighter import Fighter, Slot
from gameengines.celestial.rules.panels import can_pay
from gameengines.celestial.rules.sheet import Sheet
from gameengines.celestial.rules.triggers import TRIGGERS, Moment


class Offer(NamedTuple):
    """A slot that is neither bound nor lost: the action that uses it, its place from 0, and its cost."""

    use: Action
    place: int
    cost: str


@attrs.frozen(eq=False)  # `acts` then finds them by identity, which is quick
class Offers:
    """A fighter's slots, sorted by when they can be used. They change far less often than its panels do."""

    ordinary: tuple[Offer, ...] = ()
    passive_holds: tuple[Offer, ...] = ()
    against_uses: tuple[Offer, ...] = ()
    against_attacks: tuple[Offer, ...] = ()
    every: tuple[Offer, ...] = ()


# Each match starts by asking for these. The limits on a sheet bound each entry in bytes.
@functools.lru_cache(maxsize=256)
def offers_of(slots: tuple[Slot, ...]) -> Offers:
    ordinary, passive_holds, against_uses, against_attacks, every = (list[Offer]() for _ in range(5))
    for place, slot in enumerate(slots):
        skill, offer = slot.skill, Offer(action("use", place + 1), place, slot.skill.cost)
        if slot.bound or slot.lost:
            continue
        every.append(offer)
        if "passive" not in skill.tags:
            ordinary.append(offer)
            continue
        moment = TRIGGERS[str(skill.trigger)].moment
        passive_holds += [offer] if "hold" in skill.tags else []
        against_uses += [offer] if moment is not Moment.ATTACK else []
        against_attacks += [offer] if moment is not Moment.USE else []
    return Offers(*map(tuple, (ordinary, passive_holds, against_uses, against_attacks, every)))


@functools.lru_cache(maxsize=2048)
def acts(offers: Offers, free: str) -> tuple[Action, ...]:
    """What a fighter may do in its action phase, if its free panels are of these kinds."""
    ordinary, passive_holds = (
        [offer.use for offer in some if can_pay(free, offer.cost)]
        for some in (offers.ordinary, offers.passive_holds)
    )
    return (*ordinary, END, *passive_holds)


def pattern_choices(fighter: Fighter) -> tuple[Action, ...]:
    """The current pattern, then the others that are not lost."""
    return _pattern_choices(fighter.sheet, fighter.current, fighter.lost_patterns)


@functools.lru_cache(maxsize=256)
def _pattern_choices(sheet: Sheet, current: int, lost: tuple[int, ...]) -> tuple[Action, ...]:
    others = [each for each in range(len(sheet.patterns)) if each != current and each not in lost]
    return tuple([action("pattern", sheet.patterns[each].name) for each in (current, *others)])
