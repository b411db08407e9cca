"""A compiled plan, and how its commands choose an action."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import attrs

from gameengines.core import referee
from gameengines.core.contract import A, GameView
from gameengines.core.display import shorten
from gameengines.core.text import LINES, Text
from gameengines.core.validation import check_type
from gameengines.plan.checker import check
from gameengines.plan.common import STOP
from gameengines.plan.compiler import compile_tree
from gameengines.plan.runtime import BULK, MAX_CALL_DEPTH, Code, Order, Run
from gameengines.plan.source import Source
from gameengines.plan.syntax import MAX_NESTING
from gameengines.plan.vocabulary import Vocabulary


@attrs.frozen
class Verdict:
    """What became of one command: its `plan`, `line` and `text`, and the actions `left` after it."""

    plan: int
    line: int
    text: str
    applied: bool
    left: tuple[Any, ...]

    def _cited(self) -> Text:
        return Text(
            "plan {v.plan}, line {v.line}: {v.text}", "プラン{v.plan}、{v.line}行目：{v.text}"
        ).format(v=self)


@attrs.frozen
class Explanation:
    """Why a plan chose its `action`. Iterate over it for a `Verdict` per command, or print it.

    `decisive` is the last command that ruled anything out; None if the first legal action was simply played.
    """

    action: Any
    verdicts: tuple[Verdict, ...]
    decisive: Verdict | None

    def __iter__(self) -> Iterator[Verdict]:
        return iter(self.verdicts)

    def __str__(self) -> str:
        return self.text()

    def text(self, lang: str = "en") -> str:
        """A line per command, then the choice."""
        status = {True: Text("applied", "適用"), False: Text("ignored", "無視")}
        lines = [status[verdict.applied] + "  " + verdict._cited() for verdict in self.verdicts]
        return LINES.join([*lines, Text("chosen: {action}", "選択：{action}").format(action=self.action)])[
            lang
        ]


@attrs.frozen(repr=False)
class Plan:
    """Compiled plans, as a `Bot`. Make one with a game's ``compile_plan``.

    ``len()`` is the number of plans. Plans compare by their `source`, and are pickled as it.
    """

    source: str
    _vocabulary: Vocabulary | Callable[[], Vocabulary] = attrs.field(eq=False)
    _plans: tuple[tuple[Code, ...], ...] = attrs.field(eq=False)
    _positions: Source = attrs.field(eq=False)

    def __len__(self) -> int:
        return len(self._plans)

    def __repr__(self) -> str:
        return f"<Plan {shorten(' '.join(self.source.split()))!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return compile_plan, (self.source, self._vocabulary)

    def __call__(self, view: GameView[Any, Any, A, Any], rng: random.Random) -> A:
        return self._decide(view, rng, None)

    def explain(self, view: GameView[Any, Any, Any, Any], rng: random.Random) -> Explanation:
        """Choose as a call would, and list each command as applied or ignored."""
        verdicts: list[Verdict] = []
        action = self._decide(view, rng, verdicts)
        decisive = next(
            (verdict for verdict in verdicts if len(verdict.left) == len(verdicts[-1].left)), None
        )
        if decisive and len(decisive.left) == len(view.legal_actions):
            decisive = None
        return Explanation(action, tuple(verdicts), decisive)

    def _decide(
        self, view: GameView[Any, Any, A, Any], rng: random.Random, verdicts: list[Verdict] | None
    ) -> A:
        actions: Sequence[A] = referee.choices(view)
        run = Run(view, rng)
        try:
            for number, statements in enumerate(self._plans, 1):
                stop = False
                for command, position in _orders(run, statements):
                    if len(actions) >= BULK:
                        run.spend(len(actions) // BULK)
                    left = command.narrow(view, actions)
                    actions, stop = left or actions, stop or command is STOP
                    if verdicts is not None:
                        verdicts.append(self._verdict(number, position, bool(left), actions))
                if stop:
                    break
        except RecursionError:
            raise run.over("calls_too_deep", MAX_CALL_DEPTH) from None
        return actions[0]

    def _verdict(self, plan: int, position: int, applied: bool, left: Sequence[Any]) -> Verdict:
        line, _ = self._positions.locate(position)
        return Verdict(plan, line, self._positions.quote(line), applied, tuple(left))


def _orders(run: Run, statements: Sequence[Code]) -> list[Order]:
    """One plan's commands, the early ones first."""
    early: list[Order] = []
    late: list[Order] = []
    for statement in statements:
        if orders := statement(run, ()):
            run.spend(len(orders))
            for order in orders:
                (early if order.command.early else late).append(order)
    return early + late


def compile_plan(text: str, vocabulary: Vocabulary | Callable[[], Vocabulary]) -> Plan:
    """Compile plans for a game of your own, or raise `PlanError`.

    Lambdas do not pickle. For a plan that does, pass a module-level function that returns the vocabulary.
    """
    # pyparsing takes as long to import as all the rest, and many programs never compile a plan.
    from gameengines.plan.grammar import parse

    check_type("text", text, str)
    words = vocabulary() if callable(vocabulary) else vocabulary
    check_type("vocabulary", words, Vocabulary)
    source = Source(text)
    try:
        tree = parse(source) if source.plain.strip() else ()
        return Plan(text, vocabulary, compile_tree(tree, check(tree, source, words), words), source)
    except RecursionError:
        raise source.error("too_deep", 0, limit=MAX_NESTING) from None
