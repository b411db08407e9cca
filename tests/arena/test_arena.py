import json
import multiprocessing
import pickle
import re
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import pytest
from dask.distributed import Client, LocalCluster

from gameengines import (
    IllegalActionError,
    PlanLimitError,
    RulesError,
    Text,
    arena,
    bots,
    celestial,
    combinator,
    nightmare,
    play,
    study,
    to_json,
)
from gameengines.arena import tasks
from gameengines.arena.results import wilson
from tests.starts import PRESETS


def studies(executor):
    three = partial(nightmare.new_game, rules=nightmare.Rules(players=3))
    players = [nightmare.compile_plan("if chance 1 2 then claim ACQUIRE"), bots.uniform, bots.first]
    return (
        arena.run(three, players, games=12, seed=1, executor=executor, keep_records=True),
        arena.run(combinator.new_game, [bots.first, bots.uniform], games=12, seed=1, executor=executor),
        celestial.odds(PRESETS["Warden"], PRESETS["Mirror"], games=12, seed=1, executor=executor),
        study.run(
            "combinator", {"short": {}, "long": {"mode": "long"}}, games=4, pairs=1, seed=1, executor=executor
        ),
        study.tournament("combinator", {"s": "play S;", "k": "play K;"}, games=2, seed=1, executor=executor),
    )


def test_results_are_the_same_on_threads_processes_and_dask():
    serial = studies(None)
    with ThreadPoolExecutor(3) as threads:
        assert studies(threads) == serial
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as processes:
        assert studies(processes) == serial
    cluster = LocalCluster(
        n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with cluster, Client(cluster) as client:
        assert studies(client.get_executor()) == serial
        unnamed = partial(arena.run, combinator.new_game, [lambda view, rng: view.legal_actions[-1]] * 2)
        assert unnamed(games=2, seed=1, executor=client.get_executor()) == unnamed(games=2, seed=1)


def test_the_totals_agree_with_the_records():
    seen = []
    results = arena.run(
        combinator.new_game,
        [combinator.perfect, bots.first],
        games=40,
        seed=2,
        keep_records=True,
        progress=lambda *p: seen.append(p),
    )
    winners = [record.outcome.winner for record in results.records]
    assert results.wins_by_seat == (winners.count(0), winners.count(1))
    assert results.wins[0] == sum(winner == game % 2 for game, winner in enumerate(winners)) > results.wins[1]
    assert (results.draws, results.reasons, results.lengths, results.mean_length) == (
        winners.count(None),
        {"points": 40},
        {15: 40},
        15,
    )
    assert seen == [(done, 40) for done in range(1, 41)]
    assert f"{results.wins[0] / 40:.1%}" in results.table("ja", ["完璧", "先頭"]).splitlines()[1]


def test_without_rotation_bots_keep_their_seats_and_no_records_are_kept():
    results = arena.run(combinator.new_game, [bots.uniform] * 2, games=20, seed=0, rotate=False)
    assert results.seat_interval(1, 0.9) == results.interval(1, 0.9) == wilson(results.wins[1], 20, 0.9)
    assert (results.wins, results.records) == (results.wins_by_seat, ())


def test_a_plan_that_passes_its_limits_forfeits_and_the_run_goes_on():
    def greedy(view, rng):
        raise PlanLimitError("too_many_steps", Text("Too much."), player=view.player)

    results = arena.run(combinator.new_game, [bots.first, greedy], games=4, seed=0)
    assert (results.wins, results.forfeits, results.reasons) == ((4, 0), (0, 4), {"resigned": 4})
    assert "Forfeits" in str(results)


def test_wilson_intervals():
    assert wilson(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_a_round_robin_ranks_its_entrants():
    entrants = {"first": bots.first, "perfect": combinator.perfect, "uniform": bots.uniform}
    standings = arena.round_robin(
        entrants, lambda a, b: arena.run(combinator.new_game, [a, b], games=30, seed=0)
    )
    assert len(standings.pairs) == 3
    best, pairs = standings.standings[0], standings.pairs
    assert best.wins == pairs["first", "perfect"].wins[1] + pairs["perfect", "uniform"].wins[0]
    assert str(standings).splitlines()[1].split()[:2] == ["1", "perfect"]


@pytest.mark.parametrize(
    ("players", "games"), [([bots.first] * 2, 0), ([bots.first], 1), ([bots.first, None], 1), ([], 1)]
)
def test_bad_arguments_are_refused(players, games):
    with pytest.raises(RulesError):
        arena.run(combinator.new_game, players, games=games, seed=0)


def stubborn(view, rng):
    return "pass" if view.ply > 3 else view.legal_actions[0]


def broken(view, rng):
    return 1 / 0


def test_a_bad_answer_names_the_bot_the_game_and_the_seeds_that_replay_it():
    players = [bots.uniform, stubborn]
    with pytest.raises(IllegalActionError, match=r"bot 1 \(stubborn\).* game 0 .* seed 7") as caught:
        arena.run(combinator.new_game, players, games=3, seed=7)
    assert "ボット1" in caught.value.message("ja")
    recipe = re.search(r"play\(.*\)", str(caught.value))[0]
    with pytest.raises(IllegalActionError) as again:
        eval(recipe, {"play": play, "start": combinator.new_game, "bots": players})
    assert again.value.code == caught.value.code


def test_a_bots_own_exception_keeps_its_type_and_gains_a_note():
    with pytest.raises(ZeroDivisionError) as caught:
        arena.run(combinator.new_game, [broken, bots.first], games=3, seed=7)
    assert "bot 0 (broken)" in pickle.loads(pickle.dumps(caught.value)).__notes__[0]


@pytest.mark.parametrize("bot", [stubborn, broken])
def test_the_caller_may_choose_forfeits(bot):
    results = arena.run(combinator.new_game, [bot, bots.first], games=4, seed=0, on_error="forfeit")
    assert (results.wins, results.forfeits) == ((0, 4), (4, 0))


def test_a_table_shows_seats_endings_and_namesakes_in_cp932():
    results = arena.run(combinator.new_game, [bots.first] * 2, games=1, seed=0, keep_records=True)
    assert results.wins == results.wins_by_seat
    english, japanese = (results.table(lang, ["Ann", "Ann"]) for lang in ("en", "ja"))
    assert all(part in english for part in ("seat 1", "Ann[0]", "Ann[1]", "1 on points"))
    assert "得点勝負 1".encode("cp932") in japanese.encode("cp932")
    data = json.loads(json.dumps(to_json(results)))
    assert (data["wins"], data["lengths"], "records" in data) == ([*results.wins], {"15": 1}, False)


class Costly:
    opened = 0

    def __init__(self, ballast=b""):
        self.ballast = ballast

    def __setstate__(self, state):
        Costly.opened += 1


def test_a_worker_opens_what_tasks_share_once_and_keeps_a_bounded_amount():
    shared, before = Costly(), Costly.opened
    for number in range(5):
        pickle.loads(pickle.dumps(tasks.Task(partial(print, number), (shared,))))
    assert Costly.opened == before + 1
    for number in range(5):
        pickle.loads(pickle.dumps(tasks.Task(print, (Costly(bytes([number]) * 400_000),))))
    pickle.loads(pickle.dumps(tasks.Task(print, (shared,))))
    assert Costly.opened == before + 7  # the large ones have pushed it out
