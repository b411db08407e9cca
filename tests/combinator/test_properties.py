from collections import Counter
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gameengines import combinator as game
from gameengines import testing
from gameengines.combinator import DECKS, Card, Rules
from tests.helpers import after, events, mover_view

DIVERGING = (Card("W x y = x y y", copies=9), *DECKS["standard"])
rules = st.builds(
    Rules,
    mode=st.sampled_from(["short", "long"]),
    deck=st.sampled_from([*DECKS.values(), DIVERGING]),
    reversals=st.sampled_from([(), ("space", "queue")]),
    identity_after=st.sampled_from([0, 200]),
    turn_limit=st.just(60),
)
games = rules.flatmap(lambda rules: testing.records(partial(game.new_game, rules=rules), finished=True))

# A naive reducer: a term is a card's name or a pair (function, argument), and each law is written by hand.
LAWS = {
    "I": lambda x: x,
    "K": lambda x, y: x,
    "T": lambda x, y: (y, x),
    "C": lambda x, y, z: ((x, z), y),
    "S": lambda x, y, z: ((x, z), (y, z)),
    "R": lambda w, x, y, z: (((z, y), x), w),
    "V": lambda x: "V",
}
ALL_CARDS = Rules(deck=(*DECKS["v"], DECKS["r"][-1]))
terms = st.recursive(st.sampled_from([*LAWS]), lambda inner: st.tuples(inner, inner), max_leaves=12)


def reduce_once(term):
    arguments = []
    while isinstance(term, tuple):
        term, arguments = term[0], [term[1], *arguments]
    arity = LAWS[term].__code__.co_argcount
    if len(arguments) < arity:
        return None
    term = LAWS[term](*arguments[:arity])
    for argument in arguments[arity:]:
        term = term, argument
    return term


def show(term):
    if isinstance(term, str):
        return term
    return f"{show(term[0])} {term[1] if isinstance(term[1], str) else f'({show(term[1])})'}"


@given(terms, st.sampled_from([*LAWS]))
def test_the_evaluator_agrees_with_a_naive_reducer(term, card):
    record = after(game.from_position(("", ""), card, show(term), rules=ALL_CARDS), "pass")
    term, expected = (term, card), []
    while (term := reduce_once(term)) is not None:
        expected.append(show(term))
        if len(expected) > 100 or sum(map(str.isalpha, expected[-1])) > 200:
            assert record.outcome.reason == "divergence"
            return
    assert [event.space for event in events(record, "rewrote")] == expected


@pytest.mark.parametrize("name", LAWS)
@given(data=st.data())
def test_each_combinator_obeys_its_law(name, data):
    # R takes four arguments, so neither it nor `R c` reduces any further.
    inert = st.just("R") | st.tuples(st.just("R"), st.sampled_from([*LAWS]))
    arguments = [data.draw(inert) for _ in range(LAWS[name].__code__.co_argcount)]
    term = name
    for argument in arguments:
        term = term, argument
    record = after(game.from_position(("", ""), "K", show(term), rules=ALL_CARDS), "pass")
    assert events(record, "rewrote")[0].space == show((LAWS[name](*arguments), "K"))


@given(games)
def test_every_game_ends_and_conserves_its_cards(record):
    for step in record.steps():
        view = game.view(step.state, None)
        places = [*view.unseen, *view.queue, *view.space.cards, *view.captured[0], *view.captured[1]]
        assert Counter(places) == {card.name: card.copies for card in view.rules.deck}
        for player in 0, 1:
            own = game.view(step.state, player)
            scoring = own.hand if view.rules.mode == "long" else own.captured[player]
            assert sum(view.rules.card(card).points for card in scoring) == view.scores[player]
            assert len(own.hand) == view.hand_sizes[player]
    assert record.outcome.reason in {"points", "identity", "no_cards", "turn_limit", "divergence"}
    assert len(record.actions) <= 60


@given(testing.records(game.new_game, finished=True))
def test_the_standard_space_has_four_rows_at_most(record):
    assert max(len(mover_view(step.state).space.rows) for step in record.steps()) <= 4


@given(games, st.integers(0, 99))
def test_a_sample_agrees_with_the_pool_and_the_scores(record, seed):
    state = record.steps()[seed % len(record.actions)].state
    for player in None, 0, 1:
        view = game.view(state, player)
        sample = game.sample_state(view, seed=seed)
        assert game.view(sample, player) == view
        hands = [game.view(sample, seat).hand for seat in (0, 1)]
        known = view.captured[0] + view.captured[1] if view.rules.mode == "long" else ()
        assert Counter(hands[0] + hands[1]) <= Counter(game.view(state, None).unseen + known)
        assert tuple(map(len, hands)) == view.hand_sizes
        if view.rules.mode == "long":
            assert tuple(sum(view.rules.card(card).points for card in hand) for hand in hands) == view.scores
