"""Battle Combinator's cards as rows, for the page to lay out itself. A phone would shrink its picture."""

from __future__ import annotations

from gameengines import Text
from gameengines.combinator import View
from gameengines.combinator.display import wording
from gameengines.combinator.logic import terms
from gameengines.text.phrases import COMMA


def rows(view: View, lang: str) -> dict[str, object]:
    """The space, the queue and the viewer's hand. A group of cards is a list."""
    seen: set[int] = set()

    def face(name: str) -> dict[str, object]:
        return {"name": name, "points": view.rules.card(name).points}

    def laid_out(row: terms.Row) -> object:
        if isinstance(row, tuple):
            return [*map(laid_out, row)]
        is_pointer = row in seen
        seen.add(row)
        return face(view.space.cards[row]) | {"pointer": is_pointer}

    parts = {
        Text("Space", "評価スペース"): [*map(laid_out, view.space.rows)],
        Text("Queue, front first", "キュー（左が先頭）"): [*map(face, view.queue)],
    }
    if view.player is not None:
        parts[Text("Your hand", "あなたの手札")] = [
            face(name) | {"action": f"play {name}"} for name in view.hand
        ]
    return {
        "heading": wording.heading(view)[lang],
        "standings": [COMMA.join(wording.standing(view, seat))[lang] for seat in range(view.players)],
        "parts": [[title[lang], cards] for title, cards in parts.items()],
        "rules": [card.rule for card in view.rules.deck if card.copies],
    }
