"""Where the parser or the checker stopped, with all that it knew there."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from gameengines.plan.language import syntax
from gameengines.plan.language.types import Type
from gameengines.text.phrases import Text

MAX_MISTAKES = 20


@attrs.define(eq=False)
class Mistake(Exception):
    code: str
    position: int
    expected: Text | None = None  # what the parser needed, in words
    sign: str | None = None  # the same as it is typed, if it is one sign or reserved word
    node: syntax.Expression | None = None
    call: syntax.Apply | None = None  # that the node is an argument of
    found: Type | None = None
    wanted: Type | None = None
    names: Sequence[str] = ()  # that are defined there, or that an abbreviation could stand for
    hint: Text | None = None
