"""A study in which one option takes a series of values: which figures to follow, and where a card is fair."""

from __future__ import annotations

from collections.abc import Sequence

from gameengines.study.variants.estimates import MARGIN, Estimate, as_estimate, is_vague, samples_needed
from gameengines.study.variants.findings import Findings
from gameengines.text.phrases import COMMA, Text

_FAIR = Text(
    "{card} is fair at {values}: measured to ±{margin:.0f} points, it is worth as much as an ordinary card.",
    "{card} は {values} なら適正です（±{margin:.0f}ポイントの精度で、普通のカードと価値に差がありません）。",
)
_WEAK = Text(
    "{card} is weaker than an ordinary card at {values}.", "{card} は {values} だと普通のカードより弱いです。"
)
_STRONG = Text(
    "{card} is stronger than an ordinary card at {values}.",
    "{card} は {values} だと普通のカードより強いです。",
)
_TOO_FEW = Text(
    "The games are too few to judge {card} at {values}: "
    "about {needed} pairs of games would do (--pairs {needed}).",
    "試合数が少なすぎて、{values} のときの {card} は判定できません。"
    "約{needed}組の試合が必要です（--pairs {needed}）。",
)


def value_of(found: Findings) -> str:
    """A swept variant is named as in ``goal=20``. The value may have an equals sign of its own."""
    return found.name.split("=", 1)[-1]


def curves(variants: Sequence[Findings]) -> list[dict[str, Estimate]]:
    """For each figure that is followed, its estimate at each value that has one."""
    return [
        *filter(None, [_worths(variants)]),
        {value_of(found): found.skill for found in variants},
        {value_of(found): found.seats[0] for found in variants},
        {value_of(found): found.median for found in variants},
    ]


def verdict(variants: Sequence[Findings]) -> list[Text]:
    """Where the one card that was tried is fair, weak or strong, and where the games cannot say."""
    groups: dict[Text, dict[str, Estimate]] = {_FAIR: {}, _WEAK: {}, _STRONG: {}, _TOO_FEW: {}}
    for value, worth in _worths(variants).items():
        groups[_judgement(worth)][value] = worth
    return [
        sentence.format(
            card=next(iter(worths.values())).title,
            values=COMMA.join(f'"{value}"' if " " in value else value for value in worths),
            margin=100 * MARGIN,
            needed=samples_needed(worths.values()),
        )
        for sentence, worths in groups.items()
        if worths
    ]


def _judgement(worth: Estimate) -> Text:
    if worth.clear:
        return _STRONG if worth.value > 0 else _WEAK
    return _TOO_FEW if is_vague(worth) else _FAIR


def _worths(variants: Sequence[Findings]) -> dict[str, Estimate]:
    if len({card.name for found in variants for card in found.cards}) != 1:
        return {}
    return {value_of(found): as_estimate(card) for found in variants for card in found.cards}
