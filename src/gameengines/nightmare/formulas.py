"""A card's conditions and computed amounts, which are written in the words of plans."""

from __future__ import annotations

import functools
import re
import weakref

import attrs

from gameengines.nightmare.cards.card import formulas_of
from gameengines.nightmare.machine.board import Board
from gameengines.nightmare.rules import Rules
from gameengines.nightmare.state import View
from gameengines.nightmare.vocabulary import WORDS
from gameengines.plan import Word
from gameengines.plan.entry import word
from gameengines.plan.formulas import Formula
from gameengines.text.display import printable
from gameengines.text.errors import GameError, RulesError, text_of
from gameengines.text.phrases import Text

MAX_FORMULAS = 50
_HOLE = re.compile(r"\{([1-9])\}")
_PLACE = Text('cards.{name}, {kind} = "{text}": ', 'cards.{name} の {kind} = "{text}"：')
_PRINTED = word(
    "printed: int -> int",
    lambda view, n: view.printed[n - 1] if 1 <= n <= len(view.printed) else None,
    "The card's nth number, which is written {n}.",
    "カードのn個目の数字。{n} と書く。",
)
_checked = weakref.WeakSet[Rules]()


@attrs.frozen
class _RunnersView(View):
    printed: tuple[int, ...] = ()  # the numbers of the text that is running, which may be a copy


@functools.lru_cache(maxsize=4 * MAX_FORMULAS)
def _compiled(names: tuple[str, ...], kind: str, text: str) -> Formula:
    cards = [
        Word.constant(re.sub(r"\W", "_", name), "name", Text("A card.", "カードの名前。"), name)
        for name in names
    ]
    return Formula(kind, _HOLE.sub(r"(printed \1)", text), [*cards, *WORDS, _PRINTED])


def _names(rules: Rules) -> tuple[str, ...]:
    return tuple([card.name for card in rules.deck])


def evaluate(board: Board, numbers: tuple[int, ...], kind: str, text: str) -> tuple[int | None, int]:
    """The formula's value for whoever runs the card, and the work that it took."""
    return _compiled(_names(board.rules), kind, text)(_RunnersView(board, board.runner, printed=numbers))


def check_formulas(rules: Rules) -> None:
    """Compile every formula of the deck, so that a mistake is found before the game starts."""
    if rules in _checked:
        return
    found = [(card, *formula) for card in rules.deck for formula in formulas_of(card)]
    if len(found) > MAX_FORMULAS:
        limit = Text("A deck may have {n} formulas at most.", "式はデッキ全体で{n}個までです。")
        raise RulesError("bad_card", limit.format(n=MAX_FORMULAS))
    for card, kind, text in found:
        place = _PLACE.format(name=card.name, kind=kind, text=printable(text))
        if any(int(index) > len(card.numbers) for index in _HOLE.findall(text)):
            fault = Text("it uses a number that the card does not have.", "カードにない数字を使っています。")
            raise RulesError("bad_card", place + fault)
        try:
            _compiled(_names(rules), kind, text)
        except GameError as error:
            raise RulesError("bad_card", place + text_of(error)) from None
    _checked.add(rules)
