"""The options of a game."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

import attrs

from gameengines.combinator.logic.cards import DECKS, Card
from gameengines.combinator.logic.evaluation import Evaluator, evaluator_for
from gameengines.core import rules as base
from gameengines.core.items import Item
from gameengines.core.rules import as_option, cards_option, option, position_option
from gameengines.data import validation
from gameengines.data.changes import changed, named_or_listed
from gameengines.data.options import bad_option, decode_option
from gameengines.data.validation import (
    as_int,
    as_tuple,
    change_of,
    check_distinct,
    check_whole,
    each,
    instance,
    one_of,
    whole,
)
from gameengines.text.display import shorten
from gameengines.text.errors import RulesError
from gameengines.text.phrases import Text
from gameengines.text.typed import fold

HAND_SIZE = 5
QUEUE_SIZE = 5
PARTS = {"space": Text("space", "評価スペース"), "queue": Text("queue", "キュー")}
DEALT = 2 * HAND_SIZE + QUEUE_SIZE
IDENTITY_AFTER = {1: 0, 2: 13}  # by revision; docs/findings.md has the sweep


def _usual_identity_after(rules: Rules) -> int:
    return IDENTITY_AFTER[check_whole("revision", rules.revision, 1, len(IDENTITY_AFTER))]


@attrs.frozen
class CardChange:
    """What to change about a card. A new card needs a rule.

    Attributes:
        rule: As in "B x y z = x (y z)".
        copies: How many are in the deck.
        points: What each is worth.
    """

    rule: str | None = None
    copies: int | None = change_of(Card, "copies")
    points: int | None = change_of(Card, "points")


@attrs.frozen
class Position:
    """Where a game starts, with player 0 to move.

    Attributes:
        hands: Each player's cards, as in "CST".
        queue: Its cards, front first.
        space: Its rows, as in "C (I T)".
    """

    hands: tuple[str, str]
    queue: str = ""
    space: str = ""


def _as_deck(deck: str | Iterable[Card]) -> tuple[Card, ...]:
    return named_or_listed("deck", deck, DECKS)


@attrs.frozen(cache_hash=True, kw_only=True)
class Rules(base.Rules):
    """How a game is played.

    Attributes:
        mode: ``"short"``, where captures score, or ``"long"``, where they join the hand.
        deck: Each kind of card, or the name of one of the designer's `DECKS`.
        position: Where the game starts, in place of a deal.
        cards: Changes to the deck's cards, and new cards, as a rules file gives them. They go into `deck`.
        reversals: What a player may reverse, once a game: ``"space"``, ``"queue"`` or both.
        turn_limit: After so many turns, a long game goes to the higher score.
        identity_after: For so many turns, a lone I does not end a long game.
        revision: Which version of our own rulings to play by. In the first, `identity_after` is 0 by default.
    """

    mode: Literal["short", "long"] = attrs.field(
        default="short",
        validator=one_of("short", "long"),
        metadata=as_option(
            Text("Game", "ゲームの種類"),
            Text(
                "In the short game captures score; in the long one they join your hand.",
                "ショートでは獲得したカードが得点になり、ロングでは手札に入ります。",
            ),
            {"short": Text("Short", "ショート"), "long": Text("Long", "ロング")},
        ),
    )
    deck: tuple[Card, ...] = attrs.field(
        default="standard",
        converter=_as_deck,
        validator=each(instance(Card), at_most=26),
        metadata=as_option(
            Text("Deck", "デッキ"),
            Text(
                "The standard deck, or one without S, with R for S, or with V.",
                "標準、Sなし、Sの代わりにR、V入り。",
            ),
            {
                "standard": Text("Standard", "標準"),
                "no_s": Text("Without S", "Sなし"),
                "r": Text("R for S", "Sの代わりにR"),
                "v": Text("With V", "V入り"),
            },
            written_as=Literal["standard", "no_s", "r", "v"],
        ),
    )
    position: Position | None = position_option()
    cards: Mapping[str, Any] | None = cards_option(CardChange)
    reversals: tuple[Literal["space", "queue"], ...] = attrs.field(
        default=(),
        converter=as_tuple,
        validator=each(one_of("space", "queue"), at_most=2),
        metadata=as_option(
            Text("Reversals", "逆順"),
            Text("What each player may reverse, once a game.", "各プレイヤーが1回だけ逆順にできるもの。"),
            PARTS,
        ),
    )
    turn_limit: int = option(
        200,
        Text("Turn limit", "ターン上限"),
        Text(
            "A long game then goes to the higher score.", "ロングで、このターン数に達したら得点で決めます。"
        ),
        within=range(1, 100_001),
    )
    revision: int = validation.revision(len(IDENTITY_AFTER))
    identity_after: int = attrs.field(
        default=attrs.Factory(_usual_identity_after, takes_self=True),
        converter=as_int,
        validator=whole(0, 100_000),
        metadata=as_option(
            Text("Turns without the identity ending", "恒等関数で終わらないターン数"),
            Text(
                "For so long, a lone I does not end a long game. By default 13, or 0 in revision 1.",
                "ロングで、この間はIが1枚残っても終わりません。省略すると13（第1版では0）。",
            ),
        ),
    )
    _evaluator: Evaluator = attrs.field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        if self.cards:
            deck = {card.name: card for card in self.deck}
            base.fold_in(self, "deck", deck | changed("cards", self.cards, deck, _changed), "cards")
        if not self.deck:
            raise RulesError("deck_too_small", Text("The deck has no cards.", "デッキにカードがありません。"))
        check_distinct(Text("cards", "カード"), (card.name for card in self.deck))
        object.__setattr__(self, "_evaluator", evaluator_for(self.deck))

    def card(self, name: str) -> Card:
        """The deck's card of that name."""
        for card in self.deck:
            if card.name == name:
                return card
        text = Text(
            "There is no card {name!r}; the deck has {known}.",
            "カード {name!r} はありません（あるのは {known}）。",
        )
        raise RulesError(
            "unknown_card", text.format(name=shorten(str(name)), known=" ".join(self._evaluator.order))
        )

    def items(self) -> list[Item]:
        """Each kind of card in the deck."""
        return [
            Item(card.name, card.rule, (card.points,), {"copies": card.copies, "points": card.points})
            for card in self.deck
            if card.copies
        ]

    def pieces(self) -> list[Item]:
        """Pairs of marks, for a card and its pointer, and parentheses for groups."""
        pointers = [
            Item(f"POINTER {pair}", "", facts={"copies": 2}, title=Text(f"pointer {pair}", f"ポインタ{pair}"))
            for pair in "ABC"
        ]
        return [*pointers, *(Item(side, "", facts={"copies": 3}) for side in "()")]


def _changed(name: str, card: Card | None, given: object) -> Card | Text:
    path = f"cards.{name}"
    change = decode_option(given, CardChange, (), path)
    if card is None and change.rule is None:
        return Text(
            "no such card. A new one needs a rule.", "このカードはありません。追加するには rule が必要です。"
        )
    data = {"rule": card.rule, "copies": card.copies, "points": card.points} if card else {}
    card = decode_option(
        data | attrs.asdict(change, filter=lambda _, value: value is not None), Card, (), path
    )
    if fold(card.name) != fold(name):
        text = Text("this is the rule of {other}.", "これは {other} の規則です。")
        raise bad_option(f"{path}.rule", text.format(other=card.name))
    return card


STANDARD = Rules()
evaluator_of: Callable[[Rules], Evaluator] = operator.attrgetter("_evaluator")
