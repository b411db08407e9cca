import base64
import json
import re
import zlib

import pytest
from playwright.sync_api import expect

from gameengines import celestial
from tests.helpers import ROOT

SHEET = """名前: 灯
流派: 一刀流
体力: 4
神経反射: 3
知力: 2
パターン: 剣剣水
スキル: 斬撃、安らぎ
プラン:
use 斬撃;"""
FIELDS = {
    "vitality": "4",
    "reflexes": "3",
    "intelligence": "2",
    "patterns": "剣剣水",
    "skills": "斬撃、安らぎ",
}
FORM = {f"{side}-{field}": text for side in "ab" for field, text in FIELDS.items()}
FORM |= {"a-name": "Ann", "b-name": "Bo", "a-plans": "use 斬撃;"}
MARKUP = '<script>alert(1)</script>"><img src=x>'


@pytest.fixture(scope="module")
def site(serve, tmp_path_factory):
    with serve("table", "--database", tmp_path_factory.mktemp("site") / "table.sqlite") as address:
        yield address


@pytest.fixture
def address(site):
    return f"{site}/simulator"


@pytest.fixture
def page(visit, address):
    page = visit(f"{address}/?lang=en", width=390)
    expect(page.locator("#side-b .skills li").first).to_be_visible()
    return page


def press(within, name):
    within.get_by_role("button", name=name, exact=True).first.click()


def run(page, job="battle"):
    count = page.locator("article").count()
    page.click(f"#bar [value={job}]")
    expect(page.locator("article")).to_have_count(count + 1)
    return page.locator("article").first


def paste(page, selector, text):
    page.focus(selector)
    page.keyboard.insert_text(text)


def hold_back(page, path):
    """Keep requests to a path waiting. Gives a function that lets them, and all later ones, through."""
    held = []
    page.route(f"**/{path}*", lambda route: held.append(route))

    def let_go():
        while not held:
            page.wait_for_timeout(20)
        for route in held:
            route.continue_()
        page.unroute(f"**/{path}*")

    return let_go


def choose(page, *choices):
    for place, choice in enumerate(choices):
        page.locator("#builder select").nth(place).select_option(choice)


def enter_while_composing(page, text):
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": text, "selectionStart": 1, "selectionEnd": 1})
    keyboard.send(
        "Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
    )
    keyboard.send("Input.insertText", {"text": text})


def test_nothing_is_lost_without_a_way_back(page):
    page.fill("#a-name", MARKUP)
    run(page)
    page.check("[name=explain]")
    expect(page.locator("#log .reason.seat-1").first).to_be_visible()
    battle = page.locator("#log").text_content()
    assert f"{MARKUP} rolls" in battle
    expect(page.locator("main script, img")).to_have_count(0)

    expect(page.locator(".reason.seat-2:visible")).to_have_count(0)
    page.check("[name=both]")
    expect(page.locator(".reason.seat-2").first).to_be_visible()
    page.uncheck("[name=explain]")
    expect(page.locator("#log .reason:visible")).to_have_count(0)
    page.click("#side-a .new")
    choose(page, "forbid", "斬撃")
    page.reload()
    expect(page.locator("#log")).to_have_text(battle)
    expect(page.locator("[name=explain]")).not_to_be_checked()

    page.click("#side-a .choose")
    page.locator(".choice", has_text="Bulwark").click()
    expect(page.locator("#a-name")).to_have_value("Bulwark")
    press(page, "Undo")
    page.fill("#a-skills", "斬撃")
    page.click("#language")
    expect(page.locator("#log")).to_contain_text(f"{MARKUP}の先攻判定")
    page.click("#side-a .new")
    expect(page.locator("output")).to_have_text("斬撃を使わない。")
    press(page, "閉じる")

    page.click("#side-a .choose")
    page.locator(".choice", has_text="白紙").click()
    expect(page.locator("#a-skills")).to_have_value("")
    page.reload()
    page.click("#side-a .choose")
    page.locator(".choice", has_text=MARKUP).first.click()
    expect(page.locator("#a-skills")).to_have_value("斬撃")


def test_tabs_keep_their_own_work_and_a_reload_takes_up_a_waiting_run(page):
    page.fill("#a-name", "First")
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator("#a-name")).to_have_value("First")
    other.fill("#a-name", "Second")
    page.route("**/run*", lambda route: None, times=1)
    with page.expect_request("**/run*"):
        press(page, "Run")
    page.reload()
    expect(page.locator("#a-name")).to_have_value("First")
    expect(page.locator("#log")).to_contain_text("First rolls")


