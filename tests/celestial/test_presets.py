import itertools
import pickle
import statistics
from collections import Counter

import pytest

from gameengines import celestial, dumps, loads
from tests.benchmarks.celestial_league import REAL, rate

PRESETS = celestial.presets()


def test_the_ten_keys():
    names = "Duelist Assassin Pyromancer Doomsayer Bulwark Mirror Trickster Revenant Wrecker Warden"
    assert list(PRESETS) == names.split()
    assert len({character.skills for character in PRESETS.values()}) == 10


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_is_a_legal_build_found_by_either_name(name):
    character = PRESETS[name]
    assert celestial.check_build(character) == ()
    assert character.japanese_name in PRESETS
    assert PRESETS[character.japanese_name] is PRESETS.get(character.japanese_name) is character


def test_an_unknown_name_is_missing_as_in_any_dict():
    assert ("名無し" in PRESETS, PRESETS.get("名無し", 0), 3 in PRESETS) == (False, 0, False)
    with pytest.raises(KeyError):
        PRESETS["名無し"]


def test_each_language_shows_its_own_names_even_from_a_save():
    record = loads(dumps(celestial.battle(PRESETS["Assassin"], PRESETS["Warden"], seed=1)))
    assert record.log().startswith("== Turn 1: Assassin 10 HP, Warden 15 HP ==")
    assert record.log("ja").startswith("== 第1ターン：暗殺者 HP 10、番人 HP 15 ==")


def test_in_a_league_none_wins_under_30_or_over_70_in_a_hundred():
    wins, rounds = Counter(), 12
    for seed, (a, b) in enumerate([*itertools.permutations(PRESETS, 2)] * rounds):
        if (winner := celestial.battle(PRESETS[a], PRESETS[b], seed=seed).outcome.winner) is not None:
            wins[(a, b)[winner]] += 1
    assert all(0.3 < wins[name] / (18 * rounds) < 0.7 for name in PRESETS), wins


def test_on_average_they_beat_the_builds_of_2007():
    assert statistics.mean(rate(character, REAL, 6) for character in PRESETS.values()) > 0.55


@pytest.mark.parametrize("name", PRESETS)
def test_a_presets_plans_are_commented_and_draw_no_warning(name):
    assert PRESETS[name].plans.source.startswith("#")
    assert celestial.check_sheet(PRESETS[name]) == ()
    assert pickle.loads(pickle.dumps(PRESETS[name])) == PRESETS[name]
