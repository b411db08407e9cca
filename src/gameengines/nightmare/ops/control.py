"""Operations on what runs: repeats, copies, jumps, reversals and tokens."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

import attrs

from gameengines.data.validation import instance, one_of
from gameengines.nightmare.actions import Action
from gameengines.nightmare.ops.base import (
    Number,
    Operation,
    as_amount,
    as_effect,
    check_amount,
    check_effect,
    check_formula,
)
from gameengines.nightmare.ops.table import Table
from gameengines.text.phrases import Text


@attrs.frozen
class Repeat(Operation):
    """Do an operation several times.

    Attributes:
        times: How often.
        operation: What is done.
        different: Whether each time must start with another card or player.
    """

    times: int | Number | str = attrs.field(converter=as_amount, validator=check_amount)
    operation: Operation = attrs.field(validator=instance(Operation))
    different: bool = attrs.field(default=False, validator=instance(bool))

    saved_as = "Repeat"

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        table.repeat(self.operation, table.value(self.times), different=self.different)


@attrs.frozen
class If(Operation):
    """Run operations on a condition.

    Attributes:
        condition: A formula in the plan language, such as ``"points self < points opp"``.
        effect: What runs if it is true.
        otherwise: What runs if not.
    """

    condition: str = attrs.field(validator=check_formula)
    effect: tuple[Operation, ...] = attrs.field(converter=as_effect, validator=check_effect)
    otherwise: tuple[Operation, ...] = attrs.field(default=(), converter=as_effect, validator=check_effect)

    saved_as = "If"

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        table.then(self.effect if table.holds(self.condition) else self.otherwise)

    def why_not(self, table: Table) -> str | None:
        return None if table.holds(self.condition) else "condition"


@attrs.frozen
class IfDeck(Operation):
    """Run operations, unless the deck is empty.

    Attributes:
        effect: The operations, in order.
    """

    effect: tuple[Operation, ...] = attrs.field(converter=as_effect, validator=check_effect)

    saved_as = "IfDeck"

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        if table.undrawn:
            table.then(self.effect)

    def why_not(self, table: Table) -> str | None:
        return None if table.undrawn else "empty_deck"


@attrs.frozen
class Copy(Operation):
    """Run the texts of neighbouring cards, in running order, as if printed on the host.

    Attributes:
        count: How many cards.
        side: The ``"next"`` ones or the ``"previous"`` ones.
    """

    count: int | Number | str = attrs.field(converter=as_amount, validator=check_amount)
    side: Literal["next", "previous"] = attrs.field(default="next", validator=one_of("next", "previous"))

    saved_as = "Copy"

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        others = table.ring[1:]
        count = min(table.value(self.count), len(others))
        table.copy(others[:count] if self.side == "next" else others[len(others) - count :])


@attrs.frozen
class Jump(Operation):
    """Set a jump. A card that runs this as its own text locks on to its first target.

    Attributes:
        ahead: How far, as `Rules.goto` reads that.
    """

    ahead: int | Number | str = attrs.field(converter=as_amount, validator=check_amount)

    saved_as = "Jump"
    prompts = (Text("choose where to jump", "ジャンプ先を選んでください"),)

    def options(self, table: Table, picks: tuple[Action, ...]) -> Sequence[Action] | None:
        if picks:
            return None
        ring, host, n = table.ring, table.ring[0], table.value(self.ahead)
        if not table.may_loop or (not table.copying and host.broken):
            return ()
        if not table.copying and host.lock is not None:
            return table.card_options([table.card(host.lock)])
        distances: Sequence[int]
        match table.goto:
            case "fixed":
                distances = (n,)
            case "range":
                distances = n - 1, n, n + 1
            case "either_way":
                distances = n, -n
            case _:  # "far"
                distances = range(n, len(ring) - n + 1)
        return table.card_options([ring[distance % len(ring)] for distance in distances])

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        host, target = table.ring[0], picks[0].target
        table.jump(target)
        if not table.copying and host.lock is None:
            table.lock(host.id, target)

    def why_not(self, table: Table) -> str | None:
        if table.ring[0].broken and not table.copying:
            return "target_gone"
        return None if table.may_loop else "loop_limit"


@attrs.frozen
class Reverse(Operation):
    """Reverse the running direction."""

    saved_as = "Reverse"

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        table.reverse()


@attrs.frozen
class GainToken(Operation):
    """Get a SKIP token, up to `Rules.max_skip_tokens`."""

    saved_as = "GainToken"

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        table.add_token(table.you)
