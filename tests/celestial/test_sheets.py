import cProfile
import pickle
import pstats
import unicodedata

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gameengines import RulesError, SheetError, celestial
from gameengines.celestial import (
    Character,
    Rules,
    check_build,
    check_sheet,
    format_character,
    load_character,
    parse_character,
)
from gameengines.celestial.sheets.grammar import clean_fields
from gameengines.celestial.sheets.pasted.layout import MAX_LINES
from tests.benchmarks import reading
from tests.celestial.fighters import fight, fighter
from tests.helpers import ROOT

SHEETS = ROOT / "tests/celestial/cases/sheets"
CLEAN = (SHEETS / "clean.txt").read_text(encoding="utf-8")


def assert_is_the_sample(character):
    assert (character.name, character.vitality, character.reflexes, character.intelligence) == (
        "試し斬り",
        4,
        3,
        2,
    )
    assert list(map(str, character.patterns)) == ["A:風剣剣", "B:地水風"]
    assert list(map(str, character.skills)) == ["空圧", "斬撃", "報復", "霧の防壁"]
    assert len(character.plans) == 2
    rival = fighter("火火", "爆撃", vitality=9)
    assert fight(character, rival).actions == fight(parse_character(CLEAN), rival).actions


def problems(read, *args, **fields):
    with pytest.raises(SheetError) as caught:
        read(*args, **fields)
    error = pickle.loads(pickle.dumps(caught.value))
    assert all(problem.message("ja") in error.message("ja") != str(error) for problem in error.problems)
    return [(problem.field, problem.code) for problem in error.problems]


@pytest.mark.parametrize("path", sorted(SHEETS.iterdir()), ids=lambda path: path.name)
def test_sheets_as_players_write_them(path):
    assert_is_the_sample(load_character(path))


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp932", "euc_jp", "iso2022_jp"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_sheets_as_players_save_them(encoding, newline):
    assert_is_the_sample(parse_character(CLEAN.replace("\n", newline).encode(encoding)))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (": ", "\t"),
        (": ", "　：　"),
        (": ", ":\n"),
        ("\n", "  \n\n  "),
        ("スキルパターン", "ｽｷﾙﾊﾟﾀｰﾝ"),
        ("プラン", "ﾌﾟﾗﾝ"),
        ("名前: ", "【名前】"),
        ("名前: 試し斬り\n体力: 4", "名前　試し斬り　オーナー　名無し\n体力 4 HP 16"),
        ("名前: 試し斬り\n", "Name\t試し斬り\tOwner\tnobody\t"),
        ("体力: 4\n神経反射: 3\n知力: 2", "体力4 神経反射3 知力2"),
        ("体力: 4\n神経反射: 3\n知力: 2", "体力:4、神経反射:3、知力:2\nHP:16"),
        ("体力: 4\n神経反射: 3\n知力: 2", "知力／体力／神経反射：\n２／４／３"),
        ("A:風剣剣、B:地水風", "A: 風 剣 剣  B: 地・水・風"),
        ("A:風剣剣、B:地水風", "\n[A] 《風剣剣》\nB 地水風"),
        ("スキルパターン: A:風剣剣、B:地水風", "パターン A: 風剣剣\nパターンB 地水風"),
        ("空圧、斬撃、報復、霧の防壁", "\n1. 空圧\n②斬撃（剣）\n・報復 受動\n- 「霧の防壁」"),
        ("空圧、斬撃、報復、霧の防壁", "空圧 斬撃／報復・霧の防壁"),
        ("空圧、斬撃、報復、霧の防壁", "PRES，sla，Rep，mist-wall"),
        ("スキル: 空圧、斬撃、報復、霧の防壁", "スキル2: 斬撃\nスキル1: 空圧\nスキル3: 報復\nスキル4: 霧"),
        ("名前", "第3回: 参加登録\n------\n名前"),
        ('"B";\n', '"B";\n設定\n体力 には自信がある。\n'),
    ],
)
def test_other_layouts(old, new):
    assert_is_the_sample(parse_character(CLEAN.replace(old, new)))


def test_a_colon_in_a_name_is_not_the_end_of_its_heading():
    assert parse_character(CLEAN.replace("名前: 試し斬り", "名前 Bob: the Great")).name == "Bob: the Great"


def test_a_numbered_plan_after_the_story_is_not_lost():
    assert len(parse_character(CLEAN + "設定\n剣士。\nプラン3 wait\n").plans) == 3


