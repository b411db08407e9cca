"""A sheet's skill slots, from their text: a list of names, amid numbers, counts, costs, tags and remarks."""

from __future__ import annotations

import itertools
import re

import attrs

from gameengines.celestial.sheets.markup import Part
from gameengines.celestial.sheets.patterns import in_kanji
from gameengines.celestial.sheets.problems import Problems
from gameengines.celestial.sheets.sheet import MAX_SLOTS
from gameengines.celestial.sheets.skill_list import (
    END,
    TAG_OF,
    SkillNames,
    Token,
    figure_in,
    inside_of,
    is_cost_or_tags,
    is_count,
    is_panels,
    tokens_of,
    undressed,
)
from gameengines.celestial.skills.skill import Skill
from gameengines.core.text import COMMA, Text
from gameengines.core.typed import nearest

_MAX_HINTS = 20
_MAX_WORDS = 4  # in a name that is written with spaces
_EMPTY = r"(?i)なし|無し|空き|none|empty"


@attrs.define
class _Slot:
    """A skill as the list names it, with the `count` of slots that it fills if one is given."""

    name: str
    line: int | None
    skills: list[Skill]
    bracket: str = ""
    count: int | None = None
    index: int | None = None  # the 1 of "1. 斬撃"
    number: int | None = None  # the 1 of "1 斬撃", which may be its index or its count
    is_described: bool = False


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
            guess = nearest(slot.name, names.names) if len(problems.faults) < _MAX_HINTS else None
            hint = Text(f" Did you mean {guess}?", f"「{guess}」の間違いではありませんか？") if guess else ""
            problems.add("skills", "unknown_skill", slot.name, line=slot.line, hint=hint)
    return tuple(skill for slot in slots for skill in slot.skills[:1] * (slot.count or 1))


def _settle_numbers(slots: list[_Slot], problems: Problems) -> None:
    """Bare numbers before the skills are their order if they run 1, 2, 3, and otherwise may be counts."""
    indexed = [slot for slot in slots if slot.index is not None]
    for before, slot in itertools.pairwise(indexed):
        if (slot.index or 0) < (before.index or 0):
            problems.note("skills", "unclear_order", slot.name, line=slot.line)
    numbered = [slot for slot in slots if slot.number is not None]
    numbers = [slot.number for slot in numbered]
    share_a_line = len({slot.line for slot in numbered}) < len(numbered)
    places = [place for place, slot in enumerate(slots, 1) if slot.number is not None]
    in_order = numbers in (list(range(1, len(numbers) + 1)), list(range(len(numbers))))
    if in_order or (len(numbers) > 1 and numbers == places):
        if share_a_line and len(numbers) < 4:  # "1 slash, 2 solace"
            problems.note("skills", "unclear_count", numbered[1].name, line=numbered[1].line, count=1)
        return
    are_counts = share_a_line or len(numbered) == 1 or len({*numbers}) < len(numbers)
    for slot in numbered:
        if not (are_counts and slot.number and slot.count is None):
            problems.add("skills", "ambiguous_count", f"{slot.number} {slot.name}", line=slot.line)
        elif slot.number > 1:
            slot.count = slot.number
            problems.note("skills", "unclear_count", slot.name, line=slot.line, count=slot.count)


