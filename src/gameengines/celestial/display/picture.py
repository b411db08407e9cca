"""Celestial Gaze as a picture, in which whatever the viewer may choose can be clicked."""

from __future__ import annotations

import attrs

from gameengines.celestial.actions import Action, ActionKind
from gameengines.celestial.display import question
from gameengines.celestial.display.board import (
    MARKS,
    TITLE,
    ailment_names,
    heading,
    key_to,
    panel_marks,
    slot_notes,
    specials_in,
    standing,
    trait_notes,
)
from gameengines.celestial.match.question import owner, source_in_question
from gameengines.celestial.rules.panels import Panel
from gameengines.celestial.rules.skill import title
from gameengines.celestial.state import View
from gameengines.data.validation import check_type
from gameengines.text import svg
from gameengines.text.display import width
from gameengines.text.names import Names, names_for, who
from gameengines.text.phrases import COMMA, Text

_COLOURS = {"地": "#8a5a24", "火": "#c62f3e", "水": "#1d63c9", "風": "#1a7f4b", "剣": "#4b5563"}
_HELD, _AILING, _IN_QUESTION, _SHADE = "#e0a100", "#8a4fc7", "#fff3d6", "#f1f2f4"
_MARGIN, _TOP, _COLUMN, _PADDING = 16, 46, 372, 12
_ROOM = _COLUMN - 2 * _PADDING
_WIDTH = 2 * _COLUMN + 3 * _MARGIN
_PANEL, _PITCH, _PANELS_IN_A_LINE = 30, 35, 8
_KEY = (
    Text(
        "Panels: pale is used, ringed in gold is held, dashed is lost; ",
        "パネル：薄色は使用済み、金枠は維持中、点線は喪失、",
    )
    + COMMA.join(key_to(MARKS))
    + Text(".", "。")
)
_MOST_PLANS_DRAWN = 64
_SPECIAL = Text(
    "{kind}, with an inner frame, pays as {base}: {text}.", "{kind}（内枠つき）は{base}の特殊パネル：{text}。"
)
_HINT = Text(" Orange frames can be chosen.", "橙の枠は選べます。")


def to_svg(view: View, *, lang: str = "en", names: Names = None) -> str:
    """The two fighters with their HP, panels and skills, as an SVG document.

    Each legal action of the viewer is a group of shapes whose ``data-action`` is the action's text.
    """
    check_type("view", view, View)
    names = names_for(view, names)
    columns = [_Column(view, player, lang) for player in (0, 1)]
    for column in columns:
        column.draw(who(column.player, names)[lang])
    bottom = max(column.y for column in columns) + 6
    parts = [svg.text(_MARGIN, 30, heading(view)[lang], size=17, font_weight="bold")]
    for column in columns:
        # A narrow page may show each `data-part` by itself, one below the other.
        frame = svg.box(column.x - _PADDING, _TOP, _COLUMN, bottom - _TOP, data_part="fighter")
        parts += [frame, *column.parts]
    prompt = question.prompt(view, lang=lang, names=names)
    lines = svg.paragraph(_MARGIN, bottom + 26, prompt, room=_WIDTH - 2 * _MARGIN, lines=3, size=15)
    y = bottom + 20 + 19 * len(lines)
    buttons = _buttons(view, y, lang)
    y += 56 if buttons else 14
    key = _KEY + _HINT if view.legal_actions else _KEY
    notes = svg.paragraph(_MARGIN, y, key[lang], room=_WIDTH - 2 * _MARGIN, lines=2, fill=svg.FAINT)
    for kind in specials_in(view):
        line = _SPECIAL.format(kind=title(kind), base=kind.base, text=kind.text(lang))[lang]
        notes += svg.paragraph(
            _MARGIN, y + 14 * len(notes), line, room=2 * _ROOM - 60, lines=4, fill=svg.FAINT
        )
    parts += [*lines, *buttons, *notes]
    return svg.picture(_WIDTH, y + 14 * len(notes), TITLE[lang], parts)


