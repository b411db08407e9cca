"""A text's mistakes become one `PlanError`, which shows each in its line."""

from __future__ import annotations

from gameengines.plan.advice.diagnosis import diagnose
from gameengines.plan.advice.finding import Finding
from gameengines.plan.language.mistake import MAX_MISTAKES
from gameengines.plan.language.reading import Reading
from gameengines.plan.language.source import MAX_LENGTH, Source
from gameengines.text.display import printable, shorten, width
from gameengines.text.errors import PlanError
from gameengines.text.phrases import Text

_EXCERPT = 60
_REPORT = Text(
    "Plan {plan}, line {line}, column {column}: {cause}\n{excerpt}",
    "プラン{plan}、{line}行{column}文字目：{cause}\n{excerpt}",
)
_TRY = Text("\nTry:\n  ", "\n修正例：\n  ")
_TRY_ELSEWHERE = Text("\nTry, in line {line}:\n  ", "\n{line}行目の修正例：\n  ")


def refusal(reading: Reading) -> PlanError:
    """The error for a text that has mistakes. It reports the first mistake of each line."""
    source, by_line = reading.source, dict[int, Finding]()
    # Each edit is checked by reading the text again. Together they may cost as much as the longest text.
    checks = MAX_LENGTH // len(source.typed) - 1
    for place, mistake in enumerate(reading.mistakes[:MAX_MISTAKES]):
        found = diagnose(reading, mistake)
        if place >= checks or not _mends(reading, found, mistake.position):
            found = found._replace(edit=None)
        by_line.setdefault(source.line(found.position), found)
    first, *rest = by_line.values()
    return error_at(source, first, tuple(error_at(source, found) for found in rest))


def _mends(reading: Reading, found: Finding, stopped_at: int) -> bool:
    """Whether the edit leaves no mistake in its own line, nor in the line where parsing stopped."""
    if found.edit is None:
        return False
    source, after = reading.source, Reading(reading.source.edited(*found.edit), reading.dialect)
    faulty = {after.source.line(each.position) for each in after.mistakes}
    return faulty.isdisjoint({source.line(found.edit.start), source.line(stopped_at)})


def error_at(source: Source, found: Finding, others: tuple[PlanError, ...] = ()) -> PlanError:
    at = found.position
    plan, line, column = source.plan(at), source.line(at), source.locate(at)[1] + 1
    report = _REPORT.format(
        plan=plan, line=line, column=column, cause=found.cause, excerpt=_excerpt(source, at)
    )
    mended = mended_line = None
    if found.edit:
        row = source.locate(found.edit.start)[0]
        mended, mended_line = source.edited(*found.edit).typed_row(row), source.number(row)
        heading = _TRY if mended_line == line else _TRY_ELSEWHERE.format(line=mended_line)
        report += heading + shorten(mended, 3 * _EXCERPT)
    return PlanError(
        found.code,
        report,
        plan=plan,
        line=line,
        column=column,
        mended=mended,
        mended_line=mended_line,
        others=others,
        cause=found.cause,
    )


def _excerpt(source: Source, position: int) -> str:
    """The line as typed, with a caret under the position."""
    row, column = source.locate(position)
    text = source.typed_row(row)
    start = max(column - _EXCERPT, 0)
    before = "…" * (start > 0) + printable(text[start:column])
    return f"  {before}{shorten(text[column:], _EXCERPT)}\n  {' ' * width(before)}^"
