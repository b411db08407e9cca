"""What was handed in for a tournament: who plays, and who is refused."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import attrs

from gameengines.core.display import printable, shorten
from gameengines.core.errors import (
    FormatError,
    GameError,
    Problem,
    RulesError,
    problems_in,
    text_of,
)
from gameengines.core.names import told_apart
from gameengines.core.spec import GameSpec
from gameengines.core.text import Text
from gameengines.core.typed import fold, lines, visible
from gameengines.core.validation import refuse
from gameengines.core.variant import Entrant, Variant
from gameengines.study.setting import read_entry

_NO_CHARACTER = Text("This is not a character sheet.", "キャラクターシートではありません。")
_MISSING = Text(
    "{file} is no file or folder, nor one of the game's bots or presets.",
    "{file} というファイルやフォルダも、ボットや定義済みキャラもありません。",
)
_UNREADABLE = Text("The file cannot be read: {why}.", "ファイルを読めません（{why}）。")

Source = str | bytes | Entrant | Problem  # a problem, if the file could not be had


@attrs.frozen
class Entry:
    """One who plays in a tournament.

    Attributes:
        name: Its name in the standings: the character's, or else the file's. Namesakes are told apart.
        file: Where it came from.
        title: Its name in either language.
        entrant: What was read.
    """

    name: str
    file: str
    title: Text = attrs.field(repr=False)
    entrant: Entrant = attrs.field(eq=False, repr=False)

    json_fields = ("name", "file", "warnings")

    @property
    def warnings(self) -> tuple[str, ...]:
        """What was left out of it or can never act, in English. The `entrant` has both languages."""
        return tuple(cited(problem).en for problem in self.entrant.warnings)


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
        return tuple(cited(problem).en for problem in self.problems)


def cited(problem: Problem) -> Text:
    """A problem's message. Our own say their line themselves."""
    return text_of(problem)


def gather(
    spec: GameSpec, variant: Variant, entries: Iterable[str | os.PathLike[str]] | Mapping[str, str | bytes]
) -> list[tuple[str, Source]]:
    """Each entry's file and content, sorted, so that the order in which they came changes nothing."""
    if isinstance(entries, str | bytes) or not isinstance(entries, Iterable):
        raise refuse("entries", "a list of paths, or texts by name", entries)
    if isinstance(entries, Mapping):
        sources: list[tuple[str, Source]] = [(str(file), text) for file, text in entries.items()]
    else:
        sources = [source for path in entries for source in _sources(spec, variant, path)]
    return sorted(sources, key=lambda source: source[0])


def _sources(spec: GameSpec, variant: Variant, path: str | os.PathLike[str]) -> Iterator[tuple[str, Source]]:
    if not isinstance(path, str | os.PathLike):
        raise refuse("an entry", "a path", path)
    file = os.fspath(path)
    try:
        if Path(file).is_dir():
            for inner in Path(file).iterdir():
                if not inner.name.startswith(".") and inner.is_file():
                    yield from _sources(spec, variant, inner)
            return
        yield file, read_entry(Path(file))
    except FormatError as error:
        yield file, Problem("file", error.code, text_of(error))
    except OSError as error:
        if file in spec.bots:
            yield file, Entrant(bot=spec.bots[file])
        elif not isinstance(error, FileNotFoundError):
            yield file, Problem("file", "unreadable", _UNREADABLE.format(why=error.strerror))
        elif variant.is_sheet(file):  # the name of a character that the game has
            yield file, file
        else:
            # This is the organiser's slip, and playing on would leave somebody out.
            raise RulesError("no_such_entry", _MISSING.format(file=printable(file))) from None


def admit(variant: Variant, sources: Iterable[tuple[str, Source]]) -> tuple[list[Entry], list[Refusal]]:
    admitted, refused = [], []
    for file, source in sources:
        if not isinstance(read := _read(variant, source), Entrant):
            refused.append(Refusal(file, read, over_limits=False))
        elif read.faults:
            refused.append(Refusal(file, read.faults, over_limits=True))
        else:
            admitted.append((file, read))
    titled = zip(_titles(admitted), admitted, strict=True)
    return [Entry(title.en, file, title, entrant) for title, (file, entrant) in titled], refused


def _titles(admitted: Sequence[tuple[str, Entrant]]) -> Iterator[Text]:
    """Namesakes get their files' names, or their folders' if they are named after their files."""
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
    """Short, and with nothing unseen that would let namesakes pass for different."""
    return shorten(" ".join(visible(name).split()))


def _read(variant: Variant, source: Source) -> Entrant | tuple[Problem, ...]:
    if isinstance(source, Problem):
        return (source,)
    try:
        entrant = source if isinstance(source, Entrant) else variant.entrant(source)
        if entrant.character is not None:  # one that no game can start with must not stop the others
            variant.between([entrant] * len(variant.entrants())).new_game(seed=0)
    except GameError as error:
        return problems_in(error)
    if entrant.character is None and variant.entrants():
        return (Problem("file", "not_a_sheet", _NO_CHARACTER),)
    return entrant


def refusal_lines(refused: Iterable[Refusal]) -> Iterator[Text]:
    for each in refused:
        yield from problem_lines(Text("Refused: {file}", "不受理：{file}"), each.file, each.problems)


def problem_lines(heading: Text, file: str, problems: Iterable[Problem]) -> Iterator[Text]:
    """For a terminal. Every line of a message is indented, so that none can pass for one of ours."""
    yield heading.format(file=printable(file))
    for text in map(cited, problems):
        yield Text(*("\n".join(f"  {printable(line)}" for line in lines(x)) for x in (text.en, text.ja)))
