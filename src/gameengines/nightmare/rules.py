"""The options of a game."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, Literal

import attrs

from gameengines.core.variant import as_option
from gameengines.data import validation
from gameengines.data.changes import find, hint
from gameengines.data.validation import (
    as_int,
    as_optional_int,
    as_tuple,
    check_distinct,
    each,
    instance,
    one_of,
    refuse,
    whole,
)
from gameengines.nightmare.cards.card import Card
from gameengines.nightmare.cards.catalogue import DECKS, GOTO_TEXTS, OLD_NAMES
from gameengines.text.display import shorten
from gameengines.text.errors import RulesError
from gameengines.text.phrases import Text

MAX_KINDS = 200
MAX_CARDS = 1000
MAX_POINTS = 1000
_PROGRAM_SIZE = {2: 14, 3: 18, 4: 18, 5: 18, 6: 21}
_BITS = {2: 6, 3: 5, 4: 4, 5: 3, 6: 3}


def _optional(low: int, high: int, metadata: dict[str, object]) -> Any:
    return attrs.field(
        default=None,
        converter=as_optional_int,
        validator=attrs.validators.optional(whole(low, high)),
        metadata=metadata,
    )


@attrs.frozen(cache_hash=True, kw_only=True)
class Rules:
    """How a game is played.

    Attributes:
        players: From 2 to 6.
        max_skip_tokens: How many SKIP tokens a player may hold; None for any number.
        goto: Where a GOTO without a lock may jump: ``"fixed"`` (n ahead), ``"range"`` (n - 1, n or n + 1
            ahead), ``"either_way"`` (n ahead or behind) or ``"far"`` (at least n away both ways round).
        deck: Each kind of card. `DECKS` has the designer's, and `EXTRA_CARDS` four more.
        starting_points: What everyone starts with.
        goal: The points that win.
        program_size: How many cards are dealt; None for 14, 18, 18, 18 or 21, by the number of players.
        bits: How many each player claims with; None for 6, 5, 4, 3 or 3.
        revision: Of our rulings. There has been only one.

    Example:
        >>> from gameengines import nightmare
        >>> nightmare.Rules(players=3, goal=30).card("SEQUENCE MOD").name
        'MOVE_CARD'
    """

    players: int = attrs.field(
        default=2,
        converter=as_int,
        validator=whole(2, 6),
        metadata=as_option(Text("Players", "人数"), Text("How many play.", "プレイヤーの人数。")),
    )
    max_skip_tokens: int | None = _optional(
        0,
        10_000,
        metadata=as_option(
            Text("SKIP limit", "SKIPトークンの上限"),
            Text("How many tokens a player may hold. By default, any.", "1人が持てる数。省略すると無制限。"),
        ),
    )
    goto: Literal["fixed", "range", "either_way", "far"] = attrs.field(
        default="fixed",
        validator=one_of("fixed", "range", "either_way", "far"),
        metadata=as_option(
            Text("GOTO's targets", "GOTOのジャンプ先"),
            Text(
                "Exactly n ahead; n ahead, give or take one; n ahead or behind; or at least n away.",
                "n枚先だけ、n枚先とその前後、n枚先かn枚手前、n枚以上離れたカード。",
            ),
            {
                "fixed": Text("n ahead", "n枚先"),
                "range": Text("n ahead, give or take one", "n枚先とその前後"),
                "either_way": Text("n ahead or behind", "n枚先かn枚手前"),
                "far": Text("at least n away", "n枚以上離れたカード"),
            },
        ),
    )
    deck: tuple[Card, ...] = attrs.field(
        default=DECKS["revised"],
        converter=as_tuple,
        validator=each(instance(Card), at_most=MAX_KINDS),
        repr=lambda deck: f"<{len(deck)} kinds of card>",
    )
    starting_points: int = attrs.field(
        default=10,
        converter=as_int,
        validator=whole(1, MAX_POINTS - 1),
        metadata=as_option(
            Text("Starting points", "初期ポイント"),
            Text("What everyone starts with.", "開始時の各プレイヤーのポイント。"),
        ),
    )
    goal: int = attrs.field(
        default=20,
        converter=as_int,
        validator=whole(2, MAX_POINTS),
        metadata=as_option(
            Text("Goal", "目標ポイント"), Text("The points that win.", "勝利に必要なポイント。")
        ),
    )
    program_size: int | None = _optional(
        2,
        MAX_CARDS,
        metadata=as_option(
            Text("Program size", "プログラムの枚数"),
            Text(
                "How many cards are dealt. By default 14 to 21.", "並べる枚数。省略すると人数により14から21。"
            ),
        ),
    )
    bits: int | None = _optional(
        1,
        MAX_CARDS,
        metadata=as_option(
            Text("Bits", "ビットの数"),
            Text("How many each player claims with. By default 3 to 6.", "1人あたりの数。省略すると3から6。"),
        ),
    )
    revision: int = validation.revision(1)

    def __attrs_post_init__(self) -> None:
        check_distinct(Text("cards", "カード"), (card.name for card in self.deck))
        if self.goal <= self.starting_points:
            wanted = Text("above starting_points ({n})", "starting_points（{n}）より大きい数")
            raise refuse("goal", wanted.format(n=self.starting_points), self.goal)
        object.__setattr__(self, "deck", tuple(_worded_for(self.goto, card) for card in self.deck))

    def __deepcopy__(self, memo: object) -> Rules:
        return self

    def card(self, name: str) -> Card:
        """The deck's card of that name, in any case or spacing. Older names, such as ERASE, work too."""
        if card := find(str(name), known := by_name(self.deck)):
            return card
        text = Text("The deck has no card {name!r}.", "デッキにカード {name!r} はありません。")
        raise RulesError("unknown_card", text.format(name=shorten(str(name))) + hint(str(name), known))


def _worded_for(goto: str, card: Card) -> Card:
    is_untrue = card.text != GOTO_TEXTS[goto] and card.text in GOTO_TEXTS.values()
    return attrs.evolve(card, text=GOTO_TEXTS[goto]) if is_untrue else card


def by_name(cards: Collection[Card]) -> dict[str, Card]:
    """Each card under its name, and under any name that it once had."""
    named = {card.name: card for card in cards}
    return {old: named[new] for old, new in OLD_NAMES.items() if new in named} | named


def program_size(rules: Rules) -> int:
    return rules.program_size or _PROGRAM_SIZE[rules.players]


def bits_each(rules: Rules) -> int:
    return rules.bits or _BITS[rules.players]


STANDARD = Rules()
