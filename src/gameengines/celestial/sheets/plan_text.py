"""The lines of a sheet's plans, freed of list marks and quoting but otherwise as typed."""

from __future__ import annotations

import re

from gameengines.celestial.sheets.markup import Part, trimmed, unwrapped
from gameengines.celestial.sheets.problems import Problems
from gameengines.core.typed import standard

SEPARATOR = "===="
_STARTS = "if|let|share|do|use|answer|stack|forbid|wait|save_for|hold|release|pattern|aim|aim_slot|pay"
_STARTS += "|prefer|avoid|maximize|minimize|each|stop|then|else|end"
_BULLET = r"[-*+・･•●○■□◆◇]{1,3}\s*|(?P<number>[(（\[]?\d{1,3}[.．):：）\]\s]\s*|[①-⑳]\s*)"
_STRING_OR_COMMENT = r'"[^"]*"|「[^「」]*」|(#.*)'
_UNFINISHED = r"(?:[-+*/%<>(\[{,:\\]|(?<!===)=|\b(?:if|then|else|and|or|not|in|do|let|share))$"


def _code(text: str) -> str:
    """A line of a plan without its comment, and with its strings emptied."""
    return re.sub(_STRING_OR_COMMENT, lambda match: "" if match[1] else '""', standard(text)).strip()


def is_command(plain: str) -> bool:
    """Whether the line is certainly a part of a plan."""
    return bool(re.match(rf"[\W\d]{{0,8}}(?:{_STARTS})\b[^;.。]*;[\s`*]*(?:#|$)", plain))


def may_be_code(plain: str) -> bool:
    """Whether the line is more like a part of a plan than like prose."""
    code = _code(plain).rstrip("`* ")
    starts_like_it = re.match(rf"[\W\d]{{0,8}}(?:{_STARTS})\b|[a-z_]+ |\([a-z\\]|{SEPARATOR}", code)
    return code.endswith(";") or bool(starts_like_it and not code.endswith((".", "。", "!", "?")))


class PlanText:
    """Gathers the lines under one heading, knowing just enough to tell where a statement may start."""

    def __init__(self) -> None:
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

    @property
    def is_between_statements(self) -> bool:
        return not self._last_code or self._last_code.endswith((";", SEPARATOR))

    def add(self, part: Part) -> None:
        # In the middle of a statement, what looks like a bullet is a minus or a times.
        if not part.verbatim and (self.is_between_statements or self._items or "`" in part.text[:1]):
            typed = trimmed(part.text)
            text = unwrapped(typed)
            if bullet := re.match(_BULLET, text):
                self._items[len(self._parts)] = bool(bullet["number"])
                text = unwrapped(text[bullet.end() :])
            part = part if text == typed else Part(part.line, text)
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
            parts.append(part)
        written = [place for place, part in enumerate(parts) if part.text]
        if not written or re.fullmatch(r"(?i)\(?(?:特に)?(?:なし|無し|none)\)?", self._only_code(parts)):
            return []
        return parts[written[0] : written[-1] + 1] if any(part.text.strip() for part in parts) else []

    @staticmethod
    def _only_code(parts: list[Part]) -> str:
        return standard("".join(part.text for part in parts).strip()[:20])
