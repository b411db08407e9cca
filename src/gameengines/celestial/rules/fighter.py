"""A character in a match."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TypeAlias, TypedDict, Unpack

import attrs

from gameengines.celestial.actions import Action, action, place_of
from gameengines.celestial.rules.ailments import Layers, is_blocked, layers_of, with_layers
from gameengines.celestial.rules.operations.base import Trait
from gameengines.celestial.rules.panels import Panel, Row, can_pay, free_kinds
from gameengines.celestial.rules.sheet import Sheet
from gameengines.celestial.rules.skill import Skill, tags_while_held
from gameengines.celestial.rules.specials import Ability, PanelKind
from gameengines.data.validation import NOT_SAVED


@attrs.frozen(init=False)
class Slot:
    """A skill slot.

    Attributes:
        skill: The skill in it.
        lost: Whether it is lost.
        ailments: The name of each ailment that it has, with the number of layers.
    """

    skill: Skill
    lost: bool
    ailments: Layers

    json_fields = ("skill", "weaken", "bound", "lost", "ailments")

    def __init__(
        self, skill: Skill, weaken: int = 0, bound: bool = False, lost: bool = False, *, ailments: Layers = ()
    ) -> None:
        for name, count in ("weaken", weaken), ("bind", int(bound)):
            ailments = with_layers(ailments, name, count) if count else ailments
        self.__attrs_init__(skill, lost, ailments)

    @property
    def weaken(self) -> int:
        """Its layers of Weaken."""
        return layers_of(self.ailments, "weaken")

    @property
    def bound(self) -> bool:
        """Whether it has Bind, and so cannot be used."""
        return is_blocked(self.ailments)


@attrs.frozen(cache_hash=True)
class PlanSlot:
    """How one of a character's plans stands. Its text stays with whoever plays the character.

    Attributes:
        lost: Whether it is lost, and so gives no commands.
        ailments: The name of each ailment that it has, with the number of layers.
    """

    lost: bool = False
    ailments: Layers = ()

    @property
    def bound(self) -> bool:
        """Whether it has Bind, and so gives no commands."""
        return is_blocked(self.ailments)


Place: TypeAlias = Slot | PlanSlot | Panel
"""What an effect can be aimed at."""


@attrs.frozen
class Hold:
    """A held skill.

    Attributes:
        skill: The skill.
        slot: The slot that it was used from, from 0.
        pattern: The pattern that paid for it, from 0.
        panels: The panels that it ties up, from 0.
        use: Which use of the match made it, from 1. No two holds share one.
        keeps: How often it has been kept at the end of a turn.
        paid_with: The special panels that paid for it, as they were then.
    """

    skill: Skill
    slot: int
    pattern: int
    panels: tuple[int, ...]
    use: int
    keeps: int = 0
    paid_with: tuple[PanelKind, ...] = ()

    json_fields = ("skill", "slot", "pattern", "panels", "keeps", "paid_with")


@attrs.frozen
class Lingering:
    """A trait that a fighter has until the turn ends.

    Attributes:
        skill: The skill that gave it.
        trait: The trait.
    """

    skill: Skill
    trait: Trait

    json_fields = ("skill",)


@attrs.frozen(slots=False)
class Fighter:
    """A character as it stands in a match.

    Attributes:
        sheet: The character as it was written.
        max_hp: The most that healing can bring its HP to. It follows its present vitality.
        hp: Its present HP, which may be below 0.
        vitality: Its present vitality, `bonus` included.
        current: Which of its patterns is current, from 0.
        panels: A row for each of the sheet's patterns.
        slots: Its slots, from the top.
        holds: Its holds, active or dormant, oldest first.
        reflexes: Its present reflexes.
        intelligence: Its present intelligence.
        bonus: How much of its vitality it owes to 炎天使. A loss comes off this first.
        plans: How each of its plans stands, from the top.
        lost_patterns: The patterns that it has lost, from 0.
        abilities: Its abilities.
        lingering: What its skills have given it for this turn, as ヒュドラボルテージ does, oldest first.
        has_hooks: Whether it has anything beyond the basic game. Without, the engine looks for no hook.
    """

    sheet: Sheet
    max_hp: int
    hp: int
    vitality: int
    current: int
    panels: tuple[tuple[Panel, ...], ...]
    slots: tuple[Slot, ...]
    holds: tuple[Hold, ...] = ()
    reflexes: int = 0
    intelligence: int = 0
    bonus: int = 0
    plans: tuple[PlanSlot, ...] = ()
    lost_patterns: tuple[int, ...] = ()
    abilities: tuple[Ability, ...] = ()
    lingering: tuple[Lingering, ...] = ()
    has_hooks: bool = attrs.field(default=False, repr=False, metadata={NOT_SAVED: True})

    @property
    def active_holds(self) -> tuple[Hold, ...]:
        """The holds of the current pattern, oldest first."""
        if not self.holds or len(self.panels) == 1:
            return self.holds
        return tuple([hold for hold in self.holds if hold.pattern == self.current])

    def places(self, *, ailing: bool = False) -> list[tuple[Action, Slot | PlanSlot | Panel]]:
        """Its slots, plans and current panels that are not lost, each with the action that aims at it.

        With `ailing`, only those that have an ailment.
        """
        return [
            (action(kind, number), place)
            for kind in ("slot", "plan", "panel")
            for number, place in enumerate(places_of(self, kind), 1)
            if (place.ailments or not ailing) and not place.lost
        ]

    def tags(self, slot: int) -> tuple[str, ...]:
        """The tags that the skill in a slot, from 0, has now. オルゴー is no attack while it is held."""
        skill = self.slots[slot].skill
        return tags_while_held(skill) if any(hold.slot == slot for hold in self.holds) else skill.tags


class _Changes(TypedDict, total=False):
    max_hp: int
    hp: int
    vitality: int
    current: int
    panels: tuple[Row, ...]
    slots: tuple[Slot, ...]
    holds: tuple[Hold, ...]
    reflexes: int
    intelligence: int
    bonus: int
    plans: tuple[PlanSlot, ...]
    lost_patterns: tuple[int, ...]
    lingering: tuple[Lingering, ...]
    has_hooks: bool


def changed(fighter: Fighter, **changes: Unpack[_Changes]) -> Fighter:
    """`attrs.evolve`, several times as fast: nearly every step needs it."""
    twin = object.__new__(Fighter)
    object.__setattr__(twin, "__dict__", fighter.__dict__ | changes)
    return twin


def places_of(fighter: Fighter, kind: str) -> tuple[Place, ...]:
    """A fighter's slots, its plans, or the panels of its current pattern, lost ones included."""
    if kind == "panel":
        return fighter.panels[fighter.current]
    return fighter.slots if kind == "slot" else fighter.plans


