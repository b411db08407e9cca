"""Changes to cards and skills, as options give them. Every game finds the names in the same way."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Protocol, TypeVar

from gameengines.data.options import bad_option
from gameengines.data.validation import any_of, as_tuple, refuse
from gameengines.text.phrases import Text
from gameengines.text.typed import did_you_mean, fold, nearest


class _Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T", bound=_Named)
Change = TypeVar("Change")
_TWICE = Text("this is also changed as {other}.", "これは {other} でも変更されています。")


def find(name: str, known: Mapping[str, T]) -> T | None:
    """What has exactly that name, or else the only one that differs in case, width or spacing alone."""
    if name in known:
        return known[name]
    alike = {each.name: each for key, each in known.items() if _letters(key) == _letters(name[:200])}
    return alike.popitem()[1] if len(alike) == 1 else None


def named_or_listed(
    option: str, given: str | Iterable[T], known: Mapping[str, tuple[T, ...]]
) -> tuple[T, ...]:
    """A deck, from its name or from its cards."""
    if not isinstance(given, str):
        return as_tuple(given)
    if given not in known:
        raise refuse(option, any_of(known), given)
    return known[given]


def _letters(name: str) -> str:
    return fold(name).replace("_", "").replace("-", "")


def hint(name: str, known: Mapping[str, object]) -> Text:
    """A question to follow the sentence that refuses a name; empty if no known name is near."""
    guess = nearest(name, known)
    return Text(" ", "") + did_you_mean(guess) if guess else Text("")


def changed(
    option: str,
    changes: Mapping[str, Change],
    known: Mapping[str, T],
    apply: Callable[[str, T | None, Change], T | Text],
) -> dict[str, T]:
    """Each changed or new card, by its own name.

    Args:
        option: The option's key, for errors.
        changes: Each change, under a name as it was typed.
        known: The cards that can be changed, under each of their names.
        apply: Makes a card from its typed name, the known card if there is one, and the change. If there is
            no such card and the change does not make a new one, it gives the reason instead.
    """
    done: dict[str, T] = {}
    spellings: dict[str, str] = {}
    for name, change in changes.items():
        if isinstance(card := apply(name, find(name, known), change), Text):
            raise bad_option(f"{option}.{name}", card + hint(name, known))
        if (other := spellings.setdefault(card.name, name)) != name:
            raise bad_option(f"{option}.{name}", _TWICE.format(other=other))
        done[card.name] = card
    return done
