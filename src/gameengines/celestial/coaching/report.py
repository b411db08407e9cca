"""What the coach found, as values and in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import attrs

from gameengines.celestial.coaching.diagnosis import Matchup
from gameengines.celestial.coaching.rates import Rate, in_words, is_surely_above
from gameengines.celestial.sheets.character import Character, format_character
from gameengines.celestial.simulation.chances import percent
from gameengines.text.display import Shown, columns, printable
from gameengines.text.phrases import COMMA, LINES, Text

_DAMAGE = {
    "dealt": Text("you deal", "与えたダメージ"),
    "blocked": Text("they stop", "相手が防いだダメージ"),
    "enemy_recoil": Text("their own recoil", "相手が自分で受けた反動"),
    "taken": Text("you take", "受けたダメージ"),
    "stopped": Text("you stop", "自分が防いだダメージ"),
    "recoil": Text("your own recoil", "自分の反動"),
}
_WHY = Text("Against {name} you win {rate}: {cause}.", "{name}への勝率は{rate}です。{cause}。")
_NO_CAUSE = Text("Against {name} you win {rate}.", "{name}への勝率は{rate}です。")
_ALSO = Text("Also, {cause}.", "また、{cause}。")
_AHEAD = Text(
    "Nobody here has the better of you. Your closest match is {name}, against whom you win {rate}.",
    "分の悪い相手はいません。いちばんの接戦は{name}で、勝率は{rate}です。",
)
_FIGURES = Text("Against {name}, in an average bout:", "{name}との1戦あたりの平均：")
_RESTARTS = Text(
    "  a match has {bouts:.1f} bouts on average, since a bout without a winner starts again",
    "  決着がつかないと仕切り直すため、1試合は平均{bouts:.1f}戦",
)
_TEMPO = Text(
    "  you move first in {first:.0%} of turns, and leave {unused:.1f} panels unused",
    "  先攻は{first:.0%}のターン、使わないパネルは平均{unused:.1f}枚",
)
_SETBACK = Text(
    "   But against {name} it falls from {before} to {after}.",
    "   ただし、{name}への勝率は{before}から{after}に下がります。",
)
_ALL_EXACT = Text("Every rate is exact. Seed: {seed}.", "勝率はすべて厳密な値です。シード{seed}。")
_SOME_ESTIMATED = Text(
    "A rate that is not exact has its 95% interval, from dice that the search never used. Seed: {seed}.",
    "厳密でない勝率には、探索に使っていないサイコロで測った95%区間を付けています。シード{seed}。",
)


@attrs.frozen
class Setback:
    """An opponent against whom a change does worse.

    Attributes:
        opponent: The opponent's name.
        before: The coached character's rate against it.
        after: The changed build's.
        title: The name in each language.
    """

    opponent: str
    before: float
    after: float
    title: Text = attrs.field(repr=False)

    json_fields = ("opponent", "before", "after")


@attrs.frozen
class Suggestion(Rate):
    """A build, and its rate against the field.

    Attributes:
        rate: Its share of the points, in which a draw counts as half a win.
        low: The lower end of that share's 95% interval; the share itself if that is exact.
        high: The upper end.
        exact: Whether the share was computed, and not estimated.
        character: The build. It keeps the coached character's names, owner and background.
        setbacks: The opponents against whom it does surely worse, by 5 points or more; the worst first.
    """

    character: Character
    setbacks: tuple[Setback, ...] = ()
    _changes: Text = attrs.field(default=Text(""), repr=False)

    json_fields = ("sheet", "rate", "low", "high", "exact", "changes", "setbacks")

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
        games: How many battles were sampled for the rates that are not exact.
        seed: The seed that gives this again.
    """

    builds: tuple[Suggestion, ...]
    current: Suggestion | None
    matchups: tuple[Matchup, ...]
    idle_lines: tuple[str, ...]
    games: int
    seed: int

    json_fields = ("summary", "builds", "current", "matchups", "idle_lines", "games", "seed")

    def __str__(self) -> str:
        return self.table()

    @property
    def summary(self) -> str:
        """`why`, in English."""
        return self.why()

    def why(self, lang: str = "en") -> str:
        """Why the coached character loses, in a sentence or two; empty if there was none."""
        return Text(" ", "").join(self._why(lang))[lang]

    def diagnosis(self, lang: str = "en") -> str:
        """The figures against each opponent; empty if there was no character."""
        return "\n\n".join(self._diagnosis(self.matchups, lang))

    def table(self, lang: str = "en", *, details: bool = False) -> str:
        """`why`, the rates, and the builds.

        The figures are for the worst opponent, or with `details` for all.
        """
        note = _SOME_ESTIMATED if self.games else _ALL_EXACT
        parts = [
            self.why(lang),
            *self._diagnosis(self.matchups if details else self.matchups[:1], lang),
            LINES.join(self._builds(lang))[lang],
            note.format(seed=self.seed)[lang],
        ]
        return "\n\n".join(filter(None, parts))

    def _why(self, lang: str) -> Iterator[Text]:
        """The chief cause against the worst opponent.

        Then another kind of cause, or else that one's second.
        """
        if not self.matchups:
            return
        worst, *others = self.matchups
        if not _is_lost(worst):
            yield _AHEAD.format(name=worst.title(lang), rate=percent(worst.rate, 0))
            return
        yield _chief_cause(worst, lang)
        said = [(cause.kind, cause.skill) for cause in worst.causes[:1]]
        others = [each for each in others if _is_lost(each) and each.causes]
        others = [each for each in others if (each.causes[0].kind, each.causes[0].skill) not in said]
        # That an opponent simply hits harder says least.
        if other := min(others, key=lambda each: each.causes[0].kind == "outpaced", default=None):
            yield _chief_cause(other, lang)
        elif worst.causes[1:]:
            yield _ALSO.format(cause=worst.causes[1].text)

    def _diagnosis(self, shown: Sequence[Matchup], lang: str) -> Iterator[str]:
        if self.current is None:
            return
        rows = [
            [
                each.title(lang),
                in_words(each)[lang],
                each.causes[0].text[lang] if _is_lost(each) and each.causes else "",
            ]
            for each in self.matchups
        ]
        if len(rows) > 1:
            rows.append([Text("the whole field", "全体")[lang], in_words(self.current)[lang], ""])
        yield columns([[Text("Against", "相手")[lang], Text("you win", "勝率")[lang], ""], *rows])
        for each in shown:
            yield LINES.join(_figures(each, lang))[lang]
        if self.idle_lines:
            heading = Text("These lines of the plans never acted:", "一度も働かなかったプランの行：")
            yield "\n  ".join([heading[lang], *map(printable, self.idle_lines)])

    def _builds(self, lang: str) -> Iterator[Text | str]:
        if not self.builds:
            yield Text(
                "No change that was tried did better.",
                "試した変更の中に、勝率が上がるものはありませんでした。",
            )
        elif self.current is not None:
            yield Text("The changes that helped most:", "勝率が上がった変更：")
        for place, each in enumerate(self.builds, 1):
            is_close = self.current is not None and not is_surely_above(each, self.current)
            luck = Text(", maybe by luck", "偶然の可能性あり")[lang] if is_close else ""
            yield printable(f"{place}. {in_words(each)[lang]}{luck}  {each.describe(lang)}".rstrip())
            for setback in each.setbacks[: None if place == 1 else 1]:
                before, after = percent(setback.before, 0), percent(setback.after, 0)
                yield _SETBACK.format(name=setback.title, before=before, after=after)
            if self.current is None or place == 1:
                sheet = format_character(attrs.evolve(each.character, owner="", background=""), lang=lang)
                yield from (f"     {printable(line)}" for line in sheet.splitlines())


def _is_lost(matchup: Matchup) -> bool:
    return round(matchup.rate, 2) < 0.5


def _chief_cause(matchup: Matchup, lang: str) -> Text:
    sentence, cause = (_WHY, matchup.causes[0].text) if matchup.causes else (_NO_CAUSE, None)
    rate = (
        percent(matchup.rate, 0)
        if matchup.exact
        else Text("about {:.0%}", "約{:.0%}")[lang].format(matchup.rate)
    )
    return sentence.format(name=matchup.title(lang), rate=rate, cause=cause)


def _figures(matchup: Matchup, lang: str) -> Iterator[Text]:
    yield _FIGURES.format(name=matchup.title(lang))
    for field, heading in _DAMAGE.items():
        if amounts := getattr(matchup, field):
            by_skill = COMMA.join(matchup.titles[name] + f" {amount:.1f}" for name, amount in amounts.items())
            yield Text("  ") + heading + Text(": ", "：") + by_skill
    yield _TEMPO.format(first=matchup.moves_first, unused=matchup.unused_panels)
    if round(matchup.bouts, 1) > 1:
        yield _RESTARTS.format(bouts=matchup.bouts)
