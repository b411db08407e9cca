"""Printed decks, and the guides on their first page."""

import pytest

from gameengines import catalog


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
