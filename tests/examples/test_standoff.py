"""A user's game with private hands, a sealed choice and elimination; and what each planted leak comes to."""

import subprocess
import sys
import types

import pytest

from docs.examples import guess, standoff
from gameengines import Record, bots, dumps, loads, play, screen, study, testing
from tests.helpers import ROOT

SOURCE = (ROOT / "docs/examples/standoff.py").read_text(encoding="utf-8")


@pytest.mark.parametrize("players", [2, 3, 4])
def test_it_conforms(players):
    testing.check_game(standoff.SPEC, options={"players": players}, games=3)


def test_a_game_that_knows_nothing_of_time_outs_still_has_them():
    record = Record(guess.SPEC.start(seed=1)).time_out(0)
    assert screen(record, 1)["result"]["reason"] == "timeout"


def test_it_is_strictly_typed_and_so_are_our_specs(tmp_path):
    (probe := tmp_path / "probe.py").write_text(
        "from typing import assert_type\nfrom gameengines import GameSpec, catalog, nightmare, plan\n"
        "assert_type(nightmare.SPEC.start(), nightmare.State)\nbare: GameSpec = nightmare.SPEC\n"
        "assert_type(catalog()['nightmare'].compile_plan(''), plan.Plan)\n"
    )
    command = [sys.executable, "-m", "mypy", "--strict", "docs/examples/standoff.py", probe]
    assert subprocess.run(command, cwd=ROOT, check=False).returncode == 0


@pytest.mark.parametrize(
    ("sound", "leaky"),
    [
        ("return [state.board.to_move] if len(state.board.yet_to_pick()) > 1 else None", "return None"),
        ("private = True", "private = False"),
        ("[Picked(state.board.to_move), *events]", "[Shown(state.board.to_move, action, 0), *events]"),
        ("return View(state.board, None)", "return View(state.board, None, legal, state.hands[0])"),
        ("state.hands[player], state.picks[player])", "state.hands[player], max(state.picks))"),
    ],
)
def test_each_planted_leak_is_caught(sound, leaky, monkeypatch):
    assert sound in SOURCE
    monkeypatch.setitem(sys.modules, "leaky", module := types.ModuleType("leaky"))
    exec(SOURCE.replace(sound, leaky), vars(module))
    with pytest.raises(testing.ConformanceError):
        testing.check_game(module.SPEC, games=3)


def test_a_public_event_may_reveal_a_secret_that_the_board_does_not_keep(monkeypatch):
    """Here the cards that are shown go back unrecorded, and everyone draws at the same moment."""
    forgetful = SOURCE.replace("discards=(*state.board.discards, *shown.values())", "discards=()")
    assert forgetful != SOURCE
    monkeypatch.setitem(sys.modules, "forgetful", module := types.ModuleType("forgetful"))
    exec(forgetful, vars(module))
    testing.check_game(module.SPEC, games=2)


def test_a_pick_and_a_draw_reach_only_their_player():
    start = Record(standoff.SPEC.start(seed=1))
    one, other = (start.then(card) for card in standoff.Standoff().legal_actions(start.state)[:2])
    assert screen(one, 1) == screen(other, 1) != screen(one, 0)
    record = play(one, [bots.uniform] * 3, seed=1)
    assert "You draw" in record.log(player=0)
    assert "You draw" not in record.log()
    assert loads(dumps(record), spec=standoff.SPEC) == record


def test_it_can_be_studied():
    assert "Standoff" in str(
        study.run(standoff.SPEC, games=8, seed=1, bots=["uniform"], skill=["first", "uniform"])
    )
