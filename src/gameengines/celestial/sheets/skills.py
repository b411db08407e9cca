"""A character's skills, from their list, such as ``1. 斬撃×2 《剣》 攻撃、2. 安らぎ``.

Each name fills a slot. What follows it, up to the next name or comma, belongs to it: a count, its cost
(the panels that pay for it), its tags, or else a remark, which is noted as left out.
"""

from __future__ import annotations

import bisect
import re
from typing import NamedTuple

import attrs

from gameengines.celestial.rules.catalogue import ADDED
from gameengines.celestial.rules.options import Rules, is_retired, key, skills_by_name, still_meant
from gameengines.celestial.rules.panels import KINDS, in_kanji
from gameengines.celestial.rules.sheet import MAX_SLOTS
from gameengines.celestial.rules.skill import Skill
from gameengines.celestial.rules.tags import TAGS
from gameengines.celestial.sheets.fields import number_in
from gameengines.celestial.sheets.parts import Part
from gameengines.celestial.sheets.pasted.markup import undecorated
from gameengines.celestial.sheets.problems import Problems
from gameengines.data.changes import hint
from gameengines.text.phrases import COMMA
from gameengines.text.typed import standard

_MAX_MATCHES = _MAX_HINTS = 20
_TAG_OF = {**{tag: tag for tag in TAGS}, **{word: tag for tag, word in TAGS.items()}, "剣技": "sword"}
_OTHER_TAGS = {"能動", "魔法", "変化", "防御", "補助", "妨害", "反撃", "コスト", "active", "magic", "cost"}
_EMPTY = r"(?i)なし|無し|空き|none|empty"

_BRACKETS = ("()", "[]", "<>", "【】", "《》", "〈〉", "〔〕", "≪≫", "「」", "『』", '""')
_IN_BRACKETS = "|".join(rf"\{left}[^\{left}\{right}]*\{right}" for left, right in map(list, _BRACKETS))
_BULLETS = "\xb7\u2022\u2023\u20e3\u2502-\u2714\U0001f300-\U0001faff"  # dots, shapes and emoji
_NUMBER = "[0-9]{1,3}(?![0-9])"
_AMOUNT = rf"(?:{_NUMBER}|[一二三四五六七八九十])"
_COUNT = rf"[×x*✕✖][ ]?{_AMOUNT}|を?{_AMOUNT}[ ]?(?:[枠つ個枚本回]|スロット|slots?\b)(?!目)分?"
_TOKEN = rf"""(?xi)
      (?P<comment> (?:\#(?![0-9])|※|//) .* )
    | (?P<index>   (?:\#|no\.\ ?|slot\ ?|スロット|枠|第) {_NUMBER} (?:スロット|枠)? [.):]?    # スロット1
                 | {_NUMBER} (?: [枠つ個番]?目:? | 番:? | 枠?[.):] ) | \b(?:[a-z]|[ivx]+)[.):] )  # 1枠目, a)
    | (?P<bracket> <<[^<>]*>> | \[\[[^\[\]]*\]\] | {_IN_BRACKETS} )
    | (?P<count>   (?!^{_NUMBER}枠\s) (?:{_COUNT}) )                    # ×2, 二枠
    | (?P<times>   {_NUMBER} [ ]? (?:[×*]|x\b) )                        # 2x
    | (?P<number>  {_NUMBER} 枠? )
    | (?P<stop>    [、,;。] )
    | (?P<colon>   [:=] | (?<=\s)-+(?=\s) | \.\.+ )
    | (?P<tab>     \t )
    | (?P<gap>     [\s・/|+&>→.*{{}}'{_BULLETS}-] | \band\b )
    | (?P<word>    \w (?: (?!{_COUNT}) (?:\w|-(?=\w)) )* | . )
"""


class _Token(NamedTuple):
    kind: str
    text: str = ""
    start: int = 0


_END = _Token("stop")


def _words(text: str) -> list[str]:
    return [word.removesuffix("スキル") for word in re.findall(r"\w+", text.lower())]


def _is_panels(word: str) -> bool:
    return bool(word) and not in_kanji(word).strip(KINDS)


def _is_cost_or_tags(text: str) -> bool:
    words = _words(text)
    return bool(words) and all(word in _TAG_OF or word in _OTHER_TAGS or _is_panels(word) for word in words)


def _is_true_of(skill: Skill, text: str) -> bool:
    """Whether the skill has all the panels and tags that the text names."""
    return all(
        word in _OTHER_TAGS or _TAG_OF.get(word) in skill.tags or {*in_kanji(word)} <= {*skill.cost}
        for word in _words(text)
    )


