"""The application, mounted under a prefix in another."""

import asyncio
import contextlib
import json
import mimetypes
import os
import shutil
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

from gameengines import GameError, Record, catalog, combinator, loads, nightmare, web
from gameengines.celestial import format_character, presets
from gameengines.cli import main
from gameengines.web import limits
from gameengines.web.guard import origin_of
from gameengines.web.table import jobs
from gameengines.web.table.computer import Computer
from gameengines.web.table.store import Store
from gameengines.web.workers import Lane, Workers

urlpatterns = [urls.path("", lambda request: http.HttpResponse("Django's own page"))]


@contextlib.contextmanager
def mounted(path, **settings):
    (site := FastAPI()).mount("/games", web.app(database=path, pace=0, **settings))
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


def create(client, *arguments, clock=60, **options):
    return client.post("/games/tables", json=order(*arguments, **options) | {"clock": clock}).json()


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


def refusal(socket, message):
    socket.send_json(message)
    return until(socket, lambda news: "error" in news)["code"]


def standing(client, id, key):
    return client.post("/games/standings?details&lang=ja", json=[f"{id}/{key}"]).json()[0]


@contextlib.contextmanager
def friends(client, game, **options):
    """A new game's id, and for each seat its socket and its first news."""
    table = create(client, game, "host", *["friend"] * (options.get("players", 2) - 1), **options)
    with contextlib.ExitStack() as stack:
        pages = [(host := stack.enter_context(sit(client, **table)), until(host))]
        for seat in pages[0][1]["seats"][1:]:
            socket = stack.enter_context(sit(client, table["id"], seat["invitation"]))
            pages.append((socket, until(socket)))
        yield table["id"], *pages


def sql(path, script):
    with contextlib.closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def query(path, text):
    with contextlib.closing(sqlite3.connect(path)) as database:
        return database.execute(text).fetchall()


@pytest.fixture
def no_workers(monkeypatch):
    """Jobs are done on the spot, which spares a test with a site of its own the start of its processes."""

    async def run(lane, visitor, seconds, function, *arguments):
        return function(*arguments)

    monkeypatch.setattr(Lane, "run", run)


@pytest.fixture
def later(monkeypatch):
    """`later(seconds)` moves the clock on."""
    return lambda seconds: monkeypatch.setattr(time, "time", lambda now=time.time: now() + seconds)


def test_both_pages_are_served_under_the_prefix_whatever_the_registry_says(client, monkeypatch):
    mimetypes.init()
    for suffix in ".js", ".css", ".html":
        monkeypatch.setitem(mimetypes._db.types_map[True], suffix, "text/plain")
    kinds = {"": "html", "look.css": "css", "keep.js": "javascript", "static/main.js": "javascript"}
    for part, kind in (kinds | {"simulator/": "html", "simulator/static/main.js": "javascript"}).items():
        assert client.get(f"/games/{part}").headers["Content-Type"].startswith(f"text/{kind}")


def test_a_redirect_names_no_host(client):
    for path, target in ("simulator?lang=ja", "./simulator/?lang=ja"), ("games/", "../games"):
        assert client.get(f"/games/{path}", follow_redirects=False).headers["Location"] == target
    assert client.post("/games/").url.path == "/games/simulator/"


def test_an_origin_is_the_same_however_it_is_spelt():
    for spelt in "HTTPS://Play.Example.org:443/", " https://play.example.org":
        assert origin_of(spelt) == ("https", "play.example.org", 443)
    assert origin_of("http://Bücher.example") == ("http", "xn--bcher-kva.example", 80)
    for wrong in (
        "null",
        "example.org",
        "ftp://a:1",
        "https://a/games",
        "https://a:x",
        "https://b@a",
        "https://",
    ):
        assert origin_of(wrong) is None


