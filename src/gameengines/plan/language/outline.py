"""What can be told of a checked plan without running it."""

from __future__ import annotations

from typing import Any, NamedTuple, TypeAlias

from gameengines.plan.common import COMMON
from gameengines.plan.dialect import Dialect, Open
from gameengines.plan.entry import Entry
from gameengines.plan.language import printer, syntax, types
from gameengines.plan.language.checker import Meaning
from gameengines.plan.language.source import Source
from gameengines.plan.running.runtime import MAX_ITEMS, fit
from gameengines.plan.vocabulary import Constant
from gameengines.text.display import shorten

Node: TypeAlias = syntax.Definition | syntax.Expression
Reach: TypeAlias = frozenset[tuple[str | None, object]]
"""The decisions that something may concern: each a question and what it is about, with None for any."""
ANYWHERE: Reach = frozenset({(None, None)})
_NOWHERE: Reach = frozenset()
_MAX_REACH = 64


class Call(NamedTuple):
    """A built-in word in use. An argument that is left out, or is not written as a constant, is `Open`."""

    word: Entry
    position: int
    arguments: tuple[Any, ...]

    @property
    def is_constant(self) -> bool:
        return not any(argument is None or isinstance(argument, Open) for argument in self.arguments)

    @property
    def subject(self) -> Any:
        return self.arguments[0] if self.arguments else Open.ANY


class Outline:
    """Checked plans. Nodes are told apart by identity, since equal ones may stand in different places."""

    def __init__(
        self, source: Source, dialect: Dialect, plans: tuple[syntax.Block, ...], meanings: dict[int, Meaning]
    ) -> None:
        self.source, self.dialect, self.plans, self.meanings = source, dialect, plans, meanings
        self.commands: list[Call] = []  # every use of a command's word, from the top
        self.applications: dict[int, syntax.Apply] = {}  # of commands' words, by the word's position
        self.longest_string = 0
        self._texts: dict[int, str] = {}
        self._constants: dict[int, object] = {}
        self._reaches: dict[int, Reach] = {}
        self._rolling: set[int] = set()
        for plan in plans:
            self._survey(plan)

    def value(self, node: Node) -> Any:
        """The value of a constant; otherwise `Open`."""
        if self.word(node) is COMMON["self"]:
            return Open.SELF
        return self._constants.get(id(node), Open.ANY)

    def reach(self, node: Node) -> Reach:
        return self._reaches.get(id(node), _NOWHERE)

    def rolls(self, node: Node) -> bool:
        """Whether evaluating it may draw on the random stream."""
        return id(node) in self._rolling

    def text_of(self, node: syntax.Expression) -> str:
        """An expression, short enough for a log."""
        if id(node) not in self._texts:
            self._texts[id(node)] = shorten(printer.show(node), 60)
        return self._texts[id(node)]

    def word(self, node: Node) -> Entry | None:
        meaning = self.meanings[node.position] if isinstance(node, syntax.Name) else None
        return meaning if isinstance(meaning, Entry) else None

    def calls(self, node: Node) -> list[Call]:
        """The use of a word that a node is, if any. ``each use [a, b]`` is ``use a`` and ``use b``."""
        head, arguments = (node.function, node.arguments) if isinstance(node, syntax.Apply) else (node, ())
        if (word := self.word(head)) is None:
            return []
        if word is COMMON["each"] and len(arguments) == 2:
            verb, items = self.word(arguments[0]), arguments[1]
            is_listed = isinstance(items, syntax.Collection) and isinstance(self.value(items), tuple)
            if verb and is_listed and gives_command(verb):
                return [Call(verb, arguments[0].position, (item,)) for item in self.value(items)]
        missing = len(signature(word)[0]) - len(arguments)
        return [Call(word, head.position, (*map(self.value, arguments), *[Open.ANY] * missing))]

    def _survey(self, node: Node, *, is_call: bool = True) -> None:
        parts, key = syntax.children(node), id(node)
        if isinstance(node, syntax.Apply):
            verb = self.word(node.arguments[0]) if self.word(node.function) is COMMON["each"] else None
            for part in parts[1:]:
                self._survey(part, is_call=verb is None or part is not node.arguments[0])
            self._survey(node.function, is_call=self.word(node.function) is None)
        else:
            for part in parts:
                self._survey(part)
        if isinstance(node, syntax.Name) and isinstance(
            used := self.meanings[node.position], syntax.Definition
        ):
            parts = [used.body]
        elif isinstance(node, syntax.Block):
            parts = [part for part in parts if not isinstance(part, syntax.Definition)]
        if (value := self._constant(node, [self.value(part) for part in parts])) is not Open.ANY:
            self._constants[key] = value
            return
        reach = [pair for part in parts for pair in self.reach(part)]
        if is_call and isinstance(node, (syntax.Name, syntax.Apply)):
            reach += self._commands(node)
        if reach:
            pairs = frozenset(reach)
            self._reaches[key] = pairs if len(pairs) <= _MAX_REACH else ANYWHERE
        if self.word(node) is COMMON["chance"] or any(map(self.rolls, parts)):
            self._rolling.add(key)

    def _commands(self, node: Node) -> list[tuple[str | None, object]]:
        calls = self.calls(node)
        if isinstance(node, syntax.Apply) and calls and calls[0].word is COMMON["each"]:
            calls = self.calls(node.arguments[0]) if self.word(node.arguments[0]) else []
        calls = [call for call in calls if "command" in call.word.type and call.word is not COMMON["each"]]
        self.commands += calls
        if calls and isinstance(node, syntax.Apply):
            self.applications[node.function.position] = node
        return [pair for call in calls for pair in _reach_of(call.word, call.subject)]

    def _constant(self, node: Node, parts: list[object]) -> object:
        match node:
            case syntax.Number():
                return fit(node.value)
            case syntax.String():
                self.longest_string = max(self.longest_string, len(node.value))
                return node.value
            case syntax.Name() if parts:
                return Open.ANY if parts[0] is Open.SELF else parts[0]
            case syntax.Name() if (word := self.word(node)) and word.type != "command":
                is_value = isinstance(word.compute, Constant) and not callable(word.compute())
                return word.compute() if is_value else Open.ANY
            case syntax.Prefix(operator="-") if type(parts[0]) is int:
                return fit(-parts[0])
            case syntax.Collection() if len(parts) <= MAX_ITEMS and {*map(type, parts)} <= {int, str, bool}:
                return tuple(dict.fromkeys(parts) if node.is_set else parts)
        return Open.ANY


def signature(word: Entry) -> tuple[list[types.Type], types.Type]:
    """The types of a word's parameters, and of its result."""
    return types.split(types.parse_signature(word.type))


def gives_command(word: Entry) -> bool:
    return signature(word)[1] == types.COMMAND


def _reach_of(word: Entry, subject: object) -> Reach:
    if word.questions is None:
        return ANYWHERE
    subject = subject if word.named and isinstance(subject, str) else None
    return frozenset({(question, subject) for question in word.questions})


def concerns(reach: Reach, question: str | None, subject: object) -> bool:
    if question is None:
        return bool(reach)
    return not reach.isdisjoint({(None, None), (question, None), (question, subject)})
