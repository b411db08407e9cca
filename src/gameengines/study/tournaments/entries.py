"""What was handed in for a tournament: who plays, and who is refused."""

from __future__ import annotations

import bisect
import contextlib
import hashlib
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import attrs

from gameengines.core.offers import Entrant
from gameengines.core.rules import Rules
from gameengines.data.changes import hint
from gameengines.data.decoding import decode_text
from gameengines.data.folders import PASSED_OVER, expand
from gameengines.data.validation import refuse
from gameengines.study.setting import read_entry
from gameengines.text.display import printable, shorten
from gameengines.text.errors import (
    FormatError,
    GameError,
    Problem,
    RulesError,
    problem_text,
    problems_in,
)
from gameengines.text.names import told_apart
from gameengines.text.phrases import COMMA, LINES, Text
from gameengines.text.typed import fold, lines, visible

_NO_CHARACTER = Text("This is not a character sheet.", "キャラクターシートではありません。")
_MISSING = Text(
    "{file} is no file or folder, nor one of the game's bots or presets.",
    "{file} というファイルやフォルダも、ボットや定義済みキャラもありません。",
)
_EMPTY = Text("The file is empty.", "ファイルが空です。")
_TOO_FEW = Text("Fewer than two entries can play.", "出場できるエントリーが2つ未満です。")
_UNREADABLE = Text("The file cannot be read: {why}.", "ファイルを読めません（{why}）。")

Entries = Iterable[str | os.PathLike[str]] | Mapping[str, str | bytes]
Source = str | bytes | Entrant | Problem  # a problem, if the file could not be had


@attrs.frozen
class Entry:
    """One who plays in a tournament.

    Attributes:
        name: Its name in the standings: the character's, or else the file's. Namesakes are told apart.
        file: Where it came from.
        title: Its name in either language.
        entrant: What was read.
        key: What its place in a draw and its dice are made from: its text, and not its file's name.
    """

    name: str
    file: str
    title: Text = attrs.field(repr=False)
    entrant: Entrant = attrs.field(eq=False, repr=False)
    key: str = attrs.field(default="", eq=False, repr=False, kw_only=True)

    json_fields = ("name", "file", "warnings")

    @property
    def warnings(self) -> tuple[str, ...]:
        """What was left out of it or can never act, in English. The `entrant` has both languages."""
        return tuple(problem_text(problem).en for problem in self.entrant.warnings)


@attrs.frozen
class Refusal:
    """An entry that cannot play, being broken or over the limits.

    Attributes:
        file: Where it came from.
        problems: All that is wrong with it.
        over_limits: Whether it could be read, and only breaks the limits on entries.
    """

    file: str
    problems: tuple[Problem, ...]
    over_limits: bool

    json_fields = ("file", "over_limits", "codes", "reasons")

    @property
    def codes(self) -> tuple[str, ...]:
        """Each problem's code."""
        return tuple(problem.code for problem in self.problems)

    @property
    def reasons(self) -> tuple[str, ...]:
        """Each problem in English."""
        return tuple(problem_text(problem).en for problem in self.problems)


@attrs.define
class Intake:
    """Reads what was handed in, and collects all that the organiser should be told about one run."""

    refused: list[Refusal] = attrs.Factory(list)
    passed_over: list[tuple[str, Text]] = attrs.Factory(list)
    warned: list[tuple[str, Entrant]] = attrs.Factory(list)
    notices: list[Text] = attrs.Factory(list)

    def gather(self, rules: Rules, entries: Entries) -> list[tuple[str, Source]]:
        """Each entry's file and content."""
        if isinstance(entries, str | bytes) or not isinstance(entries, Iterable):
            raise refuse("entries", "a list of paths, or texts by name", entries)
        if isinstance(entries, Mapping):
            return [(str(file), text) for file, text in entries.items()]
        paths = list(entries)
        for path in paths:
            if not isinstance(path, str | os.PathLike):
                raise refuse("an entry", "a path", path)
        listing = expand(paths)
        self.passed_over += listing.passed_over
        return [(file, _source(rules, file)) for file in listing.names]

    def admit(self, rules: Rules, sources: Iterable[tuple[str, Source]]) -> list[Entry]:
        """Those who can play, in the order given."""
        admitted = []
        for file, source in sources:
            if not isinstance(read := read_entrant(rules, source), Entrant):
                self.refuse(file, *read)
            elif read.faults:
                self.refuse(file, *read.faults, over_limits=True)
            else:
                admitted.append((file, read))
        self.warned += admitted
        order = sorted(range(len(admitted)), key=lambda place: os.path.normpath(admitted[place][0]))
        entries, twins = {}, Counter[str]()
        for place, title in zip(order, _titles([admitted[place] for place in order]), strict=True):
            file, entrant = admitted[place]
            text = "\n".join(lines(entrant.text or file)).strip()
            twins[digest := hashlib.blake2b(ascii(text).encode(), digest_size=8).hexdigest()] += 1
            entries[place] = Entry(title.en, file, title, entrant, key=f"{digest}-{twins[digest]}")
        return [entries[place] for place in sorted(entries)]

    def refuse(self, file: str, *problems: Problem, over_limits: bool = False) -> None:
        bisect.insort(self.refused, Refusal(file, problems, over_limits), key=lambda each: each.file)

    def too_few(self, text: Text = _TOO_FEW) -> RulesError:
        return RulesError("too_few_entries", LINES.join([text, *self._refusals()]))

    def remarks(self) -> Iterator[Text]:
        """Lines for a terminal: the entries that were refused, passed over, or taken with warnings."""
        yield from self._refusals()
        for file, why in self.passed_over:
            yield Text(f"{printable(file)}: ") + PASSED_OVER + why
        for file, entrant in self.warned:
            if entrant.warnings:
                yield from _problem_lines(Text("Warnings: {file}", "警告：{file}"), file, entrant.warnings)

    def _refusals(self) -> Iterator[Text]:
        for each in self.refused:
            yield from _problem_lines(Text("Refused: {file}", "不受理：{file}"), each.file, each.problems)


