"""Why a character loses to one opponent: the causes in words, and the figures behind them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping

import attrs

from gameengines.celestial.coaching.logs import Totals, read_logs
from gameengines.celestial.coaching.rates import Rate
from gameengines.celestial.rules.options import Rules
from gameengines.celestial.sheets.character import Character
from gameengines.celestial.simulation.battles import new_game
from gameengines.text.display import printable
from gameengines.text.phrases import Text

_NOTABLE = 0.3  # the share of turns, of matches or of damage from which something counts as a cause
_STALLED = 2.5  # bouts in an average match
_HINDRANCES = {
    "turned": Text("{skill} turns your panels to {kind}", "{skill}でパネルを{kind}に変えられ、"),
    "scrambled": Text("{skill} changes your panels", "{skill}でパネルの種類を変えられ、"),
    "used": Text("{skill} uses up your panels", "{skill}でパネルを使用済みにされ、"),
    "snared": Text("{skill} keeps your panels used", "{skill}でパネルが戻らなくなり、"),
    "lost": Text("{skill} takes your panels or skills away", "{skill}でパネルやスキルを失い、"),
    "bound": Text("{skill} binds you", "{skill}でBindを付けられ、"),
    "confused": Text("{skill} confuses your panels", "{skill}でパネルにConfuseを付けられ、"),
    "cancelled": Text("{skill} cancels your skills", "{skill}でスキルを打ち消され、"),
}
_CANNOT_ACT = Text(", and you cannot act", "行動できなくなります")
_CANNOT_ATTACK = Text(", and you cannot attack", "攻撃できなくなります")
_STOPS_THE_ONLY = Text("{skill} stops all of your only attack", "唯一の攻撃を{skill}にすべて防がれます")
_STOPS_ALL = Text("{skill} stops all of your damage", "ダメージを{skill}にすべて防がれます")
_CAUSES = {
    "forfeit": Text(
        "your plans do too much work, and you forfeit", "プランの処理が多すぎて、反則負けになります"
    ),
    "no_attack": Text("you never attack", "一度も攻撃していません"),
    "blocked": Text("{skill} stops {share:.0%} of your damage", "ダメージの{share:.0%}を{skill}に防がれます"),
    "healed": Text(
        "{skill} heals {share:.0%} of the damage that you deal",
        "与えたダメージの{share:.0%}を{skill}で回復されます",
    ),
    "recoil": Text(
        "your own {skill} deals {share:.0%} of the damage that you take",
        "受けるダメージの{share:.0%}は、自分の{skill}によるものです",
    ),
    "stalemate": Text(
        "neither of you can finish a bout, so sudden death decides",
        "どちらも倒しきれず、サドンデスで決まります",
    ),
    "outpaced": Text(
        "you take {taken:.1f} damage a turn, {share:.0%} of it from {skill}, and deal {dealt:.1f}, "
        "with {hp} HP against {enemy_hp}",
        "HPは{hp}対{enemy_hp}で、"
        "1ターンに{dealt:.1f}点を与える間に{taken:.1f}点を受け、その{share:.0%}は{skill}によるものです",
    ),
    "slower": Text("you move second in {share:.0%} of turns", "{share:.0%}のターンで後攻になります"),
}


@attrs.frozen
class Cause:
    """One reason for losing.

    Attributes:
        kind: ``forfeit``, ``hindered``, ``no_attack``, ``blocked``, ``healed``, ``recoil``, ``stalemate``,
            ``outpaced`` or ``slower``.
        skill: The name of the skill that is most to blame; empty if none is.
        share: The part of the matches, the turns or the damage that it accounts for.
        text: The cause as a clause, in each language.
    """

    kind: str
    skill: str
    share: float
    text: Text = attrs.field(repr=False)

    json_fields = ("kind", "skill", "share")


@attrs.frozen
class Matchup(Rate):
    """How the coached character does against one opponent.

    Damage is by skill, as a mean for one bout, since each bout starts again from full HP.

    Attributes:
        rate: The character's share of the points, in which a draw counts as half a win.
        low: The lower end of that share's 95% interval; the share itself if that is exact.
        high: The upper end.
        exact: Whether the share was computed, and not estimated.
        opponent: The opponent's name.
        causes: Why the character loses when it does, the most telling first.
        dealt: The damage that it deals to the opponent.
        blocked: The damage that the opponent stops.
        taken: The damage that it takes, apart from its own recoil.
        stopped: The damage that it stops.
        recoil: The damage that its own skills and special panels deal to it.
        enemy_recoil: The same, for the opponent.
        bouts: The bouts in an average match.
        moves_first: The share of turns in which it moves first.
        unused_panels: How many of its panels neither pay nor hold, in a turn that is played to its end.
        titles: For each name in the damage, what to call it in each language.
    """

    opponent: str
    causes: tuple[Cause, ...]
    dealt: Mapping[str, float] = attrs.field(hash=False)
    blocked: Mapping[str, float] = attrs.field(hash=False)
    taken: Mapping[str, float] = attrs.field(hash=False)
    stopped: Mapping[str, float] = attrs.field(hash=False)
    recoil: Mapping[str, float] = attrs.field(hash=False)
    enemy_recoil: Mapping[str, float] = attrs.field(hash=False)
    bouts: float
    moves_first: float
    unused_panels: float
    titles: Mapping[str, Text] = attrs.field(hash=False, repr=False)
    _title: Text = attrs.field(repr=False)

    json_fields = (
        *("opponent", "rate", "low", "high", "exact", "causes"),
        *("dealt", "blocked", "taken", "stopped", "recoil", "enemy_recoil"),
        *("bouts", "moves_first", "unused_panels"),
    )

    def title(self, lang: str = "en") -> str:
        """The opponent's name in that language."""
        return self._title[lang]


