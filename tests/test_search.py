import random

from docs.examples import guess
from gameengines import arena, bots, celestial, combinator, nightmare
from tests.celestial.fighters import fighter
from tests.helpers import after, mover_view
from tests.nightmare.boards import board, seen


def test_search_beats_uniform_play_two_to_one():
    wins = arena.run(combinator.new_game, [bots.Search(30), bots.uniform], games=60, seed=0).wins
    assert wins[0] >= 2 * wins[1]


def test_search_stops_the_player_who_is_about_to_win():
    record = after(board("ZAP=3:0 ACQUIRE:2 ACQUIRE:0 BUG:1", players=3, points=(18, 10, 19)), "run")
    assert str(bots.Search(100)(seen(record), random.Random(0))) == "player 2"


def test_search_takes_a_killing_blow():
    start = celestial.new_game(
        fighter("剣剣剣", "斬撃,暗殺", vitality=1), fighter("火火", "爆撃", vitality=3), dice=[6, 1]
    )
    assert str(bots.Search(40)(mover_view(after(start, "begin").state), random.Random(0))) == "use 2"


def test_search_sees_only_the_view_and_plays_any_game():
    for game in guess, nightmare:
        view = game.view(game.new_game(seed=1), 0)
        twin = game.view(game.sample_state(view, seed=5), 0)
        assert (
            bots.Search(20)(view, random.Random(0))
            == bots.Search(20)(twin, random.Random(0))
            in view.legal_actions
        )
