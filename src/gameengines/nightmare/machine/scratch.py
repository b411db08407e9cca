"""The copy of a position that a step changes, and the changes that operations are made of."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ParamSpec

import attrs

from gameengines.core.events import Event
from gameengines.data.tuples import removed, replaced
from gameengines.nightmare import events as ev
from gameengines.nightmare import formulas
from gameengines.nightmare.actions import Action, Kind, bits_on, naming, numbers_on
from gameengines.nightmare.cards.card import ProgramCard, changed
from gameengines.nightmare.machine.board import FIELDS, Board, Script, Task
from gameengines.nightmare.ops.base import MAX_NUMBER, Number, Operation
from gameengines.nightmare.ops.table import Table
from gameengines.text.errors import RulesError

MAX_LOOPS = 3
_OPTIONS_PER_WORK = 16
_WORK_PER_FORMULA = 4  # besides its calls

P = ParamSpec("P")
_id = operator.attrgetter("id")


class NobodyError(Exception):
    """An operation asked who runs it, but its card runs for nobody."""


class Scratch(Table):
    """A `Board` that can be changed, with the secret `deck`. `events` is None when nobody listens."""

    __slots__ = (*FIELDS, "deck", "events", "script")
    script: Script  # the text now running

    def __init__(self, board: Board, deck: tuple[str, ...], events: list[Event] | None) -> None:
        # Every step starts here and ends in `facts`. Spelling the fields out is several times faster.
        (
            self.rules, self.ring, self.undrawn, self.next_id, self.next_serial, self.work_left,
            self.points, self.players, self.spare_bits, self.tokens, self.shields,
            self.ply, self.claiming, self.backward, self.discards, self.next_bit, self.last_bit,
            self.loops, self.arrivals, self.activations, self.laps, self.wounds,
            self.active, self.runner, self.protected, self.tasks, self.picks,
            self.texts, self.destination, self.doomed, self.at_risk,
            self.question, self.to_move, self.legal, self.outcome,
        ) = board  # fmt: skip
        self.deck = deck
        self.events = events

    def freeze(self) -> Board:
        return tuple.__new__(Board, self.facts())

    def facts(self) -> tuple[Any, ...]:
        """The fields of a `Board`, as a bare tuple."""
        return (
            self.rules, self.ring, self.undrawn, self.next_id, self.next_serial, self.work_left,
            self.points, self.players, self.spare_bits, self.tokens, self.shields,
            self.ply, self.claiming, self.backward, self.discards, self.next_bit, self.last_bit,
            self.loops, self.arrivals, self.activations, self.laps, self.wounds,
            self.active, self.runner, self.protected, self.tasks, self.picks,
            self.texts, self.destination, self.doomed, self.at_risk,
            self.question, self.to_move, self.legal, self.outcome,
        )  # fmt: skip

    def emit(self, event: Callable[P, Event], *args: P.args, **kwargs: P.kwargs) -> None:
        self.work_left -= 1
        if self.events is not None:
            self.events.append(event(*args, **kwargs))

    def fizzle(self, reason: str, script: Script | None = None) -> None:
        """Tell that the running text, or another, came to nothing; but not twice in a row."""
        if self.events is not None:
            script = script or self.script
            if (event := ev.Fizzled(script.id, script.card.name, reason)) not in self.events[-1:]:
                self.events.append(event)

    # Reading

    @property
    def you(self) -> int:
        if self.runner is None:
            raise NobodyError
        return self.runner

    @property
    def copying(self) -> bool:
        return self.script.chain != (self.ring[0].serial,)

    @property
    def may_loop(self) -> bool:
        return self.loops.count(self.ring[0].serial) < MAX_LOOPS

    @property
    def goto(self) -> str:
        return self.rules.goto

    def value(self, amount: int | Number | str) -> int:
        if isinstance(amount, Number):
            return self.script.numbers[amount.index - 1]
        if isinstance(amount, str):
            return min(max(self._evaluate("amount", amount) or 0, 0), MAX_NUMBER)
        return amount

    def holds(self, condition: str) -> bool:
        return bool(self._evaluate("condition", condition))

    def _evaluate(self, kind: str, formula: str) -> int | None:
        value, work = formulas.evaluate(self.freeze(), self.script.numbers, kind, formula)
        self.work_left -= _WORK_PER_FORMULA + work
        return value

    def card(self, id: int | None) -> ProgramCard:
        for card in self.ring:
            if card.id == id:
                return card
        raise _no_card(id)

    def place(self, id: int | None) -> int:
        for place, card in enumerate(self.ring):
            if card.id == id:
                return place
        raise _no_card(id)

    # Offering choices

    def card_options(self, cards: Iterable[ProgramCard], kind: Kind = "card") -> list[Action]:
        options: list[Action] = []
        if kind == "number":
            for card in sorted(cards, key=_id):
                options += numbers_on(card.id)[: len(card.numbers)]
        else:
            options += map(naming(kind), sorted({card.id for card in cards}))
        self.work_left -= len(options) // _OPTIONS_PER_WORK
        return options

    def bit_options(self, fits: Callable[[ProgramCard, int], bool] | None = None) -> list[Action]:
        options: list[Action] = []
        bits = 0
        for card in sorted(self.ring, key=_id):
            if card.bits:
                bits += len(card.bits)
                every = bits_on(card.id)[: len(card.bits)]
                if fits is None:
                    options += every
                    continue
                for place, bit in enumerate(every):
                    if fits(card, place):
                        options.append(bit)
        self.work_left -= bits // _OPTIONS_PER_WORK
        return options

    def player_options(self) -> list[Action]:
        return [naming("player")(player) for player in self.players if player != self.runner]

    # Players

    def gain(self, player: int, amount: int) -> None:
        if amount > 0:
            self._change_points(player, amount)
            self.emit(ev.Gained, player, amount, self.points[player])

    def damage(self, player: int, amount: int) -> None:
        if amount <= 0:
            return
        if player in self.protected:
            self.emit(ev.Prevented, player, amount)
            return
        self._change_points(player, -amount)
        if self.wounds and self.wounds[-1][0] == self.activations:
            earlier, damage = self.wounds[:-1], self.wounds[-1][1]
        else:  # no card's number reaches further back than MAX_NUMBER
            earlier, damage = self.wounds[-MAX_NUMBER:], (0,) * len(self.points)
        self.wounds = (*earlier, (self.activations, replaced(damage, player, damage[player] + amount)))
        self.emit(ev.Damaged, player, amount, self.points[player])

    def _change_points(self, player: int, by: int) -> None:
        points = list(self.points)
        points[player] += by
        self.points, self.loops, self.arrivals = tuple(points), (), 0
        self.at_risk = True

    def recent_damage(self, activations: int, *, forget: bool = False) -> int:
        recent = range(self.activations - min(activations, MAX_NUMBER), self.activations)
        total = 0
        for place, (activation, damage) in enumerate(self.wounds):
            if activation in recent:
                total += damage[self.you]
                if forget:
                    healed = activation, replaced(damage, self.you, 0)
                    self.wounds = replaced(self.wounds, place, healed)
        return total

    def protect(self, player: int, activations: int) -> None:
        self.shields = replaced(self.shields, player, activations)
        self.emit(ev.Protected, player, activations)

    def add_token(self, player: int) -> None:
        held, limit = self.tokens[player], self.rules.max_skip_tokens
        if limit is not None and held >= limit:
            self.fizzle("token_limit")
        elif player in self.players:
            self.tokens = replaced(self.tokens, player, held + 1)
            self.emit(ev.TokenGained, player)

    # Bits

    def add_bit(self, id: int | None, player: int) -> None:
        card = self.card(id)
        if card.full:
            self.fizzle("card_full")
        else:
            self.put_bit(card, player)
            self.emit(ev.BitAdded, player, card.id, card.name)

    def remove_bit(self, id: int | None, index: int | None) -> None:
        card, place = self._bit(id, index)
        self.lift_bit(card, place)
        self.at_risk = True
        self.emit(ev.BitRemoved, card.bits[place], card.id, card.name)

    def move_bit(self, id: int | None, index: int | None, to: int | None) -> None:
        (card, place), target = self._bit(id, index), self.card(to)
        if target.full:
            self.fizzle("card_full")
        else:
            self.lift_bit(card, place)
            self.put_bit(self.card(to), card.bits[place], delayed=card.delayed[place])
            self.emit(ev.BitMoved, card.bits[place], card.id, card.name, target.id)

    def recolour_bit(self, id: int | None, index: int | None, player: int) -> None:
        card, place = self._bit(id, index)
        self.update(changed(card, bits=replaced(card.bits, place, player)))
        self.at_risk = True
        self.emit(ev.BitRecoloured, card.bits[place], player, card.id, card.name)

    def delay_bit(self, id: int | None, index: int | None) -> None:
        card, place = self._bit(id, index)
        self.update(changed(card, delayed=replaced(card.delayed, place, True)))
        self.emit(ev.BitDelayed, card.bits[place], card.id, card.name)

    def put_bit(self, card: ProgramCard, player: int, *, delayed: bool = False) -> None:
        self.update(changed(card, bits=(*card.bits, player), delayed=(*card.delayed, delayed)))

    def lift_bit(self, card: ProgramCard, place: int) -> None:
        self.update(changed(card, bits=removed(card.bits, place), delayed=removed(card.delayed, place)))
        if card.id == self.ring[0].id:  # the later bits move up, and so must the marks among them
            if place < self.next_bit:
                self.next_bit -= 1
            if place < self.last_bit:
                self.last_bit -= 1

    def _bit(self, id: int | None, index: int | None) -> tuple[ProgramCard, int]:
        card = self.card(id)
        return card, _place_of("bit", card, index, len(card.bits))

    # Cards

    def update(self, card: ProgramCard) -> None:
        self.ring = replaced(self.ring, self.place(card.id), card)

    def change_number(self, id: int | None, index: int | None, by: int) -> None:
        card = self.card(id)
        place = _place_of("number", card, index, len(card.numbers))
        new = min(max(card.numbers[place] + by, 0), MAX_NUMBER)
        self.update(changed(card, numbers=replaced(card.numbers, place, new)))
        self.emit(ev.NumberChanged, card.id, card.name, place + 1, card.numbers[place], new)

    def lock(self, id: int | None, target: int | None) -> None:
        card = self.card(id)
        self.update(attrs.evolve(card, lock=target, broken=False))
        if target is not None:
            self.emit(ev.Locked, card.id, card.name, self.card(target).id)

    def arrange(self, cards: Sequence[ProgramCard], moved: Iterable[ProgramCard]) -> None:
        order, present = list(map(_id, cards)), {card.id: card for card in self.ring}
        if sorted(order) != sorted(present):
            raise RulesError("bad_card", "arrange takes each card of the ring once.")
        host = order.index(self.ring[0].id)
        self.ring = tuple([present[id] for id in order[host:] + order[:host]])
        for card in moved:
            self.emit(ev.CardMoved, card.id, card.name, order[order.index(card.id) - 1])

    def insert_card(self, after: int | None) -> None:
        if not self.deck:
            self.fizzle("empty_deck")
        else:
            gap, card = self.place(after) + 1, self._draw(self.next_id)
            self.next_id += 1
            self.ring = (*self.ring[:gap], card, *self.ring[gap:])
            self.emit(ev.CardInserted, card.id, card.name, self.ring[gap - 1].id)

    def replace_card(self, id: int | None) -> None:
        if not self.deck:
            self.fizzle("empty_deck")
        else:
            old = self.card(id)
            new = changed(self._draw(old.id), bits=old.bits, delayed=old.delayed)
            self.update(new)
            self.emit(ev.CardReplaced, new.id, new.name, old.name)
            self._discard(old)

    def remove_card(self, id: int | None) -> None:
        if id == self.ring[0].id:
            self.doomed = True
        else:
            self.take_out(self.card(id))

    def take_out(self, card: ProgramCard) -> None:
        self.ring = removed(self.ring, self.place(card.id))
        self.at_risk = True
        self.emit(ev.CardRemoved, card.id, card.name, card.bits)
        self._discard(card)

    def _draw(self, id: int) -> ProgramCard:
        card, serial = self.rules.card(self.deck[0]), self.next_serial
        self.deck, self.undrawn = self.deck[1:], removed(self.undrawn, self.undrawn.index(card.name))
        self.next_serial += 1
        return ProgramCard(id=id, card=card, serial=serial, numbers=card.numbers)

    def _discard(self, gone: ProgramCard) -> None:
        self.discards += (gone.name,)
        if self.destination == gone.id:
            self.destination = None
            self.emit(ev.Fizzled, gone.id, gone.name, "jump_lapsed")
        for card in self.ring:
            if card.lock == gone.id:
                self.update(attrs.evolve(card, lock=None, broken=True))

    # What runs next

    def then(self, effect: Sequence[Operation]) -> None:
        if len(effect) == 1:  # as for most cards
            self.tasks += (Task(effect[0], self.script),)
        else:
            self.tasks += tuple([Task(operation, self.script) for operation in reversed(effect)])

    def repeat(self, operation: Operation, times: int, *, different: bool = False) -> None:
        if times > 0:
            self.tasks += (Task(operation, self.script, times, taken=() if different else None),)

    def copy(self, cards: Sequence[ProgramCard]) -> None:
        chain, starts = self.script.chain, []
        for card in cards:
            script = Script(card.card, card.id, card.numbers, (*chain, card.serial))
            if card.serial in chain:
                self.fizzle("already_running", script)
            else:
                starts.append(Task(None, script))
        self.tasks += tuple(reversed(starts))
        self.work_left -= 2 * len(cards)

    def jump(self, id: int | None) -> None:
        if self._count_loop():
            self.destination = self.card(id).id

    def reverse(self) -> None:
        if self._count_loop():
            self.ring = (self.ring[0], *reversed(self.ring[1:]))
            self.backward = not self.backward
            self.emit(ev.Reversed, "backward" if self.backward else "forward")

    def _count_loop(self) -> bool:
        if not self.may_loop:
            self.fizzle("loop_limit")
            return False
        self.loops += (self.ring[0].serial,)
        return True


def _no_card(id: int | None) -> RulesError:
    return RulesError("unknown_card", f"The program has no card {id}.")


def _place_of(kind: str, card: ProgramCard, index: int | None, count: int) -> int:
    if index is None or not 1 <= index <= count:
        raise RulesError("bad_card", f"The program has no {kind} {card.id}.{index}.")
    return index - 1
