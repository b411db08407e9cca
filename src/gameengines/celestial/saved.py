"""What a save keeps of Celestial Gaze. These names and shapes are part of the save format."""

from __future__ import annotations

import re

import attrs

from gameengines.celestial.match.dice import scripted
from gameengines.celestial.opening import opening
from gameengines.celestial.rules.options import Rules, follows_rulebook
from gameengines.celestial.rules.sheet import Sheet
from gameengines.celestial.state import State, dice_of, sealed_of
from gameengines.core.stream import KEY_BYTES, Stream
from gameengines.data.validation import refuse
from gameengines.text.phrases import Text


@attrs.frozen
class Setup:
    rules: Rules
    sheets: tuple[Sheet, Sheet]
    dice: tuple[int, ...]
    key: str

    @classmethod
    def of(cls, state: State) -> Setup:
        (one, other), dice = state.board.fighters, dice_of(state)
        return cls(state.board.rules, (one.sheet, other.sheet), dice.script, dice.stream.key.hex())

    def start(self) -> State:
        if not re.fullmatch(f"[0-9a-f]{{{2 * KEY_BYTES}}}", self.key):
            raise refuse(
                "key", Text("{n} hexadecimal digits", "{n}桁の16進数").format(n=2 * KEY_BYTES), "..."
            )
        return opening(self.rules, self.sheets, scripted(self.dice, Stream(bytes.fromhex(self.key))))

    @staticmethod
    def facts(state: State) -> object:
        fighters = [
            (
                (fighter.hp, fighter.vitality, fighter.current),
                [[(panel.own, panel.confused, panel.status) for panel in row] for row in fighter.panels],
                [(slot.skill.name, slot.weaken, slot.bound, slot.lost) for slot in fighter.slots],
                [(hold.slot, hold.pattern, hold.panels, hold.keeps) for hold in fighter.holds],
            )
            for fighter in state.board.fighters
        ]
        facts = state.board.turn, state.board.first, fighters
        return (*facts, _further_facts(state)) if follows_rulebook(state.board.rules) else facts


def _further_facts(state: State) -> object:
    """What the digest has covered since revision 3."""
    fighters = [
        (
            (fighter.reflexes, fighter.intelligence, fighter.bonus, fighter.lost_patterns),
            [[(panel.ailments, panel.snared) for panel in row] for row in fighter.panels],
            [(place.ailments, place.lost) for places in (fighter.slots, fighter.plans) for place in places],
        )
        for fighter in state.board.fighters
    ]
    facts = state.board.bout, str(sealed_of(state)), fighters
    lingering = [[each.skill.name for each in fighter.lingering] for fighter in state.board.fighters]
    return (*facts, lingering) if any(lingering) else facts
