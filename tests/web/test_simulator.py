"""The simulator's routes, as a program uses them."""

import html
import re

import pytest
from starlette.testclient import TestClient

from gameengines import celestial
from gameengines.plan import explain
from gameengines.web import limits, site
from gameengines.web.faults import fault
from gameengines.web.simulator import battles, editing, pages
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
CLIENT = TestClient(site.simulator_alone())


def post(path, **fields):
    return CLIENT.post(path, data=FORM | fields)


def text_of(response):
    return html.unescape(re.sub("<[^>]*>", "", response.text))


def test_a_posted_form_gives_the_librarys_battle_and_odds():
    a = celestial.Character.from_fields("> Ann", **FIELDS, plans="use 斬撃;")
    b = celestial.Character.from_fields("Bo", **FIELDS)
    record, named = celestial.battle(a, b, seed=5), {"a-name": "> Ann", "seed": "5"}
    assert record.log() in text_of(post("/", do="battle", **named))
    explained = post("/", do="battle", explain="on", lang="ja", **named)
    assert explain(record, [a.plans, b.plans], seed=5, lang="ja") in text_of(explained)
    assert '<span class="">&gt; Annは' in explained.text

    wins = celestial.odds(a, b, games=500, seed=5).wins[0]
    assert re.search(rf"Ann\s*{wins / 500:.1%}", text_of(post("/", do="odds", **named)))


def test_a_posted_form_gives_its_problems():
    page = post("/?lang=ja", do="battle", seed="x", **{"a-vitality": "たくさん", "b-plans": "use空圧"}).text
    assert re.search('id="a-vitality-problems">[^<]*整数ではありません', page)
    assert re.search('id="b-plans-problems">[^<]*use 空圧', page)
    assert "シードは整数で" in page


def test_a_multipart_form_is_read_as_any_other():
    fields = FORM | {"do": "battle", "seed": "5", "a-name": "灯"}
    answer = CLIENT.post("/run", files={name: (None, text) for name, text in fields.items()})
    assert answer.json() == post("/run", **fields).json()
    broken = CLIENT.post("/run", content=b"nonsense", headers={"content-type": "multipart/form-data"})
    assert broken.json()["code"] == "bad_request"


def test_menus_are_json():
    assert [each["value"] for each in post("/menu/a").json()["types"]["skill"]["values"]] == [
        "斬撃",
        "安らぎ",
    ]
    filled = post("/fill/a?lang=ja", tree='{"template": "forbid", "holes": ["斬撃"]}').json()
    assert filled == {"sentence": "斬撃を使わない。", "text": "forbid 斬撃;"}
    assert "text" not in post("/fill/a", tree="[1]").json()


def test_the_work_of_a_request_is_bounded(monkeypatch):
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


def test_a_copied_sheet_keeps_its_owner_and_background():
    about = {"owner": "遥", "background": "旅の剣士。\n猫が好き。"}
    sheet = editing.check(form(**{f"a-{name}": text for name, text in about.items()}), "a")["sheet"]
    fields = post("/read", sheet=sheet).json()["fields"]
    assert {name: fields[name] for name in (*about, "name")} == about | {"name": "Ann"}


@pytest.mark.parametrize(
    ("fields", "reason"),
    [({"a-patterns": "地"}, "no pattern has the panels"), ({"a-plans": "wait;"}, "used no skill")],
)
def test_a_character_that_does_not_act_is_told_why(fields, reason):
    assert reason in pages.run(form(do="battle", seed="1", **fields))["summary"]["en"]


def test_every_example_of_a_word_compiles():
    page = pages.page(Form("en", {}), False, False)
    lines = [html.unescape(line) for line in re.findall('"example">(.*?)</code>', page)]
    assert len(lines) > len(celestial.SPEC.reference()["words"])
    assert all(len(celestial.compile_plan(line)) == 1 for line in lines)


def test_the_coach_gives_builds_that_the_form_can_take(monkeypatch):
    monkeypatch.setattr(battles, "COACH_EFFORT", 100)
    monkeypatch.setattr("gameengines.celestial.coaching.session._GAMES_TO_MEASURE", 40)
    answer = pages.run(form(do="coach", **{"a-plans": "forbid 斬撃;"}))
    assert "Against Bo, you win 0%" in answer["details"]
    assert "100% of the damage that you take comes from 斬撃" in answer["details"]
    assert "drop &#39;Do not use 斬撃 (slash).&#39;" in answer["details"]
    assert {"plans": ""} in answer["builds"]