def _source(rules: Rules, file: str) -> Source:
    """What a name stands for: a file, or else one of the game's own bots or characters."""
    if not os.path.isfile(file):  # noqa: PTH113 - unlike Path's, this is false for a name that is too long
        if file in rules.game.bots:
            return Entrant(bot=rules.game.bots[file])
        if rules.game.is_sheet(file):
            return _built_in(rules, file)
    try:
        return read_entry(Path(file))
    except FormatError as error:
        return problems_in(error)[0]
    except FileNotFoundError:
        # A missing file is the organiser's mistake, and playing on would leave somebody out.
        raise RulesError("no_such_entry", _MISSING.format(file=printable(file))) from None
    except OSError as error:
        return Problem("file", "unreadable", _UNREADABLE.format(why=error.strerror))


def _built_in(rules: Rules, name: str) -> Source:
    """A character that is over even the standard limits is a boss. Naming one invites it in spite of them."""
    game = rules.game
    with contextlib.suppress(GameError):
        if game.entrant(game.spec.variant(), name).faults:
            return attrs.evolve(game.entrant(rules, name), faults=())
    return name


def in_playing_order(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: entry.key)


def named(typed: str, entries: Sequence[Entry]) -> Entry:
    """The entry that goes by a name: its own in the standings, or else its character's or its file's."""

    def names(entry: Entry) -> list[str]:
        own, file = entry.entrant.name or entry.title, Path(entry.file)
        return [entry.name, entry.title.en, entry.title.ja, own.en, own.ja, file.name, file.stem]

    found = [entry for entry in entries if entry.name == typed]
    found = found or [entry for entry in entries if fold(typed) in map(fold, names(entry))]
    if len(found) > 1:
        text = Text("{name!r} could be any of: {names}.", "「{name}」は {names} のうち誰か決まりません。")
        candidates = COMMA.join(entry.name for entry in found)
        raise RulesError("no_such_entry", text.format(name=shorten(typed), names=candidates))
    if not found:
        text = Text("No entrant is called {name!r}.", "「{name}」という参加者はいません。")
        known = {name: entry for entry in entries for name in names(entry)}
        raise RulesError("no_such_entry", text.format(name=shorten(typed)) + hint(typed, known))
    return found[0]


def titled(name: str, first: Entrant, now: Entrant) -> Text:
    """What an entrant of a lasting tournament is shown as. A renamed one has its first name in brackets."""
    if not (now.name and first.name):
        return Text(name)
    if now.name == first.name:
        return Text(name, _plain(now.name.ja) + name.removeprefix(_plain(now.name.en)))
    return Text(_plain(now.name.en), _plain(now.name.ja)) + f" ({name})"


def _titles(admitted: Sequence[tuple[str, Entrant]]) -> Iterator[Text]:
    """A distinct title for each entry.

    Entries with the same name get their file's name added, or else their folder's.
    """
    names, marks = [], []
    for file, entrant in admitted:
        own = entrant.name if entrant.name and entrant.name.en else None
        name = own or Text(Path(file).stem)
        names.append(Text(_plain(name.en) or "?", _plain(name.ja) or "?"))
        marks.append(_plain(Path(file).stem if own else Path(file).parent.name))
    english, japanese = Counter(fold(name.en) for name in names), Counter(fold(name.ja) for name in names)
    for place, (name, mark) in enumerate(zip(names, marks, strict=True)):
        if mark and max(english[fold(name.en)], japanese[fold(name.ja)]) > 1:
            names[place] += f" ({mark})"
    return map(Text, told_apart(names, "en"), told_apart(names, "ja"))


def _plain(name: str) -> str:
    """A name cut short and without invisible characters, so that names that look the same are equal."""
    return shorten(" ".join(visible(name).split()))


def read_entrant(rules: Rules, source: Source) -> Entrant | tuple[Problem, ...]:
    if isinstance(source, Problem):
        return (source,)
    text = decode_text(source) if isinstance(source, str | bytes) else None
    if text is not None and not visible(text).strip():
        return (Problem("file", "empty", _EMPTY),)
    game = rules.game
    characters = len(game.entrants(rules))
    try:
        entrant = source if isinstance(source, Entrant) else game.entrant(rules, source)
        if entrant.character is not None:  # one that no game can start with must not stop the others
            game.between(rules, [entrant] * characters).new_game(seed=0)
    except GameError as error:
        return problems_in(error)
    if entrant.character is None and characters:
        return (Problem("file", "not_a_sheet", _NO_CHARACTER),)
    return entrant


def _problem_lines(heading: Text, file: str, problems: Iterable[Problem]) -> Iterator[Text]:
    """For a terminal. Every line of a message is indented, so that none can pass for one of ours."""
    yield heading.format(file=printable(file))
    for text in map(problem_text, problems):
        yield Text(*("\n".join(f"  {printable(line)}" for line in lines(x)) for x in (text.en, text.ja)))
