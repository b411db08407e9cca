from collections import Counter

import pytest

from gameengines import RulesError, Stream


def test_seeds_differ_and_no_seed_is_secret():
    assert len({Stream.from_seed(seed) for seed in (0, 1, -1, 2**200, None, None)}) == 6
    assert repr(Stream.from_seed(1)) == "Stream()"
    with pytest.raises(RulesError, match="seed"):
        Stream.from_seed("7")


def test_every_order_is_about_equally_likely():
    counts = Counter(Stream.from_seed(seed).shuffle("abcd")[0] for seed in range(4800))
    assert len(counts) == 24
    assert (
        sum((count - 200) ** 2 / 200 for count in counts.values()) < 49.7
    )  # chi-squared, 23 degrees, p = 0.001


def test_a_long_deck_is_mixed_across_blocks():
    places = Counter(Stream.from_seed(seed).shuffle(range(45))[0].index(0) // 15 for seed in range(900))
    assert all(250 < places[third] < 350 for third in range(3))
    assert sorted(Stream.from_seed(0).shuffle(range(45))[0]) == list(range(45))