def test_an_invitation_shows_nothing_and_is_exchanged_for_a_key(client):
    table = create(client, "combinator", "host", "friend")
    id, key = table["id"], "k" * 22
    with sit(client, **table) as host:
        invitation = until(host)["seats"][1]["invitation"]
        with sit(client, id, invitation, "?look") as friend:
            news = until(friend)
        assert (news["seat"], news["invited"], news["seats"][1]["joined"]) == (None, 1, False)
        assert not news["screen"]["view"]["hand"]
        assert refusal(host, {"hint": True}) == "no_hints"
        for _ in "first", "again, as if the answer was lost":
            with sit(client, id, f"{key}/{invitation}") as friend:
                assert until(friend)["seat"] == 1
        assert key not in json.dumps(until(host, lambda news: news["seats"][1]["joined"]))
        assert refusal(host, {"power": "invite", "seat": 1}) == "not_now"
    for hello in invitation, f"{'j' * 22}/{invitation}":
        with sit(client, id, hello) as intruder:
            assert until(intruder)["code"] == "invitation_used"
    seats = [f"{id}/{each}" for each in (table["key"], key, invitation)]
    assert client.post("/games/standings", json=seats).json() == ["yours", "theirs", "gone"]


def test_an_empty_seat_gets_a_new_invitation_or_the_computer_or_the_game_is_cancelled(client):
    table = create(client, "nightmare", "friend", "host", "friend", players=3)
    with sit(client, **table) as host:
        old = until(host)["seats"][2]["invitation"]
        host.send_json({"power": "invite", "seat": 2})
        until(host, lambda news: news["seats"][2]["invitation"] != old)
        assert standing(client, table["id"], old)["standing"] == "gone"
        host.send_json({"power": "fill", "seat": 0})
        news = until(host, lambda news: news["ply"] == 1)
        host.send_json({"power": "cancel", "seat": 1})
        until(host, lambda news: news["stage"] == "cancelled")
        assert refusal(host, first_move(news)) == "not_now"
    assert standing(client, **table)["stage"] == "cancelled"


def test_a_friend_who_comes_late_cannot_claim_at_once(client, later):
    table = create(client, "combinator", "host", "friend")
    with sit(client, **table) as host:
        news = until(host)
        assert news["seconds_left"] is None
    later(61)
    with sit(client, table["id"], news["seats"][1]["invitation"]) as friend:
        assert refusal(friend, {"power": "claim", "seat": 0}) == "time_left"


def test_no_time_runs_while_nobody_could_claim_the_game(client):
    with sit(client, **create(client, "combinator", "friend", "host")) as host:
        news = until(host)
        assert (news["awaited"], news["seconds_left"], news["powers"]["replace"]) == ([0], None, [])
    with friends(client, "celestial") as (_, _, (_, news)):
        assert (news["awaited"], news["seconds_left"]) == ([1], None)


def test_when_time_is_up_the_others_hand_the_seat_over_or_claim(client, later):
    with friends(client, "nightmare", players=3) as (id, (ann, first), (bo, _), (cy, last)):
        assert refusal(bo, {"power": "claim", "seat": 0}) == "time_left"
        later(61)
        assert refusal(bo, {"power": "claim", "seat": 2}) == "not_now"
        bo.send_json({"power": "replace", "seat": 0})
        assert until(ann, lambda news: news["ply"] == 1)["seats"][0]["replaced"]
        ann.send_json({"power": "resume", "seat": 0})
        until(ann, lambda news: not news["seats"][0]["replaced"])
        cy.send_json({"resign": True})
        cy.send_json({"power": "leave", "seat": 2})
        until(ann, lambda news: news["seats"][2]["left"])
        assert standing(client, id, last["key"])["out"] == [2]
        later(61)
        ann.send_json({"power": "claim", "seat": 1})
        result = until(ann, lambda news: news["stage"] == "over")["screen"]["result"]
        assert (result["winner"], result["reason"]) == (0, "timeout")
    listed = standing(client, id, first["key"])
    assert (listed["winner"], listed["ply"], listed["names"][:2]) == (0, 3, ["Ann", "プレイヤー1"])


