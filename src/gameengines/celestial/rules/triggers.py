"""What a skill can react to. A new trigger is one more entry of `TRIGGERS`."""

from __future__ import annotations

import enum
from collections.abc import Callable, Collection
from typing import NamedTuple

import attrs

from gameengines.text.phrases import Text


class Moment(enum.Enum):
    """A point at which the engine lets skills react."""

    USE = "use"  # step 2 of using a skill
    ATTACK = "attack"  # steps 3 and 5 of an attack


class Occasion(NamedTuple):
    """A use or an attack, as a trigger sees it. `tags` and `cost` are those of its skill.

    `is_response` tells an answer from an action, and a counterattack from an attack.
    """

    moment: Moment
    tags: Collection[str]
    cost: str
    is_response: bool = False


@attrs.frozen
class Trigger:
    """Skills, rules files and saves give a trigger by its `name`.

    It fires at its `moment`, or at both if that is None, whenever `test` is true.
    """

    name: str
    says: Text
    moment: Moment | None
    test: Callable[[Occasion], bool]

    def fires_on(self, occasion: Occasion) -> bool:
        return self.moment in (occasion.moment, None) and self.test(occasion)


def _is_fire_to_parry(occasion: Occasion) -> bool:
    if occasion.moment is Moment.ATTACK:
        return "火" in occasion.cost and occasion.is_response
    return "火" in occasion.cost and ("attack" in occasion.tags or "disrupt" in occasion.tags)


TRIGGERS = {
    trigger.name: trigger
    for trigger in (
        Trigger(
            "attack_or_counter",
            Text("to any attack or counterattack", "攻撃・反撃に対して"),
            Moment.ATTACK,
            lambda attack: True,
        ),
        Trigger(
            "sword",
            Text("to a sword's attack or counterattack", "剣の攻撃・反撃に対して"),
            Moment.ATTACK,
            lambda attack: "sword" in attack.tags,
        ),
        Trigger(
            "fire_or_sword",
            Text("to an attack or counterattack of 火 or a sword", "火か剣の攻撃・反撃に対して"),
            Moment.ATTACK,
            lambda attack: "火" in attack.cost or "sword" in attack.tags,
        ),
        Trigger(
            "fire",
            Text(
                "to the use of a 火 skill that attacks or disrupts, or to a 火 counterattack",
                "火の攻撃・妨害スキルの使用か、火の反撃に対して",
            ),
            None,
            _is_fire_to_parry,
        ),
        Trigger(
            "attack_only",
            Text("to an attack, not a counterattack", "反撃以外の攻撃に対して"),
            Moment.ATTACK,
            lambda attack: not attack.is_response,
        ),
        Trigger(
            "use",
            Text("to the use of any skill", "スキルの使用に対して"),
            Moment.USE,
            lambda use: True,
        ),
        Trigger(
            "attack_use",
            Text("to the use of an attack skill", "攻撃スキルの使用に対して"),
            Moment.USE,
            lambda use: "attack" in use.tags,
        ),
        Trigger(
            "magic_use",
            Text("to the use of magic", "魔法の使用に対して"),
            Moment.USE,
            lambda use: "sword" not in use.tags,
        ),
        Trigger(
            "disrupt_action",
            Text("to an action that disrupts and does not attack", "攻撃でない妨害スキルの行動に対して"),
            Moment.USE,
            lambda use: "disrupt" in use.tags and not ("attack" in use.tags or use.is_response),
        ),
    )
}
