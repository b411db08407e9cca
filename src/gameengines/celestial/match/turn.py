"""The five phases of a turn, as frames."""

from __future__ import annotations

import attrs

from gameengines.celestial import events as ev
from gameengines.celestial.actions import END, KEEP, RELEASE, Action, action
from gameengines.celestial.match.board import Frame, Snapshot
from gameengines.celestial.match.fighter import Hold, active_holds
from gameengines.celestial.match.panels import confused_places, refreshed
from gameengines.celestial.match.resolution import declare
from gameengines.celestial.match.scratch import Match
from gameengines.core.contract import leader


@attrs.frozen
class Begin(Frame):
    def choose(self, match: Match, action: Action) -> None:
        _start_turn(match)


def _start_turn(match: Match) -> None:
    (one, other), deeds_before = match.sides, match.deeds
    match.deeds = ()
    match.tell(ev.TurnStarted, match.turn, match.turn > match.rules.final_turn, (one.hp, other.hp))
    # 1. Initiative.
    while True:
        totals = one.vitality + match.roll(0, "initiative"), other.vitality + match.roll(1, "initiative")
        if totals[0] != totals[1]:
            break
        match.tell(ev.InitiativeTied, totals[0])
    match.first = int(totals[1] > totals[0])
    match.tell(ev.InitiativeWon, match.first, totals)
    match.fighters = match.fighter(0), match.fighter(1)
    match.snapshots += (Snapshot(match.fighters, match.first, deeds_before),)
    match.then(_REST_OF_TURN[match.first])


@attrs.frozen
class Recovery(Frame):
    """2. A die for each ailment: the slots, then the panels. After a panel's cure it resumes at `place`."""

    player: int
    place: int = 0

    def run(self, match: Match) -> None:
        side, place = match.sides[self.player], 0
        for index, slot in enumerate(() if self.place else side.slots):
            if slot.bound and not slot.lost and self._cured(match):
                match.change_slot(self.player, index, "unbound")
            if slot.weaken and not slot.lost and self._cured(match):
                match.change_slot(self.player, index, "unweakened")
        for pattern, row in enumerate(side.panels):
            for index in confused_places(row):
                if place + index >= self.place and self._cured(match):
                    match.change_panel(
                        self.player, pattern, index, "unconfused", row[index]._replace(confused=None)
                    )
                    # The cure may break a hold, and all that follows from that comes before the next die.
                    match.frames.append(Recovery(self.player, place + index + 1))
                    match.release_broken()
                    return
            place += len(row)

    def _cured(self, match: Match) -> bool:
        return match.roll(self.player, "recovery") >= match.rules.cure_from


@attrs.frozen
class Patterns(Frame):
    """3. Pick a pattern."""

    player: int

    def run(self, match: Match) -> None:
        side = match.sides[self.player]
        if len(side.panels) > 1:
            options = [action("pattern", pattern.name) for pattern in side.sheet.patterns]
            match.ask(self, self.player, "pattern", [options.pop(side.current), *options])

    def choose(self, match: Match, action: Action) -> None:
        side = match.sides[self.player]
        if action.target != side.sheet.patterns[side.current].name:
            match.tell(ev.PatternChanged, self.player, str(action.target))
            dormant = side._active()
            side.current = side.sheet._pattern_index(action.target)
            if side.holds:
                match.lull(self.player, dormant, ())
                match.check_defeat(holds_dormant=self.player)
                match.wake(self.player, side._active())


@attrs.frozen
class Acting(Frame):
    """4. Use skills until ``end``."""

    player: int

    def run(self, match: Match) -> None:
        side = match.sides[self.player]
        active: list[Action] = []
        passive: list[Action] = []
        for place in side._usable():
            tags = side.slots[place].skill.tags
            if "passive" not in tags:
                active.append(action("use", place + 1))
            elif "hold" in tags:
                passive.append(action("use", place + 1))
        if active or passive:
            match.ask(self, self.player, "act", [*active, END, *passive])

    def choose(self, match: Match, action: Action) -> None:
        if action.kind == "use":
            match.frames.append(self)
            declare(match, self.player, action._place, answer=False)


@attrs.frozen
class Review(Frame):
    """5. Release or keep each active hold. So many have been `decided`, and those `leaving` go together."""

    decided: int = 0
    leaving: tuple[int, ...] = ()

    def run(self, match: Match) -> None:
        if not (match.sides[0].holds or match.sides[1].holds):
            return
        if waiting := active_holds(match.sides, match.first)[self.decided :]:
            match.ask(self, waiting[0][0], "hold", (RELEASE, KEEP))
        else:
            match.release(self.leaving)

    def choose(self, match: Match, action: Action) -> None:
        (player, hold), leaving = active_holds(match.sides, match.first)[self.decided], self.leaving
        if action.kind == "release":
            leaving += (hold._use,)
        else:
            side, kept = (
                match.sides[player],
                Hold(hold.skill, hold.slot, hold.pattern, hold.panels, hold._use, hold.keeps + 1),
            )
            side.holds = tuple([kept if other is hold else other for other in side.holds])
            match.tell(ev.Kept, player, hold.skill)
        match.frames.append(Review(self.decided + 1, leaving))


@attrs.frozen
class Close(Frame):
    """Free the used panels; then judge, or start the next turn."""

    def run(self, match: Match) -> None:
        for side in match.sides:
            for pattern, row in enumerate(side.panels):
                side.set_row(pattern, refreshed(row))
        if match.turn >= match.rules.final_turn:
            if (ahead := leader((match.sides[0].hp, match.sides[1].hp))) is not None:
                match.end(ahead, "judged")
            if match.turn >= match.rules.turn_limit:
                match.end(None, "turn_limit")
        match.turn += 1
        _start_turn(match)


_REST_OF_TURN = [
    (
        *(phase(player) for phase in (Recovery, Patterns, Acting) for player in (first, 1 - first)),
        Review(),
        Close(),
    )
    for first in (0, 1)
]
