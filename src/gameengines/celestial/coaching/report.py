"""What the coach found, as values and in words."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

import attrs

from gameengines.celestial.coaching.diagnosis import Matchup
from gameengines.celestial.rules.options import Rules
from gameengines.celestial.rules.skill import title
from gameengines.celestial.sheets.character import Character, format_character
from gameengines.text.display import Shown, printable
from gameengines.text.phrases import COMMA, LINES, Text

_RATE = Text("{rate:.0%} ({low:.0%} to {high:.0%})", "{rate:.0%}（{low:.0%}〜{high:.0%}）")
_DAMAGE = {
    "dealt": Text("you deal", "与えたダメージ"),
    "blocked": Text("they stop", "相手が防いだダメージ"),
    "taken": Text("you take", "受けたダメージ"),
    "stopped": Text("you stop", "自分が防いだダメージ"),
}
_AGAINST = Text("  Against {name}, you win ", "  {name}に対する勝率：")
_CAUSE = Text(
    "    {share:.0%} of the damage that you take comes from {skill}.",
    "    受けたダメージの{share:.0%}は{skill}によるものです。",
)
_TEMPO = Text(
    "    you move first in {first:.0%} of turns, and leave {unused:.1f} panels unused",
    "    先攻は{first:.0%}のターン、使わないパネルは平均{unused:.1f}枚",
)


@attrs.frozen
class Suggestion:
    """A build, and how it did against the field on seeds that the search never used.

    Attributes:
        character: The build.
        rate: Its share of the points.
        low: The lower end of that share's 95% interval.
        high: The upper end.
    """

    character: Character
    rate: float
    low: float
    high: float
    _changes: Text = attrs.field(default=Text(""), repr=False)

    json_fields = ("sheet", "rate", "low", "high", "changes")

    @property
    def sheet(self) -> str:
        """The build as the text of a sheet."""
        return format_character(self.character)

    @property
    def changes(self) -> str:
        """`describe`, in English."""
        return self.describe()

    def describe(self, lang: str = "en") -> str:
        """How it differs from the coached character; empty if there was none."""
        return self._changes[lang]


@attrs.frozen
class Coaching(Shown):
    """What `coach` found. ``str()`` gives it in words, and `~gameengines.to_json` as plain data.

    Attributes:
        builds: The best first. With a character, only those that did better than it.
        current: The coached character's own figures; None if there was none.
        matchups: How it does against each opponent, the worst first.
        idle_lines: The lines of its plans that never acted, as they are written.
        games: How many matches each rate is measured on.
        seed: The seed that gives this again.
    """

    builds: tuple[Suggestion, ...]
    current: Suggestion | None
    matchups: tuple[Matchup, ...]
    idle_lines: tuple[str, ...]
    games: int
    seed: int
    _rules: Rules = attrs.field(repr=False)

    json_fields = ("builds", "current", "matchups", "idle_lines", "games", "seed")

    def __str__(self) -> str:
        return self.table()

    def table(self, lang: str = "en") -> str:
        """The diagnosis, if there was a character, and then the builds."""
        note = Text(
            "Each rate is from {games:,} fresh matches, with its 95% interval. Seed: {seed}.",
            "勝率はどれも、探索に使っていない{games:,}試合での値です（括弧内は95%区間）。シード{seed}。",
        )
        diagnosis = [self.diagnosis(lang), ""] if self.current else []
        return LINES.join([*diagnosis, *self._builds(), note.format(games=self.games, seed=self.seed)])[lang]

    def diagnosis(self, lang: str = "en") -> str:
        """How the coached character does against each opponent, and why; empty if there was none."""
        return LINES.join(self._diagnosis(lang))[lang]

    def _diagnosis(self, lang: str) -> Iterator[Text | str]:
        if self.current is None:
            return
        if len(self.matchups) > 1:
            yield Text("Against this field, you win ", "この相手たちへの勝率：") + _rate(self.current)
        yield Text(
            "Damage is by skill, in an average match.", "ダメージは、1試合あたりのスキル別の平均です。"
        )
        for each in self.matchups:
            yield ""
            yield _AGAINST.format(name=printable(each.title(lang))) + _rate(each)
            if each.rate < 0.5 and each.taken:
                worst = max(each.taken, key=each.taken.__getitem__)
                share = each.taken[worst] / sum(each.taken.values())
                yield _CAUSE.format(share=share, skill=title(self._rules.skill(worst)))
            for field, heading in _DAMAGE.items():
                if amounts := getattr(each, field):
                    yield Text("    ") + heading + Text(": ", "：") + self._by_skill(amounts)
            yield _TEMPO.format(first=each.moves_first, unused=each.unused_panels)
        if self.idle_lines:
            yield Text("\nThese lines of the plans never acted:", "\n一度も働かなかったプランの行：")
            yield from (f"  {printable(line)}" for line in self.idle_lines)

    def _by_skill(self, amounts: Mapping[str, float]) -> Text:
        return COMMA.join(
            title(self._rules.skill(name)) + f" {amount:.1f}" for name, amount in amounts.items()
        )

    def _builds(self) -> Iterator[Text | str]:
        if not self.builds:
            yield Text(
                "No change that was tried did better.\n",
                "試した変更の中に、勝率が上がるものはありませんでした。\n",
            )
        elif self.current is not None:
            yield Text("The changes that helped most:", "勝率が上がった変更：")
        for place, each in enumerate(self.builds, 1):
            is_close = self.current is not None and each.low <= self.current.high
            yield (
                Text(f"{place}. ")
                + _rate(each)
                + (Text(", maybe by luck", "偶然の可能性あり") if is_close else "")
                + Text(f"  {each.describe()}".rstrip(), f"  {each.describe('ja')}".rstrip())
            )
            if self.current is None or place == 1:
                yield "".join(f"     {printable(line)}\n" for line in each.sheet.splitlines())
        yield from [""] * (self.current is not None and len(self.builds) > 1)


def _rate(figures: Suggestion | Matchup) -> Text:
    return _RATE.format(rate=figures.rate, low=figures.low, high=figures.high)
