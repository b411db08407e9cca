"""Celestial Gaze in words: the board, the question, buttons and log lines."""

from __future__ import annotations

from gameengines.celestial import events as ev
from gameengines.celestial.actions import Action, place_of
from gameengines.celestial.events import Event
from gameengines.celestial.match.fighter import Fighter, Slot
from gameengines.celestial.match.panels import Panel
from gameengines.celestial.match.question import attack_in_question, owner
from gameengines.celestial.sheets.sheet import pattern_index
from gameengines.celestial.skills.skill import Skill
from gameengines.celestial.state import View, board_of
from gameengines.core.display import columns
from gameengines.core.names import Names, who
from gameengines.core.narration import fields_of, verdict
from gameengines.core.referee import check_action
from gameengines.core.text import COMMA, LINES, Text

TITLE = Text("Tournamented Celestial Gaze", "星見の塔トーナメント")
_REASONS = {
    "defeat": Text("by defeat", "戦闘不能"),
    "judged": Text("by judgement", "判定"),
    "turn_limit": Text("at the turn limit", "ターン上限"),
}
_WORDS = {
    "initiative": Text("for initiative", "先攻判定"),
    "recovery": Text("to recover", "回復判定"),
    "confuse": Text("for Confuse", "Confuseの判定"),
    "weakened": Text("is weakened", "にWeakenが付いた"),
    "unweakened": Text("recovers from Weaken", "のWeakenが治った"),
    "bound": Text("is bound", "にBindが付いた"),
    "unbound": Text("recovers from Bind", "のBindが治った"),
    "lost": Text("is lost", "が失われた"),
    "used": Text("({counts_as}) becomes used", "（{counts_as}）が使用済みになった"),
    "turned": Text("changes its own kind, and counts as {counts_as}", "の種類が変わった（現在{counts_as}）"),
    "confused": Text("is confused, and counts as {counts_as}", "にConfuseが付き、{counts_as}になった"),
    "unconfused": Text(
        "recovers from Confuse, and counts as {counts_as}", "のConfuseが治り、{counts_as}に戻った"
    ),
}
_EVENTS: dict[type[Event], Text] = {
    ev.TurnStarted: Text(
        "== Turn {turn}{extra}: HP {hp[0]} to {hp[1]} ==",
        "== 第{turn}ターン{extra}：HP {hp[0]} 対 {hp[1]} ==",
    ),
    ev.Rolled: Text("  {player} rolls {value} {purpose}.", "  {player}の{purpose}：出目{value}。"),
    ev.InitiativeTied: Text(
        "  With vitality both have {total}: again.", "  体力込みで両者{total}、振り直し。"
    ),
    ev.InitiativeWon: Text(
        "{player} moves first (with vitality, {totals[0]} to {totals[1]}).",
        "{player}が先攻（体力込みで{totals[0]} 対 {totals[1]}）。",
    ),
    ev.SlotChanged: Text(
        "  {player}'s slot {slot}, {skill}, {change}.", "  {player}のスロット{slot}「{skill}」{change}。"
    ),
    ev.PanelChanged: Text(
        "  {player}'s panel {panel} in {pattern} {change}.",
        "  {player}のパターン{pattern}のパネル{panel}{change}。",
    ),
    ev.PatternChanged: Text(
        "{player} changes to pattern {pattern}.", "{player}はパターン{pattern}に変更した。"
    ),
    ev.Used: Text("{player} uses {skill}.", "{player}は{skill}を使用。"),
    ev.Paid: Text(
        "  {player} pays {kinds} (panel {panels}).", "  {player}は{kinds}を消費（パネル{panels}）。"
    ),
    ev.Cancelled: Text("  {player}'s {skill} is cancelled.", "  {player}の{skill}は打ち消された。"),
    ev.Parried: Text(
        "  The other effects of {player}'s {skill} are stopped.",
        "  {player}の{skill}のダメージ以外の効果は打ち消された。",
    ),
    ev.Held: Text("  {player} holds {skill}.", "  {player}は{skill}の維持を始めた。"),
    ev.Kept: Text("{player} keeps {skill}.", "{player}は{skill}の維持を続ける。"),
    ev.Released: Text("{player}'s {skill} is released.", "{player}の{skill}の維持が解除された。"),
    ev.Attacked: Text(
        "  {player}'s {skill} attacks {target} for {damage}.",
        "  {player}の{skill}が{target}を攻撃（{damage}点）。",
    ),
    ev.Modified: Text("    {skill}: {old} → {new}", "    {skill}：{old} → {new}"),
    ev.Hit: Text("  {target} takes {damage} damage (HP {hp}).", "  {target}に{damage}ダメージ（HP {hp}）。"),
    ev.Healed: Text("  {player} heals {amount} (HP {hp}).", "  {player}は{amount}回復（HP {hp}）。"),
    ev.VitalityChanged: Text(
        "  {player}'s vitality goes from {old} to {new}.", "  {player}の体力：{old} → {new}。"
    ),
    ev.Renewed: Text(
        "  {player}'s ailments are cured and panels restored.",
        "  {player}の状態異常が治り、パネルが元に戻った。",
    ),
}
_QUESTIONS = {
    "begin": Text("{player}, begin the match.", "{player}、試合を開始してください。"),
    "pattern": Text(
        "{player}, pick a pattern for this turn.", "{player}、このターンのパターンを選んでください。"
    ),
    "act": Text(
        "{player}, use a skill or end your actions.", "{player}、スキルを使うか、行動を終えてください。"
    ),
    "answer": Text(
        "{player}, answer the use of {skill}, or pass.",
        "{player}、{skill}の使用に反応するか、パスしてください。",
    ),
    "pay": Text(
        "{player}, pick a panel to pay for {skill}.", "{player}、{skill}に使うパネルを選んでください。"
    ),
    "aim": Text(
        "{player}, pick the opponent's panel for {skill}.",
        "{player}、{skill}で狙う相手のパネルを選んでください。",
    ),
    "aim_slot": Text(
        "{player}, pick the opponent's slot for {skill}.",
        "{player}、{skill}で狙う相手のスロットを選んでください。",
    ),
    "hold": Text(
        "{player}, release {skill} or keep it.", "{player}、{skill}を解除するか維持するか選んでください。"
    ),
}
_LABELS = {
    "begin": Text("begin", "開始"),
    "pattern": Text("pattern {target} ({what})", "パターン{target}（{what}）"),
    "use": Text("use {what} (slot {target})", "{what}を使う（スロット{target}）"),
    "end": Text("end actions", "行動を終える"),
    "pass": Text("pass", "パス"),
    "panel": Text("{what} (panel {target})", "{what}（パネル{target}）"),
    "slot": Text("{what} (slot {target})", "{what}（スロット{target}）"),
    "release": Text("release {what}", "{what}を解除"),
    "keep": Text("keep {what}", "{what}を維持"),
}
_STATUS_MARKS = {"free": " {} ", "used": "({})", "held": "[{}]", "lost": " ＿ "}


