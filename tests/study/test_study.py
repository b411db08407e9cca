import json
import pickle
import re
import sys

import attrs
import pandas
import pytest

from gameengines import GameError, IllegalActionError, RulesError, Trial, bots, catalog, loads, study, to_json
from gameengines.cli import main
from gameengines.study.variants.estimates import Sample
from tests.study import toy

MARKUP = "<script>$x$ & {{ 7 * 7 }}\x1b"


@pytest.fixture(scope="module")
def found():
    variants = {"plain": {}, MARKUP: {"edge": 90, "charms": {MARKUP: 5, "お守り": 0, "LUCK": 5}}}
    return study.run(toy.SPEC, variants, games=40, seed=1)


@pytest.mark.parametrize("name", catalog())
def test_two_copies_of_one_variant_show_no_difference(name):
    card = catalog()[name].variant().items()[0].name
    found = study.run(
        name, {"a": {}, "b": {}}, games=2, seed=1, bots=["uniform"], skill=["uniform", "first"], cards=[card]
    )
    first, second = found.variants
    assert (first.cards, [each.name for each in first.cards]) == (second.cards, [card])
    assert {(each.value, each.clear) for each in second.differences} == {(0, False)}
    assert "No clear difference from a" in str(found)
    assert found.table("ja").encode("cp932")


def test_zap_at_six_comes_first_and_a_card_that_does_nothing_is_not_praised():
    planted = {"cards": {"ZAP": {"numbers": [6]}, "BLANK": {"text": "Nothing.", "effect": []}}}
    cards, idle = ["BLANK", "ACQUIRE", "zap"], ["uniform"] * 2
    (found,) = study.run(
        "nightmare", {"planted": planted}, games=2, seed=1, skill=idle, cards=cards, pairs=20
    ).variants
    assert (found.cards[0].name, found.cards[0].clear) == ("ZAP", True)
    assert next(card for card in found.cards if card.name == "BLANK").low < 0


def test_characters_are_random_builds_unless_the_options_name_them():
    variants = {"open": {"final_turn": 5}, "named": {"characters": ["Duelist", "Mirror"]}}
    idle = ["first"] * 2
    found = study.run("celestial", variants, games=12, seed=1, bots=idle, skill=idle, pairs=0)
    assert [each.seats[0].title.en for each in found.variants] == ["seat 0", "seat 0 (Duelist)"]
    named = study.run(
        "celestial",
        {"named": variants["named"] | variants["open"]},
        games=12,
        seed=1,
        bots=idle,
        skill=idle,
        pairs=0,
    )
    assert found.variants[0].lengths != named.variants[0].lengths


def test_rows_go_into_pandas_and_json_as_they_are(found):
    data = json.loads(json.dumps(to_json(found), allow_nan=False))
    frame = pandas.DataFrame(data["rows"])
    cards = frame[(frame.variant == "plain") & (frame.figure == "card")]
    assert [*cards.value] == [card["effect"] for card in data["variants"][0]["cards"]]
    assert (frame.low <= frame.value).all()
    assert (frame.value <= frame.high).all()
    assert [*frame[frame.baseline.notna() & (frame.figure == "card")].name] == ["LUCK"]


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_page_stands_alone_and_names_stay_text(found, lang):
    page = found.html(lang)
    assert page.count("<svg ") == 5
    assert not re.search(r"<script|\x1b|https?:|src=", page)
    assert len(re.findall(r"<text[^>]*>&lt;script&gt;\$x\$", page)) == 2
    assert re.search("<text[^>]*>お守り<", page)
    assert ("誤差の範囲内" in page, "within the noise" in page) == (lang == "ja", lang == "en")
    assert "\x1b" not in found.table(lang)


