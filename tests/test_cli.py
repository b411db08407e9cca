import io
import json
import os
import signal
import subprocess
import sys

import pytest

from gameengines import loads
from gameengines.cli import main
from tests.helpers import ROOT

SHEET = str(ROOT / "tests/celestial/cases/sheets/windows_shift_jis.txt")
COMMAND = [sys.executable, "-m", "gameengines"]


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*argv, typed="", status=0):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        assert main(argv) == status
        out, err = capsys.readouterr()
        return err or out

    return run


def test_the_demo_shows_all_three_games_and_repeats_with_a_seed(run):
    text = run("demo", "--seed", "1")
    assert text.count("### ") == text.count(" wins ") + text.count("A draw") == 3
    assert run("demo", "celestial", "--seed", "1") in text
    assert "ターン" in run("--lang", "ja", "demo", "celestial")


def test_a_game_is_played_saved_resumed_and_replayed(run, tmp_path):
    text = run(
        "play",
        "combinator",
        "--bot",
        "perfect",
        "--seed",
        "1",
        "--save",
        "g.json",
        typed="99\ndance\n１\nquit\n",
    )
    assert text.count("is not possible now") == 2
    assert len(loads((tmp_path / "g.json").read_bytes()).actions) == 2
    assert "Player 1 wins by resignation" in run(
        "play", "--resume", "g.json", "--bot", "first", typed="1\nresign\n"
    )
    assert json.loads(run("replay", "g.json", "--json"))["steps"][-1]["action"] == "resign 0"
    assert [path.name for path in tmp_path.iterdir()] == ["g.json"]


@pytest.mark.parametrize(
    "argv", [("nightmare", "--players", "3", "--seat", "2"), ("celestial", "--characters", SHEET, "mirror")]
)
def test_a_person_can_play_to_the_end(run, argv):
    last = run("play", *argv, "--bot", "uniform", "--seed", "2", typed="1\n" * 5000).splitlines()[-1]
    assert " wins " in last or last.startswith("A draw")


def test_battle_odds_check_and_solve(run):
    assert "← plan" in run("battle", SHEET, "Warden", "--explain")
    odds = json.loads(run("battle", SHEET, "Warden", "--games", "20", "--json"))
    assert sum(odds["wins"]) + odds["draws"] == 20
    assert "名前: 試し斬り" in run("check", SHEET)
    assert (
        run("check", str(ROOT / "docs/examples/nightmare.plan"), "--game", "nightmare") == "OK. Plans: 3.\n"
    )
    assert (
        json.loads(run("solve", "--hands", "CSKTI", "kktci", "--queue", "IKTII", "--json"))["margin"] == -17
    )
    report = json.loads(run("check", SHEET, "--game", "combinator", "--json", status=1))
    assert (report["ok"], report["problems"][0]["line"]) == (False, 1)


@pytest.mark.parametrize(
    ("argv", "message"),
    [
        ("replay none.json", "none.json: no such file"),
        ("replay bad.txt", "bad.txt: The save is not valid JSON"),
        ("check .", "directory"),
        ("check bad.txt", "bad.txt: Vitality: 'x' is not"),
        ("check bad.txt --lang ja", "体力：「x」は"),
        ("battle Duelist nobody", "neither a file nor a preset"),
        ("battle Duelist Mirror --rules bad.txt", "not valid TOML"),
        ("battle Duelist Mirror --save no/g.json", "no/g.json"),
        ("battle Duelist Mirror --save .", "regular file"),
        ("play nightmare --players 7", "2 to 6"),
        ("play combinator --seat 5", "no player 5"),
        ("play", "Name either"),
        ("play nightmare --bot perfect", "only combinator"),
        ("solve --hands Z K", "no card 'Z'"),
        ("solve --queue K", "need --hands"),
    ],
)
def test_a_mistake_gets_one_message(run, tmp_path, argv, message):
    (tmp_path / "bad.txt").write_text("体力: x", encoding="utf-8")
    text = run(*argv.split(), status=1)
    assert text.startswith("gameengines: ")
    assert message in text


def test_a_failed_save_leaves_the_old_one_whole(run, tmp_path, monkeypatch):
    def full(_):
        raise OSError("No space left on device")

    (tmp_path / "g.json").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    assert "No space" in run("battle", "Duelist", "Mirror", "--save", "g.json", status=1)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes")
def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*COMMAND, "demo", "celestial"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX terminal")
def test_a_terminal_gets_a_progress_bar_and_ctrl_c_is_clean():
    screen, terminal = os.openpty()
    argv = [*COMMAND, "battle", "Duelist", "Mirror", "--games", "100000"]
    # A shell's background jobs ignore SIGINT, and would pass that on.
    with subprocess.Popen(
        argv, stderr=terminal, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        assert os.read(screen, 100).startswith(b"\r[...")
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    assert b"Traceback" not in os.read(screen, 9999)
    os.close(screen)
    os.close(terminal)