def title(skill: Skill) -> Text:
    return Text(skill.name if skill.english == skill.name else f"{skill.name} ({skill.english})", skill.name)


def describe(event: Event, *, lang: str = "en", names: Names = None) -> str:
    """An event as a line of a log. ``view.names`` has the characters' names."""
    if isinstance(event, ev.Ended):
        return verdict(event.outcome, _REASONS, names)[lang]
    line, fields = _EVENTS[type(event)], fields_of(event, names)
    if isinstance(skill := fields.get("skill"), Skill):
        fields["skill"] = title(skill)
    match event:
        case ev.TurnStarted():
            fields["extra"] = Text(", sudden death", "（サドンデス）") if event.sudden_death else ""
        case ev.Rolled():
            fields["purpose"] = _WORDS.get(event.purpose, event.purpose)
        case ev.SlotChanged() | ev.PanelChanged():
            fields["change"] = _WORDS[event.change].format(**fields)
        case ev.Paid():
            fields["panels"] = COMMA.join(map(str, event.panels))
        case ev.Used(answer=True):
            line = Text("{player} answers with {skill}.", "{player}は{skill}で反応。")
        case ev.Attacked(counter=True):
            line = Text(
                "  {player}'s {skill} counterattacks for {damage}.",
                "  {player}の{skill}が反撃（{damage}点）。",
            )
        case ev.Modified(step=1):
            fields["skill"] = "Weaken"
    return line.format(**fields)[lang]