def test_sheets_and_battles_go_in_and_out(page, visit):
    paste(page, "#a-name", SHEET)
    expect(page.locator("#a-name")).to_have_value("灯")
    expect(page.locator("#side-a .sheet-notes")).to_contain_text("流派")
    page.fill("#a-skills", "安らぎ\n斬撃")
    page.click("#side-a .copy")
    expect(page.locator("#copied")).to_have_value(re.compile("灯"))
    copied = celestial.parse_character(page.input_value("#copied"))
    assert [skill.name for skill in copied.skills] == ["安らぎ", "斬撃"]
    press(page, "Close")

    page.click("#side-b .paste")
    page.fill("#sheet", SHEET.replace("安らぎ", "昼寝"))
    press(page, "Load")
    expect(page.locator("#b-skills-problems")).to_contain_text("昼寝")
    expect(page.locator("#b-skills")).to_be_in_viewport()
    page.click("#side-b .paste")
    page.fill("#sheet", SHEET.replace("知力", "体力"))
    press(page, "Load")
    expect(page.locator("#paste .problem")).to_contain_text("twice")
    expect(page.locator("#paste .problem")).to_be_in_viewport()
    file = {"name": "hero.txt", "mimeType": "text/plain", "buffer": SHEET.replace("灯", "影").encode("cp932")}
    page.set_input_files("#paste [type=file]", file)
    expect(page.locator("#b-name")).to_have_value("影")

    press(run(page), "Link")
    expect(page.locator("#copied")).to_have_value(re.compile("#run="))
    link = page.input_value("#copied")
    friend = visit(link, locale="en")
    expect(friend.locator("#log")).to_have_text(page.locator("#log").text_content())
    expect(friend.locator("#b-name")).to_have_value("影")
    friend.goto(link[:-20])
    expect(friend.locator("#bar .failure")).to_contain_text("damaged")


def test_a_pasted_sheets_mistakes_are_marked_and_the_last_character_is_gone(page):
    paste(page, "#a-name", SHEET.replace("知力", "剣剣剣\n知力").replace("安らぎ", "安らき"))
    expect(page.locator("#side-a .sheet-notes.problem")).to_contain_text("'剣剣剣' belongs to no field")
    expect(page.locator("#a-skills-problems")).to_contain_text("安らき")
    expect(page.locator("#side-a .skills li")).to_have_count(0)


def test_odds_can_be_compared(page):
    for field, text in {**FORM, "b-plans": ""}.items():  # short battles
        page.fill(f"#{field}", "1" if "vitality" in field else text)
    let_go = hold_back(page, "run")
    press(page, "Odds")
    expect(page.locator(".working")).to_be_in_viewport()
    let_go()
    expect(page.locator(".odds")).to_be_in_viewport()
    before = page.locator(".odds b").first.text_content()
    expect(page.locator(".stale")).to_be_hidden()

    page.fill("#a-plans", "wait;\nif turn_count > 99 then use 斬撃;")
    expect(page.locator(".stale")).to_be_visible()
    latest = run(page, "odds")
    after = latest.locator(".odds b").first.text_content()
    assert float(after[:-1]) < float(before[:-1])
    expect(latest.locator(".since")).to_contain_text(f"points, from {before}")
    expect(latest.locator(".since")).to_contain_text(re.compile("is luck.Changed: Character ① Plans$"))
    assert latest.locator(".odds b").first.bounding_box()["height"] < 40  # one line
    latest.locator(".more > summary").click()
    expect(latest.locator(".usage", has_text="turn_count")).to_contain_text("never acted")
    press(page.locator("article").last, "Restore characters")
    expect(page.locator("#a-plans")).to_have_value("use 斬撃;")
    page.fill("#b-name", "Another")
    expect(run(page, "odds").locator(".since")).to_have_count(0)


