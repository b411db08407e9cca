"""An edit that might mend a mistake, and the kinds of edit that many mistakes share."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from gameengines.core.display import shorten
from gameengines.core.text import Text
from gameengines.plan.advice import habits
from gameengines.plan.advice.diagnosis import Diagnosis
from gameengines.plan.language.mistake import Mistake
from gameengines.plan.language.reading import TOKEN, Reading
from gameengines.plan.messages import INSTEAD, MISSING, SENTENCES

MAX_LINE = 300  # a longer one was not typed by hand
_ONE_EACH = Text(
    "Write one command for each, and end each with ';'.", "コマンドは1つずつ書き、それぞれを「;」で終えます。"
)


class Fix(NamedTuple):
    """`text` in place of ``plain[start:end]``.

    `why` replaces the diagnosis, and `at` its position. If the fix is `sure`, they hold even when the line
    has other mistakes that nothing mends. `advised` is what `why` tells the writer to type.
    """

    start: int
    end: int
    text: str
    why: Text | None = None
    at: int | None = None
    sure: bool = False
    advised: str = ""


class Fixer:
    """Proposes fixes for one mistake, the likeliest first. Each is tried before it is offered."""

    def __init__(self, reading: Reading, mistake: Mistake, diagnosis: Diagnosis) -> None:
        self.reading, self.mistake, self.diagnosis = reading, mistake, diagnosis
        self.plain, self.at = reading.source.plain, mistake.position
        self.start = reading.statement_start(self.at)

    def __iter__(self) -> Iterator[Fix]:
        first = self.plain.rfind("\n", 0, self.start) + 1
        is_prose = self.diagnosis.code == "prose"
        for line in re.compile(r"\S(?:.*\S)?").finditer(self.plain, first, self.reading.line_end(self.at)):
            if len(line[0]) <= MAX_LINE and (new := habits.rewritten(self.reading, line[0])):
                at = line.start() + min(new.column, len(line[0]) - 1)
                place = None if is_prose and new.why == habits.PROSE else at
                yield Fix(*line.span(), new.line, new.why, place, not is_prose and at <= self.at, new.advised)
                if new.is_still_negated:
                    return
        yield from self.fixes()

    def fixes(self) -> Iterator[Fix]:
        raise NotImplementedError

    def tokens(self, end: int) -> list[re.Match[str]]:
        """Those of the statement, up to a position."""
        return list(TOKEN.finditer(self.reading.source.masked, self.start, end))

    def missing(self, at: int, text: str, *, sure: bool = False) -> Fix:
        return Fix(at, at, text, MISSING.format(sign=text.strip(" ;")), at, sure)

    def instead(self, start: int, end: int, text: str) -> Fix:
        why = INSTEAD.format(wrong=shorten(self.plain[start:end]), right=shorten(text))
        return Fix(start, end, text, why, start, advised=text)

    def also(self, advice: Text) -> Text:
        return SENTENCES.join([self.diagnosis.cause, advice])

    def another(self, end: int, start: int) -> Iterator[Fix]:
        """Between `end` and `start`, one command stops and the next begins, maybe without its word."""
        verbs = [token for token in self.tokens(end) if self.reading.is_command(token[0])]
        rest = re.compile(r" ?(\S[^;\n]*?)(?= ?(?:;|$|\belse\b|\bend\b))", re.M).match(self.plain, start)
        if verbs and rest:
            verb = verbs[-1]
            second = rest[1] if self.reading.is_command(rest[1].split()[0]) else f"{verb[0]} {rest[1]}"
            both = f"{self.plain[verb.start() : end]}; {second}"
            is_branch = self.plain[: self.reading.end_before(verb.start())].endswith(("then", "else"))
            yield Fix(verb.start(), rest.end(), f"do {both} end" if is_branch else both, self.also(_ONE_EACH))

    def comparison(self) -> re.Match[str] | None:
        """In ``HP self > 3 and`` before the mistake, the ``HP self``, the ``>`` and the ``and``."""
        shape = r".*\b(?:if|and|or) (.+?) ?([=!<>]=|[<>]) ?[^=<>]+ (or|and) $"
        return re.match(shape, self.plain[self.start : self.at][-MAX_LINE:])
