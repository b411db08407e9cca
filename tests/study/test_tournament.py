import html
import json
import re
from pathlib import Path

import pytest

from gameengines import RulesError, combinator, study, to_json
from gameengines.cli import main
from gameengines.study.tournaments.matches import MAX_EXTRA_GAMES

PLANS = {f"{card.lower()}.plan": f"play {card};" for card in "SKITC"}
SHEET = "名前: {}\n体力/神経反射/知力: {}/3/2\nパターン: 剣剣水\nスキル: 斬撃\nプラン:\n{}\n"
SECRET = "hidden_trick"


def site(cup, folder, *args, **more):
    cup.write_site(folder, *args, **more)
    return {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir()}


@pytest.fixture(scope="module")
def cup():
    entries = {
        "a.txt": SHEET.format("| <img src=x>", 4, f"# {SECRET}\nuse 斬撃;"),
        "b.txt": SHEET.format("アリス", 4, "").encode("cp932"),
        "c.txt": SHEET.format("アリ\u200bス", 3, ""),
        "giant.txt": SHEET.format("Giant", 6, ""),
        "typo.txt": SHEET.format("Typo", 4, f"use {SECRET};").replace("斬撃", "残激"),
        "bare.txt": "use 斬撃;",
        "noise.txt": b"\xff\xfe\x00\xd8",
    }
    return study.tournament("celestial", entries, games=2, seed=1)


def test_broken_and_oversized_entries_are_refused_and_namesakes_told_apart(cup):
    assert [entry.name for entry in cup.entries] == ["<img src=x>", "アリス (b)", "アリス (c)"]
    refused = {each.file: each for each in cup.refused}
    assert [*refused] == ["bare.txt", "giant.txt", "noise.txt", "typo.txt"]
    assert (refused["giant.txt"].codes, refused["giant.txt"].over_limits) == (("too_many_points",), True)
    assert "unknown_skill" in refused["typo.txt"].codes
    assert "不受理：giant.txt" in cup.table("ja")
    assert {line.games for line in cup.standings} == {4}


def test_one_file_given_twice_plays_itself():
    cup = study.tournament("combinator", ["first", "first"], games=2, seed=1)
    assert ([(line.name, line.rank) for line in cup.standings], cup.champion) == (
        [("first[0]", 1), ("first[1]", 1)],
        None,
    )


def test_a_later_round_may_raise_the_limits():
    entries = {"giant": SHEET.format("Giant", 6, ""), "elf": SHEET.format("Elf", 1, "")}
    with pytest.raises(RulesError, match=r"giant\n.*add up to 11"):
        study.tournament("celestial", entries)
    cup = study.tournament("celestial", entries, options={"build_points": 11}, games=2, seed=1)
    assert cup.champion == "Giant"
    assert [cup.replay("Elf", "Giant", game).log().count("Giant wins") for game in (0, 1)] == [1, 1]


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_site_keeps_text_as_text_and_plans_private(cup, tmp_path, lang):
    pages = site(cup, tmp_path, lang, title="<b>Cup")
    numbered = {f"{kind}-{n}.html" for kind in ("entrant", "match") for n in (1, 2, 3)}
    assert {*pages} == {"entrants.html", "index.html", *numbered}
    whole = "".join(pages.values())
    assert not re.search(f"<img|<b>Cup|{SECRET}", whole)
    assert {link.partition("#")[0] for link in re.findall('href="(.*?)"', whole)} == {*pages}
    assert "プラン:" not in whole
    assert {"en": "sword sword water", "ja": "剣剣水"}[lang] in whole
    assert "残激" not in whole
    log = (
        cup.replay("アリス (b)", "アリス (c)")
        .log(lang, ["X", "X"])
        .replace("X[0]", "\n")
        .replace("X[1]", "\n")
    )
    assert all(piece in html.unescape(whole) for piece in log.splitlines())


def test_plans_are_published_only_while_asked_for(cup, tmp_path):
    (tmp_path / "match-8.html").write_text("mine")
    assert SECRET in "".join(site(cup, tmp_path, plans=True).values())
    pages = site(study.tournament("combinator", ["first", "uniform"], games=1, seed=1), tmp_path)
    assert {name for name in pages if name.startswith("match")} == {"match-1.html", "match-8.html"}
    assert "entrant-3.html" not in pages
    assert SECRET not in "".join(pages.values())


