"""A decision, gone through again in full to say what became of each command."""

from __future__ import annotations

import itertools
import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from gameengines.core.state import AnyView
from gameengines.plan.common import STOP
from gameengines.plan.dialect import Open
from gameengines.plan.language import syntax
from gameengines.plan.language.outline import Node, concerns
from gameengines.plan.reasons.explanation import Explanation, Reason, Verdict
from gameengines.plan.reasons.tracing import Tested, Trace
from gameengines.plan.running import stack
from gameengines.plan.running.compiler import Statement
from gameengines.plan.running.deciding import Program, Seat, sort_orders
from gameengines.plan.running.runtime import BULK, SCAN, Order, Over
from gameengines.text.display import shorten
from gameengines.text.phrases import Text

_COST_OF_WORDING = 20  # calls, for one reason
_MAX_SHOWN = 6  # values of one condition, or items of one list
_WHY = {
    "decided": Text("followed, and decided it", "採用（これで決定）"),
    "followed": Text("followed", "採用"),
    "agreed": Text("followed, but changed nothing", "採用（選択は変わらず）"),
    "false": Text("condition false", "条件不成立"),
    "true": Text("not reached, as the condition before it was true", "前の条件が成立したため対象外"),
    "empty": Text("gave no command (an empty list, or nil)", "当てはまるものなし"),
    "impossible": Text("impossible: {why}", "不可能：{why}"),
    "overruled": Text("overruled by line {by}", "{by}行目が優先"),
    "stopped": Text("overruled by 'stop' in line {by}", "{by}行目の stop により無視"),
}
_FORCED = Text("the only legal action", "他に選べる行動がない")
_BY_DEFAULT = Text("by default, {default}", "既定の動作（{default}）")
_THEN_THE_FIRST = Text(" (then by default, the first action left)", "（残った行動のうち最初のもの）")
_THEN_AT_RANDOM = Text(" (then at random among those left)", "（残った対象からランダム）")
_NO_FIT = Text("no legal action fits it", "当てはまる行動がない")
_NO_CHANGE = Text("it would drop all the actions, or none", "除く行動がないか、全部を除いてしまう")
_UNLUCKY = Text("no action that was left passed its test", "残っていた行動のどれも条件に合わなかった")

_Fact = tuple[str, str]


class _Step(NamedTuple):
    order: Order
    before: Sequence[Any]
    verdict: Verdict
    rolls: bool


class _Fate(NamedTuple):
    status: str
    why: Text
    by: _Step | None = None


_AGREED = _Fate("agreed", _WHY["agreed"])


