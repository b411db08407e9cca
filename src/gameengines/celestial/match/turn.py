"""The phases of a turn, as frames."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from gameengines.celestial import events as ev
from gameengines.celestial.actions import KEEP, RELEASE, Action, action, place_of
from gameengines.celestial.match.board import Frame, Snapshot, in_order
from gameengines.celestial.match.fighter import Fighter, Hold, changed
from gameengines.celestial.match.menu import menu
from gameengines.celestial.match.panels import confused_places, refreshed
from gameengines.celestial.match.resolution import declare
from gameengines.celestial.match.scratch import Scratch
from gameengines.celestial.match.values import value
from gameengines.celestial.revisions import REVISIONS
from gameengines.celestial.sheets.sheet import pattern_index


@value
class Begin(Frame):
    def choose(self, match: Scratch, action: Action) -> None:
        _start_turn(match)


def _start_turn(match: Scratch) -> None:
    one, other = match.fighters
    history_before, match.history = tuple(match.history), []
    sudden_death = match.turn > match.rules.final_turn
    match.tell(ev.TurnStarted, match.turn, sudden_death, (one.hp, other.hp))
    match.first = _initiative(match)
    match.snapshots += (Snapshot((one, other), match.first, history_before),)
    match.then(_rest_of_turn(match.rules.revision, match.first, match.any_ailment))


def _initiative(match: Scratch) -> int:
    """1. Each adds a die to their vitality, again on a tie. The higher moves first."""
    one, other = match.fighters
    while True:
        totals = one.vitality + match.roll(0, "initiative"), other.vitality + match.roll(1, "initiative")
        if totals[0] != totals[1]:
            first = 0 if totals[0] > totals[1] else 1
            match.tell(ev.InitiativeWon, first, totals)
            return first
        match.tell(ev.InitiativeTied, totals[0])


@value
class Patterns(Frame):
    """2. Pick a pattern."""

    player: int

    def run(self, match: Scratch) -> None:
        fighter = match.fighters[self.player]
        if len(fighter.panels) > 1:
            others = [action("pattern", pattern.name) for pattern in fighter.sheet.patterns]
            current = others.pop(fighter.current)
            match.ask(self, self.player, "pattern", [current, *others])

    def choose(self, match: Scratch, action: Action) -> None:
        fighter, name = match.fighters[self.player], str(action.target)
        if name != fighter.sheet.patterns[fighter.current].name:
            match.tell(ev.PatternChanged, self.player, name)
            match.change_pattern(self.player, pattern_index(fighter.sheet, name))


@value
class Recovery(Frame):
    """3. A die for each ailment: the slots, then the panels."""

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
                    cured = row[place]._replace(confused=None)
                    match.set_panel(self.player, pattern, place, cured, change="unconfused")
                    # The cure may break a hold, and all that follows from that comes before the next die.
                    match.stack.append(Recovery(self.player, resume_after=(pattern, place)))
                    match.release_broken()
                    return

    def _cured(self, match: Scratch) -> bool:
        return match.roll(self.player, "recovery") >= match.rules.cure_from


@value
class Ailments(Frame):
    """4. Each confused panel of the current pattern rolls the kind that it counts as."""

    player: int
    start: int = 0  # the place to go on from

    def run(self, match: Scratch) -> None:
        fighter = match.fighters[self.player]
        row = fighter.panels[fighter.current]
        for place in confused_places(row):
            if place >= self.start:
                panel = row[place]._replace(confused=match.roll_kind(self.player))
                match.set_panel(self.player, fighter.current, place, panel, change="rerolled")
                # As with a cure, all that follows from a broken hold comes before the next die.
                match.stack.append(Ailments(self.player, start=place + 1))
                match.release_broken()
                return


@value
class Acting(Frame):
    """5. Use skills until ``end``."""

    player: int

    def run(self, match: Scratch) -> None:
        fighter = match.fighters[self.player]
        acts = menu(match.offers[self.player], fighter.panels[fighter.current]).acts
        if len(acts) > 1:
            match.ask(self, self.player, "act", acts)

    def choose(self, match: Scratch, action: Action) -> None:
        if action.kind == "use":
            match.stack.append(self)
            declare(match, self.player, place_of(action), answer=False)


@value
class Review(Frame):
    """6. Ask whether to release or keep each active hold. Those to be released leave together, at the end."""

    answered: int = 0
    to_release: tuple[Hold, ...] = ()

    def next_hold(self, fighters: Sequence[Fighter], first: int | None) -> tuple[int, Hold] | None:
        """The hold to ask about, and its owner: the first mover's come first, oldest first."""
        place = self.answered
        for player in in_order(first):
            holds = fighters[player].active_holds
            if place < len(holds):
                return player, holds[place]
            place -= len(holds)
        return None

    def run(self, match: Scratch) -> None:
        if not (match.fighters[0].holds or match.fighters[1].holds):
            return
        if asked := self.next_hold(match.fighters, match.first):
            player, _ = asked
            match.ask(self, player, "hold", (RELEASE, KEEP))
        else:
            match.release(self.to_release)

    def choose(self, match: Scratch, action: Action) -> None:
        asked = self.next_hold(match.fighters, match.first)
        assert asked is not None
        player, hold = asked
        if action.kind == "release":
            match.stack.append(Review(self.answered + 1, (*self.to_release, hold)))
            return
        fighter = match.fighters[player]
        kept = Hold(
            hold.skill, hold.slot, hold.pattern, panels=hold.panels, use=hold.use, keeps=hold.keeps + 1
        )
        holds = tuple([kept if other is hold else other for other in fighter.holds])
        match.fighters[player] = changed(fighter, holds=holds)
        match.tell(ev.Kept, player, hold.skill)
        match.stack.append(Review(self.answered + 1, self.to_release))


@value
class Close(Frame):
    """Free the used panels; then judge, or start the next turn."""

    def run(self, match: Scratch) -> None:
        for player, fighter in enumerate(match.fighters):
            match.fighters[player] = changed(fighter, panels=tuple(map(refreshed, fighter.panels)))
        if match.turn >= match.rules.final_turn:
            if match.fighters[0].hp != match.fighters[1].hp:
                match.judge("judged")
            if match.turn >= match.rules.turn_limit:
                match.end(None, "turn_limit")
        match.turn += 1
        _start_turn(match)


_PHASES = {"patterns": Patterns, "recovery": Recovery, "ailments": Ailments, "actions": Acting}


@functools.cache
def _rest_of_turn(revision: int, first: int, any_ailment: bool) -> tuple[Frame, ...]:
    phases = [_PHASES[name] for name in REVISIONS[revision].phases]
    if not any_ailment:
        phases = [phase for phase in phases if phase not in (Recovery, Ailments)]
    return (*[phase(player) for phase in phases for player in in_order(first)], Review(), Close())
