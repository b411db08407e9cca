"""One pass over a text: its tree, what its names mean, and its mistakes."""

from __future__ import annotations

import functools
import re

from gameengines.plan.dialect import Dialect
from gameengines.plan.language import syntax
from gameengines.plan.language.checker import Checker
from gameengines.plan.language.mistake import Mistake
from gameengines.plan.language.source import Source

TOKEN = re.compile(r'"+|\w+|={4,}|[=!<>&|]{1,3}|->|\S')
"""Splits masked text as a writer would. The grammar has its own, stricter tokens."""
_NEARBY = 400
_DEPTHS = {**dict.fromkeys([*"([{", "do"], 1), **dict.fromkeys([*")]}", "end"], -1)}


class Reading:
    def __init__(self, source: Source, dialect: Dialect) -> None:
        self.source, self.dialect = source, dialect
        self.plans: tuple[syntax.Block, ...] = ()
        self.mistakes: list[Mistake] = []
        if source.plain.strip():
            # pyparsing takes as long to import as all the rest, and many programs never compile a plan.
            from gameengines.plan.language.grammar import parse

            self.plans, self.mistakes = parse(source)
        checker = Checker(self.plans, dialect)
        self.meanings = checker.meanings
        self.mistakes = sorted(self.mistakes + checker.mistakes, key=lambda mistake: mistake.position)

    @functools.cached_property
    def defined(self) -> set[str]:
        headings = re.findall(r"(?:\b(?:let|share)\b|\\)([\w\s]*)", self.source.masked)
        return {name for heading in headings for name in heading.split()}

    def knows(self, name: str) -> bool:
        """Whether a name means something anywhere in the text."""
        dialect = self.dialect
        is_word = name in dialect.by_name or name in dialect.homonyms or name in syntax.RESERVED
        return is_word or name in self.defined or (len(name) > 1 and bool(dialect.starting(name)))

    def is_command(self, name: str) -> bool:
        word = self.dialect.by_name.get(name)
        return word is not None and word.type.endswith("command")

    def token(self, position: int) -> str:
        """The token that starts at a position; empty at the end of the text."""
        match = TOKEN.match(self.source.masked, position)
        return self.source.plain[position : match.end()] if match else ""

    def end_before(self, position: int) -> int:
        """Where the token before a position ends."""
        return len(self.source.plain[:position].rstrip())

    def starts_line(self, position: int) -> bool:
        return "\n" in self.source.plain[self.end_before(position) : position]

    def statement_start(self, position: int) -> int:
        """Where the text since the last ``;`` begins, if that is nearby."""
        masked, first = self.source.masked, max(position - _NEARBY, 0)
        starts = [end.end() for end in re.compile(r";|={4,}").finditer(masked, first, position)]
        start = starts[-1] if starts else first
        return position - len(masked[start:position].lstrip())

    def line_end(self, position: int) -> int:
        """Where a position's line ends, before any space or comment."""
        end = self.source.plain.find("\n", position)
        return self.end_before(len(self.source.plain) if end < 0 else end)

    def end_of(self, node: syntax.Expression) -> int:
        """Where an expression's text ends."""
        last, depth = max(part.position for part in syntax.walk(node)), 0
        for token in TOKEN.finditer(self.source.masked, node.position):
            depth += _DEPTHS.get(token[0], 0)
            if token.start() >= last and depth <= 0:
                return token.end()
        return len(self.source.plain)

    def span(self, node: syntax.Expression) -> tuple[int, int]:
        """Where an expression's text starts and ends, with the parentheses round it."""
        start, end = node.position, self.end_of(node)
        opening, closing = self.end_before(start) - 1, re.compile(r"\s*\)").match(self.source.plain, end)
        return (opening, closing.end()) if closing and self.source.plain[opening] == "(" else (start, end)

    def text_of(self, node: syntax.Expression) -> str:
        start, end = self.span(node)
        return self.source.plain[start:end]
