import functools
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gameengines import PlanError, bots, celestial, combinator, nightmare, play
from gameengines.plan.language.grammar import parse
from gameengines.plan.language.printer import show_plans
from gameengines.plan.language.source import Source
from gameengines.text.typed import lines
from tests.celestial.fighters import fighter
from tests.helpers import mover_view
from tests.plan import naive
from tests.plan.probes import VIEW, chosen_from, is_drawn
from tests.plan.strategies import Writer
from tests.plan.test_advice import mended

# For each type, its atoms, then its forms. <t> is an expression of type t, and <t:u> a function from u to t.
FORMS = {
    "int": (
        ["0", "1", "2", "7", "9223372036854775807"],
        [
            "<int> + <int> * <int>",
            "<int> - <int> - <int>",
            "<int> / <int> % <int>",
            "-<int>",
            "min <int> <int>",
            "points <card>",
            "sum <ints>",
            "length <cards>",
            "<int:int> <int>",
            "nth <int> <ints>",
        ],
    ),
    "bool": (
        ["true", "false"],
        [
            "<int> < <int>",
            "<int> >= <int>",
            "<ints> == <ints>",
            "<card> != <card>",
            "<card> in <cards>",
            "<int> not in <ints>",
            "not <bool>",
            "<bool> or <bool> and <bool>",
            "even <int>",
            '「a"b」 == "c"',
        ],
    ),
    "card": ([*"IKTCS"], ["nth <int> <cards>"]),
    "ints": (
        ["[]"],
        ["[<int>, <int>]", "{<int> : <int> : <int>}", "map <int:card> <cards>", "map (min <int>) <ints>"],
    ),
    "cards": (["hand"], ["{<card>, <card>}", "filter <bool:card> <cards>"]),
    "command": (
        ["stop", "(forbid I)", "(play T)"],
        [
            "play <card>",
            "forbid <card>",
            "if <bool> then <command>",
            "each <command:card> <cards>",
            "each forbid <cards>",
            r"prefer (\a -> <bool:card> (action_card a))",
            r"avoid (\a -> <bool:card> (action_card a))",
            r"maximize (\a -> <int:card> (action_card a))",
            "do <block> end",
        ],
    ),
}


def expression(rng, type, scope, depth):
    atoms, forms = FORMS[type]
    if depth == 0 or rng.random() < 0.1:
        names = [name for name, its_type in scope.items() if its_type == type]
        return "nil" if rng.random() < 0.05 else rng.choice(atoms + names * 3)
    form = rng.choice([*forms, f"if <bool> then <{type}> else if <bool> then <{type}> else <{type}>"])

    def hole(match):
        wanted, _, parameter = match[1].partition(":")
        if wanted == "block":
            return block(rng, dict(scope), depth - 1, None)
        if parameter:
            name = rng.choice("xyz")
            return rf"(\{name} -> {expression(rng, wanted, {**scope, name: parameter}, depth - 1)})"
        return expression(rng, wanted, scope, depth - 1)

    return "(" + re.sub(r"<([a-z:]+)>", hole, form) + ")"


def block(rng, scope, depth, shared):
    statements = []
    for _ in range(rng.randint(0, 3)):
        name, type, is_shared = (
            rng.choice("xyz"),
            rng.choice([*FORMS]),
            shared is not None and rng.random() < 0.4,
        )
        statements.append(
            f"{'share' if is_shared else 'let'} {name} = {expression(rng, type, scope, depth)};"
        )
        scope[name] = type
        if is_shared:
            shared[name] = type
    return " ".join(
        statements + [expression(rng, "command", scope, depth) + ";" for _ in range(rng.randint(1, 2))]
    )


def well_typed(seed):
    rng, shared = random.Random(seed), {}
    return "\n====\n".join(
        block(rng, dict(shared), rng.randint(1, 3), shared) for _ in range(rng.randint(1, 3))
    )


AWKWARD = r"let f a b = at (t 1) (\c -> if a then (if b then c) else -(-c)); (if a then b else c) d"
plans = st.integers(0, 10**9).map(well_typed)


@settings(max_examples=35)
@given(plans)
def test_a_well_typed_plan_plays_legally_and_as_a_naive_interpreter_does(text):
    plan = combinator.compile_plan(text)
    why = plan.explain(VIEW, random.Random(0))
    assert [verdict.left for verdict in why] == naive.decide(parse(Source(text))[0], VIEW)
    assert plan(VIEW, random.Random(0)) == why.action in VIEW.legal_actions


