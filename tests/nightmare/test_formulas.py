"""Cards with conditions and computed amounts, and positions from a rules file."""

import pickle

import pytest

from gameengines import Record, RulesError, dumps, loads, nightmare, testing

SPEC = nightmare.SPEC
BEHIND = {
    "type": "If",
    "condition": "points self < points opp",
    "effect": [{"type": "Gain", "amount": "{1}"}],
}
POSITION = {"program": ["NEW", "ZAP", "COPY"], "bits": [[0, 1, 1], [1], [0]], "points": [5, 12]}


def options(*effect, **position):
    return {"cards": {"NEW": {"numbers": [3], "effect": effect}}, "position": POSITION | position}


def run(*effect, **position):
    return Record(SPEC.start(options(*effect, **position), seed=1)).submit("run", by=0)


def points(record):
    return nightmare.view(record.state, None).points


def test_a_condition_decides_and_the_log_says_when_it_fails():
    assert points(run(BEHIND)) == (8, 12)
    assert points(ahead := run(BEHIND, points=[12, 5])) == (12, 5)
    assert "condition of #1 NEW does not hold" in ahead.log()
    otherwise = BEHIND | {"otherwise": [{"type": "Damage", "amount": 1, "to": "you"}]}
    assert points(run(otherwise, points=[12, 5])) == (11, 5)


@pytest.mark.parametrize(
    ("formula", "amount"),
    [
        ("length (owners host)", 3),
        ("{1} * 2 + 1", 7),
        ("count (\\c -> self in owners c) program", 2),
        ("if name (ahead 1 host) == ZAP then 1 else 2", 1),
        ("0 - 4", 0),
        ("1000", 20),
        ("nth 9 (numbers host)", 0),
    ],
)
def test_amounts(formula, amount):
    assert points(run({"type": "Damage", "amount": formula})) == (5, 12 - amount)


def test_an_amount_is_worked_out_once_for_everyone():
    assert points(run({"type": "Gain", "amount": "points self", "to": "everyone"})) == (10, 17)


def test_a_copy_reads_the_copied_numbers_and_the_copying_cards_bits():
    record = run({"type": "Gain", "amount": "{1} + length (owners host)"}, counter=3)
    assert points(record) == (5 + 3 + 1, 12 - 1)


def test_a_formula_that_costs_too_much_ends_the_game():
    formula = "length program"
    for name in "abcd":
        formula = f"sum(map(\\{name}->{formula})program)"
    record = run({"type": "Gain", "amount": formula}, program=["NEW"] * 30, bits=[[0, 1]] * 30)
    assert record.outcome.reason == "work_limit"


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ("lenght program", "Did you mean 'length'"),
        ("points self > 2", "Expected a number"),
        ("if chance 1 2 then 1 else 0", "without 'chance'"),
        ("1); amount (2", "one expression"),
        ("{2} + 1", "does not have"),
        ("", "a formula of up to"),
    ],
)
def test_a_bad_formula_is_refused_with_its_card(formula, said):
    with pytest.raises(RulesError, match=f"(?s)NEW.*{said}"):
        run({"type": "Gain", "amount": formula})


def test_such_a_game_conforms():
    effect = [BEHIND, {"type": "Damage", "amount": "length (owners host)"}]
    testing.check_game(
        SPEC, options={"cards": {"NEW": {"numbers": [3], "copies": 9, "effect": effect}}}, games=1
    )


@pytest.mark.parametrize("position", [{}, {"counter": 3}, {"bits": None}, {"deck": ["BUG"], "points": None}])
def test_a_position_saves(position):
    start = SPEC.start(options(BEHIND, **position))
    record = Record(start).then(nightmare.legal_actions(start)[0])
    assert loads(dumps(record)) == record == pickle.loads(pickle.dumps(record))


@pytest.mark.parametrize(
    ("position", "key"),
    [
        ({"bits": [[0], [1]]}, "bits"),
        ({"bits": [[0], [0], []]}, "bits"),
        ({"bits": [[0], [1], [2]]}, "bits"),
        ({"points": [5, 20]}, "points"),
        ({"counter": 4}, "counter"),
        ({"counter": 1, "bits": None}, "counter"),
    ],
)
def test_a_bad_position_names_its_key(position, key):
    with pytest.raises(RulesError, match=f"position.{key}"):
        SPEC.variant(options(BEHIND, **position))
