"""What a fighter loses when it crumbles under 崩れゆく聖域. Every loss is drawn by lot."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gameengines.celestial import events as ev
from gameengines.celestial.rules.fighter import changed, patterns_left
from gameengines.celestial.rules.panels import lost

if TYPE_CHECKING:
    from gameengines.celestial.match.scratch import Scratch


def crumble(match: Scratch, player: int) -> None:
    fighter = match.fighters[player]
    if not (figures := [name for name in _LOSSES if getattr(fighter, name) > 0]):
        return
    figure = match.lot(player, figures)
    match.emit(ev.Crumbled, player, figure, getattr(fighter, figure) - 1)
    _LOSSES[figure](match, player)


def _lose_vitality(match: Scratch, player: int) -> None:
    match.move_vitality(player, -1)


def lose_reflexes(match: Scratch, player: int) -> None:
    """Each pattern loses a panel."""
    fighter = match.fighters[player]
    match.fighters[player] = changed(fighter, reflexes=fighter.reflexes - 1)
    match.work += len(fighter.panels)
    for pattern, row in enumerate(fighter.panels):
        if places := [place for place, panel in enumerate(row) if not panel.lost]:
            place = match.lot(player, places)
            match.set_panel(player, pattern, place, lost(row[place]), change="lost")


def _lose_intelligence(match: Scratch, player: int) -> None:
    """A pattern, a plan and a slot are lost, each only if there are more than the new figure allows."""
    intelligence = match.fighters[player].intelligence - 1
    fighter = match.fighters[player] = changed(match.fighters[player], intelligence=intelligence)
    if len(patterns := patterns_left(fighter)) > intelligence:
        pattern = match.lot(player, patterns)
        match.fighters[player] = changed(fighter, lost_patterns=(*fighter.lost_patterns, pattern))
        match.set_row(player, pattern, tuple(map(lost, fighter.panels[pattern])))
        match.emit(ev.PatternLost, player, fighter.sheet.patterns[pattern].name)
    for kind, allowed in ("plan", intelligence), ("slot", intelligence + match.rules.extra_slots):
        if len(targets := [target for target, _ in fighter.places() if target.kind == kind]) > allowed:
            match.lose(player, match.lot(player, targets))
    if (patterns := patterns_left(match.fighters[player])) and fighter.current not in patterns:
        match.change_patterns({player: match.lot(player, patterns)})


_LOSSES = {"vitality": _lose_vitality, "reflexes": lose_reflexes, "intelligence": _lose_intelligence}
