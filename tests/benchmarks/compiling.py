"""Compile time against the length of a plan: `python -m tests.benchmarks.compiling`."""

import statistics
import time

from gameengines import combinator

SHAPES = {
    "ordinary": ("", "if score self >= 10 and K in hand then play (nth 1 hand);\n", ""),
    "statements": ("", "stop;", ""),
    "else ifs": ("", "if false then stop else ", "stop"),
    "a sum": ("let x = 1", "+1", ""),
    "a list": ("let x = [1", ",1", "]"),
}


def seconds(shape, length, times):
    head, unit, tail = shape
    text = head + unit * ((length - len(head + tail)) // len(unit)) + tail
    began = time.perf_counter()
    for _ in range(times):
        combinator.compile_plan(text)
    return (time.perf_counter() - began) / times


def main():
    combinator.compile_plan("stop")
    for name, shape in SHAPES.items():
        pairs = [(seconds(shape, 10_000, 10), seconds(shape, 100_000, 1)) for _ in range(3)]
        longest, growth = statistics.median(b for _, b in pairs), statistics.median(b / a for a, b in pairs)
        print(f"{name:12}100,000 characters in {longest:.2f} s, {growth:.1f}x the time of 10,000")


if __name__ == "__main__":
    main()
