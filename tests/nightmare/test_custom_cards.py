import attrs
import pytest

from gameengines import FormatError, RulesError, bots, dumps, loads, nightmare, play
from gameengines.nightmare import DECKS, Card, Rules, from_position, ops
from tests.helpers import after
from tests.nightmare.boards import board, seen


@attrs.frozen
class Tax(ops.Operation):
    amount: int | ops.Number

    def options(self, table, picks):
        return None if picks else table.card_options(card for card in table.ring if card.bits)

    def apply(self, table, picks):
        for owner in table.card(picks[0].target).bits:
            table.damage(owner, table.value(self.amount))


TAX = Card("TAX", copies=9, numbers=[2], effect=[Tax(ops.Number(1))], text="{1} a bit {0} {1:>999} {x}")


def test_an_invented_operation_asks_acts_and_is_described():
    record = after(board("TAX:0 ZAP:11", extra=[TAX]), "run")
    assert nightmare.prompt(seen(record)).endswith("2 a bit {0} {1:>999} {x}")
    assert seen(after(record, "card 2")).points == (10, 6)


def test_a_game_with_changed_cards_saves_and_loads():
    deck = [
        attrs.evolve(card, numbers=(1,)) if card.name == "ACQUIRE" else card for card in DECKS["revised"][:-3]
    ]
    record = play(nightmare.new_game(seed=1, rules=Rules(deck=[*deck, TAX])), [bots.uniform] * 2, seed=1)
    assert loads(dumps(record), types=[Tax]) == record
    with pytest.raises(FormatError, match="'Tax' is not one of"):
        loads(dumps(record))


def test_cards_that_run_for_ever_unasked_end_in_a_stalemate():
    pump = Card("PUMP", effect=[ops.Gain(1), ops.Damage(1, "you")], runs="always")
    assert board("PUMP:01", extra=[pump]).outcome.reason == "stalemate"


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Rules(players=7), "players must be a whole number from 2 to 6"),
        (lambda: Rules(goto="near"), "goto"),
        (lambda: Rules(deck=DECKS["revised"] * 2), "Two cards"),
        (lambda: from_position(["ZAPP"]), "Did you mean 'ZAP'"),
        (lambda: from_position([]), "at least one card"),
        (lambda: from_position("ZAP"), "list of card names"),
        (
            lambda: nightmare.new_game(rules=Rules(deck=DECKS["revised"][:3])),
            "takes 14 cards, but the deck has 6",
        ),
        (lambda: Card("X", effect=ops.Gain(ops.Number(1))), "has 0 numbers"),
        (lambda: Card("X", numbers=[21], effect=()), "0 to 20"),
        (lambda: Card("X", effect=[print]), "Operation"),
        (lambda: Card("", effect=()), "name"),
    ],
)
def test_impossible_rules_name_their_cause(make, cause):
    with pytest.raises(RulesError, match=cause):
        make()


def test_any_kind_of_integer_is_an_amount():
    class Two:
        def __index__(self):
            return 2

    assert type(ops.Gain(Two()).amount) is int
