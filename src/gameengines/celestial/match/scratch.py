"""The working copy of a match that a step changes, with the rules of holds and defeat."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from typing import NoReturn, ParamSpec

import attrs

from gameengines.celestial import events as ev
from gameengines.celestial.actions import Action
from gameengines.celestial.events import Event
from gameengines.celestial.match import work
from gameengines.celestial.match.board import Board, Frame, Remembered, in_order
from gameengines.celestial.match.dice import Dice
from gameengines.celestial.match.fighter import (
    Fighter,
    Hold,
    Slot,
    added_vitality,
    changed,
    is_intact,
    is_standing,
)
from gameengines.celestial.match.menu import offers_of
from gameengines.celestial.match.panels import KINDS, Panel, Row, Status, marked, restored
from gameengines.celestial.match.resolution import Resolving
from gameengines.celestial.ops.base import Match, Source
from gameengines.celestial.revisions import REVISIONS
from gameengines.core.contract import Outcome, leader
from gameengines.core.tuples import replaced
from gameengines.core.validation import refuse

P = ParamSpec("P")
_other_fields = operator.attrgetter(*[field.name for field in attrs.fields(Board)[4:]])


class MatchOver(Exception):
    """Defeat ends a match at once, whatever was under way."""


class Scratch(Match):
    """A board that can change. Operations see it as a `Match`; frames see all of it."""

    __slots__ = (*attrs.fields_dict(Board), "dice", "events")

    def __init__(self, board: Board, dice: Dice, events: list[Event] | None) -> None:
        self.dice = dice
        self.events = events
        self.rules = board.rules
        self.fighters = [*board.fighters]
        self.stack = [*board.stack]
        self.history = [*board.history]
        self.turn = board.turn
        self.first = board.first
        self.ply = board.ply
        self.uses = board.uses
        self.work = board.work
        self.work_per_frame = board.work_per_frame
        self.question = board.question
        self.asked = board.asked
        self.legal = board.legal
        self.outcome = board.outcome
        self.snapshots = board.snapshots
        self.any_ailment = board.any_ailment
        self.offers = board.offers

    def board(self) -> Board:
        one, other = self.fighters
        return Board(self.rules, (one, other), tuple(self.stack), tuple(self.history), *_other_fields(self))

    # What runs next

    def play(self, action: Action) -> None:
        """Answer the open question, and run frames until the next one, or the end."""
        self.ply += 1
        self.question = None
        self.work += (len(self.stack) + len(self.history) + len(self.legal)) // work.ITEMS_COPIED
        try:
            self.stack.pop().choose(self, action)
            while self.question is None:
                self.work += self.work_per_frame
                if self.work > work.MAX_WORK:
                    self.judge("work_limit")
                self.stack.pop().run(self)
        except MatchOver:
            pass

    def then(self, frames: Sequence[Frame]) -> None:
        """Run these frames next, in order."""
        self.stack += frames[::-1]

    def ask(self, frame: Frame, player: int, question: str, options: Sequence[Action]) -> None:
        """Stop for `player` to choose; a single option is taken at once. `frame` gets the answer."""
        if len(options) == 1:
            frame.choose(self, options[0])
        else:
            self.stack.append(frame)
            self.asked, self.question, self.legal = player, question, tuple(options)

    # What happened

    def tell(self, event: Callable[P, Event], *args: P.args, **kwargs: P.kwargs) -> None:
        """Log an event. When nobody listens it is not even built."""
        self.work += 1
        if self.events is not None and event not in REVISIONS[self.rules.revision].untold:
            self.events.append(event(*args, **kwargs))

    def remember(self, event: Remembered) -> None:
        """Log an event, and keep it for plans to look back on."""
        self.work += 1
        self.history.append(event)
        if self.events is not None:
            self.events.append(event)

    # Dice

    def roll(self, player: int, purpose: str) -> int:
        if self.work > work.MAX_WORK:  # scripted dice can ask to be rolled again without end
            self.judge("work_limit")
        value, self.dice = self.dice.roll()
        self.remember(ev.Rolled(self.turn, player, purpose, value))
        return value

    def roll_kind(self, player: int) -> str:
        """Roll a kind of panel for Confuse. A 6 is rolled again."""
        while True:
            if (roll := self.roll(player, "confuse")) <= len(KINDS):
                return KINDS[roll - 1]

    # Changes to a fighter

    def fighter(self, player: int) -> Fighter:
        return self.fighters[player]

    def heal(self, player: int, amount: int) -> None:
        fighter = self.fighters[player]
        hp = min(fighter.hp + amount, fighter.max_hp)
        self.fighters[player] = changed(fighter, hp=hp)
        self.tell(ev.Healed, player, hp - fighter.hp, hp)

    def set_vitality(self, player: int, vitality: int) -> None:
        fighter = self.fighters[player]
        if vitality != fighter.vitality:
            self.fighters[player] = changed(fighter, vitality=vitality)
            self.tell(ev.VitalityChanged, player, fighter.vitality, vitality)

    def change_slot(self, player: int, place: int, change: str) -> None:
        fighter = self.fighters[player]
        slot = fighter.slots[place]
        match change:
            case "weakened":
                slot = attrs.evolve(slot, weaken=slot.weaken + 1)
            case "unweakened":
                slot = attrs.evolve(slot, weaken=0)
            case "bound":
                slot = attrs.evolve(slot, bound=True)
            case "unbound":
                slot = attrs.evolve(slot, bound=False)
            case "lost":
                slot = attrs.evolve(slot, lost=True)
            case _:
                raise refuse("change", "weakened, unweakened, bound, unbound or lost", change)
        self._set_slots(player, replaced(fighter.slots, place, slot))
        self.any_ailment |= slot.bound or slot.weaken > 0
        self.tell(ev.SlotChanged, player, place + 1, slot.skill, change)

    def change_panel(self, player: int, place: int, change: str) -> None:
        fighter = self.fighters[player]
        panel = fighter.panels[fighter.current][place]
        match change:
            case "used":
                if panel.status != "free":
                    return
                panel = panel._replace(status="used")
            case "confused":
                at_once = REVISIONS[self.rules.revision].confuse_rolls_at_once
                panel = panel._replace(confused=self.roll_kind(1 - player) if at_once else panel.kind)
                self.any_ailment = True
            case "unconfused":
                panel = panel._replace(confused=None)
            case "lost":
                panel = panel._replace(status="lost")
            case _:
                raise refuse("change", "used, confused, unconfused or lost", change)
        self.set_panel(player, fighter.current, place, panel, change=change)

    def turn_panel(self, player: int, place: int, kind: str) -> None:
        if kind not in tuple(KINDS):
            raise refuse("kind", f"one of {KINDS}", kind)
        fighter = self.fighters[player]
        panel = fighter.panels[fighter.current][place]._replace(own=kind)
        self.set_panel(player, fighter.current, place, panel, change="turned")

    def restore(self, player: int) -> None:
        fighter = self.fighters[player]
        self.work += len(fighter.panels) + len(fighter.slots)
        self.fighters[player] = changed(fighter, panels=tuple(map(restored, fighter.panels)))
        self._set_slots(player, tuple([Slot(slot.skill, lost=slot.lost) for slot in fighter.slots]))
        self.tell(ev.Renewed, player)

    def _set_slots(self, player: int, slots: tuple[Slot, ...]) -> None:
        self.fighters[player] = changed(self.fighters[player], slots=slots)
        offers = offers_of(slots)
        self.offers = (offers, self.offers[1]) if player == 0 else (self.offers[0], offers)

    def set_panel(self, player: int, pattern: int, place: int, panel: Panel, *, change: str) -> None:
        fighter = self.fighters[player]
        self.set_row(player, pattern, replaced(fighter.panels[pattern], place, panel))
        self.tell(
            ev.PanelChanged, player, fighter.sheet.patterns[pattern].name, place + 1, change, panel.kind
        )

    def set_row(self, player: int, pattern: int, row: Row) -> None:
        fighter = self.fighters[player]
        rows = [*fighter.panels]
        rows[pattern] = row
        self.fighters[player] = changed(fighter, panels=tuple(rows))

    # Holds

    def hold(self, player: int, hold: Hold) -> None:
        self._set_holds(player, (*self.fighters[player].holds, hold))
        self._mark(player, hold, "held")
        self.tell(ev.Held, player, hold.skill)
        self._activate(player, [hold])

    def change_pattern(self, player: int, pattern: int) -> None:
        """The old pattern's holds go dormant, defeat is checked, and then the new pattern's are active."""
        going_dormant = self.fighters[player].active_holds
        self.fighters[player] = changed(self.fighters[player], current=pattern)
        if self.fighters[player].holds:
            for hold in going_dormant:
                self.tell(ev.HoldSwitched, player, hold.skill, active=False)
            self._deactivate(player, going_dormant, still_active=())
            between_patterns = [*self.fighters]
            between_patterns[player] = changed(self.fighters[player], holds=())
            self.check_defeat(between_patterns)
            for hold in self.fighters[player].active_holds:
                self.tell(ev.HoldSwitched, player, hold.skill, active=True)
            self._activate(player, self.fighters[player].active_holds)

    def release(self, holds: Iterable[Hold]) -> None:
        """All leave together; then defeat is checked; then the traits of those that were active act."""
        if not (uses := {hold.use for hold in holds}):
            return
        frames: list[Frame] = []
        for player in in_order(self.first):
            for hold in self._let_go(player, uses):
                source = Source(player, hold.slot, hold.skill)
                for trait in hold.skill.while_held:
                    frames += [Resolving(source, effect) for effect in trait.released(self, source, hold)]
        self.check_defeat(self.fighters)
        self.then(frames)

    def release_broken(self) -> None:
        if self.fighters[0].holds or self.fighters[1].holds:
            self.release(
                [hold for fighter in self.fighters for hold in fighter.holds if not is_intact(fighter, hold)]
            )

    def _let_go(self, player: int, uses: set[int]) -> list[Hold]:
        """Take away a player's holds that these uses made. Gives those that were active."""
        fighter = self.fighters[player]
        if not (leaving := [hold for hold in fighter.holds if hold.use in uses]):
            return []
        self._set_holds(player, tuple([hold for hold in fighter.holds if hold.use not in uses]))
        for hold in leaving:
            self._mark(player, hold, "used")
            self.tell(ev.Released, player, hold.skill)
        were_active = [hold for hold in leaving if hold.pattern == fighter.current]
        self._deactivate(player, were_active, still_active=self.fighters[player].active_holds)
        return were_active

    def _set_holds(self, player: int, holds: tuple[Hold, ...]) -> None:
        self.fighters[player] = changed(self.fighters[player], holds=holds)
        self.work_per_frame = work.per_frame(self.fighters)

    def _mark(self, player: int, hold: Hold, status: Status) -> None:
        row = self.fighters[player].panels[hold.pattern]
        self.set_row(player, hold.pattern, marked(row, hold.panels, status))

    def _activate(self, player: int, holds: Sequence[Hold]) -> None:
        if gain := added_vitality(holds):
            self.set_vitality(player, self.fighters[player].vitality + gain)

    def _deactivate(self, player: int, holds: Sequence[Hold], *, still_active: Sequence[Hold]) -> None:
        if added_vitality(holds):
            fighter = self.fighters[player]
            accounted_for = fighter.sheet.vitality + added_vitality(still_active)
            self.set_vitality(player, min(fighter.vitality, accounted_for))

    # Endings

    def check_defeat(self, fighters: Sequence[Fighter]) -> None:
        standing = is_standing(fighters[0]), is_standing(fighters[1])
        if not all(standing):
            self.end(standing.index(True) if any(standing) else None, "defeat")

    def judge(self, reason: str) -> NoReturn:
        """End the match in favour of the higher HP."""
        self.end(leader((self.fighters[0].hp, self.fighters[1].hp)), reason)

    def end(self, winner: int | None, reason: str) -> NoReturn:
        self.outcome = Outcome(winner, reason, (self.fighters[0].hp, self.fighters[1].hp))
        self.question, self.asked, self.legal, self.stack = None, None, (), []
        self.tell(ev.Ended, self.outcome)
        raise MatchOver
