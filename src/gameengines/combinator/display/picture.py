"""Battle Combinator as a picture."""

from __future__ import annotations

import math

from gameengines.combinator.display import wording
from gameengines.combinator.logic import terms
from gameengines.combinator.state import View
from gameengines.data.validation import check_type
from gameengines.text import svg
from gameengines.text.names import Names, who
from gameengines.text.phrases import Text

_CARD_W, _CARD_H, _PITCH, _ROW = 38, 50, 46, 60
_LEFT, _TOP = 20, 74
_RULES_ACROSS = 3


def to_svg(view: View, *, lang: str = "en", names: Names = None) -> str:
    """The space with its pointers, the queue and the hands, as an SVG document.

    The viewer's cards can be clicked when it is their turn. Below stands the rule of each kind.
    """
    check_type("view", view, View)
    rows = [list(terms.leaves((row,))) for row in view.space.rows]
    right = _LEFT + max(3, *map(len, rows), 0) * _PITCH + 40
    width = right + max(8, len(view.queue), *view.hand_sizes) * _PITCH + 12
    legend = _TOP + max(5, len(rows)) * _ROW + 14
    height = legend + math.ceil(len(view.rules.deck) / _RULES_ACROSS) * 20 + 30
    parts = [
        svg.text(_LEFT, 30, wording.heading(view)[lang], size=17, font_weight="bold"),
        svg.text(_LEFT, _TOP - 10, Text("Space", "評価スペース")[lang], fill=svg.FAINT),
        svg.text(right, _TOP - 10, Text("Queue, front first", "キュー（左が先頭）")[lang], fill=svg.FAINT),
        *_space(view),
        svg.text(_LEFT, height - 16, wording.prompt(view, lang=lang, names=names), room=width - 2 * _LEFT),
    ]
    across = (width - 2 * _LEFT) / _RULES_ACROSS
    for place, kind in enumerate(view.rules.deck):
        down, column = divmod(place, _RULES_ACROSS)
        parts.append(
            svg.text(_LEFT + column * across, legend + down * 20, kind.rule, size=13, room=across - 12)
        )
    plays = {action.target: action for action in view.legal_actions if action.kind == "play"}
    for place, card in enumerate(view.queue):
        parts += _card(view, card, right + place * _PITCH, _TOP)
    for player in (0, 1):
        y, colour = _TOP + 104 + player * 112, svg.PLAYER_COLOURS[player]
        caption = Text("{name}: score {score}", "{name}：{score}点").format(
            name=who(player, names), score=view.scores[player]
        )
        parts.append(
            svg.text(right, y - 10, caption[lang], fill=colour, room=width - right - 12, font_weight="bold")
        )
        for place in range(view.hand_sizes[player]):
            x = right + place * _PITCH
            if player == view.player:
                parts += _card(view, view.hand[place], x, y, plays.get(view.hand[place]))
            else:
                parts.append(svg.box(x, y, _CARD_W, _CARD_H, fill=colour, stroke=colour, opacity=0.35))
        if captured := " ".join(view.captured[player]):
            pile = Text("captured ", "獲得 ")[lang] + captured
            parts.append(
                svg.text(right, y + _CARD_H + 18, pile, size=12, fill=svg.FAINT, room=width - right - 12)
            )
    return svg.picture(width, height, wording.TITLE[lang], parts)


def _card(view: View, name: str, x: float, y: float, action: object = None) -> list[str]:
    card = view.rules.card(name)
    face = [
        svg.box(
            x,
            y,
            _CARD_W,
            _CARD_H,
            stroke=svg.ACCENT if action else svg.FAINT,
            stroke_width=2 if action else 1,
        ),
        svg.centred(x + _CARD_W / 2, y + 21, name, size=22),
        svg.centred(x + _CARD_W / 2, y + 41, f"{card.points}p", size=10, fill=svg.FAINT),
    ]
    return svg.clickable(action, face, tip=card.rule)


def _space(view: View) -> list[str]:
    parts: list[str] = []
    lies_at: dict[int, tuple[float, float]] = {}

    def draw(row: terms.Row, x: float, y: float) -> float:
        """Draw a card, a pointer or a framed group at `x`, and give the next free x."""
        if isinstance(row, tuple):
            end = x
            for inner in row:
                end = draw(inner, end, y)
            parts.append(svg.box(x - 3, y - 3, end - x - _PITCH + _CARD_W + 6, _CARD_H + 6, fill="none"))
            return end
        if row not in lies_at:
            lies_at[row] = x + _CARD_W, y + _CARD_H / 2
            parts.extend(_card(view, view.space.cards[row], x, y))
            return x + _PITCH
        (to_x, to_y), middle = lies_at[row], x + _CARD_W / 2
        parts.append(svg.box(x, y, _CARD_W, _CARD_H, fill="none", stroke=svg.ACCENT, stroke_dasharray="4 3"))
        parts.append(svg.centred(middle, y + _CARD_H / 2, view.space.cards[row], size=22, fill=svg.ACCENT))
        parts.append(
            svg.shape(
                "path", d=f"M{middle} {y} Q{middle} {to_y} {to_x} {to_y}", fill="none", stroke=svg.ACCENT
            )
        )
        parts.append(svg.shape("circle", cx=to_x, cy=to_y, r=5, fill=svg.ACCENT))
        return x + _PITCH

    for place, row in enumerate(view.space.rows):
        draw(row, _LEFT, _TOP + place * _ROW)
    return parts
