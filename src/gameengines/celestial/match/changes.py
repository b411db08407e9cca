"""What can happen to one fighter: to its HP and vitality, and to its slots, plans and panels."""

from __future__ import annotations

from collections.abc import Iterable

import attrs

from gameengines.celestial import events as ev
from gameengines.celestial.actions import Action, action, place_of
from gameengines.celestial.match import work
from gameengines.celestial.match.board import SUDDEN_DEATH
from gameengines.celestial.match.machine import Machine
from gameengines.celestial.match.menu import offers_of
from gameengines.celestial.rules.ailments import AILMENTS, is_scrambled, layers_of, sap, sting, with_layers
from gameengines.celestial.rules.fighter import Place, PlanSlot, Slot, changed, lifelines, place_at
from gameengines.celestial.rules.operations.base import at_least
from gameengines.celestial.rules.panels import KINDS, Panel, Row, restored
from gameengines.data.tuples import replaced
from gameengines.data.validation import refuse

_BY_CHANGE = {ailment.ailing: ailment for ailment in AILMENTS.values()}


class Changes(Machine):
    """Each method makes one change, and tells it in the log."""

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
        """Step 7 of an attack, and what Poison does: lower HP, and see whether that ends the match."""
        fighter = self.fighters[player] = changed(self.fighters[player], hp=self.fighters[player].hp - damage)
        if holds := fighter.holds and lifelines(fighter):
            self.move_vitality(player, -len(holds))
        if fighter.hp <= 0 or fighter.holds or self.fighters[1 - player].holds:
            self.check_defeat(self.fighters)
        if self.bout == SUDDEN_DEATH and not is_recoil:
            self.end(1 - player, "first_blood")
        if holds and fighter.hp <= 0:
            self.emit(ev.Endured, player, holds[0].skill)

    def set_vitality(self, player: int, vitality: int) -> None:
        self.move_vitality(player, vitality - self.fighters[player].vitality)
        self.check_defeat(self.fighters)

    def move_vitality(self, player: int, change: int, *, is_bonus: bool = False) -> None:
        """Vitality stops at 0, a loss comes off 炎天使's bonus first, and maximum HP follows."""
        old = self.fighters[player]
        if (vitality := max(old.vitality + change, 0)) != old.vitality:
            bonus = max(old.bonus + change, 0) if is_bonus or change < 0 else old.bonus
            max_hp = self.rules.max_hp(vitality)
            self.fighters[player] = changed(old, vitality=vitality, bonus=bonus, max_hp=max_hp)
            self.emit(ev.VitalityChanged, player, old.vitality, vitality)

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
        fighter = self.fighters[player]
        panel = fighter.panels[fighter.current][place]
        if change != "used":
            self._change(player, action("panel", place + 1), change)
        elif panel.status == "free":
            self.set_panel(player, fighter.current, place, panel._replace(status="used"), change="used")
            self.sting(player, [place])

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

    def sting(self, player: int, places: Iterable[int]) -> None:
        """These panels have just become used, so each layer of Poison on them deals its damage."""
        row = self.fighters[player].panels[self.fighters[player].current]
        for place in places:
            for _ in range(sting(row[place].ailments)):
                self.emit(ev.Stung, player, place + 1, self.fighters[player].hp - 1)
                self.deal(player, 1)

    def turn_panel(self, player: int, place: int, kind: str) -> None:
        if kind not in tuple(KINDS):
            raise refuse("kind", f"one of {KINDS}", kind)
        fighter = self.fighters[player]
        panel = self.turned(fighter.panels[fighter.current][place], kind)
        self.set_panel(player, fighter.current, place, panel, change="turned")

    def turned(self, panel: Panel, kind: str) -> Panel:
        """The panel, changed to another kind. If it is confused, it counts as that kind this turn too."""
        return panel._replace(own=kind, confused=panel.confused and kind)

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


def lost(panel: Panel) -> Panel:
    """A lost panel forgets that it was used, or snared."""
    return panel._replace(status="lost", snared=False)
