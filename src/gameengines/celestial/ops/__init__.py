"""The operations from which skills are composed, and what it takes to write a new effect."""

from gameengines.celestial.match.board import Source
from gameengines.celestial.match.scratch import Match
from gameengines.celestial.operation import Damage, Effect
from gameengines.celestial.ops.effects import (
    Bind,
    Confuse,
    Convert,
    Drain,
    Exhaust,
    Heal,
    LoseOwnSlot,
    LosePanel,
    LoseSlot,
    ReleaseAll,
    Renew,
    Rotate,
    Weaken,
)
from gameengines.celestial.ops.reactions import Cancel, Counter, Divide, Mend, Nullify, Parry, Reduce, Reflect
from gameengines.celestial.ops.traits import Doom, Empower, Undying

__all__ = [
    "Bind",
    "Cancel",
    "Confuse",
    "Convert",
    "Counter",
    "Damage",
    "Divide",
    "Doom",
    "Drain",
    "Effect",
    "Empower",
    "Exhaust",
    "Heal",
    "LoseOwnSlot",
    "LosePanel",
    "LoseSlot",
    "Match",
    "Mend",
    "Nullify",
    "Parry",
    "Reduce",
    "Reflect",
    "ReleaseAll",
    "Renew",
    "Rotate",
    "Source",
    "Undying",
    "Weaken",
]
