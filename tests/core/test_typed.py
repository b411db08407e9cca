import re
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gameengines.text import display
from gameengines.text.typed import composed, fold, lines, nearest, normal, standard, visible

FAMILY = "👨\u200d👩\u200d👧"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\v", "\f", "\x85", "\u2028", "\u2029"])
def test_every_line_end_ends_one_line(end):
    assert lines(f"a{end}{end}b{end}") == ["a", "", "b", ""]


def test_format_characters_are_not_visible():
    assert visible("\ufeff\u2066斬\u200b撃\ufe0f\u2069\xad\u202e") == "斬撃"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ＨＰ　ﾊﾟﾀｰﾝ", "HP パターン"),
        ("ハ゜ターン", "パターン"),
        ("ハ\u200b\u309aターン", "パターン"),
        ("a\u2010b\u2013c\u2014d\u2015e\u2212f－g", "a-b-c-d-e-f-g"),
        ("守\u301c守\uff5e", "守~守~"),
        ("“A” ‘B’ 〝C〟", '"A" \'B\' "C"'),
    ],
)
def test_standard_text(typed, meant):
    assert standard(typed) == meant


def test_standard_leaves_every_word_that_can_name_a_skill():
    letters = "".join(re.findall(r"\w", "".join(map(chr, range(sys.maxunicode + 1)))))
    assert standard(letters) == normal(letters)


def test_fold_reads_the_kana_modes_minus_but_keeps_a_long_vowel():
    assert fold("Move ー１") == fold("move -1")
    assert fold("ソード1") == "ソード1"


@pytest.mark.parametrize("name", ["\ufa19\ufa10", FAMILY, "葛\U000e0100城", "ﾀﾛｳ①", "守\u301c"])
def test_a_name_keeps_its_own_characters(name):
    assert composed(name) == name
    assert composed(name + unicodedata.normalize("NFD", "がé")) == name + "がé"


@given(st.text(max_size=30))
def test_line_ends_agree_with_pythons(text):
    text = re.sub("[\x1c-\x1e]", "", text) + "."
    assert lines(text) == text.splitlines()


def test_nearest():
    assert nearest("ＳＬＡＨＳ", ["slash", "solace"]) == "slash"
    assert nearest("xyz", ["slash", "solace"]) is None


@pytest.mark.parametrize("sign", [FAMILY, "🇯🇵", "👍🏽", "葛\U000e0100", "か\u3099", "x"])
def test_a_cut_never_falls_inside_a_sign(sign):
    for limit in range(12):
        assert display.shorten(sign * 20, limit) == sign * (limit // len(sign)) + "…"
    assert {line.replace(sign, "") for line in display.wrap(sign * 20, 7)} == {""}
