"""What plans did over a whole game, or over many."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import attrs

from gameengines import arena
from gameengines.core.playing import bot_stream
from gameengines.core.record import AnyRecord, Record, entries_of, replay
from gameengines.core.state import AnyBot, AnyView
from gameengines.core.steps import Resignation, Step, after_entry, log_lines
from gameengines.data.validation import check_type, refuse
from gameengines.plan.plan import Plan, explainer_of, program_of
from gameengines.plan.reasons.explanation import Explanation, Reason
from gameengines.text.display import Shown, columns
from gameengines.text.errors import RulesError
from gameengines.text.names import names_for, who
from gameengines.text.phrases import COMMA, Text

_STATUSES = ("decided", "followed", "agreed", "overruled", "impossible", "unmet")  # the most telling first
_OTHER_BATTLE = Text(
    "These plans and this seed did not play this record.",
    "この記録は、これらのプランとシードによるものではありません。",
)


def explain(
    record: AnyRecord,
    bots: Sequence[AnyBot | str | None] | None = None,
    *,
    seed: int | None,
    lang: str = "en",
    names: Sequence[str | Text] | None = None,
) -> str:
    """A game's log, with the reasons for each choice that a plan made. Those lines start with ``>``.

    The reasons may tell what only that player could see, such as a hand. But a record that stops at a secret
    action, or goes on from one only by resignations, gets no reasons for that action.

    Args:
        record: A game that one call of `~gameengines.play` played.
        bots: Its bots, by seat, if the record does not remember them. Only plans get reasons.
        seed: Its seed, which plans that use ``chance`` need.
        lang: ``"en"`` or ``"ja"``.
        names: What to call the players.

    Raises:
        RulesError: If these plans and this seed would have played otherwise.

    Example:
        >>> from gameengines import bots, combinator, plan, play
        >>> players = [combinator.compile_plan("play S;"), bots.first]
        >>> record = play(combinator.from_position(("IS", "KT")), players, seed=0)
        >>> print(plan.explain(record, seed=0).splitlines()[1])
        >   line 1, play S: followed, and decided it
    """
    check_type("record", record, Record)
    game, lines = record.start.game, list[str]()
    shown = names_for(game.view(record.start, None), names)
    place = Text(">   line {}, ", ">   {}行目 ")[lang]
    for step, choice in explained_steps(record, bots, seed=seed):
        if choice:
            label = game.label(choice.view, step.action, lang=lang, names=shown)
            lines.append(f"> {who(step.player, shown)[lang]}: {label} ← {choice.why.cause(lang)}")
            lines += [place.format(reason.line) + reason.message(lang) for reason in choice.reasons]
        lines += log_lines(step, lang, names)
    return "\n".join(lines)


class Choice(NamedTuple):
    """What a plan saw, and why it chose as it did."""

    view: AnyView
    why: Explanation

    @property
    def reasons(self) -> tuple[Reason, ...]:
        """None are worth giving if there was only one legal action."""
        return self.why.reasons if len(self.view.legal_actions) > 1 else ()


def explained_steps(
    record: AnyRecord, bots: Sequence[AnyBot | str | None] | None = None, *, seed: int | None
) -> Iterator[tuple[Step[Any, Any], Choice | None]]:
    """Each step of a game, with the choice behind it if a plan had a say. `explain` puts these into words."""
    state, game = record.start, record.start.game
    opening, bots = game.view(state, None), record.seats if bots is None else bots
    if not isinstance(bots, Sequence) or len(bots) != opening.players:
        raise refuse("bots", f"a list of {opening.players} bots, one for each seat", bots)
    explainers = {seat: explainer_of(bot) for seat, bot in enumerate(bots) if isinstance(bot, Plan)}
    streams = {seat: bot_stream(seed, seat, opening.ply) for seat in explainers}
    last_public = _last_public_action(record)
    for number, step in enumerate(replay(record)):
        choice = None
        if step.player in explainers and number <= last_public and not isinstance(step.action, Resignation):
            view, explainer = game.view(state, step.player), explainers[step.player]
            why = explainer(view, streams[step.player])
            if why.action != step.action:
                raise RulesError("other_battle", _OTHER_BATTLE)
            if len(view.legal_actions) > 1 or explainer.has_a_say(view):
                choice = Choice(view, why)
        yield step, choice
        state = step.state


def _last_public_action(record: Record[Any]) -> int:
    """The place of that step in the record, or -1."""
    state, last = record.start, -1
    for number, entry in enumerate(entries_of(record)):
        if not isinstance(entry, Resignation) and state.game.audience(state, entry) is None:
            last = number
        state = after_entry(state, entry)
    return last


@attrs.frozen
class LineUsage:
    """What became of one line of a plan, in decisions. At each decision it counts once, at its best.

    Attributes:
        player: The seat whose plan it is in, from 0.
        line: Its number, from 1.
        text: The line as typed.
        acted: It had a part in the choice.
        agreed: It was followed, but changed nothing.
        unmet: A condition kept it back.
        impossible: No legal action fitted it.
        overruled: Another line came first.
    """

    player: int
    line: int
    text: str
    acted: int
    agreed: int
    unmet: int
    impossible: int
    overruled: int

    json_fields = ("player", "line", "text", "acted", "agreed", "unmet", "impossible", "overruled")


@attrs.frozen
class Usage(Shown):
    """How often each line of some plans acted. Print it for a table.

    Attributes:
        games: How many were played.
        rows: One for each line that has a command, by seat and from the top.
    """

    games: int
    rows: tuple[LineUsage, ...]

    json_fields = ("games", "rows")

    @property
    def never_acted(self) -> tuple[LineUsage, ...]:
        """The rows of the lines that had no part in any choice."""
        return tuple(row for row in self.rows if not row.acted)

    def table(self, lang: str = "en", names: Sequence[str | Text] | None = None) -> str:
        """A table for each seat that has a plan, and the lines that never acted, for a fixed-width font."""
        headings = Text(
            "line|acted|agreed|unmet|impossible|overruled|", "行|採用|変化なし|条件不成立|不可能|他が優先|"
        )
        title = Text("{player}, in {games:,} games:", "{player}（{games:,}試合）：")
        never = Text("Lines that never acted: {lines}", "一度も働かなかった行：{lines}")
        parts = []
        for player in dict.fromkeys(row.player for row in self.rows):
            rows = [row for row in self.rows if row.player == player]
            cells = [[str(row.line), *(f"{n:,}" for n in attrs.astuple(row)[3:]), row.text] for row in rows]
            lines = [title.format(player=who(player, names), games=self.games)[lang]]
            lines.append(columns([headings[lang].split("|"), *cells]))
            if idle := [str(row.line) for row in rows if not row.acted]:
                lines.append(never.format(lines=COMMA.join(idle))[lang])
            parts.append("\n".join(lines))
        return (
            "\n\n".join(parts) or Text("No plan has a command.", "コマンドのあるプランがありません。")[lang]
        )

    def __str__(self) -> str:
        return self.table()


def usage(start: Callable[..., Any], bots: Sequence[AnyBot], *, games: int, seed: int | None) -> Usage:
    """Play many games, and count what became of each line of the bots that are plans.

    The games are those of `gameengines.arena.run` with ``rotate=False``: each bot keeps its seat.

    Args:
        start: Gives a new game when called as ``start(seed=...)``.
        bots: One for each seat.
        games: How many to play.
        seed: Fixes them all.

    Example:
        >>> from gameengines import bots, combinator, plan
        >>> mine = combinator.compile_plan("play S;\\nif score self > 99 then play C;")
        >>> counts = plan.usage(combinator.new_game, [mine, bots.uniform], games=20, seed=0)
        >>> [row.line for row in counts.never_acted]
        [2]
    """
    if not isinstance(bots, Sequence):
        raise refuse("bots", "a list of a bot for each seat", bots)
    counters = {seat: _Counted(bot) for seat, bot in enumerate(bots) if isinstance(bot, Plan)}
    players = [counters.get(seat, bot) for seat, bot in enumerate(bots)]
    arena.run(start, players, games=games, seed=seed, rotate=False)
    return Usage(games, tuple(row for seat, counter in counters.items() for row in counter.rows(seat)))


class _Counted:
    """A plan as a bot that counts the statuses of its lines."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.counts = plan, Counter[tuple[int, str]]()
        self.seated()
        outline = program_of(plan).outline
        positions = {outline.source.line(call.position): call.position for call in outline.commands}
        self.texts = {line: outline.source.quote(position) for line, position in positions.items()}

    def seated(self) -> _Counted:
        self.explainer = explainer_of(self.plan)
        return self

    def __call__(self, view: AnyView, rng: random.Random) -> Any:
        why: Explanation = self.explainer(view, rng)
        if len(view.legal_actions) > 1:
            reasons = sorted(why.reasons, key=lambda reason: _STATUSES.index(reason.status), reverse=True)
            self.counts.update(list({reason.line: reason.status for reason in reasons}.items()))
        return why.action

    def rows(self, player: int) -> list[LineUsage]:
        rows = []
        for line, text in sorted(self.texts.items()):
            counts = {status: self.counts[line, status] for status in _STATUSES}
            rows.append(
                LineUsage(player, line, text, counts.pop("decided") + counts.pop("followed"), **counts)
            )
        return rows
