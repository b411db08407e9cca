"""Printed decks, and the guides on their first page."""

import re
from collections import Counter

import pytest

from gameengines import RulesError, catalog, load_options, nightmare, study
from tests.helpers import ROOT


@pytest.mark.parametrize(
    ("game", "options", "said", "unsaid"),
    [
        ("nightmare", {"goal": 15, "starting_points": 7}, "15 points from a start of 7", "20 points"),
        ("nightmare", {"players": 4}, "each of the 4 players has 4", "14 cards"),
        ("nightmare", {"goto": "far"}, "at least n away", "n ahead"),
        ("nightmare", {"max_skip_tokens": 1}, "more than 1", "put on a bit"),
        ("nightmare", {"deck": "revised2"}, "put on a bit", "spend a SKIP"),
        ("combinator", {}, "short game", "reverse"),
        ("combinator", {"mode": "long", "turn_limit": 50}, "than turn 13, or after turn 50", "short game"),
        ("combinator", {"reversals": ["queue"]}, "order of the queue in place", "order of the space"),
    ],
)
def test_a_guide_is_worded_from_the_options(game, options, said, unsaid):
    guide, usual = catalog()[game].guide(options), catalog()[game].guide()
    assert said in guide.en
    assert unsaid not in guide.en
    assert (guide.ja == usual.ja) == (not options)


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("docs/examples/rules/nightmare-*")), ids=lambda path: path.stem
)
def test_a_printed_deck_has_exactly_the_cards_that_are_dealt(path):
    view = nightmare.view(nightmare.SPEC.start(options := load_options(path)), None)
    printed = re.findall(
        "<header><bdi.*?>(.*?)</bdi>", study.deck_html("nightmare", options, "ja").replace("<wbr>", "")
    )
    assert Counter(printed) == Counter([*(card.name for card in view.program), *view.undrawn])


def test_printed_words_stay_text_and_are_never_cut_off():
    assert "<img" not in study.deck_html("nightmare", {"cards": {"ZAP": {"text": "<img>", "note": "<img>"}}})
    with pytest.raises(RulesError, match="ZAP do not fit"):
        study.deck_html("nightmare", {"cards": {"ZAP": {"note": "long " * 200}}})


def test_a_deck_states_its_variant_marks_its_numbers_and_sets_long_text_smaller():
    def size_of(text):
        page = study.deck_html("nightmare", {"cards": {"ZAP": {"text": text}}})
        return float(re.search(r'font-size: ([\d.]+)pt">Zap <b>1</b> and 7', page)[1])

    assert size_of("Zap {1} and 7") > size_of("Zap {1} and 7" + " afterwards" * 25)
    page = study.deck_html("nightmare", {"goal": 15, "goto": "far", "players": 2})
    assert re.findall("<li>(.*?)</li>", page) == ["Goal: 15", "GOTO&#39;s targets: at least n away"]
    assert "15<small>goal</small>" in page
    kinds = {*re.findall(r"--hue: (\d+)", page)}
    assert len(kinds) == len(nightmare.Rules().items())
