"""The board as text: in full for a terminal, and in short for a chat."""

from __future__ import annotations

import itertools

from gameengines.core.outcome import verdict
from gameengines.data.validation import check_type
from gameengines.nightmare.cards.card import ProgramCard
from gameengines.nightmare.display.log import DIRECTIONS, ENDINGS
from gameengines.nightmare.display.question import picked, tag
from gameengines.nightmare.state import View
from gameengines.text.display import columns, printable, shorten
from gameengines.text.names import Names, who
from gameengines.text.phrases import LINES, Text, listed

TITLE = Text("Programmer's Nightmare")
MAX_SUMMARY = 1500  # characters
_MAX_NAME = 24
_COUNTS = (
    Text("bits to place: {n}", "残りビット{n}"),
    Text("SKIP ×{n}"),
    Text("protected for {n}", "防御あと{n}回"),
    Text("out", "脱落"),
)


def render(view: View, *, lang: str = "en", names: Names = None) -> str:
    """The board as text: the players, then a line per card. An arrow marks the counter and its direction.

    Bits are their owners' seats, with ``z`` for a token. A changed number has the printed one beside it.
    """
    check_type("view", view, View)
    arrow = "v" if view.direction == "forward" else "^"
    players = [
        [f"[{seat}]", who(seat, names)[lang], standing(view, seat)[lang]] for seat in range(view.players)
    ]
    ring = [
        [arrow if card.id == view.counter else "", f"#{card.id}", card.name, _bits(card), _says(card, lang)]
        for card in view.program
    ]
    piles = Text("Deck: {deck}. Discards: {discards}.", "山札：{deck}枚　捨て札：{discards}")
    lines = [heading(view), Text(columns(players)), Text(columns(ring))]
    lines += [piles.format(deck=len(view.undrawn), discards=listed(view.discards)), *_under_way(view, names)]
    if view.outcome:
        lines.append(verdict(view.outcome, ENDINGS, names))
    return LINES.join(lines)[lang]


def summary(view: View, *, lang: str = "en", names: Names = None) -> str:
    """The board for a chat, in 1,500 characters at most: the cards in running order, from the counter.

    While players claim, it has the cards' texts, if they fit.
    """
    check_type("view", view, View)
    names = [
        Text(*(shorten(who(seat, names)[side], _MAX_NAME) for side in ("en", "ja")))
        for seat in range(view.players)
    ]
    top = [heading(view)[lang]]
    for seat in range(view.players):
        top.append(f"[{seat}] " + (who(seat, names) + Text(": ", "：") + standing(view, seat))[lang])
    top += [shorten(line[lang], 200) for line in _under_way(view, names)]
    ring = view.board.ring
    if view.question == "claim":
        whole = "\n".join(top + [_join(tag(card), _bits(card), _says(card, lang)) for card in ring])
        if len(whole) <= MAX_SUMMARY:
            return whole
    cards = [_brief(card, lang, host=card.id == view.counter) for card in ring]
    room = MAX_SUMMARY - len("\n".join(top))
    if sum(len(line) + 1 for line in cards) > room:
        more = Text("and {n} more cards", "ほか{n}枚")[lang]
        ends = itertools.accumulate(len(line) + 1 for line in cards)
        shown = sum(end <= room - len(more) - 2 for end in ends)
        cards[shown:] = [more.format(n=len(cards) - shown)]
    return "\n".join(top + cards)


def _brief(card: ProgramCard, lang: str, *, host: bool) -> str:
    numbers = f"({','.join(map(str, card.numbers))})" if card.numbers else ""
    lock = f"→#{card.lock}" if card.lock else Text("(target gone)", "（先が消滅）")[lang] * card.broken
    return _join("●" * host, tag(card) + numbers, lock, _bits(card))


def _says(card: ProgramCard, lang: str) -> str:
    return _join(printable(card.text(lang)), *(f"<{mark[lang]}>" for mark in marks(card)))


def _bits(card: ProgramCard) -> str:
    """A card's bits as text. A run of three or more alike is written once, with its count."""
    shown = [f"[{owner}{'z' * delayed}]" for owner, delayed in zip(card.bits, card.delayed, strict=True)]
    rows = [(bit, len(list(row))) for bit, row in itertools.groupby(shown)]
    return "".join(bit * count if count < 3 else f"{bit}×{count}" for bit, count in rows)


def _join(*parts: str) -> str:
    return " ".join(filter(None, parts))


def _under_way(view: View, names: Names) -> list[Text]:
    lines = []
    if view.runner is not None:
        line = Text("{player} is running {card}.", "{player}が{card}を発動中。")
        lines.append(line.format(player=who(view.runner, names), card=tag(view.board.ring[0])))
    return [*lines, picked(view, names)] if view.picks else lines


def heading(view: View) -> Text:
    if view.outcome:
        phase = Text("over", "終了")
    elif view.counter is None:
        phase = Text("claiming", "ビット配置中")
    else:
        phase = Text("running {way}", "{way}に進行中").format(way=DIRECTIONS[view.direction])
    line = Text("{title}: {phase} (goal: {goal} points)", "{title}：{phase}（目標{goal}ポイント）")
    return line.format(title=TITLE, phase=phase, goal=view.goal)


def standing(view: View, seat: int) -> Text:
    points = view.points[seat]
    counts = view.spare_bits[seat], view.tokens[seat], view.shields[seat], view.out[seat]
    parts = [text.format(n=n) for text, n in zip(_COUNTS, counts, strict=True) if n]
    return listed([Text(f"{points} point" + "s" * (points != 1), f"{points}ポイント"), *parts])


def marks(card: ProgramCard) -> list[Text]:
    """What has happened to a card since it was dealt."""
    changes = zip(card.card.numbers, card.numbers, strict=True)
    found = [Text(f"{printed}→{now}") for printed, now in changes if printed != now]
    if card.lock is not None:
        found.append(Text("locked on #{id}", "#{id}に固定").format(id=card.lock))
    if card.broken:
        found.append(Text("target gone", "ジャンプ先消滅"))
    return found
