"""The headings on a line, and the text that follows each. Whether they count is for `layout` to say.

A heading is a mark, a word and a separator, as ``- **``, ``名前`` and ``:`` are in ``- **名前**: 灯``.
"""

from __future__ import annotations

import difflib
import enum
import itertools
import re
from collections.abc import Sequence
from typing import NamedTuple

from gameengines.celestial.sheets.parts import FIGURES, NAMES, VERBATIM
from gameengines.celestial.sheets.pasted.markup import COMMENT, MAX_SCANNED, trimmed
from gameengines.text.typed import LETTER, fold, standard

SKIPPED = ("owner", "hp", "background")  # fields that the game does not read

# A field's usual words, then rare ones. Those may mean something else, such as the sender's name.
_WORDS = {
    "name": (
        "名前 キャラクター名 キャラ名 name",
        "氏名 お名前 なまえ 名称 キャラクター キャラ pc名 character_name character",
    ),
    "japanese_name": ("和名 japanese_name", ""),
    "vitality": ("体力 vitality", "体力値 vit"),
    "reflexes": ("神経反射 reflexes", "反射神経 反射 reflex ref"),
    "intelligence": ("知力 知性 intelligence", "知能 int"),
    "figures": ("", "能力値 能力 ステータス パラメーター パラメータ stats"),
    "patterns": (
        "スキルパターン パターン skill_patterns skill_pattern patterns pattern",
        "パターン一覧 パネル panels",
    ),
    "skills": (
        "スキルスロット スキル skill_slots skill_list skills skill",
        "スキル構成 スキル一覧 スキルリスト 所持スキル 使用スキル 習得スキル 技 skill_set",
    ),
    "plans": ("プラン plans plan", "行動プラン 戦闘プラン battle_plans battle_plan"),
    "owner": ("オーナー owner", ""),
    "hp": ("hp", "最大hp max_hp"),
    "background": ("設定 background notes", "キャラクター設定 キャラ設定 backstory story"),
    # Fields of other people's forms. They are listed because 属性: 火 would pass for a pattern.
    "foreign": (
        "属性 武器 種族 性別 年齢 職業 所属 出身 流派 備考 控え コメント メモ その他 element weapon",
        "",
    ),
}
_FIELD_OF = {
    word.replace("_", ""): field for field, both in _WORDS.items() for word in " ".join(both).split()
}
_USUAL = sorted(word.replace("_", "") for usual, _ in _WORDS.values() for word in usual.split())


def _one_of(*fields: str, rare: bool = True) -> str:
    """A pattern for the words of those fields. One of two kanji may be spaced out, as in 体　力."""
    words = [word for field in fields for word in " ".join(_WORDS[field][: 1 + rare]).split()]
    words = sorted(words, key=len, reverse=True)
    spaced = ["_".join(word) if len(word) == 2 and not word.isascii() else word for word in words]
    return "(?ai:" + "|".join(spaced).replace("_", "[ _]?") + ")"


_FIGURE, _KNOWN = _one_of(*FIGURES), _one_of(*_WORDS)
_FIGURE_LIST = rf"{_FIGURE}(?:[ ]?[/・,、| ][ ]?{_FIGURE}){{1,2}}"

