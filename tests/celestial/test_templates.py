import itertools
import json
import random

import pytest

from gameengines import FormatError, celestial
from gameengines.celestial.templates import fill, menu, reopen
from tests.celestial.fighters import fight, fighter, used
from tests.starts import PRESETS


def tree(template, *holes):
    return {"template": template, "holes": list(holes)}


def pick(label, *holes, among="command"):
    """What choosing that label in the Japanese menu gives."""
    template = next(each for each in menu("ja")["types"][among]["templates"] if each["label"] == label)
    return tree(template["id"], *holes)


def test_the_three_plans_of_the_manual_come_from_menus_alone():
    hp, ten = pick("〜のHP", "self", among="number"), pick("数値", 10, among="number")
    healthy = pick("〜が〜以上", hp, ten, among="condition")
    earthy = pick("〜の現在のスキルパターンに〜のパネルがある", "地", "opp", among="condition")
    trees = [
        pick("〜を維持する", "霧の防壁"),
        pick("〜ならば〜する", healthy, pick("〜を使わない", "安らぎ")),
        pick("〜ならば〜する", earthy, pick("スキルパターンを〜に変更する", "B")),
    ]
    assert [fill(each, "ja").text for each in trees] == [
        "hold 霧の防壁;",
        "if HP self >= 10 then forbid 安らぎ;",
        'if 地 in kinds (current_pattern opp) then pattern "B";',
    ]
    assert fill(trees[1], "ja").sentence == "自分のHPが10以上ならば安らぎを使わない。"
    assert fill(trees[1], "en").sentence == "If my HP is at least 10, do not use 安らぎ (solace)."


def offered(character):
    types = menu("en", character)["types"]
    return {
        each["id"]: [value["value"] for hole in each["holes"][:1] for value in types[hole].get("values", ())]
        for each in types["command"]["templates"]
    }


def test_only_what_can_act_is_offered():
    assert offered(fighter("剣風地", "斬撃,空圧,報復,爆撃")) == {
        **{id: [] for id in ("if", "if_else", "end_actions", "wait")},
        "use": ["斬撃", "空圧"],
        "forbid": ["斬撃", "空圧", "報復"],
        "save_for": ["斬撃", "空圧", "報復"],
        "answer": ["報復"],
        "stack": ["報復"],
        "stack_up_to": ["報復"],
        **{id: ["空圧"] for id in ("aim", "aim_attacks", "aim_passives", "aim_held", "aim_special")},
    }


def test_ending_ones_actions_leaves_the_defence():
    def skills_used(template):
        return used(fight(fighter("剣地", "斬撃,報復", fill(tree(template)).text), fighter("剣", "斬撃")))

    assert (skills_used("end_actions"), skills_used("wait")) == (["報復"], [])
    assert fill(tree("wait"), "ja").sentence == "防御も含めてスキルを一切使わない。"


def draw(rng, types, name, depth=1):
    kind = types[name]
    if "max" in kind:
        return rng.choice([kind["min"], 7, kind["max"]])
    if "values" in kind:
        return rng.choice(kind["values"])["value"]
    nests = [each for each in kind["templates"] if {"command", "condition"} & {*each["holes"]}]
    flat = [each for each in kind["templates"] if each not in nests]
    template = rng.choice(nests if nests and rng.random() > depth / 5 else flat)
    assert sorted(part for part in template["parts"] if isinstance(part, int)) == [
        *range(len(template["holes"]))
    ]
    return tree(template["id"], *(draw(rng, types, hole, depth + 1) for hole in template["holes"]))


