"""The board in words."""

from __future__ import annotations

from gameengines.celestial.match.fighter import Fighter
from gameengines.celestial.match.panels import Panel, Row
from gameengines.celestial.state import View
from gameengines.celestial.wording.log import BIND, CONFUSE, WEAKEN, closing_line, title
from gameengines.core.display import columns, printable
from gameengines.core.names import Names, names_for, who
from gameengines.core.text import COMMA, LINES, Text
from gameengines.core.validation import check_type

TITLE = Text("Tournamented Celestial Gaze", "星見の塔トーナメント")
_STATUS_MARKS = {"free": " {} ", "used": "({})", "held": "[{}]", "lost": " ＿ "}
_KEY = Text("(used) [held] ＿ lost, ? confused", "(使用済み) [維持中] ＿は喪失、?は") + Text("", CONFUSE.ja)


def render(view: View, *, lang: str = "en", names: Names = None) -> str:
    """The board as text, for a fixed-width font."""
    check_type("view", view, View)
    names = names_for(view, names)
    lines = [heading(view)]
    for player, fighter in enumerate(view.fighters):
        lines.append(who(player, names) + "  " + standing(view, player))
        for index, (pattern, row) in enumerate(zip(fighter.sheet.patterns, fighter.panels, strict=True)):
            mark = ">" if index == fighter.current else " "
            lines.append(Text(f"  {mark} {printable(pattern.name)}: {_row(row)}".rstrip()))
        slots = [
            [f"    {place + 1}", title(slot.skill)[lang], slot.skill.cost, slot_notes(fighter, place)[lang]]
            for place, slot in enumerate(fighter.slots)
        ]
        lines += [Text(columns(slots))] if slots else []
    return LINES.join(lines + _foot(view, names))[lang]


def summary(view: View, *, lang: str = "en", names: Names = None) -> str:
    """The board for a chat: short, and fit for a proportional font."""
    check_type("view", view, View)
    names = names_for(view, names)
    lines = [heading(view)]
    for player, fighter in enumerate(view.fighters):
        rows = [
            f"{'→' * (index == fighter.current)}{printable(pattern.name)}: {_row(row).replace(' ', '')}"
            for index, (pattern, row) in enumerate(zip(fighter.sheet.patterns, fighter.panels, strict=True))
        ]
        lines += [who(player, names) + Text(": ", "：") + standing(view, player), Text(" / ".join(rows))]
        for place, slot in enumerate(fighter.slots):
            notes = slot_notes(fighter, place)
            line = Text(f"{place + 1}. ") + title(slot.skill) + f" {slot.skill.cost}"
            lines.append(line + " [" + notes + "]" if notes.en else line)
    return LINES.join(lines + _foot(view, names))[lang]


def _foot(view: View, names: Names) -> list[Text]:
    """The key to the panels' marks, if any is shown, and the result, if there is one."""
    panels = [panel for fighter in view.fighters for row in fighter.panels for panel in row]
    lines = [_KEY] if any(panel.status != "free" or panel.confused for panel in panels) else []
    return [*lines, closing_line(view.outcome, names)] if view.outcome else lines


def heading(view: View) -> Text:
    line = Text("{title}, turn {turn}", "{title}　第{turn}ターン").format(title=TITLE, turn=view.turn)
    return line + Text(", sudden death", "（サドンデス）") if view.turn > view.rules.final_turn else line


def standing(view: View, player: int) -> Text:
    line = Text("HP {f.hp}/{f.max_hp}, vitality {f.vitality}", "HP {f.hp}/{f.max_hp}、体力 {f.vitality}")
    line = line.format(f=view.fighters[player])
    return line + Text(", moves first", "、先攻") if player == view.first else line


def slot_notes(fighter: Fighter, place: int) -> Text:
    slot = fighter.slots[place]
    if slot.lost:
        return Text("lost", "喪失")
    notes = []
    active = [hold.pattern == fighter.current for hold in fighter.holds if hold.slot == place]
    for state, count in (
        (Text("held", "維持中"), sum(active)),
        (Text("dormant", "休止中"), active.count(False)),
    ):
        if count:
            notes.append(state + f" ×{count}" if count > 1 else state)
    if slot.bound:
        notes.append(BIND)
    if slot.weaken:
        notes.append(WEAKEN + Text(f" {slot.weaken}", str(slot.weaken)))
    return COMMA.join(notes)


def _row(row: Row) -> str:
    return "".join(_STATUS_MARKS[panel.status].format(marked_kind(panel)) for panel in row)


def marked_kind(panel: Panel) -> str:
    return panel.kind + "?" if panel.confused else panel.kind
