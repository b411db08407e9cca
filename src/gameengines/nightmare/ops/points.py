"""Operations on points."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, TypeAlias

import attrs

from gameengines.data.validation import one_of
from gameengines.nightmare.actions import Action
from gameengines.nightmare.ops.base import Number, Operation, as_amount, check_amount
from gameengines.nightmare.ops.table import Table
from gameengines.text.phrases import Text

Whom: TypeAlias = Literal["you", "chosen", "everyone", "on_host", "off_host"]
_check_whom = one_of("you", "chosen", "everyone", "on_host", "off_host")


def _players(table: Table, whom: Whom, picks: tuple[Action, ...]) -> Sequence[int]:
    if whom == "you":
        return (table.you,)
    if whom == "chosen":
        return (picks[0].player,)
    if whom == "everyone":
        return table.players
    return [player for player in table.players if (player in table.ring[0].bits) == (whom == "on_host")]


@attrs.frozen
class Gain(Operation):
    """Give points.

    Attributes:
        amount: How many.
        to: To whom, as for `Damage`.
    """

    amount: int | Number | str = attrs.field(converter=as_amount, validator=check_amount)
    to: Whom = attrs.field(default="you", validator=_check_whom)

    saved_as = "Gain"
    prompts = (Text("choose who gains points", "回復するプレイヤーを選んでください"),)

    def options(self, table: Table, picks: tuple[Action, ...]) -> Sequence[Action] | None:
        return table.player_options() if self.to == "chosen" and not picks else None

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        amount = table.value(self.amount)  # once, since a formula may read the points that this changes
        for player in _players(table, self.to, picks):
            table.gain(player, amount)


@attrs.frozen
class Damage(Operation):
    """Deal damage.

    Attributes:
        amount: How much.
        to: Another, ``"chosen"`` player; ``"you"``; ``"everyone"``; or those who have a bit ``"on_host"``, or
            have none (``"off_host"``).
    """

    amount: int | Number | str = attrs.field(converter=as_amount, validator=check_amount)
    to: Whom = attrs.field(default="chosen", validator=_check_whom)

    saved_as = "Damage"
    prompts = (Text("choose who takes the damage", "ダメージを受けるプレイヤーを選んでください"),)

    def options(self, table: Table, picks: tuple[Action, ...]) -> Sequence[Action] | None:
        return table.player_options() if self.to == "chosen" and not picks else None

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        amount = table.value(self.amount)
        for player in _players(table, self.to, picks):
            table.damage(player, amount)


@attrs.frozen
class Defend(Operation):
    """You take no damage for a while.

    Attributes:
        activations: In how many activations after this one.
    """

    activations: int | Number | str = attrs.field(converter=as_amount, validator=check_amount)

    saved_as = "Defend"

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        table.protect(table.you, table.value(self.activations))


@attrs.frozen
class Redirect(Operation):
    """Regain the damage that you took lately, and pass it on to a chosen player.

    Attributes:
        activations: How many activations before this one count.
    """

    activations: int | Number | str = attrs.field(converter=as_amount, validator=check_amount)

    saved_as = "Redirect"
    prompts = (Text("choose who takes your damage", "ダメージを肩代わりさせるプレイヤーを選んでください"),)

    def options(self, table: Table, picks: tuple[Action, ...]) -> Sequence[Action] | None:
        if picks:
            return None
        return table.player_options() if table.recent_damage(table.value(self.activations)) else ()

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        total = table.recent_damage(table.value(self.activations), forget=True)
        table.gain(table.you, total)
        table.damage(picks[0].player, total)

    def why_not(self, table: Table) -> str | None:
        return "no_damage"
