import pickle
import random

import pytest

from gameengines import PlanError, combinator
from tests.plan.probes import VIEW, choice, holds


@pytest.mark.parametrize(
    "condition",
    [
        "1 + 2 * 3 - 4 == 3",
        "10 - 2 - 3 == 5",
        "-7 / 2 == -4 and -7 % 2 == 1",
        "- - 1 == 1",
        "not 1 == 2 and not false",
        "true or false and false",
        "1 not in [2, 3] and 2 in {1 : 2}",
        "{1 : 2, 1、 3} == [1, 2, 3]",
        "length [] == 0",
        "1 / 0 == nil and 1 % 0 == nil and nil + 1 == nil and (nil < 1) == nil and (not nil) == nil",
        "nil or true",
        "(nil and false) == false",
        "(nil and true) == nil and (false or nil) == nil",
        "(if nil then 1 else 2) == 2",
        "9223372036854775807 + 1 == nil and 9223372036854775808 == nil and 0000000000000000000000007 == 7",
        "pow 2 62 > 0 and pow 2 63 == nil and pow 9 999999999999 == nil",
        "pow (-1) 999999999999 == -1 and pow 2 (-1) == nil",
        "nth 1 [5, 6] == 5 and nth 0 [5] == nil and last_of [] == nil",
        "sum [1, nil] == nil and sum [] == 0",
        "map (min 2) [1, 3, nil] == [1, 2, nil]",
        "filter even [1, 2, nil] == [2] and count odd [1, 3] == 2",
        "any (eq nil) [1, nil] and all even [] and not all even [nil]",
        "const 1 nil == 1 and id id 1 == 1 and nil 1 == 1 / 0",
        "min_of [2, 1] == 1 and max_of [] == nil",
        "distinct [1, 1] == [1] and without 1 [1, 2, 1] == [2, 1]",
        r"(\x y -> x - y) 5 3 == 2",
        "abs (-3) == max 3 1",
        "chance 1 1 and not chance 0 5 and chance 1 0 == nil",
        '「a#====」 == "a#====" and “b” == ”b” and "Ａ" != "A"',
        "turn_count == 1 and self != opp",
        "１＋２　≧　３ ａｎｄ ２≠３ and ２−１≦１ and ２ー１＝＝１",
        "（￥ｘ　ー＞　ｘ）　ｔｒｕｅ",
    ],
)
def test_expressions(condition):
    assert holds(VIEW, condition)
    assert not holds(VIEW, f"not ({condition})")


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("", "I"),
        ("# nothing\n====\n====", "I"),
        ("play T; play K", "T"),
        ("play T; forbid T; play K", "K"),
        ("play T\n====\nforbid T", "T"),
        ("each forbid hand", "S"),
        (r"play I; avoid (\a -> action_card a == I)", "K"),
        ("stop; play T\n====\nplay K", "T"),
        ("stop\n====\nplay K", "I"),
        ("reverse_space; nil; play C", "C"),
        (r"minimize (\a -> points (action_card a))", "S"),
        (r"minimize (\a -> if action_card a == T then 9 else nil)", "T"),
        ("if true then if false then play K else play T", "T"),
        ("if false then play K else if true then play C else play T", "C"),
        ("share c = T;\n====\nplay c", "T"),
        ("let c = T; do let c = K; forbid c end; play c", "T"),
        ("let K = T; play K", "T"),
        ("let n = 1; let n = n + 1; play (nth n hand)", "K"),
        ("let f = 3; play (nth (f -1) hand)", "K"),
        ("let ｶﾞｰﾄﾞ = C; play カ\u3099ード", "C"),
        ("let if_ = S; let end札 = if_; play end札", "S"),
        (r"let f x = do let g = \y -> x; each (\z -> play (g z)) [1] end; f C", "C"),
        ("play\u200bT", "T"),
        ("pl\u200bay T\u200e; # \u202e", "T"),
        ("for\xadbid\u2060 I\u2028; # a note\u2028forbid K; # and another\x85forbid T", "C"),
        ("play (nth (3 \u2014 1) hand)", "K"),
        ("\ufeffplay\tT；＃ 注釈\r", "T"),
    ],
)
def test_commands_and_definitions(text, card):
    assert choice(text) == f"play {card}"


def test_a_definition_is_rolled_anew_each_time():
    assert holds(VIEW, f"length {{{', '.join(['coin'] * 30)}}} == 2", "let coin = chance 1 2;")


