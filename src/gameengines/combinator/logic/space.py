"""The evaluation space."""

from __future__ import annotations

from typing import Any

import attrs

from gameengines.combinator.logic import terms


@attrs.frozen(cache_hash=True)
class Space:
    """The evaluation space. ``str()`` gives ``"C T (I T)"``.

    Attributes:
        rows: Indexes into `cards`, a group being a tuple of them. An index that stands in two places is one
            card and its pointer.
        cards: The name of each physical card, once.
    """

    rows: tuple[Any, ...] = ()
    cards: tuple[str, ...] = ()

    json_fields = ("text", "rows", "cards")

    @property
    def text(self) -> str:
        """The same as ``str()``."""
        return " ".join(terms.show(row, self.cards.__getitem__) for row in self.rows)

    def __str__(self) -> str:
        return self.text


EMPTY = Space()


def arrange(rows: terms.Rows, cards: tuple[str, ...]) -> Space:
    """A space of the cards that `rows` shows, numbered in reading order so that equal spaces are equal."""
    number = {old: new for new, old in enumerate(dict.fromkeys(terms.leaves(rows)))}
    return Space(terms.substitute(rows, number.__getitem__), tuple([cards[old] for old in number]))


def reverse(space: Space) -> Space:
    return arrange(space.rows[::-1], space.cards)
