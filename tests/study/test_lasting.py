"""A knock-out that is played round by round from a file."""

import functools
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


def whole_tournament(run):
    common = ["--state", "cup.json"]
    fill("1", field(11) | {"3.txt": sheet(3, more="設定:\nBorn in a tower.\n\nsecret@example.com\n")})
    run("1", *common, "--seed", "7", "--games", "1", "--challenge")
    for number in range(2, 5):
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
    run(*common, "--html", "site")
    return {path.name: path.read_text(encoding="utf-8") for path in Path("site").iterdir()}


def test_a_field_grows_and_plays_to_a_champion(run):
    site = whole_tournament(run)
    cup, kept, pages = (
        study.load_tournament("cup.json"),
        Path("cup.json").read_bytes(),
        "".join(site.values()),
    )
    assert cup.champion == through(cup)[0]
    assert [sum(bool(each.results) for each in round) for round in cup.results.rounds] == [5, 2, 2, 1]
    assert len(cup.withdrawn) == 1
    for shown in "Vitality +1 (1)", "Born in a tower.", "owner3", "<small>challenge</small>", "Renamed":
        assert shown in pages
    for private in "秘密の署名", "secret@example.com", "Cross table":
        assert private not in pages

    assert "Nothing was played" in run("--state", "cup.json", "--round", "2")
    assert "Champion: " in run("--state", "cup.json")
    assert Path("cup.json").read_bytes() == kept
    final = cup.results.rounds[-1][0]
    assert " wins " in run("--state", "cup.json", "--replay", *final.names, "--round", "4")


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
        "with workers.pool(2) as pool:\n"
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


def stored(name, tmp_path, **dumping):
    data = json.loads((ROOT / f"tests/saves/tournament-{name}.json").read_text(encoding="utf-8"))
    (state := tmp_path / "cup").write_text(json.dumps(data, **dumping), encoding="utf-8")
    return state, data


@pytest.mark.parametrize("name", ["1", "1-challenges", "1-hydra", "2"])
def test_a_file_of_each_version_opens_replays_and_plays_on(name, tmp_path):
    state, data = stored(name, tmp_path, sort_keys=True)
    kept = data["rounds"][0]["meetings"][0]
    cup = study.play_round(data["game"], state=state)
    games = [cup.replay(*kept["names"], game, round=1) for game in range(kept["score"]["games"])]
    assert [sum(x.outcome.winner == seat for x in games) for seat in (0, 1)] == kept["score"]["wins_by_seat"]
    after = json.loads(state.read_text(encoding="utf-8"))
    assert [each["meetings"] for each in after["rounds"][:-1]] == [
        each["meetings"] for each in data["rounds"]
    ]
    assert after["seeds"] == data.get("seeds", [*data["keys"]])
    assert all(each["seed"] > 2**80 for each in after["rounds"][-1]["meetings"])


def test_a_cup_of_version_1_keeps_its_draw(tmp_path):
    state, data = stored("1-challenges", tmp_path)
    assert study.load_tournament(state).results.upcoming == (("T2", "T"), ("S2",))  # as that release said
    assert ["S2"] in [each["names"] for each in data["rounds"][0]["meetings"]]  # though S2 has had a bye
    assert "will differ" in study.play_round("combinator", state=state, preview=True).notices[0].en


def test_a_cup_of_version_1_keeps_the_skill_that_it_had(tmp_path):
    state, _ = stored("1-hydra", tmp_path)
    log = study.load_tournament(state).replay("Hydra", "Blade").log()
    assert "(hydra_voltage) attacks Blade for 5." in log
    assert study.play_round("celestial", state=state).replay("Hydra", "Blade").log() == log


