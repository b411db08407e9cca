import itertools
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from gameengines import (
    PlanError,
    PlanLimitError,
    RulesError,
    arena,
    bots,
    celestial,
    combinator,
    nightmare,
    play,
)
from gameengines.data.caches import cached
from gameengines.plan import Command, Vocabulary, Word, compile_plan
from gameengines.plan.common import COMMON
from gameengines.plan.running import deciding, runtime
from tests.celestial.fighters import fighter
from tests.helpers import ROOT
from tests.nightmare.boards import board, seen
from tests.plan import costly
from tests.plan.probes import VIEW, choice, explained
from tests.starts import PRESETS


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
    "a chain of lets": (doubling("1", "@ + 1", "if @ > 0 then stop", 1200), "calls_too_deep"),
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
    "many commands": (
        HUNDRED + r"let c = each play (map (const K) xs); each (const c) [" + "1," * 100 + "1]",
        "value_too_large",
    ),
    "a long body, often": (
        HUNDRED + rf"each (\a -> each (\b -> if {'+'.join('b' * 1000)} < 0 then stop) xs) xs",
        "too_many_calls",
    ),
    "many mistakes": ("plya k;\n" * 40, "unknown_name"),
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
    "else ifs": "if false then stop else " * 1100 + "play S",
    "a sum": f"if {'+'.join('1' * 2000)} == 2000 then play S",
    "statements": "forbid I;" * 1500 + "play S",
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


def with_little_stack(room, work):
    def dive(depth):
        return dive(depth - 1) if depth else work()

    used, frame = 0, sys._getframe()
    while frame := frame.f_back:
        used += 1
    return dive(sys.getrecursionlimit() - used - room)


@pytest.mark.parametrize("room", [40, 100])
def test_a_valid_plan_compiles_and_decides_on_a_nearly_full_stack(room):
    assert with_little_stack(room, lambda: choice(LARGE["16 parentheses"])) == "play S"
    plan = combinator.compile_plan(
        doubling("chance 1 2", "@ == chance 1 2", "if chance 1 2 == @ then play S")
    )
    for seed in range(4):
        deep, shallow = random.Random(seed), random.Random(seed)
        why = with_little_stack(room, lambda rng=deep: plan.explain(VIEW, rng))
        assert (why, deep.random()) == (plan.explain(VIEW, shallow), shallow.random())


def test_a_plan_for_another_game_is_refused_by_name():
    state = nightmare.new_game(seed=0)
    with pytest.raises(RulesError, match=r"compiled for Battle Combinator .* not a gameengines\.nightmare"):
        play(state, [combinator.compile_plan("play K")] * 2)
    with pytest.raises(RulesError, match=r"needs a view .*State"):
        nightmare.compile_plan("")(state, random.Random(0))


@pytest.fixture
def small_allowance(monkeypatch):
    monkeypatch.setattr(deciding, "MAX_GAME_CALLS", 20_000)


@pytest.mark.usefixtures("small_allowance")
def test_work_is_bounded_over_a_whole_game():
    plans = f"use solace\n====\n{HUNDRED}\nlet f x = even (x * x);\nif any f xs or any f xs then wait"
    busy = fighter("水水", "安らぎ×2", plans, name="Ann")
    with pytest.raises(PlanLimitError, match=r"^Ann, plan 2, line 5: .* 10,000 calls in one game") as caught:
        celestial.battle(fighter(), busy, seed=0)
    error = caught.value
    assert (error.code, error.player, error.line) == ("game_too_costly", 1, 5)
    assert error.record.ply > 5


@pytest.mark.usefixtures("small_allowance")
def test_each_game_has_its_own_allowance_and_a_plan_that_runs_out_forfeits():
    def forfeits(times):
        plan = combinator.compile_plan(HUNDRED + "if any even xs then stop;" * times)
        return arena.run(combinator.new_game, [plan, bots.first], games=6, seed=0).forfeits

    assert (forfeits(4), forfeits(20)) == ((0, 0), (6, 0))


@pytest.mark.usefixtures("small_allowance")
def test_a_plan_that_is_too_costly_to_explain_still_chooses():
    why = explained("play S ====" + costly.looping("false"))
    assert (str(why.action), why.cause()) == ("play S", "the plan does too much work to be explained")


@pytest.mark.parametrize("game", costly.GAMES)
def test_every_word_costs_by_what_it_scans(game, monkeypatch):
    """On the largest boards, no word runs many more lines of Python than the calls that it is charged."""
    monkeypatch.setattr(runtime, "MAX_CALLS", 300)
    make_view, examples = costly.GAMES[game]
    view, lines = make_view(), [0]

    def count(frame, event, argument):
        lines[0] += 1
        return count

    for word in view.game.compile_plan("", rules=view.rules).words:
        if word is not COMMON.get(word.name) and ("patterns" not in game or "pattern" in word.name):
            seat = view.game.compile_plan(costly.repeating(word, examples), rules=view.rules).seated()
            lines[0], outer = 0, sys.gettrace()
            sys.settrace(count)
            try:
                with pytest.raises(PlanLimitError):
                    seat(view, random.Random(0))
            finally:
                sys.settrace(outer)
            assert lines[0] < 40 * (seat.calls + seat.overhead), word.name


