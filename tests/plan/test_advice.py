"""Mistakes, and the advice that they get."""

import json
import pickle
import re

import pytest

from gameengines import PlanError, celestial, combinator, nightmare
from gameengines.celestial.plans.words import compile_for
from gameengines.text.typed import fold, lines
from tests.celestial.fighters import fighter
from tests.helpers import ROOT

SHEET, *CASES = json.loads((ROOT / "tests/plan/cases/mistakes.json").read_text(encoding="utf-8"))
# For each game, plans as beginners write them.
BEGINNERS = json.loads((ROOT / "tests/plan/cases/beginners.json").read_text(encoding="utf-8"))
HERO = fighter("A:剣剣水、B:水風地", "斬撃、安らぎ、霧の防壁、報復、爆撃、空圧")
COMPILERS = {
    "celestial": lambda text: celestial.compile_plan(text, character=HERO),
    "nightmare": nightmare.compile_plan,
    "combinator": combinator.compile_plan,
}


def refusal(text, compile_plan=COMPILERS["celestial"]):
    with pytest.raises(PlanError) as caught:
        compile_plan(text)
    return caught.value


def mended(text, error):
    """The text with every mended line in its place; None unless each mistake has one."""
    rows = lines(text)
    for each in error.errors:
        if each.mended is None:
            return None
        rows[each.mended_line - 1] = each.mended
    return "\n".join(rows)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["plan"])
def test_a_players_first_plans(case):
    def compile_plan(text):
        return celestial.compile_plan(text, character=fighter(**SHEET["sheet"]))

    if "warns" in case:
        assert bool(compile_plan(case["plan"]).warnings) == case["warns"]
    else:
        message = str(refusal(case["plan"], compile_plan))
        assert all(any(word in message for word in words) for words in case["mention"]), message


@pytest.mark.parametrize(
    ("text", "code", "column", "line"),
    [
        ("if HP self = 5 then wait;", "wrong_operator", 12, "if HP self == 5 then wait;"),
        ("if first&&second then wait;", "wrong_operator", 9, "if first and second then wait;"),
        ("if !first then wait;", "wrong_operator", 4, None),
        ("if HP self <= 5 use slash;", "syntax", 16, "if HP self <= 5 then use slash;"),
        ("If first then wait;", "syntax", 1, "if first then wait;"),
        (
            "if first then wait; else use slash;",
            "semicolon_before_else",
            19,
            "if first then wait else use slash;",
        ),
        ("use空圧;", "missing_space", 4, "use 空圧;"),
        ("pattern 'B';", "syntax", 9, 'pattern "B";'),
        ("wait; // later", "syntax", 7, "wait; # later"),
        ("use slash。", "syntax", 10, "use slash;"),
        ("if first then use slash use solace;", "missing_semicolon", 25, None),
        ("use slsh;", "unknown_name", 5, None),
        ("if first then wait otherwise use slash;", "too_many_arguments", 20, None),
        ("if HP self is not below 5 then wait;", "syntax", 12, None),
        ("if HP < 5 then wait;", "type_mismatch", 4, None),
        ("if has_skill(self, slash) then wait;", "comma_in_call", 18, None),
        ("if 1 < HP self < 5 then wait;", "chained_comparison", 16, None),
        ("if chance 0.5 then wait;", "syntax", 12, None),
        ('pattern "B;', "unclosed_string", 9, None),
        ("霧の防壁を維持する。", "prose", 1, None),
        ("please heal whenever you are hurt", "prose", 1, None),
    ],
)
def test_the_cause_and_the_place(text, code, column, line):
    error = refusal(text)
    assert (error.code, error.column, error.mended) == (code, column, line)


def names_in(text):
    """The letters of a text without its reserved words, which are all that an edit may add."""
    return re.sub(r"then|and|or|\W", "", fold(text))