class Explainer:
    """A plan as the bot of one seat, which also says why. Explaining has an allowance of its own."""

    def __init__(self, program: Program, traced: Callable[[], list[list[Statement]]]) -> None:
        self.program, self.traced = program, traced
        self.seat, self.trace = Seat(program), Trace(program.allowance // 2)

    def occasion(self, view: AnyView) -> tuple[str | None, object]:
        """The open question, and what it is about."""
        return self.program.dialect.question(view), self.program.dialect.subject(view)

    def has_a_say(self, view: AnyView) -> bool:
        """Whether any command of the plan could concern the open question."""
        outline, occasion = self.program.outline, self.occasion(view)
        return any(concerns(outline.reach(plan), *occasion) for plan in outline.plans)

    def __call__(self, view: AnyView, rng: random.Random) -> Explanation:
        rolls: list[int] = []
        action = self.seat(view, rng, rolls)
        try:
            return stack.with_room(lambda: _Decision(self, view, rng, rolls).explanation(action))
        except (Over, stack.TooDeep):
            too_much = Text("the plan does too much work to be explained", "処理が多すぎて説明できません")
            return Explanation(action, (), None, (), too_much)


class _Decision:
    def __init__(self, explainer: Explainer, view: AnyView, rng: random.Random, rolls: list[int]) -> None:
        program, self.trace, self.view = explainer.program, explainer.trace, view
        self.outline, self.source = program.outline, program.outline.source
        self.occasion = explainer.occasion(view)
        self.legal: Sequence[Any] = view.legal_actions
        self.steps: list[_Step] = []
        self.reasons: dict[Reason, int] = {}
        self.stop: int | None = None
        self.trace.begin(view, rng, rolls)
        self.trace.spend(1)
        dialect = program.dialect
        self.draws = self.occasion[0] in dialect.random_questions and dialect.draws_at_random(view)
        silenced = dialect.silenced(view)
        for place, statements in enumerate(explainer.traced()):
            if place in silenced:
                self.trace.spend(BULK)
                for statement in statements:
                    self._keep_back(statement.node, "impossible", silenced[place])
            elif self.stop is None:
                self._follow(statements)
            else:
                why = _WHY["stopped"].format(by=self.stop)
                self.trace.spend(BULK)
                for statement in statements:
                    self._keep_back(statement.node, "overruled", why, self.stop)

    def _follow(self, statements: list[Statement]) -> None:
        trace, orders, rolling = self.trace, list[Order](), set[int]()
        for node, code, cost in statements:
            trace.tests = []
            given = code(trace, ()) or ()
            trace.spend(cost + 2 * len(given))
            orders += given
            rolling.update(map(id, given) if self.outline.rolls(node) else ())
            bears = any(order.concerns(*self.occasion) for order in given)
            for test in trace.tests:
                if not (test.held and bears):  # an `else` is worth a word only if nothing else was said
                    self._unmet(test)
            if not given and not trace.tests:
                self._keep_back(node, "unmet", _WHY["empty"])
        sort_orders(orders)
        for order in orders:
            before = self.steps[-1].verdict.left if self.steps else self.legal
            trace.spend(len(before) // SCAN)
            trace.overhead += _COST_OF_WORDING // 2
            left = order.command.narrow(self.view, before) if order.concerns(*self.occasion) else ()
            verdict = Verdict(*self._place(order.position), bool(left), tuple(left or before))
            rolls = id(order) in rolling and any(map(callable, order.arguments))
            self.steps.append(_Step(order, before, verdict, rolls))
            if order.command is STOP and self.stop is None:
                self.stop = verdict.line

    def explanation(self, action: object) -> Explanation:
        changes = [step for step in self.steps if self._changes_the_choice(step)]
        decisive = changes[-1] if changes else None
        bearing = [step for step in self.steps if step.order.concerns(*self.occasion)]
        setbacks = {id(step): self._setback(step) for step in bearing if not step.verdict.applied}
        overrulers = {id(setback.by): setback.by for setback in setbacks.values() if setback and setback.by}
        ahead = {*self.legal} if self.draws else {*self.legal[: self.legal.index(action)]}
        has_stopped = any(reason.by is not None for reason in self.reasons)
        for step in bearing:
            if step is decisive:
                fate: _Fate | None = _Fate("decided", _WHY["decided"])
            elif not step.verdict.applied:
                fate = setbacks[id(step)]
            elif (
                not ahead.isdisjoint({*step.before}.difference(step.verdict.left))
                or id(step) in overrulers
                or (step.order.command is STOP and has_stopped)
            ):
                fate = _Fate("followed", _WHY["followed"])
            else:
                fate = _AGREED
            if fate:
                by = fate.by.verdict.line if fate.by else None
                self._add(step.order.position, self._command(step.order), fate.status, fate.why, by)
        reasons = tuple(sorted(self.reasons, key=self.reasons.__getitem__))
        verdicts = tuple(step.verdict for step in self.steps)
        if len(self.legal) == 1:
            return Explanation(action, verdicts, None, reasons, _FORCED)
        if decisive:
            is_open = len(self.steps[-1].verdict.left) > 1
            rest = _THEN_AT_RANDOM if self.draws else _THEN_THE_FIRST
            return Explanation(action, verdicts, decisive.verdict, reasons, rest if is_open else Text(""))
        default = _BY_DEFAULT.format(default=self.outline.dialect.default(self.view))
        insisting = next((step.verdict.line for step in overrulers.values()), None)
        return Explanation(action, verdicts, None, reasons, default, insisting)

    def _changes_the_choice(self, step: _Step) -> bool:
        """Whether a command affected the choice.

        If the action is drawn at random from those left, dropping any action does.
        """
        left = step.verdict.left
        return len(left) < len(step.before) if self.draws else bool(left[0] != step.before[0])

    def _setback(self, step: _Step) -> _Fate | None:
        """Why a command was not applied; None if it had nothing to say."""
        order = step.order
        if step.rolls:  # trying it again would roll other dice
            return _Fate("impossible", _WHY["impossible"].format(why=_UNLUCKY))
        self.trace.spend(len(self.legal))
        if not (wanted := {*order.command.narrow(self.view, self.legal)}):
            if order.command.early and not any(map(callable, order.arguments)):
                return None
            argument = order.arguments[0] if order.arguments else None
            why = self.outline.dialect.obstacle(self.view, order.word.name, argument)
            why = why or (_NO_CHANGE if order.command.early else _NO_FIT)
            return _Fate("impossible", _WHY["impossible"].format(why=why))
        for earlier in itertools.takewhile(lambda other: other is not step, self.steps):
            self.trace.spend(1 + len(earlier.verdict.left) // SCAN * earlier.verdict.applied)
            if earlier.verdict.applied and wanted.isdisjoint(earlier.verdict.left):
                return _Fate("overruled", _WHY["overruled"].format(by=earlier.verdict.line), earlier)
        return _AGREED

    # Commands that were never given

    def _unmet(self, test: Tested) -> None:
        node, index = test.node, test.branch
        if test.held:
            later = [branch for _, branch in node.branches[index + 1 :]]
            branches = later + ([node.otherwise] if node.otherwise else [])
        else:
            branches = [node.branches[index][1]]
        self.trace.spend(len(branches))
        if branches := [
            branch for branch in branches if concerns(self.outline.reach(branch), *self.occasion)
        ]:
            self.trace.spend(_COST_OF_WORDING)
            facts = dict.fromkeys(self._fact(term, value) for term, value in test.values[:_MAX_SHOWN])
            why = _WHY["true" if test.held else "false"]
            for branch in branches:
                self._keep_back(branch, "unmet", why, facts=tuple(filter(None, facts)))

    def _keep_back(
        self, node: Node, status: str, why: Text, by: int | None = None, facts: tuple[_Fact, ...] = ()
    ) -> None:
        for command in self._commands_in(node):
            if not self._has_nothing_to_drop(command):
                self._add(command.position, self.outline.text_of(command), status, why, by, facts)

    def _commands_in(self, node: Node) -> Iterator[syntax.Expression]:
        self.trace.spend(1)
        if isinstance(node, syntax.Definition) or not concerns(self.outline.reach(node), *self.occasion):
            return
        if isinstance(node, syntax.Block | syntax.If):
            for part in syntax.children(node):
                yield from self._commands_in(part)
        else:
            yield node

    def _has_nothing_to_drop(self, node: Node) -> bool:
        """Whether this is a command such as ``forbid x`` at a decision where x is not on offer anyway."""
        calls = self.outline.calls(node)
        if len(calls) != 1 or calls[0].word.name != "forbid" or not calls[0].is_constant:
            return False
        command: Any = calls[0].word.compute(*calls[0].arguments)
        self.trace.spend(len(self.legal) // SCAN)
        return not command.narrow(self.view, self.legal)

    # Wording

    def _place(self, position: int) -> tuple[int, int, str]:
        return self.source.plan(position), self.source.line(position), self.source.quote(position)

    def _add(
        self,
        position: int,
        command: str,
        status: str,
        why: Text,
        by: int | None,
        facts: tuple[_Fact, ...] = (),
    ) -> None:
        self.trace.spend(_COST_OF_WORDING)
        self.reasons.setdefault(Reason(*self._place(position), status, by, command, facts, why), position)

    def _command(self, order: Order) -> str:
        """A command as it was written, unless its first argument was worked out."""
        node = self.outline.applications.get(order.position)
        first = order.arguments[0] if order.arguments else None
        if node and (callable(first) or self.outline.value(node.arguments[0]) is not Open.ANY):
            return self.outline.text_of(node)
        return f"{order.word.name} {self._show(first) or '…'}" if order.arguments else order.word.name

    def _fact(self, term: syntax.Expression, value: object) -> _Fact | None:
        calls = self.outline.calls(term)
        shown = self._show(value, is_player=bool(calls) and calls[0].word.type.rstrip("]").endswith("player"))
        return (self.outline.text_of(term), shown) if shown else None

    def _show(self, value: object, *, is_player: bool = False) -> str | None:
        """A value as a plan would write it; None if a plan could not."""
        if type(value) is tuple:
            items = [self._show(item, is_player=is_player) for item in value[:_MAX_SHOWN]]
            more = ["…"] * (len(value) > _MAX_SHOWN)
            return None if None in items else f"[{', '.join([*map(str, items), *more])}]"
        if value is None or isinstance(value, bool):
            return "nil" if value is None else str(value).lower()
        if is_player and (value == self.view.player or self.view.players == 2):
            return "self" if value == self.view.player else "opp"
        return shorten(str(value)) or '""' if isinstance(value, int | str) else None
