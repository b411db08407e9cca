"""The commands that Celestial Gaze's plans can give. In a plan, a skill's value is its name."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from gameengines.celestial.actions import Action, place_of
from gameengines.celestial.match.question import owner, times_answered
from gameengines.celestial.plans.places import PanelPlace, action_slot
from gameengines.celestial.rules.options import skills_by_name
from gameengines.celestial.rules.panels import can_pay, free_kinds
from gameengines.celestial.state import View
from gameengines.plan import Command
from gameengines.plan.dialect import chosen
from gameengines.plan.entry import word

Actions = Sequence[Action]
_MAX_TYPED = 200  # longer than any pattern's name


def _uses(view: View, actions: Actions, name: str) -> Actions:
    """The actions that use a skill."""
    slots = view.board.fighters[view.player or 0].slots
    return [each for each in actions if each.kind == "use" and slots[place_of(each)].skill.name == name]


def _use(name: str) -> Command:
    return Command(lambda view, actions: _uses(view, actions, name))


def _answer(name: str, times: int = 1) -> Command:
    def narrow(view: View, actions: Actions) -> Actions:
        return _uses(view, actions, name) if times_answered(view.board, name) < times else ()

    return Command(narrow)


def _forbid(name: str) -> Command:
    def narrow(view: View, actions: Actions) -> Actions:
        slots = view.board.fighters[view.player or 0].slots
        left = [each for each in actions if each.kind != "use" or slots[place_of(each)].skill.name != name]
        return left if len(left) < len(actions) else ()

    return Command(narrow, early=True)


def _only(*kinds: str) -> Command:
    return Command.keep(lambda _, action: action.kind in kinds)


def _save_for(name: str, times: int = 1) -> Command:
    def narrow(view: View, actions: Actions) -> Actions:
        board = view.board
        saved, fighter = skills_by_name(board.rules).get(name), board.fighters[view.player or 0]
        free = free_kinds(fighter.panels[fighter.current])
        if saved is None or times < 1 or not can_pay(free, saved.cost):
            return ()
        # If there are too few panels for so many uses, save for as many as there can be.
        uses = (
            1
            if times == 1
            else min(times, *[free.count(kind) // saved.cost.count(kind) for kind in saved.cost])
        )
        skills = [fighter.slots[place_of(each)].skill if each.kind == "use" else saved for each in actions]
        return [
            each
            for each, skill in zip(actions, skills, strict=True)
            if skill.name == name or can_pay(free, saved.cost * uses + skill.cost)
        ]

    return Command(narrow)


def _pick_panel(name: str, test: Callable[[object], object]) -> Command:
    def narrow(view: View, actions: Actions) -> Actions:
        board = view.board
        player = owner(board)
        pattern = board.fighters[player].current
        return [
            each
            for each in actions
            if each.kind == "panel" and test(PanelPlace(player, pattern, place_of(each)))
        ]

    return Command(narrow)


def _pick_slot(name: str, test: Callable[[object], object]) -> Command:
    return Command.keep(lambda view, action: (slot := action_slot(view, action)) is not None and test(slot))


def _aim_plan(name: str, number: int) -> Command:
    return Command.keep(lambda _, action: (action.kind, action.target) == ("plan", number))


def _pattern(name: str) -> Command:
    def narrow(view: View, actions: Actions) -> Actions:
        for action in actions:
            if action.target == name:
                return (action,)
        wanted = chosen(name[:_MAX_TYPED], [str(action.target) for action in view.legal_actions])
        return [action for action in actions if action.target == wanted]

    return Command(narrow)


# fmt: off
COMMANDS = (
    word("use: skill -> command", _use,
         "In your own actions, use the skill now. This also casts a passive hold skill.",
         "自分の行動中、そのスキルをすぐ使う。受動の維持スキルも使える。", questions=("act",)),
    word("answer: skill -> command", _answer,
         "Answer the opponent with this passive skill first, once.", "まずその受動スキルで1回反応する。",
         questions=("answer",)),
    word("stack: skill -> command", _use,
         "Answer with this passive skill again and again, while it can be paid.",
         "支払える限り、その受動スキルを重ねて使う。", questions=("answer",)),
    word("stack_up_to: skill -> int -> command", _answer,
         "Answer with this passive skill again, until it has answered so many times.",
         "その受動スキルを、指定の回数まで重ねて使う。", questions=("answer",)),
    word("forbid: skill -> command", _forbid,
         "Do not use the skill.", "そのスキルを使わない。", questions=("act", "answer")),
    word("wait: command", lambda: _only("end", "pass"),
         "Use no skill: end your actions, and pass instead of answering.",
         "スキルを使わない。自分の行動を終え、相手にも反応しない。", questions=("act", "answer")),
    word("save_for: skill -> command", _save_for,
         "In your own actions, leave the panels that the skill needs.",
         "自分の行動中、そのスキルに必要なパネルを残す（構えておく）。", questions=("act",)),
    word("save_for_times: skill -> int -> command", _save_for,
         "In your own actions, leave the panels for so many uses of the skill, or for as many as you can.",
         "自分の行動中、そのスキルを指定の回数だけ構えておく（足りなければ、できる回数だけ）。",
         questions=("act",)),
    word("hold: skill -> command", lambda _: _only("keep"),
         "Keep holding the skill at the end of the turn.", "ターン終了時に、そのスキルの維持を続ける。",
         questions=("hold",), named=True),
    word("release: skill -> command", lambda _: _only("release"),
         "Release the skill at the end of the turn.", "ターン終了時に、そのスキルの維持を解除する。",
         questions=("hold",), named=True),
    word("pattern: string -> command", _pattern,
         "Pick the pattern with that name.", "その名前のスキルパターンを選ぶ。", questions=("pattern",)),
    word("aim: skill -> (panel -> bool) -> command", _pick_panel,
         "Aim the skill at such a panel.", "そのスキルで、条件に合うパネルを狙う。",
         questions=("aim",), named=True),
    word("aim_slot: skill -> (slot -> bool) -> command", _pick_slot,
         "Aim the skill at such a slot.", "そのスキルで、条件に合うスロットを狙う。",
         questions=("aim_slot", "aim"), named=True),
    word("aim_plan: skill -> int -> command", _aim_plan,
         "Aim the skill at the plan with that number.", "そのスキルで、その番号のプランを狙う。",
         questions=("aim_plan", "aim"), named=True),
    word("pay: skill -> (panel -> bool) -> command", _pick_panel,
         "Pay for the skill with such panels.", "そのスキルのコストを、条件に合うパネルで支払う。",
         questions=("pay",), named=True),
)
# fmt: on
