import pytest
from hypothesis import given
from hypothesis import strategies as st

from gameengines.celestial import Rules
from gameengines.core.decoding import decode_text, doubt_about

JAPANESE = ["cp932", "euc_jp", "iso2022_jp"]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", *JAPANESE]
)
def test_usual_text_leaves_no_doubt(encoding):
    raw = "名前: あかり\n".encode(encoding)
    assert (decode_text(raw), doubt_about(raw)) == ("名前: あかり\n", None)


@pytest.mark.parametrize("encoding", JAPANESE)
def test_a_plan_with_one_japanese_word(encoding):
    plans = [f"use {skill};" for skill in Rules().skills]
    assert [decode_text(plan.encode(encoding)) for plan in plans] == plans
    assert not any(doubt_about(plan.encode(encoding)) for plan in plans)


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        (b"\x1b$B\x2d\x21\x7c\x62\x24\x22\x1b(B \x1b(I1\x1b(B", "①髙あ ｱ"),
        (b"\xa4\xa2\xad\xa1\xa1\xc1", "あ①\u301c"),
        (b"\xa4\xa2\x8f\xb0\xa1\xad\xa1", "あ丂①"),
        ("あ𠮟".encode("euc_jis_2004"), "あ𠮟"),
        ("Name: ﾎﾞﾌﾞ".encode("cp932"), "Name: ﾎﾞﾌﾞ"),
        ("Name: Renée\n# it’s mine".encode("cp1252"), "Name: Renée\n# it’s mine"),
    ],
)
def test_what_other_systems_add(raw, text):
    assert decode_text(raw) == text


def test_all_that_windows_adds_is_read_as_in_shift_jis():
    for euc, shift_jis in [(0xAD, [0x87]), (0xF9, [0xED]), (0xFA, [0xED]), (0xFB, [0xEE]), (0xFC, [0xEE])]:
        trails = [*range(0x40, 0x7F), *range(0x80, 0x9F)] if euc % 2 else range(0x9F, 0xFD)
        for cell, trail in enumerate(trails, 0xA1):
            if (
                len(added := bytes([*shift_jis, trail]).decode("cp932", "ignore")) == 1
                and added > "\xff"
                and not "｡" <= added <= "ﾟ"
            ):
                assert decode_text(bytes([0xA4, 0xA2, euc, cell])) == "あ" + added


@pytest.mark.parametrize(
    ("raw", "chosen", "other"),
    [(b"\xa4\xa2\n\xfc\xe2", "髙", "郄"), (b"#\nName: \xcc\xc0", "明", "ﾌﾀ")],
)
def test_the_user_is_told_of_bytes_that_read_two_ways(raw, chosen, other):
    doubt = doubt_about(raw)
    assert decode_text(raw).endswith(chosen)
    assert doubt.line == 2
    assert all(chosen in text and other in text for text in (doubt.text.en, doubt.text.ja))


@pytest.mark.parametrize("raw", ["あいうえお".encode()[:-1], b"\x1b$B\x7e\x7e\x7e", b"\x81\x00\xd8"])
def test_damaged_text_is_not_guessed_at(raw):
    assert (decode_text(raw), doubt_about(raw)) == (None, None)


@given(st.binary(max_size=12))
def test_there_is_doubt_only_about_bytes_that_read(raw):
    assert decode_text(raw) is not None or doubt_about(raw) is None