# The parts of a heading, for `re.VERBOSE`.
_MARK = r"""
    (?: :[a-z_]{1,30}:\ ? )?                        # an emoji, as a chat spells one
    [\W_]{0,40}+                                    # any signs: ## or - ** or 【
    (?: [0-9]{1,2} (?![\s(]*HP) [\W_]{0,6}+ )?      # a number, but not the 4 of "4(HP:10)"
"""
_CLOSING_SIGNS = "]】》>〉」』〕)*_`'\"■□●○◆◇▼★☆=#"
_CLOSERS = f"[{re.escape(_CLOSING_SIGNS)}]"
_MIRRORED = str.maketrans("[【《<〈「『〔(", "]】》>〉」』〕)")
_THEN_COLON = rf"(?={_CLOSERS}{{0,6}}\s{{0,20}}:)"
_TAG = rf"""
    (?: [ ]?[(「]? (?:その|\#(?=[0-9]))? (?P<tag>
          [A-Za-z0-9]{{1,8}} (?= [)」]? (?:[ ]?\([^()]{{1,40}}\))? {_THEN_COLON} )  # Pattern main:
        | (?<=「) \w{{1,20}} (?= 」{_THEN_COLON} )                                  # パターン「攻め」:
        | (?<![(「]) (?:[A-Za-z]|[0-9]{{1,3}}) (?= [ ]?$ | [】》\]*_] | [ ]-[ ] )   # Plan 1
        | (?<![(「 ]) (?:[A-Za-z]|[0-9]{{1,3}}) (?= [\s(=→] )                       # パターンA 剣剣水
    ) [)」]? )?
"""
_REMARK = rf"""
    (?: [ ]?\( (?P<remark>[^()]{{1,40}}) \)
        (?: {_THEN_COLON} | (?=[】\]*]) | (?<=[枠個つ]\))$ )    # 名前(仮): or スキル(4枠)
      | [ ]?/[ ]? (?P<twin>{_KNOWN})                            # 名前/Name
    )?
"""
_KNOWN_WORD = rf"""
    (?P<word> {_FIGURE_LIST} | {_KNOWN} )                       # 体力/神経反射/知力, or one word
    (?! (?<=[A-Za-z])[a-z] )                                    # "plan", but not "planet"
"""
_ANY_WORD = r"""
    (?P<word> [^\W\d_] (?:[^\W_]|[-・/()]){0,19}+               # 流派
    (?: (?:[ ][\w()]{1,12}+){1,3} (?=[*_\]】]*[ ]?(?:[:\t]|$)) )? )  # Home town:
"""
_SEPARATOR = r"""(?x)
      (?P<firm> \s{0,20}: | \t )                                                # 体力: 4
    | [ ]{0,20} (?: =(?!=) | [→⇒] | \.{2,9} | ・{2,9} | (?<=[ ])--?(?=[ ])(?!.*-$) )  # 体力 = 4
    | [|;,]                                                                     # PukiWiki's :名前|灯
    | (?P<space> \s | $ | は?(?=[0-9]) | (?=[「『(\[《"]) )                     # 体力 4, 体力4, 名前「灯」
"""

# A heading in the middle of a line: the gap before it, its mark, and the words that may stand there.
_GAP = r"(?: (?<=[\s/,、|・;0-9\]】]) | (?=[【\[(]) ) (?!\(HP)"
_INNER_MARK = r"[■□●○◆◇▼★☆・【\[(《*_`']{0,4}+[ ]?"
_FIRMLY = rf"(?:[ ]?[A-Za-z0-9]{{1,8}})? {_CLOSERS}{{0,3}} (?: \s{{0,20}}: | \t | (?<=[】\]]) )"
_THEN_A_NUMBER = rf"{_CLOSERS}{{0,3}} \s{{0,20}} [は(=→]? [ ]? [0-9]"
_OURS = [field for field in _WORDS if field not in ("hp", "foreign")]
_STANDS_OUT = rf"""
      {_one_of(*_OURS)} {_FIRMLY} | (?<=\s) {_KNOWN} {_FIRMLY}      # 灯 スキル: 斬撃
    | {_one_of(*FIGURES, rare=False)} {_THEN_A_NUMBER}              # 灯 体力4
    | (?<=\s) (?![ -~]|設定) {_one_of(*_OURS, rare=False)} [A-Za-z0-9]? \s+\S   # 灯 オーナー 山田
"""
_AFTER_A_NAME = rf"{_STANDS_OUT} | (?<=\s) [^\W -~]{{1,20}}+ [ ]?:"  # 灯 性別: 女
_AFTER_A_FIGURE = rf"{_STANDS_OUT} | {_KNOWN} {_THEN_A_NUMBER} | (?![0-9]) \w{{1,20}}+ [*\]】]{{0,2}} [ ]?:"
# `format_character` gives each field a line of its own, so only these can have been added to one.
_SKIPPED_FIELD = rf"(?<=\s) (?: {_one_of(*SKIPPED, rare=False)} \s?[:\]】] | オーナー \s+\S )"


