"""Operations on bits."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from gameengines.nightmare.actions import Action
from gameengines.nightmare.cards.card import ProgramCard
from gameengines.nightmare.ops.base import Number, Operation, as_amount, check_amount
from gameengines.nightmare.ops.table import Table
from gameengines.text.phrases import Text


def _with_room(table: Table, cards: Sequence[ProgramCard]) -> list[Action]:
    return table.card_options([card for card in cards if not card.full])


def _owner(table: Table, bit: Action) -> int:
    return table.card(bit.target).bits[bit.place]


@attrs.frozen
class AddBit(Operation):
    """A chosen card other than the host gets a new bit of yours."""

    saved_as = "AddBit"
    prompts = (Text("choose the card that gets your new bit", "自分のビットを置くカードを選んでください"),)

    def options(self, table: Table, picks: tuple[Action, ...]) -> Sequence[Action] | None:
        return None if picks else _with_room(table, table.ring[1:])

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        table.add_bit(picks[0].target, table.you)


@attrs.frozen
class GiveBit(Operation):
    """Any chosen card gets a new bit of another, chosen player."""

    saved_as = "GiveBit"
    prompts = (
        Text("choose who gets a new bit", "ビットを得るプレイヤーを選んでください"),
        Text("choose the card for that bit", "そのビットを置くカードを選んでください"),
    )

    def options(self, table: Table, picks: tuple[Action, ...]) -> Sequence[Action] | None:
        if not picks:
            return table.player_options()
        return _with_room(table, table.ring) if len(picks) == 1 else None

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        table.add_bit(picks[1].target, picks[0].player)


@attrs.frozen
class Multiply(Operation):
    """Each player with a bit on the host gets new bits there, while there is room.

    Attributes:
        count: How many each.
    """

    count: int | Number | str = attrs.field(converter=as_amount, validator=check_amount)

    saved_as = "Multiply"

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        owners = sorted([*set(table.ring[0].bits)] * table.value(self.count))
        for player in owners:
            table.add_bit(table.ring[0].id, player)
            if table.ring[0].full:
                break


@attrs.frozen
class MoveBit(Operation):
    """Move a chosen bit to a card adjacent to its own."""

    saved_as = "MoveBit"
    prompts = (
        Text("choose a bit to move", "動かすビットを選んでください"),
        Text("choose the adjacent card to move it to", "移動先の隣のカードを選んでください"),
    )

    def options(self, table: Table, picks: tuple[Action, ...]) -> Sequence[Action] | None:
        if not picks:
            return table.bit_options()
        if len(picks) == 2:
            return None
        ring, place = table.ring, table.place(picks[0].target)
        return _with_room(table, [ring[place - 1], ring[(place + 1) % len(ring)]] if len(ring) > 1 else [])

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        bit, to = picks
        table.move_bit(bit.target, bit.index, to.target)


@attrs.frozen
class SwapBits(Operation):
    """Two chosen bits, of different colours and on different cards, trade colours."""

    saved_as = "SwapBits"
    prompts = (
        Text("choose a bit to swap", "交換するビットを選んでください"),
        Text("choose the bit to swap it with", "交換相手のビットを選んでください"),
    )

    def options(self, table: Table, picks: tuple[Action, ...]) -> Sequence[Action] | None:
        if not picks:
            present = {(card.id, owner) for card in table.ring for owner in card.bits}
            owners = [owner for _, owner in present]
            of_owner = {owner: owners.count(owner) for owner in set(owners)}

            def has_partner(card: ProgramCard, place: int) -> bool:
                unfit = len(set(card.bits)) + of_owner[card.bits[place]] - 1  # same card, or same colour
                return len(present) > unfit

            return table.bit_options(has_partner)
        if len(picks) == 2:
            return None
        id, owner = picks[0].target, _owner(table, picks[0])
        return table.bit_options(lambda card, place: card.id != id and card.bits[place] != owner)

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        one, other = picks
        first, second = _owner(table, one), _owner(table, other)
        table.recolour_bit(one.target, one.index, second)
        table.recolour_bit(other.target, other.index, first)


@attrs.frozen
class TakeBit(Operation):
    """A chosen bit that is not yours becomes yours."""

    saved_as = "TakeBit"
    prompts = (Text("choose a bit to make yours", "自分の色に変えるビットを選んでください"),)

    def options(self, table: Table, picks: tuple[Action, ...]) -> Sequence[Action] | None:
        you = table.you
        return None if picks else table.bit_options(lambda card, place: card.bits[place] != you)

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        table.recolour_bit(picks[0].target, picks[0].index, table.you)


@attrs.frozen
class DelayBit(Operation):
    """A chosen bit without a token gets one, and so misses its next run."""

    saved_as = "DelayBit"
    prompts = (Text("choose a bit to delay", "1回休ませるビットを選んでください"),)

    def options(self, table: Table, picks: tuple[Action, ...]) -> Sequence[Action] | None:
        return None if picks else table.bit_options(lambda card, place: not card.delayed[place])

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        table.delay_bit(picks[0].target, picks[0].index)


@attrs.frozen
class RemoveBits(Operation):
    """Remove chosen bits from a chosen card.

    Attributes:
        count: How many.
    """

    count: int | Number | str = attrs.field(converter=as_amount, validator=check_amount)

    saved_as = "RemoveBits"
    prompts = (Text("choose a card to remove bits from", "ビットを取り除くカードを選んでください"),)

    def options(self, table: Table, picks: tuple[Action, ...]) -> Sequence[Action] | None:
        if picks:
            return None
        return table.card_options([card for card in table.ring if card.bits and table.value(self.count)])

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        table.repeat(_RemoveBit(picks[0].target), table.value(self.count))


@attrs.frozen
class _RemoveBit(Operation):
    id: int | None

    prompts = (Text("choose a bit to remove", "取り除くビットを選んでください"),)

    def options(self, table: Table, picks: tuple[Action, ...]) -> Sequence[Action] | None:
        return None if picks else table.bit_options(lambda card, _: card.id == self.id)

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        table.remove_bit(self.id, picks[0].index)
