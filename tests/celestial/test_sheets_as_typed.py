"""Sheets as people type and paste them. Each is read, refused, or draws a note that names the line."""

import json

import pytest

from gameengines import SheetError
from gameengines.celestial import check_sheet, parse_character, presets
from gameengines.celestial.sheets.pasted.layout import looks_like_sheet
from tests.helpers import ROOT

CASES = json.loads((ROOT / "tests/celestial/cases/typed_sheets.json").read_text(encoding="utf-8"))
CLEAN, AKARI = CASES[0]["text"], CASES[0]["reads"]
NAME, FIGURES = "名前: 灯", "体力: 4\n神経反射: 3\n知力: 2"
PATTERNS, SKILLS = "スキルパターン: A:剣剣水、B:水風地", "スキル: 斬撃、安らぎ、霧の防壁"
PLANS = "プラン:\nhold 霧の防壁;"
SPELT_OUT = "Patterns: sword, sword, water / water, wind, earth"
ADVICE = {"too_many_slots", "too_many_patterns", "too_many_plans", "unpayable_skill"}


def reading(text):
    character = parse_character(text)
    return {
        "name": character.name,
        "figures": [character.vitality, character.reflexes, character.intelligence],
        "patterns": {pattern.name: "".join(pattern.panels) for pattern in character.patterns},
        "skills": [str(skill) for skill in character.skills],
        "plans": len(character.plans),
    }


def noted(text):
    """The lines that drew a note on how they were read."""
    lines = text.split("\n")
    notes = [note for note in check_sheet(text) if note.code.startswith(("left_out", "unclear", "not_a"))]
    assert all(f"Line {note.line}:" in note.message() for note in notes)
    assert all(f"{note.line}行目" in note.message("ja") for note in notes)
    return list(dict.fromkeys(lines[note.line - 1] for note in notes))


def changed(old, new):
    assert old in CLEAN
    return CLEAN.replace(old, new)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    assert looks_like_sheet(case["text"])
    if case["reads"] is None:
        with pytest.raises(SheetError):
            parse_character(case["text"])
    else:
        assert reading(case["text"]) == AKARI | case["reads"]


WHOLE = {
    "Discord": """**名前:** 灯
**体力**: 4 | **神経反射**: 3 | **知力**: 2
__**スキルパターン**__
> `A`: 剣剣水
> **B:** 水風地
⚔️ **スキル**
- **斬撃**
- ||安らぎ||
- *霧の防壁*
**プラン**
```haskell
# 設定
hold 霧の防壁;
```""",
    "Slack": """*Name:* 灯
• *Vitality:* `4`
• *Reflexes:* `3`
• *Intelligence:* `2`
:game_die: *Patterns:* sword-sword-water, water-wind-earth
_Skills_: Slash, Solace and Mist Wall
*Plans:* ```hold mist_wall;```""",
    "Markdown": """## 名前
灯
## 能力値
1. 体力: 4
2. 神経反射: 3
3. 知力: 2
## プラン
# 壁を保つ
hold 霧の防壁;
## パターン
### A
剣剣水
### B
水風地
## スキル ##
### 斬撃
### 安らぎ
### 霧の防壁
## 設定
旅の剣士。""",
    "a Markdown table": """| 項目 | 内容 |
|:---|---:|
| **名前** | 灯 |
| 体力 | 4 |
| 神経反射 | 3 |
| 知力 | 2 |
| パターン | A: 剣剣水<br>B: 水風地 |
| スキル | 斬撃、安らぎ |
| | 霧の防壁 |
| プラン | `hold 霧の防壁;` |
| 設定 | 旅の剣士。 |""",
    "a table for each field": """名前 | 体力 | 神経反射 | 知力
--- | --- | --- | ---
灯 | 4 | 3 | 2

| パターン | パネル |
|---|---|
| A | 剣剣水 |
| B | 水 風 地 |

Skills
| # | Name | Cost | Tags |
|---|---|---|---|
| 1 | Slash | sword | attack, sword |
| 2 | Solace | water | heal |
| 3 | Mist Wall | water wind | passive, hold |

Plan 1
hold 霧の防壁;""",
    "a spreadsheet": "名前\t体力\t神経反射\t知力\tパターン\tスキル\tプラン\n"
    "灯\t4\t3\t2\t剣剣水,水風地\t斬,安,霧\thold 霧の防壁;",
    "PukiWiki": """*名前
''灯''
|~体力|~神経反射|~知力|h
|4|3|2|
**スキルパターン [#k3a1b2c4]
-A:剣剣水
-B:水風地
**スキル
+[[斬撃]]
+[[安らぎ]]
+[[霧の防壁]]
**プラン
 hold 霧の防壁;
----""",
    "PukiWiki's line breaks": CLEAN.replace("\n", "~\n"),
    "Hatena": """:名前:灯
|*体力|4|
|*神経反射|3|
|*知性|2|
-パターンA:剣剣水
-パターンB:水風地
*スキル
-斬撃〔スラッシュ〕《剣》攻撃・剣技
-安らぎ《水》回復
-霧の防壁《水風》受動・維持
*プラン
>||
hold 霧の防壁;
||<""",
    "a quoted mail": "".join(f"> > {line}\n" for line in CLEAN.splitlines()),
    "a fence that starts on the first line": f"```{CLEAN.strip()}```",
    "brackets": "【名前】灯\n[体力:4][神経反射:3][知力:2]\n＜パターン＞\n[A]剣剣水 [B]水風地\n"
    "■スキル■\n①斬撃②安らぎ③霧の防壁\n=== プラン ===\n(1) hold 霧の防壁;",
    "one line": "名前:灯、体力4・神経反射3・知力2、パターン:剣剣水/水風地、スキル:斬撃、安らぎ、霧の防壁 "
    "プラン:hold 霧の防壁",
    "both languages": "名前 / Name = 灯\nVIT 4 / REF 3 / INT 2\nパターン(A): 剣×2 水\nパターン(B): 水風地\n"
    "スキル (Skills): 斬撃 (slash), 安らぎ (solace), 霧の防壁 (Mist Wall)\nPlan #1: hold mist_wall",
    "YAML": "name: 灯\nstats:\n  vitality: 4\n  reflexes: 3\n  intelligence: 2\npatterns:\n  - A: 剣剣水\n"
    "  - B: 水風地\nskills: [slash, solace, mist_wall]\nplans: |\n  hold mist_wall;",
}


