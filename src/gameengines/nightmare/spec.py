"""Programmer's Nightmare, as it describes itself to hosts."""

from __future__ import annotations

import functools
import os
from collections.abc import Mapping
from typing import Any, Literal

import attrs

from gameengines import bots
from gameengines.core.spec import GameSpec, load_variant
from gameengines.core.variant import (
    Item,
    Trial,
    VariantByRules,
    figures_for,
    option,
    refuse_position,
    with_options_of,
)
from gameengines.data import codec
from gameengines.data.changes import changed
from gameengines.data.options import decode_option
from gameengines.data.validation import change_of
from gameengines.nightmare import dealing, events, ops, trials, vocabulary
from gameengines.nightmare.bots.easy import easy
from gameengines.nightmare.bots.quick import cost, evaluate, quick
from gameengines.nightmare.cards.card import Card, with_numbers
from gameengines.nightmare.cards.catalogue import DECKS, EXTRA_CARDS
from gameengines.nightmare.display import board, log
from gameengines.nightmare.display.guide import GUIDE
from gameengines.nightmare.encoding import Encoding
from gameengines.nightmare.formulas import check_formulas
from gameengines.nightmare.position import Position
from gameengines.nightmare.rules import Rules, bits_each, by_name
from gameengines.nightmare.saved import Setup
from gameengines.nightmare.state import State, View, board_of, package
from gameengines.plan import Plan
from gameengines.text.phrases import Text


@attrs.frozen
class CardChange:
    """What to change about a card. A new card needs an effect.

    Attributes:
        copies: How many are in the deck.
        numbers: The figures on it, which its text and effect write as "{1}", "{2}" and so on.
        effect: The operations that it runs, in order.
        text: What it says.
        note: A longer explanation.
        runs: When a bit's owner is asked and agrees, always for each bit, or only when it is vacant.
        claim_for: Whose bit goes on it when it is claimed.
    """

    copies: int | None = change_of(Card, "copies")
    numbers: tuple[int, ...] | None = change_of(Card, "numbers")
    effect: tuple[ops.Operation, ...] | None = change_of(Card, "effect")
    text: Text | None = None
    note: Text | None = None
    runs: Literal["asked", "always", "vacant"] | None = None
    claim_for: Literal["claimer", "another"] | None = None


_PIECES = (
    Item("COUNTER", "", facts={"copies": 1}, title=Text("counter →", "カウンタ →")),
    Item("SKIP", "", facts={"copies": 6}),
    Item("+1", "", facts={"copies": 8}),
    Item("-1", "", facts={"copies": 8}),
    *(Item(f"GOTO {pair}", "", facts={"copies": 2}) for pair in "ABC"),  # one on the card, one on its target
)