def test_a_match_depends_only_on_the_seed_and_its_two_entries():
    whole = study.tournament("combinator", PLANS, games=4, seed=3)
    assert study.tournament("combinator", dict(reversed(PLANS.items())), games=4, seed=3) == whole
    assert study.tournament("combinator", PLANS, games=4, seed=4).results != whole.results
    tried = study.tournament("combinator", PLANS, games=4, seed=3, challenger="k.plan")
    assert tried.results.pairs == {pair: x for pair, x in whole.results.pairs.items() if "k" in pair}
    shares = [float(share) for share in re.findall(r"(?m)^\w .*? ([\d.]+)%", str(tried))]
    assert (len(shares), sorted(shares), tried.champion) == (4, shares, None)


def test_each_deal_is_played_from_both_seats_and_replays_as_counted(tmp_path):
    cup = study.tournament("combinator", ["first", "uniform"], games=6, seed=1)
    records = [cup.replay("uniform", "first", game) for game in range(6)]
    assert records[0].start == records[1].start != records[2].start
    results = cup.results.pairs["first", "uniform"]
    assert results.wins_by_seat == tuple(sum(x.outcome.winner == n for x in records) for n in (0, 1))
    page = html.unescape(site(cup, tmp_path)["match-1.html"])
    assert tuple(page.count(f"</b> {name} wins") for name in ("first", "uniform")) == results.wins


def test_a_knock_out_has_byes_and_tie_breaks(tmp_path):
    twins = {f"{n}.plan": "play S;" for n in range(5)}
    seen = []
    cup = study.tournament(
        "combinator", twins, format="knockout", games=2, seed=1, progress=lambda *p: seen.append(p)
    )
    assert [len(match["names"]) for match in cup.matches].count(1) == 3
    assert {results.games for results in cup.results.pairs.values()} == {2 + MAX_EXTRA_GAMES}
    assert (seen[-1], cup.champion) == ((4, 4), cup.results.rounds[0][0].names[0])
    assert (
        site(cup, tmp_path)["index.html"].count("<small>by seeding") == 4 + 1
    )  # the final is also the latest


def test_an_entry_that_fails_forfeits_and_the_rest_go_on(tmp_path, monkeypatch):
    spec = combinator.SPEC
    monkeypatch.setitem(spec.game.bots, "broken", lambda view, rng: 1 / 0)
    cup = study.tournament(spec, ["broken", "first", "uniform"], games=2, seed=1)
    assert to_json(cup)["standings"][-1] == {
        "name": "broken", "rank": 3, "points": 0, "wins": 0, "draws": 0, "losses": 4, "forfeits": 4
    }  # fmt: skip
    assert site(cup, tmp_path)["match-1.html"].count("broken forfeited") == 2


def test_two_entries_share_a_larger_table():
    cup = study.tournament("nightmare", ["first", "uniform"], options={"players": 3}, games=2, seed=1)
    (results,) = cup.results.pairs.values()
    assert (sum(results.wins) + results.draws, len(results.wins_by_seat)) == (2, 3)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"format": "swiss"}, "knockout"),
        ({"format": "knockout", "challenger": "k.plan"}, "league"),
        ({"challenger": "absent.plan"}, "absent.plan is no file"),
        ({"challenger": "bad.plan"}, "challenger cannot play.\n.*bad.plan"),
    ],
)
def test_bad_arguments_are_named(arguments, said):
    with pytest.raises(RulesError, match=said):
        study.tournament("combinator", PLANS | {"bad.plan": "play"}, **arguments)


def test_the_command_reads_files_and_folders_on_any_number_of_workers(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mail").mkdir()
    for name, text in {"mail/s.plan": "play S;", "s.plan": "play K;", "mail/bad.plan": "play"}.items():
        Path(name).write_text(text)
    Path("mail/huge.plan").write_text(" " * 1_000_001)
    command = "tournament combinator mail s.plan first --format knockout --games 2 --seed 1 --json"
    reports = []
    for workers in 1, 2:
        assert main(f"{command} --workers {workers} --html site{workers}".split()) == 0
        pages = {path.name: path.read_bytes() for path in Path(f"site{workers}").iterdir()}
        reports.append((json.loads(capsys.readouterr().out), pages))
    assert reports[0] == reports[1]
    report = reports[0][0]
    assert {line["name"] for line in report["standings"]} == {"first", "s (mail)", "s"}
    assert [Path(each["file"]).name for each in report["refused"]] == ["bad.plan", "huge.plan"]
