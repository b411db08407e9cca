"""For each word of the plan language, a plan that shows what it is good for."""

from __future__ import annotations

import functools
import re
import tomllib
from pathlib import Path
from typing import NamedTuple

from gameengines import Text


class Example(NamedTuple):
    plan: str
    effect: Text


@functools.cache
def examples() -> dict[str, Example]:
    """By word, the first example that uses it."""
    rows = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))["examples"]
    return {
        word: Example(plan, Text(english, japanese))
        for plan, english, japanese in reversed(rows)
        for word in re.findall(r"\w+|[<>=]+|->", plan)
    }
