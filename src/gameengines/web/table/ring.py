"""Programmer's Nightmare's cards as they are now, for the page to lay out itself.

Its picture is a wide ring, which a phone would shrink past reading.
"""

from __future__ import annotations

from typing import Any

from gameengines.nightmare import Action, View
from gameengines.nightmare.actions import NAMES_A_CARD
from gameengines.nightmare.ops import Number, SwapCards
from gameengines.nightmare.state import board_of
from gameengines.nightmare.wording import board, question


def ring(view: View, lang: str) -> dict[str, Any]:
    """The cards in running order, and for each legal action the ids of those that it concerns."""
    ordered = view.program if view.direction == "forward" else view.program[::-1]
    cards = [
        {"id": card.id, "title": question.tag(card), "text": card.text(lang)}
        | {"bits": card.bits, "delayed": card.delayed, "marks": [mark[lang] for mark in board.marks(card)]}
        for card in ordered
    ]
    return {
        "heading": board.heading(view)[lang],
        "standings": [board.standing(view, seat)[lang] for seat in range(view.players)],
        "cards": cards,
        "counter": view.counter,
        "concerns": {str(action): _concerned(view, action) for action in view.legal_actions},
    }


def _concerned(view: View, action: Action) -> list[int]:
    if action.kind in NAMES_A_CARD:
        return [card.id for card in view.program if card.id == action.target]
    position = board_of(view)
    if view.question != "swap" or not isinstance(swap := position.tasks[-1].operation, SwapCards):
        return []
    after = [card.id for card in position.ring[1:]]
    if str(action) == "swap around":
        return after[-1:] + after[:1] if len(after) > 1 else []
    amount, cards = (swap.before, after[::-1]) if str(action) == "swap before" else (swap.after, after)
    numbers = position.tasks[-1].script.numbers
    return cards[: numbers[amount.index - 1] if isinstance(amount, Number) else int(amount)]
