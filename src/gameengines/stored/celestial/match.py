"""The working copy and the phases of a turn, by the earlier rules."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, ParamSpec

import attrs

from gameengines.celestial import events as ev
from gameengines.celestial.actions import Action, place_of
from gameengines.celestial.match import scratch, turn
from gameengines.celestial.match.board import Board, Frame, in_order, last_turn
from gameengines.celestial.match.menu import pattern_choices
from gameengines.celestial.match.values import value
from gameengines.celestial.rules.ailments import with_layers
from gameengines.celestial.rules.fighter import Hold, added_vitality, changed, lifelines
from gameengines.celestial.rules.operations.base import Source
from gameengines.celestial.rules.panels import KINDS, confused_places, refreshed
from gameengines.celestial.rules.sheet import pattern_index
from gameengines.core.events import Event
from gameengines.stored.celestial.resolution import Resolving, declare

P = ParamSpec("P")


def opening(board: Board) -> Board:
    """Today's first board, made ready for these rules, under which plans were no places."""
    one, other = (changed(fighter, plans=()) for fighter in board.fighters)
    return attrs.evolve(board, fighters=(one, other), stack=(Begin(),))


@value
class Begin(Frame):
    def choose(self, match: Scratch, action: Action) -> None:
        _start_turn(match)


def _start_turn(match: Scratch) -> None:
    match.then(_phases(match.phases, turn.open_turn(match), match.any_ailment))


@functools.cache
def _phases(phases: tuple[Callable[[int], Frame], ...], first: int, any_ailment: bool) -> tuple[Frame, ...]:
    needed = [phase for phase in phases if any_ailment or phase not in (Recovery, Confusion)]
    return (*[phase(player) for phase in needed for player in in_order(first)], Review(), Close())


@value
class Picking(Frame):
    """Each picked in the open, and changed at once."""

    player: int

    def run(self, match: Scratch) -> None:
        if len(match.fighters[self.player].panels) > 1:
            match.ask(self, self.player, "pattern", pattern_choices(match.fighters[self.player]))

    def choose(self, match: Scratch, action: Action) -> None:
        fighter = match.fighters[self.player]
        if (pattern := pattern_index(fighter.sheet, action.target)) != fighter.current:
            match.change_pattern(self.player, pattern)


@value
class Recovery(Frame):
    """One die cured all the layers of an ailment, Weaken too, and the panels of every pattern rolled."""

    player: int
    resume_after: tuple[int, int] | None = None  # the pattern and the place of the panel last cured

    def run(self, match: Scratch) -> None:
        if self.resume_after is None:
            self._slots(match)
        self._panels(match)

    def _slots(self, match: Scratch) -> None:
        for place, slot in enumerate(match.fighters[self.player].slots):
            if slot.bound and not slot.lost and self._cured(match):
                match.change_slot(self.player, place, "unbound")
            if slot.weaken and not slot.lost and self._cured(match):
                match.change_slot(self.player, place, "unweakened")

    def _panels(self, match: Scratch) -> None:
        rows = match.fighters[self.player].panels
        match.work += len(rows) // 4
        for pattern, row in enumerate(rows):
            for place in confused_places(row):
                waiting = self.resume_after is None or (pattern, place) > self.resume_after
                if waiting and self._cured(match):
                    ailments = with_layers(row[place].ailments, "confuse", 0)
                    cured = row[place]._replace(confused=None, ailments=ailments)
                    match.set_panel(self.player, pattern, place, cured, change="unconfused")
                    # The cure may break a hold, and all that follows from that comes before the next die.
                    match.stack.append(Recovery(self.player, resume_after=(pattern, place)))
                    match.release_broken()
                    return

    def _cured(self, match: Scratch) -> bool:
        return bool(match.roll(self.player, "recovery") >= match.rules.cure_from)


@value
class Confusion(Frame):
    """Holds were checked after each panel's roll."""

    player: int
    start: int = 0  # the place to go on from

    def run(self, match: Scratch) -> None:
        fighter = match.fighters[self.player]
        row = fighter.panels[fighter.current]
        for place in confused_places(row):
            if place >= self.start:
                panel = row[place]._replace(confused=match.roll_kind(self.player))
                match.set_panel(self.player, fighter.current, place, panel, change="rerolled")
                match.stack.append(Confusion(self.player, start=place + 1))
                match.release_broken()
                return


@value
class Acting(turn.Acting):
    def choose(self, match: scratch.Scratch, action: Action) -> None:
        if action.kind == "use":
            match.stack.append(self)
            declare(match, self.player, place_of(action), answer=False)


@value
class Review(turn.Review):
    """Holds were released before the panels refreshed."""

    def choose(self, match: scratch.Scratch, action: Action) -> None:
        super().choose(match, action)
        following = match.stack.pop()
        assert isinstance(following, turn.Review)
        match.stack.append(Review(following.answered, following.to_release))

    def finish(self, match: scratch.Scratch) -> None:
        match.release(self.to_release)


@value
class Close(Frame):
    """Every pattern refreshed, and there was one bout, judged on HP."""

    def run(self, match: Scratch) -> None:
        for player, fighter in enumerate(match.fighters):
            match.fighters[player] = changed(fighter, panels=tuple(map(refreshed, fighter.panels)))
        turn.judge_on_hp(match, last_turn(match.rules))
        match.turn += 1
        _start_turn(match)


