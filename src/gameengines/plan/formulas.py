"""One expression of the plan language on its own, for a rules file that needs a condition or an amount."""

from __future__ import annotations

import random
from collections.abc import Iterable
from typing import Any

from gameengines.core.state import AnyView
from gameengines.plan.dialect import Dialect
from gameengines.plan.entry import word
from gameengines.plan.plan import compile_in, program_of
from gameengines.plan.running import stack
from gameengines.plan.running.compiler import Compiler
from gameengines.plan.running.runtime import MAX_GAME_CALLS, Over, Run
from gameengines.plan.vocabulary import Command, Word
from gameengines.text.errors import PlanError, RulesError, cause_of
from gameengines.text.phrases import Text

_TYPES = {"condition": "bool", "amount": "int"}
_NO_DICE = random.Random(0)  # a formula that would roll is refused


class Formula:
    """A compiled ``"condition"`` or ``"amount"``.

    It is compiled as the argument of a command of that name, and so is checked and limited as any plan is.
    """

    def __init__(self, kind: str, text: str, words: Iterable[Word]) -> None:
        holder = word(f"{kind}: {_TYPES[kind]} -> command", lambda _: Command(lambda _, left: left), "", "")
        dialect = Dialect([*words, holder])
        try:
            program = program_of(compile_in(f"{kind} ({text});", lambda: dialect))
        except PlanError as error:  # whose excerpt would show the command, which the writer never typed
            raise RulesError("bad_formula", cause_of(error)) from None
        statements = [statement for plan in Compiler(program.outline).plans() for statement in plan]
        if program.rolls or len(statements) != 1:
            fault = Text(
                "A formula is one expression, without 'chance'.", "式は1つだけで、chance は使えません。"
            )
            raise RulesError("bad_formula", fault)
        self._code, self._cost = statements[0].code, statements[0].cost

    def __call__(self, view: AnyView) -> tuple[Any, int]:
        """Its value (None for nil), and its cost in calls.

        If it passes a limit, the cost is a whole game's allowance.
        """

        def evaluate() -> tuple[Any, int]:
            run = Run(MAX_GAME_CALLS)
            run.begin(view, _NO_DICE, [])
            orders = self._code(run, ())
            return orders[0].arguments[0] if orders else None, self._cost + run.calls

        try:
            return stack.with_room(evaluate)
        except (Over, stack.TooDeep):
            return None, MAX_GAME_CALLS
