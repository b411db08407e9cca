"""The application, mounted under a prefix in another."""

import asyncio
import contextlib
import json
import os
import sqlite3
import time
from pathlib import Path

import pytest
from django import http, urls
from django.conf import settings
from django.core.asgi import get_asgi_application
from fastapi import FastAPI
from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.testclient import TestClient

from gameengines import GameError, Record, catalog, combinator, dumps, nightmare, web
from gameengines.celestial import format_character, presets
from gameengines.cli import main
from gameengines.web import limits
from gameengines.web.table import jobs
from gameengines.web.table.computer import Computer
from gameengines.web.table.ring import ring
from gameengines.web.table.rows import rows
from gameengines.web.table.store import Seat, Store, Stored
from gameengines.web.workers import Workers

urlpatterns = [urls.path("", lambda request: http.HttpResponse("Django's own page"))]


@contextlib.contextmanager
def mounted(path):
    (site := FastAPI()).mount("/games", web.app(database=path, pace=0))
    with TestClient(site) as client:
        yield client


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("web") / "table.sqlite"


@pytest.fixture(scope="module")
def client(path):
    with mounted(path) as client:
        yield client


def order(game, *seats, **options):
    return {"game": game, "options": options, "rules": "", "seats": seats, "name": "Ann"}


def create(client, *arguments):
    return client.post("/games/tables", json=order(*arguments)).json()


@contextlib.contextmanager
def sit(client, id, key="", query=""):
    with client.websocket_connect(f"/games/tables/{id}{query}") as socket:
        socket.send_text(key)
        yield socket


def until(socket, wanted=lambda news: True):
    while not wanted(news := socket.receive_json()):
        assert "error" not in news
    return news


def first_move(news):
    return {"play": news["screen"]["actions"][0]["text"], "token": news["screen"]["token"]}


def sql(path, script):
    with contextlib.closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def test_both_pages_are_served_under_the_prefix(client):
    assert client.get("/games/simulator").url.path == "/games/simulator/"
    for page in "/games/", "/games/simulator/":
        for part in "", "look.css", "static/main.js":
            assert client.get(page + part).status_code == 200


def test_an_invitation_shows_nothing_until_it_is_taken(client):
    table = create(client, "combinator", "host", "friend")
    with sit(client, **table) as host:
        key = until(host)["seats"][1]["invitation"]
        with sit(client, table["id"], key, "?look") as friend:
            news = until(friend)
        assert (news["seat"], news["invited"], news["seats"][1]["joined"]) == (None, 1, False)
        assert not news["screen"]["view"]["hand"]
        host.send_json({"hint": True})
        assert until(host, lambda news: "error" in news)["code"] == "no_hints"
    seats = [f"{table['id']}/{each}" for each in (table["key"], key, "wrong")]
    assert client.post("/games/standings", json=seats).json() == ["yours", "theirs", "gone"]


@pytest.mark.parametrize("game", ["combinator", "nightmare", "celestial"])
def test_a_hint_is_a_legal_move_and_a_review_follows_the_game(client, game):
    with sit(client, **create(client, game, "host", "easy")) as host:
        news = until(host)
        host.send_json({"hint": True})
        found = until(host, lambda news: "advice" in news)["found"]
        assert found[0]["text"] in [action["text"] for action in news["screen"]["actions"]]
        host.send_json({"resign": True})
        host.send_json({"review": True})
        assert until(host, lambda news: "advice" in news)["found"] == []


def test_a_django_site_can_mount_it(tmp_path):
    settings.configure(ROOT_URLCONF=__name__, ALLOWED_HOSTS=["testserver"], LOGGING_CONFIG=None)
    games = web.app(database=tmp_path / "table.sqlite")
    with TestClient(Starlette(routes=[Mount("/games", games), Mount("/", get_asgi_application())])) as client:
        assert client.get("/").text == "Django's own page"
        with sit(client, **create(client, "combinator", "host", "friend")) as host:
            host.send_json(first_move(until(host)))
            assert until(host, lambda news: news["ply"] == 1)["steps"][0]["by"] == 0


def test_a_game_from_an_earlier_revision_lists_the_skills_that_it_is_played_by(client, path):
    state = catalog()["celestial"].start({"revision": 2}, seed=1)
    seats = [Seat(kind=kind, name="", joined=True, key=kind) for kind in ("host", "friend")]
    Store(path).add("earlier", Stored("celestial", {}, seats, dumps(Record(state)), []), 0)
    with sit(client, "earlier", "host") as host:
        assert until(host)["reference"]["cards"] == catalog()["celestial"].reference({"revision": 2})["cards"]


def test_a_phone_gets_combinators_pointers_and_only_its_own_hand():
    state = combinator.from_position(("KIT", "CCI"), "TKIKI", "S C I")
    state = combinator.step(state, combinator.legal_actions(state)[0])
    (_, space), _, (_, hand) = rows(combinator.view(state, 0), "en")["parts"]
    assert json.dumps(space).count('"pointer": true') == 1
    assert [card["name"] for card in hand] == [*combinator.view(state, 0).hand]
    assert len(rows(combinator.view(state, None), "en")["parts"]) == 2