def test_characters_are_unseen_until_all_are_chosen_and_follow_their_players_into_a_rematch(client):
    plain = format_character(presets()["Assassin"]).replace("Assassin", "Stranger")
    sheet = f"{plain}\n# a secret remark\n"
    with friends(client, "celestial", characters=["Warden", "Mirror"]) as (id, (ann, _), (bo, first)):
        assert (first["stage"], "screen" in first) == ("choosing", False)
        assert "Warden" not in json.dumps(first | {"reference": first["reference"] | {"own": None}})

        def choose(text):
            choice = {"key": first["key"], "text": text, "ready": True}
            return client.post(f"/games/tables/{id}/character", json=choice).json()

        assert choose("体力: x")["error"].startswith("Vitality")
        assert "warnings" in choose(sheet)
        news = until(ann, lambda news: news["stage"] == "playing")
        assert [seat["name"] for seat in news["seats"]] == ["Ann", "Stranger"]
        assert choose("Duelist")["code"] == client.get(f"/games/tables/{id}/save").json()["code"] == "not_now"

        ann.send_json({"resign": True})
        until(bo, lambda news: news["stage"] == "over")
        save, log = (client.get(f"/games/tables/{id}/{kind}").text for kind in ("save", "log"))
        assert (loads(save).outcome.winner, "Ann resigns." in log) == (1, True)
        hidden = "secret remark", presets()["Assassin"].plans.source.strip()[-20:], first["key"], news["key"]
        assert not [
            each for each in hidden if each in save + log + json.dumps(news["screen"] | news["reference"])
        ]

        bo.send_json({"rematch": True})
        declined = until(bo, lambda news: "go" in news)["go"]
        ann.send_json({"rematch": False})
        until(bo, lambda news: not news["rematch"])
        bo.send_json({"rematch": True})
        again = until(bo, lambda news: "go" in news)["go"]
    assert standing(client, declined, first["key"])["stage"] == "cancelled"
    with sit(client, again, first["key"]) as bo:
        assert news["key"] not in json.dumps(until(bo))
    with sit(client, again, news["key"]) as ann:
        news = until(ann)
    assert (news["seat"], [seat["name"] for seat in news["seats"]]) == (1, ["Stranger", "Ann"])


def test_namesakes_have_one_mark_everywhere(client):
    table = client.post(
        "/games/tables", json=order("celestial", "host", "plans", characters=["Mirror"] * 2) | {"name": ""}
    )
    with sit(client, **table.json()) as host:
        host.send_json({"resign": True})
        news = until(host, lambda news: news["stage"] == "over")
    assert [seat["name"] for seat in news["seats"]] == ["Blue Mirror", "Red Mirror"]
    assert news["screen"]["result"]["text"].startswith("Red Mirror wins")
    assert "Blue Mirror" in news["board"]["picture"]
    assert news["steps"][-1]["events"][0]["text"] == "Blue Mirror resigns."


@pytest.mark.parametrize("game", ["combinator", "nightmare", "celestial"])
def test_a_hint_is_a_legal_move_and_a_review_follows_the_game(client, game):
    with sit(client, **create(client, game, "host", "easy")) as host:
        news = until(host)
        host.send_json({"hint": True})
        found = until(host, lambda news: "advice" in news)["found"]
        assert found["verdict"] or found["choices"]
        assert {each["text"] for each in found["choices"]} <= {
            each["text"] for each in news["screen"]["actions"]
        }
        host.send_json({"resign": True})
        host.send_json({"review": True})
        assert until(host, lambda news: "advice" in news)["found"]["mistakes"] == []


def test_a_django_site_can_mount_it(tmp_path, no_workers):
    settings.configure(ROOT_URLCONF=__name__, ALLOWED_HOSTS=["testserver"], LOGGING_CONFIG=None)
    games = web.app(database=tmp_path / "table.sqlite")
    with TestClient(Starlette(routes=[Mount("/games", games), Mount("/", get_asgi_application())])) as client:
        assert client.get("/").text == "Django's own page"
        with sit(client, **create(client, "combinator", "host", "friend")) as host:
            host.send_json(first_move(until(host)))
            assert until(host, lambda news: news["ply"] == 1)["steps"][0]["by"] == 0


