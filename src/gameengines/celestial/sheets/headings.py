"""The headings on one line, and the text that follows each. Whether they count is for `layout` to say."""

from __future__ import annotations

import difflib
import re
from collections.abc import Sequence
from typing import NamedTuple

import attrs

from gameengines.celestial.sheets.markup import COMMENT, MAX_SCANNED, VERBATIM, trimmed
from gameengines.core.typed import LETTER, standard

FIGURES = ("vitality", "reflexes", "intelligence")
NAMES = ("name", "japanese_name")
IN_PARTS = ("patterns", "skills", "plans")  # as パターンA or プラン2

_WORDS = {
    "name": "名前,キャラクター名,キャラ名,name",
    "japanese_name": "和名,japanese name",
    "vitality": "体力,vitality",
    "reflexes": "神経反射,reflexes",
    "intelligence": "知力,知性,intelligence",
    "patterns": "スキルパターン,パターン,skill patterns,skill pattern,patterns,pattern",
    "skills": "スキルスロット,スキル,skill slots,skill list,skills,skill",
    "plans": "プラン,plans,plan",
    "owner": "オーナー,owner",
    "hp": "hp",
    "story": "設定,background,notes",
    # Fields of other people's forms. They are listed because 属性: 火 would pass for a pattern.
    "unknown": "属性,武器,種族,性別,年齢,職業,所属,出身,流派,備考,控え,コメント,メモ,その他,element,weapon",
}
# These may mean something else, such as the sender's name, so they give way to the words above.
_SYNONYMS = {
    "name": "氏名,お名前,なまえ,名称,キャラクター,キャラ,pc名,character name,character",
    "vitality": "体力値,vit",
    "reflexes": "反射神経,反射,reflex,ref",
    "intelligence": "知能,int",
    "figures": "能力値,能力,ステータス,パラメーター,パラメータ,stats",
    "patterns": "スキル・パターン,パターン一覧,パネル,panels",
    "skills": "スキル構成,スキル一覧,スキルリスト,所持スキル,使用スキル,習得スキル,技,skillset,skill set",
    "plans": "行動プラン,戦闘プラン,battle plans,battle plan",
    "hp": "最大hp,max hp",
    "story": "キャラクター設定,キャラ設定,backstory,story",
}
_FIELD_OF = {
    word: field
    for table in (_WORDS, _SYNONYMS)
    for field, words in table.items()
    for word in words.split(",")
}
_USUAL = {word for words in _WORDS.values() for word in words.split(",")}


def _one_of(*fields: str) -> str:
    words = [word for word, field in _FIELD_OF.items() if not fields or field in fields]
    spaced = [" ?".join(word) if len(word) == 2 and not word.isascii() else word for word in words]  # 体　力
    return "(?:" + "|".join(sorted(spaced, key=lambda word: -len(word.replace(" ?", "")))) + ")"


# A heading is a mark, a word and an ending: "- **", "名前" and "**:".
_EMOJI = r":[a-z_]{1,30}: ?"  # as a chat spells one
_NUMBERING = r"[0-9]{1,2}(?![\s(]*HP)[\W_]{0,6}+"  # "1. ", but not the 4 of "4(HP:10)"
_MARK = rf"(?P<mark>(?:{_EMOJI})?[\W_]{{0,40}}+(?:{_NUMBERING})?)"
# Later in a line, it needs a gap before it and has fewer marks.
_GAP = r"(?<=[\s/,、|・;:0-9\]】])(?![\s0-9])|(?=[【\[(])"
_INNER_MARK = r"(?P<mark>[■□●○◆◇▼★☆・【\[(《*_`']{0,4}+ ?)"

_FIGURE = _one_of(*FIGURES)
_ALL_FIGURES = rf"(?P<word>(?ai:{_FIGURE}(?: ?[/・,、| ] ?{_FIGURE}){{1,2}}))"  # 体力/神経反射/知力
_KNOWN = rf"(?P<word>(?ai:{_one_of()}))(?!(?<=[A-Za-z])[a-z])"  # "plan", but not "planet"
_MORE_WORDS = r"(?: (?!名前)[\w()]{1,12}+){1,3}(?=[*_\]】]* ?[:\t])"  # "Home town:"
_LABEL = rf"(?P<word>[^\W\d_](?:[^\W_]|[-・/()]){{0,19}}+(?:{_MORE_WORDS})?)"

