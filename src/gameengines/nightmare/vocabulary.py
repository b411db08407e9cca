"""Programmer's Nightmare's words in the plan language.

A ``card`` lies in the program and is held by its id; a ``name`` is a kind of card. A ``bit`` or a ``number``
is held as the action that picks it.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any

from gameengines.data.validation import check_type
from gameengines.nightmare.actions import NAMES_A_CARD, Action
from gameengines.nightmare.cards.card import ProgramCard, with_numbers
from gameengines.nightmare.cards.catalogue import DECKS, EXTRA_CARDS, OLD_NAMES
from gameengines.nightmare.rules import STANDARD, Rules
from gameengines.nightmare.state import View
from gameengines.plan import Command, Plan, Word
from gameengines.plan.dialect import Dialect, Flaw, Open
from gameengines.plan.entry import word
from gameengines.plan.plan import compile_in
from gameengines.plan.vocabulary import Constant
from gameengines.text.phrases import Text

# Each question, and the kinds of action that answer it.
_ANSWERS = {
    **{kind: {kind} for kind in ("claim", "card", "bit", "number", "player", "after")},
    "run": {"run", "pass"},
    "skip": {"allow", "skip"},
    "direction": {"forward", "backward"},
    "swap": {"swap before", "swap after", "swap around"},
}


def compile_plan(text: str, *, rules: Rules = STANDARD) -> Plan:
    """Compile plans for Programmer's Nightmare.

    Args:
        text: The plans.
        rules: The names of their cards are constants. A standard card that they lack draws a warning.

    Raises:
        PlanError: If the text has mistakes.

    Example:
        >>> from gameengines import nightmare
        >>> print(nightmare.compile_plan('if question == "Run" then decline BUG;').warnings[0])
        Plan 1, line 1: 'question' is never "Run". Did you mean 'run'?
    """
    check_type("rules", rules, Rules)
    return compile_in(text, functools.partial(NightmareDialect, rules))


def _claim(name: str) -> Command:
    def narrow(view: View, actions: Sequence[Action]) -> Sequence[Action]:
        ids = {card.id for card in view.board.ring if card.card.name == name}
        return (
            [action for action in actions if action.target in ids and action.kind == "claim"] if ids else ()
        )

    return Command(narrow)


def _only(kind: str) -> Command:
    return Command.keep(lambda _, action: action.kind == kind)


def _target(part: Callable[[Any, Action], object]) -> Callable[[Callable[[Any], object]], Command]:
    """A command that keeps the actions that have this part, if the part passes the plan's test."""
    return lambda test: Command.keep(lambda view, action: (it := part(view, action)) is not None and test(it))


def _card_named(_: View, action: Action) -> int | None:
    return action.target if action.kind in NAMES_A_CARD else None


def _player(_: View, action: Action) -> int | None:
    return action.target if action.kind == "player" else None


def _bit(_: View, action: Action) -> Action | None:
    return action if action.kind == "bit" else None


def _number(_: View, action: Action) -> Action | None:
    return action if action.kind == "number" else None


def _opponents(view: View) -> list[int]:
    return [player for player in view.board.players if player != view.player]


def _leading_opponent(view: View) -> int | None:
    return max(_opponents(view), key=view.points.__getitem__, default=None)


def _card(view: View, id: int) -> ProgramCard:
    for card in view.board.ring:  # most words come here, and next() takes three times as long
        if card.id == id:
            break
    return card


def _distance(view: View, id: int) -> int:
    return [card.id for card in view.board.ring].index(id)


def _ahead(view: View, n: int, id: int) -> int:
    ring = view.board.ring
    return ring[(_distance(view, id) + n) % len(ring)].id


def _ring(view: View, *_: object) -> int:
    """The work that a word is charged for finding a card in the program.

    It is an eighth of the cards, as ids compare quickly.
    """
    return len(view.board.ring) // 8