class _Reader:
    """Reads a line at a time. Within an item of the list, what follows a skill belongs to it."""

    def __init__(self, names: SkillNames, problems: Problems) -> None:
        self.names, self.problems = names, problems
        self.slots: list[_Slot] = []
        self.line: int | None = None
        self.last: _Slot | None = None  # the skill of this item, so far
        self.before: Token | None = None  # a number that waits for its skill

    def read(self, part: Part) -> None:
        self.line, text = part.line, undressed(part.text)
        items = text.split("、")
        if all(item in self.names.names for item in items):  # whatever else a designer's names look like
            self.slots += [_Slot(item, part.line, [self.names.names[item]]) for item in items]
        else:
            if self.slots and self._is_about(self.slots[-1], text):
                self.last = self.slots[-1]
            self._read(text)
            self._end_item()

    @staticmethod
    def _is_about(slot: _Slot, text: str) -> bool:
        """Whether a line only gives the cost or tags of the skill above it."""
        if not is_cost_or_tags(text) or text.endswith((":", "】")):
            return False
        words = re.findall(r"\w+", text)
        return bool(re.search("[《(<:]", text)) or any(skill.cost == words[0] for skill in slot.skills)

    def _read(self, text: str, bracket: str = "") -> None:
        tokens, place = [END, *tokens_of(text), END], 1
        while place < len(tokens) - 1:
            place = self._join_words(tokens, place)
            previous, token, following = tokens[place - 1 : place + 2]
            if self._starts_remark(previous, token, following):
                end = self._end_of_remark(tokens, place)
                remark = text[token.start : tokens[end].start or None]
                self.problems.leave_out("skills", remark, line=self.line)
                self._end_item()
                place = end
                continue
            if token.kind == "word":
                self._word(previous, token.text, following, bracket)
            elif token.kind == "bracket":
                self._bracket(token, following)
            elif token.kind == "stop":
                self._end_item()
            elif token.kind not in ("colon", "tab"):
                self._number(token, following)
            place += 1

    def _join_words(self, tokens: list[Token], place: int) -> int:
        """Make one token of a name that is written with spaces. It takes the place of its last word."""
        words = tokens[place : place + _MAX_WORDS]
        size = next((size for size, word in enumerate(words) if word.kind != "word"), len(words))
        for end in range(size, 1, -1):
            name = " ".join(word.text for word in words[:end])
            is_the_item = tokens[place - 1].kind == tokens[place + end].kind == "stop"
            are_names = all(self.names.matching(word.text) for word in words[:end])
            if self.names.exact(name) or (self.names.matching(name) and (is_the_item or not are_names)):
                tokens[place + end - 2 : place + end] = tokens[place - 1], words[0]._replace(text=name)
                return place + end - 1
        return place

    def _starts_remark(self, previous: Token, token: Token, following: Token) -> bool:
        """Whether the rest describes the skill, as in ``斬撃《剣》 3ダメージ`` or ``slash: my best move``."""
        if token.kind == "comment":
            return True
        if not self.last or not (self.last.is_described or previous.kind in ("colon", "tab")):
            return False
        word = following if token.kind == "number" else token
        if word.kind != "word" or is_cost_or_tags(word.text):
            return False
        if previous.kind == "colon":
            return True
        is_a_name = len(self.names.matching(word.text)) == 1 and (
            len(word.text) > 2 or not word.text.isascii()
        )
        return not is_a_name and following.kind != "bracket"

    def _end_of_remark(self, tokens: list[Token], start: int) -> int:
        for place in range(start + 1, len(tokens) - 1):
            previous, token, following = tokens[place - 1 : place + 2]
            if (
                token.kind == "word"
                and self.names.exact(token.text)
                and (previous.kind == "stop" or following.kind == "bracket")
            ):
                return place
        return len(tokens) - 1

    def _word(self, previous: Token, word: str, following: Token, bracket: str) -> None:
        skills, last = self.names.matching(word), self.last
        if not skills and re.fullmatch(_EMPTY, word):
            self.last = None
            self._end_item()
            return
        if not skills and "と" in word and all(map(self.names.exact, word.split("と"))):
            self._read(word.replace("と", "、"))
            return
        if not skills and self.before and word.isascii():
            skills = self.names.matching(re.sub("e?s$", "", word))  # "two slashes"
        if (
            is_cost_or_tags(word)
            and not self.names.exact(word)
            and self._cost_or_tag(previous, word, following)
        ):
            return
        if last and skills and skills == last.skills and word.isascii() != last.name.isascii():
            self._refuse(word)  # a translation, or a second slot?
            return
        self.last = slot = _Slot(word, self.line, skills, bracket)
        self.slots.append(slot)
        before, self.before = self.before, None
        if before and before.kind == "index":
            slot.index = figure_in(before.text)
        elif before and re.fullmatch("[0-9]+枠?", before.text):
            slot.number = figure_in(before.text)
        elif before:
            self._count(before)

    def _cost_or_tag(self, previous: Token, word: str, following: Token) -> bool:
        """Take a word such as 水 or 受動, unless it is rather the start of a skill's name."""
        starts, last = self.names.matching(word), self.last
        if not last:
            if starts or following.kind == "colon":
                return not starts  # a heading within the list, as in "攻撃: 斬撃"
            if self.slots and self.slots[-1].is_described and self.slots[-1].line == self.line:
                self.last = self.slots[-1]  # after the comma of "attack, sword"
                self._describe(self.last, word)
                return True
            return following.kind in ("word", "tab")
        cost = "".join(skill.cost for skill in last.skills)
        is_set_off = last.is_described or previous.kind in ("colon", "tab") or is_cost_or_tags(following.text)
        if not starts or is_set_off or (len(starts) > 1 and word == cost):
            self._describe(last, word)
        elif word.isascii() and in_kanji(word) not in cost:
            return False
        else:
            self._refuse(word)  # 火 may be the cost of 炸撃, or the start of 火炎縛
        return True

    def _bracket(self, token: Token, following: Token) -> None:
        inside, opener, last = inside_of(token), token.text[0], self.last
        stands_alone = not last and following.kind not in ("word", "bracket")
        if is_count(inside):
            self._number(Token("count", inside), following)
            if last and last.count == len(self.slots) > 1 and inside[0].isdecimal():  # or is it the total?
                self.problems.note("skills", "unclear_count", last.name, line=self.line, count=last.count)
        elif token.text in ("[x]", "[]", "[ ]"):
            if token.text != "[x]":
                self._refuse(token.text)  # a box that is not ticked
        elif inside.isdecimal():
            is_index = not last or (last.index is not None and following.kind in ("word", "bracket"))
            self._number(Token("index" if is_index else "stray", token.text), following)
        elif is_cost_or_tags(inside) and not (stands_alone and len(self.names.matching(inside)) == 1):
            if last:
                self._describe(last, inside, whole=True)
            elif stands_alone:
                self.problems.note("skills", "left_out", token.text, line=self.line)
        elif stands_alone or (
            (not last or opener in (last.bracket, "「", "『"))
            and (self.names.start(inside) or self.names.exact(inside))
        ):
            before = len(self.slots)
            self._read(inside, opener)
            if len(self.slots) > before + 1 and following.kind == "count":
                self._refuse(following.text)  # of each, or of all?
        else:
            is_its_name = last and (opener == "〔" or self.names.matching(inside) == last.skills)
            if not is_its_name:
                self.problems.note("skills", "left_out", token.text, line=self.line)
            if last:
                last.is_described = True

    def _number(self, token: Token, following: Token) -> None:
        skill_follows = following.kind in ("word", "bracket", "tab")
        counts = token.kind == "count" or (token.kind == "count_before" and not skill_follows)
        is_second = self.before and self.before.kind != "index"
        is_alone = token.kind == "number" and self.last and self.last.number is None  # as in "斬撃 2 安らぎ"
        if counts and self.last and self.last.count is None:
            self._count(token)
        elif token.kind == "stray" or is_second or (self.last and (is_alone or not skill_follows)):
            self._refuse(token.text)
        else:
            self.before, self.last = token, None

    def _count(self, token: Token) -> None:
        if self.last and (count := figure_in(token.text)):
            self.last.count = count
        else:
            self._refuse(token.text)

    def _describe(self, slot: _Slot, text: str, *, whole: bool = False) -> None:
        """Take a cost or tags. Those that the skill does not have may be meant as something else."""
        slot.is_described = True
        words = re.findall(r"\w+", text.lower())
        for skill in slot.skills[:1]:
            panels = [panel for word in words if is_panels(word) for panel in in_kanji(word)]
            is_its_cost = sorted(panels) == sorted(skill.cost) if whole else {*panels} <= {*skill.cost}
            tags = {
                TAG_OF[word] for word in words if word in TAG_OF and not (is_its_cost and is_panels(word))
            }
            has_other_panels = not is_its_cost and {*panels} - {"剣"}
            if has_other_panels or not tags <= {*skill.tags}:
                self.problems.note("skills", "left_out", text, line=self.line)

    def _end_item(self) -> None:
        if self.before and self.before.kind != "index":
            self._refuse(self.before.text)
        self.last = self.before = None

    def _refuse(self, text: str) -> None:
        """Make the item's skill unknown, with the text that cannot be read beside it."""
        if self.last:
            self.last.name, self.last.skills = f"{self.last.name[:100]} {text}", []
        else:
            self.slots.append(_Slot(text, self.line, []))
