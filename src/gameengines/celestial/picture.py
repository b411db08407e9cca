"""Celestial Gaze as a picture."""

from __future__ import annotations

from gameengines.celestial import wording
from gameengines.celestial.match.fighter import Fighter
from gameengines.celestial.match.panels import Panel
from gameengines.celestial.state import View
from gameengines.core import svg
from gameengines.core.names import Names, who
from gameengines.core.text import Text

_COLOURS = {"地": "#8a5a24", "火": "#c62f3e", "水": "#1d63c9", "風": "#1a7f4b", "剣": "#4b5563"}
_PANEL, _PITCH, _LINE, _LEFT, _TOP = 30, 36, 22, 20, 48


def to_svg(view: View, *, lang: str = "en", names: Names = None) -> str:
    """The two fighters with their HP, panels and slots, as an SVG document."""
    names = view.names if names is None else names
    column = max(360, 76 + _PITCH * max(len(row) for fighter in view.fighters for row in fighter.panels))
    inside = 96 + max(_PITCH * len(fighter.panels) + _LINE * len(fighter.slots) for fighter in view.fighters)
    width, height = 2 * column + 3 * _LEFT, _TOP + inside + 60
    key = Text(
        "Panels: pale is used, ringed is held, ? is confused.",
        "パネル：薄色は使用済み、枠付きは維持中、?はConfuse",
    )
    parts = [
        svg.text(_LEFT, 30, wording.heading(view)[lang], size=17, font_weight="bold"),
        svg.text(_LEFT, height - 40, key[lang], size=11, fill=svg.FAINT),
        svg.text(_LEFT, height - 16, wording.prompt(view, lang=lang, names=names), room=width - 2 * _LEFT),
    ]
    for player, fighter in enumerate(view.fighters):
        x, colour, room = _LEFT + player * (column + _LEFT) + 14, svg.PLAYER_COLOURS[player], column - 28
        parts += [
            svg.box(x - 14, _TOP, column, inside),
            svg.text(
                x, _TOP + 26, who(player, names)[lang], size=16, fill=colour, room=room, font_weight="bold"
            ),
            svg.box(x, _TOP + 36, room, 10, fill=svg.LINE, stroke="none"),
            svg.box(x, _TOP + 36, room * max(fighter.hp, 0) / fighter.max_hp, 10, fill=colour, stroke="none"),
            svg.text(x, _TOP + 66, wording.standing(view, player)[lang], size=13, style="white-space:pre"),
            *_sheet(fighter, x, _TOP + 80, room, lang),
        ]
    return svg.picture(width, height, wording.TITLE[lang], parts)


def _sheet(fighter: Fighter, x: int, y: int, room: int, lang: str) -> list[str]:
    parts = []
    for index, (pattern, row) in enumerate(zip(fighter.sheet.patterns, fighter.panels, strict=True)):
        current = index == fighter.current
        parts.append(
            svg.text(
                x, y + 20, "▶ " * current + pattern.name, fill=svg.INK if current else svg.FAINT, room=42
            )
        )
        for place, panel in enumerate(row):
            parts += _panel(panel, x + 48 + place * _PITCH, y)
        y += _PITCH
    for place, slot in enumerate(fighter.slots):
        y += _LINE
        line = f"{place + 1}. {wording.title(slot.skill)[lang]} {slot.skill.cost}"
        notes = wording.slot_notes(fighter, place, slot)[lang]
        parts.append(
            svg.text(x, y - 4, line, size=13, fill=svg.FAINT if slot.lost else svg.INK, room=room - 80)
        )
        parts.append(svg.text(x + room, y - 4, notes, size=12, fill=svg.ACCENT, room=76, text_anchor="end"))
    return parts


def _panel(panel: Panel, x: int, y: int) -> list[str]:
    if panel.status == "lost":
        return [svg.box(x, y, _PANEL, _PANEL, fill="none", stroke_dasharray="3 3")]
    colour, used = _COLOURS[panel.kind], panel.status == "used"
    ring = "#e0a100" if panel.status == "held" else "none"
    return [
        svg.box(
            x, y, _PANEL, _PANEL, fill=colour, stroke=ring, stroke_width=3, fill_opacity=0.18 if used else 1
        ),
        svg.centred(x + _PANEL / 2, y + _PANEL / 2, panel.kind, size=16, fill=colour if used else svg.WHITE),
        *(
            [svg.centred(x + _PANEL - 4, y + 7, "?", size=12, fill=colour if used else svg.WHITE)]
            if panel.confused
            else []
        ),
    ]
