"""Changes to cards, and new cards, as options give them. Their keys are a lasting format."""

from __future__ import annotations

from typing import Any, Literal

import attrs

from gameengines.data import codec
from gameengines.data.options import decode_option
from gameengines.data.validation import change_of
from gameengines.nightmare import ops
from gameengines.nightmare.cards.card import Card
from gameengines.text.phrases import Text

OPERATIONS = [cls for cls in map(vars(ops).__getitem__, ops.__all__) if ops.Operation in cls.__mro__[1:]]


@attrs.frozen
class CardChange:
    """What to change about a card. A new card needs an effect.

    Attributes:
        copies: How many are in the deck.
        numbers: The figures on it, which its text and effect write as "{1}", "{2}" and so on.
        effect: The operations that it runs, in order.
        text: What it says.
        note: A longer explanation.
        runs: When a bit's owner is asked and agrees, always for each bit, or only when it is vacant.
        claim_for: Whose bit goes on it when it is claimed.
    """

    copies: int | None = change_of(Card, "copies")
    numbers: tuple[int, ...] | None = change_of(Card, "numbers")
    effect: tuple[ops.Operation, ...] | None = change_of(Card, "effect")
    text: Text | None = None
    note: Text | None = None
    runs: Literal["asked", "always", "vacant"] | None = None
    claim_for: Literal["claimer", "another"] | None = None


def changed_card(name: str, card: Card | None, given: object) -> Card | Text:
    change = decode_option(given, CardChange, OPERATIONS, f"cards.{name}")
    if card is None and change.effect is None:
        return Text(
            "no such card. A new one needs an effect.",
            "このカードはありません。追加するには effect が必要です。",
        )
    data: dict[str, Any] = codec.encode(card) if card else {"name": name}
    if card and change.effect not in (None, card.effect):
        del data["text"], data["note"]  # which tell of another effect
    operations = codec.by_name(OPERATIONS)
    data |= {key: value for key, value in codec.encode(change, operations).items() if value is not None}
    data.setdefault("text", ", ".join(operation["type"] for operation in data["effect"]))
    return decode_option(data, Card, operations.values(), f"cards.{name}")
