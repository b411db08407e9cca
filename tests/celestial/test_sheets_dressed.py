"""A random character in random markup, spacing and order is never misread in silence."""

import unicodedata

from hypothesis import given, settings
from hypothesis import strategies as st

from gameengines import SheetError
from gameengines.celestial import Character, Rules, check_sheet, parse_character

WORDS = {
    "ja": ["名前", "体力", "神経反射", "知力", "スキルパターン", "スキル", "プラン"],
    "en": ["Name", "Vitality", "Reflexes", "Intelligence", "Patterns", "Skills", "Plans"],
}
PANELS = dict(zip("地火水風剣", ["earth", "fire", "water", "wind", "sword"], strict=True))
NAMES = [
    "灯",
    "\ufa19\ufa10",
    "Sir Bob: the Great",
    "Plan B",
    "体力バカ",
    "ﾀﾛｳ 2号",
    "👩\u200d🚀",
    "★星★",
    "007",
    "*x*",
]
PLANS = ["wait;", "# 設定\nuse 斬撃;", "if HP self\n> 5 - 1 then wait;", 'let x = {\n1 : 2};\npattern "A"']
HEADINGS = [
    *(
        "{}: ",
        "{}：",
        "{}　",
        "{}\t",
        "{} = ",
        "{}:\n",
        "{}\n",
        "{}\n---\n",
        "**{}**: ",
        "**{}:** ",
        "*{}*\n",
    ),
    *("__{}__ ", "`{}`: ", "- {}: ", "・{}：", "1. {}: ", "## {}\n", "# {}\n\n", "### {}: ", "*{}\n", ":{}:"),
    *("【{}】", "[{}] ", "《{}》\n", "■{}\n", "== {} ==\n", "⚔️ {}: ", "''{}'': "),
]
ITEMS = ["{item}", "**{item}**", "`{item}`", "- {item}", "・{item}", "* {item}", "+{item}"]
SLOTS = ["【{item}】", "[{item}]", "「{item}」", "{n}. {item}", "({n}) {item}", "#{n} {item}", "{n} {item}"]
SLOTS += ["{item}《{cost}》", "{item} ({cost})", "{item} ×1", "{item}〔ヨミ〕《{cost}》 魔法"]
PATTERNS = ["{name}:{panels}", "{name}: {panels}", "[{name}] {panels}", "{name}「{panels}」", "{panels}"]
EXTRAS = [
    "流派: 一刀流",
    "属性: 火",
    "オーナー: 山田",
    "HP: 10",
    "設定: 旅の剣士。\n体力 には自信がある。",
    "",
    "―――",
]
WRAPPINGS = [
    "{}",
    "```\n{}\n```",
    "第一回戦\n\n{}",
    "{}\n\nよろしくお願いします。",
    "{}\n-- \n山田",
    "\ufeff{}\n",
]
LINES = ["{}", "{}", "> {}", "  {}  ", "\u2066{}\u2069", "{}\u200b"]
ENDS = ["\n", "\n", "\r\n", "\r", "\u2028", "\x85", "\n\n"]


@st.composite
def dressed_characters(draw):
    def pick(choices):
        return draw(st.sampled_from(choices))

    def listed(items):
        return pick(["、", ", ", "\n", "\n  "]).join(items)

    name, figures = pick(NAMES), draw(st.lists(st.integers(1, 12), min_size=3, max_size=3))
    rows = dict(
        zip(
            "ABC",
            draw(st.lists(st.text(PANELS, min_size=1, max_size=4), min_size=1, max_size=3)),
            strict=False,
        )
    )
    skills = draw(st.lists(st.sampled_from(Rules().skills), max_size=5))
    plans = "\n====\n".join(draw(st.lists(st.sampled_from(PLANS), max_size=2)))
    character = Character.from_fields(
        name, *figures, ",".join(rows.values()), ",".join(map(str, skills)), plans
    )

    lang, slot, item, pattern = pick(["ja", "en"]), pick(ITEMS + SLOTS), pick(ITEMS), pick(PATTERNS)
    spelt = {key: " ".join(map(PANELS.get, row)) if lang == "en" else row for key, row in rows.items()}
    values = [
        name,
        *(pick(["{}", "**{}**", "{}点"]).format(figure) for figure in figures),
        listed(item.format(item=pattern.format(name=key, panels=row)) for key, row in spelt.items()),
        listed(
            slot.format(item=skill.english.replace("_", " ") if lang == "en" else skill, n=n, cost=skill.cost)
            for n, skill in enumerate(skills, 1)
        ),
        pick(["{}", "{}", "\n```\n{}\n```"]).format(plans),
    ]
    styles = [pick(HEADINGS)] * 6 + [pick(HEADINGS)]
    fields = [pick(styles).format(word) + value for word, value in zip(WORDS[lang], values, strict=True)]
    fields += draw(st.lists(st.sampled_from(EXTRAS), max_size=2))
    body, line = "\n".join(draw(st.permutations(fields))), pick(LINES)
    text = pick(WRAPPINGS).format("\n".join(map(line.format, body.split("\n")))).replace("\n", pick(ENDS))
    return character, text.replace("パ", unicodedata.normalize(pick(["NFC", "NFD"]), "パ"))


def essence(character):
    """All but the spacing and the comments of its plans, which play no part."""
    code = [line for line in character.plans.source.splitlines() if "#" not in line]
    figures = (character.vitality, character.reflexes, character.intelligence)
    plans = "".join(filter(str.isprintable, "".join("".join(code).split())))
    return character.name, figures, character.patterns, character.skills, plans, len(character.plans)


def test_a_dressed_character_reads_the_same_or_is_refused_or_draws_a_note():
    same = []

    @settings(max_examples=150)
    @given(dressed_characters())
    def check(dressed):
        character, text = dressed
        try:
            same.append(essence(parse_character(text)) == essence(character))
        except SheetError:
            same.append(False)
            return
        assert same[-1] or any(note.code.startswith(("left_out", "unclear")) for note in check_sheet(text))

    check()
    assert sum(same) > 0.75 * len(same)  # since a reader that refused everything would pass the above
