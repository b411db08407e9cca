"""Where the engine calls the hooks of traits, and in which order. It names no panel, skill or ability.

Callers first ask `Fighter.has_hooks`, so a match of the basic game never comes here.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from gameengines.celestial import events as ev
from gameengines.celestial.actions import Action, place_of
from gameengines.celestial.match.board import Frame, in_order
from gameengines.celestial.match.values import value
from gameengines.celestial.rules.fighter import Fighter, changed
from gameengines.celestial.rules.operations.base import MAX_DAMAGE, Bearer, Cause, Source, Trait
from gameengines.celestial.rules.skill import Skill, reacts_to
from gameengines.celestial.rules.specials import Ability, PanelKind
from gameengines.celestial.rules.triggers import TRIGGERS, Occasion

if TYPE_CHECKING:
    from gameengines.celestial.match.scratch import Scratch

_TRAITS_LISTED = 4  # so many are a unit of work


def traits_of(fighter: Fighter, player: int) -> list[tuple[Trait, Bearer]]:
    """The traits that are in force for a fighter, in the order in which they act."""
    found = [(trait, Bearer(player, ability)) for ability in fighter.abilities for trait in ability.traits]
    for place, panel in enumerate(fighter.panels[fighter.current]):
        if kind := panel.special:
            found += [(trait, Bearer(player, kind, place)) for trait in kind.traits]
    for hold in fighter.active_holds:
        found += [(trait, Bearer(player, hold.skill)) for trait in hold.skill.while_held]
    return found + [(each.trait, Bearer(player, each.skill)) for each in fighter.lingering]


def _traits(match: Scratch, player: int) -> list[tuple[Trait, Bearer]]:
    found = traits_of(match.fighters[player], player)
    match.spend(len(found) // _TRAITS_LISTED)
    return found


@contextlib.contextmanager
def _apart_from_skills(match: Scratch) -> Iterator[None]:
    """The Weaken of the slot that is acting does not touch what a trait does meanwhile."""
    acting, match.acting = match.acting, None
    yield
    match.acting = acting


# Panels and patterns


def on_used(match: Scratch, player: int, places: Sequence[int]) -> None:
    """These panels have become used, and Poison has hurt. Their own traits act, and then all the others."""
    traits, kinds = _traits(match, player), match.rules.panel_kinds
    own = [(trait, bearer) for trait, bearer in traits if bearer.place in places]
    others = [(trait, bearer) for trait, bearer in traits if bearer.place is None]
    own.sort(key=lambda each: kinds.index(each[1].cause))
    with _apart_from_skills(match):
        for trait, bearer in own + others * len(places):
            match.spend(1)
            trait.on_used(match, bearer)


def on_pattern(match: Scratch, players: Sequence[int]) -> None:
    with _apart_from_skills(match):
        for player in in_order(match.first):
            for trait, bearer in _traits(match, player) if player in players else ():
                trait.on_pattern(match, bearer)


def is_warded(match: Scratch, source: Source, place: int) -> bool:
    """Whether the opponent's panel at that place stops the effect that has picked it."""
    for trait, bearer in _traits(match, 1 - source.player):
        if bearer.place == place and trait.on_targeted(match, bearer, source):
            assert isinstance(bearer.cause, PanelKind)
            match.emit(ev.Warded, bearer.player, bearer.cause, source.skill)
            return True
    return False


# Damage


def _adjusted(match: Scratch, cause: Cause, damage: int, wanted: int) -> int:
    if (new := min(max(wanted, 0), MAX_DAMAGE)) != damage:
        match.emit(ev.Adjusted, cause, damage, new)
    return new


def boosted(match: Scratch, source: Source, damage: int) -> int:
    """Step 2, after the holds: add for the attacker's abilities, and for the panels that paid."""
    attacker = match.fighters[source.player]
    causes: list[Ability | PanelKind] = [*attacker.abilities, *source.paid_with]
    traits: list[tuple[Cause, Trait]] = [(cause, trait) for cause in causes for trait in cause.traits]
    traits += [(each.skill, each.trait) for each in attacker.lingering]
    match.spend(len(traits) // _TRAITS_LISTED)
    for cause, trait in traits:
        if trait.boosts(source.skill):
            damage = _adjusted(match, cause, damage, damage + trait.added_damage())
    return damage


def reduced(match: Scratch, player: int, damage: int, *, is_blow: bool) -> int:
    owner = match.fighters[player]
    for trait, bearer in _traits(match, player):
        damage = _adjusted(match, bearer.cause, damage, damage - trait.reduction(owner, bearer, is_blow))
    return damage


def before_damage(match: Scratch, player: int, damage: int) -> int:
    owner = match.fighters[player]
    for trait, bearer in _traits(match, player) if damage else ():
        damage = _adjusted(match, bearer.cause, damage, trait.before_damage(owner, bearer, damage))
    return damage


def after_damage(match: Scratch, victim: int, damage: int) -> None:
    """What these hooks deal does not call them again, so two shields do not share for ever."""
    if match.is_after_damage:
        return
    match.is_after_damage = True
    with _apart_from_skills(match):
        for player in victim, 1 - victim:
            for trait, bearer in _traits(match, player):
                trait.after_damage(match, bearer, victim, damage)
    match.is_after_damage = False


# What may be chosen


def allowed_actions(match: Scratch, player: int, legal: Sequence[Action]) -> list[Action]:
    slots, traits = match.fighters[player].slots, _traits(match, player)
    match.spend(len(legal) * len(traits) // _TRAITS_LISTED**2)
    return [
        each
        for each in legal
        if each.kind != "use" or not any(trait.forbids(slots[place_of(each)].skill) for trait, _ in traits)
    ]


def answering_slots(match: Scratch, player: int, occasion: Occasion) -> set[int]:
    """The slots whose skills may answer, by their own trigger or a lent one, whether or not they can pay."""
    slots, traits = match.fighters[player].slots, _traits(match, player)
    match.spend(len(slots) * len(traits) // _TRAITS_LISTED**2)

    def may_answer(skill: Skill) -> bool:
        if "passive" in skill.tags and reacts_to(skill, occasion):
            return True
        lent = (trait.lends_trigger(skill) for trait, _ in traits)
        return any(name and TRIGGERS[name].fires_on(occasion) for name in lent)

    return {place for place, slot in enumerate(slots) if may_answer(slot.skill)}


def bars_answers(source: Source) -> bool:
    return any(trait.bars_answers for kind in source.paid_with for trait in kind.traits)


def may_repick(match: Scratch, player: int) -> bool:
    fighter = match.fighters[player]
    is_untouched = all(panel.status in ("free", "lost") for panel in fighter.panels[fighter.current])
    return is_untouched and any(trait.repicks for trait, _ in _traits(match, player))


@value
class Expiry(Frame):
    """The turn is over, and with it the traits that the player was granted."""

    player: int

    def run(self, match: Scratch) -> None:
        match.fighters[self.player] = changed(match.fighters[self.player], lingering=())
