"""The same plans, compiled once more so that they note which conditions kept which commands back."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from gameengines.plan.dialect import Open
from gameengines.plan.language import syntax
from gameengines.plan.language.outline import Outline
from gameengines.plan.running.compiler import Compiler
from gameengines.plan.running.runtime import BULK, Code, Frame, Run


class Tested(NamedTuple):
    """A condition of an ``if`` that gives commands: whether it `held`, and the values that went into it."""

    node: syntax.If
    branch: int
    held: bool
    values: list[tuple[syntax.Expression, Any]]


class Trace(Run):
    def __init__(self, whole_game: int) -> None:
        super().__init__(whole_game)
        self.tests: list[Tested] = []
        self.values: list[tuple[syntax.Expression, Any]] = []


class Tracer(Compiler):
    def __init__(self, outline: Outline) -> None:
        super().__init__(outline)
        self._watched: set[int] = set()

    def test(self, node: syntax.If, branch: int) -> Code:
        if not self.outline.reach(node):
            return super().test(node, branch)
        self._watched.update(map(id, self._terms(node.branches[branch][0])))
        inner = super().test(node, branch)

        def code(run: Run, frame: Frame) -> object:
            assert isinstance(run, Trace)
            run.spend(BULK)
            outer, run.values = run.values, []
            held = inner(run, frame)
            run.tests.append(Tested(node, branch, bool(held), run.values))
            run.values = outer
            return held

        return code

    def expression(self, node: syntax.Expression) -> Code:
        inner = super().expression(node)

        def code(run: Run, frame: Frame) -> object:
            assert isinstance(run, Trace)
            run.values.append((node, value := inner(run, frame)))
            return value

        return code if id(node) in self._watched else inner

    def _terms(self, node: Any) -> Iterator[syntax.Expression]:
        """The parts of a condition whose values are worth showing in an explanation, such as ``HP self`` in
        ``HP self < 5``.
        """
        if isinstance(node, syntax.Chain | syntax.Prefix):
            for part in syntax.children(node):
                yield from self._terms(part)
        elif self.outline.value(node) is Open.ANY and node != syntax.Name(0, "opp"):
            yield node