_REMARK = r"\s?(?:\((?P<remark>[^()]{1,40})\)|/\s?(?P<twin>\w[\w ]{0,20}))"  # 名前(仮), 名前/Name
_CLOSE = r"(?P<close>[\]】》>〉」』〕)*_`'\"■□●○◆◇▼★☆=→⇒…|;,]{1,6}+|\.{2,9}|・{2,9})"
_COLON = rf"(?:{_REMARK})?{_CLOSE}?\s{{0,20}}(?P<colon>:)"
_CLOSED = rf"(?:{_REMARK})?{_CLOSE}"
_BARE = r"(?: {1,20}(?:-{1,2}|=|→|…)(?: |$)|\s|$)"
_ENDINGS = (
    _COLON,  # 名前: 灯
    _CLOSED,  # 【名前】灯
    _BARE,  # 名前 灯, Name - Akari
    r'(?=[0-9「『(\[《"])|は(?=[0-9])',  # 名前「灯」, 体力4
)
_BEFORE_TAG = "(?:その|#(?=[0-9]))?"
_SHORT_TAG = f"{_BEFORE_TAG}(?P<tag>[A-Za-z]|[0-9]{{1,3}})"
_ENDINGS_OF_PARTS = (
    rf"(?: ?{_BEFORE_TAG}(?P<tag>[A-Za-z0-9]{{1,8}}))??{_COLON}",  # Pattern main:
    r"\s?「(?P<tag>[^「」\s:]{1,20})」\s?(?P<colon>:)",  # パターン「攻め」:
    rf"(?: ?{_SHORT_TAG})??{_CLOSED}",  # 【プラン1】
    rf" ?{_SHORT_TAG}(?:{_REMARK})?$",  # Plan 1
    rf" {_SHORT_TAG} --? ",  # Plan 1 - wait
    rf"{_SHORT_TAG}{_BARE}",  # パターンA 剣剣水
    r"\s?\((?:(?:最大|全|計)?[0-9]+(?:枠|個|つ| slots)(?:まで)?|優先順)\)$",  # スキル(4枠)
    *_ENDINGS,
)

_MIRRORED = str.maketrans("[【《<〈「『〔(", "]】》>〉」』〕)")
_ENCLOSED = r'「.*」|『.*』|《.*》|\(.*\)|\[.*\]|".*"'
_COMMENT = f"{COMMENT}|~~|%%"  # or struck out


@attrs.frozen
class Heading:
    """A heading, with the `value` that follows it on its line, as typed.

    `mark` and `close` are the signs before and after its `word`, and `tag` is the A of パターンA.
    A `doubtful` one may be something else: a comment, a rare word, or スキル(控え).
    """

    field: str
    word: str
    mark: str = ""
    close: str = ""
    colon: bool = False
    tag: str = ""
    doubtful: bool = False
    value: str = ""
    verbatim: bool = False

    @property
    def fields(self) -> tuple[str, ...]:
        """The fields that it gives: three, for 体力/神経反射/知力."""
        if self.field != "figures":
            return (self.field,)
        words = re.findall(_FIGURE, self.word.lower().replace(" ", ""))
        return tuple(_FIELD_OF[word] for word in words) or FIGURES

    @property
    def style(self) -> tuple[str, str, bool]:
        """What a writer's headings usually have in common."""
        return self.mark, self.close, self.colon

    @property
    def level(self) -> str:
        """The ``##`` of a Markdown heading, or nothing."""
        return self.mark[: len(self.mark) - len(self.mark.lstrip("#"))]

    @property
    def is_firm(self) -> bool:
        """Whether it is written as nothing but a heading would be."""
        return self.colon or self.close in ("】", "]")

    @property
    def is_bare(self) -> bool:
        return not (self.mark or self.close or self.colon)

    @property
    def is_listed(self) -> bool:
        """Whether its word is one that we know for a heading, even if of no field of ours."""
        return self.word.casefold() in _FIELD_OF

    @property
    def is_comment(self) -> bool:
        return bool(re.match(_COMMENT, self.mark))

    @property
    def may_be_a_sentence(self) -> bool:
        """As "Plan to win" is."""
        return bool(self.value) and self.word.isascii() and not (self.colon or self.close)

    @property
    def may_be_in_a_plan(self) -> bool:
        """As ``pattern "A"`` and ``HP self`` are."""
        return not self.is_firm and self.word.isascii() and (self.word.islower() or self.word == "HP")

    @property
    def gives_a_figure(self) -> bool:
        return self.fields[0] in FIGURES and bool(re.fullmatch(r"\d[\d\W]*", self.value))


