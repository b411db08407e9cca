"""The options of a game."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import Literal

import attrs

from gameengines.combinator.cards import DECKS, Card
from gameengines.core.display import shorten
from gameengines.core.errors import RulesError
from gameengines.core.validation import as_tuple, check_distinct, each, instance, one_of, whole

HAND_SIZE = 5
QUEUE_SIZE = 5


@attrs.frozen(cache_hash=True, kw_only=True)
class Rules:
    """How a game is played.

    `mode` is ``"short"`` or ``"long"``. `reversals` lists what a player may reverse, once a game:
    ``"space"``, ``"queue"`` or both. Only the long game heeds `turn_limit`, and `identity_after`, which
    switches the ending by a lone I off for that many turns.
    """

    mode: Literal["short", "long"] = attrs.field(default="short", validator=one_of("short", "long"))
    deck: tuple[Card, ...] = attrs.field(
        default=DECKS["standard"], converter=as_tuple, validator=each(instance(Card), at_most=26)
    )
    reversals: tuple[str, ...] = attrs.field(
        default=(), converter=as_tuple, validator=each(one_of("space", "queue"), at_most=2)
    )
    turn_limit: int = attrs.field(default=200, validator=whole(1, 100_000))
    identity_after: int = attrs.field(default=0, validator=whole(0, 100_000))
    _order: str = attrs.field(init=False, eq=False, repr=False)
    _pack: str = attrs.field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        if not self.deck:
            raise RulesError("deck_too_small", "The deck has no cards.")
        check_distinct("cards", (card.name for card in self.deck))
        object.__setattr__(self, "_order", "".join(card.name for card in self.deck))
        object.__setattr__(self, "_pack", "".join(card.name * card.copies for card in self.deck))

    def card(self, name: str) -> Card:
        """The deck's card of that name."""
        for card in self.deck:
            if card.name == name:
                return card
        known = " ".join(self._order)
        raise RulesError("unknown_card", f"There is no card {shorten(str(name))!r}; the deck has {known}.")


STANDARD = Rules()


def worth(rules: Rules, cards: Iterable[str]) -> int:
    return sum(rules.card(name).points for name in cards)


def in_deck_order(rules: Rules, cards: str) -> str:
    return _in_order(cards, rules._order)


@functools.lru_cache(maxsize=8192)
def _in_order(cards: str, order: str) -> str:
    return "".join(sorted(cards, key=order.index))
