"""Panels, and the patterns that they form."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

import attrs

from gameengines.celestial.rules.ailments import Layers, is_blocked, sting
from gameengines.celestial.rules.specials import KINDS as KINDS
from gameengines.celestial.rules.specials import PanelKind

ENGLISH_KINDS = dict(zip(KINDS, ("earth", "fire", "water", "wind", "sword"), strict=True))
_BY_ENGLISH = {english: kind for kind, english in ENGLISH_KINDS.items()}
MAX_PANELS = 64
FACES = "火水風地剣"
"""The kind that each face of a die gives a panel, from 1. A 6 changes nothing."""
Status: TypeAlias = Literal["free", "used", "held", "lost"]


@attrs.frozen
class Pattern:
    """A row of panels, as a sheet gives it.

    Attributes:
        name: What actions and plans call it.
        panels: The kind of each: 地, 火, 水, 風, 剣, or a special kind such as 炎.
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
        status: ``"free"`` if it is unused, even under Bind; otherwise ``"used"``, ``"held"`` or ``"lost"``.
        ailments: The name of each ailment that it has, with the number of layers.
        snared: Whether 陥穽 has marked it, so that it misses its next refresh if it is used by then.
        printed_special: The entry of its printed kind, if that is special.
    """

    printed: str
    own: str
    confused: str | None
    status: Status
    ailments: Layers = ()
    snared: bool = False
    printed_special: PanelKind | None = None

    @property
    def kind(self) -> str:
        """Its present kind, which may be special."""
        return self.confused or self.own

    @property
    def counts_as(self) -> str:
        """The basic kind that it pays as: its present kind, or the base of that."""
        kind = self.confused or self.own
        return self.printed_special.base if self.printed_special and kind == self.printed else kind

    @property
    def special(self) -> PanelKind | None:
        """The special kind that it is now; None if it is plain or lost."""
        is_as_printed = self.printed_special and self.kind == self.printed and not self.lost
        return self.printed_special if is_as_printed else None

    @property
    def lost(self) -> bool:
        """Whether it is lost."""
        return self.status == "lost"

    @property
    def bound(self) -> bool:
        """Whether it has Bind, and so cannot pay."""
        return is_blocked(self.ailments)


_IN_JSON = ("kind", "counts_as", "printed", "own", "confused", "status", "ailments", "snared")
Panel.json_fields = _IN_JSON  # type: ignore[attr-defined]
Row: TypeAlias = tuple[Panel, ...]

# A pattern goes through the same few rows turn after turn, so what follows from a row is worked out once.
# A row has 64 panels at most, which bounds these caches in bytes too.
_cached = functools.lru_cache(maxsize=2048)


def in_kanji(text: str, specials: tuple[PanelKind, ...] = ()) -> str:
    """`text` with its English panels in kanji, except after a number, which may be their count."""
    kanji = {kind.english.lower(): kind.name for kind in specials if kind.english.isascii()} | _BY_ENGLISH
    word = "|".join(sorted(kanji, key=len, reverse=True))
    return re.sub(
        rf"(?ai)(?<![a-z])(?<![0-9] )(?:{word}){{1,{MAX_PANELS}}}+(?![a-z]|\s?:)",
        lambda run: "".join(kanji[each] for each in re.findall(word, run[0].lower())),
        text,
    )


def in_english(kinds: Iterable[str]) -> str:
    """Basic kinds as words: ``"fire sword"`` for ``"火剣"``."""
    return " ".join([ENGLISH_KINDS[kind] for kind in kinds])


def is_free(panel: Panel) -> bool:
    """Whether a panel can pay: it is unused, and not bound."""
    return panel.status == "free" and not panel.bound


@_cached
def printed(kinds: tuple[str, ...], specials: tuple[PanelKind, ...] = ()) -> Row:
    """A row as a bout begins. `specials` has the entry of each special kind in it."""
    panels = []
    for kind in kinds:
        special = next((each for each in specials if each.name == kind), None)
        is_used = special and any(trait.starts_used for trait in special.traits)
        panels.append(Panel(kind, kind, None, "used" if is_used else "free", printed_special=special))
    return tuple(panels)


def lost(panel: Panel) -> Panel:
    """The panel once it is lost. It forgets that it was used, or snared."""
    return panel._replace(status="lost", snared=False)


@_cached
def marked(row: Row, places: tuple[int, ...], status: Status) -> Row:
    """The row with those panels in another status. Lost ones stay lost."""
    panels = list(row)
    for place in places:
        if not row[place].lost:
            panels[place] = row[place]._replace(status=status)
    return tuple(panels)


@_cached
def refreshed(row: Row) -> Row:
    """The row at the end of a turn: its used panels are unused unless they were snared, and the snares go."""
    used = [place for place, panel in enumerate(row) if panel.status == "used" and not panel.snared]
    return tuple([panel._replace(snared=False) for panel in marked(row, tuple(used), "free")])


@_cached
def restored(row: Row) -> Row:
    """The row with its kinds as printed, no ailments, and its lost panels back, unused."""
    panels = []
    for panel in row:
        status = "free" if panel.lost else panel.status
        panels.append(panel._replace(own=panel.printed, confused=None, status=status, ailments=()))
    return tuple(panels)


@_cached
def free_kinds(row: Row) -> str:
    return "".join([panel.counts_as for panel in row if is_free(panel)])


@_cached
def confused_places(row: Row) -> tuple[int, ...]:
    return tuple([place for place, panel in enumerate(row) if panel.confused and not panel.lost])


@functools.lru_cache(maxsize=16384)
def can_pay(kinds: str, cost: str) -> bool:
    return all(kinds.count(kind) >= cost.count(kind) for kind in KINDS)


@_cached
def pay(row: Row, cost: str, paid: tuple[int, ...]) -> tuple[Row, tuple[int, ...], tuple[int, ...]]:
    """Use up panels for a cost, stopping where the player must choose between panels.

    Gives the row, the places paid so far, and the places to choose from.
    """
    for kind in cost[len(paid) :]:
        # Of panels that are alike, only the leftmost is an option.
        leftmost: dict[Panel, int] = {}
        for place, panel in enumerate(row):
            if panel.counts_as == kind and is_free(panel) and place not in paid:
                leftmost.setdefault(panel, place)
        if len(leftmost) > 1:
            least_poison_first = sorted(leftmost.values(), key=lambda place: sting(row[place].ailments))
            return marked(row, paid, "used"), paid, tuple(least_poison_first)
        paid += tuple(leftmost.values())
    return marked(row, paid, "used"), paid, ()
