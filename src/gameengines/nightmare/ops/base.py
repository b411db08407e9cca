"""What a card's effect is made of."""

# Annotations here are not postponed: attrs copies a converter's into the classes of other modules.
from collections.abc import Sequence
from typing import Any, ClassVar, Self

import attrs

from gameengines.data.codec import Shorthand, Tagged
from gameengines.data.validation import Whole, as_int, as_tuple, each, instance, refuse, whole
from gameengines.nightmare.actions import MAX_NUMBERS, Action
from gameengines.text.phrases import Text

MAX_NUMBER = 20
MAX_FORMULA = 300  # characters


@attrs.frozen
class Number(Shorthand):
    """One of the card's changeable numbers, as an operation's amount. A rules file writes it as ``"{1}"``.

    Attributes:
        index: Which of `Card.numbers`, from 1.
    """

    index: int = attrs.field(converter=as_int, validator=whole(1, MAX_NUMBERS))

    text_pattern = r"\{[1-9]\}"

    @classmethod
    def from_text(cls, text: str) -> Self:
        """The number that a text such as ``"{1}"`` names."""
        return cls(int(text[1]))


class Operation(Tagged):
    """One part of an effect. To add your own, derive an ``attrs.frozen`` class with annotated fields.

    An amount is a whole number from 0 to 20, a `Number`, or a formula in the plan language, such as
    ``"length (owners host)"``.

    Attributes:
        saved_as: What saves and rules files call this very class. Without one, the class's name serves.
        prompts: Why each choice is asked, in order. The last serves for any further ones.
    """

    __slots__ = ()

    prompts: ClassVar[tuple[Text, ...]] = (Text("choose", "選んでください"),)

    def options(self, table: "Table", picks: tuple[Action, ...]) -> Sequence[Action] | None:
        """The options of the next choice, given the `picks` so far; None when no more are needed.

        A single option is taken without asking, and with none the operation is left out. This must not
        change the table.
        """
        return None

    def apply(self, table: "Table", picks: tuple[Action, ...]) -> None:
        """Change the table, once all the choices are made."""
        raise NotImplementedError

    def why_not(self, table: "Table") -> str | None:
        """Why it has just done nothing, as the reason of a `events.Fizzled`; None leaves that to the log."""
        return None


def numbers_in(operation: Any) -> list[Number]:
    """The operation's amounts that are read from its card."""
    return [value for value in attrs.astuple(operation, recurse=False) if isinstance(value, Number)]


def as_amount(amount: int | Number | str) -> int | Number | str:
    return amount if isinstance(amount, Number | str) else as_int(amount)


def check_formula(_: object, field: "attrs.Attribute[Any]", value: object) -> None:
    if not (isinstance(value, str) and value.strip() and len(value) <= MAX_FORMULA):
        wanted = Text("a formula of up to {n} characters", "{n}文字以内の式").format(n=MAX_FORMULA)
        raise refuse(field.name, wanted, value)


class _Amount(Whole):
    def __call__(self, owner: object, field: "attrs.Attribute[Any]", value: object) -> None:
        if isinstance(value, str):
            check_formula(owner, field, value)
        elif not isinstance(value, Number):
            super().__call__(owner, field, value)


check_amount = _Amount(0, MAX_NUMBER)


def as_effect(effect: Operation | Sequence[Operation]) -> tuple[Operation, ...]:
    return (effect,) if isinstance(effect, Operation) else as_tuple(effect)


check_effect = each(instance(Operation), at_most=32)

# Last, because the types form a circle: a table holds cards, which hold operations, which take a table.
from gameengines.nightmare.ops.table import Table  # noqa: E402