def prompt(view: View, *, lang: str = "en", names: Names = None) -> str:
    """Who is asked what; once the match is over, how it ended."""
    names = view.names if names is None else names
    if view.outcome:
        return verdict(view.outcome, _REASONS, names)[lang]
    assert view.to_move is not None
    line, skill, damage = _QUESTIONS[str(view.question)], view.skill, None
    if attack := attack_in_question(board_of(view)):
        damage = attack.damage
        line = Text(
            "{player}, answer {damage} damage from {skill}, or pass.",
            "{player}、{skill}の{damage}ダメージに反応するか、パスしてください。",
        )
    return line.format(player=who(view.to_move, names), skill=skill and title(skill), damage=damage)[lang]


def label(view: View, action: Action, *, lang: str = "en", names: Names = None) -> str:
    """The text of a button for a legal action."""
    check_action(action, board_of(view).legal, view.to_move, None)
    fighter = view.fighters[owner(board_of(view))]
    what: object = view.skill
    if action.kind in ("use", "slot"):
        what = fighter.slots[place_of(action)].skill
    elif action.kind == "panel":
        what = _kind(fighter.panels[fighter.current][place_of(action)])
    elif action.kind == "pattern":
        row = fighter.panels[pattern_index(fighter.sheet, str(action.target))]
        what = "".join(panel.kind for panel in row if panel.status != "lost")
    return _LABELS[action.kind].format(target=action.target, what=what)[lang]


def render(view: View, *, lang: str = "en", names: Names = None) -> str:
    """The board as text. A panel is ``(used)``, ``[held]`` or ``＿`` if lost; ``?`` marks Confuse."""
    names = view.names if names is None else names
    lines = [heading(view)]
    for player, fighter in enumerate(view.fighters):
        lines.append(who(player, names) + "  " + standing(view, player))
        for index, (pattern, row) in enumerate(zip(fighter.sheet.patterns, fighter.panels, strict=True)):
            panels = "".join(_STATUS_MARKS[panel.status].format(_kind(panel)) for panel in row)
            lines.append(
                Text(f"  {'>' if index == fighter.current else ' '} {pattern.name}: {panels}".rstrip())
            )
        slots = [
            [
                f"    {place + 1}",
                title(slot.skill)[lang],
                slot.skill.cost,
                slot_notes(fighter, place, slot)[lang],
            ]
            for place, slot in enumerate(fighter.slots)
        ]
        lines += [Text(columns(slots))] if slots else []
    if view.outcome:
        lines.append(verdict(view.outcome, _REASONS, names))
    return LINES.join(lines)[lang]


def heading(view: View) -> Text:
    return Text("{title}, turn {turn}", "{title}　第{turn}ターン").format(title=TITLE, turn=view.turn)


def standing(view: View, player: int) -> Text:
    line = Text("HP {f.hp}/{f.max_hp}  vitality {f.vitality}", "HP {f.hp}/{f.max_hp}  体力 {f.vitality}")
    return line.format(f=view.fighters[player]) + (
        Text("  moves first", "  先攻") if player == view.first else ""
    )


def slot_notes(fighter: Fighter, place: int, slot: Slot) -> Text:
    if slot.lost:
        return Text("lost", "喪失")
    holds = [hold for hold in fighter.holds if hold.slot == place]
    notes = [
        Text("held", "維持中") if hold.pattern == fighter.current else Text("dormant", "休止中")
        for hold in holds
    ]
    return COMMA.join(
        notes + [Text("Bind")] * slot.bound + [Text(f"Weaken {slot.weaken}")] * bool(slot.weaken)
    )


def _kind(panel: Panel) -> str:
    return panel.kind + "?" * bool(panel.confused)
