"""The words that describe a skill. A plan holds only its name, which is looked up in the match's rules."""

from __future__ import annotations

from collections.abc import Callable

from gameengines.celestial.match.question import firing, sources
from gameengines.celestial.rules import probing
from gameengines.celestial.rules.ailments import sap
from gameengines.celestial.rules.fighter import Fighter, Hold
from gameengines.celestial.rules.operations.base import Blow
from gameengines.celestial.rules.options import follows_rulebook, listed_skills, skills_by_name
from gameengines.celestial.rules.skill import (
    Skill,
    attack_by,
    attacks_on_release,
    firing_of,
    reacts_to,
    strikes_back,
    use_of,
)
from gameengines.celestial.state import View
from gameengines.plan.entry import word


def _of_skill(compute: Callable[..., object]) -> Callable[..., object]:
    """A word whose first argument is a skill. It gives nil if the match's rules lack that skill."""

    def looked_up(view: View, name: str, *rest: object) -> object:
        skill = skills_by_name(view.board.rules).get(name)
        return skill and compute(view, skill, *rest)

    return looked_up


def _all_skills(view: View) -> list[str]:
    one, other = (fighter.sheet.skills for fighter in view.fighters)
    return [each.name for each in listed_skills(view.rules) if not each.dark or each.name in one + other]


def _tagged(tag: str) -> Callable[..., object]:
    def has_tag(view: View, name: str) -> bool | None:
        if (skill := skills_by_name(view.board.rules).get(name)) is None:
            return None
        return tag in skill.tags and not (skill.while_held and tag == _tag_set_aside(view, skill))

    return has_tag


def _tag_set_aside(view: View, skill: Skill) -> str | None:
    """A hold that attacks on release is only a hold while used or held, and only an attack as it fires."""
    if not attacks_on_release(skill):
        return None
    board = view.board
    uses = [source.use for source in sources(board) if source.skill.name == skill.name]
    if any(hold.skill.name == skill.name for _, hold in firing(board)) or uses[:1] == [None]:
        return "hold"
    held = any(hold.skill.name == skill.name for fighter in board.fighters for hold in fighter.holds)
    return "attack" if uses or held else None


def _reacts_to(view: View, skill: Skill, other_name: str) -> bool | None:
    if (other := skills_by_name(view.board.rules).get(other_name)) is None:
        return None
    attacks = attacks_on_release(other) or any(isinstance(effect, Blow) for effect in other.effect)
    occasions = [use_of(other)]
    if attacks or strikes_back(other):
        occasions.append(attack_by(other, counter=not attacks))
    if attacks_on_release(other) and follows_rulebook(view.board.rules):
        occasions.append(firing_of(other))
    return any(reacts_to(skill, occasion) for occasion in occasions)


def _skill_damage(view: View, player: int, name: str) -> int | None:
    board = view.board
    if (skill := skills_by_name(board.rules).get(name)) is None:
        return None
    user, opponent = board.fighters[player], board.fighters[1 - player]
    if attacks_on_release(skill):
        about_to_fire = [hold for owner, hold in firing(board) if owner == player and hold.skill == skill]
        holds = about_to_fire[-1:] or [hold for hold in user.holds if hold.skill == skill]
        damage = probing.on_release(skill, max([hold.keeps for hold in holds], default=0))
    elif (first := probing.first_damage(skill, user, opponent)) is not None:
        damage = first
    else:
        return 0
    return max(damage - _least_weaken(user, skill), 0) + _bonus(user.active_holds, skill)


def _least_weaken(user: Fighter, skill: Skill) -> int:
    return min(
        [sap(slot.ailments) for slot in user.slots if slot.skill == skill and not slot.lost], default=0
    )


def _bonus(holds: tuple[Hold, ...], skill: Skill) -> int:
    return sum(
        [trait.added_damage() for hold in holds for trait in hold.skill.while_held if trait.boosts(skill)]
    )


def _under_way(view: View, *_: object) -> int:
    board = view.board
    return (len(board.stack) + len(board.fighters[0].holds) + len(board.fighters[1].holds)) // 2