def test_only_the_page_needs_the_extra(found, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert found.table()
    with pytest.raises(GameError, match=r"pip install .*reports"):
        found.html()


def test_a_study_without_a_seed_states_one_that_repeats_it():
    seen = []
    first = study.run(toy.SPEC, games=6, progress=lambda *done: seen.append(done))
    assert study.run(toy.SPEC, games=6, seed=first.seed) == first == pickle.loads(pickle.dumps(first))
    assert seen[-1] == (6 + 3 + 24, 6 + 3 + 24)


def test_a_trial_narrows_what_the_bots_are_offered_and_may_decline(monkeypatch):
    def clumsy(game, rules, item, *, seat, take, seed):
        offered = ("fumble",) if take else ("try",)
        if item == "CURSE" and seat == 0:
            return Trial(rules.new_game(seed=seed), lambda view: attrs.evolve(view, legal_actions=offered))
        return None

    monkeypatch.setattr(toy.Toy, "trial", clumsy)
    spec = toy.SPEC
    (card,) = study.run(spec, {"sure": {"edge": 100}}, games=2, pairs=40, seed=1).variants[0].cards
    assert (card.name, card.pairs, card.high < -0.5) == ("CURSE", 20, True)


def test_tables_of_different_sizes_are_not_compared_by_win_rates():
    sizes = {"two": {}, "three": {"players": 3}}
    found = study.run(
        "nightmare", sizes, games=3, seed=1, bots=["uniform", bots.first], skill=["first"] * 2, pairs=0
    )
    assert {each.figure for each in found.variants[1].differences} == {
        "draws",
        "ending",
        "forfeits",
        "length",
    }
    assert [(len(each.seats), len(each.bots)) for each in found.variants] == [(2, 2), (3, 2)]
    assert "seat 2" in found.html()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"variants": {"odd": {"edges": 1}}}, "odd: .*edges"),
        ({"variants": {"edge": 1}}, "options by name"),
        ({"bots": ["quik"]}, "'quick'"),
        ({"skill": ["quick"]}, "stronger"),
        ({"cards": ["LUK"]}, "'LUCK'"),
        ({"games": 1}, "games"),
        ({"pairs": -1}, "pairs"),
    ],
)
def test_bad_arguments_are_named(arguments, said):
    with pytest.raises(RulesError, match=said):
        study.run(toy.SPEC, **arguments)


def test_a_bad_answer_names_its_variant_and_seed():
    with pytest.raises(IllegalActionError, match="game 0 of 'standard' in the study with seed 5"):
        study.run(toy.SPEC, seed=5, bots=[lambda view, rng: "cheat"])


def test_the_command_gives_a_variant_for_each_file_on_any_number_of_workers(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "long.toml").write_text('mode = "long"')
    (tmp_path / "mine.plan").write_text("play S;")
    command = "study combinator --rules long.toml --rules standard long.toml --games 4 --seed 1 --json"
    command += " --bots mine.plan uniform --skill uniform first --set turn_limit=9"
    reports = []
    for more in "--workers 2", "--workers 1 --html out/page.html":
        assert main(f"{command} {more}".split()) == 0
        reports.append(json.loads(capsys.readouterr().out))
    assert reports[0] == reports[1]
    assert [each["name"] for each in reports[0]["variants"]] == ["long[0]", "standard", "long[2]"]
    assert reports[0]["variants"][0]["options"] == {"mode": "long", "turn_limit": 9}
    assert {"name", "effect", "low", "high"} <= reports[0]["variants"][0]["cards"][0].keys()
    assert "bot 0 (mine)" in (tmp_path / "out/page.html").read_text(encoding="utf-8")


def sweep(capsys, game, vary):
    quickly = "--games 2 --pairs 2 --bots uniform --skill first first --seed 1 --workers 1"
    assert main(["study", game, "--vary", vary, *quickly.split()]) == 0
    return capsys.readouterr().out


@pytest.mark.parametrize(
    ("game", "key", "values"),
    [
        ("celestial", "skills.slash.damage", ["2", "4"]),
        ("celestial", "skills.Solace.cost", ["水", "水水"]),
        ("nightmare", "cards.bit-mover.copies", ["0", "2"]),
        ("nightmare", "cards.ZAP.text", ['"One, {1}"', "Don't = {1}", "Won't"]),
        ("nightmare", "cards.DEFEND.numbers", ["[1,2]", "[1,4]"]),
        ("combinator", "cards.T.rule", ["T x y = y x", "T x y = y"]),
    ],
)
def test_a_sweep_takes_any_name_of_a_card_and_shows_its_values_whole(capsys, game, key, values):
    said = sweep(capsys, game, f"{key}={','.join(values)}")
    heading, *rows = said[said.rindex(f"\n{key}") + 1 :].splitlines()
    assert "worth of" in heading
    assert [row.split("  ")[0] for row in rows[: len(values)]] == values


