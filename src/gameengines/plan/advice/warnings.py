"""What compiles, but cannot do what its writer wants."""

from __future__ import annotations

import functools
import operator
import re
from collections import ChainMap
from typing import Any, TypeAlias

import attrs

from gameengines.plan import messages
from gameengines.plan.advice.indentation import misleading
from gameengines.plan.common import COMMON
from gameengines.plan.dialect import Flaw, Open
from gameengines.plan.language import syntax
from gameengines.plan.language.outline import Call, Node, Outline, gives_command
from gameengines.text.display import shorten
from gameengines.text.phrases import COMMA, Text
from gameengines.text.typed import did_you_mean, nearest

MAX_WARNINGS = 200
_MAX_LINE = 300  # a longer one was not typed by hand
_EARLY = ("avoid", "forbid")
_PLACED = Text("Plan {plan}, line {line}: {cause}", "プラン{plan}、{line}行目：{cause}")
_OVERRULED = Text(
    "'{word}' never acts here: '{other}' in line {line} always takes priority.",
    "この {word} は働きません。{line}行目の {other} が常に優先されます。",
)
_OUTSIDE_IF = Text(
    " The last command there is outside the 'if', which covers one command or a 'do ... end'.",
    "その行の最後のコマンドは if の外にあります（if に含めるには do … end で囲みます）。",
)
_STOPPED = Text(
    "'{word}' never acts here: 'stop' in line {line} always ends the plans before this one.",
    "この {word} は働きません。{line}行目の stop で、これより下のプランは常に無視されます。",
)
_UNUSED = Text(
    "The commands of '{name}' never act, since the name is never used.",
    "「{name}」はどこでも使われていないので、そのコマンドは働きません。",
)
_WITH_ITSELF = Text("This compares a value with itself.", "同じ値どうしを比べています。")
_FROM_ONE = Text(
    "'nth' counts from 1, so this is always nil.", "nth は1から数えるので、これは常に nil です。"
)
_NEVER_EQUAL = Text("'{word}' is never \"{text}\".", '{word} が "{text}" になることはありません。')
_IT_IS = Text("It is one of {values}.", "値は {values} のどれかです。")

_Settled: TypeAlias = dict[tuple[str, Any], int]
"""Commands that can no longer act, by word and first argument, with the position of the cause."""


@attrs.frozen
class PlanWarning:
    """Something in a plan that compiles, but cannot do what it seems to.

    Attributes:
        code: Names the cause, for programs. The plan reference lists the codes.
        plan: Which plan it is in, from 1.
        line: Its line, from 1.
        cause: The message without its place.
        overruled: The command that never acts, if another always takes priority.
        by: The line of that other command.
    """

    code: str
    plan: int
    line: int
    cause: Text = attrs.field(repr=False)
    overruled: str | None = attrs.field(default=None, repr=False, eq=False)
    by: int | None = attrs.field(default=None, repr=False)

    def message(self, lang: str = "en") -> str:
        """The place and the cause, in ``"en"`` or ``"ja"``."""
        return _PLACED.format(plan=self.plan, line=self.line, cause=self.cause)[lang]

    def __str__(self) -> str:
        return self.message()


def warnings_of(outline: Outline) -> tuple[PlanWarning, ...]:
    found = _Inspector(outline).found
    in_order = sorted(found, key=lambda key: key[0])[:MAX_WARNINGS]
    return tuple(dict.fromkeys(found[key] for key in in_order))


