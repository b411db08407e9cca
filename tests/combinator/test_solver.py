import functools
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gameengines import RulesError, bots, play
from gameengines import combinator as game
from gameengines.combinator import DECKS, Card, Rules
from tests.helpers import cases


def children(state):
    return [game.step(state, action) for action in game.legal_actions(state)]


def minimax(state):
    if outcome := game.outcome(state):
        return 0 if outcome.reason == "divergence" else outcome.scores[0] - outcome.scores[1]
    return (max, min)[game.to_move(state)](map(minimax, children(state)))


@functools.cache
def complete_games(state):
    return sum(map(complete_games, children(state))) or 1


@pytest.mark.parametrize("case", cases("combinator/cases/solved.json"))
def test_solved_deal(case):
    state = game.from_position(case["hands"], case["queue"])
    assert complete_games(state) == case["complete_games"]
    assert game.solve(state).margin == case["margin"]
    scores = play(state, [game.perfect] * 2, seed=0).outcome.scores
    assert scores[0] - scores[1] == case["margin"]
    scores = play(state, [game.perfect, bots.uniform], seed=0).outcome.scores
    assert scores[0] - scores[1] >= case["margin"]


cards = functools.partial(st.text, "IKTCSVW")


@given(
    st.tuples(cards(max_size=3), cards(max_size=3)),
    cards(min_size=2, max_size=4),
    cards(max_size=3),
    st.booleans(),
)
def test_solve_agrees_with_plain_minimax(hands, queue, space, reversals):
    rules = Rules(deck=(*DECKS["v"], Card("W x y = x y y")), reversals=["space", "queue"] * reversals)
    opening = game.from_position(hands, queue, space, rules=rules)
    for state in opening, children(opening)[0]:
        solution = game.solve(state)
        assert solution.values == dict(
            zip(game.legal_actions(state), map(minimax, children(state)), strict=True)
        )
        assert solution.margin == minimax(state)
        assert solution.best == tuple(a for a, value in solution.values.items() if value == solution.margin)


def test_there_are_48862_deals_and_their_chances_add_up():
    deals = dict(game.deals())
    assert (len(deals), sum(deals.values())) == (48_862, 1)
    # Five Is of 15 cards, then four Ks and the S of 10, then one of the 10 orders of TTTCC.
    assert deals[game.from_position(("IIIII", "KKKKS"), "TCTCT")] == Fraction(1, 3003 * 252 * 10)


def test_the_long_game_is_not_solved():
    with pytest.raises(RulesError, match="short game"):
        game.solve(game.new_game(rules=Rules(mode="long")))
