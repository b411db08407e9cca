"""Each command that writes is run twice, run beside another, and stopped at each write."""

import itertools
import json
import os
import shutil
from pathlib import Path

import pytest

from gameengines import study
from gameengines.cli import main
from gameengines.study.tournaments.ledger import read_ledger

CUP = "tournament combinator --workers 1 --games 1"
STUDY = "study combinator --workers 1 --games 2 --pairs 0 --bots first --html page.html"
COMMANDS = {
    "round": f"{CUP} --state cup.json --html site",
    "undo": f"{CUP} --state cup.json --html site --undo",
    "league": f"{CUP} first uniform --seed 1 --html site",
    "cards": "cards combinator --html page.html",
    "study": f"{STUDY} --seed 1",
}


class Killed(BaseException):
    pass


def run(command):
    return main(command.split())


def files():
    return {
        path: path.read_bytes() for path in Path().rglob("*") if path.is_file() and path.suffix != ".lock"
    }


def rounds(path="cup.json"):
    return json.loads(Path(path).read_text(encoding="utf-8"))["rounds"]


@pytest.fixture(scope="module")
def earlier_work(tmp_path_factory):
    """A cup after two of its three rounds, its site, and a deck."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder := tmp_path_factory.mktemp("work"))
        plans = {card: f"play {card};" for card in "SKITC"}
        for withdraw in [], ["S"]:
            cup = study.play_round("combinator", plans, state="cup.json", games=1, seed=1, withdraw=withdraw)
        cup.write_site("site")
        run("cards combinator --set mode=long --html page.html")
    return folder


@pytest.fixture
def start_afresh(earlier_work, tmp_path, monkeypatch):
    def start_afresh(folders=itertools.count()):  # noqa: B008
        monkeypatch.chdir(shutil.copytree(earlier_work, tmp_path / str(next(folders))))

    start_afresh()
    return start_afresh


def assert_nothing_is_lost(name, before):
    if name in ("round", "undo"):  # whose site can be written again from the file
        played = json.loads(before[Path("cup.json")])["rounds"]
        assert any(rounds(path)[:2] == played for path in Path().glob("cup.json*"))
    else:
        assert {*before.values()} <= {*files().values()}


@pytest.mark.parametrize("name", COMMANDS)
def test_running_twice_loses_nothing(name, start_afresh):
    before = files()
    assert run(COMMANDS[name]) == run(COMMANDS[name]) == 0
    assert_nothing_is_lost(name, before)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_second_run_at_the_same_time_is_refused(name, start_afresh, monkeypatch, capsys):
    def replace_after_another_run(*paths):
        monkeypatch.setattr(os, "replace", replace)
        statuses.append(run(COMMANDS[name]))
        replace(*paths)

    before, replace, statuses = files(), os.replace, []
    monkeypatch.setattr(os, "replace", replace_after_another_run)
    assert (run(COMMANDS[name]), statuses) == (0, [1])
    assert "in use by another run" in capsys.readouterr().err
    assert_nothing_is_lost(name, before)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_run_that_is_killed_at_any_write_can_be_repeated(name, start_afresh, monkeypatch):
    def replace_or_die(*paths):
        if next(writes) == fatal:
            raise Killed
        replace(*paths)

    before, replace = files(), os.replace
    monkeypatch.setattr(os, "fsync", lambda file: None)
    assert run(COMMANDS[name]) == 0
    ledger, whole = (
        read_ledger("cup.json"),
        {path: x for path, x in files().items() if "old" not in str(path)},
    )
    monkeypatch.setattr(os, "replace", replace_or_die)
    for fatal in itertools.count():  # noqa: B007 - replace_or_die reads it
        start_afresh()
        writes = itertools.count()
        try:
            run(COMMANDS[name])
            break
        except Killed:
            assert_nothing_is_lost(name, before)
        assert run(COMMANDS[name]) == 0
        assert_nothing_is_lost(name, before)
        assert read_ledger("cup.json") == ledger
        assert whole.items() <= files().items()
    assert fatal >= 2


def test_a_round_whose_site_was_stopped_is_not_followed_by_the_next(tmp_path):
    def play(publish):
        return study.play_round("combinator", plans, state=tmp_path / "cup", games=1, publish=publish)

    plans, published = {card: f"play {card};" for card in "SKIT"}, []
    with pytest.raises(ZeroDivisionError):
        play(lambda cup: 1 / 0)
    assert "only writes the site" in play(published.append).notices[0].en
    play(published.append)
    assert [len(cup.results.rounds) for cup in published] == [1, 2]


@pytest.mark.parametrize("flags", ["", "--undo", "--title Other"])
def test_a_preview_writes_nothing(flags, start_afresh):
    before = files()
    assert run(f"{CUP} --state cup.json --html site --preview {flags}") == 0
    assert files() == before


def test_undo_takes_back_only_the_round_that_is_meant_and_keeps_every_copy(start_afresh):
    undo = f"{CUP} --state cup.json --undo --round"
    assert [run(f"{undo} {n}") for n in (1, 2, 2)] == [1, 0, 0]
    assert len(rounds()) == 1
    assert [run(f"{undo} 1") for _ in range(2)] == [0, 0]
    assert {path.name: len(rounds(path)) for path in Path().glob("cup.json*")} == {
        "cup.json.old": 2,
        "cup.json.2.old": 1,
    }


def test_a_page_that_was_edited_by_hand_is_kept_and_no_other(start_afresh, capsys):
    edited = Path("site/index.html").read_bytes().replace(b"<main>", b"<main><p>We meet on Friday.</p>")
    Path("site/index.html").write_bytes(edited)
    assert run(COMMANDS["round"]) == run(COMMANDS["round"]) == 0
    assert {path: path.read_bytes() for path in Path().glob("site*.old/*")} == {
        Path("site.old/index.html"): edited
    }
    said = capsys.readouterr().err
    assert (said.count("site.old"), said.count("has its champion")) == (1, 1)


def test_a_full_disk_leaves_the_last_site_whole(start_afresh, monkeypatch):
    def failing(path, data):
        if path.name.startswith("match"):
            raise OSError(28, "No space left on device")
        return write(path, data)

    before, write = files(), Path.write_bytes
    monkeypatch.setattr(Path, "write_bytes", failing)
    assert run(COMMANDS["league"]) == 1
    assert files() == before
