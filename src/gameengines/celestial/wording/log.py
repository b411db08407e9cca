"""Celestial Gaze's events as the lines of a log."""

from __future__ import annotations

from gameengines.celestial import events as ev
from gameengines.celestial.events import Event
from gameengines.celestial.skills.skill import Skill
from gameengines.core.contract import Outcome
from gameengines.core.display import printable
from gameengines.core.names import Names, who
from gameengines.core.narration import fields_of, verdict
from gameengines.core.text import COMMA, Text
from gameengines.core.validation import check_type

BIND = Text("Bind", "Bind（束縛）")
WEAKEN = Text("Weaken", "Weaken（弱体化）")
CONFUSE = Text("Confuse", "Confuse（混乱）")
ENDINGS = {
    "defeat": Text("by knockout", "相手が戦闘不能"),
    "judged": Text("on HP after the last turn", "残りHPの判定"),
    "turn_limit": Text("at the turn limit", "ターン上限"),
    "work_limit": Text("on HP, as the match ran past the work limit", "処理量の上限で打ち切り、残りHPの判定"),
}
_BOTH_FELL = {"defeat": Text("by double knockout", "相打ち")}
_PURPOSES = {
    "initiative": Text("for initiative", "先攻判定"),
    "recovery": Text("to shake off an ailment", "状態異常の回復判定"),
    "confuse": Text("for Confuse", "Confuse（混乱）の判定"),
}
_CHANGES = {
    "weakened": Text(
        "is weakened: any attack with it does 1 less",
        "にWeaken（弱体化）が付いた（攻撃するなら威力が1下がる）",
    ),
    "unweakened": Text("recovers from Weaken", "のWeaken（弱体化）が治った"),
    "bound": Text("is bound, and cannot be used", "にBind（束縛）が付き、使えなくなった"),
    "unbound": Text("recovers from Bind", "のBind（束縛）が治った"),
    "lost": Text("is lost", "が失われた"),
    "used": Text("({counts_as}) becomes used", "（{counts_as}）が使用済みになった"),
    "turned": Text(
        "changes its own kind, and counts as {counts_as}", "の種類が変わった（現在は{counts_as}）"
    ),
    "confused": Text(
        "is confused, and for now counts as {counts_as}", "にConfuse（混乱）が付いた（現在は{counts_as}）"
    ),
    "rerolled": Text("counts as {counts_as} this turn", "は、このターン{counts_as}として扱われる"),
    "unconfused": Text(
        "recovers from Confuse, and counts as {counts_as}", "のConfuse（混乱）が治った（現在は{counts_as}）"
    ),
}
_LINES: dict[type[Event], Text] = {
    ev.TurnStarted: Text(
        "== Turn {turn}: {one} {hp[0]} HP, {other} {hp[1]} HP ==",
        "== 第{turn}ターン：{one} HP {hp[0]}、{other} HP {hp[1]} ==",
    ),
    ev.Rolled: Text("  {player} rolls {value} {purpose}.", "  {player}の{purpose}：出目{value}。"),
    ev.InitiativeTied: Text(
        "  With vitality both have {total}: again.", "  体力込みで両者{total}、振り直し。"
    ),
    ev.InitiativeWon: Text(
        "{player} moves first (with vitality, {high} to {low}).",
        "{player}が先攻（体力込みで{high} 対 {low}）。",
    ),
    ev.SlotChanged: Text(
        "  {player}'s {skill} in slot {slot} {change}.", "  {player}の{skill}（スロット{slot}）{change}。"
    ),
    ev.PanelChanged: Text(
        "  {player}'s panel {panel} in pattern {pattern} {change}.",
        "  {player}のパターン{pattern}のパネル{panel}{change}。",
    ),
    ev.PatternChanged: Text(
        "{player} changes to pattern {pattern}.", "{player}はパターン{pattern}に変更した。"
    ),
    ev.HoldSwitched: Text("  {player}'s {skill} goes dormant.", "  {player}の{skill}は休止した。"),
    ev.Used: Text("{player} uses {skill}.", "{player}は{skill}を使用。"),
    ev.Paid: Text("  {player} pays {kinds} ({panels}).", "  {player}は{kinds}を消費（{panels}）。"),
    ev.Cancelled: Text("  {player}'s {skill} is cancelled.", "  {player}の{skill}は打ち消された。"),
    ev.Parried: Text(
        "  The other effects of {player}'s {skill} are stopped.",
        "  {player}の{skill}のダメージ以外の効果は打ち消された。",
    ),
    ev.NoEffect: Text(
        "  An effect of {player}'s {skill} has no target.",
        "  {player}の{skill}の効果のひとつは、対象がなく不発。",
    ),
    ev.Held: Text("  {player} holds {skill}.", "  {player}は{skill}の維持を始めた。"),
    ev.Kept: Text("{player} keeps {skill}.", "{player}は{skill}の維持を続ける。"),
    ev.Released: Text("{player}'s {skill} is released.", "{player}の{skill}の維持が解除された。"),
    ev.Attacked: Text(
        "  {player}'s {skill} attacks {target} for {damage}.",
        "  {player}の{skill}が{target}を攻撃（威力{damage}）。",
    ),
    ev.Modified: Text("    {skill}: damage {old} → {new}", "    {skill}：ダメージ {old} → {new}"),
    ev.Hit: Text("  {target} takes {damage} damage (HP {hp}).", "  {target}に{damage}ダメージ（HP {hp}）。"),
    ev.Endured: Text(
        "  {player} has no HP left, but lives on vitality by {skill}.",
        "  {player}はHPが尽きたが、{skill}により体力で持ちこたえる。",
    ),
    ev.Healed: Text("  {player} heals {amount} (HP {hp}).", "  {player}は{amount}回復（HP {hp}）。"),
    ev.VitalityChanged: Text(
        "  {player}'s vitality goes from {old} to {new}.", "  {player}の体力：{old} → {new}。"
    ),
    ev.Renewed: Text(
        "  {player}'s ailments are cured and panels restored.",
        "  {player}の状態異常が治り、パネルが元に戻った。",
    ),
}


