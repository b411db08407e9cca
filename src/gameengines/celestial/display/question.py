"""The open question in words: the prompt, and the buttons."""

from __future__ import annotations

from gameengines.celestial.actions import Action, place_of
from gameengines.celestial.display.board import marked_kind
from gameengines.celestial.display.log import closing_line
from gameengines.celestial.match.question import effect_in_question, is_repicking, is_sealing, owner
from gameengines.celestial.rules.fighter import Fighter
from gameengines.celestial.rules.panels import ENGLISH_KINDS
from gameengines.celestial.rules.sheet import pattern_index
from gameengines.celestial.rules.skill import title
from gameengines.celestial.state import View
from gameengines.core.referee import check_action
from gameengines.data.validation import check_type
from gameengines.text.display import printable
from gameengines.text.names import Names, names_for, who
from gameengines.text.phrases import Text

_QUESTIONS = {
    "begin": Text("begin the match.", "試合を開始してください。"),
    "pattern": Text("pick a pattern for this turn.", "このターンのパターンを選んでください。"),
    "act": Text("use a skill or end your actions.", "スキルを使うか、行動を終えてください。"),
    "answer": Text("answer the use of {skill}, or pass.", "{skill}の使用に反応するか、パスしてください。"),
    "pay": Text("pick a panel to pay for {skill}.", "{skill}に使うパネルを選んでください。"),
    "aim": Text("pick a target for {skill}.", "{skill}の対象を選んでください。"),
    "aim_plan": Text("pick a plan for {skill}.", "{skill}の対象のプランを選んでください。"),
    "aim_slot": Text("pick a slot for {skill}.", "{skill}の対象のスロットを選んでください。"),
    "hold": Text("release {skill} or keep it.", "{skill}を解除するか維持するか選んでください。"),
}
_LABELS = {
    "begin": Text("begin", "開始"),
    "end": Text("end actions", "行動を終える"),
    "pass": Text("pass", "パス"),
    "release": Text("release {skill}", "{skill}を解除"),
    "keep": Text("keep {skill}", "{skill}を維持"),
}
_GROUPS = {
    "pattern": Text("Patterns", "パターン"),
    "use": Text("Skills", "スキル"),
    "panel": Text("Panels", "パネル"),
    "slot": Text("Slots", "スロット"),
    "plan": Text("Plans", "プラン"),
    "release": Text("Holds", "維持"),
    "keep": Text("Holds", "維持"),
}
_GROUP_SIZE = 25  # what a chat's menu takes


def prompt(view: View, *, lang: str = "en", names: Names = None) -> str:
    """Who is asked what; once the match is over, how it ended."""
    check_type("view", view, View)
    names = names_for(view, names)
    if view.outcome:
        return closing_line(view.outcome, names)[lang]
    assert view.to_move is not None
    return (who(view.to_move, names) + Text(", ", "、") + _question(view))[lang]


def _question(view: View) -> Text:
    skill = view.skill and title(view.skill)
    if view.question == "pattern" and skill:
        return Text(
            "pick a pattern, before you answer {skill}.", "{skill}に反応する前に、パターンを選んでください。"
        ).format(skill=skill)
    if is_repicking(view.board):
        return Text("pick a pattern, before you act.", "行動する前に、パターンを選んでください。")
    if attack := view.attack:
        line = Text(
            "answer {damage} damage{later} from {skill}, or pass.",
            "{skill}の{damage}ダメージ{later}に反応するか、パスしてください。",
        )
        later = Text(" (then × {n})", "（この後{n}倍）").format(n=attack.multiplier)
        return line.format(skill=skill, damage=attack.damage, later=later if attack.multiplier != 1 else "")
    if is_sealing(view.board):
        return Text(
            "pick a pattern for this turn, in secret.", "このターンのパターンを伏せて選んでください。"
        )
    if (hold := view.hold) and hold.keeps:
        line = Text(
            "release {skill} or keep it (times kept: {n}).",
            "{skill}を解除するか維持するか選んでください（維持{n}回）。",
        )
        return line.format(skill=skill, n=hold.keeps)
    return _QUESTIONS[str(view.question)].format(skill=skill)


def label(view: View, action: Action, *, lang: str = "en", names: Names = None) -> str:
    """The text of a button for a legal action.

    Raises:
        IllegalActionError: If the action is not legal.
    """
    _check_legal(view, action)
    if action.kind in _LABELS:
        return _LABELS[action.kind].format(skill=view.skill and title(view.skill))[lang]
    board = view.board
    fighter = view.fighters[owner(board)]
    if action.kind == "pattern":
        row = fighter.panels[pattern_index(fighter.sheet, str(action.target))]
        kinds = "".join(panel.kind for panel in row if panel.status != "lost")
        line = Text("pattern {name} ({kinds})", "パターン{name}（{kinds}）")
        return line.format(name=printable(str(action.target)), kinds=kinds)[lang]
    if action.kind == "use":
        line = Text("use {skill} in slot {n}", "{skill}を使う（スロット{n}）")
        return line.format(skill=title(fighter.slots[place_of(action)].skill), n=action.target)[lang]
    effect = effect_in_question(board)
    verb = effect.aims if effect else Text("pay with {target}", "{target}で支払う")
    return verb.format(target=_target(fighter, action))[lang]


def _target(fighter: Fighter, action: Action) -> Text:
    if action.kind == "plan":
        return Text("plan {n}", "プラン{n}").format(n=action.target)
    if action.kind == "slot":
        skill = title(fighter.slots[place_of(action)].skill)
        return Text("{skill} in slot {n}", "{skill}（スロット{n}）").format(skill=skill, n=action.target)
    panel = fighter.panels[fighter.current][place_of(action)]
    english = panel.special.english if panel.special else ENGLISH_KINDS[panel.counts_as]
    line = Text("panel {n}, {kind} ({english})", "{kind}（パネル{n}）")
    return line.format(n=action.target, kind=marked_kind(panel), english=english)


def group(view: View, action: Action, *, lang: str = "en", names: Names = None) -> str:
    """A short heading under which a host can file a legal action. No heading has more than 25."""
    _check_legal(view, action)
    if action.kind not in _GROUPS:
        return _LABELS[action.kind][lang]
    alike = [other for other in view.board.legal if other.kind == action.kind]
    if len(alike) <= _GROUP_SIZE:
        return _GROUPS[action.kind][lang]
    page, pages = alike.index(action) // _GROUP_SIZE + 1, (len(alike) - 1) // _GROUP_SIZE + 1
    return f"{_GROUPS[action.kind][lang]} {page}/{pages}"


def _check_legal(view: View, action: Action) -> None:
    check_type("view", view, View)
    check_action(action, view.board.legal, view.to_move, None)
