"""What the logs of a character's matches against one opponent add up to."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

import attrs

from gameengines.arena.running import play_out
from gameengines.celestial import events as ev
from gameengines.celestial.rules.fighter import Fighter, changed, ready_slots
from gameengines.celestial.rules.operations.base import Cause
from gameengines.celestial.rules.options import Rules
from gameengines.celestial.rules.panels import marked
from gameengines.celestial.rules.skill import title
from gameengines.celestial.sheets.character import Character
from gameengines.celestial.simulation.battles import new_game
from gameengines.core.events import Event
from gameengines.core.record import AnyRecord, replay
from gameengines.core.stream import derive
from gameengines.text.phrases import Text

LOGS_READ = 60  # for each opponent
_MAX_TURNS_READ = 1000  # after so many, no further log is begun
_DEFENDING_STEPS = (3, 4, 5)  # of an attack
_HINDRANCES = ("turned", "used", "snared", "lost", "bound", "confused")
_BRIEF_HINDRANCES = ("used", "snared", "cancelled")


class Hindrance(NamedTuple):
    """What an opponent's skill did: the `change`, and for a panel that was turned, its new `kind`."""

    skill: str
    change: str
    kind: str = ""


@attrs.define
class Totals:
    """Sums over all the logs, from the side of the coached character. Damage and healing are by skill."""

    matches: int = 0
    forfeits: int = 0
    bouts: int = 0
    turns: int = 0
    first_moves: int = 0
    whole_turns: int = 0  # that were played to their end
    unused_panels: int = 0
    attacks: int = 0
    dealt: Counter[str] = attrs.Factory(Counter)
    blocked: Counter[str] = attrs.Factory(Counter)
    taken: Counter[str] = attrs.Factory(Counter)
    stopped: Counter[str] = attrs.Factory(Counter)
    recoil: Counter[str] = attrs.Factory(Counter)
    enemy_recoil: Counter[str] = attrs.Factory(Counter)
    enemy_healing: Counter[str] = attrs.Factory(Counter)
    hindered: Counter[Hindrance] = attrs.Factory(Counter)  # the turns in which each left it no attack
    hindered_but_active: int = 0  # of those turns, the ones in which it used some other skill
    titles: dict[str, Text] = attrs.Factory(dict)  # of all the names above