def test_a_game_from_an_earlier_revision_lists_the_skills_that_it_is_played_by(client):
    with sit(client, **create(client, "celestial", "host", "plans", revision=2)) as host:
        assert until(host)["reference"]["cards"] == catalog()["celestial"].reference({"revision": 2})["cards"]


def test_a_phone_gets_combinators_pointers_and_only_its_own_hand():
    state = combinator.from_position(("KIT", "CCI"), "TKIKI", "S C I")
    state = combinator.step(state, combinator.legal_actions(state)[0])
    space, _, hand = state.game.layout(combinator.view(state, 0))["rows"]
    assert json.dumps(space).count("pointer") == 1
    assert [tile["title"] for tile in hand["tiles"]] == [*combinator.view(state, 0).hand]
    assert len(state.game.layout(combinator.view(state, None))["rows"]) == 2


def test_a_move_that_cannot_be_stored_is_not_made(client, path):
    table = create(client, "combinator", "host", "friend")
    with sit(client, **table) as host:
        move = first_move(until(host))
        sql(path, "CREATE TRIGGER no_room BEFORE INSERT ON moves BEGIN SELECT raise(FAIL, 'full'); END")
        host.send_json(move)
        assert until(host)["code"] == "not_stored"
        with sit(client, table["id"]) as watcher:
            assert until(watcher)["ply"] == 0
        sql(path, "DROP TRIGGER no_room")
        host.send_json(move)
        until(host, lambda news: news["ply"] == 1)
        # The file alone has the move, while the server still runs.
        copy = shutil.copy(path, path.with_name("copy.sqlite"))
        assert query(copy, f"SELECT ply FROM moves WHERE id = '{table['id']}'") == [(1,)]
        sql(path, f"UPDATE activity SET edits = edits + 1 WHERE id = '{table['id']}'")
        assert refusal(host, {"resign": True}) == "changed_elsewhere"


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
    assert create(client, "combinator", "host", "friend")["code"] == "full"


@pytest.mark.parametrize(
    ("game", "options", "rules", "field", "start"),
    [
        ("celestial", {"characters": ["Duelist", "体力: x"]}, "", "characters", "Characters, seat 1: "),
        ("nightmare", {"max_skip_tokens": -1}, "", "max_skip_tokens", "SKIP limit"),
        ("nightmare", {}, "max_skip_tokens = -1", "rules", "max_skip_tokens"),
    ],
)
def test_an_error_names_its_field_as_the_form_does(client, game, options, rules, field, start):
    answer = client.post("/games/preview", json=order(game, **options) | {"rules": rules}).json()
    assert (answer["field"], answer["error"][: len(start)]) == (field, start)


def sample(folder, version):
    sql(path := folder / "old.sqlite", Path(__file__).with_name(f"table-v{version}.sql").read_text("utf-8"))
    return path


@pytest.mark.parametrize("version", [1, 2])
def test_stored_databases_open_and_become_private(tmp_path, version, no_workers):
    (path := sample(tmp_path, version)).chmod(0o644)
    rows = query(path, "SELECT id, seats FROM tables ORDER BY rowid")
    cards, duel, three, ended = ((id, [seat["key"] for seat in json.loads(seats)]) for id, seats in rows)
    with mounted(path) as client:
        assert standing(client, ended[0], ended[1][0])["winner"] == 1
        for id, keys in cards, duel:
            with sit(client, id, keys[0]) as host:
                news = until(host)
                assert news["ply"] >= 2
                while not (news["since"] and 1 in [step["by"] for step in news["steps"]]):
                    if news["screen"]["actions"]:
                        host.send_json(first_move(news))
                    news = until(host)
                assert news["trouble"] is None
        id, (_, joined, invitation) = three
        with sit(client, id, joined) as bo, sit(client, id, invitation) as cy:
            assert until(bo)["screen"]["view"]["out"] == [False, True, False]
            assert until(cy)["key"] != invitation
        assert os.name != "posix" or {file.stat().st_mode & 0o777 for file in tmp_path.iterdir()} == {0o600}


