"""Reading time against the length of a sheet: `python -m tests.benchmarks.reading`."""

import contextlib
import statistics
import time

from gameengines import SheetError, celestial
from gameengines.celestial.sheets.character import MAX_FIELD
from gameengines.celestial.sheets.pasted.layout import MAX_LINES, MAX_SHEET

FIELDS = "体力/神経反射/知力: 4/3/2\nパターン: 剣剣水\nスキル: 斬撃\n"
LIST = MAX_FIELD["skills"]


def repeated(head, unit, tail=""):
    return lambda length: head + unit * ((length - len(head + tail)) // len(unit)) + tail


def twice(length):
    count = length // 13
    return "hp:1\n" * count + "名前:a\n設定:\n" + "name a\n" * count + FIELDS


# Each shape makes a sheet of about the length asked for, up to the longest that is read rather than refused.
SHAPES = {
    "a story": (repeated(FIELDS + "設定:\n", "山から下りてきたばかりの剣士。\n"), MAX_SHEET),
    "short lines": (repeated(FIELDS + "設定:\n", "a\n"), 2 * MAX_LINES - 100),
    "headings in a story": (twice, 6 * MAX_LINES),
    "unknown fields": (repeated(FIELDS, "**流派**: 一刀流\n"), 11 * MAX_LINES),
    "headings on a line": (repeated(FIELDS, "HP:1 " * 300 + "\n"), MAX_SHEET),
    "a table": (repeated(FIELDS + "設定:\n", "| 好物 | 肉 |\n"), 10 * MAX_LINES),
    "tags": (repeated(FIELDS.rstrip(), " 受動"), LIST),
    "brackets": (repeated(FIELDS.rstrip(), "(【《"), LIST),
    "plans": (repeated(FIELDS + "プラン:\n", "if HP self < 5 then use 斬撃;\n"), 100_000),
}


def read(text):
    with contextlib.suppress(SheetError):
        celestial.parse_character(text)


def seconds(text):
    began = time.process_time()
    read(text)
    return time.process_time() - began


def main():
    for name, (shape, length) in SHAPES.items():
        short, long = shape(length // 10), shape(length)
        read(short)  # compiles the regular expressions
        longest = seconds(long)
        growth = longest / statistics.median(seconds(short) for _ in range(3))
        print(f"{name:21}{length:8,} characters in {longest:.2f} s, {growth:.1f}x the time of a tenth")


if __name__ == "__main__":
    main()
