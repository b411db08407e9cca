"""Battle Combinator, as it describes itself to hosts."""

from __future__ import annotations

import functools
import os
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal

import attrs

from gameengines import bots
from gameengines.combinator import dealing, events, vocabulary
from gameengines.combinator.bots.levels import easy, hard, medium
from gameengines.combinator.bots.quick import quick, search
from gameengines.combinator.bots.solver import perfect
from gameengines.combinator.display import wording
from gameengines.combinator.display.guide import GUIDE
from gameengines.combinator.encoding import Encoding
from gameengines.combinator.logic.cards import DECKS, Card
from gameengines.combinator.rules import DEALT, HAND_SIZE, IDENTITY_AFTER, Rules
from gameengines.combinator.saved import Setup
from gameengines.combinator.state import State, View, package, parts_of, without
from gameengines.core.spec import GameSpec, load_variant
from gameengines.core.stream import Stream
from gameengines.core.variant import (
    Item,
    Trial,
    VariantByRules,
    figures_for,
    option,
    refuse_position,
    with_options_of,
)
from gameengines.data.changes import changed
from gameengines.data.options import bad_option, decode_option
from gameengines.data.validation import change_of
from gameengines.plan import Plan
from gameengines.text.phrases import Text
from gameengines.text.typed import fold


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


@attrs.frozen(field_transformer=with_options_of(Rules, leading=1))
class Options(VariantByRules[Rules]):
    """The options of Battle Combinator."""

    deck: Literal["standard", "no_s", "r", "v"] = option(
        "standard",
        Text("Deck", "デッキ"),
        Text(
            "The standard deck, or one without S, with R for S, or with V.",
            "標準、Sなし、Sの代わりにR、V入り。",
        ),
        labels={
            "standard": Text("Standard", "標準"),
            "no_s": Text("Without S", "Sなし"),
            "r": Text("R for S", "Sの代わりにR"),
            "v": Text("With V", "V入り"),
        },
    )
    position: Position | None = option(
        None,
        Text("Position", "局面"),
        Text("Where the game starts, in place of a deal.", "配る代わりに、この局面から始めます。"),
    )
    cards: Mapping[str, CardChange] = option(
        attrs.Factory(dict),
        Text("Changed cards", "カードの変更"),
        Text("Changes to the deck's cards, and new cards, by name.", "カードの変更と追加（名前ごと）。"),
    )

    def __attrs_post_init__(self) -> None:
        self.rules  # noqa: B018 - so that a mistake is found as the options are read
        if self.position:
            self.new_game(seed=0)

    @functools.cached_property
    def rules(self) -> Rules:
        deck = {card.name: card for card in DECKS[self.deck]}
        deck |= changed("cards", self.cards, deck, _changed)
        return Rules(deck=deck.values(), **figures_for(Rules, self))

    def new_game(self, *, seed: int | None = None) -> State:
        if given := self.position:
            return dealing.from_position(given.hands, given.queue, given.space, rules=self.rules)
        return dealing.new_game(seed=seed, rules=self.rules)

    def compile_under(self, text: str, rules: Rules) -> Plan:
        return vocabulary.compile_plan(text, rules=rules)

    def items_under(self, rules: Rules) -> list[Item]:
        return [
            Item(card.name, card.rule, (card.points,), {"copies": card.copies, "points": card.points})
            for card in rules.deck
            if card.copies
        ]

    def pieces(self) -> list[Item]:
        """Pairs of marks, for a card and its pointer, and parentheses for groups."""
        pointers = [
            Item(f"POINTER {pair}", "", facts={"copies": 2}, title=Text(f"pointer {pair}", f"ポインタ{pair}"))
            for pair in "ABC"
        ]
        return [*pointers, *(Item(side, "", facts={"copies": 3}) for side in "()")]

    def encoding(self) -> Encoding:
        refuse_position(self.position)
        return Encoding(self.rules)

    def chances(self, drawn: Sequence[int]) -> dict[int, float]:
        """Each card of the deal is drawn in turn, as its kind's place in the deck."""
        left = Counter(without(dealing.pack_of(self.rules), self._names(drawn)) if len(drawn) < DEALT else "")
        kinds = enumerate(self.rules.deck)
        return {kind: left[card.name] / left.total() for kind, card in kinds if left[card.name]}

    def dealt(self, drawn: Sequence[int]) -> State:
        cards = self._names(drawn)
        return dealing.deal(self.rules, cards + without(dealing.pack_of(self.rules), cards))

    def redealt(self, drawn: Sequence[int], state: State, sample: State) -> list[int]:
        """Change the dealt hands so that the same play leads to the sample's hands instead of the true
        ones.
        """
        cards, order = self._names(drawn), [card.name for card in self.rules.deck]
        hands = [
            without(cards[seat * HAND_SIZE : (seat + 1) * HAND_SIZE] + supposed, held)
            for seat, (held, supposed) in enumerate(zip(parts_of(state)[1], parts_of(sample)[1], strict=True))
        ]
        return [order.index(card) for card in "".join(hands) + cards[2 * HAND_SIZE :]]

    def _names(self, drawn: Sequence[int]) -> str:
        return "".join(self.rules.deck[kind].name for kind in drawn)

    def trial(self, item: str, *, seat: int, take: bool, seed: int) -> Trial | None:
        """The player is dealt that card, or trades it for one of another kind from outside the hand."""
        if self.position:
            return None
        shuffled, stream = Stream.from_seed(seed).shuffle(dealing.pack_of(self.rules))
        cards, hand = list(shuffled), range(seat * HAND_SIZE, (seat + 1) * HAND_SIZE)
        places, _ = stream.shuffle(range(len(cards)))

        def trade(place: int) -> None:
            cards[hand[0]], cards[place] = cards[place], cards[hand[0]]

        trade(next(place for place in places if cards[place] == item))
        if not (others := [place for place in places if cards[place] != item and place not in hand]):
            return None
        if not take:
            trade(others[-1])
        return Trial(dealing.deal(self.rules, "".join(cards)))


def _changed(name: str, card: Card | None, change: CardChange) -> Card | Text:
    path = f"cards.{name}"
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


SPEC: GameSpec[State] = GameSpec(
    name="combinator",
    title=wording.TITLE,
    about=Text(
        "NISHIO Hirokazu's card game for two. Each card is a tiny function, such as K x y = x. You feed "
        "cards into a queue, and capture those that their evaluation uses up on your turn.",
        "西尾泰和氏の2人用カードゲーム。カードは K x y = x のような小さな関数です。キューにカードを出し、"
        "自分の手番の評価で消えたカードを獲得します。",
    ),
    guide=GUIDE,
    game=package(),
    players=range(2, 3),
    bots=bots.lineup(quick=quick, search=search, easy=easy, medium=medium, hard=hard) | {"perfect": perfect},
    variant_type=Options,
    state_type=State,
    view_type=View,
    event_types=[getattr(events, name) for name in events.__all__],
    endings=wording.ENDINGS,
    unit=Text("turns", "ターン"),
    revision=len(IDENTITY_AFTER),
    setup_type=Setup,
)
"""The game's `~gameengines.GameSpec`."""


def load_rules(path: str | os.PathLike[str]) -> Rules:
    """The rules in a rules file. A mistake is a `RulesError` that names its key."""
    rules: Rules = load_variant(SPEC, path).rules
    return rules
