"""Edits that might mend a mistake, the likeliest first. Each is tried before it is offered."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from gameengines.core.display import shorten
from gameengines.core.text import Text
from gameengines.core.typed import nearest
from gameengines.plan import guessing, habits, messages, syntax, types
from gameengines.plan.diagnosis import OTHER_LANGUAGES, Diagnosis, missing_space, wanted_sign
from gameengines.plan.messages import INSTEAD, MESSAGES, MISSING, STRAY
from gameengines.plan.mistake import Mistake
from gameengines.plan.outline import signature
from gameengines.plan.reading import TOKEN, Reading

_MAX_LINE = 300
_SPACE = Text(" ", "")
_QUOTES = Text("A text goes in double quotes: {text}.", "文字列は二重引用符で囲みます：{text}")
_NO_QUOTES = Text("Write '{name}' without quotes.", "「{name}」は引用符で囲まずに書きます。")
_ONE_EACH = Text(
    "Write one command for each, and end each with ';'.", "コマンドは1つずつ書き、それぞれを「;」で終えます。"
)
_LET = Text("A new name is made with 'let'.", "新しい名前は let で定義します。")
_SHARE = Text(
    "'{name}' belongs to an earlier plan. Define it with 'share' to use it here.",
    "「{name}」は前のプランの名前です。ここで使うには share で定義してください。",
)


class Fix(NamedTuple):
    """`text` in place of ``plain[start:end]``.

    `why` replaces the diagnosis, and `at` its position. If the fix is `sure`, they hold even when the line
    has other mistakes that nothing mends.
    """

    start: int
    end: int
    text: str
    why: Text | None = None
    at: int | None = None
    sure: bool = False


def fixes(reading: Reading, mistake: Mistake, diagnosis: Diagnosis) -> Iterator[Fix]:
    fixer = _Fixer(reading, mistake, diagnosis)
    if mistake.code not in ("too_deep", "type_too_deep"):
        yield from fixer.habits()
        yield from fixer.signs() if mistake.code == "syntax" else fixer.meanings()


class _Fixer:
    def __init__(self, reading: Reading, mistake: Mistake, diagnosis: Diagnosis) -> None:
        self.reading, self.mistake, self.diagnosis = reading, mistake, diagnosis
        self.plain, self.at = reading.source.plain, mistake.position
        self.start = reading.statement_start(self.at)
        self.before = reading.end_before(self.at)
        self.tokens = list(TOKEN.finditer(reading.source.masked, self.start, self.at))

    def habits(self) -> Iterator[Fix]:
        first = self.plain.rfind("\n", 0, self.start) + 1
        for line in re.compile(r"\S(?:.*\S)?").finditer(self.plain, first, self.reading.line_end(self.at)):
            if len(line[0]) <= _MAX_LINE and (new := habits.rewritten(self.reading, line[0])):
                at = line.start() + min(new.column, len(line[0]) - 1)
                is_prose = self.diagnosis.code == "prose"
                place = None if is_prose and new.why == habits.PROSE else at
                yield Fix(*line.span(), new.line, new.why, place, sure=not is_prose and at <= self.at)

    # What the parser stopped at

    def signs(self) -> Iterator[Fix]:
        at, before, found, wanted = (
            self.at,
            self.before,
            self.reading.token(self.at),
            wanted_sign(self.mistake),
        )
        after = at + len(found)
        if wanted == "then":
            yield from self._then(found)
        yield from self._diagnosed(found, after)
        if wanted == ";" and found == "=":
            yield Fix(self.start, self.start, "let ", _LET, self.start)
        if found in ("->", "=>") and self.tokens and (name := self.tokens[-1])[0].isidentifier():
            text = "\\" * (self.plain[name.start() - 1] != "\\") + f"{name[0]} ->"
            yield self._instead(name.start(), after, text)
        if wanted == ";" and found == ",":
            yield from self._another(before, at + 1)
        if wanted == ";" and found == "then":
            yield self._missing(self.start, "if ")
            yield from self._misspelt("if")
        if found == "end" and (
            thens := list(re.finditer(r"\bthen\b(?!\s*do\b)", self.reading.source.masked[:at]))
        ):
            yield self._missing(thens[-1].end(), " do")
        if found == "}" and not wanted:
            yield self._instead(at, after, "end;")
        if wanted in (")", "]", "}", "end", "->", "="):
            yield from self._closing(wanted, found)
        if wanted and found in (":", ",", "=", ")", "]", "}"):
            yield self._instead(at, after, wanted)
        if found and not found[0].isalnum():
            yield from self._stray(found, after)
        elif found in ("then", "end", "else"):
            yield Fix(before, after, "", STRAY.format(sign=found), at)

    def _diagnosed(self, found: str, after: int) -> Iterator[Fix]:
        at, before, plain = self.at, self.before, self.plain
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
            case "unclosed_string":
                end = re.compile(r".[^\s;)]*").match(plain, at)
                assert end is not None
                yield Fix(at, end.end(), '"' + end[0][1:].rstrip("\"'」”") + '"')
            case "needs_parentheses":
                limit = min(self.reading.line_end(at), at + _MAX_LINE)
                for end in re.compile(r" ?(?:;|\bthen\b|\belse\b|$)").finditer(plain, at, limit):
                    yield Fix(at, end.start(), f"({plain[at : end.start()]})")

    def _then(self, found: str) -> Iterator[Fix]:
        """Without ``then``, the command is read as more of the condition, and the parser stops far on."""
        reading = self.reading
        if found in (":", ",", "->", "=>"):
            yield Fix(self.before, self.at + len(found), " then", MISSING.format(sign="then"), self.at, True)
        for token in self.tokens[2:]:
            if token[0] == "do" or reading.is_command(token[0]):
                yield from self._misspelt("then")
                yield self._missing(reading.end_before(token.start()), " then")._replace(sure=True)
        if found == "if":
            yield self._missing(self.before, " then")

    def _misspelt(self, reserved: str) -> Iterator[Fix]:
        for token in self.tokens:
            is_near = sorted(token[0]) == sorted(reserved) or nearest(token[0], [reserved])
            if is_near and not self.reading.knows(token[0]):
                yield self._instead(*token.span(), reserved)

    def _closing(self, sign: str, found: str) -> Iterator[Fix]:
        places = [self.before, *(self.reading.end_before(token.start()) for token in self.tokens[:0:-1][:6])]
        if sign == "end":
            closing = " end;" if self.plain[self.before - 1] == ";" else " end"
            yield self._missing(self.before, closing)._replace(sure=True)
        else:
            yield from (
                self._missing(place, sign if len(sign) == 1 != (sign == "=") else f" {sign}")
                for place in places
            )

    def _stray(self, found: str, after: int) -> Iterator[Fix]:
        between_words = (
            self.plain[self.at - 1 : self.at].isalnum() and self.plain[after : after + 1].isalnum()
        )
        start = self.at if self.reading.starts_line(self.at) else self.before
        yield Fix(start, after, " " * between_words, STRAY.format(sign=shorten(found)), self.at)

    # What the checker stopped at

    def meanings(self) -> Iterator[Fix]:
        mistake, node, at = self.mistake, self.mistake.node, self.at
        match mistake.code, node:
            case "share_in_block", _:
                yield Fix(at, at + len("share"), "let")
            case "chained_comparison", middle if middle:
                yield Fix(at, at, f"and {self.reading.text_of(middle)} ")
            case "at_arguments", body if body:
                yield from self._parenthesised(body.position, at)
            case "ambiguous_name", syntax.Name(text=text):
                suited = [name for name in mistake.names if not self._flaw(name)]
                yield from (Fix(at, at + len(text), name) for name in suited if len(suited) == 1)
            case "unknown_choice", syntax.String(value=value):
                if guess := nearest(value, mistake.names):
                    yield Fix(at, at + len(value) + 2, f'"{guess}"')
            case "unknown_name", syntax.Name(text=text):
                yield from self._unknown(text)
            case "too_many_arguments", surplus if surplus and mistake.call:
                yield from self._surplus(surplus, mistake.call)
            case "type_mismatch", wrong if wrong:
                yield from self._mismatch(wrong)

    def _unknown(self, name: str) -> Iterator[Fix]:
        mistake, at, end = self.mistake, self.at, self.at + len(name)
        if cut := missing_space(self.reading, name):
            yield Fix(at + cut, at + cut, " ")
        if earlier := re.search(rf"\blet(?=\s+{name[:100]}\b)", self.reading.source.masked[:at]):
            is_earlier_plan = self.reading.source.plan(earlier.start()) < self.reading.source.plan(at)
            yield Fix(*earlier.span(), "share", _SHARE.format(name=shorten(name)), sure=is_earlier_plan)
        if types.name_of(mistake.wanted) == "string" and not guessing.synonyms(self.reading.dialect, name):
            yield self._quoted(name)
        yield from self._joined()
        unknown = MESSAGES["unknown_name"].format(name=shorten(name))
        is_prose = self.diagnosis.code == "prose"
        dialect = self.reading.dialect
        for guess in guessing.guesses(dialect, name, mistake.names, mistake.wanted):
            if not is_prose or guess in guessing.synonyms(dialect, name) or guess.lower() == name.lower():
                why = _SPACE.join([unknown, messages.DID_YOU_MEAN.format(name=shorten(guess))])
                yield Fix(at, end, guess, why, at, sure=not (cut or is_prose))

    def _joined(self) -> Iterator[Fix]:
        """``mist wall`` and ``max HP`` are each one name."""
        pairs = re.compile(r"\b(?=((\w+)[ -](\w+)(?:[ -](\w+))?))")
        for match in pairs.finditer(
            self.plain, self.start, min(self.reading.line_end(self.at), self.at + 80)
        ):
            for last in 4, 3:
                wanted = "_".join(filter(None, match.groups()[1:last])).lower()
                for name in self.reading.dialect.by_name:
                    if match[last] and name.lower() == wanted:
                        yield self._instead(match.start(), match.end(last), name)

    def _surplus(self, surplus: syntax.Expression, call: syntax.Apply) -> Iterator[Fix]:
        reading = self.reading
        start, end = reading.span(surplus)
        before = reading.end_before(start)
        yield from self._joined()
        if self.diagnosis.code == "missing_semicolon":
            yield Fix(before, before, ";")
        if surplus is call.arguments[0]:
            swapped = f"{reading.text_of(surplus)} {reading.text_of(call.function)}"
            yield self._instead(call.position, end, swapped)
        if types.name_of(self.mistake.found) == "command":
            if (
                isinstance(surplus, syntax.Name)
                and not reading.knows(surplus.text)
                and nearest(surplus.text, ["else"])
            ):
                yield self._instead(start, end, "else")
            if isinstance(surplus, syntax.Name) and not reading.is_command(surplus.text):
                yield from self._another(before, start)
        yield from self._renamed(call)
        if isinstance(surplus, syntax.Name) and surplus.text in ("self", "first", "now"):
            yield Fix(before, end, "", STRAY.format(sign=surplus.text), start)

    def _another(self, end: int, start: int) -> Iterator[Fix]:
        """Between `end` and `start`, one command stops and the next begins, maybe without its word."""
        verbs = [token for token in self.tokens if self.reading.is_command(token[0]) and token.start() < end]
        rest = re.compile(r" ?([^;\n]*?)(?= ?(?:;|$|\belse\b|\bend\b))", re.M).match(self.plain, start)
        if not (verbs and rest and rest[1]):
            return
        verb = verbs[-1]
        second = rest[1] if self.reading.is_command(rest[1].split()[0]) else f"{verb[0]} {rest[1]}"
        both = f"{self.plain[verb.start() : end]}; {second}"
        is_branch = self.plain[: self.reading.end_before(verb.start())].endswith(("then", "else"))
        yield Fix(verb.start(), rest.end(), f"do {both} end" if is_branch else both, self._also(_ONE_EACH))

    def _mismatch(self, node: syntax.Expression) -> Iterator[Fix]:
        reading, call = self.reading, self.mistake.call
        found, wanted = types.name_of(self.mistake.found), types.name_of(self.mistake.wanted)
        (start, end), text = reading.span(node), reading.text_of(node)
        yield from self._joined()
        if isinstance(node, syntax.String) and node.value.isidentifier() | node.value.isdigit():
            yield Fix(start, end, node.value, _NO_QUOTES.format(name=shorten(node.value)))
        if wanted == "string" and isinstance(node, syntax.Name):
            yield self._quoted(text)
        if found == "command" and (joint := re.compile(r" (?:and|or)\b").match(self.plain, end)):
            self.tokens = list(TOKEN.finditer(reading.source.masked, self.start, end))
            yield from self._another(end, joint.end())
        if found != "->" and wanted == "bool" and (same := self._comparison()):
            yield self._meant(start, end, f"{same} {text}")
        if call:
            yield from self._arguments(node, call)
        if isinstance(node, syntax.Name):
            yield from (
                self._meant(start, end, word) for word in guessing.synonyms(reading.dialect, node.text)
            )
        for completed in self._completions(text):
            yield self._meant(start, end, f"({completed})" if call else completed)
        if wanted == "[]" and not call:
            yield self._meant(start, end, f"[{text}]")

    def _comparison(self) -> str | None:
        """In ``running == BUG or ZAP``, the ``running ==`` that was not repeated."""
        shape = r".*(?:\b(?:if|and|or)\b) (.+? (?:[=!<>]=|[<>])) [^=<>]+ (?:or|and) (?:[<>]=? )?$"
        match = re.match(shape, self.plain[self.start : self.at][-_MAX_LINE:])
        return match[1] if match else None

    def _arguments(self, node: syntax.Expression, call: syntax.Apply) -> Iterator[Fix]:
        """Arguments that lack their parentheses, are in the wrong order, or are left out."""
        reading, (start, end) = self.reading, self.reading.span(node)
        later = [argument for argument in call.arguments if argument.position > node.position][:3]
        if later and types.name_of(self.mistake.found) == "->":
            for last in later:
                yield self._meant(
                    start, reading.span(last)[1], f"({self.plain[start : reading.span(last)[1]]})"
                )
        if later:
            yield self._meant(
                start, reading.span(later[0])[1], f"{reading.text_of(later[0])} {reading.text_of(node)}"
            )
        yield from self._renamed(call)
        if types.name_of(self.mistake.wanted) == "player":
            yield self._meant(
                call.position, end, f"{self.plain[call.position : start]}self {reading.text_of(node)}"
            )

    def _renamed(self, call: syntax.Apply) -> Iterator[Fix]:
        if isinstance(head := call.function, syntax.Name):
            for word in guessing.synonyms(self.reading.dialect, head.text):
                yield self._meant(head.position, head.position + len(head.text), word)

    def _completions(self, text: str) -> Iterator[str]:
        """Expressions that hold `text`, and have the type that is wanted."""
        found, wanted = self.mistake.found, self.mistake.wanted
        assert found is not None
        assert wanted is not None
        needs, gives = types.split(found)
        if [types.name_of(type) for type in needs] == ["player"]:
            yield f"{text} self"
        if types.name_of(found) == "[]" and types.name_of(wanted) == "int":
            yield f"length {_atom(text)}"
        if needs or types.name_of(wanted) == "bool":
            return
        have, want = types.show(gives), types.show(wanted)
        if want == f"{have} -> bool":
            yield f"eq {_atom(text)}"
        for word in self.reading.dialect.words:
            takes, _, result = word.type.partition(" -> ")
            if (takes, result) == (have, want) and takes not in ("int", "player"):
                yield f"{word.name} {_atom(text)}"
            elif (f"{takes} -> bool", result) == (want, have):
                yield f"\\{takes[0]} -> {word.name} {takes[0]} == {text}"

    def _parenthesised(self, start: int, first: int) -> Iterator[Fix]:
        for token in list(TOKEN.finditer(self.reading.source.masked, first, first + _MAX_LINE))[:4]:
            yield Fix(start, token.end(), f"({self.plain[start : token.end()]})")

    # The kinds of fix

    def _flaw(self, name: str) -> object:
        dialect, call = self.reading.dialect, self.mistake.call
        verb = call.function if call else None
        value = dialect.by_name[name].compute(None) if not signature(dialect.by_name[name])[0] else None
        return isinstance(verb, syntax.Name) and dialect.flaw(verb.text, [value])

    def _missing(self, at: int, text: str) -> Fix:
        return Fix(at, at, text, MISSING.format(sign=text.strip(" ;")), at)

    def _instead(self, start: int, end: int, text: str) -> Fix:
        why = INSTEAD.format(wrong=shorten(self.plain[start:end]), right=shorten(text))
        return Fix(start, end, text, why, start)

    def _meant(self, start: int, end: int, text: str) -> Fix:
        return Fix(start, end, text, self._also(messages.DID_YOU_MEAN.format(name=shorten(text, 60))))

    def _also(self, advice: Text) -> Text:
        return _SPACE.join([self.diagnosis.cause, advice])

    def _quoted(self, name: str) -> Fix:
        why = _QUOTES.format(text=f'"{shorten(name)}"')
        return Fix(self.at, self.at + len(name), f'"{name}"', why, sure=True)


def _atom(text: str) -> str:
    return text if " " not in text or text[0] in "([{" else f"({text})"
