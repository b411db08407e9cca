"""The options of a game."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Literal

import attrs

from gameengines.combinator.logic.cards import DECKS, Card
from gameengines.combinator.logic.evaluation import Evaluator, evaluator_for
from gameengines.core.variant import as_option
from gameengines.data import validation
from gameengines.data.validation import (
    as_int,
    as_tuple,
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

HAND_SIZE = 5
QUEUE_SIZE = 5
PARTS = {"space": Text("space", "評価スペース"), "queue": Text("queue", "キュー")}
DEALT = 2 * HAND_SIZE + QUEUE_SIZE
IDENTITY_AFTER = {1: 0, 2: 13}  # by revision; docs/findings.md has the sweep


def _usual_identity_after(rules: Rules) -> int:
    return IDENTITY_AFTER[check_whole("revision", rules.revision, 1, len(IDENTITY_AFTER))]


@attrs.frozen(cache_hash=True, kw_only=True)
class Rules:
    """How a game is played.

    Attributes:
        mode: ``"short"``, where captures score, or ``"long"``, where they join the hand.
        deck: Each kind of card. `DECKS` has the designer's.
        reversals: What a player may reverse, once a game: ``"space"``, ``"queue"`` or both.
        turn_limit: After so many turns, a long game goes to the higher score.
        identity_after: For so many turns, a lone I does not end a long game.
        revision: Of our rulings. They differ only in the default of `identity_after`, which was 0 in the
            first.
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
        default=DECKS["standard"], converter=as_tuple, validator=each(instance(Card), at_most=26)
    )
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
    turn_limit: int = attrs.field(
        default=200,
        converter=as_int,
        validator=whole(1, 100_000),
        metadata=as_option(
            Text("Turn limit", "ターン上限"),
            Text(
                "A long game then goes to the higher score.",
                "ロングで、このターン数に達したら得点で決めます。",
            ),
        ),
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


STANDARD = Rules()
evaluator_of: Callable[[Rules], Evaluator] = operator.attrgetter("_evaluator")
