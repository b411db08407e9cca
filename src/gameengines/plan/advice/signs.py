"""Fixes for what the parser stops at: signs and reserved words that are missing, stray or mistaken."""

from __future__ import annotations

import re
from collections.abc import Iterator

from gameengines.core.display import shorten
from gameengines.core.text import Text
from gameengines.core.typed import nearest
from gameengines.plan.advice.diagnosis import OTHER_LANGUAGES, wanted_sign
from gameengines.plan.advice.fixes import MAX_LINE, Fix, Fixer
from gameengines.plan.language import syntax
from gameengines.plan.messages import MISSING, STRAY

_LET = Text("A new name is made with 'let'.", "新しい名前は let で定義します。")
_REPEAT = Text("Say again what is compared: '{what}'.", "比べるもの「{what}」をもう一度書いてください。")
_NO_IF = Text(
    "This 'else' follows no 'if'. Several commands go between 'do' and 'end', as in "
    "'if … then do …; …; end else do …; …; end;'.",
    "この else に対応する if がありません。複数のコマンドは"
    "「if … then do …; …; end else do …; …; end;」のように do と end で囲みます。",
)
_MEANINGFUL = {*syntax.COMPARISONS, *"+-*/%"}  # to leave one out would be to guess another meaning
_MAX_PLACES = 6  # at which a closing sign is tried


class SignFixer(Fixer):
    def fixes(self) -> Iterator[Fix]:
        at, found, wanted = self.at, self.reading.token(self.at), wanted_sign(self.mistake)
        before, after, tokens = self.reading.end_before(at), at + len(found), self.tokens(at)
        if wanted == "then":
            yield from self._then(found, before)
        if wanted in (";", "then") and found == "not":
            yield self.missing(after, " in")
        yield from self._diagnosed(found, before, after)
        if found in syntax.COMPARISONS and (earlier := self.comparison()):
            yield Fix(at, at, f"{earlier[1]} ", _REPEAT.format(what=shorten(earlier[1])))
        if found in ("->", "=>") and wanted != "->" and tokens and tokens[-1][0].isidentifier():
            yield self.instead(tokens[-1].start(), after, f"\\{tokens[-1][0]} ->")
        if wanted == ";":
            yield from self._unended(found, before, after)
        if found == "end" and (
            thens := list(re.finditer(r"\bthen\b(?!\s*do\b)", self.reading.source.masked[:at]))
        ):
            yield self.missing(thens[-1].end(), " do")
        if found == "}" and not wanted:
            yield self.instead(at, after, "end;")
        if wanted and found in (":", ",", "=", "=>", ")", "]", "}"):
            yield self.instead(at, after, wanted)
        if wanted in (")", "]", "}", "end", "->", "="):
            yield from self._closing(wanted, before)
        if found == "else":  # to leave it out would run both branches
            statement = self.reading.source.masked[self.reading.statement_start(max(before - 1, 0)) : at]
            if not re.search(r"\bthen\b(?!\s*do\b)", statement):
                yield Fix(at, at, "", _NO_IF, at, sure=True)
        elif found in ("then", "end") or not (found[:1].isalnum() or found in _MEANINGFUL or not found):
            yield self._stray(found, before, after)

    def _diagnosed(self, found: str, before: int, after: int) -> Iterator[Fix]:
        at, plain = self.at, self.plain
        match self.diagnosis.code:
            case "semicolon_before_else":
                yield Fix(before - 1, before, "")
            case "missing_semicolon":
                yield Fix(before, before, ";")
            case "wrong_operator":
                right = OTHER_LANGUAGES.get(found, "=")
                if right.isalpha():
                    right = (
                        " " * (plain[at - 1] not in " (") + right + " " * (plain[after : after + 1] != " ")
                    )
                yield Fix(at, after, right)
            case "comma_in_call":
                opening = plain.rfind("(", self.start, at)
                if call := re.compile(r"\(([^()\n]*)\)").match(plain, max(opening, 0)):
                    parts = [part.strip() for part in call[1].split(",")]
                    text = " ".join(f"({part})" if " " in part else part for part in parts)
                    yield Fix(self.reading.end_before(opening), call.end(), f" {text}")
            case "unclosed_string" if string := re.compile(r".([^\s;)]*)").match(plain, at):
                yield Fix(at, string.end(), '"' + string[1].rstrip("\"'」”") + '"')
            case "needs_parentheses":
                limit = min(self.reading.line_end(at), at + MAX_LINE)
                for end in re.compile(r" ?(?:;|\bthen\b|\belse\b|$)").finditer(plain, at, limit):
                    yield Fix(at, end.start(), f"({plain[at : end.start()]})")

    def _then(self, found: str, before: int) -> Iterator[Fix]:
        """Without ``then``, the command is read as more of the condition, and the parser stops far on."""
        if found in (":", ",", "->", "=>"):
            then = " then" + " " * self.plain[self.at + len(found) :][:1].isalnum()
            yield Fix(before, self.at + len(found), then, MISSING.format(sign="then"), self.at, sure=True)
        tokens = self.tokens(self.at)
        opening = max((index for index, token in enumerate(tokens) if token[0] == "if"), default=0)
        for token in tokens[opening + 2 :]:
            if token[0] == "do" or self.reading.is_command(token[0]):
                yield from self._misspelt("then")
                yield self.missing(self.reading.end_before(token.start()), " then", sure=True)
        if found == "if":
            yield self.missing(before, " then")

    def _unended(self, found: str, before: int, after: int) -> Iterator[Fix]:
        if found == "=":
            yield Fix(self.start, self.start, "let ", _LET, self.start)
        elif found == ",":
            yield from self.another(before, after)
        elif found == "then":
            yield from self._misspelt("if")
            yield self.missing(self.start, "if ")

    def _misspelt(self, reserved: str) -> Iterator[Fix]:
        for token in self.tokens(self.at):
            is_near = sorted(token[0]) == sorted(reserved) or nearest(token[0], [reserved])
            if is_near and not self.reading.knows(token[0]):
                yield self.instead(*token.span(), reserved)

    def _closing(self, sign: str, before: int) -> Iterator[Fix]:
        if sign == "end":
            yield self.missing(before, " end;" if self.plain[before - 1] == ";" else " end", sure=True)
            return
        earlier = [self.reading.end_before(token.start()) for token in reversed(self.tokens(self.at)[1:])]
        for place in [before, *earlier][:_MAX_PLACES]:
            yield self.missing(place, sign if sign in ")]}" else f" {sign}")

    def _stray(self, found: str, before: int, after: int) -> Fix:
        start = self.at if self.reading.starts_line(self.at) else before
        joins_words = self.plain[start - 1 : start].isalnum() and self.plain[after : after + 1].isalnum()
        return Fix(start, after, " " * joins_words, STRAY.format(sign=shorten(found)), self.at)
