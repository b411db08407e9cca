"""Programmer's Nightmare as a picture."""

from __future__ import annotations

import functools
import math

from gameengines.data.validation import check_type
from gameengines.nightmare.actions import NAMES_A_CARD, Action
from gameengines.nightmare.cards.card import ProgramCard, with_numbers
from gameengines.nightmare.display import board, question
from gameengines.nightmare.state import View
from gameengines.text import svg
from gameengines.text.display import shorten, width
from gameengines.text.names import Names, who
from gameengines.text.phrases import Text

_CARD_W, _CARD_H, _PITCH_X, _PITCH_Y = 164, 108, 190, 136
_LEFT, _TOP = 22, 58
_ROW, _BUTTON_H, _QUESTION_H = 30, 38, 220
_OPEN, _OPEN_FILL = "#34465e", "#eaf1fb"  # of what can be clicked
_PICKED, _HOST_FILL, _BAND = "#fde68a", "#fff3ea", "#efece5"
_WHOLE_CARD = ("claim", "card")  # the kinds of action that pick a card, and not a part of one

Point = tuple[float, float]


def to_svg(view: View, *, lang: str = "en", names: Names = None) -> str:
    """The ring with its texts, bits and counter, round the players and the question, as an SVG document.

    Each of the viewer's legal actions is an element whose ``data-action`` is the text to submit. What has
    been picked so far is marked in yellow.
    """
    check_type("view", view, View)
    return _Picture(view, lang, names).draw()


@functools.lru_cache(maxsize=16)
def _path(centres: tuple[Point, ...], direction: str) -> tuple[str, list[tuple[float, float, str]]]:
    """The line through the cards, and for each gap its middle and an arrow that points the way."""
    gaps, step = [], 1 if direction == "forward" else -1
    for place, (x1, y1) in enumerate(centres):
        x2, y2 = centres[(place + step) % len(centres)]
        x, y = (x1 + x2) / 2, (y1 + y2) / 2
        turn = f"translate({x:g} {y:g}) rotate({math.degrees(math.atan2(y2 - y1, x2 - x1)):.0f})"
        gaps.append((x, y, svg.shape("path", d="M-5 -7 L7 0 L-5 7 Z", fill=svg.FAINT, transform=turn)))
    points = " ".join(f"{x:g},{y:g}" for x, y in centres)
    return svg.shape("polygon", points=points, fill="none", stroke=svg.LINE, stroke_width=3), gaps