@pytest.mark.parametrize(("delete_after", "days", "kept"), [(None, 9000, 5), (30, 30, 5), (30, 32, 1)])
def test_games_are_deleted_only_if_the_operator_asks(tmp_path, later, no_workers, delete_after, days, kept):
    with mounted(path := sample(tmp_path, 1), delete_after=delete_after) as client:
        later(days * limits.DAY)
        create(client, "combinator", "host", "friend")
    assert query(path, "SELECT count(*) FROM tables") == [(kept,)]


@pytest.mark.parametrize(
    "content",
    [
        "CREATE TABLE members (name)",
        "PRAGMA journal_mode = WAL; CREATE TABLE tables (id, chairs)",
        "PRAGMA application_id = 7",
        "CREATE TABLE tables_version (version); INSERT INTO tables_version VALUES (99)",
        b"some notes, which are no database",
        b"x",
    ],
)
def test_a_file_that_is_not_ours_is_refused_untouched(tmp_path, content):
    path = tmp_path / "other #1%20.sqlite"
    path.write_bytes(content) if isinstance(content, bytes) else sql(path, content)
    path.chmod(0o664)
    before = path.read_bytes(), path.stat().st_mode
    with pytest.raises(GameError, match="cannot be used as the database"):
        Store(path)
    assert (path.read_bytes(), path.stat().st_mode, [*tmp_path.iterdir()]) == (*before, [path])


def test_a_bot_that_takes_too_long_is_stopped_and_says_so(monkeypatch):
    monkeypatch.setattr(limits, "BOT_SECONDS", 0)
    view = nightmare.view(nightmare.new_game(seed=1), 0)
    computer = Computer(Workers(), 0)
    assert asyncio.run(computer.move("", "hard", view)) in map(str, view.legal_actions)
    assert "too long" in computer.trouble.en


def concerned(view, action):
    return [int(tile["title"].split()[0][1:]) for tile in view.game.layout(view)["concerns"][str(action)]]


@pytest.mark.parametrize(("host", "reached"), [("REMOVE_CARD", [4]), ("COPY", [4, 3]), ("ACQUIRE", [])])
def test_a_run_names_the_neighbours_that_it_reaches(host, reached):
    state = nightmare.from_position([host, "ZAP", "BUG", "ACQUIRE"])
    while nightmare.view(state, None).question == "claim":
        state = nightmare.step(state, nightmare.legal_actions(state)[0])
    assert concerned(nightmare.view(state, 0), "run") == reached


def test_a_swap_names_the_cards_that_it_moves():
    spec, swaps = catalog()["nightmare"], 0
    for seed in range(12):
        record = Record(spec.start(seed=seed))
        while (seat := nightmare.to_move(record.state)) is not None and record.ply < 60:
            view = nightmare.view(record.state, seat)
            for action in view.legal_actions if view.question == "swap" else ():
                named = concerned(view, action)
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
    options = {"characters": [sheet, "Mirror"], "turn_limit": 20}
    told = jobs.reference("celestial", options, "en", catalog()["celestial"].variant(options))["options"]
    assert [option[:2] for option in told] == [["Characters", "pasted, Mirror"], ["Turns in a bout", "20"]]


def test_bad_arguments_get_a_clear_error(tmp_path, capsys):
    for name, value in ("pace", -1), ("origin", "a.org"), ("delete_after", 0):
        with pytest.raises(GameError, match=name):
            web.app(tmp_path / "table.sqlite", **{name: value})
    assert main(["serve", "--port", "0", "--database", str(tmp_path / "no/such")]) == 1
    assert "cannot be used as the database" in capsys.readouterr().err
