"""The scratch copy of a match that one step changes, with its rules of holds and defeat."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NoReturn

from gameengines.celestial import events as ev
from gameengines.celestial.actions import Action
from gameengines.celestial.events import Event
from gameengines.celestial.match.board import Board, Deed, Facts, Frame, Source
from gameengines.celestial.match.dice import Dice
from gameengines.celestial.match.fighter import Fighter, Hold, Side, Slot, in_order
from gameengines.celestial.match.panels import Panel
from gameengines.core.contract import Outcome
from gameengines.core.scratch import Narrator, copy_as, freeze
from gameengines.core.tuples import replaced


class MatchOver(Exception):
    """Defeat ends a match at once, whatever was under way."""


class Match(Facts, Narrator[Event]):
    """The match as an `Effect` sees it, during one step. Only the methods documented here are public."""

    __slots__ = ("dice", "events", "frames", "sides")  # which leaves exactly the board's facts in __dict__

    def __init__(self, board: Board, dice: Dice, events: list[Event] | None) -> None:
        self.__dict__ = {**board.__dict__}
        self.dice, self.events, self.frames = dice, events, list(board.stack)
        self.sides = copy_as(Side, board.fighters[0]), copy_as(Side, board.fighters[1])
        self.question = None

    def freeze(self) -> Board:
        self.fighters = self.fighter(0), self.fighter(1)
        self.stack = tuple(self.frames)
        return freeze(Board, self)

    def fighter(self, player: int) -> Fighter:
        """A fighter as it stands now."""
        before, side = self.fighters[player], self.sides[player]
        return before if before.__dict__ == side.__dict__ else copy_as(Fighter, side)

    def roll(self, player: int, purpose: str) -> int:
        """Roll a die, and log it."""
        value, self.dice = self.dice.roll()
        self.record(ev.Rolled(self.turn, player, purpose, value))
        return value

    # What runs next

    def then(self, frames: Sequence[Frame]) -> None:
        # Run these frames next, in order.
        self.frames += reversed(frames)

    def ask(self, frame: Frame, player: int, question: str, options: Sequence[Action]) -> None:
        # Stop for `player` to choose; a single option is taken at once. `frame` gets the answer.
        if len(options) == 1:
            frame.choose(self, options[0])
        else:
            self.frames.append(frame)
            self.asked, self.question, self.legal = player, question, tuple(options)

    def record(self, deed: Deed) -> None:
        self.deeds += (deed,)
        if self.events is not None:
            self.events.append(deed)

    # Changes to a fighter

    def heal(self, player: int, amount: int) -> None:
        """Give HP back, up to the maximum."""
        side = self.sides[player]
        amount = min(amount, side.max_hp - side.hp)
        side.hp += amount
        self.tell(ev.Healed, player, amount, side.hp)

    def set_vitality(self, player: int, vitality: int) -> None:
        side = self.sides[player]
        if vitality != side.vitality:
            self.tell(ev.VitalityChanged, player, side.vitality, vitality)
            side.vitality = vitality

    def change_slot(self, player: int, place: int, change: str) -> None:
        side = self.sides[player]
        old = side.slots[place]
        weaken = 0 if change == "unweakened" else old.weaken + (change == "weakened")
        bound = change == "bound" or (old.bound and change != "unbound")
        side.set_slot(place, Slot(old.skill, weaken, bound, old.lost or change == "lost"))
        self.tell(ev.SlotChanged, player, place + 1, old.skill, change)

    def change_panel(self, player: int, pattern: int, place: int, change: str, panel: Panel) -> None:
        side = self.sides[player]
        side.set_row(pattern, replaced(side.panels[pattern], place, panel))
        self.tell(ev.PanelChanged, player, side.sheet.patterns[pattern].name, place + 1, change, panel.kind)

    # Holds

    def wake(self, player: int, holds: Sequence[Hold]) -> None:
        # Holds have become active.
        self.set_vitality(player, self.sides[player].vitality + _added_vitality(holds))

    def lull(self, player: int, holds: Sequence[Hold], left: Sequence[Hold]) -> None:
        # Holds have stopped being active, and those `left` still are.
        if _added_vitality(holds):
            side = self.sides[player]
            self.set_vitality(player, min(side.vitality, side.sheet.vitality + _added_vitality(left)))

    def release_broken(self) -> None:
        self.release([hold._use for side in self.sides for hold in side.holds if not side.is_intact(hold)])

    def release(self, uses: Collection[int | None]) -> None:
        # Release the holds that these uses made: all leave, defeat is checked, and then any attack.
        if not uses:
            return
        attacks: list[Frame] = []
        for player in in_order(self.first):
            side = self.sides[player]
            leaving = [hold for hold in side.holds if hold._use in uses]
            side.holds = tuple([hold for hold in side.holds if hold._use not in uses])
            for hold in leaving:
                side.mark(hold.pattern, hold.panels, "used")
                self.tell(ev.Released, player, hold.skill)
            active = [hold for hold in leaving if hold.pattern == side.current]
            self.lull(player, active, side._active())
            for hold in active:
                for trait in hold.skill.while_held:
                    if attack := trait.released(self, Source(player, hold.slot, hold.skill), hold):
                        attacks.append(attack)
        self.check_defeat()
        self.then(attacks)

    # Endings

    def lives_on_vitality(self, player: int) -> bool:
        holds = self.sides[player]._active()
        return bool(holds) and any(
            trait.lives_on_vitality for hold in holds for trait in hold.skill.while_held
        )

    def check_defeat(self, *, holds_dormant: int | None = None) -> None:
        standing = []
        for player, side in enumerate(self.sides):
            if (side.vitality if player != holds_dormant and self.lives_on_vitality(player) else side.hp) > 0:
                standing.append(player)
        if len(standing) < 2:
            self.end(standing[0] if standing else None, "defeat")

    def end(self, winner: int | None, reason: str) -> NoReturn:
        self.outcome = Outcome(winner, reason, (self.sides[0].hp, self.sides[1].hp))
        self.asked, self.legal, self.frames = None, (), []
        self.tell(ev.Ended, self.outcome)
        raise MatchOver


def _added_vitality(holds: Sequence[Hold]) -> int:
    return sum([trait.added_vitality() for hold in holds for trait in hold.skill.while_held])