@pytest.mark.parametrize(
    ("build", "opens"), [({"panels": "剣剣刃"}, 6), ({"panels": "剣剣水", "skills": "斬撃、血色の戦場旗"}, 7)]
)
def test_special_panels_and_dark_skills_open_in_their_rounds(build, opens, run):
    fill("in", {"x.txt": sheet(0, figures="4/3/2", **build)})
    assert [main(["check", "in/x.txt", "--round", str(n)]) for n in (opens - 1, opens)] == [1, 0]
    early = {"special_panels_from": 2, "dark_skills_from": 2, "experience": [9]}
    cup = study.play_round("celestial", ["in", "Duelist", "Warden"], state="a", games=1, options=early)
    assert [each.file for each in cup.refused] == [str(Path("in/x.txt"))]
    first = field(3) | {"0.txt": sheet(0, figures="4/3/1")}
    study.play_round("celestial", first, state="b", games=1, options=early, draw="seeded")
    assert not study.play_round("celestial", ["in"], state="b").refused


def test_the_champion_is_entered_by_name_but_not_by_a_file(run):
    fill("in", {"copy.txt": "Gekitetsu"})
    said = run("in", "撃鉄", "Duelist", "--state", "cup.json", "--games", "1", "--html", "site")
    assert [entry.name for entry in study.load_tournament("cup.json").entries if entry.name != "Duelist"] == [
        "Gekitetsu"
    ]
    assert f"Refused: {Path('in/copy.txt')}" in said
    assert "Vitality: " in Path("site/entrants.html").read_text(encoding="utf-8")


def test_the_seed_is_secret_and_never_shown(run):
    said = run("Duelist", "Warden", "--state", "cup.json", "--games", "1", "--html", "site")
    seed = study.load_tournament("cup.json").seed
    assert seed > 2**80
    assert str(seed) not in said + "".join(path.read_text("utf-8") for path in Path("site").iterdir())
    assert "can be found" in run("Duelist", "Warden", "--state", "other.json", "--games", "1", "--seed", "1")


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda last: last["meetings"][0]["score"].update(wins=[9, 0]), "no match can have this score"),
        (lambda last: last["meetings"][0]["score"].update(wins=[2, -1]), "no match can have this score"),
        (lambda last: last["meetings"][0]["score"].update(forfeits=[1, 1]), "no match can have this score"),
        (lambda last: last["meetings"][0].update(score=None), "two names and a score"),
        (lambda last: last["meetings"].pop(), "round 2 do not follow"),
        (lambda last: last["meetings"].reverse(), "round 2 do not follow"),
        (lambda last: last["meetings"].clear(), "round 2 do not follow"),
        (lambda last: last.pop("meetings"), "missing or damaged|round 2 do not follow"),
        (lambda last: last["withdrawn"].append("Nobody"), "different entrants"),
    ],
)
@pytest.mark.parametrize("name", ["1-challenges", "2"])
def test_a_damaged_file_is_refused_with_the_cause(name, damage, said, tmp_path):
    state, data = stored(name, tmp_path)
    damage(data["rounds"][-1])
    state.write_text(json.dumps(data), encoding="utf-8")
    with pytest.raises(FormatError, match=said):
        study.load_tournament(state)


def test_the_order_of_keys_changes_nothing(tmp_path):
    options = {"cards": {"W": {"rule": "W x y = y x", "copies": 3}, "B": {"rule": "B x = x", "copies": 3}}}
    plans = dict.fromkeys("edcba", "play W;")
    study.play_round("combinator", plans, state=tmp_path / "a", options=options, games=1, seed=1)
    data = json.loads((tmp_path / "a").read_text(encoding="utf-8"))
    (tmp_path / "b").write_text(json.dumps(data, sort_keys=True), encoding="utf-8")
    a, b = (to_json(study.play_round("combinator", state=tmp_path / name, options=options)) for name in "ab")
    assert a == b


def test_a_renamed_entrant_answers_to_the_new_name_and_one_owners_two_are_told_apart(tmp_path):
    def send(entries, **more):
        return study.play_round("celestial", entries, state=tmp_path / "cup", games=1, **more)

    send({f"{n}.txt": sheet(n, owner="Ann") for n in range(3)}, draw="seeded", seed=1)
    cup = send({"new.txt": sheet(0, owner="Ann", name="Blaze")}, preview=True)
    assert "name its file after the entrant, as in Hero0.txt" in cup.refused[0].reasons[0]
    cup = send({"Hero0.txt": sheet(0, owner="Ann", name="Blaze")}, withdraw=["blaze"])
    assert (cup.refused, cup.withdrawn) == ((), ("Hero0",))


