import gc
import math
import sys

import pytest

from gameengines import study
from gameengines.study.variants.estimates import Sample, median
from tests.study import toy

DECIDED = 1 - toy.DRAWN


@pytest.fixture(scope="module")
def studies():
    variants = {"even": {}, "tilted": {"edge": 65, "salt": 1}}
    return [study.run(toy.SPEC, variants, games=30, seed=seed, cards=["LUCK"]) for seed in range(100)]


def difference(found, figure, name):
    return next(each for each in found.variants[1].differences if (each.figure, each.name) == (figure, name))


@pytest.mark.parametrize(
    ("pick", "truth"),
    [
        (lambda found: found.variants[0].seats[0], 0.5 * DECIDED),
        (lambda found: found.variants[0].draws, toy.DRAWN),
        (lambda found: found.variants[0].length, toy.MEAN_LENGTH),
        (lambda found: found.variants[0].cards[0], 0.3 * DECIDED),
        (lambda found: difference(found, "seat", "0"), 0.15 * DECIDED),
        (lambda found: difference(found, "length", ""), 0),
        (lambda found: difference(found, "card", "LUCK"), 0),
    ],
)
def test_intervals_cover_the_truth_about_as_often_as_they_claim(studies, pick, truth):
    covered = sum(each.low <= truth <= each.high for each in map(pick, studies))
    assert 0.9 <= covered / len(studies) < 1


def test_the_planted_cards_are_found_and_the_dud_is_not_praised():
    (found,) = study.run(toy.SPEC, games=900, seed=1).variants
    assert [(card.name, card.clear) for card in found.cards] == [
        ("LUCK", True),
        ("DUD", False),
        ("CURSE", True),
    ]
    assert [card.effect for card in found.cards] == pytest.approx([0.27, 0, -0.18], abs=0.06)
    assert found.skill.value == pytest.approx((0.5 + 0.75) / 2 * DECIDED, abs=0.06)


def test_many_figures_seldom_give_a_false_claim():
    duds = {"charms": {f"DUD{n}": 0 for n in range(8)}}
    variants = {"one": duds, "other": duds | {"salt": 1}}
    runs = [study.run(toy.SPEC, variants, games=20, pairs=24, seed=seed).variants[1] for seed in range(25)]
    by_intervals = sum(any(each.low > 0 or each.high < 0 for each in run.differences) for run in runs)
    assert sum(any(each.clear for each in run.differences) for run in runs) <= 2 < by_intervals
    assert sum(any(card.clear for card in run.cards) for run in runs) <= 2


def test_a_real_difference_and_an_uneven_seat_are_clear():
    found = study.run(toy.SPEC, {"even": {}, "tilted": {"edge": 70}}, games=300, seed=1, pairs=0)
    assert [[seat.clear for seat in each.seats] for each in found.variants] == [[False] * 2, [True] * 2]
    assert {(x.figure, x.name) for x in found.variants[1].differences if x.clear} == {
        ("seat", "0"),
        ("seat", "1"),
    }
    assert "Differs from even: wins: seat 0" in str(found)


@pytest.mark.parametrize("size", [6, 11, 30, 101])
def test_the_medians_interval_covers_as_often_as_it_claims(size):
    middle, low, high = median(dict.fromkeys(range(size), 1))
    assert middle == (size - 1) / 2
    # It covers if more than `low` of the values, and at most `high`, fall below the true median.
    assert 0.95 <= sum(math.comb(size, below) for below in range(low + 1, high + 1)) / 2**size < 0.995
    assert median({3: 20, 900: 1, 2: 9})[0] == 3


def test_an_interval_is_students():
    sample = Sample()
    for value in 2, 4, 4, 4, 5, 5, 7, 9:
        sample.add({"x": value})
    assert sample.interval("x") == pytest.approx((5 - 1.7875, 5 + 1.7875), abs=0.01)  # t(7) = 2.3646


def test_memory_stays_flat():
    blocks = []

    def count(done, total):
        if done == total or (done > 100 and not blocks):
            gc.collect()
            blocks.append(sys.getallocatedblocks())

    study.run(toy.SPEC, games=1000, seed=1, pairs=0, progress=count)
    assert blocks[1] - blocks[0] < 500  # fewer than one for each of the 1,400 games in between