def test_fields_in_another_order_and_decomposed_kana():
    head, plans = CLEAN.split("プラン:")
    assert_is_the_sample(
        parse_character(unicodedata.normalize("NFD", f"プラン:{plans}" + "\n".join(head.splitlines()[::-1])))
    )


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("体力: 4\n", "", ("vitality", "missing")),
        ("体力: 4", "体力: 4\n体力: 5", ("vitality", "repeated")),
        ("体力: 4", "体力: 4 5", ("vitality", "bad_number")),
        ("体力: 4", "体力: 4\n5", ("sheet", "stray_line")),
        ("名前:", "Nmae:", ("sheet", "unknown_field")),
        ("A:風剣剣、B:地水風", "風剣剣 地水風", ("patterns", "ambiguous_pattern")),
        ("、B:", "B:", ("patterns", "unknown_panel")),
        ("斬撃", "炸撃 火", ("skills", "unknown_skill")),
        ("斬撃", "斬撃(2)", ("skills", "unknown_skill")),
        ("斬撃", "斬撃 slash", ("skills", "unknown_skill")),
        ("スキル: 空圧、斬撃、報復、霧の防壁\n", "", ("skills", "missing")),
        ('"B"', '"C"', ("plans", "unknown_choice")),
    ],
)
def test_what_is_unclear_is_refused(old, new, problem):
    assert problems(parse_character, CLEAN.replace(old, new)) == [problem]


def test_damaged_bytes_are_not_read_as_another_encoding():
    assert problems(parse_character, CLEAN.encode().replace("試".encode(), b"\xe8\xa9")) == [
        ("sheet", "encoding")
    ]


def test_all_problems_are_listed_at_once():
    found = problems(Character.from_fields, "a\nb", "0", "x", "", "A:風炎、A:木", "炎、斬劇", "use")
    assert found == [
        ("name", "not_one_line"),
        ("vitality", "bad_number"),
        ("reflexes", "bad_number"),
        ("intelligence", "missing"),
        ("patterns", "duplicate_pattern"),
        ("patterns", "unknown_panel"),
        ("skills", "ambiguous_skill"),
        ("skills", "unknown_skill"),
        ("plans", "type_mismatch"),
    ]
    with pytest.raises(SheetError, match="炎上, 炎天使"):
        fighter(skills="炎")


def test_names_are_supplied_and_counts_are_read():
    character = fighter("火、A:水、風", "斬撃×2")
    assert (character.name, [p.name for p in character.patterns], len(character.skills)) == (
        "名無し",
        ["B", "A", "C"],
        2,
    )


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"patterns": "火," * 65}, "too_many_patterns"),
        ({"patterns": "火" * 65}, "too_many_panels"),
        ({"skills": "斬," * 129}, "too_many_slots"),
        ({"vitality": 1000}, "bad_number"),
        ({"vitality": "9" * 10**6}, "too_long"),
        ({"skills": "斬," * 10**6}, "too_long"),
        ({"name": None}, "not_text"),
    ],
)
def test_larger_sheets_are_refused(fields, code):
    assert problems(fighter, **fields) == [(*fields, code)]


def test_a_flood_of_combining_marks_is_refused():
    assert problems(parse_character, CLEAN.replace("試し斬り", "\u0301\u0316" * 200_000)) == [
        ("name", "too_long")
    ]


def test_check_build_lists_what_a_sheet_breaks():
    assert check_build(parse_character(CLEAN)) == ()
    assert check_build(fighter(vitality=7, reflexes=1, intelligence=1)) == ()
    heavy = fighter("火火火火,水", "斬,斬,斬,斬", "wait\n====\nwait", vitality=6, reflexes=3, intelligence=1)
    assert [problem.code for problem in check_build(heavy)] == [
        "too_many_points",
        "too_many_patterns",
        "too_many_panels",
        "too_many_slots",
        "too_many_plans",
    ]


def test_check_sheet_gives_each_kind_of_advice_with_its_line():
    assert check_sheet(CLEAN) == ()
    text = "第一回戦\n" + CLEAN.replace("体力: 4", "体力: 5").replace("空圧", "爆撃").replace(
        "hold 霧の防壁", "hold 斬撃"
    )
    found = check_sheet(text)
    assert [(problem.field, problem.line) for problem in found] == [
        ("sheet", 1),
        ("vitality", 3),
        ("skills", 7),
        ("plans", 9),
    ]
    assert [problem.code for problem in found[:3]] == ["left_out", "too_many_points", "unpayable_skill"]
    assert all(problem.message(lang).encode("cp932") for problem in found for lang in ("en", "ja"))


def test_check_sheet_takes_a_forms_character():
    found = check_sheet(fighter("剣", "斬撃、爆撃", "hold 斬撃", vitality=4))
    assert [(problem.field, problem.line) for problem in found] == [("plans", 1), ("skills", None)]


def test_a_form_refuses_what_a_sheet_would_note_as_left_out():
    assert problems(fighter, skills="斬撃 # 爆撃") == [("skills", "stray_line")]


