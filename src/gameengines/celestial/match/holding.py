"""How holds are made, and how they go dormant and wake when patterns change."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from gameengines.celestial import events as ev
from gameengines.celestial.match import work
from gameengines.celestial.match.changes import Changes
from gameengines.celestial.rules.fighter import Hold, added_vitality, changed
from gameengines.celestial.rules.panels import Status, marked


class Holding(Changes):
    __slots__ = ()

    def hold(self, player: int, hold: Hold) -> None:
        self.set_holds(player, (*self.fighters[player].holds, hold))
        self.mark(player, hold.pattern, hold.panels, "held")
        self.emit(ev.Held, player, hold.skill)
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
        if not (self.fighters[0].holds or self.fighters[1].holds):
            return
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
