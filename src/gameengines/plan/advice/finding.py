"""What the compiler has to say about one mistake."""

from __future__ import annotations

from typing import NamedTuple

from gameengines.plan.messages import MESSAGES, SENTENCES
from gameengines.text.phrases import Text


class Edit(NamedTuple):
    """Put `text` in place of ``plain[start:end]``.

    An edit may only add or respell punctuation and reserved words. That a line compiles does not show that
    it kept its meaning, so no edit adds, drops, moves or replaces a name.
    """

    start: int
    end: int
    text: str


class Finding(NamedTuple):
    code: str
    position: int
    cause: Text
    edit: Edit | None = None

    def with_hint(self, hint: Text | None) -> Finding:
        return self._replace(cause=SENTENCES.join([self.cause, hint])) if hint else self


def finding(code: str, position: int, edit: Edit | None = None, **fields: object) -> Finding:
    """A finding whose cause is the usual message for its code."""
    return Finding(code, position, MESSAGES[code].format(**fields), edit)
