import itertools
import json
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gameengines import RulesError, arena, to_json
from gameengines.arena.bracket import Draw, Pairing, packed, spread
from gameengines.arena.standings import Standing, Standings
from gameengines.study.tournaments.tree import lay_out


def score(first, second, draws=0, forfeits=(0, 0)):
    games = first + second + draws
    return arena.Results(games, (first, second), (first, second), draws, forfeits, {}, {1: games}, ())


def stronger_wins(a, b):
    return score(int(a > b), int(a < b), int(a == b))


def test_an_unbeaten_entrant_ranks_above_one_with_more_wins_and_ten_losses():
    league = Standings(
        {
            ("solid", "wild"): score(2, 0, 18),
            ("solid", "weak"): score(2, 0, 18),
            ("wild", "weak"): score(10, 10, forfeits=(3, 0)),
        }
    )
    assert league.standings == (
        Standing("solid", 1, wins=4, draws=36, losses=0, forfeits=0),
        Standing("weak", 2, wins=10, draws=18, losses=12, forfeits=0),
        Standing("wild", 3, wins=10, draws=18, losses=12, forfeits=3),
    )
    assert str(league).splitlines()[3].split()[:7] == ["3", "wild", "19", "10", "18", "12", "3"]
    data = json.loads(json.dumps(to_json(league)))
    assert (data["standings"][0]["points"], data["matches"][2]["results"]["forfeits"]) == (22, [3, 0])


def test_a_tie_on_points_goes_to_the_winner_of_their_match_or_is_shared():
    pairs = {("a", "b"): score(1, 2), ("a", "c"): score(3, 0), ("b", "c"): score(2, 1)}
    assert [line.name for line in Standings(pairs).standings] == ["b", "a", "c"]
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
    assert Pairing(("a", "b"), score(1, 1, forfeits=(1, 0))).winner == "b"
    bracket = arena.knockout({"a\x1b": 1, "a\x07": 1, "c": 0}, stronger_wins)
    assert to_json(bracket)["champion"] == "a\x1b"
    assert all(part in str(bracket) for part in ("by seeding", "bye", "a?[0]", "a?[1]"))
    assert "決勝" in bracket.table("ja")


@pytest.mark.parametrize("play", [arena.knockout, arena.round_robin])
def test_one_entrant_is_too_few(play):
    with pytest.raises(RulesError, match="two entrants"):
        play({"a": 1}, stronger_wins)


@pytest.mark.parametrize("size", range(2, 41))
@settings(max_examples=4, derandomize=True, deadline=None)
@given(is_packed=st.booleans(), has_challenges=st.booleans(), data=st.data())
def test_a_cup_has_one_champion_and_spreads_its_byes(size, is_packed, has_challenges, data):
    def play(due):
        return [rng.choice([score(1, 0), score(0, 1), score(1, 1)]) for _ in due]

    rng, seeds = random.Random(data.draw(st.integers(0, 99))), [str(seed) for seed in range(size)]
    draw, rounds, byes, gone = Draw(seeds, (packed if is_packed else spread)(seeds)), [], Counter(), set()
    while (bracket := draw.bracket(rounds)).champion is None:
        still_in = [name for pair in bracket.upcoming for name in pair]
        leaving = data.draw(st.sets(st.sampled_from(still_in), max_size=min(3, len(still_in) - 1)))
        gone |= leaving
        pairings = draw.play_round(
            rounds, play, leaving=leaving, play_losers=play if has_challenges else None
        )
        playing = [name for each in pairings for name in each.names]
        assert len(playing) == len({*playing} - gone)
        assert {*playing} >= {*still_in} - leaving
        for announced, each in zip(bracket.upcoming, pairings, strict=True):
            if len(announced) == 1:
                assert byes[announced[0]] == 0 or all(byes[name] for name in still_in)
            else:  # so the opponent of one who withdraws is not challenged
                assert each.names == tuple(name for name in announced if name not in leaving)
        assert not rounds or sum(len(pair) == 1 for pair in bracket.upcoming) == len(still_in) % 2
        byes.update(each.names[0] for each in pairings if each.is_challenge or len(each.names) == 1)
        rounds.append(pairings)
    assert [line.name for line in bracket.standings if line.rank == 1] == [bracket.champion]
    assert len(rounds) <= (size - 1).bit_length()

    boxes = lay_out(bracket).boxes
    assert len(boxes) == sum(map(len, rounds))
    assert all(b.row - a.row >= 1 for a, b in itertools.pairwise(boxes) if a.column == b.column)
