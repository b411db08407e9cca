"""Compile time against the length of a plan: `python -m tests.benchmarks.compiling`.

The time includes the warnings, or the refusal with its advice.
"""

import time

from gameengines import PlanError, combinator

SHAPES = {
    "ordinary": ("", "if score self >= 10 and K in hand then play (nth 1 hand);\n", ""),
    "statements": ("", "stop;", ""),
    "else ifs": ("", "if false then stop else ", "stop"),
    "a sum": ("let x = 1", "+1", ""),
    "a list": ("let x = [1", ",1", "]"),
    "nested lists": ("let x = [[]", "," + "[" * 14 + "]" * 14, "]"),
    "parentheses": ("let x = 1", "+" + "(" * 15 + "1" + ")" * 15, ""),
    "calls": ("let x = id", " id", ""),
    "mistakes": ("", "plya k\n;", ""),
}


def text_of(shape, length):
    head, unit, tail = shape
    return head + unit * ((length - len(head + tail)) // len(unit)) + tail


def compiled(text):
    try:
        return combinator.compile_plan(text).warnings
    except PlanError as error:
        return error


def seconds(text):
    began = time.process_time()
    compiled(text)
    return time.process_time() - began


def main():
    compiled("stop")
    for name, shape in SHAPES.items():
        short, long = min(seconds(text_of(shape, 10_000)) for _ in range(3)), seconds(text_of(shape, 100_000))
        print(f"{name:14}100,000 characters in {long:.2f} s, {long / short:.1f}x the time of 10,000")


if __name__ == "__main__":
    main()
