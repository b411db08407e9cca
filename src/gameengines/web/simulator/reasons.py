"""The reasons for a battle's choices, in the words of the page's cards."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from gameengines import PlanError, Record, Text, celestial
from gameengines.web.simulator.form import Form

_CARD = Text("Plan {}", "プラン{}")
_LINE = re.compile(r"(?:plan \d+, |プラン\d+、)?(?:line |(?=\d+行目))(\d+)(?:行目)?")  # as reasons cite one


class Card(NamedTuple):
    name: str
    sentence: str | None  # if menus can make it
    branches: bool


Cards = dict[int, Card | None]  # by the line of a side's plans


def cards_of(form: Form, side: str, character: celestial.Character) -> Cards:
    """The page sends the text of each card as `a-plan` or `b-plan`."""
    source, end = form.typed(side)["plans"], 0
    found: Cards = {}
    for number, text in enumerate(form.cards(f"{side}-plan"), 1):
        if (start := source.find(text, end)) < 0:
            break
        end = start + len(text)
        card = Card(_CARD[form.lang].format(number), _sentence(text, character, form.lang), "else" in text)
        for line in range(source.count("\n", 0, start) + 1, source.count("\n", 0, end) + 2):
            found[line] = None if line in found else card  # a line that two plans share names neither
    return found


def _sentence(text: str, character: celestial.Character, lang: str) -> str | None:
    try:
        filled = celestial.templates.reopen(text, lang, character)
    except PlanError:
        return None
    return filled[0].sentence if len(filled) == 1 and filled[0] else None


def reword(reason: str, cards: Cards, lang: str) -> str:
    """Reword a line of `explain` to name the page's plan cards, instead of line numbers and code."""
    colon = Text(": ", "：")[lang]

    def name(cited: re.Match[str]) -> str:
        card = cards.get(int(cited[1]))
        return card.name if card and card.sentence else cited[0]

    cited = _LINE.search(reason, reason.find(" ← ") + 1)
    if not cited or not (card := cards.get(int(cited[1]))):
        return reason
    before, after = reason[: cited.start()], reason[cited.end() :]
    is_verdict = before == ">   "
    if not card.sentence:
        place = card.name + Text(", ", "、")[lang] + cited[0]
        return before + place + _LINE.sub(name, after) if is_verdict else reason
    if is_verdict:
        command, _, verdict = after.partition(colon)
        # A sentence with two branches would not say which of them the verdict is on.
        words = card.sentence + (f" ({command.strip(', ')})" if card.branches else "")
        return f"{before}{card.name}{colon}{words} → {_LINE.sub(name, verdict)}"
    return before + card.name + ("" if after.startswith(colon) else after)


def choosers(record: Record[Any]) -> Iterator[int]:
    """The seat behind each choice that `explain` gives reasons for."""
    state = record.start
    for step in record.steps():
        if len(celestial.view(state, step.player).legal_actions) > 1:
            yield step.player
        state = step.state
