"""A game's deck, its tokens and its rules, as one page to print and cut."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from gameengines.core.items import Item, price_of
from gameengines.core.spec import NO_OPTIONS, GameSpec
from gameengines.games import find
from gameengines.study import pages
from gameengines.text import svg
from gameengines.text.display import width
from gameengines.text.errors import RulesError
from gameengines.text.phrases import Text, as_text

_CELLS = {"huge": 24, "large": 260, "small": 900}  # how much text and note a card holds in each size of type
_SHOWN_BY_THE_CARDS = ("cards", "skills", "deck", "extra_cards")


def deck_html(game: str | GameSpec, options: Mapping[str, object] = NO_OPTIONS, lang: str = "en") -> str:
    """The deck under these options, nine cards to a sheet of A4 or Letter. It takes the extra ``reports``.

    Raises:
        RulesError: For a bad option, or a card whose words do not fit on it.

    Example:
        >>> from gameengines import study
        >>> study.deck_html("combinator").count('class="card')
        15
    """
    spec = find(game)
    variant = spec.variant(options)
    return pages.render(
        "deck.html",
        lang,
        spec=spec,
        options={key: value for key, value in options.items() if key not in _SHOWN_BY_THE_CARDS},
        cards=[_face(item, lang) for item in _copies(variant.items())],
        guide=spec.guide(variant)[lang],
        pieces=_copies(variant.pieces()),
        colours=svg.PLAYER_COLOURS,
    )


def _copies(items: Sequence[Item]) -> list[Item]:
    return [item for item in items for _ in range(item.facts.get("copies", 1))]


def _face(item: Item, lang: str) -> dict[str, object]:
    note = as_text(item.facts.get("note", ""))
    if (cells := width(item.text[lang] + note[lang])) > _CELLS["small"]:
        text = Text(
            "The words of {name} do not fit on a card. Shorten its text or its note.",
            "{name} の文がカードに収まりません。text か note を短くしてください。",
        )
        raise RulesError("too_long", text.format(name=item.name))
    return {
        "title": item.title,
        "text": item.text,
        "note": note,
        "corner": price_of(item),
        "size": next(size for size, most in _CELLS.items() if cells <= most),
    }
