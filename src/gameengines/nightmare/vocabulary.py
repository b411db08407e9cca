"""Programmer's Nightmare's words in the plan language.

A ``card`` lies in the program and is held by its id; a ``name`` is a kind of card. A ``bit`` or a ``number``
is held as the action that picks it.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Callable
from typing import Any

from gameengines import plan
from gameengines.core.text import Text
from gameengines.core.validation import check_type
from gameengines.nightmare.actions import BACKWARD, FORWARD, NAMES_A_CARD, PASS, RUN, SKIP, Action
from gameengines.nightmare.cards.card import with_numbers
from gameengines.nightmare.cards.catalogue import OLD_NAMES
from gameengines.nightmare.rules import STANDARD, Rules
from gameengines.nightmare.state import View, board_of
from gameengines.plan import Command, Plan, Vocabulary, Word


def compile_plan(text: str, *, rules: Rules = STANDARD) -> Plan:
    """Compile plans, or raise `PlanError`. The names of the cards in `rules` are constants."""
    check_type("rules", rules, Rules)
    return plan.compile_plan(text, functools.partial(vocabulary, rules))


@functools.lru_cache(maxsize=32)
def vocabulary(rules: Rules) -> Vocabulary:
    cards = {card.name: card for card in rules.deck}
    cards = {old: cards[new] for old, new in OLD_NAMES.items() if new in cards} | cards
    constants = [
        Word.constant(re.sub(r"\W", "_", name), "name", with_numbers(card.text, card.numbers), card.name)
        for name, card in cards.items()
    ]
    return Vocabulary({word.name: word for word in (*constants, *WORDS)}.values())


def _leading_opponent(view: View) -> int | None:
    return max(_opponents(view), key=view.points.__getitem__, default=None)


def _opponents(view: View) -> tuple[int, ...]:
    return tuple([player for player in board_of(view).players if player != view.player])


def _claim(name: str) -> Command:
    return Command.keep(
        lambda view, action: action.kind == "claim" and board_of(view).card(action.target).name == name
    )


def _on_host(answer: Action) -> Callable[[str], Command]:
    return lambda name: Command.keep(lambda view, action: action == answer and view.running == name)


def _target(part: Callable[[Any, Action], object]) -> Callable[[Callable[[Any], object]], Command]:
    """A command that keeps the actions that have this part, if the part passes the plan's test."""
    return lambda test: Command.keep(lambda view, action: (it := part(view, action)) is not None and test(it))


def _card(_: View, action: Action) -> int | None:
    return action.target if action.kind in NAMES_A_CARD else None


def _player(_: View, action: Action) -> int | None:
    return action.target if action.kind == "player" else None


def _bit(_: View, action: Action) -> Action | None:
    return action if action.kind == "bit" else None


def _number(_: View, action: Action) -> Action | None:
    return action if action.kind == "number" else None


def _ahead(view: View, n: int, id: int) -> int:
    ring = board_of(view).ring
    return ring[(_distance(view, id) + n) % len(ring)].id


def _distance(view: View, id: int) -> int:
    return [card.id for card in board_of(view).ring].index(id)


