"""Cards as rule text, and the designer's decks."""

from __future__ import annotations

import re
from collections.abc import Mapping
from types import MappingProxyType

import attrs

from gameengines.combinator import terms
from gameengines.core.display import shorten
from gameengines.core.errors import RulesError
from gameengines.core.typed import standard
from gameengines.core.validation import check_type, whole

_MAX_RULE_LENGTH = 200


@attrs.frozen
class Law:
    """A rule, parsed. In `body`, leaf 0 is the card itself and leaf n is its nth argument."""

    name: str
    arity: int
    body: terms.Rows


def _parse_law(rule: str) -> Law:
    def fault(cause: str) -> RulesError:
        return RulesError("bad_rule", f"In the rule {shorten(rule)!r}, {cause}.")

    check_type("rule", rule, str)
    if len(rule) > _MAX_RULE_LENGTH:
        raise fault(f"there are more than {_MAX_RULE_LENGTH} characters")
    sides = standard(rule).split("=")
    if len(sides) != 2:
        raise fault("there must be exactly one '=', as in 'K x y = x'")
    left = sides[0].split()
    if len(left) == 1 and re.fullmatch("[A-Z][a-z]+", left[0]):
        left = list(left[0])  # the designer's own spelling: Sxyz=xz(yz)
    if not left or not re.fullmatch("[A-Z]", left[0]):
        raise fault("the card's name must come first, as one capital letter")
    if len(left) == 1:
        raise fault("the card must take at least one argument")
    for argument in left[1:]:
        if not re.fullmatch("[a-z]", argument):
            raise fault(f"the argument {argument!r} is not one small letter")
        if left.count(argument) > 1:
            raise fault(f"the argument {argument!r} is named twice")

    def leaf(letter: str) -> int:
        if letter not in left:
            raise fault(f"{letter!r} on the right side is neither an argument nor the card itself")
        return left.index(letter)

    if not (body := terms.parse(sides[1], leaf, fault)):
        raise fault("the right side is empty")
    return Law(left[0], len(left) - 1, body)


@attrs.frozen
class Card:
    """A kind of card: a rule such as ``"B x y z = x (y z)"``, its copies in the deck, and its points.

    The right side may name the card itself, and then that very card stays in the space.
    """

    rule: str
    copies: int = attrs.field(default=1, validator=whole(0, 100))
    points: int = attrs.field(default=1, validator=whole(0, 1000))
    _law: Law = attrs.field(
        init=False,
        eq=False,
        repr=False,
        default=attrs.Factory(lambda self: _parse_law(self.rule), takes_self=True),
    )

    @property
    def name(self) -> str:
        """The capital letter that the rule starts with."""
        return self._law.name


_I = Card("I x = x", copies=5, points=5)
_K = Card("K x y = x", copies=4, points=4)
_T = Card("T x y = y x", copies=3, points=3)
_C = Card("C x y z = x z y", copies=2, points=2)
_S = Card("S x y z = x z (y z)")

DECKS: Mapping[str, tuple[Card, ...]] = MappingProxyType(
    {
        "standard": (_I, _K, _T, _C, _S),
        "no_s": (attrs.evolve(_I, copies=6), _K, _T, _C),
        "r": (_I, _K, _T, _C, Card("R w x y z = z y x w")),
        "v": (_I, _K, _T, _C, _S, Card("V x = V")),
    }
)
