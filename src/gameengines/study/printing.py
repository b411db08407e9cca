"""A game's deck, its tokens and its rules, as one page to print and cut."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from gameengines.core.items import Item, price_of
from gameengines.core.spec import NO_OPTIONS, GameSpec
from gameengines.games import find
from gameengines.study import pages
from gameengines.study.setting import changes_in_words
from gameengines.text import svg
from gameengines.text.display import printable
from gameengines.text.errors import RulesError
from gameengines.text.phrases import Text, as_text

# Lengths are in points, and agree with deck.html.
_WIDTH = 148  # of a card's text
_HEIGHT = 190  # that is left for the title, the text and the note
_LINE = 1.3  # times the size of the type
_TITLE_SIZES = (40, 24, 19, 16, 14, 12)
_TEXT_SIZES = (17, 15, 13, 11.5, 10, 9, 8, 7, 6.5)
_BRIEF_SIZE = 24  # for a text of one line
_NOTE_SIZE = 8.5
_BOLD, _BOXED = 1.15, 0.9  # how much wider bold type is; and what a box adds to a number, in ems
# A browser may pick any font, so these are the widths in ems of a wide one. Other letters count as 1.1.
_EMS = dict.fromkeys("abcdeghknopqsuvxyz0123456789_?", 0.64) | dict.fromkeys("fijlrtIJ .,:;!'()-/", 0.42)
_EMS |= dict.fromkeys("ABCDEFGHKLNOPQRSTUVXYZ", 0.79) | dict.fromkeys("mwMW", 1.0)
_UNBROKEN = re.compile(r"[!-~À-ɏ]+ *|[「（]?.[、。」）ーぁぃぅぇぉっゃゅょァィゥェォッャュョ]* *")
_MARKS = "●▲■◆★▼○△□◇☆"  # for a printer without colour
_TRACK = 50  # spaces, in a game that has no goal
_MAX_TRACK = 100


def deck_html(game: str | GameSpec, options: Mapping[str, object] = NO_OPTIONS, lang: str = "en") -> str:
    """The rules, the deck, the tokens and a points track, for A4 or Letter. It takes the extra ``reports``.

    Raises:
        RulesError: For a bad option, or a card whose words do not fit on it.

    Example:
        >>> from gameengines import study
        >>> study.deck_html("combinator").count('class="card')
        15
    """
    spec = find(game)
    rules = spec.variant(options)
    faces = {item.name: _face(item, kind, lang) for kind, item in enumerate(rules.items())}
    track = next((item.facts for item in rules.pieces() if item.name == "TRACK"), {})
    return pages.render(
        "deck.html",
        lang,
        spec=spec,
        guide=spec.guide(rules)[lang],
        changes=changes_in_words(spec, options, cards=False),
        cards=[faces[item.name] for item in _copies(rules.items())],
        pieces=_copies(rules.pieces()),
        players=range(rules.players),
        track=track,
        spaces=range(min(track.get("goal", _TRACK - 1) + 1, _MAX_TRACK)),
        colours=svg.PLAYER_COLOURS,
    )


def _copies(items: Sequence[Item]) -> list[Item]:
    return [item for item in items for _ in range(item.facts.get("copies", 1))]


def _face(item: Item, kind: int, lang: str) -> dict[str, object]:
    """A card's words, each in the largest type that fits."""
    title, text, note = (
        printable(each[lang]) for each in (item.title, item.text, as_text(item.facts.get("note", "")))
    )
    parts = re.split(r"(?<=_)", title)  # a title may break after an underscore
    words = " ".join(parts)
    title_size = next((size for size in _TITLE_SIZES if _suits_title(words, size)), _TITLE_SIZES[-1])
    room = _HEIGHT - _height(words, title_size, _BOLD)
    is_brief = _ems(text) * _BRIEF_SIZE <= _WIDTH
    for size in (_BRIEF_SIZE, *_TEXT_SIZES) if is_brief else _TEXT_SIZES:
        note_size = min(size, _NOTE_SIZE)
        if _height(text, size) + _height(note, note_size) <= room:
            return {
                "title": {"parts": parts, "size": title_size},
                "text": {"parts": _with_numbers_marked(text, item), "size": size},
                "note": {"parts": _with_numbers_marked(note, item), "size": note_size} if note else None,
                "corner": price_of(item),
                "hue": round(kind * 137.5) % 360,  # the golden angle keeps any number of kinds apart
                "mark": _MARKS[kind % len(_MARKS)],
            }
    cause = Text(
        "The words of {name} do not fit on a card. Shorten its text or its note.",
        "{name} の文がカードに収まりません。text か note を短くしてください。",
    )
    raise RulesError("too_long", cause.format(name=item.name))


def _suits_title(title: str, size: float) -> bool:
    """Whether no word is broken, and the title takes at most a third of the card."""
    widest = max(map(_ems, title.split()), default=0) * size * _BOLD
    return widest <= _WIDTH and _height(title, size, _BOLD) <= _HEIGHT / 3


def _with_numbers_marked(text: str, item: Item) -> list[tuple[str, bool]]:
    """The text in pieces, and whether each is one of the item's numbers."""
    numbers = {*map(str, item.numbers)}
    # A range or a chance is one piece, so that no part of it is marked.
    pieces = re.split(r"([0-9]+(?:(?:[-–〜/]| to )[0-9]+)?)", text)
    return [(piece, piece in numbers) for piece in pieces if piece]


def _height(text: str, size: float, weight: float = 1) -> float:
    """The most that a text takes once it is wrapped."""
    line, lines, used = _WIDTH / size / weight, 0, float("inf")
    for word in _UNBROKEN.findall(text):
        if used + _ems(word.rstrip()) > line:
            extra = int(_ems(word.rstrip()) // (line - 1)) if _ems(word.rstrip()) > line else 0
            lines, used = lines + 1 + extra, line * bool(extra)
        used += _ems(word)
    return lines * size * _LINE


def _ems(text: str) -> float:
    return sum(_EMS.get(char, 1.1) for char in text) + _BOXED * len(re.findall("[0-9]+", text))
