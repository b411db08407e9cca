"""The working copy that a step changes. Operations see it as a `Match`, and frames see all of it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

import attrs

from gameengines.celestial import events as ev
from gameengines.celestial.actions import Action, action, place_of
from gameengines.celestial.match import crumbling, hooks, work
from gameengines.celestial.match.board import SUDDEN_DEATH, Frame, in_order
from gameengines.celestial.match.machine import Machine
from gameengines.celestial.match.menu import offers_of
from gameengines.celestial.match.resolution import Firing, Resolving, source_of
from gameengines.celestial.rules.ailments import AILMENTS, is_scrambled, layers_of, sap, sting, with_layers
from gameengines.celestial.rules.fighter import (
    Hold,
    Lingering,
    Place,
    PlanSlot,
    Slot,
    added_vitality,
    changed,
    hp_factor,
    is_intact,
    lifelines,
    place_at,
)
from gameengines.celestial.rules.operations.base import Cause, Source, Trait, at_least
from gameengines.celestial.rules.panels import KINDS, Panel, Row, Status, lost, marked, restored
from gameengines.celestial.rules.skill import attacks_on_release
from gameengines.data.tuples import replaced
from gameengines.data.validation import refuse

_BY_CHANGE = {ailment.ailing: ailment for ailment in AILMENTS.values()}


class Scratch(Machine):
    """Every change that can be made to the fighters. Each method makes one, and emits its events."""

    __slots__ = ()

    # HP and vitality

    def heal(self, player: int, amount: int) -> None:
        fighter = self.fighters[player]
        gain = max(min(amount - self.sapped(), fighter.max_hp - fighter.hp), 0)
        self.fighters[player] = changed(fighter, hp=fighter.hp + gain)
        self.emit(ev.Healed, player, gain, fighter.hp + gain)

    def sapped(self) -> int:
        """How much Weaken lowers the healing and the damage reduction of the skill that is acting."""
        source = self.acting
        return sap(self.fighters[source.player].slots[source.slot].ailments) if source else 0

    def deal(self, player: int, damage: int, *, is_recoil: bool = False) -> None:
        """Step 7 of an attack, and of any other damage: lower HP, and see if that ends the match."""
        fighter = self.fighters[player] = changed(self.fighters[player], hp=self.fighters[player].hp - damage)
        if holds := fighter.holds and lifelines(fighter):
            self.move_vitality(player, -len(holds))
        if fighter.hp <= 0 or fighter.holds or self.fighters[1 - player].holds:
            self.check_defeat(self.fighters)
        if self.bout == SUDDEN_DEATH and not is_recoil:
            self.end(1 - player, "first_blood")
        if holds and fighter.hp <= 0:
            self.emit(ev.Endured, player, holds[0].skill)
        if fighter.has_hooks or self.fighters[1 - player].has_hooks:
            hooks.after_damage(self, player, damage)

    def hurt(self, player: int, damage: int, cause: Cause, *, reducible: bool = True) -> None:
        self.spend(1)
        damage = self._after_traits(player, max(damage, 0), reducible=reducible)
        self.emit(ev.Hurt, player, cause, damage, self.fighters[player].hp - damage)
        if damage:
            self.deal(player, damage)

    def _after_traits(self, player: int, damage: int, *, reducible: bool = True) -> int:
        """What comes of damage that is no blow."""
        if not self.fighters[player].has_hooks:
            return damage
        left = hooks.reduced(self, player, damage, is_blow=False) if reducible else damage
        return hooks.before_damage(self, player, left)

    def grant(self, source: Source, trait: Trait) -> None:
        fighter = self.fighters[source.player]
        if not fighter.lingering:
            self.stack.insert(1, hooks.Expiry(source.player))  # only the frame that closes the turn is below
        lingering = (*fighter.lingering, Lingering(source.skill, trait))
        self.fighters[source.player] = changed(fighter, lingering=lingering, has_hooks=True)

    def set_vitality(self, player: int, vitality: int) -> None:
        self.move_vitality(player, vitality - self.fighters[player].vitality)
        self.check_defeat(self.fighters)

    def move_vitality(self, player: int, change: int, *, is_bonus: bool = False) -> None:
        """Vitality stops at 0, a loss comes off 炎天使's bonus first, and maximum HP follows."""
        old = self.fighters[player]
        if (vitality := max(old.vitality + change, 0)) != old.vitality:
            bonus = max(old.bonus + change, 0) if is_bonus or change < 0 else old.bonus
            max_hp = self.rules.max_hp(vitality) * hp_factor(old.abilities)
            self.fighters[player] = changed(old, vitality=vitality, bonus=bonus, max_hp=max_hp)
            self.emit(ev.VitalityChanged, player, old.vitality, vitality)

    def lose_reflexes(self, player: int) -> None:
        if reflexes := self.fighters[player].reflexes:
            self.emit(ev.ReflexesLost, player, reflexes - 1)
            crumbling.lose_reflexes(self, player)
        self.release_broken()

    # Ailments and losses, which are alike on every kind of place

    def afflict(self, player: int, target: Action, ailment: str, *, needs: int = 1) -> None:
        layers = self._layers(player, target, ailment)
        if needs > 1 and not self.roll(1 - player, "ailment", at_least(needs)):
            self.emit(ev.Resisted, player, ailment)
        else:
            self.any_ailment = True
            self.set_layers(player, target, ailment, layers + 1, change=AILMENTS[ailment].ailing)

    def cure(self, player: int, target: Action, ailment: str) -> None:
        if layers := self._layers(player, target, ailment):
            self.set_layers(player, target, ailment, layers - 1, change=f"un{AILMENTS[ailment].ailing}")

    def _layers(self, player: int, target: Action, ailment: str) -> int:
        if ailment not in AILMENTS or target.kind not in AILMENTS[ailment].on:
            raise refuse("ailment", f"one that a {target.kind} can have", ailment)
        return layers_of(place_at(self.fighters[player], target).ailments, ailment)

    def set_layers(self, player: int, target: Action, ailment: str, layers: int, *, change: str) -> None:
        place = place_at(self.fighters[player], target)
        ailments = with_layers(place.ailments, ailment, layers)
        if isinstance(place, Panel):
            place = place._replace(ailments=ailments, confused=place.kind if is_scrambled(ailments) else None)
        else:
            place = attrs.evolve(place, ailments=ailments)
        self._put(player, place_of(target), place, change, layers)

    def lose(self, player: int, target: Action) -> None:
        place = place_at(self.fighters[player], target)
        place = lost(place) if isinstance(place, Panel) else attrs.evolve(place, lost=True)
        self._put(player, place_of(target), place, "lost", 0)

    def _put(self, player: int, at: int, place: Place, change: str, layers: int) -> None:
        fighter = self.fighters[player]
        if isinstance(place, Panel):
            self.set_panel(player, fighter.current, at, place, change=change, layers=layers)
        elif isinstance(place, Slot):
            self.set_slots(player, replaced(fighter.slots, at, place))
            self.emit(ev.SlotChanged, player, at + 1, place.skill, change, layers)
        else:
            self.work += len(fighter.plans) // work.ITEMS_COPIED
            self.fighters[player] = changed(fighter, plans=replaced(fighter.plans, at, place))
            self.emit(ev.PlanChanged, player, at + 1, change, layers)

    def change_slot(self, player: int, place: int, change: str) -> None:
        self._change(player, action("slot", place + 1), change)

    def change_panel(self, player: int, place: int, change: str) -> None:
        if change == "used":
            self.use_up(player, [place])
        else:
            self._change(player, action("panel", place + 1), change)

    def _change(self, player: int, target: Action, change: str) -> None:
        """Change a slot, a plan or a panel. The word for the change is the one that its event uses."""
        ailment = _BY_CHANGE.get(str(change).removeprefix("un"))
        if change == "lost":
            self.lose(player, target)
        elif ailment is None or target.kind not in ailment.on:
            raise refuse("change", f"one that a {target.kind} can have", change)
        elif change == ailment.ailing:
            self.afflict(player, target, ailment.name)
        else:
            self.set_layers(player, target, ailment.name, 0, change=change)

    # Panels

    def use_up(self, player: int, places: Iterable[int]) -> None:
        pattern = self.fighters[player].current
        row = self.fighters[player].panels[pattern]
        unused = [place for place in dict.fromkeys(places) if row[place].status == "free"]
        # Where only Poison can follow, each panel's damage is logged next to it.
        is_at_once = self.fighters[0].has_hooks or self.fighters[1].has_hooks
        for group in [unused] if is_at_once else [[place] for place in unused]:
            for place in group:
                self.set_panel(player, pattern, place, row[place]._replace(status="used"), change="used")
            self.after_use(player, group)

    def after_use(self, player: int, places: Sequence[int]) -> None:
        """These panels have just become used. Each layer of Poison on them hurts, and then traits act."""
        fighter = self.fighters[player]
        row = fighter.panels[fighter.current]
        for place in places:
            for _ in range(sting(row[place].ailments) if row[place].ailments else 0):
                damage = self._after_traits(player, 1)
                self.emit(ev.Stung, player, place + 1, self.fighters[player].hp - damage, damage)
                if damage:
                    self.deal(player, damage)
        if fighter.has_hooks:
            hooks.on_used(self, player, places)

    def refresh(self, player: int) -> None:
        fighter = self.fighters[player]
        used = [
            place for place, panel in enumerate(fighter.panels[fighter.current]) if panel.status == "used"
        ]
        self.mark(player, fighter.current, tuple(used), "free")
        self.emit(ev.Refreshed, player)

    def snare(self, player: int, place: int) -> None:
        self.snare_in(player, self.fighters[player].current, place)

    def snare_in(self, player: int, pattern: int, place: int) -> None:
        panel = self.fighters[player].panels[pattern][place]
        if not (panel.lost or panel.snared):
            self.set_panel(player, pattern, place, panel._replace(snared=True), change="snared")

    def turn_panel(self, player: int, place: int, kind: str) -> None:
        if kind not in tuple(KINDS):
            raise refuse("kind", f"one of {KINDS}", kind)
        fighter = self.fighters[player]
        panel = fighter.panels[fighter.current][place]
        panel = panel._replace(own=kind, confused=panel.confused and kind)
        self.set_panel(player, fighter.current, place, panel, change="turned")

    def set_panel(
        self, player: int, pattern: int, place: int, panel: Panel, *, change: str, layers: int = 0
    ) -> None:
        fighter = self.fighters[player]
        self.set_row(player, pattern, replaced(fighter.panels[pattern], place, panel))
        name = fighter.sheet.patterns[pattern].name
        self.emit(ev.PanelChanged, player, name, place + 1, change, panel.kind, layers)

    def set_row(self, player: int, pattern: int, row: Row) -> None:
        fighter = self.fighters[player]
        rows = [*fighter.panels]
        rows[pattern] = row
        self.fighters[player] = changed(fighter, panels=tuple(rows))

    def set_slots(self, player: int, slots: tuple[Slot, ...]) -> None:
        self.fighters[player] = changed(self.fighters[player], slots=slots)
        offers = offers_of(slots)
        self.offers = (offers, self.offers[1]) if player == 0 else (self.offers[0], offers)

    # Mending

    def restore(self, player: int) -> None:
        fighter = self.fighters[player]
        self.work += len(fighter.panels) + len(fighter.slots) + len(fighter.plans)
        rows = [
            row if at in fighter.lost_patterns else restored(row) for at, row in enumerate(fighter.panels)
        ]
        plans = tuple([PlanSlot(plan.lost) for plan in fighter.plans])
        self.fighters[player] = changed(fighter, panels=tuple(rows), plans=plans)
        self.set_slots(player, tuple([Slot(slot.skill, lost=slot.lost) for slot in fighter.slots]))
        self.emit(ev.Renewed, player)

    def rebuild(self, player: int) -> None:
        old, sheet = self.fighters[player], self.fighters[player].sheet
        self.work += len(old.slots) + len(old.plans)
        self.fighters[player] = changed(
            old,
            reflexes=sheet.reflexes,
            intelligence=sheet.intelligence,
            plans=tuple([PlanSlot(ailments=plan.ailments) for plan in old.plans]),
            lost_patterns=(),
        )
        self.set_slots(player, tuple([Slot(slot.skill, ailments=slot.ailments) for slot in old.slots]))
        if self.fighters[player] != old:
            self.emit(ev.Rebuilt, player)
        self.move_vitality(player, sheet.vitality + old.bonus - old.vitality)

    # Holds and patterns

    def hold(self, player: int, hold: Hold) -> None:
        self.set_holds(player, (*self.fighters[player].holds, hold))
        self.mark(player, hold.pattern, hold.panels, "held")
        self.emit(ev.Held, player, hold.skill)
        if hold.pattern == self.fighters[player].current:
            self.grant_bonus(player, [hold])

    def change_patterns(self, patterns: Mapping[int, int]) -> None:
        """These players change together. Old holds go dormant, defeat is checked, and new ones wake."""
        for player, pattern in patterns.items():
            old = self.fighters[player]
            self.fighters[player] = changed(old, current=pattern)
            self.emit(ev.PatternChanged, player, old.sheet.patterns[pattern].name)
            for hold in old.active_holds:
                self.emit(ev.HoldSwitched, player, hold.skill, active=False)
            self.trim_bonus(player, still_active=())
        one, other = self.fighters
        if one.holds or other.holds:
            self._wake_holds(patterns)
        if one.has_hooks or other.has_hooks:
            hooks.on_pattern(self, [*patterns])

    def _wake_holds(self, patterns: Mapping[int, int]) -> None:
        self.check_defeat(
            [changed(each, holds=()) if at in patterns else each for at, each in enumerate(self.fighters)]
        )
        for player in patterns:
            waking = self.fighters[player].active_holds
            for hold in waking:
                self.emit(ev.HoldSwitched, player, hold.skill, active=True)
            self.grant_bonus(player, waking)

    def grant_bonus(self, player: int, holds: Sequence[Hold]) -> None:
        """These holds have become active, so each 炎天使 among them gives its vitality."""
        self.move_vitality(player, added_vitality(holds), is_bonus=True)

    def trim_bonus(self, player: int, *, still_active: Sequence[Hold]) -> None:
        """When a 炎天使 stops being active, take back what is left of the vitality that it gave."""
        if bonus := self.fighters[player].bonus:
            self.move_vitality(player, min(added_vitality(still_active) - bonus, 0))

    def set_holds(self, player: int, holds: tuple[Hold, ...]) -> None:
        self.fighters[player] = changed(self.fighters[player], holds=holds)
        self.work_per_frame = work.per_frame(self.fighters)

    def mark(self, player: int, pattern: int, places: tuple[int, ...], status: Status) -> None:
        self.set_row(player, pattern, marked(self.fighters[player].panels[pattern], places, status))

    def release(self, holds: Iterable[Hold]) -> None:
        """Remove all these holds at once, check for defeat, and then run their effects on release."""
        if not (uses := {hold.use for hold in holds}):
            return
        frames: list[Frame] = []
        for player in in_order(self.first):
            for hold in self.let_go(player, uses):
                frames += self._on_release(player, hold)
        self.check_defeat(self.fighters)
        self.then(frames)

    def release_broken(self) -> None:
        """Check holds: release each that has lost its slot, or a panel of the kind that paid for it."""
        if self.fighters[0].holds or self.fighters[1].holds:
            self.release(
                [hold for fighter in self.fighters for hold in fighter.holds if not is_intact(fighter, hold)]
            )

    def let_go(self, player: int, uses: set[int]) -> list[Hold]:
        """Remove the player's holds that were made by these uses, and return them, oldest first."""
        fighter = self.fighters[player]
        if leaving := [hold for hold in fighter.holds if hold.use in uses]:
            self.set_holds(player, tuple([hold for hold in fighter.holds if hold.use not in uses]))
            for hold in leaving:
                # At the end of a turn the panels have been refreshed already, and stay so.
                row = fighter.panels[hold.pattern]
                still_held = tuple([place for place in hold.panels if row[place].status == "held"])
                self.mark(player, hold.pattern, still_held, "used")
                self.emit(ev.Released, player, hold.skill)
            self.trim_bonus(player, still_active=self.fighters[player].active_holds)
        return leaving

    def _on_release(self, player: int, hold: Hold) -> list[Frame]:
        """A hold that attacks fires even if it was dormant. Any other acts only if it was active."""
        source, traits = source_of(player, hold), hold.skill.while_held
        if attacks_on_release(hold.skill):
            return [Firing(source, hold)]
        if hold.pattern != self.fighters[player].current:
            return []
        self.acting = source
        return [
            Resolving(source, effect) for trait in traits for effect in trait.released(self, source, hold)
        ]

    def crumble(self) -> None:
        for player in in_order(self.first):
            self.work += len(self.fighters[player].plans)
            crumbling.crumble(self, player)
