"""Programmer's Nightmare as a picture."""

from __future__ import annotations

import math

from gameengines.core import svg
from gameengines.core.names import Names, who
from gameengines.nightmare import wording
from gameengines.nightmare.cards.card import ProgramCard
from gameengines.nightmare.state import View

_CARD_W, _CARD_H, _PITCH_X, _PITCH_Y = 132, 66, 156, 90
_ACROSS, _LEFT, _TOP = 5, 20, 48


def to_svg(view: View, *, lang: str = "en", names: Names = None) -> str:
    """The ring with its bits, counter and direction, and the players within it, as an SVG document."""
    program = view.program
    down = max(3, view.players // 2 + 2, math.ceil(len(program) / 2) - _ACROSS + 2)
    corners = _round(down)
    width, height = 2 * _LEFT + (_ACROSS - 1) * _PITCH_X + _CARD_W, _TOP + down * _PITCH_Y + 20
    parts = [
        svg.text(_LEFT, 30, wording.heading(view)[lang], size=17, font_weight="bold"),
        svg.text(_LEFT, height - 16, wording.prompt(view, lang=lang, names=names), room=width - 2 * _LEFT),
        *_track(corners, forward=view.direction == "forward"),
    ]
    for card, (x, y) in zip(program, corners[: len(program)], strict=True):
        parts += _card(card, x, y, lang, host=card.id == view.counter)
    for seat in range(view.players):
        x, y = _LEFT + _PITCH_X + 24, _TOP + down * _PITCH_Y // 2 + 2 + seat * 28 - view.players * 14
        line = f"{who(seat, names)[lang]}: {wording.standing(view, seat)[lang]}"
        colour = svg.FAINT if view.out[seat] else svg.INK
        parts += [*_bit(seat, x, y), svg.text(x + 18, y + 5, line, fill=colour, room=2.5 * _PITCH_X)]
    return svg.picture(width, height, wording.TITLE[lang], parts)


def _round(down: int) -> list[tuple[int, int]]:
    """The top left corner of each place round the edge of a grid, clockwise."""
    cells = [(column, 0) for column in range(_ACROSS - 1)] + [(_ACROSS - 1, row) for row in range(down - 1)]
    cells += [(_ACROSS - 1 - column, down - 1 - row) for column, row in cells]
    return [(_LEFT + column * _PITCH_X, _TOP + row * _PITCH_Y) for column, row in cells]


def _track(corners: list[tuple[int, int]], *, forward: bool) -> list[str]:
    parts = []
    centres = [(x + _CARD_W / 2, y + _CARD_H / 2) for x, y in corners]
    for (x1, y1), (x2, y2) in zip(centres, centres[1:] + centres[:1], strict=True):
        angle = math.degrees(math.atan2(y2 - y1, x2 - x1)) + (0 if forward else 180)
        place = f"translate({(x1 + x2) / 2} {(y1 + y2) / 2}) rotate({angle:.0f})"
        parts.append(svg.shape("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=svg.LINE, stroke_width=2))
        parts.append(svg.shape("path", d="M-5 -6 L6 0 L-5 6 Z", fill=svg.FAINT, transform=place))
    return parts


def _card(card: ProgramCard, x: int, y: int, lang: str, *, host: bool) -> list[str]:
    room, marks = _CARD_W - 16, " ".join(mark[lang] for mark in wording.marks(card))
    parts = [
        svg.box(
            x, y, _CARD_W, _CARD_H, stroke=svg.ACCENT if host else svg.LINE, stroke_width=4 if host else 1
        ),
        svg.text(x + 8, y + 18, f"#{card.id} {card.name}", size=12, room=room - 10, font_weight="bold"),
        svg.text(x + 8, y + 35, " · ".join(map(str, card.numbers)), size=13),
        svg.text(x + _CARD_W - 8, y + 35, marks, size=11, fill=svg.ACCENT, room=room - 36, text_anchor="end"),
    ]
    pitch = min(20.0, (room - 16) / max(len(card.bits) - 1, 1))
    for place, (owner, delayed) in enumerate(zip(card.bits, card.delayed, strict=True)):
        parts += _bit(owner, x + 16 + place * pitch, y + 51, delayed=delayed)
    return parts


def _bit(owner: int, x: float, y: float, *, delayed: bool = False) -> list[str]:
    colour = svg.PLAYER_COLOURS[owner]
    disc = svg.shape("circle", cx=x, cy=y, r=8, fill=svg.WHITE if delayed else colour, stroke=colour)
    return [disc, svg.centred(x, y, str(owner), size=11, fill=colour if delayed else svg.WHITE)]
