"""Cards as rule text, and the designer's decks."""

from __future__ import annotations

import re
from collections.abc import Mapping
from types import MappingProxyType

import attrs

from gameengines.combinator.logic import terms
from gameengines.data.validation import as_int, check_type, whole
from gameengines.text.display import shorten
from gameengines.text.errors import RulesError
from gameengines.text.phrases import Text
from gameengines.text.typed import standard

_MAX_RULE_LENGTH = 200


@attrs.frozen
class Law:
    """A rule, parsed. In `body`, leaf 0 is the card itself and leaf n is its nth argument."""

    name: str
    arity: int
    body: terms.Rows


def _parse_law(rule: str) -> Law:
    def fault(cause: Text, **fields: object) -> RulesError:
        text = Text("In the rule {rule!r}, {cause}.", "規則 {rule!r}：{cause}。")
        return RulesError("bad_rule", text.format(rule=shorten(rule), cause=cause.format(**fields)))

    check_type("rule", rule, str)
    if len(rule) > _MAX_RULE_LENGTH:
        raise fault(Text("there are more than {n} characters", "{n}文字を超えています"), n=_MAX_RULE_LENGTH)
    sides = re.split("=>?|->|[→⇒]", standard(rule))
    if len(sides) != 2:
        raise fault(
            Text(
                "there must be exactly one '=', as in 'K x y = x'", "「K x y = x」のように「=」が1つ必要です"
            )
        )
    left = sides[0].split()
    if len(left) == 1 and re.fullmatch("[A-Z][A-Za-z]+", left[0]):
        left = list(left[0])  # the designer's own spellings: Sxyz=xz(yz) and IX→X
    if not left or not re.fullmatch("[A-Z]", left[0]):
        raise fault(
            Text(
                "the card's name must come first, as one capital letter",
                "先頭にカード名（大文字1字）が必要です",
            )
        )
    if len(left) == 1:
        raise fault(Text("the card must take at least one argument", "引数が1つ以上必要です"))
    for argument in left[1:]:
        if not re.fullmatch("[A-Za-z]", argument):
            raise fault(
                Text("the argument {x!r} is not one letter", "引数 {x!r} は英字1字にしてください"), x=argument
            )
        if left.count(argument) > 1:
            raise fault(Text("the argument {x!r} is named twice", "引数 {x!r} が重複しています"), x=argument)

    def leaf(letter: str) -> int:
        if letter not in left:
            cause = Text(
                "{x!r} on the right side is neither an argument nor the card itself",
                "右辺の {x!r} は引数でもカード自身でもありません",
            )
            raise fault(cause, x=letter)
        return left.index(letter)

    if not (body := terms.parse(sides[1], leaf, fault)):
        raise fault(Text("the right side is empty", "右辺が空です"))
    return Law(left[0], len(left) - 1, body)


@attrs.frozen
class Card:
    """A kind of card.

    Attributes:
        rule: Such as ``"B x y z = x (y z)"``, or ``"BXYZ→X(YZ)"``. The right side may name the card itself,
            and then that very card stays in the space.
        copies: How many are in the deck.
        points: What each is worth.
    """

    rule: str
    copies: int = attrs.field(default=1, converter=as_int, validator=whole(0, 100))
    points: int = attrs.field(default=1, converter=as_int, validator=whole(0, 1000))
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


def law_of(card: Card) -> Law:
    return card._law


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
"""The decks ``"standard"``, ``"no_s"``, ``"r"`` and ``"v"``."""