def _appraising(view: View, player: int, name: str) -> int:
    fighter = view.fighters[player]
    return 60 + 2 * _under_way(view) + len(fighter.slots) + 8 * len(fighter.holds)


# fmt: off
WORDS = (
    word("all_skills: [skill]", _all_skills,
         "Every skill of the rules. A dark skill is among them only if one of the two has it.",
         "ルールにあるすべてのスキル（ダークスキルは、どちらかが持っているものだけ）。",
         scans=lambda view: 2 * len(view.rules.skills)),
    word("cost: skill -> [kind]", _of_skill(lambda _, skill: skill.cost),
         "The panels that a skill takes. Each kind among them is an attribute of the skill.",
         "スキルのコスト。含まれる種類が、そのスキルの属性。"),
    word("has_attribute: kind -> skill -> bool",
         lambda view, kind, name: _of_skill(lambda _, skill: kind in skill.cost)(view, name),
         "Whether a skill has that kind in its cost.",
         "スキルがその属性を持つか（コストにその種類があるか）。"),
    word("level: skill -> int", _of_skill(lambda _, skill: skill.level),
         "A skill's level, which is how many panels it costs.", "スキルのレベル（コストの枚数）。"),
    word("skill_damage: player -> skill -> int", _skill_damage,
         "The damage of a character's skill, with 炎天使 and Weaken, not 刃 or doubling; for 炸撃, its most. "
         "オルゴー's is the largest that is held or firing, and otherwise 1.",
         "キャラのスキルのダメージ（炎天使とWeakenを含み、刃と倍加は含まない。炸撃は最大値）。"
         "オルゴーは、維持中または発動中の最大の値で、なければ1。", scans=_appraising),
    word("is_sword: skill -> bool", _tagged("sword"),
         "Whether a skill is a sword: it has 剣 in its cost.", "剣技（コストに剣を含むスキル）かどうか。"),
    word("is_magic: skill -> bool", _of_skill(lambda _, skill: "sword" not in skill.tags),
         "Whether a skill is magic, which is any that is no sword.", "魔法（剣技でないスキル）かどうか。"),
    word("is_attack: skill -> bool", _tagged("attack"),
         "Whether a skill is tagged attack.", "攻撃スキルかどうか。", scans=_under_way),
    word("is_counter_skill: skill -> bool", _tagged("counter"),
         "Whether a skill is tagged counter.", "反撃スキルかどうか。"),
    word("is_ailment: skill -> bool", _tagged("ailment"),
         "Whether a skill is tagged ailment.", "変化スキルかどうか。"),
    word("is_disrupt: skill -> bool", _tagged("disrupt"),
         "Whether a skill is tagged disrupt.", "妨害スキルかどうか。"),
    word("is_passive: skill -> bool", _tagged("passive"),
         "Whether a skill is tagged passive.", "受動スキルかどうか。"),
    word("is_defence: skill -> bool", _tagged("defence"),
         "Whether a skill is tagged defence.", "防御スキルかどうか。"),
    word("is_heal: skill -> bool", _tagged("heal"),
         "Whether a skill is tagged heal.", "回復スキルかどうか。"),
    word("is_hold: skill -> bool", _tagged("hold"),
         "Whether a skill is tagged hold.", "維持スキルかどうか。", scans=_under_way),
    word("is_boost: skill -> bool", _tagged("boost"),
         "Whether a skill is tagged boost.", "強化スキルかどうか。"),
    word("is_dark: skill -> bool", _of_skill(lambda _, skill: skill.dark),
         "Whether a skill is a dark skill.", "ダークスキルかどうか。"),
    word("reacts_to: skill -> skill -> bool", _of_skill(_reacts_to),
         "Whether the first skill reacts to the second's use or attacks.",
         "1つ目のスキルが、2つ目のスキルの使用や攻撃に反応するか。", scans=lambda *_: 10),
    word("reduces: kind -> skill -> bool",
         lambda view, kind, name: _of_skill(lambda _, skill: probing.reduces(skill, kind))(view, name),
         "Whether a skill reduces damage that has just that attribute.",
         "スキルが、その属性のダメージを軽減するか。", scans=lambda *_: 10),
)
# fmt: on
