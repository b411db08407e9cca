"""The board in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection

from gameengines.celestial.display.log import closing_line
from gameengines.celestial.match.board import is_sudden_death
from gameengines.celestial.rules.ailments import AILMENTS, Layers
from gameengines.celestial.rules.fighter import Fighter
from gameengines.celestial.rules.panels import Panel, Row
from gameengines.celestial.rules.skill import title
from gameengines.celestial.rules.specials import PanelKind
from gameengines.celestial.state import View
from gameengines.data.validation import check_type
from gameengines.text.display import columns, printable
from gameengines.text.names import Names, names_for, who
from gameengines.text.phrases import COMMA, LINES, Text

TITLE = Text("Tournamented Celestial Gaze", "星見の塔トーナメント")
_STATUS_MARKS = {"free": " {} ", "used": "({})", "held": "[{}]", "lost": " ＿ "}
SNARE_MARK = "*"
MARKS = {
    **{ailment.mark: ailment.title for ailment in AILMENTS.values() if ailment.mark},
    SNARE_MARK: Text("snare", "陥穽の罠"),
}
"""What each sign after a panel means."""
_KEY = Text("(used) [held] ＿ lost", "(使用済み) [維持中] ＿は喪失")
_MOST_MARKS = 3  # of one ailment; more layers are given as a number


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
        lines += [Text("    ") + note for note in (*plan_notes(fighter), *trait_notes(fighter))]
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
        lines += [*plan_notes(fighter), *trait_notes(fighter)]
    return LINES.join(lines + _foot(view, names))[lang]


def _foot(view: View, names: Names) -> list[Text]:
    """The key to the panels' marks, if any is shown, and the result, if there is one."""
    panels = [panel for fighter in view.fighters for row in fighter.panels for panel in row]
    marks = {mark for panel in panels if not panel.lost for mark in panel_marks(panel)}
    lines = (
        [COMMA.join([_KEY, *key_to(marks)])] if marks or any(each.status != "free" for each in panels) else []
    )
    if specials := [title(kind) + Text(" counts as ", "は") + kind.base for kind in specials_in(view)]:
        lines.append(Text("Special panels: ", "特殊パネル：") + COMMA.join(specials))
    if view.sealed:
        line = Text(
            "You have picked pattern {name}, in secret.", "あなたは伏せてパターン{name}を選びました。"
        )
        lines.append(line.format(name=printable(str(view.sealed.target))))
    return [*lines, closing_line(view.outcome, names)] if view.outcome else lines


def key_to(marks: Collection[str]) -> list[Text]:
    return [Text(f"{mark} ", f"{mark}は") + meaning for mark, meaning in MARKS.items() if mark in marks]


def heading(view: View) -> Text:
    line = Text("{title}, turn {turn}", "{title}　第{turn}ターン")
    if view.bout > 1:
        line = Text("{title}, bout {bout}, turn {turn}", "{title}　第{bout}戦　第{turn}ターン")
    if is_sudden_death(view.rules, view.bout, view.turn):
        line += Text(", sudden death", "（サドンデス）")
    return line.format(title=TITLE, bout=view.bout, turn=view.turn)


def standing(view: View, player: int) -> Text:
    line = Text("HP {f.hp}/{f.max_hp}, vitality {f.vitality}", "HP {f.hp}/{f.max_hp}、体力 {f.vitality}")
    fighter = view.fighters[player]
    if (fighter.reflexes, fighter.intelligence) != (fighter.sheet.reflexes, fighter.sheet.intelligence):
        line += Text(
            ", reflexes {f.reflexes}, intelligence {f.intelligence}",
            "、神経反射 {f.reflexes}、知力 {f.intelligence}",
        )
    line = line.format(f=fighter)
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
    return COMMA.join([*notes, *ailment_names(slot.ailments)])


def plan_notes(fighter: Fighter) -> list[Text]:
    """A line for each plan that is lost or has an ailment."""
    return [
        Text(f"plan {number}: ", f"プラン{number}：")
        + (Text("lost", "喪失") if plan.lost else COMMA.join(ailment_names(plan.ailments)))
        for number, plan in enumerate(fighter.plans, 1)
        if plan.lost or plan.ailments
    ]


def trait_notes(fighter: Fighter) -> list[Text]:
    """A line for its abilities, and one for the skills that last until the turn ends, if it has any."""
    lasting = Counter(each.skill for each in fighter.lingering)
    lists = {
        Text("abilities: ", "特殊能力："): [title(ability) for ability in fighter.abilities],
        Text("this turn: ", "このターン："): [
            title(skill) + f" ×{count}" for skill, count in lasting.items()
        ],
    }
    return [label + COMMA.join(items) for label, items in lists.items() if items]


def specials_in(view: View) -> list[PanelKind]:
    """The special kinds of panel that are on the board."""
    present = {panel.special for fighter in view.fighters for row in fighter.panels for panel in row}
    return [kind for kind in view.rules.panel_kinds if kind in present]


def ailment_names(ailments: Layers) -> list[Text]:
    return [AILMENTS[name].title + (f" ×{layers}" if layers > 1 else "") for name, layers in ailments]


def _row(row: Row) -> str:
    return "".join(_STATUS_MARKS[panel.status].format(marked_kind(panel)) for panel in row)


def panel_marks(panel: Panel) -> str:
    """A sign for each layer of a panel's ailments, and one for its snare."""
    marks = [(AILMENTS[name].mark, layers) for name, layers in panel.ailments]
    signs = [mark * layers if layers <= _MOST_MARKS else f"{mark}{layers}" for mark, layers in marks]
    return "".join(signs) + SNARE_MARK * panel.snared


def marked_kind(panel: Panel) -> str:
    return panel.kind + panel_marks(panel)
