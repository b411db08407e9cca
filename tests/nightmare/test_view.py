"""A view has each public fact that changes what an action does."""

from hypothesis import given, settings

from gameengines import nightmare, testing, to_json
from tests.helpers import after
from tests.nightmare.boards import board, seen


def test_the_wounds_say_what_a_pointer_would_pass_on():
    record = after(board("ZAP=3:0 ACQUIRE:0 POINTER=2:1"), "run", "run")
    view = seen(record)
    assert view.wounds == ((0, 0), (0, 0), (0, 3))
    assert view.points[0] - seen(after(record, "run")).points[0] == sum(each[1] for each in view.wounds[1:3])


def test_the_acting_bit_and_those_that_wait():
    record = board("ACQUIRE:010 ZAP:1")
    views = [seen(after(record, *["pass"] * passes)) for passes in range(4)]
    assert [(view.acting_bit, view.waiting_bits) for view in views] == [(1, 2), (2, 1), (3, 0), (1, 0)]
    assert [view.arrivals for view in views] == [1, 1, 1, 2]
    assert nightmare.view(nightmare.new_game(), 0).acting_bit is None


def test_a_jump_that_is_set_shows_while_the_activation_goes_on():
    effect = (*nightmare.Rules().card("GOTO").effect, *nightmare.Rules().card("ZAP").effect)
    leap = nightmare.Card("LEAP", numbers=(2,), effect=effect, text="Jump, and zap.")
    view = seen(after(board("LEAP:0 BUG:1 ACQUIRE:2", extra=[leap], players=3), "run"))
    assert (view.question, view.jump, view.loops) == ("player", 3, (1, 0, 0))
    assert to_json(view)["jump"] == 3


@settings(max_examples=15)
@given(testing.records(nightmare.new_game))
def test_the_stalemate_count_falls_only_when_points_change(record):
    views = [record.at(0).view(None), *(nightmare.view(step.state, None) for step in record.steps())]
    for before, later, step in zip(views, views[1:], record.steps(), strict=False):
        if not any(event.kind in ("gained", "damaged") for event in step.events):
            assert before.arrivals <= later.arrivals <= 200
