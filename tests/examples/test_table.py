"""The table, through its websocket and in a browser."""

import asyncio
import contextlib
import functools
import json
import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import aiohttp
import pytest
from playwright.sync_api import expect

from gameengines import catalog, loads, screen
from gameengines.celestial import format_character, presets
from tests.helpers import ROOT

MARKUP = "<img src onerror=f()>"
READY = "#game:not(.busy) :is(.yours, .over)"
# Another package's game, with choices in 25s, a bot that thinks until it is told to stop, and one that fails.
PACKAGE = """
import pathlib, time, attrs, guess

def slow(view, rng):
    here = pathlib.Path(__file__)
    here.with_name("thinking").touch()
    while not here.with_name("enough").exists():
        time.sleep(0.02)
    return view.legal_actions[0]

guess.Guess.group = lambda game, view, action, **_: f"Run {view.legal_actions.index(action) // 25 + 1}"
guess.Guess.bots |= {"search": slow, "uniform": lambda view, rng: 1 / 0}
SPEC = guess.SPEC
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    (info := folder / "guessing-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: guessing\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[gameengines.games]\nguess = guessing:SPEC\n")
    (folder / "guessing.py").write_text(PACKAGE)
    return folder


@pytest.fixture(scope="module")
def address(serve, folder):
    paths = [str(folder), str(ROOT / "docs/examples"), *filter(None, [os.environ.get("PYTHONPATH")])]
    flags = "--database", folder / "table.sqlite", "--pace", 0, "--origin", "https://table.example/"
    with serve("table", *flags, environment={"PYTHONPATH": os.pathsep.join(paths)}) as address:
        yield address


def saved(folder, id):
    with contextlib.closing(sqlite3.connect(folder / "table.sqlite")) as database:
        return loads(database.execute("SELECT save FROM tables WHERE id = ?", [id]).fetchone()[0])


# Through the websocket.


def in_a_loop(test):
    """Run an asynchronous test in a thread, since this one's loop may be Playwright's."""

    @functools.wraps(test)
    def run(**fixtures):
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, asyncio.wait_for(test(**fixtures), 90)).result()

    return run


def order(game, *seats, rules="", **options):
    return {"game": game, "options": options, "rules": rules, "seats": seats, "name": "Ann"}


async def sit(client, id, key=""):
    ws = await client.ws_connect(f"/tables/{id}")
    await ws.send_str(key)
    return ws


async def create(client, *arguments, **options):
    """The host's socket at a new table, and the table's id."""
    table = await (await client.post("/tables", json=order(*arguments, **options))).json()
    return await sit(client, **table), table["id"]


async def until(ws, wanted=lambda news: True):
    while not wanted(news := await ws.receive_json()):
        assert "error" not in news
    return news


async def play_first(ws, news):
    await ws.send_json({"play": news["screen"]["actions"][0]["text"], "token": news["screen"]["token"]})


async def refusal(ws, message):
    await ws.send_str(message if isinstance(message, str) else json.dumps(message))
    return (await until(ws, lambda news: "error" in news))["code"]


@in_a_loop
async def test_each_visitor_gets_only_their_own_secrets(address, folder):
    async with aiohttp.ClientSession(address) as client:
        host, id = await create(client, "nightmare", "host", "friend", "friend", players=3)
        keys = [seat["invitation"] for seat in (await until(host))["seats"][1:]]
        assert all(len(key) >= 22 for key in keys)
        for key in "", keys[0]:
            assert not re.search("|".join(keys), json.dumps(await until(await sit(client, id, key))))
        news = await until(host, lambda news: news["seats"][1]["joined"])
        assert ["invitation" in seat for seat in news["seats"]] == [False, False, True]
        for wrong in (id, keys[1][:-1]), (id, "鍵"), ("nowhere", keys[1]):
            assert (await until(await sit(client, *wrong)))["code"] == "no_table"

        host, id = await create(client, "combinator", "host", "friend")
        first = await until(host)
        friend = await until(await sit(client, id, first["seats"][1]["invitation"]))
        watcher = await until(await sit(client, id))
        record, names = saved(folder, id), ["Ann", "Player 1"]
        for seat, news in (0, first), (1, friend), (None, watcher):
            game = record.state.game
            assert news["screen"] | {"events": []} == screen(record, seat, names=names)
            assert news["board"]["picture"] == game.to_svg(game.view(record.state, seat), names=names)


@in_a_loop
async def test_only_the_player_to_move_moves_and_only_once(address):
    async with aiohttp.ClientSession(address) as client:
        host, id = await create(client, "guess", "host", "friend", highest=2)
        news = await until(host)
        friend, watcher = await sit(client, id, news["seats"][1]["invitation"]), await sit(client, id)
        move = {"play": "1", "token": news["screen"]["token"]}
        assert await refusal(friend, move) == "wrong_player"
        for message in move, {"resign": True}, {"name": "Eve"}:
            assert await refusal(watcher, message) == "watching"
        for message in "{", "[" * 3000, [], {"play": "1"}, {"name": 1}, {"at": 0}:
            assert await refusal(host, message) == "bad_request"
        assert await refusal(host, move | {"play": "3"}) == "illegal_action"
        await host.send_json(move)
        assert await refusal(host, move) == "stale_ply"


@in_a_loop
async def test_other_sites_and_oversized_or_malformed_requests_are_refused(address):
    async with aiohttp.ClientSession(address) as client:
        assert (await client.get("/")).headers["Referrer-Policy"] == "no-referrer"
        for headers, status in [
            ({"Origin": "https://other.example"}, 403),
            ({"Origin": "null"}, 403),
            ({"Host": "other.example", "Origin": "http://other.example"}, 403),
            ({"Host": "table.example", "Origin": "https://table.example"}, 200),
        ]:
            response = await client.post("/tables", json=order("guess", "host", "quick"), headers=headers)
            assert response.status == status
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await client.ws_connect("/tables/any", origin="https://other.example")

        assert (await client.post("/tables", json=order("guess", rules="#" * 300_000))).status == 413
        for body, code in [
            (b"\xff", "bad_request"),
            ("[" * 100_000, "bad_request"),
            (json.dumps(order("chess", "host", "quick")), "bad_request"),
            (json.dumps(order("guess", "host", "quick", highest=[])), "bad_option"),
            (json.dumps(order("guess", "host", "quick", rules="= 1")), "bad_rules_file"),
            *(
                (json.dumps(order("guess", *seats)), "bad_seats")
                for seats in (["host"], ["host"] * 2, ["friend", "quick"], ["host", "plans"], ["host", {}])
            ),
        ]:
            response = await client.post("/tables?lang=ja", data=body)
            assert (response.status, (answer := await response.json())["code"]) == (400, code)
            assert not answer["error"].isascii()

        host, _ = await create(client, "guess", "host", "friend")
        await until(host)
        await host.send_json({"name": "x" * 5000})
        assert (await host.receive()).data == aiohttp.WSCloseCode.MESSAGE_TOO_BIG


@in_a_loop
async def test_a_thinking_bot_holds_up_nobody_and_a_failing_one_does_not_stall_its_game(address, folder):
    async with aiohttp.ClientSession(address) as client:
        waiting, _ = await create(client, "guess", "search", "host")
        while not (folder / "thinking").exists():
            await asyncio.sleep(0.02)
        bots, _ = await create(client, "guess", "quick", "uniform", highest=30)
        news = await until(bots, lambda news: news["screen"]["result"])
        assert (news["seat"], "failed" in news["trouble"]) == (None, True)
        await waiting.send_json({"resign": True})
        news = await until(waiting, lambda news: news["screen"]["result"])
        assert (news["ply"], news["steps"][0]["events"][0]["text"]) == (1, "Ann resigns.")
        (folder / "enough").touch()


@pytest.mark.parametrize(("game", "level"), [("nightmare", "uniform"), ("celestial", "plans")])
@in_a_loop
async def test_the_steps_sent_add_up_to_the_log(address, folder, game, level):
    async with aiohttp.ClientSession(address) as client:
        (host, id), steps = await create(client, game, "host", level), []
        while True:
            news = await until(host)
            steps[news["since"] :] = news["steps"]
            if news["screen"]["result"]:
                break
            if news["screen"]["actions"]:
                await (play_first(host, news) if news["ply"] < 30 else host.send_json({"resign": True}))
        record, names = saved(folder, id), [seat["name"] for seat in news["seats"]]
        assert [step["by"] for step in steps] == [step.player for step in record.steps()]
        told = "\n".join(event["text"] for step in steps for event in step["events"])
        assert told == record.log(names=names)


# In a browser.


def start(page, game, *kinds):
    page.check(f"[name=game][value={game}]")
    for seat, kind in enumerate(kinds):
        page.locator("#kinds select").nth(seat).select_option(kind)
    page.click("#start")
    expect(page.locator("#seats li").first).to_be_visible()


def invitation(page):
    return page.locator("#invitations input").input_value()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_two_browsers_play_a_whole_game_across_a_restart_and_step_back(serve, visit, tmp_path):
    flags = "--database", tmp_path / "table.sqlite"

    def take_turn(ply):
        mover = (ann, bo)[ply % 2]
        expect(mover.locator("#log li")).to_have_count(ply)
        mover.locator(READY).wait_for()
        if mover.locator(".over").count():
            return False
        expect((bo, ann)[ply % 2].locator("#choices button, [data-action]")).to_have_count(0)
        if mover is ann:
            ann.locator("[data-action], #choices button").first.click()
        else:
            bo.wait_for_timeout(400)  # or his last tap and this one would make a double tap
            bo.locator("#choices button").first.tap()
        expect(mover.locator("#log li")).to_have_count(ply + 1)
        return True

    with serve("table", *flags) as address:
        ann = visit(address)
        ann.fill("#host-name", MARKUP)
        start(ann, "combinator", "host", "friend")
        bo = visit(invitation(ann), width=390, locale="ja")
        expect(bo.locator("#guide")).to_contain_text(catalog()["combinator"].guide().ja[:20])
        expect(ann.locator("#invitations")).to_be_visible()  # looking uses nothing up
        bo.fill("#door input", "Bo")
        bo.tap("#door button")
        expect(bo.locator("#headline")).to_have_text(f"{MARKUP}の番です")
        expect(ann.locator("#invitations")).to_be_hidden()
        assert all(take_turn(ply) for ply in range(3))
        third = ann.locator("#picture").text_content()
    expect(ann.locator("#headline")).to_contain_text("Reconnecting")
    for button in "#about summary", "#resign", "#really":
        ann.click(button)
    expect(ann.locator("#notice")).to_contain_text("not sent")

    with serve("table", *flags, port=address.rpartition(":")[2]):
        ply = next(ply for ply in range(3, 99) if not take_turn(ply))
        end = saved(tmp_path, re.search("#(.*)/", ann.url)[1]).outcome
        english = {0: "You win!", 1: "You lose", None: "A draw"}
        japanese = {0: "あなたの負け", 1: "あなたの勝ち！", None: "引き分け"}
        expect(ann.locator("#headline")).to_have_text(english[end.winner])
        expect(bo.locator("#headline")).to_have_text(japanese[end.winner])
        expect(bo.locator("#headline")).to_be_in_viewport()
        expect(bo.locator("#log")).to_contain_text(MARKUP)
        assert (bo.locator("img").count(), fits(bo)) == (0, True)

        ann.get_by_role("button", name="Start", exact=True).click()
        for _ in range(3):
            ann.get_by_role("button", name="Next").click()
        expect(ann.locator("#place")).to_have_text(f"Move 3 of {ply}")
        assert ann.locator("#picture").text_content() == third
        expect(ann.locator("#headline")).to_have_text("Looking back")
        expect(ann.locator("#log li:not([hidden])")).to_have_count(3)
        expect(bo.locator("#place")).to_have_text(f"{ply}手目（全{ply}手）")
        place = bo.get_by_role("button", name="戻る").bounding_box()
        bo.get_by_role("button", name="戻る").tap()
        expect(bo.locator("#headline")).to_have_text("振り返り中")
        expect(bo.locator("#latest p")).to_have_text(bo.locator("#log .fresh:visible p").all_inner_texts())
        assert bo.get_by_role("button", name="戻る").bounding_box() == place

        with bo.expect_download() as download:
            bo.get_by_role("link", name="セーブデータ").tap()
        assert loads(download.value.path().read_bytes()).outcome == end
        ann.click("#rematch")
        expect(ann.locator("#invitations")).to_contain_text("Bo has been offered")
        bo.get_by_role("button", name="再戦を受ける").tap()
        expect(bo.locator("#headline")).to_have_text("あなたの番です")
        expect(ann.locator("#headline")).to_have_text("Waiting for Bo")


def test_the_page_says_whose_time_runs_and_a_player_who_is_out_leaves(address, visit):
    page = visit(address, locale="ja")
    page.check("[name=game][value=nightmare]")
    page.locator("#options select").first.select_option(label="3")
    start(page, "nightmare", "host", "friend", "friend")
    friend = visit(page.locator("#invitations input").first.input_value())
    friend.click("#door button")
    expect(page.locator("#clock")).to_have_text("あなたの残り時間：3日")
    expect(friend.locator("#clock")).to_have_text("Time left for Player 0: 3 days")
    for button in "#about summary", "#resign", "#really":
        friend.click(button)
    expect(friend.locator("#headline")).to_have_text("You are out")
    friend.set_viewport_size({"width": 390, "height": 800})
    expect(friend.locator("#narrow .tile").first).to_be_visible()
    friend.click("[name=leave]")
    expect(friend.locator("#recent .is-out")).to_be_visible()


def test_every_game_starts_from_its_form_and_fits_a_phone(address, visit):
    page = visit(address, width=390, locale="ja")
    for name, spec in catalog().items():
        page.check(f"[name=game][value={name}]")
        expect(page.locator("#preview svg")).to_contain_text(spec.title.ja)
        assert fits(page)
        start(page, name, "host", "easy")
        page.locator(
            ":is(#picture g, #narrow span)[data-action]:visible, #choices button[value]"
        ).first.click()
        expect(page.locator("#log li").first).to_be_attached()
        expect(page.locator("#game dt")).to_have_count(len(spec.reference()["cards"]))
        assert fits(page)
        page.click("header a")
    expect(page.locator("#recent a")).to_have_count(3)


def test_the_form_takes_a_rules_file_and_a_sheet_and_loses_nothing(address, visit):
    page = visit(address, width=390)
    page.check("[value=nightmare]")
    page.click("#more summary")
    page.fill("[name=goal] input", "many")
    page.click("#start")
    expect(page.locator("[name=goal] #fault")).to_contain_text("Goal: ")
    expect(page.locator("#fault")).to_be_in_viewport()
    page.fill("[name=goal] input", "２５")
    page.fill("#rules", rules := "players = 3\n[cards.ZAP]\nnumbers = [7]")
    expect(page.locator("#kinds select")).to_have_count(3)
    expect(page.locator("[name=players] select")).to_be_disabled()
    expect(page.locator("#lobby dl div", has_text=re.compile("^ZAP"))).to_contain_text("7")
    expect(page.locator("#preview")).to_contain_text("25")

    page.check("[value=celestial]")
    page.locator("[name=characters] select").last.select_option(label="Paste your own…")
    sheet = format_character(presets()["Duelist"])
    sheet = re.sub("和名.*\n", "", sheet).replace("Duelist", "Pasted <b>")
    page.locator("[name=characters] textarea").last.fill(sheet)
    page.click("#language")
    page.reload()
    expect(page.locator("[name=characters] textarea").last).to_have_value(sheet)
    expect(page.locator("[name=characters] .dot")).to_have_text(["席0", "席1"])
    expect(page.locator("#kinds .dot")).to_have_text(["席0", "席1"])
    expect(page.locator("[name=characters] option").first).to_have_text("決闘者")
    page.check("[value=nightmare]")
    expect(page.locator("#rules")).to_have_value(rules)

    page.check("[value=celestial]")
    page.route("**/tables?*", lambda route: route.abort(), times=1)
    page.click("#start")
    expect(page.locator("#refusal")).to_contain_text("応答がありません")
    page.click("#start")
    expect(page.locator("#seats")).to_contain_text("Pasted <b>")


def test_a_slow_answer_about_the_form_does_not_undo_a_later_one(address, visit):
    page, held = visit(address), []
    page.check("[value=nightmare]")
    expect(page.locator("#preview")).to_contain_text("Nightmare")
    page.route("**/preview?*", lambda route: held.append(route), times=1)
    with page.expect_request("**/preview?*"):
        page.select_option("[name=players] select", label="6")
    page.select_option("[name=players] select", label="3")
    expect(page.locator("#kinds select")).to_have_count(3)
    with page.expect_response("**/preview?*"):
        held[0].continue_()
    page.locator("#kinds select").last.select_option("host")
    assert [menu.input_value() for menu in page.locator("#kinds select").all()] == [
        "medium",
        "medium",
        "host",
    ]


def test_another_packages_game_has_many_choices_in_two_steps_and_a_watcher(address, visit):
    page = visit(address, width=390)
    page.check("[value=guess]")
    page.fill("[name=highest] input", "99")
    start(page, "guess", "host", "friend")
    expect(page.locator("#choices .group")).to_have_count(4)
    page.locator("#choices .group").first.dblclick()
    page.get_by_role("button", name="All choices").press("Enter")
    page.locator("#choices .group").nth(1).press("Enter")
    expect(page.locator("#choices button[value]")).to_have_count(25)
    expect(page.locator("#log li")).to_have_count(0)

    # Somebody arrives in the middle of a press, which must still count.
    page.get_by_role("button", name="50", exact=True).hover()
    page.mouse.down()
    watcher = visit(page.locator("#watch-link input").input_value())
    expect(page.locator("#seats")).to_contain_text("1 watching")
    page.mouse.up()
    expect(watcher.locator("#log")).to_contain_text("50?")
    assert page.url.rpartition("/")[2] not in watcher.url + watcher.content()
    expect(watcher.locator("#choices button, #invitations input")).to_have_count(0)


def test_a_group_of_one_is_its_action(address, visit):
    page = visit(address, width=390)
    page.check("[value=guess]")
    page.fill("[name=highest] input", "26")
    start(page, "guess", "host", "friend")
    expect(page.locator("#choices .group")).to_have_count(1)
    page.locator("#choices button[value]").tap()
    expect(page.locator("#log li")).to_have_count(1)


def test_a_phone_tells_what_cards_do_and_what_the_computer_did(address, visit):
    page = visit(address, width=390, locale="ja")
    start(page, "nightmare", "host", "easy")
    texts = {card["title"]: card["text"] for card in catalog()["nightmare"].reference(lang="ja")["cards"]}
    for told in page.locator("#choices button").all_inner_texts():
        title, text = re.fullmatch(r"#\d+ (\w+)を確保\n(.*)", told.strip()).groups()
        assert text == texts[title]
    page.locator("#choices button").last.tap()
    expect(page.locator("#latest")).to_contain_text(re.compile("プレイヤー0.*コンピュータ1"))
    expect(page.locator("#status")).to_be_in_viewport(ratio=1)
    expect(page.locator("#terms")).to_contain_text("脱落")
    expect(page.locator("#picture")).to_be_hidden()
    expect(page.locator("#narrow .tile")).to_have_count(14)
    expect(page.locator("#narrow .piece:not(p *)")).to_have_count(2)


def test_a_phone_has_combinators_cards_at_full_size_beside_the_question(address, visit):
    page = visit(address, width=390)
    start(page, "combinator", "host", "friend")
    page.get_by_role("button", name="Go to the game").tap()
    page.locator("#narrow [data-action]").first.tap()
    expect(page.locator("#log li")).to_have_count(1)
    expect(page.locator("#picture")).to_be_hidden()
    expect(page.locator("#narrow .tile").last).to_be_in_viewport(ratio=1)
    expect(page.locator("#status")).to_be_in_viewport(ratio=1)


def test_a_phone_stacks_celestials_fighters_and_lists_your_games_first(address, visit):
    page = visit(address, width=390)
    start(page, "celestial", "host", "easy")
    page.locator("#choices button").first.tap()
    expect(page.locator("#guide")).not_to_have_attribute("open", "")
    expect(page.locator("#narrow svg")).to_have_count(2)
    assert fits(page)
    page.click("header a")
    expect(page.locator("#recent a")).to_be_in_viewport()


def test_a_double_click_plays_once_and_a_name_is_sent_once_it_is_composed(address, visit):
    page = visit(address)
    start(page, "celestial", "host", "friend")
    friend = visit(invitation(page))
    friend.click("#door button")
    friend.select_option("#chooser select", label="Duelist")
    friend.click("#ready")
    expect(page.locator("#seats bdi")).to_have_text(["Blue Duelist", "Red Duelist"])
    page.locator("#choices button").first.dblclick()
    expect(page.locator("#log li")).to_have_count(1)

    sent = []
    friend.on("websocket", lambda ws: ws.on("framesent", lambda frame: sent.append(frame)))
    friend.reload()
    friend.click("#about summary")
    friend.focus("#name")
    keys = friend.context.new_cdp_session(friend)
    keys.send("Input.imeSetComposition", {"text": "はるか", "selectionStart": 3, "selectionEnd": 3})
    keys.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229})
    keys.send("Input.insertText", {"text": "遥"})
    friend.keyboard.press("Enter")
    expect(page.locator("#log")).to_contain_text("遥")
    friend.click("#resign")
    friend.click("#really")
    expect(page.locator("#headline")).to_have_text("You win!")
    expect(friend.locator("#place")).to_have_text("Move 2 of 2")
    assert [json.loads(each) for each in sent[1:] if "ping" not in each] == [{"name": "遥"}, {"resign": True}]


def test_the_lobby_keeps_your_seat_and_your_games_and_survives_going_back(address, visit):
    page = visit(address)
    page.check("[value=nightmare]")
    page.select_option("[name=players] select", label="3")
    page.locator("#kinds select").nth(2).select_option("host")
    page.select_option("[name=players] select", label="2")
    expect(page.locator("#seating")).to_contain_text("you now have seat 1")
    expect(page.locator("#kinds select").last).to_have_value("host")

    start(page, "combinator", "host", "friend")
    page.click("#about summary")
    page.click("#resign")
    newer = [{"hash": f"#gone/{n}", "title": "Gone", "names": "", "date": 0} for n in range(12)]
    script = "newer => JSON.stringify([...newer, ...JSON.parse(localStorage['table.recent'])])"
    page.evaluate("text => localStorage['table.recent'] = text", page.evaluate(script, newer))
    page.go_back()
    expect(page.locator("#recent li").first).to_contain_text("your turn")
    expect(page.locator("#recent li")).to_have_count(13)

    # The seats go to a file, which opens in a browser that blocks storage.
    with page.expect_download() as download:
        page.click("#save-file")
    page = visit(address, locale="ja")
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw Error('blocked'); } })"
    )
    page.reload()
    page.set_input_files("#file", download.value.path())
    expect(page.locator("#recent li").first).to_contain_text(re.compile("あなたの番.*プレイヤー0"))
    page.click("#recent a")
    expect(page.locator("#headline")).to_have_text("あなたの番です")
    expect(page.locator("#unkept")).to_be_visible()


def test_a_connection_that_dies_in_silence_is_noticed_and_replaced(address, visit):
    page, sockets, dead = visit(address), [], []

    def relay(route):
        sockets.append(server := route.connect_to_server())
        route.on_message(lambda text: None if server in dead else server.send(text))

    page.route_web_socket("**/tables/*", relay)
    page.clock.install()
    page.reload()
    start(page, "combinator", "host", "friend")
    dead += sockets
    for button in "#about summary", "#resign", "#really":
        page.click(button)
    page.clock.fast_forward(9000)
    expect(page.locator("#notice")).to_contain_text("may not have arrived")
    expect(page.locator("#headline")).to_have_text("Your turn")
    assert len(sockets) == 2


@pytest.mark.skipif(os.name != "posix", reason="Windows has neither this limit nor this signal")
def test_a_server_that_is_short_of_files_refuses_and_stops_in_order(tmp_path):
    program = (
        "import resource, signal, sys; from gameengines.cli import main; "
        "resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64)); signal.signal(signal.SIGHUP, signal.SIG_DFL); "
        "sys.exit(main(['serve', '--port', '0']))"
    )
    with subprocess.Popen([sys.executable, "-c", program], cwd=tmp_path, stdout=subprocess.PIPE) as server:
        try:
            place = "127.0.0.1", int(re.search(rb":(\d+)/", server.stdout.readline())[1])
            with contextlib.ExitStack() as stack:
                *_, last = (stack.enter_context(socket.create_connection(place, 60)) for _ in range(70))
                assert last.recv(12) == b"HTTP/1.1 503"
            server.send_signal(signal.SIGHUP)
            assert server.wait(60) == 0
        finally:
            server.kill()