def headings(text: str, *, formatted: bool = False) -> list[Heading]:
    """The headings on a line that starts with one. A word that we do not know has the field "unknown"."""
    text = trimmed(text)
    plain, origins = _plain(text)
    found: list[Heading] = []
    following = _at(plain, 0, _MARK)
    while following:
        heading, _, start = following
        verbatim = text[origins[start] :].lstrip().startswith(VERBATIM)
        takes_the_rest = verbatim or heading.field in ("plans", "story")
        following = None if takes_the_rest else _next(plain, start, heading, formatted)
        if verbatim:
            value = text[text.index(VERBATIM, origins[start]) + len(VERBATIM) :]
        else:
            end = len(plain[: following.start].rstrip(" \t/,、|・;")) if following else len(plain)
            start, end = _within_marks(plain, start, max(start, end), heading)
            value = trimmed(text[origins[start] : origins[end]])
        # "旧版: 体力 5" gives no figure, and "Name origin: …" no name, unless nothing else does.
        doubtful = heading.doubtful or (bool(found) and (found[0].field == "unknown" or found[0].is_comment))
        doubtful |= heading.field in NAMES and heading.is_bare and bool(re.match(r"\w+:", value))
        mark = re.sub(r"[\s0-9]", "", heading.mark)
        found.append(attrs.evolve(heading, mark=mark, value=value, verbatim=verbatim, doubtful=doubtful))
    return found


def misspelt(word: str) -> tuple[str, str]:
    """The heading that `word` is probably a slip for, and its field; both empty if there is none."""
    guesses = difflib.get_close_matches(word.casefold(), sorted(_USUAL), n=1, cutoff=0.75)
    return (guesses[0], _FIELD_OF[guesses[0]]) if guesses else ("", "")


def _plain(text: str) -> tuple[str, Sequence[int]]:
    """The start of `text` in standard form, and where in `text` each of its characters was typed."""
    start = text[:MAX_SCANNED]
    if standard(start) == start:
        return start, [*range(len(start)), len(text)]
    letters, origins = [], []
    for match in re.finditer(LETTER, start):
        letter = standard(match[0])
        letters.append(letter if len(letter) <= len(match[0]) + 1 else match[0])
        origins += [match.start()] * len(letters[-1])
    return "".join(letters), [*origins, len(text)]


class _Found(NamedTuple):
    heading: Heading
    start: int
    end: int


def _at(plain: str, start: int, mark: str) -> _Found | None:
    """The heading that starts there."""
    for word in (_ALL_FIGURES, _KNOWN, _LABEL):
        if match := re.compile(mark + word).match(plain, start):
            field = "unknown" if word == _LABEL else _FIELD_OF.get(_word(match).casefold(), "figures")
            for pattern in _ENDINGS_OF_PARTS if field in IN_PARTS else _ENDINGS:
                ending = re.compile(pattern).match(plain, match.end())
                if ending and (found := _joined(field, match, ending)):
                    return found
    return None


def _word(match: re.Match[str]) -> str:
    return re.sub("^([一-龥]) ([一-龥])$", r"\1\2", match["word"])