# fmt: off
WORDS = (
    word("claim: name -> command", _claim,
         "Claim a card of that name.", "その名前のカードを確保する。", questions=("claim",)),
    word("run: name -> command", lambda _: _only("run"),
         "Run a host of that name.", "その名前のカードを発動する。", questions=("run",), named=True),
    word("decline: name -> command", lambda _: _only("pass"),
         "Pass on a host of that name.", "その名前のカードをパスする。", questions=("run",), named=True),
    word("skip: name -> command", lambda _: _only("skip"),
         "Spend a token when another player would run a card of that name.",
         "他の人がその名前のカードを発動するとき、SKIPする。", questions=("skip",), named=True),
    word("forward: command", lambda: _only("forward"),
         "Float with the running direction.", "進む向きへ動かす。", questions=("direction",)),
    word("backward: command", lambda: _only("backward"),
         "Float against the running direction.", "進む向きと逆へ動かす。", questions=("direction",)),
    word("target_card: (card -> bool) -> command", _target(_card_named),
         "Pick such a card, or a bit, number or gap at it.",
         "条件に合うカード（のビット、数字、直後）を選ぶ。", questions=tuple(sorted(NAMES_A_CARD))),
    word("target_bit: (bit -> bool) -> command", _target(_bit),
         "Pick such a bit.", "条件に合うビットを選ぶ。", questions=("bit",)),
    word("target_player: (player -> bool) -> command", _target(_player),
         "Pick such a player.", "条件に合うプレイヤーを選ぶ。", questions=("player",)),
    word("target_number: (number -> bool) -> command", _target(_number),
         "Pick such a number.", "条件に合う数字を選ぶ。", questions=("number",)),

    word("opp: player", _leading_opponent,
         "The opponent with the most points.", "ポイントが最も高い相手。", scans=attrgetter("players")),
    word("opponents: [player]", _opponents, "The others who are still in.", "残っている他のプレイヤー。"),
    word("points: player -> int", lambda view, p: view.board.points[p],
         "A player's points.", "プレイヤーのポイント。"),
    word("goal: int", attrgetter("goal"), "How many points win the game.", "勝利に必要なポイント。"),
    word("tokens: player -> int", lambda view, p: view.tokens[p],
         "A player's SKIP tokens.", "プレイヤーのSKIPトークンの数。"),
    word("shield: player -> int", lambda view, p: view.shields[p],
         "In how many coming activations a player is protected.", "プレイヤーがあと何回の発動で守られるか。"),

    word("question: string", attrgetter("question"),
         'What is asked: "claim", "run", "skip", "card", "bit", "number", "player", "after", "direction" '
         'or "swap".',
         'いま聞かれていること："claim"、"run"、"skip"、"card"、"bit"、"number"、"player"、"after"、'
         '"direction"、"swap"。', values=tuple(_ANSWERS)),
    word("claiming: bool", lambda view: view.counter is None,
         "Whether bits are still being placed.", "ビットの配置中かどうか。"),
    word("host: card", attrgetter("counter"), "The card with the counter.", "カウンタのあるカード。"),
    word("running: name", attrgetter("running"),
         "The text now asking: the host's, or a copied one.", "いま選択を求めている文面の名前。"),
    word("runner: player", lambda view: view.board.runner,
         "The player who has said run.", "発動を宣言したプレイヤー。"),

    word("program: [card]", lambda view: [card.id for card in view.board.ring],
         "The cards in running order, from the host.", "カウンタの位置から進む向きに並べたカード。",
         scans=_ring),
    word("name: card -> name", lambda view, id: _card(view, id).card.name,
         "A card's name.", "カードの名前。", scans=_ring),
    word("numbers: card -> [int]", lambda view, id: _card(view, id).numbers,
         "A card's current numbers.", "カードの現在の数字。", scans=_ring),
    word("owners: card -> [player]", lambda view, id: _card(view, id).bits,
         "Whose bits are on a card, oldest first.", "カードのビットの持ち主（古い順）。", scans=_ring),
    word("distance: card -> int", _distance,
         "How far a card is ahead of the host.", "カードがカウンタから何枚先か。", scans=_ring),
    word("ahead: int -> card -> card", _ahead,
         "The card n ahead of a card; behind it if n is negative.",
         "そのカードのn枚先（負なら手前）のカード。", scans=_ring),

    word("bit_owner: bit -> player", lambda view, bit: _card(view, bit.target).bits[bit.index - 1],
         "Whose a bit is.", "ビットの持ち主。", scans=_ring),
    word("bit_card: bit -> card", _card_named, "The card that a bit is on.", "ビットのあるカード。"),
    word("number_card: number -> card", _card_named, "The card that a number is on.", "数字のあるカード。"),
    word("number_index: number -> int", lambda _, number: number.index,
         "Which of its card's numbers a number is, from 1.", "そのカードの何個目の数字か（1から）。"),
    word("number_value: number -> int", lambda view, n: _card(view, n.target).numbers[n.index - 1],
         "A number's current value.", "数字の現在の値。", scans=_ring),

    word("action_text: action -> string", lambda _, action: str(action),
         'An action\'s text, such as "swap around".', '"swap around" のような、行動の文字列。'),
    word("action_card: action -> card", _card_named,
         "The card that an action names, if any.", "行動が指すカード。"),
    word("action_bit: action -> bit", _bit, "The bit that an action names, if any.", "行動が指すビット。"),
    word("action_number: action -> number", _number,
         "The number that an action names, if any.", "行動が指す数字。"),
    word("action_player: action -> player", _player,
         "The player that an action names, if any.", "行動が指すプレイヤー。"),
)
# fmt: on

