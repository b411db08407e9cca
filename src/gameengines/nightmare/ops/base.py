"""What a card's effect is made of."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar

import attrs

from gameengines.core.codec import Tagged
from gameengines.core.text import Text
from gameengines.core.validation import as_tuple, check_whole, each, instance, whole
from gameengines.nightmare.actions import Action

MAX_NUMBER = 20
MAX_NUMBERS = 9


@attrs.frozen
class Number:
    """One of the card's changeable numbers, counting from 1, as an operation's amount."""

    index: int = attrs.field(validator=whole(1, MAX_NUMBERS))


class Operation(Tagged):
    """One part of an effect. To add your own, derive an ``attrs.frozen`` class with annotated fields."""

    __slots__ = ()

    prompts: ClassVar[tuple[Text, ...]] = (Text("choose", "選んでください"),)
    """Why each choice is asked, in order. The last serves for any further ones."""

    def options(self, table: Table, picks: tuple[Action, ...]) -> Sequence[Action] | None:
        """The options of the next choice, given the `picks` so far; None when no more are needed.

        A single option is taken without asking, and with none the operation is left out. This must not
        change the table.
        """
        return None

    def apply(self, table: Table, picks: tuple[Action, ...]) -> None:
        """Change the table, once all the choices are made."""
        raise NotImplementedError


def check_amount(_: object, field: attrs.Attribute[Any], value: object) -> None:
    if not isinstance(value, Number):
        check_whole(field.name, value, 0, MAX_NUMBER)


def as_effect(effect: Operation | Sequence[Operation]) -> tuple[Operation, ...]:
    return (effect,) if isinstance(effect, Operation) else as_tuple(effect)


check_effect = each(instance(Operation), at_most=32)

# Last, because the types form a circle: a table holds cards, which hold operations, which take a table.
from gameengines.nightmare.ops.table import Table  # noqa: E402