def place_at(fighter: Fighter, target: Action) -> Place:
    """What an action such as ``slot 2`` names."""
    return places_of(fighter, target.kind)[place_of(target)]


def patterns_left(fighter: Fighter) -> list[int]:
    return [pattern for pattern in range(len(fighter.panels)) if pattern not in fighter.lost_patterns]


def is_ready(fighter: Fighter, slot: Slot) -> bool:
    """Whether a slot can be used now."""
    if slot.bound or slot.lost:
        return False
    return can_pay(free_kinds(fighter.panels[fighter.current]), slot.skill.cost)


def ready_slots(fighter: Fighter) -> list[int]:
    """The places of the slots that can be used now."""
    if not (free := free_kinds(fighter.panels[fighter.current])):
        return []
    return [
        place
        for place, slot in enumerate(fighter.slots)
        if can_pay(free, slot.skill.cost) and not (slot.bound or slot.lost)
    ]


def is_intact(fighter: Fighter, hold: Hold) -> bool:
    """Whether a hold still has its slot, and panels that count as the kinds that they paid."""
    row = fighter.panels[hold.pattern]
    for place, paid in zip(hold.panels, hold.skill.cost, strict=True):
        if row[place].lost or row[place].counts_as != paid:
            return False
    return not fighter.slots[hold.slot].lost


def added_vitality(holds: Iterable[Hold]) -> int:
    return sum([trait.added_vitality() for hold in holds for trait in hold.skill.while_held])


def hp_factor(abilities: Iterable[Ability]) -> int:
    """What these abilities multiply maximum HP by. Invented ones stop at a million."""
    return min(math.prod([trait.hp_factor() for ability in abilities for trait in ability.traits]), 10**6)


def lifelines(fighter: Fighter) -> list[Hold]:
    """The active holds, such as 沙羅双樹, that make it lose at 0 vitality instead of at 0 HP."""
    return [
        hold for hold in fighter.active_holds for trait in hold.skill.while_held if trait.lives_on_vitality
    ]


def is_standing(fighter: Fighter) -> bool:
    if fighter.holds and lifelines(fighter):
        return fighter.vitality > 0
    return fighter.hp > 0
