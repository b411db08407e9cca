"""A study's figures in words, for its table and its page alike."""

from __future__ import annotations

from collections.abc import Sequence

from gameengines.arena.results import wilson
from gameengines.study.variants.estimates import (
    ENOUGH,
    Estimate,
    Worth,
    as_estimate,
    is_vague,
    samples_needed,
)
from gameengines.study.variants.findings import RUNAWAY, Findings, figures
from gameengines.text.display import shorten
from gameengines.text.phrases import Text, listed

NOISE = Text("within the noise", "誤差の範囲内")
LENGTHS = ("length", "median")
_NAMED = 3  # cards or differences in a sentence
_WINS = Text("wins: {title}", "勝率：{title}")
_WORTH_TAKING = Text("Clearly worth taking: {all}.", "明らかに有利：{all}。")
_BETTER_LEFT = Text("Clearly better left: {all}.", "明らかに不利：{all}。")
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
    scale, unit = (1, "") if figure in LENGTHS else (100, "%")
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


def too_few(games: int) -> list[Text]:
    """A warning, if the study's shares are too rough to go by."""
    text = Text(
        "{games} games are too few: a win rate may be off by {error:.0f} points. "
        "About {enough} would bring that down to 5 (--games {enough}).",
        "{games}試合では少なすぎます。勝率に{error:.0f}ポイントほどの誤差がありえます。"
        "5ポイント以内にするには約{enough}試合が必要です（--games {enough}）。",
    )
    error = 100 * (0.5 - wilson(games / 2, games)[0])
    return [text.format(games=games, error=error, enough=ENOUGH)] if round(error) > 5 else []


def in_short(found: Findings, place: int, seed: int, unit: Text, *, swept_card: bool) -> list[Text]:
    """What a designer would say of the variant at that `place` of a study, from 1.

    The cards are left out if the study has a verdict on a swept card.
    """
    length = Text(
        "The median game lasts {median} {unit}. Drawn: {draws}.",
        "長さの中央値は{median}{unit}、引き分けは{draws}。",
    ).format(median=amount(found.median), unit=unit, draws=amount(found.draws))
    skill = Text(
        "The stronger bot wins {rate} of its games, where an even share is {even:.0%}.",
        "強いボットの勝率は{rate}（互角なら{even:.0%}）。",
    ).format(rate=amount(found.skill), even=1 / len(found.seats))
    seats = [_of_seats(found.seats)] if len(found.seats) > 1 else []
    runaways = [_of_runaways(found, place, seed, unit)] if found.runaways else []
    return [*seats, length, *runaways, skill, *([] if swept_card else _of_cards(found.cards))]


def _of_runaways(found: Findings, place: int, seed: int, unit: Text) -> Text:
    game = Text("{place}:{x.game} ({x.length:,.0f} {unit})", "{place}:{x.game}（{x.length:,.0f}{unit}）")
    return Text(
        "Runaway games, over {times} times the median: {count:,} of {total:,}. The longest: {games}. "
        "To see one, repeat the command with --seed {seed} --replay {place}:{first}",
        "中央値の{times}倍を超えて長引いた試合：{total:,}試合中{count:,}。長いのは {games}。"
        "再生するには、同じコマンドに --seed {seed} --replay {place}:{first} を付ける。",
    ).format(
        times=RUNAWAY,
        count=found.runaway_count,
        total=found.length.samples,
        games=listed(game.format(place=place, x=each, unit=unit) for each in found.runaways),
        seed=seed,
        place=place,
        first=found.runaways[0].game,
    )


def _of_seats(seats: Sequence[Estimate]) -> Text:
    best, *_, worst = sorted(seats, key=lambda seat: -seat.value)
    gap = Text("clear", "明らか") if any(seat.clear for seat in seats) else NOISE
    return Text(
        "Of the games, {best} wins {most} and {worst} wins {least}. The gap is {gap}.",
        "勝率は{best}が{most}、{worst}が{least}。この差は{gap}。",
    ).format(best=best.title, most=amount(best), worst=worst.title, least=amount(worst), gap=gap)


def _of_cards(cards: Sequence[Worth]) -> list[Text]:
    good = [card for card in cards if card.clear and card.effect > 0]
    bad = [card for card in reversed(cards) if card.clear and card.effect < 0]
    lines = [
        sentence.format(all=_some([card.title + f" {card.effect:+.0%}" for card in side]))
        for sentence, side in [(_WORTH_TAKING, good), (_BETTER_LEFT, bad)]
        if side
    ]
    if vague := [each for each in map(as_estimate, cards) if not each.clear and is_vague(each)]:
        too_few = Text(
            "The games are too few to judge {all}: about {n} pairs of games each would do (--pairs {n}).",
            "試合数が少なすぎて判定できない：{all}。それぞれ約{n}組の試合が必要（--pairs {n}）。",
        )
        lines.append(too_few.format(all=_some([each.title for each in vague]), n=samples_needed(vague)))
    ordinary = Text(
        "No card is clearly better or worse than an ordinary one.", "普通のカードと明らかに違うものはない。"
    )
    return lines or ([ordinary] if cards else [])


def comparison(found: Findings, first: Findings) -> Text:
    """How a variant differs from the first."""
    before, after = (
        {(each.figure, each.name): amount(each) for each in [*figures(side), *map(as_estimate, side.cards)]}
        for side in (first, found)
    )
    endings_last = sorted(found.differences, key=lambda each: each.figure == "ending")
    changed = {(each.figure, each.name): label(each) for each in endings_last if each.clear}
    clear = [name + f" {before[key]} → {after[key]}" for key, name in changed.items()]
    if clear:
        text = Text("Differs from {first}: {all}.", "{first}との明らかな違い：{all}。")
    elif too_few(found.length.samples):
        text = Text(
            "No clear difference from {first}, but so few games would show only a large one.",
            "{first}との明らかな差はないが、この試合数では大きな差しか分からない。",
        )
    else:
        text = Text(
            "No clear difference from {first}: every change is within the noise.",
            "{first}との明らかな差はない。どの変化も誤差の範囲内。",
        )
    return text.format(first=shorten(first.name), all=_some(clear, 2 * _NAMED))


def _some(parts: Sequence[Text], limit: int = _NAMED) -> Text:
    more = Text(" and {n} more", "、ほか{n}件").format(n=len(parts) - limit)
    return listed(parts[:limit]) + (more if len(parts) > limit else "")
