"""Mistakes, and the advice that they get."""

import json
import pickle

import pytest

from gameengines import PlanError, celestial, combinator, nightmare, play
from gameengines.celestial.vocabulary.words import compile_for
from gameengines.core.typed import lines
from tests.celestial.fighters import fighter
from tests.helpers import ROOT

SHEET, *CASES = json.loads((ROOT / "tests/plan/cases/mistakes.json").read_text(encoding="utf-8"))
# Each is a game, a language, a plan, the last sentence of its advice, and its mended line if it has one.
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


@pytest.mark.parametrize(("game", "lang", "text", "advice", "line"), BEGINNERS, ids=range(len(BEGINNERS)))
def test_beginners_mistakes(game, lang, text, advice, line):
    error = refusal(text, COMPILERS[game])
    assert error.message(lang).split("\n")[0].endswith(advice)
    assert error.mended == line
    if line is not None:
        assert error.message(lang).endswith(f"\n  {line}" if line else "^")
        assert len(COMPILERS[game](mended(text, error))) > 0


def test_the_mistakes_of_all_plans_come_at_once():
    text = "use slsh;\nforbid solace\nhold mist_wall;\n====\nif HP self = 1 then wait;\n===\nuse fireball;"
    error = pickle.loads(pickle.dumps(refusal(text)))
    assert [(each.plan, each.line, each.mended_line, each.mended) for each in error.errors] == [
        (1, 1, 1, "use slash;"),
        (1, 3, 2, "forbid solace;"),
        (2, 5, 5, "if HP self == 1 then wait;"),
        (2, 6, 6, "===="),
        (3, 7, None, None),
    ]
    assert error.errors[0] is error
    assert "Try, in line 2:\n  forbid solace;" in str(error)


@pytest.mark.parametrize("definition", ["share hurt = 3 + + ?;", "share hurt = 3 + oops;"])
def test_a_broken_definition_is_reported_once(definition):
    assert len(refusal(f"{definition}\n====\nif hurt > 2 then use solace;").errors) == 1


def test_a_line_that_hid_a_second_mistake_is_mended_of_both():
    text = "If first then do use slsh;\n  forbid solace.\nend;"
    assert mended(text, refusal(text)) == "if first then do use slash;\n  forbid solace;\nend;"


@pytest.mark.parametrize("text", ["if score self\n5 then play S;", "if (score self > 3) (play K) (play I)\n"])
def test_a_fix_that_only_moves_the_mistake_to_the_next_line_is_not_offered(text):
    assert [each.mended for each in refusal(text, combinator.compile_plan).errors] == [None]


def test_the_advice_for_not_claiming_a_card_keeps_a_player_from_claiming_it():
    def claimed(text):
        plans = [nightmare.compile_plan(text)] * 2
        records = [play(nightmare.new_game(seed=seed), plans, seed=seed) for seed in range(3)]
        return any(
            "claims #" in line and " BUG" in line for each in records for line in each.log().split("\n")
        )

    assert claimed("")
    assert not claimed(refusal("dont claim BUG;", nightmare.compile_plan).mended)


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
