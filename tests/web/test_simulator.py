"""The simulator's routes, as a program uses them."""

import html
import random
import re

import pytest
from starlette.testclient import TestClient

from gameengines import celestial, web
from gameengines.web import limits
from gameengines.web.faults import fault
from gameengines.web.simulator import battles, editing, pages, pasting
from gameengines.web.simulator.examples import examples
from gameengines.web.simulator.form import Form

FIELDS = {
    "vitality": "4",
    "reflexes": "3",
    "intelligence": "2",
    "patterns": "剣剣水",
    "skills": "斬撃、安らぎ",
}
FORM = {f"{side}-{field}": text for side in "ab" for field, text in FIELDS.items()}
FORM |= {"a-name": "Ann", "b-name": "Bo", "a-plans": "use 斬撃;"}
SHEET = "**名前**: **灯**\n体力: 4点\n神経反射: 3\n知力: 2\nパターン: 剣剣水\nスキル:\n- 斬撃\n- 安らぎ\n"


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    site = web.app(tmp_path_factory.mktemp("site") / "table.sqlite")
    with TestClient(site, base_url="http://testserver/simulator") as client:
        yield client


@pytest.fixture
def post(client):
    return lambda path, **fields: client.post(path, data=FORM | fields)


def text_of(response):
    return html.unescape(re.sub("<[^>]*>", "", response.text))


def test_a_posted_form_gives_the_librarys_battle_and_odds(post):
    a = celestial.Character.from_fields("> Ann", **FIELDS, plans="use 斬撃;")
    b = celestial.Character.from_fields("Bo", **FIELDS)
    record, named = celestial.battle(a, b, seed=5), {"a-name": "> Ann", "seed": "5"}
    assert record.log(names=["①> Ann", "②Bo"]) in text_of(post("/", do="battle", **named))
    chances = celestial.chances(a, b)
    assert chances.exact
    page = text_of(post("/", do="odds", **named))
    assert re.search(rf"①> Ann\s*{chances.win:.1%}\s*②Bo\s*{chances.loss:.1%}\s*Exact", page)


def test_namesakes_have_one_mark_in_the_headline_the_log_and_the_board():
    answer = pages.run(form(do="battle", seed="1", **{"b-name": "Ann", "a-plans": "wait;"}))
    log, board = answer["details"].split("<svg")
    assert "②Ann wins<" in answer["summary"]["en"]
    assert "②Ann wins by" in log
    assert "②Ann" in board
    assert "Ann[" not in log + board


@pytest.mark.parametrize(
    ("lang", "expected"),
    [
        (
            "en",
            [
                "Plan 1, line 4: wait → condition false (turn_count is 1)",
                "Plan 2: do not use 斬撃 (slash) → condition false",
                "(my vitality is 4, it is the final turn: no)",
                "Plan 4: use 斬撃 (slash) first → overruled by Plan 3",
                "← Plan 3\n",
            ],
        ),
        ("ja", ["プラン1、4行目：wait", "（自分の体力は4、最終ターン：いいえ）", "→ プラン3が優先"]),
    ],
)
def test_reasons_name_the_cards_and_show_code_only_for_typed_plans(lang, expected):
    plans = [
        "# mine",
        "let n = 99;\nif turn_count > n then wait;",
        "if vitality self < 0 or final_turn then forbid 斬撃;",
    ]
    plans += ["use 安らぎ;", "use 斬撃;"]
    asked = form(do="battle", seed="1", explain="on", **{"a-plans": "\n====\n".join(plans)})
    shown = html.unescape(pages.run(Form(lang, asked.values))["details"])
    assert [line for line in expected if line not in shown] == []
    assert not re.search("forbid|vitality self|final_turn", shown)