def test_a_plan_counts_compares_pickles_and_explains():
    text = "play K; forbid I;\n====\n====\nplay I;\nforbid K"
    plan = combinator.compile_plan(text)
    assert (len(plan), plan.source) == (2, text)
    assert (
        {plan, pickle.loads(pickle.dumps(plan))}
        == {combinator.compile_plan(text)}
        != {combinator.compile_plan("")}
    )
    why = plan.explain(VIEW, random.Random(0))
    assert [(v.plan, v.line, v.applied, len(v.left)) for v in why] == [
        (1, 1, True, 4),
        (1, 1, True, 1),
        (2, 5, False, 1),
        (2, 4, False, 1),
    ]
    assert (str(why.action), why.decisive) == ("play K", why.verdicts[0])
    assert "ignored  plan 2, line 4: play I; → play I: overruled by line 1" in str(why)


@pytest.mark.parametrize(
    ("text", "code", "place", "says"),
    [
        ("plya K", "unknown_name", (1, 1, 1), "Did you mean 'play'?"),
        ("play K\nplay T", "missing_semicolon", (1, 2, 1), "';'"),
        ("let n = 1\nplay T", "missing_semicolon", (1, 2, 1), "';'"),
        ("play K if true then stop", "missing_semicolon", (1, 1, 8), "';'"),
        ("if true then stop; else stop", "semicolon_before_else", (1, 1, 18), "Remove"),
        ("nth(1, hand)", "comma_in_call", (1, 1, 6), "'f a b'"),
        ("if 1 = 1 then stop", "wrong_operator", (1, 1, 6), "'=='"),
        ("if true && true then stop", "wrong_operator", (1, 1, 9), "'and'"),
        ("let 切札 = S; play切札", "missing_space", (1, 1, 17), "'play 切札'"),
        ("自分のHPが10以上なら安らぎを使わない。", "prose", (1, 1, 1), "prose"),
        ("stop;\nHPが 10以上なら、回復する", "prose", (1, 2, 1), "prose"),
        ("if 1 < 2 < 3 then stop", "chained_comparison", (1, 1, 10), "do not chain"),
        ("let s = 「abc", "unclosed_string", (1, 1, 9), "not closed"),
        (r"prefer \a -> true", "needs_parentheses", (1, 1, 8), "parentheses"),
        ("let x = at 1 score self", "at_arguments", (1, 1, 20), "'at'"),
        ("let x = at nil 1", "no_past", (1, 1, 9), "no past"),
        ("let f x = f x", "self_reference", (1, 1, 11), "itself"),
        ("do share x = 1 end", "share_in_block", (1, 1, 4), "top level"),
        ("let c = K;\n====\n====\nplay c", "unknown_name", (2, 4, 6), "'c'"),
        ("let f x = x; let a = f 1; let b = f true", "type_mismatch", (1, 1, 37), "a number"),
        ("if score > 3 then stop", "type_mismatch", (1, 1, 4), "'score self'"),
        ("let x = if true then 1", "type_mismatch", (1, 1, 22), "without 'else'"),
        ("play K T", "too_many_arguments", (1, 1, 8), "'play K' is a command"),
        ("let same x = eq x x; if same stop then stop", "not_comparable", (1, 1, 30), "compared"),
        ("let s = {id}", "not_comparable", (1, 1, 10), "compared"),
        (r"let w = \f -> f f", "circular_type", (1, 1, 17), "itself"),
        ("do stop", "syntax", (1, 1, 8), "'end'"),
        ("let ｶﾞ = 1;\r\n\tｉｆ ｶﾞ ≧ Ｚ then stop", "unknown_name", (1, 2, 10), "'Z'"),
    ],
)
def test_errors_name_their_cause_and_place(text, code, place, says):
    with pytest.raises(PlanError) as caught:
        combinator.compile_plan(text)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.code, (error.plan, error.line, error.column)) == (code, place)
    assert says in str(error)
    assert error.message("ja").startswith(f"プラン{place[0]}、{place[1]}行{place[2]}文字目")


def test_the_caret_allows_for_wide_characters():
    with pytest.raises(PlanError) as caught:
        combinator.compile_plan("let 切札 = ?")
    assert str(caught.value).splitlines()[1:] == ["  let 切札 = ?", "             ^"]