def test_a_move_that_cannot_be_stored_is_not_made(client, path):
    table = create(client, "combinator", "host", "friend")
    with sit(client, **table) as host:
        move = first_move(until(host))
        sql(path, "CREATE TRIGGER no_room BEFORE INSERT ON activity BEGIN SELECT raise(FAIL, 'full'); END")
        host.send_json(move)
        assert until(host)["code"] == "not_stored"
        with sit(client, table["id"]) as watcher:
            assert until(watcher)["ply"] == 0
        sql(path, "DROP TRIGGER no_room")
        host.send_json(move)
        until(host, lambda news: news["ply"] == 1)
    assert len(Store(path).get(table["id"]).moves) == 1


def test_the_newest_page_keeps_a_seat_and_limits_refuse(client, monkeypatch):
    table = create(client, "combinator", "host", "friend")
    for limit, most in ("PAGES_OF_A_SEAT", 1), ("WATCHERS", 0), ("GAMES", 1):
        monkeypatch.setattr(limits, limit, most)
    with sit(client, **table) as old:
        until(old)
        with sit(client, **table) as new, sit(client, table["id"]) as watcher:
            assert until(new)["seat"] == 0
            assert until(old, lambda news: "final" in news)["code"] == "replaced"
            assert until(watcher)["code"] == "crowded"
    assert create(client, "combinator", "host", "friend")["code"] == "too_many_games"


def test_an_error_names_the_seat(client):
    answer = client.post("/games/preview", json=order("celestial", characters=["Duelist", "体力: x"])).json()
    assert answer["error"].startswith("Characters, seat 1: ")


@pytest.mark.parametrize(("sample", "ply"), [("table-v1.sql", 2), ("table-v2.sql", 4)])
def test_stored_databases_open_and_become_private(tmp_path, sample, ply):
    sql(path := tmp_path / "old.sqlite", Path(__file__).with_name(sample).read_text(encoding="utf-8"))
    path.chmod(0o644)
    with mounted(path) as client, sit(client, "old", "ann") as host:
        news = until(host)
        assert news["ply"] == ply
        host.send_json(first_move(news))
        until(host, lambda news: news["ply"] == ply + 2)
        assert os.name != "posix" or {file.stat().st_mode & 0o777 for file in tmp_path.iterdir()} == {0o600}


@pytest.mark.parametrize(
    ("is_over", "days", "is_kept"), [(1, 29, True), (1, 31, False), (0, 31, True), (0, 181, False)]
)
def test_old_games_are_deleted(tmp_path, is_over, days, is_kept):
    sql(path := tmp_path / "old.sqlite", Path(__file__).with_name("table-v2.sql").read_text(encoding="utf-8"))
    sql(path, f"UPDATE activity SET is_over = {is_over}, touched = {time.time() - days * 86_400}")
    assert bool(Store(path).get("old")) == is_kept


def test_a_bot_that_takes_too_long_is_stopped_and_says_so(monkeypatch):
    monkeypatch.setattr(limits, "BOT_SECONDS", 0)
    view = nightmare.view(nightmare.new_game(seed=1), 0)
    computer = Computer(Workers(), "nightmare", {}, 0)
    assert asyncio.run(computer.move("", "hard", view)) in map(str, view.legal_actions)
    assert "too long" in computer.trouble.en


@pytest.mark.parametrize(("host", "reached"), [("REMOVE_CARD", [4]), ("COPY", [4, 3]), ("ACQUIRE", [])])
def test_a_run_names_the_neighbours_that_it_reaches(host, reached):
    state = nightmare.from_position([host, "ZAP", "BUG", "ACQUIRE"])
    while nightmare.view(state, None).question == "claim":
        state = nightmare.step(state, nightmare.legal_actions(state)[0])
    assert ring(nightmare.view(state, 0), "en")["concerns"]["run"] == reached


def test_a_swap_names_the_cards_that_it_moves():
    spec, swaps = catalog()["nightmare"], 0
    for seed in range(12):
        record = Record(spec.start(seed=seed))
        while (seat := nightmare.to_move(record.state)) is not None and record.ply < 60:
            view = nightmare.view(record.state, seat)
            for action in view.legal_actions if view.question == "swap" else ():
                named = ring(view, "en")["concerns"][str(action)]
                after = nightmare.view(record.then(action).state, None)
                if len(named) == 2 and after.counter:
                    order = [
                        {named[0]: named[1], named[1]: named[0]}.get(each.id, each.id)
                        for each in view.program
                    ]
                    start, swaps = order.index(min(order)), swaps + 1
                    assert [each.id for each in after.program] == order[start:] + order[:start]
            record = record.then(view.legal_actions[seed % 2 * (view.question == "claim")])
    assert swaps


def test_the_guide_tells_the_options_but_not_a_pasted_sheet():
    sheet = format_character(presets()["Duelist"])
    told = jobs.reference("celestial", {"characters": [sheet, "Mirror"], "turn_limit": 20}, "en")["options"]
    assert {("Characters", "pasted, Mirror"), ("Turns in a bout", "20")} <= {
        (title, value) for title, value, _ in told
    }


def test_bad_arguments_get_a_clear_error(tmp_path, capsys):
    for arguments, words in [({"pace": -1}, "pace"), ({"origin": "example.org"}, "origin")]:
        with pytest.raises(GameError, match=words):
            web.app(tmp_path / "table.sqlite", **arguments)
    assert main(["serve", "--port", "0", "--database", str(tmp_path / "no/such")]) == 1
    assert "cannot be used as the database" in capsys.readouterr().err
