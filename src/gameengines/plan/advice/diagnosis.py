"""Turn the point where the parser or the checker stopped into an error code, a place and a cause."""

from __future__ import annotations

import re

from gameengines.plan import messages
from gameengines.plan.advice.finding import Edit, Finding, finding
from gameengines.plan.advice.names import listed, unknown_name
from gameengines.plan.advice.slips import slip_at
from gameengines.plan.language import printer, syntax, types
from gameengines.plan.language.mistake import Mistake
from gameengines.plan.language.reading import Reading
from gameengines.plan.language.source import QUOTES
from gameengines.text.display import shorten
from gameengines.text.phrases import Text

_OTHER_LANGUAGES = {
    **dict.fromkeys(["=", "==="], "=="),
    **dict.fromkeys(["<>", "!=="], "!="),
    **dict.fromkeys(["&", "&&"], "and"),
    **dict.fromkeys(["|", "||"], "or"),
    "=>": ">=",
    "=<": "<=",
    "!": "not",
}
# A particle between two words, or the ending of a sentence.
_JAPANESE_PROSE = (
    r"\w(?:を|が|は|なら|たら|とき|場合)\w|(?:を|なら|ならば|する|しない|使う|使わない|ます|です)\b"
)
_UNKNOWN_WORDS_IN_PROSE = 3


def diagnose(reading: Reading, mistake: Mistake) -> Finding:
    if mistake.code in ("syntax", "unknown_name") and _is_prose(reading, mistake.position):
        return finding("prose", reading.statement_start(mistake.position))
    return _of_parser(reading, mistake) if mistake.code == "syntax" else _of_checker(reading, mistake)


def _is_prose(reading: Reading, position: int) -> bool:
    start = reading.statement_start(position)
    line = reading.source.masked[start : position + 200]
    line = line[: position - start] + re.split("[;\n]", line[position - start :])[0]
    unknown = re.sub(r"\w+", lambda word: " " if reading.knows(word[0]) else word[0], line)
    english = {word for word in re.findall("[A-Za-z]{2,}", unknown) if not reading.knows(word.lower())}
    is_english = len(english) >= _UNKNOWN_WORDS_IN_PROSE and not re.search(r"[<>=\[\\]", line)
    return is_english or re.search(_JAPANESE_PROSE, unknown) is not None


# Where the parser stopped


def _of_parser(reading: Reading, mistake: Mistake) -> Finding:
    at, wanted = mistake.position, mistake.sign
    found, before = reading.token(at), reading.end_before(at)
    if slip := slip_at(reading, at if found else before):
        return slip
    if found == "else" and reading.source.plain[before - 1 : before] == ";":
        return finding("semicolon_before_else", before - 1, Edit(before - 1, before, ""))
    if found == "," and wanted == ")":
        return finding("comma_in_call", at)
    if right := _right_operator(found, wanted):
        return finding("wrong_operator", at, _respelt(reading, at, right), wrong=found, right=right)
    if _is_unclosed_string(found):
        return finding("unclosed_string", at)
    # The parser takes any word for a name, so a misspelt 'if' or 'then' stops it only further on.
    for word in reading.tokens_before(at):
        if word[0].isidentifier() and not reading.knows(word[0]):
            return unknown_name(reading, word.start())._replace(code="syntax")
    if wanted == "then" and (missing := _missing_then(reading, at)):
        return missing
    if not found:
        return finding("syntax", before, expected=mistake.expected, found=messages.THE_END)
    if wanted == ";" and found == "if" and not reading.starts_line(at):
        return finding("missing_semicolon", at)._replace(cause=messages.CONDITION_FIRST)
    if wanted == ";" and found in ("if", "let", "share"):
        return _missing_semicolon(reading, at)
    is_negated_test = (found, wanted) == ("not", "then")
    if found in ("if", "not", "at", "\\") and mistake.expected is not messages.A_NAME and not is_negated_test:
        return finding("needs_parentheses", at, word=found)
    return finding("syntax", at, expected=mistake.expected, found=messages.QUOTED.format(text=shorten(found)))


