import itertools
from collections import Counter

import pytest

from gameengines import celestial, dumps, loads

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
    assert record.log().startswith("== Turn 1: Assassin 6 HP, Warden 15 HP ==")
    assert record.log("ja").startswith("== 第1ターン：暗殺者 HP 6、番人 HP 15 ==")


def test_in_a_league_none_wins_under_a_quarter_or_over_three_quarters():
    wins, rounds = Counter(), 5
    for seed, (a, b) in enumerate([*itertools.permutations(PRESETS, 2)] * rounds):
        if (winner := celestial.battle(PRESETS[a], PRESETS[b], seed=seed).outcome.winner) is not None:
            wins[(a, b)[winner]] += 1
    assert all(0.25 < wins[name] / (18 * rounds) < 0.75 for name in PRESETS), wins
