"""From where the parser or the checker stopped to a code, a place and a cause."""

from __future__ import annotations

import re
from typing import NamedTuple

from gameengines.core.display import shorten
from gameengines.core.text import COMMA, Text
from gameengines.plan import messages
from gameengines.plan.language import printer, syntax, types
from gameengines.plan.language.mistake import Mistake
from gameengines.plan.language.reading import Reading
from gameengines.plan.language.source import QUOTES

OTHER_LANGUAGES = {
    **dict.fromkeys(["=", "==="], "=="),
    **dict.fromkeys(["<>", "!=="], "!="),
    **dict.fromkeys(["&", "&&"], "and"),
    **dict.fromkeys(["|", "||"], "or"),
    "=>": ">=",
    "=<": "<=",
    "!": "not",
}
# A particle between two words, or the ending of a sentence.
_PROSE = r"\w(?:を|が|は|なら|たら|とき|場合)\w|(?:を|なら|ならば|する|しない|使う|使わない|ます|です)\b|。"
_STRANGE_WORDS_IN_PROSE = 3
_MAX_LISTED = 12


class Diagnosis(NamedTuple):
    code: str
    position: int
    cause: Text


def diagnose(reading: Reading, mistake: Mistake) -> Diagnosis:
    if mistake.code in ("syntax", "unknown_name") and _is_prose(reading, mistake.position):
        return _of("prose", reading.statement_start(mistake.position))
    if mistake.code == "syntax":
        return _syntax(reading, mistake)
    node, at = mistake.node, mistake.position
    name = shorten(node.text) if isinstance(node, syntax.Name) else ""
    listed = COMMA.join(map(shorten, mistake.names[:_MAX_LISTED])) + "…" * (len(mistake.names) > _MAX_LISTED)
    match mistake.code, node, mistake.call:
        case "unknown_name", syntax.Name(text=text), _ if cut := missing_space(reading, text):
            return _of("missing_space", at + cut, fixed=shorten(f"{text[:cut]} {text[cut:]}"))
        case "unknown_choice", syntax.String(value=value), syntax.Apply(function=word):
            return _of(mistake.code, at, word=_quote(word), name=shorten(value), choices=listed)
        case "too_many_arguments", _, syntax.Apply() as call:
            return _surplus(reading, mistake, call)
    found, wanted = describe(reading, mistake.found), describe(reading, mistake.wanted)
    fields = {"text": node and _quote(node), "found": found, "expected": wanted, "limit": syntax.MAX_NESTING}
    code, _, cause = _of(mistake.code, at, name=name, candidates=listed, **fields)
    hint = mistake.hint
    if code == "type_mismatch" and types.name_of(mistake.found) == "->" != types.name_of(mistake.wanted):
        assert mistake.found is not None
        hint = messages.NEEDS_ARGUMENT.format(needed=describe(reading, types.split(mistake.found)[0][0]))
    elif code == "type_mismatch" and (types.name_of(mistake.found), types.name_of(mistake.wanted)) == (
        "int",
        "bool",
    ):
        hint = messages.NEEDS_COMPARISON
    elif code == "unknown_name" and types.name_of(mistake.wanted):
        hint = Text("Expected {wanted}.", "ここには{wanted}が必要です。").format(wanted=wanted)
    return Diagnosis(code, at, messages.SENTENCES.join([cause, hint]) if hint else cause)


def describe(reading: Reading, type: types.Type | None) -> Text:
    if (name := types.name_of(type)) is None:
        return Text("a value", "値")
    text = reading.dialect.type_names.get(name) or messages.TYPE_NAMES.get(name, messages.OTHER_TYPE)
    return text.format(type=type and types.show(type))


def wanted_sign(mistake: Mistake) -> str | None:
    """The sign or reserved word that the parser needed, if it was just one."""
    sign = re.fullmatch("'(.+)'", mistake.expected.en) if mistake.expected else None
    return sign[1] if sign else None


def missing_space(reading: Reading, name: str) -> int:
    """Where a name falls into two, or 0."""

    def is_word(part: str) -> bool:
        return part in reading.dialect.by_name or part in reading.defined or part in syntax.RESERVED

    for cut in range(min(len(name) - 1, 40), 1, -1):
        head, tail = name[:cut], name[cut:]
        is_abbreviated = head[-1].isascii() != tail[0].isascii() and reading.dialect.starting(tail)
        if is_word(head) and (is_word(tail) or tail.isdigit() or is_abbreviated):
            return cut
    return 0


def _of(code: str, position: int, **fields: object) -> Diagnosis:
    return Diagnosis(code, position, messages.MESSAGES[code].format(**fields))


def _quote(node: syntax.Expression) -> str:
    return shorten(printer.show(node))


def _is_prose(reading: Reading, position: int) -> bool:
    start = reading.statement_start(position)
    line = reading.source.masked[start : position + 200]
    line = line[: position - start] + re.split("[;\n]", line[position - start :])[0]
    strange = re.sub(r"\w+", lambda word: " " if reading.knows(word[0]) else word[0], line)
    english = [word for word in re.findall("[A-Za-z]{2,}", strange) if not reading.knows(word.lower())]
    is_english = len({*english}) >= _STRANGE_WORDS_IN_PROSE and not re.search(r"[<>=\[\\]", line)
    return is_english or re.search(_PROSE, strange) is not None


def _syntax(reading: Reading, mistake: Mistake) -> Diagnosis:
    at, wanted = mistake.position, wanted_sign(mistake)
    found, before = reading.token(at), reading.end_before(at)
    if not found:
        return _of("syntax", before, expected=mistake.expected, found=messages.THE_END)
    if found == "else" and reading.source.plain[before - 1 : before] == ";":
        return _of("semicolon_before_else", before - 1)
    if found == "," and wanted == ")":
        return _of("comma_in_call", at)
    if found == "==" and wanted == "=":
        return _of("wrong_operator", at, wrong=found, right="=")
    if found in OTHER_LANGUAGES and wanted not in ("=", "->"):
        return _of("wrong_operator", at, wrong=found, right=OTHER_LANGUAGES[found])
    if any(
        found[0] in opening and (len(found) == 1 or found[-1] not in closing) for opening, closing in QUOTES
    ):
        return _of("unclosed_string", at)
    if wanted == ";" and found in ("if", "let", "share"):
        return _of("missing_semicolon", at)
    if found in ("if", "not", "at", "\\") and mistake.expected != messages.A_NAME:
        return _of("needs_parentheses", at, word=found)
    return _of("syntax", at, expected=mistake.expected, found=messages.QUOTED.format(text=shorten(found)))


def _surplus(reading: Reading, mistake: Mistake, call: syntax.Apply) -> Diagnosis:
    at = mistake.position
    follows_command = types.name_of(mistake.found) == "command" and reading.is_command(reading.token(at))
    if follows_command or reading.starts_line(at):
        return _of("missing_semicolon", at)
    given = syntax.Apply(0, call.function, tuple(each for each in call.arguments if each.position < at))
    return _of("too_many_arguments", at, text=_quote(given), found=describe(reading, mistake.found))
