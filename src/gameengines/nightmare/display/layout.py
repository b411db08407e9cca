"""The board as tiles, for a phone, which would shrink the picture's wide ring past reading."""

from __future__ import annotations

from typing import Any

from gameengines.nightmare.actions import NAMES_A_CARD, Action
from gameengines.nightmare.cards.card import ProgramCard
from gameengines.nightmare.display import board, question
from gameengines.nightmare.ops import Copy, Number, Operation, RemovePrevious, SwapCards
from gameengines.nightmare.state import View
from gameengines.text.phrases import Text

_IN_ORDER = Text(
    "The cards in running order. The first follows the last.",
    "カードは進む順です。最後の次は先頭に戻ります。",
)
_COUNTER = Text("▼ The counter is here", "▼ カウンタはここ")


def layout(view: View, *, lang: str = "en") -> dict[str, Any]:
    """The cards from the counter on, and for each legal action the cards that it concerns."""
    ordered = view.program if view.direction == "forward" else view.program[::-1]
    start = next((place for place, card in enumerate(ordered) if card.id == view.counter), 0)
    tiles = {card.id: _tile(view, card, lang) for card in ordered[start:] + ordered[:start]}
    return {
        "heading": board.heading(view)[lang],
        "standings": [board.standing(view, seat)[lang] for seat in range(view.players)],
        "rows": [{"title": _IN_ORDER[lang], "tiles": [*tiles.values()]}],
        "concerns": {
            str(action): [tiles[id] for id in _concerned(view, action)] for action in view.legal_actions
        },
    }


def _tile(view: View, card: ProgramCard, lang: str) -> dict[str, Any]:
    naming = (each for each in view.legal_actions if each.kind in NAMES_A_CARD and each.target == card.id)
    return {
        "title": question.tag(card),
        "text": card.text(lang),
        "marks": [mark[lang] for mark in board.marks(card)],
        "pieces": [*zip(card.bits, card.delayed, strict=True)],
        "flag": _COUNTER[lang] if card.id == view.counter else None,
        "action": next(map(str, naming), None),
    }


def _concerned(view: View, action: Action) -> list[int]:
    if action.kind in NAMES_A_CARD:
        return [card.id for card in view.program if card.id == action.target]
    position = view.board
    host, *others = position.ring
    after = [card.id for card in others]
    if action.kind == "run":
        return [id for operation in host.card.effect for id in _reached(operation, host, after)]
    if view.question != "swap" or not isinstance(swap := position.tasks[-1].operation, SwapCards):
        return []
    if str(action) == "swap around":
        return after[-1:] + after[:1] if len(after) > 1 else []
    amount, cards = (swap.before, after[::-1]) if str(action) == "swap before" else (swap.after, after)
    return cards[: _count(amount, position.tasks[-1].script.numbers)]


def _reached(operation: Operation, host: ProgramCard, after: list[int]) -> list[int]:
    """The neighbours that an operation of the host would remove or copy, without asking."""
    if not isinstance(operation, RemovePrevious | Copy):
        return []
    is_ahead = isinstance(operation, Copy) and operation.side == "next"
    return (after if is_ahead else after[::-1])[: _count(operation.count, host.numbers)]


def _count(amount: int | Number | str, numbers: tuple[int, ...]) -> int:
    """How many cards an amount stands for; 0 for a formula, which is not worked out until the card runs."""
    if isinstance(amount, Number):
        return numbers[amount.index - 1]
    return 0 if isinstance(amount, str) else amount
