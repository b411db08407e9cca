"""What one run of a card's text does, summed up from its operations. No card is known by its name."""

from __future__ import annotations

import operator
import threading
import weakref
from typing import NamedTuple

import attrs

from gameengines.nightmare import ops
from gameengines.nightmare.actions import RUN
from gameengines.nightmare.cards.card import Card, ProgramCard
from gameengines.nightmare.dealing import from_position
from gameengines.nightmare.machine import flow
from gameengines.nightmare.machine.scratch import Scratch
from gameengines.nightmare.ops.base import check_amount
from gameengines.nightmare.rules import Rules

# Worth is in points gained. The figures are fitted to self-play by tests/benchmarks/nightmare_fit.py.
DAMAGE = 0.92
ONCE = 0.50  # the share of its worth that a text keeps if it destroys its own card
AGAIN = 0.41  # and that a trick keeps when it is repeated
CRAFT: dict[type[ops.Operation], float] = {
    ops.AddBit: 2.01,
    ops.Copy: 0.19,
    ops.Defend: 0.30,
    ops.DelayBit: 0.76,
    ops.Float: 0.60,
    ops.GainToken: 1.62,
    ops.GiveBit: 0.10,
    ops.InsertCard: 0.09,
    ops.Jump: 0.25,
    ops.Lower: 1.22,
    ops.MoveBit: 1.46,
    ops.MoveCard: 1.27,
    ops.Multiply: 0.20,
    ops.Raise: 0.87,
    ops.Redirect: 0.34,
    ops.RemoveBits: 3.57,
    ops.RemovePrevious: 0.65,
    ops.ReplaceCard: 0.69,
    ops.Reverse: 0.49,
    ops.RotateCards: 0.59,
    ops.SwapBits: 2.30,
    ops.SwapCards: 0.26,
    ops.TakeBit: 5.64,
}
_HARMLESS = (ops.AddBit, ops.GainToken, ops.Lower, ops.Raise)
_MAX_CACHED = 4096
_MAX_READ = 64  # operations of one card
_PROBE_WORK = 200
_TYPICAL_FORMULA = 2


class Profile(NamedTuple):
    """One run of a text. Profiles add up field by field."""

    gain: float = 0  # to the runner
    hit: float = 0  # damage to one other player
    near: float = 0  # damage to each other player with a bit on the host
    far: float = 0  # and to each without
    worth: float = 0  # of all this, and of what it does to bits and cards
    once: int = 0  # whether the host is gone afterwards
    jump: int = 0  # how far
    removes: int = 0  # how many cards before the host
    before: int = 0  # how many cards it copies on each side
    after: int = 0
    floats: int = 0
    risks: int = 0  # how many of its operations could do the runner harm

    def plus(self, other: Profile) -> Profile:
        return tuple.__new__(Profile, map(operator.add, self, other))


_UNKNOWN = Profile(worth=0.5, risks=1)


def built_in(operation: object) -> bool:
    return type(operation).__module__.startswith(ops.__name__)


