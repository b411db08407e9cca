import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gameengines import FormatError, celestial
from gameengines.celestial.templates import fill, menu
from tests.celestial.fighters import fighter
from tests.starts import PRESETS


def pick(label, *holes, among="command"):
    """What choosing that label in the Japanese menu gives."""
    template = next(each for each in menu("ja")["types"][among]["templates"] if each["label"] == label)
    return {"template": template["id"], "holes": list(holes)}


def test_the_three_plans_of_the_manual_come_from_menus_alone():
    healthy = pick(
        "〜が〜以上",
        pick("〜のHP", "self", among="number"),
        pick("数値", 10, among="number"),
        among="condition",
    )
    earthy = pick("〜の現在のスキルパターンに〜のパネルがある状態", "地", "opp", among="condition")
    trees = [
        pick("〜を維持する", "霧の防壁"),
        pick("〜ならば〜する", healthy, pick("〜を使わない", "安らぎ")),
        pick("〜ならば〜する", earthy, pick("スキルパターンを〜に変更する", "B")),
    ]
    assert [fill(tree, "ja").text for tree in trees] == [
        "hold 霧の防壁;",
        "if HP self >= 10 then forbid 安らぎ;",
        'if 地 in kinds (current_pattern opp) then pattern "B";',
    ]
    assert fill(trees[1], "ja").sentence == "自分のHPが10以上ならば安らぎを使わない。"
    assert fill(trees[1], "en").sentence == "If my HP is at least 10, do not use 安らぎ (solace)."


def draw_tree(data, types, name, depth):
    kind = types[name]
    if "max" in kind:
        return data.draw(st.integers(kind["min"], kind["max"]))
    if "values" in kind:
        return data.draw(st.sampled_from(kind["values"]))["value"]
    choices = [
        each for each in kind["templates"] if depth < 5 or not {"command", "condition"} & {*each["holes"]}
    ]
    template = data.draw(st.sampled_from(choices))
    assert sorted(part for part in template["parts"] if isinstance(part, int)) == list(
        range(len(template["holes"]))
    )
    return {
        "template": template["id"],
        "holes": [draw_tree(data, types, hole, depth + 1) for hole in template["holes"]],
    }


@given(
    st.data(), st.sampled_from([None, fighter("{x}#「:火"), *PRESETS.values()]), st.sampled_from(["en", "ja"])
)
def test_every_filled_template_compiles(data, character, lang):
    offered = json.loads(json.dumps(menu(lang, character)))
    filled = fill(draw_tree(data, offered["types"], offered["root"], 1), lang, character)
    assert len(celestial.compile_plan(filled.text, character=character)) == 1


def nested(depth):
    condition = {"template": "first"}
    for _ in range(depth):
        condition = {"template": "not", "holes": [condition]}
    return {"template": "if", "holes": [condition, {"template": "wait"}]}


def test_the_deepest_tree_compiles():
    assert len(celestial.compile_plan(fill(nested(5)).text)) == 1


@pytest.mark.parametrize(
    "tree",
    [
        None,
        [],
        "wait",
        {"template": ["use"]},
        {"template": "use"},
        {"template": "first"},
        nested(5000),
        {"template": "hold", "holes": ["斬撃"]},
        {"template": "pattern", "holes": ['B"; stop; "']},
        {"template": "use", "holes": [{}]},
    ],
)
def test_a_bad_tree_is_refused(tree):
    with pytest.raises(FormatError) as caught:
        fill(tree)
    assert caught.value.message("ja") != caught.value.message("en")
