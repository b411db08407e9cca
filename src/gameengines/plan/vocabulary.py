"""What a game tells the language: its words."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import attrs

from gameengines.data.validation import as_tuple, check_distinct, each, instance
from gameengines.plan.language import types
from gameengines.text.phrases import Text, as_text
from gameengines.text.typed import normal


@attrs.define(eq=False)
class Sieve:
    """A filter that tests each action on its own.

    When only the first match is needed, the rest are not tested.
    """

    test: Callable[[Any, Any], object]

    def __call__(self, view: Any, actions: Sequence[Any]) -> Sequence[Any]:
        return [action for action in actions if self.test(view, action)]

    def first(self, view: Any, actions: Sequence[Any]) -> Sequence[Any]:
        for action in actions:
            if self.test(view, action):
                return (action,)
        return ()


@attrs.frozen(slots=False)
class Command:
    """What a plan yields: a way to narrow the legal actions.

    Attributes:
        narrow: Takes a view and the actions still left, and gives those to keep, in their order. If it gives
            none, the command is ignored.
        early: Whether it comes before the other commands of its plan, as ``forbid`` does.
    """

    narrow: Callable[[Any, Sequence[Any]], Sequence[Any]]
    early: bool = False

    @classmethod
    def keep(cls, test: Callable[[Any, Any], object]) -> Command:
        """Keep the actions for which ``test(view, action)`` is true."""
        return cls(Sieve(test))

    @classmethod
    def drop(cls, test: Callable[[Any, Any], object]) -> Command:
        """Drop the actions for which ``test(view, action)`` is true, early, as ``forbid`` does."""

        def narrow(view: Any, actions: Sequence[Any]) -> Sequence[Any]:
            left = [action for action in actions if not test(view, action)]
            return left if len(left) < len(actions) else ()

        return cls(narrow, early=True)


@attrs.frozen
class Word:
    """One row of a vocabulary.

    Attributes:
        name: What a plan calls it.
        type: Such as ``"player -> [card]"``. A single letter stands for any type.
        meaning: One line for the reference.
        compute: Takes the view, then one argument per ``->`` of the type. Lists are tuples, nil is None, and
            values must be hashable. It is not called if an argument is nil, nor once the choice is settled.
            For a command it takes no view, and returns a `Command`, which gets the view when it narrows.
        abbreviable: Whether any unambiguous start of two or more characters will do for the name.
        choices: If given, a string written as the first argument must be one of these.
    """

    name: str = attrs.field(converter=normal)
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
    """The words that a game of your own adds to the language.

    Attributes:
        words: They join the words of every game, and hide any of the same name.
        rewind: Lets plans use ``at``. It takes a view and a value of the type ``time``, and gives the view
            as it was then, or None.
    """

    words: tuple[Word, ...] = attrs.field(converter=as_tuple, validator=each(instance(Word), at_most=10_000))
    rewind: Callable[[Any, Any], Any] | None = None

    def __attrs_post_init__(self) -> None:
        check_distinct("words", (word.name for word in self.words))