def test_a_plan_is_built_reopened_moved_and_removed(page):
    own = 'pattern "B"; # not ==== a separator'
    page.fill("#a-patterns", "剣剣、剣水")
    page.fill("#a-plans", own)
    expect(page.locator("#side-a .patterns li")).to_have_text(["A 剣剣", "B 剣水"])
    page.click("#side-a .new")
    choose(page, "pattern", "A")
    page.get_by_label("What to do").focus()
    for key in "ArrowUp", "ArrowDown":
        page.keyboard.press(key)
    press(page, "Add plan")
    expect(page.locator("#a-plans")).to_have_value(f'pattern "A";\n====\n{own}')

    cards = page.locator("#side-a .plans li")
    press(cards.first, "Move down")
    expect(page.locator("#a-plans-notes")).to_contain_text("Plan 2: “change to pattern A” never acts")
    battle = run(page)
    expect(battle).to_contain_text("“change to pattern A” never acts")
    expect(battle.locator("#log")).to_contain_text("overruled by Plan 1")

    press(cards.first, "Edit")
    expect(page.locator("output")).to_have_text("Change to pattern B.")
    choose(page, "forbid", "斬撃")
    press(page, "Change plan")
    expect(cards.first).to_contain_text("Do not use 斬撃")
    press(cards.last, "Remove")
    expect(page.locator("#a-plans")).to_have_value("# not ==== a separator\nforbid 斬撃;")


def test_a_double_tap_removes_one_plan_and_undo_goes_further_back(page):
    plans = ["use 斬撃;", "forbid 斬撃;", "wait;"]
    page.fill("#a-plans", "\n====\n".join(plans))
    cards = page.locator("#side-a .plans li")
    expect(cards.nth(1)).to_contain_text("Do not use")
    remove = cards.first.get_by_role("button", name="Remove")
    remove.dblclick()
    expect(cards).to_have_count(2)
    page.wait_for_timeout(600)
    remove.tap()
    expect(cards).to_have_count(1)

    page.click("#side-a .choose")
    expect(page.locator(".choice", has_text="Plan 1: Do not use")).to_have_count(1)
    expect(page.locator(".choice", has_text="Plan 2: Do not use")).to_have_count(1)
    press(page, "Close")
    for first in 1, 0:
        press(page, "Undo")
        expect(page.locator("#a-plans")).to_have_value("\n====\n".join(plans[first:]))
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)


def test_the_form_is_hidden_until_the_players_work_is_back(page):
    page.fill("#a-name", "灯")
    let_go = hold_back(page, "main.js")
    page.click("#language", no_wait_after=True)
    expect(page.get_by_text("読み込み中…")).to_be_visible()
    expect(page.locator("#a-name")).to_be_hidden()
    let_go()
    expect(page.locator("#a-name")).to_be_visible()
    assert page.input_value("#a-name") == "灯"

    page.route("**/main.js", lambda route: route.abort())
    page.reload()
    expect(page.locator("#a-name")).to_be_visible()


def test_help_and_mistakes_are_in_sight(page):
    page.click("#side-a .pick")
    page.fill("#skills [type=search]", "昼寝")
    expect(page.locator("#skills .no-match")).to_be_visible()
    page.fill("#skills [type=search]", "れすと")
    expect(page.locator("#skills li:visible").first).to_contain_text("安らぎ")
    page.fill("#skills [type=search]", "ｂｌａｓｔ")
    expect(page.locator("#skills li:visible")).to_contain_text("火火 4 damage")
    page.locator("#skills li:visible button").click()
    press(page, "Close")
    expect(page.locator("#a-skills-notes")).to_contain_text("No pattern can pay for 爆撃")
    page.fill("#a-vitality", "9")
    expect(page.locator("#a-vitality-notes")).to_contain_text("the limit is 9")
    press(page, "Plan words")
    expect(page.locator("#words")).to_contain_text("save_for")
    press(page, "Close")

    page.fill("#b-plans", "use斬撃;")
    page.focus("#a-name")
    press(page, "Run")
    expect(page.locator("#b-plans")).to_be_focused()
    expect(page.locator("#b-plans-problems")).to_be_in_viewport()
    page.click("#side-b .mend")
    expect(page.locator("#b-plans")).to_have_value("use 斬撃;")
    headline = run(page).locator("h3")
    expect(headline).to_be_in_viewport(ratio=1)
    assert headline.bounding_box()["height"] > 24
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_late_check_of_the_form_does_not_move_the_result(page):
    page.fill("#b-plans", "use斬撃;")
    expect(page.locator("#side-b .mend")).to_be_visible()
    let_go = hold_back(page, "check/b")
    page.click("#side-b .mend")
    headline = run(page).locator("h3")
    place = headline.bounding_box()["y"]
    let_go()
    expect(page.locator("#side-b .mend")).to_be_hidden()
    assert headline.bounding_box()["y"] == pytest.approx(place, abs=1)


