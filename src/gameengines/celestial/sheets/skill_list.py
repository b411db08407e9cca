"""The words of a list of skills: names, numbers, counts, costs and tags. `slots` makes sense of them."""

from __future__ import annotations

import bisect
import re
import unicodedata
from typing import NamedTuple

from gameengines.celestial.match.panels import KINDS
from gameengines.celestial.rules import Rules, key, skills_by_name
from gameengines.celestial.sheets.fields import NUMBER_WORDS
from gameengines.celestial.sheets.markup import without_emphasis
from gameengines.celestial.sheets.patterns import in_kanji
from gameengines.celestial.skills.skill import TAGS, Skill
from gameengines.core.typed import standard

_COUNTS = {**NUMBER_WORDS, "once": 1, "twice": 2, "thrice": 3, "ひと": 1, "ふた": 2, "みっ": 3, "よっ": 4}
TAG_OF = {**{tag: tag for tag in TAGS}, **{word: tag for tag, word in TAGS.items()}, "剣技": "sword"}
_OTHER_TAGS = {"能動", "魔法", "変化", "防御", "補助", "妨害", "反撃", "コスト", "active", "magic", "cost"}
_BULLETS = "\xb7\u2022\u2023\u20e3\u2502-\u2714\U0001f300-\U0001faff"  # dots, shapes and emoji
_MAX_MATCHES = 20
_BRACKETS = ("()", "[]", "<>", "【】", "《》", "〈〉", "〔〕", "≪≫", "「」", "『』", '""')

_NUMERAL = "[①-⑳❶-❿Ⅰ-Ⅹ]|^[0-9１-９一二三四五六七八九][、，]"
_NUMBER = "[0-9]{1,3}(?![0-9])"
_IN_JAPANESE = "[一二三四五六七八九十]|ひと|ふた|みっ|よっ"
_IN_ENGLISH = r"\b(?:one|two|three|four|five|six|seven|eight|nine|ten)\b"
_AMOUNT = f"(?:{_NUMBER}|{_IN_JAPANESE}|{_IN_ENGLISH})"
_UNIT = r"(?:枠|つ|個|枚|本|回|スロット|slots?\b|cop(?:y|ies)\b|times?\b)(?!目)分?(?: of\b|の)?"
_COUNT = rf"[×x*✕✖] ?{_AMOUNT}|を?{_AMOUNT} ?{_UNIT}|\b(?:once|twice|thrice)\b"
# The first kind that matches is taken.
_TOKENS = {
    "comment": r"(?:#(?![0-9])|※|//).*",
    "bracket": r"<<[^<>]*>>|\[\[[^\[\]]*\]\]|"
    + "|".join(rf"\{pair[0]}[^\{pair[0]}\{pair[1]}]*\{pair[1]}" for pair in _BRACKETS),
    # #1, スロット1, 1., 1枠目, a)
    "index": rf"(?:#|no\. ?|slot ?|スロット|枠|第){_NUMBER}(?:スロット|枠)?[.):]?"
    rf"|{_NUMBER}(?:(?:枠|つ|個|番)?目:?|番:?|枠?[.):])|\b[a-z][.):]",
    "count": _COUNT,  # ×2, 二枠, twice
    "count_before": rf"{_NUMBER} ?(?:[×*]|x\b)|{_IN_ENGLISH}",  # 2x, two
    "number": _NUMBER,
    "stop": "[、,;。]",
    "colon": r"[:=]|(?<=\s)-+(?=\s)|\.\.+",
    "tab": r"\t",
    "gap": rf"[\s・/|+&>→.*{{}}'{_BULLETS}-]|\band\b",
    "word": rf"\w(?:(?!{_COUNT})(?:\w|-(?=\w)))*|.",
}
_TOKEN = "(?i)" + "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _TOKENS.items())


class Token(NamedTuple):
    kind: str
    text: str
    start: int = 0


END = Token("stop", "")


def undressed(text: str) -> str:
    """A line in standard form, without emphasis, and with "1." for numerals such as ①."""
    text = re.sub(_NUMERAL, lambda numeral: f" {unicodedata.numeric(numeral[0][0]):.0f}. ", text.strip())
    return without_emphasis(standard(text)).strip()


def tokens_of(text: str) -> list[Token]:
    found = (Token(match.lastgroup or "", match[0], match.start()) for match in re.finditer(_TOKEN, text))
    return [token for token in found if token.kind != "gap"]


def inside_of(bracket: Token) -> str:
    depth = 2 if bracket.text.startswith(("<<", "[[")) else 1
    return bracket.text[depth:-depth].strip()


def figure_in(text: str) -> int:
    match = re.search("[0-9]{1,9}|" + "|".join(_COUNTS), text.lower())
    return 0 if not match else int(match[0]) if match[0].isdecimal() else _COUNTS[match[0]]


def is_count(text: str) -> bool:
    return bool(re.fullmatch(f"(?i){_COUNT}|{_TOKENS['count_before']}|{_IN_JAPANESE}", text))


def is_panels(word: str) -> bool:
    return bool(word) and not in_kanji(word).strip(KINDS + "-")


def is_cost_or_tags(text: str) -> bool:
    words = [word.removesuffix("スキル") for word in re.findall(r"\w+", text.lower())]
    return bool(words) and all(word in TAG_OF or word in _OTHER_TAGS or is_panels(word) for word in words)


class SkillNames:
    """The skills of some rules, found by any start of either of their names."""

    def __init__(self, rules: Rules) -> None:
        self.names = skills_by_name(rules)
        self._by_key = {key(name): skill for name, skill in self.names.items()}
        self._keys = sorted(self._by_key)

    def exact(self, name: str) -> Skill | None:
        return self._by_key.get(key(name))

    def matching(self, name: str) -> list[Skill]:
        """The skill of that name, or else those whose names start with it."""
        wanted = key(name)
        if wanted in self._by_key or not wanted:
            return [self._by_key[wanted]] if wanted in self._by_key else []
        start, end = (bisect.bisect(self._keys, wanted + last) for last in ("", "\U0010ffff"))
        end = min(end, start + _MAX_MATCHES)
        return list({self._by_key[each].name: self._by_key[each] for each in self._keys[start:end]}.values())

    def start(self, text: str) -> bool:
        """Whether the line starts with a skill, or with a tag under which some are listed."""
        text = undressed(text[:100])
        for token in tokens_of(re.sub(r"[\[\]【】「」『』《》()]", " ", text)):
            if (
                token.kind == "word"
                and (len(token.text) > 2 or not token.text.isascii())
                and self.matching(token.text)
            ):
                return True
            if token.kind == "comment" or (token.kind == "word" and not is_cost_or_tags(token.text)):
                return False
        return ":" in text and is_cost_or_tags(text)