@pytest.mark.parametrize("text", WHOLE.values(), ids=WHOLE)
def test_whole_sheets(text):
    assert (reading(text), noted(text)) == (AKARI, [])
    assert looks_like_sheet(text)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (NAME, "氏名：**灯**"),
        (NAME, "【名　前】\n- 灯"),
        (FIGURES, "能力値(知力/体力/神経反射): 2/4/3"),
        (FIGURES, "能力値：体力は4、神経反射は3、知力(2)"),
        (FIGURES, "体力 神経反射 知力\n4 3 2"),
        (SKILLS, "スキル:\n# 斬撃\n# 安らぎ\n# 霧の防壁"),
        (SKILLS, "スキル:\n一、斬撃\n二、安らぎ\n三、霧の防壁\n四、なし"),
        (SKILLS, "スキル: 斬撃と安らぎ\n受動スキル: 霧の防壁"),
        (SKILLS, "スキル:\n- 斬撃\n  - コスト: 剣\n- 安らぎ\n  - 《水》\n- 霧の防壁"),
        (NAME, "**名前: 灯**"),
        (NAME, "\u202a名前: \u2068灯\u2069\u202c"),
        (NAME, "名前：灯（オーナー：山田）"),
        (NAME, "# 名前\n名前: 灯"),
        (FIGURES, "能力値: 4/3/2"),
        (NAME, "★ 名前 ★ 灯"),
        (f"{PATTERNS}\n{SKILLS}\n{PLANS}", f'### {PATTERNS}\n### {SKILLS}\n{PLANS}\npattern "A"'),
        (FIGURES, "【能力値】\n体力…四\n神経反射 - 3\n知力→2点"),
        (FIGURES, "体力:4神経反射:3知力:2"),
        (FIGURES, "体力・神経反射・知力 4-3-2"),
        (PATTERNS, "パターン\nA 剣剣水 B 水風地"),
        (PATTERNS, "パターン: A「剣剣水」B「水風地」"),
        (PATTERNS, "パターン: A:剣剣水/B:水風地"),
        (PATTERNS, "パターン:\n1. A: 剣剣水\n2. B: 水風地"),
        (PATTERNS, "パターン:\n【A】\n剣剣水\n【B】\n水風地"),
        (PATTERNS, "パターンA:剣剣水、パターンB:水風地"),
        (PATTERNS, "Pattern A\nSword Sword Water\nPattern B\nWater Wind Earth"),
        (SKILLS, "スキル: 【斬撃】【安らぎ】【霧の防壁】"),
        (SKILLS, "スキル: 「斬撃」「安らぎ」「霧の防壁」。"),
        (SKILLS, "スキル: 《斬撃》《安らぎ》《霧の防壁》"),
        (SKILLS, "スキル: (1)斬撃 (2)安らぎ (3)霧の防壁"),
        (SKILLS, "スキル:\n0 斬撃\n1 安らぎ\n2 霧の防壁"),
        (SKILLS, "スキル:\n1枠 斬撃\n2枠 安らぎ\n3枠 霧の防壁"),
        (SKILLS, "スキル:\ni. 斬撃\nii. 安らぎ\niii. 霧の防壁"),
        (SKILLS, "スキル:\n- [x] 斬撃\n- [x] 安らぎ\n- [x] 霧の防壁"),
        (PATTERNS, "パターン: ①A:剣剣水 ②B:水風地"),
        (SKILLS, "スキル: 斬撃→安らぎ→霧の防壁"),
        (SKILLS, "スキル(3枠)\n1 斬撃\n2 安らぎ\n3 霧の防壁"),
        (SKILLS, "スキル:\nスロット1: 斬撃\nスロット2: 安らぎ\nスロット3: 霧の防壁"),
        (SKILLS, "スキル:\n1枠目 斬撃\n2枠目 安らぎ\n3枠目 霧の防壁"),
        (SKILLS, "スキル:\n攻撃: 斬撃\n回復: 安らぎ\n受動:\n霧の防壁"),
        (SKILLS, "スキル:\n【攻撃】斬撃\n《水》安らぎ\n[受動] 霧の防壁"),
        (SKILLS, "スキル:\n斬撃 剣 攻撃\n安らぎ: 水\n霧の防壁 - 水風"),
        (SKILLS, "スキル:\n斬撃\n　《剣》 攻撃\n安らぎ（コスト：水）\n霧の防壁"),
        (SKILLS, "Skills:\na) [slash](https://example.com/slash)\nb) solace\nc) mist\u2013wall"),
        (SKILLS, 'Skills: "slash" “solace” "mist wall"'),
        (PLANS, "プラン:\n- `hold 霧の防壁;`"),
        (PLANS, "プラン (hold 霧の防壁);"),
        (FIGURES, "体力(4), 神経反射(3), 知力(2)"),
        (PLANS, "プラン:\n> hold 霧の防壁;"),
        (PLANS, "プラン:\nhold 霧の防壁\n## 設定\n旅の剣士"),
        (PLANS, "プラン:\nif HP self\n> 5 - 3\n* 1 then\nhold 霧の防壁;"),
        (PLANS, "プラン:\nlet int = 1; let x = {\nint : 2};\n## スキル\n# 名前: 焔\n# 設定\nhold 霧の防壁;"),
    ],
)
def test_other_ways_to_write_a_field(old, new):
    assert (reading(changed(old, new)), noted(changed(old, new))) == (AKARI, [])