def test_no_tap_is_lost_to_a_slow_answer_to_enter_or_to_a_failure(page):
    # The answer puts a note above the button, and comes in the middle of the press.
    let_go = hold_back(page, "check/a")
    page.fill("#a-vitality", "9")
    page.hover("#side-a .new")
    page.mouse.down()
    with page.expect_response("**/check/a*"):
        let_go()
    page.wait_for_timeout(150)
    page.mouse.up()
    expect(page.locator("#a-vitality-notes")).to_contain_text("limit")

    choose(page, "if", "at_least", "turn", "integer", "forbid", "斬撃")
    let_go = hold_back(page, "fill/a")
    page.focus("#builder input")
    enter_while_composing(page, "１２")
    page.keyboard.press("Enter")
    page.dblclick("#builder .primary")
    let_go()
    expect(page.locator("#a-plans")).to_have_value(
        re.compile("^if turn_count >= 12 then forbid 斬撃;\n====\n#")
    )

    page.fill("#a-name", "")
    enter_while_composing(page, "あかり")
    page.keyboard.press("Enter")
    page.focus("#seed")
    enter_while_composing(page, "７")
    assert page.locator("article, [aria-busy=true]").count() == 0
    page.keyboard.press("Enter")
    expect(page.locator("article")).to_contain_text(re.compile("あかり.*seed 7", re.DOTALL))

    page.route("**/run*", lambda route: route.abort(), times=1)
    press(page, "Run")
    expect(page.locator("#bar .failure")).to_be_in_viewport()
    with page.expect_response("**/run*") as again:
        press(page, "Try again")
    assert again.value.json()["seed"] == "7"
    expect(page.locator(".working")).to_be_empty()
    page.route("**/menu/*", lambda route: route.fulfill(status=500), times=1)
    page.click("#side-b .new")
    press(page.locator("#builder"), "Try again")
    expect(page.get_by_label("What to do")).to_be_visible()


def test_the_form_works_without_scripts(visit, address):
    page = visit(f"{address}/?lang=ja", java_script_enabled=False)
    page.fill("#a-name", "灯")
    press(page, "English")
    press(page, "Run")
    expect(page.locator("#log")).to_contain_text("灯 rolls")


def test_an_abandoned_edit_is_forgotten_and_a_false_comment_goes(page):
    card, plans = page.locator("#side-a .plans li").last, page.locator("#a-plans")
    expect(card.locator("small")).to_have_text("Parry until nothing is left of the blow.")
    press(card, "Edit")
    number = page.locator("#builder input")
    number.fill("2")
    press(page, "Close")
    press(card, "Edit")
    expect(number).to_have_value("0")
    number.fill("3")
    press(page, "Change plan")
    expect(plans).not_to_have_value(re.compile("Parry"))
    assert "cut three times" in plans.input_value()
    plans.fill(f"# mine\n{plans.input_value()}")
    page.fill("#a-patterns", "A:地地剣、B:剣剣水")
    page.focus("#a-name")
    expect(plans).to_have_value(re.compile("^# mine\nlet swordsman[^#]*$"))


def test_a_restored_result_has_its_own_owner_and_background(page):
    def about():
        return page.input_value("#a-owner"), page.input_value("#a-background")

    def load(head, skills="安らぎ"):
        paste(page, "#a-name", f"{head}\n{SHEET}".replace("安らぎ", skills))
        expect(page.locator("#a-skills")).to_have_value(f"斬撃、{skills}")

    load("")
    unowned = run(page).element_handle()
    story = "体力は5しかない。\n\nスキルは師匠ゆずり。"
    page.click("#side-a .about summary")
    paste(page, "#a-background", story)
    load("オーナー: B\n設定: 一段落。\n\n二段落。", "修復")
    assert about() == ("B", "一段落。\n\n二段落。")
    run(page)
    unowned.query_selector("text=Restore characters").click()
    assert about() == ("", story)
    page.fill("#a-name", "Another")
    page.reload()
    press(page.locator("article").first, "Restore characters")
    assert about() == ("B", "一段落。\n\n二段落。")
    page.click("#side-a .copy")
    expect(page.locator("#copied")).to_have_value(re.compile("オーナー: B.*一段落。.*二段落。", re.DOTALL))


