"""Stage 3: find what each name means, and check the types."""

from __future__ import annotations

import contextlib
import itertools
from collections import ChainMap
from collections.abc import Iterator
from typing import TypeAlias

from gameengines.plan import messages
from gameengines.plan.dialect import Dialect, chosen
from gameengines.plan.entry import Entry
from gameengines.plan.language import syntax, types
from gameengines.plan.language.mistake import MAX_MISTAKES, Mistake
from gameengines.plan.language.types import BOOL, COMMAND, INT, Known, Type, Unknown

Meaning: TypeAlias = Entry | syntax.Definition | int
"""What a name stands for: a built-in word, a definition, or the parameter with that index."""
Scope: TypeAlias = ChainMap[str, tuple[Meaning, Type]]
_MAX_NAMES_SUGGESTED = 200


class Checker:
    """Gives the `meanings` of the names by their positions, and the first mistake of each statement."""

    def __init__(self, plans: tuple[syntax.Block, ...], dialect: Dialect) -> None:
        self.dialect = dialect
        self.meanings: dict[int, Meaning] = {}
        self.mistakes: list[Mistake] = []
        self._defined: list[tuple[syntax.Definition, Type]] = []
        self._defining: list[str] = []
        self._undecided: list[tuple[syntax.Name, Type]] = []
        self._parameters = 0
        shared = Scope()
        for plan in plans:
            scope = shared.new_child()
            for statement in plan.statements:
                if len(self.mistakes) < MAX_MISTAKES:
                    self._top_level(statement, scope, shared)
        for name, type in () if self.mistakes else self._undecided:
            with self._noting():
                self._decide(name, type)
        # A later use can deepen the type of an earlier definition.
        for definition, type in () if self.mistakes else self._defined:
            with self._noting():
                self._expect(definition.body, type, Unknown())

    @contextlib.contextmanager
    def _noting(self) -> Iterator[None]:
        try:
            yield
        except Mistake as mistake:
            self.mistakes.append(mistake.with_traceback(None))
            self._defining, self._parameters = [], 0

    def _top_level(
        self, statement: syntax.Definition | syntax.Expression, scope: Scope, shared: Scope
    ) -> None:
        mistakes = len(self.mistakes)
        with self._noting():
            self._statement(statement, scope)
        if isinstance(statement, syntax.Definition):
            if len(self.mistakes) > mistakes:
                scope[statement.name] = statement, Unknown()  # or each use of it would be reported too
            if statement.shared:
                shared[statement.name] = scope[statement.name]

    def _statement(self, statement: syntax.Definition | syntax.Expression, scope: Scope) -> None:
        if not isinstance(statement, syntax.Definition):
            self._need(statement, COMMAND, scope)
            return
        self._defining.append(statement.name)
        type = self._need(statement.body, Unknown(), scope)
        self._defining.pop()
        self._defined.append((statement, type))
        scope[statement.name] = statement, type

    def _need(
        self, node: syntax.Expression, wanted: Type, scope: Scope, call: syntax.Apply | None = None
    ) -> Type:
        try:
            found = self._infer(node, scope)
            if self._undecided and self._undecided[-1][0] is node and types.name_of(wanted):
                self._decide(self._undecided.pop()[0], wanted)
            else:
                self._expect(node, found, wanted)
        except Mistake as mistake:
            if mistake.node is node:
                mistake.wanted, mistake.call = wanted, mistake.call or call
            elif isinstance(node, syntax.If) and wanted == COMMAND:
                mistake.hint = None  # an `else` would not help here
            raise
        return wanted

    def _expect(self, node: syntax.Expression, found: Type, wanted: Type) -> None:
        try:
            types.Unifier().unify(found, wanted)
        except types.Clash as clash:
            raise Mistake(clash.args[0], node.position, node=node, found=found, wanted=wanted) from None

    def _infer(self, node: syntax.Expression, scope: Scope) -> Type:
        match node:
            case syntax.Name():
                self.meanings[node.position], type = scope.get(node.text) or self._word(node, scope)
                return type
            case syntax.Number():
                return INT
            case syntax.String():
                return types.STRING
            case syntax.Apply():
                return self._application(node, scope)
            case syntax.Chain():
                return self._chain(node, scope)
            case syntax.Prefix():
                return self._need(node.operand, BOOL if node.operator == "not" else INT, scope)
            case syntax.Collection():
                item = Unknown(comparable=node.is_set)
                for member in node.items:
                    self._need(member, item, scope)
                return types.list_of(item)
            case syntax.Block():
                scope = scope.new_child()
                for statement in node.statements:
                    self._statement(statement, scope)
                    if isinstance(statement, syntax.Definition) and statement.shared:
                        raise Mistake("share_in_block", statement.position)
                return COMMAND
            case syntax.At():
                if self.dialect.rewind is None:
                    raise Mistake("no_past", node.position)
                self._need(node.time, types.TIME, scope)
                return self._infer(node.body, scope)
            case syntax.If():
                return self._conditional(node, scope)
            case syntax.Lambda():
                return self._function(node, scope.new_child())

    def _word(self, name: syntax.Name, scope: Scope) -> tuple[Entry, Type]:
        words, homonym = self._readings(name.text), self.dialect.homonyms.get(name.text)
        if name.text in self._defining and name.text not in self.dialect.by_name:
            raise Mistake("self_reference", name.position, node=name)
        is_clear = bool(words) and all(word.compute == words[0].compute for word in words)
        if homonym and is_clear:
            self._undecided.append((name, type := Unknown()))
            return words[0], type
        if word := words[0] if is_clear else homonym:
            return word, _type_of(word)
        if words:
            raise Mistake("ambiguous_name", name.position, node=name, names=[word.name for word in words])
        newest = (defined for names in scope.maps for defined in reversed(list(names)))
        names = list(itertools.islice(newest, _MAX_NAMES_SUGGESTED))
        raise Mistake("unknown_name", name.position, node=name, names=names)

    def _readings(self, name: str) -> list[Entry]:
        if name in self.dialect.by_name:
            return [self.dialect.by_name[name]]
        return self.dialect.starting(name) if len(name) > 1 else []

    def _decide(self, name: syntax.Name, type: Type) -> None:
        """Settle a name that has two meanings, by the type that its surroundings call for."""
        word = self._readings(name.text)[0]
        if types.name_of(type) not in (None, word.type):
            self.meanings[name.position] = word = self.dialect.homonyms[name.text]
        self._expect(name, _type_of(word), type)

    def _conditional(self, node: syntax.If, scope: Scope) -> Type:
        result = COMMAND if node.otherwise is None else Unknown()
        for test, branch in node.branches:
            self._need(test, BOOL, scope)
            try:
                self._need(branch, result, scope)
            except Mistake as mistake:
                if mistake.node is branch and node.otherwise is None and mistake.code == "type_mismatch":
                    mistake.hint = messages.NEEDS_ELSE
                raise
        return result if node.otherwise is None else self._need(node.otherwise, result, scope)

    def _function(self, node: syntax.Lambda, scope: Scope) -> Type:
        if len(node.parameters) > types.MAX_DEPTH:
            raise Mistake("type_too_deep", node.position)
        parameters = [Unknown() for _ in node.parameters]
        for index, name in enumerate(node.parameters):
            scope[name] = self._parameters + index, parameters[index]
        self._parameters += len(parameters)
        type = self._infer(node.body, scope)
        self._parameters -= len(parameters)
        for parameter in reversed(parameters):
            type = types.function(parameter, type)
        return type

    def _application(self, node: syntax.Apply, scope: Scope) -> Type:
        type = self._infer(node.function, scope)
        for argument in node.arguments:
            if types.name_of(type) is None:
                self._expect(node.function, type, types.function(Unknown(), Unknown()))
            type = types.resolve(type)
            if not isinstance(type, Known) or type.name != "->":
                raise Mistake("too_many_arguments", argument.position, node=argument, call=node, found=type)
            self._need(argument, type.parts[0], scope, node)
            type = type.parts[1]
        word, first = self.meanings.get(node.function.position), node.arguments[0]
        if (
            isinstance(word, Entry)
            and word.choices is not None
            and isinstance(first, syntax.String)
            and chosen(first.value, word.choices) is None
        ):
            raise Mistake("unknown_choice", first.position, node=first, call=node, names=word.choices)
        return type

    def _chain(self, node: syntax.Chain, scope: Scope) -> Type:
        operator = node.operators[0]
        if operator in ("in", "not in"):
            item = self._need(node.operands[0], Unknown(comparable=True), scope)
            self._need(node.operands[1], types.list_of(item), scope)
            return BOOL
        wanted = Unknown(comparable=True) if operator in ("==", "!=") else BOOL if operator.isalpha() else INT
        for operand in node.operands:
            self._need(operand, wanted, scope)
        return BOOL if operator in syntax.COMPARISONS else wanted


def _type_of(word: Entry) -> Type:
    return types.instantiate(types.parse_signature(word.type), {})
