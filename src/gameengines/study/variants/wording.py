"""A study's figures in words, for its table and its page alike."""

from __future__ import annotations

from collections.abc import Sequence

from gameengines.study.variants.estimates import Estimate, Worth, as_estimate
from gameengines.study.variants.findings import Findings, figures
from gameengines.text.display import shorten
from gameengines.text.phrases import Text, listed

NOISE = Text("within the noise", "誤差の範囲内")
_NAMED = 3  # cards or differences in a sentence
_WINS = Text("wins: {title}", "勝率：{title}")
_LABELS = {
    "seat": _WINS,
    "bot": _WINS,
    "skill": _WINS,
    "ending": Text("ends {title}", "終了理由：{title}"),
    "card": Text("worth of {title}", "{title}の価値"),
}


def label(each: Estimate) -> Text:
    return _LABELS.get(each.figure, Text("{title}")).format(title=each.title)


def number(figure: str, value: float, *, signed: bool = False) -> str:
    """A length as it is, and anything else in percent."""
    scale, unit = (1, "") if figure == "length" else (100, "%")
    return f"{value * scale:{'+' if signed else ''}z.1f}{unit}"


def amount(each: Estimate, *, signed: bool = False) -> str:
    return number(each.figure, each.value, signed=signed)


def span(each: Estimate, *, signed: bool = False) -> Text:
    low, high = (number(each.figure, end, signed=signed) for end in (each.low, each.high))
    return Text("{low} to {high}", "{low}～{high}").format(low=low.removesuffix("%"), high=high)


def verdict(each: Estimate, *, change: bool) -> Text:
    """Of a difference between variants, or else of a card's worth."""
    if not each.clear:
        return NOISE
    if change:
        return Text("higher", "増えた") if each.value > 0 else Text("lower", "減った")
    return Text("helps", "有利") if each.value > 0 else Text("hurts", "不利")


def setting(games: int, seed: int, bots: Sequence[str], skill: Sequence[str]) -> Text:
    text = Text(
        "{games:,} games of each variant, played by {bots}, from seed {seed}. "
        "Skill is {stronger} against {weaker}. Intervals are 95%.",
        "バリアントごとに{games:,}試合（ボット：{bots}、シード：{seed}）。"
        "実力差は{stronger}対{weaker}で測定。区間は95%。",
    )
    return text.format(games=games, seed=seed, bots=listed(bots), stronger=skill[0], weaker=skill[1])


def in_short(found: Findings) -> list[Text]:
    """What a designer would say of one variant."""
    length = Text(
        "Mean {length.title.en}: {mean}. Drawn: {draws}.",
        "平均の{length.title.ja}は{mean}、引き分けは{draws}。",
    ).format(length=found.length, mean=amount(found.length), draws=amount(found.draws))
    skill = Text(
        "The stronger bot wins {rate} of its games, where an even share is {even:.0%}.",
        "強いボットの勝率は{rate}（互角なら{even:.0%}）。",
    ).format(rate=amount(found.skill), even=1 / len(found.seats))
    seats = [_of_seats(found.seats)] if len(found.seats) > 1 else []
    return [*seats, length, skill, *_of_cards(found.cards)]


def _of_seats(seats: Sequence[Estimate]) -> Text:
    best, *_, worst = sorted(seats, key=lambda seat: -seat.value)
    gap = Text("clear", "明らか") if any(seat.clear for seat in seats) else NOISE
    return Text(
        "Of the games, {best} wins {most} and {worst} wins {least}. The gap is {gap}.",
        "勝率は{best}が{most}、{worst}が{least}。この差は{gap}。",
    ).format(best=best.title, most=amount(best), worst=worst.title, least=amount(worst), gap=gap)


def _of_cards(cards: Sequence[Worth]) -> list[Text]:
    sides = {
        Text("Clearly worth taking: {all}.", "明らかに有利：{all}。"): [x for x in cards if x.effect > 0],
        Text("Clearly better left: {all}.", "明らかに不利：{all}。"): [
            x for x in cards[::-1] if x.effect < 0
        ],
    }
    lines = [
        sentence.format(all=_some([card.title + f" {card.effect:+.0%}" for card in side if card.clear]))
        for sentence, side in sides.items()
        if any(card.clear for card in side)
    ]
    unsure = Text(
        "The worth of every card is within the noise. More games may tell.",
        "どのカードの価値も誤差の範囲内。試合数を増やせば分かるかもしれない。",
    )
    return lines or ([unsure] if cards else [])


def comparison(found: Findings, first: Findings) -> Text:
    """How a variant differs from the first."""
    before, after = (
        {(each.figure, each.name): amount(each) for each in [*figures(side), *map(as_estimate, side.cards)]}
        for side in (first, found)
    )
    telling = sorted(found.differences, key=lambda each: each.figure == "ending")
    changed = {(each.figure, each.name): label(each) for each in telling if each.clear}
    clear = [name + f" {before[key]} → {after[key]}" for key, name in changed.items()]
    if clear:
        text = Text("Differs from {first}: {all}.", "{first}との明らかな違い：{all}。")
    else:
        text = Text(
            "No clear difference from {first}: every change is within the noise.",
            "{first}との明らかな差はない。どの変化も誤差の範囲内。",
        )
    return text.format(first=shorten(first.name), all=_some(clear, 2 * _NAMED))


def _some(parts: Sequence[Text], limit: int = _NAMED) -> Text:
    more = Text(" and {n} more", "、ほか{n}件").format(n=len(parts) - limit)
    return listed(parts[:limit]) + (more if len(parts) > limit else "")
