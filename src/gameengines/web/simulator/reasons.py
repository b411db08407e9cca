"""The reasons for a battle's choices, and the warnings on plans, in the words of the page's cards."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Iterable, Iterator
from typing import Any

from gameengines import PlanError, Text
from gameengines.celestial import Character, Rules, templates
from gameengines.plan.advice.warnings import PlanWarning
from gameengines.plan.plan import program_of
from gameengines.plan.reasons.explanation import Reason
from gameengines.plan.reasons.reports import Choice
from gameengines.text.phrases import COMMA

_CARD = Text("Plan {plan}", "プラン{plan}")
_LINE = Text("Plan {plan}, line {line}", "プラン{plan}、{line}行目")
_COLON = Text(": ", "：")
_OVERRULED = Text("overruled by {card}", "{card}が優先")
_NEVER_ACTS = Text(
    "“{command}” never acts: {card} takes priority, unless it is bound or lost.",
    "「{command}」は働きません。{card}が、束縛されるか失われない限り優先されます。",
)
_BRACKETED = Text(" ({facts})", "（{facts}）")
_NUMBER = Text("{term} is {value}", "{term}は{value}")
_ANSWERS = {"true": Text("yes", "はい"), "false": Text("no", "いいえ"), "nil": Text("none", "なし")}
# For each type of hole, a plan that has only that hole, and the way to it in the plan's tree.
_FRAMES = {
    "command": ("{};", ()),
    "condition": ("if {} then wait;", (0,)),
    "number": ("if {} >= 0 then wait;", (0, 0)),
}


class Cards:
    """One side's plans as the page shows them: numbered, and in words if the menus could have made them."""

    def __init__(self, character: Character, lang: str, rules: Rules) -> None:
        self.character, self.lang, self.rules = character, lang, rules
        outline = program_of(character.plans).outline
        source, positions = outline.source, [call.position for call in outline.commands]
        self._plan_at = {source.line(at): source.plan(at) for at in positions}
        self._plan_of = {source.quote(at): source.plan(at) for at in positions}
        self._words = functools.cache(self._find_words)  # a log asks for the same few again and again

    @functools.cached_property
    def names(self) -> dict[int, str]:
        """What the page calls the plan at each line."""
        return {line: self._name(plan, line) for line, plan in self._plan_at.items()}

    def sentence(self, line: int) -> str | None:
        """The plan at a line in words; None if it can only be shown as code."""
        return self._sentence(self._plan_at.get(line, 0))

    def reasons(self, choice: Choice, name: str, action: str) -> Iterator[str]:
        """A line for a choice, and one for each command that bore on it."""
        from_menus = {line: card for line, card in self.names.items() if self.sentence(line)}
        yield f"> {name}{_COLON[self.lang]}{action} ← {choice.why.cause(self.lang, from_menus)}"
        for reason in choice.reasons:
            start = f">   {self._name(reason.plan, reason.line)}{_COLON[self.lang]}"
            verdict = reason.verdict(self.lang)
            if reason.by in self.names:
                verdict = _OVERRULED.format(card=self.names[reason.by])[self.lang]
            yield f"{start}{self._command(reason)} → {verdict}{self._facts(reason)}"

    def warning(self, warning: PlanWarning) -> str:
        if not (sentence := self._sentence(warning.plan)):
            return warning.message(self.lang)
        cause = warning.cause
        if warning.overruled and warning.by in self.names:
            command = self._words(warning.overruled, "command") or sentence
            cause = _NEVER_ACTS.format(command=command.rstrip(".。"), card=self.names[warning.by])
        return (_CARD.format(plan=warning.plan) + _COLON + cause)[self.lang]

    def in_words(self, lines: Iterable[str]) -> tuple[str, ...]:
        """Lines of the plans as typed, with its sentence in place of each plan from the menus."""
        return tuple(self._sentence(self._plan_of.get(line, 0)) or line for line in lines)

    def _sentence(self, plan: int) -> str | None:
        filled = self._filled[plan - 1] if 0 < plan <= len(self._filled) else None
        return filled.sentence if filled else None

    def _name(self, plan: int, line: int) -> str:
        return (_CARD if self._sentence(plan) else _LINE).format(plan=plan, line=line)[self.lang]

    def _command(self, reason: Reason) -> str:
        if not (sentence := self._sentence(reason.plan)):
            return reason.command
        # What `wait` means depends on the condition before it, so it needs its whole sentence.
        return (reason.command != "wait" and self._words(reason.command, "command")) or sentence

    def _facts(self, reason: Reason) -> str:
        is_from_menus = self._sentence(reason.plan) is not None
        facts = [
            self._fact(*fact) if is_from_menus else _NUMBER.format(term=fact[0], value=fact[1])
            for fact in reason.facts
        ]
        return _BRACKETED.format(facts=COMMA.join(filter(None, facts)))[self.lang] if any(facts) else ""

    def _fact(self, term: str, value: str) -> Text | None:
        """A part of a condition with its value; None if the menus have no words for that part alone."""
        if words := self._words(term, "number"):
            return _NUMBER.format(term=words, value=_ANSWERS.get(value, value))
        if words := self._words(term, "condition"):
            return Text(words) + _COLON + _ANSWERS.get(value, value)
        return None

    def _find_words(self, code: str, hole: str) -> str | None:
        frame, way = _FRAMES[hole]
        match self._reopened(frame.format(code)):
            case [templates.Filled(tree=tree)]:
                # There may be no such hole, as in `if acting then wait`, or no such template on offer.
                with contextlib.suppress(LookupError):
                    for place in way:
                        tree = tree["holes"][place]
                    return self._worded(tree, hole)
        return None

    def _worded(self, tree: Any, hole: str) -> str:
        choices = self._menu[hole]
        if not isinstance(tree, dict):
            return next(
                (each["label"] for each in choices.get("values", ()) if each["value"] == tree), str(tree)
            )
        template = {each["id"]: each for each in choices["templates"]}[tree["template"]]
        holes = [*map(self._worded, tree["holes"], template["holes"])]
        return "".join(holes[part] if isinstance(part, int) else part for part in template["parts"])

    @functools.cached_property
    def _filled(self) -> tuple[templates.Filled | None, ...]:
        return self._reopened(self.character.plans.source)

    @functools.cached_property
    def _menu(self) -> dict[str, Any]:
        """The menus of no particular character, which leave nothing out."""
        return dict(templates.menu(self.lang, rules=self.rules)["types"])

    def _reopened(self, text: str) -> tuple[templates.Filled | None, ...]:
        try:
            return templates.reopen(text, self.lang, self.character, rules=self.rules)
        except PlanError:
            return ()