def test_a_late_entrant_takes_a_bye_of_the_last_round_or_of_the_next(run):
    fill("in", field(3))
    fill("late", {"8.txt": sheet(8), "9.txt": sheet(9), "giant.txt": sheet(7, grown=5)})
    Path("draw.txt").write_text("Hero0\n-\nHero1\nHero2\n", encoding="utf-8")
    run("in", "--state", "cup.json", "--games", "1", "--draw", "draw.txt", "--seed", "1")
    before = study.load_tournament("cup.json").results.rounds[0]
    assert "no empty place" in run("--state", "cup.json", "--late", "late/8.txt", status=1)
    assert "cannot play" in run("--state", "cup.json", "--late", "late/giant.txt", "--round", "1", status=1)
    for _ in range(2):
        run("--state", "cup.json", "--late", "late/8.txt", "--round", "1")
    (first,) = (cup := study.load_tournament("cup.json")).results.rounds
    assert (first[0].names, first[1]) == (("Hero0", "Hero8"), before[1])
    stays, leaves = through(cup)
    run("--state", "cup.json", "--withdraw", leaves, "--late", "late/9.txt", "--html", "site")
    assert Path("site/index.html").read_text(encoding="utf-8").count("joined in round 2") == 1
    assert study.load_tournament("cup.json").results.rounds[1][0].names == (stays, "Hero9")
    run("--state", "cup.json", "--undo")
    assert study.load_tournament("cup.json") == cup


def test_the_site_remembers_its_title_and_language_and_says_how_things_stand(run):
    fill("in", field(5))
    rules = ["--set", "build_points=10"]
    run("in", "--state", "cup.json", "--games", "1", "--challenge", "--title", "冬", "--lang", "ja", *rules)
    leaving = next(pair[0] for pair in study.load_tournament("cup.json").results.upcoming)
    run("--state", "cup.json", "--games", "2", "--withdraw", leaving, "--html", "site")
    page = Path("site/index.html").read_text(encoding="utf-8")
    order = ["<h1>冬</h1>", "1回戦から順に1、2", "次の対戦：決勝", "最新の結果", "棄権", "能力値の合計：10"]
    assert sorted(order, key=page.index) == order
    assert not any(word in page for word in ("revision", "シード"))


def test_the_organiser_is_told_of_a_coming_challenge_and_of_a_name_that_fits_nobody_or_several(tmp_path):
    plans = {"a/ann.txt": "play S;", "b/ann.txt": "play K;", **{card: f"play {card};" for card in "ITC"}}
    play = functools.partial(study.play_round, "combinator", state=tmp_path / "cup", games=1)
    assert "who challenges for the bye" in str(play(plans, challenge=True))
    with pytest.raises(RulesError, match=r"any of: ann \(\w\), ann \(\w\)"):
        play(withdraw=["ann"])
    with pytest.raises(RulesError, match="No entrant is called 'Bo'"):
        play(withdraw=["Bo"])


def test_check_refuses_what_the_round_refuses(run, capsys):
    fill("in", {"x.txt": sheet(9, panels="剣剣剣", skills="暗殺"), "empty.txt": "", "plan.txt": "wait;"})
    flags = ["", "--strict", "--round 1", "--round 4 --strict"]
    assert [main(["check", "in/x.txt", *each.split()]) for each in flags] == [0, 1, 1, 0]
    for name in "empty", "plan":
        assert main(["check", f"in/{name}.txt", "--game", "celestial", "--round", "1"]) == 1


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


def test_an_entrant_checks_growth_at_home(run, capsys):
    fill("in", {"old.txt": sheet(1), "new.txt": sheet(1, grown=2)})
    check = ["check", "in/new.txt", "--grown-from", "in/old.txt", "--points"]
    assert (main([*check, "2"]), main([*check, "1"])) == (0, 1)
    assert "The changes cost 2" in capsys.readouterr().err


def test_an_option_given_twice_is_refused(run):
    with pytest.raises(SystemExit, match="2"):
        run("Duelist", "Mirror", "--rules", "a.toml", "--rules", "b.toml")
