"""The board as tiles, for a phone, which would shrink the picture past reading."""

from __future__ import annotations

from typing import Any

from gameengines.combinator.display import wording
from gameengines.combinator.logic import terms
from gameengines.combinator.state import View
from gameengines.text.phrases import COMMA, Text

_POINTS, _POINTER = Text("{n} pt", "{n}点"), Text("pointer", "ポインタ")


def layout(view: View, *, lang: str = "en") -> dict[str, Any]:
    """The space, the queue and the viewer's hand."""
    seen: set[int] = set()
    legal = [*map(str, view.legal_actions)]

    def tile(name: str, action: str = "") -> dict[str, object]:
        points = _POINTS.format(n=view.rules.card(name).points)[lang]
        return {"title": name, "note": points, "action": action if action in legal else None}

    def laid_out(row: terms.Row) -> object:
        if isinstance(row, tuple):
            return [*map(laid_out, row)]
        if row in seen:
            return {"title": view.space.cards[row], "marks": [_POINTER[lang]]}
        seen.add(row)
        return tile(view.space.cards[row])

    rows = {
        Text("Space", "評価スペース"): [*map(laid_out, view.space.rows)],
        Text("Queue, front first", "キュー（左が先頭）"): [*map(tile, view.queue)],
    }
    if view.player is not None:
        rows[Text("Your hand", "あなたの手札")] = [tile(name, f"play {name}") for name in view.hand]
    return {
        "heading": wording.heading(view)[lang],
        "standings": [COMMA.join(wording.standing(view, seat))[lang] for seat in range(view.players)],
        "rows": [{"title": title[lang], "tiles": tiles} for title, tiles in rows.items()],
        "notes": [card.rule for card in view.rules.deck if card.copies],
    }
