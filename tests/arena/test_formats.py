import json

import pytest

from gameengines import RulesError, arena, to_json


def score(first, second, draws=0, forfeits=(0, 0)):
    games = first + second + draws
    return arena.Results(games, (first, second), (first, second), draws, forfeits, {}, {1: games}, ())


def stronger_wins(a, b):
    return score(int(a > b), int(a < b), int(a == b))


def test_an_unbeaten_entrant_ranks_above_one_with_more_wins_and_ten_losses():
    league = arena.Standings(
        {
            ("solid", "wild"): score(2, 0, 18),
            ("solid", "weak"): score(2, 0, 18),
            ("wild", "weak"): score(10, 10, forfeits=(3, 0)),
        }
    )
    assert league.standings == (
        arena.Standing("solid", 1, wins=4, draws=36, losses=0, forfeits=0),
        arena.Standing("weak", 2, wins=10, draws=18, losses=12, forfeits=0),
        arena.Standing("wild", 3, wins=10, draws=18, losses=12, forfeits=3),
    )
    assert league.wins == {"wild": 10, "weak": 10, "solid": 4}
    assert str(league).splitlines()[3].split()[:7] == ["3", "wild", "19", "10", "18", "12", "3"]
    data = json.loads(json.dumps(to_json(league)))
    assert (data["standings"][0]["points"], data["matches"][2]["results"]["forfeits"]) == (22, [3, 0])


def test_a_tie_on_points_goes_to_the_winner_of_their_match_or_is_shared():
    pairs = {("a", "b"): score(1, 2), ("a", "c"): score(3, 0), ("b", "c"): score(2, 1)}
    assert [line.name for line in arena.Standings(pairs).standings] == ["b", "a", "c"]
    level = arena.round_robin({"a": 1, "b": 1, "c": 0}, stronger_wins)
    assert [line.rank for line in level.standings] == [1, 1, 3]


@pytest.mark.parametrize("size", range(2, 18))
def test_a_bracket_gives_byes_to_the_high_seeds_who_meet_last(size):
    bracket = arena.knockout({str(seed): -seed for seed in range(size)}, stronger_wins)
    byes = [int(each.winner) for pairings in bracket.rounds for each in pairings if each.results is None]
    assert sorted(byes) == list(range(2 ** len(bracket.rounds) - size))
    assert (len(bracket.pairs), bracket.rounds[-1][0].names, bracket.champion) == (size - 1, ("0", "1"), "0")
    assert [line.rank for line in bracket.standings][:5] == [1, 2, 3, 3, 5][:size]


def test_a_level_match_goes_to_fewer_forfeits_and_then_to_the_higher_seed():
    assert arena.Pairing(("a", "b"), score(1, 1, forfeits=(1, 0))).winner == "b"
    bracket = arena.knockout({"a\x1b": 1, "a\x07": 1, "c": 0}, stronger_wins)
    assert to_json(bracket)["champion"] == "a\x1b"
    assert all(part in str(bracket) for part in ("by seeding", "bye", "a?[0]", "a?[1]"))
    assert "決勝" in bracket.table("ja")


@pytest.mark.parametrize("play", [arena.knockout, arena.round_robin])
def test_one_entrant_is_too_few(play):
    with pytest.raises(RulesError, match="two entrants"):
        play({"a": 1}, stronger_wins)
