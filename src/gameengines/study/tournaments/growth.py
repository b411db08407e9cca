"""Entries for a later round: whose each is, and whether its changes are paid for."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from gameengines.core.offers import Entrant
from gameengines.core.rules import Rules
from gameengines.study.tournaments.entries import Entry, Intake, Source, read_entrant
from gameengines.study.tournaments.ledger import Submission
from gameengines.text.errors import Problem
from gameengines.text.phrases import COMMA, Text
from gameengines.text.typed import fold

_NOBODY = Text(
    "This is nobody's entry. It must keep the owner, the name or the file name of the last one. "
    "A newcomer is entered as a late entrant.",
    "誰のエントリーか分かりません。オーナー、キャラ名、ファイル名のどれかを前回と同じにしてください。"
    "新しい参加者なら、途中参加として指定します。",
)
_SEVERAL = Text(
    "This could be the entry of {names}. To say whose it is, name its file after the entrant, as in {file}.",
    "{names} のうち誰のエントリーか決まりません。{file} のように、ファイル名を参加者の名前にしてください。",
)
_TWICE = Text(
    "{name} has sent more than one entry. If one is another entrant's, name its file after that entrant.",
    "{name} のエントリーが複数あります。別の参加者のものなら、ファイル名をその参加者の名前にしてください。",
)
_OUT = Text("{name} is out of the tournament", "{name} は敗退済みです")


def submission(file: str, entrant: Entrant, cost: int = 0) -> Submission:
    bot = "" if entrant.text else file
    return Submission(Path(file).name, entrant.text, bot, entrant.owner, entrant.background, cost)


def renewed(
    rules: Rules,
    sources: Iterable[tuple[str, Source]],
    entries: Sequence[Entry],
    points: Mapping[str, int],
    intake: Intake,
) -> dict[str, Submission]:
    """The new entries that are accepted, by entrant. `points` has what each who is still in may spend."""
    sent, accepted = dict[str, list[tuple[str, Entrant]]](), dict[str, Submission]()
    for file, source in sources:
        if not isinstance(entrant := read_entrant(rules, source), Entrant):
            intake.refuse(file, *entrant)
        elif not (names := _whose(file, entrant, entries)):
            intake.refuse(file, Problem("file", "unknown_entrant", _NOBODY))
        elif not any(name in points for name in names):
            intake.passed_over.append((file, _OUT.format(name=names[0])))
        elif len(names) > 1:
            cause = _SEVERAL.format(names=COMMA.join(names), file=names[0] + Path(file).suffix)
            intake.refuse(file, Problem("file", "unknown_entrant", cause))
        else:
            sent.setdefault(names[0], []).append((file, entrant))
    for entry in entries:
        # An unchanged entry, as in a folder that is kept from round to round, is no rival to a new one.
        news = [(file, new) for file, new in sent.get(entry.name, []) if _differs(new, entry.entrant)]
        for file, new in news:
            growth = rules.game.growth(rules, entry.entrant, new, points=points[entry.name])
            if len(news) > 1:
                intake.refuse(file, Problem("file", "sent_twice", _TWICE.format(name=entry.name)))
            elif growth.problems:
                intake.refuse(file, *growth.problems, over_limits=True)
            else:
                accepted[entry.name] = submission(file, new, growth.cost)
                intake.warned.append((file, new))
    return accepted


def _differs(new: Entrant, old: Entrant) -> bool:
    has_new_story = (new.owner or old.owner, new.background or old.background) != (old.owner, old.background)
    return new.text != old.text or has_new_story


def _whose(file: str, entrant: Entrant, entries: Sequence[Entry]) -> list[str]:
    """The entrants whom a new entry matches best, judged by its owner, its name and its file's name."""
    owner, stem = fold(entrant.owner), fold(Path(file).stem)
    name = fold(entrant.name.en if entrant.name else "")
    shared = {}
    for entry in entries:
        its_owner = fold(entry.entrant.owner)
        its_names = {fold(entry.name), fold((entry.entrant.name or entry.title).en)}
        if not (owner and its_owner and owner != its_owner):  # an entry with another owner never matches
            is_its_file = stem in its_names or stem == fold(Path(entry.file).stem)
            shared[entry.name] = bool(owner and its_owner) + bool(name and name in its_names) + is_its_file
    most = max(shared.values(), default=0)
    return [name for name, count in shared.items() if count == most > 0]