@pytest.mark.parametrize("seed", range(3))
def test_no_plan_from_the_menus_shows_code_in_its_reasons(seed):
    build = {
        "patterns": "風風炎火水地剣刃、地地火水風剣",
        "skills": "空圧、火炎縛、灼熱波、報復、焦熱の外套、斬撃",
    }
    character, rng = celestial.Character.from_fields(**build), random.Random(seed)
    types = celestial.templates.menu("ja", character)["types"]

    def filled(hole, depth=0):
        if "templates" not in types[hole]:
            return rng.choice(types[hole].get("values", [{"value": 2}]))["value"]
        choices = [each for each in types[hole]["templates"] if depth < 2 or hole not in each["holes"]]
        template = rng.choice(choices if depth else choices[:2])
        return {"template": template["id"], "holes": [filled(each, depth + 1) for each in template["holes"]]}

    plans = [celestial.templates.fill(filled("command"), "ja", character).text for _ in range(8)]
    fields = {f"a-{name}": text for name, text in build.items()} | {
        "a-plans": "\n====\n".join([*plans, "if acting then wait;"])
    }
    asked = form(do="battle", seed="1", explain="on", **fields)
    reasons = re.findall('"reason seat-1">(.*)', pages.run(Form("ja", asked.values))["details"])
    assert len(reasons) > 5
    assert [line for line in reasons if re.search(r"(?<![A-Za-z])[a-z_]{2}", html.unescape(line))] == []


def test_odds_of_release_0_2_are_those_that_it_gave():
    assert pages.run(form(do="odds", seed="1", revision="2"))["rate"] == 237 / 500


def test_a_sheet_with_a_misspelt_skill_loads_with_that_field_as_it_was_written():
    sheet = f"設定: 旅の剣士。\n\n猫が好き。\n{SHEET}".replace("安らぎ", "安らき")
    answer = pasting.read_sheet(form(), sheet)
    expected = {
        "name": "灯",
        "vitality": "4",
        "skills": "斬撃\n安らき",
        "background": "旅の剣士。\n\n猫が好き。",
    }
    assert answer["fields"].items() >= expected.items()
    assert answer["faulty"] == "skills"


@pytest.mark.parametrize("sheet", ["Just a letter.", SHEET + SHEET, SHEET.replace("スキル", "スキノレ")])
def test_a_sheet_is_refused_if_the_form_would_hide_its_mistake(sheet):
    assert pasting.read_sheet(form(), sheet).keys() == {"error", "line"}


@pytest.mark.parametrize("skill", ["安らぎ", "安らき"])
def test_a_sheet_with_a_stray_line_loads_with_that_line_named(skill):
    answer = pasting.read_sheet(form(), SHEET.replace("知力", "剣剣剣\n知力").replace("安らぎ", skill))
    assert (answer["faulty"], answer["notes"]) == ("sheet", ["Line 4: '剣剣剣' belongs to no field."])
    assert (answer["fields"]["patterns"], answer["fields"]["skills"][-3:]) == ("A:剣剣水", skill)


def test_warnings_show_code_only_for_typed_plans():
    plans = [
        "use 斬撃;",
        "if first then forbid 斬撃 else wait;",
        "let n = 1;\nif HP self > n then forbid 斬撃;",
    ]
    asked = form(**{"a-plans": "\n====\n".join(plans), "a-vitality": "3", "a-intelligence": "3"})
    built, typed = editing.check(asked, "a")["notes"]["a-plans"]
    assert built.startswith("Plan 2: “do not use 斬撃 (slash)” never acts: Plan 1 takes priority")
    assert typed.startswith("Plan 3, line 6: 'forbid' never acts")


def test_a_posted_form_gives_its_problems(post):
    page = post("/?lang=ja", do="battle", seed="x", **{"a-vitality": "たくさん", "b-plans": "use空圧"}).text
    assert re.search('id="a-vitality-problems">[^<]*整数ではありません', page)
    assert re.search('id="b-plans-problems">[^<]*use 空圧', page)
    assert "シードは整数で" in page


def test_a_multipart_form_is_read_as_any_other(client, post):
    fields = FORM | {"do": "battle", "seed": "5", "a-name": "灯"}
    answer = client.post("/run", files={name: (None, text) for name, text in fields.items()})
    assert answer.json() == post("/run", **fields).json()
    broken = client.post("/run", content=b"nonsense", headers={"content-type": "multipart/form-data"})
    assert broken.json()["code"] == "bad_request"


def test_menus_are_json(post):
    assert [each["value"] for each in post("/menu/a").json()["types"]["skill"]["values"]] == [
        "斬撃",
        "安らぎ",
    ]
    filled = post("/fill/a?lang=ja", tree='{"template": "forbid", "holes": ["斬撃"]}').json()
    assert filled == {"sentence": "斬撃を使わない。", "text": "forbid 斬撃;"}
    assert "text" not in post("/fill/a", tree="[1]").json()


