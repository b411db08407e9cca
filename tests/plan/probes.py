"""Ways to see what a plan computes, from outside."""

import random
import re

from gameengines import celestial, combinator

VIEW = combinator.view(combinator.from_position(("IKTCS", "IKTCI"), "IKTIK"), 0)


def choice(text, view=VIEW):
    return str(view.game.compile_plan(text, rules=view.rules)(view, random.Random(0)))


def explained(text, view=VIEW, seed=0):
    return view.game.compile_plan(text, rules=view.rules).explain(view, random.Random(seed))


def holds(view, condition, prelude=""):
    return len(explained(f"{prelude} if {condition} then stop", view).verdicts) == 1


def is_drawn(view):
    """Whether a lot picks among the actions left, as it does among Celestial Gaze's targets."""
    return view.game is celestial.GAME and view.question.startswith("aim")


def chosen_from(actions, view):
    return actions if is_drawn(view) else actions[:1]


def left(text, view):
    """The actions that the commands leave, or None if the last is ignored. A plain decision must agree."""
    why = explained(text, view)
    assert why.action in chosen_from(why.verdicts[-1].left, view)
    return ", ".join(map(str, why.verdicts[-1].left)) if why.verdicts[-1].applied else None


def check(scenes, word, scene, text, *expected):
    """One row of a table of words: a condition that must hold, or a command and the actions it leaves."""
    assert re.search(rf"\b{word}\b", text)
    if expected:
        assert (left(text, scenes[scene]),) == expected
    else:
        assert holds(scenes[scene], text)