def test_a_sweep_calls_too_few_games_too_few_and_the_number_that_it_asks_for_will_do():
    def swept(games, pairs):
        variants = {f"LUCK={n}": {"charms": {"LUCK": n}} for n in (-30, 0, 30)}
        found = study.run(toy.SPEC, variants, games=games, pairs=pairs, seed=1, cards=["LUCK"])
        return str(attrs.evolve(found, varied="LUCK")).split("\n\n")[0]

    few = swept(8, 8)
    assert ("fair" in few, "8 games are too few" in few) == (False, True)
    enough = swept(2, int(re.search(r"--pairs (\d+)", few)[1]))
    assert "--pairs" not in enough
    assert re.search(r"(?s)fair at 0:.*weaker .* at -30\..*stronger .* at 30\.", enough)


def test_a_runaway_game_is_named_and_replayed_and_leaves_the_median_alone(tmp_path, capsys, monkeypatch):
    # Random play has no runaways here, so the longest games are made to count for more.
    game = catalog()["combinator"].game
    monkeypatch.setattr(type(game), "length", lambda _, view: view.ply * (100 if view.ply > 22 else 1))
    idle, long = ["uniform"] * 2, {"long": {"mode": "long"}}
    found = study.run("combinator", long, games=20, seed=1, bots=["uniform"], skill=idle, pairs=0)
    (variant,) = found.variants
    assert variant.median.value < 22 < variant.length.value
    assert variant.runaway_count == sum(count for length, count in variant.lengths.items() if length > 22)
    longest = variant.runaways[0]
    assert longest.length == max(variant.lengths) == 100 * longest.record.ply
    flags = re.search(r"--seed 1 --replay \S+", str(found))[0].split()
    command = ["study", "combinator", "--set", "mode=long", "--bots", "uniform"]
    assert main([*command, *flags, "--save", str(tmp_path / "game.json")]) == 0
    assert loads((tmp_path / "game.json").read_text(encoding="utf-8")) == longest.record
    assert longest.record.log() in capsys.readouterr().out
    assert main([*command, *flags[2:]]) == main([*command, *flags[:3], "2:0"]) == 1


def test_the_page_opens_with_findings_and_gives_shared_rules_once():
    variants = {name: {"charms": {"LUCK": 5, "OTHER": n}} for n, name in enumerate("abc")}
    page = study.run(toy.SPEC, variants, games=2, pairs=0, seed=1).html()
    assert page.index("games are too few") < page.index("The median game") < page.index("LUCK")
    assert (page.count("LUCK"), page.count("OTHER")) == (1, 3)


def test_a_study_keeps_to_the_basic_game():
    items, idle = catalog()["celestial"].variant().items(), ["first"] * 2
    (found,) = study.run("celestial", games=2, pairs=1, seed=1, bots=idle, skill=idle).variants
    assert found.cards
    assert {card.name for card in found.cards} <= {item.name for item in items if not item.facts.get("dark")}


def test_a_seats_lead_among_three_allows_for_all_three(monkeypatch):
    asked, is_clear = [], Sample.is_clear
    monkeypatch.setattr(Sample, "is_clear", lambda *call: asked.append(call[2]) or is_clear(*call))
    study.run("nightmare", {"three": {"players": 3}}, games=2, pairs=0, bots=["first"], skill=["first"] * 2)
    assert asked == [3, 3, 3]
    sample = Sample()
    for lead in [1] * 61 + [-1] * 39:
        sample.add({("lead", "0"): lead})
    assert (is_clear(sample, ("lead", "0"), 1), is_clear(sample, ("lead", "0"), 3)) == (True, False)
