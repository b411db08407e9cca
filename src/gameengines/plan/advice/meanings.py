"""Fixes for what the checker stops at: unknown names, and parts whose types do not fit."""

from __future__ import annotations

import re
from collections.abc import Iterator

from gameengines.core.display import shorten
from gameengines.core.text import COMMA, Text
from gameengines.core.typed import nearest
from gameengines.plan.advice import guessing
from gameengines.plan.advice.diagnosis import missing_space
from gameengines.plan.advice.fixes import MAX_LINE, Fix, Fixer
from gameengines.plan.dialect import Open
from gameengines.plan.language import syntax, types
from gameengines.plan.language.reading import TOKEN
from gameengines.plan.messages import DID_YOU_MEAN, MESSAGES, SENTENCES, STRAY, USE_QUOTES
from gameengines.plan.vocabulary import Constant

_NO_QUOTES = Text("Write '{name}' without quotes.", "「{name}」は引用符で囲まずに書きます。")
_SHARE = Text(
    "'{name}' belongs to an earlier plan. Define it with 'share' to use it here.",
    "「{name}」は前のプランの名前です。ここで使うには share で定義してください。",
)
_MAX_ARGUMENTS = 4  # that are tried inside missing parentheses
_MAX_CANDIDATES = 12


class MeaningFixer(Fixer):
    def fixes(self) -> Iterator[Fix]:
        mistake, at = self.mistake, self.at
        match mistake.code, mistake.node:
            case "share_in_block", _:
                yield Fix(at, at + len("share"), "let")
            case "chained_comparison", middle if middle:
                yield Fix(at, at, f"and {self.reading.text_of(middle)} ")
            case "at_arguments", body if body:
                for token in list(TOKEN.finditer(self.reading.source.masked, at, at + MAX_LINE))[
                    :_MAX_ARGUMENTS
                ]:
                    yield Fix(body.position, token.end(), f"({self.plain[body.position : token.end()]})")
            case "ambiguous_name", syntax.Name(text=text):
                suited = [name for name in mistake.names[:_MAX_CANDIDATES] if not self._is_in_vain(name)]
                yield from (Fix(at, at + len(text), name) for name in suited if len(suited) == 1)
            case "unknown_choice", syntax.String(value=value) if guess := nearest(value, mistake.names):
                yield Fix(at, at + len(value) + 2, f'"{guess}"')
            case "unknown_name", syntax.Name(text=text):
                yield from self._unknown(text)
            case "too_many_arguments", surplus if surplus and mistake.call:
                yield from self._surplus(surplus, mistake.call)
            case "type_mismatch", wrong if wrong:
                yield from self._mismatch(wrong)

    # Names

    def _unknown(self, name: str) -> Iterator[Fix]:
        mistake, at, source, dialect = self.mistake, self.at, self.reading.source, self.reading.dialect
        if cut := missing_space(self.reading, name):
            yield Fix(at + cut, at + cut, " ")
        earlier = re.search(rf"\blet(?=\s+{name[:MAX_LINE]}\b)", source.masked[:at])
        if earlier and source.plan(earlier.start()) < source.plan(at):
            yield Fix(*earlier.span(), "share", _SHARE.format(name=shorten(name)), sure=True)
        meant = guessing.synonyms(dialect, name)
        if types.name_of(mistake.wanted) == "string" and not meant:
            yield self._quoted(name)
        yield from self._joined()
        guesses = guessing.guesses(dialect, name, mistake.names, mistake.wanted)
        items = {word.name for word in dialect.words if word.abbreviable or word.type == dialect.item_type}
        starting = sorted(each for each in guesses if each in items and each.startswith(name))
        if len(starting) > 1 and sum(not self._is_in_vain(each) for each in starting) != 1:
            why = MESSAGES["ambiguous_name"].format(name=name, candidates=COMMA.join(starting))
            yield Fix(at, at, "", why, sure=True)
            return
        is_prose = self.diagnosis.code == "prose"
        # Of the names that fit the typing equally well, one that the character can use is the likelier.
        level = starting or [
            each for each in guesses if guessing.likeness(name, each) == guessing.likeness(name, guesses[0])
        ]
        usable = [each for each in level if each in items and not self._is_in_vain(each)]
        for guess in sorted(guesses, key=lambda each: each not in usable):
            if not is_prose or guess in meant or guess.lower() == name.lower():
                why = SENTENCES.join([MESSAGES["unknown_name"], DID_YOU_MEAN.format(name="{guess}")])
                why = why.format(name=shorten(name), guess=shorten(guess))
                yield Fix(at, at + len(name), guess, why, at, sure=not (cut or is_prose), advised=guess)

    def _is_in_vain(self, name: str) -> bool:
        """Whether the command would draw a warning with this constant."""
        dialect, call = self.reading.dialect, self.mistake.call
        value, verb = dialect.by_name[name].compute, call.function if call else None
        if not (
            isinstance(value, Constant)
            and isinstance(verb, syntax.Name)
            and self.reading.is_command(verb.text)
        ):
            return False
        return dialect.flaw(verb.text, [value.value]) is not None

    def _joined(self) -> Iterator[Fix]:
        """``mist wall`` and ``max HP`` are each one name."""
        names = {name.lower(): name for name in self.reading.dialect.by_name if "_" in name}
        end = min(self.reading.line_end(self.at), self.at + MAX_LINE)
        for count in 2, 1:
            for words in re.compile(rf"\b(?=(\w+(?:[ -]\w+){{{count}}})\b)").finditer(
                self.plain, self.start, end
            ):
                if name := names.get(re.sub("[ -]", "_", words[1].lower())):
                    yield self.instead(*words.span(1), name)

    def _renamed(self, node: syntax.Expression) -> Iterator[Fix]:
        """A word of this game, where the writer meant what it means in another."""
        if isinstance(node, syntax.Name):
            for word in guessing.synonyms(self.reading.dialect, node.text):
                yield self._meant(node.position, node.position + len(node.text), word)

    def _quoted(self, name: str) -> Fix:
        why = USE_QUOTES.format(right=f'"{shorten(name)}"')
        return Fix(self.at, self.at + len(name), f'"{name}"', why, sure=True, advised=f'"{name}"')

    # Types

    def _surplus(self, surplus: syntax.Expression, call: syntax.Apply) -> Iterator[Fix]:
        reading, (start, end) = self.reading, self.reading.span(surplus)
        before, name = reading.end_before(start), surplus.text if isinstance(surplus, syntax.Name) else ""
        yield from self._joined()
        if self.diagnosis.code == "missing_semicolon":
            yield Fix(before, before, ";")
        if surplus is call.arguments[0]:
            head = reading.text_of(call.function)
            yield self.instead(call.position, end, f"{reading.text_of(surplus)} {head}")
            if head == "self":
                yield self.instead(call.position, end, reading.text_of(surplus))
        if name and types.name_of(self.mistake.found) == "command":
            if not reading.knows(name) and nearest(name, ["else"]):
                yield self.instead(start, end, "else")
            if not reading.is_command(name):
                yield from self.another(before, start)
        elif "[" in reading.source.masked[self.start : start]:
            yield self.missing(before, ",")
        yield from self._renamed(call.function)
        if name in ("self", "first", "now"):
            yield Fix(before, end, "", STRAY.format(sign=name), start)

    def _mismatch(self, node: syntax.Expression) -> Iterator[Fix]:
        reading, mistake, call = self.reading, self.mistake, self.mistake.call
        assert mistake.found is not None
        assert mistake.wanted is not None
        found, wanted = types.name_of(mistake.found), types.name_of(mistake.wanted)
        (start, end), text = reading.span(node), reading.text_of(node)
        yield from self._joined()
        if isinstance(node, syntax.String) and node.value.replace("_", "").isalnum():
            yield Fix(start, end, node.value, _NO_QUOTES.format(name=shorten(node.value)))
        if wanted == "string" and isinstance(node, syntax.Name):
            yield self._quoted(text)._replace(sure=False)  # a known word may well be meant as itself
        if found == "command" and (between := re.compile(r" (?:and|or)\b").match(self.plain, end)):
            yield from self.another(end, between.end())
        if found != "->" and wanted == "bool" and (earlier := self.comparison()):
            what, sign, typed = earlier.groups()
            # "Not 1 or 2" means neither, and "1 and 2" means either.
            joint = {"!=": "and", "==": "or"}.get(sign, typed)
            first, lead = (start, "") if joint == typed else (self.plain.rfind(typed, 0, start), f"{joint} ")
            yield self._meant(first, end, f"{lead}{what} {sign} {text}")
        if call:
            yield from self._arguments(node, call)
        yield from self._renamed(node)
        for completed in guessing.completions(reading.dialect, text, mistake.found, mistake.wanted):
            if completed == f"{text} self" and self._is_about_opp(start, end):
                completed = f"{text} opp"
            yield self._meant(start, end, f"({completed})" if call else completed)
        if other := mistake.compared_with:
            for completed in guessing.completions(
                reading.dialect, reading.text_of(other), mistake.wanted, mistake.found
            ):
                yield self._meant(*reading.span(other), completed)
        elif wanted == "[]" and not call:
            yield self._meant(start, end, f"[{text}]")

    def _arguments(self, node: syntax.Expression, call: syntax.Apply) -> Iterator[Fix]:
        """Arguments that lack their parentheses, are in the wrong order, or are left out."""
        reading, (start, end) = self.reading, self.reading.span(node)
        head, text = self.plain[call.position : start], reading.text_of(node)
        later = [argument for argument in call.arguments if argument.position > node.position]
        ends = [reading.span(argument)[1] for argument in later[:_MAX_ARGUMENTS]]
        if types.name_of(self.mistake.found) == "->":
            yield from (
                self._meant(call.position, last, f"{head}({self.plain[start:last]})") for last in ends
            )
        if later:
            yield self._meant(call.position, ends[0], f"{head}{reading.text_of(later[0])} {text}")
        yield from self._renamed(call.function)
        if types.name_of(self.mistake.wanted) == "player":
            yield self._meant(call.position, end, f"{head}{self._whose(head.strip(), node)} {text}")
        if types.name_of(self.mistake.found) == "[]":
            yield self._meant(call.position, end, f"each {head}{text}")

    def _is_about_opp(self, start: int, end: int) -> bool:
        """For a word without its player: so in ``HP self > HP`` and in ``HP opp < max_HP``."""
        before = re.search(r"(\w+) (self|opp) ?[<>=!]+ ?$", self.plain[self.start : start])
        after = re.match(r" ?[<>=!]+ ?(\w+) (self|opp)\b", self.plain[end : end + MAX_LINE])
        if not (other := before or after):
            return False
        is_same_word = other[1] == self.plain[start:end]
        return other[2] == ("self" if is_same_word else "opp")

    def _whose(self, word: str, node: syntax.Expression) -> str:
        """The player who was left out before a constant: the writer, unless that would draw a warning."""
        dialect = self.reading.dialect
        entry = dialect.by_name.get(node.text) if isinstance(node, syntax.Name) else None
        if word in dialect.by_name and entry and isinstance(entry.compute, Constant):
            own, other = (dialect.flaw(word, [who, entry.compute.value]) for who in (Open.SELF, Open.ANY))
            return "opp" if own and not other else "self"
        return "self"

    def _meant(self, start: int, end: int, text: str) -> Fix:
        return Fix(start, end, text, self.also(DID_YOU_MEAN.format(name=shorten(text, 60))), advised=text)