def test_advice_survives_a_reload_and_is_added_to_later_edits(page):
    builds = [{"plans": "use 斬撃;", "vitality": "5"}, {"skills": "斬撃、修復"}]
    advice = {"advice": dict.fromkeys(["en", "ja"], '<p class="change"></p>' * 2), "builds": builds}
    for field, text in (FORM | {"b-plans": "forbid 斬撃;"}).items():
        page.fill(f"#{field}", text)
    result = run(page)
    page.route("**/run?*", lambda route: route.fulfill(json=advice), times=1)
    with page.expect_request("**/run?*") as asked:
        press(result, "Advice for ②")
    assert "side=b" in asked.value.post_data
    expect(result.locator(".change")).to_have_count(2)
    page.reload()

    edits = {"name": "Bob", "skills": "斬撃", "plans": "forbid 斬撃;\n====\nwait;"}
    for field, text in edits.items():
        page.fill(f"#b-{field}", text)
    press(page, "Try change 2")
    expect(page.locator("#bar .notice")).to_contain_text("would undo your edits to Skills")
    press(page, "Try change 1")
    tried = edits | {"plans": "use 斬撃;\n====\nwait;", "vitality": "5"}
    assert {field: page.input_value(f"#b-{field}") for field in tried} == tried
    press(page, "Undo")
    assert {field: page.input_value(f"#b-{field}") for field in edits} == edits


def test_without_storage_the_work_lasts_for_the_tab_and_goes_to_a_file(page, visit, address, tmp_path):
    page.add_init_script(
        """for (const name of ["localStorage", "sessionStorage"])
             Object.defineProperty(window, name, { get() { throw new DOMException("blocked"); } });"""
    )
    page.reload()
    page.fill("#a-name", "First")
    page.click("#side-a .choose")
    page.locator(".choice", has_text="Blank").click()
    page.fill("#a-name", "Second")
    page.reload()
    page.click("#language")
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    expect(page.locator("#a-name")).to_have_value("Second")
    page.click("#keep")
    with page.expect_download() as download:
        page.click("#file .primary")
    download.value.save_as(tmp_path / "saved.json")

    other = visit(f"{address}/?lang=en")
    other.click("#keep")
    other.set_input_files("#file input", tmp_path / "saved.json")
    expect(other.locator("#file .notice")).to_contain_text("Opened")
    press(other, "Close")
    other.click("#side-b .choose")
    expect(other.locator(".choice", has_text=re.compile("^(First|Second)"))).to_have_count(2)


def with_storage(visit, site, stored):
    items = [{"name": name, "value": value} for name, value in stored.items()]
    return visit(
        f"{site}/simulator/?lang=en", storage_state={"origins": [{"origin": site, "localStorage": items}]}
    )


def test_the_work_and_the_links_of_release_0_2_open_with_their_own_results(visit, site):
    stored = json.loads((ROOT / "tests/web/simulator-storage-v2.json").read_text(encoding="utf-8"))
    page = with_storage(visit, site, stored)
    ending = "灯 wins by knockout (4 : -6)."  # as that release's summary has it
    expect(page.locator("#a-plans")).to_have_value("if HP self <= 4 then use 安らぎ;")
    expect(page.locator("#log")).to_contain_text(ending)
    expect(page.locator("article")).to_contain_text("earlier rules")
    expect(page.locator(".stale, .why").locator("visible=true")).to_have_count(0)
    expect(run(page)).not_to_contain_text("earlier rules")
    page.click("#side-a .choose")
    expect(page.locator("#choose")).to_contain_text("A:風剣剣、B:剣剣水")

    earlier = json.loads(stored["simulator-work"])["runs"][0]
    packed = zlib.compress(json.dumps({key: earlier[key] for key in ("job", "seed", "fields")}).encode())
    friend = visit(f"{site}/?lang=en#run={base64.b64encode(packed, b'-/').decode().rstrip('=')}")
    expect(friend.locator("#log")).to_contain_text(ending)


def test_the_work_and_the_links_of_release_0_3_open_with_their_own_results(visit, site):
    """The battle has the skill that release 0.3 called ヒュドラボルテージ."""
    sample = json.loads((ROOT / "tests/web/simulator-storage-v3.json").read_text(encoding="utf-8"))
    page = with_storage(visit, site, sample["storage"])
    expect(page.locator("#log")).to_contain_text(sample["ending"])
    page.click("#side-a .choose")
    page.locator(".choice", has_text="影").click()
    expect(page.locator("#a-owner")).to_have_value("B")
    press(page.locator("article").last, "Restore characters")
    expect(page.locator("#a-skills")).to_have_value("斬撃、安らぎ")
    assert (page.input_value("#a-owner"), page.input_value("#a-background")) == ("A", "旅の剣士。")

    friend = visit(f"{site}/{sample['link']}", locale="en")
    expect(friend.locator("#log")).to_contain_text(sample["ending"])
