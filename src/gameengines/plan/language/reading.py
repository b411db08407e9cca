"""One pass over a text: its tree, what its names mean, and its mistakes."""

from __future__ import annotations

import functools
import re

from gameengines.plan import messages
from gameengines.plan.dialect import Dialect
from gameengines.plan.language import syntax, types
from gameengines.plan.language.checker import Checker
from gameengines.plan.language.mistake import Mistake
from gameengines.plan.language.source import Source
from gameengines.text.phrases import Text

TOKEN = re.compile(r'"+|\w+|={4,}|[=!<>&|]{1,3}|->|\S')
"""Splits masked text as a writer would. The grammar has its own, stricter tokens."""
_NEARBY = 400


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

    def tokens_before(self, position: int) -> list[re.Match[str]]:
        """The tokens from the start of a statement up to a position in it."""
        return list(TOKEN.finditer(self.source.masked, self.statement_start(position), position))

    def line_around(self, position: int) -> tuple[int, int]:
        """Where the text of a position's line starts and ends, without the space or a comment around it."""
        plain = self.source.plain
        start, end = plain.rfind("\n", 0, position) + 1, (plain + "\n").find("\n", position)
        return end - len(plain[start:end].lstrip()), self.end_before(end)

    def describe(self, type: types.Type | None) -> Text:
        """A type in a player's words, such as "a number"."""
        if (name := types.name_of(type)) is None:
            return Text("a value", "値")
        text = self.dialect.type_names.get(name) or messages.TYPE_NAMES.get(name, messages.OTHER_TYPE)
        return text.format(type=type and types.show(type))
