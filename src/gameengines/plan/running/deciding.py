"""How a plan's commands choose an action, with no more evaluation than the choice needs."""

from __future__ import annotations

import copy
import functools
import operator
import random
from collections.abc import Sequence
from typing import Any

import attrs

from gameengines.core import referee
from gameengines.core.playing import Seated
from gameengines.core.state import AnyView
from gameengines.plan.common import STOP
from gameengines.plan.entry import Entry
from gameengines.plan.language import syntax
from gameengines.plan.language.outline import Outline
from gameengines.plan.messages import MESSAGES
from gameengines.plan.running import stack
from gameengines.plan.running.compiler import Compiler, preconditions
from gameengines.plan.running.runtime import (
    BULK,
    MAX_CALL_DEPTH,
    MAX_GAME_CALLS,
    SCAN,
    Code,
    Order,
    Over,
    Run,
)
from gameengines.plan.vocabulary import Sieve
from gameengines.text.errors import PlanLimitError, RulesError
from gameengines.text.names import names_for, who
from gameengines.text.phrases import Text

_IS_EARLY = operator.attrgetter("command.early")
_LONG_STRING = 2000


@attrs.frozen
class _Item:
    """A statement that may apply to a question.

    It is run only if the question is about one of its `subjects`, or if those are None. If it has
    `preconditions`, one of those commands must also find an action.
    """

    subjects: frozenset[object] | None
    code: Code
    cost: int
    position: int
    preconditions: tuple[Order, ...]


@attrs.frozen
class _Agenda:
    """The statements that may apply to one kind of question, grouped by plan, and the work of going through
    them.
    """

    question: str | None
    plans: dict[int, list[_Item]]
    subjects: frozenset[object] | None  # of all the items
    is_named: bool  # whether any command could care what the question is about
    cost: int
    last: int | None  # the place of the last plan
    may_draw: bool  # whether the game may draw at random from the actions that are left
    has_one_command: bool


class Program:
    """Compiled plans, sorted by the questions that their statements may concern."""

    def __init__(self, outline: Outline) -> None:
        self.outline, self.dialect = outline, outline.dialect
        self.rolls = any(map(outline.rolls, outline.plans))
        # Comparing two strings takes longer the longer they are.
        self.allowance = MAX_GAME_CALLS // (1 + outline.longest_string // _LONG_STRING)
        self.agendas: dict[str | None, _Agenda] = {}
        self._plans = Compiler(outline).plans()

    @functools.cached_property
    def words(self) -> list[Entry]:
        """The words that the plans use."""
        meanings = self.outline.meanings.values()
        return list({each.name: each for each in meanings if isinstance(each, Entry)}.values())

    @functools.cached_property
    def looks_back(self) -> bool:
        """Whether a choice may depend on earlier turns."""
        nodes = (node for plan in self.outline.plans for node in syntax.walk(plan))
        uses_at = any(isinstance(node, syntax.At) for node in nodes)
        return uses_at or any(word.depends_on == "history" for word in self.words)

    def without_idle_rolls(self) -> Program:
        """The same plans, rolling only where it bears on the choice. Each choice is as likely as before."""
        twin = copy.copy(self)
        twin.rolls, twin.agendas = False, {}
        return twin

    def may_roll(self, question: str | None) -> bool:
        return self.rolls or question in self.dialect.random_questions

    def ignored(self, question: str | None) -> bool:
        """Whether the plans are sure to take the first legal action at such a question."""
        agenda = self.agendas.get(question) or self.agenda(question)
        return not agenda.plans and not agenda.may_draw

    def agenda(self, question: str | None) -> _Agenda:
        plans = {}
        for place, plan in enumerate(self._plans):
            items = []
            for node, code, cost in plan:
                reach = self.outline.reach(node)
                subjects = frozenset(about for asked, about in reach if asked in (question, None))
                # A statement that rolls is never skipped, or later rolls would come out differently.
                is_general = question is None or None in subjects or (self.rolls and self.outline.rolls(node))
                if is_general or subjects:
                    needs = preconditions(self.outline, node) if question else ()
                    needs = tuple([order for order in needs if question in (order.word.questions or ())])
                    items.append(_Item(None if is_general else subjects, code, cost, node.position, needs))
            if items:
                plans[place] = items
        every = [item.subjects for items in plans.values() for item in items]
        named = None if None in every else frozenset().union(*filter(None, every))
        verbs = [word for word in self.dialect.words if word.named]
        is_named = bool(plans) and any(
            question is None or question in (verb.questions or ()) for verb in verbs
        )
        may_draw, last = question in self.dialect.random_questions, max(plans, default=None)
        has_one_command = [len(item.preconditions) for items in plans.values() for item in items] == [1]
        agenda = _Agenda(
            question, plans, named, is_named, len(every) // BULK, last, may_draw, has_one_command
        )
        return self.agendas.setdefault(question, agenda)


