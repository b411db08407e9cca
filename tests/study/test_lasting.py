"""A knock-out that is played round by round from a file."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from gameengines import FormatError, RulesError, study, to_json
from gameengines.cli import main
from tests.helpers import ROOT

SHEET = (
    "名前: {name}\nオーナー: {owner}\n体力/神経反射/知力: {figures}\n"
    "パターン: {panels}\nスキル: {skills}\n{more}"
)
BUILDS = [("剣剣剣", "斬撃"), ("火火火", "爆撃、炸撃"), ("剣剣地", "斬撃、報復"), ("水剣剣", "毒牙、斬撃")]


def sheet(number, *, grown=0, **changes):
    panels, skills = BUILDS[number % len(BUILDS)]
    fields = {"name": f"Hero{number}", "owner": f"owner{number}", "figures": f"{5 + grown}/3/1"}
    return SHEET.format(**{"panels": panels, "skills": skills, "more": "", **fields, **changes})


def field(size):
    return {f"{number}.txt": sheet(number) for number in range(size)}


def through(cup):
    return [each.winner for each in cup.results.rounds[-1] if each.names]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*argv, status=0):
        assert main(["tournament", "celestial", "--workers", "1", *argv]) == status
        out, err = capsys.readouterr()
        return out + err

    return run


def fill(folder, sheets):
    Path(folder).mkdir()
    for name, text in sheets.items():
        Path(folder, name).write_text(text, encoding="utf-8")


def whole_tournament(run, home, monkeypatch):
    home.mkdir()
    monkeypatch.chdir(home)
    common = ["--state", "cup.json", "--html", "site"]
    fill("1", field(25) | {"3.txt": sheet(3, more="設定:\nBorn in a tower.\n\nsecret@example.com\n")})
    run("1", *common, "--seed", "7", "--games", "1", "--challenge")
    for number in range(2, 6):
        before = study.load_tournament("cup.json")
        first, second, *_ = (int(name.removeprefix("Hero")) for name in through(before))
        spent = sum(before.spec.variant().experience_for(each) for each in range(1, number))
        grown = sheet(first, grown=min(spent, 1), name=f"Renamed{first}")
        fill(
            str(number),
            {"new.txt": grown, f"{second}.txt": sheet(second, figures="2/8/1", skills="秘密の署名")},
        )
        leaving = ["--withdraw", through(before)[2]] if number == 2 else []
        said = run(str(number), *common, *leaving)
        assert "Refused:" in said
    return {path.name: path.read_text(encoding="utf-8") for path in Path("site").iterdir()}


def test_25_entrants_play_to_a_champion_and_the_same_inputs_give_the_same_site(run, tmp_path, monkeypatch):
    site = whole_tournament(run, tmp_path / "one", monkeypatch)
    cup, kept, pages = (
        study.load_tournament("cup.json"),
        Path("cup.json").read_bytes(),
        "".join(site.values()),
    )
    assert cup.champion == through(cup)[0]
    assert [sum(bool(each.results) for each in round) for round in cup.results.rounds] == [12, 7, 4, 2, 1]
    assert len(cup.withdrawn) == 1
    for shown in "Vitality +1 (1)", "Born in a tower.", "owner3", "a loser&#39;s challenge", "Renamed":
        assert shown in pages
    for private in "秘密の署名", "secret@example.com", "Cross table":
        assert private not in pages

    assert "Nothing was played" in run("--state", "cup.json", "--round", "2")
    assert "Champion: " in run("--state", "cup.json")
    assert Path("cup.json").read_bytes() == kept
    final = cup.results.rounds[-1][0]
    assert " wins " in run("--state", "cup.json", "--replay", *final.names, "--round", "5")
    assert whole_tournament(run, tmp_path / "two", monkeypatch) == site


def test_a_run_that_is_killed_changes_nothing_and_leaves_no_worker(run):
    fill("in", field(8))
    run("in", "--state", "cup.json", "--seed", "1", "--games", "1")
    kept = Path("cup.json").read_bytes()
    command = [sys.executable, "-m", "gameengines", "tournament", "celestial", "--state", "cup.json"]
    with subprocess.Popen(
        [*command, "--games", "1000000", "--workers", "2"], stdout=subprocess.PIPE
    ) as process:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        while children.exists() and not children.read_text():
            time.sleep(0.05)
        process.send_signal(signal.SIGTERM)
        assert process.stdout.read() == b""  # which ends only once the workers have let go of the pipe
    assert Path("cup.json").read_bytes() == kept


def test_a_killed_worker_costs_no_results():
    code = (
        "import os, signal\nfrom gameengines import combinator\nfrom gameengines.cli import workers\n"
        "def job(main): return os.getpid() == main or os.kill(os.getpid(), signal.SIGKILL)\n"
        "with workers.pool(combinator.SPEC, 2) as pool:\n"
        "    print([pool.submit(job, os.getpid()).result() for _ in 'ab'])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[True, True]\n"


def test_rounds_played_one_by_one_are_those_of_one_run(tmp_path):
    whole = study.tournament("celestial", field(6), format="knockout", games=2, seed=3)
    cups = [
        study.play_round("celestial", field(6), state=tmp_path / "cup", games=2, seed=3) for _ in range(3)
    ]
    assert to_json(cups[-1])["matches"] == to_json(whole)["matches"]
    assert to_json(cups[-1]).keys() == to_json(whole).keys()


def test_a_round_can_be_previewed_repeated_and_taken_back(tmp_path):
    def play(**more):
        return to_json(study.play_round("celestial", field(4), state=state, games=2, seed=3, **more))

    state = tmp_path / "cup"
    first = play(preview=True)
    assert not state.exists()
    assert play() == first
    kept = state.read_bytes()
    assert (play(round=1)["matches"], state.read_bytes()) == (first["matches"], kept)
    assert play(preview=True) == play()
    assert (study.take_back(state), state.read_bytes()) == (2, kept)


def test_growth_is_paid_for_with_points_that_can_be_saved(tmp_path):
    def send(text, file="x.txt"):
        return study.play_round("celestial", {file: text}, state=tmp_path / "cup", preview=True)

    cup = study.play_round("celestial", field(8), state=tmp_path / "cup", games=1, seed=1)
    winner = int(through(cup)[0].removeprefix("Hero"))
    assert not send(sheet(winner, grown=1)).refused
    assert "Vitality +2 (2)" in send(sheet(winner, grown=2)).refused[0].reasons[0]
    assert send(sheet(winner, name="Other", owner="stranger")).refused[0].codes == ("unknown_entrant",)
    assert send(sheet(winner, owner="stranger"), f"{winner}.txt").refused[0].codes == ("unknown_entrant",)
    cup = study.play_round("celestial", state=tmp_path / "cup")
    assert {cup.points[name] for name in through(cup)} == {3}


def test_level_3_opens_in_round_4(tmp_path):
    entries = field(2) | {"x.txt": sheet(9, panels="剣剣剣", skills="暗殺")}
    assert study.play_round("celestial", entries, state=tmp_path / "a").refused[0].codes == (
        "level_too_high",
    )
    assert not study.play_round(
        "celestial", entries, state=tmp_path / "b", options={"level_3_from": 1}
    ).refused


@pytest.mark.parametrize(
    ("draw", "first_round"),
    [
        ("seeded", [("Hero0",), ("Hero1", "Hero2")]),
        (["Hero2", "Hero0", "-", "hero1"], [("Hero2", "Hero0"), ("Hero1",)]),
    ],
)
def test_draws(draw, first_round, tmp_path):
    cup = study.play_round("celestial", field(3), state=tmp_path / "cup", games=1, draw=draw)
    assert [each.names for each in cup.results.rounds[0]] == first_round


def test_what_round_1_fixed_cannot_change(tmp_path):
    study.play_round("celestial", field(4), state=tmp_path / "cup", games=1, seed=1)
    for arguments in (
        {"seed": 2},
        {"options": {"build_points": 11}},
        {"draw": "lot"},
        {"withdraw": ["Nobody"]},
    ):
        with pytest.raises(RulesError):
            study.play_round("celestial", state=tmp_path / "cup", **arguments)
    (tmp_path / "mine.txt").write_text(sheet(1), encoding="utf-8")
    with pytest.raises(FormatError):
        study.play_round("celestial", field(4), state=tmp_path / "mine.txt")


def test_a_file_of_format_1_opens_and_plays_on(tmp_path):
    (state := tmp_path / "cup").write_bytes((ROOT / "tests/saves/tournament-1.json").read_bytes())
    kept = json.loads(state.read_text(encoding="utf-8"))["rounds"][0]["meetings"][0]
    cup = study.play_round("celestial", state=state)
    winners = [
        cup.replay(*kept["names"], game, round=1).outcome.winner for game in range(kept["score"]["games"])
    ]
    assert [winners.count(seat) for seat in (0, 1)] == kept["score"]["wins_by_seat"]
    assert len(cup.results.rounds) == 2


def test_results_do_not_depend_on_the_names_of_files():
    def scores(names):
        plans = dict(zip(names, [f"play {card};" for card in "SKITC"], strict=True))
        cup = study.tournament("combinator", plans, format="knockout", games=3, seed=1)
        return [([plans[name] for name in each["names"]], each["results"]) for each in cup.matches]

    assert scores("abcde") == scores("zyxwv")


def test_only_entries_play_and_the_rest_are_told_of(run):
    fill("in", field(2) | {"0.txt~": sheet(5), "README.md": sheet(6), "empty.txt": ""})
    Path("in/late").mkdir()
    said = run("in", "./in/0.txt", "i*/1.txt", "--games", "1")
    assert "A league of 2" in said
    assert said.count("passed over") == 5
    assert "The file is empty." in said


def test_the_organisers_list_names_each_missing_field(run):
    fill("in", field(2) | {"half.txt": "名前: 灯\nパターン: 剣\nスキル: 斬撃\n"})
    assert all(
        f"{name}：入力がありません。" in run("in", "--lang", "ja") for name in ("体力", "神経反射", "知力")
    )


def test_no_output_replaces_a_file_of_the_users_own(run, capsys):
    fill("site", {"index.html": "<h1>mine</h1>", "mine.txt": sheet(1)})
    assert "left as it is" in run("Duelist", "Mirror", "--html", "site", status=1)
    assert main(["battle", "site/mine.txt", "Duelist", "--save", "site/mine.txt"]) == 1
    assert main(["play", "combinator", "--save", "site/mine.txt"]) == 1
    assert main(["study", "combinator", "--html", "site/index.html"]) == 1
    assert [Path("site", name).read_text(encoding="utf-8") for name in sorted(os.listdir("site"))] == [  # noqa: PTH208
        "<h1>mine</h1>",
        sheet(1),
    ]


def test_a_full_disk_leaves_the_last_site_whole(run, monkeypatch):
    run("Duelist", "Mirror", "--html", "site", "--games", "1")
    before, write = {path: path.read_bytes() for path in Path("site").iterdir()}, Path.write_bytes

    def failing(path, data):
        if path.name.startswith("match"):
            raise OSError(28, "No space left on device")
        return write(path, data)

    monkeypatch.setattr(Path, "write_bytes", failing)
    run("Warden", "Mirror", "--html", "site", "--games", "1", status=1)
    assert {path: path.read_bytes() for path in Path("site").iterdir()} == before


def test_an_entrant_checks_growth_at_home(run, capsys):
    fill("in", {"old.txt": sheet(1), "new.txt": sheet(1, grown=2)})
    check = ["check", "in/new.txt", "--grown-from", "in/old.txt", "--points"]
    assert (main([*check, "2"]), main([*check, "1"])) == (0, 1)
    assert "The changes cost 2" in capsys.readouterr().err


def test_an_option_given_twice_is_refused(run):
    with pytest.raises(SystemExit, match="2"):
        run("Duelist", "Mirror", "--rules", "a.toml", "--rules", "b.toml")