class Clarity(enum.IntEnum):
    """How surely something is a heading."""

    DOUBTFUL = 0  # 体力値: 4, or # 体力: 4
    BARE = 1  # 体力 4, or ## 体力
    MARKED = 2  # ■体力
    FIRM = 3  # - 体力: 4
    PLAIN = 4  # 体力: 4, or 【体力】4


class Heading(NamedTuple):
    """A heading, with the `value` that follows it on its line, as typed.

    `field` is "unknown" for a word that is not listed, and `tag` is the A of パターンA.
    `is_firm` tells that a colon, a tab or 】 ends it, and `is_bare` that it has no signs at all.
    A `doubtful` one may be something else: a comment, a rare word, or スキル(控え).
    It is `outranked` if its field has a heading of greater `clarity` elsewhere on the sheet.
    """

    field: str
    word: str = ""
    mark: str = ""
    is_firm: bool = False
    is_bare: bool = True
    tag: str = ""
    doubtful: bool = False
    outranked: bool = False
    value: str = ""
    verbatim: bool = False

    @property
    def fields(self) -> tuple[str, ...]:
        """The fields that it gives: three, for 体力/神経反射/知力."""
        if self.field != "figures":
            return (self.field,)
        return tuple(_FIELD_OF[_key(word)] for word in re.findall(_FIGURE, self.word)) or FIGURES

    @property
    def is_comment(self) -> bool:
        return bool(re.match(COMMENT, self.mark))

    @property
    def has_a_number(self) -> bool:
        return bool(re.match(r"[*_`]*\d", self.value))

    @property
    def clarity(self) -> Clarity:
        if self.doubtful:
            return Clarity.DOUBTFUL
        if self.is_bare or self.is_comment:
            return Clarity.BARE
        if not self.is_firm:
            return Clarity.MARKED
        return Clarity.PLAIN if self.mark in ("", "【", "[", "■") else Clarity.FIRM


class _Found(NamedTuple):
    heading: Heading
    start: int
    end: int
    unclosed: str  # what must yet close its mark, in **名前: 灯**


def headings(text: str, *, formatted: bool = False) -> list[Heading]:
    """The headings on a line that starts with one."""
    text = trimmed(text)
    plain, origins = _plain(text)
    result: list[Heading] = []
    following = _heading_at(plain, 0, _MARK)
    while following:
        heading, _, start, unclosed = following
        rest = text[origins[start] :].lstrip()
        if rest.startswith(VERBATIM):
            return [*result, heading._replace(value=rest[len(VERBATIM) :], verbatim=True)]
        following = None if heading.field in ("plans", "background") else _next(plain, following, formatted)
        end = len(plain[: following.start].rstrip(" \t/,、|・;")) if following else len(plain)
        if unclosed and plain.endswith(unclosed, start, end):
            end -= len(unclosed)
        elif heading.field in NAMES and re.fullmatch(r"\w(?:「.*」|『.*』)", plain[start - 1 : end]):
            start, end = start + 1, end - 1  # 名前「灯」
        value = trimmed(text[origins[start] : origins[end]])
        # "# 体力: 5" and "旧版: 体力 5" give a figure only if nothing else does.
        first = result[0] if result else heading
        is_an_aside = first.field == "unknown" or (first.is_comment and bool(value))
        result.append(heading._replace(value=value, doubtful=heading.doubtful or is_an_aside))
    return result


def field_of(word: str) -> str | None:
    """The field whose heading the word is."""
    return _FIELD_OF.get(_key(word))


def misspelt(word: str) -> tuple[str, str]:
    """The heading that `word` is probably a slip for, and its field; both empty if there is none."""
    guesses = difflib.get_close_matches(_key(word), _USUAL, n=1, cutoff=0.75)
    return (guesses[0], _FIELD_OF[guesses[0]]) if guesses else ("", "")


def _key(word: str) -> str:
    return fold(word).replace("_", "")