WORDS = (
    Word(
        "claim", "name -> command", Text("Claim a card of that name.", "その名前のカードを確保する。"), _claim
    ),
    Word(
        "run",
        "name -> command",
        Text("Run a host of that name.", "その名前のカードを実行する。"),
        _on_host(RUN),
    ),
    Word(
        "decline",
        "name -> command",
        Text("Pass on a host of that name.", "その名前のカードをパスする。"),
        _on_host(PASS),
    ),
    Word(
        "skip",
        "name -> command",
        Text("Spend a token when another would run it.", "他人がそのカードを実行するときSKIPする。"),
        _on_host(SKIP),
    ),
    Word(
        "forward",
        "command",
        Text("Float with the running direction.", "実行の向きへ動かす。"),
        lambda: Command.keep(lambda _, action: action == FORWARD),
    ),
    Word(
        "backward",
        "command",
        Text("Float against it.", "実行と逆の向きへ動かす。"),
        lambda: Command.keep(lambda _, action: action == BACKWARD),
    ),
    Word(
        "target_card",
        "(card -> bool) -> command",
        Text(
            "Pick such a card, or a bit, number or gap at it.",
            "条件に合うカード（のビット、数字、直後）を選ぶ。",
        ),
        _target(_card),
    ),
    Word(
        "target_bit",
        "(bit -> bool) -> command",
        Text("Pick such a bit.", "条件に合うビットを選ぶ。"),
        _target(_bit),
    ),
    Word(
        "target_player",
        "(player -> bool) -> command",
        Text("Pick such a player.", "条件に合うプレイヤーを選ぶ。"),
        _target(_player),
    ),
    Word(
        "target_number",
        "(number -> bool) -> command",
        Text("Pick such a number.", "条件に合う数字を選ぶ。"),
        _target(_number),
    ),
    Word("opp", "player", Text("The leading opponent.", "ポイントが最も高い相手。"), _leading_opponent),
    Word(
        "opponents",
        "[player]",
        Text("The others who are still in.", "残っている他のプレイヤー。"),
        _opponents,
    ),
    Word(
        "points",
        "player -> int",
        Text("A player's points.", "プレイヤーのポイント。"),
        lambda view, p: view.points[p],
    ),
    Word(
        "tokens",
        "player -> int",
        Text("A player's SKIP tokens.", "SKIPトークンの数。"),
        lambda view, p: view.tokens[p],
    ),
    Word(
        "shield",
        "player -> int",
        Text("In how many coming activations a player is protected.", "あと何回の発動で守られるか。"),
        lambda view, p: view.shields[p],
    ),
    Word(
        "question",
        "string",
        Text('What is asked: "claim", "run", "skip", "card", "bit" and so on.', "いま聞かれていること。"),
        lambda view: view.question,
    ),
    Word(
        "claiming",
        "bool",
        Text("Whether bits are still being placed.", "ビットの配置中かどうか。"),
        lambda view: view.counter is None,
    ),
    Word(
        "program",
        "[card]",
        Text("The cards in running order, from the host.", "カウンタの位置から実行順に並べたカード。"),
        lambda view: tuple([card.id for card in board_of(view).ring]),
    ),
    Word(
        "host",
        "card",
        Text("The card with the counter.", "カウンタのあるカード。"),
        lambda view: view.counter,
    ),
    Word(
        "running",
        "name",
        Text("The text now asking: the host's, or a copied one.", "いま選択を求めている文面。"),
        lambda view: view.running,
    ),
    Word(
        "runner",
        "player",
        Text("Who has said run.", "実行を宣言したプレイヤー。"),
        lambda view: board_of(view).runner,
    ),
    Word(
        "name",
        "card -> name",
        Text("A card's name.", "カードの名前。"),
        lambda view, id: board_of(view).card(id).name,
    ),
    Word(
        "numbers",
        "card -> [int]",
        Text("A card's current numbers.", "カードの現在の数字。"),
        lambda view, id: board_of(view).card(id).numbers,
    ),
    Word(
        "owners",
        "card -> [player]",
        Text("Whose bits are on a card, oldest first.", "カードのビットの持ち主（古い順）。"),
        lambda view, id: board_of(view).card(id).bits,
    ),
    Word(
        "distance",
        "card -> int",
        Text("How far a card is ahead of the host.", "カウンタから何枚先か。"),
        _distance,
    ),
    Word(
        "ahead",
        "int -> card -> card",
        Text("The card n ahead of a card; behind it if n is negative.", "そのカードのn枚先（負なら手前）。"),
        _ahead,
    ),
    Word(
        "bit_owner",
        "bit -> player",
        Text("Whose a bit is.", "ビットの持ち主。"),
        lambda view, bit: board_of(view).card(bit.target).bits[bit.index - 1],
    ),
    Word("bit_card", "bit -> card", Text("The card that a bit is on.", "ビットのあるカード。"), _card),
    Word("number_card", "number -> card", Text("The card that a number is on.", "数字のあるカード。"), _card),
    Word(
        "number_index",
        "number -> int",
        Text("Which of its card's numbers it is, from 1.", "そのカードの何個目の数字か。"),
        lambda _, number: number.index,
    ),
    Word(
        "number_value",
        "number -> int",
        Text("A number's current value.", "数字の現在の値。"),
        lambda view, number: board_of(view).card(number.target).numbers[number.index - 1],
    ),
    Word(
        "action_text",
        "action -> string",
        Text('An action\'s text, such as "swap around".', "行動の文字列。"),
        lambda _, action: str(action),
    ),
    Word(
        "action_card",
        "action -> card",
        Text("The card that an action names, if any.", "行動が指すカード。"),
        _card,
    ),
    Word(
        "action_bit",
        "action -> bit",
        Text("The bit that an action names, if any.", "行動が指すビット。"),
        _bit,
    ),
    Word(
        "action_number",
        "action -> number",
        Text("The number that an action names, if any.", "行動が指す数字。"),
        _number,
    ),
    Word(
        "action_player",
        "action -> player",
        Text("The player that an action names, if any.", "行動が指すプレイヤー。"),
        _player,
    ),
)
