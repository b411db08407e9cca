"""The operations from which cards are composed, and what it takes to write a new one."""

from gameengines.nightmare.ops.base import Number, Operation
from gameengines.nightmare.ops.bits import (
    AddBit,
    DelayBit,
    GiveBit,
    MoveBit,
    Multiply,
    RemoveBits,
    SwapBits,
    TakeBit,
)
from gameengines.nightmare.ops.control import Copy, GainToken, If, IfDeck, Jump, Repeat, Reverse
from gameengines.nightmare.ops.points import Damage, Defend, Gain, Redirect
from gameengines.nightmare.ops.program import (
    Float,
    InsertCard,
    Lower,
    MoveCard,
    Raise,
    RemovePrevious,
    ReplaceCard,
    ReplaceHost,
    RotateCards,
    SelfDestruct,
    SwapCards,
)
from gameengines.nightmare.ops.table import Table

__all__ = [
    "AddBit",
    "Copy",
    "Damage",
    "Defend",
    "DelayBit",
    "Float",
    "Gain",
    "GainToken",
    "GiveBit",
    "If",
    "IfDeck",
    "InsertCard",
    "Jump",
    "Lower",
    "MoveBit",
    "MoveCard",
    "Multiply",
    "Number",
    "Operation",
    "Raise",
    "Redirect",
    "RemoveBits",
    "RemovePrevious",
    "Repeat",
    "ReplaceCard",
    "ReplaceHost",
    "Reverse",
    "RotateCards",
    "SelfDestruct",
    "SwapBits",
    "SwapCards",
    "Table",
    "TakeBit",
]