def read_logs(character: Character, rival: Character, rules: Rules, seed: int) -> Totals:
    totals = Totals()
    while totals.matches < LOGS_READ and totals.turns < _MAX_TURNS_READ:
        seat, deal = totals.matches % 2, derive(seed, "log", totals.matches // 2)
        cast = (rival, character) if seat else (character, rival)
        start = new_game(*cast, seed=deal, rules=rules)
        record, faults = play_out(start, [each.plans for each in cast], [0, 1], deal, which="")
        _Reader(totals, character, seat).read(record)
        totals.forfeits += seat in faults
    return totals


class _Reader:
    """Goes through one match."""

    def __init__(self, totals: Totals, character: Character, me: int) -> None:
        self.totals, self.me = totals, me
        self.sizes = {pattern.name: len(pattern.panels) for pattern in character.patterns}
        self.targets: list[int | None] = []  # of the attacks under way; None for a recoil
        self.acting = ["", ""]  # each player's latest skill
        self.is_stuck = False  # whether it cannot pay for an attack, before or after the present step
        self._start_bout()

    def read(self, record: AnyRecord) -> None:
        self.totals.matches += 1
        was_stuck = False
        for step in replay(record):
            is_stuck = not _can_attack(step.state.board.fighters[self.me])
            self.is_stuck, was_stuck = is_stuck or was_stuck, is_stuck
            for event in step.events:
                self._follow_turns(event)
                self._follow_skills(event)
                self._follow_damage(event)

    def _start_bout(self) -> None:
        self.totals.bouts += 1
        self.size, self.held, self.in_turn = next(iter(self.sizes.values())), 0, False
        self.lasting: Hindrance | None = None

    def _start_turn(self) -> None:
        self.totals.turns += 1
        self.in_turn, self.busy, self.has_acted, self.has_attacked = True, self.held, False, False
        self.brief: Hindrance | None = None

    def _end_turn(self) -> None:
        totals = self.totals
        totals.whole_turns += 1
        totals.unused_panels += max(self.size - self.busy, 0)
        hindrance = self.lasting if self.lasting and self.is_stuck else self.brief
        if hindrance and not self.has_attacked:
            totals.hindered[hindrance] += 1
            totals.hindered_but_active += self.has_acted

    def _follow_turns(self, event: Event) -> None:
        match event:
            case ev.BoutStarted():
                self._start_bout()
            case ev.TurnStarted():
                if self.in_turn:
                    self._end_turn()
                self._start_turn()
            case ev.InitiativeWon():
                self.totals.first_moves += event.player == self.me
            case ev.PatternChanged(player=self.me):
                self.size = self.sizes[event.pattern]
            case ev.Paid(player=self.me):
                self.busy += len(event.panels)
            case ev.Held(player=self.me):
                self.held += len(event.skill.cost)
            case ev.Released(player=self.me):
                self.held -= len(event.skill.cost)

    def _follow_skills(self, event: Event) -> None:
        match event:
            case ev.Used() | ev.Fired() | ev.Hit():
                self.acting[event.player] = self._name(event.skill)
                self.has_acted |= event.player == self.me
            case ev.Cancelled(player=self.me):
                self._hinder("cancelled")
            case ev.PanelChanged(player=self.me, change="turned"):
                self._hinder("turned", event.counts_as)
            case ev.PanelChanged(player=self.me) | ev.SlotChanged(player=self.me) if (
                event.change in _HINDRANCES
            ):
                self._hinder(event.change)

    def _hinder(self, change: str, kind: str = "") -> None:
        if skill := self.acting[1 - self.me]:
            if change in _BRIEF_HINDRANCES:
                self.brief = Hindrance(skill, change)
            else:
                self.lasting = Hindrance(skill, change, kind)

    def _follow_damage(self, event: Event) -> None:
        totals = self.totals
        if isinstance(event, ev.Hit):
            del self.targets[-1:]
        match event:
            case ev.Attacked():
                self.targets.append(None if event.target == event.player else event.target)
                if event.player == self.me and event.target != self.me:
                    self.has_attacked, totals.attacks = True, totals.attacks + 1
            case ev.Modified() if event.step in _DEFENDING_STEPS:
                self._defend(event.skill, event.old - event.new)
            case ev.Adjusted() if event.new < event.old:
                self._defend(event.cause, event.old - event.new)
            case ev.Hit() if event.player == event.target:
                sums = totals.recoil if event.target == self.me else totals.enemy_recoil
                sums[self._name(event.skill)] += event.damage
            case ev.Hit():
                sums = totals.taken if event.target == self.me else totals.dealt
                sums[self._name(event.skill)] += event.damage
            case ev.Stung():
                totals.titles["poison"] = Text("Poison", "Poison（毒）")
                (totals.taken if event.player == self.me else totals.dealt)["poison"] += event.damage
            case ev.Hurt():
                (totals.recoil if event.player == self.me else totals.enemy_recoil)[
                    self._name(event.cause)
                ] += event.damage
            case ev.Healed() if event.player != self.me and self.acting[event.player]:
                totals.enemy_healing[self.acting[event.player]] += event.amount

    def _defend(self, cause: Cause, amount: int) -> None:
        if self.targets and self.targets[-1] is not None:
            sums = self.totals.stopped if self.targets[-1] == self.me else self.totals.blocked
            sums[self._name(cause)] += amount

    def _name(self, cause: Cause) -> str:
        if cause.name not in self.totals.titles:
            self.totals.titles[cause.name] = title(cause)
        return cause.name


def _can_attack(fighter: Fighter) -> bool:
    """Whether it could pay for an attack, if its used panels were free."""
    rows = [
        marked(row, tuple([at for at, panel in enumerate(row) if panel.status == "used"]), "free")
        for row in fighter.panels
    ]
    rested = changed(fighter, panels=tuple(rows))
    return any("attack" in fighter.slots[place].skill.tags for place in ready_slots(rested))
