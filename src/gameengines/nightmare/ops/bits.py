"""Operations on bits."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import attrs

from gameengines.core.text import Text
from gameengines.core.tuples import replaced
from gameengines.nightmare import events as ev
from gameengines.nightmare.actions import Action, Actions, indexed
from gameengines.nightmare.card import MAX_BITS, ProgramCard
from gameengines.nightmare.operation import Amount, Operation, check_amount
from gameengines.nightmare.table import Table


def _bits(table: Table, fits: Callable[[ProgramCard, int], bool] | None = None) -> list[Action]:
    """``bit`` actions for the bits that fit, each given as its card and its place there."""
    options: list[Action] = []
    for card in table.by_id():
        if card.bits:
            every = indexed("bit", card.id, len(card.bits))
            options += (
                every if fits is None else [bit for place, bit in enumerate(every) if fits(card, place)]
            )
    return options


def _picked(table: Table, bit: Action) -> tuple[ProgramCard, int]:
    return table.card(bit.target), (bit.index or 0) - 1


def _with_room(table: Table, cards: Sequence[ProgramCard]) -> list[Action]:
    return table.card_options([card for card in cards if len(card.bits) < MAX_BITS])


def _recolour(table: Table, card: ProgramCard, place: int, player: int) -> None:
    table.update(card._with_bits(replaced(card.bits, place, player), card.delayed))
    table.tell(ev.BitRecoloured, card.bits[place], player, card.id, card.name)


@attrs.frozen
class AddBit(Operation):
    """A chosen card other than the host gets a new bit of yours."""

    prompts = (Text("choose the card that gets your new bit", "自分のビットを置くカードを選んでください"),)

    def options(self, table: Table, picks: Actions) -> Sequence[Action] | None:
        return None if picks else _with_room(table, table.ring[1:])

    def apply(self, table: Table, picks: Actions) -> None:
        table.add_bit(picks[0].target, table.you)


@attrs.frozen
class GiveBit(Operation):
    """Any chosen card gets a new bit of another, chosen player."""

    prompts = (
        Text("choose who gets a new bit", "ビットを得るプレイヤーを選んでください"),
        Text("choose the card for that bit", "そのビットを置くカードを選んでください"),
    )

    def options(self, table: Table, picks: Actions) -> Sequence[Action] | None:
        if not picks:
            return table.player_options()
        return _with_room(table, table.ring) if len(picks) == 1 else None

    def apply(self, table: Table, picks: Actions) -> None:
        table.add_bit(picks[1].target, picks[0].target or 0)


@attrs.frozen
class Multiply(Operation):
    """Each player with a bit on the host gets `count` new bits there, while there is room."""

    count: Amount = attrs.field(validator=check_amount)

    def apply(self, table: Table, picks: Actions) -> None:
        host = table.ring[0]
        for player in sorted(set(host.bits)):
            for _ in range(table.value(self.count)):
                table.add_bit(host.id, player)


@attrs.frozen
class MoveBit(Operation):
    """Move a chosen bit to a card adjacent to its own."""

    prompts = (
        Text("choose a bit to move", "動かすビットを選んでください"),
        Text("choose the adjacent card to move it to", "移動先の隣のカードを選んでください"),
    )

    def options(self, table: Table, picks: Actions) -> Sequence[Action] | None:
        if not picks:
            return _bits(table)
        if len(picks) == 2:
            return None
        ring, place = table.ring, table.place(picks[0].target)
        return _with_room(table, [ring[place - 1], ring[(place + 1) % len(ring)]] if len(ring) > 1 else [])

    def apply(self, table: Table, picks: Actions) -> None:
        (card, place), to = _picked(table, picks[0]), table.card(picks[1].target)
        table.lift_bit(card, place)
        table.put_bit(to, card.bits[place], card.delayed[place])
        table.tell(ev.BitMoved, card.bits[place], card.id, card.name, to.id)


@attrs.frozen
class SwapBits(Operation):
    """Two chosen bits, of different colours and on different cards, trade colours."""

    prompts = (
        Text("choose a bit to swap", "交換するビットを選んでください"),
        Text("choose the bit to swap it with", "交換相手のビットを選んでください"),
    )

    def options(self, table: Table, picks: Actions) -> Sequence[Action] | None:
        if not picks:
            present = {(card.id, owner) for card in table.ring for owner in card.bits}

            def has_partner(card: ProgramCard, place: int) -> bool:
                return any(id != card.id and owner != card.bits[place] for id, owner in present)

            return _bits(table, has_partner)
        if len(picks) == 2:
            return None
        first, at = _picked(table, picks[0])
        return _bits(table, lambda card, place: card.id != first.id and card.bits[place] != first.bits[at])

    def apply(self, table: Table, picks: Actions) -> None:
        (one, here), (other, there) = _picked(table, picks[0]), _picked(table, picks[1])
        _recolour(table, one, here, other.bits[there])
        _recolour(table, other, there, one.bits[here])


@attrs.frozen
class TakeBit(Operation):
    """A chosen bit that is not yours becomes yours."""

    prompts = (Text("choose a bit to make yours", "自分の色に変えるビットを選んでください"),)

    def options(self, table: Table, picks: Actions) -> Sequence[Action] | None:
        return None if picks else _bits(table, lambda card, place: card.bits[place] != table.runner)

    def apply(self, table: Table, picks: Actions) -> None:
        _recolour(table, *_picked(table, picks[0]), table.you)


@attrs.frozen
class DelayBit(Operation):
    """A chosen bit without a token gets one, and so misses its next run."""

    prompts = (Text("choose a bit to delay", "1回休ませるビットを選んでください"),)

    def options(self, table: Table, picks: Actions) -> Sequence[Action] | None:
        return None if picks else _bits(table, lambda card, place: not card.delayed[place])

    def apply(self, table: Table, picks: Actions) -> None:
        card, place = _picked(table, picks[0])
        table.update(card._with_bits(card.bits, replaced(card.delayed, place, True)))
        table.tell(ev.BitDelayed, card.bits[place], card.id, card.name)


@attrs.frozen
class RemoveBits(Operation):
    """Remove `count` chosen bits from a chosen card."""

    count: Amount = attrs.field(validator=check_amount)

    prompts = (Text("choose a card to remove bits from", "ビットを取り除くカードを選んでください"),)

    def options(self, table: Table, picks: Actions) -> Sequence[Action] | None:
        if picks:
            return None
        return table.card_options([card for card in table.ring if card.bits and table.value(self.count)])

    def apply(self, table: Table, picks: Actions) -> None:
        table.repeat(_RemoveBit(picks[0].target), table.value(self.count))


@attrs.frozen
class _RemoveBit(Operation):
    id: int | None

    prompts = (Text("choose a bit to remove", "取り除くビットを選んでください"),)

    def options(self, table: Table, picks: Actions) -> Sequence[Action] | None:
        return None if picks else indexed("bit", self.id, len(table.card(self.id).bits))

    def apply(self, table: Table, picks: Actions) -> None:
        table.remove_bit(self.id, picks[0].index or 0)
