"""The ailments, one entry each.

The engine, the log, the board, the picture, the encoding, the plan words and the manual all read this table.
"""

from __future__ import annotations

from typing import TypeAlias

import attrs

from gameengines.text.phrases import Text


@attrs.frozen(kw_only=True)
class Ailment:
    """Something that stays on a slot, a plan or a panel, in layers.

    Attributes:
        name: What operations and rules files call it.
        title: What players call it.
        ailing: What an event calls a place that gets it. A place that loses a layer is "un" and this.
        on: The kinds of place that can have it.
        meaning: What it does, for players.
        mark: The sign that follows a panel which has it, on a board.
        passes: Whether each layer rolls to recover, in phase 3.
        blocks: Whether its place cannot be used.
        scrambles: Whether its panel rolls the kind that it counts as, in phase 4.
        stings: The damage that each layer deals when its panel becomes used.
        saps: What each layer takes from its slot's attacks, heals and reductions.
    """

    name: str
    title: Text
    ailing: str
    on: tuple[str, ...]
    meaning: Text
    mark: str = ""
    passes: bool = False
    blocks: bool = False
    scrambles: bool = False
    stings: int = 0
    saps: int = 0


# A place with several ailments rolls to recover, and is cured by 修復, in this order.
_TABLE = (
    Ailment(
        name="poison",
        title=Text("Poison", "Poison（毒）"),
        ailing="poisoned",
        on=("panel",),
        meaning=Text(
            "each layer deals 1 damage when the panel becomes used",
            "パネルが使用済みになるたび、1つにつき1ダメージ",
        ),
        mark="!",
        stings=1,
    ),
    Ailment(
        name="weaken",
        title=Text("Weaken", "Weaken（弱体化）"),
        ailing="weakened",
        on=("slot",),
        meaning=Text(
            "each layer takes 1 from the slot's damage, healing and reductions",
            "1つにつき、そのスロットのダメージ・回復・軽減が1減る",
        ),
        saps=1,
    ),
    Ailment(
        name="bind",
        title=Text("Bind", "Bind（束縛）"),
        ailing="bound",
        on=("slot", "plan", "panel"),
        meaning=Text("it cannot be used", "使えなくなる"),
        mark="#",
        passes=True,
        blocks=True,
    ),
    Ailment(
        name="confuse",
        title=Text("Confuse", "Confuse（混乱）"),
        ailing="confused",
        on=("panel",),
        meaning=Text("the panel's kind is rolled each turn", "毎ターン、パネルの種類をサイコロで決める"),
        mark="?",
        passes=True,
        scrambles=True,
    ),
)
AILMENTS = {ailment.name: ailment for ailment in _TABLE}

Layers: TypeAlias = tuple[tuple[str, int], ...]
"""The ailments of one place, in the table's order, each with its number of layers."""


def layers_of(layers: Layers, name: str) -> int:
    """How many layers of one ailment a place has."""
    return dict(layers).get(name, 0)


def with_layers(layers: Layers, name: str, count: int) -> Layers:
    """A place's ailments, with so many layers of one of them."""
    counts = dict(layers) | {name: count}
    return tuple([(each, counts[each]) for each in AILMENTS if counts.get(each, 0) > 0])


def is_blocked(layers: Layers) -> bool:
    return bool(layers) and any(AILMENTS[name].blocks for name, _ in layers)


def is_scrambled(layers: Layers) -> bool:
    return any(AILMENTS[name].scrambles for name, _ in layers)


def sting(layers: Layers) -> int:
    """The damage that using a panel deals to its owner."""
    return sum([AILMENTS[name].stings * count for name, count in layers])


def sap(layers: Layers) -> int:
    """What a slot's attacks, heals and reductions lose."""
    return sum([AILMENTS[name].saps * count for name, count in layers]) if layers else 0
