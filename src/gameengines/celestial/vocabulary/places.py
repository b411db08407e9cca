"""How plans hold a pattern, a panel or a slot: by its place, so that ``at`` can look at its past."""

from __future__ import annotations

from typing import NamedTuple

from gameengines.celestial.actions import Action, place_of
from gameengines.celestial.match.fighter import Slot
from gameengines.celestial.match.panels import Panel
from gameengines.celestial.match.question import owner
from gameengines.celestial.sheets.sheet import pattern_index
from gameengines.celestial.state import View, board_of


class PatternPlace(NamedTuple):
    player: int
    pattern: int

    def row(self, view: View) -> tuple[Panel, ...]:
        return view.fighters[self.player].panels[self.pattern]


class PanelPlace(NamedTuple):
    player: int
    pattern: int
    place: int

    def panel(self, view: View) -> Panel:
        return view.fighters[self.player].panels[self.pattern][self.place]


class SlotPlace(NamedTuple):
    player: int
    place: int

    def slot(self, view: View) -> Slot:
        return view.fighters[self.player].slots[self.place]


def current_pattern(view: View, player: int) -> PatternPlace:
    return PatternPlace(player, view.fighters[player].current)


def panels(view: View, pattern: PatternPlace) -> tuple[PanelPlace, ...]:
    return tuple([PanelPlace(*pattern, place) for place in range(len(pattern.row(view)))])


def action_panel(view: View, action: Action) -> PanelPlace | None:
    return (
        PanelPlace(*current_pattern(view, owner(board_of(view))), place_of(action))
        if action.kind == "panel"
        else None
    )


def action_slot(view: View, action: Action) -> SlotPlace | None:
    return SlotPlace(owner(board_of(view)), place_of(action)) if action.kind in ("use", "slot") else None


def action_pattern(view: View, action: Action) -> PatternPlace | None:
    if action.kind != "pattern":
        return None
    player = owner(board_of(view))
    return PatternPlace(player, pattern_index(view.fighters[player].sheet, str(action.target)))
