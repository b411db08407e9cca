"""Values, reviews and levels."""

import io
import random
import sys

import attrs
import pytest

from docs.examples import guess
from gameengines import (
    IllegalActionError,
    Record,
    analysis,
    arena,
    bots,
    catalog,
    celestial,
    combinator,
    dumps,
    nightmare,
    play,
    to_json,
)
from gameengines.cli import main
from tests.celestial.fighters import fighter


def mover_view(state):
    return state.game.view(state, state.game.to_move(state))


def test_short_combinator_is_valued_as_the_solver_does():
    for seed in range(10):
        record = play(combinator.new_game(seed=seed), [bots.uniform] * 2, seed=seed)
        state = record.at(seed % 8).state
        margins, sign = combinator.solve(state).values, -1 if seed % 2 else 1
        values = analysis.analyse(mover_view(state))
        assert {each.action: (each.value, each.low, each.high, each.exact) for each in values} == {
            action: (*[0.5 if not margin else float(sign * margin > 0)] * 3, True)
            for action, margin in margins.items()
        }
        assert values[0].action in combinator.solve(state).best


def finishing_blow():
    """Player 0 moves first, and only 斬撃 wins before the other's 斬撃 does."""
    a, b = fighter("剣", "斬撃", vitality=2), fighter("剣", "斬撃", vitality=2)
    return Record(celestial.new_game(a, b, dice=[6, 1], seed=1)).submit("begin", by=0)


def test_an_immediate_win_comes_first():
    best, other = analysis.analyse(mover_view(finishing_blow().state), seed=1)
    assert (str(best.action), best.value, str(other.action)) == ("use 1", 1, "end")
    assert other.high < 0.15


def test_intervals_cover_the_truth_about_as_often_as_they_claim():
    # Of three numbers, guessing the middle wins only at once; guessing an end leaves the other a coin's toss.
    truth, view = {1: 2 / 3, 2: 1 / 3, 3: 2 / 3}, mover_view(guess.SPEC.start({"highest": 3}, seed=0))
    values = [
        each for seed in range(40) for each in analysis.analyse(view, seed=seed, search=bots.Search(60))
    ]
    assert 0.9 <= sum(each.low <= truth[each.action] <= each.high for each in values) / len(values) < 1


def test_values_are_for_every_legal_action_and_repeat_with_a_seed():
    view, search = (
        mover_view(nightmare.new_game(seed=1)),
        attrs.evolve(nightmare.SPEC.bots["search"], iterations=8),
    )
    values = analysis.analyse(view, seed=1, search=search)
    assert {each.action for each in values} == {*view.legal_actions}
    assert all(0 <= each.low <= each.value <= each.high <= 1 for each in values)
    assert values == analysis.analyse(view, seed=1, search=search)
    with pytest.raises(IllegalActionError):
        analysis.analyse(nightmare.view(nightmare.new_game(seed=1), 1))


def test_a_review_finds_a_planted_blunder():
    record = play(finishing_blow().submit("end", by=0), [bots.first] * 2)
    found = analysis.review(record, 0, seed=1)
    assert [(each.ply, str(each.played), str(each.best)) for each in found.mistakes] == [(1, "end", "use 1")]
    assert found.mistakes[0].loss > 0.9
    assert "斬撃" in found.message("ja")
    assert to_json(found)["mistakes"][0]["ply"] == 1
    assert not analysis.review(record, 1, seed=1).mistakes


def test_a_review_finds_nothing_in_perfect_play_and_takes_no_noise_for_a_mistake():
    for seed in range(5):
        record = play(combinator.new_game(seed=seed), [combinator.perfect] * 2, seed=seed)
        assert not any(analysis.review(record, player).mistakes for player in (0, 1))
        equals = Record(guess.SPEC.start({"highest": 3}, seed=seed)).submit("1", by=0)
        assert not analysis.review(equals, 0, seed=seed).mistakes


def test_the_command_gives_a_hint_and_a_review(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("hint\nquit\n"))
    assert main(["play", "combinator", "--seed", "1", "--bot", "easy"]) == 0
    assert "best play" in capsys.readouterr().out
    (save := tmp_path / "game").write_text(
        dumps(play(finishing_blow().submit("end", by=0), [bots.first] * 2))
    )
    assert main(["replay", str(save), "--review", "0", "--workers", "1"]) == 0
    assert "Move 2: " in capsys.readouterr().out


@pytest.mark.parametrize(("name", "games"), [("combinator", 100), ("nightmare", 6), ("celestial", 30)])
def test_medium_beats_easy(name, games):
    spec = catalog()[name]
    variant = spec.variant({"characters": ["Duelist"] * 2} if name == "celestial" else {})
    wins = arena.run(variant.new_game, [spec.bots["medium"], spec.bots["easy"]], games=games, seed=1).wins
    assert wins[0] > wins[1]


def test_hard_sets_traps_and_never_gives_up_a_result():
    hard, results = combinator.SPEC.bots["hard"], {}
    lost = [
        state for seed in range(60) if combinator.solve(state := combinator.new_game(seed=seed)).margin < 0
    ]
    for bot in hard, combinator.perfect:
        games = [play(state, [bot, bots.uniform], seed=seed) for state in lost for seed in range(4)]
        results[bot] = sum(game.outcome.winner == 0 for game in games)
    assert results[hard] > results[combinator.perfect]
    for state in [combinator.new_game(seed=seed) for seed in range(5)]:
        view = mover_view(state)
        values = {each.action: each.value for each in analysis.analyse(view)}
        assert values[hard(view, random.Random(0))] == max(values.values())
