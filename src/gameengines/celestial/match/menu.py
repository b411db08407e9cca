"""Which slots a fighter can use, in the order in which the questions offer them."""

from __future__ import annotations

import functools
from typing import NamedTuple, TypeAlias

from gameengines.celestial.actions import END, Action, action
from gameengines.celestial.match.fighter import Slot
from gameengines.celestial.match.panels import Row, can_pay, free_kinds


class Offer(NamedTuple):
    """All that a menu needs of a slot that is neither bound nor lost. Unlike a skill, it is quick to hash."""

    number: int
    cost: str
    passive: bool
    hold: bool


Offers: TypeAlias = tuple[Offer, ...]


class Menu(NamedTuple):
    acts: tuple[Action, ...]  # the legal actions in the fighter's own actions
    passives: tuple[int, ...]  # the places of the slots that could answer, if their trigger fits


def offers_of(slots: tuple[Slot, ...]) -> Offers:
    return tuple(
        Offer(number, slot.skill.cost, passive="passive" in slot.skill.tags, hold="hold" in slot.skill.tags)
        for number, slot in enumerate(slots, 1)
        if not (slot.bound or slot.lost)
    )


# A match asks for the same few again and again. The limits on a sheet bound each entry in bytes.
@functools.lru_cache(maxsize=1024)
def menu(offers: Offers, row: Row) -> Menu:
    free = free_kinds(row)
    ready = [offer for offer in offers if can_pay(free, offer.cost)]
    ordinary = [action("use", offer.number) for offer in ready if not offer.passive]
    passive_holds = [action("use", offer.number) for offer in ready if offer.passive and offer.hold]
    passives = tuple([offer.number - 1 for offer in ready if offer.passive])
    return Menu((*ordinary, END, *passive_holds), passives)
