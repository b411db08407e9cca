"""A text's mistakes become a `PlanError`, with each line mended where a fix makes it compile."""

from __future__ import annotations

import itertools
import re
from typing import NamedTuple

from gameengines.core.display import printable, shorten, width
from gameengines.core.errors import PlanError
from gameengines.core.text import Text
from gameengines.core.typed import normal
from gameengines.plan.advice.diagnosis import Diagnosis, diagnose
from gameengines.plan.advice.fixes import Fix
from gameengines.plan.advice.meanings import MeaningFixer
from gameengines.plan.advice.signs import SignFixer
from gameengines.plan.language.mistake import MAX_MISTAKES, Mistake
from gameengines.plan.language.reading import Reading
from gameengines.plan.language.source import MAX_LENGTH, Source
from gameengines.plan.messages import INSTEAD, STRAY

MAX_TRIALS = 120
_MAX_FIXES = 12  # that are tried on one mistake
_MAX_STEPS = 6  # in mending one line
_EXCERPT = 60
_TRY = Text("\nTry:\n  ", "\n修正例：\n  ")
_TRY_ELSEWHERE = Text("\nTry, in line {line}:\n  ", "\n{line}行目の修正例：\n  ")


class _Mended(NamedTuple):
    """The first `fix` of a line, and the text once that line has no more mistakes."""

    fix: Fix
    reading: Reading


class _Line(NamedTuple):
    """A mended line, and where its first fix is."""

    text: str
    row: int
    column: int


class _Finding(NamedTuple):
    source: Source
    diagnosis: Diagnosis
    row: int
    mended: _Line | None


def refusal(reading: Reading) -> PlanError:
    """The error for a text that has mistakes. It reports one mistake a line."""
    mender, hopeless = _Mender(reading.source), set[int]()
    findings: dict[int, _Finding] = {}
    seen = {reading.source.typed}
    for _ in range(MAX_MISTAKES):
        source = reading.source
        mistake = next(
            (each for each in reading.mistakes if _row(reading, each.position) not in hopeless), None
        )
        if mistake is None:
            break
        diagnosis = diagnose(reading, mistake)
        options = _fixes(reading, mistake, diagnosis)
        mended = mender.mend(reading, mistake, options, _MAX_STEPS)
        if mended and mended.reading.source.typed in seen:  # two fixes that undo each other
            mended = None
        fix = mended.fix if mended else next((fix for fix in options if fix.sure), None)
        if fix and fix.why:
            diagnosis = Diagnosis(diagnosis.code, diagnosis.position if fix.at is None else fix.at, fix.why)
        row = _row(reading, mended.fix.start if mended else mistake.position)
        # A line comes up again if one mistake hid another. It is still the first that is reported.
        finding = findings.get(row, _Finding(source, diagnosis, _row(reading, diagnosis.position), None))
        line = mended and _Line(mended.reading.source.typed_row(row), *source.locate(mended.fix.start))
        findings[row] = finding._replace(mended=line)
        if mended:
            reading = mended.reading
            seen.add(reading.source.typed)
        else:
            hopeless.add(row)
    first, *rest = sorted(findings.values(), key=lambda finding: finding.row)
    others = tuple(error_at(each.source, each.diagnosis, each.mended) for each in rest)
    return error_at(first.source, first.diagnosis, first.mended, others)


def _fixes(reading: Reading, mistake: Mistake, diagnosis: Diagnosis) -> list[Fix]:
    fixer = SignFixer if mistake.code == "syntax" else MeaningFixer
    return list(itertools.islice(fixer(reading, mistake, diagnosis), _MAX_FIXES))


def _summed_up(fix: Fix, before: Reading, after: Reading) -> Fix:
    """If later fixes changed what the first one advises, advise what they come to."""
    typed = [each.source.typed_row(_row(before, fix.start)) for each in (before, after)]
    if not fix.advised or re.search(rf"(?<!\w){re.escape(fix.advised)}(?!\w)", normal(typed[1])):
        return fix
    old, new = (line.rstrip("; ").split() for line in typed)
    if not new:
        return fix._replace(why=STRAY.format(sign=shorten(" ".join(old))))
    for end in 0, -1:
        while len(old) > 1 and len(new) > 1 and old[end] == new[end]:
            del old[end], new[end]
    return fix._replace(why=INSTEAD.format(wrong=shorten(" ".join(old)), right=shorten(" ".join(new))))


