"""Stage 3: find what each name means, and check the types."""

from __future__ import annotations

from collections import ChainMap
from typing import TypeAlias

from gameengines.core.display import shorten
from gameengines.core.errors import PlanError
from gameengines.core.text import COMMA, Text
from gameengines.core.typed import standard
from gameengines.plan import messages, printer, syntax, types
from gameengines.plan.common import COMMON
from gameengines.plan.diagnosis import unknown_name
from gameengines.plan.source import Source
from gameengines.plan.types import BOOL, COMMAND, INT, Known, Type, Unknown
from gameengines.plan.vocabulary import Vocabulary, Word

Meaning: TypeAlias = Word | syntax.Definition | int
"""What a name stands for: a built-in word, a definition, or the parameter with that index."""
Scope: TypeAlias = ChainMap[str, tuple[Meaning, Type]]


def check(plans: tuple[syntax.Block, ...], source: Source, vocabulary: Vocabulary) -> dict[int, Meaning]:
    """The meaning of the name at each position, in plans that are well typed."""
    checker, shared = _Checker(source, vocabulary), Scope()
    for plan in plans:
        checker.block(plan, shared.new_child(), shared)
    # A later use can deepen the type of an earlier definition.
    for definition, type in checker.defined:
        checker.expect(definition.body, type, Unknown())
    return checker.meanings