def test_a_japanese_name_is_kept():
    character = fighter(name="Duelist", japanese_name="**決闘者**")
    assert parse_character(format_character(character)).japanese_name == "**決闘者**"
    assert parse_character("Japanese name: 決闘者\n" + CLEAN).japanese_name == "決闘者"
    assert "和名" not in format_character(fighter())


@pytest.mark.parametrize("name", ["a" * 1001, "a\u2028b"], ids=["long", "two lines"])
@pytest.mark.parametrize("field", ["name", "japanese_name", "patterns"])
def test_a_battle_holds_names_to_a_sheets_limits(field, name):
    character = fighter()
    value = (attrs.evolve(character.patterns[0], name=name),) if field == "patterns" else name
    with pytest.raises(RulesError, match="one line of at most"):
        fight(attrs.evolve(character, **{field: value}), character)


def test_too_many_lines_are_refused():
    assert problems(parse_character, CLEAN + "\n" * MAX_LINES) == [("sheet", "too_many_lines")]


def calls(text):
    profile = cProfile.Profile()
    profile.runcall(reading.read, text)
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("name", reading.SHAPES)
def test_twice_the_text_is_at_most_twice_the_work(name):
    shape, _ = reading.SHAPES[name]
    reading.read(shape(600))
    assert calls(shape(1200)) < 2.3 * calls(shape(600))


PIECES = [
    *CLEAN.split(),
    "設定",
    "体力/知力",
    "オーナー:",
    "HP:",
    "| ",
    "|",
    "#",
    "----",
    "\n",
    " ",
    "\t",
    ":",
    "ﾞ",
    "\ufeff",
    "\x1a",
    "İ",
    "ſ",
    "skill",
    "(",
]
noise = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join)
one_line = noise.map(lambda text: "".join(text.splitlines()))
plan_lines = st.sampled_from(
    [
        "let 設定 = 1; let x =\n設定\n;",
        "let 体力 = 1; let x = {\n体力 : 2};",
        "let x =\n----\n1;",
        "====",
        "",
        " wait; ",
    ]
)


@given(
    one_line,
    st.lists(
        st.sampled_from(["A", "a", "名前", "HP", "体力", "|", "#", "攻め", "1"]), min_size=1, unique=True
    ),
    st.text("地火水風剣", max_size=4),
    st.lists(st.sampled_from(Rules().skills), max_size=4),
    st.lists(plan_lines | one_line.map("#{}".format), max_size=4),
)
def test_format_and_parse_round_trip(name, names, panels, skills, lines):
    character = fighter(
        ",".join(f"{each}:{panels}" for each in names),
        ",".join(map(str, skills)),
        "\r\n".join(lines),
        name=name,
    )
    assert parse_character(format_character(character)) == character


@given(
    noise
    | st.binary()
    | st.tuples(st.integers(0, len(CLEAN)), noise).map(lambda cut: CLEAN[: cut[0]] + cut[1] + CLEAN[cut[0] :])
)
def test_any_text_or_bytes_give_a_character_or_a_sheet_error(text):
    try:
        character = parse_character(text)
    except SheetError:
        assert problems(parse_character, text)
    else:
        assert parse_character(format_character(character)) == character


def test_every_preset_is_written_as_a_clean_sheet_without_bars():
    for character in celestial.presets().values():
        text = format_character(character)
        assert clean_fields(text)["plans"]
        assert "| " not in text


def test_a_background_keeps_its_paragraphs_but_no_signature():
    head = "オーナー: 山田\n体力/神経反射/知力: 4/3/2\nパターン: 剣\nスキル: 斬撃\n設定:\n"
    story = "北の生まれ。\n\n「ありがとう」が口癖。\nshe has two cats"
    hero = celestial.parse_character(sheet := f"{head}{story}\n\nyamada@example.org\n山田")
    assert (hero.owner, hero.background) == ("山田", story)
    assert [problem.line for problem in celestial.check_sheet(sheet)] == [11, 12]


@pytest.mark.parametrize("lang", ["ja", "en"])
def test_any_owner_and_background_are_read_back(lang):
    story = "スキル: 爆撃\n\n  wait;\n---\n特殊能力: 絶対心眼\nよろしくお願いします"
    hero = fighter(skills="斬撃", owner="*Bo*: me", background=story)
    again = celestial.parse_character(celestial.format_character(hero, lang=lang))
    assert (again, again.owner, again.background) == (hero, "*Bo*: me", story)


def test_the_guide_is_worded_from_the_options():
    guide = celestial.SPEC.guide({"final_turn": 12, "hp_per_vitality": 4, "build_points": 11}).en
    assert all(part in guide for part in ("turn 12 on", "4 times vitality", "11 points"))
    assert "sudden death" in celestial.SPEC.guide().en
    assert "sudden death" not in guide
