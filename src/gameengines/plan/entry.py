"""The library's own words, which tell the compiler more about themselves than a `Word` must."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal

import attrs

from gameengines.plan.vocabulary import Word
from gameengines.text.phrases import Text


@attrs.frozen
class Entry(Word):
    """A word, and what is known of it in advance.

    A command is applied only at the `questions` that it lists (None is any), and if it is `named`, only when
    the question is about its first argument. One that lists questions, and finds nothing to do among some
    actions, must find nothing among fewer of them. `scans` takes what `compute` takes, and says through how
    many items that will go. `values` are all the strings that the word can give. A `raw` word gets the `Run`
    in place of the view, and is computed even when an argument is nil.

    `depends_on` says what the word reads besides the position, so that a cache knows when a choice can be
    reused: the ``"actions"`` taken so far in this turn, the number of the ``"turn"`` or of the ``"bout"``, or
    the ``"history"``, which is earlier turns, the dice that were rolled and the count of all actions. A word
    without arguments that depends on the turn or the bout must read nothing but those and the rules.
    """

    questions: tuple[str, ...] | None = None
    named: bool = False
    scans: Callable[..., int] | None = None
    values: tuple[str, ...] = ()
    raw: bool = False
    depends_on: Literal["actions", "turn", "bout", "history"] | None = None


def word(signature: str, compute: Callable[..., object], en: str, ja: str, **known: Any) -> Entry:
    """A row of a table of words, from a signature such as ``"HP: player -> int"``."""
    name, type = signature.split(": ")
    return Entry(name, type, Text(en, ja), compute, **known)


def as_entry(plain: Word) -> Entry:
    return plain if isinstance(plain, Entry) else Entry(**attrs.asdict(plain, recurse=False))
