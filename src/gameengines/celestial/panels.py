"""Panels, and the patterns that they form."""

from __future__ import annotations

import functools
from typing import Literal, TypeAlias

import attrs

KINDS = "地火水風剣"
SPECIAL_KINDS = "炎淵嵐壌刃"
Status: TypeAlias = Literal["free", "used", "held", "lost"]


@attrs.frozen
class Pattern:
    """A named row of panels, as a sheet gives it. Each panel is its kind: 地, 火, 水, 風 or 剣."""

    name: str
    panels: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.name}:{''.join(self.panels)}"


@attrs.frozen(cache_hash=True)
class Panel:
    """A panel in a match: its `printed` kind, its `own` kind, and its kind by Confuse, if it has one.

    `kind` is what it counts as. `status` is ``"free"``, ``"used"``, ``"held"`` or ``"lost"``.
    """

    printed: str
    own: str
    confused: str | None
    status: Status
    kind: str = attrs.field(
        init=False, default=attrs.Factory(lambda self: self.confused or self.own, takes_self=True)
    )

    def _as(self, status: Status) -> Panel:
        return panel(self.printed, self.own, self.confused, status)


# There are only 600 different panels, so every state shares them.
panel = functools.cache(Panel)


@functools.lru_cache(maxsize=16384)
def can_pay(kinds: str, cost: str) -> bool:
    return all(kinds.count(kind) >= cost.count(kind) for kind in cost)