@pytest.mark.parametrize(
    "character", [None, fighter("{x}#「:火,B:水"), *PRESETS.values()], ids=lambda c: c and c.name
)
def test_whatever_the_menus_make_compiles_without_a_warning_and_reopens(character):
    rng = random.Random(0)
    for lang in "en", "ja":
        offer = json.loads(json.dumps(menu(lang, character)))
        for _ in range(5):
            filled = fill(drawn := draw(rng, offer["types"], offer["root"]), lang, character)
            warnings = celestial.compile_plan(filled.text, character=character).warnings
            assert [each for each in warnings if "with itself" not in each.message()] == []
            (again,) = reopen(filled.text, lang, character)
            assert (again, again.tree) == (filled, drawn)


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_different_nestings_give_different_sentences(lang):
    def grown(leaves, unary, binary):
        pairs = itertools.product(leaves, repeat=2)
        return [*leaves, *map(unary, leaves), *(make(*pair) for pair in pairs for make in binary)]

    first, wait = tree("first"), tree("wait")
    conditions, commands = [first], [wait]
    for _ in range(3):
        conditions = grown(
            conditions[:9],
            lambda c: tree("not", c),
            [lambda a, b, id=id: tree(id, a, b) for id in ("and", "or")],
        )
        commands = grown(
            commands[:9], lambda c: tree("if", first, c), [lambda a, b: tree("if_else", first, a, b)]
        )
    trees = {json.dumps(each): each for each in [*commands, *(tree("if", c, wait) for c in conditions)]}
    assert len({fill(each, lang).sentence for each in trees.values()}) == len(trees) > 150


@pytest.mark.parametrize(
    ("condition", "ja", "en"),
    [
        (
            tree("opp_ready", "報復"),
            "相手が報復を構えていない",
            "the opponent's 報復 (reprisal) is not ready",
        ),
        (tree("ready", "self", "報復"), "自分が報復を構えていない", "my 報復 (reprisal) is not ready"),
        (tree("at_least", tree("hp", "opp"), 5), "相手のHPが5未満", "the opponent's HP is less than 5"),
        (
            tree("or", tree("first"), tree("final_turn")),
            "（自分が先攻、または最終ターン）が成り立たない",
            "it is not so that (I move first or it is the final turn)",
        ),
    ],
)
def test_a_denial_is_said_as_people_say_it(condition, ja, en):
    plan = tree("if", tree("not", condition), tree("use", "斬撃"))
    assert fill(plan, "ja").sentence == f"{ja}ならば斬撃を優先して使う。"
    assert fill(plan).sentence == f"If {en}, use 斬撃 (slash) first."


def test_plans_written_by_hand_reopen_if_menus_could_make_them():
    text = """if first and second and HP opp <= 3 then use 斬撃 # a note
    ==== aim pressure (\\p -> kind p == water) ==== use slash; wait ==== if HP self + 1 < 3 then wait
    ==== share first = true ==== if first then wait"""
    assert [each and each.sentence for each in reopen(text, "ja")] == [
        "自分が先攻、かつ（自分が後攻、かつ相手のHPが3以下）ならば斬撃を優先して使う。",
        "空圧で水のパネルを狙う。",
        *[None] * 4,
    ]


def nested(depth):
    condition = {"template": "first"}
    for _ in range(depth):
        condition = tree("not", condition)
    return tree("if", condition, {"template": "wait"})


def test_the_deepest_tree_compiles():
    assert reopen(fill(nested(5)).text) == (fill(nested(5)),)


@pytest.mark.parametrize(
    "number", [-1, 10_000, 1.5, "ten", True, tree("integer", 10**5000), tree("integer", "")], ids=range(7)
)
def test_a_bad_number_gets_a_players_message(number):
    with pytest.raises(FormatError, match=r"^Enter a whole number from 0 to 9999\.$"):
        fill(tree("if", tree("equals", tree("turn"), number), tree("wait")))


@pytest.mark.parametrize(
    "bad",
    [
        None,
        [],
        "wait",
        {"template": ["use"]},
        {"template": "use"},
        {"template": "first"},
        nested(5000),
        tree("hold", "斬撃"),
        tree("pattern", 'B"; stop; "'),
        tree("use", {}),
    ],
)
def test_a_bad_tree_is_refused(bad):
    with pytest.raises(FormatError) as caught:
        fill(bad)
    assert caught.value.message("ja") != caught.value.message("en")
