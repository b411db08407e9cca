"""The lines of a character's plans, freed of list marks and quoting but otherwise as typed.

A plan is a small program, such as ``if HP self < 5 then use 安らぎ;``, which `gameengines.plan` compiles.
"""

from __future__ import annotations

import re

from gameengines.celestial.sheets.parts import Part
from gameengines.celestial.sheets.pasted.markup import trimmed, unwrapped
from gameengines.celestial.sheets.problems import Problems
from gameengines.text.typed import standard

SEPARATOR = "===="
_STARTS = (
    "if|then|else|let|share|do|end|use|answer|stack|forbid|wait|save_for|hold|release|pattern|aim|aim_slot"
    "|pay|prefer|avoid|maximize|minimize|each|stop"
)
_OPENING = rf"[\W\d]{{0,8}}(?:{_STARTS})"  # a statement's first word, after any bullet or number
_BULLET = r"""(?x)
      [-*+・･•●○■□◆◇]{1,3} \s*
    | (?P<number> [(（\[]? \d{1,3} [.．):：）\]\s] | [①-⑳] ) \s*"""
_NONE = r"(?i)|(?:特に)?(?:なし|無し)|none|\((?:なし|none)\)"
_STRING_OR_COMMENT = r'"[^"]*"|「[^「」]*」|(#.*)'
_UNFINISHED = r"""(?x)
    (?: [-+*/%<>(\[{,:\\] | (?<!===)=                   # an operator or an open bracket
      | \b(?:if|then|else|and|or|not|in|do|let|share)   # a word that needs more
    ) $"""


def _code(text: str) -> str:
    """A line of a plan without its comment, and with its strings emptied."""
    return re.sub(_STRING_OR_COMMENT, lambda match: "" if match[1] else '""', standard(text)).strip()


def _depth(quoting: str) -> int:
    return standard(quoting).count(">")


def is_command(plain: str) -> bool:
    """Whether the line is certainly a part of a plan."""
    return bool(re.match(rf"{_OPENING}\b[^;.。]*;[\s`*]*(?:#|$)", plain))


def starts_a_statement(plain: str) -> bool:
    """Whether the line begins as a plan's would, even if it ends as a sentence does."""
    return bool(re.match(rf"{_OPENING}(?![a-z])", plain))


def may_be_code(plain: str) -> bool:
    """Whether the line is more like a part of a plan than like prose."""
    code = _code(plain).rstrip("`* ")
    starts_like_it = re.match(rf"{_OPENING}\b|[a-z_]+(?: |$)|\([a-z\\]|{SEPARATOR}", code)
    return code.endswith(";") or bool(starts_like_it and not code.endswith((".", "。", "!", "?")))


class PlanText:
    """Gathers the lines under one heading, knowing just enough to tell where a statement may start."""

    def __init__(self, quoting: str = "") -> None:
        self.is_fenced = False
        self._depth = _depth(quoting)
        self._parts: list[Part] = []
        self._last_code = ""
        self._braces = 0
        self._items: dict[int, bool] = {}  # where each item of a list starts, and whether it is numbered
        self._has_separators = False

    @property
    def has_code(self) -> bool:
        return bool(self._last_code)

    @property
    def in_braces(self) -> bool:
        """Whether a set is open, the one place where a plan has colons."""
        return self._braces > 0

    @property
    def is_unfinished(self) -> bool:
        return self.in_braces or bool(re.search(_UNFINISHED, self._last_code[-10:]))

    def can_hold(self, rule: str) -> bool:
        """Whether a row of signs, such as ``===``, belongs to the plans and not to the page around them."""
        if re.fullmatch("=+", rule):
            return self.has_code or rule.startswith(SEPARATOR)
        return rule.startswith("#") or (rule == "--" and self.is_unfinished)

    def add(self, part: Part, quoting: str = "") -> None:
        # In the middle of a statement, what look like quoting and bullets are signs such as > and -.
        is_at_a_start = not self._last_code or self._last_code.endswith((";", SEPARATOR))
        if is_at_a_start and quoting:
            self._depth = _depth(quoting)
        if (signs := _depth(quoting) - self._depth) > 0:
            part = Part(part.line, (">" * signs if self._depth else quoting) + part.text)
        elif not part.verbatim and (is_at_a_start or self._items or part.text.startswith("`")):
            part = self._without_markup(part)
        self._parts.append(part)
        if code := _code(part.text):
            self._last_code = code
            self._braces += code.count("{") - code.count("}")
            self._has_separators |= SEPARATOR in code

    def parts(self, problems: Problems) -> list[Part]:
        """The lines. Each item of a list is a plan, unless the writer has separated the plans."""
        starts = {} if self._has_separators else dict(list(self._items.items())[1:])
        parts = []
        for place, part in enumerate(self._parts):
            if place in starts:
                parts.append(Part(part.line, SEPARATOR))
                if not starts[place]:
                    problems.note("plans", "unclear_plans", part.text, line=part.line)
            plain = standard(part.text[:200]).lstrip()
            may_be_a_bullet = re.match("#[0-9]", plain) or (plain.startswith("#") and not self.has_code)
            if may_be_a_bullet and is_command(plain):
                problems.leave_out("plans", part.text, line=part.line)
            parts.append(part)
        if re.fullmatch(_NONE, standard("".join(part.text for part in parts).strip()[:20])):
            return []
        written = [place for place, part in enumerate(parts) if part.text]
        return parts[written[0] : written[-1] + 1]

    def _without_markup(self, part: Part) -> Part:
        typed = trimmed(part.text)
        text = "" if typed == "|" else unwrapped(typed)  # a bar alone opens a block in YAML
        if bullet := re.match(_BULLET, text):
            self._items[len(self._parts)] = bool(bullet["number"])
            text = unwrapped(text[bullet.end() :])
        return part if text == typed else Part(part.line, text)