class _Picture:
    def __init__(self, view: View, lang: str, names: Names) -> None:
        self.view, self.lang, self.names = view, lang, names
        self.legal, self.program = set(view.legal_actions), view.program
        self.wholes = {action.target: action for action in view.legal_actions if action.kind in _WHOLE_CARD}
        self.picked = {pick.target for pick in view.picks if pick.kind in _WHOLE_CARD}
        self.marked = {(action.kind, action.target) for action in (*view.legal_actions, *view.picks)}
        # As narrow as the middle allows, since a phone shrinks the picture to its own width.
        cards = len(self.program)
        self.across = 4 if cards <= 16 and view.players <= 3 else 5 if cards <= 24 else 6
        self.down = max(5, math.ceil(cards / 2) - self.across + 2)

    def draw(self) -> str:
        right = 2 * _LEFT + (self.across - 1) * _PITCH_X + _CARD_W
        height = _TOP + (self.down - 1) * _PITCH_Y + _CARD_H + _LEFT
        deck = Text("Deck: {n}", "山札：{n}枚").format(n=len(self.view.undrawn))[self.lang]
        corners = self.corners()
        parts = [
            svg.text(_LEFT, 34, board.heading(self.view)[self.lang], size=17, font_weight="bold"),
            svg.text(right - _LEFT, 34, deck, fill=svg.FAINT, text_anchor="end"),
            *self.track(tuple((x + _CARD_W / 2, y + _CARD_H / 2) for x, y in corners)),
        ]
        for card, (x, y) in zip(self.program, corners, strict=False):
            parts += self.card(card, x, y)
        return svg.picture(right, height, board.TITLE[self.lang], parts + self.middle())

    def corners(self) -> list[Point]:
        """The top left corner of each place round the edge of a grid, clockwise."""
        right, bottom = self.across - 1, self.down - 1
        cells = [(column, 0) for column in range(right)] + [(right, row) for row in range(bottom)]
        cells += [(right - column, bottom - row) for column, row in cells]
        return [(_LEFT + column * _PITCH_X, _TOP + row * _PITCH_Y) for column, row in cells]

    def offered(self, action: Action) -> Action | None:
        return action if action in self.legal else None

    def track(self, centres: tuple[Point, ...]) -> list[str]:
        """The counter's path, with an arrow in each gap, or a button where a gap can be picked."""
        path, gaps = _path(centres, self.view.direction)
        parts = [path]
        for place, (x, y, arrow) in enumerate(gaps):
            if place < len(self.program) and ("after", self.program[place].id) in self.marked:
                gap = Action("after", self.program[place].id)
                disc = svg.shape("circle", cx=x, cy=y, r=12, fill=_OPEN if gap in self.legal else _PICKED)
                plus = svg.centred(x, y, "+", size=17, fill=svg.WHITE)
                parts += svg.clickable(self.offered(gap), [disc, plus])
            else:
                parts.append(arrow)
        return parts

    def card(self, card: ProgramCard, x: float, y: float) -> list[str]:
        action = self.wholes.get(card.id)
        host, room = card.id == self.view.counter, _CARD_W - 16
        fill = (
            _PICKED if card.id in self.picked else _OPEN_FILL if action else _HOST_FILL if host else svg.WHITE
        )
        stroke = svg.ACCENT if host else _OPEN if action else svg.LINE
        marks = " ".join(mark[self.lang] for mark in board.marks(card))
        says = card.text(self.lang)
        size = 14 if width(says) <= 34 else 12 if width(says) <= 54 else 11
        face = [
            svg.box(x, y, _CARD_W, _CARD_H, fill=fill, stroke=stroke, stroke_width=4 if host else 1.5),
            svg.text(x + 8, y + 19, question.tag(card), size=12, room=room - 12, font_weight="bold"),
            *svg.paragraph(x + 8, y + 38, says, room=room, lines=3, size=size),
        ]
        if marks:
            face.append(
                svg.text(
                    x + _CARD_W - 8, y + 77, marks, size=11, fill=svg.ACCENT, room=room, text_anchor="end"
                )
            )
        note = with_numbers(card.card.note, card.numbers)[self.lang]
        parts = svg.clickable(action, face, tip=shorten(f"{says} {note}".strip(), 400))
        if host:
            parts.append(svg.shape("path", d=f"M{x + 12:g} {y - 13:g}h20l-10 13z", fill=svg.ACCENT))
        has_buttons = ("number", card.id) in self.marked
        numbers = self.numbers(card, x + _CARD_W - 6, y + _CARD_H - 28) if has_buttons else []
        room -= 20 + min(26 * len(card.numbers), 78) * bool(numbers)
        pitch = min(23.0, room / max(len(card.bits) - 1, 1))
        for place, (owner, delayed) in enumerate(zip(card.bits, card.delayed, strict=True)):
            bit = Action("bit", card.id, place + 1)
            parts += self.bit(bit, owner, x + 18 + place * pitch, y + _CARD_H - 16, delayed=delayed)
        return parts + numbers

    def numbers(self, card: ProgramCard, right: float, y: float) -> list[str]:
        """A button for each number that can be picked or has been."""
        parts, pitch = [], min(26.0, (_CARD_W - 12) / max(len(card.numbers), 1))
        for place, number in enumerate(card.numbers):
            pick, x = Action("number", card.id, place + 1), right - (len(card.numbers) - place) * pitch
            if pick in self.legal or pick in self.view.picks:
                parts += self.button(pick, str(number), x, y, pitch - 2, 23)
        return parts

    def bit(self, pick: Action, owner: int, x: float, y: float, *, delayed: bool) -> list[str]:
        halo = []
        if pick in self.view.picks:
            halo = [svg.shape("circle", cx=x, cy=y, r=14, fill=_PICKED, stroke=svg.INK, stroke_width=2)]
        elif pick in self.legal:
            halo = [svg.shape("circle", cx=x, cy=y, r=12, fill=_OPEN_FILL, stroke=_OPEN, stroke_width=1.5)]
        return svg.clickable(self.offered(pick), halo + self.disc(owner, x, y, hollow=delayed))

    def button(self, action: Action, text: str, x: float, y: float, w: float, h: float) -> list[str]:
        fill, ink = (_OPEN, svg.WHITE) if action in self.legal else (_PICKED, svg.INK)
        shapes = [
            svg.box(x, y, w, h, fill=fill, stroke=fill),
            svg.centred(x + w / 2, y + h / 2, text, fill=ink, room=w - 6),
        ]
        return svg.clickable(self.offered(action), shapes)

    def middle(self) -> list[str]:
        """Within the ring: the players, the question, and the answers that have no place on a card."""
        view, x = self.view, _LEFT + _PITCH_X + 12
        room = (self.across - 3) * _PITCH_X + _CARD_W - 24
        spare = (min(self.down, 8) - 2) * _PITCH_Y - 28 - view.players * _ROW - _QUESTION_H
        y: float = _TOP + _PITCH_Y + max(spare, 0) / 2
        parts = []
        for seat in range(view.players):
            parts += self.player(seat, x, y, room)
            y += _ROW
        asking = question.prompt(view, lang=self.lang, names=self.names)
        lines = svg.paragraph(x, y + 24, asking, room=room, lines=7, size=14)
        parts, y = [*parts, *lines], y + 24 + 18 * len(lines)
        answers = [action for action in view.legal_actions if action.kind not in (*NAMES_A_CARD, "player")]
        across = max(math.ceil(len(answers) / 3), 1 if self.across == 4 else len(answers))
        for place, action in enumerate(answers):
            row, column = divmod(place, across)
            text = question.label(view, action, lang=self.lang, names=self.names)
            left, top = x + column * (room + 8) / across, y + row * (_BUTTON_H + 6)
            parts += self.button(action, text, left, top, (room + 8) / across - 8, _BUTTON_H)
        return parts

    def player(self, seat: int, x: float, y: float, room: float) -> list[str]:
        view, pick = self.view, Action("player", seat)
        fill = _PICKED if pick in view.picks else _OPEN_FILL if pick in self.legal else _BAND
        stroke = _OPEN if pick in self.legal else svg.ACCENT if seat == view.to_move else fill
        ink, colour = svg.FAINT if view.out[seat] else svg.INK, svg.PLAYER_COLOURS[seat]
        progress = min(max(view.points[seat] / view.goal, 0), 1) * (room - 12)
        row = [
            svg.box(x, y, room, _ROW - 4, fill=fill, stroke=stroke, stroke_width=1.5),
            svg.shape("rect", x=x + 6, y=y + _ROW - 8, width=float(progress), height=2.5, fill=colour),
            *self.disc(seat, x + 16, y + 11, hollow=view.out[seat]),
            svg.text(
                x + 32,
                y + 16,
                who(seat, self.names)[self.lang],
                fill=ink,
                room=0.3 * room,
                font_weight="bold",
            ),
            svg.text(
                x + room - 10,
                y + 16,
                board.standing(view, seat)[self.lang],
                fill=ink,
                room=0.55 * room,
                text_anchor="end",
            ),
        ]
        return svg.clickable(self.offered(pick), row)

    def disc(self, owner: int, x: float, y: float, *, hollow: bool) -> list[str]:
        """A player's disc, with the number of their seat."""
        colour, number = svg.PLAYER_COLOURS[owner], owner
        fill, ink = (svg.WHITE, colour) if hollow else (colour, svg.WHITE)
        circle = svg.shape("circle", cx=x, cy=y, r=9, fill=fill, stroke=ink)
        return [circle, svg.centred(x, y, str(number), size=11, fill=ink)]