def _joined(field: str, start: re.Match[str], ending: re.Match[str]) -> _Found | None:
    """The heading that a mark and a word make with an ending, if the two belong together."""
    mark, word, parts, end = start["mark"], _word(start), ending.groupdict(""), ending.end()
    tag, remark, twin, close = (parts.get(part, "") for part in ("tag", "remark", "twin", "close"))
    is_a_cell = ending[0] == "\t" and start.string[: start.start()][-1:] in ("", "\t")
    colon = is_a_cell or bool(parts.get("colon"))
    if close and not colon:  # what does not answer the mark is the start of the value
        answers = mark.translate(_MIRRORED) + "】]"
        delimiters = "" if remark else "=→⇒…|.・" + ";," * (not tag)
        surplus = len(close.lstrip(answers if close[0] in answers else delimiters))
        if surplus == len(close):
            return None
        close, end = close[: len(close) - surplus], end - surplus
    if twin and _FIELD_OF.get(twin.strip().casefold()) != field:
        return None
    if field in IN_PARTS and not tag and re.fullmatch("[A-Za-z]|[0-9]+", remark):
        tag, remark = remark, ""
    if field == "figures" and re.fullmatch(_ALL_FIGURES, remark):
        word, remark = remark, ""  # 能力値(知力/体力/神経反射)
    is_rare = word.casefold() in _FIELD_OF and word.casefold() not in _USUAL
    is_qualified = bool(remark and not tag) or (field == "skills" and len(tag) > 1 and tag.isalpha())
    doubtful = is_rare or is_qualified or bool(re.match(_COMMENT, mark))
    return _Found(Heading(field, word, mark, close, colon, tag, doubtful), start.start(), end)


def _next(plain: str, start: int, after: Heading, formatted: bool) -> _Found | None:
    """The next heading on the line, after a value that starts at `start`."""
    takes_labels = after.fields[0] in (*FIGURES, *NAMES, "hp")
    word = rf"{_KNOWN}|\w{{1,20}}+ ?[:\t\]】*]" if takes_labels else _KNOWN
    for gap in re.compile(f"(?:{_GAP})(?={_INNER_MARK}(?:{word}))").finditer(plain, start):
        found = _at(plain, gap.start(), _INNER_MARK)
        if found and _stands_out(found, plain, after, formatted):
            is_the_value = not found.heading.is_listed and not plain[start : found.start].strip()
            if found.heading.field != "unknown" or not is_the_value:
                return found
    return None


def _stands_out(found: _Found, plain: str, after: Heading, formatted: bool) -> bool:
    """Whether a heading in the middle of a line is one, given that a name may hold any word."""
    heading, gap, rest = found.heading, plain[found.start - 1], plain[found.end :]
    after_a_number = after.fields[0] in (*FIGURES, "hp")
    if formatted:  # every field has a line of its own, so only one that the game skips can have been added
        has_markup = (heading.mark + heading.close).strip("【】[]■ ")
        if heading.field not in ("owner", "hp", "story") or heading.doubtful or has_markup or gap.strip():
            return False
    if gap == ":" and after.field not in ("figures", "unknown"):
        return False
    if heading.field == "unknown" and not heading.is_listed:
        in_a_name = after.field in NAMES and gap.isspace() and not heading.word.isascii()
        return heading.is_firm and (after_a_number or in_a_name)
    if heading.fields[0] in (*FIGURES, "hp") and re.match(r"\s*\(?[0-9]", rest):
        return heading.is_firm or after_a_number or not (heading.field == "hp" or heading.doubtful)
    if heading.is_firm:
        return gap.isspace() or heading.field not in ("hp", "unknown")
    # Without a colon, an English word or 設定 is more likely a part of a name.
    is_set_off = gap.isspace() and plain[found.end - 1].isspace() and bool(rest)
    is_usual = not (heading.doubtful or heading.field in ("story", "unknown"))
    return is_set_off and is_usual and (gap == "\t" or not heading.word.isascii())


def _within_marks(plain: str, start: int, end: int, heading: Heading) -> tuple[int, int]:
    """Narrow a value to leave out the other half of its heading's mark: ``**名前:** 灯``, ``[体力:4]``."""
    mark, value = heading.mark.rstrip(), plain[start:end]
    if heading.field in NAMES and plain[:start].endswith(heading.word) and re.fullmatch(_ENCLOSED, value):
        return start + 1, end - 1
    twin = mark[len(mark.rstrip(mark[-1:])) :].translate(_MIRRORED)
    if not twin or twin in heading.close:
        return start, end
    if not value.strip(twin + " "):
        return start, start
    wraps = mark == heading.mark and twin[0] in "*_`']】》>〉」』〕)"
    if wraps and value.startswith(twin):
        return start + len(twin), end
    return start, end - len(twin) * (wraps and value.endswith(twin))
