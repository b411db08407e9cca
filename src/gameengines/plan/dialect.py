"""The language as one game speaks it: its words, and what the game can say about their use."""

from __future__ import annotations

import bisect
import enum
import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from gameengines.plan.common import COMMON
from gameengines.plan.entry import Entry, as_entry
from gameengines.plan.vocabulary import Constant, Word
from gameengines.text.phrases import Text
from gameengines.text.typed import normal, standard


class Open(enum.Enum):
    """An argument whose value is not written in the plan."""

    ANY = enum.auto()
    SELF = enum.auto()


class Flaw(NamedTuple):
    """Why a use of a word is in vain: a warning's code, and its cause."""

    code: str
    cause: Text


class Dialect:
    """A game's words, with the hooks by which the compiler asks the game about them.

    The defaults serve any `Vocabulary`, and each of our games overrides some. A *homonym* is a second word
    with the name of another; it is chosen only where its type is the one expected.
    """

    title: ClassVar[str] = "this game"
    view_type: ClassVar[type] = object
    item_type: ClassVar[str | None] = None  # of the constants that name cards or skills
    random_questions: ClassVar[tuple[str, ...]] = ()  # at which the actions left may be drawn from at random
    type_names: ClassVar[Mapping[str, Text]] = {}
    synonyms: ClassVar[Mapping[str, str]] = {}
    """For a word, what people write in its place, separated by spaces. An error then asks if it was meant."""

    def __init__(
        self,
        words: Iterable[Word],
        rewind: Callable[[Any, Any], Any] | None = None,
        homonyms: Iterable[Entry] = (),
    ) -> None:
        own = {word.name: as_entry(word) for word in words}
        self.homonyms = {word.name: word for word in homonyms}
        self.words = (*own.values(), *self.homonyms.values())
        self.by_name = COMMON | own
        self.rewind = rewind

    @functools.cached_property
    def _abbreviable(self) -> list[str]:
        return sorted(word.name for word in self.words if word.abbreviable)

    def starting(self, start: str) -> list[Entry]:
        """The words that `start` could be short for."""
        first, last = (bisect.bisect_left(self._abbreviable, start + end) for end in ("", "\U0010ffff"))
        return [self.by_name[name] for name in self._abbreviable[first:last]]

    def reference(self) -> tuple[Entry, ...]:
        """The game's words, without the names of its cards or skills, then the common ones."""
        own = [
            word
            for word in self.words
            if word.type != self.item_type or not isinstance(word.compute, Constant)
        ]
        listed = {word.name for word in self.words}
        return (*own, *(word for word in COMMON.values() if word.name not in listed))

    def question(self, view: Any) -> str | None:
        """The question that is asked. With None, any command may concern it."""
        return None

    def subject(self, view: Any) -> object:
        """What the question is about, for the commands that name it."""
        return None

    def draws_at_random(self, view: Any) -> bool:
        """At one of the `random_questions`: whether the action is drawn by lot from those left."""
        return True

    def silenced(self, view: Any) -> Mapping[int, Text]:
        """The plans that give no commands now, by their place from 0, each with the reason."""
        return {}

    def rewinding(self, view: Any, time: Any) -> int:
        """How many items `rewind` must go through to reach that time.

        They count toward the plan's limit on work.
        """
        return 0

    def flaw(self, word: str, arguments: Sequence[Any]) -> Flaw | None:
        """Why this use of a word can never do anything, whatever happens in the game; None if it can."""
        return None

    def overrules(self, word: str, argument: Any) -> Iterable[tuple[str, Any]]:
        """The commands that can no longer change the choice once this one has acted, each with its first
        argument.
        """
        return ()

    def obstacle(self, view: Any, word: str, argument: Any) -> Text | None:
        """Why no legal action fits a command."""
        return None

    def default(self, view: Any) -> Text:
        """What the first legal action amounts to."""
        return Text("the first legal action", "選べる最初の行動")


def chosen(typed: str, choices: Sequence[str]) -> str | None:
    """The choice that a typed string names.

    Failing an exact match, it is the only choice that differs in look-alike signs alone.
    """
    if (spelt := normal(typed)) in choices:
        return spelt
    looks = standard(spelt)
    alike = [choice for choice in choices if standard(choice) == looks]
    return alike[0] if len(alike) == 1 else None
