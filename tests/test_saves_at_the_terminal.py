"""No command that saves a game costs an earlier one, or shows a hand to the wrong seat."""

import io
import json
import os
import sys
from pathlib import Path

import pytest

from gameengines import GameError, Record, combinator, dumps, host_data, loads, nightmare, play
from gameengines.cli import main, terminal
from gameengines.data import files
from tests.dying import dying_after

PLAY = "play", "combinator", "--bot", "first", "--save", "g.json"
BATTLE = "battle", "Duelist", "Mirror", "--save", "g.json"
each_command = pytest.mark.parametrize("command", [PLAY, BATTLE], ids=["play", "battle"])


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*argv, typed="", status=0):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        assert main(argv) == status
        return "".join(capsys.readouterr())

    return run


def contents():
    return [path.read_bytes() for path in Path().iterdir()]


@each_command
def test_each_run_keeps_all_the_games_before_it(run, command):
    saves = []
    for seed in "123":
        run(*command, "--seed", seed, typed="1\n")
        saves.append(Path("g.json").read_bytes())
    assert sorted(contents()) == sorted(saves)
    assert sorted(path.name for path in Path().iterdir()) == ["g.json", "g.json.2.old", "g.json.old"]


@each_command
@pytest.mark.parametrize("damage", [{"version": 99}, {"digest": "0"}, {"game": "chess"}])
def test_a_save_that_cannot_be_played_is_kept_too(run, command, damage):
    Path("g.json").write_text(odd := json.dumps(json.loads(dumps(Record(combinator.new_game()))) | damage))
    Path("g.json.old").write_text("notes")
    assert "kept as g.json.2.old" in run(*command)
    assert (Path("g.json.2.old").read_text(), Path("g.json.old").read_text()) == (odd, "notes")


@pytest.mark.parametrize("command", [PLAY, BATTLE, ("play", "--resume", "g.json")])
def test_a_second_run_on_one_file_is_refused(run, command):
    run(*PLAY)
    before = contents()
    with files.locked("g.json"):
        assert "in use by another run" in run(*command, typed="1\n", status=1)
    assert contents() == before


@each_command
def test_a_run_that_dies_at_any_write_leaves_the_earlier_game(run, command):
    run(*PLAY, "--seed", "1", typed="1\n")
    earlier = Path("g.json").read_bytes()
    for writes in range(2):
        with dying_after(writes):
            run(*command, "--seed", "2", typed="1\n", status=130)
        assert set(contents()) == {earlier}


def test_a_rename_that_is_held_up_is_tried_again(tmp_path, monkeypatch):
    refusals, replace = [PermissionError()] * 3, Path.replace

    def held_up(draft, target):
        if refusals:
            raise refusals.pop()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", held_up)
    files.write_file(tmp_path / "g.json", "whole")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["whole"]


def test_a_lock_is_free_again_after_an_error(tmp_path):
    with pytest.raises(GameError, match="in use"), files.locked(tmp_path / "a"), files.locked(tmp_path / "a"):
        pass
    with files.locked(tmp_path / "a"):
        files.write_file(tmp_path / "a", "mine")
    assert [path.name for path in tmp_path.iterdir()] == ["a"]


def test_a_resumed_game_keeps_its_seat_its_bot_and_its_hosts_data(run):
    record = play(combinator.new_game(seed=1), ["first", None])
    Path("g.json").write_text(dumps(record, host={"owner": "Ann"}))
    text = run("play", "--resume", "g.json", typed="1\n")
    assert "You have seat 1" in text
    assert " ".join(record.view(0).hand) not in text
    save = Path("g.json").read_bytes()
    assert (loads(save).seats, loads(save).ply, host_data(save)) == (("first", None), 3, {"owner": "Ann"})
    assert contents() == [save]
    run("play", "--resume", "g.json", "--seat", "0")
    assert loads(Path("g.json").read_bytes()).seats == (None, "first")


def test_a_save_without_seats_is_resumed_only_in_a_seat_that_is_known(run):
    record = Record(combinator.new_game(seed=1))
    Path("g.json").write_text(dumps(record.then(record.legal_actions[0])))
    assert "Give it with --seat" in run("play", "--resume", "g.json", status=1)
    assert "You have seat 1" in run("play", "--resume", "g.json", "--seat", "1")
    assert loads(Path("g.json").read_bytes()).seats == ("search", None)


@pytest.mark.parametrize(
    ("names", "shown"), [(["Ann", "Bo"], "Bo wins"), (["Ann"], "Player 1 wins"), (7, "Player 1 wins")]
)
def test_a_replay_has_the_names_that_the_host_kept(run, names, shown):
    Path("g.json").write_text(dumps(Record(combinator.new_game()).resign(0), host={"names": names}))
    assert shown in run("replay", "g.json")


def test_a_bot_that_a_save_lacks_is_asked_for(run):
    Path("g.json").write_text(dumps(play(nightmare.new_game(), [None, lambda view, rng: None])))
    assert "Name one with --bot" in run("play", "--resume", "g.json", status=1)
    assert "You have seat 0" in run("play", "--resume", "g.json", "--bot", "quick")


def test_the_screen_is_wiped_between_people_in_windows_classic_console_too(monkeypatch):
    calls = []
    monkeypatch.setattr(terminal, "os", type(os)("os"))
    monkeypatch.setattr(terminal.os, "name", "nt", raising=False)
    monkeypatch.setattr(terminal.subprocess, "run", lambda command, **_: calls.append(command))
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr("builtins.input", calls.append)
    terminal.hand_over(Record(combinator.new_game(seed=1)), 0, 1, "en")
    assert calls == ["cls", "Player 1, press Enter."]