def test_the_presets_and_samples_use_less_than_a_hundredth_of_their_allowance():
    games = [
        (celestial.new_game(a, b, seed=0), [a.plans, b.plans])
        for a, b in itertools.pairwise(PRESETS.values())
    ]
    for game, name in (nightmare, "nightmare"), (combinator, "combinator"):
        sample = game.compile_plan((ROOT / f"docs/examples/{name}.plan").read_text(encoding="utf-8"))
        games += [(game.new_game(seed=seed), [sample] * 2) for seed in range(8)]
    for start, plans in games:
        seats = [plan.seated() for plan in plans]
        play(start, seats, seed=0)
        assert all(seat.calls + seat.overhead < runtime.MAX_GAME_CALLS // 2 // 100 for seat in seats)


def test_a_look_ahead_pays_for_each_new_evaluation_once():
    view = costly.combinator_view()

    def cost(times):
        seat = combinator.compile_plan(
            "if gain_after [A, B] == 1 then stop;" * times, rules=view.rules
        ).seated()
        seat(view, None)
        return seat.calls

    first, repeat = cost(1), cost(2) - cost(1)
    assert first > 2 * 8 * 7 > 10 > repeat  # seven cards move into a space of eight or more


def test_a_scanning_word_on_a_large_sheet_is_stopped_at_its_first_decision():
    plans = costly.looping("length (skills_ready self) < 0")
    with pytest.raises(PlanLimitError) as caught:
        celestial.battle(fighter("水" * 64, "安らぎ×128", plans, vitality=999), PRESETS["Duelist"], seed=0)
    assert (caught.value.code, caught.value.player, caught.value.line) == ("too_many_calls", 0, 1)


@pytest.mark.parametrize(
    ("text", "tried", "chosen"),
    [
        ("late", "IK", "K"),
        ("let c = late; c; last; c", "IKTCS", "S"),
        ("late ==== last", "IKTCS", "S"),
        ("if chance 1 1 then late", "IKTCS", "K"),
    ],
)
def test_only_the_last_command_of_a_plan_without_chance_stops_at_its_first_match(text, tried, chosen):
    asked = []
    late = Command.keep(lambda view, action: asked.append(action.target) or action.target != "I")
    last = Command(lambda view, left: left[-1:])
    words = [Word("late", "command", "", lambda: late), Word("last", "command", "", lambda: last)]
    assert compile_plan(text, Vocabulary(words))(VIEW, random.Random(0)).target == chosen
    assert asked == [*tried]


def test_a_decision_evaluates_only_what_can_matter():
    endless = costly.looping("false")
    assert choice(f"play S ==== {endless}") == "play S"
    plan = nightmare.compile_plan(
        costly.FORTY + r"if any (\i -> any (\j -> any (\k -> any even l) l) l) l then run ZAP"
    )
    assert str(plan(seen(board("BUG:0 ZAP:1")), random.Random(0))) == "run"
    with pytest.raises(PlanLimitError):
        plan(seen(board("ZAP:0 BUG:1")), random.Random(0))


def test_a_process_compiles_a_pickled_plan_once():
    sent = pickle.dumps(fighter("水,火", plans='pattern "B"').plans)
    assert pickle.loads(sent) is pickle.loads(sent)
    other = pickle.loads(pickle.dumps(fighter("B:水", plans='pattern "B"').plans))
    assert (len(other.warnings), len(pickle.loads(sent).warnings)) == (1, 0)


def test_a_cache_drops_its_oldest_to_stay_within_its_size():
    made = []
    sized = cached(10, len)(lambda text: made.append(text) or text)
    huge = "h" * 11
    for text in "aaaa", "bbbb", "cccc", "bbbb", "aaaa", huge, huge:
        assert sized(text) == text
    assert made == ["aaaa", "bbbb", "cccc", "aaaa", huge, huge]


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
            assert list(pool.map(attempt, range(40))) == [
                n + 1 if n % 5 == 4 else f"play {'IKTC'[n % 5]}" for n in range(40)
            ]
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.parametrize(
    "meddling",
    [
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
from tests.plan.probes import VIEW, choice, explained
assert choice("forbid I;\\n" + "( " * 16 + "play\\tS" + " )" * 16 + " ;") == "play S"
assert before == (dict(vars(P)), dict(vars(pp.Keyword)))
"""
    result = subprocess.run(
        [sys.executable, "-W", "error", "-c", script], cwd=ROOT, capture_output=True, text=True
    )
    assert (result.returncode, result.stderr) == (0, "")