def _buttons(view: View, y: int, lang: str) -> list[str]:
    """The actions that name nothing on the board."""
    parts, x = [], _MARGIN
    for action in view.legal_actions:
        if action.target is None:
            label = question.label(view, action, lang=lang)
            size = min(40 + 8 * width(label), _COLUMN)
            shapes = [
                svg.box(x, y, size, 34, fill=svg.ACCENT, stroke="none"),
                svg.centred(x + size / 2, y + 17, label, fill=svg.WHITE, room=size - 16),
            ]
            parts += svg.clickable(action, shapes)
            x += size + 12
    return parts


@attrs.define
class _Column:
    """One fighter's side of the picture, drawn from the top down."""

    view: View
    player: int
    lang: str
    y: int = _TOP
    parts: list[str] = attrs.Factory(list)

    @property
    def x(self) -> int:
        return _MARGIN + self.player * (_COLUMN + _MARGIN) + _PADDING

    def draw(self, name: str) -> None:
        fighter, colour = self.view.fighters[self.player], svg.PLAYER_COLOURS[self.player]
        x, y, left = self.x, self.y, _ROOM * min(max(fighter.hp, 0) / max(fighter.max_hp, 1), 1)
        self.parts += [
            svg.text(x, y + 26, name, size=16, fill=colour, room=_ROOM, font_weight="bold"),
            svg.box(x, y + 36, _ROOM, 10, fill=svg.LINE, stroke="none"),
            svg.box(x, y + 36, left, 10, fill=colour, stroke="none"),
            svg.text(x, y + 65, standing(self.view, self.player)[self.lang], size=13, room=_ROOM),
        ]
        self.y += 76
        for note in trait_notes(fighter):
            lines = svg.paragraph(x, self.y + 7, note[self.lang], room=_ROOM, lines=4, fill=svg.ACCENT)
            self.parts += lines
            self.y += 14 * len(lines) + 3
        for index in range(len(fighter.panels)):
            self._pattern(index)
        self.y += 4
        for place in range(len(fighter.slots)):
            self._slot(place)
        for place in range(min(len(fighter.plans), _MOST_PLANS_DRAWN)):
            self._plan(place)

    def _choice(self, kind: ActionKind, target: int | str) -> Action | None:
        """The viewer's legal action that names this part of this fighter, if there is one."""
        action = Action(kind, target)
        return action if action in self.view.legal_actions and owner(self.view.board) == self.player else None

    def _pattern(self, index: int) -> None:
        fighter = self.view.fighters[self.player]
        name, row, current = (
            fighter.sheet.patterns[index].name,
            fighter.panels[index],
            index == fighter.current,
        )
        height = 7 + _PITCH * (max(len(row) - 1, 0) // _PANELS_IN_A_LINE + 1)
        choice = self._choice("pattern", name)
        shapes = [
            _frame(self.x, self.y, height, fill=_SHADE if current else svg.WHITE, choice=choice),
            svg.text(
                self.x + 8, self.y + 26, "→" * current + name, fill=svg.INK if current else svg.FAINT, room=46
            ),
        ]
        for place, panel in enumerate(row):
            line, position = divmod(place, _PANELS_IN_A_LINE)
            x, y = self.x + 62 + position * _PITCH, self.y + 6 + line * _PITCH
            drawn = _panel(panel, x, y)
            if pick := self._choice("panel", place + 1) if current else None:
                drawn.append(
                    svg.box(
                        x - 2, y - 2, _PANEL + 4, _PANEL + 4, fill="none", stroke=svg.ACCENT, stroke_width=2
                    )
                )
            shapes += svg.clickable(pick, drawn)
        self.parts += svg.clickable(choice, shapes)
        self.y += height + 4

    def _slot(self, place: int) -> None:
        fighter, x, y = self.view.fighters[self.player], self.x + 8, self.y
        slot, text = fighter.slots[place], fighter.slots[place].skill.text(self.lang)
        cost = slot.skill.cost
        shapes = [
            svg.text(
                x,
                y + 19,
                f"{place + 1}. {title(slot.skill)[self.lang]}",
                size=13,
                fill=svg.FAINT if slot.lost else svg.INK,
                room=_ROOM - 84,
                font_weight="bold",
                text_decoration="line-through" if slot.lost else "none",
            ),
            *_cost(cost, x + _ROOM - 16, y + 6),
        ]
        lines = [*svg.paragraph(x, y + 36, text, room=_ROOM - 20, lines=5, fill=svg.FAINT)]
        height = 30 + 14 * len(lines)
        if notes := slot_notes(fighter, place)[self.lang]:
            lines.append(svg.text(x, y + height + 7, notes, size=12, fill=svg.ACCENT, room=_ROOM - 16))
            height += 16
        choice = self._choice("use", place + 1) or self._choice("slot", place + 1)
        fill = _IN_QUESTION if self._in_question(place) else svg.WHITE
        frame = _frame(self.x, y, height, fill=fill, choice=choice)
        self.parts += svg.clickable(choice, [frame, *shapes, *lines], tip=text)
        self.y += height + 5

    def _plan(self, place: int) -> None:
        """A plan is drawn only if it has an ailment, is lost, or can be chosen."""
        plan, choice = self.view.fighters[self.player].plans[place], self._choice("plan", place + 1)
        if plan.lost or plan.ailments or choice:
            notes = Text("lost", "喪失") if plan.lost else COMMA.join(ailment_names(plan.ailments))
            name = Text(f"Plan {place + 1}", f"プラン{place + 1}")[self.lang]
            shapes = [
                _frame(self.x, self.y, 26, fill=svg.WHITE, choice=choice),
                svg.text(self.x + 8, self.y + 18, name, size=13, font_weight="bold"),
                svg.text(self.x + 90, self.y + 18, notes[self.lang], size=12, fill=svg.ACCENT),
            ]
            self.parts += svg.clickable(choice, shapes)
            self.y += 31

    def _in_question(self, place: int) -> bool:
        """Whether this slot's skill is being answered, paid for, aimed, or released or kept."""
        if hold := self.view.hold:
            return (self.view.to_move, hold.slot) == (self.player, place)
        source = source_in_question(self.view.board)
        return source is not None and (source.player, source.slot) == (self.player, place)


def _frame(x: int, y: int, height: int, *, fill: str, choice: Action | None) -> str:
    stroke, thickness = (svg.ACCENT, 2) if choice else (svg.LINE, 1)
    return svg.box(x, y, _ROOM, height, fill=fill, stroke=stroke, stroke_width=thickness)


def _cost(kinds: str, right: int, y: int) -> list[str]:
    if len(kinds) > 3:
        return [svg.text(right, y + 13, kinds, size=12, room=62, text_anchor="end")]
    parts = []
    for place, kind in enumerate(kinds):
        x = right - 20 * (len(kinds) - place) + 2
        parts.append(svg.box(x, y, 18, 18, fill=_COLOURS[kind], stroke="none"))
        parts.append(svg.centred(x + 9, y + 9, kind, size=11, fill=svg.WHITE))
    return parts


def _panel(panel: Panel, x: int, y: int) -> list[str]:
    if panel.status == "lost":
        return [svg.box(x, y, _PANEL, _PANEL, fill="none", stroke=svg.FAINT, stroke_dasharray="3 3")]
    colour, used = _COLOURS[panel.counts_as], panel.status == "used"
    ink, ring = colour if used else svg.WHITE, _HELD if panel.status == "held" else "none"
    parts = [
        svg.box(
            x, y, _PANEL, _PANEL, fill=colour, stroke=ring, stroke_width=3, fill_opacity=0.18 if used else 1
        ),
        svg.centred(x + _PANEL / 2, y + _PANEL / 2, panel.kind, size=16, fill=ink),
    ]
    if panel.special:  # a frame within the tile shows this in black and white too
        parts.append(
            svg.box(x + 2.5, y + 2.5, _PANEL - 5, _PANEL - 5, fill="none", stroke=ink, stroke_width=1.5)
        )
    if marks := panel_marks(panel):
        size = min(8 + 6 * len(marks), _PANEL + 4)
        left = x + _PANEL + 3 - size
        parts.append(svg.box(left, y - 5, size, 14, fill=_AILING, stroke=svg.WHITE))
        parts.append(svg.centred(left + size / 2, y + 2, marks, size=11, fill=svg.WHITE, room=size - 2))
    return parts
