"""Ways of writing that people bring from other languages and from prose, and how a plan says the same."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple

from gameengines.core.display import shorten
from gameengines.core.text import Text
from gameengines.plan.language import syntax
from gameengines.plan.language.reading import Reading
from gameengines.plan.language.source import STRING
from gameengines.plan.messages import INSTEAD, MESSAGES, USE_QUOTES

PROSE = MESSAGES["prose"]


class Habit(NamedTuple):
    """`why` may quote the `wrong` text and the `right` one. Without a `replacement` it only explains."""

    pattern: str
    replacement: str | Callable[[re.Match[str]], str] | None
    why: Text = INSTEAD


class Rewritten(NamedTuple):
    """A line without its habits, and the column and the cause of the chief one."""

    line: str
    column: int
    why: Text
    advised: str

    @property
    def is_still_negated(self) -> bool:
        """Whether any further guess at this line would be likely to say the opposite of what is meant."""
        return re.search(_DONT, re.sub(f"{STRING}|#.*", "", self.line)) is not None


def _fraction(form: str) -> Callable[[re.Match[str]], str]:
    return lambda match: form.format(*Fraction(match[1]).as_integer_ratio())


def _block(match: re.Match[str]) -> str:
    opening = "else do" if match[1] == "else" else f"{match[1]} then do"
    return opening + match[2] + (match[3] and "end" + ";" * (match.end() == len(match.string)))


_WHOLE = Text("Plans have whole numbers only.", "プランで使える数は整数だけです。")
_CHANCE = _WHOLE + Text(" Write '{right}'.", "「{right}」と書いてください。")
_RESERVED = "|".join(syntax.RESERVED)
_DONT = r"(?i:\b(?:don['’]?t|do not|never)\b)"
_NO_DONT = Text(
    "A plan cannot say '{wrong}'. Leave the command out, or put it under an 'if'.",
    "プランに「{wrong}」とは書けません。そのコマンドを書かないか、if で条件を付けてください。",
)
_IF_THEN = Text("An 'if' is written 'if … then … else …'.", "if は「if … then … else …」の形で書きます。")
_CONDITION_FIRST = Text(
    "The condition comes first: 'if … then …'.", "条件は「if … then …」のように先に書きます。"
)
_OTHERWISE = Text(
    "The condition comes first, and 'else' says what to do otherwise.",
    "条件は先に書き、そうでないときにすることを else で書きます。",
)
_COMMAND = rf"^(?!.*\bthen\b)(?!(?:{_RESERVED})\b)(\w[^;()]*?)"
_CONDITION = r"([^;]+?)(?=[;.。]?$|;)"
_DECIMAL = r"([0-9]{0,9}\.[0-9]{1,9})"

# These come first, since they tell what in a line is not plan text at all.
_LAYOUT = (
    Habit(r"(?://|/\*|※|(?:^|(?<=; ))--(?= ))", "#",
          Text("A note starts with '#', not '{wrong}'.", "メモは「{wrong}」ではなく「#」で始めます。")),
    Habit(r"^(?:={1,3}|[-_*~]{3,}|(?:= ){2,}=)$", "====",
          Text("Plans are separated by a line of '====', with four or more.",
               "プランは「====」（4個以上）の行で区切ります。")),
    Habit(r"^(?:(?:[Pp]lan|プラン) ?\d+ ?[.:]?|\d+ ?[.):]|\d(?=[a-z])|\(\d+\)|[-*・•])\s*(?=[^\W\d])", "",
          Text("Leave out '{wrong}': the lines of a plan have no numbers or bullets.",
               "「{wrong}」は不要です。プランの行に番号や印は付けません。")),
    Habit(r"(?<!\w)['`『]([^'`』]*)['`』]", r'"\1"',
          USE_QUOTES),
)  # fmt: skip
_SENTENCES = (
    Habit(
        r"^(?:if |もし)?((?:(?!then|なら).)+?) ?(?<!そう)でな(?:ければ|いならば?|いときは?),? ?",
        r"if not (\1) then ",
        PROSE,
    ),
    Habit(r"^(?:もし)?(\S.*?) ?(?:のとき|の場合)に?(?:だけ|のみ),? ?([^;。]+)", r"\2 only if \1", PROSE),
    Habit(r"^(?:もし)?(?!if\b)(\S.*?\S)(?:ならば|なら|のときは?|の場合は?),? ?(?=\S)", r"if \1 then ", PROSE),
    Habit(r"が ?(\d+) ?以上", r" >= \1", PROSE),
    Habit(r"が ?(\d+) ?以下", r" <= \1", PROSE),
    Habit(r"が ?(\d+) ?未満", r" < \1", PROSE),
)
_WORDS = (
    Habit(r"^=?(?i:if) ?\(([^,;]+), ?([^,;]+), ?([^,;]+)\)(?=;|$)", r"if \1 then \2 else \3", _IF_THEN),
    Habit(rf"(?i:\b(?:{_RESERVED})\b)", lambda match: match[0].lower()),
    Habit(r"(?i:\b(?:otherwise|or else)\b)", "else"),
    Habit(r",? ?(?:(?:そう)?でなければ|それ以外は?),? ?", lambda match: " " * bool(match.start()) + "else "),
    Habit(r"(?i:\b(?:elif|elsif|elseif)\b)", "else if"),
    Habit(r"\bnot_(?=\w)", "not "),
    Habit(r"(?<=\w) ?! ?(?=\d)", " != "),
    Habit(r"(?i:\b(?:when|whenever|while)\b)|\bもし\b", "if"),
    Habit(r"(?i:\bunless\b) (.+?) then\b", r"if not (\1) then"),
    Habit(r"\b(?:ならば?|のとき)\b", "then"),
    Habit(r"\bかつ\b", "and"),
    Habit(r"\b(?:または|もしくは)\b", "or"),
    Habit(r"\b(?:endif|fi)\b", "end"),
    Habit(r"\bbegin\b", "do"),
    Habit(r"^(?:var|def|define|set)\b", "let"),
    Habit(r"\b(?:is not|isn't)\b|/=|~=", "!="),
    Habit(r"\b(?:is )?(?:less than|below|under)\b", "<"),
    Habit(r"\b(?:is )?(?:more than|greater than|above|over)\b", ">"),
    Habit(r"\b(?:is )?at least\b", ">="),
    Habit(r"\b(?:is )?at most\b", "<="),
    Habit(r"\b(?:is|equals)\b", "=="),
    Habit(r"\bmod\b", "%"),
    Habit(r"\b(\d+) ?(?:点|枚|回|ターン目?|ポイント|points?|turns?)(?![a-z_])", r"\1"),
    Habit(r"\b(?:the|card|skill) (\w+)", r"\1"),
    Habit(r"([<>=!]) =(?!=)", r"\1="),
    Habit(r"(?<![<>=\d ]) ?(\d+) ?以上", r" >= \1"),
    Habit(r"(?<![<>=\d ]) ?(\d+) ?以下", r" <= \1"),
    Habit(r"(?<![<>=\d ]) ?(\d+) ?未満", r" < \1"),
)
_FORMS = (
    Habit(rf"\bchance {_DECIMAL}", _fraction("chance {} {}"), _CHANCE),
    Habit(r"\bchance (\d+) ?%(?= ?(?:then|and|or|\)|$))", r"chance \1 100", _CHANCE),
    Habit(r"\bchance ([1-9]\d)(?= (?:then|and|or)\b)", r"chance \1 100"),
    Habit(r"\bchance (\d+) ?(?:/|in) ?(\d+)", r"chance \1 \2"),
    Habit(rf"\* ?{_DECIMAL}", _fraction("* {} / {}"), _CHANCE),
    Habit(_DECIMAL, None, _WHOLE),
    Habit(r"\d ?%(?= ?(?:then\b|and\b|or\b|[;)]|$))", None,
          _WHOLE + Text(" 'a * 100 < b * 50' asks whether a is under 50% of b.",
                        "「aがbの50%未満」は「a * 100 < b * 50」と書きます。")),
    Habit(r"(?<=\w )-\d+(?= (?!(?:and|or|then|else|end|in|not)\b)[\w(])", r"(\g<0>)"),
    Habit(r"\beach (\w+) \(?(\w+(?:, ?\w+)+)\)?", r"each \1 [\2]"),
    Habit(r"\b(\w+)\[(\d{1,3})\]", lambda match: f"(nth {int(match[2]) + 1} {match[1]})",
          INSTEAD + Text(" Items count from 1.", "要素は1から数えます。")),
    Habit(r"(\w+) (?:contains|includes) (\w+)", r"\2 in \1"),
    Habit(r"\b([^\W\d]\w*)(?:\.|'s )([^\W\d]\w*)", r"\2 \1"),
    Habit(r"\b(?:(自分の?|my_|self_)|(?:相手|敵)の?|(?:opp|opponent|enemy)_)(?!自身)(\w+)",
          lambda match: f"{match[2]} {'self' if match[1] else 'opp'}"),
    Habit(r"\b(if\b[^{;]*?|else)\s*(?:then\s*)?\{(?=[^:,}]*(?:;|$))([^}]*)(\}?)",
          _block,
          Text("Several commands go between 'do' and 'end', not in braces.",
               "複数のコマンドは波括弧ではなく do と end で囲みます。")),
    Habit(f"{_COMMAND}(?: only)? if {_CONDITION}", r"if \2 then \1", _CONDITION_FIRST),
    Habit(f"{_COMMAND} unless {_CONDITION}", r"if not (\2) then \1", _CONDITION_FIRST),
    Habit(_DONT, None, _NO_DONT),
    Habit(r"^\}(?= ?else\b)", "end"),
    Habit(r"[.。]$", ";", Text("A command ends with ';'.", "コマンドの終わりは「;」です。")),
)  # fmt: skip


def _negations(opposites: Mapping[str, str]) -> list[Habit]:
    """Ways to say that a command is not to happen. Leaving it out is not enough if it is the default."""
    habits = []
    for verb, form in opposites.items():
        opposite = form.replace("\\", r"\\").format(r"\1")
        command, same = f"^{verb} ([^;]+?)", rf"{verb} \1"
        habits += [
            Habit(rf"(?:(?:{_DONT}|\b(?:not|forbid)) {verb}|\b{verb} not) ([^\s;.。]+)", opposite),
            Habit(f"{command} only if {_CONDITION}", rf"if \2 then {same} else {opposite}", _OTHERWISE),
            Habit(f"{command} unless {_CONDITION}", rf"if \2 then {opposite} else {same}", _OTHERWISE),
        ]
    return habits


def rewritten(reading: Reading, line: str) -> Rewritten | None:
    """A line of plain text as a plan would say it; None if it shows no habit."""
    phrases = [
        Habit(wrong, right, INSTEAD if wrong.isascii() else PROSE)
        for wrong, right in reading.dialect.phrases.items()
    ]
    found: list[tuple[int, Text, str]] = []
    for habit in (*_LAYOUT, *_SENTENCES, *_WORDS, *phrases, *_negations(reading.dialect.opposites), *_FORMS):
        line = _without(habit, line, reading, found)
    if not found:
        return None
    return Rewritten(line, *next((each for each in found if each[1] in (PROSE, _OTHERWISE)), found[0]))


def _without(habit: Habit, line: str, reading: Reading, found: list[tuple[int, Text, str]]) -> str:
    def replace(match: re.Match[str]) -> str:
        wrong, how = match[0], habit.replacement
        if match["kept"] or reading.knows(wrong):
            return wrong
        right = wrong if how is None else how(match) if callable(how) else match.expand(how)
        why = habit.why.format(wrong=shorten(wrong.strip()), right=shorten(right.strip(), 80))
        found.append((match.start(), why, right.strip() * ("{right}" in habit.why.en)))
        return right

    return re.sub(f"(?:{habit.pattern})|(?P<kept>{STRING}|#.*)", replace, line)
