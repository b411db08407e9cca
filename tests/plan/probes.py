"""Ways to see what a plan computes, from outside."""

import random

from gameengines import combinator

VIEW = combinator.view(combinator.from_position(("IKTCS", "IKTCI"), "IKTIK"), 0)


def choice(text, view=VIEW):
    return str(combinator.compile_plan(text)(view, random.Random(0)))


def holds(compile_plan, view, condition, prelude=""):
    return (
        len(compile_plan(f"{prelude} if {condition} then stop").explain(view, random.Random(0)).verdicts) == 1
    )