def name_of(character: Character) -> Text:
    return Text(printable(character.name), printable(character.japanese_name or character.name))


def matchup(rate: Rate, seed: int, rules: Rules, character: Character, rival: Character) -> Matchup:
    totals = read_logs(character, rival, rules, seed)

    def per_bout(sums: Counter[str]) -> dict[str, float]:
        return {name: amount / totals.bouts for name, amount in (+sums).most_common()}

    return Matchup(
        **attrs.asdict(rate),
        opponent=rival.name,
        causes=tuple(
            _causes(totals, character, new_game(character, rival, seed=0, rules=rules).board.scores)
        ),
        dealt=per_bout(totals.dealt),
        blocked=per_bout(totals.blocked),
        taken=per_bout(totals.taken),
        stopped=per_bout(totals.stopped),
        recoil=per_bout(totals.recoil),
        enemy_recoil=per_bout(totals.enemy_recoil),
        bouts=totals.bouts / totals.matches,
        moves_first=totals.first_moves / max(totals.turns, 1),
        unused_panels=totals.unused_panels / max(totals.whole_turns, 1),
        titles=totals.titles,
        title=name_of(rival),
    )


def _causes(totals: Totals, character: Character, full_hp: tuple[int, ...]) -> Iterator[Cause]:
    def cause(kind: str, share: float, skill: str = "", text: Text | None = None, **figures: float) -> Cause:
        worded = (text or _CAUSES[kind]).format(skill=totals.titles.get(skill), share=share, **figures)
        return Cause(kind, skill, share, worded)

    dealt, taken, turns = totals.dealt.total(), totals.taken.total(), max(totals.turns, 1)
    if (share := totals.forfeits / totals.matches) >= _NOTABLE:
        yield cause("forfeit", share)
    if (share := totals.hindered.total() / max(totals.whole_turns, 1)) >= _NOTABLE:
        yield _hindered(totals, share)
    elif not totals.attacks:
        yield cause("no_attack", 1.0)
    skill, share = _chief(totals.blocked, of=totals.blocked.total() + dealt)
    if share >= _NOTABLE:
        has_one_attack = len({each.name for each in character.skills if "attack" in each.tags}) == 1
        text = _STOPS_THE_ONLY if has_one_attack else _STOPS_ALL
        yield cause("blocked", share, skill, text if share == 1 else None)
    skill, share = _chief(totals.enemy_healing, of=dealt + totals.enemy_recoil.total())
    if share >= _NOTABLE and dealt:
        yield cause("healed", share, skill)
    skill, share = _chief(totals.recoil, of=taken + totals.recoil.total())
    if share >= _NOTABLE:
        yield cause("recoil", share, skill)
    if totals.bouts >= _STALLED * totals.matches:
        yield cause("stalemate", (totals.bouts / totals.matches - 1) / 3)
    elif taken:
        skill, share = _chief(totals.taken, of=taken)
        figures = {"taken": taken / turns, "dealt": dealt / turns, "hp": full_hp[0], "enemy_hp": full_hp[1]}
        yield cause("outpaced", share, skill, None, **figures)
    if (share := 1 - totals.first_moves / turns) >= 2 * _NOTABLE:
        yield cause("slower", share)


def _chief(sums: Counter[str], *, of: int) -> tuple[str, float]:
    """The skill with the largest sum, and its share of a whole."""
    skill = max(sums, key=sums.__getitem__, default="")
    return skill, min(sums[skill] / of, 1.0) if of > 0 else 0.0


def _hindered(totals: Totals, share: float) -> Cause:
    by_skill = Counter(each.skill for each in totals.hindered.elements())
    skill, _ = _chief(by_skill, of=1)
    ways = [each for each, _ in totals.hindered.most_common() if each.skill == skill]
    has_many_kinds = len({each.kind for each in ways if each.kind}) > 1
    what = _HINDRANCES["scrambled" if has_many_kinds else ways[0].change]
    result = _CANNOT_ATTACK if totals.hindered_but_active else _CANNOT_ACT
    return Cause(
        "hindered", skill, share, what.format(skill=totals.titles[skill], kind=ways[0].kind) + result
    )
