from collections import Counter
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gameengines import bots, dumps, loads, nightmare, play, testing, to_json
from gameengines.nightmare import DECKS, EXTRA_CARDS, Rules
from gameengines.nightmare.state import deck_of
from tests.nightmare.boards import board

rules = st.builds(
    Rules,
    players=st.integers(2, 6),
    goto=st.sampled_from(["fixed", "range", "either_way", "far"]),
    deck=st.sampled_from(
        [(*deck, *extra) for deck in DECKS.values() for extra in ((), EXTRA_CARDS.values())]
    ),
)


@st.composite
def games(draw):
    """A finished game, in which anyone may resign at any moment of its drawn part."""
    record = draw(testing.records(partial(nightmare.new_game, rules=draw(rules))))
    if record.outcome is None and draw(st.booleans()):
        still_in = [seat for seat, out in enumerate(record.view(None).out) if not out]
        record = record.resign(draw(st.sampled_from(still_in)))
    return play(record, ["uniform"] * record.rules.players, seed=0)


@given(games())
def test_cards_are_conserved_and_bits_and_points_change_only_as_events_say(record):
    bits, points = Counter(), dict(enumerate(nightmare.view(record.start, None).points))
    for step in record.steps():
        for event in step.events:
            match event.kind:
                case "claimed":
                    bits[event.card, event.target] += 1
                case "bit_added":
                    bits[event.card, event.player] += 1
                case "bit_removed":
                    bits[event.card, event.player] -= 1
                case "bit_moved":
                    bits.update({(event.card, event.player): -1, (event.to, event.player): 1})
                case "bit_recoloured":
                    bits.update({(event.card, event.player): -1, (event.card, event.target): 1})
                case "card_removed":
                    bits.subtract((event.card, owner) for owner in event.bits)
                case "eliminated":
                    bits = Counter(
                        {place: count for place, count in bits.items() if place[1] != event.player}
                    )
                case "gained" | "damaged":
                    points[event.player] += event.amount if event.kind == "gained" else -event.amount
        view = nightmare.view(step.state, None)
        assert bits == Counter((card.id, owner) for card in view.program for owner in card.bits)
        assert tuple(points.values()) == view.points
        everywhere = [*(card.name for card in view.program), *view.undrawn, *view.discards]
        assert Counter(everywhere) == {card.name: card.copies for card in view.rules.deck}
    assert loads(dumps(record)).state == record.state


@given(rules.flatmap(lambda rules: testing.states(partial(nightmare.new_game, rules=rules))))
def test_the_order_of_the_deck_never_reaches_a_view(state):
    reordered = nightmare.State(state.board, deck_of(state)[::-1])
    assert to_json(nightmare.view(state, 0)) == to_json(nightmare.view(reordered, 0))
    assert list(nightmare.view(state, 0).undrawn) == sorted(deck_of(state))


@pytest.mark.parametrize("number", [0, 20])
@pytest.mark.parametrize("seed", range(6))
def test_rings_of_control_cards_end_by_a_rule(number, seed):
    kinds = [f"{name}={number}" for name in ("COPY", "FUTURE", "FLOATER", "GOTO")] + ["REVERSE_PROGRAM"]
    names = [kinds[seed]] * 8 if seed < len(kinds) else kinds * 3
    start = board(" ".join(f"{name}:{place % 2}" for place, name in enumerate(names)))
    assert play(start, [bots.first] * 2).outcome.reason in ("stalemate", "ply_limit")
