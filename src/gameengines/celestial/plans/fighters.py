"""The words for the turn, and for how a character stands. Skills are looked up in the match's rules."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from operator import attrgetter

from gameengines.celestial.match.board import is_sudden_death, last_turn
from gameengines.celestial.match.question import awaiting_answers, sources, times_answered
from gameengines.celestial.plans.places import current_row, row_length
from gameengines.celestial.rules.ailments import layers_of
from gameengines.celestial.rules.fighter import is_ready, ready_slots
from gameengines.celestial.rules.options import skills_by_name
from gameengines.celestial.rules.panels import Row, can_pay
from gameengines.celestial.rules.skill import Skill
from gameengines.celestial.state import View
from gameengines.plan.entry import word


def _distinct(skills: Iterable[Skill]) -> tuple[str, ...]:
    return tuple({skill.name: None for skill in skills})


def _skills(view: View, player: int) -> tuple[str, ...]:
    return tuple({slot.skill.name: None for slot in view.board.fighters[player].slots if not slot.lost})


def _in_use(view: View, player: int) -> list[Skill]:
    return [each.skill for each in sources(view.board) if each.player == player and each.use is not None]


def _skills_ready(view: View, player: int) -> tuple[str, ...]:
    board = view.board
    fighter = board.fighters[player]
    ready = [fighter.slots[place].skill for place in ready_slots(fighter)]
    return _distinct(ready if board.question == "act" else ready + _in_use(view, player))


def _ready(view: View, player: int, name: str) -> bool:
    fighter = view.board.fighters[player]
    has_it = False
    for slot in fighter.slots:
        if slot.skill.name == name:
            if is_ready(fighter, slot):
                return True
            has_it = True
    return has_it and name in _distinct(_in_use(view, player))


def _skills_held(view: View, player: int) -> tuple[str, ...]:
    return tuple({hold.skill.name: None for hold in view.board.fighters[player].active_holds})


def _times_kept(view: View, player: int, name: str) -> int | None:
    for hold in view.board.fighters[player].active_holds:
        if hold.skill.name == name:
            return hold.keeps
    return None


def _affordable(view: View, player: int, name: str) -> bool | None:
    if (skill := skills_by_name(view.board.rules).get(name)) is None:
        return None
    return can_pay(_kinds_once_refreshed(current_row(view, player)), skill.cost)


@functools.lru_cache(maxsize=1024)  # a row has 64 panels at most
def _kinds_once_refreshed(row: Row) -> str:
    return "".join([panel.counts_as for panel in row if panel.status in ("free", "used") and not panel.bound])


def _is_in_use(view: View, player: int, name: str) -> bool:
    return any((use.player, use.skill.name) == (player, name) for use in awaiting_answers(view.board))


def _plan_count(view: View, player: int) -> int:
    fighter = view.fighters[player]
    return fighter.sheet.plan_count - sum([plan.lost for plan in fighter.plans])


def _plan_layers(view: View, ailment: str, player: int, number: int) -> int | None:
    plans = view.fighters[player].plans
    return layers_of(plans[number - 1].ailments, ailment) if 1 <= number <= len(plans) else None


def _all_layers(view: View, ailment: str, player: int) -> int:
    return sum([layers_of(place.ailments, ailment) for _, place in view.fighters[player].places(ailing=True)])


def _places(view: View, ailment: str, player: int) -> int:
    fighter = view.fighters[player]
    return 2 * (len(fighter.slots) + len(fighter.plans) + row_length(view, player))


def _slots(view: View, player: int, *_: object) -> int:
    return len(view.board.fighters[player].slots) // 2


def _readiness(view: View, player: int, *_: object) -> int:
    board = view.board
    fighter = board.fighters[player]
    return len(fighter.slots) * (1 + len(fighter.panels[fighter.current]) // 16) + len(board.stack)


def _holds(view: View, player: int, *_: object) -> int:
    return len(view.board.fighters[player].holds)


# fmt: off
WORDS = (
    word("turn_count: int", attrgetter("turn"), "The turn, from 1 in each bout.",
         "1から数えたターン数（仕切り直すと1に戻る）。", depends_on="turn"),
    word("bout: int", attrgetter("bout"),
         "The bout, from 1. The fourth is sudden death.", "何戦目か（1から。4戦目はサドンデス）。",
         depends_on="bout"),
    word("final_turn: bool", lambda view: view.turn >= last_turn(view.rules),
         "True in the last turn of a bout, turn 30.", "最終ターン（第30ターン）かどうか。",
         depends_on="turn"),
    word("sudden_death: bool", lambda view: is_sudden_death(view.rules, view.bout, view.turn),
         "True in the fourth bout, where the first damage decides.", "サドンデス（4戦目）かどうか。",
         depends_on="bout"),
    word("first_to_move: player", attrgetter("first"), "Who moves first this turn.", "このターンの先攻。"),
    word("first: bool", lambda view: None if view.first is None else view.first == view.player,
         "Whether you move first this turn.", "このターン、自分が先攻かどうか。"),
    word("second: bool", lambda view: None if view.first is None else view.first != view.player,
         "Whether you move second this turn.", "このターン、自分が後攻かどうか。"),
    word("acting: bool", lambda view: view.question == "act",
         "Whether you are asked to use a skill or end.", "自分の行動を選ぶ場面かどうか。"),
    word("answering: bool", lambda view: view.question == "answer",
         "Whether you are asked to answer or pass.", "相手への反応を選ぶ場面かどうか。"),

    word("opp: player", lambda view: 1 - view.player, "Your opponent.", "相手。"),
    word("char_name: player -> string", lambda view, c: view.fighters[c].sheet.name,
         "A character's name.", "キャラの名前。"),
    word("HP: player -> int", lambda view, c: view.board.fighters[c].hp,
         "A character's present HP.", "キャラの現在のHP。"),
    word("max_HP: player -> int", lambda view, c: view.fighters[c].max_hp,
         "A character's maximum HP.", "キャラの最大HP。"),
    word("HP_lost: player -> int", lambda view, c: view.fighters[c].max_hp - view.fighters[c].hp,
         "Maximum HP less HP, which may be negative.", "ＨＰ減少量（最大HP－現在のHP。負にもなる）。"),
    word("vitality: player -> int", lambda view, c: view.fighters[c].vitality,
         "A character's present vitality.", "キャラの現在の体力。"),
    word("reflexes: player -> int", lambda view, c: view.fighters[c].reflexes,
         "A character's present reflexes.", "キャラの現在の神経反射。"),
    word("intelligence: player -> int", lambda view, c: view.fighters[c].intelligence,
         "A character's present intelligence.", "キャラの現在の知力。"),
    word("plan_count: player -> int", _plan_count,
         "How many plans a character has that are not lost.", "キャラの、失われていないプランの数。",
         scans=lambda view, c: len(view.fighters[c].plans) // 2),
    word("plan_layers: ailment -> player -> int -> int", _plan_layers,
         "How many layers of an ailment a character's nth plan has.",
         "キャラのn番目のプランに付いている、その状態異常の数。"),
    word("total_layers: ailment -> player -> int", _all_layers,
         "How many layers of an ailment a character has on its slots, plans and current panels.",
         "キャラのスロット・プラン・現在のパネルに付いている、その状態異常の合計。", scans=_places),

    word("skills: player -> [skill]", _skills,
         "A character's skills, in slots that are not lost.", "キャラの、失われていないスキル。",
         scans=_slots),
    word("has_skill: player -> skill -> bool", lambda view, c, name: name in _skills(view, c),
         "Whether a character has the skill, in a slot that is not lost.",
         "キャラがそのスキルを持っているか。", scans=_slots),
    word("has_ability: player -> ability -> bool",
         lambda view, c, name: name in view.fighters[c].sheet.abilities,
         "Whether a character has the ability.", "キャラがその特殊能力を持っているか。"),
    word("skills_ready: player -> [skill]", _skills_ready,
         "The skills that a character can use now, or is using.",
         "キャラが構えている（または使用中の）スキル。", scans=_readiness),
    word("ready: player -> skill -> bool", _ready,
         "Whether a character can use the skill now, or is using it.",
         "キャラがそのスキルを構えている（または使用中）か。", scans=_readiness),
    word("in_use: player -> skill -> bool", _is_in_use,
         "Whether a character has paid for the skill, and that use awaits answers.",
         "キャラがそのスキルを使用中（支払い済みで、反応を待っている）か。",
         scans=lambda view, *_: len(view.board.stack)),
    word("times_answered: skill -> int", lambda view, name: times_answered(view.board, name),
         "How often the skill has answered the use or attack that you are asked about.",
         "いま反応できる使用や攻撃に、そのスキルで反応した回数。",
         scans=lambda view, _: row_length(view, view.player)),
    word("hold_count: player -> int", lambda view, c: len(view.fighters[c].active_holds),
         "How many active holds a character has.", "キャラが維持しているスキルの数（重ねがけも数える）。",
         scans=_holds),
    word("skills_held: player -> [skill]", _skills_held,
         "The skills of a character's active holds.", "キャラが維持しているスキル。", scans=_holds),
    word("holding: player -> skill -> bool", lambda view, c, name: _times_kept(view, c, name) is not None,
         "Whether a character has an active hold of the skill.", "キャラがそのスキルを維持しているか。",
         scans=_holds),
    word("times_kept: player -> skill -> int", _times_kept,
         "How often a character has kept its oldest active hold of the skill.",
         "キャラがそのスキルの維持を続けた回数。", scans=_holds),
    word("times_in_force: player -> skill -> int",
         lambda view, c, name: sum([each.skill.name == name for each in view.fighters[c].lingering]),
         "How many of a character's uses of a skill such as ヒュドラボルテージ last until this turn ends.",
         "ヒュドラボルテージのように、ターン終了まで続いているそのスキルの効果の数。",
         scans=lambda view, c, _: len(view.fighters[c].lingering)),
    word("affordable: player -> skill -> bool", _affordable,
         "Whether a character's current pattern could pay for the skill if its used panels were free.",
         "使用済みパネルが戻れば、キャラがそのスキルを支払えるか。", scans=row_length),
)
# fmt: on
