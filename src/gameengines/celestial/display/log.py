"""Celestial Gaze's events as the lines of a log."""

from __future__ import annotations

from gameengines.celestial import events as ev
from gameengines.celestial.match.board import SUDDEN_DEATH
from gameengines.celestial.rules.ailments import AILMENTS
from gameengines.celestial.rules.skill import Skill, title
from gameengines.celestial.rules.specials import Ability, PanelKind
from gameengines.core.events import Event, fields_of
from gameengines.core.outcome import Outcome, verdict
from gameengines.data.validation import check_type
from gameengines.text.display import printable
from gameengines.text.names import Names, who
from gameengines.text.phrases import COMMA, Text

ENDINGS = {
    "defeat": Text("by knockout", "相手が戦闘不能"),
    "first_blood": Text(
        "in sudden death, as the other took the first damage", "サドンデスで相手が先にダメージを受けた"
    ),
    "first_move": Text(
        "as the first mover of a sudden death in which nobody was hurt",
        "サドンデスでも決着せず、その第1ターンの先攻",
    ),
    "judged": Text("on HP after the last turn", "残りHPの判定"),
    "turn_limit": Text("at the turn limit", "ターン上限"),
    "work_limit": Text("on HP, as the match ran past the work limit", "処理量の上限で打ち切り、残りHPの判定"),
}
_BOTH_FELL = {"defeat": Text("by double knockout", "相打ち")}
_PURPOSES = {
    "initiative": Text("for initiative", "先攻判定"),
    "recovery": Text("to shake off an ailment", "状態異常の回復判定"),
    "confuse": Text("for Confuse", "Confuse（混乱）の判定"),
    "ailment": Text("to give an ailment", "状態異常の成否判定"),
    "damage": Text("for damage", "ダメージ判定"),
    "panel": Text("for the panel's kind (a 6 changes nothing)", "パネルの種類の判定（6は変化なし）"),
    "lot": Text("to draw a lot", "くじ引き"),
}
_FIGURES = {
    "vitality": Text("vitality", "体力"),
    "reflexes": Text("reflexes", "神経反射"),
    "intelligence": Text("intelligence", "知力"),
}
_CHANGES = {
    "lost": Text("is lost", "が失われた"),
    "used": Text("becomes used", "が使用済みになった"),
    "snared": Text("is snared, and will miss a refresh", "に罠がかかった（次のターン終了時に戻らない）"),
    "turned": Text("now counts as {counts_as}", "が{counts_as}に変わった"),
    "rerolled": Text("counts as {counts_as} this turn", "は、このターン{counts_as}として扱われる"),
}
_LINES: dict[type[Event], Text] = {
    ev.TurnStarted: Text(
        "== Turn {turn}: {one} {hp[0]} HP, {other} {hp[1]} HP ==",
        "== 第{turn}ターン：{one} HP {hp[0]}、{other} HP {hp[1]} ==",
    ),
    ev.BoutStarted: Text(
        "==== Bout {bout}: nobody has won, so both start afresh ====",
        "==== 第{bout}戦：決着がつかず、仕切り直し ====",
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
    ev.PlanChanged: Text("  {player}'s plan {plan} {change}.", "  {player}のプラン{plan}{change}。"),
    ev.PanelChanged: Text(
        "  {player}'s panel {panel}{kind} in pattern {pattern} {change}.",
        "  {player}のパターン{pattern}のパネル{panel}{kind}{change}。",
    ),
    ev.Resisted: Text("  {player} escapes {ailment}.", "  {player}は{ailment}を免れた。"),
    ev.Stung: Text(
        "  {player} takes {damage} damage from the Poison on panel {panel} (HP {hp}).",
        "  {player}はパネル{panel}のPoison（毒）で{damage}ダメージ（HP {hp}）。",
    ),
    ev.Hurt: Text(
        "  {player} takes {damage} damage from {cause} (HP {hp}).",
        "  {player}は{cause}で{damage}ダメージ（HP {hp}）。",
    ),
    ev.Adjusted: Text("    {cause}: damage {old} → {new}", "    {cause}：ダメージ {old} → {new}"),
    ev.Warded: Text(
        "  {player}'s {cause} has stopped that effect of {skill}.",
        "  {player}の{cause}が、{skill}の効果を防いだ。",
    ),
    ev.Refreshed: Text(
        "  {player}'s used panels become unused.", "  {player}の使用済みパネルが未使用に戻った。"
    ),
    ev.ReflexesLost: Text("  {player}'s reflexes fall to {left}.", "  {player}の神経反射が{left}になった。"),
    ev.PatternSealed: Text("{player} picks a pattern in secret.", "{player}は伏せてパターンを選んだ。"),
    ev.PatternLost: Text(
        "  {player}'s pattern {pattern} is lost.", "  {player}のパターン{pattern}が失われた。"
    ),
    ev.PatternChanged: Text(
        "{player} changes to pattern {pattern}.", "{player}はパターン{pattern}に変更した。"
    ),
    ev.HoldSwitched: Text("  {player}'s {skill} goes dormant.", "  {player}の{skill}は休止した。"),
    ev.Used: Text("{player} uses {skill}.", "{player}は{skill}を使用。"),
    ev.Paid: Text("  {player} pays {kinds} ({panels}).", "  {player}は{kinds}を消費（{panels}）。"),
    ev.Cancelled: Text("  {player}'s {skill} is cancelled.", "  {player}の{skill}は打ち消された。"),
    ev.Parried: Text(
        "  All that {player}'s {skill} does besides damage is stopped.",
        "  {player}の{skill}のダメージ以外の効果は打ち消された。",
    ),
    ev.NoEffect: Text(
        "  An effect of {player}'s {skill} has no target.",
        "  {player}の{skill}の効果のひとつは、対象がなく不発。",
    ),
    ev.Held: Text("  {player} holds {skill}.", "  {player}は{skill}の維持を始めた。"),
    ev.Kept: Text("{player} keeps {skill}.", "{player}は{skill}の維持を続ける。"),
    ev.Released: Text("{player}'s {skill} is released.", "{player}の{skill}の維持が解除された。"),
    ev.Fired: Text("{player}'s {skill} fires.", "{player}の{skill}が発動。"),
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
    ev.Crumbled: Text(
        "{player} crumbles, and {figure} falls to {left}.", "崩壊により、{player}の{figure}が{left}になった。"
    ),
    ev.Rebuilt: Text(
        "  {player}'s figures, slots, plans and patterns are restored.",
        "  {player}の能力値、スロット、プラン、パターンが元に戻った。",
    ),
    ev.Renewed: Text(
        "  {player}'s ailments are cured and panels restored.",
        "  {player}の状態異常が治り、パネルが元に戻った。",
    ),
}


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
        case ev.BoutStarted() if event.bout == SUDDEN_DEATH:
            return Text(
                "==== Bout {bout}, sudden death: a fresh start, and whoever first takes damage loses ====",
                "==== 第{bout}戦（サドンデス）：仕切り直し。先にダメージを受けた方が負け ====",
            )
        case ev.NoEffect(cause="pierced"):
            return Text(
                "  {player}'s {skill} cannot reduce this attack.",
                "  {player}の{skill}では、この攻撃を軽減できない。",
            )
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
    for role in "skill", "cause":
        if isinstance(named := fields.get(role), Skill | PanelKind | Ability):
            fields[role] = title(named)
    if isinstance(pattern := fields.get("pattern"), str):
        fields["pattern"] = printable(pattern)
    match event:
        case ev.TurnStarted():
            fields["one"], fields["other"] = who(0, names), who(1, names)
        case ev.Rolled():
            fields["purpose"] = _PURPOSES.get(event.purpose, event.purpose)
        case ev.InitiativeWon():
            fields["low"], fields["high"] = sorted(event.totals)
        case ev.SlotChanged() | ev.PlanChanged() | ev.PanelChanged():
            fields["change"] = _change(event.change, event.layers).format(**fields)
            says_its_kind = event.change in ("turned", "rerolled")
            fields["kind"] = (
                "" if says_its_kind else Text(" ({kind})", "（{kind}）").format(kind=fields.get("counts_as"))
            )
        case ev.Resisted():
            fields["ailment"] = AILMENTS[event.ailment].title
        case ev.Crumbled():
            fields["figure"] = _FIGURES[event.figure]
        case ev.Paid():
            noun = Text("panels " if len(event.panels) > 1 else "panel ", "パネル")
            fields["panels"] = noun + COMMA.join(map(str, event.panels))
        case ev.Modified(step=1):
            fields["skill"] = AILMENTS["weaken"].title
    return fields


def _change(change: str, layers: int) -> Text:
    """What happened to a slot, a plan or a panel, as the end of a sentence about it."""
    if change in _CHANGES:
        return _CHANGES[change]
    ailment = next(each for each in AILMENTS.values() if each.ailing == change.removeprefix("un"))
    if change != ailment.ailing:
        text = Text("loses a layer of {name} ({n} left)", "の{name}が1つ治った（残り{n}）")
        text = text if layers else Text("recovers from {name}", "の{name}が治った")
    elif layers > 1:
        text = Text("gets {name} again ({n} layers)", "に{name}が重なった（計{n}）")
    else:
        text = Text("gets {name}: {meaning}", "に{name}が付いた（{meaning}）")
    return text.format(name=ailment.title, n=layers, meaning=ailment.meaning)


def closing_line(outcome: Outcome, names: Names) -> Text:
    """The line that says who won. It adds the reason when the winner is not the one with more HP."""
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
