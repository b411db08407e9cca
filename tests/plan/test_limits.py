import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from gameengines import PlanError, PlanLimitError
from tests.helpers import ROOT
from tests.plan.probes import choice


def doubling(first, next_one, last, times=60):
    lines = [f"let x{n + 1} = {next_one.replace('@', f'x{n}')};" for n in range(times)]
    return f"let x0 = {first}; {' '.join(lines)} {last.replace('@', f'x{times}')}"


HUNDRED = f"let xs = [{', '.join(['1'] * 100)}];"
HOSTILE = {
    "parentheses": ("(" * 5000 + "stop" + ")" * 5000, "too_deep"),
    "lists": ("let x = " + "[" * 5000, "too_deep"),
    "nots": ("if " + "not " * 5000 + "true then stop", "too_deep"),
    "minuses": ("let x = " + "-" * 5000 + "1", "too_deep"),
    "lambdas": ("let f = " + r"\x -> " * 5000 + "1", "too_deep"),
    "ifs": ("if true then " * 5000 + "stop", "too_deep"),
    "conditions": ("if " * 5000, "too_deep"),
    "blocks": ("do " * 5000, "too_deep"),
    "parameters": ("let f" + " x" * 5000 + " = 1", "type_too_deep"),
    "a chain of lets": (doubling("1", "@ + 1", "if @ > 0 then stop", 3000), "calls_too_deep"),
    "doubled work": (doubling("1", "@ + @", "if @ > 0 then stop"), "too_many_calls"),
    "doubled functions": (
        doubling(r"\n -> n + 1", r"\n -> @ (@ n)", "if @ 0 > 0 then stop"),
        "too_many_calls",
    ),
    "doubled types": (doubling("1", r"\f -> f @ @", "stop"), "type_too_deep"),
    "deepened types": (doubling("1", "[@]", "stop"), "type_too_deep"),
    "doubled values": (doubling("1", r"(\v -> [v, v]) @", "if @ == @ then stop", 30), "value_too_large"),
    "doubled commands": (doubling("stop", r"(\c -> do c; c end) @", "@", 40), "value_too_large"),
    "nested maps": (
        HUNDRED + r"let a = map (const xs) xs; if map (const a) xs == [] then stop",
        "value_too_large",
    ),
    "a long body, often": (
        HUNDRED + rf"each (\a -> each (\b -> if {'+'.join('b' * 5000)} < 0 then stop) xs) xs",
        "too_many_calls",
    ),
    "megabytes": ("stop;" * 10**6, "too_long"),
    "open quotes": ("「" * 10**6, "too_long"),
    "combining marks": ("a" + "\u0301\u0316" * 40_000, "syntax"),
}


@pytest.mark.parametrize(("text", "code"), HOSTILE.values(), ids=HOSTILE)
def test_hostile_plans_are_stopped(text, code):
    with pytest.raises((PlanError, PlanLimitError)) as caught:
        choice(text)
    assert caught.value.code == code
    assert len(caught.value.message("ja")) < 500
    assert getattr(caught.value, "player", 0) == 0


LARGE = {
    "else ifs": "if false then stop else " * 1500 + "play S",
    "a sum": f"if {'+'.join('1' * 10_000)} == 10000 then play S",
    "statements": "forbid I;" * 9_999 + "play S",
    "a numeral": f"if {'9' * 90_000} == nil then play S",
    "16 parentheses": "(" * 16 + "play S" + ")" * 16,
    "16 blocks": "if true then do " * 16 + "play S" + " end" * 16,
}


@pytest.mark.parametrize("text", LARGE.values(), ids=LARGE)
def test_large_plans_within_the_limits_run(text):
    assert choice(text) == "play S"


def test_17_levels_are_too_many():
    with pytest.raises(PlanError, match="column 18: This is nested more than 16 deep"):
        choice("(" * 17 + "play S" + ")" * 17)


@pytest.mark.parametrize("room", [60, 100, 150])
def test_a_valid_plan_compiles_on_a_nearly_full_stack(room):
    def dive(depth):
        return dive(depth - 1) if depth else choice(LARGE["16 parentheses"])

    used, frame = 0, sys._getframe()
    while frame := frame.f_back:
        used += 1
    choice("stop")
    assert dive(sys.getrecursionlimit() - used - room) == "play S"


def test_threads_do_not_disturb_each_other():
    def attempt(number):
        try:
            return choice("\n" * number + "(" * 15 + f"play {'IKTCZ'[number % 5]}" + ")" * 15)
        except PlanError as error:
            return error.line

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(attempt, range(200))) == [
                n + 1 if n % 5 == 4 else f"play {'IKTC'[n % 5]}" for n in range(200)
            ]
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.parametrize(
    "meddling",
    [
        "pass",
        "P.enable_packrat(); P.set_default_whitespace_chars(';( ')",
        "P.inline_literals_using(pp.Suppress); pp.enable_all_warnings()",
        "P.enable_left_recursion(); P.set_default_whitespace_chars('')",
    ],
)
def test_pyparsing_globals_are_neither_changed_nor_obeyed(meddling):
    script = f"""
import pyparsing as pp
P = pp.ParserElement
{meddling}
before = dict(vars(P)), dict(vars(pp.Keyword))
from tests.plan.probes import choice
assert choice("forbid I;\\n" + "( " * 16 + "play\\tS" + " )" * 16 + " ;") == "play S"
assert before == (dict(vars(P)), dict(vars(pp.Keyword)))
"""
    result = subprocess.run(
        [sys.executable, "-W", "error", "-c", script], cwd=ROOT, capture_output=True, text=True
    )
    assert (result.returncode, result.stderr) == (0, "")
