"""Programmer's Nightmare's cards as they are now, for the page to lay out itself.

Its picture is a wide ring, which a phone would shrink past reading.
"""

from __future__ import annotations

from typing import Any

from gameengines.nightmare import Action, ProgramCard, View
from gameengines.nightmare.actions import NAMES_A_CARD
from gameengines.nightmare.display import board, question
from gameengines.nightmare.ops import Copy, Number, Operation, RemovePrevious, SwapCards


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
