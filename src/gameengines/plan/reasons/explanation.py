"""Why a plan chose as it did, as values."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

import attrs

from gameengines.text.phrases import COMMA, Text

FOLLOWED = ("decided", "followed", "agreed")
_FACT = Text("{term} is {value}", "{term} は {value}")


@attrs.frozen
class Verdict:
    """One command that the plans gave, and what it left.

    Attributes:
        plan: Which plan gave it, from 1.
        line: Its line, from 1.
        text: That line as typed.
        applied: False if it was ignored: it did not concern the decision, or would have left no action.
        left: The actions that were left after it.
    """

    plan: int
    line: int
    text: str
    applied: bool
    left: tuple[Any, ...]


@attrs.frozen
class Reason:
    """What became of one command that bears on a decision, even one whose condition kept it back.

    Attributes:
        plan: Which plan it is in, from 1.
        line: Its line, from 1.
        text: That line as typed.
        status: ``"decided"`` if it was the last to change the choice; ``"followed"`` if it had a part in the
            choice; ``"agreed"`` if it changed nothing; ``"unmet"`` if a condition kept it back;
            ``"impossible"`` if no legal action fits it, or its plan is bound or lost; or ``"overruled"``.
        by: The line that overruled it, or None.
        command: The command, as a plan would write it.
        facts: The parts of the condition that kept it back, each with its value: ``("HP self", "16")``.
    """

    plan: int
    line: int
    text: str
    status: str
    by: int | None
    command: str
    facts: tuple[tuple[str, str], ...]
    _verdict: Text = attrs.field(repr=False)

    def verdict(self, lang: str = "en") -> str:
        """What became of the command, such as ``condition false``."""
        return self._verdict[lang]

    def message(self, lang: str = "en") -> str:
        """The command and what became of it, such as ``use slash: condition false (HP self is 16)``."""
        message = Text(self.command) + Text(": ", "：") + self._verdict
        if self.facts:
            facts = COMMA.join(_FACT.format(term=term, value=value) for term, value in self.facts)
            message += Text(" ({facts})", "（{facts}）").format(facts=facts)
        return message[lang]


@attrs.frozen
class Explanation:
    """Why a plan chose its action. Print it, or iterate over it for the `verdicts`.

    Attributes:
        action: The choice.
        verdicts: Every command that the plans gave, in the order in which they were applied.
        decisive: The last command that changed the choice; None if that is the first legal action.
        reasons: What became of each command that bears on this decision, from the top.
    """

    action: Any
    verdicts: tuple[Verdict, ...]
    decisive: Verdict | None
    reasons: tuple[Reason, ...] = ()
    _remark: Text = attrs.field(default=Text(""), repr=False)
    _insisting: int | None = attrs.field(default=None, repr=False)  # a line that upheld the default

    def __iter__(self) -> Iterator[Verdict]:
        return iter(self.verdicts)

    def __str__(self) -> str:
        return self.text()

    def cause(self, lang: str = "en", names: Mapping[int, str] | None = None) -> str:
        """What made the choice: a line of the plan, or the default. `names` are what to call some lines."""
        names = names or {}
        if self.decisive:
            return names.get(self.decisive.line, cited(self.decisive)[lang]) + self._remark[lang]
        if self._insisting is None:
            return self._remark[lang]
        line = names.get(self._insisting, Text("line {}", "{}行目")[lang].format(self._insisting))
        return (self._remark + Text(", as {line} insists", "、{line}の指定どおり").format(line=line))[lang]

    def text(self, lang: str = "en") -> str:
        """A line for each of the `reasons`, then the choice and its `cause`."""
        lines = []
        for reason in self.reasons:
            mark = Text("applied", "適用") if reason.status in FOLLOWED else Text("ignored", "無視")
            lines.append(f"{mark[lang]}  {cited(reason)[lang]} → {reason.message(lang)}")
        choice = Text("chosen: {action}", "選択：{action}").format(action=self.action)[lang]
        return "\n".join([*lines, f"{choice} ← {self.cause(lang)}".removesuffix(" ← ")])


def cited(place: Verdict | Reason) -> Text:
    text = Text("plan {at.plan}, line {at.line}: {at.text}", "プラン{at.plan}、{at.line}行目：{at.text}")
    return text.format(at=place)
