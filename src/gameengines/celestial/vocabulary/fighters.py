"""The words for the turn, the characters and their skills. A skill is its name, in the match's own rules."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from operator import attrgetter

from gameengines.celestial.match.fighter import is_ready, ready_slots
from gameengines.celestial.match.panels import can_pay, free_kinds, refreshed
from gameengines.celestial.match.question import sources
from gameengines.celestial.ops.base import Damage
from gameengines.celestial.rules import skills_by_name
from gameengines.celestial.skills.skill import (
    Skill,
    attack_by,
    attacks_on_release,
    reacts_to,
    strikes_back,
    use_of,
)
from gameengines.celestial.state import View, board_of
from gameengines.celestial.vocabulary.places import current_row, row_length
from gameengines.plan.entry import word


def _distinct(skills: Iterable[Skill]) -> tuple[str, ...]:
    return tuple({skill.name: None for skill in skills})


def _skills(view: View, player: int) -> tuple[str, ...]:
    return tuple({slot.skill.name: None for slot in board_of(view).fighters[player].slots if not slot.lost})


def _in_use(view: View, player: int) -> list[Skill]:
    return [each.skill for each in sources(board_of(view)) if each.player == player and each.use is not None]


def _skills_ready(view: View, player: int) -> tuple[str, ...]:
    fighter = board_of(view).fighters[player]
    return _distinct([fighter.slots[place].skill for place in ready_slots(fighter)] + _in_use(view, player))


def _ready(view: View, player: int, name: str) -> bool:
    fighter = board_of(view).fighters[player]
    has_it = False
    for slot in fighter.slots:
        if slot.skill.name == name:
            if is_ready(fighter, slot):
                return True
            has_it = True
    return has_it and name in _distinct(_in_use(view, player))


def _skills_held(view: View, player: int) -> tuple[str, ...]:
    return tuple({hold.skill.name: None for hold in board_of(view).fighters[player].active_holds})


def _times_kept(view: View, player: int, name: str) -> int | None:
    for hold in board_of(view).fighters[player].active_holds:
        if hold.skill.name == name:
            return hold.keeps
    return None


def _affordable(view: View, player: int, name: str) -> bool | None:
    if (skill := skills_by_name(board_of(view).rules).get(name)) is None:
        return None
    return can_pay(free_kinds(refreshed(current_row(view, player))), skill.cost)


def _cost(view: View, name: str) -> str | None:
    skill = skills_by_name(board_of(view).rules).get(name)
    return skill.cost if skill else None


def _tagged(tag: str) -> Callable[[View, str], bool | None]:
    def compute(view: View, name: str) -> bool | None:
        if (skill := skills_by_name(board_of(view).rules).get(name)) is None:
            return None
        may_vary = tag in ("attack", "hold") and skill.while_held
        return tag in skill.tags and not (may_vary and tag == _tag_set_aside(view, skill))

    return compute


def _tag_set_aside(view: View, skill: Skill) -> str | None:
    """A hold that attacks on release is only a hold while used or held, and only an attack on release."""
    if not attacks_on_release(skill):
        return None
    uses = [source.use for source in sources(board_of(view)) if source.skill.name == skill.name]
    if uses and uses[0] is None:
        return "hold"
    held = any(hold.skill.name == skill.name for fighter in board_of(view).fighters for hold in fighter.holds)
    return "attack" if uses or held else None


def _reacts_to(view: View, name: str, other_name: str) -> bool | None:
    skill, other = (
        skills_by_name(board_of(view).rules).get(name),
        skills_by_name(board_of(view).rules).get(other_name),
    )
    if skill is None or other is None:
        return None
    attacks = attacks_on_release(other) or any(isinstance(effect, Damage) for effect in other.effect)
    if (attacks or strikes_back(other)) and reacts_to(skill, attack_by(other, counter=not attacks)):
        return True
    return reacts_to(skill, use_of(other))


def _slots(view: View, player: int, *_: object) -> int:
    return len(board_of(view).fighters[player].slots) // 2


def _readiness(view: View, player: int, *_: object) -> int:
    board = board_of(view)
    fighter = board.fighters[player]
    return len(fighter.slots) * (1 + len(fighter.panels[fighter.current]) // 16) + len(board.stack)


def _holds(view: View, player: int, *_: object) -> int:
    return len(board_of(view).fighters[player].holds)


def _under_way(view: View, name: str) -> int:
    board = board_of(view)
    return (len(board.stack) + len(board.fighters[0].holds) + len(board.fighters[1].holds)) // 2


# fmt: off
WORDS = (
    word("turn_count: int", attrgetter("turn"), "The turn, from 1.", "1から数えたターン数。"),
    word("final_turn: bool", lambda view: view.turn >= view.rules.final_turn,
         "True from the last regular turn, turn 15, on.", "最終ターン（第15ターン）以降かどうか。"),
    word("sudden_death: bool", lambda view: view.turn > view.rules.final_turn,
         "True after the last regular turn: from turn 16 on.", "サドンデス中（第16ターン以降）かどうか。"),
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
    word("HP: player -> int", lambda view, c: board_of(view).fighters[c].hp,
         "A character's present HP.", "キャラの現在のHP。"),
    word("max_HP: player -> int", lambda view, c: view.fighters[c].max_hp,
         "A character's maximum HP.", "キャラの最大HP。"),
    word("vitality: player -> int", lambda view, c: view.fighters[c].vitality,
         "A character's present vitality.", "キャラの現在の体力。"),
    word("reflexes: player -> int", lambda view, c: view.fighters[c].sheet.reflexes,
         "A character's reflexes.", "キャラの神経反射。"),
    word("intelligence: player -> int", lambda view, c: view.fighters[c].sheet.intelligence,
         "A character's intelligence.", "キャラの知力。"),
    word("plan_count: player -> int", lambda view, c: view.fighters[c].sheet.plan_count,
         "How many plans a character has.", "キャラのプランの数。"),

    word("skills: player -> [skill]", _skills,
         "A character's skills, in slots that are not lost.", "キャラの、失われていないスキル。",
         scans=_slots),
    word("has_skill: player -> skill -> bool", lambda view, c, name: name in _skills(view, c),
         "Whether a character has the skill, in a slot that is not lost.",
         "キャラがそのスキルを持っているか。", scans=_slots),
    word("skills_ready: player -> [skill]", _skills_ready,
         "The skills that a character can use now, or is using.",
         "キャラが構えている（または使用中の）スキル。", scans=_readiness),
    word("ready: player -> skill -> bool", _ready,
         "Whether a character can use the skill now, or is using it.",
         "キャラがそのスキルを構えている（または使用中）か。", scans=_readiness),
    word("skills_held: player -> [skill]", _skills_held,
         "The skills of a character's active holds.", "キャラが維持しているスキル。", scans=_holds),
    word("holding: player -> skill -> bool", lambda view, c, name: _times_kept(view, c, name) is not None,
         "Whether a character has an active hold of the skill.", "キャラがそのスキルを維持しているか。",
         scans=_holds),
    word("times_kept: player -> skill -> int", _times_kept,
         "How often a character has kept its oldest active hold of the skill.",
         "キャラがそのスキルの維持を続けた回数。", scans=_holds),
    word("affordable: player -> skill -> bool", _affordable,
         "Whether a character's current pattern could pay for the skill if its used panels were free.",
         "使用済みパネルが戻れば、キャラがそのスキルを支払えるか。", scans=row_length),

    word("all_skills: [skill]", lambda view: _distinct(view.rules.skills),
         "Every skill of the rules.", "ルールにあるすべてのスキル。",
         scans=lambda view: len(view.rules.skills) // 4),
    word("cost: skill -> [kind]", _cost, "The panels that a skill takes.", "スキルのコスト。"),
    word("is_attack: skill -> bool", _tagged("attack"),
         "Whether a skill attacks.", "攻撃スキルかどうか。", scans=_under_way),
    word("is_sword: skill -> bool", _tagged("sword"),
         "Whether a skill is a sword; if not, it is magic.", "剣のスキルかどうか（でなければ魔法）。"),
    word("is_passive: skill -> bool", _tagged("passive"),
         "Whether a skill is passive.", "受動スキルかどうか。"),
    word("is_hold: skill -> bool", _tagged("hold"),
         "Whether a skill can be held.", "維持スキルかどうか。", scans=_under_way),
    word("is_heal: skill -> bool", _tagged("heal"),
         "Whether a skill heals.", "回復スキルかどうか。"),
    word("reacts_to: skill -> skill -> bool", _reacts_to,
         "Whether the first skill reacts to the second's use or attacks.",
         "1つ目のスキルが、2つ目のスキルの使用や攻撃に反応するか。", scans=lambda *_: 10),
)
# fmt: on
