"""What a game tells the language: its words."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any

import attrs

from gameengines.core.text import Text, as_text
from gameengines.core.typed import standard
from gameengines.core.validation import as_tuple, check_distinct, each, instance
from gameengines.plan import types


@attrs.frozen(slots=False)
class Command:
    """What a plan yields. `narrow` takes a view and the actions still left, and gives those to keep.

    If it gives none, the command is ignored. An `early` command comes before the others of its plan.
    """

    narrow: Callable[[Any, Sequence[Any]], Sequence[Any]]
    early: bool = False

    @classmethod
    def keep(cls, test: Callable[[Any, Any], object]) -> Command:
        """Keep the actions for which ``test(view, action)`` is true."""
        return cls(lambda view, actions: [action for action in actions if test(view, action)])

    @classmethod
    def drop(cls, test: Callable[[Any, Any], object]) -> Command:
        """Drop the actions for which ``test(view, action)`` is true, early, as ``forbid`` does."""

        def narrow(view: Any, actions: Sequence[Any]) -> Sequence[Any]:
            left = [action for action in actions if not test(view, action)]
            return left if len(left) < len(actions) else ()

        return cls(narrow, early=True)


@attrs.frozen
class Word:
    """One row of a vocabulary: a `name`, its `type`, its one-line `meaning`, and how to `compute` it.

    `compute` takes the view, then one argument per ``->`` of the type. Lists are tuples, nil is None, and
    values must be hashable. It is not called if an argument is nil. For a command it takes no view, and
    returns a `Command`, which gets the view when it narrows.

    An `abbreviable` name may be cut to any unambiguous start of two or more characters. If there are
    `choices`, a string written as the first argument must be one of them.
    """

    name: str = attrs.field(converter=standard)
    type: str
    meaning: Text = attrs.field(converter=as_text)
    compute: Callable[..., object]
    abbreviable: bool = attrs.field(default=False, kw_only=True)
    choices: tuple[str, ...] | None = attrs.field(default=None, kw_only=True)

    def __attrs_post_init__(self) -> None:
        types.parse_signature(self.type)

    @classmethod
    def constant(
        cls, name: str, type: str, meaning: Text | str, value: object, *, abbreviable: bool = False
    ) -> Word:
        """A word that always has the same value, such as the name of a card."""
        return cls(name, type, meaning, Constant(value), abbreviable=abbreviable)


@attrs.frozen
class Constant:
    value: object

    def __call__(self, view: object = None) -> object:
        return self.value


@attrs.frozen(slots=False, eq=False)
class Vocabulary:
    """A game's `words`. They add to the common ones, and hide any of the same name.

    With `rewind`, plans can use ``at``: it takes a view and a value of the type ``time``, and gives the
    view as it was then, or None.
    """

    words: tuple[Word, ...] = attrs.field(converter=as_tuple, validator=each(instance(Word), at_most=10_000))
    rewind: Callable[[Any, Any], Any] | None = None

    def __attrs_post_init__(self) -> None:
        check_distinct("words", (word.name for word in self.words))

    @functools.cached_property
    def _by_name(self) -> dict[str, Word]:
        return {word.name: word for word in self.words}

    def _starting(self, start: str) -> list[Word]:
        return [word for word in self.words if word.abbreviable and word.name.startswith(start)]
