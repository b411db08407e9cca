import attrs
import pytest

from gameengines import celestial, combinator, nightmare
from gameengines.celestial import ops
from tests.celestial.fighters import fighter
from tests.helpers import ROOT
from tests.starts import PRESETS

HERO = fighter("A:剣火水、B:水風地", "斬撃、安らぎ、霧の防壁、報復、爆撃、空圧、火炎縛")


def codes(plan):
    assert all(warning.message("ja") != warning.message("en") for warning in plan.warnings)
    return [(warning.line, warning.code) for warning in plan.warnings]


@pytest.mark.parametrize(
    ("text", "code", "says"),
    [
        ("hold slash", "never_acts", "not a hold skill"),
        ("use solace; if first then use slash; forbid solace", "overruled", "outside the 'if'"),
        ("release slash", "never_acts", "not a hold skill"),
        ("answer slash", "never_acts", "Write 'use slash'"),
        ("stack slash", "never_acts", "Write 'use slash'"),
        ("use reprisal", "never_acts", "Write 'answer reprisal'"),
        ("aim slash (const true)", "never_acts", "no target"),
        ("aim flame_bind (const true)", "never_acts", "Write 'aim_slot'"),
        ("aim_slot pressure (const true)", "never_acts", "Write 'aim'"),
        ("let s = slash; if first then hold s", "never_acts", "斬撃 (slash)"),
        ("each hold [mist_wall, slash]", "never_acts", "斬撃 (slash)"),
        ("let panic = use solace", "never_acts", "'panic'"),
        ("forbid restore", "not_on_sheet", "修復 (restore)"),
        ("if ready self restore then wait", "not_on_sheet", "修復 (restore)"),
        ("pay blast (const true)", "cannot_pay", "costs 火火"),
        ("if holding opp slash then wait", "never_true", "not a hold skill"),
        (r'if any (\r -> roll_purpose r in ["dodge"]) rolls then wait', "never_equal", "one of initiative,"),
        ('pattern "A" ==== if first then pattern "B"', "overruled", "line 1"),
        ('if first then pattern "A" else pattern "B"; pattern "A"', "overruled", "line 1"),
        ("hold mist_wall; release mist_wall", "overruled", "'release'"),
        ("release mist_wall; hold mist_wall", "overruled", "'hold'"),
        ("use slash; forbid slash", "overruled", "'use'"),
        ("stack reprisal; forbid reprisal", "overruled", "'stack'"),
        ("use slash ==== forbid slash", "overruled", "'forbid'"),
        ("stack reprisal ==== forbid reprisal", "overruled", "'forbid'"),
        ("stack reprisal; answer reprisal", "overruled", "'answer'"),
        ("save_for slash; save_for slash", "overruled", "'save_for'"),
        ("if first then do use slash; forbid slash end", "overruled", "'use'"),
        ("wait; use (nth 1 (skills self))", "overruled", "'use'"),
        ("stop ==== prefer (const true)", "overruled", "'stop' in line 1"),
        ("use solace; forbid solace", "overruled", "'forbid' in line 1"),
        ("if HP self > HP self then wait", "never_true", "with itself"),
        ("use (nth 0 (skills self))", "always_nil", "counts from 1"),
    ],
)
def test_celestial_warnings(text, code, says):
    plan = celestial.compile_plan(text, character=HERO)
    assert codes(plan) == [(1, code)]
    assert says in str(plan.warnings[0])


@pytest.mark.parametrize(
    "text",
    [
        "use mist_wall; answer mist_wall; stack mist_wall; hold mist_wall",
        "use mist_wall ==== forbid mist_wall",
        "stack mist_wall ==== forbid mist_wall",
        "aim pressure (const true); aim pressure is_free; aim_slot flame_bind is_bound",
        'if first then pattern "A"; pattern "B"',
        'if first then pattern "A" else use slash; pattern "B"',
        "wait; forbid slash; hold mist_wall",
        "use slash; do if first then forbid solace end; use solace",
        "if first then forbid slash; use slash",
        "stop; use slash",
        r"prefer (\a -> action_skill a != nil) ==== wait; use solace",
        "if first then stop ==== use slash",
        "if ready opp restore or has_skill self restore then use slash",
        "let hold s = use s; hold slash",
        "share panic = use solace ==== panic",
        "if chance 1 2 != chance 1 2 then use (nth 1 (skills self))",
        "if first then\n  use slash;\nforbid solace",
        "if first then\nuse slash;\nforbid solace",
        "if first then do\n  use slash;\n  forbid solace;\nend",
        "if first then use slash;\n              forbid solace",
        "if first then\n        use slash;\n    forbid solace",
    ],
)
def test_what_can_act_draws_no_warning(text):
    assert celestial.compile_plan(text, character=HERO).warnings == ()


