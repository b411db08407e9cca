import itertools
import pickle
import random

import attrs
import pytest

import gameengines
from docs.examples import guess
from gameengines import Outcome, RulesError, arena, bots, celestial, combinator, nightmare
from gameengines.bots.tree import Node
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
        fighter("火地剣", "斬撃,貪る炎", vitality=1), fighter("火火", "爆撃", vitality=3), dice=[6, 1]
    )
    assert str(bots.Search(40)(mover_view(after(start, "begin").state), random.Random(0))) == "use 2"


def test_search_sees_only_the_view_and_plays_any_game():
    for spec in guess.SPEC, nightmare.SPEC:
        game = spec.game
        view = game.view(spec.start(seed=1), 0)
        twin = game.view(game.sample_state(view, seed=5), 0)
        assert (
            bots.Search(20)(view, random.Random(0))
            == bots.Search(20)(twin, random.Random(0))
            in view.legal_actions
        )


class Rules(gameengines.Rules):
    pass


@attrs.frozen(kw_only=True)
class Board(gameengines.Board):
    place: object = attrs.field(hash=False)


class View(gameengines.View):
    pass


@attrs.frozen
class State(gameengines.State):
    board: Board
    luck: int = 0


class Maze(gameengines.Game[Rules, State, View, str]):
    """A game written out as a tree. A fork is (mover, ways), a list is chance, and the rest name a winner."""

    new_game = render = None

    def choices(self, state):
        return tuple(state.board.place[1])

    def apply(self, state, action):
        place = state.board.place[1][action]
        place = place[state.luck % len(place)] if isinstance(place, list) else place
        if isinstance(place, tuple):
            return state.with_board(place=place, to_move=place[0]), ()
        return state.with_board(place=place, outcome=Outcome(place, "end", (0, 0))), ()

    def sample_state(self, view, *, seed):
        return State(view.board, seed)


def maze(place):
    return Maze().view(State(Board(rules=Rules(), place=place, to_move=place[0])), place[0])


def corridor(length, end):
    return (length % 2, {"on": corridor(length - 1, end)}) if length else end


def picks(bot, ways):
    return {bot(maze((0, ways)), random.Random(seed)) for seed in range(8)}


def test_one_iteration_is_enough_to_take_the_earliest_certain_win():
    later = (0, {"right": 0, "wrong": 1})
    assert picks(bots.Search(1), {"nearly": [0] * 19 + [1], "later": later, "now": 0}) == {"now"}
    assert picks(bots.Search(1), {"nearly": [0] * 19 + [1], "slow": corridor(4, 0), "later": later}) == {
        "later"
    }


def test_a_win_that_needs_a_secret_is_not_certain():
    guessing = [(0, {"heads": 0, "tails": 1}), (0, {"heads": 1, "tails": 0})]
    assert picks(bots.Search(1), {"guess": guessing, "sure": corridor(3, 0)}) == {"sure"}


def test_a_certain_loss_is_avoided_even_if_random_play_would_miss_it():
    trap = (1, dict.fromkeys("abcdefgh", 0) | {"spring": 1})
    assert picks(bots.Search(5), {"trap": trap, "fall": 1, "draw": None}) == {"draw"}
    assert picks(bots.Search(5), {"trap": trap, "fall": 1}) == {"trap"}


def test_a_win_beyond_the_lookahead_is_also_better_early():
    assert picks(bots.Search(4), {"late": corridor(30, 0), "early": corridor(20, 0)}) == {"early"}


@pytest.mark.parametrize(("horizon", "ply"), [(None, 1), (0, 1), (5, 6)])
def test_an_evaluation_judges_the_position_at_the_horizon(horizon, ply):
    def evaluate(view):
        assert (view.ply, view.player) == (ply, 0)
        end = Maze().playout(State(view.board), random.Random(0))
        return (0.9, 0.1) if end.board.place == 1 else (0.1, 0.9)

    bot = bots.Search(2, evaluate=evaluate, horizon=horizon)
    assert picks(bot, {"wins": corridor(30, 0), "looks good": corridor(30, 1)}) == {"looks good"}


def test_a_policy_plays_the_imagined_games_and_breaks_ties():
    skilful = corridor(12, (0, {"right": 0} | dict.fromkeys("abcdefgh", 1)))
    assert picks(bots.Search(4, policy=bots.first), {"draw": None, "skilful": skilful}) == {"skilful"}
    assert picks(bots.Search(10, policy=bots.first), dict.fromkeys(range(100))) == {0}


def test_seconds_replace_iterations(monkeypatch):
    def imagined(seconds):
        seen = []
        bot = bots.Search(1, seconds=seconds, evaluate=lambda view: seen.append(view) or (0.5, 0.5))
        bot(nightmare.view(nightmare.new_game(seed=1), 0), random.Random(0))
        return len(seen)

    monkeypatch.setattr("time.perf_counter", itertools.count().__next__)
    assert imagined(0.1) == 1 < imagined(30) < imagined(60) <= 60


def test_search_pickles():
    bot = bots.Search(7, seconds=0.5, policy=bots.uniform, horizon=3)
    assert pickle.loads(pickle.dumps(bot)) == bot


@pytest.mark.parametrize(
    "bad",
    [{"iterations": 0}, {"seconds": 0}, {"seconds": "1"}, {"policy": 1}, {"evaluate": 1}, {"horizon": -1}],
)
def test_a_bad_setting_is_refused_by_name(bad):
    with pytest.raises(RulesError, match=next(iter(bad))):
        bots.Search(**bad)


@pytest.mark.parametrize(
    "options", [{}, {"mode": "long", "reversals": ["space", "queue"]}, {"reversals": ["space", "queue"]}]
)
def test_combinators_quick_bot_is_well_ahead_of_uniform_play(options):
    start, quick = combinator.SPEC.variant(options).new_game, combinator.SPEC.bots["quick"]
    assert arena.run(start, [quick, bots.uniform], games=30, seed=0).interval(0)[0] > 0.5


def test_combinators_quick_bot_does_not_spend_its_reversal_at_once():
    start, quick = combinator.SPEC.variant({"reversals": ["queue"]}).new_game, combinator.SPEC.bots["quick"]
    openings = [quick(combinator.view(start(seed=seed), 0), random.Random(0)).kind for seed in range(20)]
    assert openings.count("reverse") <= 4


def test_the_tree_comes_back_to_an_action_that_began_badly():
    unlucky, steady = Node(0, visits=1, offers=100, mean=0.0), Node(0, visits=99, offers=100, mean=0.6)
    assert unlucky.promise() > steady.promise()