class Scratch(scratch.Scratch):
    """Revision 2. Maximum HP never changed, only Weaken came in layers, and it lowered only attacks."""

    __slots__ = ()

    phases: ClassVar[tuple[Callable[[int], Frame], ...]] = (Picking, Recovery, Confusion, Acting)

    def roll_kind(self, player: int) -> str:
        """Roll a kind of panel for Confuse. A 6 was rolled again."""
        while True:
            if (roll := self.roll(player, "confuse")) <= len(KINDS):
                return KINDS[roll - 1]

    def sapped(self) -> int:
        return 0

    def heal(self, player: int, amount: int) -> None:
        fighter = self.fighters[player]
        hp = min(fighter.hp + amount, fighter.max_hp)
        self.fighters[player] = changed(fighter, hp=hp)
        self.emit(ev.Healed, player, hp - fighter.hp, hp)

    def deal(self, player: int, damage: int, *, is_recoil: bool = False) -> None:
        """A hit cost 1 vitality however many 沙羅双樹 were held."""
        fighter = self.fighters[player] = changed(self.fighters[player], hp=self.fighters[player].hp - damage)
        if holds := damage and lifelines(fighter):
            self.move_vitality(player, -1)
            self.check_defeat(self.fighters)
            if fighter.hp <= 0:
                self.emit(ev.Endured, player, holds[0].skill)
        elif fighter.hp <= 0 or fighter.vitality <= 0:
            self.check_defeat(self.fighters)

    def set_vitality(self, player: int, vitality: int) -> None:
        self.move_vitality(player, vitality - self.fighters[player].vitality)

    def move_vitality(self, player: int, change: int, *, is_bonus: bool = False) -> None:
        if change:
            old = self.fighters[player]
            self.fighters[player] = changed(old, vitality=old.vitality + change)
            self.emit(ev.VitalityChanged, player, old.vitality, old.vitality + change)

    def set_layers(self, player: int, target: Action, ailment: str, layers: int, *, change: str) -> None:
        layers = layers if ailment == "weaken" else min(layers, 1)
        super().set_layers(player, target, ailment, layers, change=change)

    def turn_panel(self, player: int, place: int, kind: str) -> None:
        fighter = self.fighters[player]
        panel = fighter.panels[fighter.current][place]._replace(own=kind)
        self.set_panel(player, fighter.current, place, panel, change="turned")

    def change_pattern(self, player: int, pattern: int) -> None:
        old = self.fighters[player]
        self.emit(ev.PatternChanged, player, old.sheet.patterns[pattern].name)
        self.fighters[player] = changed(old, current=pattern)
        if old.holds:
            for hold in old.active_holds:
                self.emit(ev.HoldSwitched, player, hold.skill, active=False)
            self._deactivate(player, old.active_holds, still_active=())
            between_patterns = [*self.fighters]
            between_patterns[player] = changed(self.fighters[player], holds=())
            self.check_defeat(between_patterns)
            for hold in self.fighters[player].active_holds:
                self.emit(ev.HoldSwitched, player, hold.skill, active=True)
            self.grant_bonus(player, self.fighters[player].active_holds)

    def release(self, holds: Iterable[Hold]) -> None:
        """Only the holds that were active did anything on release, and an attack then was no use."""
        if not (uses := {hold.use for hold in holds}):
            return
        frames: list[Frame] = []
        for player in in_order(self.first):
            leaving, fighter = self.let_go(player, uses), self.fighters[player]
            were_active = [hold for hold in leaving if hold.pattern == fighter.current]
            self._deactivate(player, were_active, still_active=fighter.active_holds)
            for hold in were_active:
                source = Source(player, hold.slot, hold.skill)
                for trait in hold.skill.while_held:
                    frames += [Resolving(source, effect) for effect in trait.released(self, source, hold)]
        self.check_defeat(self.fighters)
        self.then(frames)

    def _deactivate(self, player: int, holds: Iterable[Hold], *, still_active: Sequence[Hold]) -> None:
        if added_vitality(holds):
            fighter = self.fighters[player]
            accounted_for = fighter.sheet.vitality + added_vitality(still_active)
            self.set_vitality(player, min(fighter.vitality, accounted_for))


class FirstScratch(Scratch):
    """Revision 1. Confuse rolled its kind once, when it was given, and the log had fewer kinds of event."""

    __slots__ = ()

    phases = (Recovery, Picking, Acting)

    def emit(self, event: Callable[P, Event], *args: P.args, **kwargs: P.kwargs) -> None:
        if event in (ev.Endured, ev.HoldSwitched, ev.NoEffect):
            self.work += 1
        else:
            super().emit(event, *args, **kwargs)

    def change_panel(self, player: int, place: int, change: str) -> None:
        if change != "confused":
            super().change_panel(player, place, change)
            return
        fighter, self.any_ailment = self.fighters[player], True
        panel = fighter.panels[fighter.current][place]
        ailments = with_layers(panel.ailments, "confuse", 1)
        panel = panel._replace(confused=self.roll_kind(1 - player), ailments=ailments)
        self.set_panel(player, fighter.current, place, panel, change=change, layers=1)