def _row(reading: Reading, position: int) -> int:
    """The end of the text counts as part of the last line that says anything."""
    is_at_end = position >= len(reading.source.plain)
    return reading.source.locate(reading.end_before(position) if is_at_end else position)[0]


class _Mender:
    """Tries fixes by reading the text anew. All the trials together cost no more than the longest text."""

    def __init__(self, source: Source) -> None:
        self.trials = min(MAX_TRIALS, MAX_LENGTH // max(len(source.typed), 1) - 1)

    def mend(self, reading: Reading, mistake: Mistake, options: list[Fix], steps: int) -> _Mended | None:
        partial: list[tuple[Fix, Reading, Mistake]] = []
        for fix in options:
            if self.trials <= 0 or (after := self._after(reading, fix)) is None:
                continue
            row, place = _row(reading, fix.start), reading.source.locate(mistake.position)
            if left := [each for each in after.mistakes if _row(after, each.position) == row]:
                partial.append((fix, after, left[0]))
            elif all(
                after.source.locate(each.position) != place or each.code != mistake.code
                for each in after.mistakes
            ):
                return _Mended(fix, after)
        for fix, after, next_mistake in partial if steps > 1 else ():
            row, length = _row(reading, fix.start), len(fix.text) - (fix.end - fix.start)
            is_same = next_mistake.code == mistake.code and next_mistake.position - mistake.position in (
                0,
                length,
            )
            if self.trials > 0 and (fix.sure or not is_same):
                further = _fixes(after, next_mistake, diagnose(after, next_mistake))
                on_line = [each for each in further if _row(after, each.start) == row]
                if mended := self.mend(after, next_mistake, on_line, steps - 1):
                    return _Mended(_summed_up(fix, reading, mended.reading), mended.reading)
        return None

    def _after(self, reading: Reading, fix: Fix) -> Reading | None:
        old = reading.source.plain[fix.start : fix.end]
        if old == fix.text or "\n" in old or len(fix.text) > 10 * _EXCERPT:
            return None
        self.trials -= 1
        source = reading.source.edited(fix.start, fix.end, fix.text)
        return Reading(source, reading.dialect) if source.rows == reading.source.rows else None


def error_at(
    source: Source,
    diagnosis: Diagnosis,
    mended: _Line | None = None,
    others: tuple[PlanError, ...] = (),
) -> PlanError:
    code, position, cause = diagnosis
    plan, line, column = source.plan(position), source.line(position), source.locate(position)[1] + 1
    report = Text(
        "Plan {plan}, line {line}, column {column}: {cause}\n{excerpt}",
        "プラン{plan}、{line}行{column}文字目：{cause}\n{excerpt}",
    ).format(plan=plan, line=line, column=column, cause=cause, excerpt=_excerpt(source, position))
    text = number = None
    if mended:
        text, number = mended.text, source.number(mended.row)
        heading = _TRY if number == line else _TRY_ELSEWHERE.format(line=number)
        start = max(mended.column - _EXCERPT, 0) * (len(text) > 3 * _EXCERPT)
        if text.strip():
            report += heading + "…" * (start > 0) + shorten(text[start:], 3 * _EXCERPT)
    return PlanError(
        code, report, plan=plan, line=line, column=column, mended=text, mended_line=number, others=others
    )


def _excerpt(source: Source, position: int) -> str:
    row, column = source.locate(position)
    text = source.typed_row(row)
    start = max(column - _EXCERPT, 0)
    before = "…" * (start > 0) + printable(text[start:column])
    return f"  {before}{shorten(text[column:], _EXCERPT)}\n  {' ' * width(before)}^"
