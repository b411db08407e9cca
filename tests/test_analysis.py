"""Values, reviews and levels."""

import io
import math
import random
import statistics
import sys
import textwrap
from collections import Counter

import attrs
import pytest

from docs.examples import guess
from gameengines import (
    IllegalActionError,
    Record,
    RulesError,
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
from gameengines.analysis import sampling
from gameengines.cli import main
from tests.benchmarks.hints import one_winning_line, sharing
from tests.celestial.fighters import fighter


def mover_view(state):
    return state.game.view(state, state.game.to_move(state))


def nightmare_search(iterations):
    return attrs.evolve(nightmare.SPEC.bots["search"], iterations=iterations)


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


def test_a_move_that_wins_at_once_outranks_those_that_win_later():
    position = {"program": ["ACQUIRE", "ACQUIRE", "ZAP"], "bits": [[0], [0], [1]], "points": [19, 5]}
    view = mover_view(nightmare.SPEC.start({"position": position}, seed=0))
    for seed in range(3):
        hint = analysis.analyse(view, seed=seed, search=nightmare_search(60))
        assert [(str(each.action), each.value) for each in hint] == [("run", 1), ("pass", 1)]


def test_intervals_cover_the_truth_at_least_as_often_as_they_claim():
    # Of three numbers, guessing the middle wins only at once; guessing an end leaves the other a coin's toss.
    truth, view = {1: 2 / 3, 2: 1 / 3, 3: 2 / 3}, mover_view(guess.SPEC.start({"highest": 3}, seed=0))
    values = [each for n in range(40) for each in analysis.analyse(view, seed=n, search=bots.Search(72))]
    assert sum(each.low <= truth[each.action] <= each.high for each in values) / len(values) >= 0.95
    assert statistics.fmean(each.high - each.low for each in values) < 0.5  # and so are not noise


@pytest.mark.parametrize("size", [3, 6, 9, 24])
def test_an_interval_covers_every_chance_of_all_or_nothing(size):
    intervals = [sampling.interval([1] * wins + [0] * (size - wins)) for wins in range(size + 1)]
    for chance in [percent / 100 for percent in range(101)]:
        covering = [wins for wins, (low, high) in enumerate(intervals) if low <= chance <= high]
        assert sum(math.comb(size, n) * chance**n * (1 - chance) ** (size - n) for n in covering) >= 0.95


def test_the_one_winning_line_is_found_with_every_seed():
    for seed in range(2):
        run, idle = analysis.analyse(one_winning_line(), seed=seed)
        assert (str(run.action), run.low > 0.8, idle.high < 0.2) == ("run", True, True)


def test_seeds_agree_where_only_some_trees_find_the_winning_line():
    hints = [analysis.analyse(one_winning_line(), seed=n, search=nightmare_search(96)) for n in range(8)]
    runs = [each for hint in hints for each in hint if str(each.action) == "run"]
    assert 0.2 < statistics.fmean(each.value for each in runs) < 0.9
    assert sharing(runs) >= 7


def test_a_noisy_value_is_not_recommended():
    view = mover_view(guess.SPEC.start({"highest": 20}, seed=0))
    hint = analysis.analyse(view, seed=1, search=bots.Search(10))
    assert (len(hint), hint.for_client()["choices"]) == (20, [])
    assert "no choice can be recommended" in str(hint)
    hint = analysis.analyse(view, seed=1, search=bots.Search(60))
    assert len(hint.recommended) == 3
    assert min(each.high - each.low for each in hint[10:]) > 0.5
    best = str(hint[0].action)
    assert hint.message("ja", keys={str(n): f"k{n}" for n in range(21)}).split()[:2] == [f"k{best}.", best]


def test_a_blind_search_drops_no_action_on_a_few_coin_tosses(monkeypatch):
    imagined = Counter()

    def imagine(search, view, world, action, node, mode):
        imagined[action] += mode == "exploit"
        return float(random.Random(f"{world} {action}").random() < chances.get(action, 0.33))

    monkeypatch.setattr(sampling, "imagine", imagine)
    monkeypatch.setattr(sampling, "forced_results", lambda *_: {})
    view, chances = mover_view(guess.SPEC.start({"highest": 18}, seed=0)), {7: 0.6}
    hint = analysis.analyse(view, seed=0)
    assert min(imagined.values()) >= 30
    assert (hint[0].action, hint.for_client()["verdict"]) == (7, "")
    chances.clear()
    assert "too close to call" in str(analysis.analyse(view, seed=0))


def test_a_deal_is_called_lost_from_the_start_exactly_when_it_is():
    deals = [combinator.new_game(seed=seed) for seed in range(6)]
    lost = [combinator.solve(deal).margin < 0 for deal in deals]
    assert any(lost)
    assert not all(lost)
    for deal, is_lost in zip(deals, lost, strict=True):
        hint, found = analysis.analyse(mover_view(deal)), analysis.review(play(deal, ["first"] * 2), 0)
        assert ("lost from the start" in str(hint), "lost from the start" in str(found)) == (is_lost, is_lost)
        assert ("最初から" in hint.message("ja"), "最初から" in found.message("ja")) == (is_lost, is_lost)


def test_values_are_for_every_legal_action_and_repeat_with_a_seed():
    view, search = mover_view(nightmare.new_game(seed=1)), nightmare_search(3)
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
    view = record.at(1).view(0)
    assert textwrap.indent(str(view), "    ") in str(found)
    assert view.game.prompt(view).splitlines()[0] not in found.for_client()["mistakes"][0]["text"]
    assert not analysis.review(record, 1, seed=1).mistakes


@pytest.mark.parametrize(("iterations", "skips"), [(5, True), (60, False)])
def test_a_review_of_a_long_game_keeps_to_one_budget_and_reports_progress(iterations, skips):
    record = play(nightmare.new_game(seed=2), ["uniform"] * 2, seed=2)
    imagined, seen = [], []
    search = bots.Search(iterations, evaluate=lambda view: imagined.append(view) or (0.5, 0.5))
    found = analysis.review(record, 0, seed=1, search=search, progress=lambda *done: seen.append(done))
    assert 0 < len(imagined) <= 16 * iterations
    assert (bool(found.skipped), "left out" in str(found)) == (skips, skips)
    assert (seen == sorted(seen), len(seen) > 5, seen[-1]) == (True, True, (100, 100))
    assert analysis.review(record.at(4), 0, search=attrs.evolve(search, cost=lambda _: math.inf)).skipped == 2
    with pytest.raises(RulesError, match="effort"):
        analysis.review(record, 0, effort=math.nan)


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