def title(skill: Skill) -> Text:
    return Text(skill.name if skill.english == skill.name else f"{skill.name} ({skill.english})", skill.name)


def describe(event: Event, *, lang: str = "en", names: Names = None) -> str:
    """An event as a line of a log. ``view.shown_names`` has the characters' names."""
    check_type("event", event, Event)
    if isinstance(event, ev.Ended):
        return closing_line(event.outcome, names)[lang]
    return _line(event).format(**_fields(event, names))[lang]


def _line(event: Event) -> Text:
    match event:
        case ev.TurnStarted(sudden_death=True):
            return Text(
                "== Turn {turn}, sudden death: {one} {hp[0]} HP, {other} {hp[1]} HP ==",
                "== 第{turn}ターン（サドンデス）：{one} HP {hp[0]}、{other} HP {hp[1]} ==",
            )
        case ev.Rolled(purpose="confuse", value=6):
            return Text("  {player} rolls 6 {purpose}: again.", "  {player}の{purpose}：出目6、振り直し。")
        case ev.HoldSwitched(active=True):
            return Text("  {player}'s {skill} is active again.", "  {player}の{skill}が再び有効になった。")
        case ev.Used(answer=True):
            return Text("{player} answers with {skill}.", "{player}は{skill}で反応。")
        case ev.NoEffect(cause="no_damage"):
            return Text(
                "  {player}'s {skill} has no damage to stop.", "  {player}の{skill}が防ぐダメージはなかった。"
            )
        case ev.Attacked(counter=True):
            return Text(
                "  {player}'s {skill} counterattacks for {damage}.",
                "  {player}の{skill}が反撃（威力{damage}）。",
            )
        case ev.Attacked() if event.player == event.target:
            return Text(
                "  {player}'s {skill} turns on its user for {damage}.",
                "  {player}の{skill}が自分を攻撃（威力{damage}）。",
            )
        case ev.Healed(amount=0):
            return Text("  {player} has nothing to regain (HP {hp}).", "  {player}の回復量は0（HP {hp}）。")
    return _LINES[type(event)]


def _fields(event: Event, names: Names) -> dict[str, object]:
    fields = fields_of(event, names)
    if isinstance(skill := fields.get("skill"), Skill):
        fields["skill"] = title(skill)
    if isinstance(pattern := fields.get("pattern"), str):
        fields["pattern"] = printable(pattern)
    match event:
        case ev.TurnStarted():
            fields["one"], fields["other"] = who(0, names), who(1, names)
        case ev.Rolled():
            fields["purpose"] = _PURPOSES.get(event.purpose, event.purpose)
        case ev.InitiativeWon():
            fields["low"], fields["high"] = sorted(event.totals)
        case ev.SlotChanged() | ev.PanelChanged():
            fields["change"] = _CHANGES[event.change].format(**fields)
        case ev.Paid():
            noun = Text("panels " if len(event.panels) > 1 else "panel ", "パネル")
            fields["panels"] = noun + COMMA.join(map(str, event.panels))
        case ev.Modified(step=1):
            fields["skill"] = WEAKEN
    return fields


def closing_line(outcome: Outcome, names: Names) -> Text:
    """The verdict, and why, if the HP do not seem to bear it out."""
    line = verdict(outcome, ENDINGS | _BOTH_FELL if outcome.winner is None else ENDINGS, names)
    for player, hp in enumerate(outcome.scores):
        fell = outcome.reason == "defeat" and player != outcome.winner
        if fell and hp > 0:
            note = Text(" {player} lived on vitality, which ran out.", "{player}はHPの代わりの体力が尽きた。")
        elif not fell and hp <= 0:
            note = Text(
                " {player} still stood, living on vitality instead of HP.",
                "{player}はHPの代わりに体力で持ちこたえていた。",
            )
        else:
            continue
        line += note.format(player=who(player, names))
    return line