@pytest.mark.parametrize("indent", ["  ", "\t", "　"])
@pytest.mark.parametrize("opening", ["if first then", "if first then wait else"])
def test_a_command_that_is_only_indented_under_an_if(opening, indent):
    text = f"{opening}\n{indent}use slash;\n{indent}forbid solace;"
    assert codes(celestial.compile_plan(text)) == [(3, "outside_if")]
    sheet = f"体力: 4\n神経反射: 3\n知力: 2\nパターン: 剣水\nスキル: 斬撃、安らぎ\nプラン:\n{text}"
    assert [(note.line, note.code) for note in celestial.check_sheet(sheet)] == [(9, "outside_if")]


@pytest.mark.parametrize(
    ("rest", "warnings"),
    [
        ("else use slash", [(3, "inner_else")]),
        ("else if acting then use slash", [(3, "inner_else")]),
        ("  else use slash", []),
        ("  else use slash\nelse wait", []),
    ],
)
def test_an_else_that_is_lined_up_with_another_if_than_its_own(rest, warnings):
    assert (
        codes(celestial.compile_plan(f"if first then\n  if HP self < 3 then use solace\n{rest}")) == warnings
    )


def test_what_is_known_of_the_character_decides():
    assert codes(celestial.compile_plan('use restore; pattern "A"')) == []
    assert codes(celestial.compile_plan('\npattern "A"', character=fighter())) == [(2, "never_acts")]
    assert codes(fighter("水", "斬撃", "use slash;\nuse solace").plans) == [
        (1, "cannot_pay"),
        (2, "not_on_sheet"),
    ]


@attrs.frozen
class Unknown(ops.Effect):
    pass


def test_a_users_own_effect_may_aim_at_anything():
    rules = celestial.Rules(skills=[celestial.Skill("新技", "novel", "水", effect=[Unknown()])])
    assert celestial.compile_plan("aim novel is_free; aim_slot novel is_bound", rules=rules).warnings == ()


_EXTRAS = nightmare.Rules(deck=[*nightmare.DECKS["revised"], *nightmare.EXTRA_CARDS.values()])


@pytest.mark.parametrize(
    ("game", "rules", "text", "code"),
    [
        (nightmare, None, 'if "Run" == question then run ZAP', "never_equal"),
        (nightmare, None, 'if question in {"run", "direction", "swap"} then run ZAP', None),
        (nightmare, None, "claim DEBUG", "not_in_deck"),
        (
            nightmare,
            nightmare.Rules(deck=[nightmare.Card("ZAP", copies=0, effect=())]),
            "run ZAP",
            "not_in_deck",
        ),
        (nightmare, _EXTRAS, "decline PROGRAM_ERROR", "never_acts"),
        (nightmare, _EXTRAS, "claim PROGRAM_ERROR", None),
        (nightmare, None, "run ZAP; decline ZAP", "overruled"),
        (nightmare, None, "claim ZAP; claim ZAP", "overruled"),
        (nightmare, None, "run ZAP; decline BUG; skip ZAP; claim ZAP", None),
        (nightmare, None, "forward; backward", "overruled"),
        (nightmare, None, "backward; forward", "overruled"),
        (combinator, None, "reverse_queue", "never_acts"),
        (combinator, combinator.Rules(reversals=["queue"]), "reverse_queue", None),
        (combinator, combinator.Rules(deck=[combinator.Card("I x = x")]), "play S", "not_in_deck"),
        (combinator, None, "play K; forbid K", "overruled"),
        (combinator, None, "play K ==== forbid K", "overruled"),
        (combinator, None, "play K; play T; forbid S", None),
    ],
)
def test_the_other_games(game, rules, text, code):
    assert codes(game.compile_plan(text, rules=rules or game.Rules())) == [(1, code)] * (code is not None)


def test_the_sample_compiles_for_a_deck_that_lacks_one_of_its_cards():
    text = (ROOT / "docs/examples/nightmare.plan").read_text(encoding="utf-8")
    (warning,) = nightmare.compile_plan(
        text, rules=nightmare.Rules(deck=nightmare.DECKS["revised2"])
    ).warnings
    assert str(warning) == "Plan 2, line 8: This deck has no DEFEND."


def test_the_presets_draw_no_warning():
    for each in PRESETS.values():
        assert celestial.compile_plan(each.plans.source, character=each).warnings == ()


@pytest.mark.parametrize(("last", "codes"), [("use solace", []), ("forbid slash", ["overruled"])])
def test_a_line_is_overruled_only_if_every_branch_above_overrules_it(last, codes):
    text = f"if first then forbid slash else if final_turn then forbid slash else {last};\n====\nuse slash;"
    assert [warning.code for warning in celestial.compile_plan(text).warnings] == codes
