"""An example for each word of the plan language, made from its type, so that a new word gets one too."""

from __future__ import annotations

import re

# Something to give a word, for each type that it may take.
_GIVEN = {
    "player": "opp",
    "skill": "斬撃",
    "int": "2",
    "string": '"A"',
    "kind": "火",
    "pattern": "(current_pattern self)",
    "invocation": "current_invocation",
    "attack": "current_attack",
    "ailment": "Bind",
    "time": "previous_turn",
    "[skill]": "(skills_ready opp)",
    "(a -> int)": r"(\n -> n * 2)",
    "a": "2",
    "b": "3",
    "e": "2",
    "[int]": "[HP self, HP opp]",
    "[a]": "[HP self, HP opp]",
    "[e]": "[HP self, HP opp]",
    "(a -> bool)": r"(\n -> n <= 3)",
    "(a -> b)": r"(\n -> n + 1)",
    "(panel -> bool)": r"(\p -> kind p == 火)",
    "(slot -> bool)": r"(\s -> is_passive (slot_skill s))",
    "(action -> bool)": r"(\x -> action_skill x == 斬撃)",
    "(action -> int)": r"(\x -> length (cost (action_skill x)))",
}
# What only comes out of a list: its name in the example, and the test that goes over the list.
_LISTED = {
    "panel": ("p", r"any (\p -> {}) (free_panels opp)"),
    "slot": ("s", r"any (\s -> {}) (skill_slots opp)"),
    "roll": ("r", r"any (\r -> {}) rolls"),
}
# A condition, from each type that a word may give.
_TESTS = {
    "bool": "{}",
    "ailment": "total_layers {} self >= 1",
    "time": "HP_lost_in ({}) self >= 3",
    "player": "HP ({}) <= 3",
    "skill": "{} == 斬撃",
    "kind": "{} in cost 斬撃",
    "string": '{} == "A"',
    "pattern": 'pattern_name ({}) == "A"',
    "panel": "is_free ({})",
    "slot": "is_bound ({})",
    "invocation": "invoked_skill {} == 斬撃",
    "attack": "damage_left {} >= 3",
}
_WRITTEN = {
    "each": r"each (\s -> forbid s) (filter is_heal (skills self));",
    "nil": "if current_attack == nil then use 斬撃;",
    "hold": "hold 炎天使;",
    "release": "release 炎天使;",
    "answer": "answer 草薙の剣;",
    "stack": "stack 草薙の剣;",
    "save_for": "save_for 草薙の剣;",
    "aim": r"aim 夜鳴き刃 (\p -> kind p == 火);",
}


def example(name: str, type: str) -> str:
    if name in _WRITTEN:
        return _WRITTEN[name]
    *takes, gives = re.findall(r"\(.*?\)|[\w\[\]]+", type)
    given = _GIVEN | {kind: variable for kind, (variable, _) in _LISTED.items()} | {"action": "x"}
    call = " ".join([name, *(given[kind] for kind in takes)])
    if gives == "command":
        return f"{call};"
    test = _TESTS.get(gives, "length ({}) >= 2" if gives.startswith("[") else "{} <= 3").format(call)
    test = re.sub(r"\((\w+)\)", r"\1", test)
    if "action" in takes:
        return rf"prefer (\x -> {test});"
    for kind in {*takes} & {*_LISTED}:
        test = _LISTED[kind][1].format(test)
    return f"if {test} then use 斬撃;"
