"""A whole game's work is counted, whatever the cards."""

import pytest

from gameengines import RulesError, bots, dumps, loads, nightmare, play
from gameengines.nightmare import Card, Rules, ops
from gameengines.nightmare.machine import flow
from tests.helpers import after, events
from tests.nightmare.boards import board

CHURN = Card("CHURN", effect=[ops.Repeat(20, ops.Gain(1)), ops.Repeat(20, ops.Damage(1, "you"))])


def work(record):
    return record.start.board.work_left - record.state.board.work_left


@pytest.mark.parametrize(
    ("program", "units"),
    [
        ("ACQUIRE:01", 3),  # the run, its operation and its event
        ("FUTURE=1:01 ACQUIRE", 8),  # and a copy: its operation, 2 for the card, its start and its event
        ("INCREMENT:01" + " POWER_SURGE" * 16, 4),  # 33 options
        ("TIME_DELAY:01 ZAP:" + "1" * 14, 3),  # 16 options
    ],
)
def test_what_counts_as_work(program, units):
    assert work(after(board(program, edition="revised2"), "run")) == units


def test_costly_cards_end_the_game_by_a_named_rule_that_a_save_and_a_log_agree_on(monkeypatch):
    monkeypatch.setattr(flow, "MAX_WORK", 2000)
    record = play(nightmare.from_position(["CHURN"] * 2, rules=Rules(deck=[CHURN])), [bots.first] * 2)
    assert (record.outcome.winner, record.outcome.reason, len(record.actions)) == (None, "work_limit", 27)
    assert record.steps()[-1].state == record.state == loads(dumps(record)).state
    assert "too many operations" in record.log().splitlines()[-1]


def test_cards_that_never_ask_are_counted_too(monkeypatch):
    monkeypatch.setattr(flow, "MAX_WORK", 500)
    idle = Card("IDLE", effect=(), runs="always")
    record = after(board("ZAP:0 IDLE:" + "01" * 10 + " IDLE:" + "01" * 10, extra=[idle]), *["pass"] * 13)
    assert record.outcome.reason == "work_limit"
    assert len(events(record, "ran")) == 501


def test_a_game_of_very_many_cards_gets_a_share_of_the_work():
    assert [flow.MAX_WORK // flow.work_allowed(cards) for cards in (43, 63, 64, 1000)] == [1, 1, 2, 16]


def test_a_position_is_bounded_before_it_is_read():
    with pytest.raises(RulesError, match="1000 cards at most"):
        nightmare.from_position(iter(lambda: "ZAP", None))
