"""What a skill can react to. A new trigger is one more entry of `TRIGGERS`."""

from __future__ import annotations

import enum
from collections.abc import Callable, Collection
from typing import NamedTuple

import attrs

from gameengines.core.text import Text


class Moment(enum.Enum):
    """A point at which the engine lets skills react."""

    USE = "use"  # step 2 of using a skill
    ATTACK = "attack"  # steps 3 and 5 of an attack


class Occasion(NamedTuple):
    """A use or an attack, as a trigger sees it. `tags` are those of its skill."""

    moment: Moment
    tags: Collection[str]
    counter: bool = False


@attrs.frozen
class Trigger:
    """Skills, rules files and saves give a trigger by its `name`. `test` narrows its `moment`."""

    name: str
    says: Text
    moment: Moment
    test: Callable[[Occasion], bool]

    def fires_on(self, occasion: Occasion) -> bool:
        return occasion.moment is self.moment and self.test(occasion)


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
            "attack_only",
            Text("to an attack, not a counterattack", "反撃以外の攻撃に対して"),
            Moment.ATTACK,
            lambda attack: not attack.counter,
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
    )
}