_NO_CARD = Text("This deck has no {card}.", "このデッキに {card} はありません。")
_UNASKED = Text(
    "'{word} {card}' never acts: nobody is asked before {card} runs.",
    "「{word} {card}」は働きません。{card} は誰にも聞かずに発動されます。",
)
_TYPE_NAMES = {
    "name": Text("a card's name", "カード名"),
    "card": Text("a card in the program", "プログラム上のカード"),
    "bit": Text("a bit", "ビット"),
    "number": Text("a number on a card", "カード上の数字"),
}
_SYNONYMS = {
    "claim": "take pick choose grab prefer 確保 取る",
    "run": "use play execute activate 発動 実行",
    "decline": "pass refuse ignore パス",
    "skip": "block cancel スキップ",
    "points": "hp score life ポイント 得点 点数 点",
    "tokens": "トークン",
    "host": "current counter here this ホスト",
    "target_player": "attack",
    "program": "cards ring プログラム",
    "owners": "bits 持ち主",
    "backward": "back reverse 逆 後ろ",
    "forward": "前",
}


class NightmareDialect(Dialect):
    title, view_type, item_type = "Programmer's Nightmare", View, "name"
    type_names, synonyms = _TYPE_NAMES, _SYNONYMS

    def __init__(self, rules: Rules) -> None:
        self.deck = {card.name: card for card in rules.deck}
        known = {card.name: card for deck in (*DECKS.values(), EXTRA_CARDS.values()) for card in deck}
        constants = [
            Word.constant(re.sub(r"\W", "_", name), "name", with_numbers(card.text, card.numbers), card.name)
            for cards in (known, self.deck)  # the deck's own come last, and so prevail
            for name, card in [*((old, cards.get(new)) for old, new in OLD_NAMES.items()), *cards.items()]
            if card
        ]
        super().__init__([*constants, *WORDS])

    def question(self, view: View) -> str | None:
        board = view.board
        # A user's operation may mix its options in any way.
        if board.tasks and not {action.kind for action in board.legal} <= _ANSWERS.get(
            str(board.question), set()
        ):
            return None
        return board.question

    def subject(self, view: View) -> object:
        board = view.board
        return view.running if board.tasks else board.ring[0].card.name

    def flaw(self, word: str, arguments: Sequence[Any]) -> Flaw | None:
        entry = self.by_name[word]
        if isinstance(entry.compute, Constant) and entry.type == "name":
            is_dealt = (card := self.deck.get(str(entry.compute.value))) and card.copies
            return None if is_dealt else Flaw("not_in_deck", _NO_CARD.format(card=word))
        card = self.deck.get(arguments[0]) if word in ("run", "decline", "skip") else None
        if card and card.runs != "asked":
            return Flaw("never_acts", _UNASKED.format(word=word, card=card.name))
        return None

    def overrules(self, word: str, argument: Any) -> Iterable[tuple[str, Any]]:
        if word in ("forward", "backward"):
            return [("forward", Open.ANY), ("backward", Open.ANY)]
        return (
            [("run", argument), ("decline", argument)] if word in ("run", "decline") else [(word, argument)]
        )

    def obstacle(self, view: View, word: str, argument: Any) -> Text | None:
        if word == "claim":
            return Text("no {card} is vacant", "空いている {card} がない").format(card=argument)
        return (
            Text("no target passes its test", "条件に合う対象がない") if word.startswith("target") else None
        )

    def default(self, view: View) -> Text:
        usual = {"run": Text("run", "発動する"), "skip": Text("allow it", "SKIPしない")}
        return usual.get(str(view.question)) or super().default(view)
