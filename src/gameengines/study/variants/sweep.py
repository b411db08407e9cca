"""A study in which one option takes a series of values: which figures to follow, and where a card is fair."""

from __future__ import annotations

from collections.abc import Sequence

from gameengines.study.variants.estimates import Estimate, as_estimate
from gameengines.study.variants.findings import Findings
from gameengines.text.phrases import COMMA, Text


def value_of(found: Findings) -> str:
    """A swept variant is named as in ``goal=20``."""
    return found.name.rpartition("=")[2]


def curves(variants: Sequence[Findings]) -> list[list[Estimate]]:
    """For each figure that is followed, its estimate at each value."""
    worth = [[as_estimate(found.cards[0]) for found in variants]] if _has_one_card(variants) else []
    return [
        *worth,
        [found.skill for found in variants],
        [found.seats[0] for found in variants],
        [found.length for found in variants],
    ]


def verdict(variants: Sequence[Findings]) -> Text | None:
    """A card is fair where it cannot be told from an ordinary one, which is worth 0."""
    if not _has_one_card(variants):
        return None
    fair = [value_of(found) for found in variants if found.cards[0].low <= 0 <= found.cards[0].high]
    text = (
        Text(
            "{card} may be fair at {values}: there its interval includes 0, the worth of an ordinary card.",
            "{card} は {values} なら適正の可能性があります（区間が、普通のカードの価値である0を含みます）。",
        )
        if fair
        else Text(
            "{card} is fair at none of these values: no interval includes 0, the worth of an ordinary card.",
            "{card} はどの値でも適正ではありません（どの区間も、普通のカードの価値である0を含みません）。",
        )
    )
    return text.format(card=variants[0].cards[0].title, values=COMMA.join(fair))


def _has_one_card(variants: Sequence[Findings]) -> bool:
    tried = {tuple(card.name for card in found.cards) for found in variants}
    return len(tried) == 1 and len(tried.pop()) == 1
