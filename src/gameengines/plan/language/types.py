"""Types, their notation ``(a -> bool) -> [a] -> int``, and unification."""

from __future__ import annotations

import functools
import re
from collections import deque
from typing import TypeAlias

import attrs

from gameengines.text.errors import RulesError

MAX_DEPTH = 32
_MAX_WORK = 400  # a type can double in size with each level of depth


@attrs.define(eq=False)
class Unknown:
    """A type not yet known. Once it is, `link` leads to it."""

    comparable: bool = False
    link: Type | None = None


@attrs.frozen
class Known:
    """A plain type, a list (``[]``) or a function (``->``). In a signature, one letter is a variable."""

    name: str
    parts: tuple[Type, ...] = ()


Type: TypeAlias = Unknown | Known
INT, BOOL, STRING, COMMAND, TIME = map(Known, ("int", "bool", "string", "command", "time"))


def function(parameter: Type, result: Type) -> Known:
    return Known("->", (parameter, result))


def list_of(item: Type) -> Known:
    return Known("[]", (item,))


def name_of(type: Type | None) -> str | None:
    """``"int"``, ``"[]"``, ``"->"`` and so on; None for a type that is not known."""
    known = type and resolve(type)
    return known.name if isinstance(known, Known) else None


@functools.lru_cache(maxsize=1024)
def parse_signature(text: str) -> Known:
    tokens = deque([*re.findall(r"\w+|->|\S", text), ""])

    def take(pattern: str) -> str:
        if not re.fullmatch(pattern, tokens[0]):
            raise RulesError(
                "bad_word", f"The type {text!r} is malformed; write it as in 'player -> [card]'."
            )
        return tokens.popleft()

    def arrow() -> Known:
        if (token := take(r"\w+|\(|\[")) in "([":
            left = arrow() if token == "(" else list_of(arrow())
            take(r"\)" if token == "(" else r"\]")
        else:
            left = Known(token)
        return function(left, arrow()) if tokens[0] == "->" and take("->") else left

    signature = arrow()
    take("")
    return signature


def split(signature: Type) -> tuple[list[Type], Type]:
    """The types of a word's parameters, and of its result."""
    parameters, result = list[Type](), resolve(signature)
    while isinstance(result, Known) and result.name == "->":
        parameters.append(result.parts[0])
        result = resolve(result.parts[1])
    return parameters, result


def instantiate(signature: Type, variables: dict[str, Unknown]) -> Type:
    """A word's type with fresh unknowns for its variables. ``e`` stands for types that can be compared."""
    assert isinstance(signature, Known)
    if len(signature.name) == 1 and signature.name.isascii():
        return variables.setdefault(signature.name, Unknown(comparable=signature.name == "e"))
    if not signature.parts:
        return signature
    return Known(signature.name, tuple([instantiate(part, variables) for part in signature.parts]))


def resolve(type: Type) -> Type:
    if isinstance(type, Known) or type.link is None:
        return type
    end: Type = type
    while isinstance(end, Unknown) and end.link is not None:
        end = end.link
    while isinstance(type, Unknown) and type.link is not None:
        type.link, type = end, type.link
    return end


def show(type: Type, depth: int = 0) -> str:
    type = resolve(type)
    if isinstance(type, Unknown) or depth > 5:
        return "…"
    parts = [show(part, depth + 1) for part in type.parts]
    if type.name == "->":
        takes_function = getattr(resolve(type.parts[0]), "name", None) == "->"
        return f"({parts[0]}) -> {parts[1]}" if takes_function else " -> ".join(parts)
    return f"[{parts[0]}]" if parts else type.name


class Clash(Exception):
    """Two types cannot be made the same. The argument is an error code."""


class Unifier:
    """One attempt to make types the same, with a bound on its work."""

    def __init__(self) -> None:
        self.work = 0

    def unify(self, one: Type, other: Type, depth: int = 0) -> None:
        one, other = self._visit(one, depth), resolve(other)
        if one is other:
            return
        if isinstance(one, Unknown):
            self.admit(other, one, depth)
            one.link = other
        elif isinstance(other, Unknown):
            self.unify(other, one, depth)
        elif one.name != other.name:
            raise Clash("type_mismatch")
        else:
            for mine, theirs in zip(one.parts, other.parts, strict=True):
                self.unify(mine, theirs, depth + 1)

    def admit(self, type: Type, unknown: Unknown, depth: int = 0) -> None:
        """Check that `unknown` may stand for `type`."""
        type = self._visit(type, depth)
        if type is unknown:
            raise Clash("circular_type")
        if isinstance(type, Unknown):
            type.comparable |= unknown.comparable
        elif unknown.comparable and type.name in ("->", "command"):
            raise Clash("not_comparable")
        else:
            for part in type.parts:
                self.admit(part, unknown, depth + 1)

    def _visit(self, type: Type, depth: int) -> Type:
        self.work += 1
        if depth > MAX_DEPTH or self.work > _MAX_WORK:
            raise Clash("type_too_deep")
        return resolve(type)
