import io
import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import gameengines
from gameengines import loads
from gameengines.cli import main
from tests.helpers import ROOT

SHEET = str(ROOT / "tests/celestial/cases/sheets/windows_shift_jis.txt")
SMALL = "名前: 灯\n体力: 5\n神経反射: 2\n知力: 2\nパターン: 剣\nスキル: 斬撃\n"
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
    assert len(text.splitlines()) < 60 < len(run("demo", "nightmare", "--seed", "1", "--log").splitlines())
    assert run("demo", "celestial", "--seed", "1") in text
    assert "の勝ち" in run("--lang", "ja", "demo", "celestial", "--seed", "1")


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
    "argv",
    [("nightmare", "--set", "players=3", "--seat", "2"), ("celestial", "--characters", SHEET, "mirror")],
)
def test_a_person_can_play_to_the_end(run, argv, monkeypatch, capsys):
    def first_key(prompt):
        return re.search(r"(?m)^ +(\S+)\. ", capsys.readouterr().out.rpartition("Player 2, ")[2])[1]

    monkeypatch.setattr("builtins.input", first_key)
    last = run("play", *argv, "--bot", "uniform", "--seed", "2").splitlines()[-1]
    assert " wins " in last or last.startswith("A draw")


def test_a_number_is_the_card_with_that_number(run, tmp_path):
    text = run(
        "play", "nightmare", "--bot", "first", "--seed", "1", "--save", "g.json", typed="1\n2\n４\n#7\n"
    )
    actions = map(str, loads((tmp_path / "g.json").read_bytes()).actions)
    assert [*actions][::2] == ["claim 1", "claim 4", "claim 7"]
    assert "'2' is not possible now" in text


def test_help_cards_undo_and_resigning_in_japanese(run, tmp_path):
    argv = (
        "play combinator --bot first --seed 1 --lang ja --save g.json --set mode=long --set reversals=queue"
    )
    text = run(*argv.split(), typed="待った\n1\nヘルプ\nカード\nundo\nキューを逆順にする\n投了\n")
    record = loads((tmp_path / "g.json").read_bytes())
    assert [str(step.action) for step in record.steps()][::2] == ["reverse queue", "resign 0"]
    assert record.state.game.view(record.state, 0).rules.mode == "long"
    assert ("戻せる手がありません" in text, text.count("K x y = x") >= 1) == (True, True)


def test_a_word_that_only_one_choice_has_is_enough(run, tmp_path):
    run("play", "celestial", "--bot", "first", "--seed", "1", "--save", "g.json", typed="begin\nb\nq\n")
    assert "pattern B" in map(str, loads((tmp_path / "g.json").read_bytes()).actions)


def test_a_new_game_does_not_cost_the_one_under_way(run, tmp_path):
    run("play", "combinator", "--bot", "first", "--seed", "1", "--save", "g.json", typed="1\n")
    first = (tmp_path / "g.json").read_bytes()
    assert "kept as g.json.old" in run("play", "nightmare", "--save", "g.json")
    assert (tmp_path / "g.json.old").read_bytes() == first


def test_a_rival_sheet_plays_by_its_own_plans(run, tmp_path):
    (tmp_path / "idle.txt").write_text(SMALL + "プラン: wait;", encoding="utf-8")
    argv, typed = (
        ("play", "celestial", "--characters", "idle.txt", "idle.txt", "--seed", "1"),
        "begin\n" + "end\n" * 3,
    )
    assert " uses " not in run(*argv, typed=typed)
    assert " uses " in run(*argv, "--bot", "first", typed=typed)


def test_a_resumed_game_knows_its_own_cards(run, tmp_path):
    (tmp_path / "b.plan").write_text("play B")
    run("play", "combinator", "--set", "cards.B.rule=B x y z = x (y z)", "--save", "g.json")
    assert "B x y z = x (y z)" in run("play", "--resume", "g.json", "--bot", "b.plan", typed="cards\n")


def test_reference_follows_the_options(run):
    assert re.search(
        "ZAP +×3 +Another player takes 5", run("reference", "nightmare", "--set", "cards.ZAP.numbers=5")
    )
    assert len(json.loads(run("reference", "celestial", "--json"))["cards"]) == 36 + 5  # with the dark skills
    assert "players" in json.loads(run("reference", "nightmare", "--schema", "options"))["properties"]


