"""The whole of the working copy that a step changes. Operations see it as a `Match`; frames see all of it.

It is built in layers: `Machine` runs the frames, `Changes` and `Holding` alter the fighters, and this last
layer releases holds, which may set further frames going.
"""

from __future__ import annotations

from collections.abc import Iterable

from gameengines.celestial import events as ev
from gameengines.celestial.match.board import Frame, in_order
from gameengines.celestial.match.crumbling import crumble
from gameengines.celestial.match.holding import Holding
from gameengines.celestial.match.resolution import Firing, Resolving
from gameengines.celestial.rules.fighter import Hold, is_intact
from gameengines.celestial.rules.operations.base import Source
from gameengines.celestial.rules.skill import attacks_on_release


class Scratch(Holding):
    __slots__ = ()

    def release(self, holds: Iterable[Hold]) -> None:
        """Remove all these holds at once, check for defeat, and then run their effects on release."""
        if not (uses := {hold.use for hold in holds}):
            return
        frames: list[Frame] = []
        for player in in_order(self.first):
            for hold in self.let_go(player, uses):
                frames += self.on_release(player, hold)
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

    def on_release(self, player: int, hold: Hold) -> list[Frame]:
        """A hold that attacks fires even if it was dormant. Any other acts only if it was active."""
        source, traits = Source(player, hold.slot, hold.skill), hold.skill.while_held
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
            crumble(self, player)
