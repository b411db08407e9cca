"""Operations on what runs: repeats, copies, jumps, reversals and tokens."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

import attrs

from gameengines.core.text import Text
from gameengines.core.tuples import replaced
from gameengines.core.validation import instance, one_of
from gameengines.nightmare import events as ev
from gameengines.nightmare.actions import Action, Actions, action
from gameengines.nightmare.board import Script
from gameengines.nightmare.operation import Amount, Operation, as_effect, check_amount, check_effect
from gameengines.nightmare.table import Table

MAX_LOOPS = 3
MAX_TEXTS = 100


@attrs.frozen
class Repeat(Operation):
    """Do an operation so many `times`. With `different`, no card or player is its first pick twice."""

    times: Amount = attrs.field(validator=check_amount)
    operation: Operation = attrs.field(validator=instance(Operation))
    different: bool = attrs.field(default=False, validator=instance(bool))

    def apply(self, table: Table, picks: Actions) -> None:
        table.repeat(self.operation, table.value(self.times), different=self.different)


@attrs.frozen
class IfDeck(Operation):
    """Run `effect`, unless the deck is empty."""

    effect: tuple[Operation, ...] = attrs.field(converter=as_effect, validator=check_effect)

    def apply(self, table: Table, picks: Actions) -> None:
        if table.deck:
            table.then(self.effect)


@attrs.frozen
class Copy(Operation):
    """Run the texts of the ``"next"`` or ``"previous"`` `count` cards, in running order, as the host's."""

    count: Amount = attrs.field(validator=check_amount)
    side: Literal["next", "previous"] = attrs.field(default="next", validator=one_of("next", "previous"))

    def apply(self, table: Table, picks: Actions) -> None:
        others, chain = table.ring[1:], table.script.chain
        count = min(table.value(self.count), len(others))
        for card in reversed(others[:count] if self.side == "next" else others[len(others) - count :]):
            if card._serial not in chain:
                table.begin(Script(card.card, card.id, card.numbers, (*chain, card._serial)), [_START_COPY])


@attrs.frozen
class _StartCopy(Operation):
    def apply(self, table: Table, picks: Actions) -> None:
        if table.texts < MAX_TEXTS:
            card = table.script.card
            table.texts += 1
            table.tell(ev.Copied, table.script.id, card.name)
            if card.runs != "vacant":
                table.then(card.effect)


_START_COPY = _StartCopy()


def _may_loop(table: Table) -> bool:
    return table.loops.count(table.ring[0]._serial) < MAX_LOOPS


@attrs.frozen
class Jump(Operation):
    """Set a jump to the card so far `ahead`, as `Rules.goto` reads that. A card's own jump locks on."""

    ahead: Amount = attrs.field(validator=check_amount)

    prompts = (Text("choose where to jump", "ジャンプ先を選んでください"),)

    def options(self, table: Table, picks: Actions) -> Sequence[Action] | None:
        if picks:
            return None
        ring, host, n = table.ring, table.ring[0], table.value(self.ahead)
        if not _may_loop(table) or (self._is_own(table) and host.broken):
            return ()
        if self._is_own(table) and host.lock is not None:
            return (action("card", host.lock),)
        distances: Sequence[int]
        match table.rules.goto:
            case "fixed":
                distances = (n,)
            case "range":
                distances = n - 1, n, n + 1
            case "either_way":
                distances = n, -n
            case "far":
                distances = range(n, len(ring) - n + 1)
        return table.card_options([ring[distance % len(ring)] for distance in distances])

    def apply(self, table: Table, picks: Actions) -> None:
        host = table.ring[0]
        table.jump = picks[0].target
        table.loops += (host._serial,)
        if self._is_own(table) and host.lock is None:
            table.update(attrs.evolve(host, lock=table.jump))

    def _is_own(self, table: Table) -> bool:
        return table.script.chain == (table.ring[0]._serial,)


@attrs.frozen
class Reverse(Operation):
    """Reverse the running direction."""

    def apply(self, table: Table, picks: Actions) -> None:
        if _may_loop(table):
            table.loops += (table.ring[0]._serial,)
            table.ring = table.ring[:1] + table.ring[:0:-1]
            table.backward = not table.backward
            table.tell(ev.Reversed, "backward" if table.backward else "forward")


@attrs.frozen
class GainToken(Operation):
    """Get a SKIP token, up to `Rules.max_skip_tokens`."""

    def apply(self, table: Table, picks: Actions) -> None:
        held, limit = table.tokens[table.you], table.rules.max_skip_tokens
        if limit is None or held < limit:
            table.tokens = replaced(table.tokens, table.you, held + 1)
            table.tell(ev.TokenGained, table.you)