@pytest.mark.parametrize("game", BEGINNERS)
def test_no_mended_line_adds_drops_or_moves_a_name(game):
    for text in BEGINNERS[game]:
        for error in refusal(text, COMPILERS[game]).errors:
            assert error.message("ja") != error.message("en")
            assert error.mended is None or names_in(error.mended) == names_in(
                lines(text)[error.mended_line - 1]
            )


@pytest.mark.parametrize(
    ("game", "text", "opposite"),
    [
        ("nightmare", "never_claim BUG;", "'claim'"),
        ("celestial", "aim pressure is_not_free;", "'is_free'"),
        ("celestial", "if last_to_move then wait;", "first_to_move"),
        ("celestial", "if unready self slash then wait;", "'ready'"),
        ("celestial", "use 斬撃以外;", "'斬撃'"),
        ("celestial", "stop use slash;", "Try"),
        ("celestial", "don't use slash;", "'do'"),
        ("celestial", "if first then\n use solace;\n forbid slash;\nelse wait;", "Try"),
        ("celestial", "if HP self is not below 5 then wait;", "Write '!='"),
    ],
)
def test_advice_never_says_the_opposite(game, text, opposite):
    error = refusal(text, COMPILERS[game])
    assert error.mended is None
    assert opposite not in str(error)


def test_a_near_name_comes_with_its_meaning():
    assert all(part in str(refusal("use slsh;")) for part in ["'slash'?", "3 damage"])


def test_the_mistakes_of_all_plans_come_at_once():
    text = "use slsh;\nforbid solace\nhold mist_wall;\n====\nif HP self = 1 then wait;\n===\nuse fireball;"
    error = pickle.loads(pickle.dumps(refusal(text)))
    assert [(each.plan, each.line, each.mended_line, each.mended) for each in error.errors] == [
        (1, 1, None, None),
        (1, 3, 2, "forbid solace;"),
        (2, 5, 5, "if HP self == 1 then wait;"),
        (2, 6, 6, "===="),
    ]
    assert error.errors[0] is error


@pytest.mark.parametrize("definition", ["share hurt = 3 + + ?;", "share hurt = 3 + oops;"])
def test_a_broken_definition_is_reported_once(definition):
    assert len(refusal(f"{definition}\n====\nif hurt > 2 then use solace;").errors) == 1


@pytest.mark.parametrize("text", ["if score self\n5 then play S;", "if (score self > 3) (play K) (play I)\n"])
def test_a_fix_that_only_moves_the_mistake_to_the_next_line_is_not_offered(text):
    assert [each.mended for each in refusal(text, combinator.compile_plan).errors] == [None]


def test_a_name_of_ones_own_is_not_taken_for_a_habit():
    assert (
        refusal("let under = 3; if under = 3 then wait;").mended == "let under = 3; if under == 3 then wait;"
    )


def test_a_note_and_a_text_are_left_as_typed():
    assert (
        refusal('If char_name opp == "If" then wait; # Ｉｆ').mended
        == 'if char_name opp == "If" then wait; # Ｉｆ'
    )


def test_a_sheets_lines_count_from_the_top_of_its_file():
    def compile_plan(text):
        return compile_for(text, celestial.Rules(), HERO.patterns, ("斬撃",), lines=[7, 9])

    error = refusal("wait\nuse slash;", compile_plan)
    assert (error.line, error.mended_line, str(error)[:15]) == (9, 7, "Plan 1, line 9,")
    (warning,) = pickle.loads(pickle.dumps(compile_plan("\nuse solace;"))).warnings
    assert (warning.line, warning.code) == (9, "not_on_sheet")


@pytest.mark.parametrize("text", ["(能力値能力値hold 霧の防壁;", "h①①ld 霧の￤", "wait;\r?\nuse slsh"])
def test_fixes_that_shorten_a_text_stay_on_their_line(text):
    assert all(each.mended_line in (None, each.line) for each in refusal(text).errors)


def test_an_error_cannot_move_the_cursor():
    assert "\x1b" not in str(refusal('use slsh; # \x1b[2J\nif "\x1b[2J" then wait'))
