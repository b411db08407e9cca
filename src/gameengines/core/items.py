"""A card or a skill, as lists and printed decks show it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import attrs

from gameengines.text.phrases import Text, as_text


@attrs.frozen
class Item:
    """A card or a skill, as `GameSpec.reference` lists it.

    Attributes:
        name: What options, plans and studies call it.
        text: What it does, with its numbers.
        numbers: Those numbers.
        facts: Any other plain data, such as ``{"copies": 3}``. A `Text` is given in the reader's language.
        title: What players read as its name, if that is not `name`.
    """

    name: str
    text: Text = attrs.field(converter=as_text)
    numbers: tuple[int, ...] = ()
    facts: Mapping[str, Any] = attrs.field(factory=dict, hash=False)
    title: Text = attrs.Factory(lambda self: Text(self.name), takes_self=True)

    @property
    def badge(self) -> str:
        """Whichever of its ``"copies"``, ``"points"`` and ``"cost"`` it has, to stand beside its name."""
        copies = f"×{self.facts['copies']}" if "copies" in self.facts else ""
        return f"{copies} {price_of(self).en}".strip()


def price_of(item: Item) -> Text:
    """What it costs, or else the points that it is worth, if either is among its facts."""
    if "points" in item.facts:
        return Text("{n} pt", "{n}点").format(n=item.facts["points"])
    return Text(str(item.facts.get("cost", "")))
