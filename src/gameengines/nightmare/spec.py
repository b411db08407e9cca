"""Programmer's Nightmare, as it describes itself to hosts."""

from __future__ import annotations

import functools
import os
from collections.abc import Mapping
from typing import Any, Literal

import attrs

from gameengines import bots
from gameengines.core import codec
from gameengines.core.options import bad_option, decode_option
from gameengines.core.spec import GameSpec, load_variant
from gameengines.core.text import Text
from gameengines.core.variant import Item, Trial, Variant, option, rule_option
from gameengines.nightmare import dealing, events, ops, trials, vocabulary
from gameengines.nightmare.bots.quick import evaluate, quick
from gameengines.nightmare.cards.card import Card, with_numbers
from gameengines.nightmare.cards.catalogue import DECKS, EXTRA_CARDS
from gameengines.nightmare.encoding import Encoding
from gameengines.nightmare.rules import Rules, find, hint
from gameengines.nightmare.saved import Setup
from gameengines.nightmare.state import State, View, board_of, package
from gameengines.nightmare.wording import board, log
from gameengines.plan import Plan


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

    copies: int | None = None
    numbers: tuple[int, ...] | None = None
    effect: tuple[ops.Operation, ...] | None = None
    text: Text | None = None
    note: Text | None = None
    runs: Literal["asked", "always", "vacant"] | None = None
    claim_for: Literal["claimer", "another"] | None = None


@attrs.frozen
class Options(Variant):
    """The options of Programmer's Nightmare."""

    players: int = rule_option(
        Rules, "players", Text("Players", "人数"), Text("How many play.", "プレイヤーの人数。")
    )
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
    goto: Literal["fixed", "range", "either_way", "far"] = rule_option(
        Rules,
        "goto",
        Text("GOTO's targets", "GOTOのジャンプ先"),
        Text(
            "Exactly n ahead; n ahead, give or take one; n ahead or behind; or at least n away.",
            "n枚先だけ、n枚先とその前後、n枚先かn枚手前、n枚以上離れたカード。",
        ),
        labels={
            "fixed": Text("n ahead", "n枚先"),
            "range": Text("n ahead, give or take one", "n枚先とその前後"),
            "either_way": Text("n ahead or behind", "n枚先かn枚手前"),
            "far": Text("at least n away", "n枚以上離れたカード"),
        },
    )
    max_skip_tokens: int | None = rule_option(
        Rules,
        "max_skip_tokens",
        Text("SKIP limit", "SKIPトークンの上限"),
        Text("How many tokens a player may hold. By default, any.", "1人が持てる数。省略すると無制限。"),
    )
    starting_points: int = rule_option(
        Rules,
        "starting_points",
        Text("Starting points", "初期ポイント"),
        Text("What everyone starts with.", "開始時の各プレイヤーのポイント。"),
    )
    goal: int = rule_option(
        Rules, "goal", Text("Goal", "目標ポイント"), Text("The points that win.", "勝利に必要なポイント。")
    )
    program_size: int | None = rule_option(
        Rules,
        "program_size",
        Text("Program size", "プログラムの枚数"),
        Text("How many cards are dealt. By default 14 to 21.", "並べる枚数。省略すると人数により14から21。"),
    )
    bits: int | None = rule_option(
        Rules,
        "bits",
        Text("Bits", "ビットの数"),
        Text("How many each player claims with. By default 3 to 6.", "1人あたりの数。省略すると3から6。"),
    )
    cards: Mapping[str, CardChange] = option(
        attrs.Factory(dict),
        Text("Changed cards", "カードの変更"),
        Text("Changes to the deck's cards, and new cards, by name.", "カードの変更と追加（名前ごと）。"),
    )
    revision: int = rule_option(
        Rules, "revision", Text("Revision", "ルールの版"), Text("Of our rulings.", "裁定の版。")
    )

    def __attrs_post_init__(self) -> None:
        self.rules  # noqa: B018 - so that a mistake is found as the options are read

    @functools.cached_property
    def rules(self) -> Rules:
        deck = {
            card.name: card for card in (*DECKS[self.deck], *map(EXTRA_CARDS.__getitem__, self.extra_cards))
        }
        known = ({card.name: card for card in DECKS["revised"]} | {**EXTRA_CARDS} | deck).values()
        spellings: dict[str, str] = {}
        for name, change in self.cards.items():
            if (card := find(name, known)) is None and change.effect is None:
                text = Text(
                    "no such card. A new one needs an effect.",
                    "このカードはありません。追加するには effect が必要です。",
                )
                raise bad_option(f"cards.{name}", text + hint(name, known))
            card = _changed(name, card, change)
            if (other := spellings.setdefault(card.name, name)) != name:
                text = Text(
                    "this card is also changed as {other}.", "このカードは {other} でも変更されています。"
                )
                raise bad_option(f"cards.{name}", text.format(other=other))
            deck[card.name] = card
        figures = attrs.asdict(self, recurse=False)
        del figures["deck"], figures["extra_cards"], figures["cards"]
        return Rules(deck=deck.values(), **figures)

    def new_game(self, *, seed: int | None = None) -> State:
        return dealing.new_game(seed=seed, rules=self.rules)

    def compile_plan(self, text: str) -> Plan:
        return vocabulary.compile_plan(text, rules=self.rules)

    def items(self) -> list[Item]:
        return [
            Item(
                card.name,
                with_numbers(card.text, card.numbers),
                card.numbers,
                {"copies": card.copies, "note": with_numbers(card.note, card.numbers)},
            )
            for card in self.rules.deck
            if card.copies
        ]

    def encoding(self) -> Encoding:
        return Encoding(self.rules)

    def trial(self, item: str, *, seat: int, take: bool, seed: int) -> Trial | None:
        return trials.trial(self.rules, self.rules.card(item), seat=seat, take=take, seed=seed)


def _changed(name: str, card: Card | None, change: CardChange) -> Card:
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

SPEC = GameSpec(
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
    game=package(),
    players=range(2, 7),
    bots=bots.lineup(quick=quick, search=bots.Search(300, policy=quick, evaluate=evaluate, horizon=10)),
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
