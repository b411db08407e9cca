"""The options of a game."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import Any, Literal

import attrs

from gameengines.core import rules as base
from gameengines.core.items import Item
from gameengines.core.rules import as_option, cards_option, option, position_option
from gameengines.data import validation
from gameengines.data.changes import changed, find, hint, named_or_listed
from gameengines.data.validation import (
    any_of,
    as_tuple,
    check_distinct,
    each,
    instance,
    one_of,
    refuse,
)
from gameengines.nightmare.cards.card import Card, with_numbers
from gameengines.nightmare.cards.catalogue import DECKS, EXTRA_CARDS, GOTO_TEXTS, OLD_NAMES
from gameengines.nightmare.cards.changes import CardChange, changed_card
from gameengines.text.display import shorten
from gameengines.text.errors import RulesError
from gameengines.text.phrases import Text

MAX_KINDS = 200
MAX_CARDS = 1000
MAX_POINTS = 1000
_PROGRAM_SIZE = {2: 14, 3: 18, 4: 18, 5: 18, 6: 21}
_BITS = {2: 6, 3: 5, 4: 4, 5: 3, 6: 3}


_ExtraCard = Literal["DEBUG", "BIT_MAKER", "OVERSIGHT", "PROGRAM_ERROR"]
_PIECES = (
    Item("COUNTER", "", facts={"copies": 1}, title=Text("counter →", "カウンタ →")),
    Item("SKIP", "", facts={"copies": 6}),
    Item("+1", "", facts={"copies": 8}),
    Item("-1", "", facts={"copies": 8}),
    *(Item(f"GOTO {pair}", "", facts={"copies": 2}) for pair in "ABC"),  # one on the card, one on its target
)


@attrs.frozen
class Position:
    """Where a game starts. Without `bits`, the players go on to claim.

    Attributes:
        program: The ring in dealing order.
        deck: The face-down cards in drawing order. By default, the rest of the cards are shuffled.
        bits: For each card of the program, the owners of its bits, the oldest first.
        points: Each player's. By default, the starting points.
        counter: The card at which the counter has just arrived, from 1. It needs `bits`.
    """

    program: tuple[str, ...]
    deck: tuple[str, ...] | None = None
    bits: tuple[tuple[int, ...], ...] | None = None
    points: tuple[int, ...] | None = None
    counter: int | None = None


def _as_deck(deck: str | Iterable[Card]) -> tuple[Card, ...]:
    return named_or_listed("deck", deck, DECKS)


@attrs.frozen(cache_hash=True, kw_only=True)
class Rules(base.Rules):
    """How a game is played.

    Attributes:
        players: From 2 to 6.
        max_skip_tokens: How many SKIP tokens a player may hold; None for any number.
        goto: Where a GOTO without a lock may jump: ``"fixed"`` (n ahead), ``"range"`` (n - 1, n or n + 1
            ahead), ``"either_way"`` (n ahead or behind) or ``"far"`` (at least n away both ways round).
        deck: Each kind of card, or the name of one of the designer's `DECKS`.
        extra_cards: The names of any `EXTRA_CARDS` to add. They go into `deck`.
        position: Where the game starts, in place of a deal.
        cards: Changes to the deck's cards, and new cards, as a rules file gives them. They go into `deck`.
        starting_points: What everyone starts with.
        goal: The points that win.
        program_size: How many cards are dealt; None for 14, 18, 18, 18 or 21, by the number of players.
        bits: How many each player claims with; None for 6, 5, 4, 3 or 3.
        revision: Which version of our own rulings to play by. There has been only one.

    Example:
        >>> from gameengines import nightmare
        >>> nightmare.Rules(players=3, goal=30).card("SEQUENCE MOD").name
        'MOVE_CARD'
    """

    players: int = option(
        2, Text("Players", "人数"), Text("How many play.", "プレイヤーの人数。"), within=range(2, 7)
    )
    deck: tuple[Card, ...] = attrs.field(
        default="revised",
        converter=_as_deck,
        validator=each(instance(Card), at_most=MAX_KINDS),
        repr=lambda deck: f"<{len(deck)} kinds of card>",
        metadata=as_option(
            Text("Deck", "デッキ"),
            Text("Nishio's first revision, or his second.", "西尾氏の改良案、またはその第2版。"),
            {"revised": Text("First revision", "改良案"), "revised2": Text("Second revision", "第2版")},
            written_as=Literal["revised", "revised2"],
        ),
    )
    extra_cards: tuple[_ExtraCard, ...] = attrs.field(
        default=(),
        converter=as_tuple,
        repr=False,
        metadata=as_option(
            Text("Extra cards", "追加カード"),
            Text("Cards from outside the deck to add to it.", "デッキに加えるカード。"),
            saved=False,
        ),
    )
    position: Position | None = position_option()
    cards: Mapping[str, Any] | None = cards_option(CardChange)
    max_skip_tokens: int | None = option(
        None,
        Text("SKIP limit", "SKIPトークンの上限"),
        Text("How many tokens a player may hold. By default, any.", "1人が持てる数。省略すると無制限。"),
        within=range(10_001),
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
    starting_points: int = option(
        10,
        Text("Starting points", "初期ポイント"),
        Text("What everyone starts with.", "開始時の各プレイヤーのポイント。"),
        within=range(1, MAX_POINTS),
    )
    goal: int = option(
        20,
        Text("Goal", "目標ポイント"),
        Text("The points that win.", "勝利に必要なポイント。"),
        within=range(2, MAX_POINTS + 1),
    )
    program_size: int | None = option(
        None,
        Text("Program size", "プログラムの枚数"),
        Text("How many cards are dealt. By default 14 to 21.", "並べる枚数。省略すると人数により14から21。"),
        within=range(2, MAX_CARDS + 1),
    )
    bits: int | None = option(
        None,
        Text("Bits", "ビットの数"),
        Text("How many each player claims with. By default 3 to 6.", "1人あたりの数。省略すると3から6。"),
        within=range(1, MAX_CARDS + 1),
    )
    revision: int = validation.revision(1)

    def __attrs_post_init__(self) -> None:
        if self.cards or self.extra_cards:
            self._change_deck()
        check_distinct(Text("cards", "カード"), (card.name for card in self.deck))
        if self.goal <= self.starting_points:
            wanted = Text("above starting_points ({n})", "starting_points（{n}）より大きい数")
            raise refuse("goal", wanted.format(n=self.starting_points), self.goal)
        object.__setattr__(self, "deck", tuple(_worded_for(self.goto, card) for card in self.deck))

    def _change_deck(self) -> None:
        for name in self.extra_cards:
            if name not in EXTRA_CARDS:
                raise refuse("extra_cards", any_of(EXTRA_CARDS), name)
        deck = {card.name: card for card in (*self.deck, *map(EXTRA_CARDS.__getitem__, self.extra_cards))}
        known = by_name([*DECKS["revised"], *EXTRA_CARDS.values(), *deck.values()])
        deck |= changed("cards", self.cards or {}, known, changed_card)
        base.fold_in(self, "deck", deck, "cards", "extra_cards")

    def card(self, name: str) -> Card:
        """The deck's card of that name, in any case or spacing. Older names, such as ERASE, work too."""
        if card := find(str(name), known := by_name(self.deck)):
            return card
        text = Text("The deck has no card {name!r}.", "デッキにカード {name!r} はありません。")
        raise RulesError("unknown_card", text.format(name=shorten(str(name))) + hint(str(name), known))

    def items(self) -> list[Item]:
        """Each kind of card in the deck."""
        return [
            Item(
                card.name,
                with_numbers(card.text, card.numbers),
                card.numbers,
                {"copies": card.copies, "note": with_numbers(card.note, card.numbers)},
            )
            for card in self.deck
            if card.copies
        ]

    def pieces(self) -> list[Item]:
        """Twice the bits that a player claims with, since cards make more."""
        bits = [
            Item(
                f"BIT {seat}",
                "",
                facts={"copies": 2 * bits_each(self), "player": seat},
                title=Text("bit {n}", "ビット{n}").format(n=seat),
            )
            for seat in range(self.players)
        ]
        track = Item("TRACK", "", facts={"copies": 0, "start": self.starting_points, "goal": self.goal})
        return [*bits, *_PIECES, track]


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
