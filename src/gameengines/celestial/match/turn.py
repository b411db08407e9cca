"""The bouts of a match and the six phases of a turn, as frames."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from gameengines.celestial import events as ev
from gameengines.celestial.actions import KEEP, RELEASE, Action, place_of
from gameengines.celestial.match import hooks, work
from gameengines.celestial.match.board import SUDDEN_DEATH, Frame, Snapshot, in_order, is_sudden_death
from gameengines.celestial.match.fresh import fresh
from gameengines.celestial.match.menu import acts, offers_of, pattern_choices
from gameengines.celestial.match.resolution import Repicking, declare, source_of
from gameengines.celestial.match.scratch import Scratch
from gameengines.celestial.match.values import value
from gameengines.celestial.rules.ailments import AILMENTS
from gameengines.celestial.rules.fighter import Fighter, Hold, changed
from gameengines.celestial.rules.operations.base import at_least
from gameengines.celestial.rules.panels import FACES, confused_places, free_kinds, marked, refreshed
from gameengines.celestial.rules.sheet import pattern_index


@value
class Begin(Frame):
    def choose(self, match: Scratch, action: Action) -> None:
        _start_turn(match)


def _start_turn(match: Scratch) -> None:
    open_turn(match)
    match.then(phases(match))


def phases(match: Scratch) -> tuple[Frame, ...]:
    """The rest of a turn whose first mover is known. A phase in which nothing can happen is left out."""
    one, other = match.fighters
    may_pick = len(one.panels) - len(one.lost_patterns) > 1, len(other.panels) - len(other.lost_patterns) > 1
    return _phases(match.first, may_pick, match.any_ailment, bool(one.holds or other.holds))


@functools.cache  # there are 48 different arguments
def _phases(
    first: int | None, may_pick: tuple[bool, bool], may_ail: bool, may_hold: bool
) -> tuple[Frame, ...]:
    order = in_order(first)
    pickers = tuple([player for player in order if may_pick[player]])
    frames: list[Frame] = [Picking(pickers)] if pickers else []
    frames += [*map(Recovery, order), *map(Confusion, order)] if may_ail else []
    frames += [*map(Upkeep, order)] if may_hold else []
    return (*frames, *map(Acting, order), Review(), Close())


def open_turn(match: Scratch) -> int:
    """Announce the turn, and give its first mover. Plans can look back on this moment."""
    one, other = match.fighters
    history_before, match.history = tuple(match.history), []
    sudden_death = is_sudden_death(match.rules, match.bout, match.turn)
    match.emit(ev.TurnStarted, match.turn, sudden_death, (one.hp, other.hp))
    first = match.first = _initiative(match)
    match.snapshots += (Snapshot((one, other), first, history_before),)
    return first


def _initiative(match: Scratch) -> int:
    """1. Each adds a die to their vitality, again on a tie. The higher moves first."""
    one, other = match.fighters
    while True:
        totals = one.vitality + match.roll(0, "initiative"), other.vitality + match.roll(1, "initiative")
        if totals[0] != totals[1]:
            first = 0 if totals[0] > totals[1] else 1
            match.emit(ev.InitiativeWon, first, totals)
            return first
        match.emit(ev.InitiativeTied, totals[0])


@value
class Picking(Frame):
    """2. These players pick their patterns. The first pick is sealed until the second is made."""

    players: tuple[int, ...]
    is_second: bool = False

    def run(self, match: Scratch) -> None:
        match.ask(self, self.players[0], "pattern", pattern_choices(match.fighters[self.players[0]]))

    def choose(self, match: Scratch, action: Action) -> None:
        player = self.players[0]
        if self.players[1:]:
            match.sealed = action
            match.emit(ev.PatternSealed, player)
            Picking(self.players[1:], is_second=True).run(match)
            return
        changes = {}
        for each, pick in (1 - player, match.sealed), (player, action):
            fighter = match.fighters[each]
            if pick and pick.target != fighter.sheet.patterns[fighter.current].name:
                changes[each] = pattern_index(fighter.sheet, pick.target)
        match.sealed = None
        if changes:
            match.change_patterns(changes)


@value
class Recovery(Frame):
    """3. Roll a die for each layer of an ailment that can pass. Then holds are checked."""

    player: int

    def run(self, match: Scratch) -> None:
        fighter = match.fighters[self.player]
        match.work += len(fighter.plans) // work.PLACES_LISTED
        for target, place in fighter.places(ailing=True):
            for name, layers in place.ailments:
                for _ in range(layers if AILMENTS[name].passes else 0):
                    if match.roll(self.player, "recovery", at_least(match.rules.cure_from)):
                        match.cure(self.player, target, name)
        match.release_broken()


@value
class Confusion(Frame):
    """4. Each confused panel of the current pattern rolls the kind that it counts as.

    Then holds are checked.
    """

    player: int

    def run(self, match: Scratch) -> None:
        fighter = match.fighters[self.player]
        row = fighter.panels[fighter.current]
        for place in confused_places(row):
            kind = match.roll(self.player, "confuse", (*FACES, row[place].kind))
            panel = row[place]._replace(confused=kind)
            match.set_panel(self.player, fighter.current, place, panel, change="rerolled")
        match.release_broken()


@value
class Upkeep(Frame):
    """4, continued. The holds that act each turn do so, oldest first."""

    player: int

    def run(self, match: Scratch) -> None:
        holds = match.fighters[self.player].active_holds
        acting = [hold for hold in holds if any(trait.acts_each_turn for trait in hold.skill.while_held)]
        match.then([HoldActing(self.player, hold) for hold in acting])


@value
class HoldActing(Frame):
    """One hold acts, if it is still active. Then holds are checked, and then defeat."""

    player: int
    hold: Hold

    def run(self, match: Scratch) -> None:
        if self.hold in match.fighters[self.player].active_holds:
            source = match.acting = source_of(self.player, self.hold)
            for trait in self.hold.skill.while_held:
                trait.each_turn(match, source)
            match.release_broken()
            match.check_defeat(match.fighters)


@value
class Acting(Frame):
    """5. Use skills until ``end``."""

    player: int
    has_picked: bool = False  # whether the `Repicking` before this decision is done

    def run(self, match: Scratch) -> None:
        player, fighter = self.player, match.fighters[self.player]
        if fighter.has_hooks and not self.has_picked and hooks.may_repick(match, player):
            match.then([Repicking(player), Acting(player, has_picked=True)])
        elif free := free_kinds(fighter.panels[fighter.current]):
            legal: Sequence[Action] = acts(match.offers[player], free)
            if fighter.has_hooks:
                legal = hooks.allowed_actions(match, player, legal)
            if len(legal) > 1:
                match.ask(self, player, "act", legal)

    def choose(self, match: Scratch, action: Action) -> None:
        if action.kind == "use":
            match.stack.append(Acting(self.player) if self.has_picked else self)
            declare(match, self.player, place_of(action), answer=False)


@value
class Review(Frame):
    """6. Ask whether to release or keep each active hold.

    Then panels refresh, and the chosen are released.
    """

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
        one, other = match.fighters
        if asked := (one.holds or other.holds) and self.next_hold(match.fighters, match.first):
            match.ask(self, asked[0], "hold", (RELEASE, KEEP))
        else:
            self.finish(match)

    def choose(self, match: Scratch, action: Action) -> None:
        asked = self.next_hold(match.fighters, match.first)
        assert asked is not None
        player, hold = asked
        if action.kind == "release":
            match.stack.append(Review(self.answered + 1, (*self.to_release, hold)))
            return
        fighter = match.fighters[player]
        kept = Hold(
            hold.skill, hold.slot, hold.pattern, hold.panels, hold.use, hold.keeps + 1, hold.paid_with
        )
        holds = tuple([kept if other is hold else other for other in fighter.holds])
        match.fighters[player] = changed(fighter, holds=holds)
        match.emit(ev.Kept, player, hold.skill)
        match.stack.append(Review(self.answered + 1, self.to_release))

    def finish(self, match: Scratch) -> None:
        for player, fighter in enumerate(match.fighters):
            row = fighter.panels[fighter.current]
            for hold in self.to_release:
                row = marked(row, hold.panels, "used") if hold in fighter.holds else row
            if (row := refreshed(row)) != fighter.panels[fighter.current]:
                match.set_row(player, fighter.current, row)
        if self.to_release:
            match.release(self.to_release)


@value
class Close(Frame):
    """End the turn, and with it the bout or the match if this was its last turn."""

    def run(self, match: Scratch) -> None:
        if match.rules.final_turn is not None:
            judge_on_hp(match, match.rules.final_turn)
        if match.turn < match.rules.turn_limit:
            match.turn += 1
        elif match.bout < SUDDEN_DEATH:
            _start_afresh(match)
        else:
            match.end(match.snapshots[0].first, "first_move")
        _start_turn(match)


def judge_on_hp(match: Scratch, final_turn: int) -> None:
    """A house rule in place of bouts: from the final turn on the higher HP wins, until the turn limit."""
    if match.turn >= final_turn:
        if match.fighters[0].hp != match.fighters[1].hp:
            match.judge("judged")
        if match.turn >= match.rules.turn_limit:
            match.end(None, "turn_limit")


def _start_afresh(match: Scratch) -> None:
    """Begin the next bout: both are as on their sheets, in turn 1, with no past."""
    one, other = match.fighters = [fresh(match.rules, fighter.sheet) for fighter in match.fighters]
    match.offers = offers_of(one.slots), offers_of(other.slots)
    match.work_per_frame = work.per_frame(match.fighters)
    match.bout, match.turn = match.bout + 1, 1
    match.history, match.snapshots, match.any_ailment = [], (), False
    match.emit(ev.BoutStarted, match.bout)