class _Checker:
    def __init__(self, source: Source, vocabulary: Vocabulary) -> None:
        self.source, self.vocabulary = source, vocabulary
        self.meanings: dict[int, Meaning] = {}
        self.defined: list[tuple[syntax.Definition, Type]] = []
        self.defining: list[str] = []
        self.parameters = 0

    def block(self, block: syntax.Block, scope: Scope, shared: Scope | None) -> None:
        for statement in block.statements:
            if not isinstance(statement, syntax.Definition):
                self.need(statement, COMMAND, scope)
                continue
            self.defining.append(statement.name)
            type = self.need(statement.body, Unknown(), scope)
            self.defining.pop()
            self.defined.append((statement, type))
            scope[statement.name] = statement, type
            if statement.shared:
                if shared is None:
                    raise self.source.error("share_in_block", statement.position)
                shared[statement.name] = statement, type

    def need(self, node: syntax.Expression, wanted: Type, scope: Scope, hint: Text | None = None) -> Type:
        self.expect(node, self.infer(node, scope), wanted, hint)
        return wanted

    def expect(self, node: syntax.Expression, found: Type, wanted: Type, hint: Text | None = None) -> None:
        try:
            types.Unifier().unify(found, wanted)
        except types.Clash as clash:
            if clash.args[0] == "type_mismatch" and _name(found) == "->" and _name(wanted) != "->":
                hint = messages.NEEDS_ARGUMENT
            fields = {"text": _quote(node), "found": _describe(found), "expected": _describe(wanted)}
            raise self.source.error(clash.args[0], node.position, hint, **fields) from None

    def infer(self, node: syntax.Expression, scope: Scope) -> Type:
        match node:
            case syntax.Name():
                self.meanings[node.position], type = scope.get(node.text) or self.word(node, scope)
                return type
            case syntax.Number():
                return INT
            case syntax.String():
                return types.STRING
            case syntax.Apply():
                return self.application(node, scope)
            case syntax.Chain():
                return self.chain(node, scope)
            case syntax.Prefix():
                return self.need(node.operand, BOOL if node.operator == "not" else INT, scope)
            case syntax.Collection():
                item = Unknown(comparable=node.is_set)
                for member in node.items:
                    self.need(member, item, scope)
                return types.list_of(item)
            case syntax.Block():
                self.block(node, scope.new_child(), None)
                return COMMAND
            case syntax.At():
                if self.vocabulary.rewind is None:
                    raise self.source.error("no_past", node.position)
                self.need(node.time, types.TIME, scope)
                return self.infer(node.body, scope)
            case syntax.If():
                result, hint = (COMMAND, messages.NEEDS_ELSE) if node.otherwise is None else (Unknown(), None)
                for test, branch in node.branches:
                    self.need(test, BOOL, scope)
                    self.need(branch, result, scope, hint)
                return result if node.otherwise is None else self.need(node.otherwise, result, scope)
            case syntax.Lambda():
                return self.function(node, scope.new_child())

    def word(self, name: syntax.Name, scope: Scope) -> tuple[Word, Type]:
        word = (
            self.vocabulary._by_name.get(name.text) or COMMON.get(name.text) or self.abbreviation(name, scope)
        )
        return word, types.instantiate(types.parse_signature(word.type), {})

    def abbreviation(self, name: syntax.Name, scope: Scope) -> Word:
        if name.text in self.defining:
            raise self.source.error("self_reference", name.position, name=shorten(name.text))
        words = self.vocabulary._starting(name.text) if len(name.text) > 1 else []
        if not words:
            raise unknown_name(self.source, name, [*scope, *self.vocabulary._by_name, *COMMON])
        if any(word.compute != words[0].compute for word in words):
            candidates = COMMA.join(word.name for word in words)
            raise self.source.error("ambiguous_name", name.position, name=name.text, candidates=candidates)
        return words[0]

    def function(self, node: syntax.Lambda, scope: Scope) -> Type:
        if len(node.parameters) > types.MAX_DEPTH:
            raise self.source.error("type_too_deep", node.position)
        parameters = [Unknown() for _ in node.parameters]
        for index, name in enumerate(node.parameters):
            scope[name] = self.parameters + index, parameters[index]
        self.parameters += len(parameters)
        type = self.infer(node.body, scope)
        self.parameters -= len(parameters)
        for parameter in reversed(parameters):
            type = types.function(parameter, type)
        return type

    def application(self, node: syntax.Apply, scope: Scope) -> Type:
        type = self.infer(node.function, scope)
        for given, argument in enumerate(node.arguments):
            if _name(type) is None:
                self.expect(node.function, type, types.function(Unknown(), Unknown()))
            type = types.resolve(type)
            if not isinstance(type, Known) or type.name != "->":
                raise self.surplus(node, given, type)
            self.need(argument, type.parts[0], scope)
            type = type.parts[1]
        word, first = self.meanings.get(node.function.position), node.arguments[0]
        if isinstance(word, Word) and word.choices is not None and isinstance(first, syntax.String):
            self.choice(word.name, first, word.choices)
        return type

    def choice(self, word: str, string: syntax.String, choices: tuple[str, ...]) -> None:
        if standard(string.value) not in choices:
            fields = {"word": word, "name": shorten(string.value), "choices": COMMA.join(choices)}
            raise self.source.error("unknown_choice", string.position, None, **fields)

    def surplus(self, node: syntax.Apply, given: int, type: Type) -> PlanError:
        position = node.arguments[given].position
        if self.source.starts_line(position) or (_name(type) == "command" and self.gives_command(position)):
            return self.source.error("missing_semicolon", position)
        call = syntax.Apply(0, node.function, node.arguments[:given])
        return self.source.error("too_many_arguments", position, text=_quote(call), found=_describe(type))

    def gives_command(self, position: int) -> bool:
        words = (*self.vocabulary.words, *COMMON.values())
        return any(
            self.source.plain.startswith(w.name, position) for w in words if w.type.endswith("command")
        )

    def chain(self, node: syntax.Chain, scope: Scope) -> Type:
        operator = node.operators[0]
        if operator in ("in", "not in"):
            item = self.need(node.operands[0], Unknown(comparable=True), scope)
            self.need(node.operands[1], types.list_of(item), scope)
            return BOOL
        wanted = Unknown(comparable=True) if operator in ("==", "!=") else BOOL if operator.isalpha() else INT
        for operand in node.operands:
            self.need(operand, wanted, scope)
        return BOOL if operator in syntax.COMPARISONS else wanted


def _name(type: Type) -> str | None:
    type = types.resolve(type)
    return type.name if isinstance(type, Known) else None


def _describe(type: Type) -> Text:
    return messages.TYPE_NAMES.get(_name(type) or "", messages.OTHER_TYPE).format(type=types.show(type))


def _quote(node: syntax.Expression) -> str:
    return shorten(printer.show(node))