@pytest.mark.parametrize(
    "skills",
    [
        "斬撃×2、安らぎ",
        "斬撃（×２）、安らぎ",
        "斬撃*2、安らぎ*1",
        "斬撃2枠 安らぎ",
        "斬撃を二つ、安らぎ",
        "【斬撃】×2【安らぎ】",
        "斬撃《剣》×2、安らぎ",
        "2×斬撃、安らぎ",
        "2x slash 1x solace",
        "slash (2 slots), solace",
        "2 slash, solace",
        "\n| スキル | 枠数 |\n|-|-|\n| 斬撃 | 2 |\n| 安らぎ | 1 |",
        "\n- 2 slash\n- solace",
    ],
)
def test_counts(skills):
    assert reading(changed(SKILLS, f"スキル: {skills}"))["skills"] == ["斬撃", "斬撃", "安らぎ"]


@pytest.mark.parametrize(
    "extra",
    [
        "流派: 一刀流",
        "属性: 火",
        "得意技: 暗殺",
        "Home town: North Harbour",
        "**信条**: 不殺",
        "# 体力: 5",
        "※後で直します",
        "スキル(控え): 爆撃",
    ],
)
@pytest.mark.parametrize("place", range(7))
def test_a_field_that_we_do_not_know_is_noted_wherever_it_stands(extra, place):
    lines = CLEAN.splitlines()
    text = "\n".join([*lines[:place], extra, *lines[place:]])
    assert (reading(text), noted(text)) == (AKARI, [extra])


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("第一回戦\n" + CLEAN, ["第一回戦"]),
        (CLEAN + "\nLet me know what you think.", ["Let me know what you think."]),
        (CLEAN + "#2 use 斬撃;\n※壁が先", ["#2 use 斬撃;", "※壁が先"]),
        ("氏名: 山田\n" + CLEAN, ["氏名: 山田"]),
        ("Plan to win this time\n" + CLEAN, ["Plan to win this time"]),
        (CLEAN + "\nよろしくお願いします。\n山田", ["よろしくお願いします。", "山田"]),
        (CLEAN + "\nThanks,\nTaro", ["Thanks,", "Taro"]),
        (CLEAN + "-- \n山田太郎\ntaro@example.com", ["山田太郎", "taro@example.com"]),
        (CLEAN + "出身: 北の港\n寒い村だった。", ["出身: 北の港", "寒い村だった。"]),
        (CLEAN + "【立ち回り】\n守る。", ["【立ち回り】", "守る。"]),
        (f"```\n{CLEAN}```\nどうでしょう", ["どうでしょう"]),
        (CLEAN + "設定: 剣士。\nuse 斬撃;\n- 名前: 母", ["use 斬撃;", "- 名前: 母"]),
        (CLEAN + "\n> 体力: 5\n> スキル: 爆撃", ["> 体力: 5", "> スキル: 爆撃"]),
        (CLEAN + "-----\nuse 斬撃;", ["-----"]),
        (changed(PLANS, "プラン:\nメモ: 壁が先\nhold 霧の防壁;"), ["メモ: 壁が先"]),
        (changed(NAME, "名前：灯　性別：女"), ["名前：灯　性別：女"]),
        (changed("体力: 4", "体力: 4 (初期値)"), ["体力: 4 (初期値)"]),
        (changed(PATTERNS, "パターン:\nA: 剣剣水 (攻め)\nB: 水風地"), ["A: 剣剣水 (攻め)"]),
        (changed(PATTERNS, "パターン:\nA: 剣、剣、水\nB: 水風地"), ["A: 剣、剣、水"]),
        (changed(PATTERNS, "パターン: [剣,剣,水], [水,風,地]"), ["パターン: [剣,剣,水], [水,風,地]"]),
        (changed(PATTERNS, SPELT_OUT), [SPELT_OUT]),
        (changed("斬撃、", "\n斬撃(爆撃と迷った)\n"), ["斬撃(爆撃と迷った)"]),
        (changed("斬撃、", "\n斬撃(物理) 単体\n"), ["斬撃(物理) 単体"]),
        (changed("斬撃、", "\n斬撃【爆撃】\n"), ["斬撃【爆撃】"]),
        (changed("斬撃、", "\n斬撃《火》\n"), ["斬撃《火》"]),
        (changed("斬撃、", "\n斬撃 回復\n"), ["斬撃 回復"]),
        (changed("斬撃、", "\n斬撃《剣》 3ダメージ、暗殺より軽い\n"), ["斬撃《剣》 3ダメージ、暗殺より軽い"]),
        (changed("斬撃、", "\nslash - better than blast\n"), ["slash - better than blast"]),
        (changed("斬撃、", "\n斬撃\n  相手に3ダメージ。\n# 爆撃\n"), ["  相手に3ダメージ。", "# 爆撃"]),
        (changed(SKILLS, "## スキル\n斬撃、安らぎ、霧の防壁\n## 予備\n爆撃"), ["## 予備", "爆撃"]),
        (changed(SKILLS, "スキル:\n2. 斬撃\n1. 安らぎ\n3. 霧の防壁"), ["1. 安らぎ"]),
    ],
)
def test_what_is_left_out_or_unclear_is_noted(text, lines):
    assert (reading(text), noted(text)) == (AKARI, lines)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (NAME, "<p><b>名前</b>: 灯</p>"),
        (NAME, "@bot 名前: 灯"),
        (NAME, "プラン2:\n### 名前: 灯"),
        (PATTERNS, "パターン: 水風地(B)、剣剣水(A)"),
        (PATTERNS, "パターン:\nA:\n- 剣\n- 剣\n- 水"),
        (SKILLS, "スキル: 斬撃(ふたつ)、安らぎ"),
        (SKILLS, "Skills: slash (twice), solace"),
    ],
)
def test_a_rare_form_is_not_guessed_at_but_draws_a_note(old, new):
    assert new.split("\n")[-1] in noted(changed(old, new))