@attrs.frozen(field_transformer=with_options_of(Rules, leading=1))
class Options(VariantByRules[Rules]):
    """The options of Programmer's Nightmare."""

    deck: Literal["revised", "revised2"] = option(
        "revised",
        Text("Deck", "デッキ"),
        Text("Nishio's first revision, or his second.", "西尾氏の改良案、またはその第2版。"),
        labels={"revised": Text("First revision", "改良案"), "revised2": Text("Second revision", "第2版")},
    )
    extra_cards: tuple[Literal["DEBUG", "BIT_MAKER", "OVERSIGHT", "PROGRAM_ERROR"], ...] = option(
        (),
        Text("Extra cards", "追加カード"),
        Text("Cards from outside the deck to add to it.", "デッキに加えるカード。"),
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
        check_formulas(self.rules)  # so that a mistake is found as the options are read
        if self.position:
            self.new_game(seed=0)

    @functools.cached_property
    def rules(self) -> Rules:
        deck = {
            card.name: card for card in (*DECKS[self.deck], *map(EXTRA_CARDS.__getitem__, self.extra_cards))
        }
        known = by_name([*DECKS["revised"], *EXTRA_CARDS.values(), *deck.values()])
        deck |= changed("cards", self.cards, known, _changed)
        return Rules(deck=deck.values(), **figures_for(Rules, self))

    def new_game(self, *, seed: int | None = None) -> State:
        if self.position:
            return self.position.start(self.rules, seed)
        return dealing.new_game(seed=seed, rules=self.rules)

    def compile_under(self, text: str, rules: Rules) -> Plan:
        return vocabulary.compile_plan(text, rules=rules)

    def items_under(self, rules: Rules) -> list[Item]:
        return [
            Item(
                card.name,
                with_numbers(card.text, card.numbers),
                card.numbers,
                {"copies": card.copies, "note": with_numbers(card.note, card.numbers)},
            )
            for card in rules.deck
            if card.copies
        ]

    def pieces(self) -> list[Item]:
        """Twice the bits that a player claims with, since cards make more."""
        bits = [
            Item(
                f"BIT {seat}",
                "",
                facts={"copies": 2 * bits_each(self.rules), "player": seat},
                title=Text("bit {n}", "ビット{n}").format(n=seat),
            )
            for seat in range(self.rules.players)
        ]
        return [*bits, *_PIECES]

    def encoding(self) -> Encoding:
        refuse_position(self.position)
        return Encoding(self.rules)

    def trial(self, item: str, *, seat: int, take: bool, seed: int) -> Trial | None:
        if self.position:
            return None
        return trials.trial(self.rules, self.rules.card(item), seat=seat, take=take, seed=seed)


def _changed(name: str, card: Card | None, change: CardChange) -> Card | Text:
    if card is None and change.effect is None:
        return Text(
            "no such card. A new one needs an effect.",
            "このカードはありません。追加するには effect が必要です。",
        )
    data: dict[str, Any] = codec.encode(card) if card else {"name": name}
    if card and change.effect not in (None, card.effect):
        del data["text"], data["note"]  # which tell of another effect
    operations = codec.by_name(_OPERATIONS)
    data |= {key: value for key, value in codec.encode(change, operations).items() if value is not None}
    data.setdefault("text", ", ".join(operation["type"] for operation in data["effect"]))
    return decode_option(data, Card, operations.values(), f"cards.{name}")


def _laps(view: View) -> float:
    return board_of(view).laps


_OPERATIONS = [cls for cls in map(vars(ops).__getitem__, ops.__all__) if ops.Operation in cls.__mro__[1:]]

SPEC: GameSpec[State] = GameSpec(
    name="nightmare",
    title=board.TITLE,
    about=Text(
        "Cards in a ring form a program. Claim them with your bits, run yours as the counter comes round, "
        "and rewrite the program as it runs, to reach the goal or put the others out. "
        "Tom Jolly's game, as simplified by NISHIO Hirokazu.",
        "輪に並んだカードがプログラムです。ビットを置いてカードを確保し、カウンタが回ってきたら発動します。"
        "動いているプログラムを書き換えながら、目標ポイントか相手の脱落を目指します。"
        "Tom Jolly のゲームを西尾泰和が簡略化したものです。",
    ),
    guide=GUIDE,
    game=package(),
    players=range(2, 7),
    bots=bots.lineup(
        quick=quick,
        search=bots.Search(300, policy=quick, evaluate=evaluate, horizon=24, cost=cost),
        easy=easy,
    ),
    variant_type=Options,
    state_type=State,
    view_type=View,
    event_types=[getattr(events, name) for name in events.__all__],
    endings=log.ENDINGS,
    unit=Text("laps", "周"),
    length=_laps,
    setup_type=Setup,
    operations=_OPERATIONS,
)
"""The game's `~gameengines.GameSpec`."""


def load_rules(path: str | os.PathLike[str]) -> Rules:
    """The rules in a rules file. A mistake is a `RulesError` that names its key."""
    rules: Rules = load_variant(SPEC, path).rules
    return rules