@settings(max_examples=12)
@given(plans | st.just(AWKWARD))
def test_a_printed_tree_parses_to_the_same_tree(text):
    tree = parse(Source(text))[0]
    assert parse(Source(show_plans(tree)))[0] == tree


TOKENS = [
    *[
        "let",
        "share",
        "if",
        "then",
        "else",
        "do",
        "end",
        "at",
        "not",
        "in",
        "and",
        "x",
        "K",
        "play",
        "stop",
        "1",
        "====",
        "。",
        "を",
    ],
    *'()[]{}:,;=\\-<#"「」\n',
    "->",
    "==",
]
# Mistakes of the kinds that advice can mend, and others.
SLIPS = [
    *TOKENS,
    "If",
    "Play",
    "k",
    "otherwise",
    "&&",
    "===",
    "'K'",
    "0.5",
    "turn",
    "self",
    "\u2028",
    "",
    "",
    "",
]
SOUND = (
    "let n = length hand;\nif n > 2 and K in hand then play K else play (nth 1 hand);\n====\nmaximize gain;"
)


@st.composite
def damaged(draw):
    tokens = re.findall(r"\w+|=+|.", SOUND, re.S)
    for _ in range(draw(st.integers(1, 2))):
        tokens[draw(st.integers(0, len(tokens) - 1))] = draw(st.sampled_from(SLIPS))
    return "".join(tokens)


@settings(max_examples=70)
@given(st.text(st.characters()) | st.lists(st.sampled_from(TOKENS)).map(" ".join) | damaged())
def test_any_text_compiles_or_is_refused_and_its_mended_lines_compile(text):
    try:
        combinator.compile_plan(text)
    except PlanError as error:
        places = [(each.line, each.column) for each in error.errors]
        assert all(1 <= column <= len(lines(text)[line - 1]) + 1 for line, column in places)
        text = mended(text, error) or ""
    assert combinator.compile_plan(text)(VIEW, random.Random(0)) in VIEW.legal_actions


_SKILLS = "空圧 斬撃 報復 霧の防壁 火炎縛 沙羅双樹 修復"
_HERO = fighter("A:火水風地剣剣,B:風水地", _SKILLS.removesuffix(" 修復").replace(" ", ","))
_CARDS = "ZAP BUG ACQUIRE FLOATER TIME_DELAY DEBUG"
GAMES = {
    "celestial": (
        functools.partial(celestial.compile_plan, character=_HERO),
        functools.partial(celestial.new_game, _HERO, _HERO),
        {"skill": _SKILLS.split(), "string": ['"A"', '"B"']},
    ),
    "nightmare": (nightmare.compile_plan, nightmare.new_game, {"name": _CARDS.split(), "string": ['"run"']}),
    "combinator": (combinator.compile_plan, combinator.new_game, {"card": [*"IKT"]}),
}


def views_of(start, seed):
    record = play(start(seed=seed), [bots.uniform] * 2, seed=seed)
    return [mover_view(step.state) for step in record.steps()[:-1]][:25]


@pytest.mark.parametrize(("compile_plan", "start", "constants"), GAMES.values(), ids=GAMES)
def test_what_a_decision_skips_changes_neither_the_choice_nor_the_dice(compile_plan, start, constants):
    writer = Writer(compile_plan("").words, constants)
    for seed in range(6):
        plan = compile_plan(writer.plans(seed))
        for view in views_of(start, seed):
            plain, full = random.Random(seed), random.Random(seed)
            why = plan.explain(view, full)  # which evaluates everything, and would roll what had been skipped
            action = plan(view, plain)
            assert action == why.action
            assert action in chosen_from(why.verdicts[-1].left if why.verdicts else view.legal_actions, view)
            assert plain.random() == full.random()
            assert is_drawn(view) or (why.decisive is None) == (action == view.legal_actions[0])


@pytest.mark.parametrize(("compile_plan", "start", "constants"), GAMES.values(), ids=GAMES)
def test_a_command_that_never_acts_can_be_removed(compile_plan, start, constants):
    writer, removed = Writer(compile_plan("").words, constants, unwanted=["chance"]), 0
    views = [view for seed in range(4) for view in views_of(start, seed)]
    for seed in range(12):
        rows = writer.one_command_a_line(seed)
        plan = compile_plan("\n".join(rows))
        idle = {each.line for each in plan.warnings if each.code in ("never_acts", "overruled")}
        rest = compile_plan("\n".join(row for line, row in enumerate(rows, 1) if line not in idle))
        assert all(plan(view, random.Random(0)) == rest(view, random.Random(0)) for view in views)
        removed += len(idle)
    assert removed > 12