def _plain(text: str) -> tuple[str, Sequence[int]]:
    """The start of `text` in standard form, and where in `text` each of its characters was typed."""
    start = text[:MAX_SCANNED]
    if standard(start) == start:
        return start, [*range(len(start)), len(text)]
    letters = [(standard(match[0])[:5], match.start()) for match in re.finditer(LETTER, start)]
    origins = [origin for letter, origin in letters for _ in letter]
    return "".join(letter for letter, _ in letters), [*origins, len(text)]


def _heading_at(plain: str, start: int, marks: str) -> _Found | None:
    """The heading that starts there: one of our words if it can be, or else any word."""
    for words in (_KNOWN_WORD, _ANY_WORD):
        if not (head := re.compile(f"(?x)(?P<mark>{marks}){words}").match(plain, start)):
            continue
        field = (field_of(head["word"]) or "figures") if words == _KNOWN_WORD else "unknown"
        heading, end = _with_details(Heading(field, head["word"]), plain, head.end())
        # The mark is closed by its mirror image: before the separator, after it, or after the value.
        mirrored = head["mark"].strip()[::-1].translate(_MIRRORED)
        closing = "".join(itertools.takewhile(_CLOSING_SIGNS.__contains__, mirrored))
        closed = _closing_at(plain, end, closing)
        separator = re.compile(_SEPARATOR).match(plain, end + len(closed))
        if not (separator or closed):
            continue
        kind = separator.lastgroup if separator else None
        heading = heading._replace(
            mark=(mark := re.sub(r"[\s0-9]", "", head["mark"])),
            is_firm=kind == "firm" or bool({*closed} & {"】", "]"}),
            is_bare=kind == "space" and not mark,
        )
        end = separator.end() if separator else end + len(closed)
        closing = "" if head["mark"].endswith(" ") else closing[len(closed.strip()) :]
        closed = _closing_at(plain, end, closing)
        return _Found(heading, start, end + len(closed), closing[len(closed.strip()) :])
    return None


def _with_details(heading: Heading, plain: str, start: int) -> tuple[Heading, int]:
    """The heading with the tag or remark that follows its word, and where they end."""
    tag_pattern = _TAG if heading.field in ("patterns", "skills", "plans") else ""
    match = re.compile(f"(?x){tag_pattern}{_REMARK}").match(plain, start)
    assert match  # every part is optional
    word, tag, remark = heading.word, match.groupdict("").get("tag", ""), match["remark"] or ""
    if heading.field == "figures" and re.fullmatch(_FIGURE_LIST, remark):
        word, remark = remark, ""  # 能力値(知力/体力/神経反射)
    if match["twin"] and field_of(match["twin"]) != heading.field:
        return heading, start  # 名前/オーナー
    is_usual = _key(word) in _USUAL or re.fullmatch(_FIGURE_LIST, word)
    is_qualified = (remark and not tag) or (heading.field == "skills" and re.fullmatch("[A-Za-z]{2,}", tag))
    return heading._replace(word=word, tag=tag, doubtful=bool(is_qualified or not is_usual)), match.end()


def _closing_at(plain: str, start: int, closing: str) -> str:
    """As much of `closing` as stands there. It may follow a space, as in ``== 名前 ==``."""
    if closing and re.compile(rf" (?:[】\]]|{_CLOSERS}+(?![^\s:]))").match(plain, start):
        closing = " " + closing
    while not plain.startswith(closing, start):
        closing = closing[:-1]
    return closing if closing.strip() else ""


def _next(plain: str, after: _Found, formatted: bool) -> _Found | None:
    """The next heading on the line. It must stand out, since a name may hold any word."""
    field = after.heading.fields[0]
    if formatted:
        words = _SKIPPED_FIELD
    elif field in (*FIGURES, "hp"):
        words = _AFTER_A_FIGURE
    else:
        words = _AFTER_A_NAME if field in NAMES else _STANDS_OUT
    gap = f"(?:{_GAP}|(?<=:))" if after.heading.field == "figures" else _GAP  # 能力値:体力4
    for place in re.compile(f"(?x){gap}(?={_INNER_MARK}(?:{words}))").finditer(plain, after.end):
        found = _heading_at(plain, place.start(), _INNER_MARK)
        if found and (found.heading.field != "unknown" or plain[after.end : found.start].strip()):
            return found
    return None