class _Inspector:
    def __init__(self, outline: Outline) -> None:
        self.outline, self.dialect = outline, outline.dialect
        self.found: dict[tuple[int, Any], PlanWarning] = {}
        self._words = {call.position: call.word.name for call in outline.commands}
        self._flaw = functools.cache(self.dialect.flaw)
        used = {each.position for each in outline.meanings.values() if isinstance(each, syntax.Definition)}
        for plan in outline.plans:
            for node in syntax.walk(plan):
                self._inspect(node, used)
        settled: ChainMap[tuple[str, Any], int] = ChainMap()
        # `avoid` and its like may drop any action, even the one that a later command counts on.
        free = [
            call.position
            for call in outline.commands
            if call.word.questions is None and call.word.name != "stop"
        ]
        self._last_sure_plan = outline.source.plan(min(free)) - 1 if free else len(outline.plans)
        for plan in outline.plans:
            stop = settled.get(("stop", Open.ANY))
            for early in True, False:
                self._early, self._stop = early, stop
                settled.update(self._settles(plan, settled, early=early))

    def _warn(self, position: int, flaw: Flaw, subject: object = None, **details: Any) -> None:
        plan, line = self.outline.source.plan(position), self.outline.source.line(position)
        self.found.setdefault((position, subject), PlanWarning(flaw.code, plan, line, flaw.cause, **details))

    def _inspect(self, node: Node, used: set[int]) -> None:
        for call in self.outline.calls(node) if len(self.found) < MAX_WARNINGS else ():
            is_head = isinstance(node, syntax.Name) and call.arguments
            if not is_head and (flaw := self._flaw(call.word.name, call.arguments)):
                self._warn(call.position, flaw, call.subject)
            if call.word is COMMON["nth"] and type(call.subject) is int and call.subject < 1:
                self._warn(call.position, Flaw("always_nil", _FROM_ONE))
        for position, flaw in misleading(self.outline.source, node):
            self._warn(position, flaw, flaw.code)
        if isinstance(node, syntax.Definition) and node.position not in used and self.outline.reach(node):
            self._warn(node.position, Flaw("never_acts", _UNUSED.format(name=shorten(node.name))))
        if isinstance(node, syntax.Chain) and node.operators[0] in ("==", "!=", "in", "not in"):
            self._compare(*node.operands)
            self._compare(*node.operands[::-1])
        is_strict = isinstance(node, syntax.Chain) and node.operators[0] in ("<", ">", "!=")
        if is_strict and operator.eq(*syntax.children(node)) and not self.outline.rolls(node):
            self._warn(node.position, Flaw("never_true", _WITH_ITSELF))

    def _compare(self, asked: Node, written: Node) -> None:
        """Warn of a string that a word such as ``question`` can never give."""
        value = self.outline.value(written)
        for word, position, _ in self.outline.calls(asked):
            for text in dict.fromkeys(value[:MAX_WARNINGS]) if isinstance(value, tuple) else [value]:
                if word.values and isinstance(text, str) and text not in word.values:
                    if len(self.found) >= MAX_WARNINGS:
                        return
                    guess = nearest(text, word.values)
                    hint = did_you_mean(guess) if guess else _IT_IS.format(values=COMMA.join(word.values))
                    cause = messages.SENTENCES.join(
                        [_NEVER_EQUAL.format(word=word.name, text=shorten(text)), hint]
                    )
                    self._warn(position, Flaw("never_equal", cause), text)

    def _settles(self, node: Node, settled: ChainMap[tuple[str, object], int], *, early: bool) -> _Settled:
        """Go through the early or the late commands of a statement. Gives what they are sure to settle."""
        if isinstance(node, syntax.Block):
            inner = settled.new_child()
            # A block's early commands come before its late ones, wherever they stand.
            for phase in (True,) if early else (True, False):
                for statement in node.statements:
                    inner.update(self._settles(statement, inner, early=phase))
            return dict(inner.maps[0])
        if isinstance(node, syntax.If):
            branches = [branch for _, branch in node.branches] + ([node.otherwise] if node.otherwise else [])
            first, *rest = [self._settles(branch, settled, early=early) for branch in branches]
            return {
                key: at for key, at in first.items() if node.otherwise and all(key in other for other in rest)
            }
        if isinstance(node, syntax.Definition):
            return {}
        sure: _Settled = {}
        for call in self.outline.calls(node):
            if gives_command(call.word) and (call.word.name in _EARLY) == early:
                sure |= self._command(node, call, settled.new_child(sure), early=early)
        return sure

    def _trails_an_if(self, position: int) -> bool:
        """Whether a command stands where it looks conditional, as `b` does in ``if c then a; b``."""
        before = self.outline.source.masked[max(position - _MAX_LINE, 0) : position].rpartition("\n")[2]
        return bool(re.search(r"\bthen\b.*;", before)) and not re.search(r"\bdo\b", before)

    def _command(
        self, node: syntax.Expression, call: Call, settled: ChainMap[tuple[str, object], int], *, early: bool
    ) -> _Settled:
        name, subject, rolls = call.word.name, call.subject, self.outline.rolls(node)
        cause = settled.get((name, subject), settled.get((name, Open.ANY)))
        text, cause = (_OVERRULED, cause) if self._stop is None else (_STOPPED, self._stop)
        if cause is not None and early == self._early and not rolls and (name != "stop" or text is _STOPPED):
            if len(self.found) < MAX_WARNINGS:
                by = self.outline.source.line(cause)
                text = text.format(word=name, other=self._words[cause], line=by)
                text += _OUTSIDE_IF if self._trails_an_if(cause) else ""
                self._warn(
                    call.position,
                    Flaw("overruled", text),
                    subject,
                    overruled=self.outline.text_of(node),
                    by=by,
                )
            return {}
        if not call.is_constant or len(call.arguments) > 1:
            return {}
        if call.word is COMMON["stop"]:
            return {("stop", Open.ANY): call.position}
        is_sure = self.outline.source.plan(call.position) <= self._last_sure_plan
        losers = self.dialect.overrules(name, subject)
        return {loser: call.position for loser in losers if is_sure or loser[1] is not Open.ANY}