def test_the_work_of_a_request_is_bounded(post, monkeypatch):
    assert post("/", **{"a-plans": "x" * 2_000_000}).status_code == 413
    assert post("/fill/a", tree="[" * 100_000).status_code == 400
    endless = (
        f"let l = {[1] * 99}; if any (\\a -> any (\\b -> any (\\c -> c > HP self + a + b) l) l) l then wait;"
    )
    assert "Stopped by a plan" in text_of(post("/", do="battle", explain="on", **{"a-plans": endless}))
    monkeypatch.setattr(battles, "MAX_LOG_LINES", 3)
    assert "too many to show" in pages.run(form(do="battle"))["details"]
    # The coach is used since the odds can be ready before a worker first looks at its clock.
    monkeypatch.setattr(limits, "COACH_SECONDS", 0)
    assert post("/run", do="coach").json() == {"error": fault("too_slow").message("en")}
    assert 'value="Ann"' in post("/", do="coach").text


def form(**fields):
    return Form("en", {name: [text] for name, text in (FORM | fields).items()})


def test_a_copied_sheet_keeps_its_owner_and_background(post):
    about = {"owner": "遥", "background": "旅の剣士。\n\n体力: 99\nよろしく。"}
    sheet = editing.check(form(**{f"a-{name}": text for name, text in about.items()}), "a")["sheet"]
    fields = post("/read", sheet=sheet).json()["fields"]
    assert {name: fields[name] for name in (*about, "name")} == about | {"name": "Ann"}


@pytest.mark.parametrize(
    ("fields", "reason"),
    [({"a-patterns": "地"}, "no pattern has the panels"), ({"a-plans": "wait;"}, "used no skill")],
)
def test_a_character_that_does_not_act_is_told_why(fields, reason):
    assert reason in pages.run(form(do="battle", seed="1", **fields))["summary"]["en"]


def test_the_famous_characters_go_through_the_form_whole():
    fields = {}
    for side, name in ("a", "Yoi"), ("b", "Gekitetsu"):
        sheet = celestial.format_character(celestial.famous()[name])
        fields |= {
            f"{side}-{field}": text for field, text in pasting.read_sheet(form(), sheet)["fields"].items()
        }
        assert editing.check(form(**fields), side)["sheet"] == sheet
    record = celestial.battle(celestial.famous()["Yoi"], celestial.famous()["Gekitetsu"], seed=1)
    shown = html.unescape(pages.run(form(do="battle", seed="1", explain="on", **fields))["details"])
    assert record.log(names=["①Yoi", "②Gekitetsu"]).splitlines()[-1] in shown


def test_every_word_has_an_example_that_can_act():
    assert [
        word["name"] for word in celestial.SPEC.reference()["words"] if word["name"] not in examples()
    ] == []
    assert [each.plan for each in {*examples().values()} if celestial.compile_plan(each.plan).warnings] == []


@pytest.mark.parametrize(
    ("word", "patterns", "skills", "expected"),
    [
        ("without", "剣剣水", "斬撃、斬撃、炸撃", "uses 斬撃"),
        ("release", "火水風", "オルゴー", "keeps"),
        ("nil", "水、剣", "斬撃", "pattern B"),
    ],
)
def test_an_example_does_what_it_says(word, patterns, skills, expected):
    hero = celestial.Character.from_fields(patterns=patterns, skills=skills, plans=examples()[word].plan)
    rival = celestial.Character.from_fields(patterns="火", skills="炸撃")
    assert expected in celestial.battle(hero, rival, seed=1).log().split("Turn 2")[0]


def test_the_coach_gives_builds_that_the_form_can_take(monkeypatch):
    monkeypatch.setattr(battles, "COACH_EFFORT", 200)
    answer = pages.run(
        form(do="coach", side="b", **{"b-plans": "forbid 斬撃;\n====\nif HP self > 99 then wait;"})
    )
    assert answer["advice"]["en"].startswith('<p class="cause">Against ①Ann you win 0%')
    assert "drop &#39;Do not use 斬撃 (slash).&#39;" in answer["advice"]["en"]
    assert "自分のHPが99より大きい" in answer["advice"]["ja"].partition("一度も働かなかった")[2]
    assert {"plans": "if HP self > 99 then wait;"} in answer["builds"]