def test_check_takes_many_files_and_tells_plans_from_sheets(run, tmp_path):
    files = {
        "a.txt": SMALL + "プラン:\nhold 斬撃;",
        "b.plan": "claim ZAP;",
        "c.txt": SMALL + "プラン:\n\nuse;",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    report = json.loads(run("check", *files, "none.txt", "--json", status=1))
    assert [each["ok"] for each in report["files"]] == [True, True, False, False]
    assert [(each["file"], each["line"]) for each in report["warnings"]] == [("a.txt", 8)]
    assert [(each["file"], each["line"]) for each in report["problems"]] == [("c.txt", 9), ("none.txt", None)]
    assert run("check", "b.plan") == "Read as a plan for nightmare.\nOK. Plans: 1.\n"
    assert "OK" not in run("check", "a.txt") == run("check", "a.txt", "--strict", status=1)


@pytest.mark.parametrize("game", ["combinator", "nightmare"])
def test_explain_gives_reasons_and_a_summary(run, game):
    argv = "explain", game, str(ROOT / f"docs/examples/{game}.plan"), "--against", "uniform", "--seed", "1"
    assert "line " in run(*argv)
    assert "never" in run(*argv, "--games", "1")


def test_explain_warns_of_a_sheet_and_calls_its_character_by_name(run, tmp_path):
    (tmp_path / "a.txt").write_text(SMALL + "プラン:\nhold 斬撃;", encoding="utf-8")
    (tmp_path / "b.txt").write_text(SMALL + "プラン:\nuse 斬撃;", encoding="utf-8")
    assert "a.txt: warning: " in run("explain", "celestial", "a.txt", "--games", "1")
    for command in ("explain", "celestial", "b.txt", "--against"), ("battle", "--explain", "b.txt"):
        text = run(*command, "Warden", "--games", "2")
        assert re.findall("(.*), in 2 games:", text)[-2:] == ["灯", "Warden"]


@pytest.mark.parametrize("command", [("battle",), ("play", "celestial", "--characters")])
@pytest.mark.parametrize("text", ["", "use slash;"])
def test_plans_alone_are_no_character(run, tmp_path, command, text):
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    assert "a.txt is not a character sheet" in run(*command, "a.txt", "Warden", status=1)


def test_a_plan_that_runs_out_is_named_and_the_game_kept(run, tmp_path):
    costly = "let l = [1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1];\nlet f g = any (\\a -> any g l) l;\n"
    costly += "if turn_count > 1 and f (\\a -> f (\\b -> false)) then wait;"
    (tmp_path / "slow.txt").write_text(SMALL + "プラン:\n" + costly, encoding="utf-8")
    text = run("battle", "slow.txt", "slow.txt", "--seed", "1", "--save", "g.json", status=1)
    assert ("slow.txt" in text, "line 10" in text) == (True, True)
    assert "Turn 2" in loads((tmp_path / "g.json").read_bytes()).log()


def test_help_version_and_complaints_in_both_languages(capsys):
    commands = [
        ["--help"],
        ["play", "--help"],
        ["study", "--help"],
        ["play", "chess"],
        ["check"],
        ["--version"],
    ]
    for argv in commands:
        shown = []
        for lang in "en", "ja":
            with pytest.raises(SystemExit):
                main(["--lang", lang, *argv])
            shown.append("".join(capsys.readouterr()))
            shown[-1].encode("cp932")
        assert not re.search("usage:|options:|invalid|required", shown[1])
    assert shown == [f"gameengines {gameengines.__version__}\n"] * 2


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes")
def test_a_save_keeps_its_mode_and_a_read_only_one_stays(run, tmp_path):
    (path := tmp_path / "g.json").write_text("")
    path.chmod(0o444)
    assert "read-only" in run("battle", "Duelist", "Mirror", "--save", "g.json", status=1)
    assert path.read_text() == ""
    path.chmod(0o664)
    run("battle", "Duelist", "Mirror", "--save", "g.json")
    assert (path.stat().st_mode & 0o777, loads(path.read_bytes()).outcome is not None) == (0o664, True)


def test_battle_odds_check_and_solve(run):
    assert "← plan" in run("battle", SHEET, "Warden", "--explain")
    odds = json.loads(run("battle", SHEET, "Warden", "--games", "20", "--json"))
    assert sum(odds["wins"]) + odds["draws"] == 20
    assert "Name: 試し斬り" in run("check", SHEET)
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
        ("check bad.txt", "bad.txt: Vitality: Line 1: 'x' is not"),
        ("check bad.txt --lang ja", "体力：1行目：「x」は"),
        ("battle Duelist nobody", "neither a file nor a preset"),
        ("battle Duelist Mirror --rules bad.txt", "not valid TOML"),
        ("battle Duelist Mirror --save no/g.json", "no/g.json"),
        ("battle Duelist Mirror --save .", "regular file"),
        ("play nightmare --set players=7", "2 to 6"),
        ("play combinator --seat 5", "no player 5"),
        ("play", "Name either"),
        ("play nightmare --bot perfect", "nor a bot of nightmare"),
        ("play combinator --set players=2", "players: unknown key"),
        ("play combinator --set mode", "key=value"),
        ("play combinator --set mode=longer --lang ja", "mode：'short'、'long' のどれか"),
        ("play nightmare --characters Duelist Mirror", "no characters"),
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

    (tmp_path / "g.json").write_text(
        old := gameengines.dumps(gameengines.Record(gameengines.combinator.new_game(seed=1)))
    )
    monkeypatch.setattr(os, "fsync", full)
    assert "No space" in run("battle", "Duelist", "Mirror", "--save", "g.json", status=1)
    assert [path.read_text() for path in tmp_path.iterdir()] == [old]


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
        assert os.read(screen, 100).startswith(b"\r[ ")
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    assert b"Traceback" not in os.read(screen, 9999)
    os.close(screen)
    os.close(terminal)


@pytest.mark.skipif(not Path("/proc/self/task").is_dir(), reason="needs Linux's list of a process's children")
def test_ctrl_c_while_the_workers_start_ends_them_all_quietly():
    with subprocess.Popen(
        [*COMMAND, "study", "nightmare", "--games", "100000", "--workers", "2"],
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        while process.poll() is None and len(children.read_text().split()) < 3:  # with the pool's trackers
            time.sleep(0.002)
        os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=60)  # which ends once every worker has let go of the pipe
    assert (process.returncode, errors) == (130, b"\n")
