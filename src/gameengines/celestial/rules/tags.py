"""The words that say what kind of skill something is."""

from __future__ import annotations

from collections.abc import Collection

from gameengines.celestial.rules.panels import KINDS
from gameengines.text.phrases import Text

TAGS = {
    "attack": "攻撃",
    "sword": "剣",
    "passive": "受動",
    "hold": "維持",
    "heal": "回復",
    "counter": "反撃",
    "ailment": "変化",
    "disrupt": "妨害",
    "defence": "防御",
    "boost": "強化",
}
"""The rulebook's nine tags and ``sword``, each with its Japanese."""

SORTS = {
    **{tag: Text(tag, japanese) for tag, japanese in TAGS.items()},
    **{kind: Text(kind) for kind in KINDS},
    "magic": Text("magic", "魔法"),
}
"""What an operation can be limited to: a tag, an attribute, or magic."""


def is_of_sort(sort: str, tags: Collection[str], cost: str) -> bool:
    """Whether a skill with these tags and this cost is of one of the `SORTS`."""
    return "sword" not in tags if sort == "magic" else sort in tags or sort in cost