def _right_operator(found: str, wanted: str | None) -> str | None:
    if wanted in ("=", "->"):
        return "=" if (found, wanted) == ("==", "=") else None
    return _OTHER_LANGUAGES.get(found)


def _respelt(reading: Reading, at: int, right: str) -> Edit | None:
    """The edit that puts an operator right. None for '!', since 'not' covers more of what follows."""
    plain, end = reading.source.plain, at + len(reading.token(at))
    if right.isalpha() and plain[end : end + 1] != " ":
        right = f" {right} "
    return None if right.strip() == "not" else Edit(at, end, right)


def _is_unclosed_string(token: str) -> bool:
    return any(
        token.startswith(tuple(opening)) and (len(token) == 1 or token[-1] not in closing)
        for opening, closing in QUOTES
    )


def _missing_then(reading: Reading, at: int) -> Finding | None:
    """Without 'then', the command is read as more of the condition. It belongs before the command's word."""
    tokens = reading.tokens_before(at)
    condition = max((index for index, token in enumerate(tokens) if token[0] == "if"), default=0)
    for token in tokens[condition + 2 :]:
        if token[0] == "do" or reading.is_command(token[0]):
            gap = reading.end_before(token.start())
            edit = Edit(gap, gap, " then") if gap < token.start() else None
            return Finding("syntax", gap, messages.MISSING.format(sign="then"), edit)
    return None


def _missing_semicolon(reading: Reading, at: int) -> Finding:
    """Within a line, the writer may have meant both commands to be under one 'if', so no edit is offered."""
    gap = reading.end_before(at)
    return finding("missing_semicolon", at, Edit(gap, gap, ";") if reading.starts_line(at) else None)


# Where the checker stopped


def _of_checker(reading: Reading, mistake: Mistake) -> Finding:
    node, at = mistake.node, mistake.position
    found, wanted = reading.describe(mistake.found), reading.describe(mistake.wanted)
    match mistake.code, node, mistake.call:
        case "unknown_name", _, _:
            return unknown_name(reading, at, mistake.names, mistake.wanted)
        case "unknown_choice", syntax.String(value=value), syntax.Apply(function=word):
            return finding(
                mistake.code, at, word=_quote(word), name=shorten(value), choices=listed(mistake.names)
            )
        case "too_many_arguments", _, syntax.Apply() as call:
            return _surplus(reading, mistake, call)
    text = node and _quote(node)
    fields = {"name": text, "text": text, "found": found, "expected": wanted, "limit": syntax.MAX_NESTING}
    general = finding(mistake.code, at, None, candidates=listed(mistake.names), **fields)
    return general.with_hint(_mismatch_hint(reading, mistake) or mistake.hint)


def _mismatch_hint(reading: Reading, mistake: Mistake) -> Text | None:
    if mistake.code != "type_mismatch" or mistake.found is None or mistake.node is None:
        return None
    found, wanted = types.name_of(mistake.found), types.name_of(mistake.wanted)
    if found == "->" != wanted:
        needed = types.split(mistake.found)[0][0]
        if types.name_of(needed) == "player":
            return messages.NEEDS_PLAYER.format(text=_quote(mistake.node))
        return messages.NEEDS_ARGUMENT.format(needed=reading.describe(needed))
    return messages.NEEDS_COMPARISON if (found, wanted) == ("int", "bool") else None


def _surplus(reading: Reading, mistake: Mistake, call: syntax.Apply) -> Finding:
    at = mistake.position
    word = reading.token(at)
    if word.isidentifier() and not reading.knows(word):
        return unknown_name(reading, at)._replace(code=mistake.code)
    if reading.starts_line(at) or (types.name_of(mistake.found) == "command" and reading.is_command(word)):
        return _missing_semicolon(reading, at)
    given = syntax.Apply(0, call.function, tuple(each for each in call.arguments if each.position < at))
    return finding("too_many_arguments", at, text=_quote(given), found=reading.describe(mistake.found))


def _quote(node: syntax.Expression) -> str:
    return shorten(printer.show(node))
