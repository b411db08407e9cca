"""Each field of a sheet, from its text. Whatever is unclear becomes a problem, never a guess."""

from __future__ import annotations

import itertools
import re
import string

from gameengines.celestial.match.panels import KINDS, SPECIAL_KINDS, Pattern
from gameengines.celestial.rules import Rules, key
from gameengines.celestial.sheets.problems import Problems
from gameengines.celestial.sheets.sheet import MAX_FIGURE, MAX_PANELS, MAX_PATTERNS, MAX_SLOTS
from gameengines.celestial.skills.skill import TAGS, Skill
from gameengines.core.text import COMMA, Text
from gameengines.core.typed import nearest, normal, standard

NO_NAME = "名無し"
_SEPARATOR = r"[、,;\r\n]"
_BULLET = r"^(?:[・•*●○■□◆◇-]\s*|\(?[0-9]{1,3}(?:[.):]\s*|\s+|(?=[^\x00-\x7f])))"
_PATTERN_NAME = (
    rf'(?<!\S)([^\s:"]{{1,40}})\s?:|^[(\[【]?([A-Za-z0-9]{{1,40}})[)\]】.=]?(?=[\s《<「]*[{KINDS}])'
)
_BETWEEN_PANELS = r"[\s・/|+-]+|[\]》>】)」][\s]*[\[《<【(「]"
# A reading, a cost or a tag, as players copy them from the rulebook. A note with a digit may be a count.
_NOTE = r"〔[^〔〕]*〕|《[^《》]*》|<<[^<>]*>>|≪[^≪≫]*≫|[(\[<〈【][^()\[\]<>〈〉【】0-9]*[)\]>〉】]"
_TAG_WORDS = {*TAGS, *TAGS.values(), "能動", "魔法"}


def read_name(text: str, problems: Problems) -> str:
    name = text.strip() or NO_NAME
    if len(name.splitlines()) > 1:
        problems.add("name", "not_one_line")
    return name


def read_figure(field: str, text: str, problems: Problems) -> int:
    low, plain = int(field == "vitality"), standard(text).strip()
    match = re.fullmatch(r"0*([0-9]{1,3})点?(?:\s*\(\s*HP[\s:=]*[0-9]+\s*\))?", plain, re.IGNORECASE)
    if match and int(match[1]) >= low:
        return int(match[1])
    problems.add(field, "bad_number" if plain else "missing", plain, low=low, high=MAX_FIGURE)
    return 0


def read_patterns(text: str, problems: Problems) -> tuple[Pattern, ...]:
    entries: list[tuple[str | None, str]] = []
    for item in re.split(_SEPARATOR, normal(text)):
        unnamed, *named = re.split(_PATTERN_NAME, item.strip().lstrip("・•").strip())
        entries += [(None, unnamed)] if unnamed.strip() else []
        entries += [(named[at] or named[at + 1], named[at + 2]) for at in range(0, len(named), 3)]
    if not entries:
        problems.add("patterns", "missing")
    if len(entries) > MAX_PATTERNS:
        problems.add("patterns", "too_many_patterns", count=len(entries), limit=MAX_PATTERNS)
        return ()
    given = [name for name, _ in entries if name]
    for name in given:
        if given.count(name) > 1:
            problems.add("patterns", "duplicate_pattern", name)
    letters = (
        "".join(word) for size in (1, 2) for word in itertools.product(string.ascii_uppercase, repeat=size)
    )
    spare = (name for name in letters if name not in given)
    return tuple(_pattern(name or next(spare), panels, problems) for name, panels in entries)


def _pattern(name: str, text: str, problems: Problems) -> Pattern:
    groups = [group for group in re.split(_BETWEEN_PANELS, text.strip().strip("[]《》<>【】()「」")) if group]
    panels = "".join(groups)
    if strange := [panel for panel in panels if panel not in KINDS]:
        for panel in dict.fromkeys(strange):
            if panel in SPECIAL_KINDS:
                problems.add("patterns", "special_panel", panel)
        if unknown := "".join(panel for panel in strange if panel not in SPECIAL_KINDS):
            problems.add("patterns", "unknown_panel", unknown)
    elif 1 < len(groups) < len(panels):
        problems.add("patterns", "ambiguous_pattern", text.strip())
    if len(panels) > MAX_PANELS:
        problems.add("patterns", "too_many_panels", name, count=len(panels), limit=MAX_PANELS)
    return Pattern(name, tuple(panels))


def read_skills(text: str, rules: Rules, problems: Problems) -> tuple[Skill, ...]:
    names: list[str] = []
    spellings = {key(name): skill for name, skill in rules._by_name.items()}
    for line in standard(text).splitlines():
        # A line that is all in brackets is a name, not a note on one.
        bare = re.sub(r"^\s*[「【『](.*?)[」】』]", r"\1", re.sub(_BULLET, "", line.strip()))
        for item in re.split(_SEPARATOR, re.sub(_NOTE, " ", bare).strip() or bare):
            names += _skill_names(re.sub(_BULLET, "", item.strip()).strip("「」『』"), spellings)
    if len(names) > MAX_SLOTS:
        problems.add("skills", "too_many_slots", count=len(names), limit=MAX_SLOTS)
        return ()
    skills = []
    for name in names:
        found = _matching(name, spellings)
        if len(found) == 1:
            skills += found
        elif found:
            problems.add("skills", "ambiguous_skill", name, candidates=COMMA.join(map(str, found)))
        else:
            guess = nearest(name, rules._by_name)
            hint = Text(f" Did you mean {guess}?", f"「{guess}」の間違いではありませんか？") if guess else ""
            problems.add("skills", "unknown_skill", name, hint=hint)
    return tuple(skills)


def _skill_names(item: str, spellings: dict[str, Skill]) -> list[str]:
    """The skills in one item of the list: ``斬撃``, ``報復 受動``, ``斬撃×2`` or ``空圧 斬撃``."""
    words = item.split()
    while (
        len(words) > 1
        and {*re.split("[・/]", words[-1])} <= _TAG_WORDS
        and not _matching("".join(words), spellings)
    ):
        words.pop()
    item = " ".join(words)
    if len(item) < 100 and (times := re.fullmatch(r"(.*?\S) ?[×x*] ?([1-9][0-9]{0,2})", item)):
        return [times[1]] * int(times[2])
    # Spaces separate skills only if no word could be a cost or a translation of the one before.
    words = re.findall("[^ ・/]+", item)
    one_script = len({word.isascii() for word in words}) == 1
    if one_script and not _matching(item, spellings) and all(word.strip(KINDS) for word in words):
        return words
    return [item] if item else []


def _matching(name: str, spellings: dict[str, Skill]) -> list[Skill]:
    if (wanted := key(name)) in spellings:
        return [spellings[wanted]]
    return list(
        dict.fromkeys(
            skill for spelling, skill in spellings.items() if wanted and spelling.startswith(wanted)
        )
    )
