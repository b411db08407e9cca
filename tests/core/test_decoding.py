from pathlib import Path

import pytest

from gameengines.data.decoding import decode_text

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
JAPANESE = ["cp932", "euc_jp", "iso2022_jp"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
ENGLISH = "Name: {}\nVitality: 5\nPatterns: {}\nSkills: slash\n"


@pytest.mark.parametrize("encoding", [*UNICODE, *JAPANESE])
def test_sheets_and_plans_read_in_every_listed_encoding(encoding):
    texts = [path.read_text(encoding="utf-8") for path in EXAMPLES.glob("builds/*.txt")]
    texts += ["名前: あかり\n", "if HP self < 5 then use 安らぎ;", ENGLISH.format("Ann", "剣")]
    assert [decode_text(text.encode(encoding)) for text in texts] == texts


@pytest.mark.parametrize("comment", ["★☆★☆★☆", "(´・ω・`)", "😀😀😀", "Ωμέγα Иван", "\u200b", "é"])
def test_utf_8_is_never_taken_for_something_else(comment):
    text = f"use slash; # {comment}"
    assert decode_text(text.encode()) == text


def test_western_text():
    text = ENGLISH.format("Renée", "sword") + "# it’s mine"
    assert decode_text(text.encode("cp1252")) == text


@pytest.mark.parametrize("raw", ["あいうえお".encode()[:-1], b"\x81\x00\xd8"])
def test_damaged_text_is_refused(raw):
    assert decode_text(raw) is None
