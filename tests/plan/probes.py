"""Ways to see what a plan computes, from outside."""

import random

from gameengines import combinator
from gameengines.plan import types

VIEW = combinator.view(combinator.from_position(("IKTCS", "IKTCI"), "IKTIK"), 0)


def choice(text, view=VIEW):
    return str(combinator.compile_plan(text)(view, random.Random(0)))


def holds(compile_plan, view, condition, prelude=""):
    return (
        len(compile_plan(f"{prelude} if {condition} then stop").explain(view, random.Random(0)).verdicts) == 1
    )


def exercise_every_word(compile_plan, vocabulary, views, examples):
    """Call each word with an example of each type that it takes."""
    examples = {
        "int": "1",
        "string": '"A"',
        "player": "opp",
        "action": "a",
        "->": "const true",
        "[]": "hand",
        **examples,
    }
    for word in vocabulary.words:
        parameters, result = types.split(types.parse_signature(word.type))
        call = " ".join([word.name, *(f"({examples[parameter.name]})" for parameter in parameters)])
        plan = compile_plan(call if result == types.COMMAND else rf"prefer (\a -> ({call}) in {{{call}}})")
        for view in views:
            assert plan(view, random.Random(0)) in view.legal_actions