@pytest.mark.parametrize("name", ["**灯**", "_灯_", "「灯」", "灯 流派: 一刀流"])
def test_a_name_in_a_plain_sheet_keeps_its_marks_with_a_note(name):
    text = changed(NAME, f"名前: {name}")
    assert (reading(text)["name"], noted(text)) == (name, [f"名前: {name}"])
    assert noted(changed(NAME, f"名前: | {name}")) == []


@pytest.mark.parametrize(
    ("plans", "count"),
    [
        ("\n1. hold 霧の防壁\n2. use 斬撃", 2),
        ("\n・hold 霧の防壁;\n・use 斬撃;\n====\n・wait;", 2),
        (" なし", 0),
    ],
)
def test_lists_of_plans(plans, count):
    assert reading(changed(PLANS, f"プラン:{plans}"))["plans"] == count


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        (changed("斬撃、", "【斬劇】、"), "unknown_skill", 6),
        (changed("斬撃、", "斬撃、回復、"), "unknown_skill", 6),
        (changed("斬撃、", "~~爆撃~~、"), "unknown_skill", 6),
        (changed("斬撃、", "斬撃 2、"), "unknown_skill", 6),
        (changed("斬撃、", "斬撃②、"), "unknown_skill", 6),
        (changed("斬撃、", "(斬撃、爆撃)×2、"), "unknown_skill", 6),
        (changed("斬撃、", "two slashes, "), "unknown_skill", 6),
        (changed("斬撃、", "斬撃×0、"), "unknown_skill", 6),
        (changed(SKILLS, "スキル:\n1-2. 斬撃\n3. 安らぎ"), "unknown_skill", 7),
        (changed(SKILLS, "スキル:\n3 斬撃\n2 安らぎ"), "ambiguous_count", 7),
        (changed(PATTERNS, "パターン: 剣・剣・水 水・風・地"), "ambiguous_pattern", 5),
        (changed(PATTERNS, "パターン: 2 sword, 1 water"), "unknown_panel", 5),
        (changed("体力: 4", "- 体力: -4"), "bad_number", 2),
        (changed("体力: 4", "体力: 4→5"), "bad_number", 2),
        (changed("体力: 4", "体力: 4(+1)"), "bad_number", 2),
        (changed("プラン:", "設定: 剣士。\n作戦:"), "stray_line", 9),
        (changed("プラン:", "設定: 剣士。\n## プランー"), "unknown_field", 8),
        (changed("hold 霧の防壁;", "if first: use 斬撃"), None, 8),
        (changed("hold 霧の防壁;", "霧の防壁を常に維持する。"), None, 8),
        (changed("hold 霧の防壁;", "hold 霧の防壁。"), None, 8),
        (changed("hold 霧の防壁;", "hold 霧の防壁;\nuse slash."), None, 9),
        (changed("hold 霧の防壁;", "wait;\nif first then use斬撃；。"), None, 9),
        (changed(PLANS, "プラン2: use 斬激;\n\nプラン1: wait"), "unknown_name", 7),
        (CLEAN + CLEAN, "repeated", 9),
    ],
)
def test_what_is_unclear_is_refused_with_its_line(text, code, line):
    with pytest.raises(SheetError) as caught:
        parse_character(text)
    assert any(each.line == line and code in (None, each.code) for each in caught.value.problems)
    assert f"line {line}" in str(caught.value).lower()
    assert looks_like_sheet(text)


@pytest.mark.parametrize("text", WHOLE.values(), ids=WHOLE)
@pytest.mark.parametrize("between", ["\n", "\n\n設定: 旅の剣士。\n\n"])
def test_two_characters_are_refused(text, between):
    with pytest.raises(SheetError) as caught:
        parse_character(text + between + text.replace("灯", "焔"))
    assert "repeated" in {problem.code for problem in caught.value.problems}


def test_plans_are_told_from_sheets():
    plans = [character.plans.source for character in presets().values()]
    plans += [
        "",
        "# 名前: 灯\n# スキル: 斬撃\n# 体力: 4\nwait",
        'pattern "A"',
        "let x = {\nname : 1};",
        "use 斬",
    ]
    assert not any(map(looks_like_sheet, plans))
    assert looks_like_sheet("体力: 多め")
