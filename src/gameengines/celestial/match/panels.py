"""Panels, and the patterns that they form."""

from __future__ import annotations

import functools
from typing import Literal, NamedTuple, TypeAlias

import attrs

KINDS = "地火水風剣"
SPECIAL_KINDS = "炎淵嵐壌刃"
Status: TypeAlias = Literal["free", "used", "held", "lost"]


@attrs.frozen
class Pattern:
    """A row of panels, as a sheet gives it.

    Attributes:
        name: What actions and plans call it.
        panels: The kind of each: 地, 火, 水, 風 or 剣.
    """

    name: str
    panels: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.name}:{''.join(self.panels)}"


class Panel(NamedTuple):
    """A panel in a match.

    Attributes:
        printed: Its kind on the sheet.
        own: Its own kind, which 旋風 and 炎上 change.
        confused: Its kind by Confuse; None if it is not confused.
        status: ``"free"``, ``"used"``, ``"held"`` or ``"lost"``.
    """

    printed: str
    own: str
    confused: str | None
    status: Status

    @property
    def kind(self) -> str:
        """What it counts as."""
        return self.confused or self.own


Row: TypeAlias = tuple[Panel, ...]

# A pattern goes through the same few rows turn after turn, so what follows from a row is worked out once.
# A row has 64 panels at most, which bounds these caches in bytes too.
_cached = functools.lru_cache(maxsize=2048)


@_cached
def printed(kinds: tuple[str, ...]) -> Row:
    return tuple([Panel(kind, kind, None, "free") for kind in kinds])


@_cached
def marked(row: Row, places: tuple[int, ...], status: Status) -> Row:
    """The row with those panels in another status. Lost ones stay lost."""
    panels = list(row)
    for place in places:
        if row[place].status != "lost":
            panels[place] = row[place]._replace(status=status)
    return tuple(panels)


@_cached
def refreshed(row: Row) -> Row:
    return marked(row, tuple([place for place, panel in enumerate(row) if panel.status == "used"]), "free")


@_cached
def restored(row: Row) -> Row:
    """The row with its kinds as printed, and its lost panels back, unused."""
    panels = []
    for panel in row:
        status = "free" if panel.status == "lost" else panel.status
        panels.append(panel._replace(own=panel.printed, confused=None, status=status))
    return tuple(panels)


@_cached
def free_kinds(row: Row) -> str:
    return "".join([panel.kind for panel in row if panel.status == "free"])


@_cached
def confused_places(row: Row) -> tuple[int, ...]:
    return tuple([place for place, panel in enumerate(row) if panel.confused and panel.status != "lost"])


@functools.lru_cache(maxsize=16384)
def can_pay(kinds: str, cost: str) -> bool:
    return all(kinds.count(kind) >= cost.count(kind) for kind in KINDS)


@_cached
def pay(row: Row, cost: str, paid: tuple[int, ...]) -> tuple[Row, tuple[int, ...], tuple[int, ...]]:
    """Pay until there is a choice. Gives the row, the places paid so far, and the places to choose from."""
    for kind in cost[len(paid) :]:
        # Of panels that are alike, only the leftmost is an option.
        leftmost: dict[Panel, int] = {}
        for place, panel in enumerate(row):
            if panel.kind == kind and panel.status == "free" and place not in paid:
                leftmost.setdefault(panel, place)
        if len(leftmost) > 1:
            return marked(row, paid, "used"), paid, tuple(leftmost.values())
        paid += tuple(leftmost.values())
    return marked(row, paid, "used"), paid, ()
