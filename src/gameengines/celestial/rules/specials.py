"""A special kind of panel and an ability, as data. Each is a name and some traits."""

from __future__ import annotations

import re
from collections.abc import Iterable

import attrs

from gameengines.celestial.rules.operations.base import Trait
from gameengines.data.validation import as_tuple, each, instance, one_of, refuse
from gameengines.text.phrases import Text
from gameengines.text.typed import normal

KINDS = "地火水風剣"
"""The basic kinds of panel, in which costs are written."""
A_WORD = Text(
    "one word of up to 40 letters, digits or '_', as a plan would write it",
    "40文字までの1語（文字・数字・_）",
)
_A_KANJI = Text(f"one kanji, other than {KINDS}", f"{KINDS}以外の漢字1文字")


def check_word(field: str, name: object) -> None:
    if not (isinstance(name, str) and re.fullmatch(r"[^\W\d]\w{0,39}", name) and normal(name) == name):
        raise refuse(field, A_WORD, name)


def check_fit(field: str, traits: Iterable[Trait], bearer: str) -> None:
    """Refuse a trait that would do nothing where it is."""
    for trait in traits:
        if bearer not in trait.fits:
            wanted = Text(f"traits that fit {bearer!r}", f"{bearer!r} に付けられる特性")
            raise refuse(field, wanted, type(trait).__name__)


@attrs.frozen(cache_hash=True, repr=False)
class _Special:
    name: str
    english: str
    traits: tuple[Trait, ...] = attrs.field(
        default=(), kw_only=True, converter=as_tuple, validator=each(instance(Trait), at_most=8)
    )

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"

    def text(self, lang: str = "en") -> str:
        """What it does, with its present numbers."""
        return Text("; ", "。").join(trait.text for trait in self.traits)[lang]


@attrs.frozen(cache_hash=True, repr=False)
class PanelKind(_Special):
    """A special kind of panel. A panel is special while it is not lost, and its present kind is this one.

    Attributes:
        name: The one kanji that patterns write it as.
        english: Its English name: one word, as a plan would write it.
        base: The basic kind that it counts as.
        traits: What each such panel of the current pattern does.
    """

    base: str = attrs.field(validator=one_of(*KINDS))

    json_fields = ("name", "english", "base")

    def __attrs_post_init__(self) -> None:
        if not (isinstance(self.name, str) and re.fullmatch(f"(?![{KINDS}])[一-龥]", self.name)):
            raise refuse("name", _A_KANJI, self.name)
        check_word("english", self.english)
        check_fit("traits", self.traits, "panel")


@attrs.frozen(cache_hash=True, repr=False)
class Ability(_Special):
    """A boss's ability. It is no skill: nothing binds, weakens or takes it.

    Attributes:
        name: Its Japanese name: one word, as a plan would write it.
        english: Its English name, likewise.
        traits: What it does.
    """

    json_fields = ("name", "english")

    def __attrs_post_init__(self) -> None:
        check_word("name", self.name)
        check_word("english", self.english)
        check_fit("traits", self.traits, "ability")
