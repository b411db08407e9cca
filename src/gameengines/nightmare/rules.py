"""The options of a game."""

from __future__ import annotations

from typing import Literal

import attrs

from gameengines.core.display import shorten
from gameengines.core.errors import RulesError
from gameengines.core.typed import nearest
from gameengines.core.validation import as_tuple, check_distinct, each, instance, one_of, whole
from gameengines.nightmare.cards.card import Card
from gameengines.nightmare.cards.catalogue import DECKS, OLD_NAMES


@attrs.frozen(cache_hash=True, kw_only=True)
class Rules:
    """How a game is played.

    `goto` is where a GOTO without a lock may jump: ``"fixed"`` (n ahead), ``"range"`` (n − 1, n or n + 1
    ahead), ``"either_way"`` (n ahead or behind) or ``"far"`` (at least n away both ways round).
    """

    players: int = attrs.field(default=2, validator=whole(2, 6))
    max_skip_tokens: int | None = attrs.field(
        default=None, validator=attrs.validators.optional(whole(0, 10_000))
    )
    goto: Literal["fixed", "range", "either_way", "far"] = attrs.field(
        default="fixed", validator=one_of("fixed", "range", "either_way", "far")
    )
    deck: tuple[Card, ...] = attrs.field(
        default=DECKS["revised"],
        converter=as_tuple,
        validator=each(instance(Card), at_most=200),
        repr=lambda deck: f"<{len(deck)} kinds of card>",
    )

    def __attrs_post_init__(self) -> None:
        check_distinct("cards", (card.name for card in self.deck))

    def card(self, name: str) -> Card:
        """The deck's card of that name. The original game's names, such as ERASE, work too."""
        for wanted in name, OLD_NAMES.get(str(name)):
            for card in self.deck:
                if card.name == wanted:
                    return card
        guess = nearest(str(name), [card.name for card in self.deck])
        hint = f" Did you mean {guess}?" if guess else ""
        raise RulesError("unknown_card", f"The deck has no card {shorten(str(name))!r}.{hint}")


STANDARD = Rules()
