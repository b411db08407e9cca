"""Entries for a later round: whose each is, and whether its changes are paid for."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from gameengines.core.offers import Entrant
from gameengines.core.rules import Rules
from gameengines.study.tournaments.entries import Entry, Refusal, Source, read_entrant
from gameengines.study.tournaments.ledger import Submission
from gameengines.text.errors import Problem
from gameengines.text.phrases import COMMA, Text
from gameengines.text.typed import fold

_NOBODY = Text(
    "This is nobody's entry. It must keep the owner, the name or the file name of the last one.",
    "誰のエントリーか分かりません。オーナー、キャラ名、ファイル名のどれかを前回と同じにしてください。",
)
_SEVERAL = Text("This could be the entry of {names}.", "{names} のうち誰のエントリーか決まりません。")
_TWICE = Text("{name} has sent more than one entry.", "{name} のエントリーが複数あります。")
_OUT = Text("{name} is out of the tournament", "{name} は敗退済みです")


def submission(file: str, entrant: Entrant, cost: int = 0) -> Submission:
    bot = "" if entrant.text else file
    return Submission(Path(file).name, entrant.text, bot, entrant.owner, entrant.background, cost)


def renewed(
    variant: Rules,
    sources: Iterable[tuple[str, Source]],
    entries: Sequence[Entry],
    points: Mapping[str, int],
) -> tuple[dict[str, Submission], list[Refusal], list[tuple[str, Text]]]:
    """The new entries that are accepted, by entrant; those refused; and those of entrants who are out.

    `points` has what each entrant who is still in may spend.
    """
    sent: dict[str, list[tuple[str, Entrant]]] = {}
    accepted, refused, passed_over = dict[str, Submission](), list[Refusal](), list[tuple[str, Text]]()
    for file, source in sources:
        if not isinstance(entrant := read_entrant(variant, source), Entrant):
            refused.append(Refusal(file, entrant, over_limits=False))
        elif len(names := _whose(file, entrant, entries)) != 1:
            cause = _SEVERAL.format(names=COMMA.join(names)) if names else _NOBODY
            refused.append(Refusal(file, (Problem("file", "unknown_entrant", cause),), over_limits=False))
        elif names[0] in points:
            sent.setdefault(names[0], []).append((file, entrant))
        else:
            passed_over.append((file, _OUT.format(name=names[0])))
    for entry in entries:
        # An unchanged entry, as in a folder that is kept from round to round, is no rival to a new one.
        news = [(file, new) for file, new in sent.get(entry.name, []) if _differs(new, entry.entrant)]
        for file, new in news:
            growth = variant.game.growth(variant, entry.entrant, new, points=points[entry.name])
            if len(news) > 1:
                twice = Problem("file", "sent_twice", _TWICE.format(name=entry.name))
                refused.append(Refusal(file, (twice,), over_limits=False))
            elif growth.problems:
                refused.append(Refusal(file, growth.problems, over_limits=True))
            else:
                accepted[entry.name] = submission(file, new, growth.cost)
    return accepted, sorted(refused, key=lambda each: each.file), passed_over


def _differs(new: Entrant, old: Entrant) -> bool:
    is_retold = (new.owner or old.owner, new.background or old.background) != (old.owner, old.background)
    return new.text != old.text or is_retold


def _whose(file: str, entrant: Entrant, entries: Sequence[Entry]) -> list[str]:
    """The entrants whom a new entry matches best, judged by its owner, its name and its file's name."""

    def marks(file: str, entrant: Entrant) -> list[str]:
        return [fold(entrant.owner), fold(entrant.name.en if entrant.name else ""), fold(Path(file).stem)]

    own, shared = marks(file, entrant), {}
    for entry in entries:
        theirs = marks(entry.file, entry.entrant)
        if not (own[0] and theirs[0] and own[0] != theirs[0]):  # an entry with another owner never matches
            shared[entry.name] = sum(
                bool(mark) and mark == other for mark, other in zip(own, theirs, strict=True)
            )
    most = max(shared.values(), default=0)
    return [name for name, count in shared.items() if count == most > 0]