class SkillNames:
    """The skills of some rules, found by any start of either of their names, or by a whole reading."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.names = rules, skills_by_name(rules)
        self.suggested = [name for name, skill in self.names.items() if not is_retired(rules, skill)]
        self._by_key = {key(name): skill for name, skill in self.names.items()}
        self._keys = sorted(self._by_key)
        aliases = {standard(alias): skill for skill in self.names.values() for alias in skill.aliases}
        self._by_alias = {key(alias): skill for alias, skill in aliases.items()}
        self._readings = {re.sub("[=・]", "_", alias) for alias in aliases} - self.names.keys()
        # The signs in イア＝テム and パラダイス・ロスト would otherwise end the word.
        self._joints = {joint for alias in aliases for joint in re.findall(r"\w\w\W\w", alias)}

    def exact(self, name: str) -> Skill | None:
        return self._by_key.get(key(name)) or self._by_alias.get(key(name))

    def is_reading(self, name: str) -> bool:
        return name in self._readings

    def matching(self, name: str) -> list[Skill]:
        """The skill of that name, or else those whose names start with it, or else that of that reading."""
        wanted = key(name)
        if wanted in self._by_key or not wanted:
            return [self._by_key[wanted]] if wanted else []
        start, end = (bisect.bisect(self._keys, wanted + last) for last in ("", "\U0010ffff"))
        found = [self._by_key[each] for each in self._keys[start : min(end, start + _MAX_MATCHES)]]
        if not found and wanted in self._by_alias:
            return [self._by_alias[wanted]]
        return still_meant(list({skill.name: skill for skill in found}.values()))

    def could_mean(self, word: str) -> list[Skill]:
        """`matching`, for a word that may be a cost or a remark. Stored sheets use 風 and 毒 as those."""
        return [skill for skill in self.matching(word) if self.exact(word) or skill.name not in ADDED]

    def start(self, text: str) -> bool:
        """Whether the line starts with a skill, or with a tag under which some are listed."""
        text = standard(undecorated(text[:100]))
        for token in self.tokens(re.sub(r"[\[\]【】「」『』《》()]", " ", text)):
            if (
                token.kind == "word"
                and not re.fullmatch("[ -~]{1,2}", token.text)
                and self.could_mean(token.text)
            ):
                return True
            if token.kind == "comment" or (token.kind == "word" and not _is_cost_or_tags(token.text)):
                return False
        return ":" in text and _is_cost_or_tags(text)

    def tokens(self, text: str) -> list[_Token]:
        """The words and signs of a line, where a name that is written with spaces is one word."""
        tokens: list[_Token] = []
        joined = re.sub(
            r"\w\w[=・]\w", lambda at: re.sub("[=・]", "_", at[0]) if at[0] in self._joints else at[0], text
        )
        for match in re.finditer(_TOKEN, joined):
            if match.lastgroup == "word" and tokens and tokens[-1].kind == "word":
                name = f"{tokens[-1].text} {match[0]}"
                typed = name.lower().replace(" ", "_")
                if self.exact(name) or any(each.english.startswith(typed) for each in self.matching(name)):
                    tokens[-1] = tokens[-1]._replace(text=name)
                    continue
            if match.lastgroup != "gap":
                tokens.append(_Token(match.lastgroup or "", match[0], match.start()))
        return tokens


@attrs.define
class _Slot:
    """A name in the list, and the `skills` that it may stand for: none, if it is to be refused."""

    name: str
    line: int | None
    skills: list[Skill]
    before: _Token = _END  # the 1 of "1. 斬撃" or "1 斬撃"
    bracket: str = ""  # the 【 of 【斬撃】
    count: int | None = None
    is_described: bool = False  # by a cost or tag, so that a word that we do not know is no misspelt name


def read_skills(parts: list[Part], names: SkillNames, problems: Problems) -> tuple[Skill, ...]:
    reader = _Reader(names, problems)
    for part in parts:
        reader.read(part)
    slots = reader.slots
    _settle_numbers(slots, problems)
    if (count := sum(slot.count or 1 for slot in slots)) > MAX_SLOTS:
        problems.add("skills", "too_many_slots", line=parts[0].line, count=count, limit=MAX_SLOTS)
        return ()
    for slot in slots:
        if len(slot.skills) > 1:
            candidates = COMMA.join(map(str, slot.skills))
            problems.add("skills", "ambiguous_skill", slot.name, line=slot.line, candidates=candidates)
        elif not slot.skills:
            known = dict.fromkeys(names.suggested if len(problems.faults) < _MAX_HINTS else ())
            problems.add("skills", "unknown_skill", slot.name, line=slot.line, hint=hint(slot.name, known))
    return tuple(skill for slot in slots for skill in slot.skills[:1] * (slot.count or 1))


def _settle_numbers(slots: list[_Slot], problems: Problems) -> None:
    """Bare numbers before the skills are their order if they run 1, 2, 3, and on one line may be counts."""
    highest = 0
    for slot in [slot for slot in slots if slot.before.kind == "index"]:
        if number_in(slot.before.text) < highest:
            problems.note("skills", "unclear_order", slot.name, line=slot.line)
        highest = number_in(slot.before.text)
    numbered = [(slot, number_in(slot.before.text)) for slot in slots if slot.before.kind == "number"]
    on_one_line = len({slot.line for slot, _ in numbered}) == 1
    numbers = [number for _, number in numbered]
    in_order = numbers in ([*range(1, len(numbers) + 1)], [*range(len(numbers))])
    for slot, number in numbered:
        if not in_order and not (on_one_line and number and slot.count is None):
            problems.add("skills", "ambiguous_count", f"{number} {slot.name}", line=slot.line)
        elif number > 1 and on_one_line and not (in_order and len(numbered) > 3):
            slot.count = slot.count if in_order else number
            problems.note("skills", "unclear_count", slot.name, line=slot.line, count=slot.count or 1)


class _Reader:
    """Reads the list a line at a time, into `slots`."""

    def __init__(self, names: SkillNames, problems: Problems) -> None:
        self.names, self.problems = names, problems
        self.slots: list[_Slot] = []
        self.line: int | None = None
        self.last: _Slot | None = None  # the skill since the last comma, to which what follows belongs
        self.before = _END  # a number that waits for its skill

    def read(self, part: Part) -> None:
        self.line, items = part.line, part.text.split("、")
        if all(item in self.names.names for item in items):  # whatever else a designer's names look like
            self.slots += [_Slot(item, part.line, [self.names.names[item]]) for item in items]
            return
        text = standard(undecorated(part.text))
        if self.slots and _is_cost_or_tags(text):  # a line such as "コスト: 剣" is about the skill above it
            above = self.names.exact(self.slots[-1].name)
            if re.search(r"[《(<:]\s*\w", text) or (above and above.cost == text):
                self.last = self.slots[-1]
        self._read(text)
        self._end_item()

    def _read(self, text: str, bracket: str = "") -> None:
        tokens = [_END, *self.names.tokens(text), _END]
        remark: int | None = None  # where the remark starts that is being passed over
        for previous, token, following in zip(tokens, tokens[1:], tokens[2:], strict=False):
            if remark is not None:
                if not (
                    self.names.exact(token.text) and (previous.kind == "stop" or following.kind == "bracket")
                ):
                    continue
                self.problems.leave_out("skills", text[remark : token.start], line=self.line)
                remark = None
            if self._starts_remark(previous, token, following):
                remark = token.start
                self._end_item()
            elif token.kind == "word":
                self._word(token.text, following, bracket)
            elif token.kind == "bracket":
                self._bracket(token.text, following)
            elif token.kind == "stop":
                self._end_item()
            elif token.kind not in ("colon", "tab"):
                self._number(token, following)
            elif self.last:
                self.last.is_described = True
        if remark is not None:
            self.problems.leave_out("skills", text[remark:], line=self.line)

    def _starts_remark(self, previous: _Token, token: _Token, following: _Token) -> bool:
        """Whether the rest describes the skill, as in ``斬撃《剣》 3ダメージ`` or ``slash: my best move``."""
        word = following if token.kind == "number" else token
        if not (self.last and self.last.is_described and word.kind == "word") or _is_cost_or_tags(word.text):
            return token.kind == "comment"
        is_a_name = len(self.names.could_mean(word.text)) == 1 and not re.fullmatch("[ -~]{1,2}", word.text)
        return previous.kind == "colon" or not (is_a_name or following.kind == "bracket")

    def _word(self, word: str, following: _Token, bracket: str) -> None:
        skills, last = self.names.matching(word), self.last
        if not skills and re.fullmatch(_EMPTY, word):
            self._end_item()
        elif not skills and "と" in word and all(map(self.names.exact, word.split("と"))):
            self._read(word.replace("と", "、"))  # 斬撃と安らぎ
        elif _is_cost_or_tags(word) and not self.names.exact(word) and self._took_as_tag(word, following):
            return
        elif (
            last and skills == last.skills and self.names.is_reading(word) != self.names.is_reading(last.name)
        ):
            last.is_described = True  # 斬撃 スラッシュ
        elif last and skills and skills == last.skills and word.isascii() != last.name.isascii():
            self._refuse(word)  # a translation, or a second slot?
        else:
            self.last = _Slot(word, self.line, skills, self.before, bracket)
            self.slots.append(self.last)
            if self.before.kind == "times":
                self._count(self.before.text)
            self.before = _END

    def _took_as_tag(self, word: str, following: _Token) -> bool:
        """Take a word such as 水 or 受動, unless it is rather the start of a skill's name."""
        starts_a_name = len(self.names.could_mean(word)) == 1
        goes_on = self.slots and self.slots[-1].is_described and self.slots[-1].line == self.line
        if goes_on and not (self.last or starts_a_name or following.kind == "colon"):
            self.last = self.slots[-1]  # after the comma of "attack, sword"
        if not self.last:  # it may head some of the list, as in "攻撃: 斬撃"
            return not starts_a_name and following.kind in ("colon", "word", "tab")
        if starts_a_name and not (self.last.is_described or _is_cost_or_tags(following.text)):
            if not any(_is_true_of(skill, word) for skill in self.last.skills):
                return False
            self._refuse(word)  # 火 may be the cost of 炸撃, or the start of 火炎縛
        self._describe(self.last, word)
        return True

    def _bracket(self, text: str, following: _Token) -> None:
        depth = 2 if text.startswith(("<<", "[[")) else 1
        inside, last = text[depth:-depth].strip(), self.last
        stands_alone = not last and following.kind not in ("word", "bracket")
        if re.fullmatch(f"(?i){_COUNT}", inside):
            self._number(_Token("count", inside), following)
            if last and last.count == len(self.slots) > 1 and inside[0].isdecimal():  # or is it the total?
                self.problems.note("skills", "unclear_count", last.name, line=self.line, count=last.count)
        elif not inside or (inside.isdecimal() and last and last.before.kind != "index"):
            self._refuse(text)  # a box that is not ticked, or "斬撃(2)"
        elif inside.isdecimal():
            self._number(_Token("index", text), following)
        elif _is_cost_or_tags(inside) and last:
            self._describe(last, inside)
        elif _is_cost_or_tags(inside) and not stands_alone:
            pass  # 【攻撃】斬撃
        elif stands_alone or (
            (not last or text[0] in (last.bracket, "「", "『")) and self.names.start(inside)
        ):
            size = len(self.slots)
            self._read(inside, text[0])
            if len(self.slots) > size + 1:
                self._end_item()  # a count could be of each, or of all
        else:
            # 〔〕 holds how a name is said, and another bracket may hold it in the other language.
            if not (last and (text[0] == "〔" or self.names.matching(inside) == last.skills)):
                self.problems.note("skills", "left_out", text, line=self.line)
            if last:
                last.is_described = True

    def _number(self, token: _Token, following: _Token) -> None:
        """A count such as ×2 belongs to the skill before it. Any other number labels the skill after it."""
        skill_follows = following.kind in ("word", "bracket", "tab")
        if token.kind == "count" or (token.kind == "times" and not skill_follows):
            self._count(token.text)
            return
        # As the 2 is in 斬撃 2 安らぎ.
        is_between = token.kind == "number" and self.last and self.last.before.kind != "number"
        if is_between or self.before.kind in ("number", "times") or (self.last and not skill_follows):
            self._refuse(token.text)
        else:
            self.before, self.last = token, None

    def _count(self, text: str) -> None:
        if self.last and self.last.count is None and number_in(text):
            self.last.count = number_in(text)
        else:
            self._refuse(text)

    def _describe(self, slot: _Slot, text: str) -> None:
        """Take a cost or tags. Those that the skill does not have may be meant as something else."""
        slot.is_described = True
        if not all(_is_true_of(skill, text) for skill in slot.skills):
            self.problems.note("skills", "left_out", text, line=self.line)

    def _end_item(self) -> None:
        if self.before.kind in ("number", "times"):
            self._refuse(self.before.text)
        self.last, self.before = None, _END

    def _refuse(self, text: str) -> None:
        """Make the item's skill unknown, with the text that cannot be read beside it."""
        if self.last:
            self.last.name, self.last.skills = f"{self.last.name[:100]} {text}", []
        else:
            self.slots.append(_Slot(text, self.line, []))
