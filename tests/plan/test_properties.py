import random
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from gameengines import PlanError, combinator
from gameengines.core.typed import lines
from gameengines.plan.language.grammar import parse
from gameengines.plan.language.printer import show_plans
from gameengines.plan.language.source import Source
from tests.plan import naive
from tests.plan.probes import VIEW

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


@settings(max_examples=200)
@given(plans)
def test_a_well_typed_plan_plays_legally_and_as_a_naive_interpreter_does(text):
    plan = combinator.compile_plan(text)
    why = plan.explain(VIEW, random.Random(0))
    assert [verdict.left for verdict in why] == naive.decide(parse(Source(text))[0], VIEW)
    assert plan(VIEW, random.Random(0)) == why.action in VIEW.legal_actions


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
damaged = st.tuples(plans, st.integers(0, 200), st.sampled_from(TOKENS)).map(
    lambda d: f"{d[0][: d[1]]} {d[2]} {d[0][d[1] + 2 :]}"
)


@settings(max_examples=300)
@given(st.text(st.characters()) | st.lists(st.sampled_from(TOKENS)).map(" ".join) | damaged)
def test_any_text_compiles_or_raises_plan_error(text):
    try:
        assert combinator.compile_plan(text)(VIEW, random.Random(0)) in VIEW.legal_actions
    except PlanError as error:
        line, column = error.line, error.column
        assert 1 <= column <= len(lines(text)[line - 1]) + 1
