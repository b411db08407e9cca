"""The commands that Celestial Gaze's plans can give. A skill is its name here."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from gameengines.celestial.actions import END, KEEP, PASS, RELEASE, Action, place_of
from gameengines.celestial.match.panels import can_pay, free_kinds
from gameengines.celestial.match.question import owner
from gameengines.celestial.rules import skills_by_name
from gameengines.celestial.state import View, board_of
from gameengines.celestial.vocabulary.places import action_panel, action_slot
from gameengines.core.text import Text
from gameengines.core.typed import standard
from gameengines.plan import Command, Word

Locate = Callable[[View, Action], object]


def skill_used(view: View, action: Action) -> str | None:
    return (
        view.fighters[owner(board_of(view))].slots[place_of(action)].skill.name
        if action.kind == "use"
        else None
    )


def _at(questions: tuple[str, ...], test: Callable[[View, Action], object]) -> Command:
    """Keep the actions that pass the test, if the decision is one of these."""
    return Command(
        lambda view, actions: (
            [action for action in actions if test(view, action)] if view.question in questions else ()
        )
    )


def _use(*questions: str) -> Callable[[str], Command]:
    return lambda skill: _at(questions, lambda view, action: skill_used(view, action) == skill)


def _answer(skill: str) -> Command:
    def is_fresh_use(view: View, action: Action) -> bool:
        legal = view.legal_actions
        return skill_used(view, action) == skill and legal.index(action) < legal.index(PASS)

    return _at(("answer",), is_fresh_use)


def _forbid(skill: str) -> Command:
    return Command.drop(lambda view, action: skill_used(view, action) == skill)


def _save_for(name: str) -> Command:
    def narrow(view: View, actions: Sequence[Action]) -> Sequence[Action]:
        if view.question != "act" or (saved := skills_by_name(view.rules).get(name)) is None:
            return ()
        fighter = view.fighters[owner(board_of(view))]
        if not can_pay(free := free_kinds(fighter.panels[fighter.current]), saved.cost):
            return ()
        return [
            action
            for action in actions
            if skill_used(view, action) in (None, name)
            or can_pay(free, saved.cost + fighter.slots[place_of(action)].skill.cost)
        ]

    return Command(narrow)


def _on_hold(answer: Action) -> Callable[[str], Command]:
    return lambda skill: _at(("hold",), lambda view, action: action == answer and str(view.skill) == skill)


def _pick(question: str, place: Locate) -> Callable[[str, Callable[[object], object]], Command]:
    return lambda skill, test: _at(
        (question,), lambda view, action: str(view.skill) == skill and test(place(view, action))
    )


def pattern_word(names: tuple[str, ...] | None) -> Word:
    def command(name: str) -> Command:
        wanted = standard(name[:200])  # longer than any pattern's name
        return _at(("pattern",), lambda view, action: action.target == wanted)

    meaning = Text("Pick the pattern with that name.", "その名前のパターンを選ぶ。")
    return Word("pattern", "string -> command", meaning, command, choices=names)


COMMANDS = (
    Word(
        "use",
        "skill -> command",
        Text(
            "In your own actions, use it now. This also casts a passive hold skill.",
            "自分の行動中にすぐ使う。受動の維持スキルも使える。",
        ),
        _use("act"),
    ),
    Word(
        "answer",
        "skill -> command",
        Text("Answer a trigger with it first, once.", "まずそのスキルで1回反応する。"),
        _answer,
    ),
    Word(
        "stack",
        "skill -> command",
        Text("Answer with it again and again, while it can be paid.", "支払える限り重ねて反応する。"),
        _use("answer"),
    ),
    Word("forbid", "skill -> command", Text("Do not use it.", "そのスキルを使わない。"), _forbid),
    Word(
        "wait",
        "command",
        Text("End your actions, or pass.", "行動を終える、またはパスする。"),
        lambda: _at(("act", "answer"), lambda _, action: action in (END, PASS)),
    ),
    Word(
        "save_for",
        "skill -> command",
        Text(
            "In your own actions, leave the panels that it needs.",
            "自分の行動中、そのスキルに必要なパネルを残す。",
        ),
        _save_for,
    ),
    Word(
        "hold",
        "skill -> command",
        Text("Keep it at the end of the turn.", "ターン終了時に維持を続ける。"),
        _on_hold(KEEP),
    ),
    Word(
        "release",
        "skill -> command",
        Text("Release it at the end of the turn.", "ターン終了時に解除する。"),
        _on_hold(RELEASE),
    ),
    Word(
        "aim",
        "skill -> (panel -> bool) -> command",
        Text("Aim it at such a panel.", "条件に合うパネルを狙う。"),
        _pick("aim", action_panel),
    ),
    Word(
        "aim_slot",
        "skill -> (slot -> bool) -> command",
        Text("Aim it at such a slot.", "条件に合うスロットを狙う。"),
        _pick("aim_slot", action_slot),
    ),
    Word(
        "pay",
        "skill -> (panel -> bool) -> command",
        Text("Pay for it with such panels.", "条件に合うパネルで支払う。"),
        _pick("pay", action_panel),
    ),
)