class Profiles(dict[tuple[str, tuple[int, ...]], Profile]):
    """The profiles of one deck, by name and numbers, each worked out when first wanted."""

    def __init__(self, rules: Rules) -> None:
        self.rules = attrs.evolve(rules)  # a copy, so that the cache's weak key can be collected
        self._reading = threading.RLock()  # `_unread` counts for one card at a time
        by_worth = sorted(rules.deck, key=lambda card: self[card.name, card.numbers].worth)
        self.typical = by_worth[len(by_worth) // 2]

    def __missing__(self, key: tuple[str, tuple[int, ...]]) -> Profile:
        if len(self) >= _MAX_CACHED:
            self.clear()
        card, numbers = self.rules.card(key[0]), key[1]
        with self._reading:
            self._unread = _MAX_READ
            self[key] = profile = self._sum(card.effect, numbers) if card.runs != "vacant" else Profile()
        return profile

    def _sum(self, effect: tuple[ops.Operation, ...], numbers: tuple[int, ...]) -> Profile:
        total = Profile()
        for operation in effect:
            total = total.plus(self._read(operation, numbers))
        return total

    def _read(self, operation: ops.Operation, numbers: tuple[int, ...]) -> Profile:
        kind = type(operation)
        self._unread -= 1
        if self._unread < 0:
            return _UNKNOWN
        if not built_in(operation):
            try:
                return self._probe(operation, numbers)
            except Exception:  # it was written for another board than the probe's, and may be sound there
                return _UNKNOWN
        amounts = [
            _typical(getattr(operation, field.name), numbers)
            for field in attrs.fields(kind)  # type: ignore[arg-type]
            if field.validator is check_amount
        ]
        n, craft = amounts[0] if amounts else 1, CRAFT.get(kind, 0.0)
        match operation:
            case ops.Damage(to=whom):
                return self._harm(whom, n)
            case ops.Gain(to=whom):
                return self._harm(whom, -n)
            case ops.Repeat(operation=inner, different=different):
                each = self._read(inner, numbers)
                times = min(n, self.rules.players - 1) if different and each.hit else n
                total = tuple.__new__(Profile, [value * times for value in each])
                return (
                    total
                    if each.gain or each.hit or each.far
                    else total._replace(worth=each.worth * _tired(n))
                )
            case ops.If(effect=effect, otherwise=otherwise):
                both = self._sum(effect + otherwise, numbers)
                return Profile(worth=both.worth / 2, risks=1 + both.risks)
            case ops.IfDeck(effect=effect):
                return self._sum(effect, numbers)
            case ops.Copy(side="next"):
                return Profile(worth=craft * _tired(n), after=n, risks=n)
            case ops.Copy():
                return Profile(worth=craft * _tired(n), before=n, risks=n)
            case ops.Float():
                return Profile(worth=craft * bool(n), floats=n, risks=n)
            case ops.Jump():
                return Profile(worth=craft, jump=n, risks=1)
            case ops.RemovePrevious():
                return Profile(worth=craft * _tired(n), removes=n, risks=n)
            case ops.SelfDestruct() | ops.ReplaceHost():
                return Profile(once=1, risks=1)
        return Profile(worth=craft * _tired(n), risks=n * (kind not in _HARMLESS))

    def _harm(self, whom: str, n: float) -> Profile:
        gain = -n if whom in ("you", "everyone", "on_host") else 0
        hit = n if whom == "chosen" else 0
        near = n if whom in ("everyone", "on_host") else 0
        far = n if whom in ("everyone", "off_host") else 0
        worth = gain + DAMAGE * (far + hit / (self.rules.players - 1))
        risks = min(gain, hit, near, far) < 0
        return Profile(gain, hit, near, far, worth=0 if whom == "everyone" else worth, risks=risks)

    def _probe(self, operation: ops.Operation, numbers: tuple[int, ...]) -> Profile:
        """The profile of a user's own operation: the best that it does on a small board."""
        card = Card("PROBE", numbers=numbers, effect=(operation,))
        rules = attrs.evolve(self.rules, deck=(card,))
        start = from_position([card.name] * 2 * rules.players, [card.name], rules=rules)
        table = Scratch(start.board, (card.name,), None)
        while table.claiming:
            flow.answer(table, table.legal[0])
        before = table.freeze()
        table.work_left = _PROBE_WORK
        flow.answer(table, RUN)
        asked, results = table.freeze(), []
        for first in asked.legal if asked.active and asked.legal else [None]:
            table = Scratch(asked, asked.undrawn, None)
            if first is not None:
                flow.answer(table, first)
            while table.active and table.legal:
                flow.answer(table, table.legal[0])
            gain, *others = [new - old for new, old in zip(table.points, before.points, strict=True)]
            far = -sum(others) / len(others)
            bits = _bit_lead(table.ring) - _bit_lead(before.ring)
            worth = gain + DAMAGE * far + CRAFT[ops.AddBit] * bits + _UNKNOWN.worth
            results.append(Profile(gain=gain, near=far, far=far, worth=worth, risks=1))
        return max(results, key=lambda profile: profile.worth)


def _typical(amount: int | ops.Number | str, numbers: tuple[int, ...]) -> int:
    if isinstance(amount, ops.Number):
        return numbers[amount.index - 1]
    return _TYPICAL_FORMULA if isinstance(amount, str) else amount


def _tired(n: int) -> float:
    """The worth of doing a trick n times, where once is worth 1.

    Each repeat is worth less than the one before.
    """
    return (1 - AGAIN**n) / (1 - AGAIN)


def _bit_lead(ring: tuple[ProgramCard, ...]) -> int:
    return sum(1 if owner == 0 else -1 for card in ring for owner in card.bits)


_cache: weakref.WeakKeyDictionary[Rules, Profiles] = weakref.WeakKeyDictionary()


def profiles_of(rules: Rules) -> Profiles:
    if (profiles := _cache.get(rules)) is None:
        profiles = _cache[rules] = Profiles(rules)
    return profiles
