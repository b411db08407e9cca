"""Games that NISHIO Hirokazu published in March 2009, and random ones from a separate model of the rules."""

import pytest

from gameengines.nightmare import DECKS, EXTRA_CARDS, Rules, from_position
from tests.helpers import cases, replay


def facts(view):
    program = [[card.id, card.name, list(card.numbers), list(card.bits)] for card in view.program]
    return {"points": list(view.points), "counter": view.counter, "program": program}


@pytest.mark.parametrize(
    "case", cases("nightmare/cases/played.json") + cases("nightmare/cases/playthroughs.json")
)
def test_game(case):
    options = dict(case["rules"])
    deck = (*DECKS[options.pop("edition", "revised")], *map(EXTRA_CARDS.get, options.pop("extra_cards", [])))
    replay(
        from_position(case["program"], case["deck"], rules=Rules(deck=deck, **options)), case["steps"], facts
    )