class Seat(Run, Seated):
    """A plan as the bot of one seat in one game."""

    def __init__(self, program: Program) -> None:
        super().__init__(program.allowance)
        self.program = program

    def __call__(self, view: Any, rng: random.Random, rolls: list[int] | None = None) -> Any:
        """Choose an action. What `chance` rolls is added to `rolls`."""
        program, dialect = self.program, self.program.dialect
        if type(view) is not dialect.view_type:
            self._check(view)
        actions = view.legal_actions or referee.choices(view)
        question = dialect.question(view)
        agenda = program.agendas.get(question) or program.agenda(question)
        subject = dialect.subject(view) if agenda.is_named else None
        draws = agenda.may_draw and dialect.draws_at_random(view)
        if agenda.subjects is None or subject in agenda.subjects:
            actions = self._narrowed(view, rng, [] if rolls is None else rolls, agenda, subject, draws=draws)
        return self.pick(actions, rng) if draws and len(actions) > 1 else actions[0]

    def pick(self, actions: Sequence[Any], rng: random.Random) -> Any:
        return rng.choice(actions)

    def _narrowed(
        self,
        view: AnyView,
        rng: random.Random,
        rolls: list[int],
        agenda: _Agenda,
        subject: object,
        *,
        draws: bool,
    ) -> Sequence[object]:
        """The actions that the commands leave.

        As a shortcut this may give only the first, unless the game `draws` from them at random.
        """
        spent = self.calls, self.overhead
        try:
            try:
                return self._follow(view, rng, rolls, agenda, subject, draws)
            except RecursionError:
                self.calls, self.overhead = spent
                again = functools.partial(self._follow, view, rng, rolls, agenda, subject, draws)
                return stack.on_empty_stack(again)
        except Over as over:
            raise self._error(view, *over.args) from None
        except stack.TooDeep:
            raise self._error(view, "calls_too_deep", MAX_CALL_DEPTH) from None

    def _follow(
        self,
        view: Any,
        rng: random.Random,
        rolls: list[int],
        agenda: _Agenda,
        subject: object,
        draws: bool,
    ) -> Sequence[Any]:
        actions: Sequence[Any] = view.legal_actions
        silenced = self.program.dialect.silenced(view)
        self.begin(view, rng, rolls)
        self.calls += agenda.cost + len(silenced) // BULK
        settled = 0 if self.program.rolls else 1  # with so many actions left, nothing further can matter
        for place, items in agenda.plans.items():
            if place in silenced:
                continue
            orders: list[Order] = []
            for item in items:
                if item.subjects is None or subject in item.subjects:
                    self.position = item.position
                    is_in_vain = item.preconditions and not self._may_matter(
                        item, view, is_alone=agenda.has_one_command and not draws
                    )
                    if not is_in_vain and (given := item.code(self, ())):
                        orders += given
                        self.calls += len(given)
                    self.calls += item.cost
                    if self.calls > self.limit or self.calls + self.overhead > self.allowance:
                        raise self.over()
            if len(orders) > 1:
                sort_orders(orders)
                orders.reverse()
            stop = False
            while orders:
                order = orders.pop()
                if order.concerns(agenda.question, subject):
                    self.position, narrow = order.position, order.command.narrow
                    # Of what the very last command keeps, only the first action matters.
                    if settled and not (orders or draws) and place == agenda.last and type(narrow) is Sieve:
                        left = narrow.first(view, actions)
                    else:
                        left = narrow(view, actions)
                    self.spend(len(actions) // SCAN)
                    actions = left or actions
                    if len(actions) == settled:
                        return actions
                    stop = stop or order.command is STOP
            if stop:
                break
        return actions

    def _may_matter(self, item: _Item, view: Any, *, is_alone: bool) -> bool:
        """Whether any of the item's commands finds an action.

        If it `is_alone`, that must be another first.
        """
        actions = view.legal_actions
        self.calls += len(actions) // BULK
        for order in item.preconditions:
            left = order.command.narrow(view, actions)
            if left and not (is_alone and left[0] is actions[0]):
                return True
        return False

    def _check(self, view: object) -> None:
        dialect = self.program.dialect
        if not (isinstance(view, dialect.view_type) and hasattr(view, "legal_actions")):
            found = f"{type(view).__module__}.{type(view).__name__}"
            raise RulesError(
                "bad_value",
                f"This plan was compiled for {dialect.title} and needs a view of that game, not a {found}.",
            )

    def _error(self, view: Any, code: str, limit: int) -> PlanLimitError:
        source = self.program.outline.source
        line = source.line(self.position)
        text = Text(
            "{player}, plan {plan}, line {line}: {cause}", "{player}のプラン{plan}、{line}行目：{cause}"
        )
        text = text.format(
            player=who(view.player, names_for(view, None)),
            plan=source.plan(self.position),
            line=line,
            cause=MESSAGES[code].format(limit=limit),
        )
        return PlanLimitError(code, text, player=view.player, line=line)


def sort_orders(orders: list[Order]) -> None:
    """Put one plan's early commands first, and otherwise keep their order."""
    orders.sort(key=_IS_EARLY, reverse=True)
